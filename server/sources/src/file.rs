//! Opens a file, with its key and its subtitles.

use std::time::Duration;

use lamina_engine::{Clip, Player};
use lamina_gpu::Picture;
use lamina_library::{Measures, Sidecar, find_sidecars, language_in_name, refuse};
use lamina_media::read_subtitles;
use lamina_model::Error;
use lamina_model::settings::{FileSource, Invalid};
use lamina_model::subtitles::SubtitleTrack;

use crate::opener::Opener;
use crate::{decode, graphic};

pub fn open(opener: &Opener, file: &FileSource, start_s: f64) -> Result<Player<Picture>, Error> {
    if file.is_svg() {
        return graphic::svg_file(opener, file);
    }
    opener.prepare_for(file.retime)?;
    let mut fill = decode::start(opener, file, start_s)?;
    add_subtitles(opener, &mut fill, file)?;
    let Some(path) = &file.key_path else { return Ok(Player::Clip(Box::new(fill))) };
    // One still picture can be the key of a whole clip.
    let key = pictures(opener, &key_of(file, path), start_s).or_else(|error| {
        pictures(opener, &file.companion(path), 0.0).ok().filter(|key| key.duration().is_none()).ok_or(error)
    });
    Ok(Player::Keyed(Box::new([fill, key.map_err(|error| error.of_field("key_path"))?])))
}

/// A sidecar that was only found, and not asked for, never keeps its clip off air.
fn add_subtitles(opener: &Opener, clip: &mut Clip<Picture>, file: &FileSource) -> Result<(), Error> {
    let measures = &opener.sources.measures;
    let read = |path: &str, language| {
        let mut tracks = load_subtitles(measures, &file.companion(path))?;
        // Its name is more often right than its header.
        if let ([only], Some(_)) = (&mut tracks[..], language) {
            only.language = language;
        }
        Ok::<_, Invalid>(tracks)
    };
    if let Some(path) = &file.subtitles_path {
        let tracks = read(path, language_in_name(&file.companion(path).file_name()));
        clip.set_named_subtitles(tracks.map_err(|invalid| Error::from(invalid).of_field("subtitles_path"))?);
    } else if file.url.is_none() {
        for Sidecar { path, language } in find_sidecars(measures.folder(file.folder), &file.path) {
            clip.add_subtitles(read(&path, language).map_err(|invalid| invalid.reason));
        }
    }
    Ok(())
}

/// A file that must have a picture.
pub fn pictures(opener: &Opener, file: &FileSource, start_s: f64) -> Result<Clip<Picture>, Error> {
    let clip = decode::start(opener, file, start_s)?;
    if clip.picture().is_none() {
        return Err(no_picture(&file.name()).into());
    }
    Ok(clip)
}

/// Played in step with its fill.
pub fn key_of(fill: &FileSource, path: &str) -> FileSource {
    let FileSource { looped, in_s, out_s, growing, sequence, scan, .. } = *fill;
    FileSource { looped, in_s, out_s, growing, sequence, scan, ..fill.companion(path) }
}

pub fn load_subtitles(measures: &Measures, file: &FileSource) -> Result<Vec<SubtitleTrack>, Invalid> {
    let read = |real: &_| read_subtitles(real).map_err(|error| error.to_string());
    let located = measures.locate(file, Some(Duration::ZERO))?;
    located
        .whole()
        .and_then(read)
        .map_err(|reason| file.refuse(format!("cannot be used as subtitles: {reason}")))
}

pub fn no_picture(path: &str) -> Invalid {
    refuse(path, "does not start with a picture; name a clip or a still")
}
