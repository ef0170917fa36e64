//! How one source's pictures are decoded: where, into what, and how urgently. Its place is chosen once, so a loop's
//! passes share it.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use lamina_model::time::Span;
use parking_lot::Mutex;

use super::buffers::Buffers;
use super::hardware::Hardware;
use super::load::{CORE_LOAD, Demand, note_lack_of_room};
use super::places::{Place, share_of_cores};
use super::priority::Priority;

/// About what it takes to probe a file, or for NVIDIA's driver to make a decoder.
const TO_OPEN: Span = Span::millis(80);
/// Items that are shorter could keep the driver busy with making decoders.
const SHORTEST_ITEM: Span = Span::millis(2000);
/// The share of the cores that sources may ask for before a slow host's are full at their hardest pictures.
const MOST_ASKED_OF_CORES: f64 = 0.5;

/// By default it is decoded in software, into FFmpeg's own memory.
#[derive(Clone, Default)]
pub struct Decoding {
    hardware: Option<Arc<Hardware>>,
    pub(super) buffers: Option<Arc<dyn Buffers>>,
    /// It is wanted as fast as it can come.
    pub(super) is_offline: bool,
    /// From where, and to where if not the end.
    joined: Option<(Span, Option<Span>)>,
    /// When its first picture is needed, if it is an item.
    item_due: Option<Instant>,
    priority: Priority,
    place: Arc<Mutex<Option<Arc<Place>>>>,
}

impl Decoding {
    pub fn new(hardware: Option<Arc<Hardware>>, buffers: Arc<dyn Buffers>, is_offline: bool) -> Self {
        Self { hardware, buffers: Some(buffers), is_offline, ..Self::default() }
    }

    /// For a loop or an item, which plays from `start`, and to `end` if not to its own.
    pub fn joined(self, start: Span, end: Option<Span>) -> Self {
        Self { joined: Some((start, end)), ..self }
    }

    /// For an item of a list or a schedule.
    pub fn following(self, due: Instant) -> Self {
        Self { item_due: Some(due), ..self }
    }

    pub fn sharing(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    pub(super) fn due(&self) -> Instant {
        self.item_due.unwrap_or_else(Instant::now)
    }

    /// Given the length of the whole file, and whether a loop of it could keep one decoder.
    pub(super) fn opens_too_often(&self, duration: Option<Span>, can_reuse: bool) -> bool {
        let pass = self.joined.and_then(|(start, end)| Some(end.into_iter().chain(duration).min()? - start));
        !self.is_offline
            && (self.item_due.is_some() || !can_reuse)
            && pass.is_some_and(|pass| pass < SHORTEST_ITEM)
    }

    /// How much sooner than others it opens its next pass, so that loops which join together do not all open at once.
    pub fn head_start(&self) -> Span {
        TO_OPEN * self.place.lock().clone().map_or(0, |place| place.rank()) as f64
    }

    /// Whether so many share its decoders that it can fall behind while they all have hard pictures.
    pub fn has_busy_hardware(&self) -> bool {
        let place = self.place.lock();
        !self.is_offline
            && place.as_ref().and_then(|place| place.suits.as_deref()).is_some_and(Hardware::is_crowded)
    }

    /// Whether it is decoded on cores that are so full that it can fall behind in a busy moment.
    pub fn has_busy_cores(&self) -> bool {
        self.is_live_on_cores() && CORE_LOAD.lock().is_crowded()
    }

    /// Whether it is one of so many on the cores that they will be busy, which is known before any of them plays. One
    /// that gives way is left out, since it would be slow to read far ahead.
    pub fn expects_busy_cores(&self) -> bool {
        self.item_due.is_none()
            && self.is_live_on_cores()
            && !self.priority.is_low()
            && share_of_cores() > MOST_ASKED_OF_CORES
    }

    fn is_live_on_cores(&self) -> bool {
        !self.is_offline && self.place.lock().as_ref().is_some_and(|place| place.on.is_none())
    }

    /// Until it plays.
    pub fn set_off_air(&self, is_off_air: bool) {
        self.place.lock().iter().for_each(|place| place.is_off_air.store(is_off_air, Ordering::Relaxed));
    }

    /// The hardware to try, if any. Unless it `suits_hardware`, the source is in software from now on.
    pub(super) fn choose(&self, demand: Demand, suits_hardware: bool) -> Option<Arc<Hardware>> {
        // One that is only looked at adds no lasting load, and runs on its caller's thread.
        if self.buffers.is_none() {
            self.priority.note_room();
            return None;
        }
        let mut place = self.place.lock();
        place.take_if(|place| place.on.is_some() && !suits_hardware);
        let take = || {
            let hardware = self.hardware.clone().filter(|_| suits_hardware);
            let place = Place::take(demand, hardware, self.item_due.is_some(), self.is_offline);
            place.on.iter().for_each(|hardware| hardware.note_places());
            if place.found_room {
                self.priority.note_room();
            } else if place.on.is_none() && self.priority.is_low() {
                note_lack_of_room();
            }
            place
        };
        place.get_or_insert_with(take).on.clone()
    }

    /// On the thread that is about to decode it in software.
    pub(super) fn give_way_if_surplus(&self) {
        self.priority.apply_to_source();
    }

    pub(super) fn count(&self, decoded: Demand) {
        self.place.lock().iter().for_each(|place| place.count(decoded));
    }
}

#[cfg(test)]
mod tests {
    use lamina_model::picture::{PictureFormat, Surface};

    use super::*;
    use crate::read::load::CORE_RATE;
    use crate::read::priority::{THIS_THREAD, is_idle, set_policy};
    use crate::threads::CORES;
    use crate::{
        Buffer, CudaStream, Stored, cores_have_lacked_room, note_core_load, restore_priorities_if_room,
    };

    /// The places and the load are the whole process's.
    static MACHINE: Mutex<()> = Mutex::new(());

    fn source() -> Decoding {
        Decoding::new(None, Arc::new(NoBuffers), false)
    }

    fn asking_for(share_of_cores: f64, decoding: Decoding) -> Decoding {
        decoding.choose(Demand { pixels: share_of_cores * CORE_RATE * *CORES as f64, bits: 0.0 }, false);
        decoding
    }

    struct NoBuffers;

    impl Buffers for NoBuffers {
        fn take(&self, _: usize) -> Option<Buffer> {
            None
        }

        fn cuda_stream(&self) -> Option<CudaStream> {
            None
        }

        fn copy_surface(&self, _: Surface, _: PictureFormat) -> Result<Stored, String> {
            Err("there is no device".into())
        }

        fn fill(&self, _: PictureFormat, _: &mut dyn FnMut(&mut [u8])) -> Result<Stored, String> {
            Err("there is no device".into())
        }
    }

    /// Whether its thread ends up behind those of other sources.
    fn gives_way(decoding: Decoding) -> bool {
        let decode = move || {
            decoding.choose(Demand::default(), false);
            decoding.give_way_if_surplus();
            is_idle(THIS_THREAD)
        };
        std::thread::spawn(decode).join().unwrap()
    }

    #[test]
    fn a_file_that_is_only_looked_at_takes_no_room_from_those_that_play() {
        let probe = Decoding::default();
        assert!(!gives_way(probe.clone()) && probe.place.lock().is_none());
    }

    #[test]
    fn a_source_gives_way_until_the_cores_have_had_room_for_it_or_for_an_item_of_its_list() {
        let (_own, [early, late]) = (MACHINE.lock(), Default::default());
        let item = |list: &Priority| source().sharing(list.clone()).following(Instant::now());
        let make_room = || note_core_load(0.0);
        make_room();
        assert_eq!([source(), item(&early)].map(gives_way), [false, false]);
        note_core_load(1.0);
        assert_eq!([source(), item(&early), item(&late)].map(gives_way), [true, false, true]);
        make_room();
        assert!(!gives_way(item(&late)));
        note_core_load(1.0);
        assert!(!gives_way(item(&late)));
    }

    #[test]
    fn a_lack_of_room_is_known_before_the_newcomer_decodes_but_not_for_a_layer_that_is_on_air() {
        let (_own, on_air) = (MACHINE.lock(), Priority::default());
        let lacks_room = |decoding| {
            asking_for(0.3, decoding);
            cores_have_lacked_room()
        };
        (0..10).for_each(|_| note_core_load(0.1));
        assert!(!lacks_room(source().sharing(on_air.clone())));
        note_core_load(0.7);
        assert_eq!([source().sharing(on_air), source()].map(lacks_room), [false, true]);
        let after_a_second = |_| {
            note_core_load(0.7);
            cores_have_lacked_room()
        };
        assert_eq!(std::array::from_fn(after_a_second), [true, true, true, true, false, false]);
    }

    #[test]
    fn a_source_gets_its_priority_back_once_the_cores_have_steady_room_for_it_and_for_what_is_cued() {
        let (_own, layer) = (MACHINE.lock(), Priority::default());
        let try_both = || [libc::SCHED_IDLE, libc::SCHED_OTHER].map(|policy| set_policy(THIS_THREAD, policy));
        let [_, may_return] = std::thread::spawn(try_both).join().unwrap();
        let decode = || {
            (0..20).for_each(|_| note_core_load(1.0));
            let (_source, cued) =
                (asking_for(0.1, source().sharing(layer.clone())), asking_for(0.5, source()));
            layer.apply_to_source();
            let is_low_after = |seconds, load| {
                (0..seconds).for_each(|_| note_core_load(load));
                restore_priorities_if_room();
                (layer.is_low(), is_idle(THIS_THREAD))
            };
            assert_eq!(is_low_after(20, 0.4), (true, true));
            drop(cued);
            assert_eq!(
                [is_low_after(1, 0.6), is_low_after(20, 0.75), is_low_after(1, 0.1)],
                [(true, true); 3]
            );
            assert_eq!(is_low_after(20, 0.4), (false, !may_return));
        };
        std::thread::scope(|scope| scope.spawn(decode).join().unwrap());
    }

    #[test]
    fn layers_that_open_together_are_not_refused_room_for_the_work_of_filling_their_queues() {
        let _own = MACHINE.lock();
        note_core_load(0.1);
        let first = asking_for(0.5, source());
        first.set_off_air(true);
        note_core_load(1.0);
        assert_eq!([0.2, 0.4].map(|share| gives_way(asking_for(share, source()))), [false, true]);
        first.set_off_air(false);
        assert!(gives_way(asking_for(0.2, source())));
    }

    #[test]
    fn a_run_of_cues_does_not_hide_the_load_of_what_has_gone_on_air_meanwhile() {
        let _own = MACHINE.lock();
        let cue = || {
            let cue = asking_for(0.01, source());
            cue.set_off_air(true);
            cue
        };
        note_core_load(0.1);
        let (first_cue, on_air) = (cue(), asking_for(0.7, source()));
        note_core_load(0.8);
        let _next_cue = cue();
        // Only the measurement shows its load now, as it would after two seconds on air.
        drop((first_cue, on_air));
        assert!(gives_way(asking_for(0.2, source())));
    }

    #[test]
    fn a_wall_expects_busy_cores_before_it_plays_but_an_item_or_a_file_that_gives_way_does_not() {
        let _own = MACHINE.lock();
        note_core_load(0.0);
        let (first, item) = (asking_for(0.3, source()), asking_for(0.25, source().following(Instant::now())));
        assert!(!first.expects_busy_cores());
        let [second, surplus] = [0.3, 0.3].map(|share| asking_for(share, source()));
        assert_eq!(
            [first, second, item, surplus].each_ref().map(Decoding::expects_busy_cores),
            [true, true, false, false]
        );
    }
}
