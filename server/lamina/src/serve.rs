//! Starts the server, and stops it on a signal.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use lamina_gpu::DeviceKind;
use lamina_runtime::{Devices, Error, Folder, Runtime, Store};
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};

use crate::api::{self, App};
use crate::config::Config;

/// Supervisors commonly allow 5 s.
const SHUT_DOWN_WITHIN: Duration = Duration::from_millis(4500);

pub fn run(config: Config) -> anyhow::Result<()> {
    let tokio = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let app = App::default();
    let served = tokio.block_on(serve(config, app.clone()));
    let stopped = app.runtime().map_or(Ok(()), |runtime| runtime.shut_down(SHUT_DOWN_WITHIN));
    tokio.shutdown_background();
    served.and(stopped.map_err(Into::into))
}

async fn serve(config: Config, app: App) -> anyhow::Result<()> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let listener = TcpListener::bind(config.listen).await;
    let listener = listener.with_context(|| {
        format!("cannot listen on {}; choose another address with --listen", config.listen)
    })?;
    let address = listener.local_addr()?;
    tracing::info!("listening on http://{address}");
    // The probes answer while the kernels build.
    let http = axum::serve(listener, api::router(app.clone()));
    let start = async {
        tokio::task::spawn_blocking(move || start(&config, &app)).await??;
        tracing::info!("ready");
        std::future::pending().await
    };
    tokio::select! {
        failed = start => return failed,
        ended = http => ended?,
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    tracing::info!("stopping");
    Ok(())
}

fn start(config: &Config, app: &App) -> anyhow::Result<()> {
    let make = |name: &str, path: &Path| {
        fs::create_dir_all(path).with_context(|| {
            format!("cannot make the {name} folder {}; choose another with --{name}", path.display())
        })
    };
    make("data", &config.data)?;
    make("media", &config.media)?;
    make("recordings", &config.recordings)?;
    // First, so that a second server on the same folder touches nothing.
    let (store, stored) = Store::open(&config.data)?;
    // A file that has gone missing since must not keep a channel off air after a crash.
    config.check(|name, document| !stored.knows(name, document))?;
    let devices = open_devices(config, true)?;
    let (media, recordings) =
        (Folder::open("media", &config.media)?, Folder::open("recordings", &config.recordings)?);
    let runtime = app.install(Runtime::start(devices, media, recordings, &config.data, store)?);
    runtime.restore(stored, config.has_file().then_some(&config.channels)).map_err(|error| match error {
        Error::Invalid(invalid) | Error::Conflict(invalid) => config.blame("", invalid),
        other => other.into(),
    })?;
    app.set_ready();
    Ok(())
}

pub fn open_devices(config: &Config, keeps_kernels: bool) -> anyhow::Result<Devices> {
    let info = lamina_gpu::choose(&lamina_gpu::devices(), &config.device)?;
    match info.kind {
        DeviceKind::Cpu if config.device == "auto" => {
            tracing::info!("no GPU found; mixing on the CPU, {}", info.name)
        }
        kind => tracing::info!("mixing on {} ({})", info.name, kind.name()),
    }
    let options =
        lamina_gpu::Options { cache: keeps_kernels.then(|| config.data.join("kernels")), shape: None };
    Ok(Devices::open(info, options, config.decode_with)?)
}
