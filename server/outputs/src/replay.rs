//! Keeps a channel's latest frames on the disk, for replays.

use std::collections::VecDeque;
use std::sync::Arc;

use lamina_library::{PartFormat, PartWriter, ReplayFolder};
use lamina_media::Packet;
use lamina_model::Error;
use lamina_model::settings::ReplayOutput;
use lamina_model::status::Kept;
use lamina_model::time::Span;

use crate::destination::Destination;
use crate::encoder::EncoderLease;
use crate::health::Health;
use crate::place::Place;
use crate::sink::{Sink, error_text};

/// A buffer is this many parts, so it holds at most a twentieth more than it must.
const PARTS: i64 = 20;
const LONGEST_PART: Span = Span::millis(60_000);
/// A picture that is further behind its sound has been shed.
const MOST_FRAMES_BEHIND: usize = 8;

pub(crate) fn start(
    output: &ReplayOutput,
    folder: ReplayFolder,
    encoder: &EncoderLease,
    place: &Place,
) -> Result<Destination, Error> {
    let (encoding, keep) = (encoder.encoding(), Span::from_seconds(output.keep_s.into()));
    let format = PartFormat {
        epoch: place.channel.epoch.unwrap_or_default(),
        rate: encoding.packing.raster.rate,
        first_frame: 0,
        codec: encoder.streams().kept_codec(),
        layout: encoding.tracks[0].format.layout,
        audio_channels: encoding.tracks[0].coded_channels(),
    };
    // As a stream is, it is begun again after an error, such as a full disk.
    Destination::start(true, move |health: &Arc<Health>, _: Option<&_>| {
        let (folder, format, health, (part, pictures, sounds, kept_from)) =
            (folder.clone(), format.clone(), health.clone(), Default::default());
        Ok(Box::new(Parts { folder, keep, format, health, part, pictures, sounds, kept_from })
            as Box<dyn Sink>)
    })
}

struct Parts {
    folder: ReplayFolder,
    keep: Span,
    /// That of the part.
    format: PartFormat,
    health: Arc<Health>,
    /// With the frame that it takes next.
    part: Option<(PartWriter, u64)>,
    /// Each waits for the other of its frame. Every frame has a packet of sound.
    pictures: VecDeque<Packet>,
    sounds: VecDeque<Packet>,
    kept_from: Option<jiff::Timestamp>,
}

impl Parts {
    fn write(&mut self, frame: u64, picture: Option<Packet>, sound: &Packet) -> std::io::Result<()> {
        let (bytes, is_key) =
            picture.as_ref().map_or((&[][..], false), |picture| (picture.bytes(), picture.is_key_frame()));
        let length = self.format.time_of(frame) - self.format.time_of(self.format.first_frame);
        let is_full = is_key && length >= (self.keep / PARTS).min(LONGEST_PART).max(Span::millis(1000));
        self.part.take_if(|(_, next)| *next != frame || is_full);
        if self.part.is_none() && is_key {
            self.format.first_frame = frame;
            self.part = Some((self.folder.create(&self.format, self.keep)?, frame));
            self.kept_from = self.folder.held().map(|held| held.start.into());
        }
        let Some((writer, next)) = &mut self.part else { return Ok(()) };
        writer.add((bytes, is_key), sound.bytes())?;
        *next += 1;
        let from = *self.kept_from.get_or_insert(self.format.time_of(frame).into());
        self.health.set_kept(Kept { from, until: self.format.time_of(frame + 1).into() });
        self.health.count_bytes(bytes.len() + sound.bytes().len());
        Ok(())
    }
}

impl Sink for Parts {
    fn packet(&mut self, packet: Packet) -> Result<(), String> {
        if packet.is_video() { &mut self.pictures } else { &mut self.sounds }.push_back(packet);
        while let Some(sound) = self.sounds.front() {
            let frame = (sound.time().seconds() * self.format.rate.per_second()).round() as u64;
            self.pictures.retain(|picture| picture.frame() >= frame);
            if self.pictures.is_empty() && self.sounds.len() <= MOST_FRAMES_BEHIND {
                break;
            }
            let (picture, sound) =
                (self.pictures.pop_front_if(|picture| picture.frame() == frame), self.sounds.pop_front());
            sound.map_or(Ok(()), |sound| self.write(frame, picture, &sound)).map_err(error_text)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), String> {
        Ok(())
    }
}
