//! CasparCG keys by hue, saturation and brightness, and Lamina by likeness to a color. This is the nearest match.

use lamina_model::settings::{ChromaKey, Key, Layer, Rgba};

/// How saturated a well-lit screen is, against the pure color.
const USUAL_SCREEN: f64 = 0.5;
/// Anything less like the screen than this is as good as gray.
const LEAST_LIKENESS: f64 = 0.15;

/// As `MIXER CHROMA` lists them: on, hue, hue width, least saturation, least brightness, softness, spill range, spill
/// saturation, and whether to show the mask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chroma(pub [f64; 9]);

impl Default for Chroma {
    fn default() -> Self {
        Self([0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0])
    }
}

impl Chroma {
    pub(crate) fn of_old_form(hue: f64, threshold: f64, softness: f64, spill: f64) -> Self {
        let width = (1.0 - threshold) / 2.0;
        Self([1.0, hue, width, threshold, threshold, softness - threshold, 180.0 * (1.0 - spill), 1.0, 0.0])
    }

    fn key(self) -> Option<Key> {
        let [on, hue, width, saturation, brightness, softness, spill_range, ..] = self.0;
        let (sin, cos) = (width.clamp(0.0, 0.25) * 180.0).to_radians().sin_cos();
        let likeness = (USUAL_SCREEN * (cos - sin)).max(saturation * brightness).clamp(LEAST_LIKENESS, 0.95);
        let level = |peak: f64| {
            let away = ((hue - peak + 180.0).rem_euclid(360.0) - 180.0).abs();
            ((2.0 - away / 60.0).clamp(0.0, 1.0) * 255.0).round() as u8
        };
        (on != 0.0).then_some(Key::Chroma(ChromaKey {
            color: Rgba([level(0.0), level(120.0), level(240.0), 255]),
            tolerance: 1.0 - likeness,
            softness: softness.clamp(0.0, likeness),
            spill: f64::from(spill_range > 0.0),
        }))
    }

    pub(crate) fn put_on(self, layer: &mut Layer) {
        (layer.key, layer.show_matte) = (self.key(), self.0[0] != 0.0 && self.0[8] != 0.0);
    }

    /// Whether the layer is keyed just as this would have it.
    pub fn is_on(self, layer: &Layer) -> bool {
        layer.key == self.key()
    }

    /// For a key whose own values are not known.
    pub(crate) fn of(layer: &Layer) -> Self {
        let Some(Key::Chroma(key)) = &layer.key else { return Self::default() };
        let ([red, green, blue], _) = key.color.fractions();
        let hue =
            (3f64.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0);
        let least = (1.0 - key.tolerance).sqrt();
        Self([1.0, hue, 0.25, least, least, key.softness, 45.0 * key.spill, 1.0, layer.show_matte.into()])
    }
}
