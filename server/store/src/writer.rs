//! The store's thread. Only the latest state of each resource waits, so a disk that is full costs little memory.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lamina_model::Error;
use lamina_model::playout::AsRun;
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, ffi, params};
use serde_json::json;

use crate::connect::{self, Access, may_be_full};
use crate::record::{Key, Record};
use crate::{as_run, open};

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// A change of many channels that takes longer is stored in parts, so that it cannot hold up all other replies.
const LONGEST_HOLD: Duration = Duration::from_secs(2);
/// Months of a channel's log.
const MOST_AS_RUN: usize = 200_000;

/// It answers by being dropped.
type Reply = flume::Sender<()>;

pub(crate) enum Message {
    Records(Vec<Record>, bool),
    Begin,
    Hold,
    Release,
    Flush(Reply),
    Close(Reply),
}

#[derive(Default)]
struct Backlog {
    /// The channels whose resources all go. They come first, since any rows that wait are newer.
    removals: Vec<String>,
    resources: BTreeMap<Key, Option<String>>,
    as_run: BTreeMap<i64, (String, AsRun)>,
    is_durable: bool,
}

pub(crate) struct Writer {
    database: Arc<Mutex<Connection>>,
    access: Access,
    fault: Arc<Mutex<Option<Arc<str>>>>,
    backlog: Option<Backlog>,
    is_up_to_date: bool,
    has_begun: bool,
}

impl Writer {
    /// A full disk is no error here.
    pub fn open(
        database: Arc<Mutex<Connection>>,
        access: Access,
        fault: Arc<Mutex<Option<Arc<str>>>>,
    ) -> Result<Self, Error> {
        let mut writer =
            Self { database, access, fault, backlog: None, is_up_to_date: false, has_begun: false };
        match writer.write() {
            Err(error) if !may_be_full(&error) => Err(connect::unusable(error)),
            _ => Ok(writer),
        }
    }

    pub fn run(mut self, inbox: &flume::Receiver<Message>) {
        let (mut replies, mut holds, mut is_closing) = (Vec::new(), 0, false);
        let (mut held_since, mut tried) = (Instant::now(), Instant::now());
        while !is_closing && !inbox.is_disconnected() {
            let first = inbox.recv_timeout(RETRY_AFTER);
            for message in first.into_iter().chain(inbox.try_iter().take(inbox.len())) {
                match message {
                    Message::Records(records, durable) => self.add(records, durable),
                    Message::Begin => self.has_begun = true,
                    Message::Hold if holds == 0 => (holds, held_since) = (1, Instant::now()),
                    Message::Hold => holds += 1,
                    Message::Release => {
                        holds -= 1;
                        // Before the next can hold it.
                        break;
                    }
                    Message::Flush(reply) => replies.push(reply),
                    Message::Close(reply) => {
                        is_closing = true;
                        replies.push(reply);
                        break;
                    }
                }
            }
            let is_held = holds > 0 && held_since.elapsed() < LONGEST_HOLD && !is_closing;
            let is_too_soon =
                replies.is_empty() && self.fault.lock().is_some() && tried.elapsed() < RETRY_AFTER;
            if is_held || is_too_soon {
                continue;
            }
            let outcome = self.write();
            self.note(outcome);
            tried = Instant::now();
            if is_closing {
                // If there is no room for this, the write-ahead log still has it all.
                let _ = self.database.lock().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
            }
            replies.clear();
        }
        // Later requests are not left waiting.
        inbox.drain();
    }

    fn note(&self, outcome: rusqlite::Result<()>) {
        let fault = outcome.err().map(|error| match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => "the data folder's disk is full".into(),
            Some(ErrorCode::SystemIoFailure) => {
                "the data folder's disk is full, over its quota, or faulty".into()
            }
            _ => Arc::from(error.to_string()),
        });
        let before = std::mem::replace(&mut *self.fault.lock(), fault.clone());
        match (before, fault) {
            (None, Some(reason)) => {
                tracing::error!("the state cannot be stored, and waits in memory: {reason}")
            }
            (Some(_), None) => tracing::info!("the state is being stored again"),
            _ => {}
        }
    }

    fn add(&mut self, records: Vec<Record>, durable: bool) {
        let backlog = self.backlog.get_or_insert_default();
        backlog.is_durable |= durable;
        for record in records {
            match record {
                Record::Resource(key, body) => drop(backlog.resources.insert(key, body.map(|body| body()))),
                Record::Forget(channel) => {
                    backlog.resources.retain(|(its, ..), _| *its != channel);
                    backlog.removals.push(channel);
                }
                Record::AsRun(id, channel, entry) => {
                    backlog.as_run.insert(id, (channel, entry));
                    if backlog.as_run.len() > MOST_AS_RUN {
                        backlog.as_run.pop_first();
                    }
                }
            }
        }
    }

    fn due(&self) -> Option<&Backlog> {
        self.backlog.as_ref().filter(|_| self.has_begun)
    }

    fn write(&mut self) -> rusqlite::Result<()> {
        if self.is_up_to_date && self.due().is_none() {
            return Ok(());
        }
        let database = self.database.clone();
        let mut database = database.lock();
        if let Err(error) = self.commit(&mut database) {
            // It is left uncommitted in SQLite's cache, so that the as-run log can still be read whole.
            let _ = self.begin(&database, "cache_spill = OFF");
            return Err(error);
        }
        self.backlog.take_if(|_| self.has_begun);
        self.is_up_to_date = true;
        Ok(())
    }

    fn commit(&mut self, database: &mut Connection) -> rusqlite::Result<()> {
        let failure = |code, reason| rusqlite::Error::SqliteFailure(ffi::Error::new(code), reason);
        if let Access::Exclusive(path) | Access::InMemory(path) = &self.access {
            let path = path.clone();
            (*database, self.access) = (Connection::open_in_memory()?, Access::InMemory(path.clone()));
            (*database, self.access) = connect::to_file(&path)
                .map_err(|error| failure(ffi::SQLITE_CANTOPEN, Some(error.to_string())))?;
        }
        if matches!(self.access, Access::InMemory(_)) {
            return Err(failure(ffi::SQLITE_FULL, None));
        }
        let synchronous = if self.due().is_none_or(|backlog| backlog.is_durable) { "FULL" } else { "NORMAL" };
        self.begin(database, &format!("cache_spill = ON; PRAGMA synchronous = {synchronous}"))?;
        database.execute_batch("COMMIT")
    }

    /// A transaction with all that is due, in place of any that is open.
    fn begin(&self, database: &Connection, pragma: &str) -> rusqlite::Result<()> {
        if !database.is_autocommit() {
            database.execute_batch("ROLLBACK")?;
        }
        database.execute_batch(&format!("PRAGMA {pragma}; BEGIN"))?;
        if !self.is_up_to_date {
            open::bring_up_to_date(database)?;
        }
        self.due().map_or(Ok(()), |backlog| backlog.write(database))
    }
}

impl Backlog {
    fn write(&self, database: &Connection) -> rusqlite::Result<()> {
        for channel in &self.removals {
            database.execute("DELETE FROM resources WHERE channel = ?1", [channel])?;
        }
        let mut put = database.prepare_cached("INSERT OR REPLACE INTO resources VALUES (?1, ?2, ?3, ?4)")?;
        let mut remove =
            database.prepare_cached("DELETE FROM resources WHERE (channel, kind, name) = (?1, ?2, ?3)")?;
        for ((channel, kind, name), body) in &self.resources {
            let kind = json!(kind);
            match body {
                Some(body) => put.execute(params![channel, kind.as_str(), name, body]),
                None => remove.execute(params![channel, kind.as_str(), name]),
            }?;
        }
        self.as_run.iter().try_for_each(|(&id, (channel, entry))| as_run::put(database, id, channel, entry))
    }
}
