//! A named list of requests, with waits between them.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Map;
use utoipa::ToSchema;

use super::parse::{check_len, raise};
use super::{Check, Invalid, SecondaryRequest, parse, within};

const MOST_STEPS: usize = 256;
const MOST_WAIT_FRAMES: u32 = 1_000_000;

/// Requests that one call runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Macro {
    /// Up to 256 requests and waits, in order. The requests between two waits land on one frame.
    pub steps: Vec<MacroStep>,
}

/// A request as in the channel's own batches, or a wait.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(untagged)]
pub enum MacroStep {
    Request(SecondaryRequest),
    Wait(Wait),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    /// How many frames later the next request lands.
    #[schema(minimum = 1, maximum = 1_000_000)]
    pub wait_frames: u32,
}

impl Check for Wait {
    fn check(&self) -> Result<(), Invalid> {
        within("wait_frames", self.wait_frames, 1..=MOST_WAIT_FRAMES)
    }
}

impl<'de> Deserialize<'de> for MacroStep {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Map::deserialize(deserializer)?;
        match fields.contains_key("wait_frames") {
            true => parse(fields.into()).map(Self::Wait),
            false => parse(fields.into()).map(Self::Request),
        }
        .map_err(raise)
    }
}

impl Check for Macro {
    fn check(&self) -> Result<(), Invalid> {
        if self.requests().next().is_none() {
            return Err(Invalid::new("steps", "has no request; list at least one"));
        }
        check_len("steps", self.steps.len(), MOST_STEPS)
    }
}

impl Macro {
    /// Each with its place among the steps, and with how many frames after the start it lands.
    pub fn requests(&self) -> impl Iterator<Item = (usize, u64, &SecondaryRequest)> {
        let mut frames = 0;
        self.steps.iter().enumerate().filter_map(move |(index, step)| match step {
            MacroStep::Request(request) => Some((index, frames, request)),
            MacroStep::Wait(wait) => {
                frames += u64::from(wait.wait_frames);
                None
            }
        })
    }

    /// Where a URL came back masked, restores it from the step that it was read from.
    pub fn unmask(&mut self, before: Option<&Self>) -> Result<(), Invalid> {
        for (index, step) in self.steps.iter_mut().enumerate() {
            let MacroStep::Request(request) = step else { continue };
            let mut known = Vec::from_iter(before.into_iter().flat_map(Self::requests));
            known.sort_by_key(|(place, _, old)| (old.path != request.path, *place != index));
            let unmasked = request.unmask(known.into_iter().map(|(.., old)| old));
            unmasked.map_err(|reason| Invalid::new(&format!("steps[{index}].body"), reason))?;
        }
        Ok(())
    }
}
