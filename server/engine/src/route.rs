//! Plays another channel, or a layer of any channel.
//!
//! In real time the delay is fixed: one frame between channels that tick together, and otherwise one frame of
//! each, which is the least that always finds the source's frame made. If either is on the manual clock there
//! is no common time, so the source's latest frame is shown, and its sound is played once. A route's own
//! `delay_s` comes on top.

use std::collections::VecDeque;
use std::sync::Arc;

use jiff::Timestamp;
use lamina_model::scene::Content;
use lamina_model::scte35::Section;
use lamina_model::settings::{RouteSource, Tally};
use lamina_model::sound::{BusSound, ChannelSound, OtherTrack, Sound, SoundFormat, TrackChoice};
use lamina_model::status::{LayerState, SourceStatus};
use lamina_model::time::{Rate, Span, WallTime};

use crate::declick::{CutPoint, Edge, Gaps};
use crate::player::Playing;
use crate::sound_queue::SoundQueue;
use crate::{ReceivedCue, Signals, Tick, TimedText};

/// Half a sample: epochs are rounded to nanoseconds.
const SAME_INSTANT: Span = Span::micros(10);

/// What of a channel is routed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tap {
    Channel,
    Layer(u32),
    Cue(u32),
    /// The cue, and the layer itself while it has none.
    Next(u32),
    /// The channel as it would be with the scene in preview.
    Preview,
}

impl Tap {
    pub fn layer(self) -> Option<u32> {
        match self {
            Self::Layer(number) | Self::Cue(number) | Self::Next(number) => Some(number),
            Self::Channel | Self::Preview => None,
        }
    }
}

impl From<&RouteSource> for Tap {
    fn from(route: &RouteSource) -> Self {
        match route.layer {
            None if route.preview => Self::Preview,
            None => Self::Channel,
            Some(layer) if route.or_playing => Self::Next(layer),
            Some(layer) if route.cued => Self::Cue(layer),
            Some(layer) => Self::Layer(layer),
        }
    }
}

/// One frame of a tap.
#[derive(Clone)]
pub struct RouteFrame<P> {
    tick: Tick,
    pub(crate) fields: Vec<Content<P>>,
    sound: RoutedSound,
    pub(crate) timed_text: TimedText,
    pub signals: Signals,
    /// Those that its channel has sent out with it, each with its own frame.
    pub cues: Vec<(u64, Section)>,
}

/// A frame of a channel, as it has come back from the disk.
pub struct RecordedFrame<P> {
    pub epoch: Timestamp,
    pub rate: Rate,
    pub frame: u64,
    /// One for each field. With none, nothing shows.
    pub pictures: Vec<P>,
    /// Counted in the channel's samples.
    pub sounds: Vec<Sound>,
    pub captions: Vec<u8>,
    pub cues: Vec<(u64, Section)>,
}

impl<P> From<RecordedFrame<P>> for RouteFrame<P> {
    fn from(
        RecordedFrame { epoch, rate, frame, pictures, sounds, captions, cues }: RecordedFrame<P>,
    ) -> Self {
        let tick = Tick {
            epoch: Some(WallTime::from(epoch).since_zero()),
            fields: pictures.len().clamp(1, 2),
            ..Tick::plain(epoch.into(), rate, frame)
        };
        let sound = RoutedSound { recorded: Some(sounds), ..RoutedSound::of_layer(&tick, &[]) };
        let timed_text = TimedText { captions, origin: u64::MAX, subtitles: Vec::new() };
        Self {
            timed_text,
            cues,
            ..Self::new(tick, pictures.into_iter().map(Content::Picture).collect(), sound)
        }
    }
}

#[derive(Clone)]
pub(crate) struct RoutedSound {
    /// A layer has only the main one.
    pub buses: ChannelSound,
    /// The main sound in other languages, or described.
    pub other_tracks: Vec<(TrackChoice, BusSound)>,
    /// Takes the place of both.
    pub recorded: Option<Vec<Sound>>,
}

impl RoutedSound {
    /// `sound` has every version. If it is of another length, it is taken for silence.
    pub fn of_layer(tick: &Tick, sound: &[f32]) -> Self {
        let (routing, silence) = (tick.routing(), tick.silence());
        let sound = if sound.len() == silence.len() { sound } else { &silence };
        let mut versions = routing.versions().map(|(version, channels)| {
            (
                version.track,
                BusSound { format: version.format, samples: Arc::from(routing.part(sound, channels)) },
            )
        });
        let (_, main) = versions.next().expect("there is a main bus");
        Self {
            buses: ChannelSound { main, others: Vec::new() },
            other_tracks: versions.collect(),
            recorded: None,
        }
    }
}

impl<P> RouteFrame<P> {
    pub(crate) fn new(tick: Tick, fields: Vec<Content<P>>, sound: RoutedSound) -> Self {
        Self {
            tick,
            fields,
            timed_text: TimedText::default(),
            signals: Signals::default(),
            sound,
            cues: Vec::new(),
        }
    }

    /// Without a bus, the main sound comes with its other languages, so that they are followed through a route.
    fn tracks(&self, bus: Option<&str>) -> Vec<Sound> {
        let start = self.tick.first_sample as i64;
        let track = |sound: &BusSound| Sound::new(start, sound.format, sound.samples.to_vec());
        if let Some(recorded) = &self.sound.recorded {
            return recorded.clone();
        } else if let Some(bus) = bus {
            let silence = || Sound::new(start, SoundFormat::STEREO, vec![0.0; 2 * self.tick.samples]);
            return vec![self.sound.buses.bus(bus).map_or_else(silence, track)];
        }
        let (mut tracks, mut taken) = (vec![track(&self.sound.buses.main)], vec![TrackChoice::default()]);
        for (choice @ TrackChoice { language, audio_description }, sound) in &self.sound.other_tracks {
            let other = OtherTrack {
                language: *language,
                has_main_language: language.is_none(),
                is_description: *audio_description,
                is_narration: false,
            };
            tracks.extend((!taken.contains(choice)).then(|| Sound { track: Some(other), ..track(sound) }));
            taken.push(*choice);
        }
        tracks
    }

    fn start(&self) -> Span {
        self.tick.rate.time_of(self.tick.frame).since_zero()
    }
}

/// Nothing here waits, and neither does dropping it.
pub trait RouteSupply<P>: Send {
    fn poll(&mut self) -> Option<RouteFrame<P>>;
    /// Why no more will come for now.
    fn error(&self) -> Option<String>;
    /// It was cued, and has been taken.
    fn go_on_air(&mut self) {}

    /// A scene has put it on another layer.
    fn move_to(&mut self, _layer: u32) {}

    /// Tells its channel what it is shown for.
    fn note_tally(&mut self, _: Tally) {}
}

pub struct Route<P> {
    supply: Box<dyn RouteSupply<P>>,
    settings: RouteSource,
    /// The oldest may be on air.
    frames: VecDeque<RouteFrame<P>>,
    sounds: SoundQueue,
    /// With no common time, the next of the source's samples to play.
    next_sample: Option<i64>,
    /// Where in the source's samples the last frame's sound stopped.
    heard_to: Option<i64>,
    gaps: Gaps,
    /// Of the last frame.
    pub(crate) cut_points: Vec<CutPoint>,
    is_paused: bool,
    on_air: Option<Content<P>>,
    /// Of the frames that have begun since the last tick.
    captions: Vec<u8>,
    pub(crate) cues: Vec<ReceivedCue>,
}

impl<P: Clone> Route<P> {
    pub fn new(supply: Box<dyn RouteSupply<P>>, settings: RouteSource) -> Self {
        let mut route = Self {
            supply,
            settings,
            frames: VecDeque::new(),
            sounds: SoundQueue::default(),
            next_sample: None,
            heard_to: None,
            gaps: Gaps::default(),
            cut_points: Vec::new(),
            is_paused: false,
            on_air: None,
            captions: Vec::new(),
            cues: Vec::new(),
        };
        route.gather();
        route
    }

    pub(crate) fn gather(&mut self) {
        while let Some(frame) = self.supply.poll() {
            // A source that has changed its format or its clock counts afresh.
            let timeline = |tick: &Tick| (tick.rate, tick.epoch, tick.versions[0]);
            let follows = |last: &RouteFrame<P>| {
                last.tick.frame < frame.tick.frame && timeline(&last.tick) == timeline(&frame.tick)
            };
            if !self.frames.back().is_some_and(follows) {
                (self.frames, self.sounds, self.next_sample) = Default::default();
            }
            frame.tracks(self.settings.bus.as_deref()).into_iter().for_each(|sound| self.sounds.push(sound));
            self.frames.push_back(frame);
        }
    }

    pub(crate) fn go_on_air(&mut self) {
        self.supply.go_on_air();
    }

    pub(crate) fn move_to(&mut self, layer: u32) {
        self.supply.move_to(layer);
    }

    /// After a frame.
    pub(crate) fn take_timed_text(&mut self) -> TimedText {
        let is_live = !self.is_paused && self.supply.error().is_none();
        let timed_text = self.frames.front().filter(|_| is_live).map(|frame| frame.timed_text.clone());
        timed_text.map_or_else(TimedText::default, |timed_text| TimedText {
            captions: std::mem::take(&mut self.captions),
            ..timed_text
        })
    }

    pub(crate) fn signals(&self) -> Signals {
        self.frames.front().map(|frame| frame.signals.clone()).unwrap_or_default()
    }

    pub(crate) fn peek(&self) -> Option<Content<P>> {
        self.on_air.clone().or_else(|| self.frames.back()?.fields.last().cloned())
    }

    pub(crate) fn tick(&mut self, playing: &Playing, sound: &mut [f32]) -> Vec<Option<Content<P>>> {
        self.supply.note_tally(playing.tally);
        let (tick, Some(newest)) = (playing.tick, self.frames.back()) else {
            return vec![None; playing.tick.fields];
        };
        let (start, first_sample) = match tick.epoch.zip(newest.tick.epoch) {
            Some((ours, theirs)) => fixed_delay(tick, &newest.tick, ours - theirs),
            None => (newest.start(), self.take_samples(tick)),
        };
        // A recording has been delayed by its supply, and without a clock nothing else tells of that.
        let is_delayed =
            tick.epoch.is_none() && self.frames.back().is_some_and(|it| it.sound.recorded.is_some());
        let delay = if is_delayed { Span::ZERO } else { Span::from_seconds(self.settings.delay_s) };
        let (start, first_sample) = (start - delay, first_sample - delay.to_samples());
        self.captions.clear();
        self.take_cues(start, tick);
        self.note_cut_points(first_sample, playing);
        let mut contents: Vec<_> =
            tick.field_offsets().map(|offset| self.content_at(start + offset)).collect();
        if playing.paused && self.on_air.is_some() {
            contents.fill(self.on_air.clone());
        } else if !playing.paused {
            self.sounds.read_into(sound, first_sample, playing.routing);
        }
        self.on_air = contents.last().cloned().flatten();
        self.sounds.forget_before(first_sample + tick.samples as i64);
        contents
    }

    /// Of the source's frames that begin in this one, which shows it from `start`.
    fn take_cues(&mut self, start: Span, tick: &Tick) {
        let (is_passed_on, starts_break) = (self.settings.pass_scte35, self.settings.break_on_cues);
        self.cues.clear();
        for source in
            self.frames.iter_mut().take_while(|frame| frame.start() + SAME_INSTANT < start + tick.length)
        {
            for (its_frame, section) in source.cues.drain(..) {
                let ahead = source.tick.rate.time_of(its_frame).since_zero() - start - SAME_INSTANT;
                let frame = tick.frame + (ahead.seconds() * tick.rate.per_second()).ceil() as u64;
                self.cues.push(ReceivedCue { frame, section, is_passed_on, starts_break });
            }
        }
    }

    fn note_cut_points(&mut self, first: i64, playing: &Playing) {
        let (samples, in_hand) = (playing.tick.samples, self.sounds.start().zip(self.sounds.end()));
        let in_frame = |sample: i64| (sample - first).clamp(0, samples as i64) as usize;
        let heard =
            in_hand.filter(|_| !playing.paused).map_or(0..0, |(from, to)| in_frame(from)..in_frame(to));
        let has_jumped = self.heard_to.replace(first + samples as i64).is_some_and(|last| last != first);
        let jump = (has_jumped && !heard.is_empty()).then_some(CutPoint::new(Edge::Middle, Edge::Middle));
        self.cut_points = self.gaps.note(heard, samples, [Edge::Middle; 2]);
        self.cut_points.extend(jump);
        self.is_paused = playing.paused;
    }

    fn take_samples(&mut self, tick: &Tick) -> i64 {
        let newest = self.frames.back().expect("checked by the caller");
        let (ours, theirs) = (tick.samples as i64, newest.tick.samples as i64);
        let end = newest.tick.first_sample as i64 + theirs;
        let next =
            self.next_sample.filter(|next| end - next <= ours + theirs).unwrap_or(end - ours.max(theirs));
        self.next_sample = Some((next + ours).min(end));
        next
    }

    /// Forgets the frames before it.
    fn content_at(&mut self, time: Span) -> Option<Content<P>> {
        let time = time + SAME_INSTANT;
        let begun = self.frames.partition_point(|frame| frame.start() <= time);
        self.frames.range_mut(..begun).for_each(|frame| self.captions.append(&mut frame.timed_text.captions));
        self.frames.drain(..begun.saturating_sub(1));
        let frame = self.frames.front()?;
        let begun = frame.tick.field_offsets().filter(|&offset| frame.start() + offset <= time).count();
        frame.fields.get(begun.saturating_sub(1)).cloned()
    }

    pub(crate) fn status(&self) -> SourceStatus {
        let error = self.supply.error();
        let state = if error.is_some() { LayerState::Lost } else { LayerState::Playing };
        let lacks = |bus: &&String| {
            self.frames.back().is_some_and(|RouteFrame { sound, .. }| {
                sound.recorded.is_none() && sound.buses.bus(bus).is_none()
            })
        };
        let no_bus = self
            .settings
            .bus
            .as_ref()
            .filter(lacks)
            .map(|bus| format!("its channel has no bus `{bus}`, so it is silent"));
        SourceStatus { state, error: error.or(no_bus), ..SourceStatus::default() }
    }
}

/// Where our frame starts in the source's time, and in its samples. `lead` is how much later our epoch is.
fn fixed_delay(ours: &Tick, theirs: &Tick, lead: Span) -> (Span, i64) {
    let whole_frames = ours.rate.span((lead.seconds() * ours.rate.per_second()).round() as i64);
    let tick_together = ours.rate == theirs.rate && (lead - whole_frames).abs() < SAME_INSTANT;
    let offset = lead - ours.rate.span(1) - if tick_together { Span::ZERO } else { theirs.rate.span(1) };
    // At 1001 rates two channels round their frames' samples differently, so the very last may not be there yet.
    let spare = i64::from(Span::samples(ours.rate.span(1).to_samples()) != ours.rate.span(1));
    (
        ours.rate.time_of(ours.frame).since_zero() + offset,
        ours.first_sample as i64 + offset.to_samples() - spare,
    )
}
