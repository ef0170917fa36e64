//! Connections to the store's file, on a full disk too. Even to read, SQLite usually writes: it makes the index of
//! its write-ahead log afresh, in a file that connections share. One that shares nothing keeps that index in memory.

use std::fs::File;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use lamina_common::is_disk_full;
use lamina_model::Error;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

pub(crate) enum Access {
    Usual,
    /// No other program can read the file meanwhile.
    Exclusive(PathBuf),
    /// There is no room to make the file, so an empty database stands in for it.
    InMemory(PathBuf),
}

/// SQLite reports a quota, and a shared index that cannot grow, as I/O errors.
pub(crate) fn may_be_full(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure))
}

pub(crate) fn for_reading(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY;
    match Connection::open_with_flags(path, flags).and_then(read_once) {
        Err(error) if may_be_full(&error) => {
            // One that only reads cannot take the lock. It needs none, since a writer would have made the index.
            let database = Connection::open_with_flags_and_vfs(path, flags, "unix-none")?;
            database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            database.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
            read_once(database)
        }
        opened => opened,
    }
}

/// The process must have no other connection to it.
pub(crate) fn to_file(path: &Path) -> Result<(Connection, Access), Error> {
    let stand_in = || Ok((Connection::open_in_memory().map_err(unusable)?, Access::InMemory(path.into())));
    // It holds stream keys. SQLite gives its other files the same mode.
    match File::options().append(true).create(true).mode(0o600).open(path).map(drop) {
        Err(error) if is_disk_full(&error) => return stand_in(),
        Err(error) => {
            return Err(Error::Internal(format!("cannot write the store {}: {error}", path.display())));
        }
        Ok(()) => {}
    }
    for (locking, access) in [("NORMAL", Access::Usual), ("EXCLUSIVE", Access::Exclusive(path.into()))] {
        match for_writing(path, locking) {
            Err(error) if may_be_full(&error) => {}
            opened => return Ok((opened.map_err(unusable)?, access)),
        }
    }
    stand_in()
}

fn for_writing(path: &Path, locking: &str) -> rusqlite::Result<Connection> {
    let database = Connection::open(path)?;
    database.pragma_update(None, "locking_mode", locking)?;
    database.pragma_update(None, "journal_mode", "WAL")?;
    database.pragma_update(None, "journal_size_limit", 16 << 20)?;
    read_once(database)
}

/// SQLite opens its other files only then.
fn read_once(database: Connection) -> rusqlite::Result<Connection> {
    database.pragma_query_value(None, "schema_version", |_| Ok(())).map(|()| database)
}

pub(crate) fn unusable(error: rusqlite::Error) -> Error {
    Error::Internal(format!("the store cannot be used: {error}"))
}
