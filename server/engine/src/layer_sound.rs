//! A layer's sound as a whole, whatever sources it is made of just now: its ducking, its meters, and its sum into the buses.

use std::collections::BTreeMap;
use std::sync::Arc;

use lamina_model::settings::Duck;

use crate::buses::Buses;
use crate::channel_strip::StripSound;
use crate::dynamics::{Envelope, Timing};
use crate::meter::{Meter, SILENCE, sums_of};
use crate::mix::{SharedSound, add, add_terms, peak, plan_sum};
use crate::routing::{PerVersion, Routing};
use crate::shot_sound::SentSound;

/// In stereo that is 24 kB, which stays in the fastest cache for all the buses.
const SOURCES_AT_ONCE: usize = 16;
const SAMPLES_AT_ONCE: usize = 192;

/// For each version, the peak at each sample. One that is silent has none.
type Key = Vec<Vec<f32>>;

#[derive(Default)]
pub(crate) struct LayerSound {
    /// Of the frame that is being made, one for each source.
    pub sent: Vec<SentSound>,
    /// Every version of the last frame as the sources have it, for routes.
    pub source: Option<SharedSound>,
    /// The last frame of the main bus's version. Silence is `None`.
    pub heard: Option<StripSound>,
    pub duck: Option<Duck>,
    /// It outlasts `duck`, until the release is over.
    timing: Option<Timing>,
    envelopes: PerVersion<Envelope>,
    has_played: bool,
    pub pre_fader_meter: Meter,
    pub meter: Meter,
}

/// Once every layer has played its frame. They are in order of number.
pub(crate) fn send_layers(layers: &mut [(u32, &mut LayerSound)], buses: &mut Buses, samples: usize) {
    // Before any is ducked, so that their order does not matter.
    let mut keys = BTreeMap::new();
    for number in layers.iter().filter_map(|(_, layer)| layer.duck.as_ref()).flat_map(|duck| &duck.by_layers)
    {
        if let Ok(place) = layers.binary_search_by_key(number, |(number, _)| *number) {
            keys.entry(*number).or_insert_with(|| layers[place].1.key(buses));
        }
    }
    layers.iter_mut().for_each(|(_, layer)| layer.duck(&keys, buses, samples));
    let sent = Vec::from_iter(layers.iter().flat_map(|(_, layer)| &layer.sent));
    let mut terms = Vec::from_iter(buses.all.iter().map(|_| Vec::new()));
    for sent in sent.chunks(SOURCES_AT_ONCE) {
        for (index, (bus, terms)) in buses.all.iter().zip(&mut terms).enumerate() {
            terms.clear();
            plan_sum(terms, sent.iter().flat_map(|sent| sent.to_bus(index, bus.version_index)));
        }
        for first in (0..samples).step_by(SAMPLES_AT_ONCE) {
            for (bus, terms) in buses.all.iter_mut().zip(&terms) {
                let part = first..samples.min(first + SAMPLES_AT_ONCE);
                add_terms(&mut bus.sum, bus.version.format.channels, part, terms);
            }
        }
    }
    layers.iter_mut().for_each(|(_, layer)| layer.measure(buses.versions[0].format.channels, samples));
}

fn raise(peaks: &mut Vec<f32>, to: impl ExactSizeIterator<Item = f32>) {
    peaks.resize(peaks.len().max(to.len()), 0.0);
    peaks.iter_mut().zip(to).for_each(|(peak, other)| *peak = other.max(*peak));
}

impl LayerSound {
    pub fn ducking_db(&self) -> Option<f64> {
        self.timing.and(self.envelopes.all().next()).map(Envelope::reduction_db)
    }

    pub fn add_source(&mut self, sound: &SharedSound) {
        match &mut self.source {
            Some(sum) => add(Arc::make_mut(sum).as_mut_slice(), sound, 1.0),
            None => self.source = Some(sound.clone()),
        }
    }

    fn key(&self, buses: &Buses) -> Key {
        let mut key = vec![Vec::new(); buses.versions.len()];
        for (index, peaks) in key.iter_mut().enumerate() {
            // Buses of one version are ducked together, by what the first of them hears, so talkback ducks no program.
            let first = buses.all.iter().position(|bus| bus.version_index == index).expect("each is a bus's");
            let channels = buses.versions[index].format.channels;
            for (sound, ramp) in self.sent.iter().flat_map(|sent| sent.to_bus(first, index)) {
                raise(
                    peaks,
                    sound.chunks_exact(channels).enumerate().map(|(at, samples)| peak(samples) * ramp.at(at)),
                );
            }
        }
        key
    }

    fn duck(&mut self, keys: &BTreeMap<u32, Key>, buses: &Buses, samples: usize) {
        let is_new = !std::mem::replace(&mut self.has_played, true);
        let is_down = self.envelopes.all().any(|envelope| envelope.reduction_db() > 0.0);
        self.timing = self
            .duck
            .as_ref()
            .map(Timing::of_duck)
            .or(self.timing.filter(|_| is_down).map(Timing::releasing));
        let Some(timing) = &self.timing else { return };
        for (index, envelope) in self.envelopes.of(Routing::new(&buses.versions)).enumerate() {
            let mut gains = vec![0.0; samples];
            for key in self.duck.iter().flat_map(|duck| &duck.by_layers).filter_map(|number| keys.get(number))
            {
                raise(&mut gains, key[index].iter().copied());
            }
            // Music that starts under a voice starts low.
            if is_new {
                envelope.start_with(peak(&gains), timing);
            }
            gains.iter_mut().for_each(|peak| *peak = envelope.next(*peak, timing));
            for sound in self.sent.iter_mut().filter_map(|sent| sent.versions[index].as_mut()) {
                for (samples, gain) in
                    sound.post_fader_mut().chunks_exact_mut(buses.versions[index].format.channels).zip(&gains)
                {
                    samples.iter_mut().for_each(|sample| *sample *= gain);
                }
            }
        }
    }

    fn measure(&mut self, channels: usize, samples: usize) {
        self.heard =
            self.sent.drain(..).filter_map(|mut sent| sent.versions[0].take()).reduce(|mut sum, other| {
                sum.add(&other);
                sum
            });
        let (before, after) = self.heard.as_ref().map_or((SILENCE, SILENCE), |heard| {
            let (before, (faded, gain)) = (sums_of(&heard.pre_fader, channels), heard.post_fader());
            let after = if heard.is_only_scaled() { before } else { sums_of(faded, channels) };
            (before, after.map(|(peak, squares)| (peak * gain, squares * gain * gain)))
        });
        self.pre_fader_meter.push(samples, &before[..channels]);
        self.meter.push(samples, &after[..channels]);
    }
}
