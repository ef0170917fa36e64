//! Finds senders, and receives from one.

use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};
use std::slice;
use std::time::{Duration, Instant};

use lamina_model::color::Range;
use lamina_model::packets::{Coding, Decode, Discovered, FeedPacket, PacketSource, StudioFormat, interleave};
use lamina_model::picture::{Alpha, Components, PictureFormat};
use lamina_model::settings::Tally;
use lamina_model::time::Span;
use parking_lot::Mutex;

use crate::runtime::{
    AudioFrame, Handle, INTERLEAVED_FIELDS, Lamps, ReceiverSettings, Runtime, Source, TICKS_PER_SECOND, UYVY,
    VideoFrame, runtime,
};

/// With this, fields come woven. The formats that keep alpha in 4:2:2 would deliver them one by one.
const UYVY_OR_RGBA: i32 = 3;
const HIGHEST_BANDWIDTH: i32 = 100;

/// The senders that are known so far, and how long it has been searching. It goes on from the first call.
pub fn discovered() -> Result<(Vec<Discovered>, Duration), String> {
    static FINDER: Mutex<Option<(Handle, Instant)>> = Mutex::new(None);
    let (runtime, mut finder, mut count) = (runtime()?, FINDER.lock(), 0);
    // SAFETY: null asks for the defaults. The list and its texts last until the next call, which the lock holds off.
    unsafe {
        let (finder, began) = match &mut *finder {
            Some(finder) => finder,
            none => none.insert((Handle::new((runtime.find_create_v2)(null()), "a finder")?, Instant::now())),
        };
        let sources = (runtime.find_get_current_sources)(finder.0, &mut count);
        let text = |text: *const c_char| {
            text.as_ref().map_or(String::new(), |text| CStr::from_ptr(text).to_string_lossy().into())
        };
        let sender = |source: &Source| Discovered {
            name: text(source.name),
            addresses: text(source.address).parse().into_iter().collect(),
        };
        Ok(((0..count as usize).map(|index| sender(&*sources.add(index))).collect(), began.elapsed()))
    }
}

pub struct Receiver {
    runtime: &'static Runtime,
    handle: Handle,
}

impl Receiver {
    /// By its full name, or else by its address.
    pub fn connect(Discovered { name, addresses }: &Discovered) -> Result<Self, String> {
        let (runtime, address) =
            (runtime()?, addresses.first().filter(|_| name.is_empty()).map(ToString::to_string));
        let [name, address] =
            [name.clone(), address.unwrap_or_default()].map(|text| CString::new(text).unwrap_or_default());
        let pointer = |text: &CStr| if text.is_empty() { null() } else { text.as_ptr() };
        let settings = ReceiverSettings {
            source: Source { name: pointer(&name), address: pointer(&address) },
            color_format: UYVY_OR_RGBA,
            bandwidth: HIGHEST_BANDWIDTH,
            allows_fields: true,
            name: c"Lamina".as_ptr(),
        };
        // SAFETY: it copies the settings.
        let instance = unsafe { (runtime.recv_create_v3)(&settings) };
        Ok(Self { runtime, handle: Handle::new(instance, "a receiver")? })
    }
}

fn packet(timestamp: i64, timecode: i64, (coding, bytes): (Coding, Vec<u8>)) -> FeedPacket {
    // Old senders have no timestamp.
    let ticks = if timestamp == i64::MAX { timecode } else { timestamp };
    FeedPacket { stamp: Span::ticks(ticks, 1, TICKS_PER_SECOND), coding, is_key: true, bytes }
}

/// # Safety
/// The runtime has just filled it in.
unsafe fn picture(frame: &VideoFrame) -> Result<(Coding, Vec<u8>), String> {
    let mut format = StudioFormat::described(frame.size, frame.rate, frame.display_aspect)?;
    format.is_interlaced = frame.scan == INTERLEAVED_FIELDS;
    let picture = &mut format.picture;
    let (name, pixel_bytes) = match &frame.four_cc {
        &UYVY => ("uyvy", 2),
        b"RGBA" | b"RGBX" => {
            (picture.components, picture.color.range) = (Components::Rgb, Range::Full);
            picture.alpha = if frame.four_cc[3] == b'A' { Alpha::Straight } else { Alpha::Opaque };
            ("rgba", 4)
        }
        other => {
            return Err(format!("its picture comes as {}, which cannot be played", other.escape_ascii()));
        }
    };
    let row_bytes = pixel_bytes * picture.width as usize;
    let stride = row_bytes.max(frame.stride.max(0) as usize);
    // SAFETY: it has that many rows, that far apart.
    let rows = (0..picture.height as usize)
        .map(|y| unsafe { slice::from_raw_parts(frame.data.add(y * stride), row_bytes) });
    let bytes = Vec::from_iter(rows).concat();
    Ok((Coding::Studio(name, format), bytes))
}

/// # Safety
/// The runtime has just filled it in.
unsafe fn sound(frame: &AudioFrame) -> Result<(Coding, Vec<u8>), String> {
    let (sample_rate @ 8000..=384_000, channels @ 1..=64, samples @ 1..) =
        (frame.sample_rate, frame.channels, frame.samples)
    else {
        return Err("its sound is in a format that cannot be played".into());
    };
    // SAFETY: it has that many audio channels, that far apart.
    let channel = |index| unsafe {
        Some(slice::from_raw_parts(
            frame.data.cast::<u8>().offset((index * frame.channel_stride) as isize),
            4 * samples as usize,
        ))
    };
    let planes = Vec::from_iter((0..channels).map(channel));
    Ok((
        Coding::Pcm { sample_rate: sample_rate as u32, channels: planes.len() },
        interleave(&planes, samples as usize),
    ))
}

/// Sorts UYVY or RGBA into planes.
fn unpack(bytes: &[u8], format: &PictureFormat, picture: &mut [u8]) -> Result<(), String> {
    let places: &[_] = if format.components == Components::Rgb {
        &[(0, 4), (1, 4), (2, 4), (3, 4)]
    } else {
        &[(1, 2), (0, 4), (2, 4)]
    };
    for (plane, &(first, step)) in format.planes().zip(places) {
        for (y, row) in bytes.chunks(bytes.len() / plane.height).enumerate() {
            picture[plane.row(y)]
                .iter_mut()
                .zip(row.chunks_exact(step))
                .for_each(|(to, pixel)| *to = pixel[first]);
        }
    }
    Ok(())
}

impl PacketSource for Receiver {
    fn next(&mut self, within: Duration) -> Result<Option<FeedPacket>, String> {
        let (Self { runtime, handle: Handle(receiver) }, (mut video, mut audio)) = (self, Default::default());
        // SAFETY: the receiver is live. Each frame is copied before it is given back.
        unsafe {
            match (runtime.recv_capture_v2)(
                *receiver,
                &mut video,
                &mut audio,
                null_mut(),
                within.as_millis() as u32,
            ) {
                1 => {
                    let copy = picture(&video);
                    (runtime.recv_free_video_v2)(*receiver, &video);
                    Ok(Some(packet(video.timestamp, video.timecode, copy?)))
                }
                2 => {
                    let copy = sound(&audio);
                    (runtime.recv_free_audio_v2)(*receiver, &audio);
                    Ok(Some(packet(audio.timestamp, audio.timecode, copy?)))
                }
                4 => Err("the connection has been lost".into()),
                _ => Ok(None),
            }
        }
    }

    fn decoder(&self) -> Option<Decode> {
        Some(unpack)
    }

    fn show_tally(&mut self, tally: Tally) {
        let lamps = Lamps { on_program: tally == Tally::Program, on_preview: tally == Tally::Preview };
        // SAFETY: the receiver is live.
        unsafe { (self.runtime.recv_set_tally)(self.handle.0, &lamps) };
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { (self.runtime.recv_destroy)(self.handle.0) }
    }
}
