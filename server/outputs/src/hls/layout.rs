//! The tracks of a presentation, as its manifests describe them.

use jiff::Timestamp;
use lamina_model::captions::CaptionChannels;
use lamina_model::encoding::{self, Encoding};
use lamina_model::language::Language;
use lamina_model::time::Rate;
use serde::{Deserialize, Serialize};

use crate::ts::STREAM_TIMING;

/// The track of an output that lists no `subtitles`.
pub(super) const SOLE_SUBTITLES: &str = "s";
/// In bit/s, for captions and for the boxes around each fragment.
const MP4_OVERHEAD: f64 = 20_000.0;
/// Each frame of sound may end with a transport packet that is nearly empty.
const TS_SOUND_OVERHEAD: f64 = 50.0 * 188.0 * 8.0;
const TEXT_BITRATE: u64 = 8000;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Layout {
    pub is_mp4: bool,
    pub tracks: Vec<Track>,
    /// Its WebVTT tracks are always made, but perhaps not yet listed.
    pub offers_subtitles: bool,
    /// `None` for segments from before they were declared.
    pub captions: Option<CaptionChannels>,
    /// Of CC1.
    pub caption_language: Option<String>,
    pub target_s: u64,
    pub window: usize,
    /// With low latency.
    pub part_s: Option<f64>,
    /// `None` for segments that DASH cannot offer.
    pub timeline: Option<Timeline>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Timeline {
    pub epoch: Timestamp,
    pub rate: Rate,
    pub is_realtime: bool,
    pub segment_frames: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Track {
    /// Its files' names end with it.
    pub id: String,
    pub kind: Kind,
    pub peak_bitrate: u64,
    pub bitrate: u64,
    pub codecs: Option<String>,
    /// These two are for MP4.
    pub header: Option<String>,
    pub timescale: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    /// In a transport stream it may have the sound too.
    Picture(Picture),
    Sound(Sound),
    /// For HLS.
    WebVtt(Label),
    /// The same in MP4, for DASH.
    Wvtt(Label),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixel_aspect: (u32, u32),
    pub rate: Rate,
    pub is_interlaced: bool,
    /// As `VIDEO-RANGE` has it.
    pub range: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Sound {
    pub label: Label,
    pub channels: usize,
    pub is_description: bool,
    pub is_default: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Label {
    /// By RFC 5646.
    pub language: String,
    /// For a menu. No other track of its kind has it.
    pub name: String,
}

impl Layout {
    pub fn pictures(&self) -> impl Iterator<Item = (&Track, &Picture)> {
        self.tracks.iter().filter_map(|track| match &track.kind {
            Kind::Picture(picture) => Some((track, picture)),
            _ => None,
        })
    }

    pub fn sounds(&self) -> impl Iterator<Item = (&Track, &Sound)> {
        self.tracks.iter().filter_map(|track| match &track.kind {
            Kind::Sound(sound) => Some((track, sound)),
            _ => None,
        })
    }

    /// Whether a manifest names its files.
    pub fn offers(&self, track: &Track) -> bool {
        self.offers_subtitles || !matches!(track.kind, Kind::WebVtt(_))
    }

    /// Those that `index.m3u8` names.
    pub fn hls_tracks(&self) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(|track| track.playlist().is_some() && self.offers(track))
    }

    /// Whether the segments of both can be in the same playlists.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let shape =
            |layout: &Self| (layout.is_mp4, Vec::from_iter(layout.tracks.iter().filter_map(Track::playlist)));
        shape(self) == shape(other)
    }

    pub fn extension(&self, track: &Track) -> &'static str {
        match track.kind {
            Kind::WebVtt(_) => "vtt",
            _ if self.is_mp4 => "m4s",
            _ => "ts",
        }
    }
}

impl Timeline {
    pub fn time_of(&self, frame: u64) -> Timestamp {
        self.epoch + self.rate.due_after(frame)
    }

    pub fn seconds(&self, frames: u64) -> f64 {
        frames as f64 / self.rate.per_second()
    }
}

/// A frame's timestamp in an MP4 track.
pub(super) fn ticks(rate: Rate, frame: u64, timescale: u32) -> u64 {
    let [num, den, timescale] = [rate.num(), rate.den(), timescale].map(u128::from);
    let lead = STREAM_TIMING.lead.seconds() as u128 * timescale;
    (lead + (u128::from(frame) * den * timescale + num / 2) / num) as u64
}

pub(super) fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "m3u8" => "application/vnd.apple.mpegurl",
        "mpd" => "application/dash+xml",
        "ts" => "video/mp2t",
        "vtt" => "text/vtt",
        "m4s" | "mp4" if name.contains("-audio") => "audio/mp4",
        "m4s" | "mp4" if name.contains("-text") => "application/mp4",
        "m4s" | "mp4" => "video/mp4",
        _ => return None,
    })
}

impl Track {
    /// Its writer fills in the codecs and the header.
    pub fn new(id: String, kind: Kind, (bitrate, peak_bitrate): (u64, u64)) -> Self {
        Self { id, kind, peak_bitrate, bitrate, codecs: None, header: None, timescale: 0 }
    }

    /// The encoding's sound tracks are in the same segments.
    pub fn picture(rendition: usize, encoding: &Encoding, is_mp4: bool, segment_s: f64) -> Self {
        let (raster, own) = (encoding.packing.raster, f64::from(encoding.bitrate));
        let bitrate = if is_mp4 { own + MP4_OVERHEAD } else { encoding.mux_rate() };
        // One segment may take its share and the whole of the decoder's buffer.
        let peak = bitrate + own * f64::from(encoding.delay_ms()) / 1e3 / segment_s;
        let picture = Picture {
            width: raster.width,
            height: raster.height,
            pixel_aspect: raster.pixel_aspect,
            rate: encoding.picture_rate(),
            is_interlaced: raster.first_field.is_some(),
            range: format!("{:?}", raster.color.transfer).to_uppercase(),
        };
        Self::new(rendition.to_string(), Kind::Picture(picture), (bitrate as u64, peak as u64))
    }

    pub fn sounds(tracks: &[encoding::Track], is_mp4: bool) -> Vec<Self> {
        let language = |track: &encoding::Track| Language::of_tag(track.language.as_deref()?);
        let name = |track: &encoding::Track| {
            let name = language(track).map_or("Audio".into(), |language| language.name());
            if track.is_description { format!("{name} (audio description)") } else { name }
        };
        let default = tracks.iter().position(|track| !track.is_description).unwrap_or(0);
        let sound = |(index, track): (usize, &encoding::Track)| {
            let label = Label {
                language: language(track).map_or("und".into(), |language| language.tag()),
                name: match tracks[..index].iter().filter(|earlier| name(earlier) == name(track)).count() {
                    0 => name(track),
                    earlier => format!("{} {}", name(track), earlier + 1),
                },
            };
            let (channels, is_description) = (track.coded_channels(), track.is_description);
            let kind = Kind::Sound(Sound { label, channels, is_description, is_default: index == default });
            let own = f64::from(track.bitrate);
            let bitrate = if is_mp4 { own * 1.02 } else { own * 188.0 / 184.0 + TS_SOUND_OVERHEAD };
            // A variable rate goes over its mean on hard passages.
            Self::new(format!("audio{index}"), kind, (bitrate as u64, (bitrate * 1.2) as u64))
        };
        tracks.iter().enumerate().map(sound).collect()
    }

    pub fn text(id: String, kind: Kind) -> Self {
        Self::new(id, kind, (TEXT_BITRATE, TEXT_BITRATE))
    }

    pub fn playlist(&self) -> Option<String> {
        match self.kind {
            Kind::Wvtt(_) => None,
            _ if self.id == SOLE_SUBTITLES => Some("subtitles.m3u8".into()),
            _ => Some(format!("{}.m3u8", self.id)),
        }
    }
}

impl Picture {
    /// In square pixels.
    pub fn shown_width(&self) -> u32 {
        let (across, down) = self.pixel_aspect;
        (f64::from(self.width) * f64::from(across) / f64::from(down)).round() as u32
    }
}
