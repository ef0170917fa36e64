//! The OpenCL device, its memory, and the compositor. The only crate that calls OpenCL.
//!
//! `opencl3`'s wrappers own every object and release it on drop. What this crate adds is that memory
//! outlives the commands that use it: a [`Submission`](submission::Submission) holds it until they finish.

#![allow(unsafe_code)]

mod baseline;
mod cache;
mod compositor;
mod device;
mod discover;
mod error;
mod memory;
mod packer;
mod painter;
mod passes;
mod picture;
mod piece;
mod prepare;
mod recent;
mod submission;
mod warm_up;

pub use baseline::Baseline;
pub use compositor::{Compositor, Product, Rendered, Rendering};
pub use device::{Device, Options};
pub use discover::{DeviceInfo, DeviceKind, choose, devices};
pub use error::Error;
pub use lamina_kernels::Shape;
pub use picture::Picture;
