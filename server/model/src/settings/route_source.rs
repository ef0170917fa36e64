use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Check, Invalid, check_name, within};

/// Up to this, a route holds every picture of its delay on the device, uncompressed.
pub const MOST_HELD_DELAY_S: f64 = 3.0;
const MOST_ROUTE_DELAY_S: f64 = 86_400.0;

/// Another channel's picture and sound, or one layer's of any channel, a frame later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RouteSource {
    /// The channel to show, which must be on the same device.
    pub channel: String,
    /// Shows only this layer's source and transitions, before its placing, keys, volume and mute. So a hidden, muted
    /// layer can feed others.
    pub layer: Option<u32>,
    /// Plays this bus of the channel in place of `main`. It does not go with `layer`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bus: Option<String>,
    /// Shows the channel's scene in preview instead, in silence. It goes with neither `layer` nor `bus`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub preview: bool,
    /// Shows what is cued on that layer instead.
    #[serde(default)]
    pub cued: bool,
    /// With `cued`: while nothing is, it shows the layer itself.
    #[serde(default)]
    pub or_playing: bool,
    /// Adds this to the delay. Up to 3 s wait on the device, uncompressed. A longer delay is for a whole channel, and is
    /// recorded on the disk.
    #[serde(default)]
    #[schema(minimum = 0, maximum = 86_400)]
    pub delay_s: f64,
    /// Sends that channel's SCTE-35 cues on with this channel's outputs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pass_scte35: bool,
    /// In a schedule: each of that channel's breaks becomes a break of this one, with its own spots.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub break_on_cues: bool,
}

impl RouteSource {
    /// Whether its delay is kept on the disk.
    pub fn is_recorded(&self) -> bool {
        self.delay_s > MOST_HELD_DELAY_S
    }
}

pub(super) fn check_use_of_cues(pass_scte35: bool, break_on_cues: bool) -> Result<(), Invalid> {
    if pass_scte35 && break_on_cues {
        return Err(Invalid::new(
            "break_on_cues",
            "sends cues of its own, so it cannot go with pass_scte35; leave out one of them",
        ));
    }
    Ok(())
}

impl Check for RouteSource {
    fn check(&self) -> Result<(), Invalid> {
        if self.preview && (self.layer.is_some() || self.bus.is_some() || self.is_recorded()) {
            return Err(Invalid::new(
                "preview",
                "cannot go with layer, bus or a long delay_s; leave those out",
            ));
        }
        if self.cued && self.layer.is_none() {
            return Err(Invalid::new("cued", "needs a layer; say whose cue to show"));
        }
        if self.or_playing && !self.cued {
            return Err(Invalid::new("or_playing", "goes with cued; set that too, or leave this out"));
        }
        if self.bus.is_some() && self.layer.is_some() {
            return Err(Invalid::new("bus", "is for a whole channel; leave out either it or layer"));
        }
        self.bus.iter().try_for_each(|bus| check_name("bus", bus))?;
        within("delay_s", self.delay_s, 0.0..=MOST_ROUTE_DELAY_S)?;
        check_use_of_cues(self.pass_scte35, self.break_on_cues)?;
        match self.layer {
            Some(_) if self.is_recorded() => Err(Invalid::new(
                "delay_s",
                format!(
                    "may be over {MOST_HELD_DELAY_S} only for a whole channel; use less, or leave out layer"
                ),
            )),
            Some(_) if self.pass_scte35 || self.break_on_cues => {
                Err(Invalid::new("layer", "has no cues; route the whole channel for those"))
            }
            _ => check_name("channel", &self.channel),
        }
    }
}
