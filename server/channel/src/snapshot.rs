//! A channel as it was between two frames. Its thread publishes one after each frame and each command, and whoever wants
//! a report makes it from that.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use lamina_common::Histogram;
use lamina_device::OpenDevice;
use lamina_edits::{Draft, GalleryDraft, LayerDraft, Plan};
use lamina_engine::{LayerSnapshot, MeterReadings, Tap};
use lamina_gpu::Picture;
use lamina_library::Measures;
use lamina_model::format::Raster;
use lamina_model::marks::Place;
use lamina_model::pair::{ActiveTween, Movement};
use lamina_model::playout::{AsRun, Period, Program};
use lamina_model::scene::Scene;
use lamina_model::settings::{Channel, Clock, Output, Schedule, Secondary, Transition};
use lamina_model::status::{
    Alarm, ChannelReport, ChannelStatus, LayerReport, Meters, OutputReport, SourceTally, SwitcherStatus,
};
use lamina_outputs::{EncoderPool, OutputMonitor, Run};
use lamina_schedule::{LayerPlace, Playhead, playlist_programs, programs};
use lamina_store::{Kind, Record, Store};

use crate::delivery::{DeliveryState, DeviceReport};
use crate::metrics::Metrics;
use crate::saver::Parts;
use crate::schedule::ScheduleSnapshot;
use crate::splices::Splices;
use crate::stage::{PastCall, Stage};
use crate::time::ChannelTime;

/// What other threads count for a channel, which is read as it is now.
pub(crate) struct Counters {
    pub delivery: Arc<DeliveryState>,
    pub engine_times: Histogram,
    /// Each viewer holds a clone.
    pub viewers: Arc<()>,
    pub store: Arc<Store>,
}

impl Counters {
    pub fn alarms(&self, device: &OpenDevice, clock: Clock) -> Vec<Alarm> {
        let mut alarms = self.delivery.report.lock().alarms.clone();
        alarms.extend(self.store.fault().map(|_| Alarm::NotStored));
        // The manual clock fills the machine by design, and loses no frame by it.
        alarms.extend(
            (clock == Clock::Realtime && device.load.is_high_or_expected_to_be()).then_some(Alarm::HighLoad),
        );
        alarms
    }
}

pub struct Snapshot {
    pub name: String,
    pub settings: Channel,
    pub time: ChannelTime,
    pub device: Arc<OpenDevice>,
    pub layers: BTreeMap<u32, LayerSnapshot>,
    /// Of the layers that have any, also those on their way out.
    pub movements: BTreeMap<u32, Movement>,
    /// The master's.
    pub tweens: Vec<ActiveTween>,
    pub outputs: BTreeMap<String, Arc<OutputMonitor>>,
    pub encoders: EncoderPool,
    pub schedule: Option<ScheduleSnapshot>,
    /// The as-run entry, with its row.
    pub on_air: Option<(i64, AsRun)>,
    pub splices: Splices,
    pub gallery: GalleryDraft,
    pub switcher: SwitcherStatus,
    /// That between scenes, while one is under way.
    pub scene_transition: Option<Transition>,
    pub tally: Arc<[SourceTally]>,
    /// Each pending batch's frame and requests, in the order that they land.
    pub batches: Vec<(u64, Vec<Arc<Plan>>)>,
    pub calls: Arc<VecDeque<PastCall>>,
    /// Of its last change or checkpoint, and of its schedule's.
    pub revision: u64,
    pub schedule_revision: u64,
    /// The number of the first event that it does not include.
    pub next_event: u64,
    /// If some of it is not on air yet, this disconnects once it is.
    pub(crate) unshown: Option<flume::Receiver<()>>,
    pub(crate) is_stored: bool,
    unlanded: Vec<Arc<Secondary>>,
    meters: MeterReadings,
    late_frames: [u64; 2],
    counters: Arc<Counters>,
}

impl Snapshot {
    /// With no revisions, events, as-run entry or unshown changes yet.
    pub(crate) fn of(
        Parts { stage, batches, splices }: Parts,
        late_frames: [u64; 2],
        counters: &Arc<Counters>,
        before: Option<&Self>,
    ) -> Self {
        let engine = &stage.engine;
        let movements = engine.layer_numbers().filter_map(|number| Some((number, engine.movement(number)?)));
        Self {
            name: stage.name.clone(),
            settings: stage.settings().clone(),
            time: stage.time(),
            device: stage.device.clone(),
            layers: engine.layer_snapshots(before.map_or(&BTreeMap::new(), |before| &before.layers)),
            movements: movements.filter(|(_, movement)| *movement != Movement::default()).collect(),
            tweens: engine.master_tweens(),
            outputs: stage
                .outputs
                .iter()
                .map(|(name, output)| (name.clone(), output.monitor.clone()))
                .collect(),
            encoders: stage.encoders.pool(&stage.device.device, stage.device.nvdec.as_ref()),
            schedule: engine.scheduler().map(ScheduleSnapshot::of),
            on_air: None,
            splices: splices.clone(),
            gallery: stage.gallery_draft(),
            switcher: stage.gallery.status(),
            scene_transition: engine.scene_transition(),
            tally: stage.gallery.tally.clone(),
            batches: batches.plans(),
            calls: stage.calls.clone(),
            revision: before.map_or(0, |before| before.revision),
            schedule_revision: before.map_or(0, |before| before.schedule_revision),
            next_event: 0,
            unshown: None,
            is_stored: false,
            unlanded: stage.unlanded.clone(),
            meters: engine.meters(),
            late_frames,
            counters: counters.clone(),
        }
    }

    /// For a channel that has stopped: stores where its schedule and its log had got to, which is later than their checkpoint.
    pub fn save_schedule_place(&self) {
        let Some(mut mark) =
            self.schedule.as_ref().filter(|_| self.is_stored).map(|schedule| schedule.mark.clone())
        else {
            return;
        };
        mark.owed.splice(..0, self.unlanded.iter().cloned());
        let mut records = vec![Record::of(&self.name, Kind::ScheduleMark, "", Some(mark))];
        records.extend(self.on_air.clone().map(|(row, entry)| Record::AsRun(row, self.name.clone(), entry)));
        records.extend(
            (self.time.clock == Clock::Manual)
                .then(|| Record::of(&self.name, Kind::Frame, "", Some(self.time.frame))),
        );
        self.counters.store.save(records, true);
    }

    pub fn layer(&self, number: u32) -> Option<LayerReport> {
        Some(self.layers.get(&number)?.report(number))
    }

    pub fn output(&self, name: &str) -> Option<OutputReport> {
        Some(self.outputs.get(name)?.report(name))
    }

    pub fn status(&self) -> ChannelStatus {
        let DeviceReport { kernel_ms, error, .. } = self.counters.delivery.report.lock().clone();
        let mut alarms = self.counters.alarms(&self.device, self.settings.clock);
        alarms.extend(self.schedule.iter().flat_map(|schedule| &schedule.alarms));
        ChannelStatus {
            frame: self.time.frame,
            late_frames: self.late_frames.iter().sum(),
            alarms,
            device: self.device.id().into(),
            viewers: Arc::strong_count(&self.counters.viewers) - 1,
            kernel_ms: kernel_ms.into_iter().map(|(name, ms)| (name, (ms * 1e4).round() / 1e4)).collect(),
            switcher: self.switcher.clone(),
            schedule: self.schedule.as_ref().map(|schedule| schedule.status.clone()),
            error,
        }
    }

    pub fn report(&self) -> ChannelReport {
        ChannelReport {
            name: self.name.clone(),
            settings: self.settings.clone(),
            layers: self.layers.iter().map(|(&number, layer)| (number, layer.report(number))).collect(),
            outputs: self.outputs.iter().map(|(name, output)| (name.clone(), output.report(name))).collect(),
            status: self.status(),
        }
    }

    pub fn draft(&self) -> Draft {
        let layer = |layer: &LayerSnapshot| LayerDraft {
            settings: (*layer.settings).clone(),
            cue: layer.cue_settings(),
            status: Some(layer.status.source.clone()),
        };
        Draft {
            name: self.name.clone(),
            settings: self.settings.clone(),
            layers: self.layers.iter().map(|(&number, its)| (number, layer(its))).collect(),
            outputs: self.output_settings(),
            schedule_layer: self.schedule.as_ref().map(|schedule| schedule.status.layer),
            gallery: self.gallery.clone(),
            frame: self.time.frame,
            device: self.device.id().into(),
            encoders: self.encoders.clone(),
        }
    }

    pub fn output_settings(&self) -> BTreeMap<String, Output> {
        self.outputs.iter().map(|(name, output)| (name.clone(), output.settings.clone())).collect()
    }

    pub fn hls_runs(&self) -> impl Iterator<Item = (&String, &Arc<Run>)> {
        self.outputs.iter().filter_map(|(name, output)| Some((name, output.hls.as_ref()?)))
    }

    /// Where each layer's source is, and whether it is paused.
    pub fn places(&self) -> BTreeMap<u32, (Option<Place>, bool)> {
        self.layers.iter().map(|(&number, layer)| (number, (layer.place.clone(), layer.paused))).collect()
    }

    pub fn playhead(&self) -> Playhead {
        Playhead {
            settings: self.settings.clone(),
            timetable: self.schedule.as_ref().map(|schedule| schedule.timetable.clone()),
            event: self.schedule.as_ref().and_then(|schedule| schedule.mark.event.clone()),
            grid: self.time.grid(),
            now: self.time.now(),
        }
    }

    /// With the schedule that it is of, which is an empty one for the lowest playlist's. `None` if there is neither. It
    /// needs files' lengths, so it is not for the channel's thread.
    pub fn guide(
        &self,
        period: Period,
        lists_adverts: bool,
        measures: &Measures,
    ) -> Option<(Arc<Schedule>, Vec<Program>)> {
        let time = (self.time.grid(), self.time.now());
        if let Some(ScheduleSnapshot { timetable, mark, .. }) = &self.schedule {
            return Some((
                timetable.schedule.clone(),
                programs(timetable, Some(mark), period, lists_adverts, measures, time),
            ));
        }
        self.layers.values().find_map(|layer| {
            let layer = LayerPlace { source: layer.settings.source.clone()?, place: layer.place.clone() };
            Some((Arc::default(), playlist_programs(&layer, period, lists_adverts, measures, time)?))
        })
    }

    pub fn meters(&self) -> Meters {
        self.meters.report(self.counters.delivery.loudness.read())
    }

    pub fn reset_loudness(&self) {
        self.counters.delivery.loudness.reset();
    }

    /// For a viewer to keep, which is counted by it.
    pub fn viewer_ticket(&self) -> Arc<()> {
        self.counters.viewers.clone()
    }

    pub fn metrics(&self) -> Metrics {
        let Counters { delivery, engine_times, .. } = &*self.counters;
        Metrics {
            report: self.report(),
            loudness: delivery.loudness.read(),
            late_by_cause: [("overrun", self.late_frames[0]), ("device", self.late_frames[1])],
            stages: [
                ("engine", engine_times.read()),
                ("submit", delivery.submits.read()),
                ("device", delivery.waits.read()),
            ],
            queues: [
                ("device", delivery.in_flight.load(Ordering::Relaxed)),
                ("delivery", delivery.queued.load(Ordering::Relaxed)),
            ],
            outputs: self.outputs.values().map(|output| output.metrics()).collect(),
        }
    }
}

/// The last frame made, for mixing again. It is apart from the snapshot, so that those who keep one hold no pictures.
pub struct LastFrame {
    /// The one that its pictures are on.
    pub device: Arc<OpenDevice>,
    pub raster: Raster,
    /// One for each field.
    pub scenes: Vec<Scene<Picture>>,
    /// The first field of the channel, and of each layer alone, and of each cue in its place.
    pub taps: BTreeMap<Tap, Scene<Picture>>,
}

impl LastFrame {
    pub(crate) fn of(Stage { engine, .. }: &Stage, device: Arc<OpenDevice>) -> Self {
        // Before the first frame, and just after a change of scan, there are too few.
        let (made, raster) = (engine.last_scenes(), *engine.raster());
        let scene = |field| made.get(field).or(made.first()).cloned().unwrap_or_default();
        let taps = engine
            .layer_numbers()
            .flat_map(|number| [Tap::Layer(number), Tap::Cue(number)])
            .chain([Tap::Channel, Tap::Preview]);
        let taps = taps.filter(|&tap| engine.has(tap)).map(|tap| (tap, engine.preview(tap))).collect();
        Self { device, raster, scenes: (0..raster.fields().len()).map(scene).collect(), taps }
    }
}
