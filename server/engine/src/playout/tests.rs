//! Playlists and schedules in virtual time, on made-up files.

mod month;
mod playlists;
mod rig;
mod schedules;
