//! Opens the best picture encoder that works, and puts captions where they belong. Its packets count its own frames.

use std::collections::BTreeMap;

use ffmpeg_next::{Dictionary, Packet, codec, picture};
use lamina_model::captions::{CaptionPacer, PopOn};
use lamina_model::encoding::{Encoding, GpuAddress};
use lamina_model::picture::{Field, Samples};
use lamina_model::settings::{EncoderChoice, VideoCodec};

use super::hardware::{self, Candidate, Surfaces};
use super::{Input, captions, drain, find_encoder, frames, has_global_header, parameter_sets, trial, tuning};
use crate::Error;
use crate::error::Doing;
use crate::threads::Threads;

pub(super) struct VideoEncoder {
    pub encoder: codec::encoder::video::Encoder,
    pub name: String,
    pub reason: String,
    encoding: Encoding,
    /// For a hardware encoder, which takes its pictures in another layout.
    surfaces: Option<Surfaces>,
    _threads: Option<Threads>,
    pacer: CaptionPacer,
    pop_on: Option<PopOn>,
    /// For the frames that are still in the encoder.
    captions: BTreeMap<i64, Vec<u8>>,
}

impl VideoEncoder {
    pub fn new(encoding: &Encoding, gpu: Option<&GpuAddress>) -> Result<Self, (&'static str, Error)> {
        let (is_named, mut failures) = (encoding.encoder != EncoderChoice::Auto, Vec::new());
        let reason =
            if is_named { "it was asked for" } else { "it is the first hardware encoder that works" };
        for (choice, gpu) in hardware::candidates(encoding, gpu) {
            let place = if gpu.is_some() { " on the channel's GPU" } else { "" };
            match Self::open_tried(encoding, (choice, gpu), format!("{reason}{place}")) {
                Ok(opened) => return Ok(opened),
                Err(error) => failures.push(format!("{choice}{place}: {error}")),
            }
        }
        let failures = failures.join(". ");
        let reason = match encoding.encoder {
            EncoderChoice::Software => reason.into(),
            _ if is_named => {
                let error = format!("{} cannot be used; use auto. {failures}", encoding.encoder);
                return Err(("video.encoder", Error::new(error)));
            }
            _ if failures.is_empty() => format!("{} has no hardware encoder", encoding.codec),
            _ => format!("no hardware encoder works. {failures}"),
        };
        Self::open(encoding, (EncoderChoice::Software, None), None, reason).map_err(|error| ("video", error))
    }

    /// The trial has an encoder of its own, which is closed first, since a GPU has few sessions.
    fn open_tried(encoding: &Encoding, candidate: Candidate, reason: String) -> Result<Self, Error> {
        let header = trial::pass(Self::open(encoding, candidate, None, String::new())?, encoding)?;
        let mut opened = Self::open(encoding, candidate, None, reason)?;
        if parameter_sets::of(&opened.encoder).is_empty() && !header.is_empty() {
            parameter_sets::set(&mut opened.encoder, &header);
        }
        Ok(opened)
    }

    /// The same encoder for pictures in CUDA's memory, if a trial of that succeeds. `share` puts bytes there.
    pub fn for_cuda<B: AsRef<[u8]> + Send + 'static>(
        &self,
        context: usize,
        share: impl Fn(&[u8]) -> Result<(B, Option<u64>), String>,
    ) -> Result<Self, Error> {
        let format = self.encoding.packing.format();
        if format.samples != Samples::Bits(8) {
            return Err(Error::new("NVENC takes no planar picture of 10 bits"));
        }
        let reason = format!("{}, and it takes frames within the GPU", self.reason);
        let open = || Self::open(&self.encoding, (EncoderChoice::Nvenc, None), Some(context), reason.clone());
        let mut trial = open()?;
        // Twice over the same memory, in case CUDA were reading a copy.
        for round in 1..=2 {
            let bytes = Vec::from_iter((0..format.byte_len()).map(|n| (n * round % 251) as u8));
            let surfaces = trial.surfaces.as_ref().expect("it is in hardware");
            let surface =
                surfaces.fill(&format, share(&bytes).map_err(Error::new)?).doing("copying a picture")?;
            if !hardware::holds(&surface, &format, &bytes).doing("reading a picture back")? {
                return Err(Error::new("CUDA does not read what OpenCL wrote"));
            } else if round == 2 {
                trial.encoder.send_frame(&surface).doing("encoding a picture")?;
            }
        }
        if trial.finish().doing("encoding a picture")?.is_empty() {
            return Err(Error::new("nothing came of a trial picture"));
        }
        // A GPU has few sessions.
        drop(trial);
        open()
    }

    fn open(
        encoding: &Encoding,
        (choice, gpu): Candidate,
        cuda_context: Option<usize>,
        reason: String,
    ) -> Result<Self, Error> {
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
        let rate = encoding.picture_rate();
        encoder.set_time_base(tuning::time_base(rate, choice));
        encoder.set_frame_rate(Some((rate.num() as i32, rate.den() as i32)));
        encoder.set_aspect_ratio((raster.pixel_aspect.0 as i32, raster.pixel_aspect.1 as i32));
        frames::tag_color(&mut encoder, &raster);
        let surfaces = match (choice, cuda_context) {
            (EncoderChoice::Software, _) => None,
            (_, Some(context)) => Some(Surfaces::attach_cuda(&mut encoder, context)?),
            _ => Some(Surfaces::attach(&mut encoder, encoding, (choice, gpu))?),
        };

        let threads = surfaces.is_none().then(|| tuning::threads(encoding));
        let count = threads.as_ref().map_or(1, |threads| threads.0).to_string();
        let mut options = Dictionary::from_iter([("threads", &*count), ("chroma_sample_location", "left")]);
        let order =
            raster.first_field.map_or("progressive", |first| if first == Field::Top { "tt" } else { "bb" });
        options.set("field_order", order);
        if let Some(GpuAddress::Cuda(index)) = gpu {
            options.set("gpu", &index.to_string());
        }
        tuning::options(encoding, choice).iter().for_each(|(key, value)| options.set(key, value));
        Ok(Self {
            encoder: encoder.open_as_with(codec, options).doing(&format!("opening {name}"))?,
            name,
            reason,
            encoding: encoding.clone(),
            surfaces,
            _threads: threads,
            pop_on: encoding.caption_subtitles.map(|_| PopOn::default()),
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
        let Encoding { packing, frame_step, codec, .. } = &self.encoding;
        if self.encoding.captions {
            self.pacer.set_origin(input.caption_origin);
            let now = packing.raster.rate.span(input.frame as i64);
            match &mut self.pop_on {
                Some(pop_on) => pop_on.push(
                    &mut self.pacer,
                    (input.captions, input.caption_cues),
                    input.caption_origin,
                    now,
                ),
                None => self.pacer.push(input.captions),
            }
        }
        let Some(picture) = input.picture else { return Ok(Vec::new()) };
        let mut frame = match &self.surfaces {
            Some(surfaces) => surfaces.fill(&packing.format(), (picture, input.cuda_address))?,
            None => frames::lend(&packing.format(), picture)?,
        };
        frames::describe(&mut frame, &self.encoder, packing.raster.first_field);
        let pts = (input.frame / frame_step) as i64;
        frame.set_pts(Some(pts));
        if input.is_key_frame {
            frame.set_kind(picture::Type::I);
        }
        match (self.pacer.next_frame(self.encoding.picture_rate()), codec) {
            (triplets, _) if triplets.is_empty() => {}
            (triplets, VideoCodec::Mpeg2) => captions::attach(&mut frame, &triplets),
            (triplets, VideoCodec::H264 | VideoCodec::Hevc) => drop(self.captions.insert(pts, triplets)),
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
