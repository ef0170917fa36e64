//! Starts threads.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lamina_model::Error;

use crate::about;

/// For the whole process, as the allocator is.
static HAS_CLOSED_CODEC: AtomicBool = AtomicBool::new(false);

/// Running out of threads refuses the request that needed one. Its lines in the log are about what the caller's are.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, Error> {
    let (span, channel) = (tracing::Span::current(), about::current_channel());
    let started = thread::Builder::new().name(name.into()).spawn(move || {
        let _about = about::enter(span, channel);
        work()
    });
    started.map_err(|error| Error::Internal(format!("cannot start a thread: {error}")))
}

/// For a thread that ends by closing a decoder or an encoder.
pub fn spawn_codec<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, Error> {
    spawn(name, move || {
        let outcome = work();
        HAS_CLOSED_CODEC.store(true, Ordering::Relaxed);
        outcome
    })
}

/// Whether one of those has ended since this was last asked.
pub fn has_closed_codec() -> bool {
    HAS_CLOSED_CODEC.swap(false, Ordering::Relaxed)
}

/// On a thread of its own, for as long as the program runs.
pub fn repeat(name: &str, pause: Duration, mut job: impl FnMut() + Send + 'static) {
    let work = move || {
        loop {
            thread::sleep(pause);
            job();
        }
    };
    thread::Builder::new().name(name.into()).spawn(work).expect("a thread can be started at start-up");
}

/// For work that may hang. `None` if it has not ended in that time, and then it is left to end by itself.
pub fn within<T: Send + 'static>(
    name: &str,
    time: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (tell, outcome) = flume::bounded(0);
    spawn(name, move || drop(tell.send(work()))).ok()?;
    outcome.recv_timeout(time).ok()
}
