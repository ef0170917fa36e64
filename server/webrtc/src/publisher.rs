//! Puts a publisher's two tracks on one clock, and gets its picture going again after a loss.

use std::time::{Duration, Instant, UNIX_EPOCH};

use lamina_model::Error;
use lamina_model::packets::{Coding, FeedPacket};
use lamina_model::time::Span;
use str0m::Rtc;
use str0m::format::Codec;
use str0m::media::{KeyframeRequestKind, MediaData, MediaTime, Mid};

use crate::publications::Publication;

const ASK_EVERY: Duration = Duration::from_millis(500);

pub(crate) struct Publisher {
    publication: Publication,
    picture: Option<Mid>,
    clock: CommonClock,
    began: Instant,
    /// Pictures are held back until one comes.
    needs_key_frame: bool,
    asked: Option<Instant>,
}

fn span(time: MediaTime) -> Span {
    Span::ticks(time.numer() as i64, 1, time.denom().into())
}

impl Publisher {
    pub fn new(name: &str, picture: Option<Mid>) -> Result<Self, Error> {
        let (publication, clock) = (Publication::claim(name)?, CommonClock::default());
        Ok(Self { publication, picture, clock, began: Instant::now(), needs_key_frame: true, asked: None })
    }

    pub fn take(&mut self, data: &MediaData) {
        let coding = match data.params.spec().codec {
            Codec::H264 => Coding::H264,
            Codec::Vp8 => Coding::Vp8,
            Codec::Opus => Coding::Opus,
            _ => return,
        };
        let is_picture = coding != Coding::Opus;
        let report = data.last_sender_info.and_then(|report| {
            let wall = Span::from(report.ntp_time.duration_since(UNIX_EPOCH).ok()?);
            // A report has only the low 32 bits of its track's time.
            let ahead = (report.rtp_time.numer() as u32).wrapping_sub(data.time.numer() as u32) as i32;
            Some(wall - span(data.time) - Span::ticks(ahead.into(), 1, data.time.denom().into()))
        });
        let arrival = data.network_time.saturating_duration_since(self.began).into();
        let stamp = self.clock.place(is_picture, span(data.time), arrival, report);
        if is_picture {
            self.needs_key_frame = !data.is_keyframe() && (self.needs_key_frame || !data.contiguous);
        }
        if !is_picture || !self.needs_key_frame {
            self.publication.send(|| FeedPacket {
                stamp,
                coding,
                is_key: !is_picture || data.is_keyframe(),
                bytes: data.data.to_vec(),
            });
        }
    }

    pub fn ask_if_needed(&mut self, rtc: &mut Rtc) {
        if self.asked.is_none_or(|asked| asked.elapsed() > ASK_EVERY)
            && rtc.is_connected()
            && (self.publication.take_wish() || self.needs_key_frame)
        {
            // It is refused until the first picture has come, and by a sender that takes no such requests.
            let _ = self
                .picture
                .and_then(|mid| rtc.writer(mid))
                .map(|mut writer| writer.request_keyframe(None, KeyframeRequestKind::Pli));
            self.asked = Some(Instant::now());
        }
    }
}

/// Each track's time starts anywhere. They are lined up by their arrival, until the sender's reports say how they lie.
#[derive(Default)]
struct CommonClock {
    /// For the sound and the picture, what takes the track's time to the common one, and to the sender's wall clock.
    offsets: [Option<Span>; 2],
    reported: [Option<Span>; 2],
    last_picture: Option<Span>,
}

impl CommonClock {
    /// Less than this cannot be seen, and more than that is a wrong report.
    const CORRECTIONS: std::ops::Range<Span> = Span::millis(15)..Span::millis(1000);

    fn place(&mut self, is_picture: bool, time: Span, arrival: Span, reported: Option<Span>) -> Span {
        let track = usize::from(is_picture);
        self.reported[track] = reported;
        let mut offset = *self.offsets[track].get_or_insert(arrival - time);
        if !is_picture {
            return time + offset;
        }
        // The picture gives way, since a step in the sound would be heard.
        if let (Some(of_sound), [Some(sound), Some(picture)]) = (self.offsets[0], self.reported)
            && Self::CORRECTIONS.contains(&(of_sound - sound + picture - offset).abs())
        {
            offset = *self.offsets[1].insert(of_sound - sound + picture);
        }
        let earliest = self.last_picture.map(|last| last + Span::millis(1));
        *self.last_picture.insert(earliest.map_or(time + offset, |earliest| earliest.max(time + offset)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_that_comes_late_is_lined_up_with_its_sound_and_never_goes_back() {
        let (mut clock, ms, mut last) = (CommonClock::default(), Span::millis, Span::millis(-1));
        for now in (0..2000).step_by(20) {
            let reported = |origin: i64| (now >= 1000).then(|| ms(500_000 - origin));
            let sound = clock.place(false, ms(70_000 + now), ms(now + 10), reported(70_000));
            let picture = clock.place(true, ms(3000 + now), ms(now + 130), reported(3000));
            assert!(picture > std::mem::replace(&mut last, picture));
            assert!(now < 1200 || picture == sound, "at {now} ms");
        }
    }
}
