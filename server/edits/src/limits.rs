//! How much a server takes on. Each is checked before anything is opened, and never against what is already there.

use lamina_model::Error;
use lamina_model::format::Raster;
use lamina_model::settings::{Channel, Invalid};
use lamina_sources::Sources;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub channels: usize,
    /// On one channel.
    pub layers: usize,
    pub outputs: usize,
    /// Of a channel's longer side.
    pub picture_px: u32,
    pub device_memory_mb: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            channels: 256,
            layers: 1024,
            outputs: 128,
            picture_px: lamina_model::picture::MAX_SIDE,
            device_memory_mb: None,
        }
    }
}

/// `what` is also the end of the setting's name.
pub fn check_count(what: &str, (before, after): (usize, usize), most: usize) -> Result<(), Error> {
    if after > most.max(before) {
        return Err(Error::conflict(format!(
            "that would make {after} {what}, and max_{what} is {most}; remove one, or raise that setting"
        )));
    }
    Ok(())
}

impl Limits {
    pub fn check_format(&self, raster: &Raster) -> Result<(), Invalid> {
        if raster.width.max(raster.height) > self.picture_px {
            return Err(Invalid::new(
                "format",
                format!("is larger than max_picture_px, which is {}; use a smaller one", self.picture_px),
            ));
        }
        Ok(())
    }
}

/// Before a channel or a source is added, which takes at least `more` bytes.
pub fn check_memory(sources: &Sources, channel: &Channel, more: usize) -> Result<(), Error> {
    let device = &sources.devices.of(channel)?.device;
    let (wanted, most) = ((device.memory_in_use() + more) as u64, sources.devices.memory_limit(device));
    if wanted > most {
        let (wanted, most) = (wanted.div_ceil(1 << 20), most >> 20);
        return Err(Error::conflict(format!(
            "that would take over {wanted} MB of the device's memory, and max_device_memory_mb is {most}; remove a layer, or raise that setting"
        )));
    }
    Ok(())
}
