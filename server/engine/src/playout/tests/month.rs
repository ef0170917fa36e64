//! Thirty days, frame by frame. The rate is low so that they pass quickly, and fractional so that few starts fall on a frame.

use std::collections::BTreeMap;

use jiff::Timestamp;
use lamina_model::playout::Departure;
use serde_json::json;

use super::rig::{NOTHING, Rig, file, timetable};

const DAY: i64 = 86_400;
/// 2027-03-15, a Monday, at 00:00 UTC. Berlin goes from UTC+1 to UTC+2 on the 28th.
const EPOCH: i64 = 1_805_068_800;
const DAYS: i64 = 30;

/// The first at or after it, at 1000/1001 a second.
fn frame_at(millis_in: i64) -> u64 {
    (millis_in as u64).div_ceil(1001)
}

#[test]
fn every_hard_start_of_thirty_days_is_on_its_frame() {
    let (mut events, mut starts) = (Vec::new(), BTreeMap::new());
    for (time, seconds, days, letter) in [
        ("06:00", 6 * 3600, json!([]), 'm'),
        ("23:59:30", DAY - 30, json!([]), 'n'),
        ("20:15", 72_900, json!(["sun"]), 's'),
    ] {
        events
            .push(json!({"repeat": {"time": time, "days": days}, "source": file(&format!("{letter}:1500"))}));
        events.push(json!({"source": file("x:250!45")}));
        for day in (0..DAYS).filter(|day| letter != 's' || day % 7 == 6) {
            let offset = if day < 13 { 3600 } else { 7200 };
            starts.insert(frame_at((day * DAY + seconds - offset) * 1000), letter);
        }
    }
    let (mut random, mut millis_in, mut faults) = (fastrand::Rng::with_seed(30), 0, 0);
    while millis_in < (DAYS - 1) * DAY * 1000 {
        millis_in += random.i64(5000..3_600_000);
        let (frames, start) =
            (random.i64(2..3000), Timestamp::from_millisecond(EPOCH * 1000 + millis_in).unwrap());
        let (path, letter) = match random.u8(..10) {
            0 => ("missing".into(), 'f'),
            1 => (format!("b:{frames}!{}", random.i64(1..frames)), 'b'),
            _ => (format!("a:{frames}"), 'a'),
        };
        faults += usize::from(letter == 'f');
        assert!(starts.insert(frame_at(millis_in), letter).is_none());
        events.push(json!({"start": start, "source": file(&path)}));
        events.extend(
            (0..random.u8(..3)).map(|_| json!({"source": file(["y:350", "y:2", "gone"][random.usize(..3)])})),
        );
    }
    let schedule = json!({"time_zone": "Europe/Berlin", "filler": file("f:60"), "events": events});
    let start =
        |frame| Rig::schedule("1000/1001", Timestamp::from_second(EPOCH).unwrap(), frame, schedule.clone());

    let (mut rig, mut log, last) = (start(0), Vec::new(), frame_at(DAYS * DAY * 1000));
    let mut coming = starts.iter().peekable();
    for frame in 0..last {
        if frame % 75_001 == 75_000 {
            rig.scheduler().replace(timetable(schedule.clone()));
        }
        // A crash.
        if frame % 350_001 == 350_000 {
            let mark = rig.scheduler().mark();
            rig.scheduler().stop(Departure::Interrupted);
            rig.collect();
            log.append(&mut rig.as_run);
            rig = start(frame);
            rig.resume(mark);
        }
        let shown = rig.tick();
        assert_ne!(shown, NOTHING, "frame {frame}");
        match coming.next_if(|&(&start, _)| start == frame) {
            Some((_, 'f')) => assert_eq!(shown.0, 'f', "frame {frame}"),
            Some((_, &letter)) => assert_eq!(shown, (letter, 0), "frame {frame}"),
            None => assert!(shown.1 > 0 || "fxy".contains(shown.0), "{shown:?} started on frame {frame}"),
        }
    }
    assert!(coming.next().is_none() && starts.len() > 1000);

    rig.scheduler().stop(Departure::Interrupted);
    rig.collect();
    log.append(&mut rig.as_run);
    let aired = log.iter().filter(|entry| entry.frames > 0);
    let end = aired.fold(0, |frame, entry| {
        assert_eq!(entry.start_frame, frame, "the log has a hole before {entry:?}");
        frame + entry.frames
    });
    let missed =
        log.iter().filter(|entry| entry.source == "missing" && entry.reason == Some(Departure::Failed));
    assert_eq!((end, missed.count()), (last, faults));
}
