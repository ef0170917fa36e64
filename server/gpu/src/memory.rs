//! Device memory, with a host side where one is wanted.
//!
//! On a GPU the host side is a pinned buffer, mapped for life, which transfers several times faster than
//! ordinary memory. On a CPU the device works on the host side itself, and nothing is ever copied. NVDEC's pictures
//! have no host side: their memory is CUDA's, which OpenCL imports.

use std::alloc::{self, Layout};
use std::ops::Range;
use std::os::fd::{FromRawFd, OwnedFd};
use std::ptr::{self, NonNull};
use std::sync::Arc;

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::memory::{self as cl, Buffer, ClMem};
use opencl3::types::{CL_BLOCKING, cl_mem};
use rustix::mm;

use crate::cuda::{Allocation, Cuda};
use crate::device::new_queue;
use crate::error::During;
use crate::{DeviceKind, Error};

pub(crate) const PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;

enum Host {
    None,
    Shared {
        bytes: NonNull<u8>,
        layout: Layout,
    },
    Pinned {
        bytes: NonNull<u8>,
        buffer: Buffer<u8>,
        queue: Arc<CommandQueue>,
    },
    /// Part of another's pinned buffer.
    Within {
        bytes: NonNull<u8>,
    },
}

// SAFETY: the pointer is to memory that is this value's alone. `Data` orders all access to it.
unsafe impl Send for Host {}
// SAFETY: as above.
unsafe impl Sync for Host {}

impl Drop for Host {
    fn drop(&mut self) {
        match self {
            Self::None | Self::Within { .. } => {}
            // SAFETY: allocated with this layout; the buffer over it is released first, by field order.
            Self::Shared { bytes, layout } => unsafe { alloc::dealloc(bytes.as_ptr(), *layout) },
            Self::Pinned { bytes, buffer, queue } => {
                // SAFETY: this is the buffer's one mapping, and no command uses it any more.
                let unmapped =
                    unsafe { queue.enqueue_unmap_mem_object(buffer.get(), bytes.as_ptr().cast(), &[]) };
                if let Err(error) = unmapped.and_then(|_| queue.flush()).during("clEnqueueUnmapMemObject") {
                    tracing::warn!(%error, "cannot release pinned memory");
                }
            }
        }
    }
}

pub(crate) struct Memory {
    device: Buffer<u8>,
    host: Host,
    /// What `device` was imported from.
    pub allocation: Option<Allocation>,
}

impl Memory {
    fn new(device: Buffer<u8>, host: Host) -> Self {
        Self { device, host, allocation: None }
    }

    pub fn handle(&self) -> cl_mem {
        self.device.get()
    }

    pub fn needs_transfers(&self) -> bool {
        matches!(self.host, Host::Pinned { .. } | Host::Within { .. })
    }

    pub fn host(&self) -> Option<NonNull<u8>> {
        match self.host {
            Host::Shared { bytes, .. } | Host::Pinned { bytes, .. } | Host::Within { bytes } => Some(bytes),
            Host::None => None,
        }
    }

    /// Of a GPU's memory. It costs the driver no allocation.
    ///
    /// # Safety
    /// The range lies inside this, overlaps no other part, and is dropped before this is.
    pub unsafe fn part(&self, range: Range<usize>) -> Result<Self, Error> {
        // SAFETY: the caller's promise.
        unsafe {
            let device = self.device.create_sub_buffer(cl::CL_MEM_READ_WRITE, range.start, range.len());
            let host = self.host().map_or(Host::None, |bytes| Host::Within { bytes: bytes.add(range.start) });
            Ok(Self::new(device.during("clCreateSubBuffer")?, host))
        }
    }
}

pub(crate) struct Allocator {
    context: Arc<Context>,
    /// For mapping. `None` on a CPU.
    queue: Option<Arc<CommandQueue>>,
}

impl Allocator {
    pub fn new(context: Arc<Context>, kind: DeviceKind) -> Result<Self, Error> {
        let queue = (kind == DeviceKind::Gpu).then(|| new_queue(&context).map(Arc::new)).transpose()?;
        Ok(Self { context, queue })
    }

    pub fn allocate(&self, bytes: usize, has_host: bool) -> Result<Memory, Error> {
        let Some(queue) = self.queue.clone() else { return self.on_host(bytes) };
        let device = self.placed(self.buffer(0, bytes, ptr::null_mut())?)?;
        if !has_host {
            return Ok(Memory::new(device, Host::None));
        }
        let pinned = self.buffer(cl::CL_MEM_ALLOC_HOST_PTR, bytes, ptr::null_mut())?;
        let (mut mapped, access) = (ptr::null_mut(), cl::CL_MAP_READ | cl::CL_MAP_WRITE);
        // SAFETY: maps the whole of a new buffer, and blocks until that is done.
        unsafe { queue.enqueue_map_buffer(&pinned, CL_BLOCKING, access, 0, bytes, &mut mapped, &[]) }
            .during("clEnqueueMapBuffer")?;
        let start = NonNull::new(mapped.cast::<u8>()).ok_or(out_of_memory("clEnqueueMapBuffer"))?;
        // SAFETY: the mapping is `bytes` long. Rust may only borrow initialized bytes.
        unsafe { start.write_bytes(0, bytes) };
        Ok(Memory::new(device, Host::Pinned { bytes: start, buffer: pinned, queue }))
    }

    pub fn import(&self, cuda: &Arc<Cuda>, bytes: usize) -> Result<Memory, Error> {
        // From cl_khr_external_memory. Each list ends with a zero.
        const OPAQUE_FD: u64 = 0x2060;
        const DEVICE_LIST: u64 = 0x2051;
        let (allocation, descriptor) = cuda.allocate(bytes)?;
        let properties =
            [OPAQUE_FD, descriptor as u64, DEVICE_LIST, self.context.default_device() as u64, 0, 0];
        let (flags, bytes) = (cl::CL_MEM_READ_WRITE, allocation.bytes);
        // SAFETY: the descriptor is of that many bytes, and is the driver's if this succeeds.
        let device = unsafe {
            Buffer::create_with_properties(&self.context, properties.as_ptr(), flags, bytes, ptr::null_mut())
        };
        // SAFETY: the driver has not taken it, and it would keep the memory.
        let device = device.inspect_err(|_| drop(unsafe { OwnedFd::from_raw_fd(descriptor) }));
        let device = self.placed(device.during("clCreateBufferWithProperties")?)?;
        Ok(Memory { device, host: Host::None, allocation: Some(allocation) })
    }

    fn buffer(&self, flags: u64, bytes: usize, host: *mut u8) -> Result<Buffer<u8>, Error> {
        // SAFETY: `host` is null, or `bytes` long and kept in the same `Memory` as the buffer.
        unsafe { Buffer::create(&self.context, cl::CL_MEM_READ_WRITE | flags, bytes, host.cast()) }
            .during("clCreateBuffer")
    }

    /// A driver allocates only at the first use, which would be on a channel's thread.
    fn placed(&self, mut buffer: Buffer<u8>) -> Result<Buffer<u8>, Error> {
        let Some(queue) = &self.queue else { return Ok(buffer) };
        // SAFETY: writes the first byte of a new buffer, and blocks until that is done.
        unsafe { queue.enqueue_write_buffer(&mut buffer, CL_BLOCKING, 0, &[0], &[]) }
            .during("clEnqueueWriteBuffer")?;
        Ok(buffer)
    }

    fn on_host(&self, bytes: usize) -> Result<Memory, Error> {
        let alignment = if bytes < HUGE_PAGE { PAGE } else { HUGE_PAGE };
        let layout = Layout::from_size_align(bytes, alignment).expect("the size is bounded");
        // SAFETY: the layout is not empty.
        let start = NonNull::new(unsafe { alloc::alloc(layout) }).ok_or(out_of_memory("malloc"))?;
        let host = Host::Shared { bytes: start, layout };
        // SAFETY: its own memory. A decoder's motion vectors reach into thousands of small pages a frame, so
        // it is worth asking for large ones, which the system may refuse.
        unsafe {
            let _ =
                mm::madvise(start.as_ptr().cast(), bytes / HUGE_PAGE * HUGE_PAGE, mm::Advice::LinuxHugepage);
            start.write_bytes(0, bytes);
        }
        Ok(Memory::new(self.buffer(cl::CL_MEM_USE_HOST_PTR, bytes, start.as_ptr())?, host))
    }
}

fn out_of_memory(call: &'static str) -> Error {
    Error::Call { call, code: opencl3::error_codes::CL_OUT_OF_HOST_MEMORY }
}
