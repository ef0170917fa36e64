//! One pass through a file, from an in point to an out point, cut to the frame.
//!
//! The picture defines the cut: a point goes to the nearest frame's start, and sound is cut to match.
//! The end is where the data really ends, whatever duration the file claims.

use lamina_model::settings::Reading;
use lamina_model::sound::Sound;
use lamina_model::status::VideoFacts;
use lamina_model::subtitles::ShownSubtitles;
use lamina_model::time::{SourceTime, Span};

use super::decoders::Decoders;
use super::demux::Demuxer;
use super::fields::TimedPicture;
use super::packets::Packets;
use super::truncation::ended_early;
use super::{DecodedPicture, MediaFile};
use crate::Error;

/// Long frames, and sound without pictures, come in pieces of this length.
const PIECE: Span = Span::millis(100);
/// Codecs fill up their last frame, so sound that overhangs by less than this is padding.
const PADDING: Span = Span::millis(60);
/// A longer wait for the next frame, past the end that the file claims, is a damaged timestamp.
const MOST_STRAY: Span = Span::millis(60_000);

const MOST_RUN_UP: Span = Span::millis(12_000);

#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub start: SourceTime,
    /// Exclusive.
    pub end: Option<SourceTime>,
    /// Sound before the first picture and after the last is left out, as a loop needs.
    pub picture_rules: bool,
}

/// Pieces follow each other without gaps.
pub struct Piece {
    pub start: SourceTime,
    pub end: SourceTime,
    /// The frame that begins here, if one does.
    pub picture: Option<DecodedPicture>,
    pub sounds: Vec<Sound>,
    /// What is up from each time on, where that changes. A segment's first piece says it for its start.
    pub subtitles: Vec<(SourceTime, Vec<ShownSubtitles>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Still,
    OutPoint,
    EndOfFile,
}

/// A file that has been read as far as a cut's start, and has no decoder yet.
pub struct Demuxed(Packets);

impl Demuxed {
    pub fn open(file: &MediaFile, reading: &Reading, from: SourceTime) -> Result<Self, Error> {
        Packets::open(file, reading.audio_track.as_ref(), from).map(Self)
    }
}

pub struct Segment {
    decoders: Decoders,
    cut: Cut,
    /// Where the next piece starts.
    position: SourceTime,
    /// The current frame, until its first piece takes it.
    picture: Option<DecodedPicture>,
    /// Where the current frame ends.
    frame_end: SourceTime,
    /// A point before this is nearer to the current frame than to the next.
    frame_middle: SourceTime,
    next_frame: Option<TimedPicture>,
    has_picture: bool,
    is_still: bool,
    /// The first piece, decoded by `open` to prove that there is one.
    first: Option<Piece>,
    ending: Option<Ending>,
    damage: Option<String>,
}

impl Segment {
    /// Returns once the first frame is decoded.
    pub fn open(file: &MediaFile, reading: &Reading, cut: Cut) -> Result<Self, Error> {
        Self::start(Demuxed::open(file, reading, cut.start)?, file, reading, cut)
    }

    /// The second half of [`open`](Self::open).
    pub fn start(demuxed: Demuxed, file: &MediaFile, reading: &Reading, cut: Cut) -> Result<Self, Error> {
        let (mut decoders, next_frame) = Self::decode_from(demuxed, file, reading, cut.start)?;
        let has_picture = decoders.demuxer().tracks[0].is_video;
        if has_picture && next_frame.is_none() {
            return Err(decoders.take_fault().unwrap_or(Error::new("no picture in it can be decoded")));
        }
        let damage = decoders.take_sound_fault().map(|error| format!("playing without sound: {error}"));
        let mut segment = Self {
            decoders,
            cut,
            position: cut.start,
            picture: None,
            frame_end: cut.start,
            frame_middle: cut.start,
            next_frame,
            has_picture,
            is_still: false,
            first: None,
            ending: None,
            damage,
        };
        if has_picture {
            segment.find_first_frame()?;
        }
        // Starting in mid-stream always leaves something undecodable.
        segment.decoders.decode_sound(segment.position)?;
        segment.decoders.take_fault();
        segment.first = Some(segment.cut_piece()?.ok_or_else(|| segment.nothing_to_play())?);
        Ok(segment)
    }

    /// Decoders whose first picture is no later than `start`, if the file has such a one.
    fn decode_from(
        mut demuxed: Demuxed,
        file: &MediaFile,
        reading: &Reading,
        start: SourceTime,
    ) -> Result<(Decoders, Option<TimedPicture>), Error> {
        let mut from = start;
        loop {
            let mut decoders = Decoders::open(file, reading, demuxed.0, start)?;
            let first = decoders.next_picture()?;
            let is_late = decoders.demuxer().tracks[0].is_video
                && first.as_ref().is_none_or(|first| first.time > start);
            if !is_late || from <= SourceTime::ZERO || start - from > MOST_RUN_UP {
                return Ok((decoders, first));
            }
            // With intra refresh, a picture is whole only some time after its key frame.
            from = from - (start - from).max(Span::millis(2000));
            drop(decoders);
            demuxed = Demuxed::open(file, reading, from)?;
        }
    }

    fn find_first_frame(&mut self) -> Result<(), Error> {
        let mut time = self.advance()?;
        self.is_still = self.next_frame.is_none() && self.decoders.demuxer().is_image();
        if self.is_still {
            (self.position, self.cut.end) = (time, None);
            return Ok(());
        }
        let wanted = self.cut.start;
        let out = self.cut.end;
        let is_in_cut = |next: &TimedPicture| out.is_none_or(|out| middle(next, next.end) <= out);
        while self.frame_middle <= wanted && self.next_frame.as_ref().is_some_and(is_in_cut) {
            time = self.advance()?;
        }
        // The first picture is held over sound that leads it, and the last over sound that goes on.
        let is_lead_in = time - wanted > self.frame_middle - time && !self.cut.picture_rules;
        self.position = if is_lead_in || wanted > self.frame_end { wanted } else { time };
        Ok(())
    }

    /// Makes the next frame the current one, and returns its time.
    fn advance(&mut self) -> Result<SourceTime, Error> {
        let frame = self.next_frame.take().expect("callers check");
        let last_likely =
            SourceTime::at(self.duration().unwrap_or(Span::millis(i64::MAX))).max(frame.time) + MOST_STRAY;
        self.next_frame = self.decoders.next_picture()?.filter(|next| next.time < last_likely);
        self.frame_end = self.next_frame.as_ref().map_or(frame.end, |next| next.time);
        self.frame_middle = middle(&frame, self.frame_end);
        self.picture = Some(frame.picture);
        Ok(frame.time)
    }

    fn nothing_to_play(&mut self) -> Error {
        match (self.decoders.take_fault(), self.duration()) {
            (Some(fault), _) => fault,
            _ if self.cut.start == SourceTime::ZERO => Error::new("nothing in it can be decoded"),
            (_, duration) => {
                let lasts = duration
                    .map(|duration| format!("; it lasts {:.3} s", duration.seconds()))
                    .unwrap_or_default();
                Error::new(format!("it has nothing at {} s{lasts}", self.cut.start.seconds()))
            }
        }
    }

    /// `None` once it is over; [`ending`](Self::ending) then says how.
    pub fn next_piece(&mut self) -> Result<Option<Piece>, Error> {
        self.first.take().map_or_else(|| self.cut_piece(), |first| Ok(Some(first)))
    }

    fn cut_piece(&mut self) -> Result<Option<Piece>, Error> {
        let start = self.position;
        let end = match self.piece_end()? {
            Ok(end) => end,
            Err(ending) => {
                self.finish(ending);
                return Ok(None);
            }
        };
        self.decoders.decode_sound(end)?;
        if let Some(fault) = self.decoders.take_fault() {
            self.damage = Some(format!("damaged near {:.1} s: {fault}", start.seconds()));
        }
        self.position = end;
        Ok(Some(Piece {
            start,
            end,
            picture: self.picture.take(),
            sounds: self.decoders.take_sound(start, end),
            subtitles: self.decoders.take_subtitles(start, end)?,
        }))
    }

    fn piece_end(&mut self) -> Result<Result<SourceTime, Ending>, Error> {
        let start = self.position;
        if start >= self.frame_end && self.next_frame.is_some() {
            self.advance()?;
            if self.cut.end.is_some_and(|out| self.frame_middle > out) {
                return Ok(Err(Ending::OutPoint));
            }
        }
        if start < self.frame_end {
            return Ok(Ok(if self.frame_end - start > PIECE * 1.5 { start + PIECE } else { self.frame_end }));
        }
        if self.is_still {
            return Ok(Err(Ending::Still));
        }
        if self.has_picture && self.cut.picture_rules {
            return Ok(Err(Ending::EndOfFile));
        }

        let out = self.cut.end.unwrap_or(start + PIECE).min(start + PIECE);
        let sound_end = self.decoders.decode_sound(out + PADDING)?.map(|end| {
            let claimed = self.duration().map(SourceTime::at);
            let is_padded = |&real: &SourceTime| end > real && end - real < PADDING;
            [Some(self.frame_end).filter(|_| self.has_picture), claimed]
                .into_iter()
                .flatten()
                .find(is_padded)
                .unwrap_or(end)
        });
        Ok(match sound_end {
            Some(end) if end <= start => Err(Ending::EndOfFile),
            _ if out <= start => Err(Ending::OutPoint),
            end => Ok(end.map_or(out, |end| end.min(out))),
        })
    }

    fn finish(&mut self, ending: Ending) {
        self.ending = Some(ending);
        let is_whole_file = ending == Ending::EndOfFile && !self.decoders.demuxer().may_jump();
        let claimed =
            if self.cut.picture_rules { self.decoders.demuxer().tracks[0].duration } else { self.duration() };
        let reached = self.position.since_zero();
        if let Some(error) =
            claimed.filter(|_| is_whole_file).and_then(|claimed| ended_early(reached, claimed))
        {
            self.damage = Some(error);
        } else if ending == Ending::EndOfFile && self.demuxer().is_truncated {
            self.damage = Some(format!("truncated: it ends at {:.1} s", reached.seconds()));
        }
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Of the whole file, as it claims. A still has none.
    pub fn duration(&self) -> Option<Span> {
        self.decoders.demuxer().duration.filter(|_| !self.is_still)
    }

    /// Given one of its pictures.
    pub(super) fn video_facts(&self, picture: &DecodedPicture) -> Option<VideoFacts> {
        self.decoders.video_facts(&picture.format())
    }

    pub(super) fn demuxer(&self) -> &Demuxer {
        self.decoders.demuxer()
    }

    /// Whether dropping it leaves a hardware decoder that another pass can start on at once.
    pub fn leaves_decoder(&self) -> bool {
        self.decoders.leave_decoder()
    }

    pub fn is_still(&self) -> bool {
        self.is_still
    }

    /// What has been found wrong since the last call.
    pub fn take_damage(&mut self) -> Option<String> {
        self.damage.take()
    }
}

fn middle(frame: &TimedPicture, end: SourceTime) -> SourceTime {
    frame.frame_middle.unwrap_or(frame.time + (end - frame.time) / 2)
}
