//! Outputs. A frame passes two bounded queues, each drained by its own thread, so nothing here can hold up
//! a channel in real time: one to an encoder, and one from it to each destination.

mod destination;
mod encoder;
mod recording;
mod udp;
mod viewer;

use lamina_media::{Encoding, Muxer};
use lamina_model::settings::{Channel, Invalid, Output};
use lamina_model::status::{OutputReport, OutputState, OutputStatus};

use self::destination::{Counted, Destination, Patience};
use self::encoder::{EncoderInput, EncoderLease};
pub(crate) use self::encoder::{Encoders, MixedFrame};
pub(crate) use self::recording::{Recording, Recordings};
pub use self::viewer::Viewer;
use crate::Error;
use crate::folder::Draft;
use crate::runtime::Shared;

/// An output whose workers run. It gets frames once it is started.
pub(crate) struct LiveOutput {
    pub settings: Output,
    applied_frame: u64,
    /// As clients were last told.
    told_state: OutputState,
    /// Until it is started.
    input: Option<EncoderInput>,
    encoder: EncoderLease,
    destination: Destination,
    recording: Option<Recording>,
}

impl LiveOutput {
    /// A recording's file is removed again unless its draft is kept.
    pub fn open(
        settings: Output,
        channel: &Channel,
        encoders: &mut Encoders,
        shared: &Shared,
    ) -> Result<(Self, Option<Draft>), Error> {
        let (video, audio, file) = match &settings {
            Output::Stream(stream) => (stream.video, stream.audio, None),
            Output::File(file) => (file.video, file.audio, Some(file.container()?)),
        };
        let (raster, audio_channels) = (channel.raster(), channel.audio_channels);
        let (encoder, input) =
            encoders.lease(Encoding { raster, audio_channels, video, audio, file, for_viewers: false })?;
        let streams = encoder.streams();
        let (destination, draft) = match &settings {
            Output::Stream(stream) => {
                let (address, bitrate) = (stream.address()?, video.bitrate_for(&raster));
                let connect = move |counted: Counted| {
                    let socket = udp::Sender::open(&address, bitrate)
                        .map_err(|error| format!("{}: {error}", address.host_and_port))?;
                    Muxer::stream(&streams, counted.wrap(socket)).map_err(|error| error.to_string())
                };
                (Destination::start(Patience::Stream, connect)?, None)
            }
            Output::File(recording) => {
                let (file, draft) = shared.recordings.create(&recording.path)?;
                let container = recording.container()?;
                let start = |counted: Counted| {
                    Muxer::file(&streams, container, counted.wrap(file))
                        .map_err(|error| Invalid::new("path", error).into())
                };
                (Destination::start_once(Patience::File, start)?, Some(draft))
            }
        };
        let recording = match &settings {
            Output::File(file) => {
                Some(shared.being_written.add(&file.path, destination.writer(), encoder.shed_from()))
            }
            Output::Stream(_) => None,
        };
        let (told_state, input) = (destination.status().state, Some(input));
        Ok((Self { settings, applied_frame: 0, told_state, input, encoder, destination, recording }, draft))
    }

    /// On the channel's thread, just before `frame`.
    pub fn start(&mut self, frame: u64, encoders: &mut Encoders) {
        self.applied_frame = frame;
        self.destination.attach(&self.encoder);
        self.input.take().into_iter().for_each(|input| encoders.adopt(input));
    }

    /// Whether its state has changed since this was last asked.
    pub fn has_news(&mut self) -> bool {
        let state = self.destination.status().state;
        std::mem::replace(&mut self.told_state, state) != state
    }

    pub fn report(&self, name: &str) -> OutputReport {
        let status = OutputStatus {
            applied_frame: self.applied_frame,
            dropped_frames: self.encoder.dropped_frames(),
            ..self.destination.status()
        };
        OutputReport { name: name.into(), settings: self.settings.clone(), status }
    }

    /// Takes no more frames. The channel's thread may call this.
    pub fn close(self) -> Option<Recording> {
        self.recording
    }
}
