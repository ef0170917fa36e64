//! Transitions and tweens.

use lamina_model::settings::{
    DipTransition, Direction, Easing, MixTransition, PushTransition, Rgba, Stinger, Transition,
    WipeTransition,
};

use crate::formats::Ticks;
use crate::{Failure, Fault};

#[derive(Clone, Debug, PartialEq)]
pub enum Entrance {
    Cut,
    Timed { kind: Kind, ticks: u32, easing: Easing, direction: Direction },
    Sting(Sting),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Mix,
    Push,
    Wipe,
    Slide,
    FadeCut,
    CutFade,
    VFade,
}

/// Its clips go by their names.
#[derive(Clone, Debug, PartialEq)]
pub struct Sting {
    pub mask: Option<String>,
    pub overlay: Option<String>,
    pub trigger: u32,
}

impl Kind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "MIX" => Self::Mix,
            "PUSH" => Self::Push,
            "WIPE" => Self::Wipe,
            "SLIDE" => Self::Slide,
            "FADECUT" => Self::FadeCut,
            "CUTFADE" => Self::CutFade,
            "VFADE" => Self::VFade,
            _ => return None,
        })
    }
}

impl Entrance {
    /// `find` gives a clip's path.
    pub fn transition(
        &self,
        pace: Ticks,
        find: impl Fn(&str) -> Result<String, Failure>,
    ) -> Result<Transition, Failure> {
        match *self {
            Self::Cut | Self::Sting(Sting { mask: None, overlay: None, trigger: 0 }) => {
                Ok(Transition::default())
            }
            Self::Sting(Sting { mask: None, overlay: None, .. }) => {
                Err(Fault::Refused.because("a sting needs a mask or an overlay"))
            }
            Self::Sting(Sting { ref mask, ref overlay, trigger }) => Ok(Transition::Stinger(Stinger {
                path: overlay.as_deref().map(&find).transpose()?,
                matte_path: mask.as_deref().map(&find).transpose()?,
                cut_frame: Some(pace.frames(trigger)),
                alpha: Default::default(),
            })),
            Self::Timed { kind, ticks, easing, direction } => {
                let frames = pace.frames(ticks);
                let through_nothing = |midpoint| {
                    Transition::Dip(DipTransition { frames, easing, color: Rgba([0; 4]), midpoint })
                };
                Ok(match kind {
                    Kind::Mix => Transition::Mix(MixTransition { frames, easing }),
                    Kind::Push => Transition::Push(PushTransition { frames, easing, direction }),
                    Kind::Slide => Transition::Slide(PushTransition { frames, easing, direction }),
                    Kind::Wipe => {
                        Transition::Wipe(WipeTransition { frames, easing, direction, ..Default::default() })
                    }
                    Kind::FadeCut => through_nothing(1.0),
                    Kind::CutFade => through_nothing(0.0),
                    Kind::VFade => through_nothing(0.5),
                })
            }
        }
    }
}

/// Whether it is meant as one.
pub(crate) fn is_easing(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    word.starts_with("linear") || word.starts_with("ease")
}

pub(crate) fn easing(word: &str) -> Result<Easing, Failure> {
    if word.contains(':') {
        return Err(Fault::Refused.because("a tween takes no arguments; give just its name"));
    }
    let name = word.to_ascii_lowercase().replace("intback", "inback");
    if name == "linear" || name == "easenone" {
        return Ok(Easing::default());
    }
    let sides = [("easeinout", "in_out"), ("easeoutin", "out_in"), ("easein", "in"), ("easeout", "out")];
    let ours =
        sides.iter().find_map(|(theirs, ours)| Some(format!("ease_{ours}_{}", name.strip_prefix(theirs)?)));
    ours.and_then(|ours| serde_json::from_value(ours.into()).ok())
        .ok_or_else(|| Fault::Refused.because("that is no tween; use linear, or one like easeinoutcubic"))
}
