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

use crate::cuda::{Cuda, Stream};
use crate::device::new_queue;
use crate::error::During;
use crate::pool::Data;
use crate::{Device, Error, Picture};

/// As many pictures as a source has on air at once. They are allocated while it opens, since many sources that went on
/// air together and then allocated would keep the driver from their channel's frames.
const STOCK: usize = 16;

/// An NVIDIA GPU's decoders.
#[derive(Clone)]
pub struct Nvdec {
    cuda: Arc<Cuda>,
    pub engines: u32,
    /// Why its pictures must go through host memory, if they must.
    pub unshared: Option<Error>,
}

impl Nvdec {
    /// `None` for another maker's device.
    pub fn open(device: &Device) -> Option<Result<Self, Error>> {
        const NVIDIA: u32 = 0x10de;
        let handle = device.info().handle;
        (handle.vendor_id() == Ok(NVIDIA)).then(|| {
            let cuda = Cuda::open(handle.uuid_khr().during("clGetDeviceInfo")?)?;
            Ok(Self { engines: cuda.decoder_engines()?, unshared: try_sharing(device, &cuda).err(), cuda })
        })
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
        let surface = Surface { luma, chroma: luma + (SIDE * SIDE) as u64, stride: SIDE as u32 };
        stream.sort_planes(surface, &format, to.allocation())?;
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
    nvdec: Option<(Arc<Cuda>, Stream)>,
    /// Memory for its first pictures, once there has been one.
    stock: Mutex<Option<Vec<Arc<Data>>>>,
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
    pub fn new(device: &Device, nvdec: Option<&Nvdec>) -> Result<Self, Error> {
        static NEXT_OWNER: AtomicU64 = AtomicU64::new(1);
        let nvdec = nvdec.map(|nvdec| Ok((nvdec.cuda.clone(), nvdec.cuda.stream()?))).transpose()?;
        Ok(Self {
            device: device.clone(),
            owner: NEXT_OWNER.fetch_add(1, Ordering::Relaxed),
            nvdec,
            stock: Mutex::default(),
        })
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The CUDA context and stream that its decoders must use. They last as long as this does.
    pub fn cuda_handles(&self) -> Option<[usize; 2]> {
        self.nvdec.as_ref().map(|(_, stream)| stream.handles())
    }

    /// It holds nothing of another source, which a damaged picture would let show.
    pub fn pinned(&self, len: usize) -> Result<Pinned, Error> {
        self.device.pool.lent(len, self.owner).map(Pinned)
    }

    /// Copies an NVDEC picture within the GPU, and waits for that.
    pub fn copy_surface(&self, surface: Surface, format: PictureFormat) -> Result<Picture, Error> {
        let (cuda, stream) = self.nvdec.as_ref().expect("only NVDEC makes surfaces");
        let take = || self.device.pool.shared(format.byte_len(), cuda);
        let stocked = match &mut *self.stock.lock() {
            Some(stock) => stock.pop(),
            none => none.insert((0..STOCK).map(|_| take()).collect::<Result<_, _>>()?).pop(),
        };
        let data = stocked.filter(|data| data.len == format.byte_len()).map_or_else(take, Ok)?;
        stream.sort_planes(surface, &format, data.allocation())?;
        Ok(Picture::new(format, data))
    }
}
