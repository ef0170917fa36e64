//! The store's thread. Only the latest state of each resource waits, so a disk that is full costs little memory.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lamina_model::playout::AsRun;
use parking_lot::Mutex;
use rusqlite::{Connection, params};
use serde_json::json;

use super::as_run;
use super::record::{Key, Record};

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// Months of a channel's log.
const MOST_AS_RUN: usize = 200_000;

type Reply = flume::Sender<Result<(), String>>;

pub(super) enum Message {
    Records(Vec<Record>, bool),
    Begin,
    Flush(Reply),
    Close(Reply),
}

#[derive(Default)]
struct Backlog {
    /// Each statement removes all of a channel's rows. They come first, since any rows that wait are newer.
    removals: Vec<(&'static str, String)>,
    resources: BTreeMap<Key, Option<String>>,
    as_run: BTreeMap<i64, (String, AsRun)>,
    is_durable: bool,
}

pub(super) struct Writer {
    database: Arc<Mutex<Connection>>,
    backlog: Option<Backlog>,
    has_begun: bool,
    has_failed: bool,
}

impl Writer {
    pub fn new(database: Arc<Mutex<Connection>>) -> Self {
        Self { database, backlog: None, has_begun: false, has_failed: false }
    }

    pub fn run(mut self, inbox: &flume::Receiver<Message>) {
        let mut is_closing = false;
        while !is_closing && !inbox.is_disconnected() {
            let mut replies = Vec::new();
            for message in inbox.recv_timeout(RETRY_AFTER).into_iter().chain(inbox.drain()) {
                match message {
                    Message::Records(records, durable) if !is_closing => self.add(records, durable),
                    Message::Records(..) => {}
                    Message::Begin => self.has_begun = true,
                    Message::Flush(reply) => replies.push(reply),
                    Message::Close(reply) => {
                        is_closing = true;
                        replies.push(reply);
                    }
                }
            }
            let outcome = self.write(is_closing).map_err(|error| error.to_string());
            match (&outcome, std::mem::replace(&mut self.has_failed, outcome.is_err())) {
                (Err(error), false) => tracing::error!(error, "the state cannot be stored; trying on"),
                (Ok(()), true) => tracing::info!("the state is being stored again"),
                _ => {}
            }
            replies.into_iter().for_each(|reply| drop(reply.send(outcome.clone())));
        }
        // Later requests are told at once, and not left waiting.
        inbox.drain();
    }

    fn add(&mut self, records: Vec<Record>, durable: bool) {
        let backlog = self.backlog.get_or_insert_default();
        backlog.is_durable |= durable;
        for record in records {
            match record {
                Record::Resource(key, body) => drop(backlog.resources.insert(key, body.map(|body| body()))),
                Record::Forget(channel) => {
                    backlog.resources.retain(|(its, ..), _| *its != channel);
                    backlog.removals.push(("DELETE FROM resources WHERE channel = ?1", channel));
                }
                Record::ForgetAsRun(channel) => {
                    backlog.as_run.retain(|_, (its, _)| *its != channel);
                    backlog.removals.push(("DELETE FROM as_run WHERE channel = ?1", channel));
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

    fn write(&mut self, is_closing: bool) -> rusqlite::Result<()> {
        let mut database = self.database.lock();
        if let Some(backlog) = self.backlog.as_ref().filter(|_| self.has_begun) {
            database.pragma_update(
                None,
                "synchronous",
                if backlog.is_durable { "FULL" } else { "NORMAL" },
            )?;
            let transaction = database.transaction()?;
            backlog.write(&transaction)?;
            transaction.commit()?;
            self.backlog = None;
        }
        if is_closing {
            database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
        }
        Ok(())
    }
}

impl Backlog {
    fn write(&self, database: &Connection) -> rusqlite::Result<()> {
        for (statement, channel) in &self.removals {
            database.execute(statement, [channel])?;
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
