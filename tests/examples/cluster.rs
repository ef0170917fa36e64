//! Installs the chart on a real API server, runs the operator with real servers where the pods would be, and measures
//! what a receiver sees as they fail. It needs `etcd`, `helm`, `kubectl`, `kube-apiserver`, `kube-controller-manager`, `openssl`
//! and `ffmpeg`. `LAMINA` names the program. Give it `faults`, `step` or `many` for just that part.

#[path = "cluster/faults.rs"]
mod faults;
#[path = "cluster/kubernetes.rs"]
mod kubernetes;
#[path = "cluster/node.rs"]
mod node;
#[path = "cluster/receiver.rs"]
mod receiver;
#[path = "cluster/relay.rs"]
mod relay;

use std::time::{Duration, Instant};
use std::{env, thread};

use lamina_tests::pair::{Pair, await_step, busy_schedule, checksums};
use lamina_tests::server::{lossless, until};
use serde_json::{Value, json};

use crate::kubernetes::Kubernetes;

const MANY: usize = 500;

fn main() {
    let part = env::args().nth(1);
    assert!(
        part.as_deref().is_none_or(|part| ["faults", "step", "many"].contains(&part)),
        "usage: cluster [faults|step|many]"
    );
    for (name, run) in [("faults", faults::run as fn()), ("step", in_step), ("many", many)] {
        if part.as_deref().is_none_or(|part| part == name) {
            run();
        }
    }
    println!("passed");
}

fn channel(name: &str, spec: Value) -> Value {
    json!({"apiVersion": "lamina.dev/v1", "kind": "Channel", "metadata": {"name": name}, "spec": spec})
}

/// In real time, with the backup restarted just before.
fn in_step() {
    let pair = Pair::default();
    let (main, backup) = (pair.start("main", None), pair.start("backup", None));
    println!("on {}", main.get("/v1/system")["device"]["name"]);
    main.channel("25", json!({"clock": "realtime"}));
    main.ok("PUT", "schedule", busy_schedule(&main, jiff::Timestamp::now() + Duration::from_secs(3)));
    await_step(&main, &backup);
    let backup = pair.start("backup", Some(backup.stop(rustix::process::Signal::KILL)));
    await_step(&main, &backup);
    let first = main.status("")["frame"].as_u64().expect("a frame") + 100;
    for (frame, method, body) in [(first, "PUT", lossless("tape.mkv")), (first + 1000, "DELETE", Value::Null)]
    {
        main.ok("POST", "batches", json!({"at_frame": frame, "requests": [{"method": method, "path": "outputs/tape", "body": body}]}));
    }
    thread::sleep(Duration::from_secs(46));
    let [own, copy] = [&main, &backup].map(|server| checksums(&server.recording("tape.mkv")));
    let same = own.iter().zip(&copy).filter(|(own, copy)| own == copy).count();
    let late = [&main, &backup].map(|server| server.status("")["late_frames"].take().to_string());
    println!(
        "in step: {same} of {} frames are identical; late frames {late:?}; clocks {} ms apart",
        own.len(),
        backup.get("/v1/pair")["clock_offset_ms"]
    );
    assert_eq!(same, 1000);
}

/// Each in a group of its own. No pods are made.
fn many() {
    let kubernetes = Kubernetes::start();
    let spec = json!({"format": "1080p25", "layers": {"1": {"source": {"type": "bars"}}}, "outputs": {"tx": {"type": "stream", "url": "udp://127.0.0.1:5000"}}});
    for number in 0..MANY {
        kubernetes.api("POST", kubernetes::CHANNELS, &channel(&format!("c{number}"), spec.clone()));
    }
    let (began, _operator) = (Instant::now(), kubernetes.run_operator());
    let items =
        |path: &str| kubernetes.api("GET", path, &Value::Null)["items"].as_array().cloned().expect("a list");
    until("their statuses", || {
        thread::sleep(Duration::from_secs(1));
        items(kubernetes::CHANNELS).iter().all(|channel| channel["status"]["state"] == "Pending")
    });
    let took = began.elapsed();
    let made = ["apis/apps/v1/statefulsets", "api/v1/services", "apis/policy/v1/poddisruptionbudgets"]
        .map(|kind| items(&format!("/{kind}?labelSelector=lamina.dev/group")).len());
    println!("{MANY} channels were reconciled in {took:.1?}: {made:?} StatefulSets, Services and budgets");
    assert!(took < Duration::from_secs(60) && made == [MANY, 2 * MANY, MANY]);
}
