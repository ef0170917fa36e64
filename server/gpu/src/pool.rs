//! Keeps memory for reuse, in classes of size.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use opencl3::context::Context;
use opencl3::event::Event;
use opencl3::types::cl_mem;
use parking_lot::Mutex;

use crate::cuda::{Allocation, Cuda};
use crate::error::During;
use crate::memory::{Allocator, Memory, PAGE};
use crate::reserve::{Lease, Reserve};
use crate::{DeviceInfo, DeviceKind, Error};

/// Long enough to outlast a loop's join or a pause between clips.
const KEEP_UNUSED: Duration = Duration::from_secs(10);
/// Up to this share of what is in use is kept however long, for the mixes that wait out a stall.
const SPARE_ONE_IN: usize = 4;
/// Enough for the first frames of a large wall, and at most a sixteenth of the device. A quarter as much is pinned.
const RESERVE_BYTES: usize = 512 << 20;
/// After each allocation, so that frames get their turn at the driver.
const RESTOCK_PAUSE: Duration = Duration::from_millis(3);
const MOST_ORDERS: usize = 1024;
/// Of memory that no decoder has written.
const NOBODY: u64 = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Class {
    bytes: usize,
    side: Side,
}

/// Who else can reach it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    None,
    Host,
    Cuda,
}

struct Unused {
    memory: Memory,
    since: Instant,
    owner: u64,
}

/// In bytes, of pictures and the mixer's own buffers. Hardware decoders take more, which they do not tell.
#[derive(Clone, Copy, Debug)]
pub struct MemoryUse {
    pub in_use: usize,
    /// Kept for reuse.
    pub spare: usize,
}

pub(crate) struct Pool {
    in_use: AtomicUsize,
    allocator: Allocator,
    most_bytes: usize,
    /// The most recently returned is last, and is reused first, so that a surplus ages out.
    unused: Mutex<HashMap<Class, Vec<Unused>>>,
    /// On a GPU: without and with a host side.
    reserves: Option<[Arc<Reserve>; 2]>,
    /// Held by the one thread that may be allocating for a source, or freeing.
    turn: Mutex<()>,
    /// Classes that a frame found empty, for another thread to allocate.
    orders: SyncSender<Class>,
}

impl Pool {
    pub fn new(context: Arc<Context>, info: &DeviceInfo) -> Result<Arc<Self>, Error> {
        // Kernels address with 32-bit offsets.
        let most_bytes = info.handle.max_mem_alloc_size().during("clGetDeviceInfo")?.min(1 << 31) as usize;
        let allocator = Allocator::new(context, info.kind)?;
        let reserve = |bytes, has_host| Ok(Reserve::new(allocator.allocate(bytes, has_host)?, bytes));
        let bytes = RESERVE_BYTES.min(info.memory_bytes as usize / 16).min(most_bytes);
        let reserves =
            (info.kind == DeviceKind::Gpu).then(|| Ok([reserve(bytes, false)?, reserve(bytes / 4, true)?]));
        let (reserves, (orders, ordered)) = (reserves.transpose()?, mpsc::sync_channel(MOST_ORDERS));
        let pool = Arc::new(Self {
            in_use: 0.into(),
            allocator,
            most_bytes,
            unused: Mutex::default(),
            reserves,
            turn: Mutex::default(),
            orders,
        });
        let weak = Arc::downgrade(&pool);
        // Without the thread, frames allocate for themselves once the reserve is used up.
        let _ = thread::Builder::new().name("restock".into()).spawn(move || {
            ordered
                .iter()
                .for_each(|class| Weak::upgrade(&weak).into_iter().for_each(|pool| pool.restock(class)));
        });
        Ok(pool)
    }

    /// For a frame's kernels to write. With `has_host`, it can then be downloaded.
    pub fn blank(self: &Arc<Self>, len: usize, has_host: bool) -> Result<Arc<Data>, Error> {
        self.at_once(len, has_host).map(Arc::new)
    }

    /// For a frame's kernels to read.
    pub fn table(self: &Arc<Self>, bytes: &[u8]) -> Result<Arc<Data>, Error> {
        // A transfer cannot be empty.
        let data = self.at_once(bytes.len().max(1), true)?;
        // SAFETY: at least that many bytes, fresh from the pool, so no command or other thread has them.
        unsafe { data.host_pointer().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        Ok(data.written_by_host())
    }

    /// For kernels to read.
    pub fn filled(self: &Arc<Self>, len: usize, fill: impl FnOnce(&mut [u8])) -> Result<Arc<Data>, Error> {
        let data = self.lent(len, NOBODY)?;
        // SAFETY: `len` initialized bytes, fresh from the pool, so no command or other thread has them.
        fill(unsafe { std::slice::from_raw_parts_mut(data.host_pointer(), len) });
        Ok(data)
    }

    /// For the host to write, and then for kernels to read. For an `owner`, it holds only what that one wrote.
    pub fn lent(self: &Arc<Self>, len: usize, owner: u64) -> Result<Arc<Data>, Error> {
        let class = self.class(len, Side::Host)?;
        let (memory, is_foreign) = match self.reuse(class, owner) {
            Some(unused) => (unused.memory, owner != NOBODY && unused.owner != owner),
            None => (self.in_turn(|| self.allocator.allocate(class.bytes, true))?, false),
        };
        let mut data = Data::new(self, (memory, None), len, class);
        data.owner = owner;
        if is_foreign {
            // SAFETY: the whole of memory that is fresh from the pool.
            unsafe { data.host_pointer().write_bytes(0, class.bytes) };
        }
        Ok(data.written_by_host())
    }

    /// For CUDA to write, and then for kernels to read.
    pub fn shared(self: &Arc<Self>, len: usize, cuda: &Arc<Cuda>) -> Result<Arc<Data>, Error> {
        let class = self.class(len, Side::Cuda)?;
        let reused = self.reuse(class, NOBODY).map(|unused| Ok(unused.memory));
        let memory = reused.unwrap_or_else(|| self.in_turn(|| self.allocator.import(cuda, class.bytes)))?;
        Ok(Arc::new(Data::new(self, (memory, None), len, class)))
    }

    pub fn in_use(&self) -> usize {
        self.in_use.load(Ordering::Relaxed)
    }

    pub fn memory_use(&self) -> MemoryUse {
        let spare = self.unused.lock().iter().map(|(class, unused)| class.bytes * unused.len()).sum();
        MemoryUse { in_use: self.in_use(), spare }
    }

    pub fn trim(&self) {
        let MemoryUse { in_use, spare } = self.memory_use();
        if spare <= in_use / SPARE_ONE_IN {
            return;
        }
        let mut stale = Vec::new();
        self.unused.lock().retain(|_, unused| {
            let fresh = unused.partition_point(|unused| unused.since.elapsed() > KEEP_UNUSED);
            stale.extend(unused.drain(..fresh));
            !unused.is_empty()
        });
        // Released outside the lock, which channels take.
        stale.into_iter().for_each(|unused| self.in_turn(|| drop(unused)));
    }

    /// Allocates only if the reserve has run out too.
    fn at_once(self: &Arc<Self>, len: usize, has_host: bool) -> Result<Data, Error> {
        let class = self.class(len, if has_host { Side::Host } else { Side::None })?;
        let from_reserve = || {
            let (memory, lease) = self.reserves.as_ref()?[usize::from(has_host)].lend(class.bytes)?;
            let _ = self.orders.try_send(class);
            Some((memory, Some(lease)))
        };
        let found = self.reuse(class, NOBODY).map(|unused| (unused.memory, None)).or_else(from_reserve);
        let memory = found.map_or_else(|| Ok((self.allocator.allocate(class.bytes, has_host)?, None)), Ok)?;
        Ok(Data::new(self, memory, len, class))
    }

    /// A GPU's driver does one thing at a time, so sources allocate one by one, and leave it free in between for frames.
    fn in_turn<T>(&self, call: impl FnOnce() -> T) -> T {
        let Some(_turn) = self.reserves.as_ref().map(|_| self.turn.lock()) else { return call() };
        let (began, outcome) = (Instant::now(), call());
        thread::sleep((began.elapsed() / 2).min(RESTOCK_PAUSE));
        outcome
    }

    fn restock(&self, class: Class) {
        let is_lacking = self.unused.lock().get(&class).is_none_or(Vec::is_empty);
        // If it fails, the frame that needs it will say so.
        if is_lacking && let Ok(memory) = self.allocator.allocate(class.bytes, class.side == Side::Host) {
            self.keep(class, memory, NOBODY);
            thread::sleep(RESTOCK_PAUSE);
        }
    }

    fn class(&self, len: usize, side: Side) -> Result<Class, Error> {
        // Classes an eighth apart let a layer that changes size reuse its buffers.
        let bytes = len.max(1).next_multiple_of((len.next_power_of_two() / 16).max(PAGE));
        if bytes > self.most_bytes {
            return Err(Error::TooLarge { bytes, most: self.most_bytes });
        }
        Ok(Class { bytes, side })
    }

    /// One of the owner's own, if there is one.
    fn reuse(&self, class: Class, owner: u64) -> Option<Unused> {
        let mut all = self.unused.lock();
        let unused = all.get_mut(&class)?;
        let index =
            unused.iter().rposition(|unused| unused.owner == owner).or(unused.len().checked_sub(1))?;
        Some(unused.remove(index))
    }

    fn keep(&self, class: Class, memory: Memory, owner: u64) {
        self.unused.lock().entry(class).or_default().push(Unused { memory, since: Instant::now(), owner });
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
    /// If it is part of a reserve. Dropped after the memory.
    lease: Option<Lease>,
    pub len: usize,
    class: Class,
    owner: u64,
    pool: Arc<Pool>,
    pub upload: Mutex<Upload>,
}

impl Data {
    fn new(pool: &Arc<Pool>, (memory, lease): (Memory, Option<Lease>), len: usize, class: Class) -> Self {
        pool.in_use.fetch_add(class.bytes, Ordering::Relaxed);
        let upload = Mutex::new(Upload::Needless);
        Self { memory: Some(memory), lease, len, class, owner: NOBODY, pool: pool.clone(), upload }
    }

    fn written_by_host(mut self) -> Arc<Self> {
        if self.needs_transfers() {
            *self.upload.get_mut() = Upload::Due;
        }
        Arc::new(self)
    }

    fn memory(&self) -> &Memory {
        self.memory.as_ref().expect("present until dropped")
    }

    pub fn handle(&self) -> cl_mem {
        self.memory().handle()
    }

    pub fn is_from(&self, pool: &Arc<Pool>) -> bool {
        Arc::ptr_eq(&self.pool, pool)
    }

    pub fn allocation(&self) -> &Allocation {
        self.memory().allocation.as_ref().expect("this memory is shared with CUDA")
    }

    pub fn needs_transfers(&self) -> bool {
        self.memory().needs_transfers()
    }

    pub fn host_pointer(&self) -> *mut u8 {
        self.memory().host().expect("this memory has a host side").as_ptr()
    }
}

impl Drop for Data {
    fn drop(&mut self) {
        self.pool.in_use.fetch_sub(self.class.bytes, Ordering::Relaxed);
        if let Some(memory) = self.memory.take_if(|_| self.lease.is_none()) {
            self.pool.keep(self.class, memory, self.owner);
        }
    }
}
