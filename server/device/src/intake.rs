//! Joins one source's decoders to its channel's device.

use std::borrow::Borrow;
use std::sync::Arc;

use lamina_gpu::{Device, Error, Picture, Pinned};
use lamina_graphics::Bitmap;
use lamina_media::{Buffer, Buffers, CudaStream, DecodedFrame, DecodedPicture, Decoding, Stored};
use lamina_model::picture::{PictureFormat, Surface};
use lamina_model::scene::Tile;

use crate::devices::OpenDevice;

pub struct Intake(lamina_gpu::Intake);

impl Intake {
    pub fn open(device: &OpenDevice, is_offline: bool) -> (Arc<Self>, Decoding) {
        let intake = Arc::new(Self(lamina_gpu::Intake::new(&device.device, device.nvdec.as_ref())));
        (intake.clone(), Decoding::new(device.hardware.clone(), intake, is_offline))
    }

    /// While the source waits to go on air.
    pub fn stock_up(&self, frames: usize) {
        self.0.stock_up(frames);
    }

    pub fn picture(&self, decoded: &DecodedPicture) -> Result<Picture, Error> {
        upload_picture(self.0.device(), decoded)
    }
}

impl Buffers for Intake {
    fn take(&self, len: usize) -> Option<Buffer> {
        self.0.pinned(len).ok().map(|pinned| Buffer { bytes: pinned.bytes(), owner: Box::new(pinned) })
    }

    fn cuda_stream(&self) -> Option<CudaStream> {
        self.0.cuda_stream().map(|stream| CudaStream { handles: stream.handles(), owner: Box::new(stream) })
    }

    fn fill(&self, format: PictureFormat, write: &mut dyn FnMut(&mut [u8])) -> Result<Stored, String> {
        Ok(Box::new(self.0.device().picture(format, write).map_err(|error| error.to_string())?))
    }

    fn copy_surface(&self, surface: Surface, format: PictureFormat) -> Result<Stored, String> {
        Ok(Box::new(self.0.copy_surface(surface, format).map_err(|error| error.to_string())?))
    }
}

pub fn upload_picture(device: &Device, decoded: &DecodedPicture) -> Result<Picture, Error> {
    let mut picture = upload_frame(device, &decoded.frame)?;
    if let Some((which, neighbors)) = &decoded.field {
        let [before, after] = neighbors
            .each_ref()
            .map(|frame| frame.as_ref().map(|frame| upload_frame(device, frame)).transpose());
        picture = picture.field(*which, [before?.as_ref(), after?.as_ref()]);
    }
    Ok(picture.turned(decoded.orientation))
}

fn upload_frame(device: &Device, frame: &DecodedFrame) -> Result<Picture, Error> {
    if let Some(picture) = frame.stored.get().and_then(|stored| stored.downcast_ref::<Picture>()) {
        return Ok(picture.clone());
    }
    let planes = frame.planes.as_ref().expect("`copy_surface` has stored any other");
    let picture = match planes.lent() {
        Some((owner, format)) => {
            owner.downcast_ref::<Pinned>().expect("`take` made it").clone().into_picture(format)
        }
        None => device.picture(frame.format, |buffer| planes.copy_to(buffer))?,
    };
    frame.stored.get_or_init(|| Box::new(picture.clone()));
    Ok(picture)
}

/// `None` if nothing shows.
pub type Drawn = Result<Option<Tile<Picture>>, String>;

pub fn upload_tile(device: &Device, bitmap: Option<impl Borrow<Bitmap>>) -> Drawn {
    let tile = |bitmap: &Bitmap| {
        Ok(Tile::new(device.picture(bitmap.format(), |buffer| bitmap.copy_to(buffer))?, bitmap.at))
    };
    bitmap
        .map(|bitmap| tile(bitmap.borrow()))
        .transpose()
        .map_err(|error: lamina_gpu::Error| error.to_string())
}
