//! The server's own station in a temporary folder, with a separate file for each layer.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use lamina_control::{Channel, Station};
use lamina_device::Devices;
use lamina_edits::Condition;
use lamina_library::Folder;
use lamina_media::{Cut, DecodedPicture, MediaFile, Segment};
use lamina_model::settings::{Reading, parse};
use lamina_model::status::{ChannelReport, DecodePath};
use lamina_model::time::SourceTime;
use lamina_store::Store;
use procfs::process::Process;
use serde::Serialize;
use serde_json::{Map, Value, json};
use tempfile::TempDir;

use super::footage::{Footage, NOISE};
use super::{Options, Size};

pub const RATE: u64 = 50;
/// The made-up clip is this much longer than a run, so that a short run does not meet the join of its loop.
const SPARE_SECONDS: u64 = 8;
const LONGEST_CLIP_SECONDS: u64 = 30;
const SPOT_SECONDS: u64 = 5;
const SPOTS: [Footage; 4] = [Footage::Interlaced, Footage::Progressive, Footage::Xdcam, Footage::Interlaced];
/// The playlist, a logo and a crawl.
pub const SPOTS_LAYERS: usize = 3;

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
    pub has_spots: bool,
}

impl Studio {
    pub fn open(devices: Devices, size: Size, options: &Options) -> anyhow::Result<Self> {
        let folder = TempDir::with_prefix("lamina-bench-").context("cannot make a temporary folder")?;
        let media = Folder::open("media", folder.path())?;
        let station = Station::start(devices, media.clone(), media, folder.path(), Store::in_memory()?)?;
        let clip = options.clip.clone().unwrap_or(folder.path().join(options.footage.file_name()));
        let studio =
            Self { station, folder, clip, size, seconds: options.seconds.into(), has_spots: options.spots };
        let seconds = options.clip_seconds.map(u64::from);
        if options.spots {
            SPOTS[..3]
                .iter()
                .try_for_each(|footage| footage.make(&studio, seconds.unwrap_or(SPOT_SECONDS)))?;
        } else if options.clip.is_none() {
            let usual = (studio.seconds + SPARE_SECONDS).min(LONGEST_CLIP_SECONDS);
            options.footage.make(&studio, seconds.unwrap_or(usual))?;
        }
        Ok(studio)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// For a channel's document. Its files are copies of the clip, numbered from `first`.
    pub fn layers(&self, layout: Layout, first: usize, layers: usize) -> anyhow::Result<Map<String, Value>> {
        let layer = |layer: usize| {
            let name = self.copy(&self.clip, first + layer)?;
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

    /// The layers of one channel of spots, with files of its own.
    pub fn spots(&self, channel: usize) -> anyhow::Result<Map<String, Value>> {
        let item = |footage: &Footage| {
            Ok(json!({"type": "file", "path": self.copy(&self.path(footage.file_name()), channel)?}))
        };
        let items = SPOTS.iter().map(item).collect::<anyhow::Result<Vec<_>>>()?;
        let logo = json!({"type": "file", "path": NOISE});
        let crawl = json!({"type": "text", "text": "Weather and traffic follow on the hour. ".repeat(5), "scroll": {"type": "crawl"}});
        let layers: [_; SPOTS_LAYERS] = [
            json!({"source": {"type": "playlist", "loop": true, "items": items}}),
            json!({"source": logo, "opacity": 0.7, "rect": {"x": 0.85, "y": 0.05, "width": 0.1, "height": 0.1}}),
            json!({"source": crawl, "rect": {"y": 0.9, "height": 0.08}}),
        ];
        Ok(layers.into_iter().enumerate().map(|(layer, settings)| (layer.to_string(), settings)).collect())
    }

    /// Returns its name. It is a link where it can be, since a wall of ProRes would fill gigabytes.
    fn copy(&self, clip: &Path, number: usize) -> anyhow::Result<String> {
        let name = format!("{number}-{}", clip.file_name().unwrap_or_default().display());
        let copy = self.path(&name);
        if !copy.exists() && fs::canonicalize(clip).and_then(|clip| fs::hard_link(clip, &copy)).is_err() {
            fs::copy(clip, copy).with_context(|| format!("cannot copy {}", clip.display()))?;
        }
        Ok(name)
    }

    /// Of this size, unless the document has a format.
    pub fn channel(&self, name: &str, mut document: Value) -> anyhow::Result<Arc<Channel>> {
        if document["format"].is_null() {
            document["format"] = self.size.format();
        }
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
    Ok(Process::myself()?.stat()?.rss * procfs::page_size() / 1_000_000)
}

/// What this process has used of the cores so far.
pub fn cpu_seconds() -> anyhow::Result<f64> {
    cpu_seconds_of(std::process::id())
}

pub fn cpu_seconds_of(process: u32) -> anyhow::Result<f64> {
    let stat = Process::new(process.try_into()?)?.stat()?;
    Ok((stat.utime + stat.stime) as f64 / procfs::ticks_per_second() as f64)
}
