//! What survives a restart, in SQLite. Channels post their changes and never wait; one thread writes them, many to a
//! commit; and a request waits for that before it answers. What the disk has no room for waits in memory.

mod as_run;
mod connect;
mod open;
mod record;
mod stored;
mod writer;

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use parking_lot::{Mutex, MutexGuard};
use rusqlite::Connection;

pub use self::as_run::AsRunRange;
use self::connect::Access;
pub(crate) use self::record::{Kind, Record};
pub use self::stored::{Standing, Stored};
pub(crate) use self::stored::{StoredBatch, StoredChannel};
use self::writer::{Message, Writer};
use crate::{Error, spawn};

thread_local! {
    /// How many [`Together`]s this thread has.
    static HOLDS: Cell<u32> = const { Cell::new(0) };
}

pub struct Store {
    database: Arc<Mutex<Connection>>,
    messages: flume::Sender<Message>,
    fault: Arc<Mutex<Option<Arc<str>>>>,
    last_as_run: AtomicI64,
    _lock: Option<File>,
}

impl Store {
    /// With what it holds. Nothing is written to it until the runtime has been restored from that.
    pub fn open(data: &Path) -> Result<(Self, Stored), Error> {
        let lock = open::lock(data)?;
        let stored = Self::read(data)?;
        Ok((Self::start(connect::to_file(&data.join(open::FILE))?, Some(lock))?, stored))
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
        let store = Self::start((Connection::open_in_memory()?, Access::Usual), None)?;
        store.begin_writing();
        Ok(store)
    }

    fn start((database, access): (Connection, Access), lock: Option<File>) -> Result<Self, Error> {
        let ((messages, inbox), database) = (flume::unbounded(), Arc::new(Mutex::new(database)));
        let fault = Arc::<Mutex<_>>::default();
        let writer = Writer::open(database.clone(), access, fault.clone())?;
        let last_as_run = as_run::last_id(&database.lock())?.into();
        spawn("store", move || writer.run(&inbox))?;
        Ok(Self { database, messages, fault, last_as_run, _lock: lock })
    }

    /// They are committed together. Unless they are `durable`, a power cut may lose them, though a crash cannot.
    pub(crate) fn save(&self, records: Vec<Record>, durable: bool) {
        let _ = self.messages.send(Message::Records(records, durable));
    }

    pub(crate) fn begin_writing(&self) {
        let _ = self.messages.send(Message::Begin);
    }

    /// Returns once all that has been saved so far is on the disk, or there is a [`fault`](Self::fault). The change
    /// has been made either way, so that is no error.
    pub(crate) fn flush(&self) {
        if HOLDS.get() == 0 {
            self.ask(Message::Flush);
        }
    }

    /// Why the disk lacks some of what has been saved.
    pub(crate) fn fault(&self) -> Option<Arc<str>> {
        self.fault.lock().clone()
    }

    /// What is saved until it is dropped goes in one commit, so that a crash cannot keep one channel's share of a
    /// change and lose another's. Meanwhile this thread's flushes do not wait.
    pub(crate) fn together(&self) -> Together<'_> {
        HOLDS.set(HOLDS.get() + 1);
        let _ = self.messages.send(Message::Hold);
        Together(self)
    }

    /// Leaves one whole file, and takes nothing more.
    pub(crate) fn close(&self) -> Result<(), Error> {
        self.ask(Message::Close);
        let lost = |reason| Err(Error::Internal(format!("the latest changes could not be stored: {reason}")));
        self.fault().map_or(Ok(()), lost)
    }

    fn ask(&self, message: fn(flume::Sender<()>) -> Message) {
        let (reply, done) = flume::bounded(0);
        let _ = self.messages.send(message(reply));
        let _ = done.recv();
    }

    /// For a change that is made in the file alone, and so cannot wait in memory.
    fn writable(&self) -> Result<MutexGuard<'_, Connection>, Error> {
        Some(self.database.lock()).filter(|database| database.is_autocommit()).ok_or_else(|| {
            Error::conflict("the store cannot be written now; free some space in the data folder first")
        })
    }

    pub(crate) fn next_as_run_id(&self) -> i64 {
        self.last_as_run.fetch_add(1, Ordering::Relaxed) + 1
    }
}

#[must_use]
pub(crate) struct Together<'a>(&'a Store);

impl Drop for Together<'_> {
    fn drop(&mut self) {
        HOLDS.set(HOLDS.get() - 1);
        let _ = self.0.messages.send(Message::Release);
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Internal(format!("the store cannot be used: {error}"))
    }
}
