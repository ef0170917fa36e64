//! Panics in workers: containing them, and in a debug build causing them, for the tests.

use std::panic::{self, AssertUnwindSafe};

/// The error is for a status. The panic's own message has been logged.
pub(crate) fn contain<T>(worker: &str, work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| format!("its {worker} crashed; the server's log says why"))
}

/// Whether the folder `LAMINA_FAULTS` has a file of this name. One for `once` is removed.
pub(crate) fn is_injected(name: &str, once: bool) -> bool {
    let folder = cfg!(debug_assertions).then(|| std::env::var_os("LAMINA_FAULTS")).flatten();
    let path = folder.map(|folder| std::path::Path::new(&folder).join(name));
    path.is_some_and(|path| if once { std::fs::remove_file(path).is_ok() } else { path.exists() })
}

pub(crate) fn may_panic(worker: &str) {
    assert!(!is_injected(worker, true), "a fault was injected into the {worker}");
}
