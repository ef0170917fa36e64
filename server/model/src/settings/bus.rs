//! A channel's further sound mixes, and what layers send to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::{Check, Invalid, Limiter, within};
use crate::language::Language;
use crate::sound::{MAX_CHANNELS, SoundFormat, SoundLayout, SoundVersion, TrackChoice};

pub const MAX_BUSES: usize = 32;
/// In one list of layers.
const MOST_LISTED_LAYERS: usize = 256;

/// A further sound mix. It hears every layer as `main` does, after its fader and mute, except as set here and in the
/// layers' `sends`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Bus {
    /// By default it is the channel's, or `plain` if `audio_channels` is given.
    pub layout: Option<SoundLayout>,
    /// How many there are. By default it is as many as its `layout` names, or else as the channel has.
    #[schema(minimum = 1, maximum = 16)]
    pub audio_channels: Option<usize>,
    /// The channel's own `volume_db` does not apply to it. At −200 or below, the bus is silent.
    #[schema(maximum = 40)]
    pub volume_db: f64,
    /// Keeps the true peak under a ceiling. Null is off, unless the channel has `loudness_lufs`.
    pub limiter: Option<Limiter>,
    /// Layers that it never hears, whatever their `sends` say. This makes a mix-minus.
    pub exclude_layers: Vec<u32>,
    /// The same for a layer while it plays one of these feeds or routes, even in a playlist or the schedule. They are named as in tally.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude_sources: Vec<String>,
    /// It hears only the layers that name it in their `sends`, as for talkback.
    pub sends_only: bool,
    /// Three letters from ISO 639-2, like `fra`. It takes that track of each source that has one, and otherwise the
    /// source's main sound.
    pub language: Option<String>,
    /// It takes each source's audio description where there is one, in its `language` if it has that too.
    pub audio_description: bool,
}

/// How a layer feeds one bus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BusSend {
    /// At −200 or below, the bus does not hear the layer.
    #[schema(maximum = 40)]
    pub volume_db: f64,
    /// Takes the sound before the layer's volume, mute, pan and ducking.
    pub pre_fader: bool,
}

impl Bus {
    /// Given the name in tally of what that layer has on air.
    pub fn excludes(&self, layer: u32, source: Option<&String>) -> bool {
        self.exclude_layers.contains(&layer) || source.is_some_and(|name| self.exclude_sources.contains(name))
    }

    /// On a channel whose own sound has this format.
    pub fn version(&self, main: SoundFormat) -> SoundVersion {
        let format = match (self.layout, self.audio_channels) {
            (None, None) => main,
            (Some(layout @ SoundLayout::Plain), None) => SoundFormat { layout, ..main },
            (Some(layout), None) => SoundFormat { layout, channels: layout.speakers().len() },
            (layout, Some(channels)) => {
                SoundFormat { layout: layout.unwrap_or(SoundLayout::Plain), channels }
            }
        };
        let language = self.language.as_deref().and_then(Language::of);
        SoundVersion { format, track: TrackChoice { language, audio_description: self.audio_description } }
    }
}

impl Check for Bus {
    fn check(&self) -> Result<(), Invalid> {
        if let Some(channels) = self.audio_channels {
            within("audio_channels", channels, 1..=MAX_CHANNELS)?;
            check_layout("layout", self.layout, channels)?;
        }
        check_listed_layers("exclude_layers", &self.exclude_layers)?;
        super::parse::check_len("exclude_sources", self.exclude_sources.len(), MOST_LISTED_LAYERS)?;
        check_language(self.language.as_deref())
    }
}

/// A patch removes a member with null, also one that is not there.
pub(super) fn without_nulls<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    let members = BTreeMap::<String, Option<T>>::deserialize(from)?;
    Ok(members.into_iter().filter_map(|(name, member)| Some((name, member?))).collect())
}

pub(super) fn check_layout(field: &str, layout: Option<SoundLayout>, channels: usize) -> Result<(), Invalid> {
    match layout.map_or(0, |layout| layout.speakers().len()) {
        1 if channels > 1 => {
            Err(Invalid::new(field, format!("mono is one audio channel, not {channels}; choose another")))
        }
        needed if needed > channels => {
            Err(Invalid::new(field, format!("needs {needed} audio channels; set audio_channels to that")))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_listed_layers(field: &str, layers: &[u32]) -> Result<(), Invalid> {
    if layers.len() > MOST_LISTED_LAYERS {
        return Err(Invalid::new(field, format!("is too long; list at most {MOST_LISTED_LAYERS}")));
    }
    Ok(())
}

pub(super) fn check_language(code: Option<&str>) -> Result<(), Invalid> {
    match code {
        Some(code) if code.len() != 3 || !code.bytes().all(|letter| letter.is_ascii_lowercase()) => {
            Err(Invalid::new("language", "use three small letters, like \"eng\""))
        }
        _ => Ok(()),
    }
}
