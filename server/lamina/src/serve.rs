//! Starts the server, reloads its configuration on SIGHUP, and stops it on a signal.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use lamina_common::repeat;
use lamina_control::Station;
use lamina_device::Devices;
use lamina_gpu::DeviceKind;
use lamina_library::Folder;
use lamina_model::Error;
use lamina_pair::Pair;
use lamina_store::{Store, Stored};
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;

use crate::access::Access;
use crate::api::App;
use crate::cli::Flags;
use crate::config::Config;
use crate::settings::{Fixed, LogFormat, Rules};
use crate::tls::Tls;
use crate::{amcp, authorities, demo, listen, log, supervise};

/// Supervisors commonly allow 5 s.
const SHUT_DOWN_WITHIN: Duration = Duration::from_millis(4000);
const READ_FILES_EVERY: Duration = Duration::from_millis(500);

pub fn run(flags: Flags, is_demo: bool) -> anyhow::Result<()> {
    let config = Config::load(flags.clone())?;
    let log = log::start(&config.rules.log, config.fixed.log_format);
    match (run_logged(&flags, &config, is_demo), config.fixed.log_format) {
        // A collector of JSON would drop a plain last line.
        (Err(error), LogFormat::Json) if !error.is::<amcp::Restart>() => {
            tracing::error!("{error:#}");
            drop(log);
            lamina_media::exit(1)
        }
        (outcome, _) => outcome,
    }
}

fn run_logged(flags: &Flags, config: &Config, is_demo: bool) -> anyhow::Result<()> {
    let Fixed { listen, data, media, recordings, tls, .. } = &config.fixed;
    let tls = tls.as_ref().map(Tls::open).transpose()?.map(Arc::new);
    authorities::trust(authorities::read(config.rules.stream_ca.as_deref())?);
    [("data", data), ("media", media), ("recordings", recordings)]
        .into_iter()
        .try_for_each(|(name, path)| make_folder(name, path))?;
    if is_demo {
        demo::make_media(media)?;
    }
    let mut tokio = tokio::runtime::Builder::new_multi_thread();
    // Requests wake idle threads in turn, so with a longer wait the threads of a burst would stay for good.
    let tokio = tokio.worker_threads(2).thread_keep_alive(Duration::from_millis(100)).enable_all().build()?;
    let _context = tokio.enter();
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let mut hang_up = signal(SignalKind::hangup())?;
    // A limit on files' sizes then fails the write, as a full disk does, instead of ending the process.
    let _too_large = signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?;
    let listener = tokio.block_on(TcpListener::bind(listen));
    let listener = listener
        .with_context(|| format!("cannot listen on {listen}; choose another address with --listen"))?;
    // Only to see that it can. A client that got in before the channels are back would time out.
    drop(config.fixed.amcp.map(amcp::bind).transpose()?);
    // First, so that a second server on the same folder touches nothing.
    let stored = Store::open(data)?;
    // The setting may leave the choice of a port to the system.
    let mut config = config.clone();
    config.rules.browser.api_port = Some(listener.local_addr()?.port());
    let webrtc_listen = config.fixed.webrtc_listen.unwrap_or(listener.local_addr()?);
    let app = App::new(Access::open(&config.fixed, &config.rules)?, config.rules.clone(), webrtc_listen);
    let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr()?);
    tracing::info!("listening on {url}");
    follow_files(app.clone(), tls.clone());

    let (stop, mut told_to_stop) = mpsc::unbounded_channel();
    let run = async {
        let (starting, first) = (app.clone(), config.clone());
        spawn_blocking(move || start(&first, stored, &starting, is_demo.then_some(&url))).await??;
        amcp::start(&app, &config.fixed, stop)?;
        app.set_ready();
        tracing::info!("ready");

        loop {
            hang_up.recv().await;
            let (flags, fixed, app) = (flags.clone(), config.fixed.clone(), app.clone());
            match spawn_blocking(move || reload(flags, &fixed, &app))
                .await
                .unwrap_or_else(|panic| Err(panic.into()))
            {
                Ok(()) => tracing::info!("the configuration is reloaded"),
                Err(error) => tracing::error!("the configuration was not reloaded: {error:#}"),
            }
        }
    };
    let served = tokio.block_on(async {
        tokio::select! {
            failed = run => failed,
            // The probes answer while the kernels build.
            never = listen::serve(listener, app.clone(), tls) => never,
            error = supervise::until_hopeless(&app) => Err(error),
            Some(outcome) = told_to_stop.recv() => outcome,
            // It answers all the while, since a handover needs that.
            () = async {
                terminate.recv().await;
                let pair = app.pair().cloned();
                let _ = spawn_blocking(move || pair.inspect(|pair| pair.hand_over_before_stopping())).await;
            } => Ok(()),
            _ = interrupt.recv() => Ok(()),
        }
    });
    served.iter().for_each(|()| tracing::info!("stopping"));
    let stopping = spawn_blocking(move || {
        let stopped = app.station().map_or(Ok(()), |station| station.shut_down(SHUT_DOWN_WITHIN));
        app.access().audit.flush();
        stopped
    });
    let stopped = tokio.block_on(tokio::time::timeout(2 * SHUT_DOWN_WITHIN, stopping));
    tokio.shutdown_background();
    served.and_then(|()| {
        Ok(stopped
            .context("the data folder's disk does not answer, so the latest changes may be lost")???)
    })
}

fn make_folder(name: &str, path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(path).with_context(|| {
        format!("cannot make the {name} folder {}; choose another with --{name}", path.display())
    })
}

fn follow_files(app: App, tls: Option<Arc<Tls>>) {
    repeat("files", READ_FILES_EVERY, move || {
        let refreshed = [app.access().tokens.refresh(), tls.as_ref().map_or(Ok(()), |tls| tls.refresh())];
        for error in refreshed.into_iter().filter_map(Result::err) {
            tracing::warn!("{error:#}; what was read before stays in use");
        }
    });
}

fn start(
    config: &Config,
    (store, stored): (Store, Stored),
    app: &App,
    demo_url: Option<&String>,
) -> anyhow::Result<()> {
    // A file that has gone missing since must not keep a channel off air after a crash.
    config.check(|name, document| !stored.knows(name, document))?;
    let Fixed { media, recordings, data, .. } = &config.fixed;
    let devices = open_devices(&config.fixed, true)?;
    if let Err(error) = lamina_media::note_crashes_in(&data.join("crashes")) {
        tracing::warn!("a source or an output that crashes the server cannot be noted: {error}");
    }
    let (media, recordings) = (Folder::open("media", media)?, Folder::open("recordings", recordings)?);
    let station = app.install(Station::start(devices, media, recordings, data, store)?);
    lamina_media::allow_hosts(config.rules.stream_hosts.clone());
    station.set_browser(config.rules.browser.clone());
    if let Some(settings) = &config.fixed.pair {
        let peer = settings.peer_url.host_str().map(String::from);
        lamina_media::allow_own_hosts(
            peer.into_iter().chain(std::env::var("KUBERNETES_SERVICE_HOST")).collect(),
        );
        let tokens = app.access().tokens.clone();
        app.join_pair(Pair::new(station.clone(), tokens, settings.clone(), stored.standing)?);
    }
    station
        .restore(stored, config.has_file().then_some(&config.channels))
        .map_err(|error| blame(config, error))?;
    // Only now, since a limit that has been lowered must not keep off air what was on it.
    set_limits(station, &config.rules);
    station.supervise()?;
    app.pair().inspect(|pair| pair.start());
    demo_url.map_or(Ok(()), |url| demo::put_on_air(station, url, app.access().has_token(&config.rules)))
}

fn set_limits(station: &Station, rules: &Rules) {
    station.set_limits(rules.limits);
    station.cache().set_limit(rules.max_cache_gb);
    station.set_browser(rules.browser.clone());
    lamina_media::limit_picture_side(rules.limits.picture_px);
    lamina_media::allow_hosts(rules.stream_hosts.clone());
}

fn blame(config: &Config, error: Error) -> anyhow::Error {
    match error {
        Error::Invalid(invalid) | Error::Conflict(invalid) => config.blame("", invalid),
        other => other.into(),
    }
}

fn reload(flags: Flags, fixed: &Fixed, app: &App) -> anyhow::Result<()> {
    let (mut config, station) = (Config::load(flags)?, app.station().context("the server is starting")?);
    let needs_a_start = std::mem::replace(&mut config.fixed, fixed.clone()) != *fixed;
    config.rules.browser.api_port = app.rules().browser.api_port;
    app.access().check_rules(&config.rules)?;
    let authorities = authorities::read(config.rules.stream_ca.as_deref())?;
    config.check(|name, document| !station.knows(name, document))?;
    if config.has_file() && app.standby_refusal().is_some() {
        tracing::warn!("this server is on standby, so the file's channels are left; reload the active one");
        station.set_declared(config.channels.iter().cloned().collect());
        set_limits(station, &config.rules);
    } else if config.has_file() {
        // The file's channels are judged by its own limits.
        set_limits(station, &config.rules);
        let reloaded = station.reload(&config.channels).inspect_err(|_| set_limits(station, &app.rules()));
        reloaded.map_err(|error| blame(&config, error))?;
    }
    if app.access().is_open(&config.rules) && !app.access().is_open(&app.rules()) {
        tracing::warn!("there is no token any more, so anyone who can connect is an admin");
    }
    authorities::trust(authorities);
    log::set_level(&config.rules.log);
    app.set_rules(config.rules);
    app.access().audit.note_reload();
    if needs_a_start {
        tracing::warn!(
            "a change of listen, webrtc_listen, amcp, a folder, device, decode_with, tls_cert, tls_key, log_format or the pair waits for a restart"
        );
    }
    Ok(())
}

pub fn open_devices(settings: &Fixed, keeps_kernels: bool) -> anyhow::Result<Devices> {
    let info = lamina_gpu::choose(&lamina_gpu::devices(), &settings.device)?;
    match info.kind {
        DeviceKind::Cpu if settings.device == "auto" => {
            tracing::info!("no GPU found; mixing on the CPU, {}", info.name)
        }
        kind => tracing::info!("mixing on {} ({})", info.name, kind.name()),
    }
    let options =
        lamina_gpu::Options { cache: keeps_kernels.then(|| settings.data.join("kernels")), shape: None };
    Ok(Devices::open(info, options, settings.decode_with)?)
}
