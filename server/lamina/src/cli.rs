use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use jiff::Timestamp;
use lamina_model::settings::DecodeWith;
use serde::Deserialize;

use crate::schedule_file::ImportOptions;

/// A playout and compositing server: files in, a GPU mix, a stream out, all over REST.
#[derive(Parser)]
#[command(name = "lamina", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the server
    Serve(Flags),
    /// Check a configuration file or a schedule, and the media that it names, without starting anything
    #[command(mut_arg("config", |config| config.required_unless_present_any(["schedule", "channel"])))]
    Check(crate::offline::Subject),
    /// Play a stretch of a schedule to a file, as fast as possible
    Render(crate::render::Options),
    /// Print a CSV, M3U or ffplayout file as a schedule
    Import {
        file: PathBuf,
        #[command(flatten)]
        options: ImportOptions,
    },
    /// Print the stored state as JSON, with its secrets; the server may be running
    Export(Flags),
    /// List the OpenCL devices
    Devices,
    /// Measure this machine: the mix, whole jobs, or how much it holds on air
    Bench(crate::bench::Options),
    /// Print the REST API's description
    Openapi,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Flags {
    /// A TOML file of settings and channels
    #[arg(long, env = "LAMINA_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub server: ServerSettings,
}

/// Each has one name as a flag, in the environment and in the file, which win in that order.
#[derive(Args, Debug, Default, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct ServerSettings {
    /// Where the REST API listens [default: 127.0.0.1:9400]
    #[arg(long, env = "LAMINA_LISTEN", value_name = "ADDRESS")]
    pub listen: Option<SocketAddr>,
    /// The folder that sources are played from [default: media in the data folder]
    #[arg(long, env = "LAMINA_MEDIA", value_name = "DIR")]
    pub media: Option<PathBuf>,
    /// The folder for what the server keeps [default: ./data]
    #[arg(long, env = "LAMINA_DATA", value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// The folder that recordings go to [default: recordings in the data folder]
    #[arg(long, env = "LAMINA_RECORDINGS", value_name = "DIR")]
    pub recordings: Option<PathBuf>,
    /// auto, gpu, cpu, an id like gpu:1, or part of a device's name [default: auto]
    #[arg(long, env = "LAMINA_DEVICE")]
    pub device: Option<String>,
    /// auto, via_host (hardware, through host memory) or software [default: auto]
    #[arg(long, env = "LAMINA_DECODE_WITH", value_name = "WAY")]
    pub decode_with: Option<DecodeWith>,
}

/// Within the years that a schedule can have.
pub fn parse_instant(text: &str) -> Result<Timestamp, String> {
    let instant =
        text.parse::<Timestamp>().ok().filter(|instant| (0..10_445_328_000).contains(&instant.as_second()));
    instant.ok_or_else(|| {
        format!("{text:?} is not a time from 1970 to 2300 with its offset, like 2027-03-04T18:00:00Z")
    })
}
