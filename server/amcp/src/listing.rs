//! Media as AMCP names and lists it.

use jiff::tz::TimeZone;
use lamina_model::status::{MediaFacts, MediaReport};

use crate::tokens::quoted;

/// Whether a name from a list is in a folder that a client has named. An empty one has them all.
pub fn is_in(name: &str, folder: &str) -> bool {
    let folder = folder.replace('\\', "/").to_uppercase();
    std::path::Path::new(name).parent().is_some_and(|its| its.starts_with(folder))
}

/// What `CLS` would call the file.
pub fn name_of(path: &str) -> String {
    let start = path.rfind('/').map_or(0, |slash| slash + 1);
    path[start..].rfind('.').filter(|&dot| dot > 0).map_or(path, |dot| &path[..start + dot]).to_uppercase()
}

/// `None` for a file that cannot be played, or whose name cannot be sent back.
pub fn media_line(media: &MediaReport) -> Option<String> {
    let MediaFacts { duration_s, video, audio, .. } = &media.facts;
    let (kind, [per_second, seconds]) = match (video.as_ref().map(|video| video.rate), audio.first()) {
        (Some(_), _) if duration_s.is_none() => ("STILL", [1, 0]),
        (Some(rate), _) => ("MOVIE", rate.map_or([25, 1], |rate| [rate.num(), rate.den()])),
        (None, Some(audio)) => ("AUDIO", [audio.sample_rate, 1]),
        (None, None) => return None,
    };
    let ticks = duration_s.map_or(0.0, |duration_s| duration_s * f64::from(per_second) / f64::from(seconds));
    let (name, time) = (listed_name(media)?, local_time(media, "%Y%m%d%H%M%S"));
    Some(format!("{name}  {kind}  {} {time} {ticks:.0} {seconds}/{per_second}", media.size_bytes))
}

/// Clients use the time and the size only to tell whether to fetch it again, so they are the file's own.
pub fn thumbnail_line(media: &MediaReport) -> Option<String> {
    media.facts.video.as_ref()?;
    Some(format!("{} {} {}", listed_name(media)?, local_time(media, "%Y%m%dT%H%M%S"), media.size_bytes))
}

fn listed_name(media: &MediaReport) -> Option<String> {
    let can_be_sent = !media.path.contains(|c: char| c == '\\' || (c.is_control() && c != '\n'));
    can_be_sent.then(|| quoted(&name_of(&media.path)))
}

fn local_time(media: &MediaReport, form: &str) -> String {
    media.modified.to_zoned_datetime(TimeZone::system()).strftime(form).to_string()
}
