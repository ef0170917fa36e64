//! The ways by which a decoder's pictures come in without a copy on the host.

use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lamina_model::picture::{Components, PictureFormat, Samples, Surface};
use opencl3::command_queue as cl;
use opencl3::error_codes::ClError;
use opencl3::event::Event;
use opencl3::types::CL_BLOCKING;
use parking_lot::Mutex;

use crate::address::NVIDIA;
use crate::cuda::{Cuda, Management, Stream};
use crate::device::new_queue;
use crate::error::During;
use crate::pool::Data;
use crate::{Device, Error, Picture};

/// An NVIDIA GPU's decoders.
#[derive(Clone)]
pub struct Nvdec {
    cuda: Arc<Cuda>,
    management: Option<Management>,
    pub engines: u32,
    /// Why its pictures must go through host memory, if they must.
    pub unshared: Option<Error>,
}

impl Nvdec {
    /// If its memory can be shared.
    pub(crate) fn shared_cuda(&self) -> Result<Arc<Cuda>, Error> {
        self.unshared.clone().map_or_else(|| Ok(self.cuda.clone()), Err)
    }

    /// `None` for another maker's device.
    pub fn open(device: &Device) -> Option<Result<Self, Error>> {
        let handle = device.info().handle;
        (handle.vendor_id() == Ok(NVIDIA)).then(|| {
            let uuid = handle.uuid_khr().during("clGetDeviceInfo")?;
            let (cuda, management) = (Cuda::open(uuid)?, Management::open(uuid));
            Ok(Self {
                engines: cuda.decoder_engines()?,
                unshared: try_sharing(device, &cuda).err(),
                cuda,
                management,
            })
        })
    }

    /// The share of the last moment for which they were busy, for any program, if the driver tells.
    pub fn busy(&self) -> Option<f64> {
        self.management?.decoders_busy()
    }
}

/// NVIDIA does not document that OpenCL can take CUDA's memory, so it is tried: twice over the same memory, in case
/// OpenCL were reading a copy.
fn try_sharing(device: &Device, cuda: &Arc<Cuda>) -> Result<(), Error> {
    const SIDE: usize = 64;
    let format = PictureFormat::new(SIDE as u32, SIDE as u32, Components::YCbCr420, Samples::Bits(8));
    let shared = || device.pool.shared(format.byte_len(), cuda);
    let (from, to, stream, queue) = (shared()?, shared()?, cuda.stream()?, new_queue(&device.context)?);
    let luma = from.allocation().address;
    for round in 1..=2 {
        let pattern: Vec<u8> = (0..SIDE * SIDE * 3 / 2).map(|n| (n * round % 251) as u8).collect();
        from.allocation().write(&pattern)?;
        let surface = Surface {
            luma,
            chroma: luma + (SIDE * SIDE) as u64,
            stride: SIDE as u32,
            stream: stream.handles()[1],
        };
        cuda.sort_planes(surface, &format, to.allocation())?;
        let mut found = vec![0u8; to.len];
        let (host, none) = (found.as_mut_ptr().cast(), std::ptr::null());
        // SAFETY: both sides are `len` long, and the read blocks.
        unsafe { cl::enqueue_read_buffer(queue.get(), to.handle(), CL_BLOCKING, 0, to.len, host, 0, none) }
            .map(Event::new)
            .map_err(ClError)
            .during("clEnqueueReadBuffer")?;
        let sent = |plane: usize, x: usize, y: usize| match plane {
            0 => pattern[y * SIDE + x],
            _ => pattern[(SIDE + y) * SIDE + 2 * x + plane - 1],
        };
        let is_right = format.planes().enumerate().all(|(index, plane)| {
            (0..plane.height).all(|y| (0..plane.width).all(|x| found[plane.row(y)][x] == sent(index, x, y)))
        });
        if !is_right {
            return Err(Error::Cuda("OpenCL does not read what CUDA wrote".into()));
        }
    }
    Ok(())
}

/// One source's way in.
pub struct Intake {
    device: Device,
    owner: u64,
    cuda: Option<Arc<Cuda>>,
    stock: Mutex<Stock>,
}

/// Memory for a source's next frames.
#[derive(Default)]
struct Stock {
    /// That of the last frame.
    kind: Option<Kind>,
    buffers: Vec<Arc<Data>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Pinned(usize),
    Shared(usize),
}

/// Pinned memory for a decoder to work in.
#[derive(Clone)]
pub struct Pinned(Arc<Data>);

impl Pinned {
    /// They may be written until a picture is made of them, and read for as long as this is kept.
    pub fn bytes(&self) -> NonNull<[u8]> {
        NonNull::slice_from_raw_parts(NonNull::new(self.0.host_pointer()).expect("allocated"), self.0.len)
    }

    pub fn into_picture(self, format: PictureFormat) -> Picture {
        assert!(format.byte_len() <= self.0.len);
        Picture::new(format, self.0)
    }
}

impl Intake {
    pub fn new(device: &Device, nvdec: Option<&Nvdec>) -> Self {
        static NEXT_OWNER: AtomicU64 = AtomicU64::new(1);
        Self {
            device: device.clone(),
            owner: NEXT_OWNER.fetch_add(1, Ordering::Relaxed),
            cuda: nvdec.map(|nvdec| nvdec.cuda.clone()),
            stock: Mutex::default(),
        }
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    /// For a decoder on NVDEC.
    pub fn cuda_stream(&self) -> Option<Stream> {
        self.cuda.as_ref()?.stream().ok()
    }

    /// It holds nothing of another source, which a damaged picture would let show.
    pub fn pinned(&self, len: usize) -> Result<Pinned, Error> {
        self.take(Kind::Pinned(len)).map(Pinned)
    }

    /// Copies an NVDEC picture within the GPU, and waits for that.
    pub fn copy_surface(&self, surface: Surface, format: PictureFormat) -> Result<Picture, Error> {
        let data = self.take(Kind::Shared(format.byte_len()))?;
        self.cuda().sort_planes(surface, &format, data.allocation())?;
        Ok(Picture::new(format, data))
    }

    /// While the source waits to go on air. Many that went on air together and only then allocated would keep the driver
    /// from their channel's frames.
    pub fn stock_up(&self, frames: usize) {
        let lacking = || {
            let stock = self.stock.lock();
            stock.kind.filter(|_| stock.buffers.len() < frames)
        };
        while let Some(kind) = lacking() {
            // If it fails, the frame that needs it will say so.
            let Ok(buffer) = self.allocate(kind) else { return };
            let mut stock = self.stock.lock();
            if stock.kind == Some(kind) {
                stock.buffers.push(buffer);
            }
        }
    }

    fn take(&self, kind: Kind) -> Result<Arc<Data>, Error> {
        let mut stock = self.stock.lock();
        if stock.kind.replace(kind) != Some(kind) {
            stock.buffers.clear();
        }
        let stocked = stock.buffers.pop();
        drop(stock);
        stocked.map_or_else(|| self.allocate(kind), Ok)
    }

    fn allocate(&self, kind: Kind) -> Result<Arc<Data>, Error> {
        match kind {
            Kind::Pinned(len) => self.device.pool.lent(len, self.owner),
            Kind::Shared(len) => self.device.pool.shared(len, self.cuda()),
        }
    }

    fn cuda(&self) -> &Arc<Cuda> {
        self.cuda.as_ref().expect("only NVDEC makes surfaces")
    }
}
