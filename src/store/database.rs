//! One SQLite file: its format check, its permissions and how long we wait for it.
//!
//! A connection lasts one transaction, so a file that the user moves away or restores is never written through a
//! stale handle. The rollback journal is kept because WAL creates files on reading and fails on network homes.

use std::cell::Cell;
use std::fs::{DirBuilder, Metadata, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::{Problem, StoreError};

const FORMAT: i32 = 1;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"DSAA");

/// The longest that the host's thread waits for a lock.
pub(super) const PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct Database {
    file: PathBuf,
    schema: &'static str,
    patience: Duration,
    /// After one wait in vain we wait only briefly, until the file answers again.
    was_locked: Cell<bool>,
}

impl Database {
    pub fn new(file: PathBuf, schema: &'static str) -> Self {
        Self { file, schema, patience: PATIENCE, was_locked: Cell::new(false) }
    }

    /// The same file, for a thread that can afford to wait.
    pub fn with_patience(&self, patience: Duration) -> Self {
        Self { patience, ..Self::new(self.file.clone(), self.schema) }
    }

    pub fn metadata(&self) -> Result<Option<Metadata>, StoreError> {
        match self.file.metadata() {
            Ok(metadata) => Ok(Some(metadata)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(self.error(error.into())),
        }
    }

    /// Gives the default value if nothing was ever written.
    pub fn read<T: Default>(&self, query: impl FnOnce(&Connection) -> Result<T, Problem>) -> Result<T, StoreError> {
        if self.metadata()?.is_none() {
            return Ok(T::default());
        }
        self.transact(TransactionBehavior::Deferred, |db| if self.is_blank(db)? { Ok(T::default()) } else { query(db) })
    }

    /// The change is on disk when this returns `Ok`.
    pub fn write<T>(&self, change: impl FnOnce(&Connection) -> Result<T, Problem>) -> Result<T, StoreError> {
        self.create().map_err(|error| self.error(error.into()))?;
        self.transact(TransactionBehavior::Immediate, |db| {
            if self.is_blank(db)? {
                db.execute_batch(self.schema)?;
                db.pragma_update(None, "application_id", APPLICATION_ID)?;
                db.pragma_update(None, "user_version", FORMAT)?;
            }
            change(db)
        })
    }

    pub fn error(&self, problem: Problem) -> StoreError {
        StoreError { file: self.file.clone(), problem }
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T, Problem>,
    ) -> Result<T, StoreError> {
        let attempt = || {
            // A reader opens for writing too: it may have to roll back what a killed process left half done.
            let mut db = Connection::open_with_flags(&self.file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            db.busy_timeout(if self.was_locked.get() { self.patience / 25 } else { self.patience })?;
            let transaction = db.transaction_with_behavior(behavior)?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        let result = attempt();
        self.was_locked.set(matches!(result, Err(Problem::Locked)));
        result.map_err(|problem| self.error(problem))
    }

    /// Whether the file is still empty. Anything else that is not our format is an error.
    fn is_blank(&self, db: &Connection) -> Result<bool, Problem> {
        let number = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (number("application_id")?, number("user_version")?) {
            (APPLICATION_ID, FORMAT) => Ok(false),
            (APPLICATION_ID, format) if format > FORMAT => Err(Problem::Newer(format)),
            _ if self.file.metadata()?.len() == 0 => Ok(true),
            _ => Err(Problem::Damaged("it is not a store of this plugin".into())),
        }
    }

    /// SQLite would make the file readable by everyone. Its journal takes the file's permissions.
    fn create(&self) -> io::Result<()> {
        let (mut folder, mut file) = (DirBuilder::new(), OpenOptions::new());
        #[cfg(unix)]
        {
            std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
            std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
        }
        if let Some(parent) = self.file.parent() {
            folder.recursive(true).create(parent)?;
        }
        match file.write(true).create_new(true).open(&self.file) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
            _ => Ok(()),
        }
    }
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            // Without a code, or with the generic one, a table or a value is not what we wrote.
            None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => {
                Self::Damaged(error.to_string())
            }
            Some(_) => Self::Unusable(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Unusable(error.to_string()),
        }
    }
}

/// Stores an enum without fields under its serde name.
macro_rules! stored_by_name {
    ($($name:ty),+) => {$(
        impl rusqlite::ToSql for $name {
            fn to_sql(&self, target: rusqlite::types::Assign) -> rusqlite::Result<()> {
                serde_json::json!(self).as_str().to_sql(target)
            }
        }

        impl rusqlite::types::FromSql for $name {
            fn column_result(value: rusqlite::types::ValueRef<'_>) -> rusqlite::types::FromSqlResult<Self> {
                serde_json::from_value(value.as_str()?.into()).map_err(rusqlite::types::FromSqlError::other)
            }
        }
    )+};
}

stored_by_name!(super::List, super::Source, super::Outcome);
