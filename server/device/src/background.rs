//! A low-priority thread with a compositor of its own, for work that clients can ask for without limit, such as
//! snapshots. Requests take turns on it, so no number of them can crowd out a channel.

use std::panic::{self, AssertUnwindSafe};

use lamina_common::spawn;
use lamina_gpu::{Compositor, Device, Picture, Product};
use lamina_media::{ImageFormat, encode_image};
use lamina_model::Error;
use lamina_model::format::Raster;
use lamina_model::picture::PictureFormat;
use lamina_model::scene::Scene;

type Job = Box<dyn FnOnce(&mut Compositor) + Send>;

pub struct Background(flume::Sender<Job>);

impl Background {
    pub fn start(name: &str, device: &Device) -> Result<Self, Error> {
        let mut compositor = Compositor::new(device)?;
        let (sender, jobs) = flume::bounded::<Job>(0);
        spawn(name, move || {
            lamina_media::work_in_background(10);
            // A job that panics fails its own request alone.
            jobs.iter().for_each(|job| drop(panic::catch_unwind(AssertUnwindSafe(|| job(&mut compositor)))));
        })?;
        Ok(Self(sender))
    }

    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Compositor) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (reply, result) = flume::bounded(1);
        let stopped = || Error::Internal("the request failed; the server's log says why".into());
        self.0.send(Box::new(move |compositor| drop(reply.send(job(compositor))))).map_err(|_| stopped())?;
        result.recv().map_err(|_| stopped())?
    }
}

pub fn render_image(
    compositor: &mut Compositor,
    scenes: &[Scene<Picture>],
    raster: &Raster,
    image: ImageFormat,
) -> Result<Vec<u8>, Error> {
    let product = match image {
        ImageFormat::Png => Product::Screen { over_black: false },
        ImageFormat::Jpeg => Product::Screen { over_black: true },
        ImageFormat::Exr | ImageFormat::Raw => Product::Mix,
    };
    let picture = compositor.render(scenes, raster, product)?.finish()?.pictures.remove(0);
    let format = PictureFormat { pixel_aspect: raster.packed().pixel_aspect, ..*picture.format() };
    encode_image(image, &format, picture.as_ref()).map_err(|error| Error::Internal(error.to_string()))
}
