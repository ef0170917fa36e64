//! Measures a schedule's files ahead.

use std::sync::Weak;

use lamina_engine::{Grid, Timetable};
use lamina_library::Measures;
use lamina_model::settings::Channel;
use lamina_model::time::Span;

const AHEAD: Span = Span::millis(48 * 3_600_000);

/// Measures the files that are coming, in the order that they air, so that none has to wait for that. It ends early
/// once its schedule has been replaced.
pub fn measure_ahead(
    measures: &Measures,
    timetable: &Weak<Timetable>,
    channel: &Channel,
    grid: Grid,
    frame: u64,
) {
    lamina_media::work_in_background(19);
    let (Some(own), lengths, now) = (timetable.upgrade(), measures.cached(), grid.time_of(frame)) else {
        return;
    };
    let coming = own
        .slots(None, now, &lengths, grid)
        .take_while(|slot| slot.start < now + AHEAD && timetable.strong_count() > 1);
    let events =
        coming.filter(|slot| slot.end().is_none_or(|end| end > now)).map(|slot| own.event_at(slot.event));
    let mut seen = std::collections::HashSet::new();
    let shared = own.schedule.shared_sources().map(|(_, source)| source);
    for source in shared.chain(events.flat_map(|event| event.sources().map(|(_, source)| source))) {
        for (_, file) in source
            .files()
            .into_iter()
            .filter(|(_, file)| channel.loudness_lufs.is_some() && seen.insert(file.name()))
        {
            for version in channel.sound_versions() {
                measures.loudness(file, version);
            }
        }
    }
}
