//! Starts the program, drives it over HTTP, and decodes what it sends.

mod channels;
mod feeds;
mod file_pixels;
mod file_sound;
mod file_time;
mod layers;
mod library;
mod outputs;
mod process;
mod refusals;
