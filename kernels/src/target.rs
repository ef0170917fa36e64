//! What `combine_N` writes: premultiplied float planes, or 4:2:0 codes.

use bytemuck::{Pod, Zeroable};
use lamina_model::picture::{Field, PictureFormat, Samples};

use crate::{Grid, Shape, samples_code};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Target {
    samples: i32,
    from_linear: i32,
    /// In pixels of the pass, which for a field has half the frame's rows.
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// The pass's row y is the frame's row `first_row + y × row_step`.
    first_row: i32,
    row_step: i32,
    stride: i32,
    chroma_stride: i32,
    offset: [i32; 4],
    /// From R′, G′, B′ and 1 to the codes of Y′, Cb and Cr.
    pub(crate) matrix: [[f32; 4]; 3],
    least_code: f32,
    most_code: f32,
    /// How much of a chroma sample comes from the upper of its two rows.
    top_row_share: f32,
    unused: f32,
}

impl Target {
    /// With a `field`, only that field's rows are written, and the height must be a multiple of 4.
    pub fn new(format: &PictureFormat, field: Option<Field>) -> Self {
        let first_row = field.map_or(0, Field::first_row) as usize;
        let view = |plane: lamina_model::picture::Plane| field.map_or(plane, |_| plane.field(first_row));
        let planes: Vec<_> = format.planes().map(view).collect();
        let mut target = Self {
            samples: samples_code(format.samples),
            width: planes[0].width as i32,
            height: planes[0].height as i32,
            first_row: first_row as i32,
            row_step: if field.is_some() { 2 } else { 1 },
            stride: planes[0].stride as i32,
            chroma_stride: planes[1].stride as i32,
            top_row_share: field.map_or(0.5, |field| if field == Field::Top { 0.75 } else { 0.25 }),
            ..Self::default()
        };
        for (offset, plane) in target.offset.iter_mut().zip(&planes) {
            *offset = plane.offset as i32;
        }
        if let Samples::Bits(depth) = format.samples {
            for (plane, [r, g, b]) in format.color.matrix.to_ycbcr().into_iter().enumerate() {
                let levels = format.levels(plane);
                let row = [r * levels.span, g * levels.span, b * levels.span, levels.zero];
                target.matrix[plane] = row.map(|value| value as f32);
            }
            // BT.709 reserves the lowest and highest codes for timing references.
            let step = (1u32 << (depth - 8)) as f32;
            (target.least_code, target.most_code) = (step, 255.0 * step - 1.0);
        }
        target
    }

    /// The mix is linear light, to be taken through the SDR curve when packed.
    pub fn packing_linear_light(self, from_linear: bool) -> Self {
        Self { from_linear: from_linear.into(), ..self }
    }

    pub fn grid(&self, shape: Shape) -> Grid {
        shape.combine_grid(self.width as usize, self.height as usize)
    }
}
