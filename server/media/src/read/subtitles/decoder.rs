//! FFmpeg's subtitle decoders, which give lines of ASS or bitmaps.

use std::ffi::CStr;
use std::ops::Range;
use std::slice;

use ffmpeg_next::codec::{self, Id};
use ffmpeg_next::{Dictionary, Packet, Subtitle, ffi};
use lamina_model::subtitles::SubtitlePicture;
use lamina_model::time::Span;

use crate::Error;
use crate::error::Doing;
use crate::read::tracks::Track;

/// DVB's, unless a stream names another.
const USUAL_SCREEN: (u32, u32) = (720, 576);
const MOST_SIDE: u32 = 4096;

pub(super) struct Decoder(codec::decoder::Subtitle);

impl Decoder {
    /// Its packets are timed in milliseconds, if at all.
    pub fn open(id: Id, extradata: &[u8], options: &[(&str, &str)]) -> Result<Self, Error> {
        let codec = codec::decoder::find(id).ok_or(Error::new("this FFmpeg has no decoder for it"))?;
        let mut context = codec::Context::new_with_codec(codec);
        context.set_parameters(Track::bare(id, extradata, |_| ()).parameters).doing("opening its decoder")?;
        let mut decoder = context.decoder();
        decoder.set_packet_time_base((1, 1000));
        let opened = decoder.open_as_with(codec, Dictionary::from_iter(options.iter().copied()));
        Ok(Self(codec::decoder::Subtitle(opened.doing("opening its decoder")?)))
    }

    pub fn decode(&mut self, packet: &Packet) -> Result<Option<Decoded>, ffmpeg_next::Error> {
        let mut decoded = Decoded { subtitle: Subtitle::new(), screen: USUAL_SCREEN };
        if packet.size() == 0 || !self.0.decode(packet, &mut decoded.subtitle)? {
            return Ok(None);
        }
        // SAFETY: reads fields of an open decoder.
        let ffi::AVCodecContext { width, height, .. } = unsafe { &*self.0.as_ptr() };
        if let (width @ 1..=MOST_SIDE, height @ 1..=MOST_SIDE) = (*width as u32, *height as u32) {
            decoded.screen = (width, height);
        }
        Ok(Some(decoded))
    }
}

pub(super) struct Decoded {
    subtitle: Subtitle,
    screen: (u32, u32),
}

impl Decoded {
    fn rectangles(&self) -> impl Iterator<Item = &ffi::AVSubtitleRect> {
        // SAFETY: it has that many, and they live as long as it does.
        unsafe {
            let subtitle = &*self.subtitle.as_ptr();
            (0..subtitle.num_rects as usize).map(move |index| &**subtitle.rects.add(index))
        }
    }

    /// A line of ASS, as Matroska stores it.
    pub fn dialogue(&self) -> Option<String> {
        let ass = self.rectangles().map(|rectangle| rectangle.ass).filter(|ass| !ass.is_null()).last()?;
        // SAFETY: it is a C string.
        Some(unsafe { CStr::from_ptr(ass) }.to_string_lossy().into())
    }

    /// From its packet's time on, if it says.
    pub fn times(&self) -> Option<Range<Span>> {
        let (start, end) = (self.subtitle.start(), self.subtitle.end());
        (start < end && end != u32::MAX).then(|| Span::millis(start.into())..Span::millis(end.into()))
    }

    pub fn pictures(&self) -> impl Iterator<Item = SubtitlePicture> {
        self.rectangles().filter_map(|rectangle| picture(rectangle, self.screen))
    }
}

impl Drop for Decoded {
    fn drop(&mut self) {
        // SAFETY: it is empty, or FFmpeg has allocated all of it.
        unsafe { ffi::avsubtitle_free(self.subtitle.as_mut_ptr()) };
    }
}

/// It lies within its screen, and each pixel within its palette.
fn picture(rectangle: &ffi::AVSubtitleRect, screen: (u32, u32)) -> Option<SubtitlePicture> {
    let &ffi::AVSubtitleRect { x, y, w, h, nb_colors, data, linesize, .. } = rectangle;
    let [x, y, width, height, colors, stride] = [x, y, w, h, nb_colors, linesize[0]].map(|it| it as u32);
    let is_whole = [x, y, width, height, stride].iter().all(|&it| it <= MOST_SIDE)
        && (1..=stride).contains(&width)
        && height > 0
        && (1..=256).contains(&colors)
        && !data[0].is_null()
        && !data[1].is_null();
    if !is_whole {
        return None;
    }
    // SAFETY: a bitmap has that many rows, and a palette of that many words.
    let (rows, palette) = unsafe {
        (
            slice::from_raw_parts(data[0], (stride * height) as usize),
            slice::from_raw_parts(data[1].cast::<u32>(), colors as usize),
        )
    };
    let pixels = rows.chunks(stride as usize).flat_map(|row| &row[..width as usize]);
    Some(SubtitlePicture {
        screen: (screen.0.max(x + width), screen.1.max(y + height)),
        position: (x, y),
        size: (width, height),
        pixels: pixels.map(|&index| index.min((colors - 1) as u8)).collect(),
        palette: palette.iter().map(|argb| argb.rotate_left(8).to_be_bytes()).collect(),
    })
}
