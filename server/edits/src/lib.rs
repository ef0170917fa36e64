//! The changes that can be asked of a channel, alone or in a batch.
//!
//! Each takes the same way. It is tried on a [`Draft`] of the settings, which says what it needs. The [`Preparer`] opens
//! that, away from the channel's thread. That thread tries it again just before it lands, since a pending batch or a
//! follow-on may have changed the layer meanwhile.
//!
//! It may use `sources`, `outputs` and what they use. It never touches a running channel.

mod catch_up;
mod condition;
mod draft;
mod edit;
mod gallery_draft;
mod in_time;
mod items;
mod layer_draft;
mod limits;
mod parse;
mod plan;
mod prepare;
mod prepare_scene;
mod refusals;
mod schedule_buses;
mod secondary;
mod sound_links;
mod step;
#[cfg(test)]
mod tests;

pub use catch_up::catch_up;
pub use condition::{Condition, Tagged};
pub use draft::{Draft, needs_new_encoders, signal};
pub use edit::{Edit, GalleryEdit, LayerEdit, OutputEdit, Patch, Request};
pub use gallery_draft::{GalleryDraft, Taking, no_scene};
pub use in_time::open_in_time;
pub use layer_draft::LayerDraft;
pub use limits::{Limits, check_count, check_memory};
pub use parse::{LAYER_READ_ONLY, parse_edit, parse_request, writable_channel};
pub use plan::{Effect, Opening, Plan};
pub use prepare::{Preparer, check_calls};
pub use prepare_scene::open_off_air;
pub use refusals::{id_taken, no_layer, no_output, no_playlist, nothing_cued};
pub use schedule_buses::{Schedules, check_routed_buses, check_schedule_buses};
pub use secondary::{finds_nothing_to_remove, secondary_requests};
pub use sound_links::{check_sound_links, has_sound_links};
pub use step::{Loaded, Step};
