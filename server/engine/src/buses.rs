//! A channel's buses: each one's sum, volume, limiter and meter.

use std::sync::Arc;

use lamina_model::settings::{Bus, Channel, Limiter, gain_of};
use lamina_model::sound::{BusSound, ChannelSound, SoundVersion};

use crate::declick::Declicker;
use crate::limiter::TruePeakLimiter;
use crate::meter::{Meter, SILENCE};
use crate::mix::{self, Fader};

pub(crate) struct LiveBus {
    pub name: Arc<str>,
    pub settings: Bus,
    pub version: SoundVersion,
    /// Where that is among the channel's.
    pub version_index: usize,
    /// Of the frame that is being made.
    pub sum: Vec<f32>,
    /// The last frame, if it was silent. The next silent one shares it, and finds `sum` clear.
    silence: Option<Arc<[f32]>>,
    /// For a change of language.
    declicker: Declicker,
    fader: Fader,
    limiter: TruePeakLimiter,
    pub meter: Meter,
    /// Of 1 over the limiter's gain.
    pub limiting: Meter,
}

impl LiveBus {
    fn new(name: &str, version: SoundVersion) -> Self {
        let (settings, sum, silence, declicker, fader, limiter, meter, limiting) = Default::default();
        Self {
            name: name.into(),
            settings,
            version,
            version_index: 0,
            sum,
            silence,
            declicker,
            fader,
            limiter,
            meter,
            limiting,
        }
    }

    fn finish(&mut self, (volume_db, limiter): (f64, Option<Limiter>), is_tweening: bool) -> BusSound {
        let (sound, format) = (&mut self.sum, self.version.format);
        let samples = sound.len() / format.channels;
        self.declicker.play(sound, format.channels, Vec::new());
        let ramp = self.fader.move_to(gain_of(volume_db) as f32, samples, is_tweening);
        mix::apply(sound, &vec![ramp; format.channels]);
        let least_gain = self.limiter.limit(sound, format.channels, limiter);
        self.limiting.push(samples, &[(least_gain.recip(), 0.0)]);
        if !mix::is_blank(sound) {
            self.silence = None;
            self.meter.add(sound, format.channels);
            return BusSound { format, samples: sound[..].into() };
        }
        self.meter.push(samples, &SILENCE[..format.channels]);
        self.silence.take_if(|silence| silence.len() != sound.len());
        BusSound { format, samples: self.silence.get_or_insert_with(|| sound[..].into()).clone() }
    }
}

#[derive(Default)]
pub(crate) struct Buses {
    /// `main` comes first.
    pub all: Vec<LiveBus>,
    /// Of those. It is replaced whenever they may have changed.
    pub names: Arc<[Arc<str>]>,
    pub versions: Arc<[SoundVersion]>,
}

impl Buses {
    /// Those that stay play on.
    pub fn follow(&mut self, channel: &Channel) {
        let mut old = std::mem::take(&mut self.all);
        self.versions = channel.sound_versions().into();
        for (name, version) in channel.bus_names().filter_map(|name| Some((name, channel.version_of(name)?)))
        {
            let kept =
                old.extract_if(.., |bus| *bus.name == *name && bus.version.format == version.format).next();
            let mut bus = kept.unwrap_or_else(|| LiveBus::new(name, version));
            if std::mem::replace(&mut bus.version, version) != version {
                bus.declicker.ramp();
            }
            bus.version_index =
                self.versions.iter().position(|its| *its == version).expect("they are its buses'");
            bus.settings = channel.buses.get(name).cloned().unwrap_or_default();
            self.all.push(bus);
        }
        self.names = self.all.iter().map(|bus| bus.name.clone()).collect();
    }

    pub fn begin_frame(&mut self, samples: usize) {
        for bus in &mut self.all {
            if bus.silence.is_none() {
                bus.sum.clear();
            }
            bus.sum.resize(samples * bus.version.format.channels, 0.0);
        }
    }

    /// Given the settings as of the frame's end, and the names of those that are `moving`.
    pub fn finish_frame(&mut self, settings: &Channel, moving: &[&str]) -> ChannelSound {
        let (main, others) = self.all.split_first_mut().expect("there is a main bus");
        let finish = |(bus, own): (&mut LiveBus, &Bus)| {
            let is_tweening = moving.iter().any(|name| is_volume_of(name, "buses.", &bus.name));
            (bus.name.clone(), bus.finish((own.volume_db, own.limiter), is_tweening))
        };
        ChannelSound {
            main: main.finish((settings.volume_db, settings.limiter), moving.contains(&"volume_db")),
            others: others.iter_mut().zip(settings.buses.values()).map(finish).collect(),
        }
    }
}

/// Whether the parameter is the `volume_db` under that field and that bus.
pub(crate) fn is_volume_of(parameter: &str, field: &str, bus: &str) -> bool {
    parameter.strip_prefix(field).and_then(|rest| rest.strip_suffix(".volume_db")) == Some(bus)
}
