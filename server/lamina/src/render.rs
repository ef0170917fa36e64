//! `lamina render`: the server's own channels on the manual clock, with a file as its only output.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use jiff::{SignedDuration, Timestamp};
use lamina_control::{Channel, Station};
use lamina_edits::{Condition, parse_edit};
use lamina_library::Folder;
use lamina_model::format::Format;
use lamina_model::playout::{Departure, Period};
use lamina_model::settings::{ChannelDocument, Clock, Fields, parse};
use lamina_store::Store;
use serde_json::{Map, Value};

use crate::cli::parse_instant;
use crate::offline::{Loaded, Subject, folders};

#[derive(Args)]
pub struct Options {
    /// The file to write; its extension chooses the container
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Where to begin, like 2027-03-04T18:00:00+01:00 [default: the first start that the file or the schedule gives, or now]
    #[arg(long, value_name = "TIME", value_parser = parse_instant)]
    from: Option<Timestamp>,
    /// Where to end
    #[arg(long, value_name = "TIME", value_parser = parse_instant, required_unless_present = "duration")]
    until: Option<Timestamp>,
    /// Or how long to play, like 90, 15m or 1:30:00
    #[arg(long, value_name = "LENGTH", value_parser = parse_length, conflicts_with = "until")]
    duration: Option<SignedDuration>,
    /// In place of the channel's, like 720p50
    #[arg(long, value_parser = |name: &str| serde_json::from_value::<Format>(name.into()))]
    format: Option<Format>,
    /// More settings of the file, as an output has them, like '{"video": {"bitrate": 2000000}}'
    #[arg(long, value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<Map<String, Value>>(text))]
    encoding: Option<Map<String, Value>>,
    /// Replace the file if it exists
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    subject: Subject,
}

fn parse_length(text: &str) -> Result<SignedDuration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| SignedDuration::try_from_secs_f64(seconds).ok());
    seconds.or(text.parse().ok()).ok_or("use seconds, or a length like 15m or 1:30:00")
}

pub fn run(options: Options) -> anyhow::Result<()> {
    let Options { output, from, until, duration, format, encoding, overwrite, subject } = options;
    let Loaded { config, name, document, rows } = subject.load()?;
    let ChannelDocument { mut settings, layers, schedule, gallery, .. } = document;
    let schedule =
        schedule.context("there is no schedule to play; name a file, or a --channel that has one")?;
    let first = schedule.events.iter().filter_map(|event| event.start).min();
    let from = from.or(rows.stretch.map(|(first, _)| first)).or(first).unwrap_or_else(Timestamp::now);
    let length = duration.or(until.map(|until| until.duration_since(from))).expect("clap requires one");
    (settings.clock, settings.epoch, settings.device) = (Clock::Manual, Some(from), None);
    settings.format = format.unwrap_or(settings.format);
    let frames = (length.as_secs_f64() * settings.format.size().rate.per_second()).round() as u64;
    ensure!(frames > 0, "there is nothing to play from {from}; give a later --until or a longer --duration");
    ensure!(
        overwrite || !output.exists(),
        "{} exists; name another file, or pass --overwrite",
        output.display()
    );

    // The file appears whole or not at all.
    let beside = output.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let scratch = tempfile::Builder::new().prefix(".lamina-render-").tempdir_in(beside);
    let scratch = scratch.with_context(|| format!("cannot write in {}", beside.display()))?;
    let file_name =
        output.file_name().and_then(|name| name.to_str()).context("--output needs a file's name")?;
    let mut file = encoding.unwrap_or_default();
    file.extend([("type".into(), "file".into()), ("path".into(), file_name.into())]);
    let outputs = Some([("file".into(), parse(file.into())?)].into());

    let devices = crate::serve::open_devices(&config.fixed, config.fixed.data.is_dir())?;
    let recordings = Folder::open("recordings", scratch.path())?;
    let station =
        Station::start(devices, folders(&config)?.0, recordings, scratch.path(), Store::in_memory()?)?;
    station.set_browser(config.rules.browser.clone());
    station.cache().set_limit(config.rules.max_cache_gb);
    crate::offline::use_stored(&config, station.library().measures())?;
    station.put_channel(
        &name,
        ChannelDocument { settings, layers, outputs, schedule: Some(schedule), gallery },
        &Condition::default(),
    )?;
    let channel = station.channel(&name)?;
    play(&channel, frames)?;
    let closing = std::time::Instant::now();
    channel.edit(parse_edit("DELETE", &["outputs", "file"], Fields(Map::new()))?.into())?;
    if let Some(reason) = station.not_stored(closing) {
        bail!(reason);
    }
    for (_, entry) in channel.as_run(Period::default(), 0, u32::MAX)? {
        if matches!(entry.reason, Some(Departure::Failed | Departure::FeedLost)) {
            eprintln!("warning: {} at {}: {}", entry.title, entry.start, entry.detail.unwrap_or_default());
        }
    }
    station.shut_down(Duration::from_secs(10))?;
    fs::rename(scratch.path().join(file_name), &output)
        .with_context(|| format!("cannot write {}", output.display()))?;
    eprintln!("wrote {frames} frames from {from} to {}", output.display());
    Ok(())
}

fn play(channel: &Channel, frames: u64) -> anyhow::Result<()> {
    const FRAMES_A_STEP: u64 = 25;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left: {msg:24!}")?;
    let (progress, wanted) = (ProgressBar::new(frames).with_style(style), Arc::new(()));
    while progress.position() < frames {
        let count = FRAMES_A_STEP.min(frames - progress.position());
        let status = channel.step(count as _, Arc::downgrade(&wanted))?;
        if let Some(error) = status.error.or(channel.output("file")?.status.last_error) {
            progress.abandon();
            bail!(error);
        }
        progress.set_message(
            status.schedule.and_then(|status| status.on_air).map(|entry| entry.title).unwrap_or_default(),
        );
        progress.inc(count);
    }
    progress.finish_and_clear();
    Ok(())
}
