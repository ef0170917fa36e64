//! Snapshots mix the last scene again from its kept pictures, so frames that nobody asks for cost nothing.
//! One low-priority thread makes them all, so that no number of clients can crowd out a channel.

use lamina_gpu::{Compositor, Device, Picture, Product};
use lamina_media::{ImageFormat, encode_image};
use lamina_model::format::Raster;
use lamina_model::picture::PictureFormat;
use lamina_model::scene::Scene;

use crate::{Error, spawn};

type Job = Box<dyn FnOnce(&mut Compositor) + Send>;

pub(crate) struct Snapshots(flume::Sender<Job>);

impl Snapshots {
    pub fn start(device: &Device) -> Result<Self, Error> {
        let mut compositor = Compositor::new(device)?;
        // Callers wait their turn.
        let (sender, jobs) = flume::bounded::<Job>(0);
        spawn("snapshots", move || {
            // On Linux this affects the calling thread alone. Failing only loses the courtesy.
            let _ = rustix::process::nice(10);
            jobs.iter().for_each(|job| job(&mut compositor));
        })?;
        Ok(Self(sender))
    }

    /// `last_frame` is called when this snapshot's turn comes, so that waiting ones hold no pictures.
    pub fn take(
        &self,
        image: ImageFormat,
        last_frame: impl FnOnce() -> Result<(Vec<Scene<Picture>>, Raster), Error> + Send + 'static,
    ) -> Result<Vec<u8>, Error> {
        let product = match image {
            ImageFormat::Png => Product::Screen { over_black: false },
            ImageFormat::Jpeg => Product::Screen { over_black: true },
            ImageFormat::Exr | ImageFormat::Raw => Product::Mix,
        };
        let make = move |compositor: &mut Compositor| {
            let (scenes, raster) = last_frame()?;
            let picture = compositor.render(&scenes, &raster, product)?.finish()?.picture;
            let format = PictureFormat { pixel_aspect: raster.packed().pixel_aspect, ..*picture.format() };
            encode_image(image, &format, picture.as_ref()).map_err(|error| Error::Internal(error.to_string()))
        };
        let (reply, result) = flume::bounded(1);
        let stopped = || Error::Internal("the snapshot thread has stopped".into());
        self.0.send(Box::new(move |compositor| drop(reply.send(make(compositor))))).map_err(|_| stopped())?;
        result.recv().map_err(|_| stopped())?
    }
}
