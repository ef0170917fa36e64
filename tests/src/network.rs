//! Receives streams on loopback, and has programs from elsewhere judge them.

use std::net::{TcpListener, UdpSocket};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::Duration;

use dvb_conformance::{ConformanceMonitor, Priority};
use serde_json::Value;

use crate::server::until;

/// Free for TCP and UDP, and even, with the next four free too, as RTP, its FEC and RIST need.
pub fn free_port() -> u16 {
    // Handed out in turn, since a test may hold one for a while before anything listens there.
    static NEXT: LazyLock<AtomicUsize> = LazyLock::new(|| fastrand::usize(..1500).into());
    let is_free = |port: &u16| {
        TcpListener::bind(("127.0.0.1", *port)).is_ok()
            && (*port..port + 5).all(|port| UdpSocket::bind(("0.0.0.0", port)).is_ok())
    };
    // Below the ports that the system hands out by itself.
    let next = || 20000 + (NEXT.fetch_add(1, Ordering::Relaxed) % 1500) as u16 * 8;
    std::iter::repeat_with(next).find(is_free).expect("a port")
}

/// Keeps the datagrams that come to a port, until it is dropped.
pub struct Receiver {
    pub port: u16,
    datagrams: Arc<Mutex<Vec<Vec<u8>>>>,
}

impl Receiver {
    pub fn on(port: u16) -> Self {
        let socket = UdpSocket::bind(("127.0.0.1", port)).expect("a free port");
        rustix::net::sockopt::set_socket_recv_buffer_size(&socket, 16 << 20).expect("a socket");
        socket.set_read_timeout(Some(Duration::from_millis(200))).expect("a socket");
        let (port, datagrams) = (socket.local_addr().expect("bound").port(), Arc::<Mutex<Vec<_>>>::default());
        let (kept, mut buffer) = (Arc::downgrade(&datagrams), [0; 2000]);
        thread::spawn(move || {
            while let (received, Some(kept)) = (socket.recv(&mut buffer), kept.upgrade()) {
                kept.lock().expect("unpoisoned").extend(received.map(|len| buffer[..len].to_vec()));
            }
        });
        Self { port, datagrams }
    }

    pub fn url(&self) -> String {
        format!("udp://127.0.0.1:{}", self.port)
    }

    pub fn datagrams(&self) -> Vec<Vec<u8>> {
        self.datagrams.lock().expect("unpoisoned").clone()
    }

    /// Once this many pictures have begun to arrive.
    pub fn stream_of(&self, pictures: usize) -> Vec<u8> {
        until("the pictures", || count_pictures(&self.datagrams().concat()) >= pictures);
        self.datagrams().concat()
    }
}

pub fn pid(packet: &[u8]) -> u16 {
    u16::from_be_bytes([packet[1] & 31, packet[2]])
}

/// On the usual PID.
pub fn count_pictures(stream: &[u8]) -> usize {
    stream.chunks(188).filter(|packet| pid(packet) == 256 && packet[1] & 0x40 != 0).count()
}

/// The errors of TR 101 290's first two priorities in a constant-rate stream.
pub fn broadcast_errors(stream: &[u8], mux_rate: u32) -> Vec<String> {
    let (mut monitor, mut errors, mut offsets) = (ConformanceMonitor::new(), Vec::new(), Vec::new());
    for (index, packet) in stream.chunks_exact(188).enumerate() {
        let at = index as f64 * 188.0 * 8.0 / f64::from(mux_rate);
        let events = monitor.feed(packet, Duration::from_secs_f64(at)).iter();
        let grave = events.filter(|event| event.priority != Priority::Third);
        errors.extend(grave.map(|event| format!("{at:.3} s: {}: {}", event.indicator.name(), event.detail)));
        if packet[3] & 0x20 != 0 && packet[4] > 0 && packet[5] & 0x10 != 0 {
            let field = packet[6..12].iter().fold(0, |field, &byte| field << 8 | u64::from(byte));
            offsets.push(((field >> 15) * 300 + (field & 511)) as f64 / 27e6 - at);
        }
    }
    // The monitor leaves out the PCR's accuracy.
    let wrap = (1u64 << 33) as f64 / 90e3;
    let off = offsets.iter().map(|offset| (offset - offsets[0] + 1.0).rem_euclid(wrap) - 1.0);
    errors.extend(off.filter(|off| off.abs() > 500e-9).map(|off| format!("a PCR is off by {off} s")));
    errors
}

/// The SCTE-35 cues that threefive finds.
pub fn cues(path: &Path) -> Vec<Value> {
    let python = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/tools/bin/python");
    let script = "import json, sys, threefive\n\
                  threefive.Stream(sys.argv[1]).decode(lambda cue: print(json.dumps(cue.get())))";
    let output =
        Command::new(python).args(["-c", script]).arg(path).output().expect("`make test` installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(|cue| cue.expect("JSON")).collect()
}

/// Runs the calling test again in a network namespace of its own, and says whether this is that run.
pub fn has_own_network() -> bool {
    const INSIDE: &str = "LAMINA_TEST_IN_NAMESPACE";
    if std::env::var_os(INSIDE).is_some() {
        return true;
    }
    let mut inside = Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts/own-network"));
    let test = std::thread::current();
    inside.arg(std::env::current_exe().expect("it runs")).args([
        "--exact",
        "--include-ignored",
        test.name().expect("a test's"),
    ]);
    let output = inside.env(INSIDE, "1").output().expect("it starts");
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(said.contains("ok. 1 passed"), "{said}");
    false
}
