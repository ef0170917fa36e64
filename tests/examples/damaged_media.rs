//! `damaged_media [COPIES=1000] [SEED]` has the server describe and play randomly damaged files.
//!
//! It may play or refuse each. It must not crash, panic, hang or answer 5xx: a file that makes it do so is kept
//! in a temporary folder, with the requests and the log. `LAMINA` names the program.

#[path = "damaged_media/damage.rs"]
mod damage;
#[path = "damaged_media/originals.rs"]
mod originals;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use fastrand::Rng;
use lamina_tests::client::Client;
use lamina_tests::server::{Server, file, with};
use serde_json::{Value, json};

fn main() -> ExitCode {
    let numbers: Result<Vec<u64>, _> = env::args().skip(1).map(|word| word.parse()).collect();
    let (copies, seed) = match numbers.as_deref() {
        Ok([]) => (1000, fastrand::u64(..1_000_000)),
        Ok(&[copies]) => (copies, fastrand::u64(..1_000_000)),
        Ok(&[copies, seed]) => (copies, seed),
        _ => {
            eprintln!("usage: damaged_media [COPIES=1000] [SEED]");
            return ExitCode::from(2);
        }
    };
    let originals = originals::make();
    println!("{copies} damaged copies of {} kinds of file, with seed {seed}", originals.len());

    let (mut bench, mut seeds) = (Bench::new(), Rng::with_seed(seed));
    // Otherwise a server that refused everything would pass.
    for (name, bytes) in &originals {
        assert_eq!(bench.try_file(name, bytes, &mut seeds.fork()), Ok(true), "the intact {name} must play");
    }
    let (mut played, mut refused, mut faults) = (0, 0, 0);
    for (number, (kind, original)) in (1..=copies).zip(originals.iter().cycle()) {
        // Its own generator, so that how one copy fares does not change the next.
        let mut random = seeds.fork();
        let (name, bytes) = (format!("{number}-{kind}"), damage::copy(original, &mut random));
        match bench.try_file(&name, &bytes, &mut random) {
            Ok(true) => played += 1,
            Ok(false) => refused += 1,
            Err(fault) => {
                faults += 1;
                println!("FAILED: {fault}\n  kept {}", bench.keep(&name, &bytes).display());
                bench = Bench::new();
            }
        }
        if number % 100 == 0 || number == copies {
            let slowest = std::mem::take(&mut bench.slowest).as_secs_f64();
            println!(
                "{number}: {played} played, {refused} refused, {faults} faults; slowest reply {slowest:.1} s"
            );
        }
    }
    ExitCode::from(u8::from(faults > 0))
}

struct Bench {
    server: Server,
    client: Client,
    /// Those made for the latest file.
    requests: Vec<String>,
    slowest: Duration,
}

impl Bench {
    fn new() -> Self {
        let server = Server::with_channel();
        Self { server, client: Client::default(), requests: Vec::new(), slowest: Duration::ZERO }
    }

    /// Whether it went on air, or else what the server did wrong.
    fn try_file(&mut self, name: &str, bytes: &[u8], random: &mut Rng) -> Result<bool, String> {
        self.requests.clear();
        fs::write(self.server.media(name), bytes).expect("a media folder");
        let outcome = self.play(name, random);
        fs::remove_file(self.server.media(name)).expect("it was written");
        if outcome.is_err() {
            // A crash closes the connection a moment before the process has ended.
            thread::sleep(Duration::from_millis(500));
        }
        if let Some(status) = self.server.process.0.try_wait().expect("a child") {
            return Err(format!("the server ended with {status}"));
        }
        let log = self.log();
        match log.find("panicked") {
            Some(at) => Err(log[at..].lines().take(2).collect::<Vec<_>>().join(" ")),
            None => outcome,
        }
    }

    fn play(&mut self, name: &str, random: &mut Rng) -> Result<bool, String> {
        self.accepts("GET", &format!("/v1/media/{name}"), Value::Null)?;
        self.accepts("GET", &format!("/v1/media-thumbnails/{name}"), Value::Null)?;
        let source = with(file(name), json!({"loop": random.u8(..3) == 0}));
        if !self.accepts("PUT", "layers/1", json!({"source": source}))? {
            return Ok(false);
        }
        // Often past the end, which is 15 frames in.
        self.step(random.usize(1..40))?;
        if random.u8(..3) == 0 {
            self.accepts("POST", "layers/1/seek", json!({"position_s": random.f64() * 0.7}))?;
            self.step(random.usize(1..20))?;
        }
        self.accepts("GET", "layers/1", Value::Null)?;
        self.accepts("DELETE", "layers/1", Value::Null)?;
        // So that a fault in closing it is not laid to the next file.
        self.step(1)?;
        Ok(true)
    }

    /// Frames that nobody asks for are not mixed, so it takes snapshots of the first and the last.
    fn step(&mut self, frames: usize) -> Result<(), String> {
        for frames in [1, frames - 1].into_iter().filter(|&frames| frames > 0) {
            self.accepts("POST", "step", json!({"frames": frames}))?;
            self.accepts("GET", "snapshot.jpg", Value::Null)?;
        }
        Ok(())
    }

    /// False for a 4xx.
    fn accepts(&mut self, method: &str, path: &str, body: Value) -> Result<bool, String> {
        self.requests.push(format!("{method} {path} {body}"));
        let start = Instant::now();
        let reply = self.client.request(method, &self.server.url(path), &body);
        self.slowest = self.slowest.max(start.elapsed());
        let reply = reply.map_err(|error| format!("{method} {path}: {error}"))?;
        match reply.status {
            200..300 => Ok(true),
            400..500 => Ok(false),
            status => Err(format!("{method} {path}: {status} {}", String::from_utf8_lossy(&reply.body))),
        }
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.server.root.path().join("log")).expect("a log")).into()
    }

    fn keep(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let folder = tempfile::TempDir::with_prefix("lamina-culprit-").expect("a folder").keep();
        let (requests, log) = (self.requests.join("\n") + "\n", self.log());
        for (name, bytes) in [(name, bytes), ("requests", requests.as_bytes()), ("log", log.as_bytes())] {
            fs::write(folder.join(name), bytes).expect("a folder");
        }
        folder.join(name)
    }
}
