use ffmpeg_next::format::{Sample, sample};
use ffmpeg_next::{Dictionary, Packet, codec, ffi, frame};
use lamina_model::settings::AudioCodec;
use lamina_model::time::SAMPLE_RATE;

use super::{Encoding, drain, find_encoder};
use crate::Error;
use crate::error::{Doing, checked};

/// The layouts that AAC has for 2 to 8 channels.
const AAC_LAYOUTS: [&str; 7] = ["stereo", "3.0", "4.0", "5.0", "5.1", "6.1", "7.1"];

pub(super) struct AudioEncoder {
    pub encoder: codec::encoder::audio::Encoder,
    given_channels: usize,
    channels: usize,
    /// Interleaved samples that do not yet fill one of the codec's frames.
    waiting: Vec<f32>,
    /// The index of the first of them.
    start: i64,
}

impl AudioEncoder {
    pub fn new(encoding: &Encoding) -> Result<Self, Error> {
        let given_channels = encoding.audio_channels;
        let channels = if encoding.for_viewers && given_channels != 6 { 2 } else { given_channels };
        let (name, format, layout) = match (encoding.audio.codec, AAC_LAYOUTS.get(channels - 2)) {
            (AudioCodec::Aac, Some(layout)) => ("aac", Sample::F32(sample::Type::Planar), layout.to_string()),
            (AudioCodec::Aac, None) => {
                return Err(Error::new(format!(
                    "aac holds at most 8 audio channels, not {channels}; record pcm in a .mkv file"
                )));
            }
            (AudioCodec::Pcm, _) => {
                ("pcm_s24le", Sample::I32(sample::Type::Packed), format!("{channels} channels"))
            }
        };
        let (codec, encoder) = find_encoder(name)?;
        let mut encoder = encoder.audio().doing("opening the sound encoder")?;
        encoder.set_format(format);
        encoder.set_rate(SAMPLE_RATE as i32);
        encoder.set_time_base((1, SAMPLE_RATE as i32));
        if encoding.audio.codec == AudioCodec::Aac {
            encoder
                .set_bit_rate(encoding.audio.bitrate.map_or(96_000 * channels, |bitrate| bitrate as usize));
        }
        if encoding.has_global_header() {
            encoder.set_flags(codec::Flags::GLOBAL_HEADER);
        }
        // The default coder takes several times the CPU, and gains nothing at these bit rates.
        let options = Dictionary::from_iter([("ch_layout", &*layout), ("aac_coder", "fast")]);
        let encoder = encoder.open_as_with(codec, options).doing("opening the sound encoder")?;
        Ok(Self { encoder, given_channels, channels, waiting: Vec::new(), start: 0 })
    }

    pub fn encode(&mut self, first_sample: i64, sound: &[f32]) -> Result<Vec<Packet>, ffmpeg_next::Error> {
        // Equal to what it was, unless frames were skipped.
        self.start = first_sample - self.samples_waiting() as i64;
        let kept = sound.chunks_exact(self.given_channels).flat_map(|all| &all[..self.channels]);
        self.waiting.extend(kept.map(|sample| sample.clamp(-1.0, 1.0)));
        let size = match self.encoder.frame_size() {
            0 => self.samples_waiting().max(1),
            size => size as usize,
        };
        let mut packets = Vec::new();
        while self.samples_waiting() >= size {
            packets.extend(self.send(size)?);
        }
        Ok(packets)
    }

    pub fn finish(&mut self) -> Result<Vec<Packet>, ffmpeg_next::Error> {
        let mut packets =
            if self.waiting.is_empty() { Vec::new() } else { self.send(self.samples_waiting())? };
        self.encoder.send_eof()?;
        packets.extend(drain(&mut self.encoder)?);
        Ok(packets)
    }

    fn samples_waiting(&self) -> usize {
        self.waiting.len() / self.channels
    }

    fn send(&mut self, count: usize) -> Result<Vec<Packet>, ffmpeg_next::Error> {
        let mut frame = frame::Audio::empty();
        frame.set_format(self.encoder.format());
        frame.set_samples(count);
        frame.set_rate(SAMPLE_RATE);
        frame.set_pts(Some(self.start));
        self.start += count as i64;
        let samples = self.waiting.drain(..count * self.channels).enumerate();
        // SAFETY: the frame is allocated for `count` samples of the encoder's channels and format.
        unsafe {
            let raw = frame.as_mut_ptr();
            checked(ffi::av_channel_layout_copy(
                &raw mut (*raw).ch_layout,
                &raw const (*self.encoder.as_ptr()).ch_layout,
            ))?;
            checked(ffi::av_frame_get_buffer(raw, 0))?;
            let plane = |index: usize| *(*raw).extended_data.add(index);
            for (index, sample) in samples {
                if self.encoder.format().is_planar() {
                    *plane(index % self.channels).cast::<f32>().add(index / self.channels) = sample;
                } else {
                    const FULL_SCALE: f32 = (1 << 23) as f32;
                    *plane(0).cast::<i32>().add(index) =
                        ((sample * FULL_SCALE).round().min(FULL_SCALE - 1.0) as i32) << 8;
                }
            }
        }
        self.encoder.send_frame(&frame)?;
        drain(&mut self.encoder)
    }
}
