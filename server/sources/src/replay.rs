//! Opens a replay. Its worker keeps the frames around the playhead decoded, further in the direction that it is going.
//!
//! It decodes in software, since making a hardware decoder takes longer than the few frames from a key frame do.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_common::{about, contain, spawn_codec};
use lamina_device::Intake;
use lamina_engine::{KeptFrame, Player, Replay, ReplaySupply};
use lamina_gpu::Picture;
use lamina_library::{KeptPart, ReplayFolder};
use lamina_media::{DecodedPicture, Decoding, KeptDecoder, Priority};
use lamina_model::Error;
use lamina_model::settings::ReplaySource;
use lamina_model::sound::Sound;
use lamina_model::time::{SourceTime, Span, WallTime};
use parking_lot::Mutex;

use crate::opener::Opener;

/// At real time and below. A faster replay has that much more.
const AHEAD: Span = Span::millis(200);
/// Enough to step either way at once.
const BEHIND: Span = Span::millis(80);
/// A key frame's whole group is kept, so that going backwards decodes none twice.
const GROUP: Span = Span::millis(250);
/// At the end of the buffer, and otherwise.
const LOOK_EVERY: [Duration; 2] = [Duration::from_millis(5), Duration::from_millis(200)];
const OPEN_WITHIN: Duration = Duration::from_secs(10);
/// Keeps a time off the edge between two frames.
const INSIDE: Span = Span::millis(1);

type Frame = KeptFrame<Picture>;
type Fault = Box<dyn std::error::Error>;

impl Opener<'_> {
    /// `elapsed` after it was `at` that instant, or at its start. Returns once that frame has been decoded.
    pub fn replay(
        &self,
        source: &ReplaySource,
        at: Option<WallTime>,
        elapsed: Span,
    ) -> Result<Player<Picture>, Error> {
        self.prepare_for(source.retime)?;
        let folder = self.sources.replays.find(&source.channel, source.output.as_deref())?;
        let (start, held) = match (at, source.from) {
            (Some(at), _) => folder.holding("channel", |end| at.min(end))?,
            (_, Some(from)) => folder.holding("from", |_| from.into())?,
            _ => {
                folder.holding("back_s", |end| end - Span::from_seconds(source.back_s.unwrap_or_default()))?
            }
        };
        let last = source.until.map_or(held.end, |until| held.end.min(until.into()).max(start));
        let start = (start + elapsed * source.speed).min(last).max(held.start);
        let state = State {
            wanted: (start, source.speed, 1),
            settled: 0,
            frames: BTreeMap::new(),
            held,
            picture_length: Span::ZERO,
            error: None,
        };
        let (state, (wake, woken), (opening, opened)) =
            (Arc::new(Mutex::new(state)), flume::bounded(1), flume::bounded::<()>(0));
        let (intake, _) = Intake::open(&self.device, false);
        let worker =
            Worker { state: state.clone(), folder, intake, priority: self.priority.clone(), run: None };
        let _about = about::layer(self.channel, self.into.layer());
        spawn_codec("decode", move || worker.run(&woken, opening))?;
        let _ = opened.recv_timeout(OPEN_WITHIN);
        if let Some(error) = state.lock().error.take() {
            return Err(Error::conflict(format!("the replay cannot be played: {error}")));
        }
        Ok(Player::Replay(Box::new(Replay::new(Box::new(Supply { state, wake }), source.clone(), start))))
    }
}

/// Nobody holds its lock for longer than a copy takes.
struct State {
    /// The instant, the speed, and a count of such wishes.
    wanted: (WallTime, f64, u64),
    /// The last of them that has been met.
    settled: u64,
    /// By their starts.
    frames: BTreeMap<WallTime, Arc<Frame>>,
    held: Range<WallTime>,
    picture_length: Span,
    error: Option<String>,
}

impl State {
    fn frame_at(&self, time: WallTime) -> Option<&Arc<Frame>> {
        self.frames.range(..=time).next_back().map(|(_, frame)| frame).filter(|frame| time < frame.time.end)
    }

    /// The soonest needed of what is not decoded, from `at` to `by` away.
    fn missing(&self, at: WallTime, by: Span) -> Option<WallTime> {
        let mut time = (at + INSIDE).min(self.held.end - INSIDE).max(self.held.start);
        while (time - at).abs() <= by.abs() + INSIDE && self.held.contains(&time) {
            let Some(frame) = self.frame_at(time) else { return Some(time) };
            time = if by < Span::ZERO { frame.time.start - INSIDE } else { frame.time.end + INSIDE };
        }
        None
    }
}

/// The worker ends as this is dropped.
struct Supply {
    state: Arc<Mutex<State>>,
    wake: flume::Sender<()>,
}

impl ReplaySupply<Picture> for Supply {
    fn want(&mut self, at: WallTime, speed: f64) {
        let wanted = &mut self.state.lock().wanted;
        *wanted = (at, speed, wanted.2 + 1);
        let _ = self.wake.try_send(());
    }

    fn is_settled(&self) -> bool {
        let state = self.state.lock();
        state.settled == state.wanted.2 || self.wake.is_disconnected()
    }

    fn frame_at(&self, time: WallTime) -> Option<Arc<Frame>> {
        self.state.lock().frame_at(time).cloned()
    }

    fn held(&self) -> Range<WallTime> {
        self.state.lock().held.clone()
    }

    fn picture_length(&self) -> Span {
        self.state.lock().picture_length
    }

    fn error(&self) -> Option<String> {
        self.state.lock().error.clone()
    }
}

/// A decoder on its way through a part.
struct Run {
    part: KeptPart,
    decoder: KeptDecoder,
    /// The frame that it takes next.
    next: u64,
    /// Those that it has taken, and whose pictures may not all be out.
    waiting: BTreeMap<u64, Frame>,
}

struct Worker {
    state: Arc<Mutex<State>>,
    folder: ReplayFolder,
    intake: Arc<Intake>,
    priority: Priority,
    run: Option<Run>,
}

impl Worker {
    fn run(mut self, woken: &flume::Receiver<()>, opening: flume::Sender<()>) {
        let (mut opening, mut looked) = (Some(opening), Instant::now());
        while !woken.is_disconnected() {
            let ((at, speed, wish), held) = {
                let state = self.state.lock();
                (state.wanted, state.held.clone())
            };
            let ahead = AHEAD * speed.abs().max(1.0) + self.state.lock().picture_length * 2.0;
            let is_near_end = at + ahead >= held.end;
            if is_near_end || looked.elapsed() >= LOOK_EVERY[1] {
                looked = Instant::now();
                self.folder.held().into_iter().for_each(|held| self.state.lock().held = held);
            }
            let [first, second] = if speed < 0.0 { [-ahead, BEHIND] } else { [ahead, -BEHIND] };
            let mut state = self.state.lock();
            let kept = at + first.min(second) - if speed > 0.0 { Span::ZERO } else { GROUP }
                ..at + first.max(second) + GROUP;
            let stale = Vec::from_iter(
                state
                    .frames
                    .extract_if(.., |_, frame| frame.time.end < kept.start || frame.time.start > kept.end),
            );
            // While it plays on, what lies behind is kept, and is not worth turning the decoder round for.
            let missing =
                state.missing(at, first).or_else(|| state.missing(at, second).filter(|_| speed == 0.0));
            if missing.is_none() {
                state.settled = wish;
            }
            drop((state, stale));
            match missing {
                Some(time) => self.decode_or_pass(time),
                None => drop(woken.recv_timeout(LOOK_EVERY[usize::from(!is_near_end)])),
            }
            opening.take();
        }
    }

    /// What cannot be decoded becomes a frame without a picture, so that it is played through.
    fn decode_or_pass(&mut self, time: WallTime) {
        let error =
            contain("decoder", || self.decode(time).map_err(|error| error.to_string())).flatten().err();
        self.run.take_if(|_| error.is_some());
        let mut state = self.state.lock();
        if state.frame_at(time).is_none() {
            let time = time - INSIDE..time - INSIDE + state.picture_length.max(Span::millis(20));
            state.frames.insert(time.start, Frame { time, pictures: Vec::new(), sound: None }.into());
        }
        state.error = error;
    }

    fn decode(&mut self, time: WallTime) -> Result<(), Fault> {
        let goes_on = |run: &Run| {
            let frame = run.part.format.frame_at(time);
            run.part.frames().contains(&frame)
                && (run.waiting.contains_key(&frame) || (run.next..run.next + 4).contains(&frame))
        };
        let mut run = match self.run.take().filter(goes_on) {
            Some(run) => run,
            None => match self.folder.part_at(time) {
                Ok(part) => {
                    let decoder = KeptDecoder::new(
                        &part.format.codec,
                        part.format.rate,
                        Decoding::new(None, self.intake.clone(), false).sharing(self.priority.clone()),
                    );
                    Run {
                        next: part.read(part.format.frame_at(time))?.key_frame,
                        part,
                        decoder,
                        waiting: BTreeMap::new(),
                    }
                }
                Err(gap) => {
                    self.state
                        .lock()
                        .frames
                        .insert(gap.start, Frame { time: gap, pictures: Vec::new(), sound: None }.into());
                    return Ok(());
                }
            },
        };
        let wanted = run.part.format.frame_at(time);
        while run.next <= wanted || run.waiting.contains_key(&wanted) {
            if !run.part.frames().contains(&run.next) {
                let pictures = run.decoder.decode(None)?;
                return self.hand_over(&mut run, pictures, true);
            }
            let (frame, format) = (run.next, &run.part.format);
            let stored = run.part.read(frame)?;
            let first_sample =
                WallTime::from(format.epoch).sample() + format.rate.samples_before(frame) as i64;
            let sound = Some(Sound::new(first_sample, format.sound_format(), stored.sound));
            run.waiting.insert(
                frame,
                Frame { time: format.time_of(frame)..format.time_of(frame + 1), pictures: Vec::new(), sound },
            );
            run.next += 1;
            if !stored.picture.is_empty() {
                let pictures =
                    run.decoder.decode(Some((frame, &stored.picture, stored.key_frame == frame)))?;
                self.hand_over(&mut run, pictures, false)?;
            }
        }
        self.run = Some(run);
        Ok(())
    }

    /// With the frames before them, whose pictures were shed.
    fn hand_over(
        &self,
        run: &mut Run,
        pictures: Vec<(SourceTime, DecodedPicture)>,
        is_last: bool,
    ) -> Result<(), Fault> {
        let mut done = if is_last { u64::MAX } else { 0 };
        for (time, decoded) in pictures {
            // It may be a second field.
            let number = (time.seconds() * run.part.format.rate.per_second() + 0.25) as u64;
            let picture = self.intake.picture(&decoded)?;
            run.waiting.entry(number).and_modify(|frame| frame.pictures.push(picture));
            done = done.max(number + 1);
        }
        let mut state = self.state.lock();
        for (_, frame) in run.waiting.extract_if(..done, |_, _| true) {
            state.picture_length = (frame.time.end - frame.time.start) / frame.pictures.len().max(1) as i64;
            state.frames.entry(frame.time.start).or_insert(frame.into());
        }
        Ok(())
    }
}
