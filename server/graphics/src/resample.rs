//! Scales a small premultiplied bitmap on the host, with a triangle filter.

use crate::Bitmap;

impl Bitmap {
    /// As a part of a drawing that is stretched by `factors`. The filter reaches at least `least_reach` pixels.
    pub(crate) fn stretched(self, factors: [f32; 2], least_reach: [f32; 2]) -> Self {
        (0..2).fold(self, |bitmap, axis| bitmap.stretched_along(axis, factors[axis], least_reach[axis]))
    }

    fn stretched_along(self, axis: usize, factor: f32, least_reach: f32) -> Self {
        if factor == 1.0 && least_reach <= 1.0 {
            return self;
        }
        // In its own pixels.
        let reach = (least_reach / factor).max(1.0);
        let (mut at, mut size) = (self.at, self.size);
        let (first, end) = (at[axis] as f32 - reach, (at[axis] + size[axis] as i32) as f32 + reach);
        at[axis] = (first * factor) as i32;
        size[axis] = ((end * factor).ceil() as i32 - at[axis]) as u32;
        let taps = Vec::from_iter((0..size[axis] as i32).map(|index| {
            let middle = ((at[axis] + index) as f32 + 0.5) / factor - 0.5;
            let near = (middle - reach).ceil() as i32..=(middle + reach).floor() as i32;
            let weight = |from: i32| 1.0 - (from as f32 - middle).abs() / reach;
            let sum: f32 = near.clone().map(weight).sum();
            Vec::from_iter(near.map(|from| (from, weight(from) / sum)))
        }));
        let pixel = |index: [u32; 2]| {
            let (mut place, mut sums) = ([at[0] + index[0] as i32, at[1] + index[1] as i32], [0.5; 4]);
            for &(from, weight) in &taps[index[axis] as usize] {
                place[axis] = from;
                sums.iter_mut()
                    .zip(self.pixel(place))
                    .for_each(|(sum, code)| *sum += weight * f32::from(code));
            }
            sums.map(|sum| sum as u8)
        };
        let pixels = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y])).map(pixel).collect();
        Self { at, size, alpha: self.alpha, pixels }
    }
}
