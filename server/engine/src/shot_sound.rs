//! One source's way to the buses: a channel strip for each version of its sound, and a send for each bus.

use std::sync::Arc;

use lamina_model::settings::{BusSend, Layer, gain_of};

use crate::Tick;
use crate::buses::{Buses, LiveBus, is_volume_of};
use crate::channel_strip::{ChannelStrip, StripSound};
use crate::mix::{Fader, Ramp, SharedSound};
use crate::routing::{PerVersion, Routing};

/// The buses, and the number of the layer that feeds them.
pub(crate) type Destination<'a> = (&'a Buses, u32);

/// One frame of one source.
pub(crate) struct SentSound {
    /// `None` where one is silent.
    pub versions: Vec<Option<StripSound>>,
    /// For each bus, from before the fader and from after it.
    pub sends: Arc<[[Ramp; 2]]>,
}

impl SentSound {
    /// What the bus at this place gets, which takes this version.
    pub fn to_bus(&self, bus: usize, version: usize) -> impl Iterator<Item = (&[f32], Ramp)> {
        let [before, after] = self.sends[bus];
        self.versions[version].iter().flat_map(move |sound| {
            let (faded, gain) = sound.post_fader();
            [(&sound.pre_fader[..], before), (faded, after.times(gain))]
        })
    }
}

#[derive(Default)]
pub(crate) struct ShotSound {
    strips: PerVersion<ChannelStrip>,
    /// One for each of `bus_names`.
    sends: Vec<LiveSend>,
    bus_names: Arc<[Arc<str>]>,
    /// The last frame's, if it was heard and none was moving.
    at_rest: Option<Arc<[[Ramp; 2]]>>,
    source: Option<String>,
}

#[derive(Clone, Default)]
struct LiveSend {
    faders: [Fader; 2],
    /// The last volume, and its gain.
    known: Option<(f64, f32)>,
}

impl ShotSound {
    pub fn has_tail(&self) -> bool {
        self.strips.all().any(|strip| strip.delay.has_tail())
    }

    /// For a frame of every version.
    pub fn silence(&mut self, tick: &Tick) -> Vec<f32> {
        match self.strips.only_mut() {
            Some(strip) => strip.delay.silence(tick.samples * tick.audio_channels()),
            None => tick.silence(),
        }
    }

    /// After any change of its layer's `sends`.
    pub fn reread_sends(&mut self) {
        self.at_rest = None;
    }

    /// What it has on air, as tally names that.
    pub fn note_source(&mut self, name: Option<String>) {
        if std::mem::replace(&mut self.source, name) != self.source {
            self.at_rest = None;
        }
    }

    /// `sound` has every version. A setting that is `moving` takes the whole frame to get there. No bus hears one that
    /// `is_hidden`.
    pub fn play(
        &mut self,
        sound: SharedSound,
        (settings, moving, is_hidden): (&Layer, &[&str], bool),
        (buses, number): Destination,
    ) -> SentSound {
        let routing = Routing::new(&buses.versions);
        let samples = sound.len() / routing.channels;
        let parts = match buses.versions.len() {
            1 => vec![sound],
            _ => routing.versions().map(|(_, channels)| routing.part(&sound, channels).into()).collect(),
        };
        let strips = self.strips.of(routing).zip(&*buses.versions).zip(parts);
        let versions = strips
            .map(|((strip, version), part)| strip.play(part, version.format.channels, settings, moving))
            .collect();
        self.follow(buses);
        let may_rest = moving.is_empty() && !is_hidden;
        if let Some(sends) = self.at_rest.clone().filter(|_| may_rest) {
            return SentSound { versions, sends };
        }
        let send = |(send, bus): (&mut LiveSend, &LiveBus)| {
            let is_tweening = moving.iter().any(|moving| is_volume_of(moving, "sends.", &bus.name));
            let gains =
                if is_hidden { [0.0; 2] } else { send.gains(settings, (number, self.source.as_ref()), bus) };
            [0, 1].map(|side| send.faders[side].move_to(gains[side], samples, is_tweening))
        };

        let sends: Arc<[_]> = self.sends.iter_mut().zip(&buses.all).map(send).collect();
        self.at_rest = (may_rest && sends.iter().flatten().all(Ramp::is_steady)).then(|| sends.clone());
        SentSound { versions, sends }
    }

    fn follow(&mut self, buses: &Buses) {
        if !Arc::ptr_eq(&self.bus_names, &buses.names) {
            let kept = |bus| Some(self.sends[self.bus_names.iter().position(|name| name == bus)?].clone());
            self.sends = buses.names.iter().map(|bus| kept(bus).unwrap_or_default()).collect();
            (self.bus_names, self.at_rest) = (buses.names.clone(), None);
        }
    }
}

impl LiveSend {
    /// From before the fader and from after it.
    fn gains(&mut self, layer: &Layer, (number, source): (u32, Option<&String>), bus: &LiveBus) -> [f32; 2] {
        match layer.sends.get(&*bus.name) {
            _ if bus.settings.excludes(number, source) => [0.0, 0.0],
            Some(&BusSend { volume_db, pre_fader }) => {
                self.known.take_if(|(known, _)| *known != volume_db);
                let (_, gain) = *self.known.get_or_insert_with(|| (volume_db, gain_of(volume_db) as f32));
                if pre_fader { [gain, 0.0] } else { [0.0, gain] }
            }
            None if bus.settings.sends_only => [0.0, 0.0],
            None => [0.0, 1.0],
        }
    }
}
