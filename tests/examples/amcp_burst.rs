//! Times 1,000 pipelined `MIXER` commands to a 720p50 channel on air. It fails if they take over a second, come back out
//! of order, or make a frame late. `LAMINA` names the program.

use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use lamina_tests::amcp::Client;
use lamina_tests::media::H264;
use lamina_tests::server::Server;
use serde_json::json;

const COMMANDS: usize = 1000;

fn main() -> ExitCode {
    let flags = ["--amcp", "127.0.0.1:0", "--amcp-channels", "one=1", "--osc-port", "0"];
    let server = Server::start_in(tempfile::tempdir().expect("a folder"), &flags);
    server.make("clip.mp4", &format!("-f lavfi -i testsrc2=s=1280x720:r=50:d=4 {H264}"), &[]);
    server.ok("PUT", "", json!({"format": "720p50"}));
    let mut client = Client::of(&server);
    ["PLAY 1-1 clip LOOP", "PLAY 1-2 RED"].into_iter().for_each(|line| client.ok(line));
    println!("on {}", server.get("/v1/system")["device"]["name"]);
    let late = || server.status("")["late_frames"].as_u64().expect("a count");
    let lines = Vec::from_iter(
        (0..COMMANDS).map(|n| format!("REQ {n} MIXER 1-2 FILL {} 0.1 0.25 0.25", n as f64 / 2e3)),
    );
    let mut is_met = true;
    for _ in 0..5 {
        thread::sleep(Duration::from_secs(1));
        let (late_before, began) = (late(), Instant::now());
        client.send(&lines.join("\r\n"));
        let misplaced = (0..COMMANDS).filter(|n| client.line() != format!("RES {n} 202 MIXER OK")).count();
        let took = began.elapsed();
        thread::sleep(Duration::from_millis(200));
        let late = late() - late_before;
        println!("{COMMANDS} commands in {took:.0?}, {misplaced} out of order, {late} late frames");
        is_met &= took < Duration::from_secs(1) && misplaced == 0 && late == 0;
    }
    ExitCode::from(u8::from(!is_met))
}
