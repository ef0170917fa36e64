//! How much a server takes on. Each is checked before anything is opened, and never against what is already there.

use lamina_gpu::Device;
use lamina_model::Error;
use lamina_model::format::Raster;
use lamina_model::settings::Invalid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub channels: usize,
    /// On one channel.
    pub layers: usize,
    pub outputs: usize,
    /// Of a channel's longer side.
    pub picture_px: u32,
    /// By default three quarters of the device's.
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

    pub fn device_memory_bytes(&self, device: &Device) -> u64 {
        self.device_memory_mb.map_or(device.info().memory_bytes / 4 * 3, |mb| mb.saturating_mul(1 << 20))
    }

    /// Before a channel or a source is added, which takes at least `more` bytes.
    pub fn check_memory(&self, device: &Device, more: usize) -> Result<(), Error> {
        let (wanted, most) = ((device.memory_use().in_use + more) as u64, self.device_memory_bytes(device));
        if wanted > most {
            let (wanted, most) = (wanted.div_ceil(1 << 20), most >> 20);
            return Err(Error::conflict(format!(
                "that would take over {wanted} MB of the device's memory, and max_device_memory_mb is {most}; remove a layer, or raise that setting"
            )));
        }
        Ok(())
    }
}
