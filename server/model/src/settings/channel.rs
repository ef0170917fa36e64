use std::collections::BTreeMap;

use educe::Educe;
use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::bus::check_layout;
use super::parse::raise;
use super::{
    Bus, Check, GalleryDocument, Invalid, Layer, MAX_BUSES, Output, Parameter, Schedule, Tweenable,
    check_name, parse, take_field, within,
};
use crate::color::{Colorimetry, Matrix, Primaries, Transfer};
use crate::format::{Format, Raster};
use crate::sound::{MAIN_BUS, MAX_CHANNELS, SoundFormat, SoundLayout, SoundVersion, TrackChoice};

/// A channel's own settings.
#[derive(Clone, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct Channel {
    /// A name such as `1080p50` or `1080i50`, or any size and rate, such as `640x360p25` or `{"width": 640, "height":
    /// 360, "rate": "30000/1001"}`. A side may be up to 8192, and the rate from 0.1 to 1000.
    pub format: Format,
    /// The shape of a 576- or 480-line format, by default `4:3`. Other formats have square pixels.
    pub aspect: Option<Aspect>,
    /// `hlg` and `pq` make the channel 10-bit BT.2020.
    pub transfer: Transfer,
    /// With `manual`, frames are made only on `POST step {"frames": n}`, as fast as possible and with nothing dropped.
    #[educe(Default = Clock::Realtime)]
    pub clock: Clock,
    /// `gamma` mixes as design tools do, and is the default for SDR. `linear` mixes light, taking SDR as a 2.4 power,
    /// and is the default for HDR. At its default, it follows a `PATCH` of `transfer`.
    pub blend_space: Option<BlendSpace>,
    /// How many the `main` bus has, at 48 kHz.
    #[schema(minimum = 2, maximum = 16)]
    #[educe(Default = 2)]
    pub audio_channels: usize,
    /// What the first of them are meant for. Null takes six or more for `5.1`, and fewer for `stereo`.
    pub audio_layout: Option<SoundLayout>,
    /// The volume of the `main` bus. At −200 or below, it is silent.
    #[schema(maximum = 40)]
    pub volume_db: f64,
    /// Keeps the true peak under a ceiling, after the master volume. Null is off.
    pub limiter: Option<Limiter>,
    /// Up to 32 further sound mixes, by name, like `{"guest": {"exclude_layers": [20]}}`.
    #[serde(deserialize_with = "super::bus::without_nulls")]
    pub buses: BTreeMap<String, Bus>,
    /// Plays each file and feed at this integrated loudness, like −23. It also turns every bus's `limiter` on.
    #[schema(minimum = -70, maximum = -5)]
    pub loudness_lufs: Option<f64>,
    /// The layer whose captions and subtitles go out. Null takes the lowest that has any and is not muted.
    pub caption_layer: Option<u32>,
    /// How long the mix may be black, frozen or silent before that is an alarm, in channel time.
    #[schema(minimum = 0.01, maximum = 86_400)]
    #[educe(Default = 10.0)]
    pub alarm_after_s: f64,
    /// The wall time of frame 0, which in real time must be in the past. By default it is when the channel was made. A
    /// `PUT` that omits it keeps it.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub epoch: Option<Timestamp>,
    /// Where it decodes and mixes: an id like `gpu:1`, or part of a name. By default it is the server's. A `PUT` that
    /// omits it keeps it.
    pub device: Option<String>,
}

/// Keeps the true peak under a ceiling. It looks ahead, which delays the sound by 2 ms.
#[derive(Clone, Copy, Debug, Educe, PartialEq, Serialize, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct Limiter {
    /// The highest true peak, in dBTP.
    #[schema(minimum = -40, maximum = 0)]
    #[educe(Default = -1.0)]
    pub ceiling_db: f64,
    /// The time constant of its recovery.
    #[schema(minimum = 10, maximum = 5000)]
    #[educe(Default = 100.0)]
    pub release_ms: f64,
}

/// `manual` makes frames only on `POST …/step`: as fast as it can, dropping nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    Realtime,
    Manual,
}

/// `gamma` mixes signal values, as design tools do. `linear` mixes light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum BlendSpace {
    Gamma,
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum Aspect {
    #[serde(rename = "4:3")]
    Narrow,
    #[serde(rename = "16:9")]
    Wide,
}

impl Channel {
    /// Spells out the defaults that depend on other settings.
    pub fn filled_in(mut self) -> Self {
        let limiter = self.loudness_lufs.map(|_| Limiter::default());
        self.buses.values_mut().for_each(|bus| bus.limiter = bus.limiter.or(limiter));
        Self {
            blend_space: self.blend_space.or(Some(self.usual_blend())),
            limiter: self.limiter.or(limiter),
            aspect: self.usual_or_own_aspect(),
            ..self
        }
    }

    /// Of the `main` bus.
    pub fn sound_format(&self) -> SoundFormat {
        let usual = if self.audio_channels >= 6 { SoundLayout::Surround } else { SoundLayout::Stereo };
        SoundFormat { layout: self.audio_layout.unwrap_or(usual), channels: self.audio_channels }
    }

    /// What that bus needs of each source, if there is such a bus.
    pub fn version_of(&self, bus: &str) -> Option<SoundVersion> {
        let format = self.sound_format();
        match bus {
            MAIN_BUS => Some(SoundVersion { format, track: TrackChoice::default() }),
            _ => Some(self.buses.get(bus)?.version(format)),
        }
    }

    /// That of `main` comes first, and none comes twice.
    pub fn sound_versions(&self) -> Vec<SoundVersion> {
        let mut versions = Vec::new();
        for version in self.bus_names().filter_map(|bus| self.version_of(bus)) {
            if !versions.contains(&version) {
                versions.push(version);
            }
        }
        versions
    }

    /// Whether a bus takes more of its sources than their main sound.
    pub fn needs_other_tracks(&self) -> bool {
        self.buses.values().any(|bus| bus.language.is_some() || bus.audio_description)
    }

    /// `main` comes first.
    pub fn bus_names(&self) -> impl Iterator<Item = &str> {
        [MAIN_BUS].into_iter().chain(self.buses.keys().map(String::as_str))
    }

    /// Why a bus that it lacks cannot be used.
    pub fn no_bus(&self, name: &str) -> String {
        let names = Vec::from_iter(self.bus_names()).join(", ");
        format!("there is no bus `{name}`; the channel's `buses` give it {names}")
    }

    fn check_buses(&self) -> Result<(), Invalid> {
        if self.buses.len() > MAX_BUSES {
            return Err(Invalid::new("buses", format!("has {}; make at most {MAX_BUSES}", self.buses.len())));
        } else if self.buses.contains_key(MAIN_BUS) {
            let reason =
                "is the channel's own sound; set the channel's volume_db, limiter and audio_layout instead";
            return Err(Invalid::new("buses.main", reason));
        }
        self.buses.iter().try_for_each(|(name, bus)| {
            check_name("buses", name)?;
            bus.check().map_err(|invalid| invalid.under(name).under("buses"))
        })
    }

    fn usual_or_own_aspect(&self) -> Option<Aspect> {
        self.format.is_sd().then(|| self.aspect.unwrap_or(Aspect::Narrow))
    }

    fn usual_blend(&self) -> BlendSpace {
        if self.transfer == Transfer::Sdr { BlendSpace::Gamma } else { BlendSpace::Linear }
    }

    /// So that it follows a change of `transfer`.
    pub fn with_usual_blend_left_out(self) -> Self {
        Self { blend_space: self.blend_space.filter(|&space| space != self.usual_blend()), ..self }
    }

    pub fn raster(&self) -> Raster {
        let (aspect, transfer) = (self.usual_or_own_aspect(), self.transfer);
        let size = self.format.size();
        let (matrix, primaries, depth) = match transfer {
            Transfer::Sdr if self.format.is_sd() => (Matrix::Bt601, Primaries::Bt709, 8),
            Transfer::Sdr => (Matrix::Bt709, Primaries::Bt709, 8),
            Transfer::Hlg | Transfer::Pq => (Matrix::Bt2020, Primaries::Bt2020, 10),
        };
        Raster {
            width: size.width,
            height: size.height,
            rate: size.rate,
            first_field: self.format.first_field(),
            pixel_aspect: match (aspect, size.height) {
                (None, _) => (1, 1),
                (Some(Aspect::Narrow), 576) => (16, 15),
                (Some(Aspect::Wide), 576) => (64, 45),
                (Some(Aspect::Narrow), _) => (8, 9),
                (Some(Aspect::Wide), _) => (32, 27),
            },
            color: Colorimetry { matrix, primaries, transfer, ..Colorimetry::BT709 },
            depth,
            linear_blend: self.blend_space.unwrap_or(self.usual_blend()) == BlendSpace::Linear,
        }
    }
}

impl Tweenable for Channel {
    fn parameters(&mut self) -> Vec<Parameter<'_>> {
        let others = self
            .buses
            .iter_mut()
            .map(|(name, bus)| (format!("buses.{name}."), &mut bus.volume_db, &mut bus.limiter));
        let mut parameters = Vec::new();
        for (bus, volume_db, limiter) in
            [(String::new(), &mut self.volume_db, &mut self.limiter)].into_iter().chain(others)
        {
            parameters.push(Parameter::volume(format!("{bus}volume_db"), volume_db));
            if let Some(Limiter { ceiling_db, release_ms }) = limiter {
                parameters.push(Parameter::number(
                    format!("{bus}limiter.ceiling_db"),
                    ceiling_db,
                    (-40.0, 0.0),
                ));
                parameters.push(Parameter::number(
                    format!("{bus}limiter.release_ms"),
                    release_ms,
                    (10.0, 5000.0),
                ));
            }
        }
        parameters
    }
}

impl Check for Channel {
    fn check(&self) -> Result<(), Invalid> {
        self.check_buses()?;
        self.check_ranges()?;
        within("audio_channels", self.audio_channels, 2..=MAX_CHANNELS)?;
        check_layout("audio_layout", self.audio_layout, self.audio_channels)?;
        within("loudness_lufs", self.loudness_lufs.unwrap_or(-23.0), -70.0..=-5.0)?;
        within("alarm_after_s", self.alarm_after_s, 0.01..=86_400.0)?;
        // Channel time is an i64 of flicks, which lasts 414 years.
        if self.epoch.is_some_and(|epoch| epoch < Timestamp::UNIX_EPOCH) {
            return Err(Invalid::new("epoch", "is too early; use 1970 or later"));
        }
        Ok(())
    }
}

/// A channel with, optionally, all that is on it. What it omits is left alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct ChannelDocument {
    #[serde(flatten)]
    pub settings: Channel,
    /// The layers, by number. If this is given, other layers are removed.
    pub layers: Option<BTreeMap<u32, Layer>>,
    /// The outputs, by name. If this is given, other outputs are removed.
    pub outputs: Option<BTreeMap<String, Output>>,
    /// If this is given, it replaces the channel's schedule.
    pub schedule: Option<Schedule>,
    #[serde(flatten)]
    pub gallery: GalleryDocument,
}

impl From<Channel> for ChannelDocument {
    fn from(settings: Channel) -> Self {
        Self { settings, ..Self::default() }
    }
}

impl<'de> Deserialize<'de> for ChannelDocument {
    // By hand, since serde cannot both flatten and refuse unknown fields.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = Map::deserialize(deserializer)?;
        let layers = members(&mut fields, "layers", layer_number)?;
        let outputs = members(&mut fields, "outputs", |name| check_name("", name).map(|()| name.into()))?;
        let schedule = take_field(&mut fields, "schedule").map_err(raise)?;
        let gallery = GalleryDocument::take_from(&mut fields)?;
        Ok(Self { settings: parse(fields.into()).map_err(raise)?, layers, outputs, schedule, gallery })
    }
}

pub fn layer_number(text: &str) -> Result<u32, Invalid> {
    // One spelling for each number, so that two keys cannot name one layer.
    text.parse::<u32>().ok().filter(|number| number.to_string() == text).ok_or_else(|| {
        Invalid::new("", format!("{text:?} is not a layer number; use a whole number from 0 up, like 10"))
    })
}

pub(super) fn members<K: Ord, T: serde::de::DeserializeOwned + Check, E: Error>(
    fields: &mut Map<String, Value>,
    field: &str,
    key: impl Fn(&str) -> Result<K, Invalid>,
) -> Result<Option<BTreeMap<K, T>>, E> {
    let members = match fields.shift_remove(field) {
        None | Some(Value::Null) => return Ok(None),
        Some(Value::Object(members)) => members,
        Some(_) => return Err(raise(Invalid::new(field, "expected an object with a key for each"))),
    };
    let member = |(name, value): (String, Value)| {
        let parsed = key(&name).and_then(|key| Ok((key, parse(value)?)));
        parsed.map_err(|invalid| raise(invalid.under(name).under(field)))
    };
    members.into_iter().map(member).collect::<Result<_, _>>().map(Some)
}

impl Check for ChannelDocument {
    fn check(&self) -> Result<(), Invalid> {
        self.settings.check()
    }
}

/// How many frames a manual channel is to make.
#[derive(Clone, Copy, Debug, Educe, Deserialize, ToSchema)]
#[educe(Default)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    #[schema(minimum = 0, maximum = 100_000_000, default = 1)]
    #[educe(Default = 1)]
    pub frames: u64,
}

impl Check for Step {
    fn check(&self) -> Result<(), Invalid> {
        within("frames", self.frames, 0..=100_000_000)
    }
}
