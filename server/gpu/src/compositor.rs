//! Turns scenes into frames. `render` only enqueues; the caller waits for the result on another thread.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lamina_kernels::{Edges, Placement, SLOT_COUNTS, Slot, Target};
use lamina_model::color::{Colorimetry, Transfer};
use lamina_model::format::Raster;
use lamina_model::light::Space;
use lamina_model::picture::{Alpha, Components, Field, MAX_SIDE, PictureFormat, Samples};
use lamina_model::scene::{Content, Scene, SceneLayer};
use lamina_model::settings::{Channel, Fit, Rgba};

use crate::memory::Data;
use crate::passes::{Input, MOST_SLOTS, Passes};
use crate::prepare::Preparer;
use crate::submission::{Queues, Submission};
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
    device: Device,
    queues: Arc<Queues>,
    passes: Passes,
    preparer: Preparer,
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
        let (queues, passes) = (Queues::new(device)?, Passes::new(device)?);
        Ok(Self { device: device.clone(), queues, passes, preparer: Preparer::new() })
    }

    /// `scenes` has one scene for each of the raster's [fields](Raster::fields).
    pub fn render(
        &mut self,
        scenes: &[Scene<Picture>],
        raster: &Raster,
        product: Product,
    ) -> Result<Rendering, Error> {
        let blend = raster.blend_space();
        let floats = PictureFormat::float_rgba(raster.width, raster.height);
        let (format, space, over_black) = match product {
            Product::Packed => (raster.packed(), Space::signal(raster.color), true),
            Product::Mix => (floats, blend, false),
            Product::Screen { over_black } => (floats, Space::SDR, over_black),
        };
        // Packing knows the SDR curve. Any other change of space is a pass over float planes.
        let converts = if product == Product::Packed { blend.is_far_from(space) } else { blend != space };
        let packs_later = converts && product == Product::Packed;
        let out = self.passes.blank(&format, true)?;
        let (mix_format, mix) =
            if packs_later { (floats, self.passes.blank(&floats, false)?) } else { (format, out.clone()) };
        let mut rendering = Rendering::new(Submission::new(&self.queues), format, out);

        let whole = Edges::whole(raster.width, raster.height);
        for (scene, field) in scenes.iter().zip(raster.fields()) {
            let mut inputs = self.inputs(&mut rendering, scene, raster, field);
            if over_black && converts {
                inputs.insert(0, (Slot::color([0.0; 3], whole, field), None));
            }
            self.chain(&mut rendering.work, &mut inputs, &floats, field)?;
            let target = Target::new(&mix_format, field).packing_linear_light(blend.linear);
            self.passes.combine(&mut rendering.work, &inputs, target, &mix)?;
        }
        self.preparer.end_frame();

        if converts {
            self.passes.convert(&mut rendering.work, (&floats, &mix), blend, space)?;
        }
        if packs_later {
            for field in raster.fields() {
                let input = (Slot::picture(&floats, (0, 0), whole, field), Some(mix.clone()));
                self.passes.combine(
                    &mut rendering.work,
                    &[input],
                    Target::new(&format, field),
                    &rendering.out,
                )?;
            }
        }
        Ok(rendering)
    }

    /// A slot for each picture or color that shows, the farthest first.
    fn inputs(
        &mut self,
        rendering: &mut Rendering,
        scene: &Scene<Picture>,
        raster: &Raster,
        field: Option<Field>,
    ) -> Vec<Input> {
        let hidden = scene.layers.iter().rposition(|layer| hides_all(layer, raster)).unwrap_or(0);
        let mut inputs = Vec::new();
        for layer in scene.layers[hidden..].iter().filter(|layer| layer.opacity > 0.0) {
            let mut place = |picture: &Picture, weight: f64| {
                let placement = Placement::new(layer.rect, layer.fit, Some(picture.format()), raster)?;
                let work = (&self.passes, &mut rendering.work);
                match self.preparer.input(work, picture, placement, raster.blend_space(), field) {
                    Ok((slot, data)) => Some((slot.weighted(weight * layer.opacity), data)),
                    Err(error) => {
                        rendering.layer_error = Some(error);
                        None
                    }
                }
            };
            match &layer.content {
                Content::Color(color) => inputs.extend(color_input(*color, layer, raster, field)),
                Content::Picture(picture) => inputs.extend(place(picture, 1.0)),
                Content::Blend { from, to, progress } => {
                    match (place(from, 1.0 - progress), place(to, *progress)) {
                        (Some((slot, data)), Some(to)) => inputs.extend([(slot.mixed_with_next(), data), to]),
                        (from, to) => inputs.extend(from.or(to)),
                    }
                }
            }
        }
        inputs
    }

    /// Mixes the farthest inputs into float planes until the rest fit one pass.
    fn chain(
        &self,
        work: &mut Submission,
        inputs: &mut Vec<Input>,
        floats: &PictureFormat,
        field: Option<Field>,
    ) -> Result<(), Error> {
        let mut planes: Vec<Arc<Data>> = Vec::new();
        while inputs.len() > MOST_SLOTS {
            let count = MOST_SLOTS - usize::from(inputs[MOST_SLOTS - 1].0.is_mixed_with_next());
            // Two buffers take turns, however long the chain.
            let out = if planes.len() == 2 { planes.remove(0) } else { self.passes.blank(floats, false)? };
            self.passes.combine(work, &inputs[..count], Target::new(floats, field), &out)?;
            let slot = Slot::picture(floats, (0, 0), Edges::whole(floats.width, floats.height), field);
            inputs.splice(..count, [(slot, Some(out.clone()))]);
            planes.push(out);
        }
        Ok(())
    }

    /// Dispatches every kernel once, since some drivers generate code only then.
    ///
    /// The frame is as tall as any can be. PoCL 3 aborts if a kernel gets a larger grid than ever before while
    /// another queue is running it, which a new channel beside a running one would do.
    pub(crate) fn warm_up(&mut self) -> Result<(), Error> {
        let raster = Raster { width: 2, height: MAX_SIDE, ..Channel::default().raster() };
        let color = Colorimetry { transfer: Transfer::Pq, ..Colorimetry::BT709 };
        let format =
            PictureFormat { color, ..PictureFormat::new(8, 8, Components::YCbCr420, Samples::Bits(8)) };
        let picture = self.device.picture(format, |bytes| bytes.fill(128))?;
        let layer =
            SceneLayer { opacity: 0.5, fit: Fit::Stretch, ..SceneLayer::new(Content::Picture(picture)) };
        SLOT_COUNTS.into_iter().try_for_each(|slots| {
            let scene = Scene { layers: vec![layer.clone(); slots] };
            self.render(&[scene], &raster, Product::Packed)?.finish()?.layer_error.map_or(Ok(()), Err)
        })
    }
}

fn color_input(
    Rgba(codes): Rgba,
    layer: &SceneLayer<Picture>,
    raster: &Raster,
    field: Option<Field>,
) -> Option<Input> {
    let [red, green, blue, alpha] = codes.map(|code| f64::from(code) / 255.0);
    let placement = Placement::new(layer.rect, layer.fit, None, raster).filter(|_| alpha > 0.0)?;
    let slot = Slot::color(raster.blend_space().place_sdr([red, green, blue]), placement.visible, field);
    Some((slot.weighted(alpha * layer.opacity), None))
}

fn hides_all(layer: &SceneLayer<Picture>, raster: &Raster) -> bool {
    let picture = match &layer.content {
        Content::Color(Rgba([.., 255])) => None,
        Content::Picture(picture) if picture.format().alpha == Alpha::Opaque => Some(picture.format()),
        _ => return false,
    };
    layer.opacity == 1.0
        && Placement::new(layer.rect, layer.fit, picture, raster)
            .is_some_and(|placement| placement.visible == Edges::whole(raster.width, raster.height))
}
