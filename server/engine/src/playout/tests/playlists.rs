use lamina_model::settings::parse;
use lamina_model::status::LayerState;
use lamina_model::time::Rate;
use serde_json::{Value, json};

use super::rig::{Rig, file, pictures};
use crate::Player;

fn items(paths: &[&str]) -> Value {
    paths.iter().map(|path| json!({"id": &path[..1], "type": "file", "path": path})).collect()
}

fn change(rig: &mut Rig, paths: &[&str]) {
    let Player::Playlist(playlist) = &mut rig.player else { panic!("it has no playlist") };
    playlist.change(&parse(json!({"items": items(paths)})).unwrap());
}

#[test]
fn joins_lose_no_frame_and_no_sample_at_any_length() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..20 {
        let stretches: Vec<_> = ('a'..='z').map(|letter| (letter, 0, random.i64(1..6))).collect();
        let items: Vec<_> =
            stretches.iter().map(|(letter, _, frames)| file(&format!("{letter}:{frames}"))).collect();
        let mut rig = Rig::playlist("25", json!({"items": items, "loop": true}));
        let expected = pictures(&stretches).repeat(2);
        assert_eq!(rig.run(expected.len()), expected);
        let samples = stretches.iter().flat_map(|&(.., frames)| (0..frames * 1920).map(|index| index as f32));
        assert!(rig.sound == samples.collect::<Vec<_>>().repeat(2));
    }
}

#[test]
fn an_item_is_told_three_seconds_before_its_turn_however_early_it_was_opened() {
    let mut rig = Rig::playlist("25", json!({"items": items(&["a:125", "b:125", "c:25", "d:125"])}));
    rig.run(250);
    let expected = rig.outside().expected.lock().unwrap();
    assert_eq!(['b', 'c', 'd'].map(|letter| expected[&letter]), [125 - 75, 250 - 75, 275 - 75]);
}

#[test]
fn items_of_other_rates_join_inside_a_frame() {
    let mut rig = Rig::playlist("25", json!({"items": items(&["a:5:24", "b:7:30", "c:9:50"]), "loop": true}));
    rig.run(100);
    let pass = [10_000, 11_200, 8640].into_iter().flat_map(|samples| (0..samples).map(|index| index as f32));
    assert!(rig.sound.iter().copied().eq(pass.cycle().take(192_000)));
}

#[test]
fn an_item_that_is_missing_or_breaks_is_passed_over() {
    let mut rig = Rig::playlist("25", json!({"items": items(&["a:3", "missing", "b:9!2", "c:3"])}));
    assert_eq!(rig.run(8), pictures(&[('a', 0, 3), ('b', 0, 2), ('c', 0, 3)]));
    assert_eq!(rig.run(1), [('c', 2)]);
    let status = rig.player.status();
    assert_eq!((status.state, status.error.as_deref()), (LayerState::Ended, Some("item `b`: unreadable")));
}

#[test]
fn a_duration_cuts_an_item_or_holds_its_last_picture() {
    let lasting = |path, duration_s| json!({"type": "file", "path": path, "duration_s": duration_s});
    let mut rig =
        Rig::playlist("25", json!({"items": [lasting("a:9", 0.08), lasting("b:1", 0.12), file("c:1")]}));
    assert_eq!(rig.run(6), [('a', 0), ('a', 1), ('b', 0), ('b', 0), ('b', 0), ('c', 0)]);
}

#[test]
fn a_transition_begins_before_the_end_of_the_item_before() {
    let mut rig = Rig::playlist(
        "25",
        json!({"items": items(&["a:10", "b:10"]), "transition": {"type": "mix", "frames": 4}}),
    );
    assert_eq!(rig.run(16), pictures(&[('a', 0, 6), ('b', 0, 10)]));
}

#[test]
fn catching_up_goes_across_joins() {
    let rate: Rate = "25".parse().unwrap();
    for transition in [json!({"type": "cut"}), json!({"type": "mix", "frames": 2})] {
        let settings = json!({"items": items(&["a:5", "missing", "b:6", "c:7"]), "loop": true, "transition": transition});
        let on_time = Rig::playlist("25", settings.clone()).run(50);
        for late in 0..20 {
            let mut rig = Rig::playlist("25", settings.clone());
            rig.player.shift(rate.span(late as i64), None, rate);
            assert_eq!(rig.run(30), on_time[late..late + 30], "{late} frames late, with {transition}");
        }
    }
}

#[test]
fn changes_to_the_list_leave_the_item_on_air_alone() {
    let mut rig = Rig::playlist("25", json!({"items": items(&["a:4", "b:4", "c:4"])}));
    rig.run(2);
    change(&mut rig, &["z:4", "a:4", "c:4", "b:4"]);
    assert_eq!(rig.run(4), pictures(&[('a', 2, 4), ('c', 0, 2)]));
    change(&mut rig, &["z:4", "a:4", "d:1", "b:4"]);
    assert_eq!(rig.run(5), pictures(&[('c', 2, 4), ('d', 0, 1), ('b', 0, 2)]));
}

#[test]
fn a_shuffle_plays_each_item_once_a_pass_and_none_twice_running() {
    for count in 2..7 {
        let items: Vec<_> = ('a'..).take(count).map(|letter| file(&format!("{letter}:1"))).collect();
        let play = |seed| {
            Rig::playlist("25", json!({"items": items, "loop": true, "shuffle": true, "seed": seed}))
                .run(count * 40)
        };
        let shown = play(1);
        assert!(shown.windows(2).all(|pair| pair[0] != pair[1]), "{shown:?}");
        assert!(
            shown.chunks(count).all(|pass| ('a'..).take(count).all(|letter| pass.contains(&(letter, 0))))
        );
        assert_eq!(shown, play(1));
        assert!(count == 2 || (shown != play(2) && shown[..count * 20] != shown[count * 20..]));
    }
}

#[test]
fn held_frames_stay_counted_when_the_list_moves_on() {
    let mut rig = Rig::playlist("25", json!({"items": items(&["a:20", "b:40", "c:40"])}));
    assert_eq!([rig.starve('a', 10), rig.starve('b', 40)], [[Some(3); 2], [Some(6); 2]]);
}
