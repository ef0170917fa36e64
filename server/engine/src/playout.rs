//! Players that choose their own sources: playlists and the schedule.
//!
//! Each keeps a lineup of what is coming, which a [`Loader`] prerolls, and a deck that joins one source to the next
//! at the exact instant, even inside a frame.

mod deck;
mod edits;
mod length;
mod lineup;
mod playlist;
mod progress;
mod projection;
mod repeats;
mod running_order;
mod scheduler;
mod standby;
#[cfg(test)]
mod tests;
mod timetable;

pub(crate) use self::deck::Deck;
pub use self::length::{Length, Lengths, length_of, overlap};
pub use self::playlist::Playlist;
pub(crate) use self::playlist::PlaylistNews;
pub use self::projection::{Grid, Slot};
pub use self::running_order::RunningOrder;
pub use self::scheduler::{Control, Fired, News, Outlook, PlannedSplice, Scheduler};
pub(crate) use self::standby::RETRY_AFTER;
pub use self::standby::{Loader, Measuring, Opened, Order, Ticket};
pub use self::timetable::Timetable;
