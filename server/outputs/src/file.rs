//! Writes a recording: one file, or a new one at each turn of the clock. When the disk is full or refuses, it completes
//! its file and leaves out what comes, and then goes on in a new file from a key frame.

use std::fs::File;
use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use lamina_library::{Claim, Reservation};
use lamina_media::{Muxer, Packet, Streams, Timing};
use lamina_model::Error;
use lamina_model::encoding::Encoding;
use lamina_model::settings::{Container, FileOutput, Invalid, Transport};
use lamina_model::status::OutputState;
use lamina_model::time::Span;
use lamina_model::timecode::time_of_day;

use crate::destination::{Destination, DestinationKind};
use crate::encoder::EncoderLease;
use crate::health::{Counted, Health};
use crate::interleave::Interleaver;
use crate::place::Place;
use crate::push::uploads::{Target, Unfinished};
use crate::recording_files::{Files, NewFile};
use crate::sink::{SideData, Sink, error_text};
use crate::ts::TransportStream;

/// A transport stream's clock runs ahead of its first picture, and cannot start below zero.
const TS_ROOM: Span = Span::millis(250);

/// Also returns the new file, which is removed again unless it is kept.
pub(crate) fn start(
    (settings, target): (&FileOutput, Option<Arc<Target>>),
    transport: Transport,
    encoder: &EncoderLease,
    place: &Place,
) -> Result<(Destination, Option<Reservation>), Error> {
    let (encoding, streams) = (encoder.encoding().clone(), encoder.streams());
    let container = encoding.file.expect("a file's encoding");
    if container != Container::Ts {
        // Its own header waits for its first frame, which is too late to refuse.
        Muxer::file(&streams, container, 0, Cursor::new(Vec::new()))
            .map_err(|error| Invalid::new("path", error))?;
    }
    let ((files, reservation), epoch) =
        (Files::open(settings, target, place)?, place.channel.epoch.unwrap_or_default());
    let destination = Destination::start_once(DestinationKind::File, |health| {
        files.first_path().into_iter().for_each(|path| health.set_file(path));
        let (health, interleaver) = (health.clone(), Interleaver::new(encoding.tracks.len()));
        let (open, paused_until, refusal, early, side_data) = Default::default();
        Ok(Box::new(Recorder {
            files,
            transport,
            encoding,
            streams,
            epoch,
            health,
            interleaver,
            open,
            paused_until,
            refusal,
            early,
            side_data,
            time_zone: None,
        }))
    })?;
    Ok((destination, reservation))
}

struct Recorder {
    files: Files,
    transport: Transport,
    encoding: Encoding,
    streams: Streams,
    epoch: Timestamp,
    health: Arc<Health>,
    interleaver: Interleaver,
    open: Option<Open>,
    /// The frame from which it tries the disk again.
    paused_until: Option<u64>,
    /// Why the disk has failed the latest file. Any other error is final, since a new file would meet it too.
    refusal: Arc<OnceLock<String>>,
    /// The sound's run-up, which comes before the first picture.
    early: Vec<Packet>,
    /// Until there is a file for them.
    side_data: SideData,
    /// The schedule's.
    time_zone: Option<TimeZone>,
}

struct Open {
    path: String,
    disk: Disk,
    format: Format,
    period: u64,
    claim: Claim,
    upload: Option<Unfinished>,
}

enum Format {
    Muxed(Muxer),
    Ts(Box<TransportStream>),
}

/// A file that notes why it could not be written, which a muxer's own error does not tell.
#[derive(Clone)]
struct Disk(Arc<File>, Arc<OnceLock<String>>);

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .write(bytes)
            .inspect_err(|error| drop(self.1.set(format!("the disk cannot be written: {error}"))))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Disk {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl Recorder {
    fn write_or_pause(&mut self, packet: Packet) -> Result<(), String> {
        if self.paused_until.is_some_and(|until| !packet.is_key_frame() || packet.frame() < until) {
            self.health.count_drop();
            self.side_data = SideData::default();
            return Ok(());
        }
        let rate = self.encoding.packing.raster.rate;
        let next_try = ((packet.time().seconds() + 1.0) * rate.per_second()) as u64;
        let written = self.write(packet);
        let Some(reason) = self.refusal.get().cloned() else { return written };
        // It may well fail too.
        let _ = self.close();
        (self.paused_until, self.refusal, self.early) = (Some(next_try), Arc::default(), Vec::new());
        self.health.set(OutputState::Failed, Some(reason));
        Ok(())
    }

    fn refused(&self, reason: String) -> String {
        self.refusal.get_or_init(|| reason).clone()
    }

    fn write(&mut self, packet: Packet) -> Result<(), String> {
        let period = packet.is_key_frame().then(|| self.encoding.key_frames.period(packet.frame()));
        if let Some(period) =
            period.filter(|&period| self.open.as_ref().is_none_or(|open| open.period != period))
        {
            self.close()?;
            self.begin(packet.frame(), period)?;
            std::mem::take(&mut self.early).into_iter().try_for_each(|packet| self.write(packet))?;
        }
        if let Some(open) = self.open.as_ref().filter(|_| packet.is_video()) {
            self.files.check_room(&open.disk.0, false).map_err(|reason| self.refused(reason))?;
        }
        let Some(open) = &mut self.open else {
            self.early.push(packet);
            return Ok(());
        };
        match &mut open.format {
            Format::Muxed(muxer) => muxer.write(packet).map_err(error_text),
            Format::Ts(stream) => {
                stream.side_data(&std::mem::take(&mut self.side_data));
                Counted(&mut open.disk, self.health.clone())
                    .write_all(&stream.write(Some(packet))?)
                    .map_err(error_text)
            }
        }
    }

    fn begin(&mut self, frame: u64, period: u64) -> Result<(), String> {
        let start = self.epoch + self.encoding.packing.raster.rate.due_after(frame);
        let new = self.files.next(start, self.paused_until.is_some());
        let NewFile { path, file, claim } = new.map_err(|reason| self.refused(reason))?;
        let disk = Disk(file.into(), self.refusal.clone());
        match self.format(frame, disk.clone()) {
            Ok(format) => {
                self.health.set_file(path.clone());
                if self.paused_until.take().is_some() {
                    self.health.set(OutputState::Running, None);
                }
                let upload = self.files.expect_upload(&path, start);
                self.open = Some(Open { path, disk, format, period, claim, upload });
                Ok(())
            }
            Err(error) => {
                drop(claim);
                self.files.delete(&path);
                Err(error)
            }
        }
    }

    fn format(&self, frame: u64, disk: Disk) -> Result<Format, String> {
        Ok(match self.encoding.file.expect("a file's encoding") {
            Container::Ts => {
                let b_frames =
                    self.encoding.picture_rate().span(self.encoding.b_frames.unwrap_or(2).min(2).into());
                let lead =
                    Span::millis(i64::from(self.encoding.delay_ms()) + (b_frames.seconds() * 1e3) as i64)
                        + TS_ROOM;
                Format::Ts(Box::new(TransportStream::new(
                    &self.streams,
                    &self.encoding,
                    &self.transport,
                    Timing { zero: frame, lead },
                )?))
            }
            container => {
                let to = Counted(disk, self.health.clone());
                let start = self.epoch + self.encoding.packing.raster.rate.due_after(frame);
                let zone = self.time_zone.clone().unwrap_or(TimeZone::UTC);
                let timecode = time_of_day(start, &zone, self.encoding.picture_rate());
                let muxer =
                    Muxer::file_with_timecode(&self.streams, container, (frame, timecode.as_deref()), to);
                Format::Muxed(muxer.map_err(error_text)?)
            }
        })
    }

    fn close(&mut self) -> Result<(), String> {
        let Some(Open { path, mut disk, mut format, claim, upload, .. }) = self.open.take() else {
            return Ok(());
        };
        let closed = match &mut format {
            Format::Muxed(muxer) => muxer.finish().map_err(error_text),
            Format::Ts(stream) => stream.write(None).and_then(|rest| {
                Counted(&mut disk, self.health.clone()).write_all(&rest).map_err(error_text)
            }),
        };
        drop(claim);
        // A disk that refuses every try must not gain a file for each.
        if disk.0.metadata().is_ok_and(|facts| facts.len() == 0) {
            self.files.delete(&path);
        }
        drop((format, upload));
        closed
    }
}

impl Sink for Recorder {
    fn packet(&mut self, packet: Packet) -> Result<(), String> {
        let written = self
            .interleaver
            .push(Some(packet))
            .into_iter()
            .try_for_each(|packet| self.write_or_pause(packet));
        // Nothing more goes into a file that has failed.
        written.inspect_err(|_| self.interleaver = Interleaver::new(0))
    }

    fn side_data(&mut self, side_data: &SideData) {
        self.time_zone.clone_from(&side_data.time_zone);
        if self.transport.scte35 {
            self.side_data.frame = side_data.frame;
            self.side_data.announced.extend(side_data.announced.iter().cloned());
        }
    }

    fn finish(&mut self) -> Result<(), String> {
        let written =
            self.interleaver.push(None).into_iter().try_for_each(|packet| self.write_or_pause(packet));
        written.and(self.close()).map_err(|error| self.refusal.get().cloned().unwrap_or(error))
    }
}
