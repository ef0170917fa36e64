//! How much room a disk has, how much of it is left for the store and for HLS, and writing that a full one cannot spoil.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use crate::fault::is_injected;

pub const MB: u64 = 1 << 20;
const USUAL_RESERVE: u64 = 256 * MB;

/// Or a quota or a limit on files' sizes has been reached.
pub fn is_disk_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge)
}

/// In one step, with these permissions. If it fails, it leaves no part behind, and the old file as it was.
pub fn write_whole(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    let partial = path.with_added_extension("part");
    let mut file = File::options().write(true).create(true).truncate(true).mode(mode).open(&partial)?;
    file.write_all(bytes)
        .and_then(|()| fs::rename(&partial, path))
        .inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// In bytes.
#[derive(Clone, Copy)]
pub struct Room {
    pub free: u64,
    /// What a recording leaves free by default.
    pub reserve: u64,
}

impl Room {
    /// Of the disk that the file or folder is on. One that gives no size, as a mounted bucket may not, has no reserve.
    pub fn of(file: &File) -> io::Result<Self> {
        let disk = rustix::fs::fstatvfs(file)?;
        let free = match disk.f_blocks {
            _ if is_injected("no room") => 0,
            0 => u64::MAX,
            _ => disk.f_bavail.saturating_mul(disk.f_frsize),
        };
        Ok(Self { free, reserve: USUAL_RESERVE.min(disk.f_blocks.saturating_mul(disk.f_frsize) / 20) })
    }
}
