//! The budget of threads for decoders and encoders. A codec that is alone gets the machine. Among many, each gets
//! what it needs, since the others fill the cores, and further threads would only cost memory and switching.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Within the container's quota, if there is one.
pub(crate) static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

static OPEN_CODECS: AtomicUsize = AtomicUsize::new(0);

/// One codec's threads, counted for as long as it is kept.
pub(crate) struct Threads(pub usize);

impl Threads {
    /// For one that must have `needed` cores, and can use `most`.
    pub fn claim(needed: f64, most: usize) -> Self {
        Self(count(needed, most, *CORES, OPEN_CODECS.fetch_add(1, Ordering::Relaxed)))
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        OPEN_CODECS.fetch_sub(1, Ordering::Relaxed);
    }
}

fn count(needed: f64, most: usize, cores: usize, others: usize) -> usize {
    // Threads also wait, so there is room for two a core.
    let share = 2 * cores / (others + 1);
    share.max(needed.ceil() as usize).min(most).min(cores).max(1)
}

#[cfg(test)]
mod tests {
    use super::count;

    #[test]
    fn a_lone_codec_gets_the_machine_and_one_of_many_what_it_needs() {
        assert_eq!(count(1.5, 64, 16, 0), 16);
        assert_eq!(count(1.5, 4, 16, 0), 4);
        assert_eq!(count(1.5, 64, 16, 40), 2);
        assert_eq!(count(0.0, 4, 16, 40), 1);
        assert_eq!(count(f64::INFINITY, 64, 2, 40), 2);
    }
}
