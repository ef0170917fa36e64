//! The server's own settings: as they are given, and as they stand with their defaults.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure};
use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use lamina_edits::Limits;
use lamina_graphics::BrowserSettings;
use lamina_model::hosts::HostPattern;
use lamina_model::pair::PairRole;
use lamina_model::picture::MAX_SIDE;
use lamina_model::settings::{Check, DecodeWith, Invalid};
use serde::Deserialize;
use tracing_subscriber::EnvFilter;

use crate::amcp::{self, Numbered};
use crate::ice_server::IceServer;

/// The headings in `--help` of those that only a running server has a use for.
pub const FOR_SERVING: [&str; 6] = [ACCESS, WEBRTC, AMCP, PAIR, LIMITS, LOG];
const ACCESS: &str = "Access";
const WEBRTC: &str = "WebRTC";
const AMCP: &str = "CasparCG clients";
const PAIR: &str = "Main and backup";
const LIMITS: &str = "Limits";
const LOG: &str = "Log";

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

/// Each has one name as a flag, in the environment and in the file, which win in that order.
#[derive(Args, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Given {
    /// Where the REST API listens [default: 127.0.0.1:9400]
    #[arg(long, env = "LAMINA_LISTEN", value_name = "ADDRESS", help_heading = ACCESS)]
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
    /// auto (a GPU if there is one), gpu, cpu, an id like gpu:1, or part of a device's name [default: auto]
    #[arg(long, env = "LAMINA_DEVICE")]
    pub device: Option<String>,
    /// auto, via_host (hardware, through host memory) or software [default: auto]
    #[arg(long, env = "LAMINA_DECODE_WITH", value_name = "WAY")]
    pub decode_with: Option<DecodeWith>,

    /// Chromium's headless shell, for html sources [default: the one on PATH]
    #[arg(long, env = "LAMINA_CHROMIUM", value_name = "FILE")]
    pub chromium: Option<PathBuf>,
    /// false lets it run where its sandbox cannot; use that only with pages that you trust [default: true]
    #[arg(long, env = "LAMINA_CHROMIUM_SANDBOX", value_name = "BOOL", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub chromium_sandbox: Option<bool>,

    /// An admin's token. Prefer the environment: other users can see a command line
    #[arg(long, env = "LAMINA_TOKEN", hide_env_values = true, help_heading = ACCESS)]
    pub token: Option<String>,
    /// A viewer's token, as for Prometheus
    #[arg(long, env = "LAMINA_VIEWER_TOKEN", hide_env_values = true, value_name = "TOKEN", help_heading = ACCESS)]
    pub viewer_token: Option<String>,
    /// If no admin has a token, make one and print it
    #[arg(long, env = "LAMINA_MAKE_TOKEN", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = ACCESS)]
    pub make_token: Option<bool>,
    /// Listen beyond loopback even with no token, so that anyone who can connect is an admin
    #[arg(long, env = "LAMINA_NO_TOKEN", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = ACCESS)]
    pub no_token: Option<bool>,
    /// A PEM certificate chain, for HTTPS. It is read again when it changes
    #[arg(long, env = "LAMINA_TLS_CERT", value_name = "FILE", help_heading = ACCESS)]
    pub tls_cert: Option<PathBuf>,
    /// Its PEM private key
    #[arg(long, env = "LAMINA_TLS_KEY", value_name = "FILE", help_heading = ACCESS)]
    pub tls_key: Option<PathBuf>,
    /// Web pages that may use the API, like https://panel.example, or *
    #[arg(long, env = "LAMINA_CORS_ORIGINS", value_parser = trimmed, value_name = "LIST", value_delimiter = ',', help_heading = ACCESS)]
    pub cors_origins: Option<Vec<String>>,
    /// Names that a server with no token answers to, besides localhost and addresses
    #[arg(long, env = "LAMINA_HOST_NAMES", value_parser = trimmed, value_name = "LIST", value_delimiter = ',', help_heading = ACCESS)]
    pub host_names: Option<Vec<String>>,
    /// Hosts that feeds, outputs and pages may reach, like *.cdn.example,10.0.0.0/8 [default: *]
    #[arg(long, env = "LAMINA_STREAM_HOSTS", value_name = "LIST", value_delimiter = ',', help_heading = ACCESS)]
    pub stream_hosts: Option<Vec<HostPattern>>,
    /// PEM certificates of private authorities, which feeds, outputs, remote files and webhooks trust besides the system's
    #[arg(long, env = "LAMINA_STREAM_CA", value_name = "FILE", help_heading = ACCESS)]
    pub stream_ca: Option<PathBuf>,

    /// The UDP port of all WebRTC peers, which is opened for the first [default: the same as listen]
    #[arg(long, env = "LAMINA_WEBRTC_LISTEN", value_name = "ADDRESS", help_heading = WEBRTC)]
    pub webrtc_listen: Option<SocketAddr>,
    /// Where peers reach that port from outside, like 203.0.113.7:9400 [default: the address in a request's URL, and this machine's own]
    #[arg(long, env = "LAMINA_WEBRTC_ADDRESSES", value_name = "LIST", value_delimiter = ',', help_heading = WEBRTC)]
    pub webrtc_addresses: Option<Vec<SocketAddr>>,
    /// STUN and TURN servers that peers are told of, like turn:user:password@turn.example:3478
    #[arg(long, env = "LAMINA_ICE_SERVERS", hide_env_values = true, value_name = "LIST", value_delimiter = ',', help_heading = WEBRTC)]
    pub ice_servers: Option<Vec<IceServer>>,
    /// Where to listen for AMCP, like 127.0.0.1:5250 [default: off]
    #[arg(long, env = "LAMINA_AMCP", value_name = "ADDRESS", help_heading = AMCP)]
    pub amcp: Option<SocketAddr>,
    /// Who may connect, like 10.0.0.7,10.1.0.0/16, or *. There is no login, so each can change any numbered channel and write recordings [default: loopback]
    #[arg(long, env = "LAMINA_AMCP_ALLOW", value_name = "LIST", value_delimiter = ',', help_heading = AMCP)]
    pub amcp_allow: Option<Vec<HostPattern>>,
    /// Numbers for channels whose names are not numbers, like news=1,sport=2. AMCP sees only numbered channels
    #[arg(long, env = "LAMINA_AMCP_CHANNELS", value_name = "LIST", value_delimiter = ',', help_heading = AMCP)]
    pub amcp_channels: Option<Vec<Numbered>>,
    /// Where templates are looked for first, below the media folder [default: templates]
    #[arg(long, env = "LAMINA_AMCP_TEMPLATES", value_name = "PATH", help_heading = AMCP)]
    pub amcp_templates: Option<String>,
    /// Obey KILL, and RESTART, which exits with code 5 for a supervisor to act on
    #[arg(long, env = "LAMINA_AMCP_MAY_STOP", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = AMCP)]
    pub amcp_may_stop: Option<bool>,
    /// What LOCK CLEAR must be given [default: nothing]
    #[arg(long, env = "LAMINA_AMCP_LOCK_PHRASE", hide_env_values = true, value_name = "PHRASE", help_heading = AMCP)]
    pub amcp_lock_phrase: Option<String>,
    /// The port that each AMCP client gets OSC on, or 0 for none [default: 6250]
    #[arg(long, env = "LAMINA_OSC_PORT", value_name = "PORT", help_heading = AMCP)]
    pub osc_port: Option<u16>,
    /// Where else to send OSC, like 10.0.0.7:6250
    #[arg(long, env = "LAMINA_OSC_TO", value_name = "LIST", value_delimiter = ',', help_heading = AMCP)]
    pub osc_to: Option<Vec<SocketAddr>>,

    /// The main server's API, like http://10.0.0.1:9400
    #[arg(long, env = "LAMINA_MAIN_URL", value_name = "URL", help_heading = PAIR)]
    pub main_url: Option<String>,
    /// The backup server's API
    #[arg(long, env = "LAMINA_BACKUP_URL", value_name = "URL", help_heading = PAIR)]
    pub backup_url: Option<String>,
    /// Which of them this is: main or backup
    #[arg(long, env = "LAMINA_PAIR_ROLE", value_name = "ROLE", help_heading = PAIR)]
    pub pair_role: Option<PairRole>,
    /// An admin's token on the other server [default: token]
    #[arg(long, env = "LAMINA_PEER_TOKEN", hide_env_values = true, value_name = "TOKEN", help_heading = PAIR)]
    pub peer_token: Option<String>,
    /// A Kubernetes Lease that is to choose the active one. Without one, it is chosen by request
    #[arg(long, env = "LAMINA_LEASE", value_name = "NAME", help_heading = PAIR)]
    pub lease: Option<String>,
    /// How long that Lease lasts [default: 2]
    #[arg(long, env = "LAMINA_LEASE_S", value_name = "N", help_heading = PAIR)]
    pub lease_s: Option<u32>,

    /// A request's body [default: 2]
    #[arg(long, env = "LAMINA_MAX_BODY_MB", value_name = "N", help_heading = LIMITS)]
    pub max_body_mb: Option<u32>,
    /// The body of a channel, a schedule or the whole state [default: 128]
    #[arg(long, env = "LAMINA_MAX_DOCUMENT_MB", value_name = "N", help_heading = LIMITS)]
    pub max_document_mb: Option<u32>,
    /// An uploaded file [default: 500]
    #[arg(long, env = "LAMINA_MAX_UPLOAD_GB", value_name = "N", help_heading = LIMITS)]
    pub max_upload_gb: Option<u32>,
    /// The cache of remote files, in the data folder [default: 100]
    #[arg(long, env = "LAMINA_MAX_CACHE_GB", value_name = "N", help_heading = LIMITS)]
    pub max_cache_gb: Option<f64>,
    /// Channels on the server [default: 256]
    #[arg(long, env = "LAMINA_MAX_CHANNELS", value_name = "N", help_heading = LIMITS)]
    pub max_channels: Option<u32>,
    /// Layers on one channel [default: 1024]
    #[arg(long, env = "LAMINA_MAX_LAYERS", value_name = "N", help_heading = LIMITS)]
    pub max_layers: Option<u32>,
    /// Outputs of one channel [default: 128]
    #[arg(long, env = "LAMINA_MAX_OUTPUTS", value_name = "N", help_heading = LIMITS)]
    pub max_outputs: Option<u32>,
    /// Clients that watch a stream or follow events [default: 1000]
    #[arg(long, env = "LAMINA_MAX_CLIENTS", value_name = "N", help_heading = LIMITS)]
    pub max_clients: Option<u32>,
    /// html sources that are open, each of which is a Chromium [default: 64]
    #[arg(long, env = "LAMINA_MAX_PAGES", value_name = "N", help_heading = LIMITS)]
    pub max_pages: Option<u32>,
    /// The longer side of a source's picture, or of a channel's, which is never over 8192 [default: 16384]
    #[arg(long, env = "LAMINA_MAX_PICTURE_PX", value_name = "N", help_heading = LIMITS)]
    pub max_picture_px: Option<u32>,
    /// Pictures' memory on each device [default: three quarters of the device's memory]
    #[arg(long, env = "LAMINA_MAX_DEVICE_MEMORY_MB", value_name = "N", help_heading = LIMITS)]
    pub max_device_memory_mb: Option<u32>,

    /// error, warn, info or debug; info,ffmpeg=debug adds FFmpeg's warnings [default: info]
    #[arg(long, env = "LAMINA_LOG", value_name = "LEVEL", help_heading = LOG)]
    pub log: Option<String>,
    /// text or json [default: text]
    #[arg(long, env = "LAMINA_LOG_FORMAT", value_name = "FORMAT", help_heading = LOG)]
    pub log_format: Option<LogFormat>,
}

fn trimmed(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(text.trim().into())
}

impl Check for Given {
    fn check(&self) -> Result<(), Invalid> {
        let need =
            |field, holds: bool, remedy: &str| holds.then_some(()).ok_or_else(|| Invalid::new(field, remedy));
        let fits_a_header = |token: &String| {
            !token.is_empty() && token.trim() == token && token.bytes().all(|byte| (32..127).contains(&byte))
        };
        for (field, token) in
            [("token", &self.token), ("viewer_token", &self.viewer_token), ("peer_token", &self.peer_token)]
        {
            need(
                field,
                token.iter().all(fits_a_header),
                "must be printable ASCII, not empty, and with no space at either end",
            )?;
        }
        let is_origin = |text: &String| {
            text == "*"
                || url::Url::parse(text)
                    .is_ok_and(|url| url.origin().ascii_serialization() == *text && !text.contains('*'))
        };
        need(
            "cors_origins",
            self.cors_origins.iter().flatten().all(is_origin),
            "write each as a browser does, like https://panel.example:8443, with no path; or use *",
        )?;
        let is_name = |text: &String| matches!(text.parse(), Ok(HostPattern::Name(_)));
        need(
            "host_names",
            self.host_names.iter().flatten().all(is_name),
            "write each as a name alone, like playout.example",
        )?;
        need(
            "amcp_allow",
            self.amcp_allow
                .iter()
                .flatten()
                .all(|host| matches!(host, HostPattern::Any | HostPattern::Network(..))),
            "write each as an address or a network, like 10.0.0.0/8, and not as a name; or use *",
        )?;
        need(
            "amcp_channels",
            self.amcp_channels.as_deref().is_none_or(Numbered::are_distinct),
            "give each channel one number, and each number to one channel",
        )?;
        need(
            "amcp_templates",
            self.amcp_templates
                .iter()
                .all(|path| !path.starts_with('/') && !path.split('/').any(|name| name == "..")),
            "name a folder below the media folder, like templates",
        )?;
        let is_base = |text: &String| {
            url::Url::parse(text).is_ok_and(|url| {
                matches!(url.scheme(), "http" | "https")
                    && url.username().is_empty()
                    && url.query().or(url.fragment()).or(url.password()).is_none()
            })
        };
        for (field, url) in [("main_url", &self.main_url), ("backup_url", &self.backup_url)] {
            need(field, url.iter().all(is_base), "write where its API is, like http://10.0.0.1:9400")?;
        }
        need("lease_s", self.lease_s.is_none_or(|seconds| (2..=60).contains(&seconds)), "use 2 to 60")?;
        // Any other bare word would name a part of the program, and silence the rest.
        let has_level =
            |part: &str| part.contains('=') || part.parse::<tracing::level_filters::LevelFilter>().is_ok();
        let is_filter = |text: &String| text.split(',').all(has_level) && EnvFilter::try_new(text).is_ok();
        need(
            "log",
            self.log.iter().all(is_filter),
            "use error, warn, info or debug, or a list like info,ffmpeg=debug",
        )?;
        need(
            "max_picture_px",
            self.max_picture_px.is_none_or(|side| (16..=MAX_SIDE).contains(&side)),
            &format!("use 16 to {MAX_SIDE}"),
        )?;
        need(
            "max_cache_gb",
            self.max_cache_gb.is_none_or(|gb| gb > 0.0 && gb.is_finite()),
            "use more than 0",
        )?;
        [
            ("max_body_mb", self.max_body_mb),
            ("max_document_mb", self.max_document_mb),
            ("max_device_memory_mb", self.max_device_memory_mb),
        ]
        .into_iter()
        .try_for_each(|(field, most)| need(field, most != Some(0), "use 1 or more"))
    }
}

/// Those that only a start takes on.
#[derive(Clone, PartialEq)]
pub struct Fixed {
    pub listen: SocketAddr,
    pub amcp: Option<SocketAddr>,
    pub webrtc_listen: Option<SocketAddr>,
    pub media: PathBuf,
    pub data: PathBuf,
    pub recordings: PathBuf,
    pub device: String,
    pub decode_with: DecodeWith,
    /// The certificate and its key.
    pub tls: Option<[PathBuf; 2]>,
    pub log_format: LogFormat,
    pub pair: Option<lamina_pair::Settings>,
}

/// Those that a reload takes on too.
#[derive(Clone, PartialEq)]
pub struct Rules {
    pub token: Option<String>,
    pub viewer_token: Option<String>,
    pub make_token: bool,
    pub no_token: bool,
    pub cors_origins: Vec<String>,
    pub host_names: Vec<String>,
    pub stream_hosts: Vec<HostPattern>,
    pub stream_ca: Option<PathBuf>,
    pub webrtc_addresses: Vec<SocketAddr>,
    pub ice_servers: Vec<IceServer>,
    pub max_body_mb: u32,
    pub max_document_mb: u32,
    pub max_upload_gb: u32,
    pub max_cache_gb: f64,
    pub max_clients: u32,
    pub limits: Limits,
    pub browser: BrowserSettings,
    pub amcp: amcp::Rules,
    pub log: String,
}

/// The file's paths start at its `folder`, so that it means the same wherever the server is started.
pub fn settle(flags: Given, file: Given, folder: &Path) -> anyhow::Result<(Fixed, Rules)> {
    flags.check()?;
    macro_rules! given {
        ($name:ident) => {
            flags.$name.or(file.$name)
        };
    }
    macro_rules! path {
        ($name:ident) => {
            flags.$name.or(file.$name.map(|path| folder.join(path)))
        };
    }
    let (data, cert, key) = (path!(data).unwrap_or("data".into()), path!(tls_cert), path!(tls_key));
    ensure!(cert.is_some() == key.is_some(), "tls_cert and tls_key go together; set both, or neither");
    let (token, lease_length) = (given!(token), Duration::from_secs(given!(lease_s).unwrap_or(2).into()));
    let pair = match (given!(main_url), given!(backup_url), given!(pair_role), given!(lease)) {
        (None, None, None, None) => None,
        (Some(main_url), Some(backup_url), Some(role), lease) => Some(lamina_pair::Settings {
            role,
            data: data.clone(),
            peer_url: if role == PairRole::Main { backup_url } else { main_url }.parse()?,
            peer_token: given!(peer_token).or(token.clone()),
            lease: lease.map(|name| (name, lease_length)),
        }),
        _ => bail!("a server of a pair needs main_url, backup_url and pair_role; set all three"),
    };
    let fixed = Fixed {
        pair,
        listen: given!(listen).unwrap_or(([127, 0, 0, 1], 9400).into()),
        amcp: given!(amcp),
        webrtc_listen: given!(webrtc_listen),
        media: path!(media).unwrap_or(data.join("media")),
        recordings: path!(recordings).unwrap_or(data.join("recordings")),
        data,
        device: given!(device).unwrap_or("auto".into()),
        decode_with: given!(decode_with).unwrap_or_default(),
        tls: cert.zip(key).map(Into::into),
        log_format: given!(log_format).unwrap_or_default(),
    };
    let (usual, count) =
        (Limits::default(), |given: Option<u32>, usual| given.map_or(usual, |most| most as usize));
    let stream_hosts = given!(stream_hosts).unwrap_or(vec![HostPattern::Any]);
    let browser = BrowserSettings {
        program: path!(chromium),
        sandbox: given!(chromium_sandbox).unwrap_or(true),
        most_pages: count(given!(max_pages), BrowserSettings::default().most_pages),
        hosts: stream_hosts.clone(),
        api_port: Some(fixed.listen.port()),
    };
    let viewer_token = given!(viewer_token);
    ensure!(
        token.is_none() || viewer_token != token,
        "viewer_token is the same as token, which is an admin's; choose another"
    );
    let rules = Rules {
        token,
        viewer_token,
        make_token: given!(make_token).unwrap_or(false),
        no_token: given!(no_token).unwrap_or(false),
        cors_origins: given!(cors_origins).unwrap_or_default(),
        host_names: given!(host_names).unwrap_or_default(),
        stream_hosts,
        stream_ca: path!(stream_ca),
        webrtc_addresses: given!(webrtc_addresses).unwrap_or_default(),
        ice_servers: given!(ice_servers).unwrap_or_default(),
        browser,
        amcp: amcp::Rules {
            allow: given!(amcp_allow).unwrap_or_else(amcp::Rules::loopback),
            channels: given!(amcp_channels).unwrap_or_default(),
            templates: given!(amcp_templates).unwrap_or("templates".into()),
            may_stop: given!(amcp_may_stop).unwrap_or(false),
            lock_phrase: given!(amcp_lock_phrase).filter(|phrase| !phrase.is_empty()),
            osc_port: given!(osc_port).unwrap_or(6250),
            osc_to: given!(osc_to).unwrap_or_default(),
        },
        max_body_mb: given!(max_body_mb).unwrap_or(2),
        max_document_mb: given!(max_document_mb).unwrap_or(128),
        max_upload_gb: given!(max_upload_gb).unwrap_or(500),
        max_cache_gb: given!(max_cache_gb).unwrap_or(lamina_remote::USUAL_CACHE_GB),
        max_clients: given!(max_clients).unwrap_or(1000),
        limits: Limits {
            channels: count(given!(max_channels), usual.channels),
            layers: count(given!(max_layers), usual.layers),
            outputs: count(given!(max_outputs), usual.outputs),
            picture_px: given!(max_picture_px).unwrap_or(usual.picture_px),
            device_memory_mb: given!(max_device_memory_mb).map(Into::into),
        },
        log: given!(log).unwrap_or("info".into()),
    };
    Ok((fixed, rules))
}
