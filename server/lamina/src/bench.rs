//! `lamina bench`: the mix alone, whole jobs on the manual clock, and how much holds on air.

mod air;
mod busy;
mod check;
mod footage;
mod jobs;
mod latency;
mod mix;
mod motion;
mod omt;
mod player;
mod replay;
mod sound;
mod studio;
mod viewers;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lamina_device::Devices;
use lamina_model::settings::DecodeWith;
use serde::Serialize;
use serde_json::{Map, Value, json};

use self::footage::Footage;
use self::studio::{Layout, SPOTS_LAYERS, Studio};

#[derive(Args)]
pub struct Options {
    /// What to measure
    #[arg(default_value = "mix")]
    case: Case,
    /// auto, gpu, cpu, an id like gpu:1, or part of a device's name
    #[arg(long, env = "LAMINA_DEVICE", default_value = "auto")]
    device: String,
    /// auto, via_host or software
    #[arg(long, env = "LAMINA_DECODE_WITH", default_value = "auto", value_name = "WAY")]
    decode_with: DecodeWith,
    /// Numbers of layers in a channel [default: 2,8,32 for mix, 36 for wall, 4 for insets, 64 for sound, else 8]
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u16).range(1..=256))]
    layers: Vec<u16>,
    /// Picture sizes, at 50 frames a second [default: 1080p,2160p for mix, else 1080p]
    #[arg(long, value_delimiter = ',')]
    size: Vec<Size>,
    /// For air: how many channels
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    channels: u16,
    /// For viewers: how many players
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    viewers: u16,
    /// Of video in each run, for all but mix
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    seconds: u16,
    /// For stack, wall and insets: the figure is the median of this many
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// The made-up clip that each layer plays a copy of. Interlaced ones are 1080i50, or 576i50 at a smaller size
    #[arg(long, default_value = "progressive")]
    footage: Footage,
    /// Its length. Loops that are shorter than a run all join at once [default: 8 s more than a run, at most 30]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u16).range(1..))]
    clip_seconds: Option<u16>,
    /// A file to play in its place
    #[arg(long, value_name = "FILE", conflicts_with_all = ["footage", "clip_seconds"])]
    clip: Option<PathBuf>,
    /// For air and capacity, in place of walls: interlaced channels of mixed 5 s spots, with a logo and a crawl
    #[arg(long, conflicts_with_all = ["footage", "clip", "layers"])]
    spots: bool,
    /// For mix: leave out the multi-pass baseline, which takes seconds a frame on a CPU
    #[arg(long)]
    no_baseline: bool,
    /// Print JSON, and the table on stderr
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Case {
    /// The mix alone, beside a multi-pass baseline
    Mix,
    /// Full-screen translucent files, decoded and mixed as fast as they go
    Stack,
    /// The same, scaled into a grid
    Wall,
    /// A file with insets, decoded, mixed, encoded and written
    Insets,
    /// Walls or spots in real time, each encoded; fails if a frame is late, held or shed
    Air,
    /// Searches for the most layers, and the most channels, that hold in real time
    Capacity,
    /// From a take, and from a UDP feed, to the UDP output
    Latency,
    /// From an OMT sender, through a channel, to an OMT receiver
    Omt,
    /// From the request for a replay until its first frame is mixed
    Replay,
    /// Pictures made along the motion of two others
    Motion,
    /// Layers of sound into 16 buses, without pictures or decoding
    Sound,
    /// Low-Latency HLS players follow one channel over HTTP; fails if a frame is late or shed, or a player is lost
    Viewers,
}

#[derive(Clone, Copy, Serialize, ValueEnum)]
enum Size {
    #[value(name = "360p")]
    #[serde(rename = "360p")]
    Small,
    #[value(name = "720p")]
    #[serde(rename = "720p")]
    Hd,
    #[value(name = "1080p")]
    #[serde(rename = "1080p")]
    FullHd,
    #[value(name = "2160p")]
    #[serde(rename = "2160p")]
    UltraHd,
}

impl Size {
    fn height(self) -> u32 {
        [360, 720, 1080, 2160][self as usize]
    }

    /// As a channel's settings spell it.
    fn format(self) -> Value {
        json!({"width": self.height() * 16 / 9, "height": self.height(), "rate": "50"})
    }

    /// Few sizes have fields.
    fn interlaced_format(self) -> &'static str {
        if self.height() < 1080 { "576i50" } else { "1080i50" }
    }

    fn name(self) -> String {
        format!("{}p", self.height())
    }
}

/// A table as it is measured, and the same rows for JSON.
struct Report {
    table: Box<dyn Write>,
    lists: Map<String, Value>,
    has_failed: bool,
}

impl Report {
    fn line(&mut self, line: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.table, "{line}")
    }

    fn row(&mut self, list: &str, row: impl Serialize) {
        let rows = self.lists.entry(list).or_insert(json!([]));
        rows.as_array_mut().expect("made here").push(json!(row));
    }
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let is_on_air = matches!(options.case, Case::Air | Case::Capacity);
    anyhow::ensure!(is_on_air || !options.spots, "--spots is for air and capacity");
    anyhow::ensure!(options.case == Case::Air || options.channels == 1, "--channels is for air");
    let info = lamina_gpu::choose(&lamina_gpu::devices(), &options.device)?;
    let table: Box<dyn Write> = if options.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    let mut report = Report { table, lists: Map::new(), has_failed: false };
    report.line(format!("{} ({}), driver {}", info.name, info.kind.name(), info.driver))?;
    let device = json!({"name": info.name, "kind": info.kind.name(), "driver": info.driver});
    report.lists.insert("device".into(), device);

    let (usual_sizes, usual_layers): (&[_], &[_]) = match options.case {
        Case::Mix => (&[Size::FullHd, Size::UltraHd], &[2, 8, 32]),
        _ if options.spots => (&[Size::FullHd], &[SPOTS_LAYERS as u16]),
        Case::Wall => (&[Size::FullHd], &[36]),
        Case::Insets => (&[Size::FullHd], &[4]),
        Case::Sound => (&[], &[64]),
        _ => (&[Size::FullHd], &[8]),
    };
    let sizes = if options.size.is_empty() { usual_sizes } else { &options.size };
    let counts = if options.layers.is_empty() { usual_layers } else { &options.layers };
    let counts: Vec<_> = counts.iter().map(|&layers| usize::from(layers)).collect();

    if options.case == Case::Mix {
        let device = lamina_gpu::Device::open(info, &lamina_gpu::Options::default())?;
        mix::run(&device, (sizes, &counts), !options.no_baseline, &mut report)?;
    } else if options.case == Case::Motion {
        motion::run(&lamina_gpu::Device::open(info, &lamina_gpu::Options::default())?, sizes, &mut report)?;
    } else if options.case == Case::Sound {
        sound::run(&counts, options.seconds, &mut report)?;
    } else {
        for &size in sizes {
            let devices = Devices::open(info.clone(), lamina_gpu::Options::default(), options.decode_with)?;
            let studio = Studio::open(devices, size, options)?;
            match options.case {
                Case::Air => air::run(&studio, options.channels.into(), &counts, &mut report),
                Case::Capacity => air::capacity(&studio, &counts, &mut report),
                Case::Latency => latency::run(&studio, &mut report),
                Case::Replay => replay::run(&studio, &mut report),
                Case::Omt => omt::run(&studio, &mut report),
                Case::Viewers => viewers::run(&studio, &options.device, options.viewers.into(), &mut report),
                Case::Stack => jobs::run(&studio, Layout::Stack, (&counts, options.runs), &mut report),
                Case::Wall => jobs::run(&studio, Layout::Wall, (&counts, options.runs), &mut report),
                _ => jobs::run(&studio, Layout::Insets, (&counts, options.runs), &mut report),
            }?;
        }
    }
    if options.json {
        writeln!(io::stdout(), "{:#}", Value::from(report.lists))?;
    }
    anyhow::ensure!(!report.has_failed, "it did not hold in real time");
    Ok(())
}
