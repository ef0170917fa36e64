//! Blend modes, as W3C Compositing and Blending Level 1 and the usual tables print them.

use lamina_model::settings::Blend::{self, *};

type Rgb = [f64; 3];

pub(super) fn blend(mode: Blend, backdrop: Rgb, source: Rgb) -> Rgb {
    let most = if matches!(mode, Multiply | Darken | Lighten | Difference | Add | Subtract | Average) {
        49.26
    } else {
        1.0
    };
    let [b, s] = [backdrop, source].map(|rgb| rgb.map(|value| value.clamp(0.0, most)));
    match mode {
        Hue => set_lum(set_sat(s, sat(b)), lum(b)),
        Saturation => set_lum(set_sat(b, sat(s)), lum(b)),
        Color => set_lum(s, lum(b)),
        Luminosity => set_lum(b, lum(s)),
        _ => [0, 1, 2].map(|c| separable(mode, b[c], s[c])),
    }
}

fn separable(mode: Blend, b: f64, s: f64) -> f64 {
    let halves =
        |dark, light| if s <= 0.5 { separable(dark, b, 2.0 * s) } else { separable(light, b, 2.0 * s - 1.0) };
    match mode {
        Multiply => b * s,
        Screen => 1.0 - (1.0 - b) * (1.0 - s),
        Overlay => separable(HardLight, s, b),
        Darken => b.min(s),
        Lighten => b.max(s),
        ColorDodge if b == 0.0 => 0.0,
        ColorDodge => (b / (1.0 - s)).min(1.0),
        ColorBurn if b > 1.0 - 1e-9 => 1.0,
        ColorBurn => 1.0 - ((1.0 - b) / s).min(1.0),
        HardLight => halves(Multiply, Screen),
        SoftLight if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        SoftLight if b <= 0.25 => b + (2.0 * s - 1.0) * (16.0 * b.powi(3) - 12.0 * b * b + 3.0 * b),
        SoftLight => b + (2.0 * s - 1.0) * (b.sqrt() - b),
        Difference => (b - s).abs(),
        Exclusion => b + s - 2.0 * b * s,
        Add => b + s,
        Subtract => (b - s).max(0.0),
        Average => b.midpoint(s),
        Negation => (b + s).min(2.0 - b - s),
        LinearDodge => (b + s).min(1.0),
        LinearBurn => (b + s - 1.0).max(0.0),
        LinearLight => halves(LinearBurn, LinearDodge),
        VividLight => halves(ColorBurn, ColorDodge),
        PinLight => halves(Darken, Lighten),
        HardMix => f64::from(b + s > 1.0 - 1e-9),
        Reflect if s > 1.0 - 1e-9 => 1.0,
        Reflect => (b * b / (1.0 - s)).min(1.0),
        Glow => separable(Reflect, s, b),
        Phoenix => b.min(s) - b.max(s) + 1.0,
        Normal | Hue | Saturation | Color | Luminosity => s,
    }
}

fn lum([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn ends(rgb: Rgb) -> (f64, f64) {
    (rgb.into_iter().fold(f64::MAX, f64::min), rgb.into_iter().fold(f64::MIN, f64::max))
}

fn sat(rgb: Rgb) -> f64 {
    ends(rgb).1 - ends(rgb).0
}

fn set_sat(rgb: Rgb, to: f64) -> Rgb {
    rgb.map(|value| if sat(rgb) > 1e-9 { (value - ends(rgb).0) * to / sat(rgb) } else { 0.0 })
}

fn set_lum(rgb: Rgb, l: f64) -> Rgb {
    let moved = rgb.map(|value| value + l - lum(rgb));
    match ends(moved) {
        (n, _) if n < -1e-12 => moved.map(|value| l + (value - l) * l / (l - n)),
        (_, x) if x > 1.0 + 1e-12 => moved.map(|value| l + (value - l) * (1.0 - l) / (x - l)),
        _ => moved,
    }
}
