//! Puts packets into a container. The bytes go to a Rust writer, so no muxer opens a file or a socket.

use std::io::{self, Seek, Write};
use std::sync::{Arc, Mutex, PoisonError};

use ffmpeg_next::codec::Id;
use ffmpeg_next::format::context::{Output, StreamIo};
use ffmpeg_next::{Dictionary, Rational, ffi, format};
use lamina_model::language::Language;
use lamina_model::settings::{Ac3Signaling, Container, TransportNames};
use lamina_model::time::Span;

use super::encoder::VIDEO;
use super::filler::Filler;
use super::{Packet, Streams};
use crate::Error;
use crate::error::{Doing, checked};

/// Where channel time falls in the container's.
#[derive(Clone, Copy)]
pub struct Timing {
    /// The frame that is at `lead`.
    pub zero: u64,
    pub lead: Span,
}

pub struct Muxer {
    output: Output,
    /// For each stream: the encoder's time base, the container's, and the encoder's timestamp at zero.
    clocks: Vec<(Rational, Rational, i64)>,
    container: Container,
    /// Where a muxer that has no writer puts its bytes.
    chunk: Chunk,
    filler: Option<Filler>,
}

#[derive(Clone, Default)]
struct Chunk(Arc<Mutex<Vec<u8>>>);

impl Write for Chunk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Muxer {
    /// Written as it goes, so that all but the last second or so plays if the server is killed.
    pub fn file(
        streams: &Streams,
        container: Container,
        zero: u64,
        to: impl Write + Seek + Send + 'static,
    ) -> Result<Self, Error> {
        Self::file_with_timecode(streams, container, (zero, None), to)
    }

    /// The same, with the timecode of the frame `zero` in MOV and MXF.
    pub fn file_with_timecode(
        streams: &Streams,
        container: Container,
        (zero, timecode): (u64, Option<&str>),
        to: impl Write + Seek + Send + 'static,
    ) -> Result<Self, Error> {
        let (name, options): (_, &[_]) = match container {
            Container::Matroska => ("matroska", &[("cluster_time_limit", "1000")]),
            Container::Mxf => ("mxf", &[]),
            // Holding back the index until the first fragment lets it have an edit list, for the codecs' delays.
            _ => (
                if container == Container::Mov { "mov" } else { "mp4" },
                &[
                    ("movflags", "+empty_moov+delay_moov+default_base_moof+write_colr"),
                    ("frag_duration", "1000000"),
                ],
            ),
        };
        let io = StreamIo::from_write_seek(to).doing("starting the file")?;
        let mut output = describe(streams, io, name, None).doing("starting the file")?;
        if let (Container::Mov | Container::Mxf, Some(timecode)) = (container, timecode) {
            output.set_metadata(Dictionary::from_iter([("timecode", timecode)]));
        }
        Self::start(
            output,
            streams,
            (container, Chunk::default()),
            Timing { zero, lead: Span::ZERO },
            options,
        )
    }

    /// Each packet is packetized at once, in the order given. Its clock runs `delay_ms` ahead of the pictures.
    pub fn transport(
        streams: &Streams,
        names: &TransportNames,
        timing: Timing,
        delay_ms: u32,
    ) -> Result<Self, Error> {
        let [delay, stream_id, service_id, pmt_pid] = [
            delay_ms * 1000,
            names.transport_stream_id.into(),
            names.service_id.into(),
            names.pmt_pid.into(),
        ]
        .map(|n| n.to_string());
        let is_dvb = names.ac3_signaling.unwrap_or(Ac3Signaling::usual(streams.rate)) == Ac3Signaling::Dvb;
        let options = [
            ("mpegts_flags", if is_dvb { "system_b" } else { "0" }),
            ("max_delay", &*delay),
            ("mpegts_copyts", "1"),
            ("pes_payload_size", "0"),
            ("pcr_period", "10"),
            ("mpegts_transport_stream_id", &stream_id),
            ("mpegts_service_id", &service_id),
            ("mpegts_pmt_start_pid", &pmt_pid),
        ];
        Self::in_memory(streams, (Container::Ts, "mpegts"), Some(names), timing, &options)
    }

    /// Its picture has a constant bit rate.
    pub fn flv(streams: &Streams, timing: Timing) -> Result<Self, Error> {
        Self::in_memory(
            streams,
            (Container::Flv, "flv"),
            None,
            timing,
            &[("flvflags", "no_duration_filesize")],
        )
    }

    /// Fragmented MP4 that is cut only by [`flush`](Self::flush). Its header comes with the first fragment.
    pub fn fragments(streams: &Streams, timing: Timing) -> Result<Self, Error> {
        let flags =
            "+frag_custom+empty_moov+delay_moov+default_base_moof+frag_discont+skip_trailer+write_colr+cmaf";
        let options = [("movflags", flags), ("use_editlist", "0"), ("avoid_negative_ts", "disabled")];
        Self::in_memory(streams, (Container::HlsMp4, "mp4"), None, timing, &options)
    }

    /// The start of an MP4 of the picture alone, which says what a player needs to know of its codec.
    pub(super) fn header(streams: &Streams) -> Result<Vec<u8>, Error> {
        let streams = Streams { all: streams.all[..1].into(), ..streams.clone() };
        let (timing, options) =
            (Timing { zero: 0, lead: Span::ZERO }, [("movflags", "+empty_moov+frag_custom")]);
        Ok(Self::in_memory(&streams, (Container::HlsMp4, "mp4"), None, timing, &options)?.take())
    }

    fn in_memory(
        streams: &Streams,
        (container, name): (Container, &str),
        names: Option<&TransportNames>,
        timing: Timing,
        options: &[(&str, &str)],
    ) -> Result<Self, Error> {
        let chunk = Chunk::default();
        let output = StreamIo::from_write(chunk.clone()).and_then(|io| describe(streams, io, name, names));
        Self::start(output.doing("starting the stream")?, streams, (container, chunk), timing, options)
    }

    fn start(
        mut output: Output,
        streams: &Streams,
        (container, chunk): (Container, Chunk),
        Timing { zero, lead }: Timing,
        options: &[(&str, &str)],
    ) -> Result<Self, Error> {
        let mut options = Dictionary::from_iter(options.iter().copied());
        options.set("flush_packets", "1");
        options.set("output_ts_offset", &format!("{:.3}", lead.seconds()));
        // FFmpeg 5 calls Opus in MP4 experimental.
        options.set("strict", "experimental");
        output.write_header_with(options).doing("writing the header")?;
        let clocks = streams.all.iter().zip(output.streams()).map(|((codec, from, sound), to)| {
            let zero = if sound.is_none() { zero } else { streams.rate.samples_before(zero) };
            // Matroska's timestamps include Opus's delay, which FFmpeg adds only from version 6 on.
            let lacks_delay =
                container == Container::Matroska && codec.id() == Id::OPUS && format::version() >> 16 < 60;
            // SAFETY: reads a field of live parameters.
            let delay = if lacks_delay { unsafe { (*codec.as_ptr()).initial_padding } } else { 0 };
            (*from, to.time_base(), zero as i64 - i64::from(delay))
        });
        let filler = (container == Container::Flv)
            .then(|| Filler::new(streams.bitrate, streams.picture_rate.per_second()));
        Ok(Self { clocks: clocks.collect(), output, container, chunk, filler })
    }

    pub fn write(&mut self, Packet { mut inner, .. }: Packet) -> Result<(), Error> {
        let (from, to, zero) = self.clocks[inner.stream()];
        inner.set_pts(inner.pts().map(|pts| pts - zero));
        inner.set_dts(inner.dts().map(|dts| dts - zero));
        // Players would shift the picture to make room for the sound's run-up before zero.
        let is_run_up = inner.stream() != VIDEO && inner.pts().is_some_and(|pts| pts + inner.duration() <= 0);
        if is_run_up && starts_without_run_up(self.container) {
            return Ok(());
        }
        if let Some(filler) = self.filler.as_mut().filter(|_| inner.stream() == VIDEO) {
            inner = filler.fill(inner);
        }
        inner.rescale_ts(from, to);
        match self.container {
            Container::Ts => {
                inner.write(&mut self.output).map(drop).doing("writing").and_then(|()| self.flush())
            }
            Container::HlsMp4 => inner.write(&mut self.output).map(drop).doing("writing"),
            _ => inner.write_interleaved(&mut self.output).doing("writing"),
        }
    }

    /// Writes out whatever it is holding back.
    pub fn flush(&mut self) -> Result<(), Error> {
        // The first call may give only a header.
        let flush = |_| {
            // SAFETY: the header is written, and null is the way to ask for this.
            checked(unsafe { ffi::av_write_frame(self.output.as_mut_ptr(), std::ptr::null_mut()) }).map(drop)
        };
        (0..2).try_for_each(flush).doing("writing")
    }

    /// What it has written since it was last asked, unless it writes a file.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.chunk.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.output.write_trailer().doing("finishing")
    }
}

/// Matroska has no time before zero, and FFmpeg does not trim fragmented MP4 to its edit list.
pub(super) fn starts_without_run_up(container: Container) -> bool {
    matches!(container, Container::Matroska | Container::Mp4 | Container::Mov)
}

fn describe(
    streams: &Streams,
    io: StreamIo,
    name: &str,
    names: Option<&TransportNames>,
) -> Result<Output, ffmpeg_next::Error> {
    let mut output = format::output_to_stream(io, None, Some(name))?;
    let service = names
        .map(|names| [("service_name", &*names.service_name), ("service_provider", &names.service_provider)]);
    output.set_metadata(Dictionary::from_iter(service.into_iter().flatten()));
    for (index, (parameters, time_base, track)) in streams.all.iter().enumerate() {
        let mut stream = output.add_stream(None::<ffmpeg_next::Codec>)?;
        stream.set_parameters(parameters.clone());
        let picture_rate = Rational(streams.picture_rate.num() as i32, streams.picture_rate.den() as i32);
        // A segment may hold a sound track alone.
        let is_picture = index == VIDEO && track.is_none();
        stream.set_time_base(if is_picture { picture_rate.invert() } else { *time_base });
        let subtitle =
            (index + streams.subtitles.len()).checked_sub(streams.all.len()).filter(|_| index != VIDEO);
        let language = track.as_ref().and_then(|track| Some(language_code(track.language.as_deref()?, name)));
        let language = language.or(subtitle.map(|subtitle| streams.subtitles[subtitle].code().into()));
        stream.set_metadata(Dictionary::from_iter(language.as_deref().map(|code| ("language", code))));
        // SAFETY: sets fields of a live stream before its header is written.
        let raw = unsafe { &mut *stream.as_mut_ptr() };
        if track.as_ref().is_some_and(|track| track.is_description) {
            // MP4 keeps the mark only if it has both.
            raw.disposition |= ffi::AV_DISPOSITION_VISUAL_IMPAIRED | ffi::AV_DISPOSITION_DESCRIPTIONS;
        }
        if let Some(names) = names {
            raw.id = i32::from(match subtitle {
                Some(subtitle) => names.subtitle_pid + subtitle as u16,
                None if index == VIDEO => names.video_pid,
                None => names.audio_pid + index as u16 - 1,
            });
        }
        if is_picture {
            raw.avg_frame_rate = picture_rate.into();
            // SAFETY: every stream has parameters.
            let own = unsafe { &mut *raw.codecpar };
            // Muxers read the stream's, not the codec's.
            raw.sample_aspect_ratio = own.sample_aspect_ratio;
            // Apple's players take no other.
            if parameters.id() == Id::HEVC && matches!(name, "mp4" | "mov") {
                own.codec_tag = u32::from_le_bytes(*b"hvc1");
            }
        } else if name == "matroska" && parameters.id() != Id::OPUS {
            // The run-up is left out already, and newer versions would tell players to skip as much again.
            // SAFETY: every stream has parameters.
            unsafe { (*raw.codecpar).initial_padding = 0 };
        } else if name == "mpegts" && parameters.id() == Id::AAC {
            // SAFETY: every stream has parameters.
            fit_adts(unsafe { &mut *raw.codecpar });
        }
    }
    Ok(output)
}

/// Newer encoders call 7.1 configuration 12, for which ADTS has no room. Older ones call the same channels 7.
fn fit_adts(aac: &mut ffi::AVCodecParameters) {
    if aac.extradata_size >= 2 {
        // SAFETY: within the parameters' own copy of the AudioSpecificConfig.
        let byte = unsafe { &mut *aac.extradata.add(1) };
        if *byte >> 3 & 15 == 12 {
            *byte = *byte & !(15 << 3) | 7 << 3;
        }
    }
}

/// FFmpeg knows a language in a MOV file by only one of its codes, and drops the other.
fn language_code(code: &str, muxer: &str) -> String {
    match Language::of(code).filter(|_| muxer == "mov") {
        Some(language) => match language.code() {
            "fra" => "fra",
            "swe" => "sve",
            _ => language.bibliographic_code(),
        }
        .into(),
        None => code.into(),
    }
}
