//! `soak [MINUTES=30]` keeps one small channel on air while everything around it comes and goes.
//!
//! It fails if a frame is late, a request fails, the request rate is not reached, or the server's use of anything
//! grows. It needs only `ffmpeg` and the program, which `LAMINA` names.

#[path = "soak/churn.rs"]
mod churn;
#[path = "soak/levels.rs"]
mod levels;
#[path = "soak/requests.rs"]
mod requests;
#[path = "soak/run.rs"]
mod run;

use std::process::ExitCode;
use std::{env, fs, thread};

use lamina_tests::server::Server;
use serde_json::Value;

use crate::levels::Sample;
use crate::run::{RATE, Run};

fn main() -> ExitCode {
    let numbers: Result<Vec<u32>, _> = env::args().skip(1).map(|word| word.parse()).collect();
    let minutes = match numbers.as_deref() {
        Ok([]) => 30,
        Ok(&[minutes]) if minutes > 0 => minutes,
        _ => {
            eprintln!("usage: soak [MINUTES=30]");
            return ExitCode::from(2);
        }
    };
    let server = Server::start();
    churn::prepare(&server);
    println!("{minutes} minutes on {}", server.status("")["device"]);

    let run = Run::new(server, minutes);
    let samples = thread::scope(|scope| {
        churn::start(scope, &run);
        requests::start(scope, &run);
        watch(&run, minutes)
    });
    if let Some(samples) = samples {
        levels::compare(&run, &samples);
    }
    let log = fs::read(run.server.root.path().join("log")).expect("a log");
    let log = String::from_utf8_lossy(&log);
    run.check(!log.contains("panicked"), "the server panicked");

    if run.faults() == 0 {
        println!("passed");
        return ExitCode::SUCCESS;
    }
    println!("the server's log ends:");
    log.lines().skip(log.lines().count().saturating_sub(20)).for_each(|line| println!("  {line}"));
    println!("FAILED, with {} faults", run.faults());
    ExitCode::FAILURE
}

/// Takes a sample each second, and reports each minute. Gives none if the server has gone.
fn watch(run: &Run, minutes: u32) -> Option<Vec<Sample>> {
    let (mut samples, mut answered_before, mut late_before) = (Vec::new(), 0, 0);
    for minute in 1..=minutes {
        for second in 1..=60 {
            run.wait_until(f64::from((minute - 1) * 60 + second));
            let Some(sample) = Sample::take(run) else {
                run.fail("the server has ended");
                run.stop();
                return None;
            };
            samples.push(sample);
        }
        let answered = run.answered();
        let rate = (answered - answered_before) as f64 / 60.0;
        let status = run.status("");
        let late = status["late_frames"].as_u64().unwrap_or(late_before);
        let levels = Sample::median(&samples[samples.len() - 60..]);
        println!("minute {minute}: {levels}, {late} late frames so far, {rate:.1} requests a second");
        // Some requests are on their way as the minute ends.
        run.check(rate >= 0.99 * RATE, "the request rate was not reached");
        run.check(late == late_before, "frames were late");
        run.check(status["error"] == Value::Null, &format!("the channel says {}", status["error"]));
        (answered_before, late_before) = (answered, late);
    }
    Some(samples)
}
