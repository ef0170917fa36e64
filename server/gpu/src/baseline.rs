//! The multi-pass baseline for `lamina bench`: unpack each layer to a float RGBA image, resample each into
//! a second, blend all into a third, and pack. Its images are made once, and its build is not timed.

use std::ptr;
use std::sync::Arc;

use lamina_kernels::Grid;
use lamina_kernels::baseline::{BaselinePlanes, program};
use lamina_model::format::Raster;
use lamina_model::picture::PictureFormat;
use lamina_model::settings::Layer;
use opencl3::memory::{self as cl, ClMem, Image};
use opencl3::types::{cl_image_desc, cl_image_format};

use crate::device::compile;
use crate::error::During;
use crate::submission::{Kernel, Queues, Submission};
use crate::{Device, Error, Picture, Rendering};

/// Each [`Rendering`] must be finished before this is dropped.
pub struct Baseline {
    device: Device,
    queues: Arc<Queues>,
    format: PictureFormat,
    planes: BaselinePlanes,
    /// Unpack, resample, combine and pack.
    kernels: [Kernel; 4],
    /// For each layer: unpacked, and resampled.
    layers: Vec<[Image; 2]>,
    mix: Image,
}

impl Baseline {
    /// For 8-bit BT.709 pictures of the raster's size, which must be a multiple of 64 by 8.
    pub fn new(device: &Device, raster: &Raster, layers: usize) -> Result<Self, Error> {
        assert!(raster.width.is_multiple_of(64) && raster.height.is_multiple_of(8));
        let program = compile(&device.context, &program(layers))?;
        let kernel = |step: &str| Kernel::new(&program, &format!("baseline_{step}"));
        let image = || float_image(device, raster);
        Ok(Self {
            device: device.clone(),
            queues: Queues::new(device)?,
            format: raster.packed(),
            planes: BaselinePlanes::new(&raster.packed(), raster.linear_blend),
            kernels: [kernel("unpack")?, kernel("resample")?, kernel("combine")?, kernel("pack")?],
            layers: (0..layers).map(|_| Ok([image()?, image()?])).collect::<Result<_, _>>()?,
            mix: image()?,
        })
    }

    /// Whether its images fit the device's memory, and one kernel's arguments.
    pub fn can_mix(device: &Device, raster: &Raster, layers: usize) -> bool {
        let bytes = u64::from(raster.width * raster.height) * 16 * (2 * layers as u64 + 1);
        layers <= 64 && bytes <= device.info().memory_bytes / 2
    }

    /// Of a layer's settings, it knows `rect` and `opacity`.
    pub fn render(&self, layers: &[(Picture, Layer)]) -> Result<Rendering, Error> {
        assert!(layers.iter().all(|(picture, _)| *picture.format() == self.format));
        let [unpack, resample, combine, pack] = &self.kernels;
        let (width, height) = (self.format.width as usize, self.format.height as usize);
        let pixels = Grid { global: [width, height, 1], local: [32, 8, 1] };
        let mut work = Submission::new(&self.queues);
        for ((picture, Layer { rect, opacity, .. }), [unpacked, resampled]) in layers.iter().zip(&self.layers)
        {
            work.call(unpack)
                .value(&self.planes)?
                .data(&picture.data)?
                .handle(unpacked.get())?
                .run(pixels)?;
            work.call(resample)
                .value(&[rect.x, rect.y, rect.width, rect.height].map(|side| side as f32))?
                .value(&(*opacity as f32))?
                .handle(unpacked.get())?
                .handle(resampled.get())?
                .run(pixels)?;
        }
        let call = work.call(combine).handle(self.mix.get())?;
        self.layers
            .iter()
            .try_fold(call, |call, [_, resampled]| call.handle(resampled.get()))?
            .run(pixels)?;
        let out = self.device.pool.blank(self.format.byte_len(), true)?;
        let blocks = Grid { global: [width / 2, height / 2, 1], local: [32, 4, 1] };
        work.call(pack).value(&self.planes)?.handle(self.mix.get())?.data(&out)?.run(blocks)?;
        work.flush()?;
        Ok(Rendering::new(work, self.format, out))
    }
}

fn float_image(device: &Device, raster: &Raster) -> Result<Image, Error> {
    let format = cl_image_format { image_channel_order: cl::CL_RGBA, image_channel_data_type: cl::CL_FLOAT };
    let description = cl_image_desc {
        image_type: cl::CL_MEM_OBJECT_IMAGE2D,
        image_width: raster.width as usize,
        image_height: raster.height as usize,
        // SAFETY: a plain C struct, in which zero means "not used".
        ..unsafe { std::mem::zeroed() }
    };
    // SAFETY: both descriptions are valid, and there is no host memory.
    unsafe { Image::create(&device.context, cl::CL_MEM_READ_WRITE, &format, &description, ptr::null_mut()) }
        .during("clCreateImage")
}
