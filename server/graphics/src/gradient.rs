use lamina_model::picture::{Alpha, PictureFormat};
use lamina_model::settings::GradientSource;

use crate::bitmap::rgb_format;

/// In 16 bits, so that the channel's dither leaves no bands.
pub struct Gradient {
    source: GradientSource,
    /// Each with its premultiplied color, so that a transparent one does not darken its neighbor.
    stops: Vec<(f64, [f64; 4])>,
}

impl Gradient {
    pub fn new(source: &GradientSource) -> Self {
        let stops = source.colors.iter().enumerate().map(|(index, color)| {
            let ([red, green, blue], alpha) = color.fractions();
            let at = source
                .stops
                .as_ref()
                .map_or(index as f64 / (source.colors.len() - 1) as f64, |stops| stops[index]);
            (at, [red * alpha, green * alpha, blue * alpha, alpha])
        });
        Self { stops: stops.collect(), source: source.clone() }
    }

    pub fn format(&self, size: [u32; 2]) -> PictureFormat {
        rgb_format(
            size,
            16,
            if self.stops.iter().all(|(_, color)| color[3] == 1.0) {
                Alpha::Opaque
            } else {
                Alpha::Premultiplied
            },
        )
    }

    fn color_at(&self, place: f64) -> [f64; 4] {
        let next = self.stops.partition_point(|&(at, _)| at <= place);
        let [(from, first), (to, second)] =
            [next.saturating_sub(1), next.min(self.stops.len() - 1)].map(|index| self.stops[index]);
        let share = if to > from { (place - from) / (to - from) } else { 0.0 };
        std::array::from_fn(|component| first[component] + (second[component] - first[component]) * share)
    }

    pub fn draw(&self, size: [u32; 2], buffer: &mut [u8]) {
        let ([width, height], (sin, cos)) =
            (size.map(f64::from), self.source.angle_deg.to_radians().sin_cos());
        let (planes, length) =
            (Vec::from_iter(self.format(size).planes()), (width * cos).abs() + (height * sin).abs());
        for (row, column) in
            (0..size[1] as usize).flat_map(|row| (0..size[0] as usize).map(move |column| (row, column)))
        {
            let (x, y) = (column as f64 + 0.5 - width / 2.0, row as f64 + 0.5 - height / 2.0);
            let place = if self.source.radial {
                (2.0 * ((x / width).powi(2) + (y / height).powi(2))).sqrt()
            } else {
                0.5 + (x * cos + y * sin) / length
            };
            for (plane, value) in planes.iter().zip(self.color_at(place)) {
                buffer[plane.row(row)].as_chunks_mut().0[column] =
                    ((value * 65535.0 + 0.5) as u16).to_ne_bytes();
            }
        }
    }
}
