//! A file's worker. It decodes segments into slices on one continuous timeline, a little ahead of the
//! playhead. A loop's next pass is opened on another thread while this one ends, so the join costs no time.

mod queue;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::thread::{JoinHandle, Thread};
use std::time::Duration;

use lamina_common::{about, contain, injected_fault, spawn, spawn_codec};
use lamina_device::Intake;
use lamina_engine::{Clip, Slice, Supplied, Supply};
use lamina_gpu::Picture;
use lamina_library::{Claim, Measures, blame_file, list_sequence};
use lamina_media::{Cut, Decoding, Demuxed, Ending, Growth, MediaFile, Piece, Priority, Segment};
use lamina_model::Error;
use lamina_model::settings::{Clock, FileSource, Invalid, Reading};
use lamina_model::sound::{Sound, SoundVersion};
use lamina_model::status::DecodePath;
use lamina_model::time::{SourceTime, Span, TimelineTime};

use self::queue::Queue;
use crate::loudness::LoudnessRequest;
use crate::opener::Opener;
use crate::read_ahead::QUEUE;

const OPEN_WITHIN: Duration = Duration::from_secs(60);
/// A growing file that is too short to open may well stay so.
const OPEN_GROWING_WITHIN: Duration = Duration::from_secs(10);
/// For its loudness. A longer file is leveled as a feed is, until that is known.
const MEASURE_WITHIN: Duration = Duration::from_secs(2);
/// How long before a pass ends the next is opened, since until then it only holds memory. An in point may lie deep
/// in a long GOP, and needs up to `TO_IN_POINT` more.
const OPEN_AHEAD: Span = Span::millis(1000);
const TO_IN_POINT: Span = Span::millis(3000);

/// Each pass opens the file again, so a shorter one would take a whole core.
const SHORTEST_LOOP: Span = Span::millis(15);
const TOO_SHORT: &str = "it is too short to loop; give it at least 15 ms";

/// Plays `source` from `start_s`.
pub(crate) fn start(opener: &Opener, source: &FileSource, start_s: f64) -> Result<Clip<Picture>, Error> {
    Ok(Clip::new(Box::new(start_worker(opener, source, start_s)?)))
}

/// Returns once it is ready for air.
fn start_worker(opener: &Opener, source: &FileSource, start_s: f64) -> Result<FileSupply, Error> {
    let sources = opener.sources;
    let unplayable = |reason: String| source.refuse(format!("cannot be played: {reason}"));
    let (slices, receiver) = flume::unbounded();
    let folder = sources.measures.folder(source.folder);
    let first = sources.measures.locate(source, Some(Duration::ZERO))?;
    first.fetch_all().map_err(unplayable)?;
    let _blame = blame_file(&first.real).map_err(unplayable)?;
    let pictures = source.sequence.map(|_| list_sequence(folder, &source.path)).transpose()?;
    let claim = opener.claim(pictures.clone().unwrap_or(vec![first.real.clone()]));
    let mut loudness = LoudnessRequest::new(sources.measures.clone(), sources.workers.clone(), source);
    if opener.settings.loudness_lufs.is_some() {
        loudness.wait_for(&opener.settings.sound_versions(), MEASURE_WITHIN);
    }
    let mut supply = FileSupply {
        slices: receiver,
        worker: None,
        stop: Arc::default(),
        is_soon: Arc::default(),
        growth: None,
        loudness,
        _claim: claim,
        _priority: opener.priority.clone(),
    };
    let mut file = first.open(supply.stop.clone()).map_err(unplayable)?;
    if let Some((sequence, pictures)) = source.sequence.zip(pictures) {
        file.play_as_sequence(sequence.rate, pictures);
    }
    supply.growth = source.growing.then(|| file.follow_growth());

    let (intake, decoding) = Intake::open(&opener.device, opener.clock == Clock::Manual);
    let decoding = decoding.sharing(opener.priority.clone());
    let (start, end) = (Span::from_seconds(source.in_s), source.out_s.map(Span::from_seconds));
    let is_joined = source.looped || opener.item_due.is_some();
    let decoding = if is_joined { decoding.joined(start, end) } else { decoding };
    let decoding = match opener.item_due {
        Some(due) => decoding.following(due),
        None => decoding,
    };
    file.decode_with(decoding.clone());
    file.decode_other_tracks(opener.other_tracks());
    file.decode_subtitles();
    let at = |seconds| SourceTime::at(Span::from_seconds(seconds));
    let (queue, prerolled) =
        Queue::new(opener, source, (slices, &supply), (intake.clone(), decoding.clone()));
    let worker = Worker {
        intake,
        decoding,
        speed: source.speed,
        told_path: None,
        file,
        path: source.name(),
        reading: source.reading(),
        cut: Cut { start: at(source.in_s), end: source.out_s.map(at), picture_rules: is_joined },
        loops: source.looped,
        queue,
        written_to: TimelineTime::ZERO,
        sound_written_to: 0,
        read_to: None,
    };
    let _about = about::layer(opener.channel, opener.into.layer());
    supply.worker = Some(spawn_codec("decode", move || worker.run(at(start_s)))?.thread().clone());
    let within = if source.growing { OPEN_GROWING_WITHIN } else { OPEN_WITHIN };
    let outcome =
        prerolled.recv_timeout(within).unwrap_or_else(|_| Err(format!("no frame came of it in {within:?}")));
    outcome.map_err(|reason| unplayable(first.transfer_error().unwrap_or(reason)))?;
    Ok(supply)
}

/// Decodes its first frame as a player would, with no device. Says whether that has a picture.
pub fn try_out(measures: &Measures, source: &FileSource) -> Result<bool, Invalid> {
    let folder = measures.folder(source.folder);
    let (located, at) =
        (measures.locate(source, None)?, |seconds| SourceTime::at(Span::from_seconds(seconds)));
    let pictures = source.sequence.map(|_| list_sequence(folder, &source.path)).transpose()?;
    let first = located.look(|mut file| {
        if let Some((sequence, pictures)) = source.sequence.zip(pictures) {
            file.play_as_sequence(sequence.rate, pictures);
        }
        let cut = Cut { start: at(source.in_s), end: source.out_s.map(at), picture_rules: true };
        Segment::open(&file, &source.reading(), cut)?.next_piece()
    });
    let first = first.map_err(|error| source.refuse(format!("cannot be played: {error}")))?;
    Ok(first.is_some_and(|piece| piece.picture.is_some()))
}

/// Of one whose passes last this long.
pub fn check_loop(source: &FileSource, pass: Span) -> Result<(), Invalid> {
    if source.looped && pass < SHORTEST_LOOP {
        return Err(source.refuse(format!("cannot be played: {TOO_SHORT}")));
    }
    Ok(())
}

struct FileSupply {
    slices: flume::Receiver<Supplied<Picture>>,
    worker: Option<Thread>,
    stop: Arc<AtomicBool>,
    is_soon: Arc<AtomicBool>,
    growth: Option<Growth>,
    loudness: LoudnessRequest,
    _claim: Claim,
    /// The layer keeps it after the worker has decoded the last frame.
    _priority: Priority,
}

impl Supply<Picture> for FileSupply {
    fn poll(&mut self) -> Option<Supplied<Picture>> {
        match self.slices.try_recv() {
            Err(flume::TryRecvError::Disconnected) => Some(Supplied::Failed("its decoder stopped".into())),
            received => {
                let worker = self.worker.as_ref().filter(|_| self.slices.len() < QUEUE);
                received.ok().inspect(|_| worker.into_iter().for_each(Thread::unpark))
            }
        }
    }

    fn is_dry(&self) -> bool {
        self.growth.as_ref().is_some_and(Growth::is_caught_up)
    }

    fn expect_soon(&mut self) {
        self.is_soon.store(true, Ordering::Relaxed);
    }

    fn loudness(&mut self, version: SoundVersion) -> Poll<Option<f64>> {
        self.loudness.read(version)
    }
}

impl Drop for FileSupply {
    /// The worker notices, and closes everything on its own thread.
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.worker.iter().for_each(Thread::unpark);
    }
}

/// Why a worker stops early.
enum Stop {
    Unwanted,
    TooShort,
    Failed(String),
}

impl<E: std::error::Error> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.to_string())
    }
}

enum NextPass {
    Demuxed(Box<Demuxed>),
    Decoding(Box<Segment>),
}

struct Worker {
    intake: Arc<Intake>,
    decoding: Decoding,
    /// As it was opened.
    speed: f64,
    told_path: Option<DecodePath>,
    file: MediaFile,
    path: String,
    reading: Reading,
    /// One whole pass.
    cut: Cut,
    loops: bool,
    queue: Queue,
    written_to: TimelineTime,
    sound_written_to: i64,
    /// In the file.
    read_to: Option<SourceTime>,
}

impl Worker {
    fn run(mut self, start: SourceTime) {
        let last = match self.play_through_crashes(start) {
            Ok(last) => last,
            Err(Stop::Unwanted) => return,
            Err(Stop::TooShort) if !self.queue.has_answered() => {
                return self.queue.answer(Err(TOO_SHORT.into()));
            }
            Err(Stop::TooShort) => Supplied::Failed(TOO_SHORT.into()),
            Err(Stop::Failed(reason)) if self.written_to == TimelineTime::ZERO => {
                return self.queue.answer(Err(reason));
            }
            Err(Stop::Failed(_)) if self.queue.is_unwanted() => return,
            Err(Stop::Failed(reason)) => {
                tracing::warn!(path = self.path, reason, "a file failed while playing");
                Supplied::Failed(reason)
            }
        };
        self.queue.finish(last);
    }

    /// A decoder that has crashed is opened again where it was, unless it crashes again before it has got anywhere.
    fn play_through_crashes(&mut self, start: SourceTime) -> Result<Supplied<Picture>, Stop> {
        let mut crashed_at = self.written_to;
        loop {
            let from = self.read_to.unwrap_or(start);
            match contain("decoder", || self.play(from)) {
                Ok(outcome) => return outcome,
                Err(reason) if std::mem::replace(&mut crashed_at, self.written_to) == self.written_to => {
                    return Err(Stop::Failed(reason));
                }
                Err(reason) => self.queue.send(Supplied::Damage(reason))?,
            }
        }
    }

    fn play(&mut self, start: SourceTime) -> Result<Supplied<Picture>, Stop> {
        let mut segment = Segment::open(&self.file, &self.reading, Cut { start, ..self.cut })?;
        let loops = self.loops && !segment.is_still();
        segment.duration().map_or(Ok(()), |duration| self.queue.send(Supplied::Duration(duration)))?;
        loop {
            let likely_end =
                [self.cut.end, segment.duration().map(SourceTime::at)].into_iter().flatten().min();
            let (mut next, mut sound_shift, mut end) = (None, None, start);
            let pass_began = self.written_to;
            while let Some(piece) = segment.next_piece()? {
                end = piece.end;
                if loops && next.is_none() && likely_end.is_none_or(|likely| likely - end < self.open_ahead())
                {
                    next = Some(self.open_next_pass(&segment)?);
                }
                segment.take_damage().map_or(Ok(()), |damage| self.queue.send(Supplied::Damage(damage)))?;
                injected_fault("decoder").map_err(Stop::Failed)?;
                self.append(piece, &mut sound_shift)?;
                self.read_to = Some(end);
            }
            segment.take_damage().map_or(Ok(()), |damage| self.queue.send(Supplied::Damage(damage)))?;
            if loops
                && self.written_to - pass_began < SHORTEST_LOOP
                && end - self.cut.start < SHORTEST_LOOP * 2.0
            {
                return Err(Stop::TooShort);
            }
            match segment.ending() {
                Some(Ending::Still) => return Ok(Supplied::Still),
                Some(Ending::EndOfFile) => self.queue.send(Supplied::Duration(end.since_zero()))?,
                _ => {}
            }
            let next = match next {
                Some(next) => next.join().map_err(|_| Stop::Failed("its decoder stopped".into()))??,
                None if loops => {
                    NextPass::Demuxed(Demuxed::open(&self.file, &self.reading, self.cut.start)?.into())
                }
                None => return Ok(Supplied::End),
            };
            if segment.leaves_decoder() {
                drop(segment);
            } else {
                // Freeing a hardware decoder waits for the driver.
                spawn_codec("close", move || drop(segment))?;
            }
            segment = match next {
                NextPass::Demuxed(demuxed) => Segment::start(*demuxed, &self.file, &self.reading, self.cut)?,
                NextPass::Decoding(segment) => *segment,
            };
        }
    }

    /// It goes on in the decoder of `this` pass if it can. An in point may lie too deep in a GOP to reach in the time that
    /// the queue lasts, so that needs a second one.
    fn open_next_pass(
        &self,
        this: &Segment,
    ) -> Result<JoinHandle<Result<NextPass, lamina_media::Error>>, Error> {
        let (file, reading, cut) = (self.file.clone(), self.reading.clone(), self.cut);
        let shares_decoder = this.leaves_decoder() && cut.start == SourceTime::ZERO;
        spawn("preroll", move || {
            let demuxed = Demuxed::open(&file, &reading, cut.start)?;
            Ok(match shares_decoder {
                true => NextPass::Demuxed(demuxed.into()),
                false => NextPass::Decoding(Segment::start(demuxed, &file, &reading, cut)?.into()),
            })
        })
    }

    /// In the file's time.
    fn open_ahead(&self) -> Span {
        (OPEN_AHEAD + self.cut.start.since_zero().min(TO_IN_POINT) + self.decoding.head_start())
            * self.speed.max(1.0)
    }

    /// `sound_shift` is from the segment's samples to the timeline's, and is fixed by its first piece.
    fn append(&mut self, piece: Piece, sound_shift: &mut Option<i64>) -> Result<(), Stop> {
        let (start, end) = (self.written_to, self.written_to + (piece.end - piece.start));
        let shift = *sound_shift.get_or_insert(start.sample() - piece.start.sample());
        let mut sounds = piece.sounds;
        for sound in &mut sounds {
            sound.start += shift;
            if sound.start == piece.start.sample() + shift {
                butt(sound, self.sound_written_to);
            }
        }
        if let Some(picture) = &piece.picture {
            self.queue.note_picture_bytes(picture.format().byte_len());
        }
        let captions = piece.picture.as_ref().map(|picture| picture.captions.clone()).unwrap_or_default();
        let path = piece.picture.as_ref().map(|picture| picture.path);
        let picture = piece.picture.map(|picture| self.intake.picture(&picture)).transpose()?;
        if let Some(path) = path.filter(|&path| self.told_path.replace(path) != Some(path)) {
            self.queue.send(Supplied::Decoding(path))?;
        }
        let position = piece.start;
        let subtitles =
            piece.subtitles.into_iter().map(|(time, up)| (start + (time - position), up)).collect();
        self.queue.send_slice(Slice { start, end, position, picture, sounds, captions, subtitles })?;
        (self.written_to, self.sound_written_to) = (end, piece.end.sample() + shift);
        Ok(())
    }
}

/// At 1001 rates a join falls between samples, so rounding can leave one too few or too many. Either would click.
fn butt(sound: &mut Sound, joint: i64) {
    sound.take_before(joint);
    while sound.start > joint && !sound.samples.is_empty() {
        sound.samples.splice(..0, sound.samples[..sound.speakers.len()].to_vec());
        sound.start -= 1;
    }
}
