//! What is on air: the engine with its layers, and the outputs. It notes each change, for the store and for clients.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use lamina_common::{WallClock, Workers};
use lamina_device::OpenDevice;
use lamina_edits::{Draft, Edit, Effect, LayerDraft, LayerEdit, Opening, OutputEdit, Step};
use lamina_engine::{
    Engine, Fired, LayerEvent, Loader, Motion, Player, ScheduleUpdate, Scheduler, Tap, Timetable,
};
use lamina_gpu::Picture;
use lamina_library::Reservation;
use lamina_model::events::{Change, ChannelEvent};
use lamina_model::marks::ScheduleMark;
use lamina_model::playout::Departure;
use lamina_model::settings::{Channel, HtmlSource, Layer, PageCall, Secondary, Source};
use lamina_model::status::LayerReport;
use lamina_outputs::{Encoders, LiveOutput, Recording};

use crate::gallery::LiveGallery;
use crate::time::ChannelTime;

const KEPT_CALLS: usize = 32;

/// A part that is stored by itself.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Changed {
    Settings,
    Layer(u32),
    Output(String),
    Schedule,
    ScheduleMark,
    Batches,
    Splices,
    Gallery,
    Switcher,
}

/// A call to a page that leaves no trace in its settings.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PastCall {
    pub frame: u64,
    pub layer: u32,
    pub call: PageCall,
}

pub(crate) struct Stage {
    pub name: String,
    /// Its settings are filled in, so they have an epoch.
    pub engine: Engine<Picture>,
    pub outputs: BTreeMap<String, LiveOutput>,
    pub encoders: Encoders,
    pub gallery: LiveGallery,
    pub device: Arc<OpenDevice>,
    /// The next to make.
    pub frame: u64,
    pub calls: Arc<VecDeque<PastCall>>,
    /// These three wait for the end of the thread's turn.
    pub changed: BTreeSet<Changed>,
    pub log: Vec<ScheduleUpdate>,
    pub events: Vec<ChannelEvent>,
    /// Clients are to be sent the whole channel.
    pub has_new_settings: bool,
    /// Counts the changes of the schedule and of its place.
    pub schedule_changes: u64,
    /// The secondary events of a schedule that has been removed. They outlive it, since they take its graphics off.
    pub left_over: Vec<Fired>,
    /// Those that are due and still being opened. They are stored as owed, so that a restart does not lose them.
    pub unlanded: Vec<Arc<Secondary>>,
    logged_error: Option<String>,
    pub clock: Arc<WallClock>,
    pub workers: Workers,
}

impl Stage {
    pub fn new(
        name: &str,
        settings: Channel,
        device: Arc<OpenDevice>,
        clock: Arc<WallClock>,
        workers: Workers,
    ) -> Self {
        Self {
            name: name.into(),
            engine: Engine::new(settings),
            outputs: BTreeMap::new(),
            encoders: Encoders::default(),
            gallery: LiveGallery::default(),
            device,
            frame: 0,
            calls: Arc::default(),
            changed: BTreeSet::new(),
            log: Vec::new(),
            events: Vec::new(),
            has_new_settings: false,
            schedule_changes: 0,
            left_over: Vec::new(),
            unlanded: Vec::new(),
            logged_error: None,
            clock,
            workers,
        }
    }

    pub fn settings(&self) -> &Channel {
        self.engine.settings()
    }

    pub fn time(&self) -> ChannelTime {
        ChannelTime::new(self.frame, self.settings(), &self.clock)
    }

    pub fn tell(&mut self, change: Change) {
        self.events.push(ChannelEvent { change, channel: self.name.clone(), frame: self.frame });
    }

    /// With the layers that these edits look at, which are few, and no others.
    pub fn draft_for<'a>(&self, edits: impl IntoIterator<Item = &'a Edit>) -> Draft {
        let mut numbers = BTreeSet::new();
        for edit in edits {
            match edit {
                Edit::Layer(number, _) => numbers.extend([*number]),
                Edit::Schedule(timetable) => numbers.extend(timetable.iter().map(|new| new.schedule.layer)),
                Edit::Master(_) | Edit::Gallery(_) => numbers.extend(self.engine.layer_numbers()),
                Edit::Output(..) => {}
            }
        }
        self.draft_with(numbers)
    }

    pub fn draft(&self) -> Draft {
        self.draft_with(self.engine.layer_numbers())
    }

    fn draft_with(&self, numbers: impl IntoIterator<Item = u32>) -> Draft {
        let layer = |number| {
            let LayerReport { settings, next, status, .. } = self.engine.layer(number)?;
            Some((
                number,
                LayerDraft { settings, cue: next.map(|cue| cue.settings), status: Some(status.source) },
            ))
        };
        Draft {
            name: self.name.clone(),
            settings: self.settings().clone(),
            layers: numbers.into_iter().filter_map(layer).collect(),
            outputs: self
                .outputs
                .iter()
                .map(|(name, output)| (name.clone(), output.monitor.settings.clone()))
                .collect(),
            schedule_layer: self.schedule_layer(),
            gallery: self.gallery_draft(),
            frame: self.frame,
            device: self.device.id().into(),
            encoders: self.encoders.pool(&self.device.device, self.device.nvdec.as_ref()),
        }
    }

    pub fn schedule_layer(&self) -> Option<u32> {
        self.engine.scheduler().map(|scheduler| scheduler.timetable().schedule.layer)
    }

    /// The id of the page that the schedule's present event has on air.
    pub fn event_page(&mut self) -> Option<u64> {
        self.engine.scheduler().filter(|scheduler| scheduler.shows_event())?;
        Some(self.engine.page(self.schedule_layer()?)?.id())
    }

    /// Whether the layer, cue or output that it is for is not there.
    pub fn lacks_target(&self, edit: &Edit) -> bool {
        match edit {
            Edit::Layer(number, LayerEdit::Cue(_)) => !self.engine.has(Tap::Cue(*number)),
            Edit::Layer(number, _) => !self.engine.has(Tap::Layer(*number)),
            Edit::Output(name, _) => !self.outputs.contains_key(name),
            Edit::Master(_) | Edit::Schedule(_) | Edit::Gallery(_) => false,
        }
    }

    /// `effect` is what it has just come to. Returns the recording that it ends.
    pub fn land(&mut self, step: &mut Step, mut effect: Effect) -> Option<Recording> {
        match &step.plan.request.edit {
            Edit::Layer(number, edit) => {
                let calls = std::mem::take(&mut effect.calls);
                self.note_calls(*number, &calls, effect.layer.source.as_ref().and_then(Source::page));
                if matches!(edit, LayerEdit::Take) {
                    let cue = self.engine.layer(*number).and_then(|layer| layer.next);
                    self.note_calls(*number, &cue.map(|cue| cue.settings.calls).unwrap_or_default(), None);
                }
                // Its mark holds what calls have made of an event's page.
                if edit.is_for_page() && self.schedule_layer() == Some(*number) {
                    self.changed.insert(Changed::ScheduleMark);
                }
                let command = step.loaded.command(edit, effect, (self.frame, self.engine.raster().rate));
                let applied = self.engine.apply(*number, command, self.frame);
                debug_assert!(applied.is_ok(), "the draft let through what the engine refuses");
                step.call_page(&mut self.engine, *number, &calls);
                self.note_layer_events();
            }
            Edit::Output(name, OutputEdit::Delete) => return self.set_output(name.clone(), None),
            Edit::Output(name, _) => {
                let (output, reservation) =
                    step.loaded.output.take_if(|_| effect.opening != Opening::Nothing)?;
                reservation.into_iter().for_each(Reservation::keep);
                return self.set_output(name.clone(), Some(output));
            }
            Edit::Schedule(timetable) => self.set_schedule(timetable.clone().zip(step.loaded.loader.take())),
            Edit::Gallery(_) => self.land_gallery(effect, &mut step.loaded),
            Edit::Master(patch) => self.set_settings(effect.master?, &patch.motion()),
        }
        None
    }

    /// One that is refused changes nothing.
    pub fn command_layer(
        &mut self,
        number: u32,
        commands: impl IntoIterator<Item = lamina_engine::Command<Picture>>,
    ) {
        commands.into_iter().for_each(|command| _ = self.engine.apply(number, command, self.frame));
    }

    fn note_calls(&mut self, layer: u32, calls: &[PageCall], page: Option<&HtmlSource>) {
        for call in calls.iter().filter(|call| !page.is_some_and(|page| page.keeps(call))) {
            let past = Arc::make_mut(&mut self.calls);
            past.push_back(PastCall { frame: self.frame, layer, call: call.clone() });
            past.drain(..past.len().saturating_sub(KEPT_CALLS));
        }
    }

    pub fn set_settings(&mut self, settings: Channel, motion: &Motion) {
        self.has_new_settings = true;
        self.engine.set_settings(settings, motion);
        self.changed.insert(Changed::Settings);
    }

    /// Adds, replaces or removes an output from the next frame on. Returns the recording that this ends.
    pub fn set_output(&mut self, name: String, output: Option<LiveOutput>) -> Option<Recording> {
        let hls_goes_on = output.as_ref().is_some_and(|new| new.monitor.hls.is_some());
        let old = self.outputs.remove(&name);
        if let Some(mut output) = output {
            output.start(self.frame, &mut self.encoders, old.as_ref());
            output.show_tally(&self.gallery.tally);
            self.outputs.insert(name.clone(), output);
        }
        let closing = old.and_then(|old| old.close(self.frame, hls_goes_on));
        self.encoders.prune();
        self.tell_output(name.clone());
        self.changed.insert(Changed::Output(name));
        closing
    }

    pub fn note_output_states(&mut self) {
        self.encoders.prune();
        let changed = self
            .outputs
            .iter_mut()
            .filter_map(|(name, output)| output.has_changed_state().then(|| name.clone()));
        Vec::from_iter(changed).into_iter().for_each(|name| self.tell_output(name));
    }

    fn tell_output(&mut self, output: String) {
        self.tell(match self.outputs.get(&output).map(|live| live.monitor.report(&output)) {
            Some(resource) => Change::OutputChanged { output, resource },
            None => Change::OutputRemoved { output },
        });
    }

    /// Takes up what has become of the layers and the schedule. Says whether any layer's settings have changed.
    pub fn note_layer_events(&mut self) -> bool {
        let happened = self.engine.take_layer_events();
        self.note_schedule_log();
        for &(layer, what) in &happened {
            if matches!(
                what,
                LayerEvent::Changed | LayerEvent::Removed | LayerEvent::Cued | LayerEvent::Uncued
            ) {
                self.changed.insert(Changed::Layer(layer));
            }
            if let Some(change) = change_of(layer, what, self.engine.layer(layer)) {
                self.tell(change);
            }
        }
        happened.iter().any(|(_, what)| *what == LayerEvent::Changed)
    }

    fn set_schedule(&mut self, new: Option<(Arc<Timetable>, Arc<dyn Loader<Picture>>)>) {
        self.changed.extend([Changed::Schedule, Changed::ScheduleMark]);
        let Some((timetable, loader)) = new else {
            self.engine
                .scheduler_mut()
                .into_iter()
                .for_each(|scheduler| scheduler.stop(Departure::ScheduleChanged));
            self.note_schedule_log();
            self.schedule_changes += 1;
            return self.retire_scheduler();
        };
        let number = timetable.schedule.layer;
        let old_layer = self.engine.scheduler_mut().map(|scheduler| {
            scheduler.set_loader(loader.clone());
            let old = scheduler.replace(timetable.clone());
            let old_layer = old.schedule.layer;
            self.workers.discard(old);
            old_layer
        });
        if old_layer != Some(number) {
            let scheduler = self.engine.take_scheduler();
            let scheduler = scheduler.unwrap_or_else(|| {
                Box::new(Scheduler::new(timetable, loader, self.time().grid(), self.frame))
            });
            let settings = Layer {
                source: None,
                ..self.engine.layer(number).map(|layer| layer.settings).unwrap_or_default()
            };
            let put = lamina_engine::Command::Put(settings, Player::Schedule(scheduler).into());
            self.command_layer(number, [put, lamina_engine::Command::Uncue]);
        }
        self.note_layer_events();
        self.tell_schedule();
    }

    fn retire_scheduler(&mut self) {
        if let Some(mut scheduler) = self.engine.take_scheduler() {
            self.left_over.extend(scheduler.take_fired());
            self.workers.discard(scheduler);
            self.tell(Change::ScheduleRemoved);
        }
    }

    /// As it is stored.
    pub fn schedule_mark(&self) -> Option<ScheduleMark> {
        let mut mark = self.engine.scheduler()?.mark();
        mark.owed.splice(..0, self.unlanded.iter().cloned());
        Some(mark)
    }

    /// Ends what is on air, in the log.
    pub fn stop_log(&mut self, why: Departure) {
        self.engine.stop_log(why);
        self.note_schedule_log();
    }

    /// Before the engine gathers.
    pub fn keep_schedule_on_time(&mut self) {
        let Some(old) = self.engine.scheduler().map(Scheduler::grid) else { return };
        let grid = self.time().grid();
        if let Some(scheduler) = self.engine.scheduler_mut().filter(|_| old != grid) {
            scheduler.set_grid(grid, self.frame);
        }
    }

    pub fn note_schedule_log(&mut self) {
        for line in self.engine.take_log_updates() {
            match &line {
                ScheduleUpdate::Begun(entry)
                | ScheduleUpdate::Ended(entry)
                | ScheduleUpdate::Missed(entry) => {
                    self.tell(Change::AsRun { resource: entry.clone() });
                    self.log.push(line);
                }
                ScheduleUpdate::Changed => {
                    self.changed.insert(Changed::ScheduleMark);
                    self.tell_schedule();
                }
            }
        }
    }

    fn tell_schedule(&mut self) {
        self.schedule_changes += 1;
        let Some(status) = self.engine.scheduler().map(Scheduler::status) else { return };
        if let Some(error) = status.last_error.clone().filter(|_| status.last_error != self.logged_error) {
            let channel = self.name.clone();
            self.logged_error = Some(error.clone());
            self.workers.run(move || tracing::warn!(channel, "in the schedule: {error}"));
        }
        self.tell(Change::ScheduleChanged { resource: status });
    }
}

/// `None` if the layer has gone since.
fn change_of(layer: u32, what: LayerEvent, resource: Option<LayerReport>) -> Option<Change> {
    Some(match what {
        LayerEvent::Changed => Change::LayerChanged { layer, resource: resource? },
        LayerEvent::Removed => Change::LayerRemoved { layer },
        LayerEvent::Cued => Change::CueChanged { layer, resource: *resource?.next? },
        LayerEvent::Uncued => Change::CueRemoved { layer },
        LayerEvent::ClipStarted => Change::ClipStarted { layer, resource: resource? },
        LayerEvent::ClipEnded => Change::ClipEnded { layer, resource: resource? },
        LayerEvent::ClipFailed => Change::ClipFailed { layer, resource: resource? },
        LayerEvent::ItemStarted => Change::ItemStarted { layer, resource: resource? },
        LayerEvent::ItemFailed => Change::ItemFailed { layer, resource: resource? },
        LayerEvent::FeedPlaying => Change::FeedPlaying { layer, resource: resource? },
        LayerEvent::FeedLost => Change::FeedLost { layer, resource: resource? },
        LayerEvent::TransitionDone => Change::TransitionDone { layer, resource },
        LayerEvent::TweenDone => Change::TweenDone { layer, resource: resource? },
    })
}
