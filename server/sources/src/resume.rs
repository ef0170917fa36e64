//! Opens a file at where it would be by now.

use lamina_engine::{Length, Player};
use lamina_gpu::Picture;
use lamina_library::Unmeasured;
use lamina_model::Error;
use lamina_model::marks::Place;
use lamina_model::settings::FileSource;
use lamina_model::time::{SourceTime, Span};

use crate::file;
use crate::opener::Opener;

/// A file opens on the nearest frame, which may be later than is wanted. So it is opened this much earlier, or half
/// a frame if that is more, and the rest is skipped.
const RUN_UP_S: f64 = 0.03;

/// `elapsed` after it was at `place`, or at its start.
pub(crate) fn file_after(
    opener: &Opener,
    file: &FileSource,
    place: Option<&Place>,
    elapsed: Span,
) -> Result<Player<Picture>, Error> {
    let measure = match opener.sources.measures.of(file) {
        Ok(measure) if measure.length() != Length::Still => measure,
        // If it did open a moment later, it would play from the wrong place.
        Err(Unmeasured::Unplayable(invalid)) if !file.growing => return Err(invalid.into()),
        _ => return file::open(opener, file, file.in_s),
    };
    let per_second = measure.rate.map(|rate| rate.per_second());
    let on_frame = |seconds: f64| per_second.map_or(seconds, |rate| (seconds * rate).round() / rate);
    let length_s = if let Length::Known(length) = measure.length() { Some(length.seconds()) } else { None };
    let (start_s, end_s) =
        (on_frame(file.in_s), file.out_s.map(on_frame).into_iter().chain(length_s).reduce(f64::min));
    let from_s = if let Some(&Place::File { position_s }) = place { position_s } else { start_s };
    let position_s = match (from_s + elapsed.seconds() * file.speed, end_s.filter(|&end_s| end_s > start_s)) {
        (position_s, Some(end_s)) if file.looped => {
            start_s + (position_s - start_s).rem_euclid(end_s - start_s)
        }
        // Its sound may outlast its picture.
        (position_s, Some(end_s)) => position_s.min(end_s + if file.growing { 0.0 } else { 1.0 }),
        (position_s, None) => position_s,
    };
    let run_up_s = per_second.map_or(0.0, |rate| 0.51 / rate).max(RUN_UP_S);
    let mut player = file::open(
        opener,
        file,
        (end_s.map_or(position_s, |end_s| position_s.min(end_s)) - run_up_s).max(file.in_s),
    )?;
    player
        .clips_mut()
        .iter_mut()
        .for_each(|clip| clip.skip_to(SourceTime::at(Span::from_seconds(position_s))));
    Ok(player)
}
