//! What passes between Lamina and the protocols that FFmpeg does not speak: WebRTC, OMT and NDI.

use std::time::Duration;

use crate::color::{ColorTags, Matrix};
use crate::picture::{Alpha, Components, MAX_SIDE, PictureFormat, Samples};
use crate::settings::Tally;
use crate::time::{Rate, Span};

/// A picture, or a run of sound, as it has come.
pub struct FeedPacket {
    /// On the sender's clock, which may jump.
    pub stamp: Span,
    pub coding: Coding,
    pub is_key: bool,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coding {
    /// With start codes.
    H264,
    Vp8,
    Opus,
    /// Interleaved little-endian floats.
    Pcm {
        sample_rate: u32,
        channels: usize,
    },
    /// A picture that stands alone, and that its protocol decodes. It has the codec's name.
    Studio(&'static str, StudioFormat),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StudioFormat {
    pub picture: PictureFormat,
    pub rate: Option<Rate>,
    /// With the top field first.
    pub is_interlaced: bool,
}

impl StudioFormat {
    /// Progressive, opaque 4:2:2 in 8 bits, with the matrix that is usual for its size, from what a sender says.
    pub fn described(
        [width, height]: [i32; 2],
        [num, den]: [i32; 2],
        display_aspect: f32,
    ) -> Result<Self, String> {
        if [width, height].iter().any(|side| !(2..=MAX_SIDE as i32).contains(side)) || width % 2 == 1 {
            return Err(format!("it says that its picture is {width}×{height}, which cannot be"));
        }
        let pixel_aspect = f64::from(display_aspect) * f64::from(height) / f64::from(width);
        let is_shaped = (0.1..10.0).contains(&pixel_aspect) && (pixel_aspect - 1.0).abs() > 0.005;
        let matrix = Some(if height < 720 { Matrix::Bt601 } else { Matrix::Bt709 });
        let (width, height) = (width as u32, height as u32);
        let picture = PictureFormat {
            pixel_aspect: if is_shaped { pixel_aspect } else { 1.0 },
            color: ColorTags { matrix, ..ColorTags::default() }.fill_in(width, height, true),
            ..PictureFormat::new(width, height, Components::YCbCr422, Samples::Bits(8))
        };
        let is_plausible = (1.0..=1000.0).contains(&(f64::from(num) / f64::from(den))) && den > 0;
        Ok(Self {
            picture,
            rate: is_plausible.then(|| Rate::new(num as u32, den as u32)).flatten(),
            is_interlaced: false,
        })
    }

    pub fn has_alpha(&self) -> bool {
        self.picture.alpha != Alpha::Opaque
    }
}

/// Fills a buffer that is laid out as the format says, from a packet's bytes.
pub type Decode = fn(&[u8], &PictureFormat, &mut [u8]) -> Result<(), String>;

/// One connection to a sender. Errors are in words for an operator, and end it.
pub trait PacketSource: Send {
    /// `None` if nothing comes in that time.
    fn next(&mut self, within: Duration) -> Result<Option<FeedPacket>, String>;

    /// For its packets of [`Coding::Studio`].
    fn decoder(&self) -> Option<Decode> {
        None
    }

    fn show_tally(&mut self, _: Tally) {}

    fn ask_for_key_frame(&mut self) {}
}

/// One frame of a channel's, for a sender on the local network.
pub struct StudioFrame<'a> {
    /// Since 1970.
    pub stamp: Span,
    pub format: StudioFormat,
    /// `None` if it has been shed.
    pub picture: Option<&'a [u8]>,
    /// Each audio channel's samples, at 48 kHz.
    pub sound: Vec<Vec<f32>>,
}

/// Offers a channel to any receivers that ask. It never waits for one.
pub trait StudioSender: Send {
    /// Gives how many bytes have gone out.
    fn send(&mut self, frame: &StudioFrame) -> usize;

    fn receivers(&self) -> usize;

    /// The highest that its receivers report.
    fn tally(&self) -> Tally;

    /// If it is known.
    fn port(&self) -> Option<u16> {
        None
    }
}

/// A sender on the local network.
pub struct Discovered {
    /// Like `STUDIO-PC (Camera 1)`.
    pub name: String,
    pub addresses: Vec<std::net::SocketAddr>,
}

impl Discovered {
    /// The one of that name, or else the only one that has it in brackets. Case does not count.
    pub fn choose(mut all: Vec<Self>, name: &str) -> Result<Self, String> {
        let (whole, own_part) = (name.to_lowercase(), format!(" ({})", name.to_lowercase()));
        if let Some(index) = all.iter().position(|sender| sender.name.to_lowercase() == whole) {
            return Ok(all.swap_remove(index));
        }
        all.retain(|sender| sender.name.to_lowercase().ends_with(&own_part));
        match &all[..] {
            [] => Err(
                "no sender of that name has been discovered; GET /v1/network-sources lists those that have"
                    .into(),
            ),
            [_] => Ok(all.remove(0)),
            [one, other, ..] => {
                Err(format!("both {} and {} have that name; give it in full", one.name, other.name))
            }
        }
    }
}

/// Interleaves audio channels of little-endian floats, for [`Coding::Pcm`]. One that is left out is silent.
pub fn interleave(channels: &[Option<&[u8]>], samples: usize) -> Vec<u8> {
    let mut all = vec![[0; 4]; channels.len() * samples];
    for (index, channel) in channels.iter().enumerate() {
        let own = channel.unwrap_or_default().as_chunks().0;
        all.iter_mut().skip(index).step_by(channels.len()).zip(own).for_each(|(to, from)| *to = *from);
    }
    all.into_flattened()
}
