//! The running server, without its REST face: clocks, channel threads, and source and output workers.
//!
//! Every call blocks until what it asks for is so. Slow work, such as opening a file, is done on the
//! caller's thread or a worker's; the channel's thread is then handed the finished thing.

mod about;
mod as_run;
mod background;
mod batch;
mod changing;
mod channel;
mod clock;
mod condition;
mod deletion;
mod devices;
mod disk;
mod duty;
mod edit;
mod error;
mod events;
mod fault;
mod folder;
mod follower;
mod library;
mod limits;
mod measures;
mod memory;
mod output;
mod previews;
mod recordings;
mod reload;
mod replica;
mod restore;
mod runtime;
mod schedule;
mod source;
mod state;
mod store;
mod vitals;

pub use as_run::AsRunLog;
pub use channel::{Channel, Edited, Edits, Heard, Landed, Put, ScheduleControl};
pub use condition::{Condition, Tagged};
pub use devices::{Devices, OpenDevice};
pub use disk::is_disk_full;
pub use duty::Duty;
pub use edit::{
    Edit, ItemEdit, LayerEdit, LayerSketch, OutputEdit, Patch, Request, parse_edit, writable_channel,
};
pub use error::Error;
pub use events::Listener;
pub use folder::Folder;
pub use follower::Follower;
pub use lamina_engine::Tap;
pub use library::{Library, Upload};
pub use limits::Limits;
pub use measures::Measures;
pub use output::{HlsFile, Viewer};
pub use previews::PREVIEW_HEIGHTS;
pub use runtime::Runtime;
pub use schedule::{Period, ServerAtRest, check_before_air, check_repeats, parse_schedule};
pub use store::{AsRunRange, Standing, Store, Stored};
pub use vitals::{BUCKETS_S, OutputVitals, Timings, Vitals};

use std::thread;

/// Running out of threads refuses the request that needed one. Its lines in the log are [`about`] what the caller's are.
fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<thread::JoinHandle<T>, Error> {
    let about = tracing::Span::current();
    let started = thread::Builder::new().name(name.into()).spawn(move || about.in_scope(work));
    started.map_err(|error| Error::Internal(format!("cannot start a thread: {error}")))
}
