//! Schedules as CSV, M3U and ffplayout files. The first byte chooses the options.

#![no_main]

use jiff::Timestamp;
use jiff::civil::{date, time};
use jiff::tz::TimeZone;
use lamina_import::{DateOrder, Imported, Options, Reading, read_past_faults};
use lamina_model::settings::Schedule;
use lamina_model::text::decode;
use libfuzzer_sys::fuzz_target;
use serde_json::Map;

/// Takes the place of each `~`, so that it lands whole in any column.
const URL: &str = "rtmp://host/live/hidden";

fuzz_target!(|input: &[u8]| {
    let Some((&choice, file)) = input.split_first() else { return };
    let file = file.split(|&byte| byte == b'~').collect::<Vec<_>>().join(URL.as_bytes());
    let Ok(text) = decode(&file) else { return };

    // The encoding makes no difference.
    let wide: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode(&wide).as_ref(), Ok(&text));
    match read_past_faults(&text, &options(choice)) {
        Ok(Reading { imported, faults, .. }) if faults.is_empty() => check(imported),
        Ok(Reading { faults, .. }) => {
            assert!(faults.is_sorted_by_key(|fault| fault.row));
            assert!(faults.iter().all(|fault| !fault.reason.contains(URL)), "{faults:?}");
        }
        Err(reason) => assert!(!reason.contains(URL), "{reason}"),
    }
});

fn options(choice: u8) -> Options {
    let pick = |shift: u8| usize::from(choice >> shift & 3);
    let zone = [None, Some("Europe/Berlin"), Some("America/New_York"), Some("Australia/Lord_Howe")][pick(0)];
    Options {
        time_zone: zone.map(|name| TimeZone::get(name).unwrap()),
        // Two days on which Berlin's clocks change, and the last that there is.
        date: [None, Some(date(2027, 3, 28)), Some(date(2027, 10, 31)), Some(date(9999, 12, 31))][pick(2)],
        rate: [None, Some((25, 1)), Some((30_000, 1001)), Some((1, 10))][pick(4)],
        start_time: (choice & 0x40 != 0).then_some(time(2, 30, 0, 0)),
        date_order: [None, None, Some(DateOrder::DayFirst), Some(DateOrder::MonthFirst)][pick(6)],
        first_timecode: (choice & 0x80 != 0).then(|| "01:00:00:00".into()),
        strip_prefix: [None, Some("/media"), Some("D:\\Média"), Some("/")][pick(1)].map(String::from),
    }
}

fn check(Imported { events, rows }: Imported) {
    assert!(!events.is_empty() && events.len() == rows.len());
    assert!(rows[0] >= 1 && rows.is_sorted_by(|a, b| a < b), "{rows:?}");
    for event in &events {
        let source = &event["source"];
        if let Some(path) = source["path"].as_str() {
            assert!(path.split('/').all(|name| !["", ".", ".."].contains(&name)), "{path:?}");
        }
        for seconds in [&event["duration_s"], &source["in_s"], &source["out_s"]] {
            assert!(seconds.as_f64().is_none_or(|seconds| (0.0..=1e9).contains(&seconds)), "{event}");
        }
        assert!(event["start"].as_str().is_none_or(|start| start.parse::<Timestamp>().is_ok()), "{event}");
    }
    // As in the server, which may still refuse them.
    let _ = Schedule::parse(Map::from_iter([("events".into(), events.into())]), |_| Ok(()));
}
