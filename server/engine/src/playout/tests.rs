//! Playlists and schedules in virtual time, on made-up files.

mod as_run;
mod media_faults;
mod model;
mod month;
mod operator;
mod playlists;
mod rig;
mod schedules;
