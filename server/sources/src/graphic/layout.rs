//! At what size, and for which instant, a graphic is drawn.

use std::sync::Arc;

use lamina_common::WallClock;
use lamina_engine::View;
use lamina_model::format::Raster;
use lamina_model::settings::{Clock, Fit, Layer};
use lamina_model::time::{Span, WallTime};

use crate::opener::Opener;

/// Anything that is shown larger is drawn at this size, and scaled.
const MOST_SIDE: f64 = 8192.0;

/// In square pixels, of the whole picture before it is cropped. Without an `aspect` it fills the layer's `rect`.
pub(crate) fn shown_size(look: &Layer, aspect: Option<f64>, raster: &Raster) -> [u32; 2] {
    let Layer { rect, crop, fit, .. } = look;
    let width = rect.width * f64::from(raster.width) * raster.pixel_width()
        / (1.0 - crop.left - crop.right).max(1e-3);
    let height = rect.height * f64::from(raster.height) / (1.0 - crop.top - crop.bottom).max(1e-3);
    let size = match (aspect, fit) {
        (None, _) | (_, Fit::Stretch) => [width, height],
        (Some(aspect), Fit::Cover) => [width.max(height * aspect), height.max(width / aspect)],
        (Some(aspect), _) => [width.min(height * aspect), height.min(width / aspect)],
    };
    size.map(|side| (side * (MOST_SIDE / size[0].max(size[1])).min(1.0)).round().max(1.0) as u32)
}

/// Puts the system clock's steps into channel time, as the schedule does. The manual clock has none.
#[derive(Clone)]
pub(crate) struct ClockSteps(Option<Arc<WallClock>>);

impl ClockSteps {
    pub fn of(opener: &Opener) -> Self {
        Self((opener.clock == Clock::Realtime).then(|| opener.sources.clock.clone()))
    }

    pub fn is_manual(&self) -> bool {
        self.0.is_none()
    }

    pub fn origin(&self, view: &View) -> WallTime {
        view.origin
            + self.0.as_ref().map_or(Span::ZERO, |clock| Span::from_seconds(clock.step().as_secs_f64()))
    }
}

/// The frame that it is expected on, as far as that is known now.
pub(crate) fn first_view(opener: &Opener) -> View<'static> {
    let (epoch, rate) = (opener.settings.epoch.unwrap_or_default(), opener.raster.rate);
    let now = (opener.clock == Clock::Realtime).then(|| rate.frame_at(opener.sources.clock.since(epoch)) + 1);
    let frame = opener.frame.max(now.unwrap_or(0));
    View {
        frame,
        rate,
        fields: opener.raster.fields().len(),
        origin: epoch.into(),
        times_left: &[],
        paused: false,
        looks: None,
    }
}
