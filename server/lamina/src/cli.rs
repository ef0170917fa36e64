use std::path::PathBuf;

use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use jiff::Timestamp;

use crate::access::Rights;
use crate::schedule_file::ImportOptions;
use crate::settings::{FOR_SERVING, Given};

const EXAMPLES: &str = "\
Examples:
  lamina demo                          Put a demo channel on air
  lamina serve --config lamina.toml    Run the channels in a file
  lamina check --config lamina.toml    Check that file and its media
  lamina token desk --role operator    Make a token
  lamina completions bash > ~/.local/share/bash-completion/completions/lamina";

const SERVE_EXAMPLES: &str = "\
Each flag is also a setting in the configuration file, like max_channels. SIGHUP reloads that file.

Examples:
  lamina serve --media /srv/media --device gpu
  lamina serve --listen 0.0.0.0:9400 --make-token --tls-cert chain.pem --tls-key key.pem";

const TOKEN_EXAMPLES: &str = "\
Examples:
  lamina token prometheus --role viewer --data /var/lib/lamina
  lamina token desk --role operator --channels news,sport";

const CHECK_EXAMPLES: &str = "\
Examples:
  lamina check --config lamina.toml
  lamina check monday.csv --config lamina.toml --channel news";

/// A playout and compositing server: files in, a GPU mix, a stream out, all over REST.
#[derive(Parser)]
#[command(name = "lamina", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// A variable that is empty, as Compose leaves one, counts as not set. An empty token stays an error, so that it opens nothing.
    pub fn read() -> Self {
        let is_empty = |name: std::ffi::OsString| {
            name != "LAMINA_TOKEN" && std::env::var_os(name).is_some_and(|value| value.is_empty())
        };
        let is_empty = |flag: &Arg| flag.get_env().map(ToOwned::to_owned).is_some_and(is_empty);
        let command = Self::command().mut_subcommands(|command| {
            command.mut_args(|flag| if is_empty(&flag) { flag.env(None) } else { flag })
        });
        Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the server
    #[command(after_help = SERVE_EXAMPLES)]
    Serve(Flags),
    /// Run the server with a demo channel, whose media the ffmpeg program makes
    Demo(Flags),
    /// Check a configuration file or a schedule, and the media that it names, without starting anything
    #[command(mut_arg("config", |config| config.required_unless_present_any(["schedule", "channel"])))]
    #[command(mut_args(hide_serving), after_help = CHECK_EXAMPLES)]
    Check(crate::offline::Subject),
    /// Play a stretch of a schedule to a file, as fast as possible
    #[command(mut_args(hide_serving))]
    Render(crate::render::Options),
    /// Print a CSV, M3U or ffplayout file as a schedule
    Import {
        file: PathBuf,
        #[command(flatten)]
        options: ImportOptions,
    },
    /// Print a casparcg.config as a configuration file, and list what does not carry over
    FromCasparcg { file: PathBuf },
    /// Print the stored state as JSON, with its secrets; the server may be running
    #[command(mut_args(hide_serving))]
    Export(Flags),
    /// Make a token, or replace the one of that name, and print it; the server may be running
    #[command(mut_args(hide_serving), after_help = TOKEN_EXAMPLES)]
    Token {
        name: String,
        #[command(flatten)]
        rights: Rights,
        #[command(flatten)]
        flags: Flags,
    },
    /// Run the Channel resources of a Kubernetes namespace
    Operator(crate::operator::Options),
    /// Print the definition of that resource
    Crd,
    /// List the OpenCL devices
    Devices,
    /// Measure this machine: the mix, whole jobs, or how much it holds on air
    Bench(crate::bench::Options),
    /// Print the REST API's description
    Openapi,
    /// Draws an SVG for a server
    #[command(name = lamina_graphics::svg::COMMAND, hide = true)]
    DrawSvg { width: u32, height: u32 },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn hide_serving(flag: Arg) -> Arg {
    let is_for_serving = flag.get_help_heading().is_some_and(|heading| FOR_SERVING.contains(&heading));
    flag.hide(is_for_serving)
}

#[derive(Args, Clone)]
pub struct Flags {
    /// A TOML file of settings and channels
    #[arg(long, env = "LAMINA_CONFIG", value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub server: Given,
}

/// Within the years that a schedule can have.
pub fn parse_instant(text: &str) -> Result<Timestamp, String> {
    let instant =
        text.parse::<Timestamp>().ok().filter(|instant| (0..10_445_328_000).contains(&instant.as_second()));
    instant.ok_or_else(|| {
        format!("{text:?} is not a time from 1970 to 2300 with its offset, like 2027-03-04T18:00:00Z")
    })
}
