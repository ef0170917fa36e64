//! Each source's place, in hardware or on the cores.
//!
//! In real time, hardware takes sources until it is full, and then the cores do. On the manual clock, whose appetite has
//! no bound, a source goes where it leaves the load most even.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::hardware::Hardware;
use super::load::{CORE_LOAD, CORE_RATE, CORES_CROWDED, CORES_FULL, Demand};
use super::priority::{is_any_source_low, restore_sources};
use crate::threads::CORES;

/// Enough for 2160p in real time. Each further thread holds a frame, and delays by one.
pub(super) const MOST_THREADS: usize = 4;
/// On the manual clock, they are left to encoders, channels and the hardware decoders' own parsing.
const BUSY_CORES: usize = 5;
/// The rest is for prerolls, and for streams that are harder than those measured.
const HARDWARE_FULL: f64 = 0.95;
/// A source that has decoded nothing for this long is waiting.
const SETTLES_IN: Duration = Duration::from_secs(1);
/// However many open together, a measurement that is older than this tells nothing of the cores.
const OLDEST_MEASUREMENT: Duration = Duration::from_secs(30);

/// The oldest is first.
static PLACES: Mutex<Vec<Weak<Place>>> = Mutex::new(Vec::new());

pub(super) struct Place {
    pub on: Option<Arc<Hardware>>,
    /// The hardware that it is on, or would be on if that had room.
    pub suits: Option<Arc<Hardware>>,
    /// Whether the cores had room, with it if it is on them.
    pub found_room: bool,
    /// With it, as it was taken.
    expected: ExpectedLoad,
    /// It has yet to play, so what it decodes only fills its queue.
    pub is_off_air: AtomicBool,
    demand: Demand,
    /// It takes over from another source, so it adds no load while it waits.
    is_item: bool,
    taken_at: Instant,
    decoded_at: Mutex<Instant>,
    /// The pixels that it has decoded, and since when.
    progress: Mutex<(f64, Instant)>,
}

/// A measurement of the cores, plus the estimates for the sources that it left out.
#[derive(Clone, Copy)]
struct ExpectedLoad {
    share: f64,
    measured_at: Instant,
}

/// Those that play, or may start to at any time.
fn counted(all: &[Weak<Place>]) -> Vec<Arc<Place>> {
    all.iter().filter_map(Weak::upgrade).filter(|place| !(place.is_item && place.is_waiting())).collect()
}

fn load_of(places: &[Arc<Place>], hardware: &Hardware) -> f64 {
    let is_on = |place: &&Arc<Place>| place.on.as_deref().is_some_and(|on| std::ptr::eq(on, hardware));
    places.iter().filter(is_on).map(|place| place.demand.on_hardware()).sum()
}

/// The share of it that its sources ask for.
pub(super) fn share_taken(hardware: &Hardware) -> f64 {
    let places = counted(&PLACES.lock());
    load_of(&places, hardware) / hardware.capacity.pixel_rate()
}

/// The share of the cores that sources ask for, apart from lists' items.
pub(super) fn share_of_cores() -> f64 {
    let places = counted(&PLACES.lock());
    let lasting = places.iter().filter(|place| place.on.is_none() && !place.is_item);
    lasting.map(|place| place.demand.on_cores()).sum::<f64>() / CORE_RATE / *CORES as f64
}

/// After each measurement. An estimate can be too high, and other sources can go. But easy scenes must not pass for room.
pub fn restore_priorities_if_room() {
    let measured = CORE_LOAD.lock().at_most();
    if measured > CORES_CROWDED || !is_any_source_low() {
        return;
    }
    // Held throughout, so that no newcomer is let in with them.
    let all = PLACES.lock();
    let on_cores = all.iter().filter_map(Weak::upgrade).filter(|place| place.on.is_none());
    let unmeasured: f64 = on_cores.map(|place| place.unmeasured_demand()).sum();
    if measured + unmeasured / CORE_RATE / *CORES as f64 <= CORES_CROWDED {
        restore_sources();
    }
}

impl Place {
    pub fn take(demand: Demand, suits: Option<Arc<Hardware>>, is_item: bool, is_offline: bool) -> Arc<Self> {
        // Held throughout, so that sources which open together see each other.
        let mut all = PLACES.lock();
        all.retain(|place| place.strong_count() > 0);
        let others = counted(&all);
        let on_cores = |wanted: &dyn Fn(&Self) -> bool| -> f64 {
            others
                .iter()
                .filter(|place| place.on.is_none() && wanted(place))
                .map(|place| place.demand.on_cores())
                .sum()
        };
        let on = suits.clone().filter(|hardware| {
            let machine = (hardware.capacity.pixel_rate(), hardware.capacity.engines, *CORES);
            goes_to_hardware(demand, [load_of(&others, hardware), on_cores(&|_| true)], machine, is_offline)
        });
        let own = if on.is_none() { demand.on_cores() } else { 0.0 };
        let share_with =
            |wanted: &dyn Fn(&Self) -> bool| (own + on_cores(wanted)) / CORE_RATE / *CORES as f64;
        let (latest, taken_at) = (CORE_LOAD.lock().latest, Instant::now());
        let by_latest =
            ExpectedLoad { share: latest + share_with(&|place| !place.is_measured()), measured_at: taken_at };
        // Files that fill their queues make the cores busy for a moment, so those that open with them go by what came before.
        let by_earlier = others.iter().rfind(|place| place.is_opening()).map(|last| ExpectedLoad {
            share: last.expected.share + share_with(&|place| place.taken_at > last.taken_at),
            ..last.expected
        });
        let expected = by_earlier.filter(|earlier| earlier.share < by_latest.share).unwrap_or(by_latest);
        let found_room = is_offline || expected.share <= CORES_FULL;
        let place = Arc::new(Self {
            on,
            suits,
            found_room,
            expected,
            is_off_air: false.into(),
            demand,
            is_item,
            taken_at,
            decoded_at: taken_at.into(),
            progress: (0.0, taken_at).into(),
        });
        all.push(Arc::downgrade(&place));
        place
    }

    fn is_off_air(&self) -> bool {
        !self.is_item && self.is_off_air.load(Ordering::Relaxed)
    }

    fn is_opening(&self) -> bool {
        self.is_off_air() && !self.is_waiting() && self.expected.measured_at.elapsed() < OLDEST_MEASUREMENT
    }

    fn is_waiting(&self) -> bool {
        self.decoded_at.lock().elapsed() > SETTLES_IN
    }

    /// Whether the last measurement of the cores includes it.
    fn is_measured(&self) -> bool {
        !self.is_waiting() && !self.is_off_air() && self.taken_at.elapsed() > 2 * SETTLES_IN
    }

    /// What it would add to the cores if it kept up. Pages or other programs may leave it little time, and so little load.
    fn unmeasured_demand(&self) -> f64 {
        // An item that found no room may be waiting for time on the cores, and not for its turn.
        if self.is_item && self.is_waiting() && self.found_room {
            return 0.0;
        }
        let (pixels, since) = std::mem::replace(&mut *self.progress.lock(), (0.0, Instant::now()));
        let speed = pixels / since.elapsed().as_secs_f64() / self.demand.pixels;
        self.demand.on_cores() * if self.is_measured() { (1.0 - speed).max(0.0) } else { 1.0 }
    }

    /// How many were taken before it.
    pub fn rank(self: &Arc<Self>) -> usize {
        PLACES.lock().iter().take_while(|other| other.as_ptr() != Arc::as_ptr(self)).count()
    }

    pub fn count(&self, decoded: Demand) {
        *self.decoded_at.lock() = Instant::now();
        self.progress.lock().0 += decoded.pixels;
        self.on.iter().for_each(|hardware| hardware.capacity.count(decoded));
    }
}

fn goes_to_hardware(
    demand: Demand,
    [hardware, software]: [f64; 2],
    (capacity, engines, cores): (f64, u32, usize),
    is_offline: bool,
) -> bool {
    if !is_offline {
        // One that is alone there takes nothing from another, and the cores would do no better with it.
        return hardware == 0.0 || (hardware + demand.on_hardware()) / capacity <= HARDWARE_FULL;
    }
    // Seconds of work for each second of video. One source can use one engine, or a few cores.
    let busy = |load: f64, own: f64, rate: f64, workers: usize, most_for_one: usize| {
        ((load + own) / workers as f64).max(own / most_for_one as f64) / rate
    };
    busy(hardware, demand.on_hardware(), capacity / f64::from(engines), engines as usize, 1)
        <= busy(software, demand.on_cores(), CORE_RATE, cores.saturating_sub(BUSY_CORES), MOST_THREADS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::load::ENGINE_RATE;

    /// How many of these 1080p50 sources end up in software.
    fn overflow(sources: usize, bits: f64, (engines, cores): (u32, usize), is_offline: bool) -> usize {
        let (demand, mut counts) = (Demand { pixels: 1920.0 * 1080.0 * 50.0, bits }, [0.0; 2]);
        let machine = (ENGINE_RATE * f64::from(engines), engines, cores);
        for _ in 0..sources {
            let loads = [counts[0] * demand.on_hardware(), counts[1] * demand.on_cores()];
            counts[usize::from(!goes_to_hardware(demand, loads, machine, is_offline))] += 1.0;
        }
        counts[1] as usize
    }

    #[test]
    fn a_source_that_falls_behind_counts_for_what_it_has_not_decoded() {
        let (demand, long_ago) =
            (Demand { pixels: 1e6, bits: 0.0 }, Instant::now() - Duration::from_secs(10));
        let place = Place {
            on: None,
            suits: None,
            found_room: false,
            expected: ExpectedLoad { share: 1.0, measured_at: long_ago },
            is_off_air: false.into(),
            demand,
            is_item: false,
            taken_at: long_ago,
            decoded_at: long_ago.into(),
            progress: (0.0, long_ago).into(),
        };
        let left_at = |speed: f64| {
            place.progress.lock().1 = long_ago;
            place.count(Demand {
                pixels: speed * demand.pixels * long_ago.elapsed().as_secs_f64(),
                bits: 0.0,
            });
            (place.unmeasured_demand() / demand.pixels * 4.0).round() / 4.0
        };
        assert_eq!([0.25, 1.0, 2.0].map(left_at), [0.75, 0.0, 0.0]);

        let starved_item = Place { is_item: true, decoded_at: long_ago.into(), ..place };
        assert_eq!(starved_item.unmeasured_demand(), demand.pixels);
        assert_eq!(Place { found_room: true, ..starved_item }.unmeasured_demand(), 0.0);
    }

    #[test]
    fn on_air_the_hardware_fills_first_and_is_never_given_more_than_it_can_do() {
        assert_eq!(overflow(86, 12e6, (7, 16), false), 0);
        assert_eq!(overflow(90, 12e6, (7, 16), false), 4);
        assert_eq!(overflow(100, 12e6, (1, 2), false), 88);
        assert!(overflow(81, 100e6, (7, 16), false) > 30);
    }

    #[test]
    fn offline_the_cores_help_once_they_keep_up_with_the_hardware() {
        assert_eq!(overflow(8, 12e6, (7, 16), true), 0);
        assert_eq!(overflow(36, 12e6, (7, 16), true), 5);
    }
}
