use jiff::{SignedDuration, Timestamp};
use lamina_model::playout::{AsRunKind, Departure, Mode};
use lamina_model::settings::parse;
use lamina_model::time::Span;
use serde_json::{Value, json};

use super::rig::{NOTHING, Rig, file, pictures, timetable};
use crate::{Control, Grid};

pub const EPOCH: Timestamp = Timestamp::constant(1_800_000_000, 0);

/// Its id is its file's letter.
pub fn event(start_frame: Option<i64>, path: &str) -> Value {
    let start = start_frame.map(|frame| EPOCH + SignedDuration::from_millis(frame * 40));
    json!({"id": &path[..1], "start": start, "source": file(path)})
}

pub fn with(mut event: Value, field: &str, value: Value) -> Value {
    event[field] = value;
    event
}

pub fn schedule(events: &[Value]) -> Value {
    json!({"filler": file("f:1000"), "events": events})
}

pub fn rig(events: &[Value]) -> Rig {
    Rig::schedule("25", EPOCH, 0, schedule(events))
}

pub fn log(rig: &Rig) -> Vec<(&str, u64, u64, Option<Departure>)> {
    let mut log: Vec<_> =
        rig.as_run.iter().map(|entry| (&*entry.id, entry.start_frame, entry.frames, entry.reason)).collect();
    log.sort_by_key(|&(_, start_frame, frames, _)| (start_frame, frames));
    log
}

pub fn usual() -> Vec<Value> {
    vec![event(Some(0), "a:10"), event(None, "b:10"), event(Some(50), "c:10"), event(None, "d:10")]
}

#[test]
fn hard_starts_cut_follow_ons_follow_and_filler_starts_afresh() {
    let mut rig =
        rig(&[event(Some(2), "a:3"), event(None, "b:2"), event(Some(10), "c:9"), event(Some(14), "d:2")]);
    let expected =
        [('f', 0, 2), ('a', 0, 3), ('b', 0, 2), ('f', 0, 3), ('c', 0, 4), ('d', 0, 2), ('f', 0, 1)];
    assert_eq!(rig.run(17), pictures(&expected));
    let cut = Some(Departure::Cut);
    assert_eq!(
        log(&rig),
        [
            ("filler", 0, 2, None),
            ("a", 2, 3, None),
            ("b", 5, 2, None),
            ("filler", 7, 3, None),
            ("c", 10, 4, cut),
            ("d", 14, 2, None)
        ]
    );
}

#[test]
fn without_filler_a_gap_is_empty() {
    let mut rig = Rig::schedule("25", EPOCH, 0, json!({"events": [event(Some(1), "a:1")]}));
    assert_eq!(rig.run(3), [NOTHING, ('a', 0), NOTHING]);
}

#[test]
fn filler_stands_in_on_the_very_frame_and_moves_nothing() {
    let missing = with(event(None, "missing"), "duration_s", json!(0.2));
    let mut rig = rig(&[event(Some(0), "a:2"), missing, event(None, "b:20!3"), event(None, "c:2")]);
    assert_eq!(rig.run(29), pictures(&[('a', 0, 2), ('f', 0, 5), ('b', 0, 3), ('f', 0, 17), ('c', 0, 2)]));
    let (failed, stand_in) = (Some(Departure::Failed), Some(Departure::StandIn));
    assert_eq!(
        log(&rig)[1..],
        [("m", 2, 0, failed), ("filler", 2, 5, stand_in), ("b", 7, 3, failed), ("filler", 10, 17, stand_in)]
    );
}

#[test]
fn joining_at_any_frame_shows_what_would_have_been_on() {
    let stop = json!([{"at_s": 0.2, "items": [file("x:3"), file("y:4")]}]);
    let events = [
        with(event(Some(0), "a:12"), "breaks", stop),
        event(None, "b:7"),
        event(Some(24), "c:9"),
        event(None, "d:7"),
    ];
    let whole = rig(&events).run(40);
    assert_eq!(whole[..20], pictures(&[('a', 0, 5), ('x', 0, 3), ('y', 0, 4), ('a', 5, 12), ('b', 0, 1)]));
    for frame in 1..40 {
        assert_eq!(
            Rig::schedule("25", EPOCH, frame as u64, schedule(&events)).run(40 - frame),
            whole[frame..],
            "from {frame}"
        );
    }
}

#[test]
fn a_new_schedule_leaves_an_unchanged_event_alone() {
    let mut rig = rig(&usual());
    rig.run(4);
    rig.scheduler().replace(timetable(schedule(&[event(Some(0), "a:10"), event(None, "z:10")])));
    assert_eq!(rig.run(8), pictures(&[('a', 4, 10), ('z', 0, 2)]));
    assert_eq!(log(&rig), [("a", 0, 10, None)]);
    rig.scheduler().replace(timetable(schedule(&[event(Some(5), "y:20")])));
    assert_eq!(rig.run(2), pictures(&[('y', 7, 9)]));
    assert_eq!(log(&rig)[1], ("z", 10, 2, Some(Departure::ScheduleChanged)));
    assert_eq!(rig.scheduler().on_air().unwrap().reason, Some(Departure::JoinedLate));
}

#[test]
fn takes_and_skips_move_follow_ons_up() {
    let mut rig = rig(&usual());
    rig.run(2);
    rig.scheduler().control(Control::Skip).unwrap();
    assert_eq!(rig.run(2), pictures(&[('b', 0, 2)]));
    rig.scheduler().control(Control::Take).unwrap();
    assert_eq!(rig.run(2), pictures(&[('c', 0, 2)]));
    rig.scheduler().control(Control::SkipNext).unwrap();
    // What was taken early does not air again at its own time.
    assert_eq!(rig.run(58), pictures(&[('c', 2, 10), ('f', 0, 50)]));
    let (skipped, taken) = (Some(Departure::Skipped), Some(Departure::Taken));

    assert_eq!(
        log(&rig),
        [("a", 0, 2, skipped), ("b", 2, 2, taken), ("c", 4, 10, None), ("d", 14, 0, skipped)]
    );
    assert!(rig.scheduler().control(Control::Take).is_err());
}

#[test]
fn a_hold_starts_nothing_until_the_schedule_is_rejoined() {
    let mut rig = rig(&usual());
    rig.run(2);
    rig.scheduler().control(Control::Hold).unwrap();
    assert_eq!(rig.run(51), pictures(&[('a', 2, 10), ('f', 0, 43)]));
    rig.scheduler().control(Control::Rejoin).unwrap();
    assert_eq!(rig.run(8), pictures(&[('c', 3, 10), ('d', 0, 1)]));
}

#[test]
fn an_override_outlasts_hard_starts_and_then_rejoins() {
    let mut rig = rig(&usual());
    rig.run(2);
    let (settings, opened) = (parse(json!({"source": file("o:52")})).unwrap(), rig.opened("o:52"));
    rig.scheduler().control(Control::Override(Box::new(settings), opened)).unwrap();
    assert_eq!(rig.run(55), pictures(&[('o', 0, 52), ('c', 4, 7)]));
    let overridden = Some(Departure::Overridden);
    assert_eq!(log(&rig), [("a", 0, 2, overridden), ("override", 2, 52, None), ("b", 10, 0, overridden)]);
    assert_eq!(rig.scheduler().status().mode, Mode::Auto);
}

#[test]
fn a_restart_keeps_what_the_operator_did() {
    let mut before = rig(&usual());
    before.run(2);
    before.scheduler().control(Control::Skip).unwrap();
    before.run(2);
    let mark = before.scheduler().mark();
    before.run(3);
    let mut after = Rig::schedule("25", EPOCH, before.frame, schedule(&usual()));
    after.resume(mark);
    assert_eq!(after.run(60), before.run(60));
}

#[test]
fn secondary_events_fire_on_their_frames_even_if_the_event_is_cut() {
    let at = |offset_s, from, path| json!({"offset_s": offset_s, "from": from, "requests": [{"method": "DELETE", "path": path}]});
    let secondary = json!([at(0.08, "end", "off"), at(0.0, "start", "logo"), at(0.12, "start", "name")]);
    let events = [
        with(event(Some(1), "a:10"), "secondary", secondary.clone()),
        with(event(None, "b:99"), "secondary", secondary),
        event(Some(20), "c:5"),
    ];
    let mut rig = rig(&events);
    rig.run(25);
    let fired: Vec<_> = rig.fired.iter().map(|(frame, path)| (*frame, &**path)).collect();
    assert_eq!(fired, [(1, "logo"), (4, "name"), (9, "off"), (11, "logo"), (14, "name"), (18, "off")]);
}

#[test]
fn a_step_of_the_clock_moves_the_next_hard_start_and_not_what_plays() {
    for (step_frames, filler_frames) in [(10, 20), (-10, 40)] {
        let mut rig = rig(&usual());
        rig.run(4);
        let grid = rig.scheduler().grid();
        rig.scheduler().set_grid(Grid { origin: grid.origin + Span::millis(step_frames * 40), ..grid }, 4);
        let expected = pictures(&[('a', 4, 10), ('b', 0, 10), ('f', 0, filler_frames), ('c', 0, 2)]);
        assert_eq!(rig.run(expected.len()), expected);
    }
}

#[test]
fn a_repeat_airs_once_on_days_of_23_and_25_hours() {
    let night = json!({"time_zone": "Europe/Berlin", "events": [{"repeat": {"time": "02:30"}, "source": file("a:2")}]});
    // 02:30 does not exist on the first, and comes twice on the second.
    for (epoch, seconds_in) in [("2027-03-28T00:00:00Z", 3600), ("2027-10-31T00:00:00Z", 1800)] {
        let shown = Rig::schedule("1", epoch.parse().unwrap(), 0, night.clone()).run(4 * 3600);
        let starts: Vec<_> = (0..shown.len()).filter(|&frame| shown[frame] == ('a', 0)).collect();
        assert_eq!(starts, [seconds_in]);
    }
}

#[test]
fn each_spot_of_a_break_is_logged_for_what_it_was() {
    let spots = |rig: &Rig| -> Vec<_> {
        let mut spots: Vec<_> = rig.as_run.iter().filter(|entry| entry.kind == AsRunKind::Break).collect();
        spots.sort_by_key(|entry| &entry.source);
        spots.iter().map(|entry| (entry.frames, entry.reason)).collect()
    };
    let (cut, failed) = (Some(Departure::Cut), Some(Departure::Failed));
    for (paths, expected) in [
        (["x:20", "y:5"], [(15, cut), (0, cut)]),
        (["x:15", "y:5"], [(15, None), (0, cut)]),
        (["missing", "y:5"], [(0, failed), (5, None)]),
    ] {
        let mut rig = rig(&[with(
            event(Some(0), "a:10"),
            "breaks",
            json!([{"at_s": 0.2, "duration_s": 0.6, "items": paths.map(file)}]),
        )]);
        assert_eq!(rig.run(21)[20], ('a', 5));
        assert_eq!(spots(&rig), expected, "{paths:?}");
    }
}

#[test]
fn filler_with_nothing_to_play_is_reported_once() {
    for items in [json!([]), json!([file("missing")])] {
        let mut rig = Rig::schedule("25", EPOCH, 0, json!({"filler": {"type": "playlist", "items": items}}));
        assert_eq!((rig.run(100), rig.as_run.len()), (vec![NOTHING; 100], 0));
        assert!(rig.scheduler().status().last_error.unwrap().starts_with("filler: "));
    }
}

#[test]
fn a_graphic_comes_off_in_a_hold_too() {
    let off = json!([{"offset_s": 0.08, "from": "end", "requests": [{"method": "DELETE", "path": "off"}]}]);
    let mut rig = rig(&[with(event(Some(0), "a:10"), "secondary", off)]);
    rig.run(2);
    rig.scheduler().control(Control::Hold).unwrap();
    rig.run(20);
    assert_eq!(rig.fired, [(8, "off".into())]);
}

#[test]
fn a_repeat_between_two_microseconds_is_passed() {
    let repeat = |time, path| json!({"repeat": {"time": time}, "source": file(path)});
    let shown = rig(&[repeat("08:00:01", "a:9"), repeat("08:00:02.0000005", "b:9")]).run(51);
    assert_eq!((shown[25], shown[50]), (('a', 0), ('b', 0)));
}

#[test]
fn held_frames_stay_counted_through_events_playlists_and_filler() {
    let list = json!({"id": "b", "source": {"type": "playlist", "items": [file("b:40"), file("c:10")]}});
    let mut rig = rig(&[event(Some(0), "a:20"), list]);
    assert_eq!([rig.starve('a', 10), rig.starve('b', 60)], [[Some(3); 2], [Some(6); 2]]);
}
