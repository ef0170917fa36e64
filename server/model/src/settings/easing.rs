//! Robert Penner's curves, and CSS's cubic Béziers.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// From 0 to 1, starting slowly.
type EaseIn = fn(f64) -> f64;

const CURVES: [(&str, EaseIn); 10] = [
    ("quad", |t| t.powi(2)),
    ("cubic", |t| t.powi(3)),
    ("quart", |t| t.powi(4)),
    ("quint", |t| t.powi(5)),
    ("sine", |t| 1.0 - (t * FRAC_PI_2).cos()),
    ("expo", |t| (10.0 * (t - 1.0)).exp2()),
    ("circ", |t| 1.0 - (1.0 - t * t).sqrt()),
    ("elastic", |t| spring(t, 0.3)),
    ("back", |t| overshoot(t, 1.70158)),
    ("bounce", bounce),
];
const SIDES: [(&str, Side); 4] =
    [("in", Side::In), ("out", Side::Out), ("in_out", Side::InOut), ("out_in", Side::OutIn)];
const CSS: [(&str, [f64; 4]); 4] = [
    ("ease", [0.25, 0.1, 0.25, 1.0]),
    ("ease_in", [0.42, 0.0, 1.0, 1.0]),
    ("ease_out", [0.0, 0.0, 0.58, 1.0]),
    ("ease_in_out", [0.42, 0.0, 0.58, 1.0]),
];

fn spring(t: f64, period: f64) -> f64 {
    (10.0 * (t - 1.0)).exp2() * (TAU * (t - 1.0) / period).cos()
}

fn overshoot(t: f64, amount: f64) -> f64 {
    t * t * (t + amount * (t - 1.0))
}

/// Parabolic hops, each twice as long as the one before; the last ends at its peak.
fn bounce(t: f64) -> f64 {
    let hops: [(f64, f64); 4] = [(0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0)];
    hops.map(|(middle, reach)| reach * reach - (2.75 * t - middle).powi(2)).into_iter().fold(0.0, f64::max)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "EasingText", into = "EasingText")]
pub struct Easing(Shape);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shape {
    #[default]
    Linear,
    /// Indices into `SIDES` and `CURVES`.
    Penner(usize, usize),
    /// An index into `CSS`.
    Css(usize),
    Bezier([f64; 4]),
}

#[derive(Clone, Copy)]
enum Side {
    In,
    Out,
    InOut,
    OutIn,
}

impl Easing {
    /// How far a move has come at `t` of its time. Some curves leave 0 to 1 on the way.
    pub fn at(self, t: f64) -> f64 {
        match self.0 {
            _ if t <= 0.0 || t >= 1.0 => t.clamp(0.0, 1.0),
            Shape::Linear => t,
            Shape::Penner(side, curve) => penner(SIDES[side].1, CURVES[curve], t),
            Shape::Css(index) => bezier(CSS[index].1, t),
            Shape::Bezier(points) => bezier(points, t),
        }
    }

    fn named() -> impl Iterator<Item = (String, Self)> {
        let css = CSS.iter().enumerate().map(|(index, (name, _))| (name.to_string(), Shape::Css(index)));
        let penner = (0..SIDES.len()).flat_map(|side| {
            (0..CURVES.len()).map(move |curve| {
                (format!("ease_{}_{}", SIDES[side].0, CURVES[curve].0), Shape::Penner(side, curve))
            })
        });
        [("linear".into(), Shape::Linear)].into_iter().chain(css).chain(penner).map(|(n, s)| (n, Self(s)))
    }
}

fn penner(side: Side, (name, curve): (&str, EaseIn), t: f64) -> f64 {
    let curve: EaseIn = match (side, name) {
        // Penner widens these two, so that each half keeps the look of the whole.
        (Side::InOut, "elastic") => |t| spring(t, 0.45),
        (Side::InOut, "back") => |t| overshoot(t, 1.70158 * 1.525),
        _ => curve,
    };
    let ease_in = |t: f64| if t <= 0.0 { 0.0 } else { curve(t) };
    let ease_out = |t: f64| 1.0 - ease_in(1.0 - t);
    match side {
        Side::In => ease_in(t),
        Side::Out => ease_out(t),
        Side::InOut if t < 0.5 => ease_in(2.0 * t) / 2.0,
        Side::InOut => 0.5 + ease_out(2.0 * t - 1.0) / 2.0,
        Side::OutIn if t < 0.5 => ease_out(2.0 * t) / 2.0,
        Side::OutIn => 0.5 + ease_in(2.0 * t - 1.0) / 2.0,
    }
}

fn bezier([x1, y1, x2, y2]: [f64; 4], t: f64) -> f64 {
    let along = |a: f64, b: f64, s: f64| 3.0 * s * (1.0 - s) * ((1.0 - s) * a + s * b) + s.powi(3);
    // x never falls along the curve, so halving finds it.
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        if along(x1, x2, middle) < t { low = middle } else { high = middle }
    }
    along(y1, y2, low)
}

/// `linear`; CSS's `ease`, `ease_in`, `ease_out` and `ease_in_out`; or one of Penner's, named `ease_`, then `in`,
/// `out`, `in_out` or `out_in`, then `_quad`, `_cubic`, `_quart`, `_quint`, `_sine`, `_expo`, `_circ`, `_elastic`,
/// `_back` or `_bounce`. Or a cubic Bézier's `[x1, y1, x2, y2]`, as in CSS.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(untagged, expecting = "expected a name like \"ease_in_out_cubic\", or [x1, y1, x2, y2]")]
enum EasingText {
    Name(String),
    Bezier([f64; 4]),
}

impl ToSchema for Easing {}

impl utoipa::PartialSchema for Easing {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        EasingText::schema()
    }
}

impl TryFrom<EasingText> for Easing {
    type Error = String;

    fn try_from(text: EasingText) -> Result<Self, String> {
        match text {
            EasingText::Name(name) => {
                Self::named().find(|(known, _)| *known == name).map(|(_, easing)| easing).ok_or_else(|| {
                    let curves = CURVES.map(|(name, _)| name).join(", ");
                    format!(
                        "{name:?} is not an easing; use linear, ease, or a name like ease_in_out_cubic, \
                         with in, out, in_out or out_in, and one of {curves}"
                    )
                })
            }
            EasingText::Bezier(points @ [x1, y1, x2, y2]) => {
                let is_sound =
                    [x1, x2].iter().all(|x| (0.0..=1.0).contains(x)) && y1.abs().max(y2.abs()) <= 10.0;
                let reason = "a Bézier needs x1 and x2 from 0 to 1, and y1 and y2 from -10 to 10";
                is_sound.then_some(Self(Shape::Bezier(points))).ok_or(reason.into())
            }
        }
    }
}

impl From<Easing> for EasingText {
    fn from(easing: Easing) -> Self {
        match easing.0 {
            Shape::Bezier(points) => Self::Bezier(points),
            _ => Self::Name(Easing::named().find(|(_, known)| *known == easing).expect("it has a name").0),
        }
    }
}

impl Easing {
    pub(super) fn in_and_out() -> Self {
        serde_json::from_value("ease_in_out".into()).expect("it is one of the names")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn curves_have_their_published_values() {
        for (easing, t, expected) in [
            (json!("ease_in_quad"), 0.5, 0.25),
            (json!("ease_out_cubic"), 0.5, 0.875),
            (json!("ease_in_out_quint"), 0.25, 0.015_625),
            (json!("ease_out_in_quad"), 0.25, 0.375),
            (json!("ease_in_out_sine"), 0.25, 0.146_447),
            (json!("ease_in_expo"), 0.5, 0.031_25),
            (json!("ease_out_circ"), 0.5, 0.866_025),
            (json!("ease_in_back"), 0.5, -0.087_698),
            (json!("ease_in_out_back"), 0.25, -0.099_682),
            (json!("ease_out_elastic"), 0.15, 1.353_553),
            (json!("ease_out_bounce"), 0.5, 0.765_625),
            (json!("ease_out_bounce"), 0.8, 0.94),
            (json!("ease"), 0.5, 0.802_403),
            (json!([0, 0, 1, 1]), 0.3, 0.3),
        ] {
            let found = serde_json::from_value::<Easing>(easing.clone()).unwrap().at(t);
            assert!((found - expected).abs() < 1e-5, "{easing} at {t} is {found}");
        }
    }

    #[test]
    fn every_curve_runs_from_0_to_1_without_a_jump_and_keeps_its_name() {
        for (name, easing) in Easing::named() {
            let values: Vec<_> = (0..=10_000).map(|n| easing.at(f64::from(n) / 1e4)).collect();
            assert_eq!((values[0], values[10_000]), (0.0, 1.0), "{name}");
            assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.015), "{name}");
            assert_eq!(json!(easing), json!(name));
        }
    }
}
