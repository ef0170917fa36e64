use std::ffi::c_void;

use ffmpeg_next::format::Pixel;
use ffmpeg_next::{Dictionary, Packet, codec, color, ffi, frame, picture};
use lamina_model::color::{Colorimetry, Matrix, Transfer};
use lamina_model::picture::{Field, PictureFormat};
use lamina_model::settings::VideoCodec;

use super::{Encoding, drain, find_encoder};
use crate::Error;
use crate::error::Doing;

/// A stream's decoder buffer. The muxer's delay must cover it.
pub(super) const BUFFER_MS: u32 = 500;

pub(super) struct VideoEncoder {
    pub encoder: codec::encoder::video::Encoder,
    packed: PictureFormat,
    first_field: Option<Field>,
    key_interval: u64,
    last_group: Option<u64>,
}

impl VideoEncoder {
    pub fn new(encoding: &Encoding) -> Result<Self, Error> {
        let Encoding { raster, video, file, .. } = encoding;
        let (mut width, mut height) = (raster.width, raster.height);
        if encoding.for_viewers {
            (width, height) = ((width & !1).max(2), (height & !1).max(2));
        } else if video.codec == VideoCodec::H264 && (width | height) & 1 == 1 {
            return Err(Error::new(format!(
                "h264 needs an even size, not {width}×{height}; change the format, or use ffv1"
            )));
        }
        // A viewer waits for a key frame, so streams have more of them.
        let key_seconds = if file.is_some() { 2.0 } else { 1.0 };
        let key_interval = ((raster.rate.per_second() * key_seconds) as u64).max(1);

        let mut options = Dictionary::from_iter([("threads", "auto"), ("chroma_sample_location", "left")]);
        let (codec, encoder) =
            find_encoder(if video.codec == VideoCodec::H264 { "libx264" } else { "ffv1" })?;
        let mut encoder = encoder.video().doing("opening the picture encoder")?;
        if video.codec == VideoCodec::H264 {
            let bitrate = video.bitrate_for(raster);
            encoder.set_bit_rate(bitrate as usize);
            encoder.set_gop(key_interval as u32);
            options.set("preset", &format!("{:?}", video.preset).to_lowercase());
            options.set("forced-idr", "1");
            options.set("sc_threshold", "0");
            // x264 would learn the order from the frames only after it has flagged the first few.
            if raster.first_field == Some(Field::Bottom) {
                options.set("x264-params", "bff=1");
            }
            if file.is_none() {
                encoder.set_max_bit_rate(bitrate as usize);
                options.set("bufsize", &(bitrate / 1000 * BUFFER_MS).to_string());
                options.set("tune", "zerolatency");
            }
        } else {
            encoder.set_gop(1);
            // Version 3 has checksums and threads, but its slices need some room.
            options.set("level", if width.min(height) >= 64 { "3" } else { "1" });
        }
        let mut flags = codec::Flags::empty();
        flags.set(codec::Flags::GLOBAL_HEADER, encoding.has_global_header());
        flags.set(codec::Flags::INTERLACED_DCT | codec::Flags::INTERLACED_ME, raster.first_field.is_some());
        encoder.set_flags(flags);
        encoder.set_width(width);
        encoder.set_height(height);
        encoder.set_format(if raster.depth == 8 { Pixel::YUV420P } else { Pixel::YUV420P10LE });
        encoder.set_time_base((raster.rate.den() as i32, raster.rate.num() as i32));
        encoder.set_frame_rate(Some((raster.rate.num() as i32, raster.rate.den() as i32)));
        encoder.set_aspect_ratio((raster.pixel_aspect.0 as i32, raster.pixel_aspect.1 as i32));
        tag_color(&mut encoder, raster.color, raster.height);
        let order =
            raster.first_field.map_or("progressive", |first| if first == Field::Top { "tt" } else { "bb" });
        options.set("field_order", order);
        let encoder = encoder.open_as_with(codec, options).doing("opening the picture encoder")?;
        Ok(Self {
            encoder,
            packed: raster.packed(),
            first_field: raster.first_field,
            key_interval,
            last_group: None,
        })
    }

    pub fn encode<B: AsRef<[u8]> + Send + 'static>(
        &mut self,
        number: u64,
        picture: B,
    ) -> Result<Vec<Packet>, ffmpeg_next::Error> {
        let mut frame = self.lend(picture)?;
        frame.set_pts(Some(number as i64));
        let group = Some(number / self.key_interval);
        if std::mem::replace(&mut self.last_group, group) != group {
            frame.set_kind(picture::Type::I);
        }
        self.encoder.send_frame(&frame)?;
        drain(&mut self.encoder)
    }

    /// A frame that points into the picture, and keeps it until the encoder lets go.
    fn lend<B: AsRef<[u8]> + Send + 'static>(&self, picture: B) -> Result<frame::Video, ffmpeg_next::Error> {
        unsafe extern "C" fn release<B>(owner: *mut c_void, _: *mut u8) {
            // SAFETY: the box made below, released once.
            drop(unsafe { Box::from_raw(owner.cast::<B>()) });
        }
        let mut frame = frame::Video::empty();
        frame.set_format(self.encoder.format());
        frame.set_width(self.encoder.width());
        frame.set_height(self.encoder.height());
        let owner = Box::new(picture);
        let bytes = (*owner).as_ref();
        assert!(bytes.len() >= self.packed.byte_len());
        let (start, len) = (bytes.as_ptr().cast_mut(), bytes.len());
        // SAFETY: the planes lie within the bytes, which are marked read-only and live until `release`.
        unsafe {
            let (raw, owner) = (&mut *frame.as_mut_ptr(), Box::into_raw(owner).cast());
            raw.buf[0] =
                ffi::av_buffer_create(start, len, Some(release::<B>), owner, ffi::AV_BUFFER_FLAG_READONLY);
            if raw.buf[0].is_null() {
                release::<B>(owner, start);
                return Err(ffmpeg_next::Error::Other { errno: ffmpeg_next::error::ENOMEM });
            }
            for (index, plane) in self.packed.planes().enumerate() {
                (raw.data[index], raw.linesize[index]) = (start.add(plane.offset), plane.stride as i32);
            }
            raw.sample_aspect_ratio = (*self.encoder.as_ptr()).sample_aspect_ratio;
            raw.interlaced_frame = self.first_field.is_some().into();
            raw.top_field_first = (self.first_field == Some(Field::Top)).into();
        }
        Ok(frame)
    }
}

fn tag_color(encoder: &mut codec::encoder::video::Video, color: Colorimetry, height: u32) {
    use color::{Primaries as P, Space as S, TransferCharacteristic as T};
    let (space, primaries) = match color.matrix {
        Matrix::Bt601 if height == 576 => (S::BT470BG, P::BT470BG),
        Matrix::Bt601 => (S::SMPTE170M, P::SMPTE170M),
        Matrix::Bt709 => (S::BT709, P::BT709),
        Matrix::Bt2020 => (S::BT2020NCL, P::BT2020),
    };
    encoder.set_colorspace(space);
    encoder.set_color_primaries(primaries);
    encoder.set_color_range(color::Range::MPEG);
    encoder.set_color_transfer_characteristic(match color.transfer {
        Transfer::Sdr => T::BT709,
        Transfer::Hlg => T::ARIB_STD_B67,
        Transfer::Pq => T::SMPTE2084,
    });
}
