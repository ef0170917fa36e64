//! Where a source's pictures are decoded, and into what.
//!
//! Hardware is preferred until it is nearly full. Beyond that, and on the manual clock, whose appetite has no bound,
//! a source goes where it leaves the load most even. The choice is made once, so a loop's passes share it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use lamina_model::time::Span;

use super::buffers::Buffers;
use crate::Error;
use crate::counted::Counted;
use crate::error::Doing;
use crate::threads::CORES;

/// Pixels a second of H.264 at 12 Mbit/s: 650 frames of 1080p for an engine of an H100, and 75 for a server's core.
const ENGINE_RATE: f64 = 650.0 * 1920.0 * 1080.0;
pub(super) const CORE_RATE: f64 = 75.0 * 1920.0 * 1080.0;
/// Enough for 2160p in real time. Each further thread holds a frame, and delays by one.
pub(super) const MOST_THREADS: usize = 4;
/// Left to encoders, channels and the hardware decoders' own parsing.
const BUSY_CORES: usize = 5;
/// The rest is for prerolls, and for streams that are harder than the rates above.
const FULL: f64 = 0.8;

/// A driver makes and frees its decoders one at a time. NVIDIA's takes about 60 ms for each step.
const TO_OPEN: Span = Span::millis(80);
/// A shorter loop on air would keep the driver busy with that.
const SHORTEST_LOOP: Span = Span::millis(2000);

/// Pixels a second that sources ask for.
static SOFTWARE_LOAD: Mutex<f64> = Mutex::new(0.0);

/// One device's decoders.
pub struct Hardware {
    pub(super) kind: Kind,
    engines: u32,
    load: Mutex<f64>,
    sources: AtomicUsize,
}

pub(super) enum Kind {
    Nvdec { stays_on_device: bool },
    Vaapi(Counted),
}

impl Hardware {
    pub fn nvdec(engines: u32, stays_on_device: bool) -> Self {
        Self { kind: Kind::Nvdec { stays_on_device }, engines, load: Mutex::default(), sources: 0.into() }
    }

    pub fn vaapi() -> Result<Self, Error> {
        let device = Counted::vaapi().doing("finding a VAAPI device")?;
        Ok(Self { kind: Kind::Vaapi(device), engines: 1, load: Mutex::default(), sources: 0.into() })
    }
}

/// One source's. By default it is decoded in software, into FFmpeg's own memory.
#[derive(Clone, Default)]
pub struct Decoding {
    hardware: Option<Arc<Hardware>>,
    pub(super) buffers: Option<Arc<dyn Buffers>>,
    /// It is wanted as fast as it can come.
    pub(super) is_offline: bool,
    /// From where, and to where if not the end.
    looped: Option<(Span, Option<Span>)>,
    seat: Arc<Mutex<Option<Seat>>>,
}

/// A source's part of a load.
struct Seat {
    on: Option<Arc<Hardware>>,
    pixel_rate: f64,
}

impl Seat {
    fn take(on: Option<Arc<Hardware>>, pixel_rate: f64) -> Self {
        *load(on.as_deref()) += pixel_rate;
        on.as_ref().map(|hardware| hardware.sources.fetch_add(1, Ordering::Relaxed));
        Self { on, pixel_rate }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        *load(self.on.as_deref()) -= self.pixel_rate;
        self.on.as_ref().map(|hardware| hardware.sources.fetch_sub(1, Ordering::Relaxed));
    }
}

fn load(on: Option<&Hardware>) -> std::sync::MutexGuard<'_, f64> {
    on.map_or(&SOFTWARE_LOAD, |hardware| &hardware.load).lock().expect("nothing panics while holding it")
}

impl Decoding {
    pub fn new(hardware: Option<Arc<Hardware>>, buffers: Arc<dyn Buffers>, is_offline: bool) -> Self {
        Self { hardware, buffers: Some(buffers), is_offline, ..Self::default() }
    }

    pub fn for_loop(self, start: Span, end: Option<Span>) -> Self {
        Self { looped: Some((start, end)), ..self }
    }

    /// Given the length of the whole file.
    pub(super) fn opens_too_often(&self, duration: Option<Span>) -> bool {
        let pass = self.looped.and_then(|(start, end)| Some(end.into_iter().chain(duration).min()? - start));
        !self.is_offline && pass.is_some_and(|pass| pass < SHORTEST_LOOP)
    }

    /// How long it may wait for another decoder, if every source wants one at once.
    pub fn wait_to_open(&self) -> Span {
        let seat = self.seat.lock().expect("nothing panics while holding it");
        let hardware = seat.as_ref().and_then(|seat| seat.on.as_ref());
        TO_OPEN * hardware.map_or(0, |hardware| hardware.sources.load(Ordering::Relaxed)) as f64
    }

    /// The hardware to try, if any. Unless it `suits_hardware`, the source is in software from now on.
    pub(super) fn choose(&self, pixel_rate: f64, suits_hardware: bool) -> Option<Arc<Hardware>> {
        let mut seat = self.seat.lock().expect("nothing panics while holding it");
        seat.take_if(|seat| seat.on.is_some() && !suits_hardware);
        let is_better = |hardware: &Arc<Hardware>| {
            let loads = [*load(Some(hardware)), *load(None)];
            suits_hardware && goes_to_hardware(pixel_rate, loads, (hardware.engines, *CORES), self.is_offline)
        };
        seat.get_or_insert_with(|| Seat::take(self.hardware.clone().filter(is_better), pixel_rate)).on.clone()
    }
}

fn goes_to_hardware(
    pixel_rate: f64,
    [hardware, software]: [f64; 2],
    (engines, cores): (u32, usize),
    is_offline: bool,
) -> bool {
    // Seconds of work for each second of video. One source can use one engine, or a few cores.
    let busy = |load: f64, rate: f64, workers: usize, most_for_one: usize| {
        ((load + pixel_rate) / workers as f64).max(pixel_rate / most_for_one as f64) / rate
    };
    let in_hardware = busy(hardware, ENGINE_RATE, engines as usize, 1);
    let in_software = busy(software, CORE_RATE, cores.saturating_sub(BUSY_CORES), MOST_THREADS);
    (in_hardware <= FULL && !is_offline) || in_hardware <= in_software
}

#[cfg(test)]
mod tests {
    use super::goes_to_hardware;

    /// How many of these 1080p50 sources end up in software.
    fn overflow(sources: usize, machine: (u32, usize), is_offline: bool) -> usize {
        let (pixel_rate, mut loads) = (1920.0 * 1080.0 * 50.0, [0.0; 2]);
        for _ in 0..sources {
            loads[usize::from(!goes_to_hardware(pixel_rate, loads, machine, is_offline))] += pixel_rate;
        }
        (loads[1] / pixel_rate).round() as usize
    }

    #[test]
    fn on_air_the_cores_are_spared_until_the_hardware_is_nearly_full() {
        assert_eq!(overflow(72, (7, 16), false), 0);
        assert_eq!(overflow(80, (7, 16), false), 8);
        assert_eq!(overflow(14, (1, 16), false), 4);
        assert_eq!(overflow(100, (1, 2), false), 0);
    }

    #[test]
    fn offline_the_cores_help_once_they_keep_up_with_the_hardware() {
        assert_eq!(overflow(8, (7, 16), true), 0);
        assert_eq!(overflow(36, (7, 16), true), 5);
    }
}
