//! Each kernel as a function that enqueues it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ptr;
use std::sync::Arc;

use bytemuck::Pod;
use lamina_kernels::{Conversion, SLOT_COUNTS, Scaling, Slot, Target, combine_name};
use lamina_model::light::Space;
use lamina_model::picture::PictureFormat;

use crate::memory::Data;
use crate::submission::{Kernel, Submission};
use crate::{Device, Error};

pub(crate) const MOST_SLOTS: usize = SLOT_COUNTS[SLOT_COUNTS.len() - 1];

const RECENT_TABLES: usize = 8;

/// A slot, and its samples unless it is a color.
pub(crate) type Input = (Slot, Option<Arc<Data>>);

pub(crate) struct Passes {
    device: Device,
    combine: Vec<(usize, Kernel)>,
    scale_down: Kernel,
    scale_across: Kernel,
    convert: Kernel,
    /// From frame to frame, mostly only the pictures change, so the same slots need no new upload.
    recent_slots: RefCell<VecDeque<(Vec<Slot>, Arc<Data>)>>,
}

impl Passes {
    pub fn new(device: &Device) -> Result<Self, Error> {
        let kernel = |name: &str| Kernel::new(&device.program, name);
        let combine = SLOT_COUNTS.iter().map(|&slots| Ok((slots, kernel(&combine_name(slots))?)));
        Ok(Self {
            device: device.clone(),
            combine: combine.collect::<Result<_, _>>()?,
            scale_down: kernel("scale_down")?,
            scale_across: kernel("scale_across")?,
            convert: kernel("convert")?,
            recent_slots: RefCell::default(),
        })
    }

    pub fn blank(&self, format: &PictureFormat, has_host: bool) -> Result<Arc<Data>, Error> {
        self.device.pool.blank(format.byte_len(), has_host)
    }

    pub fn table(&self, values: &[impl Pod]) -> Result<Arc<Data>, Error> {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        // A transfer cannot be empty.
        self.device.pool.filled(bytes.len().max(1), |buffer| buffer[..bytes.len()].copy_from_slice(bytes))
    }

    fn slot_table(&self, slots: Vec<Slot>) -> Result<Arc<Data>, Error> {
        let mut recent = self.recent_slots.borrow_mut();
        if let Some((_, table)) = recent.iter().find(|(known, _)| *known == slots) {
            return Ok(table.clone());
        }
        let table = self.table(&slots)?;
        recent.truncate(RECENT_TABLES - 1);
        recent.push_front((slots, table.clone()));
        Ok(table)
    }

    /// At most [`MOST_SLOTS`] inputs, the farthest first.
    pub fn combine(
        &self,
        work: &mut Submission,
        inputs: &[Input],
        to: Target,
        out: &Arc<Data>,
    ) -> Result<(), Error> {
        let (slots, kernel) =
            self.combine.iter().find(|(slots, _)| *slots >= inputs.len()).expect("the caller chains passes");
        let table = self.slot_table(inputs.iter().map(|(slot, _)| *slot).collect())?;
        let mut call =
            work.call(kernel).data(&table)?.value(&(inputs.len() as i32))?.value(&to)?.data(out)?;
        for n in 0..*slots {
            call = match inputs.get(n) {
                Some((_, Some(data))) => call.data(data)?,
                _ => call.handle(ptr::null_mut())?,
            };
        }
        call.run(to.grid(self.device.shape))
    }

    pub fn scale(
        &self,
        work: &mut Submission,
        scaling: &Scaling,
        table: &Arc<Data>,
        source: &Arc<Data>,
    ) -> Result<Arc<Data>, Error> {
        let between = self.device.pool.blank(scaling.between_bytes, false)?;
        let out = self.blank(&scaling.format, false)?;
        let [down, across] = scaling.grids(self.device.shape);
        work.call(&self.scale_down).data(table)?.data(source)?.data(&between)?.run(down)?;
        work.call(&self.scale_across).data(table)?.data(&between)?.data(&out)?.run(across)?;
        Ok(out)
    }

    pub fn convert(
        &self,
        work: &mut Submission,
        (format, planes): (&PictureFormat, &Arc<Data>),
        from: Space,
        to: Space,
    ) -> Result<(), Error> {
        let grid = self.device.shape.grid(format.width as usize, format.height as usize, 1);
        work.call(&self.convert).value(&Conversion::new(format, from, to))?.data(planes)?.run(grid)
    }
}
