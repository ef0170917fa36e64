//! The weights of the separable scaler.
//!
//! The filter is widened by the ratio when shrinking, which is what keeps small insets from aliasing.
//! Only the visible part is made, and only the source columns that it needs are read.

use bytemuck::{Pod, Zeroable};
use lamina_model::picture::{Components, PictureFormat, Samples};

use crate::{Grid, Placement, Shape, samples_code};

/// The widest vector of any shape. Rows of the table are padded to it.
const MOST_LANES: usize = 16;

/// Both leave a picture untouched at 1:1, so nothing jumps when a move starts or ends there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Catmull-Rom, for opaque video.
    Sharp,
    /// Never rings, which would show on alpha edges and in linear light: Hermite down, linear up.
    Smooth,
}

impl Filter {
    fn radius(self) -> f64 {
        if self == Self::Sharp { 2.0 } else { 1.0 }
    }

    fn weight(self, distance: f64, shrinking: bool) -> f64 {
        let x = distance.abs();
        match self {
            _ if x >= self.radius() => 0.0,
            Self::Sharp if x < 1.0 => (1.5 * x - 2.5) * x * x + 1.0,
            Self::Sharp => ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0,
            Self::Smooth if shrinking => (2.0 * x - 3.0) * x * x + 1.0,
            Self::Smooth => 1.0 - x,
        }
    }
}

/// For each output sample, the first of `taps` neighboring source samples, and their weights.
struct Weights {
    taps: usize,
    firsts: Vec<i32>,
    weights: Vec<f32>,
}

impl Weights {
    /// Output sample n is centered on source position `start + n × step`. Edges are repeated outward.
    fn new(filter: Filter, start: f64, step: f64, outputs: usize, length: usize, multiple: usize) -> Self {
        // A picture far smaller than a pixel needs no wider a filter than the picture itself.
        let width = step.clamp(1.0, length as f64);
        let reach = filter.radius() * width;
        let taps = ((2.0 * reach).ceil() as usize).min(length).next_multiple_of(multiple);
        let last = length as i64 - 1;
        let mut table = Self { taps, firsts: Vec::new(), weights: vec![0.0; outputs * taps] };
        for (n, weights) in table.weights.chunks_mut(taps).enumerate() {
            let center = (start + n as f64 * step).clamp(-0.5, length as f64 - 0.5);
            let from = (center - reach).floor() as i64 + 1;
            let first = from.clamp(0, length.saturating_sub(taps) as i64);
            let samples = from..from + (2.0 * reach).ceil() as i64;
            let weight = |sample: i64| filter.weight((sample as f64 - center) / width, step > 1.0);
            let sum: f64 = samples.clone().map(weight).sum();
            for sample in samples {
                weights[(sample.clamp(0, last) - first) as usize] += (weight(sample) / sum) as f32;
            }
            table.firsts.push(first as i32);
        }
        table
    }

    /// Returns where the firsts and the weights start, each aligned for `float4`.
    fn append_to(&self, table: &mut Vec<i32>) -> (i32, i32) {
        [&self.firsts, bytemuck::cast_slice(&self.weights)]
            .map(|words| {
                let start = table.len().next_multiple_of(4);
                table.resize(start, 0);
                table.extend_from_slice(words);
                start as i32
            })
            .into()
    }
}

/// Offsets and strides of pictures are in bytes; those into the table, in words.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PlaneFilter {
    in_samples: i32,
    /// Of the first column needed.
    in_offset: i32,
    in_stride: i32,
    /// How many the picture has, from that column on.
    in_columns: i32,
    /// How many the second pass reads.
    columns: i32,
    between_offset: i32,
    between_stride: i32,
    height: i32,
    out_samples: i32,
    out_offset: i32,
    out_stride: i32,
    width: i32,
    down_taps: i32,
    down_firsts: i32,
    down_weights: i32,
    unused: i32,
    across_taps: i32,
    across_firsts: i32,
    across_weights: i32,
    gain: f32,
}

/// All that `scale_down` and `scale_across` need to bring one picture to its place.
pub struct Scaling {
    pub table: Vec<i32>,
    /// The size of the floats between the passes.
    pub between_bytes: usize,
    /// The result: the visible window, with nothing subsampled. Float stays float; codes get 16 bits.
    pub format: PictureFormat,
    /// What codes are multiplied by.
    pub gain: f64,
    most_columns: usize,
}

impl Scaling {
    pub fn new(source: &PictureFormat, placement: &Placement, filter: Filter) -> Self {
        let window = placement.visible.window();
        let (samples, gain) = match source.samples {
            Samples::Float => (Samples::Float, 1.0),
            Samples::Bits(depth) => (Samples::Bits(16), f64::from(1u32 << (16 - depth))),
        };
        let components = if source.components.is_ycbcr() { Components::YCbCr444 } else { source.components };
        let (width, height) = (window.width, window.height);
        let format = PictureFormat { width, height, components, samples, field: None, ..*source };

        const HEADER: usize = size_of::<PlaneFilter>() / 4;
        let table = vec![0; HEADER * source.planes().count()];
        let mut scaling = Self { table, between_bytes: 0, format, gain, most_columns: 0 };
        for (index, (from, to)) in source.planes().zip(format.planes()).enumerate() {
            // From the frame's pixels to this plane's samples, along one axis.
            let axis = |first: i32, edge: f64, size: f64, pixels: u32, subsampling: u32, siting: f64| {
                let ratio = f64::from(pixels) / size;
                let pixel = (f64::from(first) + 0.5 - edge) * ratio - 0.5;
                if subsampling == 1 { (pixel, ratio) } else { ((pixel - siting) / 2.0, ratio / 2.0) }
            };
            let (sub_x, sub_y) = source.subsampling(index);
            let at = placement.picture;
            let (start, step) = axis(window.y, at.top, at.height(), source.height, sub_y, source.siting.y);
            let down = Weights::new(filter, start, step, to.height, from.height, 1);
            let (start, step) = axis(window.x, at.left, at.width(), source.width, sub_x, source.siting.x);
            let mut across =
                Weights::new(filter, start, step, to.width.next_multiple_of(MOST_LANES), from.width, 4);

            let first_column = across.firsts[0];
            across.firsts.iter_mut().for_each(|first| *first -= first_column);
            let columns = across.firsts[across.firsts.len() - 1] as usize + across.taps;
            let between_stride = columns.next_multiple_of(MOST_LANES) * 4;
            let (down_firsts, down_weights) = down.append_to(&mut scaling.table);
            let (across_firsts, across_weights) = across.append_to(&mut scaling.table);
            let plane = PlaneFilter {
                in_samples: samples_code(source.samples),
                in_offset: (from.offset + first_column as usize * source.samples.bytes()) as i32,
                in_stride: from.stride as i32,
                in_columns: from.width as i32 - first_column,
                columns: columns as i32,
                between_offset: scaling.between_bytes as i32,
                between_stride: between_stride as i32,
                height: to.height as i32,
                out_samples: samples_code(samples),
                out_offset: to.offset as i32,
                out_stride: to.stride as i32,
                width: to.width as i32,
                down_taps: down.taps as i32,
                down_firsts,
                down_weights,
                unused: 0,
                across_taps: across.taps as i32,
                across_firsts,
                across_weights,
                gain: gain as f32,
            };
            scaling.table[index * HEADER..][..HEADER].copy_from_slice(bytemuck::cast_slice(&[plane]));
            scaling.between_bytes += between_stride * to.height;
            scaling.most_columns = scaling.most_columns.max(columns);
        }
        scaling
    }

    /// For `scale_down`, then for `scale_across`.
    pub fn grids(&self, shape: Shape) -> [Grid; 2] {
        let (height, planes) = (self.format.height as usize, self.format.planes().count());
        [self.most_columns, self.format.width as usize].map(|width| shape.grid(width, height, planes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_sum_to_one_and_stay_inside_the_picture() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let filter = if random.bool() { Filter::Sharp } else { Filter::Smooth };
            let (length, step) = (random.usize(1..200), (random.f64() * 16.0 - 8.0).exp2());
            let table = Weights::new(filter, random.f64() * 40.0 - 20.0, step, 20, length, 1);
            assert!(table.firsts.is_sorted());
            for (&first, weights) in table.firsts.iter().zip(table.weights.chunks(table.taps)) {
                assert!(first >= 0 && first as usize + table.taps <= length);
                assert!((weights.iter().sum::<f32>() - 1.0).abs() < 1e-4);
            }
        }
    }
}
