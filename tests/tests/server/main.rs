//! Starts the program, drives it over HTTP, and decodes what it sends.

mod batches;
mod channels;
mod events;
mod feeds;
mod file_pixels;
mod file_sound;
mod file_time;
mod layers;
mod library;
mod mixer;
mod outputs;
mod process;
mod refusals;
mod routes;
mod transitions;
