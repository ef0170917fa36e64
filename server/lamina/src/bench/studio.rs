//! The server's own station in a temporary folder, with a separate file for each layer.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use lamina_control::{Channel, Station};
use lamina_device::Devices;
use lamina_edits::{Condition, Patch};
use lamina_library::Folder;
use lamina_media::{Cut, DecodedPicture, MediaFile, Segment};
use lamina_model::settings::{Reading, parse};
use lamina_model::status::{ChannelReport, DecodePath};
use lamina_model::time::SourceTime;
use lamina_store::Store;
use serde::Serialize;
use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::{Options, Size};

pub const RATE: u64 = 50;
/// The made-up clip is this much longer than a run, so that a short run does not meet the join of its loop.
const SPARE_SECONDS: u64 = 8;
const LONGEST_CLIP_SECONDS: u64 = 30;

/// Every layer shows in each.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Stack,
    Wall,
    Insets,
}

impl Layout {
    /// The settings of one of `layers`, but for its source.
    pub fn place(self, layer: usize, layers: usize) -> Value {
        let tile =
            |x: f64, y: f64, side: f64| json!({"rect": {"x": x, "y": y, "width": side, "height": side}});
        match self {
            Self::Stack => json!({"opacity": 0.5}),
            Self::Wall => {
                let across = (layers as f64).sqrt().ceil();
                tile(layer as f64 % across / across, (layer as f64 / across).floor() / across, 1.0 / across)
            }
            Self::Insets if layer == 0 => json!({}),
            Self::Insets => {
                let side = 0.75 / (layers - 1).max(3) as f64;
                tile(0.05 + 1.2 * side * (layer - 1) as f64, 0.7, side)
            }
        }
    }
}

pub struct Studio {
    station: Station,
    folder: TempDir,
    clip: PathBuf,
    pub size: Size,
    pub seconds: u64,
}

impl Studio {
    pub fn open(devices: Devices, size: Size, options: &Options) -> anyhow::Result<Self> {
        let folder = TempDir::with_prefix("lamina-bench-").context("cannot make a temporary folder")?;
        let media = Folder::open("media", folder.path())?;
        let station = Station::start(devices, media.clone(), media, folder.path(), Store::in_memory()?)?;
        let clip = options.clip.clone().unwrap_or(folder.path().join("made-up.mp4"));
        let studio = Self { station, folder, clip, size, seconds: options.seconds.into() };
        if options.clip.is_none() {
            tracing::info!("making a clip to play");
            studio.make_up_clip()?;
        }
        Ok(studio)
    }

    /// Two sheets of noise that drift apart, which no motion search can follow, so that it uses all its bit rate.
    fn make_up_clip(&self) -> anyhow::Result<()> {
        let mut random = fastrand::Rng::with_seed(0);
        let noise = (0..3 * 320 * 180).map(|_| random.u8(..));
        fs::write(
            self.path("noise.ppm"),
            b"P6 320 180 255\n".iter().copied().chain(noise).collect::<Vec<_>>(),
        )?;
        let rect = |x: f64, y: f64| json!({"x": x, "y": y, "width": 1.5, "height": 1.5});
        let sheet = |opacity: f64, rect| json!({"source": {"type": "file", "path": "noise.ppm"}, "opacity": opacity, "rect": rect});
        let video = json!({"codec": "h264", "preset": "veryfast", "bitrate": 12_000_000});
        let document = json!({
            "clock": "manual",
            "layers": {"0": sheet(1.0, rect(0.0, 0.0)), "1": sheet(0.3, rect(-0.5, 0.0))},
            "outputs": {"clip": {"type": "file", "path": "made-up.mp4", "video": video}},
        });
        let channel = self.channel("clip", document)?;
        let fields = json!({"layers": {"0": {"rect": rect(-0.5, -0.5)}, "1": {"rect": rect(0.0, -0.5)}}});
        let frames = (self.seconds + SPARE_SECONDS).min(LONGEST_CLIP_SECONDS) * RATE;
        let tween = Some(parse(json!({"frames": frames}))?);
        channel.patch(Patch { fields, tween }, &Condition::default())?;
        step(&channel, frames)?;
        self.close(&channel)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// For a channel's document. Its files are copies of the clip, numbered from `first`.
    pub fn layers(&self, layout: Layout, first: usize, layers: usize) -> anyhow::Result<Map<String, Value>> {
        let layer = |layer: usize| {
            let name = format!("{}.{}", first + layer, self.clip.extension().unwrap_or_default().display());
            if !self.path(&name).exists() {
                fs::copy(&self.clip, self.path(&name))
                    .with_context(|| format!("cannot copy {}", self.clip.display()))?;
            }
            let mut settings = layout.place(layer, layers);
            // A job that is timed to its end must not decode beyond it.
            settings["source"] = match layout {
                Layout::Insets => json!({"type": "file", "path": name, "out_s": self.seconds}),
                _ => json!({"type": "file", "path": name, "loop": true}),
            };
            Ok((layer.to_string(), settings))
        };
        (0..layers).map(layer).collect()
    }

    pub fn channel(&self, name: &str, mut document: Value) -> anyhow::Result<Arc<Channel>> {
        document["format"] = self.size.format();
        self.station.put_channel(name, parse(document)?, &Condition::default())?;
        Ok(self.station.channel(name)?)
    }

    /// What `look` makes of each picture of a file.
    pub fn read_pictures<T>(&self, name: &str, look: impl Fn(DecodedPicture) -> T) -> anyhow::Result<Vec<T>> {
        let file = MediaFile::open(&self.path(name), Arc::default())?;
        let whole = Cut { start: SourceTime::ZERO, end: None, picture_rules: true };
        let (mut segment, mut seen) = (Segment::open(&file, &Reading::default(), whole)?, Vec::new());
        while let Some(piece) = segment.next_piece()? {
            seen.extend(piece.picture.map(&look));
        }
        Ok(seen)
    }

    pub fn close(&self, channel: &Channel) -> anyhow::Result<()> {
        Ok(self.station.delete_channel(channel.name(), &Condition::default())?)
    }
}

pub fn step(channel: &Channel, frames: u64) -> anyhow::Result<()> {
    let wanted = Arc::new(());
    channel.step(frames, Arc::downgrade(&wanted))?;
    Ok(())
}

pub fn quick_h264() -> Value {
    json!({"codec": "h264", "preset": "ultrafast", "bitrate": 8_000_000, "encoder": "software"})
}

/// How many layers take each way.
#[derive(Default, Serialize)]
pub struct Paths(BTreeMap<DecodePath, usize>);

impl Paths {
    /// Fails if the channel or a layer reports an error.
    pub fn of<'a>(reports: impl IntoIterator<Item = &'a ChannelReport>) -> anyhow::Result<Self> {
        let mut paths = Self::default();
        for report in reports {
            let sources = || report.layers.values().map(|layer| &layer.status.source);
            if let Some(error) =
                sources().filter_map(|source| source.error.as_ref()).chain(&report.status.error).next()
            {
                anyhow::bail!("{error}");
            }
            sources()
                .filter_map(|source| source.decoding)
                .for_each(|path| *paths.0.entry(path).or_default() += 1);
        }
        Ok(paths)
    }
}

impl std::fmt::Display for Paths {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let each: Vec<_> =
            self.0.iter().map(|(path, layers)| format!("{layers} {}", path.in_words())).collect();
        f.write_str(&each.join("; "))
    }
}

/// What this process has in memory, in MB.
pub fn resident_mb() -> anyhow::Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next());
    Ok(kib.context("the system does not report memory")?.parse::<u64>()? * 1024 / 1_000_000)
}
