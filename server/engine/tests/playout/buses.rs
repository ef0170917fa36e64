//! Buses, sends and ducking.

use fastrand::Rng;
use lamina_engine::{Command, Motion, Playback, Ready, ReadyTransition, SoundTap};
use lamina_model::settings::{gain_of, parse, patched};
use serde_json::{Map, Value, json};

use crate::rig::{Rig, TestFile, db, file, sine, step};

#[test]
fn every_bus_is_the_sum_that_its_settings_describe() {
    let (random, names) = (&mut Rng::with_seed(2), ["main", "a", "b", "c"]);
    let sources: [fn(i64) -> f32; 3] = [|n| sine(n, 100), |n| sine(n, 700) / 2.0, |n| (n % 97) as f32 / 97.0];
    for _ in 0..200 {
        let volume = |random: &mut Rng| random.choice([0, -6, 3, -200]).unwrap();
        let buses = Map::from_iter(names[1..].iter().map(|&name| {
            let excluded = Vec::from_iter((0..3).filter(|_| random.u8(..4) == 0));
            let layout = random.choice([None, Some("mono"), Some("5.1"), Some("plain")]);
            let settings = json!({"volume_db": volume(random), "exclude_layers": excluded, "sends_only": random.bool(), "layout": layout});
            (name.into(), settings)
        }));
        let channel = json!({"buses": buses, "volume_db": volume(random)});
        let layers = sources.map(|_| {
            let send = |name: &str| random.bool().then(|| (name.into(), json!({"volume_db": volume(random), "pre_fader": random.bool()})));
            let sends = Map::from_iter(names.into_iter().filter_map(send));
            json!({"volume_db": volume(random), "gain_db": volume(random), "mute": random.bool(), "sends": sends})
        });
        let mut rig = Rig::empty(channel.clone());
        (0..3).for_each(|number| rig.put(number as u32, layers[number].clone(), sources[number]));
        for (name, heard) in names.into_iter().zip(rig.hear(2, names)) {
            let bus = if name == "main" { &channel } else { &channel["buses"][name] };
            let gain = |db: &Value| db.as_f64().map_or(1.0, gain_of) as f32;
            let share = |number: usize| {
                let (layer, send) = (&layers[number], &layers[number]["sends"][name]);
                let is_excluded =
                    bus["exclude_layers"].as_array().is_some_and(|list| list.contains(&number.into()));
                let is_heard = !is_excluded && (send.is_object() || bus["sends_only"] != true);
                let fader = if send["pre_fader"] == true {
                    1.0
                } else {
                    f32::from(layer["mute"] == false) * gain(&layer["volume_db"])
                };
                f32::from(is_heard)
                    * gain(&layer["gain_db"])
                    * fader
                    * gain(&send["volume_db"])
                    * gain(&bus["volume_db"])
            };
            let shares = [0, 1, 2].map(share);
            let expected =
                |n: i64| shares.iter().zip(sources).map(|(share, source)| share * source(n)).sum::<f32>();
            assert!(
                (0..).zip(heard).all(|(n, sample)| (sample - expected(n)).abs() < 1e-5),
                "{name} of {channel} {layers:?}"
            );
        }
    }
}

#[test]
fn buses_come_and_go_without_touching_a_sample_of_the_others() {
    let layer = json!({"delay_ms": 300, "high_pass_hz": 200, "compressor": {}, "duck": {"by_layers": [2]}});
    let mut rigs = [(); 2].map(|()| {
        let mut rig = Rig::empty(json!({"loudness_lufs": -23, "limiter": {}}));
        rig.put(1, layer.clone(), |n| sine(n, 313));
        rig.put(2, json!({}), |n| sine(n, 100) * (n / 60_000 % 2) as f32);
        rig
    });
    for buses in [
        json!({"b": {"layout": "5.1"}}),
        json!({"a": {"language": "fra"}}),
        json!({"b": null}),
        json!({"a": null}),
    ] {
        rigs[1].patch_channel(json!({"buses": buses}), None);
        assert!(rigs[0].hear(20, ["main"]) == rigs[1].hear(20, ["main"]), "{buses}");
    }
}

#[test]
fn no_change_of_a_bus_a_send_or_a_filter_clicks() {
    let mut rig = Rig::empty(json!({"buses": {"a": {}}}));
    // 100 Hz, which at its loudest here moves 0.013 a sample.
    rig.put(1, json!({}), |n| sine(n, 100) / 2.0);
    rig.put(2, json!({"sends": {"a": {"volume_db": -200}}}), |n| (n / 40_000 % 2) as f32);
    let (random, mut heard) = (&mut Rng::with_seed(8), Vec::new());
    for _ in 0..1500 {
        let (tween, is_on, level) =
            (random.bool().then(|| random.u32(1..5)), random.bool(), random.i32(-30..=0));
        let or_off = |settings: Value| if is_on { settings } else { Value::Null };
        let bus = |settings| json!({"buses": {"a": settings}});
        match random.u8(..11) {
            0 => rig.patch(json!({"sends": {"a": or_off(json!({"volume_db": level, "pre_fader": random.bool()}))}}), tween),
            1 => rig.patch(json!({"mute": is_on}), tween),
            2 => rig.patch(json!({"gain_db": level}), tween),
            3 => rig.patch(json!({"high_pass_hz": or_off(random.u32(20..400).into())}), tween),
            4 => rig.patch(json!({"gate": or_off(json!({"threshold_db": level, "attack_ms": 5}))}), tween),
            5 => rig.patch(json!({"equalizer": or_off(json!({"low_mid": {"hz": random.u32(50..900), "gain_db": level / 2 + 6}}))}), tween),
            6 => rig.patch(json!({"compressor": or_off(json!({"threshold_db": level}))}), tween),
            7 => rig.patch(json!({"duck": or_off(json!({"by_layers": [2], "depth_db": -level}))}), tween),
            8 => rig.patch_channel(bus(json!({"volume_db": level})), tween),
            9 => rig.patch_channel(bus(json!({"exclude_layers": or_off(json!([1]))})), tween),
            _ => rig.patch_channel(bus(json!({"language": or_off("fra".into())})), tween),
        }
        heard.append(&mut rig.hear(random.u64(1..3), ["a"])[0]);
    }
    assert!(step(&heard) < 0.025 && heard.iter().any(|&sample| sample > 0.4), "{}", step(&heard));
}

#[test]
fn a_send_and_a_bus_follow_their_tweens() {
    let mut rig = Rig::empty(json!({"buses": {"a": {}, "b": {}}}));
    rig.put(1, json!({}), |_| 1.0);
    rig.run(1);
    rig.patch(json!({"sends": {"a": {"volume_db": -20}}}), Some(20));
    rig.patch_channel(json!({"buses": {"b": {"volume_db": -10}}}), Some(20));
    let [main, a, b] = rig.hear(21, ["main", "a", "b"]);
    for n in (0..20 * 1920).step_by(500) {
        let frames = n as f32 / 1920.0;
        assert!(
            main[n] == 1.0 && (db(a[n]) + frames).abs() < 0.02 && (db(b[n]) + frames / 2.0).abs() < 0.02,
            "{n}"
        );
    }
}

#[test]
fn a_send_that_is_removed_with_a_tween_moves_to_what_its_bus_hears_without_it() {
    let mut rig = Rig::empty(json!({"buses": {"a": {}, "b": {}, "c": {}, "talk": {"sends_only": true}}}));
    let low = json!({"volume_db": -20});
    rig.put(1, json!({"sends": {"a": low, "b": low, "c": low, "talk": {"pre_fader": true}}}), |_| 1.0);
    rig.run(1);
    rig.patch(json!({"sends": {"c": null}}), None);
    rig.patch(json!({"sends": {"a": null, "b": null, "talk": null}}), Some(20));
    let report = rig.engine.layer(1).unwrap();
    assert!(report.settings.sends.is_empty() && report.status.tweening.len() == 3);
    let mut heard = rig.hear(10, ["a", "b", "c", "talk"]);
    // Halfway, another setting changes, and one send comes back.
    rig.patch(json!({"opacity": 0.5}), None);
    let settings = patched(&rig.engine.layer(1).unwrap().settings, json!({"sends": {"b": low}})).unwrap();
    let motion = Motion { tween: parse(json!({"frames": 10})).ok(), ..Motion::default() };
    rig.apply(Command::Change { settings, motion, assets: Default::default(), playback: Playback::Keep })
        .unwrap();
    heard.iter_mut().zip(rig.hear(12, ["a", "b", "c", "talk"])).for_each(|(all, more)| all.extend(more));
    let [a, b, c, talk] = heard;
    for n in (500..22 * 1920).step_by(500) {
        let frames = (n as f32 / 1920.0).min(20.0);
        let errors = [
            db(a[n]) + 20.0 - frames,
            db(b[n]) + 10.0 + (frames - 10.0).abs(),
            db(c[n]),
            talk[n] - 1.0 + frames / 20.0,
        ];
        assert!(errors.iter().all(|error| error.abs() < 0.02), "{n}: {errors:?}");
    }
    assert!(rig.engine.layer(1).unwrap().status.tweening.is_empty());
}

#[test]
fn a_source_on_its_way_out_stays_off_the_buses_that_it_was_kept_from() {
    let mut rig = Rig::empty(json!({"buses": {"talk": {}}}));
    let mix = || ReadyTransition {
        settings: parse(json!({"type": "mix", "frames": 5})).unwrap(),
        ..Default::default()
    };
    let silent = TestFile { sample: |_| 0.0, ..TestFile::new("25", 99) }.player();
    for leave in
        [Command::Remove(mix()), Command::Put(file(json!({})), Ready { transition: mix(), ..silent.into() })]
    {
        rig.put(1, json!({"sends": {"main": {"volume_db": -200}}, "delay_ms": 50}), |_| 1.0);
        rig.run(3);
        rig.apply(leave).unwrap();
        let [main, talk] = rig.hear(9, ["main", "talk"]);
        assert!(main.iter().all(|&sample| sample == 0.0) && talk[0] == 1.0 && talk[9 * 1920 - 1] == 0.0);
    }
}

#[test]
fn ducking_keeps_its_times_to_the_sample() {
    let mut rig =
        Rig::empty(json!({"buses": {"music": {"exclude_layers": [2]}, "before": {"sends_only": true}}}));
    let duck =
        json!({"by_layers": [2, 9], "depth_db": 20, "attack_ms": 100, "hold_ms": 300, "release_ms": 500});
    rig.put(1, json!({"duck": duck, "sends": {"before": {"pre_fader": true}}}), |_| 1.0);
    // Noise under the threshold, and two words with a gap that the hold bridges.
    rig.put(2, json!({}), |n| if matches!(n, 10_000..30_000 | 40_000..50_000) { 0.011 } else { 0.009 });
    let [mut music, before] = rig.hear(20, ["music", "before"]);
    let meters = rig.engine.meters().report(Default::default());
    assert_eq!(
        (meters.ducking_db[&1], meters.layers[&1].peak_db[0], meters.pre_fader[&1].peak_db[0]),
        (20.0, -20.0, 0.0)
    );
    assert_eq!(rig.engine.sound(&SoundTap::Layer { number: 1, pre_fader: true }).unwrap().samples[0], 1.0);
    music.append(&mut rig.hear(30, ["music"])[0]);
    for (n, sample) in (0..).zip(music) {
        let down =
            ((n - 9_999) as f32 / 4800.0).min(1.0 - (n - 50_000 - 14_398) as f32 / 24_000.0).clamp(0.0, 1.0);
        assert!((db(sample) + 20.0 * down).abs() < 1e-3, "{n}: {}", db(sample));
    }
    assert!(before.iter().all(|&sample| sample == 1.0));
}

#[test]
fn music_that_starts_under_a_voice_starts_low_and_a_muted_voice_ducks_nothing() {
    let mut rig = Rig::empty(json!({"buses": {"music": {"exclude_layers": [1]}}}));
    rig.put(1, json!({}), |n| sine(n, 200));
    for _ in 0..2 {
        rig.put(2, json!({"duck": {"by_layers": [1]}}), |_| 1.0);
        assert!(rig.hear(3, ["music"])[0].iter().all(|&sample| (db(sample) + 12.0).abs() < 0.01));
    }
    rig.patch(json!({"mute": true}), None);
    assert_eq!(rig.hear(32, ["music"])[0].last(), Some(&1.0));
}

#[test]
fn a_new_send_fades_up_from_what_its_bus_heard_and_talkback_ducks_no_program() {
    let mut rig = Rig::empty(json!({"buses": {"talk": {"sends_only": true}}}));
    rig.put(1, json!({"sends": {"main": {"volume_db": -200}}}), |_| 1.0);
    rig.put(2, json!({"duck": {"by_layers": [1]}}), |_| 0.5);
    rig.run(1);
    rig.patch(json!({"sends": {"talk": {"volume_db": -20}}}), Some(10));
    let [main, talk] = rig.hear(11, ["main", "talk"]);
    assert!(main.iter().all(|&sample| sample == 0.5));
    assert!(talk.is_sorted() && talk[1920] < 0.02 && (talk[10 * 1920] - 0.1).abs() < 1e-6);
}
