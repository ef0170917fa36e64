//! Decides whether each frame is mixed or repeats the picture before, and hands it on for delivery.

use std::sync::Arc;
use std::time::Duration;

use lamina_device::OpenDevice;
use lamina_engine::Scheduler;
use lamina_gpu::{Analyzer, Compositor, Picture};
use lamina_model::Error;
use lamina_model::encoding::Packing;
use lamina_model::format::Raster;
use lamina_model::scene::Scene;
use lamina_model::settings::{self, Clock};
use lamina_model::status::{LayerReport, LayerState};
use lamina_model::time::Span;
use lamina_outputs::{MixedFrame, WantedPicture};

use crate::delivery::{Delivery, MadeFrame, Mix};
use crate::stage::Stage;
use crate::watchdog::Watchdog;

/// Long enough for a feed to connect and reach a key frame.
const MOST_HELD: Duration = Duration::from_secs(3);

/// The alarms would take longer gaps between pictures for a freeze.
const MOST_JUDGED_STEP: u64 = 4;

pub(crate) struct Mixer {
    pub delivery: Delivery,
    /// That of the last frame made, which just after a move is not the channel's.
    pub last_device: Arc<OpenDevice>,
    /// From a move until the next frame.
    new_device: Option<(Compositor, Analyzer)>,
    /// With the packings that have been made of those scenes. They are not made again while the scenes stay the same.
    last_rendered: (Vec<Scene<Picture>>, Vec<Packing>),
    last_raster: Option<Raster>,
    /// The frame up to which the last picture may be held.
    held_until: Option<u64>,
}

impl Mixer {
    pub fn new(channel: &str, device: Arc<OpenDevice>, watchdog: Arc<Watchdog>) -> Result<Self, Error> {
        Ok(Self {
            delivery: Delivery::start(channel, &device.device, watchdog)?,
            last_device: device,
            new_device: None,
            last_rendered: Default::default(),
            last_raster: None,
            held_until: None,
        })
    }

    /// After a change of the channel's signal.
    pub fn start_afresh(&mut self) {
        (self.last_rendered, self.held_until) = Default::default();
    }

    pub fn set_device(&mut self, stage: &Stage, device: (Compositor, Analyzer)) {
        stage.workers.discard(self.new_device.replace(device));
        self.last_rendered = Default::default();
        let frames = MOST_HELD.as_secs_f64() * stage.engine.raster().rate.per_second();
        self.held_until = (stage.settings().clock == Clock::Realtime).then_some(stage.frame + frames as u64);
    }

    /// Says whether the device was too busy for it. One that `is_overdue` repeats the picture before.
    pub fn mix(
        &mut self,
        stage: &Stage,
        scenes: Vec<Scene<Picture>>,
        frame: MixedFrame,
        is_overdue: bool,
    ) -> bool {
        let (raster, settings, number) = (stage.engine.raster(), stage.settings(), frame.side_data.frame);
        let (wanted, (last_scenes, made)) = (wanted_pictures(stage), &self.last_rendered);
        let is_same =
            scenes == *last_scenes && self.last_raster == Some(*raster) && !self.delivery.has_failed();
        let mut packings = Vec::new();
        for WantedPicture { packing, frame_step } in &wanted {
            let is_made = packings.contains(packing) || (is_same && made.contains(packing));
            packings.extend((number.is_multiple_of(*frame_step) && !is_made).then_some(*packing));
        }
        let is_new = !packings.is_empty() && !self.holds_picture(stage);
        let is_busy = !is_overdue && is_new && !self.delivery.has_room(raster.rate);
        let mix = (is_new && !is_overdue && !is_busy).then(|| {
            let in_use = Vec::from_iter(wanted.iter().map(|wanted| wanted.packing));
            let (last_scenes, made) = &mut self.last_rendered;
            made.retain(|packing| is_same && in_use.contains(packing));
            made.extend(&packings);
            (*last_scenes, self.last_raster) = (scenes.clone(), Some(*raster));
            Mix { scenes, raster: *raster, packings, in_use }
        });
        let (compositor, analyzer) =
            self.new_device.take().inspect(|_| self.last_device = stage.device.clone()).unzip();
        let made = MadeFrame {
            frame,
            encoders: stage.encoders.clone(),
            length: raster.rate.span(1),
            alarm_after: Span::from_seconds(settings.alarm_after_s),
            analyzer,
        };
        self.delivery.send(compositor, mix, made);
        is_busy
    }

    /// After a move, the last picture stays up while the schedule and the feeds come back, rather than black.
    fn holds_picture(&mut self, stage: &Stage) -> bool {
        let is_waiting = |until: &u64| {
            let is_connecting = |layer: &LayerReport| layer.status.source.state == LayerState::Connecting;
            stage.frame < *until
                && (stage.engine.scheduler().is_some_and(Scheduler::is_joining)
                    || stage.engine.layers().values().any(is_connecting))
        };
        self.held_until = self.held_until.filter(is_waiting);
        self.held_until.is_some()
    }
}

/// The first is the one that the alarms judge. Even with no encoder there is one, so that the channel's status shows
/// what a mix costs.
fn wanted_pictures(stage: &Stage) -> Vec<WantedPicture> {
    let mut wanted = stage.encoders.wanted_pictures();
    let shows_mix = |wanted: &&WantedPicture| {
        wanted.packing.picture == settings::Picture::OverBlack && wanted.frame_step <= MOST_JUDGED_STEP
    };
    let judged = wanted.iter().filter(shows_mix).min_by_key(|wanted| wanted.frame_step).copied();
    let plain = WantedPicture { packing: Packing::plain(stage.engine.raster()), frame_step: 1 };
    wanted.insert(0, judged.unwrap_or(plain));
    wanted
}
