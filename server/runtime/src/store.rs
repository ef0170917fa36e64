//! What survives a restart, in SQLite. Channels post their changes and never wait; one thread writes them, many to a
//! commit; and a request waits for that before it answers.

mod as_run;
mod open;
mod record;
mod stored;
mod writer;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use parking_lot::Mutex;
use rusqlite::Connection;

pub use self::as_run::AsRunRange;
pub(crate) use self::record::{Kind, Record};
pub use self::stored::{Standing, Stored};
pub(crate) use self::stored::{StoredBatch, StoredChannel};
use self::writer::{Message, Writer};
use crate::{Error, spawn};

pub struct Store {
    database: Arc<Mutex<Connection>>,
    messages: flume::Sender<Message>,
    last_as_run: AtomicI64,
    _lock: Option<File>,
}

impl Store {
    /// With what it holds. Nothing is written to it until the runtime has been restored from that.
    pub fn open(data: &Path) -> Result<(Self, Stored), Error> {
        let lock = open::lock(data)?;
        let stored = Self::read(data)?;
        Ok((Self::start(open::for_writing(data)?, Some(lock))?, stored))
    }

    pub fn exists(data: &Path) -> bool {
        data.join(open::FILE).exists()
    }

    /// Without disturbing a server that runs on it.
    pub fn read(data: &Path) -> Result<Stored, Error> {
        open::read(data)
    }

    /// One that goes with the process.
    pub fn in_memory() -> Result<Self, Error> {
        let store = Self::start(open::in_memory()?, None)?;
        store.begin_writing();
        Ok(store)
    }

    fn start(database: Connection, lock: Option<File>) -> Result<Self, Error> {
        let last_as_run = as_run::last_id(&database)?.into();
        let ((messages, inbox), database) = (flume::unbounded(), Arc::new(Mutex::new(database)));
        let writer = Writer::new(database.clone());
        spawn("store", move || writer.run(&inbox))?;
        Ok(Self { database, messages, last_as_run, _lock: lock })
    }

    /// They are committed together. Unless they are `durable`, a power cut may lose them, though a crash cannot.
    pub(crate) fn save(&self, records: Vec<Record>, durable: bool) {
        let _ = self.messages.send(Message::Records(records, durable));
    }

    pub(crate) fn begin_writing(&self) {
        let _ = self.messages.send(Message::Begin);
    }

    /// Returns once all that has been saved so far is on the disk.
    pub(crate) fn flush(&self) -> Result<(), Error> {
        self.ask(Message::Flush).map_err(|reason| {
            Error::Internal(format!(
                "the change has been made, but could not be stored, so a restart would lose it: {reason}. \
                 It is stored as soon as the data folder can be written again"
            ))
        })
    }

    /// Leaves one whole file, and takes nothing more.
    pub(crate) fn close(&self) -> Result<(), Error> {
        self.ask(Message::Close)
            .map_err(|reason| Error::Internal(format!("the state could not be stored: {reason}")))
    }

    fn ask(&self, message: fn(flume::Sender<Result<(), String>>) -> Message) -> Result<(), String> {
        let (reply, outcome) = flume::bounded(1);
        let _ = self.messages.send(message(reply));
        outcome.recv().unwrap_or(Err("the server is stopping".into()))
    }

    pub(crate) fn next_as_run_id(&self) -> i64 {
        self.last_as_run.fetch_add(1, Ordering::Relaxed) + 1
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Internal(format!("the store cannot be used: {error}"))
    }
}
