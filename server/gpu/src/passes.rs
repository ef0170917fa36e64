//! Each kernel as a function that enqueues it.

mod finish;
mod motion;
mod scale;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use bytemuck::Pod;
use lamina_kernels::{
    Combine, Conversion, Grading, Keying, MOST_SLOTS, Masking, Outline, Shape, Slot, Target, Warp, Window,
};
use lamina_model::light::Space;
use lamina_model::picture::{Alpha, Components, Field, MAX_SIDE, PictureFormat};
use lamina_model::settings::Blend;

use self::finish::WaitingField;
pub(crate) use self::scale::Filtered;
use self::scale::Scaler;
use crate::piece::{MixGroup, Piece, Surface};
use crate::pool::Data;
use crate::recent::Recent;
use crate::submission::{Call, Kernel, Queues, Submission};
use crate::{Device, Error};

/// A mix group is never split between passes, so it must leave room for others.
pub(crate) const MOST_IN_GROUP: usize = MOST_SLOTS / 2;
const RECENT_TABLES: usize = 64;
const KERNELS: [&str; 11] = [
    "deinterlace",
    "turn",
    "scale",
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
type Input = (Slot, Option<Arc<Data>>);

pub(crate) struct Passes {
    device: Device,
    queues: Arc<Queues>,
    work: Submission,
    combine: Vec<(Combine, Kernel)>,
    kernels: HashMap<&'static str, Kernel>,
    /// From frame to frame, mostly only the pictures change, so the same parameters need no new upload.
    recent_tables: VecDeque<(Vec<u8>, Arc<Data>)>,
    scaler: Scaler,
    /// Pictures that have been deinterlaced or turned, by their ids.
    finished: Recent<u64, Arc<Data>>,
    waiting_fields: Vec<WaitingField>,
    /// Once it has been needed.
    motion: Option<motion::Motion>,
}

impl Passes {
    pub fn new(device: &Device) -> Result<Self, Error> {
        let kernel = |name: &str| Kernel::new(&device.program, name);
        let combine = device.shape.combines().iter().map(|&which| Ok((which, kernel(&which.name())?)));
        let queues = Queues::new(device)?;
        let names = KERNELS.into_iter().chain((device.shape == Shape::Gpu).then_some("unpack_and_scale"));
        Ok(Self {
            device: device.clone(),
            work: Submission::new(&queues),
            queues,
            combine: combine.collect::<Result<_, _>>()?,
            kernels: names.map(|name| Ok((name, kernel(name)?))).collect::<Result<_, _>>()?,
            recent_tables: VecDeque::new(),
            scaler: Scaler::default(),
            finished: Recent::default(),
            waiting_fields: Vec::new(),
            motion: None,
        })
    }

    /// Returns all that was enqueued since the last frame.
    pub fn end_frame(&mut self) -> Result<Submission, Error> {
        // Their results are kept for the next frame, even if this one had no use for them.
        let scaled = self.run_waiting();
        self.scaler.end_frame();
        self.finished.end_frame();
        self.motion.iter_mut().for_each(motion::Motion::end_frame);
        scaled.and(Ok(std::mem::replace(&mut self.work, Submission::new(&self.queues))))
    }

    pub fn blank(&self, format: &PictureFormat, has_host: bool) -> Result<Arc<Data>, Error> {
        // No kernel was warmed for a taller grid.
        if format.height > MAX_SIDE {
            return Err(Error::TooTall { rows: format.height });
        }
        self.device.pool.blank(format.byte_len(), has_host)
    }

    pub fn can_read(&self, data: &Data) -> bool {
        data.is_from(&self.device.pool)
    }

    fn surface(&self, window: Window) -> Result<Surface, Error> {
        Ok(Surface { data: self.blank(&window.format(), false)?, window })
    }

    fn table(&mut self, values: &[impl Pod]) -> Result<Arc<Data>, Error> {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        if let Some((_, table)) = self.recent_tables.iter().find(|(known, _)| known == bytes) {
            return Ok(table.clone());
        }
        let table = self.device.pool.table(bytes)?;
        self.recent_tables.truncate(RECENT_TABLES - 1);
        self.recent_tables.push_front((bytes.into(), table.clone()));
        Ok(table)
    }

    /// Scalings and fields wait for the next kernel of another kind, so that many share one launch.
    fn run_waiting(&mut self) -> Result<(), Error> {
        let deinterlaced = self.run_fields();
        deinterlaced.and(self.run_scalings())
    }

    /// Mixes the groups, the farthest first, into `out`. More than fit one pass go through float planes.
    pub fn combine(
        &mut self,
        mix_groups: &[MixGroup],
        (window, field): (Window, Option<Field>),
        to: Target,
        out: &Arc<Data>,
    ) -> Result<(), Error> {
        let mut inputs = Vec::with_capacity(mix_groups.len());
        let mut surfaces: Vec<Surface> = Vec::new();
        for mix_group in mix_groups {
            if inputs.len() + mix_group.len() > MOST_SLOTS {
                // Two take turns, however long the chain.
                let surface = if surfaces.len() == 2 { surfaces.remove(0) } else { self.surface(window)? };
                self.combine_once(&inputs, Target::new(&window.format(), field), &surface.data)?;
                inputs.clear();
                self.add_inputs(&mut inputs, &[surface.clone().into()], window, field)?;
                surfaces.push(surface);
            }
            self.add_inputs(&mut inputs, mix_group, window, field)?;
        }
        self.combine_once(&inputs, to, out)
    }

    /// Adds a slot for each of the mix group's pieces that touches `window`.
    fn add_inputs(
        &mut self,
        inputs: &mut Vec<Input>,
        mix_group: &[Piece],
        window: Window,
        field: Option<Field>,
    ) -> Result<(), Error> {
        let mut own = mix_group.iter().filter_map(|piece| piece.slot(window, field)).peekable();
        while let Some((slot, stage)) = own.next() {
            let data = stage.map(|stage| match &stage.unfinished {
                Some(picture) if !stage.passes_intact(window, field) => self.finish(picture),
                _ => Ok(stage.data.clone()),
            });
            inputs
                .push((if own.peek().is_some() { slot.mixed_with_next() } else { slot }, data.transpose()?));
        }
        Ok(())
    }

    /// Mixes the groups into a new surface, which the caller may change.
    pub fn flatten(&mut self, mix_groups: &[MixGroup], window: Window) -> Result<Surface, Error> {
        let surface = self.surface(window)?;
        self.combine(mix_groups, (window, None), Target::new(&window.format(), None), &surface.data)?;
        Ok(surface)
    }

    fn combine_once(&mut self, inputs: &[Input], to: Target, out: &Arc<Data>) -> Result<(), Error> {
        self.run_waiting()?;
        let slots: Vec<_> = inputs.iter().map(|(slot, _)| slot.bound_for(&to)).collect();
        let are_alike = Slot::are_alike(&slots, &to);
        let table = self.table(&slots)?;
        let serves = |which: Combine| which.slots >= inputs.len() && (are_alike || !which.is_for_alike);
        let (which, kernel) =
            self.combine.iter().find(|(which, _)| serves(*which)).expect("the caller chains passes");
        let call =
            self.work.call(kernel).data(&table)?.value(&(inputs.len() as i32))?.value(&to)?.data(out)?;
        call.data_or_null(inputs.iter().map(|(_, data)| data.as_ref()), which.slots)?
            .run(to.grid(self.device.shape))
    }

    /// Runs a kernel that changes `surface` in place. `more` gives it any further arguments.
    fn effect(
        &mut self,
        name: &str,
        surface: &Surface,
        how: &impl Pod,
        more: impl FnOnce(Call) -> Result<Call, Error>,
    ) -> Result<(), Error> {
        self.run_waiting()?;
        let Window { width, height, .. } = surface.window;
        let call = self.work.call(&self.kernels[name]).value(&surface.window.layout())?.value(how)?;
        more(call.data(&surface.data)?)?.run(self.device.shape.grid(width as usize, height as usize))
    }

    pub fn convert(&mut self, surface: &Surface, from: Space, to: Space) -> Result<(), Error> {
        if from == to {
            return Ok(());
        }
        self.effect("convert", surface, &Conversion::new(from, to), |call| Ok(call))
    }

    /// `plate` has the same window, as have `matte` and `backdrop` below.
    pub fn key(&mut self, surface: &Surface, how: Keying, plate: Option<&Surface>) -> Result<(), Error> {
        self.effect("key", surface, &how, |call| call.data(&plate.unwrap_or(surface).data))
    }

    pub fn mask(&mut self, surface: &Surface, how: Masking, matte: Option<&Surface>) -> Result<(), Error> {
        self.effect("mask", surface, &how, |call| call.data(&matte.unwrap_or(surface).data))
    }

    pub fn blend(&mut self, surface: &Surface, mode: Blend, backdrop: &Surface) -> Result<(), Error> {
        self.effect("blend_mode", surface, &(mode as i32), |call| call.data(&backdrop.data))
    }

    pub fn grade(&mut self, surface: &Surface, how: Grading, lut: Option<&Arc<Data>>) -> Result<(), Error> {
        self.effect("grade", surface, &how, |call| call.data(lut.unwrap_or(&surface.data)))
    }

    pub fn outline(&mut self, surface: &Surface, how: Outline) -> Result<(), Error> {
        self.effect("outline", surface, &how, |call| Ok(call))
    }

    /// Into a format other than 4:2:0, of the surface's size.
    pub fn pack(
        &mut self,
        surface: &Surface,
        (format, field): (&PictureFormat, Option<Field>),
        out: &Arc<Data>,
    ) -> Result<(), Error> {
        self.run_waiting()?;
        let is_subsampled = i32::from(format.components == Components::YCbCr422);
        let alpha_span = if format.alpha == Alpha::Opaque { 0.0 } else { format.alpha_span() as f32 };
        let grid = self.device.shape.grid(format.width.div_ceil(2) as usize, format.height as usize);
        let call = self
            .work
            .call(&self.kernels["pack_planes"])
            .value(&surface.window.layout())?
            .value(&Target::new(format, field))?;
        call.data(&surface.data)?.data(out)?.value(&is_subsampled)?.value(&alpha_span)?.run(grid)
    }

    pub fn warp(&mut self, face: &Surface, warp: &Warp) -> Result<Surface, Error> {
        let (surface, layout) = (self.surface(warp.window)?, face.window.layout());
        self.effect("warp", &surface, &warp.parameters(face.window), |call| {
            call.value(&layout)?.data(&face.data)
        })?;
        Ok(surface)
    }
}
