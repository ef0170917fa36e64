//! What the channel's thread tells others: events for clients, and frames for routes.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_engine::{LayerEvent, RouteFrame, Signals, Tap, Warning};
use lamina_gpu::Picture;
use lamina_model::events::{Change, ChannelEvent};
use lamina_model::settings::Tally;
use lamina_model::status::{Alarm, ChannelReport};
use lamina_outputs::LiveOutput;
use lamina_sources::Link;

use super::driver::Driver;
use super::saving::Changed;

impl Driver {
    /// Until this, nobody knows of the channel, so it tells nothing.
    pub(super) fn announce(&mut self) -> ChannelReport {
        self.is_announced = true;
        self.begin_saving();
        self.tell_settings();
        self.report()
    }

    /// With the number of the first event that it does not include.
    pub fn state(&self) -> (ChannelReport, u64) {
        (self.report(), self.shared.events.serial())
    }

    pub(super) fn tell(&self, change: impl FnOnce() -> Option<Change>) {
        let event =
            || Some(ChannelEvent { change: change()?, channel: self.name.clone(), frame: self.next_frame() });
        if self.is_announced {
            self.shared.events.send(event);
        }
    }

    pub(super) fn tell_settings(&self) {
        self.tell(|| Some(Change::ChannelChanged { resource: self.report() }));
    }

    pub(super) fn tell_alarms(&mut self, alarms: Vec<Alarm>) {
        if alarms != self.told_alarms {
            self.tell(|| Some(Change::AlarmsChanged { resource: alarms.clone() }));
            self.told_alarms = alarms;
        }
    }

    pub(super) fn tell_output(&self, name: &str) {
        let output = name.to_owned();
        self.tell(|| {
            Some(match self.output(name) {
                Some(resource) => Change::OutputChanged { output, resource },
                None => Change::OutputRemoved { output },
            })
        });
    }

    pub(super) fn tell_output_states(&mut self) {
        let changed = self
            .outputs
            .iter_mut()
            .filter_map(|(name, output)| output.has_changed_state().then(|| name.clone()));
        changed.collect::<Vec<_>>().iter().for_each(|name| self.tell_output(name));
    }

    /// Says whether any layer's settings have changed.
    pub(super) fn tell_happenings(&mut self) -> bool {
        let happenings = self.engine.take_layer_events();
        self.tell_schedule_news();
        for &(layer, what) in &happenings {
            if matches!(
                what,
                LayerEvent::Changed | LayerEvent::Removed | LayerEvent::Cued | LayerEvent::Uncued
            ) {
                self.saving.note(Changed::Layer(layer));
            }
            let resource = || self.engine.layer(layer);
            self.tell(|| {
                Some(match what {
                    LayerEvent::Changed => Change::LayerChanged { layer, resource: resource()? },
                    LayerEvent::Removed => Change::LayerRemoved { layer },
                    LayerEvent::Cued => Change::CueChanged { layer, resource: *resource()?.next? },
                    LayerEvent::Uncued => Change::CueRemoved { layer },
                    LayerEvent::ClipStarted => Change::ClipStarted { layer, resource: resource()? },
                    LayerEvent::ClipEnded => Change::ClipEnded { layer, resource: resource()? },
                    LayerEvent::ClipFailed => Change::ClipFailed { layer, resource: resource()? },
                    LayerEvent::ItemStarted => Change::ItemStarted { layer, resource: resource()? },
                    LayerEvent::ItemFailed => Change::ItemFailed { layer, resource: resource()? },
                    LayerEvent::FeedPlaying => Change::FeedPlaying { layer, resource: resource()? },
                    LayerEvent::FeedLost => Change::FeedLost { layer, resource: resource()? },
                    LayerEvent::TransitionDone => Change::TransitionDone { layer, resource: resource() },
                    LayerEvent::TweenDone => Change::TweenDone { layer, resource: resource()? },
                })
            });
        }
        happenings.iter().any(|(_, what)| *what == LayerEvent::Changed)
    }

    /// To every route of this channel, after a frame.
    pub(super) fn feed_routes(&mut self) {
        let links = self.shared.sources.router.links_from(&self.name);
        self.tapped.retain(|tap, _| links.iter().any(|link| link.tap == *tap));
        self.send_last_frame(&links);
    }

    fn tap(&self, tap: Tap) -> Option<RouteFrame<Picture>> {
        let mut frame = self.engine.tap(tap, self.tapped.get(&tap))?;
        if tap == Tap::Channel {
            let tally =
                if self.outputs.values().any(LiveOutput::is_running) { Tally::Program } else { Tally::Off };
            let alarms = self.told_alarms.iter().copied().filter(|alarm| Alarm::OF_THE_MIX.contains(alarm));
            frame.signals = Signals { tally, warnings: alarms.map(Warning::Alarm).collect() };
        }
        Some(frame)
    }

    pub fn send_last_frame(&mut self, links: &[Arc<Link>]) {
        let mut fresh = BTreeMap::new();
        for link in links {
            let frame = fresh.entry(link.tap).or_insert_with(|| self.tap(link.tap));
            frame.iter().for_each(|frame| link.send(frame.clone()));
        }
        self.tapped.extend(fresh.into_iter().filter_map(|(tap, frame)| Some((tap, frame?))));
    }
}
