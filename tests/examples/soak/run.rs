//! What the threads share: the server, the time, and the counts of requests and faults.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::{Duration, Instant};

use lamina_tests::client::Client;
use lamina_tests::server::{Reply, Server};
use serde_json::Value;
use ureq::BodyReader;

/// Requests a second, of all threads together.
pub const RATE: f64 = 200.0;
/// All that comes and goes repeats in this time, so any two stretches of it have the same load.
pub const CYCLE_S: usize = 20;
/// One cause can fail every request.
const FAULTS_SHOWN: u64 = 50;

thread_local! {
    static CLIENT: Client = Client::default();
}

pub struct Run {
    pub server: Server,
    start: Instant,
    length_s: f64,
    stopped: AtomicBool,
    begun: AtomicU64,
    answered: AtomicU64,
    faults: AtomicU64,
}

impl Run {
    pub fn new(server: Server, minutes: u32) -> Self {
        Self {
            server,
            start: Instant::now(),
            length_s: f64::from(minutes) * 60.0,
            stopped: false.into(),
            begun: 0.into(),
            answered: 0.into(),
            faults: 0.into(),
        }
    }

    pub fn now_s(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// False if the run is over by then.
    pub fn wait_until(&self, time_s: f64) -> bool {
        let left_s = || time_s.min(self.length_s) - self.now_s();
        while left_s() > 0.0 && !self.stopped.load(Relaxed) {
            thread::sleep(Duration::from_secs_f64(left_s().clamp(0.0, 0.5)));
        }
        time_s.max(self.now_s()) < self.length_s && !self.stopped.load(Relaxed)
    }

    /// Calls `round` with its number and the time it was due.
    pub fn every(&self, period_s: f64, mut round: impl FnMut(usize, f64)) {
        let rounds = (0..).map(|number| (number, number as f64 * period_s));
        rounds
            .take_while(|&(_, due_s)| self.wait_until(due_s))
            .for_each(|(number, due_s)| round(number, due_s));
    }

    /// Waits until the rate has room for a request. Those sent without waiting use up turns too.
    pub fn wait_for_turn(&self) -> bool {
        self.wait_until(self.begun.fetch_add(1, Relaxed) as f64 / RATE)
    }

    pub fn answered(&self) -> u64 {
        self.answered.load(Relaxed)
    }

    pub fn faults(&self) -> u64 {
        self.faults.load(Relaxed)
    }

    pub fn fail(&self, fault: &str) {
        if !self.stopped.load(Relaxed) && self.faults.fetch_add(1, Relaxed) < FAULTS_SHOWN {
            println!("FAULT at {:.0} s: {fault}", self.now_s());
        }
    }

    pub fn check(&self, holds: bool, fault: &str) {
        if !holds {
            self.fail(fault);
        }
    }

    /// For a caller that has had its turn. Any status but a success or `allowed` is a fault.
    pub fn send_in_turn(
        &self,
        method: &str,
        path: &str,
        body: &Value,
        allowed: Option<u16>,
    ) -> Option<Reply> {
        match CLIENT.with(|client| client.request(method, &self.server.url(path), body)) {
            Ok(reply) if reply.status < 300 || Some(reply.status) == allowed => {
                self.answered.fetch_add(1, Relaxed);
                return Some(reply);
            }
            Ok(reply) => self.fail(&format!("{method} {path}: {}", String::from_utf8_lossy(&reply.body))),
            Err(error) => self.fail(&format!("{method} {path}: {error}")),
        }
        None
    }

    pub fn send(&self, method: &str, path: &str, body: Value) -> Option<Reply> {
        self.begun.fetch_add(1, Relaxed);
        self.send_in_turn(method, path, &body, None)
    }

    /// Empty if the request fails, or if it finds nothing and `may_be_missing`.
    pub fn text(&self, path: &str, may_be_missing: bool) -> String {
        self.begun.fetch_add(1, Relaxed);
        let reply = self.send_in_turn("GET", path, &Value::Null, may_be_missing.then_some(404));
        let found = reply.filter(|reply| reply.status < 300);
        found.map(|reply| String::from_utf8_lossy(&reply.body).into()).unwrap_or_default()
    }

    pub fn status(&self, path: &str) -> Value {
        self.send("GET", path, Value::Null).map(|reply| reply.json()["status"].take()).unwrap_or_default()
    }

    /// Shows that the load is real: a feed that never plays would leak nothing.
    pub fn expect_state(&self, path: &str, state: &str) {
        let status = self.status(path);
        let (found, error) = (&status["state"], &status["error"]);
        self.check(found == state, &format!("{path} should be {state}, but is {found}, with error {error}"));
    }

    /// A reply without an end.
    pub fn open(&self, path: &str) -> Option<BodyReader<'static>> {
        self.begun.fetch_add(1, Relaxed);
        match CLIENT.with(|client| client.open("GET", &self.server.url(path), &Value::Null)) {
            Ok(reply) if reply.status().is_success() => {
                self.answered.fetch_add(1, Relaxed);
                return Some(reply.into_body().into_reader());
            }
            Ok(reply) => self.fail(&format!("GET {path}: {}", reply.status())),
            Err(error) => self.fail(&format!("GET {path}: {error}")),
        }
        None
    }
}
