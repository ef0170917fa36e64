//! Sends a channel's frames to the routes that show it.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_engine::{RouteFrame, Tap, Warning};
use lamina_gpu::Picture;
use lamina_model::scte35::Section;
use lamina_model::settings::Tally;
use lamina_model::status::Alarm;
use lamina_outputs::{LiveOutput, TimedSplice, stream_pts};
use lamina_sources::{Link, Router, Sources};

use crate::stage::Stage;

pub(crate) struct Routes {
    sources: Arc<Sources>,
    /// The last frame sent to each kind of route.
    tapped: BTreeMap<Tap, RouteFrame<Picture>>,
}

impl Routes {
    pub fn new(sources: Arc<Sources>) -> Self {
        Self { sources, tapped: BTreeMap::new() }
    }

    pub fn router(&self) -> &Router {
        &self.sources.router
    }

    /// After a move to another device.
    pub fn forget_frames(&mut self) {
        self.tapped.clear();
    }

    /// After a frame, with the cues that were first sent on it.
    pub fn feed_all(&mut self, stage: &Stage, alarms: &[Alarm], cues: &[Arc<TimedSplice>]) {
        let links = self.sources.router.links_from(&stage.name);
        self.tapped.retain(|tap, _| links.iter().any(|link| link.tap == *tap));
        self.feed(&links, stage, alarms, cues);
    }

    /// With the last frame.
    pub fn feed(&mut self, links: &[Arc<Link>], stage: &Stage, alarms: &[Alarm], cues: &[Arc<TimedSplice>]) {
        let mut fresh = BTreeMap::new();
        for link in links {
            let frame = fresh.entry(link.tap).or_insert_with(|| self.tap(link.tap, stage, alarms, cues));
            frame.iter().for_each(|frame| link.send(frame.clone()));
        }
        self.tapped.extend(fresh.into_iter().filter_map(|(tap, frame)| Some((tap, frame?))));
    }

    fn tap(
        &self,
        tap: Tap,
        stage: &Stage,
        alarms: &[Alarm],
        cues: &[Arc<TimedSplice>],
    ) -> Option<RouteFrame<Picture>> {
        let mut frame = stage.engine.tap(tap, self.tapped.get(&tap))?;
        if tap == Tap::Channel {
            let tally =
                if stage.outputs.values().any(LiveOutput::is_running) { Tally::Program } else { Tally::Off };
            let alarms = alarms.iter().copied().filter(|alarm| Alarm::OF_THE_MIX.contains(alarm));
            frame.signals.tally = stage.gallery.as_camera.unwrap_or(tally);
            frame.signals.warnings = alarms.map(Warning::Alarm).collect();
            // With its time written in, so that a cue that has moved is not taken for a repeat.
            let timed = |cue: &Arc<TimedSplice>| {
                Some((
                    cue.frame,
                    Section::read(&cue.section.at(stream_pts(stage.engine.raster().rate, cue.frame)))?,
                ))
            };
            frame.cues = cues.iter().filter_map(timed).collect();
        }
        Some(frame)
    }
}
