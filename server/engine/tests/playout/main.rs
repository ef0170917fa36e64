//! The engine in virtual time. Pictures are their frame numbers.

mod buses;
mod feed;
mod filters;
mod leveler;
mod motion;
mod rig;
mod routes;
mod sound;
mod timed_text;

use std::f32::consts::TAU;
use std::sync::atomic::Ordering;

use lamina_engine::{Command, Refusal, Supplied};
use lamina_model::settings::{Layer, parse};
use lamina_model::status::LayerState;
use lamina_model::time::Rate;
use rig::{RAMP, Rig, TestFile, file};
use serde_json::json;

#[test]
fn any_rate_on_any_channel_shows_the_latest_frame_due_and_every_sample_once() {
    let mut random = fastrand::Rng::with_seed(3);
    let rates = [
        ("24000/1001", "23.98"),
        ("25", "25"),
        ("30000/1001", "29.97"),
        ("50", "50"),
        ("60000/1001", "59.94"),
    ];
    for ((source, _), (rate, name)) in rates.iter().flat_map(|source| rates.map(|channel| (source, channel)))
    {
        let mut rig = Rig::new(&format!("720p{name}"), file(json!({})), TestFile::new(source, i64::MAX));
        rig.frame = random.u64(..1 << 36);
        let [source, rate] = [source, rate].map(|rate| rate.parse::<Rate>().unwrap().per_second());
        for (n, shown) in rig.run(600).into_iter().enumerate() {
            assert_eq!(
                shown,
                ((n as f64 / rate + 0.001) * source + 1e-9).floor(),
                "{source} on {rate}, frame {n}"
            );
        }
        assert!(rig.left.iter().enumerate().all(|(index, &sample)| sample == (index % 1_000_000) as f32));
    }
}

#[test]
fn two_hours_at_29_97_lose_no_frame_and_no_sample() {
    let mut rig = Rig::new("1080p29.97", file(json!({})), TestFile::new("30000/1001", i64::MAX));
    let mut samples = 0;
    for block in 0..432 {
        assert_eq!(rig.run(500)[499], f64::from(block * 500 + 499));
        assert_eq!(rig.left[0], (samples % 1_000_000) as f32);
        samples += rig.left.len();
    }
    assert_eq!(samples, 216_000 / 5 * 8008);
}

#[test]
fn the_end_holds_or_clears_in_silence() {
    for (on_end, after) in [("hold", 2.0), ("clear", -1.0)] {
        let mut rig = Rig::new("720p25", file(json!({"on_end": on_end})), TestFile::new("25", 3));
        assert_eq!((rig.run(3), rig.state()), (vec![0.0, 1.0, 2.0], LayerState::Playing));
        assert_eq!((rig.run(2), rig.state()), (vec![after; 2], LayerState::Ended));
        assert!(rig.left.iter().all(|&sample| sample == 0.0));
    }
}

#[test]
fn a_failure_shows_once_the_good_frames_have_aired() {
    let test_file =
        TestFile { ending: [Supplied::Failed("unreadable".into())].into(), ..TestFile::new("25", 2) };
    let mut rig = Rig::new("720p25", file(json!({})), test_file);
    assert_eq!((rig.run(3), rig.state()), (vec![0.0, 1.0, 1.0], LayerState::Failed));
}

#[test]
fn a_pause_is_silent_and_loses_nothing() {
    let mut rig = Rig::new("720p25", file(json!({})), TestFile::new("25", 100));
    rig.run(3);
    rig.apply(Command::Pause).unwrap();
    assert_eq!((rig.run(2), rig.state()), (vec![2.0, 2.0], LayerState::Paused));
    assert!(rig.left[RAMP..].iter().all(|&sample| sample == 0.0));
    rig.apply(Command::Resume).unwrap();
    assert_eq!((rig.run(2), rig.left[RAMP]), (vec![3.0, 4.0], (3 * 1920 + RAMP) as f32));
}

#[test]
fn a_cue_waits_for_its_take_and_keeps_the_other_settings() {
    let mut rig = Rig::new("720p25", Layer { opacity: 0.5, ..file(json!({})) }, TestFile::new("25", 100));
    assert_eq!(rig.apply(Command::Take), Err(Refusal::NothingCued));
    let cue = parse(json!({"source": {"type": "file", "path": "next"}, "volume_db": -6})).unwrap();
    rig.apply(Command::Cue(cue, TestFile::new("25", 100).player().into())).unwrap();
    assert_eq!(rig.run(3), [0.0, 1.0, 2.0]);
    rig.apply(Command::Take).unwrap();
    assert_eq!(rig.run(2), [0.0, 1.0]);
    let layer = rig.engine.layer(1).unwrap();
    assert_eq!((layer.settings.opacity, layer.settings.volume_db), (0.5, -6.0));
    assert_eq!((layer.status.applied_frame, layer.status.cued), (3, false));
}

#[test]
fn a_hiccup_keeps_time_but_a_growing_file_waits() {
    for (growing, resumes_at) in [(false, 7.0), (true, 3.0)] {
        let test_file = TestFile::new("25", 100);
        let stalled = test_file.stalled.clone();
        let mut rig = Rig::new("720p25", file(json!({"growing": growing})), test_file);
        rig.run(2);
        stalled.store(true, Ordering::Relaxed);
        assert!(!rig.engine.is_ready(2));
        assert_eq!(rig.run(5), [2.0; 5]);
        stalled.store(false, Ordering::Relaxed);
        assert_eq!(rig.run(1), [resumes_at]);
    }
}

#[test]
fn each_field_shows_its_own_instant() {
    let mut rig = Rig::new("1080i50", file(json!({})), TestFile::new("50", 100));
    assert_eq!(rig.run(2), [0.0, 1.0, 2.0, 3.0]);
    let mut rig = Rig::new("1080i50", file(json!({})), TestFile::new("25", 100));
    assert_eq!(rig.run(2), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn speed_changes_while_playing_and_blends_between_neighbors() {
    let mut rig =
        Rig::new("720p25", file(json!({"speed": 0.25, "retime": "blend"})), TestFile::new("25", 1000));
    assert_eq!(rig.run(6), [0.0, 0.25, 0.5, 0.75, 1.0, 1.25]);
    rig.patch(json!({"source": {"speed": 8, "retime": null, "speed_audio": "mute"}}), None);
    assert_eq!(rig.run(3), [1.0, 9.0, 17.0]);
    assert!(rig.left[RAMP..].iter().all(|&sample| sample == 0.0));
}

#[test]
fn sound_keeps_its_pitch_and_level_at_any_speed() {
    for speed in [0.05, 0.5, 0.99, 1.5, 8.0] {
        let test_file = TestFile {
            sample: |index| (TAU * (index * 440 % 48_000) as f32 / 48_000.0).sin(),
            ..TestFile::new("25", 1000)
        };
        let mut rig = Rig::new("720p29.97", file(json!({"speed": speed})), test_file);
        rig.run(10);
        rig.run(30);
        let crossings = rig.left.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!(crossings.abs_diff(440) <= 2, "{crossings} Hz at speed {speed}");
        for cycle in rig.left.chunks_exact(110) {
            assert!(cycle.iter().any(|&sample| sample > 0.97), "a dip at speed {speed}");
        }
        let steepest = rig.left.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
        assert!(steepest < 0.06, "a click at speed {speed}");
    }
}
