//! What the media library shows of a file.

use lamina_model::settings::Reading;
use lamina_model::status::MediaFacts;
use lamina_model::time::{Rate, SourceTime, Span};

use super::demux::Demuxer;
use super::{Cut, DecodedPicture, MediaFile, Segment, subtitles, tracks};
use crate::Error;

fn open_at(file: &MediaFile, start: Span) -> Result<(Segment, Option<DecodedPicture>), Error> {
    let cut = Cut { start: SourceTime::at(start), end: None, picture_rules: false };
    let mut segment = Segment::open(file, &Reading::default(), cut)?;
    let picture = segment.next_piece()?.and_then(|piece| piece.picture);
    Ok((segment, picture))
}

/// A transport stream claims the time from its first timestamp to its last. One that was joined from several must be read
/// through instead.
fn joined_length(file: &MediaFile, segment: &Segment) -> Result<Option<Span>, Error> {
    if segment.demuxer().input().format().name() != "mpegts"
        || !Demuxer::from_file(file, None)?.goes_back(file.len())
    {
        return Ok(None);
    }
    let (mut demuxer, mut end) = (Demuxer::from_file(file, None)?, None);
    while let Some(coded) = demuxer.read()? {
        end = coded.end().filter(|_| coded.track.is_video == demuxer.tracks[0].is_video).max(end);
    }
    Ok(end.map(SourceTime::since_zero))
}

/// Opens the file as a layer would, so what is listed without an error can be played.
pub fn probe(file: &MediaFile) -> Result<MediaFacts, Error> {
    let (segment, picture) = open_at(file, Span::ZERO)?;
    let demuxer = segment.demuxer();
    let mut video = picture.and_then(|picture| segment.video_facts(&picture));
    if let Some(video) = video.as_mut().filter(|_| segment.is_still()) {
        video.rate = None;
    }
    let audio = demuxer.input().streams().filter_map(|stream| tracks::audio_facts(&stream)).collect();
    let duration = joined_length(file, &segment)?.or(segment.duration());
    let subtitles = subtitles::facts(demuxer.input());
    Ok(MediaFacts { duration_s: duration.map(Span::seconds), video, audio, subtitles, error: None })
}

/// What a playlist needs to know of a file.
pub struct Extent {
    /// Of its picture or, if it has none, its sound, mostly as the file claims.
    pub length: Option<Span>,
    pub is_still: bool,
    pub rate: Option<Rate>,
}

pub fn extent(file: &MediaFile) -> Result<Extent, Error> {
    let (segment, first) = open_at(file, Span::ZERO)?;
    let rate = first.and_then(|first| segment.video_facts(&first)?.rate);
    let picture = segment.demuxer().tracks.first().filter(|track| track.is_video);
    let length = segment
        .duration()
        .map(|whole| picture.and_then(|track| track.duration).map_or(whole, |own| own.min(whole)));
    Ok(Extent { length: joined_length(file, &segment)?.or(length), is_still: segment.is_still(), rate })
}

/// A picture to know the file by, from a little way in, since many clips start on black.
pub fn thumbnail(file: &MediaFile, duration_s: Option<f64>) -> Result<Option<DecodedPicture>, Error> {
    let start = Span::from_seconds((duration_s.unwrap_or(0.0) / 10.0).min(5.0));
    Ok(open_at(file, start).or_else(|_| open_at(file, Span::ZERO))?.1)
}
