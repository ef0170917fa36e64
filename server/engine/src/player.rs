//! The running side of a source.

use std::f32::consts::TAU;

use lamina_model::marks::{PageMark, Place};
use lamina_model::scene::Content;
use lamina_model::settings::{AlphaForm, FileSource, Layer, Rgba, Source, Tally};
use lamina_model::status::{LayerState, SourceStatus};
use lamina_model::time::{Rate, SAMPLE_RATE, Span};

use crate::declick::{CutPoint, Edge};
use crate::playout::Sequencer;
use crate::replay::Replay;
use crate::routing::Routing;
use crate::tally::is_visible;
use crate::{
    Callable, Clip, Feed, Graphic, Multiviewer, Playlist, ReceivedCue, Route, Scheduler, Tick, TimedText,
    View,
};

const TONE_HZ: u32 = 1000;
/// −20 dBFS.
const TONE_PEAK: f32 = 0.1;

pub enum Player<P> {
    Empty,
    Color(Rgba),
    Bars(P),
    Clip(Box<Clip<P>>),
    /// A clip, and its key file.
    Keyed(Box<[Clip<P>; 2]>),
    Feed(Box<Feed<P>>),
    Route(Box<Route<P>>),
    Replay(Box<Replay<P>>),
    Multiviewer(Box<Multiviewer<P>>),
    Graphic(Box<dyn Graphic<P>>),
    Playlist(Box<Playlist<P>>),
    Schedule(Box<Scheduler<P>>),
    /// It could not be opened again after a restart, for this reason.
    Failed(String),
}

/// How a player is to play this frame.
pub(crate) struct Playing<'a> {
    pub tick: &'a Tick,
    pub file: Option<&'a FileSource>,
    pub routing: Routing<'a>,
    pub paused: bool,
    /// The layer as it is, and as it will be once its tweens are over.
    pub looks: Option<[&'a Layer; 2]>,
    pub tally: Tally,
}

impl<'a> Playing<'a> {
    pub fn new(tick: &'a Tick, [layer, target]: [&'a Layer; 2], paused: bool) -> Self {
        let file = layer.source.as_ref().and_then(Source::file);
        let tally = if is_visible(layer, tick.is_in_break) { tick.tally } else { Tally::Off };
        Self {
            tick,
            file,
            routing: tick.routing().for_layer(layer),
            paused,
            looks: Some([layer, target]),
            tally,
        }
    }

    fn view(&self) -> View<'a> {
        let Tick { frame, rate, fields, origin, .. } = *self.tick;
        View {
            frame,
            rate,
            fields,
            origin,
            paused: self.paused,
            looks: self.looks,
            times_left: &self.tick.times_left,
        }
    }

    /// With no layer's settings, as when it is cued or is next in a list.
    pub fn plain(tick: &'a Tick) -> Self {
        Self {
            tick,
            file: None,
            routing: tick.routing(),
            paused: false,
            looks: None,
            tally: tick.tally.min(Tally::Preview),
        }
    }
}

impl<P: Clone + PartialEq> Player<P> {
    /// Of one that plays other sources.
    pub(crate) fn sequencer(&self) -> Option<&Sequencer<P>> {
        match self {
            Self::Playlist(playlist) => Some(&playlist.sequencer),
            Self::Schedule(scheduler) => Some(scheduler.shown()),
            _ => None,
        }
    }

    fn sequencer_mut(&mut self) -> Option<&mut Sequencer<P>> {
        match self {
            Self::Playlist(playlist) => Some(&mut playlist.sequencer),
            Self::Schedule(scheduler) => Some(scheduler.shown_mut()),
            _ => None,
        }
    }

    pub(crate) fn gather(&mut self, playing: &Playing) -> bool {
        match self {
            Self::Clip(clip) => clip.gather(playing),
            Self::Keyed(clips) => clips[0].gather(playing) & clips[1].gather(playing),
            Self::Feed(feed) => feed.gather(playing),
            Self::Replay(replay) => replay.gather(playing),
            Self::Graphic(graphic) => graphic.gather(&playing.view()),
            Self::Playlist(playlist) => playlist.gather(playing),
            Self::Schedule(scheduler) => scheduler.gather(playing),
            Self::Route(route) => {
                route.gather();
                true
            }
            Self::Multiviewer(wall) => wall.players().fold(true, |all, player| player.gather(playing) & all),
            _ => true,
        }
    }

    pub(crate) fn has_sound(&self) -> bool {
        !matches!(
            self,
            Self::Empty | Self::Failed(_) | Self::Color(_) | Self::Graphic(_) | Self::Multiviewer(_)
        )
    }

    pub(crate) fn is_dry(&self) -> bool {
        match self {
            Self::Clip(clip) => clip.is_dry(),
            Self::Keyed(clips) => clips.iter().any(Clip::is_dry),
            Self::Feed(feed) => feed.fallback.as_ref().is_some_and(Self::is_dry),
            _ => self.sequencer().is_some_and(|sequencer| sequencer.player().is_dry()),
        }
    }

    /// Returns what each field shows, and writes the frame's sound over the silence in `sound`.
    pub(crate) fn tick(&mut self, playing: &Playing, sound: &mut [f32]) -> Vec<Option<Content<P>>> {
        match self {
            Self::Clip(clip) => return clip.tick(playing, sound),
            Self::Keyed(clips) => {
                let keys = clips[1].tick(playing, &mut playing.tick.silence());
                let fills = clips[0].tick(playing, sound).into_iter().zip(keys);
                return fills.map(|(fill, key)| keyed(fill, key, playing.file)).collect();
            }
            Self::Feed(feed) => return feed.tick(playing, sound),
            Self::Graphic(graphic) => return graphic.tick(&playing.view()),
            Self::Route(route) => return route.tick(playing, sound),
            Self::Replay(replay) => return replay.tick(playing, sound),
            Self::Multiviewer(wall) => return wall.tick(playing),
            Self::Playlist(playlist) => return playlist.tick(playing, sound),
            Self::Schedule(scheduler) => return scheduler.tick(playing, sound),
            Self::Bars(_) if !playing.paused => tone(playing, sound),
            _ => {}
        }
        vec![self.peek(); playing.tick.fields]
    }

    /// What it shows, without playing on.
    pub(crate) fn peek(&self) -> Option<Content<P>> {
        match self {
            Self::Empty | Self::Failed(_) => None,
            Self::Playlist(_) | Self::Schedule(_) => self.sequencer()?.player().peek(),
            Self::Color(color) => Some(Content::Color(*color)),
            Self::Bars(picture) => Some(Content::Picture(picture.clone())),
            Self::Clip(clip) => clip.picture().map(Content::Picture),
            Self::Keyed(clips) => {
                let [fill, key] = clips.each_ref().map(|clip| clip.picture().map(Content::Picture));
                keyed(fill, key, None)
            }
            Self::Feed(feed) => feed.peek(),
            Self::Graphic(graphic) => graphic.peek(),
            Self::Route(route) => route.peek(),
            Self::Replay(replay) => replay.peek(),
            Self::Multiviewer(wall) => wall.peek(),
        }
    }

    /// After a frame.
    pub(crate) fn take_timed_text(&mut self) -> TimedText {
        match self {
            Self::Clip(clip) => clip.take_timed_text(),
            Self::Keyed(clips) => {
                clips[1].take_timed_text();
                clips[0].take_timed_text()
            }
            Self::Feed(feed) => feed.take_timed_text(),
            Self::Route(route) => route.take_timed_text(),
            _ => self.sequencer_mut().map(Sequencer::take_timed_text).unwrap_or_default(),
        }
    }

    /// After a frame: where its sound was cut.
    pub(crate) fn take_cut_points(&mut self) -> Vec<CutPoint> {
        match self {
            Self::Feed(feed) => std::mem::take(&mut feed.cut_points),
            Self::Route(route) => std::mem::take(&mut route.cut_points),
            Self::Replay(replay) => std::mem::take(&mut replay.cut_points),
            Self::Playlist(_) | Self::Schedule(_) => {
                self.sequencer_mut().map(Sequencer::take_cut_points).unwrap_or_default()
            }
            _ => self
                .clips_mut()
                .first_mut()
                .map(|clip| std::mem::take(&mut clip.cut_points))
                .unwrap_or_default(),
        }
    }

    /// Where its sound would start, if it were heard from the next frame on.
    pub(crate) fn entry(&self) -> Edge {
        match self {
            Self::Bars(_) | Self::Feed(_) | Self::Route(_) | Self::Replay(_) => Edge::Middle,
            Self::Playlist(_) | Self::Schedule(_) => {
                self.sequencer().map_or(Edge::Silence, |sequencer| sequencer.player().entry())
            }
            _ => self.clips().first().map_or(Edge::Silence, Clip::entry),
        }
    }

    /// Where its sound would stop, if it were cut this far into the next frame.
    pub(crate) fn exit(&self, within: Span, file: Option<&FileSource>) -> Edge {
        match (self.sequencer(), self.clips().first()) {
            (Some(sequencer), _) => sequencer.exit(within),
            (_, Some(clip)) => clip.exit(within * file.map_or(1.0, |file| file.speed)),
            _ => self.entry(),
        }
    }

    /// Before the first frame of a pause, or the first after one.
    pub(crate) fn pause_cut(&self, paused: bool) -> CutPoint {
        match paused {
            true => CutPoint::new(self.exit(Span::ZERO, None), Edge::Silence),
            false => CutPoint::new(Edge::Silence, self.entry()),
        }
    }

    /// After a frame.
    pub(crate) fn take_cues(&mut self) -> Vec<ReceivedCue> {
        match self {
            Self::Feed(feed) => feed.take_cues(),
            Self::Route(route) => std::mem::take(&mut route.cues),
            Self::Schedule(scheduler) => std::mem::take(&mut scheduler.cues),
            _ => self.sequencer_mut().map(|sequencer| sequencer.player_mut().take_cues()).unwrap_or_default(),
        }
    }

    pub(crate) fn go_on_air(&mut self) {
        match self {
            Self::Route(route) => route.go_on_air(),
            Self::Multiviewer(wall) => wall.players().for_each(Self::go_on_air),
            Self::Feed(feed) => feed.fallback.iter_mut().for_each(Self::go_on_air),
            _ => self.sequencer_mut().into_iter().for_each(Sequencer::go_on_air),
        }
    }

    /// To another layer of its channel.
    pub(crate) fn move_to(&mut self, layer: u32) {
        match self {
            Self::Route(route) => route.move_to(layer),
            Self::Multiviewer(wall) => wall.players().for_each(|player| player.move_to(layer)),
            Self::Feed(feed) => feed.fallback.iter_mut().for_each(|player| player.move_to(layer)),
            _ => {}
        }
    }

    /// The one that it shows, if that will stay on air for so many frames.
    pub(crate) fn page(&mut self, frames: u64, rate: Rate) -> Option<&mut dyn Callable> {
        let left = match self {
            Self::Graphic(graphic) => return graphic.page(),
            Self::Feed(feed) => {
                feed.fallback_on_air()?;
                return feed.fallback.as_mut()?.page(frames, rate);
            }
            Self::Playlist(playlist) => playlist.until_next(rate),
            Self::Schedule(scheduler) => scheduler.until_next(),
            _ => None,
        };
        let stays = frames == 0 || left.is_none_or(|left| left >= rate.span(frames as i64));
        self.sequencer_mut().filter(|_| stays)?.player_mut().page(frames, rate)
    }

    pub(crate) fn page_mark(&self) -> Option<PageMark> {
        if let Self::Graphic(graphic) = self { graphic.page_mark() } else { None }
    }

    pub(crate) fn resume_page(&mut self, mark: Option<&PageMark>) {
        if let Self::Graphic(graphic) = self {
            graphic.page().zip(mark).into_iter().for_each(|(page, mark)| page.resume(mark));
        }
    }

    /// The fill first.
    pub(crate) fn clips(&self) -> &[Clip<P>] {
        match self {
            Self::Clip(clip) => std::slice::from_ref(clip),
            Self::Keyed(clips) => &clips[..],
            _ => &[],
        }
    }

    pub fn clips_mut(&mut self) -> &mut [Clip<P>] {
        match self {
            Self::Clip(clip) => std::slice::from_mut(clip),
            Self::Keyed(clips) => &mut clips[..],
            _ => &mut [],
        }
    }

    pub(crate) fn expect_join(&mut self) {
        self.clips_mut().iter_mut().for_each(Clip::expect_join);
    }

    /// In channel time. What is live is where it is.
    pub fn shift(&mut self, by: Span, file: Option<&FileSource>, rate: Rate) {
        match self {
            Self::Playlist(playlist) => playlist.shift(by, rate),
            Self::Feed(feed) => feed.finite.shift(by),
            Self::Replay(replay) => replay.shift(by),
            _ => self
                .clips_mut()
                .iter_mut()
                .for_each(|clip| clip.shift(by * file.map_or(1.0, |file| file.speed))),
        }
    }

    /// In channel time, once its end is in sight.
    pub(crate) fn left(&self, file: Option<&FileSource>, rate: Rate) -> Option<Span> {
        match self {
            Self::Playlist(playlist) => playlist.left(rate),
            Self::Feed(feed) => feed.left(),
            Self::Replay(replay) => replay.left(),
            _ => Some(self.clips().first()?.left()? * file.map_or(1.0, |file| file.speed.recip())),
        }
    }

    pub(crate) fn place(&self, paused: bool) -> Option<Place> {
        match self {
            Self::Playlist(playlist) => playlist.place(),
            Self::Replay(replay) => Some(Place::File { position_s: replay.place(paused).seconds() }),
            _ => Some(Place::File { position_s: self.clips().first()?.place(paused)?.seconds() }),
        }
    }

    pub(crate) fn go_on_from(&mut self, old: &Self) {
        match (self, old.clips().first()) {
            (Self::Replay(new), _) => {
                if let Self::Replay(old) = old {
                    new.go_on_from(old);
                }
            }
            (Self::Clip(new), Some(old)) => new.go_on_from(old),
            (Self::Keyed(new), Some(old)) => {
                new[0].go_on_from(old);
                let [fill, key] = &mut **new;
                key.keep_step_with(fill);
            }
            _ => {}
        }
    }

    /// Whether its clip will be over after this many more frames, or nothing is playing.
    pub(crate) fn ends_within(&self, playing: &Playing, frames: u32) -> bool {
        match self {
            Self::Empty | Self::Failed(_) => true,
            Self::Playlist(_) | Self::Feed(_) | Self::Replay(_) => {
                let within = playing.tick.rate.span(frames.into()) + crate::clip::DUE_WITHIN;
                !playing.paused && self.left(None, playing.tick.rate).is_some_and(|left| left <= within)
            }
            _ => self.clips().first().is_some_and(|clip| clip.ends_within(playing, frames)),
        }
    }

    pub(crate) fn has_failed(&self) -> bool {
        match self {
            Self::Playlist(playlist) => playlist.has_failed(),
            _ => self.clips().first().is_some_and(Clip::has_failed),
        }
    }

    pub fn status(&self) -> SourceStatus {
        match self {
            Self::Empty => SourceStatus::default(),
            Self::Color(_) | Self::Bars(_) => {
                SourceStatus { state: LayerState::Playing, ..SourceStatus::default() }
            }
            Self::Clip(clip) => clip.status(),
            Self::Keyed(clips) => {
                let [fill, key] = clips.each_ref().map(Clip::status);
                SourceStatus {
                    error: fill.error.clone().or(key.error.map(|error| format!("the key file: {error}"))),
                    ..fill
                }
            }
            Self::Feed(feed) => feed.status(),
            Self::Graphic(graphic) => graphic.status(),
            Self::Route(route) => route.status(),
            Self::Replay(replay) => replay.status(),
            Self::Multiviewer(wall) => wall.status(),
            Self::Playlist(playlist) => playlist.status(),
            Self::Schedule(scheduler) => scheduler.source_status(),
            Self::Failed(error) => SourceStatus {
                state: LayerState::Failed,
                error: Some(error.clone()),
                ..SourceStatus::default()
            },
        }
    }
}

fn keyed<P>(
    fill: Option<Content<P>>,
    key: Option<Content<P>>,
    file: Option<&FileSource>,
) -> Option<Content<P>> {
    let is_premultiplied = file.is_some_and(|file| file.alpha == AlphaForm::Premultiplied);
    Some(Content::Keyed { fill: Box::new(fill?), key: Box::new(key?), is_premultiplied })
}

/// On every audio channel that the layer's map does not leave out.
fn tone(playing: &Playing, sound: &mut [f32]) {
    let (routing, period) = (playing.routing, u64::from(SAMPLE_RATE / TONE_HZ));
    let is_on = Vec::from_iter(
        routing
            .versions()
            .flat_map(|(_, channels)| 0..channels.len())
            .map(|channel| routing.reaches(channel)),
    );
    for (index, samples) in (playing.tick.first_sample..).zip(sound.chunks_mut(routing.channels)) {
        let value = TONE_PEAK * (TAU * (index % period) as f32 / period as f32).sin();
        samples.iter_mut().zip(&is_on).filter(|(_, is_on)| **is_on).for_each(|(sample, _)| *sample = value);
    }
}
