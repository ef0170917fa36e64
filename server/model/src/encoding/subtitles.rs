//! Which subtitles an output can carry, and what DVB subtitles take of a transport stream.

use super::Encoding;
use crate::language::Language;
use crate::settings::{AudioCodec, Container, Invalid, MAX_TRACKS, Output, VideoCodec};

/// A PMT must fit one packet. This is what its header, the picture and the splices leave of that.
const PMT_ROOM: usize = 145;
const PMT_BYTES_PER_TRACK: usize = 15;
/// EN 300 743 takes this screen for granted, unless there is a display definition.
pub const DVB_SD_SCREEN: (u32, u32) = (720, 576);
/// Receivers scale subtitles up for larger pictures.
const LARGEST_SCREEN: (u32, u32) = (1920, 1080);

/// Checks all of its subtitle settings, and gives the languages of its DVB tracks.
pub(super) fn dvb_languages(output: &Output, sound_tracks: usize) -> Result<Vec<Language>, Invalid> {
    let ((video, audio), container) = (output.codecs().unwrap_or_default(), output.container());
    let codec = video.codec.unwrap_or_default();
    let has_captions = matches!(codec, VideoCodec::H264 | VideoCodec::Hevc | VideoCodec::Mpeg2);
    if video.caption_subtitles.is_some() && !has_captions {
        let reason = format!("{codec} carries no captions; use h264, hevc or mpeg2, or video.burn_subtitles");
        return Err(Invalid::new("video.caption_subtitles", reason));
    } else if video.caption_subtitles.is_some() && video.captions == Some(false) {
        return Err(Invalid::new("video.captions", "cannot be false with caption_subtitles; leave it out"));
    }
    let languages = Vec::from_iter(output.subtitles().iter().map(|track| track.language));
    let most = match container {
        Container::HlsTs | Container::HlsMp4 => MAX_TRACKS,
        Container::Ts => {
            let has_descriptors = !matches!(audio.codec, None | Some(AudioCodec::Aac | AudioCodec::Mp2));
            PMT_ROOM.saturating_sub(sound_tracks * if has_descriptors { 21 } else { 11 })
                / PMT_BYTES_PER_TRACK
        }
        _ if languages.is_empty() => 0,
        _ => {
            let reason = format!(
                "Lamina writes no subtitle tracks in {}; use video.burn_subtitles or video.caption_subtitles, or a transport stream or HLS",
                container.holds().0
            );
            return Err(Invalid::new("subtitles", reason));
        }
    };
    if languages.len() > most {
        let reason = format!("this output has room for {most}; list fewer, or add another output");
        return Err(Invalid::new("subtitles", reason));
    }
    for (index, &language) in languages.iter().enumerate() {
        let earlier = &languages[..index];
        let reason = if earlier.contains(&language) {
            format!("{} is listed twice; list each language once", String::from(language))
        } else if container == Container::Ts && earlier.iter().any(|it| it.plain() == language.plain()) {
            format!("DVB subtitles cannot tell regions or scripts apart; list {} once", language.code())
        } else {
            continue;
        };
        return Err(Invalid::new(&format!("subtitles[{index}].language"), reason));
    }
    Ok(if container == Container::Ts { languages } else { Vec::new() })
}

impl Encoding {
    /// The size that its DVB subtitles are placed on. Its height is even, as that of their regions must be.
    pub fn subtitle_screen(&self) -> (u32, u32) {
        let raster = self.packing.raster;
        let shrink = raster.width.div_ceil(LARGEST_SCREEN.0).max(raster.height.div_ceil(LARGEST_SCREEN.1));
        ((raster.width / shrink).max(2), (raster.height / shrink).next_multiple_of(2).max(2))
    }

    /// In bit/s for each DVB track: how fast the decoder model of EN 300 743 takes it in.
    pub fn subtitle_bitrate(&self) -> u32 {
        if self.subtitle_screen().1 > DVB_SD_SCREEN.1 { 400_000 } else { 192_000 }
    }
}
