//! A crowd of Low-Latency HLS players follows one channel over HTTP. The server is a process of its own, so that its use
//! of the cores is known apart from theirs.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::Context;
use futures_util::future::join_all;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::time::{Instant as Deadline, sleep, sleep_until};

use super::player::{Connection, Tally, follow};
use super::studio::{Layout, Studio, cpu_seconds_of};
use super::{Report, Size};

const HEADING: &str =
    "format  viewers  seconds  late    shed  failed  parts/s  Mbit/s  median ms  99 % ms  cores";
const CHANNEL: &str = "/v1/channels/bench";
const OUTPUT: &str = "/v1/channels/bench/outputs/web";
/// Each player has a connection for each.
const PLAYLISTS: [&str; 2] = ["0.m3u8", "audio0.m3u8"];
const BITRATE: u32 = 1_000_000;
/// They join one after the other over this time, before the run.
const JOINING: Duration = Duration::from_secs(3);
const START_WITHIN: Duration = Duration::from_secs(300);
/// Real players run on other machines, so these take only the time that the server leaves.
const PLAYERS_NICENESS: i32 = 19;

#[derive(Serialize)]
struct Row {
    size: Size,
    viewers: usize,
    seconds: u64,
    /// These two count from before the first joins.
    late_frames: u64,
    dropped_frames: u64,
    /// Renditions whose player was refused, or fell out of the playlist's parts.
    failed: usize,
    parts_per_s: f64,
    mbit_per_s: f64,
    /// From the time of a part's end until a player has it.
    median_delay_ms: u64,
    delay_99_ms: u64,
    /// The server's.
    cores: f64,
}

struct Server(Child);

impl Server {
    fn start(studio: &Studio, device: &str, connections: usize) -> anyhow::Result<(Self, SocketAddr)> {
        let (log, mut command) = (studio.path("log"), Command::new(env::current_exe()?));
        // The settings of a real server on this machine must not apply.
        let others = env::vars_os().filter(|(name, _)| !name.as_encoded_bytes().starts_with(b"LAMINA_"));
        command.env_clear().envs(others).current_dir(studio.path("")).stdin(Stdio::null());
        command.args([
            "serve",
            "--listen",
            "127.0.0.1:0",
            "--data",
            "served",
            "--media",
            ".",
            "--device",
            device,
        ]);
        command.args(["--max-clients", &connections.to_string()]);
        let file = File::create(&log)?;
        let mut server = Self(command.stdout(file.try_clone()?).stderr(file).spawn()?);
        let began = Instant::now();
        loop {
            let text = fs::read_to_string(&log)?;
            if let Some((_, rest)) = text.split_once("http://").filter(|_| text.contains(" ready")) {
                return Ok((server, rest.split_whitespace().next().unwrap_or_default().parse()?));
            }
            let is_starting = server.0.try_wait()?.is_none() && began.elapsed() < START_WITHIN;
            anyhow::ensure!(is_starting, "the server did not start:\n{text}");
            thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn run(studio: &Studio, device: &str, viewers: usize, report: &mut Report) -> anyhow::Result<()> {
    let (connections, most_files) = (viewers * PLAYLISTS.len(), getrlimit(Resource::Nofile).maximum);
    // The server keeps half of its files for its channels.
    let needed = 2 * (connections as u64 + 100);
    anyhow::ensure!(
        most_files.is_none_or(|most| most >= needed),
        "raise the limit on open files to {needed}"
    );
    setrlimit(Resource::Nofile, Rlimit { current: most_files, maximum: most_files })?;
    let (server, address) = Server::start(studio, device, connections)?;
    let play = || {
        rustix::process::setpriority_process(Some(rustix::thread::gettid()), PLAYERS_NICENESS)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(measure(studio, (server.0.id(), address), viewers))
    };
    let (row, failure) =
        thread::scope(|scope| scope.spawn(play).join()).ok().context("the players stopped")??;

    let Row { seconds, late_frames, dropped_frames, failed, parts_per_s, mbit_per_s, .. } = row;
    report.line(HEADING)?;
    report.line(format!(
        "{:8}{viewers:7}{seconds:9}{late_frames:6}{dropped_frames:8}{failed:8}{parts_per_s:9.0}{mbit_per_s:8.0}{:11}{:9}{:7.1}",
        studio.size.name() + "50",
        row.median_delay_ms,
        row.delay_99_ms,
        row.cores
    ))?;
    failure.iter().try_for_each(|failure| report.line(format!("A player failed: {failure:#}")))?;
    report.has_failed |= late_frames + dropped_frames > 0 || failed > 0;
    report.row("viewers", row);
    Ok(())
}

/// The frames that were late, and those that were shed.
async fn faults(operator: &mut Connection) -> anyhow::Result<[u64; 2]> {
    let channel: Value = serde_json::from_str(&operator.text(CHANNEL).await?)?;
    let counts = [&channel["status"]["late_frames"], &channel["outputs"]["web"]["status"]["dropped_frames"]];
    Ok(counts.map(|count| count.as_u64().unwrap_or(0)))
}

async fn put_on_air(studio: &Studio, operator: &mut Connection) -> anyhow::Result<()> {
    let video = json!({"preset": "ultrafast", "bitrate": BITRATE, "encoder": "software"});
    let document = json!({
        "format": studio.size.format(),
        "layers": studio.layers(Layout::Wall, 0, 1)?,
        "outputs": {"web": {"type": "hls", "low_latency": true, "video": video}},
    });
    operator.put(CHANNEL, document.to_string()).await?;
    let began = Instant::now();
    while let Err(refusal) = operator.text(&format!("{OUTPUT}/{}", PLAYLISTS[0])).await {
        anyhow::ensure!(began.elapsed() < START_WITHIN, refusal);
        sleep(Duration::from_millis(100)).await;
    }
    Ok(())
}

/// With the first failure of a player.
async fn measure(
    studio: &Studio,
    (process, address): (u32, SocketAddr),
    viewers: usize,
) -> anyhow::Result<(Row, Option<anyhow::Error>)> {
    let mut operator = Connection::open(address).await?;
    put_on_air(studio, &mut operator).await?;
    let (before, began) = (faults(&mut operator).await?, Deadline::now());
    let run = began + JOINING..began + JOINING + Duration::from_secs(studio.seconds);
    let mut players = Vec::new();
    for (viewer, playlist) in (0..viewers).flat_map(|viewer| PLAYLISTS.map(|playlist| (viewer, playlist))) {
        let run = run.clone();
        players.push(tokio::spawn(async move {
            sleep_until(began + JOINING.mul_f64(viewer as f64 / viewers as f64)).await;
            follow(address, OUTPUT, playlist, run).await
        }));
    }
    sleep_until(run.start).await;
    let used = cpu_seconds_of(process)?;
    sleep_until(run.end).await;
    let cores = (cpu_seconds_of(process)? - used) / studio.seconds as f64;

    let (mut all, mut failures) = (Tally::default(), Vec::new());
    for outcome in join_all(players).await {
        match outcome? {
            Ok(Tally { bytes, delays_ms }) => {
                all.bytes += bytes;
                all.delays_ms.extend(delays_ms);
            }
            Err(failure) => failures.push(failure),
        }
    }
    let after = faults(&mut Connection::open(address).await?).await?;
    all.delays_ms.sort_unstable();
    let delay = |percent: usize| all.delays_ms.get(all.delays_ms.len() * percent / 100).copied().unwrap_or(0);
    let row = Row {
        size: studio.size,
        viewers,
        seconds: studio.seconds,
        late_frames: after[0].saturating_sub(before[0]),
        dropped_frames: after[1].saturating_sub(before[1]),
        failed: failures.len(),
        parts_per_s: all.delays_ms.len() as f64 / studio.seconds as f64,
        mbit_per_s: 8e-6 * all.bytes as f64 / studio.seconds as f64,
        median_delay_ms: delay(50),
        delay_99_ms: delay(99),
        cores,
    };
    Ok((row, failures.into_iter().next()))
}
