//! Snapshots and previews.

use ffmpeg_next::format::Pixel;
use ffmpeg_next::{Dictionary, color, frame};
use lamina_model::color::{Matrix, apply};
use lamina_model::picture::PictureFormat;

use super::{drain, find_encoder, frames};
use crate::Error;
use crate::error::Doing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    /// 8 bits, with straight alpha.
    Png,
    /// Without alpha.
    Jpeg,
    /// The floats as they are, in OpenEXR.
    Exr,
    /// The floats as they are: little-endian RGBA, top row first, with no header.
    Raw,
}

/// `planes` is laid out as [`PictureFormat::float_rgba`] says.
pub fn encode_image(image: ImageFormat, format: &PictureFormat, planes: &[u8]) -> Result<Vec<u8>, Error> {
    let layout: Vec<_> = format.planes().collect();
    let width = format.width as usize;
    let row = |y: usize| {
        let rows = [0, 1, 2, 3].map(|plane| &planes[layout[plane].row(y)].as_chunks::<4>().0[..width]);
        (0..width).map(move |x| rows.map(|row| f32::from_ne_bytes(row[x])))
    };
    let rows = (0..format.height as usize).map(row);
    let (name, pixel, options): (_, _, &[(&str, &str)]) = match image {
        ImageFormat::Raw => {
            return Ok(bytemuck::cast_slice(&rows.flatten().collect::<Vec<[f32; 4]>>()).to_vec());
        }
        ImageFormat::Png => ("png", Pixel::RGBA, &[("compression_level", "3"), ("pred", "up")]),
        ImageFormat::Jpeg => ("mjpeg", Pixel::YUVJ444P, &[("qmin", "3"), ("qmax", "3")]),
        ImageFormat::Exr => ("exr", Pixel::GBRAPF32LE, &[("compression", "rle"), ("format", "float")]),
    };

    let mut frame = frame::Video::new(pixel, format.width, format.height);
    frame.set_color_range(color::Range::JPEG);
    let code = |value: f32| (value * 255.0).round() as u8;
    let to_ycbcr = Matrix::Bt601.to_ycbcr();
    for (y, row) in rows.enumerate() {
        let pixels: Vec<[f32; 4]> = row.collect();
        for plane in 0..frame.planes() {
            let stride = frame.stride(plane);
            let out = &mut frame.data_mut(plane)[y * stride..][..stride];
            for (x, &[r, g, b, a]) in pixels.iter().enumerate() {
                match image {
                    ImageFormat::Png => {
                        let straight = [r, g, b].map(|value| if a > 0.0 { code(value / a) } else { 0 });
                        out[4 * x..][..4].copy_from_slice(&[straight[0], straight[1], straight[2], code(a)]);
                    }
                    ImageFormat::Jpeg => {
                        let value =
                            apply(&to_ycbcr, [r, g, b].map(|value| value.clamp(0.0, 1.0).into()))[plane];
                        out[x] = code(value as f32 + if plane > 0 { 128.0 / 255.0 } else { 0.0 });
                    }
                    _ => out[4 * x..][..4].copy_from_slice(&[g, b, r, a][plane].to_le_bytes()),
                }
            }
        }
    }

    encode(name, &frame, format.pixel_aspect, options)
}

/// Of a picture that is as JPEG has it already: 8-bit 4:2:0, in BT.601 at full range.
pub fn encode_jpeg(
    format: &PictureFormat,
    picture: impl AsRef<[u8]> + Send + 'static,
) -> Result<Vec<u8>, Error> {
    let mut frame = frames::lend(format, picture).doing("encoding the picture")?;
    frame.set_format(Pixel::YUVJ420P);
    frame.set_color_range(color::Range::JPEG);
    encode("mjpeg", &frame, 1.0, &[("qmin", "4"), ("qmax", "4"), ("huffman", "default")])
}

fn encode(
    name: &str,
    frame: &frame::Video,
    pixel_aspect: f64,
    options: &[(&str, &str)],
) -> Result<Vec<u8>, Error> {
    let (codec, encoder) = find_encoder(name)?;
    let encode = || {
        let mut encoder = encoder.video()?;
        encoder.set_width(frame.width());
        encoder.set_height(frame.height());
        encoder.set_format(frame.format());
        encoder.set_color_range(color::Range::JPEG);
        encoder.set_time_base((1, 25));
        // Anamorphic channels keep their shape in viewers that honor this.
        encoder.set_aspect_ratio(pixel_aspect);
        let mut encoder = encoder.open_as_with(codec, options.iter().collect::<Dictionary>())?;
        encoder.send_frame(frame)?;
        encoder.send_eof()?;
        Ok(drain(&mut encoder)?.iter().filter_map(|packet| packet.data()).collect::<Vec<_>>().concat())
    };
    encode().doing("encoding the picture")
}
