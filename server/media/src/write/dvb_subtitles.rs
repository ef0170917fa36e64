//! One track of DVB subtitles, by EN 300 743. FFmpeg codes each page, and this decides when one is sent.

use std::sync::Arc;

use ffmpeg_next::{Packet, Rational, codec, ffi};
use lamina_model::encoding::{DVB_SD_SCREEN, Encoding};
use lamina_model::subtitles::SubtitlePicture;
use lamina_model::time::{Rate, Span};

use super::{find_encoder, parameter_sets};
use crate::Error;
use crate::error::{Doing, checked};

/// What is up: regions that share no rows, each of an even height and with at most 16 colors. It stays the same `Arc`
/// until it changes.
pub type SubtitlePage = Arc<[SubtitlePicture]>;

/// Every receiver has regions of 4 bits.
const COLORS: usize = 16;
/// What a PES packet holds.
const MOST_BYTES: usize = 65_500;
/// For receivers that join, a page is repeated on the first key frame after the one time, or else after the other.
const REPEAT_AFTER: [Span; 2] = [Span::millis(1500), Span::millis(3000)];
/// While the pages before it need longer than this to be sent, a new one waits.
const MOST_BACKLOG: Span = Span::millis(500);
const DISPLAY_DEFINITION_BYTES: usize = 11;
/// Within the page composition segment.
const PAGE_STATE_AT: usize = 7;
const ACQUISITION_POINT: u8 = 1;

pub(super) struct DvbEncoder {
    pub encoder: codec::encoder::subtitle::Encoder,
    rate: Rate,
    bitrate: u32,
    has_display_definition: bool,
    /// The last that was sent, and when.
    sent: Option<(SubtitlePage, Span)>,
    /// When all that has been sent has passed, at the track's bit rate.
    busy_until: Span,
}

impl DvbEncoder {
    pub fn new(encoding: &Encoding, time_base: Rational) -> Result<Self, Error> {
        let ((codec, mut encoder), screen) = (find_encoder("dvbsub")?, encoding.subtitle_screen());
        let has_display_definition = screen != DVB_SD_SCREEN;
        encoder.set_time_base(time_base);
        if has_display_definition {
            // SAFETY: sets plain fields of a live context.
            let raw = unsafe { &mut *encoder.as_mut_ptr() };
            (raw.width, raw.height) = (screen.0 as i32, screen.1 as i32);
        }
        let opened = encoder.subtitle().and_then(|encoder| encoder.open_as(codec));
        let mut encoder = opened.doing("opening the subtitle encoder")?;
        // For the PMT: the composition page, the ancillary page, and whether it is for an HD screen.
        parameter_sets::set(&mut encoder, &[0, 1, 0, 1, if has_display_definition { 0x14 } else { 0x10 }]);
        let (rate, bitrate) = (encoding.packing.raster.rate, encoding.subtitle_bitrate());
        Ok(Self { encoder, rate, bitrate, has_display_definition, sent: None, busy_until: Span::ZERO })
    }

    /// For each picture. One that `is_cut` may be the first of a file or of a sender, so it has the page again.
    pub fn encode(
        &mut self,
        page: &SubtitlePage,
        frame: u64,
        (is_key_frame, is_cut): (bool, bool),
    ) -> Result<Option<Packet>, ffmpeg_next::Error> {
        let now = self.rate.span(frame as i64);
        let has_room = self.busy_until - now <= MOST_BACKLOG;
        let (is_due, is_repeat) = match &self.sent {
            Some((sent, at)) if Arc::ptr_eq(sent, page) => {
                (has_room && (is_cut || now - *at >= REPEAT_AFTER[usize::from(!is_key_frame)]), true)
            }
            _ => (has_room || page.is_empty(), false),
        };
        if !is_due {
            return Ok(None);
        }
        let mut bytes = self.coded(page)?;
        if bytes.len() > MOST_BYTES {
            if !is_repeat {
                tracing::warn!(frame, "a subtitle is too large for DVB, and is left out");
            }
            bytes = self.coded(&[])?;
        }
        // FFmpeg calls every page a change of mode, at which a receiver may blank its screen.
        let state = PAGE_STATE_AT + if self.has_display_definition { DISPLAY_DEFINITION_BYTES } else { 0 };
        if let Some(state) = bytes.get_mut(state).filter(|_| is_repeat) {
            *state = *state & !(3 << 2) | ACQUISITION_POINT << 2;
        }
        let transport_bits = (bytes.len() / 184 + 2) * 188 * 8;
        self.busy_until =
            self.busy_until.max(now) + Span::ticks(transport_bits as i64, 1, self.bitrate.into());
        self.sent = Some((page.clone(), now));
        let mut packet = Packet::copy(&bytes);
        packet.set_pts(Some(frame as i64));
        packet.set_dts(Some(frame as i64));
        Ok(Some(packet))
    }

    fn coded(&mut self, regions: &[SubtitlePicture]) -> Result<Vec<u8>, ffmpeg_next::Error> {
        let palettes = Vec::from_iter(regions.iter().map(|region| {
            std::array::from_fn::<u32, COLORS, _>(|index| {
                let [red, green, blue, alpha] = region.palette.get(index).copied().unwrap_or_default();
                u32::from_be_bytes([alpha, red, green, blue])
            })
        }));
        let mut rects = Vec::from_iter(regions.iter().zip(&palettes).map(|(region, palette)| {
            assert_eq!(region.pixels.len(), (region.size.0 * region.size.1) as usize);
            // SAFETY: it holds only numbers and pointers.
            let mut rect: ffi::AVSubtitleRect = unsafe { std::mem::zeroed() };
            (rect.x, rect.y) = (region.position.0 as i32, region.position.1 as i32);
            (rect.w, rect.h) = (region.size.0 as i32, region.size.1 as i32);
            (rect.type_, rect.nb_colors) = (ffi::AVSubtitleType::SUBTITLE_BITMAP, COLORS as i32);
            (rect.data[0], rect.linesize[0]) = (region.pixels.as_ptr().cast_mut(), rect.w);
            rect.data[1] = palette.as_ptr().cast_mut().cast();
            rect
        }));
        let mut pointers = Vec::from_iter(rects.iter_mut().map(std::ptr::from_mut));
        // A pixel takes at most a byte, and a row four more.
        let most = |region: &SubtitlePicture| region.pixels.len() + 4 * region.size.1 as usize + 256;
        let mut bytes = vec![0; 256 + regions.iter().map(most).sum::<usize>()];
        // SAFETY: the encoder only reads the regions, which outlive the call, and writes within the length that it is given.
        let len = unsafe {
            let mut subtitle: ffi::AVSubtitle = std::mem::zeroed();
            (subtitle.num_rects, subtitle.rects) = (pointers.len() as u32, pointers.as_mut_ptr());
            let encoder = self.encoder.as_mut_ptr();
            ffi::avcodec_encode_subtitle(encoder, bytes.as_mut_ptr(), bytes.len() as i32, &subtitle)
        };
        checked(len)?;
        bytes.truncate(len as usize);
        Ok(bytes)
    }
}
