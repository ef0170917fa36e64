//! Decodes a video track into upright, progressive pictures with steadily rising times.

use std::collections::VecDeque;
use std::thread;

use ffmpeg_next::codec::{self, Id, decoder};
use ffmpeg_next::{Dictionary, Packet, ffi, frame};
use lamina_model::color::{ColorTags, Colorimetry, NOMINAL_PEAK_NITS};
use lamina_model::picture::{Alpha, Components, Field, PictureFormat, Siting};
use lamina_model::settings::{AlphaForm, Reading, Scan};
use lamina_model::time::{SourceTime, Span};

use super::filter::{Graph, Recipe};
use super::planes::{DecodedPicture, Layout};
use super::tags::{self, Orientation};
use super::timer::Timer;
use super::tracks::{Track, check_size};
use crate::Error;
use crate::error::Doing;

/// Enough for 2160p in real time. Each further thread holds a frame, and delays by one.
const MOST_THREADS: usize = 4;

pub(super) struct TimedPicture {
    pub time: SourceTime,
    /// Where it ends if nothing follows.
    pub end: SourceTime,
    /// For a field, the middle of its frame, so that cuts can keep the two together.
    pub frame_middle: Option<SourceTime>,
    pub picture: DecodedPicture,
}

/// What is known of a frame before filtering, which loses or changes some of it.
#[derive(Clone, Copy)]
struct Facts {
    number: i64,
    time: SourceTime,
    end: SourceTime,
    color: ColorTags,
    siting: Siting,
    pixel_aspect: f64,
    /// The next field to come out, if it is interlaced.
    field: Option<Field>,
    middle: Option<SourceTime>,
}

pub(super) struct VideoDecoder {
    decoder: decoder::Video,
    track: Track,
    reading: Reading,
    timer: Timer,
    recipe: Option<Recipe>,
    graph: Option<Graph>,
    in_graph: VecDeque<Facts>,
    ready: VecDeque<TimedPicture>,
    frames: i64,
    /// Only key frames carry it.
    peak_nits: u16,
    /// Frames that end before this are wanted only if nothing follows them.
    pub skip_before: SourceTime,
    skipped: Option<(Facts, frame::Video)>,
    /// The latest thing that could not be decoded.
    pub fault: Option<Error>,
}

impl VideoDecoder {
    /// Without `frame_threads` it is slower, but holds no frames back.
    pub fn new(track: &Track, origin: Span, reading: &Reading, frame_threads: bool) -> Result<Self, Error> {
        let codec = match track.parameters.id() {
            // FFmpeg's own VP8 and VP9 decoders ignore alpha.
            Id::VP8 if track.has_side_alpha => decoder::find_by_name("libvpx"),
            Id::VP9 if track.has_side_alpha => decoder::find_by_name("libvpx-vp9"),
            id => decoder::find(id),
        }
        .ok_or_else(|| Error::new(format!("there is no decoder for its picture ({})", track.codec_name())))?;
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS).to_string();
        let thread_type = if frame_threads { "frame+slice" } else { "slice" };
        // OpenEXR holds linear light; `gamma` makes its decoder give signal values.
        let options =
            Dictionary::from_iter([("threads", &*threads), ("thread_type", thread_type), ("gamma", "2.4")]);
        let open = || {
            let mut context = codec::Context::new_with_codec(codec);
            context.set_parameters(track.parameters.clone())?;
            if !frame_threads {
                // SAFETY: the callback has the expected signature, and the decoder is not open yet.
                unsafe { (*context.as_mut_ptr()).get_buffer2 = Some(allocate_unless_oversized) };
            }
            let mut decoder = context.decoder();
            decoder.set_packet_time_base(track.time_base);
            decoder.open_as_with(codec, options)?.video()
        };
        Ok(Self {
            decoder: open().doing("opening its picture")?,
            track: track.clone(),
            reading: reading.clone(),
            timer: Timer::new(track, origin),
            recipe: None,
            graph: None,
            in_graph: VecDeque::new(),
            ready: VecDeque::new(),
            frames: 0,
            peak_nits: NOMINAL_PEAK_NITS,
            skip_before: SourceTime::at(Span::millis(i64::MIN)),
            skipped: None,
            fault: None,
        })
    }

    /// `None` ends the track. What cannot be decoded is passed over, and noted in `fault`.
    pub fn send(&mut self, packet: Option<&Packet>) -> Result<(), Error> {
        let sent = match packet {
            // An empty packet would be taken for the end.
            Some(packet) if packet.size() == 0 => return Ok(()),
            Some(packet) => self.decoder.send_packet(packet),
            None => self.decoder.send_eof(),
        };
        self.fault = sent.doing("decoding its picture").err().or(self.fault.take());
        check_size(self.decoder.width().into(), self.decoder.height().into())?;
        // Each thread may have an error to report.
        let mut errors = 0;
        while errors <= MOST_THREADS {
            let mut frame = frame::Video::empty();
            match self.decoder.receive_frame(&mut frame) {
                Ok(()) => self.accept(frame)?,
                Err(
                    ffmpeg_next::Error::Eof | ffmpeg_next::Error::Other { errno: ffmpeg_next::error::EAGAIN },
                ) => break,
                failed => (self.fault, errors) = (failed.doing("decoding its picture").err(), errors + 1),
            }
        }
        if packet.is_none() {
            self.skipped.take().map_or(Ok(()), |(facts, frame)| self.filter(facts, frame))?;
            self.drain(None)?;
        }
        Ok(())
    }

    /// How long after its decoding time a picture may take to come out.
    pub fn delay(&self) -> Span {
        // One more for the deinterlacer, and one because a stream's reordering may show only later.
        self.timer.frame_length() * (self.decoder.threading().count + 1) as f64
    }

    pub fn track(&self) -> &Track {
        &self.track
    }

    pub fn receive(&mut self) -> Option<TimedPicture> {
        self.ready.pop_front()
    }

    fn accept(&mut self, frame: frame::Video) -> Result<(), Error> {
        check_size(frame.width().into(), frame.height().into())?;
        // SAFETY: reads a field of a live frame.
        if frame.is_corrupt() || unsafe { (*frame.as_ptr()).decode_error_flags } != 0 {
            self.fault = Some(Error::new("parts of its picture are missing"));
        }
        self.peak_nits = tags::peak_nits(&frame).unwrap_or(self.peak_nits);
        let frames_late = if self.track.has_only_decoding_times {
            // SAFETY: reads a field of an open decoder.
            unsafe { (*self.decoder.as_ptr()).has_b_frames.into() }
        } else {
            0
        };
        let (time, end) = self.timer.place(&frame, frames_late);
        let (declared, codec) = (self.track.declared, self.track.parameters.id());
        let field = match self.reading.scan {
            Scan::Auto => declared.first_field(&frame, codec),
            Scan::Progressive => None,
            Scan::TopFirst => Some(Field::Top),
            Scan::BottomFirst => Some(Field::Bottom),
        };
        let pixel_aspect =
            self.track.pixel_aspect.or(tags::pixel_aspect(frame.aspect_ratio())).unwrap_or(1.0);
        let (color, siting) = (declared.color(&frame, codec), tags::siting(&frame));
        let facts =
            Facts { number: self.frames, time, end, color, siting, pixel_aspect, field, middle: None };
        self.frames += 1;
        if end < self.skip_before {
            self.skipped = Some((facts, frame));
            return Ok(());
        }
        self.skipped.take().map_or(Ok(()), |(facts, frame)| self.filter(facts, frame))?;
        self.filter(facts, frame)
    }

    fn filter(&mut self, facts: Facts, frame: frame::Video) -> Result<(), Error> {
        // Once on, the deinterlacer stays on, and lets progressive frames through.
        let deinterlaces = facts.field.is_some() || self.recipe.is_some_and(|recipe| recipe.deinterlaces());
        let recipe = Recipe {
            width: frame.width(),
            height: frame.height(),
            pixel: frame.format(),
            scan: match facts.field {
                _ if !deinterlaces => Scan::Progressive,
                // The filter must be told what the frame's own flags do not say.
                Some(Field::Top) if !frame.is_interlaced() => Scan::TopFirst,
                Some(Field::Bottom) if !frame.is_interlaced() => Scan::BottomFirst,
                _ => self.reading.scan,
            },
            orientation: Orientation::of_frame(&frame).unwrap_or(self.track.orientation),
        };
        if self.recipe != Some(recipe) {
            self.drain(None)?;
            (self.graph, self.recipe) = (recipe.build()?, Some(recipe));
        }
        let facts = Facts { field: facts.field.filter(|_| recipe.deinterlaces()), ..facts };
        if self.graph.is_none() {
            return self.finish(facts, frame);
        }
        self.in_graph.push_back(facts);
        self.drain(Some((facts.number, frame)))
    }

    /// Feeds the graph, or ends it, and takes all that comes out.
    fn drain(&mut self, input: Option<(i64, frame::Video)>) -> Result<(), Error> {
        self.graph.as_mut().map_or(Ok(()), |graph| graph.push(input))?;
        while let Some((number, frame)) = self.graph.as_mut().and_then(Graph::pull) {
            while self.in_graph.get(1).is_some_and(|next| next.number <= number) {
                self.in_graph.pop_front();
            }
            let next_time = self.in_graph.get(1).map(|next| next.time);
            let Some(facts) = self.in_graph.front_mut() else { continue };
            let middle =
                *facts.middle.get_or_insert(facts.time + (next_time.unwrap_or(facts.end) - facts.time) / 2);
            let this = *facts;
            facts.time = middle;
            facts.field = facts.field.map(Field::other);
            self.finish(this, frame)?;
        }
        Ok(())
    }

    fn finish(&mut self, facts: Facts, frame: frame::Video) -> Result<(), Error> {
        let layout =
            Layout::of(frame.format()).ok_or_else(|| Error::new("its pixel format is not supported"))?;
        let orientation = self.recipe.map(|recipe| recipe.orientation).unwrap_or_default();
        // Containers often tag RGB with the range of the video that it was made from.
        let range = facts.color.range.filter(|_| layout.components != Components::Rgb);
        let tags = self.reading.colorimetry.or(ColorTags { range, ..facts.color });
        let stored = self.recipe.map_or((0, 0), |recipe| (recipe.width, recipe.height));
        let color = tags.fill_in(stored.0, stored.1, layout.components.is_ycbcr());
        let format = PictureFormat {
            alpha: match self.reading.alpha {
                _ if !layout.has_alpha => Alpha::Opaque,
                AlphaForm::Straight => Alpha::Straight,
                AlphaForm::Premultiplied => Alpha::Premultiplied,
            },
            color: Colorimetry { peak_nits: self.peak_nits, ..color },
            siting: orientation.turn(facts.siting),
            pixel_aspect: if orientation.transpose { 1.0 / facts.pixel_aspect } else { facts.pixel_aspect },
            field: facts.field.filter(|_| orientation == Orientation::default()),
            ..PictureFormat::new(frame.width(), frame.height(), layout.components, layout.samples)
        };
        // Both fields of a deinterlaced frame have a copy.
        let captions =
            frame.side_data(frame::side_data::Type::A53CC).filter(|_| facts.middle != Some(facts.time));
        let captions = captions.map(|side| side.data().to_vec()).unwrap_or_default();
        self.ready.push_back(TimedPicture {
            time: facts.time,
            end: facts.end,
            frame_middle: facts.middle,
            picture: DecodedPicture { frame, format, captions },
        });
        Ok(())
    }
}

/// An image's size is known only once its decoder has read it, just before it asks for this.
unsafe extern "C" fn allocate_unless_oversized(
    context: *mut ffi::AVCodecContext,
    frame: *mut ffi::AVFrame,
    flags: i32,
) -> i32 {
    // SAFETY: FFmpeg passes its own live context and frame.
    unsafe {
        match check_size((*context).width.into(), (*context).height.into()) {
            Ok(()) => ffi::avcodec_default_get_buffer2(context, frame, flags),
            Err(_) => ffi::AVERROR_INVALIDDATA,
        }
    }
}
