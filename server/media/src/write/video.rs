//! Opens the best picture encoder that works, and puts key frames and captions where they belong.

use std::collections::BTreeMap;

use ffmpeg_next::{Dictionary, Packet, codec, picture};
use lamina_model::captions::CaptionPacer;
use lamina_model::encoding::Encoding;
use lamina_model::picture::Field;
use lamina_model::settings::{EncoderChoice, VideoCodec};

use super::hardware::Surfaces;
use super::{Input, captions, drain, find_encoder, frames, has_global_header, tuning};
use crate::Error;
use crate::error::Doing;
use crate::threads::Threads;

/// FFmpeg's own limit when it chooses.
const MOST_THREADS: usize = 16;

pub(super) struct VideoEncoder {
    pub encoder: codec::encoder::video::Encoder,
    pub name: String,
    pub reason: String,
    encoding: Encoding,
    /// For a hardware encoder, which takes its pictures in another layout.
    surfaces: Option<Surfaces>,
    _threads: Option<Threads>,
    last_frame: Option<u64>,
    /// Until there is a picture to make it of.
    owes_key_frame: bool,
    pacer: CaptionPacer,
    /// For the frames that are still in the encoder.
    captions: BTreeMap<i64, Vec<u8>>,
}

impl VideoEncoder {
    pub fn new(encoding: &Encoding) -> Result<Self, (&'static str, Error)> {
        use EncoderChoice::*;
        if encoding.encoder != Auto {
            let opened = Self::open(encoding, encoding.encoder, "it was asked for".into());
            let refused =
                |error| Error::new(format!("{} cannot be used: {error}; use auto", encoding.encoder));
            return opened.map_err(|error| {
                if encoding.encoder == Software {
                    ("video", error)
                } else {
                    ("video.encoder", refused(error))
                }
            });
        }
        let mut failures = Vec::new();
        for choice in [Nvenc, Qsv, Vaapi].into_iter().filter(|_| !encoding.codec.is_intra()) {
            match Self::open(encoding, choice, "it is the first hardware encoder that opened".into()) {
                Ok(opened) => return Ok(opened),
                Err(error) => failures.push(format!("{choice}: {error}")),
            }
        }
        let reason = match failures.is_empty() {
            true => format!("{} has no hardware encoder", encoding.codec),
            false => format!("no hardware encoder opened. {}", failures.join(". ")),
        };
        Self::open(encoding, Software, reason).map_err(|error| ("video", error))
    }

    fn open(encoding: &Encoding, choice: EncoderChoice, reason: String) -> Result<Self, Error> {
        let (name, raster) = (tuning::encoder_name(encoding.codec, choice), encoding.packing.raster);
        let (codec, encoder) = find_encoder(&name)?;
        let mut encoder = encoder.video().doing("opening the picture encoder")?;
        let mut flags = codec::Flags::empty();
        flags.set(codec::Flags::GLOBAL_HEADER, has_global_header(encoding));
        flags.set(codec::Flags::INTERLACED_DCT | codec::Flags::INTERLACED_ME, raster.first_field.is_some());
        // So that a segment or a splice never needs a picture from before it.
        flags.set(codec::Flags::CLOSED_GOP, !encoding.codec.is_intra());
        encoder.set_flags(flags);
        encoder.set_width(raster.width);
        encoder.set_height(raster.height);
        encoder.set_format(frames::planar(&encoding.packing.format()));
        encoder.set_time_base((raster.rate.den() as i32, raster.rate.num() as i32));
        encoder.set_frame_rate(Some((raster.rate.num() as i32, raster.rate.den() as i32)));
        encoder.set_aspect_ratio((raster.pixel_aspect.0 as i32, raster.pixel_aspect.1 as i32));
        frames::tag_color(&mut encoder, &raster);
        let surfaces = (choice != EncoderChoice::Software)
            .then(|| Surfaces::attach(&mut encoder, encoding, choice))
            .transpose()?;

        let threads =
            surfaces.is_none().then(|| Threads::claim(tuning::cores_needed(encoding), MOST_THREADS));
        let count = threads.as_ref().map_or(1, |threads| threads.0).to_string();
        let mut options = Dictionary::from_iter([("threads", &*count), ("chroma_sample_location", "left")]);
        let order =
            raster.first_field.map_or("progressive", |first| if first == Field::Top { "tt" } else { "bb" });
        options.set("field_order", order);
        tuning::options(encoding, choice).iter().for_each(|(key, value)| options.set(key, value));
        Ok(Self {
            encoder: encoder.open_as_with(codec, options).doing(&format!("opening {name}"))?,
            name,
            reason,
            encoding: encoding.clone(),
            surfaces,
            _threads: threads,
            last_frame: None,
            owes_key_frame: true,
            pacer: match encoding.captions && encoding.file.is_none() {
                true => CaptionPacer::for_stream(),
                false => CaptionPacer::default(),
            },
            captions: BTreeMap::new(),
        })
    }

    pub fn is_hardware(&self) -> bool {
        self.surfaces.is_some()
    }

    pub fn encode<B: AsRef<[u8]> + Send + 'static>(
        &mut self,
        input: Input<B>,
    ) -> Result<Vec<Packet>, ffmpeg_next::Error> {
        let Encoding { packing, key_frames, codec, .. } = &self.encoding;
        let before = self.last_frame.replace(input.frame);
        self.owes_key_frame |=
            input.is_key_frame || before.is_some_and(|before| key_frames.is_due(before, input.frame));
        if self.encoding.captions {
            self.pacer.set_origin(input.caption_origin);
            self.pacer.push(input.captions);
        }
        let Some(picture) = input.picture else { return Ok(Vec::new()) };
        let mut frame = match &self.surfaces {
            Some(surfaces) => surfaces.fill(&packing.format(), picture.as_ref())?,
            None => frames::lend(&packing.format(), picture)?,
        };
        frames::describe(&mut frame, &self.encoder, packing.raster.first_field);
        frame.set_pts(Some(input.frame as i64));
        if std::mem::take(&mut self.owes_key_frame) {
            frame.set_kind(picture::Type::I);
        }
        match (self.pacer.next_frame(packing.raster.rate), codec) {
            (triplets, _) if triplets.is_empty() => {}
            (triplets, VideoCodec::Mpeg2) => captions::attach(&mut frame, &triplets),
            (triplets, VideoCodec::H264 | VideoCodec::Hevc) => {
                drop(self.captions.insert(input.frame as i64, triplets))
            }
            _ => {}
        }
        self.encoder.send_frame(&frame)?;
        self.drain()
    }

    pub fn finish(&mut self) -> Result<Vec<Packet>, ffmpeg_next::Error> {
        self.encoder.send_eof()?;
        self.drain()
    }

    fn drain(&mut self) -> Result<Vec<Packet>, ffmpeg_next::Error> {
        let caption = |packet: Packet| match packet.pts().and_then(|pts| self.captions.remove(&pts)) {
            Some(triplets) => captions::insert(&packet, &triplets, self.encoding.codec),
            None => packet,
        };
        Ok(drain(&mut self.encoder)?.into_iter().map(caption).collect())
    }
}
