//! PoCL builds and loads kernels only through files in its cache folder, so a full disk there would stop the start.

use std::env;
use std::fs::DirBuilder;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use rustix::fs::{StatVfsMountFlags, statvfs};

const SETTING: &str = "POCL_CACHE_DIR";
/// The cache takes about 1 MB, and a build's temporary files a few more.
const ROOM_BYTES: u64 = 16 << 20;

/// Names another folder if the usual one is full. Call it before the process has a second thread.
pub fn avoid_full_driver_cache() {
    let usual =
        env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    let is_full = usual.and_then(|folder| folder.ancestors().find_map(can_serve)) == Some(false);
    if is_full
        && env::var_os(SETTING).is_none()
        && let Some(folder) =
            [env::temp_dir(), "/dev/shm".into()].iter().find_map(|parent| own_folder(parent))
    {
        // SAFETY: there is no other thread to read the environment.
        unsafe { env::set_var(SETTING, folder) };
    }
}

/// `None` if it is not there.
fn can_serve(folder: &Path) -> Option<bool> {
    let disk = statvfs(folder).ok()?;
    Some(
        disk.f_bavail.saturating_mul(disk.f_frsize) >= ROOM_BYTES
            && !disk.f_flag.contains(StatVfsMountFlags::NOEXEC),
    )
}

/// Code is loaded from it, so nobody else may be able to write there.
fn own_folder(parent: &Path) -> Option<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let folder = can_serve(parent)?.then(|| parent.join(format!("lamina-pocl-{user}")))?;
    let _ = DirBuilder::new().mode(0o700).create(&folder);
    let facts = folder.symlink_metadata().ok()?;
    (facts.is_dir() && facts.uid() == user && facts.mode() & 0o077 == 0).then_some(folder)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_folder_that_others_can_write_is_not_used() {
        // The program runs from there, so its disk allows that.
        let parent = tempfile::tempdir_in(env::current_exe().unwrap().parent().unwrap()).unwrap();
        let folder = own_folder(parent.path()).unwrap();
        assert_eq!(own_folder(parent.path()).as_ref(), Some(&folder));
        fs::set_permissions(&folder, Permissions::from_mode(0o777)).unwrap();
        assert_eq!(own_folder(parent.path()), None);
    }
}
