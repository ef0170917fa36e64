//! Opens the store, and refuses one that is in use, newer or damaged without changing it.

use std::fs::{File, TryLockError};
use std::path::Path;

use lamina_model::Error;
use rusqlite::Connection;

use crate::stored::Stored;
use crate::{as_run, connect};

pub(crate) const FILE: &str = "lamina.db";
/// "LMNA".
const APPLICATION_ID: i32 = 0x4c4d_4e41;
/// Each takes the store from the version before to its own, counting from 1. Bodies are JSON, spelled as in the API.
const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE resources (
        channel TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, body TEXT NOT NULL,
        PRIMARY KEY (channel, kind, name)
    ) STRICT;
    CREATE TABLE as_run (
        id INTEGER PRIMARY KEY, channel TEXT NOT NULL, start_us INTEGER NOT NULL, on_air INTEGER NOT NULL, body TEXT NOT NULL
    ) STRICT;
    CREATE INDEX as_run_by_start ON as_run (channel, start_us);
    CREATE INDEX as_run_on_air ON as_run (id) WHERE on_air;
"];
/// Of a larger one, the as-run log is not checked, since that would keep channels off air for seconds.
const MOST_CHECKED_BYTES: u64 = 64 << 20;

/// It lasts as long as the file is open, and so ends with the process however that ends.
pub(crate) fn lock(data: &Path) -> Result<File, Error> {
    let path = data.join("lamina.lock");
    let cannot = |error| Error::Internal(format!("cannot lock {}: {error}", path.display()));
    let file = File::create(&path).map_err(cannot)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(cannot(error)),
        Err(TryLockError::WouldBlock) => Err(Error::Internal(format!(
            "the data folder {} is in use by another Lamina server; stop that one, or choose another with --data",
            data.display()
        ))),
    }
}

fn pragma(database: &Connection, name: &str) -> rusqlite::Result<i64> {
    database.pragma_query_value(None, name, |row| row.get(0))
}

pub(crate) fn read(data: &Path) -> Result<Stored, Error> {
    let path = data.join(FILE);
    let Ok(size) = path.metadata().map(|facts| facts.len()) else { return Ok(Stored::default()) };
    let damaged = |reason: String| {
        Error::Internal(format!(
            "the store {} is damaged, and has been left as it is: {reason}. Put a backup in its place, or move it and \
             any {FILE}-wal away to start empty",
            path.display()
        ))
    };
    let unreadable = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(rusqlite::ErrorCode::CannotOpen | rusqlite::ErrorCode::ReadOnly) => {
            Error::Internal(format!("cannot open the store {}: {error}; check who owns it", path.display()))
        }
        Some(rusqlite::ErrorCode::DatabaseBusy) => Error::Internal(format!(
            "the store {} is locked, by another program or by a server whose disk is full; try again, or use GET /v1/state",
            path.display()
        )),
        _ => damaged(error.to_string()),
    };
    let database = connect::for_reading(&path).map_err(unreadable)?;
    let facts = ["application_id", "user_version", "schema_version"].map(|name| pragma(&database, name));
    match facts.into_iter().collect::<Result<Vec<_>, _>>().map_err(unreadable)?[..] {
        // A first start that ended before its first commit.
        [0, 0, 0] => return Ok(Stored::default()),
        [id, ..] if id != i64::from(APPLICATION_ID) => return Err(damaged("it is not Lamina's".into())),
        [_, version, _] if version > MIGRATIONS.len() as i64 => {
            return Err(Error::Internal(format!(
                "the store {} is of version {version}, from a newer release, and this one reads up to version {}; it has \
                 been left as it is. Run the newer release, or choose another folder with --data",
                path.display(),
                MIGRATIONS.len()
            )));
        }
        _ => {}
    }
    let check =
        if size > MOST_CHECKED_BYTES { "PRAGMA quick_check(resources)" } else { "PRAGMA quick_check(1)" };
    match database.query_row(check, [], |row| row.get::<_, String>(0)).map_err(unreadable)?.as_str() {
        "ok" => Stored::read(&database, None).map_err(damaged),
        fault => Err(damaged(fault.replace('\n', " "))),
    }
}

/// As part of the first commit.
pub(crate) fn bring_up_to_date(transaction: &Connection) -> rusqlite::Result<()> {
    for (migration, version) in MIGRATIONS.iter().zip(1..).skip(pragma(transaction, "user_version")? as usize)
    {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    let on_air = as_run::interrupted(
        transaction,
        "the server stopped without warning, up to a second after its last frame here",
    )?;
    on_air.iter().try_for_each(|(id, channel, entry)| as_run::put(transaction, *id, channel, entry))
}
