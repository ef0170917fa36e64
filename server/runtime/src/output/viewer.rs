//! One client of `stream.ts`.

use std::io::{self, Write};
use std::time::Duration;

use lamina_media::{Encoding, Muxer};
use lamina_model::format::Raster;
use lamina_model::settings::{Audio, Channel, Preset, Video};

use super::destination::{Destination, Patience};
use super::encoder::{EncoderInput, EncoderLease, Encoders};
use crate::Error;

/// Chunks of at most 32 KiB.
const QUEUE: usize = 16;
/// A client that takes nothing for this long is cut off.
const GIVE_UP_AFTER: Duration = Duration::from_secs(30);

/// The stream runs for as long as this is kept.
pub struct Viewer {
    /// MPEG-TS, from a key frame on. It ends when the channel is removed or changes its format.
    pub chunks: flume::Receiver<Vec<u8>>,
    _destination: Destination,
}

impl Viewer {
    pub(crate) fn open(channel: &Channel, encoders: &mut Encoders) -> Result<(Self, EncoderInput), Error> {
        let (encoder, input) = encoders.lease(Encoding {
            raster: channel.raster(),
            audio_channels: channel.audio_channels,
            video: Video { preset: preset_for(&channel.raster()), ..Video::default() },
            audio: Audio::default(),
            file: None,
            for_viewers: true,
        })?;
        let (sender, chunks) = flume::bounded(QUEUE);
        let mut destination = Destination::start_once(Patience::Viewer, |_| {
            Muxer::stream(&encoder.streams(), Chunks { sender, _encoder: encoder.clone() })
                .map_err(|error| Error::Internal(error.to_string()))
        })?;
        destination.attach(&encoder);
        Ok((Self { chunks, _destination: destination }, input))
    }
}

/// Looking at a channel must not take the cores that it needs. Each step keeps x264 to about a third of them.
fn preset_for(raster: &Raster) -> Preset {
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as f64;
    match f64::from(raster.width * raster.height) * raster.rate.per_second() / cores {
        ..15e6 => Preset::Veryfast,
        ..22e6 => Preset::Superfast,
        _ => Preset::Ultrafast,
    }
}

struct Chunks {
    sender: flume::Sender<Vec<u8>>,
    /// Kept by the writer, since the connection of a client that has stalled may linger.
    _encoder: EncoderLease,
}

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sender.send_timeout(bytes.to_vec(), GIVE_UP_AFTER).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
