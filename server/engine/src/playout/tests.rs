//! Playlists and schedules in virtual time, on made-up files.

mod as_run;
mod model;
mod month;
mod operator;
mod playlists;
mod rig;
mod schedules;
