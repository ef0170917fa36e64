//! An output's own frame rate, which takes every nth of its channel's frames.

use super::one_of;
use crate::format::Raster;
use crate::settings::{Container, Invalid, Video, VideoCodec};
use crate::time::Rate;

/// How many rates a refusal names.
const MOST_LISTED: usize = 6;

/// Gives the n.
pub(super) fn frame_step(video: &Video, container: Container, channel: &Raster) -> Result<u64, Invalid> {
    let Some(wanted) = video.rate else { return Ok(1) };
    let (holder, nominal_rates): (_, Option<&[u32]>) = match (video.codec, container) {
        (Some(VideoCodec::Mpeg2), _) => (" that mpeg2 can have", Some(&[24, 25, 30, 50, 60])),
        (_, Container::Mxf) => (" that MXF can have", Some(&[24, 25, 30, 48, 50, 60])),
        _ => ("", None),
    };
    let is_held = |rate: Rate| {
        let nominal = rate.per_second().round() as u32;
        nominal_rates.is_none_or(|all| matches!(rate.den(), 1 | 1001) && all.contains(&nominal))
    };
    let fractions = (1..).map_while(|step| Some((step, fraction(channel.rate, step)?)));
    let mut working =
        fractions.filter(|&(step, rate)| step == 1 || (rate.per_second() >= 1.0 && is_held(rate)));
    let listed = Vec::from_iter(working.clone().take(MOST_LISTED).map(|(_, rate)| rate));
    let is_interlaced = channel.first_field.is_some();
    match working.find(|&(_, rate)| rate == wanted) {
        Some((2.., _)) if is_interlaced && video.progressive == Some(false) => Err(Invalid::new(
            "progressive",
            format!("must be true at a rate of {wanted}, since an interlaced picture needs every frame"),
        )),
        Some((step, _)) => Ok(step),
        None => {
            let (rate, listed) = (channel.rate, one_of(&listed));
            let scan = if is_interlaced { " (an interlaced channel counts frames, not fields)" } else { "" };
            let reason = format!(
                "{wanted} is not the channel's rate of {rate}{scan} or a whole fraction of it{holder}; use {listed}"
            );
            Err(Invalid::new("rate", reason))
        }
    }
}

pub(super) fn fraction(rate: Rate, step: u64) -> Option<Rate> {
    Rate::new(rate.num(), rate.den().checked_mul(step.try_into().ok()?)?)
}

/// How far apart the frames are that all of these steps take.
pub(super) fn common_step(steps: &[u64]) -> u64 {
    steps.iter().fold(1, |common, &step| {
        let mut multiples = (1..=step).map(|times| common.saturating_mul(times));
        multiples.find(|multiple| multiple.is_multiple_of(step)).unwrap_or(u64::MAX)
    })
}
