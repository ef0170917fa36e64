//! One channel's thread. Typed [`Command`]s go in, and frames, [`Snapshot`]s and events come out.
//!
//! The clock drives it, never the data: it polls and offers, and does not open, close, compile, log or wait for a peer.
//! Readers take the latest snapshot, and never visit it.
//!
//! It may use `edits`, `schedule`, `store` and what they use. It knows no other channel.

mod alarms;
mod batches;
mod command;
mod delivery;
mod driver;
mod events;
mod follow;
mod gallery;
mod gate;
mod handle;
mod history;
mod listeners;
mod loudness;
mod measure_ahead;
mod metrics;
mod mixer;
mod off_air;
mod open_breaks;
mod outlook;
mod pacer;
mod publisher;
mod rebuild;
mod restore;
mod revisions;
mod routes;
mod saver;
mod schedule;
mod schedule_breaks;
mod secondary;
mod services;
mod snapshot;
mod splices;
mod stage;
#[cfg(test)]
mod tests;
mod time;
mod titles;
mod watchdog;

pub use batches::{MOST_PENDING_STEPS, Part};
pub use command::{Applied, Changes, Command, Rebuilt, Reply};
pub use events::Listener;
pub use follow::{Follow, FollowLayer};
pub use gate::Gate;
pub use handle::{ChannelThread, missing_channel};
pub use history::{Places, SchedulePlace};
pub use listeners::Heard;
pub use metrics::Metrics;
pub use rebuild::{Move, Rebuild, layers_and_cues};
pub use restore::{OpenedLayer, StoredLayer};
pub use schedule::ScheduleSnapshot;
pub use services::Services;
pub use snapshot::{LastFrame, Snapshot};
pub use splices::Splices;
pub use stage::PastCall;
pub use time::{ChannelTime, When};
pub use watchdog::{WATCHDOG_EVERY, Watchdogs};
