//! A line of ASS as WebVTT, with no markup but italics, bold and underline. FFmpeg's encoder does that.

use std::ffi::CString;

use ffmpeg_next::codec::{self, Id};
use ffmpeg_next::ffi;
use html_escape::encode_text;

use crate::Error;
use crate::error::{Doing, checked};

pub(super) struct Markup(codec::encoder::subtitle::Encoder);

impl Markup {
    /// With the styles of an ASS `header`, which may be empty.
    pub fn new(header: &str) -> Result<Self, Error> {
        let webvtt = codec::encoder::find(Id::WEBVTT).ok_or(Error::new("this FFmpeg cannot write WebVTT"))?;
        let (header, mut encoder) =
            (CString::new(header).unwrap_or_default(), codec::Context::new_with_codec(webvtt).encoder());
        encoder.set_time_base((1, 1000));
        // SAFETY: the context frees the copy.
        unsafe { (*encoder.as_mut_ptr()).subtitle_header = ffi::av_strdup(header.as_ptr()).cast() };
        Ok(Self(encoder.subtitle().and_then(|it| it.open_as(webvtt)).doing("opening its encoder")?))
    }

    pub fn webvtt(&mut self, dialogue: &str) -> Result<String, ffmpeg_next::Error> {
        // The encoder escapes nothing.
        let plain = dialogue.replace(r"\h", "\u{a0}").replace(char::is_control, " ");
        let ass = CString::new(encode_text(&plain).as_bytes()).expect("no control character is left");
        // Each tag that is left open is closed.
        let mut bytes = vec![0; 2 * ass.count_bytes() + 64];
        // SAFETY: both structures may be all zeros, and the encoder only reads what they point to.
        let len = unsafe {
            let mut rectangle = ffi::AVSubtitleRect {
                type_: ffi::AVSubtitleType::SUBTITLE_ASS,
                ass: ass.as_ptr().cast_mut(),
                ..std::mem::zeroed()
            };
            let mut rectangles = [&raw mut rectangle];
            let subtitle =
                ffi::AVSubtitle { num_rects: 1, rects: rectangles.as_mut_ptr(), ..std::mem::zeroed() };
            let (to, room) = (bytes.as_mut_ptr(), bytes.len() as i32);
            checked(ffi::avcodec_encode_subtitle(self.0.as_mut_ptr(), to, room, &subtitle))?
        };
        let text = String::from_utf8_lossy(&bytes[..len as usize]);
        // An empty line would end the cue.
        Ok(Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())).join("\n"))
    }

    /// For teletext and CEA-608, which lay their rows out with spaces.
    pub fn webvtt_of_rows(&mut self, dialogue: &str) -> Result<String, ffmpeg_next::Error> {
        self.webvtt(&Vec::from_iter(dialogue.replace(r"\h", " ").split_whitespace()).join(" "))
    }
}
