//! A crash inside FFmpeg or a driver ends the process. This notes which file, feed or output the thread was working for,
//! so that one which keeps doing it is held back at the next start, and the rest stays on air.
//!
//! Codecs start threads of their own, so the program has its own `pthread_create`, which passes the name on.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use crate::network::symbols;

/// Two crashes that are further apart have nothing to do with each other.
const SAME_CAUSE_WITHIN_S: i64 = 86_400;
/// In place of a time: the suspect's earlier crashes no longer count.
const CLEARED: i64 = 0;

thread_local! {
    static WORKING_FOR: Cell<Suspect> = const { Cell::new(Suspect(0)) };
}

/// Each record is a suspect and a time in seconds, both in 8 bytes.
static LOG: OnceLock<File> = OnceLock::new();
/// The times of each one's crashes, as of the start.
static CRASHES: Mutex<BTreeMap<Suspect, Vec<i64>>> = Mutex::new(BTreeMap::new());

/// A file, a feed or an output. It is a hash, which a signal handler can write, and which gives no stream key away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Suspect(u64);

/// While it is kept, a crash on this thread, or on one that this starts, is put down to its suspect.
#[must_use]
pub struct Blame(Suspect);

impl Drop for Blame {
    fn drop(&mut self) {
        WORKING_FOR.set(self.0);
    }
}

impl Suspect {
    fn of(name: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        Self(hasher.finish())
    }

    /// Once it has been changed, it is another.
    pub fn file(real: &Path) -> Self {
        Self::of((real, real.metadata().ok().map(|facts| (facts.len(), facts.modified().ok()))))
    }

    pub fn feed(url: &str) -> Self {
        Self::of(url)
    }

    pub fn output(channel: &str, name: &str) -> Self {
        Self::of([channel, name])
    }

    /// Before any work for it. The error says why it is held back.
    pub fn blame(self) -> Result<Blame, &'static str> {
        let crashes = CRASHES.lock().unwrap_or_else(PoisonError::into_inner);
        if crashes.get(&self).is_some_and(|times| is_held_back(times)) {
            return Err("it is held back, since it has crashed the server twice");
        }
        Ok(Blame(WORKING_FOR.replace(self)))
    }

    /// Gives it another chance.
    pub fn clear(self) {
        if CRASHES.lock().unwrap_or_else(PoisonError::into_inner).remove(&self).is_some() {
            // On a full disk it is held back again after the next start.
            let _ = LOG.get().map(|mut log| log.write_all(self.record(CLEARED).as_flattened()));
        }
    }

    fn record(self, time_s: i64) -> [[u8; 8]; 2] {
        [self.0.to_le_bytes(), time_s.to_le_bytes()]
    }
}

fn is_held_back(times: &[i64]) -> bool {
    times.windows(2).any(|pair| pair[1] - pair[0] < SAME_CAUSE_WITHIN_S)
}

fn read(log: &[u8]) -> BTreeMap<Suspect, Vec<i64>> {
    let mut crashes = BTreeMap::<_, Vec<_>>::new();
    for &[suspect, time_s] in log.as_chunks::<8>().0.as_chunks::<2>().0 {
        let times = crashes.entry(Suspect(u64::from_le_bytes(suspect))).or_default();
        match i64::from_le_bytes(time_s) {
            CLEARED => times.clear(),
            time_s => times.push(time_s),
        }
    }
    crashes
}

/// Call once, after the device has been opened, since a driver's compiler installs handlers that would hide a crash.
pub fn note_crashes_in(path: &Path) -> io::Result<()> {
    *CRASHES.lock().unwrap_or_else(PoisonError::into_inner) = read(&fs::read(path).unwrap_or_default());
    let log = File::options().append(true).create(true).open(path)?;
    LOG.get_or_init(|| log);
    for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT] {
        // SAFETY: zeroes are a valid action, and the handler does only what a handler may.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = note_crash as *const () as usize;
            action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND;
            let mut before = std::mem::zeroed();
            libc::sigaction(signal, &action, &mut before);
            // PoCL needs its own, to let a kernel divide by zero.
            if signal == libc::SIGFPE && before.sa_sigaction != libc::SIG_DFL {
                libc::sigaction(signal, &before, std::ptr::null_mut());
            }
        }
    }
    Ok(())
}

extern "C" fn note_crash(signal: c_int) {
    let suspect = WORKING_FOR.get();
    // SAFETY: these three calls are allowed in a handler, and the record outlives the write.
    unsafe {
        if let Some(log) = LOG.get().filter(|_| suspect != Suspect(0)) {
            let record = suspect.record(libc::time(std::ptr::null_mut()));
            libc::write(log.as_raw_fd(), record.as_ptr().cast(), size_of_val(&record));
        }
        libc::raise(signal);
    }
}

/// It unwinds if the thread is canceled, or calls `pthread_exit`.
type Start = unsafe extern "C-unwind" fn(*mut c_void) -> *mut c_void;
type Create =
    unsafe extern "C" fn(*mut libc::pthread_t, *const libc::pthread_attr_t, Start, *mut c_void) -> c_int;

unsafe extern "C-unwind" fn start_for_suspect(boxed: *mut c_void) -> *mut c_void {
    // SAFETY: `pthread_create` has made the box for this thread alone, of what its caller gave.
    unsafe {
        let (suspect, start, argument) = *Box::from_raw(boxed.cast::<(Suspect, Start, *mut c_void)>());
        WORKING_FOR.set(suspect);
        start(argument)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_create(
    thread: *mut libc::pthread_t,
    attributes: *const libc::pthread_attr_t,
    start: Start,
    argument: *mut c_void,
) -> c_int {
    // SAFETY: that is its type.
    static CREATE: LazyLock<Option<Create>> = LazyLock::new(|| unsafe { symbols::find(c"pthread_create") });
    let Some(create) = *CREATE else { return libc::ENOSYS };
    let boxed = Box::into_raw(Box::new((WORKING_FOR.get(), start, argument)));
    // SAFETY: the caller's arguments are passed on, and the box is freed by the new thread, or here if there is none.
    unsafe {
        let code = create(thread, attributes, start_for_suspect, boxed.cast());
        if code != 0 {
            drop(Box::from_raw(boxed));
        }
        code
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_two_crashes_within_a_day_that_nobody_has_cleared_hold_one_back() {
        let (feed, other) = (Suspect::feed("udp://a"), Suspect::feed("udp://b"));
        let is_held = |records: &[(Suspect, i64)]| {
            let log = Vec::from_iter(records.iter().flat_map(|(suspect, time_s)| suspect.record(*time_s)));
            is_held_back(&read(log.as_flattened())[&feed])
        };
        assert!(is_held(&[(feed, 100), (other, 101), (feed, 102)]));
        assert!(!is_held(&[(feed, 100), (other, 101)]));
        assert!(!is_held(&[(feed, 100), (feed, 100_000)]));
        assert!(!is_held(&[(feed, 100), (feed, 102), (feed, CLEARED), (feed, 104)]));
    }

    #[test]
    fn a_thread_works_for_what_the_one_that_started_it_did() {
        let (output, in_new_thread) =
            (Suspect::output("news", "tx"), || std::thread::spawn(|| WORKING_FOR.get()).join().unwrap());
        let blame = output.blame().unwrap();
        assert_eq!(in_new_thread(), output);
        drop(blame);
        assert_eq!(in_new_thread(), Suspect(0));
    }
}
