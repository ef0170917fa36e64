//! Every event that does not air has one entry, with the right reason.

use jiff::Timestamp;
use lamina_model::playout::Departure::{self, *};
use serde_json::{Value, json};

use super::rig::{Rig, file};
use super::schedules::{EPOCH, event, log, rig, schedule, usual, with};
use crate::Control;

fn unaired(rig: &Rig) -> Vec<(&str, u64, Departure)> {
    let entries = log(rig).into_iter().filter(|&(_, _, frames, _)| frames == 0);
    entries.map(|(id, frame, _, reason)| (id, frame, reason.unwrap())).collect()
}

fn daily(time: &str, path: &str) -> Value {
    with(event(None, path), "repeat", json!({"time": time}))
}

#[test]
fn a_repeat_that_a_one_off_displaces_is_logged_with_its_follow_ons() {
    let events = [daily("08:00:02", "r:10"), event(None, "s:10"), event(Some(50), "n:10")];
    let mut running = rig(&events);
    running.run(100);
    assert_eq!(unaired(&running), [("r", 50, Cut), ("s", 50, Cut)]);

    let mut down = rig(&events);
    down.run(10);
    down.crash(45);
    down.run(45);
    assert_eq!(unaired(&down), unaired(&running));

    let mut dropped = rig(&events);
    dropped.run(10);
    dropped.control(Control::SkipNext);
    dropped.run(90);
    assert_eq!(unaired(&dropped), [("n", 10, Skipped), ("r", 10, Cut), ("s", 10, Cut)]);
}

#[test]
fn repeats_that_a_clock_change_puts_at_one_instant_are_logged() {
    let events = [daily("02:00", "a:5"), daily("02:30", "b:5"), daily("03:00", "c:5")];
    let run = |epoch: &str| {
        let schedule = json!({"time_zone": "Europe/Berlin", "events": events});
        let mut rig = Rig::schedule("1", epoch.parse::<Timestamp>().unwrap(), 0, schedule);
        rig.run(3 * 3600);
        rig
    };
    assert_eq!(unaired(&run("2027-03-28T00:59:50Z")), [("a", 10, Cut), ("b", 10, Cut)]);
    assert_eq!(unaired(&run("2027-10-30T23:59:50Z")), []);
}

#[test]
fn an_event_that_an_edit_puts_above_the_one_on_air_is_logged() {
    let [a, b, c] = [event(Some(0), "a:10"), event(None, "b:100"), event(None, "c:5")];
    let [d, e] = [event(Some(200), "d:5"), event(None, "e:5")];
    let first = with(c.clone(), "start", a["start"].clone());
    let second = with(a.clone(), "start", Value::Null);
    for (frames, edited, passed) in [
        (20, [&a, &c, &b, &d, &e], "c"),
        (20, [&a, &e, &b, &c, &d], "e"),
        (7, [&first, &second, &b, &d, &e], "c"),
    ] {
        let mut rig = rig(&[&a, &b, &c, &d, &e].map(Value::clone));
        rig.run(frames);
        rig.edit(schedule(&edited.map(Value::clone)));
        let shown = rig.run(250);
        assert!(shown.iter().all(|(letter, _)| !passed.contains(*letter)));
        assert_eq!(unaired(&rig), [(passed, frames as u64, ScheduleChanged)]);
    }
}

#[test]
fn a_crash_while_an_outage_is_being_logged_loses_and_doubles_nothing() {
    let event = |number: i64| {
        let start = event((number % 10 == 0).then_some(10 + number), "a")["start"].take();
        json!({"id": number.to_string(), "start": start, "source": file("a:1")})
    };
    let mut rig = Rig::schedule("25", EPOCH, 0, json!({"events": Vec::from_iter((0..1000).map(event))}));
    rig.run(5);
    rig.crash(2000);
    rig.run(2);
    assert!((1..1000).contains(&unaired(&rig).len()), "they are spread over frames");
    rig.crash(5);
    rig.run(20);
    let mut logged = Vec::from_iter(unaired(&rig).iter().map(|&(id, _, why)| (id.parse().unwrap(), why)));
    logged.sort_by_key(|&(number, _)| number);
    assert_eq!(logged, Vec::from_iter((0..1000).map(|number| (number, Interrupted))));
}

#[test]
fn a_standby_logs_the_reasons_that_the_active_server_does() {
    let cases: [&[fn() -> Control<_>]; 5] = [
        &[|| Control::Take],
        &[|| Control::Skip],
        &[|| Control::SkipNext, || Control::Take],
        &[|| Control::SkipNext, || Control::SkipNext, || Control::SkipNext],
        &[|| Control::Hold, || Control::Skip, || Control::Take],
    ];
    for controls in cases {
        let (mut active, mut standby) = (rig(&usual()), rig(&usual()));
        for control in controls {
            active.run(2);
            standby.run(2);
            active.control(control());
            active.run(1);
            standby.run(1);
            standby.scheduler().follow(active.scheduler().mark());
        }
        let [active, standby] = [active, standby].map(|mut rig| {
            rig.run(80);
            // A standby joins what is taken a frame late.
            let entries =
                rig.as_run.into_iter().filter(|it| it.id != "filler" && it.reason != Some(JoinedLate));
            Vec::from_iter(entries.filter_map(|entry| Some((entry.id, entry.reason?))))
        });
        assert!(!active.is_empty());
        assert_eq!(standby, active);
    }
}
