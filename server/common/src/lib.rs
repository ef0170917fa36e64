//! Small parts that every crate of the running server needs: threads, the wall clock, locks, and names for the log.
//!
//! It may use `model`, and knows nothing of channels, files or devices.

pub mod about;
mod client;
mod clock;
mod disk;
mod fault;
mod histogram;
mod keyed_lock;
mod threads;
mod workers;

pub use about::About;
pub use client::{check_client, watch_client};
pub use clock::WallClock;
pub use disk::{MB, Room, is_disk_full, write_whole};
pub use fault::{contain, injected_fault, is_injected};
pub use histogram::{BUCKETS_S, Histogram, Timings};
pub use keyed_lock::KeyedLock;
pub use threads::{has_closed_codec, repeat, spawn, spawn_codec, within};
pub use workers::Workers;
