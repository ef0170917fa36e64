//! Subtitles, from files of their own and from tracks among the pictures and the sound. Text becomes cues for WebVTT.

mod decoder;
mod embedded;
mod markup;
mod place;
mod queue;
#[cfg(test)]
pub(super) mod samples;
mod scc;
mod stl;
mod streams;
mod styled;
#[cfg(test)]
mod tests;
mod text;
mod timecode;
mod timing;
mod ttml;
mod typed;

use std::fs;
use std::path::Path;

use lamina_model::subtitles::SubtitleTrack;
use lamina_model::text::decode;

pub(super) use self::embedded::Embedded;
pub(super) use self::queue::Content;
pub use self::queue::SubtitleQueue;
pub(super) use self::streams::facts;
pub(super) use self::typed::webvtt;
use crate::Error;

/// Of files that hold nothing else. The first is preferred.
pub const SUBTITLE_EXTENSIONS: [&str; 9] = ["vtt", "srt", "ttml", "dfxp", "imsc", "stl", "ass", "ssa", "scc"];
const MOST_BYTES: u64 = 20 << 20;
/// FFmpeg's time for a cue grows with the square of its length.
const MOST_CUE_BYTES: usize = 4096;
/// Each is looked at on every frame.
const MOST_TRACKS: usize = 32;

/// One track, unless it is TTML in several languages.
pub fn read_subtitles(path: &Path) -> Result<Vec<SubtitleTrack>, Error> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !(SUBTITLE_EXTENSIONS.contains(&&*extension) || extension == "xml")
        || !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MOST_BYTES)
    {
        let (extensions, megabytes) = (SUBTITLE_EXTENSIONS.join(", ."), MOST_BYTES >> 20);
        return Err(Error::new(format!("it must be a .{extensions} or .xml file of at most {megabytes} MB")));
    }
    tracks_in(&fs::read(path).map_err(Error::new)?, &extension)
}

fn tracks_in(bytes: &[u8], extension: &str) -> Result<Vec<SubtitleTrack>, Error> {
    let text = || decode(bytes).map_err(Error::new);
    let unlabeled = |subtitles| vec![SubtitleTrack { language: None, subtitles }];
    let (mut tracks, needed) = match extension {
        "stl" => (vec![stl::read(bytes).map_err(Error::new)?], "a block of text that is no comment"),
        "scc" => (unlabeled(scc::read(&text()?)?), "codes that put a caption up, like 942f"),
        "ass" | "ssa" => (unlabeled(typed::ass(&text()?)?), "a Dialogue line under [Events]"),
        "srt" | "vtt" => {
            let text = text()?;
            let is_webvtt = extension == "vtt" || text.starts_with("WEBVTT");
            let subtitles = if is_webvtt { typed::webvtt(&text)? } else { typed::subrip(&text)? };
            (unlabeled(subtitles), "a line like 00:00:01,000 --> 00:00:02,500")
        }
        _ => (ttml::read(&text()?).map_err(Error::new)?, "a <p> with text, since pictures are not read"),
    };
    tracks.retain(|track| !track.subtitles.is_empty());
    if tracks.is_empty() {
        return Err(Error::new(format!("it has no cues; each needs {needed}")));
    }
    tracks.iter_mut().for_each(|track| track.subtitles.sort_by_key(|subtitle| subtitle.start));
    Ok(tracks)
}
