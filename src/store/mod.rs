//! What outlives a process: the allow and deny lists, learning streaks and the audit log.
//!
//! Lists and log are two SQLite files, so that logging never holds up a look-up. Nothing is created before the first
//! write, and every text is masked on its way in.

mod database;
mod entry;
mod lists;
mod log;
mod mask;
mod record;
mod writer;

use std::path::{Path, PathBuf};

pub use entry::{Key, List, ListEntry, Parts, Permission, Source, Streak};
pub use lists::Lists;
pub use log::{Counts, Log, LogQuery, Page};
pub use mask::Mask;
pub use record::{Decider, LoggedFinding, Outcome, Record};

use crate::text::{Text, text};

/// The size past which the audit log drops its oldest records.
pub const LOG_LIMIT_BYTES: u64 = 128 << 20;

/// The files under `$DSH_HOME/auto-approval`, which several processes may share.
pub struct Store {
    pub lists: Lists,
    pub log: Log,
}

impl Store {
    /// Touches nothing on disk.
    pub fn new(dsh_home: impl AsRef<Path>) -> Self {
        Self::with_log_limit(dsh_home, LOG_LIMIT_BYTES)
    }

    pub fn with_log_limit(dsh_home: impl AsRef<Path>, bytes: u64) -> Self {
        let folder = dsh_home.as_ref().join("auto-approval");
        Self { lists: Lists::new(folder.join("lists.db")), log: Log::new(folder.join("log.db"), bytes) }
    }
}

/// Why a file of the store cannot be used just now.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {problem}", file.display())]
pub struct StoreError {
    pub file: PathBuf,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("is damaged ({0}) and was left untouched; restore it, or move it away to start afresh")]
    Damaged(String),
    #[error("has format {0}, which is newer than this version reads, and was left untouched; update the plugin")]
    Newer(i32),
    #[error("is locked by another process")]
    Locked,
    #[error("cannot grow, because the disk is full")]
    DiskFull,
    #[error("cannot be used: {0}")]
    Unusable(String),
}

impl From<StoreError> for Text {
    fn from(error: StoreError) -> Self {
        let chinese = match &error.problem {
            Problem::Damaged(how) => format!("已损坏（{how}），未作改动；请恢复它，或将它移走以重新开始"),
            Problem::Newer(format) => format!("的格式为 {format}，比此版本能读取的更新，未作改动；请更新插件"),
            Problem::Locked => "被另一个进程锁定".to_owned(),
            Problem::DiskFull => "无法写入，因为磁盘已满".to_owned(),
            Problem::Unusable(why) => format!("无法使用：{why}"),
        };
        text(error.to_string(), format!("{} {chinese}", error.file.display()))
    }
}

/// Milliseconds since 1970, the store's unit of time.
pub fn now() -> i64 {
    let elapsed = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    i64::try_from(elapsed.as_millis()).unwrap_or(i64::MAX)
}
