//! The running server, without its REST face: clocks, channel threads, and source and output workers.
//!
//! Every call blocks until what it asks for is so. Slow work, such as opening a file, is done on the
//! caller's thread or a worker's; the channel's thread is then handed the finished thing.

mod as_run;
mod batch;
mod changing;
mod channel;
mod condition;
mod deletion;
mod edit;
mod events;
mod follower;
mod limits;
mod reload;
mod replica;
mod restore;
mod runtime;
mod schedule;
mod state;
mod vitals;

pub use as_run::AsRunLog;
pub use channel::Channel;
pub use channel::edits::Edited;
pub use channel::listeners::Heard;
pub use channel::schedule::ScheduleControl;
pub use channel::together::{Edits, Landed};
pub use condition::{Condition, Tagged};
pub use edit::parse::{parse_edit, writable_channel};
pub use edit::sketch::LayerSketch;
pub use edit::{Edit, LayerEdit, OutputEdit, Patch, Request};
pub use events::Listener;
pub use follower::Follower;
pub use lamina_common::{BUCKETS_S, Timings, is_disk_full};
pub use lamina_device::{Devices, PREVIEW_HEIGHTS};
pub use lamina_engine::Tap;
pub use lamina_library::{Folder, Measures};
pub use lamina_model::{Error, Put};
pub use lamina_outputs::{HlsFile, OutputMetrics};
pub use lamina_store::{AsRunRange, Standing, Store, Stored};
pub use limits::Limits;
pub use runtime::Runtime;
pub use schedule::check::{ServerAtRest, check_before_air};
pub use schedule::{Period, check_repeats, parse_schedule};
pub use vitals::Vitals;
