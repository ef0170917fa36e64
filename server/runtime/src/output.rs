//! Outputs. A frame passes two bounded queues, each drained by its own thread, so nothing here can hold up
//! a channel in real time: one to an encoder, and one from it to each destination.

mod breaks;
mod destination;
mod encoder;
mod file;
mod health;
mod hls;
mod interleave;
mod item;
mod recording;
mod recording_files;
mod rtp;
mod shift;
mod stream;
mod ts;
mod udp;
mod viewer;

use std::sync::Arc;

use lamina_model::settings::{Channel, Output};
use lamina_model::status::{OutputReport, OutputState, OutputStatus};

pub(crate) use self::breaks::Breaks;
use self::destination::Destination;
use self::encoder::{EncoderInput, EncoderLease};
pub(crate) use self::encoder::{Encoders, MixedFrame};
pub use self::hls::HlsFile;
pub(crate) use self::hls::{Closings, Numbering, Presentations, Run};
pub(crate) use self::item::{Done, Notes, TimedSplice};
pub(crate) use self::recording::{Recording, Recordings};
pub(crate) use self::ts::stream_pts;
pub use self::viewer::Viewer;
use crate::folder::Draft;
use crate::runtime::Shared;
use crate::{Error, OutputVitals, about};

/// An output whose workers run. It gets frames once it is started.
pub(crate) struct LiveOutput {
    pub settings: Output,
    applied_frame: u64,
    /// As clients were last told.
    told_state: OutputState,
    /// Until it is started.
    inputs: Vec<EncoderInput>,
    renditions: Vec<(EncoderLease, Destination)>,
    recording: Option<Recording>,
    pub hls: Option<Arc<Run>>,
    /// Why it has no renditions.
    failure: Option<String>,
}

/// Where an output goes on.
pub(crate) struct Place<'a> {
    pub shared: &'a Shared,
    pub channel_name: &'a str,
    pub channel: &'a Channel,
    pub name: &'a str,
    /// No client is there to be refused, so a recording takes the next free name and waits for room.
    pub is_unattended: bool,
}

impl LiveOutput {
    /// A recording's file is removed again unless its draft is kept.
    pub fn open(
        settings: Output,
        place: &Place,
        encoders: &mut Encoders,
    ) -> Result<(Self, Option<Draft>), Error> {
        let encodings = settings.encodings(place.channel)?;
        // An encoder may come to serve other outputs, and outlast this one.
        let about_encoders = about::channel(place.channel_name);
        let leased =
            encodings.iter().map(|encoding| encoders.lease(encoding)).collect::<Result<Vec<_>, _>>()?;
        drop(about_encoders);
        let _about = about::output(place.channel_name, place.name);
        let (leases, inputs): (Vec<_>, Vec<_>) = leased.into_iter().unzip();
        let (mut draft, mut recording, mut hls) = (None, None, None);
        let destinations = match &settings {
            Output::Stream(output) => {
                vec![stream::start(output, settings.transport(), &leases[0], place)?]
            }
            Output::File(output) => {
                let (destination, new_file) = file::start(output, settings.transport(), &leases[0], place)?;
                recording = Some(place.shared.being_written.add(
                    &output.path,
                    destination.writer(),
                    leases[0].shed_from(),
                ));
                draft = new_file;
                vec![destination]
            }
            Output::Hls(output) => {
                hls.insert(Run::open(output, encodings, place)?).start(&leases, place.channel.clock)?
            }
        };
        let (told_state, renditions) =
            (destinations[0].status().state, leases.into_iter().zip(destinations).collect());
        Ok((
            Self {
                settings,
                applied_frame: 0,
                told_state,
                inputs,
                renditions,
                recording,
                hls,
                failure: None,
            },
            draft,
        ))
    }

    /// One that keeps its settings, and sends nothing.
    pub fn failed(settings: Output, reason: String) -> Self {
        let (applied_frame, inputs, renditions, recording, hls) = Default::default();
        let (told_state, failure) = (OutputState::Failed, Some(reason));
        Self { settings, applied_frame, told_state, inputs, renditions, recording, hls, failure }
    }

    /// On the channel's thread, just before `frame`.
    pub fn start(&mut self, frame: u64, encoders: &mut Encoders) {
        self.applied_frame = frame;
        self.renditions.iter_mut().for_each(|(encoder, destination)| destination.attach(encoder));
        self.inputs.drain(..).for_each(|input| encoders.adopt(input));
    }

    /// Whether its state has changed since this was last asked.
    pub fn has_news(&mut self) -> bool {
        let state = self.status().state;
        std::mem::replace(&mut self.told_state, state) != state
    }

    /// As clients were last told.
    pub fn is_running(&self) -> bool {
        self.told_state == OutputState::Running
    }

    /// Or could not be opened.
    pub fn has_crashed(&self) -> bool {
        self.failure.is_some()
            || self
                .renditions
                .iter()
                .any(|(encoder, destination)| encoder.has_crashed() || destination.has_crashed())
    }

    pub fn vitals(&self) -> OutputVitals {
        let each = || self.renditions.iter();
        OutputVitals {
            encoding: each().fold(Default::default(), |sum, (encoder, _)| encoder.times().add_to(sum)),
            queues: [
                ("pictures", each().map(|(encoder, _)| encoder.queued()).sum()),
                ("packets", each().map(|(_, destination)| destination.queued()).sum()),
            ],
        }
    }

    /// Of a ladder, the sums, and the state of the rendition that is worst off.
    fn status(&self) -> OutputStatus {
        let each = self.renditions.iter().map(|(encoder, destination)| OutputStatus {
            dropped_frames: encoder.dropped_frames(),
            ..destination.status()
        });
        let sum = each.reduce(|sum, next| OutputStatus {
            bytes_sent: sum.bytes_sent + next.bytes_sent,
            bitrate: sum.bitrate + next.bitrate,
            dropped_frames: sum.dropped_frames + next.dropped_frames,
            dropped_packets: sum.dropped_packets + next.dropped_packets,
            ..if sum.state == OutputState::Running { next } else { sum }
        });
        let (error, last_error) = (self.failure.clone(), self.failure.clone());
        sum.unwrap_or(OutputStatus {
            state: OutputState::Failed,
            error,
            last_error,
            ..OutputStatus::default()
        })
    }

    pub fn report(&self, name: &str) -> OutputReport {
        let encoders = self.renditions.iter().map(|(encoder, _)| encoder.status()).collect();
        let status = OutputStatus { applied_frame: self.applied_frame, encoders, ..self.status() };
        OutputReport { name: name.into(), settings: self.settings.clone(), status }
    }

    /// Takes no frame from `frame` on. Unless it may come back, its HLS segments are deleted. The channel's
    /// thread may call this.
    pub fn close(self, frame: u64, may_return: bool) -> Option<Recording> {
        self.renditions.iter().for_each(|(_, destination)| destination.end_before(frame));
        self.hls.iter().filter(|_| !may_return).for_each(|run| run.retire());
        self.recording
    }
}
