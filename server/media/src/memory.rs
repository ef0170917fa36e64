//! Sets glibc's allocator up for codecs that come and go for months.

use crate::threads::CORES;

/// What is this large is mapped, and goes straight back to the system. It is above the packets of an HD master, since
/// mapping each packet of dozens of files holds up the channels' own allocations. It is below the luma of 1080p, since
/// frames that large fragment the arenas. Left alone, glibc would raise it beyond them.
const MAPPED_FROM: i32 = 1900 << 10;
/// At the end of an arena, where `release_memory` does not reach. It spans a few packets, since giving back each one's
/// pages interrupts every core.
const MOST_KEPT_FREE: i32 = 4 << 20;
/// As glibc allows, but for the first core: each keeps memory of its own, which counts most on a small machine.
const ARENAS_A_CORE: usize = 8;
const MOST_ARENAS: usize = 128;

/// Call it before the process has a second thread. After a few, glibc settles the number of arenas for good.
pub fn tune_allocator() {
    #[cfg(target_env = "gnu")]
    // SAFETY: only tunes the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, MAPPED_FROM);
        libc::mallopt(libc::M_TRIM_THRESHOLD, MOST_KEPT_FREE);
        let arenas = (ARENAS_A_CORE * (*CORES - 1)).clamp(ARENAS_A_CORE, MOST_ARENAS);
        libc::mallopt(libc::M_ARENA_MAX, arenas as i32);
    };
}

/// Gives freed pages back to the system. glibc by itself gives back only those at the end of an arena.
/// Another allocator is no way out: Intel's OpenCL driver binds to glibc's, and crashes if the two are mixed.
pub fn release_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: touches only what is free.
    unsafe {
        libc::malloc_trim(0)
    };
}

#[cfg(all(test, target_env = "gnu"))]
mod tests {
    use super::*;

    fn page_faults() -> i64 {
        // SAFETY: it is plain numbers, which the call fills in.
        unsafe {
            let mut usage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_THREAD, &raw mut usage);
            usage.ru_minflt
        }
    }

    #[test]
    fn large_packets_use_the_same_pages_again() {
        const PACKET: usize = 1 << 20;
        tune_allocator();
        let before = page_faults();
        (0..200).for_each(|_| drop(std::hint::black_box(vec![1u8; PACKET])));
        let fresh_packets = (page_faults() - before) as usize * 4096 / PACKET;
        assert!(fresh_packets < 50, "{fresh_packets} of 200 needed new pages");
    }
}
