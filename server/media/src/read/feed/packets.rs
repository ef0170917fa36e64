//! The tracks of a sender whose protocol FFmpeg does not speak.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ffmpeg_next::codec::Id;
use ffmpeg_next::packet::Flags;
use ffmpeg_next::{Packet, Rational};
use lamina_model::packets::{Coding, FeedPacket, PacketSource};
use lamina_model::settings::StreamSource;
use lamina_model::time::{SAMPLE_RATE, SourceTime, Span};

use super::Tracks;
use crate::Error;
use crate::network::{CONNECT_WITHIN, Watchdog, causes};
use crate::read::tracks::{Coded, Track, check_size};

const POLL: Duration = Duration::from_millis(50);
const TICKS_PER_SECOND: i32 = 1_000_000;
/// Stamps that run this far ahead of the clock, or of the other track's, have jumped.
const JUMP: Span = Span::millis(1000);

/// RTP carries none. This says stereo at 48 kHz, with nothing to skip.
const OPUS_HEADER: &[u8] = b"OpusHead\x01\x02\0\0\x80\xbb\0\0\0\0\0";

pub(super) struct Packets {
    sender: Box<dyn PacketSource>,
    watchdog: Watchdog,
    first: Option<FeedPacket>,
    /// Of the sound, and of the picture.
    tracks: [Option<(Coding, Arc<Track>)>; 2],
    timeline: Timeline,
    began: Instant,
}

impl Packets {
    pub fn new(
        sender: Box<dyn PacketSource>,
        source: &StreamSource,
        watchdog: Watchdog,
    ) -> Result<Self, Error> {
        watchdog.allow(CONNECT_WITHIN);
        let (first, tracks, timeline) = Default::default();
        let mut packets = Self { sender, watchdog, first, tracks, timeline, began: Instant::now() };
        let lacks_a_caller = |packets: &Self| source.url.listens() && packets.watchdog.has_expired();
        packets.first =
            Some(packets.next().map_err(|error| {
                if lacks_a_caller(&packets) { Error::new(causes::NO_CALLER) } else { error }
            })?);
        Ok(packets)
    }

    fn next(&mut self) -> Result<FeedPacket, Error> {
        while !self.watchdog.has_expired() {
            if let Some(packet) = self.sender.next(POLL).map_err(Error::new)? {
                return Ok(packet);
            }
        }
        Err(Error::new(self.watchdog.timed_out()))
    }

    fn track(&self, coding: Coding) -> Result<Track, Error> {
        let sound = |codec, header, sample_rate: u32, channels: usize| {
            Track::bare(codec, header, |raw| {
                (raw.sample_rate, raw.ch_layout.nb_channels) = (sample_rate as i32, channels as i32)
            })
        };
        let track = match coding {
            Coding::H264 => Track::bare(Id::H264, &[], |_| {}),
            Coding::Vp8 => Track::bare(Id::VP8, &[], |_| {}),
            Coding::Opus => sound(Id::OPUS, OPUS_HEADER, SAMPLE_RATE, 2),
            Coding::Pcm { sample_rate, channels } => sound(Id::PCM_F32LE, &[], sample_rate, channels),
            Coding::Studio(codec_name, format) => {
                check_size(format.picture.width.into(), format.picture.height.into())?;
                let studio = self.sender.decoder().map(|decode| (format, decode));
                Track { codec_name, rate: format.rate, studio, ..Track::bare(Id::RAWVIDEO, &[], |_| {}) }
            }
        };
        Ok(Track { time_base: Rational(1, TICKS_PER_SECOND), ..track })
    }
}

impl Tracks for Packets {
    fn read(&mut self) -> Result<Option<Coded>, Error> {
        let FeedPacket { stamp, coding, is_key, bytes } =
            self.first.take().map_or_else(|| self.next(), Ok)?;
        let index = usize::from(!matches!(coding, Coding::Opus | Coding::Pcm { .. }));
        let track = match self.tracks[index].take().filter(|(known, _)| *known == coding) {
            Some((_, track)) => track,
            None => self.track(coding)?.into(),
        };
        let (time, mut packet) =
            (self.timeline.place(index, stamp, self.began.elapsed().into()), Packet::copy(&bytes));
        packet.set_pts(Some(time.to_ticks(TICKS_PER_SECOND.into())));
        packet.set_dts(packet.pts());
        packet.set_flags(if is_key { Flags::KEY } else { Flags::empty() });
        Ok(Some(Coded::new(&self.tracks[index].insert((coding, track)).1, packet)))
    }

    fn has_track(&self, is_video: bool) -> bool {
        self.tracks[usize::from(is_video)].is_some()
    }

    fn last_sound_jump(&self) -> Option<SourceTime> {
        self.timeline.sound_jump.map(SourceTime::at)
    }

    fn sender(&mut self) -> Option<&mut dyn PacketSource> {
        Some(&mut *self.sender)
    }
}

#[derive(Clone, Copy)]
struct Placed {
    /// From its stamp to its time.
    offset: Span,
    time: Span,
    arrival: Span,
}

/// Takes the jumps out of a sender's stamps, and keeps its two tracks together across them.
#[derive(Default)]
struct Timeline {
    last: [Option<Placed>; 2],
    sound_jump: Option<Span>,
}

impl Timeline {
    fn place(&mut self, track: usize, stamp: Span, arrival: Span) -> Span {
        let (own, other) = (self.last[track], self.last[1 - track]);
        let expected = |last: Placed| last.time + (arrival - last.arrival);
        let is_later = |time: Span| own.is_none_or(|own| time > own.time);
        // What has been held up on its way is late, and has not jumped.
        let goes_on =
            own.filter(|&own| is_later(stamp + own.offset) && stamp + own.offset < expected(own) + JUMP);
        let follows = other.filter(|&other| {
            is_later(stamp + other.offset) && (stamp + other.offset - expected(other)).abs() < JUMP
        });
        let afresh = || own.or(other).map_or(Span::ZERO, expected) + Span::micros(10) - stamp;
        let offset = goes_on.or(follows).map_or_else(afresh, |last| last.offset);
        if track == 0 && own.is_some() && goes_on.is_none() {
            self.sound_jump = Some(stamp + offset);
        }
        self.last[track].insert(Placed { offset, time: stamp + offset, arrival }).time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_tracks_go_on_together_across_any_jump() {
        for seed in 0..50 {
            let (random, mut timeline) = (&mut fastrand::Rng::with_seed(seed), Timeline::default());
            let (mut origin, mut last) = (random.i64(-1 << 40..1 << 40), Span::millis(-40));
            for now in (0..8000).step_by(40) {
                origin += if random.u8(..30) == 0 {
                    random.i64(2000..1 << 30) * if random.bool() { 1 } else { -1 }
                } else {
                    0
                };
                let [sound, picture] = [0, 1].map(|track| {
                    timeline.place(track, Span::millis(origin + now), Span::millis(now + random.i64(0..5)))
                });
                assert!(
                    sound == picture && (picture - last - Span::millis(40)).abs() < Span::millis(6),
                    "seed {seed}, at {now} ms"
                );
                last = picture;
            }
        }
    }
}
