//! Makes a picture ready for `combine_N`, which reads only pictures that land 1:1 and need no more than
//! the SDR curve. Most need nothing. The rest are scaled or converted first, and the result is kept for as
//! long as the same picture stays in the same place.

use std::mem;
use std::sync::Arc;

use lamina_kernels::{Edges, Filter, Placement, Scaling, Slot, Target};
use lamina_model::color::Transfer;
use lamina_model::light::Space;
use lamina_model::picture::{Alpha, Field, PictureFormat};

use crate::memory::Data;
use crate::passes::{Input, Passes};
use crate::submission::Submission;
use crate::{Error, Picture};

/// Above 8K, float planes of the whole picture cost more memory than clean alpha edges are worth.
const MOST_FLOAT_PIXELS: u64 = 7680 * 4320;

/// Keeps what the last frame used.
struct Recent<K, V> {
    last_frame: Vec<(K, V)>,
    this_frame: Vec<(K, V)>,
}

impl<K: PartialEq, V: Clone> Recent<K, V> {
    const fn new() -> Self {
        Self { last_frame: Vec::new(), this_frame: Vec::new() }
    }

    fn get_or_make(&mut self, key: K, make: impl FnOnce() -> Result<V, Error>) -> Result<V, Error> {
        let known = self.this_frame.iter().chain(&self.last_frame).find(|(known, _)| *known == key);
        let value = known.map_or_else(make, |(_, value)| Ok(value.clone()))?;
        self.this_frame.push((key, value.clone()));
        Ok(value)
    }

    fn end_frame(&mut self) {
        self.last_frame = mem::take(&mut self.this_frame);
    }
}

/// A picture on its way.
#[derive(Clone)]
struct Stage {
    data: Arc<Data>,
    format: PictureFormat,
    /// Where its first pixel lands, once it is 1:1.
    origin: (i32, i32),
    /// Scaled codes keep their meaning, times a gain.
    codes: (PictureFormat, f64),
    /// It has yet to go through the SDR curve.
    to_linear: bool,
}

impl Stage {
    fn input(&self, origin: (i32, i32), visible: Edges, field: Option<Field>) -> Input {
        let slot =
            Slot::picture(&self.format, origin, visible, field).scaled_from(&self.codes.0, self.codes.1);
        (if self.to_linear { slot.in_linear_light() } else { slot }, Some(self.data.clone()))
    }
}

type Scalings = Recent<(PictureFormat, Placement, Filter), (Arc<Scaling>, Arc<Data>)>;

pub(crate) struct Preparer {
    stages: Recent<(u64, Placement, Space), Stage>,
    scalings: Scalings,
}

impl Preparer {
    pub fn new() -> Self {
        Self { stages: Recent::new(), scalings: Recent::new() }
    }

    pub fn input(
        &mut self,
        (passes, work): (&Passes, &mut Submission),
        picture: &Picture,
        placement: Placement,
        blend: Space,
        field: Option<Field>,
    ) -> Result<Input, Error> {
        let mut steps = Steps { passes, work, scalings: &mut self.scalings, placement };
        let stage =
            self.stages.get_or_make((picture.id, placement, blend), || steps.prepare(picture, blend))?;
        Ok(stage.input(stage.origin, placement.visible, field))
    }

    pub fn end_frame(&mut self) {
        // A frame that only repeats pictures must not forget the weights that the next one needs.
        if !self.scalings.this_frame.is_empty() {
            self.scalings.end_frame();
        }
        self.stages.end_frame();
    }
}

struct Steps<'a> {
    passes: &'a Passes,
    work: &'a mut Submission,
    scalings: &'a mut Scalings,
    placement: Placement,
}

impl Steps<'_> {
    fn prepare(&mut self, picture: &Picture, blend: Space) -> Result<Stage, Error> {
        let (format, at) = (*picture.format(), self.placement.picture);
        let space = Space::signal(format.color);
        let converts = space.is_far_from(blend);
        let to_linear = !converts && blend.linear && blend.transfer == Transfer::Sdr;
        let origin = (at.left as i32, at.top as i32);
        let mut stage = Stage { data: picture.data.clone(), format, origin, codes: (format, 1.0), to_linear };

        // Filtering must see premultiplied values, and light where it averages in a linear channel.
        // Otherwise the matrix commutes with it, and filtering the native planes is far cheaper.
        let scales = !self.placement.is_one_to_one(&format);
        let shrinks = at.width() < format.width.into() || at.height() < format.height.into();
        let scales_floats = scales
            && (format.alpha != Alpha::Opaque || (to_linear && shrinks))
            && u64::from(format.width) * u64::from(format.height) <= MOST_FLOAT_PIXELS;
        if scales && !scales_floats {
            stage = self.scale(stage, Filter::Sharp)?;
        }
        if converts || scales_floats {
            stage = self.unpack(stage)?;
        }
        if converts {
            self.passes.convert(self.work, (&stage.format, &stage.data), space, blend)?;
        }
        if scales_floats { self.scale(stage, Filter::Smooth) } else { Ok(stage) }
    }

    fn scale(&mut self, stage: Stage, filter: Filter) -> Result<Stage, Error> {
        let (scaling, table) = self.scalings.get_or_make((stage.format, self.placement, filter), || {
            let scaling = Scaling::new(&stage.format, &self.placement, filter);
            let table = self.passes.table(&scaling.table)?;
            Ok((Arc::new(scaling), table))
        })?;
        let data = self.passes.scale(self.work, &scaling, &table, &stage.data)?;
        let window = self.placement.visible.window();
        let codes = (stage.format, scaling.gain);
        Ok(Stage { data, format: scaling.format, origin: (window.x, window.y), codes, ..stage })
    }

    fn unpack(&mut self, stage: Stage) -> Result<Stage, Error> {
        let format = PictureFormat::float_rgba(stage.format.width, stage.format.height);
        let data = self.passes.blank(&format, false)?;
        let input = stage.input((0, 0), Edges::whole(format.width, format.height), None);
        self.passes.combine(self.work, &[input], Target::new(&format, None), &data)?;
        Ok(Stage { data, format, origin: stage.origin, codes: (format, 1.0), to_linear: false })
    }
}
