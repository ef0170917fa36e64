//! The names that one folder on an origin may hold. They are stored before they are put there, so that a later run can
//! delete them: most origins cannot be listed.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use lamina_model::settings::FolderUrl;
use parking_lot::Mutex;

use super::{hashed, write_privately};

/// For an origin that never deletes, and for a standby. The oldest are forgotten.
const MOST_NAMES: usize = 20_000;

#[derive(Clone)]
pub(crate) struct Ledgers {
    folder: PathBuf,
    open: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Ledgers {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, open: Arc::default() }
    }

    /// `None` while another output has it.
    pub(super) fn open(&self, url: &FolderUrl) -> Option<Ledger> {
        let path = self.folder.join(hashed(&url.identity())).with_extension("names");
        self.open.lock().insert(path.clone()).then_some(())?;
        let current =
            fs::read_to_string(&path).unwrap_or_default().lines().map(|name| (name.into(), false)).collect();
        let (expired, others) = Default::default();
        Some(Ledger { path, ledgers: self.clone(), current, expired, others })
    }
}

pub(super) struct Ledger {
    path: PathBuf,
    ledgers: Ledgers,
    /// With whether each is known to be there.
    current: BTreeMap<String, bool>,
    /// In the order to delete them.
    expired: VecDeque<String>,
    /// On standby: what the other server has had to push, the oldest first. Both give a segment the same name.
    others: VecDeque<String>,
}

pub(super) fn is_manifest(name: &str) -> bool {
    name.ends_with(".m3u8") || name.ends_with(".mpd")
}

impl Ledger {
    pub fn is_there(&self, name: &str) -> bool {
        self.current.get(name) == Some(&true)
    }

    pub fn set_there(&mut self, name: &str, is_there: bool) {
        self.current.get_mut(name).into_iter().for_each(|known| *known = is_there);
    }

    pub fn doubt_all(&mut self) {
        self.current.values_mut().for_each(|is_there| *is_there = false);
    }

    /// They may be there from now on.
    pub fn add<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        let new =
            HashSet::<&str>::from_iter(names.into_iter().filter(|name| !self.current.contains_key(*name)));
        if new.is_empty() {
            return;
        }
        self.expired.retain(|name| !new.contains(name.as_str()));
        self.current.extend(new.into_iter().map(|name| (name.into(), false)));
        let names = Vec::from_iter(self.current.keys().chain(&self.expired).map(String::as_str));
        // On a full disk the push goes on, and only a restart would leave files behind.
        let _ = write_privately(&self.path, &names.join("\n"));
    }

    /// A playlist goes before the segments that it names.
    pub fn expire_unless(&mut self, is_kept: impl Fn(&str) -> bool) {
        for (name, _) in self.current.extract_if(.., |name, _| !is_kept(name)) {
            if is_manifest(&name) { self.expired.push_front(name) } else { self.expired.push_back(name) }
        }
        self.expired.drain(..self.expired.len().saturating_sub(MOST_NAMES));
    }

    pub fn expired(&self) -> impl Iterator<Item = &String> {
        self.expired.iter()
    }

    /// One that could not be deleted goes last, so that it keeps no other waiting.
    pub fn note_deletion(&mut self, name: &str, is_deleted: bool) {
        // It may have been wanted again meanwhile.
        self.set_there(name, false);
        let tried = self.expired.iter().position(|own| own == name).and_then(|at| self.expired.remove(at));
        self.expired.extend(tried.filter(|_| !is_deleted));
    }

    pub fn note_others(&mut self, kept: &[&str]) {
        let known =
            HashSet::<&str>::from_iter(self.others.iter().rev().take(2 * kept.len()).map(String::as_str));
        let new =
            Vec::from_iter(kept.iter().filter(|name| !known.contains(**name)).map(|name| name.to_string()));
        self.others.extend(new);
        self.others.drain(..self.others.len().saturating_sub(MOST_NAMES));
    }

    /// The other server has left about `kept` files, around the last that its playlists have `listed`.
    pub fn take_over(&mut self, listed: &HashSet<String>, kept: usize) {
        let others = std::mem::take(&mut self.others);
        let last = others.iter().rposition(|name| listed.contains(name)).unwrap_or(others.len());
        self.add(others.iter().take(last + kept).skip(last.saturating_sub(2 * kept)).map(String::as_str));
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        self.ledgers.open.lock().remove(&self.path);
    }
}
