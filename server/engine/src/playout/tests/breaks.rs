//! Breaks that an operator, a cue or a file's facts start, and what fills them.

use lamina_model::playout::{AsRunKind, Departure};
use lamina_model::scte35::Section;
use lamina_model::settings::parse;
use serde_json::{Value, json};

use super::rig::{Picture, Rig, feed, file, pictures};
use super::schedules::{EPOCH, event, log, rig, schedule, with};
use crate::Control;

fn spot(seconds: f64) -> Value {
    json!({"duration_s": seconds, "items": [file("k:500")]})
}

/// Its spots last 10, 20 and 100 frames.
fn with_pool(events: &[Value]) -> Value {
    let spots = json!({"type": "playlist", "items": [file("x:10"), file("y:20"), file("z:100")]});
    with(with(schedule(events), "spots", spots), "slate", file("s:1000"))
}

/// The pool's order is its own.
#[track_caller]
fn assert_pool_then_slate(shown: &[Picture], slate: i64) {
    let orders =
        [[('x', 0, 10), ('y', 0, 20), ('s', 0, slate)], [('y', 0, 20), ('x', 0, 10), ('s', 0, slate)]];
    assert!(orders.iter().any(|order| pictures(order) == shown), "{shown:?}");
}

#[test]
fn a_break_now_stops_a_file_which_goes_on_from_its_next_frame() {
    let mut rig = rig(&[event(Some(0), "a:30"), event(None, "b:10")]);
    rig.run(10);
    rig.break_now(json!({"items": [file("k:5"), file("l:7")], "after_s": 0.2})).unwrap();
    let splice = rig.scheduler().upcoming().splices[0];
    assert_eq!((splice.frames_ahead, splice.is_out, splice.duration.unwrap().seconds()), (5, true, 0.48));
    assert!(rig.break_now(spot(1.0)).unwrap_err().contains("already"));
    assert_eq!(rig.run(34), pictures(&[('a', 10, 15), ('k', 0, 5), ('l', 0, 7), ('a', 15, 30), ('b', 0, 2)]));
    let expected = [("a", 0, 15, None), ("break", 15, 5, None), ("break", 20, 7, None), ("a", 27, 15, None)];
    assert_eq!(log(&rig), expected);
}

#[test]
fn a_live_event_is_still_live_after_a_break() {
    let mut rig = rig(&[with(event(Some(0), "a"), "source", feed())]);
    let (_, before) = rig.run(100)[99];
    rig.break_now(spot(2.0)).unwrap();
    assert_eq!(rig.run(52), pictures(&[('k', 0, 50), ('~', before + 51, before + 53)]));
    assert!(log(&rig).contains(&("break", 100, 50, Some(Departure::Cut))), "the spot is longer than that");
}

#[test]
fn a_live_event_with_a_duration_ends_on_time_through_a_break_and_a_restart() {
    for is_restarted in [false, true] {
        let live = with(with(event(Some(0), "a"), "source", feed()), "duration_s", json!(8));
        let mut rig = rig(&[live, event(None, "b:100")]);
        rig.run(100);
        rig.break_now(spot(2.0)).unwrap();
        rig.run(20);
        if is_restarted {
            rig.crash(10)
        } else {
            drop(rig.run(10))
        }
        let shown = rig.run(72);
        assert_eq!((shown[69].0, &shown[70..]), ('~', &pictures(&[('b', 0, 2)])[..]), "{is_restarted}");
    }
}

#[test]
fn a_return_or_a_hard_start_ends_a_break_early() {
    let mut rig = rig(&[event(Some(0), "a:100"), event(Some(30), "b:10")]);
    rig.run(10);
    assert_eq!(rig.scheduler().control(Control::Return), Err("no break is on air"));
    rig.break_now(spot(10.0)).unwrap();
    rig.run(5);
    assert!(rig.scheduler().status().in_break);
    rig.control(Control::Return);
    assert_eq!(rig.run(5), pictures(&[('a', 10, 15)]));
    assert!(!rig.scheduler().status().in_break);
    rig.break_now(spot(10.0)).unwrap();
    assert_eq!(rig.run(12), pictures(&[('k', 0, 10), ('b', 0, 2)]));
    assert!(log(&rig).contains(&("break", 10, 5, Some(Departure::Skipped))), "{:?}", log(&rig));
    assert!(log(&rig).contains(&("break", 20, 10, Some(Departure::Cut))), "{:?}", log(&rig));
}

#[test]
fn a_break_goes_on_through_a_restart_unless_a_hard_start_has_come() {
    let mut rig = rig(&[event(Some(0), "a:100"), event(Some(70), "b:100")]);
    rig.run(10);
    rig.break_now(spot(1.6)).unwrap();
    rig.run(10);
    rig.crash(10);
    assert_eq!(rig.run(30), pictures(&[('k', 20, 40), ('a', 10, 20)]));
    rig.break_now(spot(10.0)).unwrap();
    rig.run(5);
    rig.crash(10);
    assert_eq!(rig.run(2), pictures(&[('b', 5, 7)]));
}

#[test]
fn spots_that_fit_and_then_the_slate_fill_a_break_to_its_length() {
    let show = with(
        event(Some(0), "a:100"),
        "breaks",
        json!([{"at_s": 0.4, "duration_s": 2, "items": [file("k:5")]}]),
    );
    let mut rig = Rig::schedule("25", EPOCH, 0, with_pool(&[show]));
    assert_eq!(rig.run(15), pictures(&[('a', 0, 10), ('k', 0, 5)]));
    assert_pool_then_slate(&rig.run(45), 15);
    assert_eq!(rig.run(5), pictures(&[('a', 10, 15)]));
    rig.break_now(json!({"duration_s": 1.6})).unwrap();
    assert_pool_then_slate(&rig.run(40), 10);
    assert_eq!(rig.tick(), ('a', 15));
}

#[test]
fn a_file_has_the_trims_breaks_and_title_of_its_facts_as_an_event_and_as_an_item() {
    let breaks = json!([{"at_s": 0.2, "duration_s": 9}, {"at_s": 1, "duration_s": 1.6}]);
    let facts = json!({"a:100": {"title": "Pilot", "in_s": 0.4, "out_s": 2, "breaks": breaks}});
    let list = json!({"type": "playlist", "items": [file("a:100")]});
    for (source, returns_early) in
        [(file("a:100"), false), (list.clone(), false), (file("a:100"), true), (list, true)]
    {
        let events = [with(event(Some(0), "a"), "source", source), event(None, "b:10")];
        let mut rig = Rig::with_facts("25", EPOCH, 0, with_pool(&events), facts.clone());
        assert_eq!(rig.run(10), pictures(&[('a', 10, 20)]));
        let splice = rig.scheduler().upcoming().splices[0];
        assert_eq!((splice.frames_ahead, splice.duration.unwrap().seconds()), (5, 1.6));
        assert_eq!(rig.run(5), pictures(&[('a', 20, 25)]));
        if returns_early {
            rig.run(3);
            rig.control(Control::Return);
        } else {
            assert_pool_then_slate(&rig.run(40), 10);
        }
        assert_eq!(rig.run(27), pictures(&[('a', 25, 50), ('b', 0, 2)]));
        let program = rig.as_run.iter().filter(|entry| entry.kind == AsRunKind::Event);
        let program = program.map(|it| (&*it.title, (it.offset_s * 25.0).round(), it.frames, it.reason));
        assert_eq!(Vec::from_iter(program), [("Pilot", 0.0, 15, None), ("Pilot", 15.0, 25, None)]);
    }
}

#[test]
fn the_cues_of_a_feed_start_and_end_a_local_break_only_if_that_is_asked_for() {
    let out = |id| Section::new(&parse(json!({"type": "splice_out", "duration_s": 1.6})).unwrap(), id);
    let after_cue = |rig: &mut Rig, section, frames| {
        rig.outside().cues.lock().unwrap().push(section);
        rig.run(frames)
    };
    let live = |breaks: bool| {
        let source = with(feed(), "break_on_cues", breaks.into());
        let mut rig =
            Rig::schedule("25", EPOCH, 0, with_pool(&[with(event(Some(0), "a"), "source", source)]));
        rig.run(100);
        rig
    };
    assert!(after_cue(&mut live(false), out(7), 50).iter().all(|picture| picture.0 == '~'));
    let mut rig = live(true);
    let shown = after_cue(&mut rig, out(7), 42);
    // A cue for now is a frame late, and the break still ends with the feed's own.
    assert_pool_then_slate(&shown[1..40], 9);
    assert_eq!(shown[40], ('~', shown[0].1 + 40));
    assert_ne!(after_cue(&mut rig, out(8), 5)[4].0, '~');
    assert_eq!(after_cue(&mut rig, Section::splice_in(8), 2)[1].0, '~');
}

#[test]
fn a_spot_that_is_too_long_for_the_break_of_an_item_is_logged_as_cut() {
    let stop = json!({"at_s": 0.4, "duration_s": 0.4, "items": [file("k:4"), file("l:50")]});
    let list = json!({"type": "playlist", "items": [file("a:20")]});
    let events = [with(event(Some(0), "a"), "source", list)];
    let mut rig = Rig::with_facts("25", EPOCH, 0, with_pool(&events), json!({"a:20": {"breaks": [stop]}}));
    assert_eq!(rig.run(22), pictures(&[('a', 0, 10), ('k', 0, 4), ('l', 0, 6), ('a', 10, 12)]));
    assert_eq!(log(&rig), [("a", 0, 10, None), ("a", 10, 4, None), ("a", 14, 6, Some(Departure::Cut))]);
}
