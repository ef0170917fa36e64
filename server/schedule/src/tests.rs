use lamina_engine::{Grid, Timetable};
use lamina_library::{Folder, Measures};
use lamina_model::playout::Period;
use lamina_model::settings::{Channel, Fields, Invalid, Schedule};
use lamina_model::time::WallTime;
use lamina_remote::Cache;
use serde_json::{Value, json};

use crate::{check_repeats, parse_schedule, programs};

fn with_schedule<T>(events: Value, work: impl FnOnce(Result<Schedule, Invalid>, &Measures) -> T) -> T {
    let root = tempfile::tempdir().unwrap();
    let folder = Folder::open("media", root.path()).unwrap();
    let measures = Measures::new(folder.clone(), folder, Cache::open(root.path().join("cache")).unwrap());
    work(
        parse_schedule(Fields([("events".into(), events)].into_iter().collect()), "news", &measures),
        &measures,
    )
}

#[test]
fn every_fault_of_a_schedule_is_named() {
    let elsewhere = json!([{"requests": [{"method": "DELETE", "path": "/v1/channels/sport/layers/1"}]}]);
    let events = json!([{"source": {"type": "file", "path": "../a.mp4"}}, {"source": {"type": "bars"}, "secondary": elsewhere}]);
    let fields = with_schedule(events, |schedule, _| {
        Vec::from_iter(schedule.unwrap_err().each().map(|fault| fault.field))
    });
    assert_eq!(fields, ["events[0].source.path", "events[1].secondary[0].requests[0]"]);
}

#[test]
fn the_guide_follows_repeats_and_two_at_one_time_are_refused() {
    let daily = |id: &str, time: &str| json!({"id": id, "repeat": {"time": time}, "duration_s": 1800, "source": {"type": "bars"}});
    let at = |time: &str| time.parse().ok();
    let starts =
        with_schedule(json!([daily("early", "06:00"), daily("late", "22:00")]), |schedule, measures| {
            let period = Period { from: at("2027-03-04T06:10:00Z"), until: at("2027-03-05T07:00:00Z") };
            let grid = Grid { origin: WallTime::ZERO, rate: Channel::default().raster().rate };
            let timetable = Timetable::new(schedule.unwrap());
            let programs = programs(&timetable, None, period, false, measures, (grid, WallTime::ZERO));
            Vec::from_iter(programs.iter().map(|program| program.start.strftime("%d %H:%M").to_string()))
        });
    assert_eq!(starts, ["04 06:00", "04 22:00", "05 06:00"]);
    assert!(with_schedule(json!([daily("a", "06:00"), daily("b", "06:00")]), |schedule, _| check_repeats(
        &schedule.unwrap()
    )
    .is_err()));
}
