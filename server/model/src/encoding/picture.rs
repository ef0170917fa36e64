//! The picture that an encoder is given.

use std::path::{Path, PathBuf};

use super::one_of;
use crate::color::{Colorimetry, Matrix, Primaries, Transfer};
use crate::format::Raster;
use crate::picture::{Alpha, Components, PictureFormat};
use crate::settings::{Chroma, Container, EncoderChoice, Invalid, Picture, Profile, Video, VideoCodec};

/// What is made of a channel's mix for an encoder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Packing {
    /// The output's own size, scan and color.
    pub raster: Raster,
    pub components: Components,
    pub picture: Picture,
    /// A device whose own encoder takes it, so that one made there is not brought to the host.
    pub stays_on: Option<DeviceKey>,
}

/// Tells one open device from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeviceKey(pub usize);

/// How an encoder names a GPU.
#[derive(Clone, Debug, PartialEq)]
pub enum GpuAddress {
    /// Its index among CUDA's devices.
    Cuda(i32),
    /// Like `/dev/dri/renderD129`.
    RenderNode(PathBuf),
}

impl GpuAddress {
    pub fn render_node(&self) -> Option<&Path> {
        match self {
            Self::RenderNode(node) => Some(node),
            Self::Cuda(_) => None,
        }
    }
}

impl Packing {
    /// The channel as it is, in 4:2:0 over black.
    pub fn plain(channel: &Raster) -> Self {
        let raster = Raster { linear_blend: false, ..*channel };
        Self { raster, components: Components::YCbCr420, picture: Picture::OverBlack, stays_on: None }
    }

    pub fn format(&self) -> PictureFormat {
        let alpha = if self.picture == Picture::WithAlpha { Alpha::Straight } else { Alpha::Opaque };
        PictureFormat { components: self.components, alpha, ..self.raster.packed() }
    }
}

pub(super) fn choose(
    video: &Video,
    container: Container,
    channel: &Raster,
) -> Result<(Packing, Option<Profile>), Invalid> {
    use {Chroma::*, VideoCodec::*};
    let codec = video.codec.unwrap_or_default();
    let is_for_old_players = container.is_for_web() && codec == H264 && video.depth != Some(10);
    let transfer =
        video.transfer.unwrap_or(if is_for_old_players { Transfer::Sdr } else { channel.color.transfer });
    let profile = profile(video, transfer)?;
    let wants_alpha = video.picture == Picture::WithAlpha
        || (profile == Some(Profile::Full) && video.picture == Picture::OverBlack);
    let (chromas, depths): (&[Chroma], &[u32]) = match (codec, profile) {
        (Prores, Some(Profile::Full)) => (&[Full], &[10]),
        (Ffv1, _) if wants_alpha => (&[Full], &[8, 10]),
        _ if wants_alpha => {
            return Err(Invalid::new(
                "picture",
                "with_alpha needs prores 4444 or ffv1; or send fill and key",
            ));
        }
        (Prores, _) | (Dnxhr, Some(Profile::Hqx)) => (&[Half], &[10]),
        (Dnxhr, _) => (&[Half], &[8]),
        (Mpeg2, _) if container == Container::Mxf => (&[Half, Quarter], &[8]),
        (Mpeg2, _) => (&[Quarter, Half], &[8]),
        _ => (&[Quarter, Half, Full], &[8, 10]),
    };
    let chroma = video.chroma.unwrap_or(chromas[0]);
    let depth =
        video.depth.unwrap_or(if transfer == Transfer::Sdr { depths[0] } else { depths[depths.len() - 1] });
    let first_field = channel.first_field.filter(|_| !video.progressive.unwrap_or(container.is_for_web()));
    let name = profile.map_or(codec.to_string(), |profile| format!("{codec} {profile}"));
    let fault = match codec {
        _ if !chromas.contains(&chroma) => {
            Some(("chroma", format!("{name} cannot be {chroma}; use {}", one_of(chromas))))
        }
        _ if !depths.contains(&depth) => {
            Some(("depth", format!("{name} cannot have {depth} bits; use {}", one_of(depths))))
        }
        _ if transfer != Transfer::Sdr && depth == 8 => {
            Some(("transfer", "HDR needs 10 bits; use sdr, or a depth and a codec that have them".into()))
        }
        Hevc | Av1 | Dnxhr if first_field.is_some() => Some((
            "progressive",
            format!("{codec} cannot be interlaced; set this to true, or use another codec"),
        )),
        _ if codec.is_intra() && video.bitrate.is_some() => {
            Some(("bitrate", format!("{codec} chooses its own; leave it out")))
        }
        _ if codec.is_intra() && !matches!(video.encoder, EncoderChoice::Auto | EncoderChoice::Software) => {
            Some(("encoder", format!("{codec} is only encoded in software; use auto")))
        }
        _ => None,
    };
    fault.map_or(Ok(()), |(field, reason)| Err(Invalid::new(field, reason)))?;

    let (width, height, pixel_aspect) = size(video, channel);
    let steps = match chroma {
        // FFV1 stores an odd size as it is.
        Quarter if codec == Ffv1 && first_field.is_none() => (1, 1),
        Quarter => (2, 2),
        Half => (2, 1),
        Full => (1, 1),
    };
    let steps = (steps.0, if first_field.is_some() { 4 } else { steps.1 });
    for (field, pixels, step) in [("width", width, steps.0), ("height", height, steps.1)] {
        if !pixels.is_multiple_of(step) {
            let kind = if step == 4 {
                "an interlaced picture needs a multiple of 4".into()
            } else {
                format!("{chroma} needs an even size")
            };
            return Err(Invalid::new(
                field,
                format!("{kind}, not {width}×{height}; set it to {}", pixels.next_multiple_of(step)),
            ));
        }
    }
    let is_sd = (width, height) == (720, 576) || (width, height) == (720, 480);
    let (matrix, primaries) = match transfer {
        Transfer::Sdr
            if (width, height, transfer) == (channel.width, channel.height, channel.color.transfer) =>
        {
            (channel.color.matrix, Primaries::Bt709)
        }
        Transfer::Sdr => (if is_sd { Matrix::Bt601 } else { Matrix::Bt709 }, Primaries::Bt709),
        Transfer::Hlg | Transfer::Pq => (Matrix::Bt2020, Primaries::Bt2020),
    };
    let color = Colorimetry { matrix, primaries, transfer, ..Colorimetry::BT709 };
    let packing = Packing {
        stays_on: None,
        raster: Raster {
            width,
            height,
            rate: channel.rate,
            first_field,
            pixel_aspect,
            color,
            depth,
            linear_blend: false,
        },
        components: match chroma {
            Quarter => Components::YCbCr420,
            Half => Components::YCbCr422,
            Full => Components::YCbCr444,
        },
        picture: if wants_alpha { Picture::WithAlpha } else { video.picture },
    };
    Ok((packing, profile))
}

fn profile(video: &Video, transfer: Transfer) -> Result<Option<Profile>, Invalid> {
    use Profile::*;
    let codec = video.codec.unwrap_or_default();
    let (known, usual): (&[Profile], _) = match codec {
        VideoCodec::Prores => {
            let is_full = video.picture == Picture::WithAlpha || video.chroma == Some(Chroma::Full);
            (&[Proxy, Lt, Standard, Hq, Full], Some(if is_full { Full } else { Hq }))
        }
        VideoCodec::Dnxhr => {
            let is_deep = video.depth == Some(10) || transfer != Transfer::Sdr;
            (&[Lb, Sq, Hq, Hqx], Some(if is_deep { Hqx } else { Hq }))
        }
        _ => (&[], None),
    };
    match video.profile {
        Some(_) if known.is_empty() => {
            Err(Invalid::new("profile", format!("{codec}'s follows from depth and chroma; leave it out")))
        }
        Some(profile) if !known.contains(&profile) => {
            Err(Invalid::new("profile", format!("{codec} has no {profile}; use {}", one_of(known))))
        }
        profile => Ok(profile.or(usual)),
    }
}

/// With the pixel aspect that keeps the channel's shape.
fn size(video: &Video, channel: &Raster) -> (u32, u32, (u32, u32)) {
    let shape = channel.packed().display_aspect();
    let even = |pixels: f64| ((pixels / 2.0).round() as u32 * 2).clamp(2, 8192);
    let (width, height) = match (video.width, video.height) {
        (None, None) => return (channel.width, channel.height, channel.pixel_aspect),
        (Some(width), None) => (width, even(f64::from(width) / shape)),
        (None, Some(height)) => (even(f64::from(height) * shape), height),
        (Some(width), Some(height)) => (width, height),
    };
    let exact = shape * f64::from(height) / f64::from(width);
    // The simplest fraction within rounding, so that 854 × 480 has square pixels.
    let near = (1..=255).map(|den| (((exact * f64::from(den)).round() as u32).max(1), den));
    let miss = |(num, den): &(u32, u32)| (f64::from(*num) / f64::from(*den) / exact - 1.0).abs();
    let is_square = miss(&(1, 1)) < 1.5 / f64::from(width.min(height));
    (
        width,
        height,
        if is_square { (1, 1) } else { near.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or((1, 1)) },
    )
}

pub(super) fn usual_bitrate(
    codec: VideoCodec,
    container: Container,
    Packing { raster, components, .. }: &Packing,
    frame_step: u64,
) -> u32 {
    let at_1080p25 = match codec {
        VideoCodec::Hevc | VideoCodec::Av1 => 4.5e6,
        VideoCodec::Mpeg2 if *components == Components::YCbCr422 => 50e6,
        VideoCodec::Mpeg2 => 16e6,
        _ => 7e6,
    };
    // More pixels and frames need fewer bits each, hence the power.
    let pixels_per_second =
        f64::from(raster.width * raster.height) * raster.rate.per_second() / frame_step as f64;
    // Twitch's limit, which is in YouTube's range too. Larger pictures are not for Twitch, and YouTube wants more for them.
    let is_for_twitch = container == Container::Flv && raster.width * raster.height <= 1920 * 1080;
    let most = if is_for_twitch { 6e6 } else { 2e8 };
    (at_1080p25 * (pixels_per_second / (1920.0 * 1080.0 * 25.0)).powf(0.7)).clamp(1e5, most) as u32
}
