//! Starts the server, and stops it on a signal.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use lamina_gpu::DeviceKind;
use lamina_model::settings::{ChannelDocument, FileOutput, Output};
use lamina_runtime::{Condition, Devices, Error, Folder, Runtime};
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
    config.check()?;

    let info = lamina_gpu::choose(&lamina_gpu::devices(), &config.device)?;
    match info.kind {
        DeviceKind::Cpu if config.device == "auto" => {
            tracing::info!("no GPU found; mixing on the CPU, {}", info.name)
        }
        kind => tracing::info!("mixing on {} ({})", info.name, kind.name()),
    }
    let options = lamina_gpu::Options { cache: Some(config.data.join("kernels")), shape: None };
    let devices = Devices::open(info, options, config.decode_with)?;
    let (media, recordings) =
        (Folder::open("media", &config.media)?, Folder::open("recordings", &config.recordings)?);
    let runtime = app.install(Runtime::start(devices, media, recordings.clone(), &config.data)?);
    // All are made empty first, so that a route may name one that comes later.
    let bare = |(name, document): &(String, ChannelDocument)| {
        (name.clone(), ChannelDocument { settings: document.settings.clone(), layers: None, outputs: None })
    };
    for (name, mut document) in config.channels.iter().map(bare).chain(config.channels.iter().cloned()) {
        // What an earlier start recorded must neither be overwritten nor keep the channel off air.
        for output in document.outputs.iter_mut().flat_map(|outputs| outputs.values_mut()) {
            if let Output::File(file @ FileOutput { overwrite: false, segment_s: None, .. }) = output {
                file.path = recordings.unused_name(&file.path);
            }
        }
        runtime.put_channel(&name, document, &Condition::default()).map_err(|error| match error {
            Error::Invalid(invalid) | Error::Conflict(invalid) => config.blame(&name, invalid),
            other => other.into(),
        })?;
    }
    app.set_ready();
    Ok(())
}
