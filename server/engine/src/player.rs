//! The running side of a source.

use std::f32::consts::TAU;

use lamina_model::scene::Content;
use lamina_model::settings::{FileSource, Layer, Rgba, Source};
use lamina_model::status::{LayerState, SourceStatus};
use lamina_model::time::SAMPLE_RATE;

use crate::mix::Routing;
use crate::{Clip, Feed, Tick};

const TONE_HZ: u32 = 1000;
/// −20 dBFS.
const TONE_PEAK: f32 = 0.1;

pub enum Player<P> {
    Empty,
    Color(Rgba),
    Bars(P),
    Clip(Box<Clip<P>>),
    Feed(Box<Feed<P>>),
}

/// How a player is to play this frame.
pub(crate) struct Playing<'a> {
    pub tick: &'a Tick,
    pub file: Option<&'a FileSource>,
    pub routing: Routing<'a>,
    pub paused: bool,
}

impl<'a> Playing<'a> {
    pub fn new(tick: &'a Tick, layer: &'a Layer, paused: bool) -> Self {
        let file = layer.source.as_ref().and_then(Source::file);
        let routing = Routing { channels: tick.audio_channels, map: layer.audio_map.as_deref() };
        Self { tick, file, routing, paused }
    }
}

impl<P: Clone> Player<P> {
    pub(crate) fn gather(&mut self, playing: &Playing) -> bool {
        match self {
            Self::Clip(clip) => clip.gather(playing),
            Self::Feed(feed) => feed.gather(playing),
            _ => true,
        }
    }

    pub(crate) fn is_dry(&self) -> bool {
        match self {
            Self::Clip(clip) => clip.is_dry(),
            Self::Feed(feed) => feed.fallback.as_ref().is_some_and(Self::is_dry),
            _ => false,
        }
    }

    /// Returns what each field shows, and writes the frame's sound over the silence in `sound`.
    pub(crate) fn tick(&mut self, playing: &Playing, sound: &mut [f32]) -> Vec<Option<Content<P>>> {
        let still = match self {
            Self::Empty => None,
            Self::Color(color) => Some(Content::Color(*color)),
            Self::Bars(picture) => {
                if !playing.paused {
                    tone(playing, sound);
                }
                Some(Content::Picture(picture.clone()))
            }
            Self::Clip(clip) => return clip.tick(playing, sound),
            Self::Feed(feed) => return feed.tick(playing, sound),
        };
        vec![still; playing.tick.fields]
    }

    pub(crate) fn go_on_from(&mut self, old: &Self) {
        if let (Self::Clip(new), Self::Clip(old)) = (self, old) {
            new.go_on_from(old);
        }
    }

    pub(crate) fn status(&self) -> SourceStatus {
        match self {
            Self::Empty => SourceStatus::default(),
            Self::Color(_) | Self::Bars(_) => {
                SourceStatus { state: LayerState::Playing, ..SourceStatus::default() }
            }
            Self::Clip(clip) => clip.status(),
            Self::Feed(feed) => feed.status(),
        }
    }
}

/// On every audio channel that the layer's map does not leave out.
fn tone(playing: &Playing, sound: &mut [f32]) {
    let Routing { channels, map } = playing.routing;
    let period = u64::from(SAMPLE_RATE / TONE_HZ);
    for (index, samples) in (playing.tick.first_sample..).zip(sound.chunks_mut(channels)) {
        let value = TONE_PEAK * (TAU * (index % period) as f32 / period as f32).sin();
        for (channel, sample) in samples.iter_mut().enumerate() {
            if map.is_none_or(|map| matches!(map.get(channel), Some(Some(_)))) {
                *sample = value;
            }
        }
    }
}
