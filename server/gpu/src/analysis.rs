//! Reduces a packed picture, and its difference from another, to a few numbers on the device.

use std::sync::Arc;

use lamina_kernels::{Target, analysis};
use lamina_model::color::Levels;

use crate::pool::{Data, Pool};
use crate::submission::{Kernel, Queues, Submission};
use crate::{Device, Error, Picture};

/// One of a grid over the picture. Black is 0 and white is 1.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub luma: f32,
    /// The mean of the absolute differences.
    pub difference: f32,
}

/// One for each thread that uses it.
pub struct Analyzer {
    kernel: Kernel,
    queues: Arc<Queues>,
    pool: Arc<Pool>,
}

/// One that the device is working on.
pub struct Analysis {
    work: Submission,
    cells: Arc<Data>,
    levels: Levels,
}

impl Analyzer {
    pub fn new(device: &Device) -> Result<Self, Error> {
        Ok(Self {
            kernel: Kernel::new(&device.program, "analysis")?,
            queues: Queues::new(device)?,
            pool: device.pool.clone(),
        })
    }

    /// Only enqueues. Both are Y′CbCr of one format, and complete.
    pub fn begin(&self, now: &Picture, before: &Picture) -> Result<Analysis, Error> {
        assert!(now.format() == before.format() && now.format().samples.bytes() <= 2);
        let cells = self.pool.blank(analysis::COLUMNS * analysis::ROWS * size_of::<[f32; 2]>(), true)?;
        let (mut work, layout) = (Submission::new(&self.queues), Target::new(now.format(), None));
        work.call(&self.kernel)
            .value(&layout)?
            .data(&now.data)?
            .data(&before.data)?
            .data(&cells)?
            .run(analysis::GRID)?;
        work.flush()?;
        work.download(&cells)?;
        Ok(Analysis { work, cells, levels: now.format().levels(0) })
    }
}

impl Analysis {
    /// Row by row.
    pub fn finish(mut self) -> Result<Vec<Cell>, Error> {
        self.work.wait()?;
        // SAFETY: the host side is `len` long, and the kernel and the download are done with it.
        let bytes = unsafe { std::slice::from_raw_parts(self.cells.host_pointer(), self.cells.len) };
        let (zero, span) = (self.levels.zero as f32, self.levels.span as f32);
        let cell = |&[luma, difference]: &[f32; 2]| Cell {
            luma: (luma - zero) / span,
            difference: difference / span,
        };
        Ok(bytemuck::cast_slice(bytes).iter().map(cell).collect())
    }
}
