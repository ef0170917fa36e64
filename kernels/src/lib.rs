//! The OpenCL kernels: their source, the generator that shapes it for a device, and the parameters
//! that they read. Text and numbers only; nothing here touches a device.

pub mod analysis;
pub mod baseline;
mod convert;
mod deinterlace;
mod edges;
mod filter;
mod generate;
mod grade;
mod key;
mod layout;
pub mod motion;
mod outline;
mod placement;
mod scale;
mod shape;
mod slot;
mod surface;
mod target;
mod turn;
mod warp;

pub use convert::Conversion;
pub use deinterlace::Deinterlacing;
pub use edges::{Edges, Window};
pub use filter::{Axis, Filter};
pub use generate::program;
pub use grade::{Grading, lut_format};
pub use key::{Keying, Masking};
pub use outline::Outline;
pub use placement::Placement;
pub use scale::Scaling;
pub use shape::{Combine, Grid, MOST_IN_LAUNCH, MOST_SLOTS, Shape};
pub use slot::Slot;
pub use surface::SurfaceLayout;
pub use target::Target;
pub use turn::Turning;
pub use warp::{Warp, Warping};

use lamina_model::picture::Samples;

// How samples are stored, as the kernels number it.
const SAMPLES_NONE: i32 = 0;
const SAMPLES_U8: i32 = 1;
const SAMPLES_U16: i32 = 2;
const SAMPLES_F32: i32 = 4;

fn floats<const N: usize>(values: [f64; N]) -> [f32; N] {
    values.map(|value| value as f32)
}

fn samples_code(samples: Samples) -> i32 {
    match samples.bytes() {
        1 => SAMPLES_U8,
        2 => SAMPLES_U16,
        _ => SAMPLES_F32,
    }
}
