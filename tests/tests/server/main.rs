//! Starts the program, drives it over HTTP, and decodes what it sends.

mod batches;
mod captions;
mod channels;
mod codecs;
mod decoding;
mod destinations;
mod devices;
mod events;
mod feeds;
mod file_pixels;
mod file_sound;
mod file_time;
mod hls;
mod layers;
mod library;
mod mixer;
mod outputs;
mod process;
mod recordings;
mod refusals;
mod routes;
mod transitions;
mod transport;
