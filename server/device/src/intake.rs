//! Joins one source's decoders to its channel's device.

use std::sync::Arc;

use lamina_gpu::{Device, Error, Picture, Pinned};
use lamina_graphics::Bitmap;
use lamina_media::{Buffer, Buffers, DecodedPicture, Decoding, PictureLocation};
use lamina_model::scene::Tile;

use crate::devices::OpenDevice;

pub struct Intake(lamina_gpu::Intake);

impl Intake {
    pub fn open(device: &OpenDevice, is_offline: bool) -> Result<(Arc<Self>, Decoding), Error> {
        let intake = Arc::new(Self(lamina_gpu::Intake::new(&device.device, device.nvdec.as_ref())?));
        Ok((intake.clone(), Decoding::new(device.hardware.clone(), intake, is_offline)))
    }

    pub fn picture(&self, decoded: &DecodedPicture) -> Result<Picture, Error> {
        match decoded.location() {
            PictureLocation::Lent(owner, format) => {
                Ok(owner.downcast_ref::<Pinned>().expect("`take` made it").clone().into_picture(format))
            }
            PictureLocation::Nvdec(surface) => self.0.copy_surface(surface, decoded.format()),
            PictureLocation::Host => upload_picture(self.0.device(), decoded),
        }
    }
}

impl Buffers for Intake {
    fn take(&self, len: usize) -> Option<Buffer> {
        self.0.pinned(len).ok().map(|pinned| Buffer { bytes: pinned.bytes(), owner: Box::new(pinned) })
    }

    fn cuda_handles(&self) -> Option<[usize; 2]> {
        self.0.cuda_handles()
    }
}

/// For a picture that is on the host.
pub fn upload_picture(device: &Device, decoded: &DecodedPicture) -> Result<Picture, Error> {
    device.picture(decoded.format(), |buffer| decoded.copy_to(buffer))
}

/// `None` if nothing shows.
pub type Drawn = Result<Option<Tile<Picture>>, String>;

pub fn upload_tile(device: &Device, bitmap: Option<Bitmap>) -> Drawn {
    let tile = |bitmap: Bitmap| {
        Ok(Tile::new(device.picture(bitmap.format(), |buffer| bitmap.copy_to(buffer))?, bitmap.at))
    };
    bitmap.map(tile).transpose().map_err(|error: lamina_gpu::Error| error.to_string())
}
