//! The station: the only place that knows all channels. It carries out requests and batches, restores channels at a start
//! and after a fault, and imports, exports and follows the whole state.
//!
//! Every call blocks until what it asks for is so. It may use `channel` and all below that, and knows nothing of HTTP.

mod addresses;
mod all_channels;
mod as_run;
mod batch;
mod batch_list;
mod changing;
mod channel;
mod channel_replica;
mod delays;
mod deletion;
mod facts;
mod follower;
mod guests;
mod layer_queue;
mod macros;
mod reload;
mod replays;
mod replica;
mod restore;
mod state;
mod station;
mod supervise;
#[cfg(test)]
mod tests;
mod together;
mod webhooks;

pub use as_run::AsRunLog;
pub use batch_list::BatchList;
pub use channel::Channel;
pub use channel::edits::Edited;
pub use channel::gallery::Saved;
pub use channel::schedule::ScheduleControl;
pub use follower::Follower;
pub use station::Station;
pub use together::{Edits, Landed};
