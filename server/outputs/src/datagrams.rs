//! Sends a transport stream in datagrams, which at a constant rate leave each at its own time.

use std::time::{Duration, Instant};

use lamina_media::Packet;
use lamina_model::time::Span;

use crate::connection::Wire;
use crate::replacing::Unfinished;
use crate::sink::{SideData, Sink};
use crate::ts::TransportStream;
use crate::ts::constant::ConstantRate;
use crate::ts::continuity::Continuity;
use crate::ts::packets::{DATAGRAM, NULL, SIZE};

/// How much later than the first a picture may come out of the encoder, and still be sent in good time.
const MARGIN: Span = Span::millis(200);
/// An edited stream that connects later than this starts afresh.
const GOES_ON_WITHIN: Duration = Duration::from_secs(1);
/// Sound that is further behind what was sent before an edit is on a new clock.
const MOST_SOUND_OVERLAP: Span = Span::millis(1000);

pub(crate) struct Datagrams {
    stream: TransportStream,
    to: Wire,
    continuity: Continuity,
    partial: Vec<u8>,
    /// Of the last packet of sound from the stream that it replaces, and of the last of all.
    inherited_sound_time: Option<Span>,
    sound_time: Option<Span>,
    is_paced: bool,
    /// For the next setting of the stream's clock.
    margin: Span,
    /// Which setting of the stream's clock is running, and since when.
    started: (u64, Instant),
}

impl Datagrams {
    /// Its pictures have been `held` for that long already.
    pub fn new(stream: TransportStream, to: Wire, is_paced: bool, held: Span) -> Self {
        let (margin, started) = ((MARGIN - held).max(Span::ZERO), (0, Instant::now()));
        Self {
            stream,
            to,
            continuity: Continuity::default(),
            partial: Vec::new(),
            inherited_sound_time: None,
            sound_time: None,
            is_paced,
            margin,
            started,
        }
    }

    pub fn go_on_from(&mut self, old: Unfinished) -> Result<(), String> {
        self.stream.tables.before = old.tables;
        if old.left_at.elapsed() > GOES_ON_WITHIN {
            return Ok(());
        }
        (self.continuity, self.partial) = (old.continuity, old.partial);
        (self.inherited_sound_time, self.sound_time) = (old.sound_time, old.sound_time);
        match (old.constant, &mut self.stream.constant) {
            (Some((old, due)), Some(constant)) if self.is_paced && old.has_begun() => {
                constant.go_on_from(old);
                (self.started, self.margin) = ((constant.starts, due - sent_for(constant)), MARGIN);
            }
            (None, None) => {}
            (old, _) => {
                self.send(&old.map_or_else(Vec::new, |(old, _)| old.into_unsent()), false)?;
                self.continuity.is_clock_new = true;
            }
        }
        Ok(())
    }

    /// Once its packets leave by the wall clock.
    fn paced(&self) -> Option<&ConstantRate> {
        self.stream.constant.as_ref().filter(|constant| self.is_paced && constant.has_begun())
    }

    /// With `fills`, null packets make up the last datagram, so that a picture's end does not wait for the next.
    fn send(&mut self, bytes: &[u8], fills: bool) -> Result<(), String> {
        for mut packet in bytes.as_chunks().0.iter().copied() {
            self.continuity.number(&mut packet);
            self.partial.extend(packet);
        }
        while fills && !self.partial.len().is_multiple_of(DATAGRAM) {
            self.partial.extend(NULL);
        }
        let whole = self.partial.len() / DATAGRAM * DATAGRAM;
        self.partial
            .drain(..whole)
            .as_slice()
            .chunks(DATAGRAM)
            .try_for_each(|datagram| self.to.send(datagram))
    }
}

fn sent_for(constant: &ConstantRate) -> Duration {
    Duration::from_secs_f64(constant.elapsed().seconds())
}

impl Drop for Datagrams {
    fn drop(&mut self) {
        let constant = self.stream.constant.take();
        self.to.health.replacing.leave_unfinished(Unfinished {
            left_at: Instant::now(),
            continuity: std::mem::take(&mut self.continuity),
            tables: self.stream.tables.latest(),
            sound_time: self.sound_time,
            partial: std::mem::take(&mut self.partial),
            constant: constant.map(|constant| {
                let due = self.started.1 + sent_for(&constant);
                (constant, due)
            }),
        });
    }
}

impl Sink for Datagrams {
    fn packet(&mut self, packet: Packet) -> Result<(), String> {
        if !packet.is_video() && !packet.is_subtitle() {
            // A new encoder's sound may begin before the old one's has ended.
            let is_sent = |last: Span| (Span::ZERO..MOST_SOUND_OVERLAP).contains(&(last - packet.time()));
            if self.inherited_sound_time.is_some_and(is_sent) {
                return Ok(());
            }
            self.sound_time = Some(packet.time());
        }
        let fills = packet.is_video() && self.stream.constant.is_none();
        let bytes = if self.is_paced {
            self.stream.push(packet, self.margin)
        } else {
            self.stream.write(Some(packet))
        }?;
        self.send(&bytes, fills)
    }

    fn side_data(&mut self, side_data: &SideData) {
        self.stream.side_data(side_data);
    }

    fn pace(&mut self) -> Result<Option<Duration>, String> {
        let Some(constant) = self.paced() else { return Ok(None) };
        let (starts, sent_for) = (constant.starts, sent_for(constant));
        if starts != self.started.0 {
            (self.started, self.margin) = ((starts, Instant::now()), MARGIN);
        }
        if let Some(early) = sent_for.checked_sub(self.started.1.elapsed()) {
            return Ok(Some(early));
        }
        let mut packets = 0..DATAGRAM / SIZE;
        let datagram = self.stream.pull(|_| packets.next().is_some());
        self.send(&datagram, false).map(|()| Some(Duration::ZERO))
    }

    fn has_queued(&self) -> bool {
        self.paced().is_some_and(ConstantRate::has_queued)
    }

    fn finish(&mut self) -> Result<(), String> {
        let bytes = self.stream.write(None)?;
        self.send(&bytes, true)
    }
}
