//! Decodes a video track into upright, progressive pictures with steadily rising times.

use std::collections::VecDeque;

use ffmpeg_next::codec::Id;
use ffmpeg_next::{Packet, frame};
use lamina_model::color::{ColorTags, Colorimetry, NOMINAL_PEAK_NITS};
use lamina_model::picture::{Alpha, Components, Field, PictureFormat, Siting};
use lamina_model::settings::{AlphaForm, Reading, Scan};
use lamina_model::status::DecodePath;
use lamina_model::time::{SourceTime, Span};

use super::codec::{Codec, HARDWARE_DEPTH, Lookahead};
use super::decoding::{Decoding, MOST_THREADS};
use super::exr;
use super::filter::{Graph, Recipe};
use super::hardware::{self, Downloads};
use super::planes::{DecodedPicture, Layout};
use super::tags::{self, Orientation};
use super::timer::Timer;
use super::tracks::{Track, check_size};
use crate::Error;
use crate::error::Doing;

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
    path: DecodePath,
}

pub(super) struct VideoDecoder {
    codec: Codec,
    lookahead: Lookahead,
    /// The last packets sent to hardware, which may yet refuse them.
    recent: VecDeque<Packet>,
    downloads: Downloads,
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
    pub fn new(
        track: &Track,
        origin: Span,
        reading: &Reading,
        (decoding, lookahead): (&Decoding, Lookahead),
    ) -> Result<Self, Error> {
        Ok(Self {
            codec: Codec::open(track, decoding, lookahead)?,
            lookahead,
            recent: VecDeque::new(),
            downloads: Downloads::default(),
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
        // An empty packet would be taken for the end.
        if packet.is_some_and(|packet| packet.size() == 0) {
            return Ok(());
        }
        if let Some(packet) = packet.filter(|_| self.codec.path != DecodePath::Software) {
            self.recent.drain(..self.recent.len().saturating_sub(HARDWARE_DEPTH));
            self.recent.push_back(packet.clone());
        }
        let fault = self.fault.clone();
        self.decode(packet)?;
        if self.codec.is_refused() {
            // Hardware refuses where a stream starts or changes, so software can take over from that key frame.
            self.decode(None)?;
            self.codec = Codec::in_software(&self.track, self.codec.decoding(), self.lookahead)?;
            self.fault = fault;
            let recent = std::mem::take(&mut self.recent);
            let first = recent.iter().rposition(Packet::is_key).unwrap_or(0);
            recent
                .range(first..)
                .map(Some)
                .chain(packet.is_none().then_some(None))
                .try_for_each(|packet| self.decode(packet))?;
        }
        if packet.is_none() {
            self.skipped.take().map_or(Ok(()), |(facts, frame)| self.filter(facts, frame))?;
            self.drain(None)?;
        }
        Ok(())
    }

    fn decode(&mut self, packet: Option<&Packet>) -> Result<(), Error> {
        let decoder = &mut self.codec.decoder;
        let sent = match packet {
            Some(packet) => decoder.send_packet(packet),
            None => decoder.send_eof(),
        };
        self.fault = sent.doing("decoding its picture").err().or(self.fault.take());
        check_size(decoder.width().into(), decoder.height().into())?;
        // Each thread may have an error to report.
        let mut errors = 0;
        while errors <= MOST_THREADS {
            let mut frame = frame::Video::empty();
            match self.codec.decoder.receive_frame(&mut frame) {
                Ok(()) => self.accept(frame)?,
                Err(
                    ffmpeg_next::Error::Eof | ffmpeg_next::Error::Other { errno: ffmpeg_next::error::EAGAIN },
                ) => break,
                failed => (self.fault, errors) = (failed.doing("decoding its picture").err(), errors + 1),
            }
        }
        Ok(())
    }

    /// How long after its decoding time a picture may take to come out.
    pub fn delay(&self) -> Span {
        // One more for the deinterlacer, and one because a stream's reordering may show only later.
        self.timer.frame_length() * (self.codec.decoder.threading().count + 1) as f64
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
            unsafe { (*self.codec.decoder.as_ptr()).has_b_frames.into() }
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
        let facts = Facts {
            number: self.frames,
            time,
            end,
            color,
            siting,
            pixel_aspect,
            field,
            middle: None,
            path: self.codec.path,
        };
        self.frames += 1;
        if end < self.skip_before {
            self.skipped = Some((facts, frame));
            return Ok(());
        }
        self.skipped.take().map_or(Ok(()), |(facts, frame)| self.filter(facts, frame))?;
        self.filter(facts, frame)
    }

    fn filter(&mut self, mut facts: Facts, mut frame: frame::Video) -> Result<(), Error> {
        if self.track.parameters.id() == Id::EXR {
            frame = exr::to_signal(frame);
        }
        // Once on, the deinterlacer stays on, and lets progressive frames through.
        let deinterlaces = facts.field.is_some() || self.recipe.is_some_and(|recipe| recipe.deinterlaces());
        let orientation = Orientation::of_frame(&frame).unwrap_or(self.track.orientation);
        // Filters run on the host.
        let is_ready =
            !deinterlaces && orientation == Orientation::default() && hardware::surface(&frame).is_some();
        if facts.path == DecodePath::Nvdec && !is_ready {
            facts.path = DecodePath::NvdecViaHost;
        }
        if matches!(facts.path, DecodePath::NvdecViaHost | DecodePath::VaapiViaHost) {
            frame = self.downloads.download(&frame).doing("fetching its picture")?;
        }
        let recipe = Recipe {
            width: frame.width(),
            height: frame.height(),
            pixel: hardware::pixel_of(&frame),
            scan: match facts.field {
                _ if !deinterlaces => Scan::Progressive,
                // The filter must be told what the frame's own flags do not say.
                Some(Field::Top) if !frame.is_interlaced() => Scan::TopFirst,
                Some(Field::Bottom) if !frame.is_interlaced() => Scan::BottomFirst,
                _ => self.reading.scan,
            },
            orientation,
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
        let layout = Layout::of(hardware::pixel_of(&frame))
            .ok_or_else(|| Error::new("its pixel format is not supported"))?;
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
            picture: DecodedPicture { frame, format, captions, path: facts.path },
        });
        Ok(())
    }
}
