use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Check, Invalid, MAX_POSITION_S, Source, within};
use crate::sound::MAX_CHANNELS;

/// A source and how it is mixed in. A higher layer number is nearer the viewer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Layer {
    /// With null, the layer keeps its other settings and shows nothing.
    pub source: Option<Source>,
    pub rect: Rect,
    pub fit: Fit,
    #[schema(minimum = 0, maximum = 1)]
    pub opacity: f64,
    pub blend: Blend,
    /// At −200 or below, the layer is silent.
    #[schema(maximum = 40)]
    pub volume_db: f64,
    /// For each of the channel's audio channels, the source's channel to play there (from 0), or null
    /// for none. By default, mono goes to both sides and surround is mixed down to fit.
    pub audio_map: Option<Vec<Option<usize>>>,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            source: None,
            rect: Rect::default(),
            fit: Fit::default(),
            opacity: 1.0,
            blend: Blend::Normal,
            volume_db: 0.0,
            audio_map: None,
        }
    }
}

impl Layer {
    pub fn gain(&self) -> f32 {
        if self.volume_db <= -200.0 { 0.0 } else { 10f64.powf(self.volume_db / 20.0) as f32 }
    }
}

impl Check for Layer {
    fn check(&self) -> Result<(), Invalid> {
        within("opacity", self.opacity, 0.0..=1.0)?;
        within("volume_db", self.volume_db.max(-200.0), -200.0..=40.0)?;
        within("rect.x", self.rect.x, -100.0..=100.0)?;
        within("rect.y", self.rect.y, -100.0..=100.0)?;
        within("rect.width", self.rect.width, 0.0..=100.0)?;
        within("rect.height", self.rect.height, 0.0..=100.0)?;
        let map = self.audio_map.as_deref().unwrap_or_default();
        if map.len() > MAX_CHANNELS {
            return Err(Invalid::new("audio_map", format!("is too long; list at most {MAX_CHANNELS}")));
        }
        map.iter().flatten().try_for_each(|&channel| within("audio_map", channel, 0..=63))
    }
}

/// In fractions of the channel, from its top left corner. It may reach outside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rect {
    #[schema(minimum = -100, maximum = 100)]
    pub x: f64,
    #[schema(minimum = -100, maximum = 100)]
    pub y: f64,
    #[schema(minimum = 0, maximum = 100)]
    pub width: f64,
    #[schema(minimum = 0, maximum = 100)]
    pub height: f64,
}

impl Default for Rect {
    fn default() -> Self {
        Self { x: 0.0, y: 0.0, width: 1.0, height: 1.0 }
    }
}

/// `contain` shows the whole picture, centered; `cover` fills `rect` and crops; `stretch` distorts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    #[default]
    Contain,
    Cover,
    Stretch,
}

/// `normal` is Porter-Duff over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    Normal,
}

/// The source to put on air at the next take, and any layer settings to change with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    pub source: Source,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<Rect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fit: Option<Fit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opacity: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blend: Option<Blend>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume_db: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audio_map: Option<Vec<Option<usize>>>,
}

impl Cue {
    /// The layer as it is once this cue is taken.
    pub fn onto(self, layer: Layer) -> Layer {
        Layer {
            source: Some(self.source),
            rect: self.rect.unwrap_or(layer.rect),
            fit: self.fit.unwrap_or(layer.fit),
            opacity: self.opacity.unwrap_or(layer.opacity),
            blend: self.blend.unwrap_or(layer.blend),
            volume_db: self.volume_db.unwrap_or(layer.volume_db),
            audio_map: self.audio_map.or(layer.audio_map),
        }
    }
}

impl Check for Cue {
    fn check(&self) -> Result<(), Invalid> {
        self.clone().onto(Layer::default()).check()
    }
}

/// Where to go in a file.
#[derive(Clone, Copy, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Seek {
    /// From the start of the file. The nearest frame is shown.
    #[schema(minimum = 0)]
    pub position_s: f64,
}

impl Check for Seek {
    fn check(&self) -> Result<(), Invalid> {
        within("position_s", self.position_s, 0.0..=MAX_POSITION_S)
    }
}
