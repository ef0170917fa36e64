//! One browser that watches over WebRTC.

use std::sync::Arc;

use lamina_media::Packet;
use lamina_model::Error;
use lamina_model::encoding::Encoding;
use lamina_model::time::Span;

use crate::destination::{Destination, DestinationKind};
use crate::encoder::{EncoderInput, EncoderLease};
use crate::encoders::EncoderPool;
use crate::sink::Sink;

/// Packets come for as long as this is kept.
pub struct WebViewer(Destination);

impl WebViewer {
    /// `send` is told whether a packet is a picture, and its time. `ticket` lets the channel count its viewers.
    pub fn open(
        encoding: &Encoding,
        encoders: &mut EncoderPool,
        ticket: Arc<()>,
        send: impl Fn(bool, Span, Vec<u8>) + Send + 'static,
    ) -> Result<(Self, Arc<EncoderInput>), Error> {
        let (encoder, input) = encoders.lease(encoding, false)?;
        let sink = Frames {
            send,
            parameter_sets: encoder.streams().parameter_sets(),
            _kept: (encoder.clone(), ticket),
        };
        let mut destination = Destination::start_once(DestinationKind::Viewer, |_| Ok(Box::new(sink)))?;
        encoder.attach(&mut destination);
        Ok((Self(destination), input))
    }

    pub fn ask_for_key_frame(&self) {
        self.0.ask_for_key_frame();
    }

    /// The channel has been removed, or has changed its format.
    pub fn is_over(&self) -> bool {
        !self.0.writer().is_running()
    }
}

struct Frames<F> {
    send: F,
    parameter_sets: Vec<u8>,
    _kept: (EncoderLease, Arc<()>),
}

impl<F: Fn(bool, Span, Vec<u8>) + Send> Sink for Frames<F> {
    fn packet(&mut self, packet: Packet) -> Result<(), String> {
        let header = if packet.is_key_frame() { &self.parameter_sets[..] } else { &[] };
        (self.send)(packet.is_video(), packet.time(), [header, packet.bytes()].concat());
        Ok(())
    }

    fn finish(&mut self) -> Result<(), String> {
        Ok(())
    }
}
