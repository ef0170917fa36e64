//! Measures how full the cores, each device and its decoders are, and says when they are nearly too full.

use std::time::{Duration, Instant};

use lamina_model::status::Load;
use parking_lot::Mutex;

pub(crate) const MEASURE_EVERY: Duration = Duration::from_secs(1);
/// Work comes in bursts, so frames are lost before the cores or a device are quite full.
const HIGH: f64 = 0.85;
/// Sources are placed so as to fill the decoders to no more.
const HIGH_FOR_DECODERS: f64 = 0.95;
/// Opening many sources at once fills everything for a moment.
const MEASUREMENTS_TO_CHANGE: u32 = 3;

/// One device's.
#[derive(Default)]
pub struct LoadGauge(Mutex<Reading>);

#[derive(Default)]
struct Reading {
    load: Load,
    is_high: bool,
    /// Measurements in a row that have said otherwise.
    against: u32,
}

impl LoadGauge {
    pub fn read(&self) -> Load {
        self.0.lock().load
    }

    pub(crate) fn is_high(&self) -> bool {
        self.0.lock().is_high
    }

    /// One source can take the cores from calm to full, and would lose frames before that had been measured.
    pub fn is_high_or_expected_to_be(&self) -> bool {
        self.is_high() || lamina_media::cores_have_lacked_room()
    }

    /// Says whether it has just become high, or ceased to be.
    pub(crate) fn note(&self, load: Load) -> bool {
        let is_high =
            load.cores.max(load.device) > HIGH || load.decoders.is_some_and(|load| load > HIGH_FOR_DECODERS);
        let mut reading = self.0.lock();
        let against = if is_high == reading.is_high { 0 } else { reading.against + 1 };
        let changes = against == MEASUREMENTS_TO_CHANGE;
        *reading =
            Reading { load, is_high: reading.is_high != changes, against: against % MEASUREMENTS_TO_CHANGE };
        changes
    }
}

/// The time on the cores by the last measurement.
pub(crate) struct CoreMeter {
    measured_at: Instant,
    server: Duration,
    pages: Duration,
}

impl CoreMeter {
    pub fn start() -> Self {
        Self {
            measured_at: Instant::now(),
            server: lamina_media::foreground_cpu_time(),
            pages: lamina_graphics::pages_cpu_time(),
        }
    }

    /// The time since the last, and the shares of the cores that the server and its pages used in it.
    pub fn measure(&mut self) -> (Duration, [f64; 2]) {
        let before = std::mem::replace(self, Self::start());
        let since = self.measured_at - before.measured_at;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let used = [self.server.saturating_sub(before.server), self.pages.saturating_sub(before.pages)];
        (since, used.map(|used| used.div_duration_f64(since) / cores as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn load_is_high_once_any_part_has_been_for_three_measurements() {
        let calm = Load { cores: 0.5, device: 0.5, decoders: Some(0.9) };
        for high in
            [Load { cores: 0.9, ..calm }, Load { device: 0.9, ..calm }, Load { decoders: Some(0.97), ..calm }]
        {
            let gauge = LoadGauge::default();
            let seen = [high, high, calm, high, high, high, calm, high, calm, calm, calm].map(|load| {
                gauge.note(load);
                u8::from(gauge.is_high())
            });
            assert_eq!(seen, [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0]);
        }
    }
}
