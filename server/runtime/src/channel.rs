//! A channel, as other threads see it. Its state belongs to its own thread, the `Driver`; this handle
//! prepares changes, hands them over, and orders those that must not overlap.

mod delivery;
mod document;
mod driver;
mod layers;
mod outputs;
mod turns;

use std::sync::{Arc, Weak};

use lamina_media::ImageFormat;
use lamina_model::status::{ChannelReport, ChannelStatus};
use parking_lot::Mutex;

use self::driver::{Driver, Job};
pub(crate) use self::turns::Turns;
use crate::output::Recording;
use crate::runtime::Shared;
use crate::{Error, background};

/// The result of a `PUT`.
pub struct Put<T> {
    pub created: bool,
    pub report: T,
}

pub struct Channel {
    name: String,
    shared: Arc<Shared>,
    mailbox: flume::Sender<Job>,
    /// A change to a layer reads it, opens a source, and writes it back.
    layer_turns: Turns<u32>,
    /// Likewise for the outputs, and for the settings that their encoders depend on. Taken before any layer's.
    encoder_turn: Mutex<()>,
}

pub(crate) fn missing(name: &str) -> Error {
    Error::NotFound(format!("there is no channel `{name}`; make one with PUT /v1/channels/{name}"))
}

impl Channel {
    /// Runs `job` on the channel's thread, between two frames. It must be quick.
    fn call<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Driver) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let (reply, result) = flume::bounded(1);
        let job = Box::new(move |driver: &mut Driver| drop(reply.send(job(driver))));
        self.mailbox.send(job).ok().and_then(|()| result.recv().ok()).ok_or_else(|| missing(&self.name))
    }

    pub fn report(&self) -> Result<ChannelReport, Error> {
        let name = self.name.clone();
        self.call(|driver| driver.report(name))
    }

    /// Makes frames on the manual clock, and returns once the outputs have taken them.
    /// It stops early once `wanted` has been dropped.
    pub fn step(&self, frames: u64, wanted: Weak<()>) -> Result<ChannelStatus, Error> {
        let done = self.call(move |driver| driver.step(frames, wanted))??;
        done.recv().map_err(|_| {
            Error::conflict("the channel was removed or changed its clock before the step was done")
        })?;
        self.call(|driver| driver.status())
    }

    /// The last frame made, mixed again from its kept pictures, so that frames nobody asks for cost nothing.
    pub fn snapshot(self: &Arc<Self>, image: ImageFormat) -> Result<Vec<u8>, Error> {
        let channel = self.clone();
        self.shared.snapshots.run(move |compositor| {
            // Only now that its turn has come, so that waiting snapshots hold no pictures.
            let (scenes, raster) = channel.call(|driver| driver.last_frame())?;
            background::image(compositor, &scenes, &raster, image)
        })
    }

    pub(crate) fn stop(&self) -> Vec<Recording> {
        self.call(Driver::stop).unwrap_or_default()
    }
}
