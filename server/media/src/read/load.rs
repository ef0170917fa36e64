//! How much the hardware decoders and the cores can take, and how much they have taken on.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

/// Pixels a second of H.264 at 12 Mbit/s: 650 frames of 1080p for an engine of an H100, and 75 for a server's core.
pub(super) const ENGINE_RATE: f64 = 650.0 * 1920.0 * 1080.0;
pub(super) const CORE_RATE: f64 = 75.0 * 1920.0 * 1080.0;
const USUAL_BITS_A_PIXEL: f64 = 12e6 / (50.0 * 1920.0 * 1080.0);
/// What each further bit costs.
const HARDWARE_PIXELS_A_BIT: f64 = 1.15;
const SOFTWARE_PIXELS_A_BIT: f64 = 2.4;
/// Less busy than this, a GPU slows its clock, and so tells little of what it could do.
const LEAST_TELLING: f64 = 0.4;
/// The driver's figure is for a moment, which tells little while the work comes in bursts, as when sources open. So only
/// this many in a row correct the estimate.
const TELLING_IN_A_ROW: u32 = 10;
/// Their weight against all before.
const SMOOTHING: f64 = 0.5;

/// Beyond this share, hard pictures in many files at once fill the cores.
pub(super) const CORES_CROWDED: f64 = 0.6;
/// They have the channels to run too.
pub(super) const CORES_FULL: f64 = 0.9;
/// The weight of the latest measurement of the cores in their mean. Opening sources fills them for a moment.
const CORES_SMOOTHING: f64 = 0.25;
/// Within this many measurements, a load that stays high raises the alarm by itself.
const LACK_OF_ROOM_LASTS: u32 = 5;

pub(super) static CORE_LOAD: Mutex<CoreLoad> = Mutex::new(CoreLoad { latest: 0.0, mean: 0.0 });
/// In measurements. Channels read it for each frame, so it has no lock that a thread of low priority could hold.
static LACKS_ROOM_FOR: AtomicU32 = AtomicU32::new(0);

/// The share of the cores that is busy.
pub(super) struct CoreLoad {
    pub latest: f64,
    mean: f64,
}

impl CoreLoad {
    fn note(&mut self, share: f64) {
        self.latest = share;
        self.mean += (share - self.mean) * CORES_SMOOTHING;
    }

    pub fn is_crowded(&self) -> bool {
        self.mean > CORES_CROWDED
    }

    /// Neither a calm moment nor a rising load is taken for room.
    pub fn at_most(&self) -> f64 {
        self.mean.max(self.latest)
    }

    /// And not only for a moment.
    pub fn is_full(&self) -> bool {
        self.mean.min(self.latest) > CORES_FULL
    }
}

/// Once a second, for the placing of sources and for how far they read ahead.
pub fn note_core_load(share: f64) {
    CORE_LOAD.lock().note(share);
    let _ = LACKS_ROOM_FOR.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
}

/// When they were last measured.
pub fn cores_have_room() -> bool {
    CORE_LOAD.lock().latest <= CORES_FULL
}

pub(super) fn note_lack_of_room() {
    LACKS_ROOM_FOR.store(LACK_OF_ROOM_LASTS, Ordering::Relaxed);
}

/// For a source that has opened in the last few seconds. That is known before it plays, and so before any measurement.
pub fn cores_have_lacked_room() -> bool {
    LACKS_ROOM_FOR.load(Ordering::Relaxed) > 0
}

/// What is decoded in a second. Bits are weighed against arithmetically coded ones, which can only be undone one by one.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub pixels: f64,
    pub bits: f64,
}

impl Demand {
    /// In pixels of the usual stream.
    pub fn on_hardware(self) -> f64 {
        self.weighed(HARDWARE_PIXELS_A_BIT)
    }

    pub fn on_cores(self) -> f64 {
        self.weighed(SOFTWARE_PIXELS_A_BIT)
    }

    fn weighed(self, pixels_a_bit: f64) -> f64 {
        self.pixels + pixels_a_bit * (self.bits - USUAL_BITS_A_PIXEL * self.pixels).max(0.0)
    }
}

/// Of one device's decoders.
pub(super) struct Capacity {
    pub engines: u32,
    /// In pixels a second: an estimate at first, and then as measured on what they are given.
    rate: Mutex<f64>,
    /// Since the last measurement.
    decoded: Mutex<Demand>,
    /// How many telling measurements there have been in a row, and the sums of their rates and their busy shares.
    run: Mutex<(u32, f64, f64)>,
}

impl Capacity {
    pub fn new(engines: u32) -> Self {
        Self {
            engines,
            rate: (ENGINE_RATE * f64::from(engines)).into(),
            decoded: Mutex::default(),
            run: Mutex::default(),
        }
    }

    pub fn pixel_rate(&self) -> f64 {
        *self.rate.lock()
    }

    pub fn count(&self, more: Demand) {
        let mut decoded = self.decoded.lock();
        *decoded = Demand { pixels: decoded.pixels + more.pixels, bits: decoded.bits + more.bits };
    }

    pub fn measure(&self, since: Duration, busy: Option<f64>) -> f64 {
        let decoded = std::mem::take(&mut *self.decoded.lock()).on_hardware() / since.as_secs_f64();
        let (mut rate, mut run) = (self.rate.lock(), self.run.lock());
        let telling = busy.filter(|&busy| busy >= LEAST_TELLING && decoded > 0.0);
        *run = telling.map(|busy| (run.0 + 1, run.1 + decoded, run.2 + busy)).unwrap_or_default();
        if run.0 == TELLING_IN_A_ROW {
            // Another program may be what keeps them busy, and then there is that much less for this one.
            let (_, decoded, busy) = std::mem::take(&mut *run);
            *rate += (decoded / busy - *rate) * SMOOTHING;
        }
        busy.unwrap_or(decoded / *rate).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cores_are_crowded_by_a_steady_load_and_not_by_a_burst() {
        let mut load = CoreLoad { latest: 0.2, mean: 0.2 };
        let seen = [1.0, 1.0, 0.2, 0.2, 0.8, 0.8, 0.8, 0.8, 0.55, 0.2].map(|share| {
            load.note(share);
            u8::from(load.is_crowded())
        });
        assert_eq!(seen, [0, 0, 0, 0, 0, 0, 1, 1, 1, 0]);
    }

    #[test]
    fn the_cores_are_full_after_some_seconds_and_until_the_load_falls() {
        let mut load = CoreLoad { latest: 0.7, mean: 0.7 };
        let seen = [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.89].map(|share| {
            load.note(share);
            u8::from(load.is_full())
        });
        assert_eq!(seen, [0, 0, 0, 1, 1, 1, 0]);
    }

    #[test]
    fn a_steadily_busy_drivers_own_figure_corrects_the_estimate() {
        let (capacity, second) = (Capacity::new(2), Duration::from_secs(1));
        let measure = |busy| {
            capacity.count(Demand { pixels: ENGINE_RATE, bits: 0.0 });
            capacity.measure(second, busy)
        };
        assert_eq!([None, Some(0.1), None].map(measure), [0.5, 0.1, 0.5]);
        (0..50).for_each(|n| assert!(measure(Some(if n % 5 == 0 { 0.1 } else { 1.0 })) > 0.0));
        assert_eq!([measure(None), capacity.pixel_rate() / ENGINE_RATE], [0.5, 2.0]);
        (0..120).for_each(|_| assert_eq!(measure(Some(0.8)), 0.8));
        assert!((capacity.pixel_rate() / ENGINE_RATE - 1.25).abs() < 1e-3);
    }
}
