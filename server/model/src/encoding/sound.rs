//! The sound tracks that an encoder makes.

use super::one_of;
use crate::settings::{Audio, AudioCodec, AudioTrackOut, Channel, Container, Invalid};
use crate::sound::{MAIN_BUS, SoundFormat, SoundLayout};

/// In kbit/s, for AC-3. MP2 has all but the last four.
const FIXED_RATES: [u32; 18] =
    [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384, 448, 512, 576, 640];
/// In bit/s, for AAC and Opus.
const MOST_PER_CHANNEL: u32 = 256_000;
/// So that the PMT fits one packet.
const MOST_TS_TRACKS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    pub bus: String,
    /// The bus's.
    pub format: SoundFormat,
    pub channels: Vec<usize>,
    /// Its six channels are 5.1, which is mixed down to stereo.
    pub is_mixed_down: bool,
    pub bitrate: u32,
    pub language: Option<String>,
    pub is_description: bool,
}

impl Track {
    /// Whether it has six or more channels that are not 5.1, so that none may be coded as an LFE, which keeps only the bass.
    pub fn is_plain(&self) -> bool {
        self.channels.len() >= 6 && self.format.layout != SoundLayout::Surround
    }

    pub fn coded_channels(&self) -> usize {
        if self.is_mixed_down { 2 } else { self.channels.len() }
    }
}

pub(super) fn tracks(audio: &Audio, container: Container, channel: &Channel) -> Result<Vec<Track>, Invalid> {
    let tracks = audio.tracks.clone().unwrap_or(vec![AudioTrackOut::default()]);
    let most = match container {
        Container::Flv => 1,
        Container::Ts if audio.codec == Some(AudioCodec::Aac) || audio.codec == Some(AudioCodec::Mp2) => 8,
        Container::Ts => MOST_TS_TRACKS,
        _ => tracks.len(),
    };
    if tracks.len() > most {
        return Err(Invalid::new(
            "tracks",
            format!("this output has room for {most}; list fewer, or add another output"),
        ));
    }
    let track = |(index, AudioTrackOut { bus, channels, language })| {
        let fault = |field: &str, reason| match audio.tracks {
            Some(_) => Invalid::new(&format!("tracks[{index}].{field}"), reason),
            None => Invalid::new("tracks", reason),
        };
        let bus = bus.unwrap_or(MAIN_BUS.into());
        let version = channel.version_of(&bus).ok_or_else(|| fault("bus", channel.no_bus(&bus)))?;
        let usual = if container.is_for_web() { version.format.measured() } else { version.format }.channels;
        // Twitch takes only stereo. A bit rate that stereo cannot use asks for 5.1.
        let is_mixed_down = container == Container::Flv
            && channels.is_none()
            && usual == 6
            && audio.bitrate.is_none_or(|bitrate| bitrate <= 2 * MOST_PER_CHANNEL);
        let track = Track {
            format: version.format,
            channels: channels.unwrap_or((0..usual).collect()),
            is_mixed_down,
            bitrate: 0,
            language: language.or_else(|| channel.buses.get(&bus)?.language.clone()),
            is_description: version.track.audio_description,
            bus,
        };
        check_channels(&track, audio.codec.unwrap_or_default(), container)
            .map_err(|reason| fault("channels", reason))?;
        Ok(Track { bitrate: bitrate(audio, container, track.coded_channels() as u32)?, ..track })
    };
    tracks.into_iter().enumerate().map(track).collect()
}

fn check_channels(track: &Track, codec: AudioCodec, container: Container) -> Result<(), String> {
    let (channels, given) = (&track.channels, track.format.channels);
    let (count, is_302m) = (channels.len(), codec == AudioCodec::Pcm && container == Container::Ts);
    let most = match codec {
        AudioCodec::Mp2 => 2,
        AudioCodec::Ac3 if track.is_plain() => 5,
        AudioCodec::Ac3 => 6,
        AudioCodec::Pcm if !is_302m => count,
        _ => 8,
    };
    match channels.iter().find(|&&channel| channel >= given) {
        Some(channel) => Err(format!("the bus has no audio channel {channel}; use 0 to {}", given - 1)),
        None if count > most => Err(format!(
            "{codec} holds at most {most} audio channels here, not {count}; choose them, like [{{\"channels\": [0, 1]}}]"
        )),
        None if is_302m && count % 2 == 1 => {
            Err("pcm in a transport stream comes in pairs; list an even number".into())
        }
        None => Ok(()),
    }
}

fn bitrate(audio: &Audio, container: Container, channels: u32) -> Result<u32, Invalid> {
    // Twitch and YouTube both recommend 128 kbit/s for stereo.
    let per_channel = if container == Container::Flv { 64_000 } else { 96_000 };
    let (codec, usual) = (audio.codec.unwrap_or_default(), per_channel * channels);
    let fixed =
        FIXED_RATES[..if codec == AudioCodec::Mp2 { 14 } else { 18 }].iter().map(|kilobits| kilobits * 1000);
    let reason = match (codec, audio.bitrate) {
        // With the four extra bits a sample of SMPTE 302M.
        (AudioCodec::Pcm, None) => return Ok(48_000 * 28 * channels),
        (AudioCodec::Pcm, Some(_)) => "pcm has its own; leave it out".into(),
        (AudioCodec::Mp2 | AudioCodec::Ac3, None) => {
            return Ok(fixed.filter(|&rate| rate <= usual.min(448_000)).max().unwrap_or(usual));
        }
        (AudioCodec::Mp2 | AudioCodec::Ac3, Some(wanted)) if !fixed.clone().any(|rate| rate == wanted) => {
            format!("{codec} has no rate of {wanted}; use {}", one_of(&fixed.collect::<Vec<_>>()))
        }
        (AudioCodec::Ac3, Some(wanted)) if wanted < 16_000 * channels => {
            format!(
                "{wanted} is too little for {channels} audio channels; give at least {}",
                16_000 * channels
            )
        }
        (_, Some(wanted))
            if wanted > MOST_PER_CHANNEL * channels
                && matches!(codec, AudioCodec::Aac | AudioCodec::Opus) =>
        {
            format!("{wanted} is more than {codec} can use; give at most {}", MOST_PER_CHANNEL * channels)
        }
        (_, wanted) => return Ok(wanted.unwrap_or(usual)),
    };
    Err(Invalid::new("bitrate", reason))
}
