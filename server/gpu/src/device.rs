//! An open device, with its kernels built and warm.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use lamina_kernels::Shape;
use lamina_model::encoding::GpuAddress;
use lamina_model::lut::Lut;
use lamina_model::picture::{Alpha, Components, PictureFormat, Samples};
use opencl3::command_queue::{CL_QUEUE_PROFILING_ENABLE, CommandQueue};
use opencl3::context::Context;
use opencl3::error_codes::ClError;
use opencl3::program::Program;
use parking_lot::Mutex;

use crate::busy::BusyTime;
use crate::cache::CacheEntry;
use crate::error::During;
use crate::passes::Passes;
use crate::pool::Pool;
use crate::warm_up::warm_up;
use crate::{DeviceInfo, DeviceKind, Error, MemoryUse, Picture, address};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where to keep program binaries.
    pub cache: Option<PathBuf>,
    /// By default, the shape that suits the device.
    pub shape: Option<Shape>,
}

/// Shared by all channels. Clones are cheap.
#[derive(Clone)]
pub struct Device {
    info: Arc<DeviceInfo>,
    address: Option<Arc<GpuAddress>>,
    pub(crate) context: Arc<Context>,
    pub(crate) program: Arc<Program>,
    pub(crate) shape: Shape,
    pub(crate) pool: Arc<Pool>,
    pub(crate) busy: Arc<BusyTime>,
    /// Shorter grids are made this tall, which only the warm-up needs.
    pub(crate) least_grid_rows: usize,
    cache: Option<Arc<Path>>,
    /// With a lock for whoever builds it.
    motion: Arc<(OnceLock<Arc<Program>>, Mutex<()>)>,
}

impl Device {
    /// Returns once every kernel has run, so that no frame waits for a compile.
    pub fn open(info: DeviceInfo, options: &Options) -> Result<Self, Error> {
        let context = Arc::new(Context::from_device(&info.handle).during("clCreateContext")?);
        let shape = options.shape.unwrap_or(match info.kind {
            DeviceKind::Gpu => Shape::Gpu,
            DeviceKind::Cpu if info.handle.native_vector_width_float().is_ok_and(|n| n >= 16) => {
                Shape::Lanes16
            }
            DeviceKind::Cpu => Shape::Lanes8,
        });

        let pool = Pool::new(context.clone(), &info)?;
        let address = address::find(info.handle).map(Arc::new);
        let info = Arc::new(info);
        let cache = options.cache.as_deref();
        let warm = |program: Arc<Program>| {
            let (info, context, pool) = (info.clone(), context.clone(), pool.clone());
            let device = Self {
                info,
                address: address.clone(),
                context,
                program,
                shape,
                pool,
                busy: Arc::default(),
                least_grid_rows: 0,
                cache: cache.map(Arc::from),
                motion: Arc::default(),
            };
            warm_up(&device)?;
            Ok(device)
        };

        load((&context, &info), cache, &lamina_kernels::program(shape), warm)
    }

    /// Returns at once if they have been built. Until then, pictures that are to follow their motion are blended.
    pub fn build_motion_kernels(&self) -> Result<(), Error> {
        let (program, _one_at_a_time) = (&self.motion.0, self.motion.1.lock());
        if program.get().is_none() {
            // It has the most planes, and a pyramid.
            let format = PictureFormat {
                alpha: Alpha::Straight,
                ..PictureFormat::new(40, 40, Components::Rgb, Samples::Bits(8))
            };
            let picture = self.picture(format, |bytes| bytes.fill(128))?;
            let warm =
                |program: Arc<Program>| Passes::new(self)?.warm_motion(&program, &picture).map(|()| program);
            let built = load(
                (&self.context, &self.info),
                self.cache.as_deref(),
                &lamina_kernels::motion::program(self.shape),
                warm,
            )?;
            program.get_or_init(|| built);
        }
        Ok(())
    }

    pub(crate) fn motion_program(&self) -> Option<Arc<Program>> {
        self.motion.0.get().cloned()
    }

    pub fn info(&self) -> &DeviceInfo {
        &self.info
    }

    /// How its encoders and decoders are reached, if it is a GPU whose driver tells.
    pub fn address(&self) -> Option<&GpuAddress> {
        self.address.as_deref()
    }

    /// Makes a picture in pinned memory. `fill` gets its whole buffer, laid out as `format` says, with
    /// stale contents. It reaches the device when it is first drawn, so a hidden picture never does.
    pub fn picture(&self, format: PictureFormat, fill: impl FnOnce(&mut [u8])) -> Result<Picture, Error> {
        Ok(Picture::new(format, self.pool.filled(format.byte_len(), fill)?))
    }

    /// Puts a lookup table where the kernels can read it.
    pub fn lut(&self, Lut { curve, cube, entries }: Lut<Vec<[f32; 3]>>) -> Result<Lut<Picture>, Error> {
        let (format, bytes) = (lamina_kernels::lut_format(entries.len()), bytemuck::cast_slice(&entries));
        let start = format.planes().next().expect("one plane").offset;
        let entries = self.picture(format, |buffer| buffer[start..][..bytes.len()].copy_from_slice(bytes))?;
        Ok(Lut { curve, cube, entries })
    }

    /// For how long it has run kernels since this was last asked.
    pub fn take_busy_time(&self) -> Duration {
        self.busy.take()
    }

    pub fn memory_use(&self) -> MemoryUse {
        self.pool.memory_use()
    }

    /// In bytes. It takes no lock.
    pub fn memory_in_use(&self) -> usize {
        self.pool.in_use()
    }

    /// Frees pooled memory that has lain unused. Call it now and then, away from any channel's thread.
    pub fn trim(&self) {
        self.pool.trim();
    }
}

/// From the `cache` folder, or else from its source. `warm` runs every kernel.
fn load<T>(
    (context, info): (&Context, &DeviceInfo),
    cache: Option<&Path>,
    source: &str,
    warm: impl Fn(Arc<Program>) -> Result<T, Error>,
) -> Result<T, Error> {
    let entry = cache.map(|folder| CacheEntry::new(folder, source, info));
    if let Some(binary) = entry.as_ref().and_then(CacheEntry::read) {
        // SAFETY: the device is the context's own, and the checksum vouches for the bytes.
        let program = unsafe { Program::create_from_binary(context, context.devices(), &[&binary]) };
        match program
            .during("clCreateProgramWithBinary")
            .and_then(|p| build(context, p))
            .and_then(|p| warm(p.into()))
        {
            Ok(warmed) => return Ok(warmed),
            Err(error) => tracing::warn!(%error, "the driver refused the cached kernels; building again"),
        }
    }
    tracing::info!("building kernels");
    let program = Arc::new(compile(context, source)?);
    let warmed = warm(program.clone())?;
    // After warming, since PoCL generates code at the first dispatch and adds it to the binary.
    if let Some(entry) = entry {
        let binaries = program.get_binaries().during("clGetProgramInfo")?;
        if let Some(Err(error)) = binaries.first().map(|binary| entry.write(binary)) {
            tracing::warn!(%error, "cannot write the kernel cache; the next start will build again");
        }
    }
    Ok(warmed)
}

pub(crate) fn compile(context: &Context, source: &str) -> Result<Program, Error> {
    build(context, Program::create_from_source(context, source).during("clCreateProgramWithSource")?)
}

fn build(context: &Context, mut program: Program) -> Result<Program, Error> {
    // Without -w, PoCL prints notes on vector calling conventions to the server's stderr.
    match program.build(context.devices(), "-cl-std=CL1.2 -cl-denorms-are-zero -w") {
        Ok(()) => Ok(program),
        Err(ClError(code)) => Err(Error::Build {
            code,
            log: program.get_build_log(context.default_device()).unwrap_or_default(),
        }),
    }
}

pub(crate) fn new_queue(context: &Context) -> Result<CommandQueue, Error> {
    CommandQueue::create_default(context, CL_QUEUE_PROFILING_ENABLE).during("clCreateCommandQueue")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_build_names_the_call_the_code_and_the_fault() {
        let context = Context::from_device(&crate::devices()[0].handle).unwrap();
        let error = compile(&context, "kernel void broken() { misspelled(); }").unwrap_err().to_string();
        for part in ["clBuildProgram", "CL_BUILD_PROGRAM_FAILURE", "misspelled"] {
            assert!(error.contains(part), "{error}");
        }
    }
}
