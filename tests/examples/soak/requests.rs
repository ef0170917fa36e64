//! The steady requests that fill up the rate: three reads to each change.

use std::thread::Scope;

use serde_json::{Value, json};

use crate::run::Run;

/// A change is answered only once it is on air, so many must be under way at once.
const CLIENTS: usize = 32;
const READS: &[&str] = &[
    "",
    "layers",
    "layers/1",
    "layers/2",
    "layers/2/items",
    "layers/20",
    "layers/30",
    "outputs",
    "meters",
    "schedule/now",
    "/v1/channels",
    "/v1/media",
    "/v1/recordings",
    "/v1/system",
    "/readyz",
];

pub fn start<'scope>(scope: &'scope Scope<'scope, '_>, run: &'scope Run) {
    for _ in 0..CLIENTS {
        scope.spawn(|| {
            while run.wait_for_turn() {
                let (method, path, body) = pick();
                run.send_in_turn(method, path, &body, None);
            }
        });
    }
}

fn pick() -> (&'static str, &'static str, Value) {
    let level = fastrand::f64();
    match fastrand::u8(..200) {
        0..20 => ("PATCH", "layers/30", json!({"opacity": level})),
        20..30 => ("PATCH", "layers/30", json!({"rotation_deg": level * 90.0, "tween": {"frames": 10}})),
        30..40 => ("PATCH", "layers/2", json!({"volume_db": level * -20.0})),
        40..50 => ("PATCH", "layers/20", json!({"opacity": 0.5 + level / 2.0})),
        50 => ("GET", "snapshot.jpg", Value::Null),
        _ => ("GET", READS[fastrand::usize(..READS.len())], Value::Null),
    }
}
