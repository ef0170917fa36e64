//! How much room a disk has, and how much of it is left for the store and for HLS.

use std::fs::File;
use std::io::{self, ErrorKind};

use crate::fault::is_injected;

pub const MB: u64 = 1 << 20;
const USUAL_RESERVE: u64 = 256 * MB;

/// Or a quota or a limit on files' sizes has been reached.
pub fn is_disk_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge)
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
