//! The OpenCL kernels: their source, the generator that shapes it for a device, and the parameters
//! that they read. Text and numbers only; nothing here touches a device.

pub mod baseline;
mod convert;
mod generate;
mod placement;
mod scale;
mod shape;
mod slot;
mod target;

pub use convert::Conversion;
pub use generate::{SLOT_COUNTS, combine_name, program};
pub use placement::{Edges, Placement, Window};
pub use scale::{Filter, Scaling};
pub use shape::{Grid, Shape};
pub use slot::Slot;
pub use target::Target;

use lamina_model::picture::Samples;

// How samples are stored, as the kernels number it.
const SAMPLES_NONE: i32 = 0;
const SAMPLES_U8: i32 = 1;
const SAMPLES_U16: i32 = 2;
const SAMPLES_F32: i32 = 4;

fn samples_code(samples: Samples) -> i32 {
    match samples.bytes() {
        1 => SAMPLES_U8,
        2 => SAMPLES_U16,
        _ => SAMPLES_F32,
    }
}
