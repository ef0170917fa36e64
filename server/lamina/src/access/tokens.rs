//! The stored tokens. They have a file of their own, so that `lamina token` can add one while the server runs.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, ensure};
use aws_lc_rs::digest::{SHA256, digest};
use jiff::Timestamp;
use lamina_common::is_disk_full;
use parking_lot::{Mutex, RwLock};
use serde::{Deserialize, Serialize};

use super::Rights;

const FILE: &str = "tokens.json";
const VERSION: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Token {
    #[serde(flatten)]
    pub rights: Rights,
    pub created: Timestamp,
    /// A secret has 256 random bits, so a slow hash would add nothing.
    pub(super) sha256: String,
}

impl Token {
    /// With its secret.
    pub fn new(rights: Rights) -> (Self, String) {
        let secret = format!("lamina_{}", random());
        (Self { rights, created: Timestamp::now(), sha256: hash(&secret) }, secret)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    version: u64,
    pub(super) signing_key: String,
    pub tokens: BTreeMap<String, Token>,
}

pub struct Tokens {
    folder: PathBuf,
    contents: RwLock<Arc<Contents>>,
    /// Keeps a reading from overtaking a change.
    turn: Mutex<()>,
    /// The disk was full at the first start, so the signing key is still to be written.
    awaits_room: AtomicBool,
}

impl Tokens {
    pub fn open(data: &Path) -> anyhow::Result<Self> {
        let empty = Contents { version: VERSION, signing_key: random(), tokens: BTreeMap::new() };
        let (turn, awaits_room) = Default::default();
        let tokens = Self { folder: data.into(), contents: Arc::new(empty).into(), turn, awaits_room };
        tokens.load_or_save().map(|()| tokens)
    }

    fn load_or_save(&self) -> anyhow::Result<()> {
        let outcome = self.change(|_| ());
        // Without the file there are no tokens to overlook.
        let awaits_room = outcome.as_ref().is_err_and(|error| error.downcast_ref().is_some_and(is_disk_full))
            && !self.folder.join(FILE).exists();
        self.awaits_room.store(awaits_room, Ordering::Relaxed);
        if awaits_room { Ok(()) } else { outcome }
    }

    pub fn read(&self) -> Arc<Contents> {
        self.contents.read().clone()
    }

    pub fn refresh(&self) -> anyhow::Result<()> {
        if self.awaits_room.load(Ordering::Relaxed) {
            return self.load_or_save();
        }
        let _turn = self.turn.lock();
        let contents =
            self.load()?.with_context(|| format!("{} has gone", self.folder.join(FILE).display()))?;
        *self.contents.write() = contents.into();
        Ok(())
    }

    /// Replaces any of that name. Gives its secret.
    pub fn make(&self, name: &str, rights: Rights) -> anyhow::Result<String> {
        let (token, secret) = Token::new(rights);
        self.change(|tokens| tokens.insert(name.into(), token)).map(|_| secret)
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut BTreeMap<String, Token>) -> T) -> anyhow::Result<T> {
        self.change_contents(|contents| change(&mut contents.tokens))
    }

    pub(super) fn change_contents<T>(&self, change: impl FnOnce(&mut Contents) -> T) -> anyhow::Result<T> {
        let _turn = self.turn.lock();
        let lock = File::create(self.folder.join("tokens.lock")).and_then(|file| file.lock().map(|()| file));
        let _lock = lock.with_context(|| format!("cannot write in {}", self.folder.display()))?;
        let before = self.load()?;
        let mut contents = before.clone().unwrap_or_else(|| (*self.read()).clone());
        let outcome = change(&mut contents);
        if before.as_ref() != Some(&contents) {
            self.save(&contents)
                .with_context(|| format!("cannot write {}", self.folder.join(FILE).display()))?;
        }
        *self.contents.write() = contents.into();
        Ok(outcome)
    }

    fn load(&self) -> anyhow::Result<Option<Contents>> {
        let path = self.folder.join(FILE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let damaged =
            || format!("{} is damaged; restore it, or delete it and make new tokens", path.display());
        let json: serde_json::Value = serde_json::from_slice(&bytes).with_context(damaged)?;
        let version = json["version"].as_u64().with_context(damaged)?;
        ensure!(version <= VERSION, "{} is from a newer release of Lamina; use that", path.display());
        serde_json::from_value(json).ok().with_context(damaged).map(Some)
    }

    /// Whole or not at all, and for its owner's eyes alone.
    fn save(&self, contents: &Contents) -> anyhow::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        writeln!(file, "{}", serde_json::to_string_pretty(contents)?)?;
        if rustix::process::geteuid().is_root() {
            // Made with sudo, it must still be the server's. Some file systems have no owners to change.
            let owner = rustix::fs::stat(&self.folder)?;
            let _ = [file.path(), &self.folder.join("tokens.lock")]
                .map(|path| std::os::unix::fs::lchown(path, Some(owner.st_uid), Some(owner.st_gid)));
        }
        file.as_file().sync_all()?;
        file.persist(self.folder.join(FILE))?;
        Ok(File::open(&self.folder)?.sync_all()?)
    }
}

pub(super) fn hash(secret: &str) -> String {
    hex::encode(digest(&SHA256, secret.as_bytes()))
}

/// Straight from the system, since seeding AWS-LC's generator would hold up every start.
pub fn random() -> String {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has randomness");
    hex::encode(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::access::Role;

    #[test]
    fn the_first_version_is_read_and_others_are_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let open = |text: &str| {
            fs::write(folder.path().join(FILE), text).unwrap();
            let opened = Tokens::open(folder.path()).map_err(|error| error.to_string());
            assert_eq!(fs::read_to_string(folder.path().join(FILE)).unwrap(), text);
            opened
        };
        let first = r#"{"version": 1, "signing_key": "00", "tokens": {"desk":
            {"role": "operator", "channels": ["news"], "created": "2027-01-01T00:00:00Z", "sha256": "ab"}}}"#;
        assert_eq!(
            open(first).unwrap().read().tokens["desk"].rights,
            Rights { role: Role::Operator, channels: Some(["news".into()].into()) }
        );
        assert!(open(r#"{"version": 2}"#).is_err_and(|error| error.contains("newer release")));
        assert!(open(&first[..40]).is_err_and(|error| error.contains("damaged")));
    }
}
