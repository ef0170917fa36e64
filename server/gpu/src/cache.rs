//! Program binaries on disk. A file is named for the source, device and driver, so any change is a miss,
//! and starts with a checksum, so a damaged one never reaches the driver. Losing it only costs a build.

use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};

use crate::DeviceInfo;

pub(crate) struct CacheEntry(PathBuf);

impl CacheEntry {
    pub fn new(folder: &Path, source: &str, device: &DeviceInfo) -> Self {
        let key = [source, &device.name, &device.platform, &device.driver].join("\0");
        Self(folder.join(format!("{:x}.bin", Sha256::digest(key))))
    }

    pub fn read(&self) -> Option<Vec<u8>> {
        let stored = fs::read(&self.0).ok()?;
        let intact = stored.split_at_checked(32).filter(|(sum, binary)| **sum == Sha256::digest(binary)[..]);
        if intact.is_none() {
            tracing::warn!(file = %self.0.display(), "the kernel cache is damaged; building again");
        }
        intact.map(|(_, binary)| binary.to_vec())
    }

    pub fn write(&self, binary: &[u8]) -> io::Result<()> {
        self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
        let partial = self.0.with_extension(format!("{}.part", std::process::id()));
        fs::write(&partial, [&Sha256::digest(binary)[..], binary].concat())
            .and_then(|()| fs::rename(&partial, &self.0))
            .inspect_err(|_| drop(fs::remove_file(&partial)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_or_another_driver_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let device = crate::devices().remove(0);
        let entry = CacheEntry::new(folder.path(), "source", &device);
        entry.write(b"binary").unwrap();
        assert_eq!(entry.read().unwrap(), b"binary");

        let upgraded = DeviceInfo { driver: "999".into(), ..device.clone() };
        assert_eq!(CacheEntry::new(folder.path(), "source", &upgraded).read(), None);
        assert_eq!(CacheEntry::new(folder.path(), "edited", &device).read(), None);

        let stored = fs::read(&entry.0).unwrap();
        for damaged in [&stored[..stored.len() - 1], &stored[..5], &[], &[&stored[..33], b"inarx"].concat()] {
            fs::write(&entry.0, damaged).unwrap();
            assert_eq!(entry.read(), None);
        }
    }
}
