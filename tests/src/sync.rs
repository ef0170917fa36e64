//! A flash with a beep, and how far apart they come out.

use std::path::Path;

use serde_json::{Value, json};

use crate::media::{command, ffmpeg, floats};
use crate::server::{Server, with};

/// Decoders show a codec's own delay, such as MP2's, unless the timestamps allow for it.
pub const MOST_SKEW_S: f64 = 0.005;

impl Server {
    /// A loop of one second, with a flash and a beep at 0.4 s.
    pub fn flash_and_beep(&self) -> Value {
        let picture = "color=black:320x180:25:1,negate=enable='eq(n,10)'";
        let sound = "aevalsrc='0.5*sin(2*PI*2000*t)*between(t,0.4,0.44)':c=stereo:s=48000:d=1";
        let arguments = format!("-f lavfi -i {picture} -f lavfi -i {sound} -c:v ffv1 -c:a pcm_s16le");
        with(self.make("flash.avi", &arguments, &[]), json!({"loop": true}))
    }
}

/// Each decoded frame of the first stream of a kind, `v` or `a`.
pub fn frames(path: &Path, kind: &str) -> Vec<Value> {
    let fields = "frame=best_effort_timestamp_time,nb_samples,key_frame";
    let arguments = format!("-select_streams {kind}:0 -show_entries {fields} -of json {{}}");
    let output = command("ffprobe", &arguments, path).output().expect("ffprobe");
    let mut found: Value = serde_json::from_slice(&output.stdout).expect("JSON");
    serde_json::from_value(found["frames"].take()).unwrap_or_default()
}

pub fn time(frame: &Value) -> f64 {
    frame["best_effort_timestamp_time"].as_str().and_then(|time| time.parse().ok()).expect("a time")
}

/// The numbers of the key frames.
pub fn key_frames(path: &Path) -> Vec<usize> {
    let frames = frames(path, "v");
    (0..frames.len()).filter(|&number| frames[number]["key_frame"] == 1).collect()
}

/// Checks at least this many beeps, each against the flash nearest to it.
#[track_caller]
pub fn assert_in_sync(path: &Path, least: usize, case: &str) {
    let levels = ffmpeg("-i {} -an -fps_mode passthrough -vf scale=2:2,format=gray -f rawvideo -", path, &[]);
    let pictures = frames(path, "v");
    let bright = pictures.iter().zip(levels.chunks(4)).filter(|(_, level)| level[0] > 128);
    let flashes: Vec<f64> = bright.map(|(frame, _)| time(frame)).collect();

    let samples = floats(&ffmpeg("-i {} -vn -af pan=mono|c0=c0 -f f32le -", path, &[]));
    let times = frames(path, "a").into_iter().flat_map(|frame| {
        (0..frame["nb_samples"].as_u64().expect("a count")).map(move |n| time(&frame) + n as f64 / 48e3)
    });
    let mut beeps: Vec<f64> =
        times.zip(samples).filter(|(_, level)| *level > 0.25).map(|(at, _)| at).collect();
    beeps.dedup_by(|later, first| *later - *first < 0.5);
    // A capture may end between a beep and its flash.
    beeps.retain(|&beep| pictures.last().is_some_and(|last| beep < time(last)));

    assert!(beeps.len() >= least, "{case}: beeps at {beeps:?}");
    for beep in beeps {
        let skew = flashes.iter().map(|flash| (beep - flash).abs()).fold(f64::MAX, f64::min);
        assert!(skew < MOST_SKEW_S, "{case}: a beep at {beep}, and flashes at {flashes:?}");
    }
}
