//! Ids for items and events that come without one. They are made from the content, so that a list which is sent
//! again, with more or less in it, gives the rest the ids that they had.

use std::collections::{HashMap, HashSet};

use crc::{CRC_64_XZ, Crc};
use serde::Serialize;

use super::Invalid;

static CRC: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

pub(super) struct Ids {
    taken: HashSet<String>,
    /// How often each content has come.
    counts: HashMap<u64, u32>,
}

impl Ids {
    pub fn besides<'a>(taken: impl Iterator<Item = &'a String>) -> Self {
        Self { taken: taken.filter(|id| !id.is_empty()).cloned().collect(), counts: HashMap::new() }
    }

    pub fn make_up(&mut self, content: &impl Serialize) -> String {
        let hash = CRC.checksum(&serde_json::to_vec(content).expect("settings are JSON")) >> 24;
        let count = self.counts.entry(hash).or_default();
        loop {
            *count += 1;
            let id = made_up_id(&format!("{hash:010x}"), *count);
            if !self.taken.contains(&id) {
                return id;
            }
        }
    }
}

pub(super) fn made_up_id(stem: &str, count: u32) -> String {
    if count == 1 { stem.into() } else { format!("{stem}-{count}") }
}

/// Without its count, if it has the form of a made-up id.
pub(super) fn stem_of(id: &str) -> Option<&str> {
    let (stem, count) = id.split_once('-').unwrap_or((id, "1"));
    (stem.len() == 10 && stem.bytes().all(|digit| digit.is_ascii_hexdigit()) && count.parse::<u32>().is_ok())
        .then_some(stem)
}

/// Traffic systems have their own ideas of an id, so almost any text will do.
pub(super) fn check_id(id: &str) -> Result<(), Invalid> {
    if id.len() > 200 || id.contains(char::is_control) || matches!(id, "." | "..") {
        return Err(Invalid::new("id", "is not an id; use up to 200 bytes of printable text"));
    }
    Ok(())
}
