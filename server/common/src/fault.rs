//! Faults in workers: containing panics, and in a debug build causing faults, for the tests.
//!
//! A fault is a file in the folder `LAMINA_FAULTS`, named like `encoder`, or `news.encoder` for one channel's.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use crate::about;

/// The error is for a status. The panic's own message has been logged.
pub fn contain<T>(worker: &str, work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| format!("its {worker} crashed; the server's log says why"))
}

fn file_for(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(cfg!(debug_assertions).then(|| std::env::var_os("LAMINA_FAULTS"))??);
    let own = about::current_channel().map(|channel| format!("{channel}.{name}"));
    own.into_iter().chain([name.into()]).map(|name| folder.join(name)).find(|file| file.exists())
}

/// For a fault that lasts as long as its file.
pub fn is_injected(name: &str) -> bool {
    file_for(name).is_some()
}

/// Does what the file says, once: `error`, `hang SECONDS`, or else a panic. A `crash` happens every time.
pub fn injected_fault(worker: &str) -> Result<(), String> {
    let Some(file) = file_for(worker) else { return Ok(()) };
    let (wanted, reason) =
        (fs::read_to_string(&file).unwrap_or_default(), format!("a fault was injected into the {worker}"));
    match Vec::from_iter(wanted.split_whitespace())[..] {
        ["crash"] => std::process::abort(),
        // Another thread has had it.
        _ if fs::remove_file(file).is_err() => Ok(()),
        ["error"] => Err(reason),
        ["hang", seconds] => {
            thread::sleep(Duration::from_secs_f64(seconds.parse().unwrap_or_default()));
            Ok(())
        }
        _ => panic!("{reason}"),
    }
}
