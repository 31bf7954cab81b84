//! Opening the database: creating, migrating, and setting a damaged one aside.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::StoreError;
use crate::files::Held;

pub const FILE_NAME: &str = "history.sqlite3";
/// Left by a run that met damage but could not set the database aside.
const DAMAGE_MARK: &str = "damaged";
const USERS_LOCK: &str = "users.lock";
const OPENING_LOCK: &str = "opening.lock";
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// Script `n` takes the schema from version `n` to version `n + 1`.
pub const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql")];

pub struct Database {
    pub connection: Connection,
    /// Shared by every process that has the database open, so that none moves it under another.
    _in_use: Held,
    path: PathBuf,
    inode: u64,
}

impl Database {
    pub fn open(folder: &Path, migrations: &[&str]) -> Result<Self, StoreError> {
        // Drafts and answers are private.
        (DirBuilder::new().recursive(true).mode(0o700)).create(folder)?;
        // SQLite does not wait its turn when two processes switch a new database to WAL.
        let opening = Held(File::create(folder.join(OPENING_LOCK))?);
        opening.0.lock()?;
        let in_use = Held(File::create(folder.join(USERS_LOCK))?);
        in_use.0.lock_shared()?;

        let path = folder.join(FILE_NAME);
        // Only a process that died while creating the database leaves a journal, and only a writer can roll it back.
        let is_made = path.exists() && !folder.join(format!("{FILE_NAME}-journal")).exists();
        // Asked of a reader, since even closing a writer may change the file.
        if is_made && version(&reader(folder)?)? > migrations.len() {
            return Err(StoreError::TooNew);
        }
        if folder.join(DAMAGE_MARK).exists() {
            return Err(StoreError::Damaged);
        }
        let mut connection = Connection::open(&path)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        if version(&connection)? == 0 {
            connection.execute_batch("PRAGMA auto_vacuum = INCREMENTAL")?;
        }
        // NORMAL survives a kill at once, and a power cut after the next checkpoint.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL;
             PRAGMA synchronous = NORMAL;
             PRAGMA secure_delete = ON;
             PRAGMA cache_size = -512;
             PRAGMA journal_size_limit = 4194304;",
        )?;
        migrate(&mut connection, migrations)?;
        Ok(Self {
            connection,
            _in_use: in_use,
            inode: fs::metadata(&path)?.ino(),
            path,
        })
    }

    /// SQLite goes on writing to a deleted file without complaint.
    pub fn is_in_place(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|named| named.ino() == self.inode)
    }

    /// Brings all that is committed safely onto the disk.
    pub fn sync(&self) -> Result<(), StoreError> {
        let checkpoint = "PRAGMA wal_checkpoint(PASSIVE)";
        Ok(self.connection.execute_batch(checkpoint)?)
    }

    /// Gives back the room that deleted rows took, and empties the log, which has copies of them.
    pub fn scrub(&self) -> Result<(), StoreError> {
        let mut vacuum = self.connection.prepare("PRAGMA incremental_vacuum")?;
        let mut pages = vacuum.query([])?;
        while pages.next()?.is_some() {}
        let checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)";
        Ok(self.connection.execute_batch(checkpoint)?)
    }
}

/// A connection that cannot write, for use on the main thread.
pub fn reader(folder: &Path) -> Result<Connection, StoreError> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Ok(Connection::open_with_flags(folder.join(FILE_NAME), flags)?)
}

pub fn version(connection: &Connection) -> Result<usize, StoreError> {
    let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0));
    usize::try_from(version?).map_err(|_| StoreError::Damaged)
}

fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<(), StoreError> {
    let pending = migrations.get(version(connection)?..);
    let pending = pending.ok_or(StoreError::TooNew)?;
    if !pending.is_empty() {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for script in pending {
            transaction.execute_batch(script)?;
        }
        transaction.pragma_update(None, "user_version", migrations.len())?;
        transaction.commit()?;
    }
    Ok(())
}

pub fn mark_damaged(folder: &Path) {
    // Without the mark, the next run merely has to meet the damage for itself.
    let _ = File::create(folder.join(DAMAGE_MARK));
}

/// Moves the database and its log into a new folder, and returns that, unless a process is using them.
pub fn set_aside(folder: &Path) -> Result<PathBuf, StoreError> {
    let users = Held(File::create(folder.join(USERS_LOCK))?);
    users.0.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => StoreError::Damaged,
        TryLockError::Error(error) => error.into(),
    })?;
    let aside = tempfile::Builder::new()
        .prefix("damaged-")
        .tempdir_in(folder);
    let aside = aside?.keep();
    for suffix in ["-wal", "-shm", ""] {
        let name = format!("{FILE_NAME}{suffix}");
        unless_missing(fs::rename(folder.join(&name), aside.join(&name)))?;
    }
    unless_missing(fs::remove_file(folder.join(DAMAGE_MARK)))?;
    Ok(aside)
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}
