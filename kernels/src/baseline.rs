//! The source and parameters of the benchmark's multi-pass baseline.

use bytemuck::{Pod, Zeroable};
use lamina_model::color::Matrix;
use lamina_model::light::SDR_POWER;
use lamina_model::picture::PictureFormat;

use crate::generate::define_float;

/// The layout of an 8-bit 4:2:0 BT.709 picture, and whether to mix it in linear light.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct BaselinePlanes {
    offset: [i32; 3],
    stride: i32,
    chroma_stride: i32,
    linear: i32,
}

impl BaselinePlanes {
    pub fn new(format: &PictureFormat, linear: bool) -> Self {
        let planes: Vec<_> = format.planes().collect();
        Self {
            offset: [0, 1, 2].map(|plane| planes[plane].offset as i32),
            stride: planes[0].stride as i32,
            chroma_stride: planes[1].stride as i32,
            linear: linear.into(),
        }
    }
}

/// With a `baseline_combine` kernel for exactly this many layers.
pub fn program(layers: usize) -> String {
    let ([y, cb, cr], to_rgb) = (Matrix::Bt709.to_ycbcr(), Matrix::Bt709.to_rgb());
    let (from_cb, from_cr) = (to_rgb.map(|row| row[1]), to_rgb.map(|row| row[2]));
    let vectors = [("TO_Y", y), ("TO_CB", cb), ("TO_CR", cr), ("FROM_CB", from_cb), ("FROM_CR", from_cr)]
        .map(|(name, [a, b, c])| format!("#define {name} ((float3)({a:.9}f, {b:.9}f, {c:.9}f))\n"));
    let parameters: String = (0..layers).map(|n| format!(", read_only image2d_t layer_{n}")).collect();
    let steps: String = (0..layers).map(|n| format!("    mix = over(mix, layer_{n});\n")).collect();
    let combine = format!(
        "\nkernel void baseline_combine(write_only image2d_t out{parameters}) {{\n    \
         float4 mix = 0.0f;\n{steps}    write_imagef(out, HERE, mix);\n}}\n"
    );
    define_float(("SDR_POWER", SDR_POWER)) + &vectors.concat() + include_str!("../cl/baseline.cl") + &combine
}
