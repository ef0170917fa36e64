//! Runs the real program with folders of its own, and drives it over HTTP.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 180;
const CHANNEL: &str = "/v1/channels/one";

/// `LAMINA` names the program; by default it is the one that Cargo built beside the tests.
pub fn program() -> Command {
    let beside =
        || env::current_exe().expect("a path").ancestors().nth(2).expect("in target/*/deps").join("lamina");
    let mut command = Command::new(env::var_os("LAMINA").map_or_else(beside, PathBuf::from));
    // With these, each start would read every authority of this machine.
    command.env_remove("SSL_CERT_FILE").env_remove("SSL_CERT_DIR");
    command
}

/// Runs a command in `folder`. Gives whether it succeeded, and all that it printed.
pub fn run(folder: &Path, arguments: &str) -> (bool, String) {
    let output =
        program().args(arguments.split(' ')).current_dir(folder).output().expect("the program is built");
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

/// Polls until `holds`. The limit is only there to end a test that has failed.
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A child process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).expect("it is running");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).expect("JSON")
    }
}

/// Paths without a leading slash are below channel `one`.
pub struct Server {
    pub process: Process,
    pub root: TempDir,
    pub address: String,
    /// Sent with each request.
    pub token: Option<String>,
    agent: ureq::Agent,
    recordings: AtomicU32,
}

impl Server {
    pub fn start() -> Self {
        Self::start_in(tempfile::tempdir().expect("a folder"), &[])
    }

    pub fn start_in(root: TempDir, flags: &[&str]) -> Self {
        Self::start_with(root, flags, &[])
    }

    pub fn start_with(root: TempDir, flags: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::start_as(program(), root, flags, environment)
    }

    /// `command` must become the program.
    pub fn start_as(
        mut command: Command,
        root: TempDir,
        flags: &[&str],
        environment: &[(&str, &str)],
    ) -> Self {
        let log = root.path().join("log");
        command
            .env("LAMINA_LISTEN", "127.0.0.1:0")
            .args(["serve", "--data", "."])
            .args(flags)
            .current_dir(&root);
        let file = File::create(&log).expect("a log");
        command
            .envs(environment.iter().copied())
            .stdin(Stdio::null())
            .stdout(file.try_clone().expect("a log"))
            .stderr(file);
        let mut process = Process(command.spawn().expect("the program is built"));
        let mut text = String::new();
        until("the server", || {
            text = fs::read_to_string(&log).expect("a log");
            assert!(process.0.try_wait().expect("a child").is_none(), "{text}");
            text.contains("ready")
        });
        let address = text
            .split("://")
            .nth(1)
            .and_then(|rest| rest.split(['\n', '"']).next())
            .expect("an address")
            .into();
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(Duration::from_secs(120))).build().into();
        Self { process, root, address, token: None, agent, recordings: AtomicU32::new(0) }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.root.path().join("log")).expect("a log")
    }

    /// The value of the series that is written just so.
    pub fn metric(&self, series: &str) -> Option<f64> {
        let page = String::from_utf8(self.ok("GET", "/metrics", Value::Null).body).expect("text");
        page.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    fn head(&self, method: &str, path: &str) -> ureq::http::request::Builder {
        let head = ureq::http::Request::builder().method(method).uri(self.url(path));
        self.token.iter().fold(head, |head, token| head.header("authorization", format!("Bearer {token}")))
    }

    /// Ends it with `signal`, and starts another on the same folders.
    pub fn restart(self, signal: Signal, flags: &[&str]) -> Self {
        Self::start_in(self.stop(signal), flags)
    }

    pub fn stop(mut self, signal: Signal) -> TempDir {
        self.process.signal(signal);
        self.process.0.wait().expect("a child");
        self.root
    }

    /// With a small manual channel at 25 frames a second.
    pub fn with_channel() -> Self {
        let server = Self::start();
        server.channel("25", json!({}));
        server
    }

    pub fn channel(&self, rate: &str, settings: Value) {
        let usual = json!({"format": {"width": WIDTH, "height": HEIGHT, "rate": rate}, "clock": "manual"});
        self.request("DELETE", "", Value::Null);
        self.ok("PUT", "", with(usual, settings));
    }

    pub fn media(&self, name: &str) -> PathBuf {
        self.root.path().join("media").join(name)
    }

    pub fn recording(&self, name: &str) -> PathBuf {
        self.root.path().join("recordings").join(name)
    }

    pub fn url(&self, path: &str) -> String {
        let path = if path.starts_with('/') { path.into() } else { format!("{CHANNEL}/{path}") };
        format!("http://{}{}", self.address, path.trim_end_matches('/'))
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Reply {
        self.send_with(method, path, &[], body)
    }

    pub fn send_with(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        let request = self.head(method, path);
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let request = request.body(body).expect("a request");
        let (head, body) = self.agent.run(request).expect("a reply").into_parts();
        let mut reply = Reply { status: head.status.as_u16(), headers: head.headers, body: Vec::new() };
        body.into_reader().read_to_end(&mut reply.body).expect("a body");
        reply
    }

    /// Each event's data, as it comes.
    pub fn events(&self, query: &str) -> impl Iterator<Item = Value> + use<> {
        let request = self.head("GET", &format!("/v1/events{query}")).body(()).expect("a request");
        let reply = self.agent.run(request).expect("a reply");
        let lines = BufReader::new(reply.into_body().into_reader()).lines().map(|line| line.expect("a line"));
        lines.filter_map(|line| Some(serde_json::from_str(line.strip_prefix("data: ")?).expect("JSON")))
    }

    /// Sends a request, and never reads the reply.
    pub fn begin(&self, method: &str, path: &str, body: &str) -> TcpStream {
        let mut client = TcpStream::connect(&self.address).expect("it listens");
        let (url, length) = (self.url(path), body.len());
        write!(
            client,
            "{method} {url} HTTP/1.1\r\nHost: {}\r\nContent-Length: {length}\r\n\r\n{body}",
            self.address
        )
        .expect("sent");
        client
    }

    pub fn request(&self, method: &str, path: &str, body: Value) -> Reply {
        self.send(method, path, if body.is_null() { String::new() } else { body.to_string() }.as_bytes())
    }

    /// False once the server has gone.
    pub fn accepts(&self, method: &str, path: &str, body: &Value) -> bool {
        let request = self.head(method, path).body(body.to_string());
        let reply = self.agent.run(request.expect("a request"));
        reply.inspect(|reply| assert!(reply.status().is_success(), "{method} {path}: {reply:?}")).is_ok()
    }

    #[track_caller]
    pub fn ok(&self, method: &str, path: &str, body: Value) -> Reply {
        let reply = self.request(method, path, body);
        assert!(reply.status < 300, "{method} {path}: {}", String::from_utf8_lossy(&reply.body));
        reply
    }

    /// Checks that the request gets a problem document whose detail has these words.
    #[track_caller]
    pub fn refuses(&self, method: &str, path: &str, body: Value, status: u16, words: &str) {
        let reply = self.request(method, path, body);
        let text = String::from_utf8_lossy(&reply.body);
        assert_eq!(reply.status, status, "{method} {path}: {text}");
        assert_eq!(reply.headers["content-type"], "application/problem+json");
        assert!(reply.json()["detail"].as_str().expect("a detail").contains(words), "{text}");
    }

    pub fn get(&self, path: &str) -> Value {
        self.ok("GET", path, Value::Null).json()
    }

    pub fn post(&self, path: &str) -> Value {
        self.ok("POST", path, Value::Null).json()
    }

    pub fn status(&self, path: &str) -> Value {
        self.get(path)["status"].take()
    }

    /// Puts a source on layer 1.
    #[track_caller]
    pub fn play(&self, source: Value) {
        self.ok("PUT", "layers/1", json!({"source": source}));
    }

    pub fn step(&self, frames: usize) {
        self.ok("POST", "step", json!({"frames": frames}));
    }

    /// The last frame's premultiplied pixels.
    pub fn mix(&self) -> Vec<[f32; 4]> {
        crate::media::floats(&self.ok("GET", "snapshot.f32", Value::Null).body).as_chunks().0.to_vec()
    }

    /// Steps into a lossless recording.
    pub fn record(&self, frames: usize) -> PathBuf {
        let name = format!("{}.mkv", self.recordings.fetch_add(1, Ordering::Relaxed));
        self.ok("PUT", "outputs/tape", lossless(&name));
        self.step(frames);
        self.ok("DELETE", "outputs/tape", Value::Null);
        self.recording(&name)
    }
}

pub fn lossless(path: &str) -> Value {
    json!({"type": "file", "path": path, "video": {"codec": "ffv1"}, "audio": {"codec": "pcm"}})
}

pub fn file(path: &str) -> Value {
    json!({"type": "file", "path": path})
}

pub fn color(color: &str) -> Value {
    json!({"type": "color", "color": color})
}

/// An object with more fields.
pub fn with(mut object: Value, more: Value) -> Value {
    let Value::Object(more) = more else { panic!("not an object") };
    object.as_object_mut().expect("an object").extend(more);
    object
}
