//! Plays a channel's recording for a route with a long delay. A worker decodes a little ahead of the playhead, which is
//! the wall clock less the delay. It never waits for the route: frames that nobody takes are dropped as they grow old.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use lamina_common::{WallClock, about, contain, spawn_codec};
use lamina_device::Intake;
use lamina_engine::{RecordedFrame, RouteFrame, RouteSupply};
use lamina_gpu::Picture;
use lamina_library::{DelayFolder, DelayPart};
use lamina_media::{Cut, Decoding, MediaFile, Segment};
use lamina_model::Error;
use lamina_model::scte35::Section;
use lamina_model::settings::{Reading, RouteSource};
use lamina_model::sound::{Sound, SoundFormat};
use lamina_model::time::{Rate, SourceTime};
use parking_lot::Mutex;

use super::wishes::Wish;
use crate::opener::Opener;

/// Time to open the next part.
const AHEAD: Duration = Duration::from_millis(500);
/// A route gets each frame this early, and keeps the exact time itself.
const HANDED_AHEAD: Duration = Duration::from_millis(100);
/// It shows a frame up to two frames after the playhead has passed it, and holds the last no longer than this.
const GRACE: Duration = Duration::from_millis(200);
/// A decoder that is further behind the playhead skips to it.
const MOST_BEHIND: Duration = Duration::from_secs(1);
const LOOK_EVERY: Duration = Duration::from_millis(50);
const OPEN_WITHIN: Duration = Duration::from_secs(2);

type Frame = RecordedFrame<Picture>;

struct Shared {
    wish: Arc<Wish>,
    clock: Arc<WallClock>,
    stop: Arc<AtomicBool>,
    decoded: Mutex<Decoded>,
}

#[derive(Default)]
struct Decoded {
    frames: VecDeque<(Range<Timestamp>, Frame)>,
    /// The latest stretch without a gap.
    unbroken: Range<Timestamp>,
    /// Why the recording of this time does not play, if there is one.
    fault: Option<String>,
}

impl Shared {
    fn playhead(&self) -> Timestamp {
        self.clock.now() - self.wish.delay
    }
}

/// Returns once it has what is due now, or knows that there is nothing.
pub(super) fn open(opener: &Opener, route: &RouteSource) -> Result<Box<dyn RouteSupply<Picture>>, Error> {
    let (wish, clock) = (opener.sources.router.wishes.add(route), opener.sources.clock.clone());
    let shared = Arc::new(Shared { wish, clock, stop: Arc::default(), decoded: Mutex::default() });
    let ((intake, decoding), (opening, opened)) = (Intake::open(&opener.device, false), flume::bounded(0));
    let decoding = decoding.sharing(opener.priority.clone());
    let worker = Worker { shared: shared.clone(), intake, decoding, opening: Some(opening) };
    let _about = about::layer(opener.channel, opener.into.layer());
    spawn_codec("decode", move || worker.run())?;
    let _ = opened.recv_timeout(OPEN_WITHIN);
    Ok(Box::new(Supply { shared, last: None }))
}

struct Supply {
    shared: Arc<Shared>,
    /// When the frame that was handed over last ends, and a blank one to follow it if no other does.
    last: Option<(Timestamp, Frame)>,
}

fn blank(epoch: Timestamp, rate: Rate, frame: u64) -> Frame {
    let (pictures, sounds, captions, cues) = Default::default();
    Frame { epoch, rate, frame, pictures, sounds, captions, cues }
}

impl RouteSupply<Picture> for Supply {
    fn poll(&mut self) -> Option<RouteFrame<Picture>> {
        let (playhead, frames) = (self.shared.playhead(), &mut self.shared.decoded.lock().frames);
        if frames.front().is_none_or(|(time, _)| time.start > playhead + HANDED_AHEAD) {
            return self.last.take_if(|(end, _)| *end + GRACE < playhead).map(|(_, blank)| blank.into());
        }
        let (time, frame) = frames.pop_front()?;
        self.last = Some((time.end, blank(frame.epoch, frame.rate, frame.frame + 1)));
        Some(frame.into())
    }

    fn error(&self) -> Option<String> {
        let (playhead, decoded) = (self.shared.playhead(), self.shared.decoded.lock());
        if (decoded.unbroken.start..decoded.unbroken.end + GRACE).contains(&playhead) {
            return None;
        }
        let Wish { recorded: (channel, _), delay, fault, .. } = &*self.shared.wish;
        Some(match (&decoded.fault, &*fault.lock()) {
            (Some(fault), _) => format!("the recording of channel `{channel}` cannot be played: {fault}"),
            (_, Some(fault)) => format!("channel `{channel}` cannot be recorded: {fault}"),
            _ => format!("channel `{channel}` was not being recorded {} s ago", delay.as_secs_f64()),
        })
    }
}

impl Drop for Supply {
    /// The worker notices, and closes everything on its own thread.
    fn drop(&mut self) {
        self.shared.stop.store(true, Ordering::Relaxed);
    }
}

struct Worker {
    shared: Arc<Shared>,
    intake: Arc<Intake>,
    decoding: Decoding,
    /// Dropped when it first has time to rest.
    opening: Option<flume::Sender<()>>,
}

impl Worker {
    fn run(mut self) {
        let mut read_to = Timestamp::UNIX_EPOCH;
        while !self.is_stopped() {
            let playhead = self.shared.playhead();
            if read_to + MOST_BEHIND < playhead {
                read_to = playhead - GRACE;
            }
            let found =
                self.shared.wish.folder().and_then(|folder| Some((folder.part_from(read_to)?, folder)));
            let Some((part, folder)) = found.filter(|(part, _)| part.start() < playhead + 2 * AHEAD) else {
                if read_to < playhead {
                    self.shared.decoded.lock().fault = None;
                }
                self.rest(GRACE);
                continue;
            };
            let play = || self.play(&folder, &part, read_to).map_err(|error| error.to_string());
            let fault = contain("decoder", play).flatten().err().filter(|_| !self.is_stopped());
            let before = std::mem::replace(&mut self.shared.decoded.lock().fault, fault.clone());
            if let Some(reason) = fault.filter(|_| before.is_none()) {
                tracing::warn!(reason, "a part of a delayed route cannot be played");
            }
            read_to = part.end();
        }
    }

    fn is_stopped(&self) -> bool {
        self.shared.stop.load(Ordering::Relaxed)
    }

    fn rest(&mut self, pause: Duration) {
        self.opening = None;
        thread::sleep(pause);
    }

    fn play(
        &mut self,
        folder: &DelayFolder,
        part: &DelayPart,
        from: Timestamp,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let mut file = MediaFile::open(&folder.media(part), self.shared.stop.clone())?;
        file.decode_with(self.decoding.clone());
        let (rate, first_sample) = (part.rate, part.rate.samples_before(part.first_frame) as i64);
        let skipped = rate.frame_at(from.duration_since(part.start()).try_into().unwrap_or_default());
        let cut = Cut { start: SourceTime::at(rate.span(skipped as i64)), end: None, picture_rules: false };
        let mut segment = Segment::open(&file, &Reading::default(), cut)?;
        let mut frame = blank(part.epoch, rate, part.first_frame + skipped);
        let mut held = None;
        while let Some(piece) = segment.next_piece()? {
            // A piece may be a second field.
            let number = part.first_frame + (piece.start.seconds() * rate.per_second() + 0.25) as u64;
            if number > frame.frame {
                let whole = std::mem::replace(&mut frame, blank(part.epoch, rate, number));
                self.send(part, (whole, number), &mut held)?;
            }
            if number >= part.end_frame {
                return Ok(());
            }
            if let Some(picture) = piece.picture {
                frame.captions.extend(&picture.captions);
                frame.pictures.push(self.intake.picture(&picture)?);
            }
            // The file does not say which speakers its channels are for.
            frame.sounds.extend(piece.sounds.into_iter().map(|sound| {
                let format = SoundFormat { channels: sound.speakers.len(), layout: part.layout };
                Sound::new(first_sample + sound.start, format, sound.samples)
            }));
        }
        let end_frame = frame.frame + 1;
        Ok(self.send(part, (frame, end_frame), &mut held)?)
    }

    /// The `held` picture stands in for one that the encoder has shed.
    fn send(
        &mut self,
        part: &DelayPart,
        (mut frame, end_frame): (Frame, u64),
        held: &mut Option<Picture>,
    ) -> Result<(), &'static str> {
        if frame.pictures.is_empty() {
            frame.pictures.extend(held.take());
        }
        *held = frame.pictures.last().cloned();
        let cues = part.cues.iter().filter(|cue| (frame.frame..end_frame).contains(&cue.sent_frame));
        frame.cues =
            cues.filter_map(|cue| Some((cue.splice_frame, Section::from_hex(&cue.section)?))).collect();
        let time = part.time_of(frame.frame)..part.time_of(end_frame);
        while time.start > self.shared.playhead() + AHEAD && !self.is_stopped() {
            self.rest(LOOK_EVERY);
        }
        let playhead = self.shared.playhead();
        if self.is_stopped() || time.end + 2 * MOST_BEHIND < playhead {
            return Err("it is not decoded in time");
        }
        let decoded = &mut *self.shared.decoded.lock();
        let goes_on = time.start <= decoded.unbroken.end + AHEAD;
        decoded.unbroken = if goes_on { decoded.unbroken.start } else { time.start }..time.end;
        decoded.frames.retain(|(time, _)| time.end + GRACE > playhead);
        decoded.frames.push_back((time, frame));
        Ok(())
    }
}
