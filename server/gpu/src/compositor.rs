//! Turns scenes into frames. `render` only enqueues; the caller waits for the result on another thread.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lamina_kernels::{Edges, Target};
use lamina_model::format::Raster;
use lamina_model::light::Space;
use lamina_model::picture::PictureFormat;
use lamina_model::scene::Scene;

use crate::memory::Data;
use crate::painter::Painter;
use crate::passes::Passes;
use crate::piece::{Fill, Piece, Sheet};
use crate::submission::Submission;
use crate::{Device, Error, Picture};

/// What to make of the mix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// [`Raster::packed`], over black, for encoders.
    Packed,
    /// The mix itself: premultiplied float planes in the blend space.
    Mix,
    /// Premultiplied float planes of SDR R′G′B′, for a screen.
    Screen { over_black: bool },
}

/// One for each thread that renders.
pub struct Compositor {
    painter: Painter,
}

/// A frame that the device is working on. Dropping it waits for the device.
pub struct Rendering {
    work: Submission,
    format: PictureFormat,
    out: Arc<Data>,
    layer_error: Option<Error>,
}

pub struct Rendered {
    pub picture: Picture,
    /// Device time by kernel, and for `upload` and `download`.
    pub times: BTreeMap<String, Duration>,
    /// Why a layer had to be left out.
    pub layer_error: Option<Error>,
}

impl Rendering {
    pub(crate) fn new(work: Submission, format: PictureFormat, out: Arc<Data>) -> Self {
        Self { work, format, out, layer_error: None }
    }

    /// Downloads the frame.
    pub fn finish(mut self) -> Result<Rendered, Error> {
        self.work.download(&self.out)?;
        let times = self.work.wait()?;
        Ok(Rendered { picture: Picture::new(self.format, self.out), times, layer_error: self.layer_error })
    }

    /// Waits for the kernels and leaves the frame on the device, as a benchmark of the mix alone wants.
    pub fn discard(mut self) -> Result<(), Error> {
        self.work.wait()?;
        self.layer_error.map_or(Ok(()), Err)
    }
}

impl Compositor {
    pub fn new(device: &Device) -> Result<Self, Error> {
        Ok(Self { painter: Painter::new(Passes::new(device)?) })
    }

    /// `scenes` has one scene for each of the raster's [fields](Raster::fields).
    pub fn render(
        &mut self,
        scenes: &[Scene<Picture>],
        raster: &Raster,
        product: Product,
    ) -> Result<Rendering, Error> {
        let enqueued = self.enqueue(scenes, raster, product);
        self.painter.end_frame();
        let (work, layer_error) = (self.painter.passes.end_frame(), self.painter.layer_error.take());
        work.flush()?;
        enqueued.map(|(format, out)| Rendering { work, format, out, layer_error })
    }

    fn enqueue(
        &mut self,
        scenes: &[Scene<Picture>],
        raster: &Raster,
        product: Product,
    ) -> Result<(PictureFormat, Arc<Data>), Error> {
        let (blend, window) = (raster.blend_space(), Edges::whole(raster.width, raster.height).window());
        let floats = window.format();
        let (format, space, over_black) = match product {
            Product::Packed => (raster.packed(), Space::signal(raster.color), true),
            Product::Mix => (floats, blend, false),
            Product::Screen { over_black } => (floats, Space::SDR, over_black),
        };
        // Packing knows the SDR curve. Any other change of space is a pass over float planes.
        let converts = if product == Product::Packed { blend.is_far_from(space) } else { blend != space };
        let packs_later = converts && product == Product::Packed;
        let out = self.painter.passes.blank(&format, true)?;
        let (mix_format, mix) = if packs_later {
            (floats, self.painter.passes.blank(&floats, false)?)
        } else {
            (format, out.clone())
        };

        for (scene, field) in scenes.iter().zip(raster.fields()) {
            let mut coats = self.painter.scene(scene, raster);
            if over_black && converts {
                coats.insert(0, vec![Piece::new(window.edges(), Fill::Color([0.0; 3]))]);
            }
            let target = Target::new(&mix_format, field).packing_linear_light(blend.linear);
            self.painter.passes.combine(&coats, (window, field), target, &mix)?;
        }
        let mix = Sheet { data: mix, window };
        if converts {
            self.painter.passes.convert(&mix, blend, space)?;
        }
        for field in raster.fields().into_iter().filter(|_| packs_later) {
            let coats = [vec![mix.clone().into()]];
            self.painter.passes.combine(&coats, (window, field), Target::new(&format, field), &out)?;
        }
        Ok((format, out))
    }
}
