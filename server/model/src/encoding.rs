//! From an output's settings and its channel's, to all that decides an encoder's output. What cannot work
//! together is refused here, with the remedy.

mod picture;
mod rate;
mod sound;
mod studio;
mod subtitles;
mod webrtc;

use std::time::Duration;

pub use self::picture::{DeviceKey, GpuAddress, Packing};
pub use self::sound::Track;
pub use self::subtitles::DVB_SD_SCREEN;
use crate::language::Language;
use crate::settings::{
    AudioCodec, Channel, Container, EncoderChoice, Invalid, Output, Preset, Profile, Transport, Video,
    VideoCodec,
};
use crate::time::Rate;

const USUAL_BUFFER_MS: u32 = 500;
const PACKET_BITS: f64 = 188.0 * 8.0;

/// Network outputs with equal encodings share an encoder.
#[derive(Clone, Debug, PartialEq)]
pub struct Encoding {
    pub packing: Packing,
    /// It takes the frames whose numbers are multiples of this. Numbers, and the packing's rate, stay the channel's.
    pub frame_step: u64,
    pub codec: VideoCodec,
    pub profile: Option<Profile>,
    pub encoder: EncoderChoice,
    pub preset: Preset,
    pub bitrate: u32,
    /// For a stream, which is made for low delay, and kept within this buffer at its bit rate.
    pub buffer_ms: Option<u32>,
    pub b_frames: Option<u32>,
    pub key_frames: KeyFrames,
    pub captions: bool,
    pub caption_subtitles: Option<Language>,
    pub burn_subtitles: Option<Language>,
    /// Its tracks of DVB subtitles.
    pub subtitles: Vec<Language>,
    pub audio_codec: AudioCodec,
    pub tracks: Vec<Track>,
    /// A file's. It has an encoder of its own, so that it starts and ends on its frame.
    pub file: Option<Container>,
}

/// They fall on the channel's own count, so those of different encoders line up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyFrames {
    pub every: u64,
    /// They fall only on multiples of this, which are the frames that every rendition of the output has.
    pub step: u64,
    /// For a recording in segments: their length, and how far into one the channel's frame 0 is.
    by_clock: Option<(Duration, Duration)>,
    rate: Rate,
}

impl KeyFrames {
    /// Which segment a frame is in, by the clock.
    pub fn period(&self, frame: u64) -> u64 {
        // An epoch is rounded to the nanosecond.
        let time = |start: Duration| start + self.rate.due_after(frame) + Duration::from_micros(1);
        self.by_clock.map_or(0, |(length, start)| (time(start).as_nanos() / length.as_nanos()) as u64)
    }

    /// Where one falls that is wanted on `frame`, as for a splice.
    pub fn next_possible(&self, frame: u64) -> u64 {
        frame.next_multiple_of(self.step)
    }

    /// Whether one is wanted on `frame`, if `before` was the last.
    pub fn is_due(&self, before: u64, frame: u64) -> bool {
        before / self.every != frame / self.every || self.period(before) != self.period(frame)
    }
}

impl Container {
    /// What operators call it, and the codecs that it holds.
    fn holds(self) -> (&'static str, &'static [VideoCodec], &'static [AudioCodec]) {
        use {AudioCodec::*, VideoCodec::*};
        match self {
            Self::Ts => ("a transport stream", &[H264, Hevc, Mpeg2], &[Aac, Mp2, Ac3, Opus, Pcm]),
            Self::Flv => ("RTMP", &[H264], &[Aac]),
            Self::Mp4 => ("MP4", &[H264, Hevc, Av1], &[Aac, Ac3, Opus]),
            Self::Mov => ("MOV", &[H264, Hevc, Mpeg2, Prores, Dnxhr], &[Aac, Ac3, Pcm]),
            Self::Matroska => {
                ("Matroska", &[H264, Hevc, Mpeg2, Av1, Prores, Dnxhr, Ffv1], &[Aac, Mp2, Ac3, Opus, Pcm])
            }
            Self::Mxf => ("MXF", &[Mpeg2, Dnxhr, Prores, H264], &[Pcm]),
            Self::HlsTs => ("HLS in ts segments", &[H264, Hevc], &[Aac, Ac3]),
            Self::HlsMp4 => ("HLS in fmp4 segments", &[H264, Hevc, Av1], &[Aac, Ac3, Opus]),
        }
    }

    /// For browsers and video services.
    fn is_for_web(self) -> bool {
        matches!(self, Self::Flv | Self::HlsTs | Self::HlsMp4)
    }
}

/// `choices` that the container holds, in words.
fn one_of<T: ToString>(choices: &[T]) -> String {
    match &Vec::from_iter(choices.iter().map(T::to_string))[..] {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        all => all.concat(),
    }
}

impl Output {
    pub fn sound_tracks(&self, channel: &Channel) -> Result<Vec<Track>, Invalid> {
        if let Some(output) = self.studio() {
            return output.track(channel).map(|track| vec![track]);
        }
        let Some((_, audio)) = self.codecs() else { return Ok(Vec::new()) };
        sound::tracks(&audio, self.container(), channel).map_err(|invalid| invalid.under("audio"))
    }

    /// One for each rendition.
    pub fn encodings(&self, channel: &Channel) -> Result<Vec<Encoding>, Invalid> {
        self.studio().map(|output| output.packing(channel).and(output.track(channel))).transpose()?;
        let Some((video, audio)) = self.codecs() else { return Ok(Vec::new()) };
        let (container, transport) = (self.container(), self.transport());
        let ((name, videos, audios), codec) = (container.holds(), video.codec.unwrap_or_default());
        let audio_codec = audio.codec.unwrap_or_default();
        let wrong = |field, codec: String, others| {
            Err(Invalid::new(
                field,
                format!("{name} cannot hold {codec}; use {others}, or record a .mkv file"),
            ))
        };
        if !videos.contains(&codec) {
            return wrong("video.codec", codec.to_string(), one_of(videos));
        } else if !audios.contains(&audio_codec) {
            return wrong("audio.codec", audio_codec.to_string(), one_of(audios));
        }
        let tracks = self.sound_tracks(channel)?;
        if container != Container::Ts && transport != Transport::default() {
            let field = if transport.mux_rate.is_some() {
                "mux_rate"
            } else if transport.scte35 {
                "scte35"
            } else {
                "ts"
            };
            return Err(Invalid::new(field, format!("is for transport streams, not {name}; leave it out")));
        }
        let subtitles = subtitles::dvb_languages(self, tracks.len())?;
        transport.check(tracks.len(), subtitles.len())?;
        let (videos, renditions) = match self {
            Self::Hls(hls) => (hls.videos(), &hls.renditions[..]),
            _ => (vec![video], &[][..]),
        };
        let in_rendition = |index: usize, invalid: Invalid| match (
            invalid.field.strip_prefix("video."),
            renditions.get(index),
        ) {
            (Some("rate"), Some(rendition)) if rendition.rate.is_none() => invalid,
            (Some(own @ ("width" | "height" | "rate")), Some(_)) => {
                Invalid::new(own, invalid.reason).under(format!("renditions[{index}]"))
            }
            _ => invalid,
        };
        let step = |(index, video)| {
            rate::frame_step(video, container, &channel.raster())
                .map_err(|invalid| in_rendition(index, invalid.under("video")))
        };
        let steps = videos.iter().enumerate().map(step).collect::<Result<Vec<_>, _>>()?;
        let key_step = rate::common_step(&steps);
        let key_step_s = key_step as f64 / channel.raster().rate.per_second();
        if matches!(self, Self::Hls(hls) if key_step > 1 && key_step_s > hls.segment_s + 1e-6) {
            let reason = format!(
                "is too short for these rates, which share a frame only every {key_step_s:.2} s; raise it or the rates"
            );
            return Err(Invalid::new("segment_s", reason));
        }
        let encoding = |(index, video)| {
            // The first rendition's encoder then makes the sound for all.
            let is_silent = index > 0 && matches!(self, Self::Hls(hls) if hls.has_sound_apart());
            let tracks = if is_silent { &[] } else { &tracks[..] };
            self.encoding(video, (steps[index], key_step), (tracks, &subtitles), channel)
                .map_err(|invalid| in_rendition(index, invalid))
        };
        videos.iter().enumerate().map(encoding).collect()
    }

    fn encoding(
        &self,
        video: &Video,
        (frame_step, key_step): (u64, u64),
        (tracks, subtitles): (&[Track], &[Language]),
        channel: &Channel,
    ) -> Result<Encoding, Invalid> {
        let (container, codec, mux_rate) =
            (self.container(), video.codec.unwrap_or_default(), self.transport().mux_rate);
        let video = &Video { progressive: video.progressive.or((frame_step > 1).then_some(true)), ..*video };
        let in_video = |invalid: Invalid| invalid.under("video");
        let (packing, profile) = picture::choose(video, container, &channel.raster()).map_err(in_video)?;
        let rate = packing.raster.rate;
        let is_file = matches!(self, Self::File(_) | Self::Replay(_));
        let (usual_key_s, by_clock) = match self {
            // Twitch requires this, and YouTube recommends it.
            Self::Stream(_) if container == Container::Flv => (2.0, None),

            Self::Hls(hls) => (hls.segment_s / (hls.segment_s / 2.0).ceil(), None),
            Self::File(file) => (2.0, file.segment_s.map(|seconds| Duration::from_secs(seconds.into()))),
            _ => (1.0, None),
        };
        if let (Self::Hls(hls), Some(seconds)) = (self, video.key_interval_s)
            && seconds > hls.segment_s
        {
            return Err(Invalid::new(
                "video.key_interval_s",
                format!("must not be longer than segment_s, {}", hls.segment_s),
            ));
        }
        let since_1970 =
            channel.epoch.and_then(|epoch| epoch.as_duration().try_into().ok()).unwrap_or_default();
        let frames = (video.key_interval_s.unwrap_or(usual_key_s) * rate.per_second() + 1e-6) as u64;
        let every = (frames / key_step).max(1) * key_step;
        // A replay has many key frames and a fast preset, and is encoded again on its way out.
        let times = if matches!(self, Self::Replay(_)) { 4 } else { 1 };
        let usual = times * picture::usual_bitrate(codec, container, &packing, frame_step);
        let is_live = !is_file || mux_rate.is_some();
        // Readers of H.264 in MXF take the order of decoding for time.
        let shifts_b_frames = (container, codec) == (Container::Mxf, VideoCodec::H264);
        let mut encoding = Encoding {
            packing,
            frame_step,
            codec,
            profile,
            encoder: video.encoder,
            preset: video.preset,
            bitrate: video.bitrate.unwrap_or(usual),
            buffer_ms: video.buffer_ms.or(is_live.then_some(USUAL_BUFFER_MS)),
            b_frames: video.b_frames.or((is_live || shifts_b_frames).then_some(0)),
            key_frames: KeyFrames {
                every,
                step: key_step,
                by_clock: by_clock.map(|length| (length, since_1970)),
                rate,
            },
            captions: video.captions != Some(false),
            caption_subtitles: video.caption_subtitles,
            burn_subtitles: video.burn_subtitles,
            subtitles: subtitles.into(),
            audio_codec: self.codecs().and_then(|(_, audio)| audio.codec).unwrap_or_default(),
            tracks: tracks.into(),
            file: is_file.then_some(container),
        };
        if let Some(mux_rate) = mux_rate {
            encoding.bitrate = encoding.fit_bitrate(mux_rate, video.bitrate)?;
        }
        Ok(encoding)
    }
}

impl Encoding {
    /// Its own frames a second.
    pub fn picture_rate(&self) -> Rate {
        let rate = self.packing.raster.rate;
        rate::fraction(rate, self.frame_step).unwrap_or(rate)
    }

    /// Whether it has a picture for this frame of the channel's.
    pub fn takes(&self, frame: u64) -> bool {
        frame.is_multiple_of(self.frame_step)
    }

    /// How far a transport stream's clock runs ahead of its pictures.
    pub fn delay_ms(&self) -> u32 {
        self.buffer_ms.unwrap_or(USUAL_BUFFER_MS)
    }

    /// Of picture, sound and subtitles together, in a transport stream.
    pub fn mux_rate(&self) -> f64 {
        self.mux_rate_with(self.bitrate)
    }

    /// Each frame of picture or sound may end with a packet that is nearly empty. Then there are the PCRs, the
    /// tables, and captions.
    fn mux_rate_with(&self, video: u32) -> f64 {
        let sound: f64 = self.tracks.iter().map(|track| f64::from(track.bitrate)).sum();
        let sound_frames = self.tracks.len() as f64 * self.packing.raster.rate.per_second().max(50.0);
        let part_packets = self.picture_rate().per_second() + sound_frames + 75.0;
        let subtitles = self.subtitles.len() as f64 * f64::from(self.subtitle_bitrate());
        (f64::from(video) + sound) * 188.0 / 184.0 + subtitles + part_packets * PACKET_BITS
    }

    fn fit_bitrate(&self, mux_rate: u32, wanted: Option<u32>) -> Result<u32, Invalid> {
        let room = ((f64::from(mux_rate) - self.mux_rate_with(0)) * 184.0 / 188.0 / 1e3) as u32 * 1000;
        let bitrate = wanted.unwrap_or(self.bitrate.min(room).max(10_000));
        if bitrate <= room {
            return Ok(bitrate);
        }
        let least = (self.mux_rate_with(bitrate) / 1e4).floor() * 1e4 + 1e4;
        let or_less =
            if room >= 10_000 { format!(", or a video.bitrate of at most {room}") } else { String::new() };
        let subtitles = if self.subtitles.is_empty() { "" } else { ", subtitles" };
        let reason = format!(
            "{mux_rate} is less than picture, sound{subtitles} and tables need together; use at least {least}{or_less}"
        );
        Err(Invalid::new("mux_rate", reason))
    }
}
