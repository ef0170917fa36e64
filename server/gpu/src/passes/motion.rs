//! Makes the picture between two along their motion. The flow of a pair is found once, for all the moments between them.

use std::sync::Arc;

use lamina_kernels::Grid;
use lamina_kernels::motion::{Level, Plan, grid};
use lamina_model::picture::PictureFormat;
use opencl3::program::Program;

use super::Passes;
use crate::error::Error;
use crate::picture::Picture;
use crate::pool::Data;
use crate::recent::Recent;
use crate::submission::Kernel;

const KERNELS: [&str; 6] = ["flow_gray", "flow_halve", "flow_search", "flow_judge", "flow_at", "interpolate"];

/// The pyramids, the patches, and whether there is a cut.
type Flow = [Arc<Data>; 3];

pub(super) struct Motion {
    kernels: [Kernel; 6],
    /// These go by the two pictures' ids.
    flows: Recent<[u64; 2], Flow>,
    made: Recent<([u64; 2], f64), Picture>,
}

impl Motion {
    pub fn new(program: &Program) -> Result<Self, Error> {
        let kernels = KERNELS.iter().map(|name| Kernel::new(program, name)).collect::<Result<Vec<_>, _>>()?;
        let (flows, made) = Default::default();
        Ok(Self { kernels: kernels.try_into().ok().expect("one for each name"), flows, made })
    }

    pub fn end_frame(&mut self) {
        self.flows.end_frame();
        self.made.end_frame();
    }
}

impl Passes {
    /// `None` if the two can only be blended: they differ in format, or the kernels have not been built.
    pub fn interpolate(&mut self, pictures: [&Picture; 2], progress: f64) -> Result<Option<Picture>, Error> {
        let [format, other] = pictures.map(|picture| PictureFormat { field: None, ..*picture.format() });
        let Some((plan, program)) =
            Plan::new(&format).filter(|_| format == other).zip(self.device.motion_program())
        else {
            return Ok(None);
        };
        let mut motion = self.motion.take().map_or_else(|| Motion::new(&program), Ok)?;
        let made = self.run_motion(&mut motion, (&plan, format), pictures, progress);
        self.motion = Some(motion);
        made.map(Some)
    }

    pub(crate) fn warm_motion(&mut self, program: &Program, picture: &Picture) -> Result<(), Error> {
        let plan = Plan::new(picture.format()).expect("it has whole codes");
        self.run_motion(&mut Motion::new(program)?, (&plan, *picture.format()), [picture; 2], 0.5)?;
        self.end_frame()?.wait().map(drop)
    }

    fn run_motion(
        &mut self,
        motion: &mut Motion,
        (plan, format): (&Plan, PictureFormat),
        pictures: [&Picture; 2],
        progress: f64,
    ) -> Result<Picture, Error> {
        let ids = pictures.map(|picture| picture.id);
        let known = motion.flows.get(&ids);
        if let Some(made) = motion.made.get(&(ids, progress)) {
            return Ok(made);
        }
        let [first, second] = [self.finish(pictures[0])?, self.finish(pictures[1])?];
        self.run_fields()?;
        let [images, patches, is_cut] = match known {
            Some(flow) => flow,
            None => motion.flows.keep(ids, self.find_flow(&motion.kernels, plan, [&first, &second])?),
        };
        let ([.., flow_at, interpolate], shape, largest) =
            (&motion.kernels, self.device.shape, &plan.levels[0]);
        let (cells, out) = (self.device.pool.blank(plan.bytes[2], false)?, self.blank(&format, false)?);
        let call = self.work.call(flow_at).value(largest)?.value(&(progress as f32))?;
        call.data(&images)?.data(&patches)?.data(&is_cut)?.data(&cells)?.run(grid(shape, 1))?;
        let call =
            self.work.call(interpolate).value(&plan.planes)?.value(largest)?.value(&(progress as f32))?;
        call.data(&cells)?
            .data(&first)?
            .data(&second)?
            .data(&out)?
            .run(grid(shape, format.planes().count()))?;
        Ok(motion.made.keep((ids, progress), Picture::new(format, out)))
    }

    fn find_flow(
        &mut self,
        kernels: &[Kernel; 6],
        plan: &Plan,
        [first, second]: [&Arc<Data>; 2],
    ) -> Result<Flow, Error> {
        let ([gray, halve, search, judge, ..], both, largest) =
            (kernels, grid(self.device.shape, 2), &plan.levels[0]);
        let [images, patches, is_cut] =
            [plan.bytes[0], plan.bytes[1], 4].map(|bytes| self.device.pool.blank(bytes, false));
        let (images, patches, is_cut) = (images?, patches?, is_cut?);
        self.work
            .call(gray)
            .value(&plan.planes)?
            .value(largest)?
            .data(first)?
            .data(second)?
            .data(&images)?
            .run(both)?;
        for pair in plan.levels.windows(2) {
            self.work.call(halve).value(&pair[0])?.value(&pair[1])?.data(&images)?.run(both)?;
        }
        let mut known = Level::default();
        for &level in plan.levels.iter().rev() {
            self.work.call(search).value(&level)?.value(&known)?.data(&images)?.data(&patches)?.run(both)?;
            known = level;
        }
        let alone = Grid { global: [1; 3], local: [1; 3] };
        self.work.call(judge).value(largest)?.data(&patches)?.data(&is_cut)?.run(alone)?;
        Ok([images, patches, is_cut])
    }
}
