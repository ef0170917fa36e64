//! `MIXER` properties, read from a layer's settings and written to them.

use lamina_model::settings::{Blend, Check, Easing, Layer, Levels, Rect, SILENT_DB, Tween, gain_of};
use serde_json::{Map, Value, json};

use crate::Failure;
use crate::chroma::Chroma;
use crate::formats::Ticks;
use crate::geometry::{Geometry, has_anchor};

/// The fields of a layer that `MIXER` has a say in.
const FIELDS: [&str; 14] = [
    "rect",
    "crop",
    "flip",
    "anchor",
    "rotation_deg",
    "corner_pin",
    "clip",
    "opacity",
    "grade",
    "volume_db",
    "key",
    "show_matte",
    "matte_for_next",
    "blend",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Fill,
    Clip,
    Crop,
    Anchor,
    Rotation,
    Perspective,
    Opacity,
    Brightness,
    Saturation,
    Contrast,
    Levels,
    Volume,
    Chroma,
    Keyer,
    Invert,
    Blend,
}

impl Property {
    /// Each with its name, and how many values it has.
    pub const ALL: [(Self, &str, usize); 16] = [
        (Self::Fill, "FILL", 4),
        (Self::Clip, "CLIP", 4),
        (Self::Crop, "CROP", 4),
        (Self::Anchor, "ANCHOR", 2),
        (Self::Rotation, "ROTATION", 1),
        (Self::Perspective, "PERSPECTIVE", 8),
        (Self::Opacity, "OPACITY", 1),
        (Self::Brightness, "BRIGHTNESS", 1),
        (Self::Saturation, "SATURATION", 1),
        (Self::Contrast, "CONTRAST", 1),
        (Self::Levels, "LEVELS", 5),
        (Self::Volume, "VOLUME", 1),
        (Self::Chroma, "CHROMA", 9),
        (Self::Keyer, "KEYER", 1),
        (Self::Invert, "INVERT", 1),
        (Self::Blend, "BLEND", 1),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known, _)| *known == name).map(|(property, ..)| *property)
    }

    pub(crate) fn count(self) -> usize {
        Self::ALL.iter().find(|(known, ..)| *known == self).map_or(0, |(.., count)| *count)
    }

    /// As a query is answered.
    pub fn read(self, layer: &Layer) -> String {
        let (Geometry { place, scale, anchor, crop, corners }, Layer { clip, grade, .. }) =
            (Geometry::of(layer), layer);
        let Levels { input_black, input_white, gamma, output_black, output_white } = grade.levels;
        written(&match self {
            Self::Fill => [place, scale].concat(),
            Self::Clip => vec![clip.x, clip.y, clip.width, clip.height],
            Self::Crop => crop.concat(),
            Self::Anchor => anchor.into(),
            Self::Rotation => vec![layer.rotation_deg],
            Self::Perspective => corners.concat(),
            Self::Opacity => vec![layer.opacity],
            Self::Brightness => vec![grade.brightness],
            Self::Saturation => vec![grade.saturation],
            Self::Contrast => vec![grade.contrast],
            Self::Levels => vec![input_black, input_white, gamma, output_black, output_white],
            Self::Volume => vec![gain_of(layer.volume_db)],
            Self::Chroma => Chroma::of(layer).0.into(),
            Self::Keyer => vec![layer.matte_for_next.into()],
            Self::Invert => vec![grade.invert.into()],
            Self::Blend => return json!(layer.blend).as_str().unwrap_or_default().into(),
        })
    }
}

/// To a millionth, which hides what translating has rounded.
pub fn written(values: &[f64]) -> String {
    // Adding zero turns −0 into 0.
    Vec::from_iter(values.iter().map(|value| ((value * 1e6).round() / 1e6 + 0.0).to_string())).join(" ")
}

pub fn decibels(gain: f64) -> f64 {
    (20.0 * gain.max(0.0).log10()).max(SILENT_DB)
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// As many as the property has.
    Numbers(Property, Vec<f64>),
    Chroma(Chroma),
    Blend(Blend),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub setting: Setting,
    pub ticks: u32,
    pub easing: Easing,
}

impl Change {
    pub fn at_once(setting: Setting) -> Self {
        Self { setting, ticks: 0, easing: Easing::default() }
    }

    /// The layer once it is made, and its tween.
    pub fn made_to(&self, old: &Layer, pace: Ticks) -> Result<(Layer, Option<Tween>), Failure> {
        let mut new = Layer { source: None, ..old.clone() };
        self.setting.put_on(&mut new);
        let tween = (self.ticks > 0).then(|| Tween { frames: pace.frames(self.ticks), easing: self.easing });
        new.check()?;
        tween.iter().try_for_each(Check::check)?;
        Ok((new, tween))
    }
}

/// A merge patch that gives `old` the mixer values of `new`. It names no more than it must, so that it undoes nothing
/// that another client has just done.
pub fn patch(old: &Layer, new: &Layer) -> Value {
    let [old, mut new] = [old, new].map(|layer| json!(Layer { source: None, ..layer.clone() }));
    if let Some(grade) = new["grade"].as_object_mut() {
        grade.retain(|field, value| old["grade"][field] != *value);
    }
    let fields = FIELDS.into_iter().map(|field| (field.to_owned(), new[field].take()));
    Map::from_iter(fields.filter(|(field, value)| old[field] != *value && *value != json!({}))).into()
}

/// A patch to go first, if the anchor was not set, and so has no place to glide from.
pub fn anchor_patch(old: &Layer, new: &Layer) -> Option<Value> {
    (!has_anchor(old) && new.anchor != old.anchor).then(|| json!({"anchor": new.anchor}))
}

/// Layers from 1 up, row by row.
pub fn grid(side: u32) -> impl Iterator<Item = (u32, Setting)> {
    (0..side * side).flat_map(move |index| {
        let tile = [index % side, index / side, 1, 1].map(|tiles| f64::from(tiles) / f64::from(side));
        [Property::Fill, Property::Clip].map(|property| (index + 1, Setting::Numbers(property, tile.into())))
    })
}

impl Setting {
    fn put_on(&self, layer: &mut Layer) {
        let (property, values) = match self {
            Self::Numbers(property, values) => (*property, values.as_slice()),
            Self::Chroma(chroma) => return chroma.put_on(layer),
            Self::Blend(blend) => return layer.blend = *blend,
        };
        let geometry = Geometry::of(layer);
        let pair = |index: usize| [values[2 * index], values[2 * index + 1]];
        match (property, values) {
            (Property::Fill, _) => {
                Geometry { place: pair(0), scale: pair(1), ..geometry }.put_on(layer, false)
            }
            (Property::Crop, _) => Geometry { crop: [0, 1].map(pair), ..geometry }.put_on(layer, false),
            (Property::Anchor, _) => Geometry { anchor: pair(0), ..geometry }.put_on(layer, false),
            (Property::Perspective, _) => {
                Geometry { corners: [0, 1, 2, 3].map(pair), ..geometry }.put_on(layer, false)
            }
            (Property::Rotation, &[degrees]) => {
                geometry.put_on(layer, degrees != 0.0);
                layer.rotation_deg = degrees;
            }
            (Property::Clip, &[x, y, width, height]) => layer.clip = Rect { x, y, width, height },
            (Property::Opacity, &[opacity]) => layer.opacity = opacity,
            (Property::Brightness, &[factor]) => layer.grade.brightness = factor,
            (Property::Saturation, &[factor]) => layer.grade.saturation = factor,
            (Property::Contrast, &[factor]) => layer.grade.contrast = factor,
            (Property::Levels, &[input_black, input_white, gamma, output_black, output_white]) => {
                layer.grade.levels = Levels { input_black, input_white, gamma, output_black, output_white }
            }
            (Property::Volume, &[gain]) => layer.volume_db = decibels(gain),
            (Property::Keyer, &[on]) => layer.matte_for_next = on != 0.0,
            (Property::Invert, &[on]) => layer.grade.invert = on != 0.0,
            _ => {}
        }
    }
}
