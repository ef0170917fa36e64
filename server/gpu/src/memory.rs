//! Pooled device memory, with a host side where one is wanted.
//!
//! On a GPU the host side is a pinned buffer, mapped for life, which transfers several times faster than
//! ordinary memory. On a CPU the device works on the host side itself, and nothing is ever copied.

use std::alloc::{self, Layout};
use std::collections::HashMap;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::time::{Duration, Instant};

use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::event::Event;
use opencl3::memory::{self as cl, Buffer, ClMem};
use opencl3::types::{CL_BLOCKING, cl_mem};
use parking_lot::Mutex;

use crate::device::new_queue;
use crate::error::During;
use crate::{DeviceInfo, DeviceKind, Error};

/// Long enough to outlast a loop's join or a pause between clips.
const KEEP_UNUSED: Duration = Duration::from_secs(10);
const PAGE: usize = 4096;

enum Host {
    None,
    Shared { bytes: NonNull<u8>, layout: Layout },
    Pinned { bytes: NonNull<u8>, buffer: Buffer<u8>, queue: Arc<CommandQueue> },
}

// SAFETY: the pointer is an allocation that this value owns. `Data` orders all access to it.
unsafe impl Send for Host {}
// SAFETY: as above.
unsafe impl Sync for Host {}

impl Drop for Host {
    fn drop(&mut self) {
        match self {
            Self::None => {}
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

struct Memory {
    device: Buffer<u8>,
    host: Host,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Class {
    bytes: usize,
    has_host: bool,
}

pub(crate) struct Pool {
    context: Arc<Context>,
    /// For mapping. `None` on a CPU.
    queue: Option<Arc<CommandQueue>>,
    most_bytes: usize,
    /// The most recently returned is last, and is reused first, so that a surplus ages out.
    unused: Mutex<HashMap<Class, Vec<(Instant, Memory)>>>,
}

impl Pool {
    pub fn new(context: Arc<Context>, info: &DeviceInfo) -> Result<Arc<Self>, Error> {
        let queue = (info.kind == DeviceKind::Gpu).then(|| new_queue(&context).map(Arc::new)).transpose()?;
        // Kernels address with 32-bit offsets.
        let most_bytes = info.handle.max_mem_alloc_size().during("clGetDeviceInfo")?.min(1 << 31) as usize;
        Ok(Arc::new(Self { context, queue, most_bytes, unused: Mutex::default() }))
    }

    /// For kernels to write. With `has_host`, it can then be downloaded.
    pub fn blank(self: &Arc<Self>, len: usize, has_host: bool) -> Result<Arc<Data>, Error> {
        self.take(len, has_host, Upload::Needless).map(Arc::new)
    }

    /// For kernels to read.
    pub fn filled(self: &Arc<Self>, len: usize, fill: impl FnOnce(&mut [u8])) -> Result<Arc<Data>, Error> {
        let data = self.take(len, true, if self.queue.is_some() { Upload::Due } else { Upload::Needless })?;
        // SAFETY: `len` initialized bytes, fresh from the pool, so no command or other thread has them.
        fill(unsafe { std::slice::from_raw_parts_mut(data.host_pointer(), len) });
        Ok(Arc::new(data))
    }

    pub fn trim(&self) {
        let mut stale = Vec::new();
        self.unused.lock().retain(|_, unused| {
            let fresh = unused.partition_point(|(since, _)| since.elapsed() > KEEP_UNUSED);
            stale.extend(unused.drain(..fresh));
            !unused.is_empty()
        });
        // Released outside the lock, which channels take.
        drop(stale);
    }

    fn take(self: &Arc<Self>, len: usize, has_host: bool, upload: Upload) -> Result<Data, Error> {
        // Classes an eighth apart let a layer that changes size reuse its buffers.
        let bytes = len.max(1).next_multiple_of((len.next_power_of_two() / 16).max(PAGE));
        if bytes > self.most_bytes {
            return Err(Error::TooLarge { bytes, most: self.most_bytes });
        }
        let class = Class { bytes, has_host };
        let reused = self.unused.lock().get_mut(&class).and_then(Vec::pop);
        let memory = reused.map_or_else(|| self.allocate(class), |(_, memory)| Ok(memory))?;
        Ok(Data { memory: Some(memory), len, class, pool: self.clone(), upload: Mutex::new(upload) })
    }

    fn allocate(&self, Class { bytes, has_host }: Class) -> Result<Memory, Error> {
        let buffer = |flags, host: *mut u8| {
            // SAFETY: `host` is null, or `bytes` long and kept in the same `Memory` as the buffer.
            unsafe { Buffer::<u8>::create(&self.context, cl::CL_MEM_READ_WRITE | flags, bytes, host.cast()) }
                .during("clCreateBuffer")
        };
        let out_of_memory = |call| Error::Call { call, code: opencl3::error_codes::CL_OUT_OF_HOST_MEMORY };
        let Some(queue) = self.queue.clone() else {
            let layout = Layout::from_size_align(bytes, PAGE).expect("the size is bounded");
            // SAFETY: the layout is not empty.
            let start =
                NonNull::new(unsafe { alloc::alloc_zeroed(layout) }).ok_or(out_of_memory("malloc"))?;
            let host = Host::Shared { bytes: start, layout };
            return Ok(Memory { device: buffer(cl::CL_MEM_USE_HOST_PTR, start.as_ptr())?, host });
        };
        let device = buffer(0, ptr::null_mut())?;
        if !has_host {
            return Ok(Memory { device, host: Host::None });
        }
        let pinned = buffer(cl::CL_MEM_ALLOC_HOST_PTR, ptr::null_mut())?;
        let (mut mapped, access) = (ptr::null_mut(), cl::CL_MAP_READ | cl::CL_MAP_WRITE);
        // SAFETY: maps the whole of a new buffer, and blocks until that is done.
        unsafe { queue.enqueue_map_buffer(&pinned, CL_BLOCKING, access, 0, bytes, &mut mapped, &[]) }
            .during("clEnqueueMapBuffer")?;
        let start = NonNull::new(mapped.cast::<u8>()).ok_or(out_of_memory("clEnqueueMapBuffer"))?;
        // SAFETY: the mapping is `bytes` long. Rust may only borrow initialized bytes.
        unsafe { start.write_bytes(0, bytes) };
        Ok(Memory { device, host: Host::Pinned { bytes: start, buffer: pinned, queue } })
    }
}

pub(crate) enum Upload {
    Needless,
    Due,
    Started(Arc<Event>),
}

/// Memory on loan from the pool. It is written once, by the host or by one submission, and then only read.
pub(crate) struct Data {
    /// `None` only while dropping.
    memory: Option<Memory>,
    pub len: usize,
    class: Class,
    pool: Arc<Pool>,
    pub upload: Mutex<Upload>,
}

impl Data {
    fn memory(&self) -> &Memory {
        self.memory.as_ref().expect("present until dropped")
    }

    pub fn handle(&self) -> cl_mem {
        self.memory().device.get()
    }

    pub fn needs_transfers(&self) -> bool {
        matches!(self.memory().host, Host::Pinned { .. })
    }

    pub fn host_pointer(&self) -> *mut u8 {
        match self.memory().host {
            Host::Shared { bytes, .. } | Host::Pinned { bytes, .. } => bytes.as_ptr(),
            Host::None => panic!("this memory has no host side"),
        }
    }
}

impl Drop for Data {
    fn drop(&mut self) {
        let returned = self.memory.take().map(|memory| (Instant::now(), memory));
        self.pool.unused.lock().entry(self.class).or_default().extend(returned);
    }
}
