//! Puts packets into a container. The bytes go to a Rust writer, so FFmpeg opens no file or socket.

use std::io::{Seek, Write};

use ffmpeg_next::format::context::{Output, StreamIo};
use ffmpeg_next::{Dictionary, Rational, format};
use lamina_model::settings::Container;

use super::encoder::VIDEO;
use super::video::BUFFER_MS;
use super::{Packet, Streams};
use crate::Error;
use crate::error::Doing;

pub struct Muxer {
    output: Output,
    /// For each stream: the encoder's time base, and the container's.
    time_bases: Vec<(Rational, Rational)>,
}

impl Muxer {
    /// A transport stream that is written out packet by packet.
    pub fn stream(streams: &Streams, to: impl Write + Send + 'static) -> Result<Self, Error> {
        Self::new(streams, StreamIo::from_write(to).doing("starting the stream")?, Container::Ts, true)
    }

    pub fn file(
        streams: &Streams,
        container: Container,
        to: impl Write + Seek + Send + 'static,
    ) -> Result<Self, Error> {
        Self::new(streams, StreamIo::from_write_seek(to).doing("starting the file")?, container, false)
    }

    fn new(streams: &Streams, io: StreamIo, container: Container, is_live: bool) -> Result<Self, Error> {
        let (name, mut options) = match container {
            Container::Mp4 => ("mp4", Dictionary::from_iter([("movflags", "+write_colr")])),
            Container::Matroska => ("matroska", Dictionary::new()),
            // How far the clock runs ahead of the pictures. A library caller would get none.
            Container::Ts => {
                ("mpegts", Dictionary::from_iter([("max_delay", &*(BUFFER_MS * 1000).to_string())]))
            }
        };
        options.set("flush_packets", if is_live { "1" } else { "0" });
        if is_live {
            options.set("pes_payload_size", "0");
        }
        let start = || {
            let mut output = format::output_to_stream(io, None, Some(name))?;
            output.set_metadata(Dictionary::from_iter(
                [("service_provider", "Lamina"), ("service_name", "Lamina")]
                    .into_iter()
                    .filter(|_| container == Container::Ts),
            ));
            for (index, (parameters, time_base)) in streams.0.iter().enumerate() {
                let mut stream = output.add_stream(None::<ffmpeg_next::Codec>)?;
                stream.set_parameters(parameters.clone());
                stream.set_time_base(*time_base);
                if index == VIDEO {
                    stream.set_avg_frame_rate(time_base.invert());
                    // SAFETY: copies between fields of a live stream. Muxers read the stream's, not the codec's.
                    unsafe {
                        (*stream.as_mut_ptr()).sample_aspect_ratio =
                            (*parameters.as_ptr()).sample_aspect_ratio
                    };
                }
            }
            output.write_header_with(options)?;
            let time_bases = streams
                .0
                .iter()
                .zip(output.streams())
                .map(|((_, from), to)| (*from, to.time_base()))
                .collect();
            Ok(Self { output, time_bases })
        };
        start().doing("writing the header")
    }

    pub fn write(&mut self, Packet { mut inner }: Packet) -> Result<(), Error> {
        let (from, to) = self.time_bases[inner.stream()];
        inner.rescale_ts(from, to);
        inner.write_interleaved(&mut self.output).doing("writing")
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.output.write_trailer().doing("finishing")
    }
}
