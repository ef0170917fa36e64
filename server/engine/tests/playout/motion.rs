//! Tweens, transitions and follow-ons.

use fastrand::Rng;
use lamina_engine::{Command, LayerEvent, Player, Ready, ReadyTransition};
use lamina_model::scene::{Content, SceneLayer};
use lamina_model::settings::{Layer, Rgba, parse};
use serde_json::{Value, json};

use crate::rig::{Rig, TestFile, file};

fn by(transition: Value, player: Player<i64>) -> Ready<i64> {
    Ready {
        transition: ReadyTransition { settings: parse(transition).unwrap(), ..Default::default() },
        ..player.into()
    }
}

fn gray(level: u8, transition: Value) -> Command<i64> {
    let color = Rgba([level, level, level, 255]);
    Command::Put(
        parse(json!({"source": {"type": "color", "color": color}})).unwrap(),
        by(transition, Player::Color(color)),
    )
}

fn looks(rig: &mut Rig, frames: u64) -> Vec<Layer> {
    let scenes = (0..frames).flat_map(|_| rig.tick().scenes);
    let look = |layer: &SceneLayer<i64>| {
        if let SceneLayer::Shot(shot) = layer { shot.look.clone() } else { panic!("{layer:?}") }
    };
    scenes.map(|scene| look(&scene.layers[0])).collect()
}

#[test]
fn each_property_has_its_own_tween_from_its_present_value() {
    let mut rig = Rig::new("720p25", file(json!({})), TestFile::new("25", 100));
    rig.patch(json!({"rect": {"x": 0.8}}), Some(8));
    assert_eq!(looks(&mut rig, 2)[1].rect.x, 0.2);
    rig.patch(json!({"rotation_deg": 90}), Some(2));
    rig.patch(json!({"opacity": 0.5}), None);
    let seen = |looks: Vec<Layer>| {
        looks
            .iter()
            .map(|look| ((look.rect.x * 10.0).round(), look.rotation_deg, look.opacity))
            .collect::<Vec<_>>()
    };
    assert_eq!(seen(looks(&mut rig, 2)), [(3.0, 45.0, 0.5), (4.0, 90.0, 0.5)]);
    assert_eq!(rig.engine.layer(1).unwrap().status.tweening, ["rect.x"]);
    rig.patch(json!({"rect": {"x": 0}}), Some(4));
    assert_eq!(seen(looks(&mut rig, 1))[0].0, 3.0);
    // Naming it again, with no tween, goes there at once.
    rig.patch(json!({"rect": {"x": 0}}), None);
    assert_eq!(seen(looks(&mut rig, 1))[0].0, 0.0);
}

#[test]
fn an_interlaced_channel_moves_with_every_field() {
    let mut rig = Rig::new("1080i50", file(json!({})), TestFile::new("50", 100));
    rig.patch(json!({"rotation_deg": 4}), Some(2));
    assert_eq!(
        looks(&mut rig, 2).iter().map(|look| look.rotation_deg).collect::<Vec<_>>(),
        [1.0, 2.0, 3.0, 4.0]
    );
    rig.apply(gray(0, json!({"type": "cut"}))).unwrap();
    rig.apply(gray(200, json!({"type": "mix", "frames": 2}))).unwrap();
    assert_eq!(rig.run(3), [50.0, 100.0, 150.0, 200.0, 200.0, 200.0]);
}

#[test]
fn an_interrupted_transition_goes_on_from_what_is_on_screen() {
    let mix = |frames: u32| json!({"type": "mix", "frames": frames});
    let mut rig = Rig::new("720p25", file(json!({})), TestFile::new("25", 1));
    rig.apply(gray(0, mix(0))).unwrap();
    rig.apply(gray(200, mix(4))).unwrap();
    assert_eq!(rig.run(2), [50.0, 100.0]);
    rig.apply(gray(20, mix(4))).unwrap();
    assert_eq!(rig.run(5), [80.0, 60.0, 40.0, 20.0, 20.0]);

    for (level, frames) in [(0, 9), (0, 9), (0, 9), (0, 9), (0, 9), (250, 8)] {
        rig.apply(gray(level, mix(10))).unwrap();
        rig.run(frames);
    }
    rig.apply(gray(200, mix(10))).unwrap();
    assert!((rig.run(1)[0] - 200.0).abs() < 0.01);
    rig.apply(gray(20, mix(0))).unwrap();

    // However many there are, no frame moves further than a few steps of one.
    let (random, mut last) = (&mut Rng::with_seed(1), 20.0);
    for _ in 0..300 {
        rig.apply(gray(random.u8(..), mix(50))).unwrap();
        for level in rig.run(random.u64(..3)) {
            assert!((level - std::mem::replace(&mut last, level)).abs() <= 255.0 * 3.0 / 50.0);
        }
    }
}

#[test]
fn a_follow_on_is_over_just_as_the_clip_ends() {
    for (rate, frames, speed) in [("25", 0, 1), ("25", 4, 1), ("50", 4, 2), ("30000/1001", 3, 1)] {
        let test_file = TestFile::new(rate, 20);
        let ends_at = (test_file.length().seconds() * 25.0 / f64::from(speed) - 1e-9).ceil() as u64;
        let mut rig = Rig::new("720p25", file(json!({"speed": speed})), test_file);
        let transition = json!({"type": "mix", "frames": frames});
        let cue = parse(json!({"source": {"type": "file", "path": "next"}, "auto": true})).unwrap();
        rig.apply(Command::Cue(cue, by(transition, TestFile::new("25", 50).player()))).unwrap();
        rig.run(30);
        assert_eq!(rig.engine.layer(1).unwrap().status.applied_frame, ends_at - frames, "{rate} at {speed}");
        let wanted = if frames == 0 {
            (ends_at, LayerEvent::ClipEnded)
        } else {
            (ends_at - 1, LayerEvent::TransitionDone)
        };
        assert!(rig.happened.contains(&wanted), "{:?}", rig.happened);
    }
}

#[test]
fn a_stinger_hides_the_cut_and_the_new_clip_waits_for_it() {
    let mut rig = Rig::new("720p25", file(json!({})), TestFile::new("25", 100));
    rig.run(50);
    let mut ready =
        by(json!({"type": "stinger", "path": "s", "cut_frame": 2}), TestFile::new("25", 100).player());
    ready.transition.clips.push(TestFile::new("25", 4).player());
    rig.apply(Command::Put(file(json!({})), ready)).unwrap();
    let pictures = |layer: &SceneLayer<i64>| match layer {
        SceneLayer::Stack(layers) => layers.clone(),
        alone => vec![alone.clone()],
    };
    let number = |layer: SceneLayer<i64>| match layer {
        SceneLayer::Shot(shot) if let Content::Picture(number) = shot.content => number,
        _ => -1,
    };
    let seen: Vec<Vec<_>> =
        (0..5).map(|_| pictures(&rig.tick().scenes[0].layers[0]).into_iter().map(number).collect()).collect();
    assert_eq!(seen, [vec![50, 0], vec![51, 1], vec![0, 2], vec![1, 3], vec![2]]);
}
