//! Threads whose work can wait, such as indexing. They use what the channels leave, so their time is not load.

use std::cell::OnceCell;
use std::time::Duration;

use parking_lot::Mutex;

static TIMES: Mutex<Times> = Mutex::new(Times { ended: Duration::ZERO, running: Vec::new() });

thread_local! {
    static OWN_CLOCK: OnceCell<ThreadClock> = const { OnceCell::new() };
}

struct Times {
    ended: Duration,
    running: Vec<libc::clockid_t>,
}

/// Listed until its thread ends, since it cannot be read after that.
struct ThreadClock(libc::clockid_t);

impl ThreadClock {
    fn list() -> Self {
        let mut clock = libc::CLOCK_THREAD_CPUTIME_ID;
        // SAFETY: the calling thread exists, and the call only fills in the number.
        unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &raw mut clock) };
        TIMES.lock().running.push(clock);
        Self(clock)
    }
}

impl Drop for ThreadClock {
    fn drop(&mut self) {
        let mut times = TIMES.lock();
        times.ended += read(self.0);
        times.running.retain(|&clock| clock != self.0);
    }
}

fn read(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it only fills in the time.
    unsafe { libc::clock_gettime(clock, &raw mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// For the rest of the calling thread's life. `nice` says how far behind the others it goes.
pub fn work_in_background(nice: i32) {
    // SAFETY: on Linux this affects the calling thread alone.
    unsafe { libc::nice(nice) };
    OWN_CLOCK.with(|own| _ = own.get_or_init(ThreadClock::list));
}

pub(crate) fn is_in_background() -> bool {
    OWN_CLOCK.with(|own| own.get().is_some())
}

fn background_cpu_time() -> Duration {
    let times = TIMES.lock();
    times.ended + times.running.iter().copied().map(read).sum::<Duration>()
}

/// Of all other threads, since the process started.
pub fn foreground_cpu_time() -> Duration {
    read(libc::CLOCK_PROCESS_CPUTIME_ID).saturating_sub(background_cpu_time())
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    const WORK: Duration = Duration::from_millis(20);

    fn work() {
        while read(libc::CLOCK_THREAD_CPUTIME_ID) < WORK {}
    }

    #[test]
    fn only_a_background_threads_time_is_set_aside_both_while_it_runs_and_once_it_has_ended() {
        thread::spawn(work).join().unwrap();
        assert_eq!(background_cpu_time(), Duration::ZERO);
        let in_background = || {
            work_in_background(0);
            work();
            (is_in_background(), background_cpu_time())
        };
        let (was_in_background, while_running) = thread::spawn(in_background).join().unwrap();
        assert!(was_in_background && !is_in_background());
        assert!(while_running >= WORK && background_cpu_time() >= while_running);
        assert!(foreground_cpu_time() + while_running <= read(libc::CLOCK_PROCESS_CPUTIME_ID));
    }
}
