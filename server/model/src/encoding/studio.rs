//! The picture and the sound that OMT and NDI are given.

use super::{Packing, Track, picture, sound};
use crate::color::{Matrix, Transfer};
use crate::picture::Field;
use crate::settings::{
    Audio, AudioCodec, AudioTrackOut, Channel, Chroma, Container, Invalid, Picture, StudioOutput, Video,
    VideoCodec,
};

impl StudioOutput {
    pub fn packing(&self, channel: &Channel) -> Result<Packing, Invalid> {
        let raster = channel.raster();
        let (width, height) = (raster.width, raster.height);
        if !(16..=7680).contains(&width) || !(16..=4320).contains(&height) || width % 2 == 1 {
            return Err(Invalid::new(
                "type",
                format!(
                    "takes an even width, and pictures from 16×16 to 7680×4320; the channel is {width}×{height}"
                ),
            ));
        }
        // Neither protocol can say that the bottom field is first.
        let keeps_fields = raster.first_field == Some(Field::Top) && matches!(height, 480 | 576 | 1080);
        let video = Video {
            codec: Some(VideoCodec::H264),
            chroma: Some(Chroma::Half),
            transfer: Some(Transfer::Sdr),
            progressive: Some(!keeps_fields),
            ..Video::default()
        };
        let (mut packing, _) = picture::choose(&video, Container::Mov, &raster)?;
        // NDI has no tag, and its receivers go by the size.
        packing.raster.color.matrix = if height < 720 { Matrix::Bt601 } else { Matrix::Bt709 };
        Ok(Packing { picture: if self.alpha { Picture::WithAlpha } else { Picture::OverBlack }, ..packing })
    }

    pub fn track(&self, channel: &Channel) -> Result<Track, Invalid> {
        let track = AudioTrackOut { bus: self.bus.clone(), ..AudioTrackOut::default() };
        let audio = Audio { codec: Some(AudioCodec::Pcm), bitrate: None, tracks: Some(vec![track]) };
        let tracks = sound::tracks(&audio, Container::Mov, channel);
        Ok(tracks.map_err(|invalid| Invalid::new("bus", invalid.reason))?.remove(0))
    }
}
