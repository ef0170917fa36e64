//! Where a schedule meets an operator, an edit, a lost feed or a crash.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

use lamina_model::playout::Departure::*;
use lamina_model::playout::{AsRunKind, Mode};
use serde_json::{Value, json};

use super::rig::{NOTHING, Rig, feed, file, pictures, timetable};
use super::schedules::{EPOCH, event, log, rig, schedule, usual, with};
use crate::Control;

fn at(offset_s: f64, from: &str, path: &str) -> Value {
    json!({"offset_s": offset_s, "from": from, "requests": [{"method": "DELETE", "path": path}]})
}

fn fired(rig: &Rig) -> Vec<(u64, &str)> {
    rig.fired.iter().map(|(frame, path)| (*frame, &**path)).collect()
}

/// 200 frames, with secondary events on its frames 25, 150 and 175.
fn show() -> Value {
    let secondary = json!([at(1.0, "start", "one"), at(6.0, "start", "two"), at(1.0, "end", "off")]);
    with(event(Some(0), "a:200"), "secondary", secondary)
}

#[test]
fn what_falls_due_beneath_an_override_lands_when_the_event_is_back() {
    let mut rig = rig(&[show()]);
    rig.run(10);
    rig.override_with("o:50");
    assert_eq!(rig.run(190), pictures(&[('o', 0, 50), ('a', 60, 200)]));
    assert_eq!(fired(&rig), [(60, "late one"), (150, "two"), (175, "off")]);
}

#[test]
fn an_event_that_ends_beneath_an_override_is_cleared_up_after_it_even_through_a_crash() {
    let mut rig = rig(&[show(), event(None, "b:20"), event(None, "c:100")]);
    rig.run(100);
    rig.override_with("o:150");
    rig.run(130);
    rig.crash(5);
    assert_eq!(rig.run(17), pictures(&[('o', 135, 150), ('c', 30, 32)]));
    assert_eq!(fired(&rig), [(25, "one"), (250, "left two"), (250, "left off")]);
    assert!(log(&rig).contains(&("b", 200, 0, Some(Overridden))));
}

#[test]
fn a_cut_or_a_skip_leaves_the_channel_as_the_event_would_have() {
    let mut cut = rig(&[show(), event(Some(100), "b:10")]);
    cut.run(101);
    assert_eq!(fired(&cut), [(25, "one"), (75, "off"), (100, "left two")]);
    let mut skipped = rig(&[show()]);
    skipped.run(30);
    skipped.control(Control::Skip);
    skipped.run(1);
    assert_eq!(fired(&skipped), [(25, "one"), (30, "left two"), (30, "left off")]);
}

#[test]
fn a_rejoin_puts_back_only_what_lasts_of_an_event_that_was_left() {
    let mut rig = rig(&[show(), event(None, "b:100")]);
    rig.run(60);
    rig.control(Control::Take);
    rig.run(5);
    rig.control(Control::Rejoin);
    assert_eq!(rig.run(1), [('a', 65)]);
    assert_eq!(fired(&rig)[3..], [(65, "left one")]);
}

#[test]
fn an_event_that_is_dropped_only_takes_things_off() {
    let put = json!({"requests": [{"method": "PUT", "path": "logo"}]});
    let dropped =
        with(event(None, "b:10"), "secondary", json!([put, at(0.0, "end", "logo"), at(0.0, "end", "off")]));
    let mut rig = rig(&[event(Some(0), "a:10"), dropped, event(None, "c:10")]);
    rig.run(1);
    rig.control(Control::SkipNext);
    assert_eq!(rig.next().unwrap(), "c");
    assert_eq!(rig.run(10), pictures(&[('a', 1, 10), ('c', 0, 1)]));
    assert_eq!(fired(&rig), [(10, "left off")]);
}

#[test]
fn a_hold_lands_nothing_early_when_the_source_runs_out() {
    let short = with(with(show(), "source", file("a:10")), "duration_s", json!(8));
    let mut rig = rig(&[short]);
    rig.run(2);
    rig.control(Control::Hold);
    rig.run(200);
    assert_eq!(fired(&rig), [(25, "one"), (150, "two"), (175, "off")]);
}

#[test]
fn a_new_source_for_the_event_on_air_lands_nothing_again() {
    let mut rig = rig(&[show()]);
    rig.run(30);
    rig.edit(schedule(&[with(show(), "source", file("z:200"))]));
    assert_eq!(rig.run(2), pictures(&[('z', 30, 32)]));
    assert_eq!(fired(&rig), [(25, "one")]);
}

#[test]
fn a_take_during_an_override_airs_what_follows_the_event_beneath_it() {
    for (frames, next, letter) in [(2, "b", 'b'), (12, "c", 'c'), (51, "d", 'd')] {
        let mut rig = rig(&usual());
        rig.run(2);
        rig.override_with("o:100");
        rig.run(frames);
        assert_eq!(rig.next().unwrap(), next);
        rig.control(Control::Take);
        assert_eq!(rig.run(10), pictures(&[(letter, 0, 10)]));
    }
}

#[test]
fn neither_a_skip_nor_an_override_ends_a_hold() {
    let mut rig = rig(&usual());
    rig.run(2);
    rig.control(Control::Hold);
    rig.override_with("o:3");
    assert_eq!(rig.run(5), pictures(&[('o', 0, 3), ('a', 5, 7)]));
    rig.control(Control::Skip);
    assert_eq!(rig.run(5), pictures(&[('f', 0, 5)]));
    assert_eq!((rig.scheduler().status().mode, rig.next().unwrap()), (Mode::Hold, "b".into()));
    rig.control(Control::Take);
    assert_eq!(rig.run(1), [('b', 0)]);
}

#[test]
fn a_hard_start_that_is_added_before_one_taken_early_is_kept() {
    let mut rig = rig(&[event(Some(0), "a:10"), event(Some(50), "c:100")]);
    rig.run(2);
    rig.control(Control::Take);
    rig.run(2);
    rig.edit(schedule(&[event(Some(0), "a:10"), event(Some(50), "c:100"), event(Some(20), "n:5")]));
    rig.crash(0);
    assert_eq!(rig.run(60), pictures(&[('c', 2, 18), ('n', 0, 5), ('f', 0, 39)]));
}

fn live(source: Value) -> Rig {
    let game = json!({"id": "game", "start": "2027-01-15T08:00:02Z", "duration_s": 40, "source": source});
    let mut rig = rig(&[game, event(None, "b:10")]);
    rig.run(100);
    rig.outside().feed_is_down.store(true, Relaxed);
    rig.run(350);
    rig.outside().feed_is_down.store(false, Relaxed);
    assert_eq!(rig.run(600)[599].0, '~');
    assert_eq!(rig.run(1), [('b', 0)]);
    rig
}

/// From the event's start.
fn stretches(rig: &Rig) -> Vec<(&str, &str, Option<lamina_model::playout::Departure>)> {
    rig.as_run[1..].iter().map(|entry| (&*entry.id, &*entry.source, entry.reason)).collect()
}

#[test]
fn a_live_event_keeps_its_time_through_a_dropout_and_the_log_says_what_was_seen() {
    let url = "udp://127.0.0.1:9";
    let (playing, frozen) = (("game", url, Some(FeedLost)), ("held_picture", url, Some(StandIn)));
    let rig = live(feed());
    assert_eq!(
        stretches(&rig),
        [playing, frozen, ("filler", "f:1000", Some(StandIn)), ("game", url, Some(JoinedLate))]
    );
    assert_eq!(rig.as_run[2].frames, 125);
    assert!((100..112).contains(&rig.as_run[2].start_frame), "its buffer lasts 200 ms");

    let rig = live(with(with(feed(), "fallback", file("s:1000")), "fallback_after_s", json!(2)));
    assert_eq!(
        stretches(&rig),
        [playing, frozen, ("fallback", "s:1000", Some(StandIn)), ("game", url, None)]
    );
    assert_eq!((rig.as_run[2].frames, rig.as_run[3].kind), (50, AsRunKind::Filler));
}

#[test]
fn a_feed_in_an_events_playlist_keeps_its_time_too() {
    for live_item in [feed(), with(feed(), "duration_s", json!(39.6))] {
        let rig = live(json!({"type": "playlist", "items": [file("a:10"), live_item]}));
        let shown = Vec::from_iter(
            stretches(&rig).into_iter().map(|(id, source, _)| (id, source.get(..1).unwrap_or_default())),
        );
        let expected = [
            ("game", "a"),
            ("gap", ""),
            ("game", "u"),
            ("held_picture", "u"),
            ("filler", "f"),
            ("game", "u"),
        ];
        assert_eq!(shown.len(), expected.len(), "{shown:?}");
        assert_eq!((rig.as_run[1].frames, &shown[2..]), (10, &expected[2..]));
    }
}

#[test]
fn a_missing_file_at_the_end_of_a_list_is_logged_as_failed() {
    let stop = json!([{"at_s": 0.2, "duration_s": 1, "items": [file("x:3"), file("missing")]}]);
    let hollow = json!({"id": "hollow", "source": {"type": "playlist", "items": [file("gone")]}});
    let mut rig = rig(&[with(event(Some(0), "a:10"), "breaks", stop), hollow]);
    rig.run(40);
    let unaired =
        rig.as_run.iter().filter(|entry| entry.frames == 0).map(|entry| (&*entry.source, entry.reason));
    assert_eq!(Vec::from_iter(unaired), [("missing", Some(Failed)), ("gone", Some(Failed))]);
}

#[test]
fn a_hard_start_that_is_dropped_cuts_nothing() {
    let mut rig = rig(&[event(Some(0), "a:100"), event(Some(10), "n:5")]);
    rig.run(2);
    rig.control(Control::SkipNext);
    rig.run(20);
    rig.control(Control::Rejoin);
    assert_eq!(rig.run(2), pictures(&[('a', 22, 24)]));
    assert_eq!(log(&rig), [("n", 2, 0, Some(Skipped))]);
}

#[test]
fn a_rejoin_after_takes_and_removals_stays_with_the_event_on_air() {
    let [a, b, c] = [event(Some(0), "a:100"), event(None, "b:100"), event(None, "c:100")];
    for control in [|| Control::Take, || Control::SkipNext] {
        let mut rig = rig(&[a.clone(), b.clone(), c.clone()]);
        rig.run(2);
        rig.control(control());
        rig.run(2);
        rig.control(Control::Take);
        rig.run(2);
        rig.edit(schedule(&[with(b.clone(), "start", a["start"].clone()), c.clone()]));
        rig.control(Control::Rejoin);
        assert_eq!(rig.run(20), pictures(&[('c', 2, 22)]));
    }
}

#[test]
fn a_playlist_keeps_the_time_of_a_feed_that_has_begun() {
    for (down_from, next_from) in [(50, 1000), (0, 125)] {
        let mut rig =
            Rig::playlist("25", json!({"items": [with(feed(), "duration_s", json!(40)), file("b:10")]}));
        rig.run(down_from);
        rig.outside().feed_is_down.store(true, Relaxed);
        let shown = rig.run(1001 - down_from);
        assert_eq!(shown.iter().position(|&picture| picture == ('b', 0)), Some(next_from - down_from));
    }
}

#[test]
fn gaps_outages_and_what_they_passed_over_are_logged() {
    let stop = json!([{"at_s": 0.2, "items": [file("x:3"), file("y:4")]}]);
    let events = [
        with(event(Some(2), "a:10"), "breaks", stop),
        event(None, "b:5"),
        event(None, "c:20"),
        event(Some(60), "hung"),
        event(Some(80), "d:1"),
    ];
    let mut rig = Rig::schedule("25", EPOCH, 0, json!({"events": events}));
    rig.run(8);
    rig.crash(22);
    assert_eq!(rig.run(51)[14..50], [NOTHING; 36]);
    let lost = Some(Interrupted);
    assert_eq!(
        log(&rig),
        [
            ("gap", 0, 2, None),
            ("a", 2, 5, None),
            ("a", 7, 1, lost),
            ("a", 8, 0, lost),
            ("gap", 8, 22, lost),
            ("b", 19, 0, lost),
            ("c", 30, 14, Some(JoinedLate)),
            ("gap", 44, 29, None),
            ("gap", 73, 7, Some(StandIn)),
            ("h", 80, 0, Some(Failed)),
        ]
    );
}

#[test]
fn an_edit_of_what_has_aired_moves_nothing() {
    let all =
        || vec![event(Some(0), "a:100"), event(None, "b:100"), event(None, "c:100"), event(None, "d:100")];
    let edits: [fn(&mut Vec<Value>); 4] = [
        |events| drop(events.remove(1)),
        |events| events[0]["start"] = events.remove(0)["start"].take(),
        |events| events[0]["duration_s"] = json!(60),
        |events| events.insert(1, event(None, "n:500")),
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let (mut rig, mut events) = (rig(&all()), all());
        rig.run(225);
        edit(&mut events);
        rig.edit(schedule(&events));
        rig.crash(0);
        assert!(
            rig.plan(1000).ends_with(&[("c".into(), 200), ("d".into(), 300)]),
            "{number}: {:?}",
            rig.plan(1000)
        );
        rig.control(Control::Rejoin);
        assert_eq!(rig.run(76), pictures(&[('c', 25, 100), ('d', 0, 1)]), "{number}");
    }
}

#[test]
fn a_repeat_moves_up_only_from_its_next_airing() {
    let daily = json!({"id": "a", "repeat": {"time": "08:00"}, "source": file("a:4")});
    let mut rig =
        Rig::schedule("1", EPOCH, 0, schedule(&[daily.clone(), event(None, "b:4"), event(None, "c:4")]));
    rig.run(9);
    rig.edit(schedule(&[daily, event(None, "c:4")]));
    let plan = [("a", 0), ("c", 8), ("a", 86_400), ("c", 86_404)].map(|(id, frame)| (id.to_owned(), frame));
    assert_eq!(rig.plan(100_000)[2..], plan);
}

#[test]
fn what_a_removed_block_had_cut_does_not_come_back() {
    let mut rig = rig(&[event(Some(0), "a:500"), event(Some(10), "b:5")]);
    rig.run(20);
    rig.edit(schedule(&[event(Some(0), "a:500")]));
    assert_eq!(rig.run(2), pictures(&[('f', 5, 7)]));
}

#[test]
fn repeats_clash_only_if_they_share_a_day() {
    let clashes = |one: Value, other: Value| {
        let events = [one, other]
            .map(|repeat| json!({"repeat": with(repeat, "time", json!("20:00")), "source": file("a")}));
        timetable(json!({"events": events})).clashing_repeats() == [(0, 1)]
    };
    assert!(clashes(json!({}), json!({})));
    assert!(clashes(json!({"days": ["mon", "fri"]}), json!({"days": ["fri"]})));
    assert!(!clashes(json!({"days": ["mon"]}), json!({"days": ["fri"]})));
    assert!(clashes(json!({"until": "2027-03-04"}), json!({"from": "2027-03-04"})));
    assert!(!clashes(json!({"until": "2027-03-04"}), json!({"from": "2027-03-05"})));
    // From a Tuesday to a Thursday.
    assert!(!clashes(json!({"days": ["mon"]}), json!({"from": "2027-03-02", "until": "2027-03-04"})));
}

fn shuffled() -> Value {
    json!({"type": "playlist", "shuffle": true, "items": "uvwxyz".chars().map(|it| file(&format!("{it}:2"))).collect::<Vec<_>>()})
}

#[test]
fn each_airing_has_its_own_order_which_a_restart_keeps() {
    let daily = json!({"events": [{"repeat": {"time": "08:00"}, "source": shuffled()}]});
    let orders = (0..5).map(|day| {
        let start = || Rig::schedule("1", EPOCH, day * 86_400, daily.clone());
        let (whole, mut broken) = (start().run(12), start());
        broken.run(3);
        broken.crash(2);
        assert_eq!(broken.run(7), whole[5..]);
        whole
    });
    assert_eq!(orders.collect::<HashSet<_>>().len(), 5);
}

#[test]
fn each_gap_has_its_own_filler_which_a_restart_and_a_standby_keep() {
    let events = Vec::from_iter(
        (0..6).map(|number| json!({"start": event(Some(number * 13), "a")["start"], "source": file("a:1")})),
    );
    let start = |frame| Rig::schedule("25", EPOCH, frame, json!({"filler": shuffled(), "events": events}));
    let whole = start(0).run(78);
    assert_eq!(
        whole.chunks(13).map(|gap| gap[1]).collect::<HashSet<_>>().len(),
        6,
        "each opens with another clip"
    );
    let (mut active, mut standby) = (start(0), start(30));
    active.run(30);
    standby.scheduler().follow(active.scheduler().mark());
    assert_eq!(standby.run(48), whole[30..]);
    active.crash(3);
    assert_eq!(active.run(45), whole[33..]);
}
