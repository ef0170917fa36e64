//! Writes a recording: one file, or a new one at each turn of the clock.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use lamina_media::{Muxer, Packet, Streams, Timing};
use lamina_model::encoding::Encoding;
use lamina_model::settings::{Container, FileOutput, Invalid, Transport};
use lamina_model::time::Span;

use super::Place;
use super::destination::{Destination, Patience};
use super::encoder::EncoderLease;
use super::health::{Counted, Health};
use super::interleave::Interleaver;
use super::item::{Notes, Sink, text};
use super::ts::TransportStream;
use crate::folder::Draft;
use crate::library::{Claim, Claims};
use crate::{Error, Folder};

const MB: u64 = 1 << 20;
const USUAL_RESERVE: u64 = 256 * MB;
const STAMP: &str = "%Y%m%dT%H%M%SZ";
/// A transport stream's clock runs ahead of its first picture, and cannot start below zero.
const TS_ROOM: Span = Span::millis(250);

/// Also returns the new file, which is removed again unless it is kept.
pub(super) fn start(
    settings: &FileOutput,
    transport: Transport,
    encoder: &EncoderLease,
    place: &Place,
) -> Result<(Destination, Option<Draft>), Error> {
    let (folder, claims, encoding) =
        (place.shared.recordings.clone(), place.shared.claims.clone(), encoder.encoding().clone());
    let (container, streams) = (encoding.file.expect("a file's encoding"), encoder.streams());
    if container != Container::Ts {
        // Its own header waits for its first frame, which is too late to refuse.
        Muxer::file(&streams, container, 0, Cursor::new(Vec::new()))
            .map_err(|error| Invalid::new("path", error))?;
    }
    let (is_segmented, target) = (settings.segment_s.is_some(), folder.join(&settings.path)?);
    let replaces = settings.overwrite && target.is_file();
    if replaces {
        claims.unless_in_use(&settings.path, &folder.find(&settings.path)?, || Ok(()))?;
    }
    // For segments, this only proves that they can be written.
    let (file, draft) = if replaces || is_segmented {
        folder.create_beside(&settings.path)
    } else {
        folder.create(&settings.path)
    }?;
    check_room(&file, settings).map_err(Error::conflict)?;
    let (kept, own) =
        if replaces { (None, Some(draft)) } else { (Some(draft).filter(|_| !is_segmented), None) };
    let first =
        (!is_segmented).then(|| (file, own, claims.claim(folder.find(&settings.path).into_iter().collect())));
    let (settings, epoch) = (settings.clone(), place.channel.epoch.unwrap_or_default());
    let destination = Destination::start_once(Patience::File, |health| {
        let (health, interleaver) = (health.clone(), Interleaver::new(encoding.tracks.len()));
        let (open, early, notes) = Default::default();
        Ok(Box::new(Recorder {
            settings,
            transport,
            encoding,
            streams,
            folder,
            claims,
            epoch,
            health,
            interleaver,
            first,
            open,
            early,
            notes,
        }))
    })?;
    Ok((destination, kept))
}

fn check_room(file: &File, settings: &FileOutput) -> Result<(), String> {
    let disk = rustix::fs::fstatvfs(file).map_err(text)?;
    let (free, size) = (disk.f_bavail * disk.f_frsize, disk.f_blocks * disk.f_frsize);
    let reserve = settings.reserve_mb.map_or(USUAL_RESERVE.min(size / 20), |reserve| u64::from(reserve) * MB);
    if free < reserve {
        return Err(format!(
            "the disk is down to its reserve of {} MB; free some space, or lower reserve_mb",
            reserve / MB
        ));
    }
    Ok(())
}

struct Recorder {
    settings: FileOutput,
    transport: Transport,
    encoding: Encoding,
    streams: Streams,
    folder: Folder,
    claims: Arc<Claims>,
    epoch: Timestamp,
    health: Arc<Health>,
    interleaver: Interleaver,
    /// The one file, until its first frame. With a draft, it then takes the place of another.
    first: Option<(File, Option<Draft>, Claim)>,
    open: Option<Open>,
    /// The sound's run-up, which comes before the first picture.
    early: Vec<Packet>,
    /// Until there is a file for them.
    notes: Notes,
}

struct Open {
    file: File,
    format: Format,
    period: u64,
    _claim: Claim,
}

enum Format {
    Muxed(Muxer),
    Ts(Box<TransportStream>),
}

impl Recorder {
    fn write(&mut self, packet: Packet) -> Result<(), String> {
        let period = packet.is_key_frame().then(|| self.encoding.key_frames.period(packet.frame()));
        if let Some(period) =
            period.filter(|&period| self.open.as_ref().is_none_or(|open| open.period != period))
        {
            self.close()?;
            self.open = Some(self.begin(packet.frame(), period)?);
            std::mem::take(&mut self.early).into_iter().try_for_each(|packet| self.write(packet))?;
        }
        let Some(open) = &mut self.open else {
            self.early.push(packet);
            return Ok(());
        };
        if packet.is_video() {
            check_room(&open.file, &self.settings)?;
        }
        match &mut open.format {
            Format::Muxed(muxer) => muxer.write(packet).map_err(text),
            Format::Ts(stream) => {
                stream.notes(&std::mem::take(&mut self.notes));
                Counted(&open.file, self.health.clone()).write_all(&stream.write(Some(packet))?).map_err(text)
            }
        }
    }

    fn begin(&mut self, frame: u64, period: u64) -> Result<Open, String> {
        let (file, claim) = match self.first.take() {
            Some((file, draft, claim)) => {
                let target = self.folder.join(&self.settings.path).map_err(text)?;
                draft.map_or(Ok(()), |draft| draft.rename(&target)).map_err(text)?;
                (file, claim)
            }
            None => self
                .create_segment(self.epoch + self.encoding.packing.raster.rate.due_after(frame))
                .map_err(text)?,
        };
        let format = match self.encoding.file.expect("a file's encoding") {
            Container::Ts => {
                let b_frames =
                    self.encoding.packing.raster.rate.span(self.encoding.b_frames.unwrap_or(2).min(2).into());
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
                let to = Counted(file.try_clone().map_err(text)?, self.health.clone());
                Format::Muxed(Muxer::file(&self.streams, container, frame, to).map_err(text)?)
            }
        };
        Ok(Open { file, format, period, _claim: claim })
    }

    fn create_segment(&self, start: Timestamp) -> Result<(File, Claim), Error> {
        // An epoch is rounded to the nanosecond.
        let start = start + Duration::from_micros(1);
        let (stem, extension) = self.settings.path.rsplit_once('.').expect("checked");
        let path = self.folder.unused_name(&format!("{stem}-{}.{extension}", start.strftime(STAMP)));
        let (file, draft) = self.folder.create(&path)?;
        draft.keep();
        let real = self.folder.find(&path)?;
        if let Some((keep_s, segment_s)) = self.settings.keep_s.zip(self.settings.segment_s) {
            let age = Duration::from_secs(u64::from(keep_s) + u64::from(segment_s));
            self.delete_segments(&real, start.checked_sub(age).unwrap_or_default());
        }
        Ok((file, self.claims.claim(vec![real])))
    }

    /// Those of this path that began no later than `until`, from earlier runs too. Nothing else is touched.
    fn delete_segments(&self, newest: &Path, until: Timestamp) {
        let name = Path::new(&self.settings.path).file_name().unwrap_or_default().to_string_lossy();
        let ((stem, extension), until) =
            (name.rsplit_once('.').expect("checked"), until.strftime(STAMP).to_string());
        let is_old = |name: &str| {
            let rest =
                name.strip_prefix(stem)?.strip_prefix('-')?.strip_suffix(extension)?.strip_suffix('.')?;
            let (stamp, count) = rest.split_once('-').unwrap_or((rest, "1"));
            jiff::civil::DateTime::strptime(STAMP, stamp).ok().and(count.parse::<u32>().ok())?;
            Some(stamp <= until.as_str())
        };
        for entry in newest.parent().into_iter().flat_map(fs::read_dir).flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            // One that is being played goes next time.
            let _ = (is_old(&name) == Some(true))
                .then(|| self.claims.unless_in_use(&name, &path, || fs::remove_file(&path)));
        }
    }

    fn close(&mut self) -> Result<(), String> {
        let Some(Open { file, mut format, .. }) = self.open.take() else { return Ok(()) };
        match &mut format {
            Format::Muxed(muxer) => muxer.finish().map_err(text),
            Format::Ts(stream) => {
                Counted(&file, self.health.clone()).write_all(&stream.write(None)?).map_err(text)
            }
        }
    }
}

impl Sink for Recorder {
    fn packet(&mut self, packet: Packet) -> Result<(), String> {
        let written =
            self.interleaver.push(Some(packet)).into_iter().try_for_each(|packet| self.write(packet));
        // Nothing more goes into a file that has failed.
        written.inspect_err(|_| self.interleaver = Interleaver::new(0))
    }

    fn notes(&mut self, notes: &Notes) {
        if self.transport.scte35 {
            self.notes.announced.extend(notes.announced.iter().cloned());
        }
    }

    fn finish(&mut self) -> Result<(), String> {
        let written = self.interleaver.push(None).into_iter().try_for_each(|packet| self.write(packet));
        written.and(self.close())
    }
}
