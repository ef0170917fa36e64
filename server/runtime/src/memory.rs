//! When freed memory goes back to the system. Giving it back holds the allocator's locks for milliseconds, so it is
//! done seldom, unless a decoder or an encoder has closed: they leave tens of megabytes resident.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::{Error, spawn};

const RELEASE_EVERY: Duration = Duration::from_secs(30);
const RELEASE_WHILE_CLOSING: Duration = Duration::from_secs(2);

/// For the whole process, as the allocator is.
static HAS_CLOSED: AtomicBool = AtomicBool::new(false);

/// For a thread that ends by closing a decoder or an encoder.
pub(crate) fn spawn_codec<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>, Error> {
    spawn(name, move || {
        let outcome = work();
        HAS_CLOSED.store(true, Ordering::Relaxed);
        outcome
    })
}

pub(crate) fn release_if_due(released: &mut Instant) {
    let every = if HAS_CLOSED.load(Ordering::Relaxed) { RELEASE_WHILE_CLOSING } else { RELEASE_EVERY };
    if released.elapsed() > every {
        HAS_CLOSED.store(false, Ordering::Relaxed);
        lamina_media::release_memory();
        *released = Instant::now();
    }
}
