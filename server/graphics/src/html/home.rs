//! A browser's temporary folder. Neither it nor the browser outlives the server, however that ends.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, io};

use rustix::process::geteuid;
use tempfile::TempDir;

const PREFIX: &str = "lamina-page-";
/// It is locked for as long as the folder is in use.
const LOCK: &str = "lamina.lock";
/// Its input ends when the server does. A browser that is being killed may still write for a moment.
const CLEAN_UP: &str = r#"trap '' TERM INT HUP; read -r group; read -r _; kill -s KILL -- "-$group"; rm -rf "$0" || { sleep 1; rm -rf "$0"; }"#;

pub(super) struct Home {
    folder: TempDir,
    cleaner: Child,
    _lock: File,
}

impl Home {
    pub fn new() -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir()?;
        // Under another name until it is locked, so that no other server takes it for abandoned.
        let unlocked = folder.path().join("new.lock");
        let lock = File::create(&unlocked)?;
        let _ = lock.try_lock();
        fs::rename(unlocked, folder.path().join(LOCK))?;
        let cleaner = Command::new("/bin/sh")
            .env_clear()
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .args(["-c", CLEAN_UP])
            .arg(folder.path())
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { folder, cleaner, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// It leads a process group of its own.
    pub fn watch_over(&self, browser: &Child) -> io::Result<()> {
        io::Write::write_all(
            &mut self.cleaner.stdin.as_ref().expect("piped"),
            format!("{}\n", browser.id()).as_bytes(),
        )
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        // Not by ending its input: the browser has gone, and another process may have its number.
        let _ = self.cleaner.kill().and_then(|()| self.cleaner.wait());
        // A process that is still dying may have added a file, so the folder's own drop tries once more.
        let _ = fs::remove_dir_all(self.folder.path());
    }
}

/// The folders of a server that was killed together with all its processes, as in a container.
pub fn remove_abandoned_pages() {
    let is_abandoned = |entry: &fs::DirEntry| {
        entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.metadata().is_ok_and(|facts| facts.is_dir() && facts.uid() == geteuid().as_raw())
            && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
    };
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten().filter(is_abandoned) {
        let _ = fs::remove_dir_all(entry.path());
    }
}
