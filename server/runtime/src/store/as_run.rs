//! The as-run log's table.

use jiff::Timestamp;
use lamina_model::playout::{AsRun, Departure};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::Store;
use crate::Error;

/// Of the entries' starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct AsRunRange {
    pub from: Option<Timestamp>,
    /// Exclusive.
    pub until: Option<Timestamp>,
}

impl AsRunRange {
    fn micros(&self) -> (i64, i64) {
        (
            self.from.map_or(i64::MIN, Timestamp::as_microsecond),
            self.until.map_or(i64::MAX, Timestamp::as_microsecond),
        )
    }
}

pub(super) fn last_id(database: &Connection) -> rusqlite::Result<i64> {
    database.query_row("SELECT coalesce(max(id), 0) FROM as_run", [], |row| row.get(0))
}

pub(super) fn put(database: &Connection, id: i64, channel: &str, entry: &AsRun) -> rusqlite::Result<()> {
    let body = serde_json::to_string(entry).expect("an entry is JSON");
    let mut put = database.prepare_cached("INSERT OR REPLACE INTO as_run VALUES (?1, ?2, ?3, ?4, ?5)")?;
    put.execute(params![id, channel, entry.start.as_microsecond(), entry.on_air, body]).map(drop)
}

fn numbered(row: &Row) -> rusqlite::Result<(i64, AsRun)> {
    let entry = serde_json::from_str(row.get_ref("body")?.as_str()?);
    Ok((row.get("id")?, entry.map_err(|error| rusqlite::types::FromSqlError::Other(error.into()))?))
}

/// What was on air at a crash ends at its last checkpoint.
pub(super) fn close_interrupted(database: &Connection) -> rusqlite::Result<()> {
    let mut open = database.prepare("SELECT id, channel, body FROM as_run WHERE on_air")?;
    let open = open.query_map([], |row| Ok((numbered(row)?, row.get::<_, String>("channel")?)))?;
    for ((id, mut entry), channel) in open.collect::<Result<Vec<_>, _>>()? {
        entry.depart(
            Departure::Interrupted,
            "the server stopped without warning, up to a second after its last frame here",
        );
        put(database, id, &channel, &AsRun { on_air: false, ..entry })?;
    }
    Ok(())
}

impl Store {
    /// In the order that they aired, each with the number to go on `after`.
    pub(crate) fn as_run(
        &self,
        channel: &str,
        range: AsRunRange,
        after: i64,
        limit: u32,
    ) -> Result<Vec<(i64, AsRun)>, Error> {
        let (database, (from, until)) = (self.database.lock(), range.micros());
        let mut select = database.prepare_cached(
            "SELECT id, body FROM as_run WHERE id IN (
                SELECT id FROM as_run WHERE channel = ?1 AND start_us >= ?2 AND start_us < ?3 AND id > ?4 ORDER BY id LIMIT ?5
            ) ORDER BY id",
        )?;
        Ok(select
            .query_map(params![channel, from, until, after, limit], numbered)?
            .collect::<Result<_, _>>()?)
    }

    /// Each channel that has entries, by name, with the starts of its first and its last.
    pub(crate) fn as_run_logs(&self) -> Result<Vec<(String, [Timestamp; 2])>, Error> {
        let database = self.database.lock();
        // One at a time, since GROUP BY would read the whole index.
        let mut select = database.prepare_cached(
            "SELECT channel, start_us, (SELECT max(start_us) FROM as_run WHERE channel = first.channel)
             FROM as_run AS first WHERE channel > ?1 ORDER BY channel, start_us LIMIT 1",
        )?;
        let read = |row: &Row| {
            let starts =
                [row.get(1)?, row.get(2)?].map(|us| Timestamp::from_microsecond(us).unwrap_or_default());
            Ok((row.get(0)?, starts))
        };
        let mut logs: Vec<(String, _)> = Vec::new();
        while let Some(log) = select.query_row([logs.last().map_or("", |(name, _)| name)], read).optional()? {
            logs.push(log);
        }
        Ok(logs)
    }

    pub(crate) fn prune_as_run(&self, channel: &str, until: Timestamp) -> Result<(), Error> {
        let statement = "DELETE FROM as_run WHERE channel = ?1 AND start_us < ?2 AND NOT on_air";
        self.writable()?.execute(statement, params![channel, until.as_microsecond()])?;
        Ok(())
    }
}
