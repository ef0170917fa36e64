use educe::Educe;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::parse::{Variant, by_type, parse};
use super::{AlphaForm, Check, Easing, Invalid, MAX_FRAMES, Rgba, within};

const USUAL_FRAMES: u32 = 25;

/// How a layer goes from one source to the next. It plays in the least upright rectangle that holds both,
/// and their sound cross-fades. On the k-th of its `frames`, progress is k / frames; 0 frames is a cut.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Transition {
    Cut(CutTransition),
    Mix(MixTransition),
    Dip(DipTransition),
    Wipe(WipeTransition),
    /// The new picture pushes the old one out.
    Push(PushTransition),
    /// The new picture slides in over the old one.
    Slide(PushTransition),
    Stinger(Stinger),
    /// For scenes: the sources that both have glide to their new places, and the rest mixes. On one layer it is a mix.
    Move(MoveTransition),
}

impl Default for Transition {
    fn default() -> Self {
        Self::Cut(CutTransition {})
    }
}

impl<'de> Deserialize<'de> for Transition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let variants: [Variant<Self>; _] = [
            ("cut", |fields| parse(fields).map(Self::Cut)),
            ("mix", |fields| parse(fields).map(Self::Mix)),
            ("dip", |fields| parse(fields).map(Self::Dip)),
            ("wipe", |fields| parse(fields).map(Self::Wipe)),
            ("push", |fields| parse(fields).map(Self::Push)),
            ("slide", |fields| parse(fields).map(Self::Slide)),
            ("stinger", |fields| parse(fields).map(Self::Stinger)),
            ("move", |fields| parse(fields).map(Self::Move)),
        ];
        by_type(deserializer, &variants)
    }
}

impl Transition {
    /// Its `type`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Cut(_) => "cut",
            Self::Mix(_) => "mix",
            Self::Dip(_) => "dip",
            Self::Wipe(_) => "wipe",
            Self::Push(_) => "push",
            Self::Slide(_) => "slide",
            Self::Stinger(_) => "stinger",
            Self::Move(_) => "move",
        }
    }

    /// How many frames before the end of the old source it begins, as far as its settings tell.
    pub fn lead_frames(&self) -> u32 {
        match self {
            Self::Stinger(stinger) => stinger.cut_frame.unwrap_or(0),
            other => other.pace().0,
        }
    }

    /// Its frames and its easing. A stinger lasts as long as its clip instead.
    pub fn pace(&self) -> (u32, Easing) {
        match *self {
            Self::Cut(_) | Self::Stinger(_) => (0, Easing::default()),
            Self::Mix(MixTransition { frames, easing })
            | Self::Move(MoveTransition { frames, easing })
            | Self::Dip(DipTransition { frames, easing, .. })
            | Self::Wipe(WipeTransition { frames, easing, .. })
            | Self::Push(PushTransition { frames, easing, .. })
            | Self::Slide(PushTransition { frames, easing, .. }) => (frames, easing),
        }
    }
}

/// Each type's fields are checked as they are read.
impl Check for Transition {}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CutTransition {}

impl Check for CutTransition {}

/// (1 − progress) × old + progress × new, premultiplied.
#[derive(Clone, Copy, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct MixTransition {
    #[educe(Default = USUAL_FRAMES)]
    pub frames: u32,
    pub easing: Easing,
}

impl Check for MixTransition {
    fn check(&self) -> Result<(), Invalid> {
        within("frames", self.frames, 0..=MAX_FRAMES)
    }
}

#[derive(Clone, Copy, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct MoveTransition {
    #[educe(Default = USUAL_FRAMES)]
    pub frames: u32,
    #[educe(Default = Easing::in_and_out())]
    pub easing: Easing,
}

impl Check for MoveTransition {
    fn check(&self) -> Result<(), Invalid> {
        within("frames", self.frames, 0..=MAX_FRAMES)
    }
}

/// Mixes to a color, and from it to the new picture.
#[derive(Clone, Copy, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct DipTransition {
    #[educe(Default = USUAL_FRAMES)]
    pub frames: u32,
    pub easing: Easing,
    /// The color that it goes through.
    #[educe(Default = Rgba([0, 0, 0, 255]))]
    pub color: Rgba,
    /// The progress at which there is only the color.
    #[schema(minimum = 0, maximum = 1)]
    #[educe(Default = 0.5)]
    pub midpoint: f64,
}

impl Check for DipTransition {
    fn check(&self) -> Result<(), Invalid> {
        within("midpoint", self.midpoint, 0.0..=1.0)?;
        within("frames", self.frames, 0..=MAX_FRAMES)
    }
}

/// An edge crosses the layer, with the new picture behind it.
#[derive(Clone, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct WipeTransition {
    /// How long it takes. 0 is a cut.
    #[educe(Default = USUAL_FRAMES)]
    pub frames: u32,
    /// The curve of its progress, as for a tween.
    pub easing: Easing,
    pub direction: Direction,
    /// The edge's width, as a fraction of the way.
    #[schema(minimum = 0, maximum = 1)]
    pub softness: f64,
    /// A picture below the media folder, in place of `direction`: its darkest parts change first.
    #[serde(default, deserialize_with = "super::masking::optional_path")]
    pub mask_path: Option<String>,
}

impl Check for WipeTransition {
    fn check(&self) -> Result<(), Invalid> {
        within("frames", self.frames, 0..=MAX_FRAMES)?;
        within("softness", self.softness, 0.0..=1.0)
    }
}

#[derive(Clone, Copy, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct PushTransition {
    #[educe(Default = USUAL_FRAMES)]
    pub frames: u32,
    pub easing: Easing,
    pub direction: Direction,
}

impl Check for PushTransition {
    fn check(&self) -> Result<(), Invalid> {
        within("frames", self.frames, 0..=MAX_FRAMES)
    }
}

/// The way that things move: with `right`, the new picture comes in from the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    #[default]
    Right,
    Up,
    Down,
}

impl Direction {
    /// One step this way, across and down.
    pub fn step(self) -> [f64; 2] {
        match self {
            Self::Left => [-1.0, 0.0],
            Self::Right => [1.0, 0.0],
            Self::Up => [0.0, -1.0],
            Self::Down => [0.0, 1.0],
        }
    }
}

/// A clip with alpha plays over the layer, with its sound, and hides the change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Stinger {
    /// The clip, below the media folder. With a matte it may be left out.
    #[serde(default, deserialize_with = "super::masking::optional_path")]
    pub path: Option<String>,
    /// How many of the channel's frames pass before the new source starts. Null gives half the clip, or 0
    /// with a matte.
    pub cut_frame: Option<u32>,
    /// A clip that plays along, and shows the old source where it is black and the new where it is white.
    #[serde(default, deserialize_with = "super::masking::optional_path")]
    pub matte_path: Option<String>,
    #[serde(default)]
    pub alpha: AlphaForm,
}

impl Check for Stinger {
    fn check(&self) -> Result<(), Invalid> {
        if self.path.is_none() && self.matte_path.is_none() {
            return Err(Invalid::new("path", "missing; a stinger needs a clip, a matte_path or both"));
        }
        within("cut_frame", self.cut_frame.unwrap_or(0), 0..=MAX_FRAMES)
    }
}
