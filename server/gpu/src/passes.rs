//! Each kernel as a function that enqueues it.

use std::collections::{HashMap, VecDeque};
use std::ptr;
use std::sync::Arc;

use bytemuck::Pod;
use lamina_kernels::{
    Axis, Conversion, Grading, Keying, Masking, Outline, SLOT_COUNTS, Scaling, Slot, Target, Warp, Window,
    combine_name,
};
use lamina_model::light::Space;
use lamina_model::picture::{Alpha, Components, Field, MAX_SIDE, PictureFormat};
use lamina_model::settings::Blend;

use crate::memory::Data;
use crate::piece::{Coat, Sheet, add_inputs};
use crate::recent::Recent;
use crate::submission::{Call, Kernel, Queues, Submission};
use crate::{Device, Error};

const MOST_SLOTS: usize = SLOT_COUNTS[SLOT_COUNTS.len() - 1];
/// A coat is never split between passes, so it must leave room for others.
pub(crate) const MOST_IN_COAT: usize = MOST_SLOTS / 2;
const RECENT_TABLES: usize = 16;
const KERNELS: [&str; 10] = [
    "scale_down",
    "scale_across",
    "convert",
    "key",
    "mask",
    "grade",
    "outline",
    "warp",
    "blend_mode",
    "pack_planes",
];

/// A slot, and its samples unless it is a color.
pub(crate) type Input = (Slot, Option<Arc<Data>>);

/// What a scaling is made from: the source, the axes, and whether it takes just the alpha.
pub(crate) type Resampling = (PictureFormat, [Axis; 2], bool);

pub(crate) struct Passes {
    device: Device,
    queues: Arc<Queues>,
    work: Submission,
    combine: Vec<(usize, Kernel)>,
    kernels: HashMap<&'static str, Kernel>,
    /// From frame to frame, mostly only the pictures change, so the same slots need no new upload.
    recent_slots: VecDeque<(Vec<Slot>, Arc<Data>)>,
    scalings: Recent<Resampling, (Arc<Scaling>, Arc<Data>)>,
}

impl Passes {
    pub fn new(device: &Device) -> Result<Self, Error> {
        let kernel = |name: &str| Kernel::new(&device.program, name);
        let combine = SLOT_COUNTS.iter().map(|&slots| Ok((slots, kernel(&combine_name(slots))?)));
        let queues = Queues::new(device)?;
        Ok(Self {
            device: device.clone(),
            work: Submission::new(&queues),
            queues,
            combine: combine.collect::<Result<_, _>>()?,
            kernels: KERNELS.iter().map(|&name| Ok((name, kernel(name)?))).collect::<Result<_, _>>()?,
            recent_slots: VecDeque::new(),
            scalings: Recent::default(),
        })
    }

    /// Returns all that was enqueued since the last frame.
    pub fn end_frame(&mut self) -> Submission {
        // A frame that only repeats pictures must not forget the weights that the next one needs.
        if !self.scalings.is_unused() {
            self.scalings.end_frame();
        }
        std::mem::replace(&mut self.work, Submission::new(&self.queues))
    }

    pub fn blank(&self, format: &PictureFormat, has_host: bool) -> Result<Arc<Data>, Error> {
        // No kernel was warmed for a taller grid.
        if format.height > MAX_SIDE {
            return Err(Error::TooTall { rows: format.height });
        }
        self.device.pool.blank(format.byte_len(), has_host)
    }

    fn sheet(&self, window: Window) -> Result<Sheet, Error> {
        Ok(Sheet { data: self.blank(&window.format(), false)?, window })
    }

    fn table(&self, values: &[impl Pod]) -> Result<Arc<Data>, Error> {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        // A transfer cannot be empty.
        self.device.pool.filled(bytes.len().max(1), |buffer| buffer[..bytes.len()].copy_from_slice(bytes))
    }

    fn slot_table(&mut self, slots: Vec<Slot>) -> Result<Arc<Data>, Error> {
        if let Some((_, table)) = self.recent_slots.iter().find(|(known, _)| *known == slots) {
            return Ok(table.clone());
        }
        let table = self.table(&slots)?;
        self.recent_slots.truncate(RECENT_TABLES - 1);
        self.recent_slots.push_front((slots, table.clone()));
        Ok(table)
    }

    /// Mixes the coats, the farthest first, into `out`. More than fit one pass go through float planes.
    pub fn combine(
        &mut self,
        coats: &[Coat],
        (window, field): (Window, Option<Field>),
        to: Target,
        out: &Arc<Data>,
    ) -> Result<(), Error> {
        let mut inputs = Vec::with_capacity(coats.len());
        let mut sheets: Vec<Sheet> = Vec::new();
        for coat in coats {
            if inputs.len() + coat.len() > MOST_SLOTS {
                // Two take turns, however long the chain.
                let sheet = if sheets.len() == 2 { sheets.remove(0) } else { self.sheet(window)? };
                self.combine_once(&inputs, Target::new(&window.format(), field), &sheet.data)?;
                inputs.clear();
                add_inputs(&mut inputs, &[sheet.clone().into()], window, field);
                sheets.push(sheet);
            }
            add_inputs(&mut inputs, coat, window, field);
        }
        self.combine_once(&inputs, to, out)
    }

    /// Mixes the coats into a new sheet, which the caller may change.
    pub fn flatten(&mut self, coats: &[Coat], window: Window) -> Result<Sheet, Error> {
        let sheet = self.sheet(window)?;
        self.combine(coats, (window, None), Target::new(&window.format(), None), &sheet.data)?;
        Ok(sheet)
    }

    fn combine_once(&mut self, inputs: &[Input], to: Target, out: &Arc<Data>) -> Result<(), Error> {
        let table = self.slot_table(inputs.iter().map(|(slot, _)| *slot).collect())?;
        let (slots, kernel) =
            self.combine.iter().find(|(slots, _)| *slots >= inputs.len()).expect("the caller chains passes");
        let mut call =
            self.work.call(kernel).data(&table)?.value(&(inputs.len() as i32))?.value(&to)?.data(out)?;
        for n in 0..*slots {
            call = match inputs.get(n) {
                Some((_, Some(data))) => call.data(data)?,
                _ => call.handle(ptr::null_mut())?,
            };
        }
        call.run(to.grid(self.device.shape))
    }

    pub fn scale(&mut self, source: &Arc<Data>, how: Resampling) -> Result<(Arc<Scaling>, Arc<Data>), Error> {
        let (scaling, table) = match self.scalings.get(&how) {
            Some(known) => known,
            None => {
                let (format, axes, is_alpha) = how;
                let scaling =
                    if is_alpha { Scaling::of_alpha(&format, axes) } else { Scaling::new(&format, axes) };
                let table = self.table(&scaling.table)?;
                self.scalings.keep(how, (Arc::new(scaling), table))
            }
        };
        let between = self.device.pool.blank(scaling.between_bytes, false)?;
        let out = self.blank(&scaling.format, false)?;
        let [down, across] = scaling.grids(self.device.shape);
        self.work.call(&self.kernels["scale_down"]).data(&table)?.data(source)?.data(&between)?.run(down)?;
        self.work
            .call(&self.kernels["scale_across"])
            .data(&table)?
            .data(&between)?
            .data(&out)?
            .run(across)?;
        Ok((scaling, out))
    }

    /// Runs a kernel that changes `sheet` in place. `more` gives it any further arguments.
    fn effect(
        &mut self,
        name: &str,
        sheet: &Sheet,
        how: &impl Pod,
        more: impl FnOnce(Call) -> Result<Call, Error>,
    ) -> Result<(), Error> {
        let Window { width, height, .. } = sheet.window;
        let call = self.work.call(&self.kernels[name]).value(&sheet.window.layout())?.value(how)?;
        more(call.data(&sheet.data)?)?.run(self.device.shape.grid(width as usize, height as usize, 1))
    }

    pub fn convert(&mut self, sheet: &Sheet, from: Space, to: Space) -> Result<(), Error> {
        if from == to {
            return Ok(());
        }
        self.effect("convert", sheet, &Conversion::new(from, to), |call| Ok(call))
    }

    /// `plate` has the same window, as have `matte` and `backdrop` below.
    pub fn key(&mut self, sheet: &Sheet, how: Keying, plate: Option<&Sheet>) -> Result<(), Error> {
        self.effect("key", sheet, &how, |call| call.data(&plate.unwrap_or(sheet).data))
    }

    pub fn mask(&mut self, sheet: &Sheet, how: Masking, matte: Option<&Sheet>) -> Result<(), Error> {
        self.effect("mask", sheet, &how, |call| call.data(&matte.unwrap_or(sheet).data))
    }

    pub fn blend(&mut self, sheet: &Sheet, mode: Blend, backdrop: &Sheet) -> Result<(), Error> {
        self.effect("blend_mode", sheet, &(mode as i32), |call| call.data(&backdrop.data))
    }

    pub fn grade(&mut self, sheet: &Sheet, how: Grading, lut: Option<&Arc<Data>>) -> Result<(), Error> {
        self.effect("grade", sheet, &how, |call| call.data(lut.unwrap_or(&sheet.data)))
    }

    pub fn outline(&mut self, sheet: &Sheet, how: Outline) -> Result<(), Error> {
        self.effect("outline", sheet, &how, |call| Ok(call))
    }

    /// Into a format other than 4:2:0, of the sheet's size.
    pub fn pack(
        &mut self,
        sheet: &Sheet,
        (format, field): (&PictureFormat, Option<Field>),
        out: &Arc<Data>,
    ) -> Result<(), Error> {
        let is_subsampled = i32::from(format.components == Components::YCbCr422);
        let alpha_span = if format.alpha == Alpha::Opaque { 0.0 } else { format.alpha_span() as f32 };
        let grid = self.device.shape.grid(format.width.div_ceil(2) as usize, format.height as usize, 1);
        let call = self
            .work
            .call(&self.kernels["pack_planes"])
            .value(&sheet.window.layout())?
            .value(&Target::new(format, field))?;
        call.data(&sheet.data)?.data(out)?.value(&is_subsampled)?.value(&alpha_span)?.run(grid)
    }

    pub fn warp(&mut self, face: &Sheet, warp: &Warp) -> Result<Sheet, Error> {
        let (sheet, layout) = (self.sheet(warp.window)?, face.window.layout());
        self.effect("warp", &sheet, &warp.parameters(face.window), |call| {
            call.value(&layout)?.data(&face.data)
        })?;
        Ok(sheet)
    }
}
