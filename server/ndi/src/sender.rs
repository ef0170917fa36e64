//! Hands a channel's frames to the runtime, which encodes and sends them.

use std::ffi::CString;
use std::ptr::null;

use lamina_model::packets::{StudioFrame, StudioSender};
use lamina_model::picture::PictureFormat;
use lamina_model::settings::Tally;
use lamina_model::time::SAMPLE_RATE;

use crate::runtime::{
    AudioFrame, Handle, INTERLEAVED_FIELDS, Lamps, PROGRESSIVE, Runtime, SenderSettings, TICKS_PER_SECOND,
    UYVA, UYVY, VideoFrame, runtime,
};

pub struct Sender {
    runtime: &'static Runtime,
    handle: Handle,
    /// Kept from frame to frame.
    packed: Vec<u8>,
}

impl Sender {
    pub fn open(name: &str) -> Result<Self, String> {
        let (runtime, name) = (runtime()?, CString::new(name).unwrap_or_default());
        // The channel keeps the time.
        let settings =
            SenderSettings { name: name.as_ptr(), groups: null(), clocks_video: false, clocks_audio: false };
        // SAFETY: it copies the settings.
        let handle = Handle::new(unsafe { (runtime.send_create)(&settings) }, "a sender of that name")?;
        Ok(Self { runtime, handle, packed: Vec::new() })
    }

    /// As UYVY, and then any alpha.
    fn pack(&mut self, picture: &[u8], format: &PictureFormat) {
        let planes = Vec::from_iter(format.planes());
        let row = |plane: usize, y| &picture[planes[plane].row(y)][..planes[plane].width];
        self.packed.clear();
        for y in 0..format.height as usize {
            let pairs = row(0, y).as_chunks::<2>().0.iter().zip(row(1, y).iter().zip(row(2, y)));
            self.packed.extend(pairs.flat_map(|(luma, (&cb, &cr))| [cb, luma[0], cr, luma[1]]));
        }
        (0..planes.get(3).map_or(0, |alpha| alpha.height)).for_each(|y| self.packed.extend(row(3, y)));
    }
}

impl StudioSender for Sender {
    fn send(&mut self, frame: &StudioFrame) -> usize {
        let (format, timecode, sound) =
            (&frame.format, frame.stamp.to_ticks(TICKS_PER_SECOND), frame.sound.concat());
        let (channels, samples) = (frame.sound.len() as i32, frame.sound[0].len() as i32);
        let audio = AudioFrame {
            sample_rate: SAMPLE_RATE as i32,
            channels,
            samples,
            timecode,
            data: sound.as_ptr(),
            channel_stride: 4 * samples,
            ..AudioFrame::default()
        };
        // SAFETY: the sender is live, and has done with the samples when the call returns.
        unsafe { (self.runtime.send_send_audio_v2)(self.handle.0, &audio) };
        let Some(picture) = frame.picture.filter(|_| self.receivers() > 0) else { return 0 };
        self.pack(picture, &format.picture);
        let video = VideoFrame {
            size: [format.picture.width as i32, format.picture.height as i32],
            four_cc: if format.has_alpha() { UYVA } else { UYVY },
            rate: format.rate.map_or([0, 1], |rate| [rate.num() as i32, rate.den() as i32]),
            display_aspect: format.picture.display_aspect() as f32,
            scan: if format.is_interlaced { INTERLEAVED_FIELDS } else { PROGRESSIVE },
            timecode,
            data: self.packed.as_ptr(),
            stride: 2 * format.picture.width as i32,
            ..VideoFrame::default()
        };
        // SAFETY: likewise.
        unsafe { (self.runtime.send_send_video_v2)(self.handle.0, &video) };
        self.packed.len() + 4 * sound.len()
    }

    fn receivers(&self) -> usize {
        // SAFETY: the sender is live.
        unsafe { (self.runtime.send_get_no_connections)(self.handle.0, 0).max(0) as usize }
    }

    fn tally(&self) -> Tally {
        let mut lamps = Lamps::default();
        // SAFETY: the sender is live.
        unsafe { (self.runtime.send_get_tally)(self.handle.0, &mut lamps, 0) };
        match lamps {
            Lamps { on_program: true, .. } => Tally::Program,
            Lamps { on_preview: true, .. } => Tally::Preview,
            _ => Tally::Off,
        }
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { (self.runtime.send_destroy)(self.handle.0) }
    }
}
