//! The commands of one frame. Uploads, kernels and the download each have a queue, linked by events,
//! so one frame's transfers overlap its neighbors' kernels. Nothing here waits, except `wait` and `drop`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use std::{ptr, thread};

use bytemuck::Pod;
use lamina_kernels::Grid;
use opencl3::command_queue::{self as cl, CommandQueue};
use opencl3::error_codes::ClError;
use opencl3::event::{CL_COMPLETE, Event};
use opencl3::program::Program;
use opencl3::types::{CL_NON_BLOCKING, cl_event, cl_mem};

use crate::busy::BusyTime;
use crate::device::new_queue;
use crate::error::During;
use crate::pool::{Data, Pool, Upload};
use crate::{Device, DeviceKind, Error};

/// NVIDIA's and Intel's own waits spin a core, so a GPU is polled.
const POLL: Duration = Duration::from_micros(100);

pub(crate) struct Queues {
    upload: CommandQueue,
    compute: CommandQueue,
    download: CommandQueue,
    poll: bool,
    least_grid_rows: usize,
    pool: Arc<Pool>,
    busy: Arc<BusyTime>,
}

impl Queues {
    pub fn new(device: &Device) -> Result<Arc<Self>, Error> {
        let queue = || new_queue(&device.context);
        let poll = device.info().kind == DeviceKind::Gpu;
        Ok(Arc::new(Self {
            upload: queue()?,
            compute: queue()?,
            download: queue()?,
            poll,
            least_grid_rows: device.least_grid_rows,
            pool: device.pool.clone(),
            busy: device.busy.clone(),
        }))
    }
}

/// Setting arguments is not thread-safe, so each compositor has its own.
pub(crate) struct Kernel {
    name: Arc<str>,
    inner: opencl3::kernel::Kernel,
}

impl Kernel {
    pub fn new(program: &Program, name: &str) -> Result<Self, Error> {
        let inner = opencl3::kernel::Kernel::create(program, name).during("clCreateKernel")?;
        Ok(Self { name: name.into(), inner })
    }
}

pub(crate) struct Submission {
    queues: Arc<Queues>,
    commands: Vec<(Arc<str>, Arc<Event>)>,
    /// Kept out of the pool until the commands are done with it.
    held: Vec<Arc<Data>>,
}

impl Submission {
    pub fn new(queues: &Arc<Queues>) -> Self {
        Self { queues: queues.clone(), commands: Vec::new(), held: Vec::new() }
    }

    pub fn call<'a>(&'a mut self, kernel: &'a Kernel) -> Call<'a> {
        Call { submission: self, kernel, next_argument: 0, after: Vec::new() }
    }

    /// Starts the kernels. Once for a frame, since each flush costs the host as much as a small kernel.
    pub fn flush(&self) -> Result<(), Error> {
        self.queues.compute.flush().during("clFlush")
    }

    /// Within the device.
    pub fn copy(&mut self, from: &Arc<Data>, to: &Arc<Data>) -> Result<(), Error> {
        let upload = self.upload(from)?;
        let after = Vec::from_iter(upload.iter().map(|event| event.get()));
        self.held.push(to.clone());
        let (queue, len, count) = (self.queues.compute.get(), from.len.min(to.len), after.len() as u32);
        // SAFETY: both are at least `len` long, and are held until the copy is done.
        let event = unsafe {
            cl::enqueue_copy_buffer(queue, from.handle(), to.handle(), 0, 0, len, count, list(&after))
        };
        let event = Event::new(event.map_err(ClError).during("clEnqueueCopyBuffer")?);
        self.commands.push(("copy".into(), Arc::new(event)));
        self.flush()
    }

    /// Brings `data` to its host side once the last kernel is done.
    pub fn download(&mut self, data: &Arc<Data>) -> Result<(), Error> {
        if !data.needs_transfers() {
            return Ok(());
        }
        let last: Vec<_> = self.commands.last().iter().map(|(_, event)| event.get()).collect();
        self.held.push(data.clone());
        let (queue, host) = (self.queues.download.get(), data.host_pointer().cast());
        // SAFETY: both sides are `len` long and held until the read is done; nobody reads the host side till then.
        let event = unsafe {
            cl::enqueue_read_buffer(
                queue,
                data.handle(),
                CL_NON_BLOCKING,
                0,
                data.len,
                host,
                last.len() as u32,
                list(&last),
            )
        };
        let event = Event::new(event.map_err(ClError).during("clEnqueueReadBuffer")?);
        self.commands.push(("download".into(), Arc::new(event)));
        self.queues.download.flush().during("clFlush")
    }

    /// Waits for every command, and returns the device time of each kind.
    pub fn wait(&mut self) -> Result<BTreeMap<String, Duration>, Error> {
        let mut times = BTreeMap::new();
        for (name, event) in &self.commands {
            while self.queues.poll
                && event.command_execution_status().during("clGetEventInfo")?.0 > CL_COMPLETE
            {
                thread::sleep(POLL);
            }
            event.wait().during("clWaitForEvents")?;
            let start = event.profiling_command_start().during("clGetEventProfilingInfo")?;
            let end = event.profiling_command_end().during("clGetEventProfilingInfo")?;
            *times.entry(name.to_string()).or_default() += Duration::from_nanos(end.saturating_sub(start));
            if !matches!(&**name, "upload" | "download") {
                self.queues.busy.add(start, end);
            }
        }
        self.commands.clear();
        // Releasing an event is a call to the driver, and a picture may be dropped last by a channel's thread.
        self.held.iter().for_each(|data| *data.upload.lock() = Upload::Needless);
        Ok(times)
    }

    /// Starts the upload if it is due, and returns the event to wait for.
    fn upload(&mut self, data: &Arc<Data>) -> Result<Option<Arc<Event>>, Error> {
        if !data.is_from(&self.queues.pool) {
            return Err(Error::OtherDevice);
        }
        self.held.push(data.clone());
        let mut upload = data.upload.lock();
        if let Upload::Due = *upload {
            let (queue, host) = (self.queues.upload.get(), data.host_pointer().cast());
            // SAFETY: both sides are `len` long, and are held until the write is done.
            let event = unsafe {
                cl::enqueue_write_buffer(
                    queue,
                    data.handle(),
                    CL_NON_BLOCKING,
                    0,
                    data.len,
                    host,
                    0,
                    ptr::null(),
                )
            };
            let event = Arc::new(Event::new(event.map_err(ClError).during("clEnqueueWriteBuffer")?));
            self.commands.push(("upload".into(), event.clone()));
            *upload = Upload::Started(event);
            self.queues.upload.flush().during("clFlush")?;
        }
        let Upload::Started(event) = &*upload else { return Ok(None) };
        if event.command_execution_status().during("clGetEventInfo")?.0 != CL_COMPLETE {
            return Ok(Some(event.clone()));
        }
        *upload = Upload::Needless;
        Ok(None)
    }
}

impl Drop for Submission {
    fn drop(&mut self) {
        for (_, event) in &self.commands {
            // A failed command is over too, which is all that matters here.
            let _ = event.wait();
        }
    }
}

/// OpenCL wants null for an empty list.
fn list(events: &[cl_event]) -> *const cl_event {
    if events.is_empty() { ptr::null() } else { events.as_ptr() }
}

/// One dispatch, given its arguments in order.
pub(crate) struct Call<'a> {
    submission: &'a mut Submission,
    kernel: &'a Kernel,
    next_argument: u32,
    after: Vec<Arc<Event>>,
}

impl Call<'_> {
    pub fn value(self, value: &impl Pod) -> Result<Self, Error> {
        self.argument(value)
    }

    pub fn data(mut self, data: &Arc<Data>) -> Result<Self, Error> {
        self.after.extend(self.submission.upload(data)?);
        self.argument(&data.handle())
    }

    /// Gives `count` arguments, with null for those that are lacking.
    pub fn data_or_null<'a>(
        self,
        all: impl Iterator<Item = Option<&'a Arc<Data>>>,
        count: usize,
    ) -> Result<Self, Error> {
        all.chain(std::iter::repeat(None)).take(count).try_fold(self, |call, data| match data {
            Some(data) => call.data(data),
            None => call.handle(ptr::null_mut()),
        })
    }

    /// Memory that the caller keeps until the submission is done.
    pub fn handle(self, handle: cl_mem) -> Result<Self, Error> {
        self.argument(&handle)
    }

    fn argument<T>(mut self, value: &T) -> Result<Self, Error> {
        // SAFETY: OpenCL copies the value, and checks its size against the kernel's signature.
        unsafe { self.kernel.inner.set_arg(self.next_argument, value) }.during("clSetKernelArg")?;
        self.next_argument += 1;
        Ok(self)
    }

    pub fn run(self, mut grid: Grid) -> Result<(), Error> {
        grid.global[1] = grid.global[1].max(self.submission.queues.least_grid_rows);
        let queue = &self.submission.queues.compute;
        let after: Vec<_> = self.after.iter().map(|event| event.get()).collect();
        let (global, local) = (grid.global.as_ptr(), grid.local.as_ptr());
        // SAFETY: the kernels stay inside buffers laid out by the formats that their parameters came from.
        let event = unsafe {
            queue.enqueue_nd_range_kernel(self.kernel.inner.get(), 3, ptr::null(), global, local, &after)
        };
        self.submission
            .commands
            .push((self.kernel.name.clone(), Arc::new(event.during("clEnqueueNDRangeKernel")?)));
        Ok(())
    }
}
