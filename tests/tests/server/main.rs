//! Starts the program, drives it over HTTP, and decodes what it sends.

mod channels;
mod layers;
mod outputs;
mod process;
mod refusals;
