//! Whether the client that this thread works for still wants its change. One that has timed out must not find it on air later.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lamina_model::Error;

thread_local! {
    static HAS_GONE: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// Until the next call on this thread. With `None`, what it does is finished in any case.
pub fn watch_client(has_gone: Option<Arc<AtomicBool>>) {
    HAS_GONE.set(has_gone);
}

pub fn check_client() -> Result<(), Error> {
    if HAS_GONE.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))) {
        return Err(Error::conflict("its client has given up"));
    }
    Ok(())
}
