//! The allow and deny lists, and the streaks that they learn from.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::database::Database;
use super::{Key, List, ListEntry, Mask, Parts, Permission, Problem, Source, StoreError, Streak};

/// A global entry has the project ''.
const SCHEMA: &str = "
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT, list TEXT NOT NULL, project TEXT NOT NULL, key TEXT NOT NULL,
        summary TEXT NOT NULL, source TEXT NOT NULL, created INTEGER NOT NULL,
        parts TEXT NOT NULL DEFAULT '', UNIQUE (key, project)) STRICT;
    CREATE TABLE streaks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT NOT NULL, key TEXT NOT NULL, answer TEXT NOT NULL,
        length INTEGER NOT NULL, UNIQUE (key, project)) STRICT;";

/// A streak is forgotten after this many answers to other prompts.
const STREAKS_KEPT: i64 = 10_000;

pub struct Lists {
    database: Database,
    snapshot: RefCell<Snapshot>,
}

/// The entries in memory, so that a look-up costs one `stat`.
#[derive(Default)]
struct Snapshot {
    /// The file's time and size when it was read, if a later change is sure to alter them.
    stamp: Option<(SystemTime, u64)>,
    entries: HashMap<Key, Vec<ListEntry>>,
    /// The permissions on the deny list, by their first part.
    denied: HashMap<String, Vec<Key>>,
}

impl Snapshot {
    fn new(stamp: Option<(SystemTime, u64)>, entries: Vec<ListEntry>) -> Self {
        let mut snapshot = Self { stamp, ..Self::default() };
        for entry in entries {
            if let (List::Deny, Some(first)) = (entry.list, entry.parts.0.first()) {
                snapshot.denied.entry(first.clone()).or_default().push(entry.key.clone());
            }
            snapshot.entries.entry(entry.key.clone()).or_default().push(entry);
        }
        snapshot
    }

    /// A project's entry overrides a global one, unless it was learned and the global one is a written deny.
    fn governing(&self, project: &str, key: &Key) -> Option<&ListEntry> {
        let entries = self.entries.get(key)?;
        let of = |project| entries.iter().find(|entry| entry.project.as_deref() == project);
        let (local, global) = (of(Some(project)), of(None));
        let written_deny = global.filter(|entry| entry.list == List::Deny && entry.source == Source::Written);
        local.filter(|entry| entry.source == Source::Written).or(written_deny).or(local).or(global)
    }

    /// The entry of another, denied call that lies within this one.
    fn denial_within(&self, project: &str, key: Option<&Key>, parts: &Parts) -> Option<&ListEntry> {
        let others = parts.0.iter().filter_map(|part| self.denied.get(part)).flatten().filter(|it| Some(*it) != key);
        (others.filter_map(|other| self.governing(project, other)))
            .find(|entry| entry.list == List::Deny && entry.parts.are_within(parts))
    }
}

impl Lists {
    pub(super) fn new(file: PathBuf) -> Self {
        Self { database: Database::new(file, SCHEMA), snapshot: RefCell::default() }
    }

    /// The entry that governs a call in a project, as the file stands now: that of a denied call within it, or else its
    /// permission's. On an error nothing may be approved, because the file could hold a deny entry.
    pub fn look_up_call(
        &self,
        project: &str,
        key: Option<&Key>,
        parts: impl FnOnce() -> Parts,
    ) -> Result<Option<ListEntry>, StoreError> {
        self.check()?;
        let snapshot = self.snapshot.borrow();
        let within = (!snapshot.denied.is_empty()).then(|| snapshot.denial_within(project, key, &parts())).flatten();
        Ok(within.or_else(|| snapshot.governing(project, key?)).cloned())
    }

    /// Whether the lists can be read, and if so whether any entry exists.
    pub fn check(&self) -> Result<bool, StoreError> {
        let Some(metadata) = self.database.metadata()? else {
            self.snapshot.take();
            return Ok(false);
        };
        let stamp = metadata.modified().ok().map(|modified| (modified, metadata.len()));
        if stamp.is_none() || stamp != self.snapshot.borrow().stamp {
            let stamp = stamp.filter(|&(modified, _)| is_settled(modified));
            self.snapshot.replace(Snapshot::new(stamp, self.entries()?));
        }
        Ok(!self.snapshot.borrow().entries.is_empty())
    }

    /// Every entry, newest first.
    pub fn entries(&self) -> Result<Vec<ListEntry>, StoreError> {
        self.database.read(|db| {
            verify(db)?;
            Ok(db
                .prepare("SELECT * FROM entries ORDER BY id DESC")?
                .query_map([], entry_of)?
                .collect::<Result<_, _>>()?)
        })
    }

    /// Writes an entry for a project, or for everywhere. It replaces that scope's entry for the same permission.
    pub fn add(&self, list: List, project: Option<&str>, permission: &Permission) -> Result<ListEntry, StoreError> {
        self.change(|db| insert(db, list, project.unwrap_or_default(), permission, Source::Written))
    }

    /// Gives the removed entry, if there was one.
    pub fn remove(&self, id: i64) -> Result<Option<ListEntry>, StoreError> {
        if !self.check()? {
            return Ok(None);
        }
        self.change(|db| Ok(db.query_row("DELETE FROM entries WHERE id = ? RETURNING *", [id], entry_of).optional()?))
    }

    pub fn streak(&self, project: &str, key: &Key) -> Result<Option<Streak>, StoreError> {
        self.database.read(|db| streak_of(db, project, key))
    }

    /// Counts a person's answer, and gives the entry that it taught, if any. With a `learn_after` of 0 the answer
    /// counts but teaches nothing. Learning replaces no written entry and overrides no written deny.
    pub fn answer(
        &self,
        project: &str,
        permission: &Permission,
        answer: List,
        learn_after: u32,
    ) -> Result<Option<ListEntry>, StoreError> {
        let key = permission.key.as_str();
        self.change(|db| {
            let streak = Streak::after(streak_of(db, project, &permission.key)?, answer);
            let is_settled_already = "
                SELECT 1 FROM entries WHERE key = ?1 AND (project = ?2 AND (source = 'written' OR list = ?3)
                    OR project = '' AND source = 'written' AND list = 'deny')";
            if streak.teaches(learn_after) && !db.prepare(is_settled_already)?.exists(params![key, project, answer])? {
                return insert(db, answer, project, permission, Source::Learned).map(Some);
            }
            db.execute(
                "REPLACE INTO streaks (project, key, answer, length) VALUES (?, ?, ?, ?)",
                params![project, key, answer, streak.length],
            )?;
            db.execute("DELETE FROM streaks WHERE id <= ?", [db.last_insert_rowid() - STREAKS_KEPT])?;
            Ok(None)
        })
    }

    fn change<T>(&self, change: impl FnOnce(&Connection) -> Result<T, Problem>) -> Result<T, StoreError> {
        self.database.write(|db| verify(db).and_then(|()| change(db)))
    }
}

/// File times move in ticks, so a second change within one tick could leave the time as it is.
fn is_settled(modified: SystemTime) -> bool {
    let whole_seconds = modified.duration_since(UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() == 0);
    let tick = Duration::from_millis(if whole_seconds { 2000 } else { 50 });
    modified.elapsed().unwrap_or_else(|ahead| ahead.duration()) > tick
}

fn verify(db: &Connection) -> Result<(), Problem> {
    let report: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if report == "ok" { Ok(()) } else { Err(Problem::Damaged(report.replace('\n', " "))) }
}

fn insert(
    db: &Connection,
    list: List,
    project: &str,
    permission: &Permission,
    source: Source,
) -> Result<ListEntry, Problem> {
    let key = permission.key.as_str();
    let parts = Vec::from_iter(permission.parts.0.iter().map(String::as_str)).join(" ");
    db.execute("DELETE FROM streaks WHERE key = ? AND project = ?", [key, project])?;
    Ok(db.query_row(
        "REPLACE INTO entries (list, project, key, summary, source, created, parts) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING *",
        params![list, project, key, Mask::of(&permission.summary).command(), source, super::now(), parts],
        entry_of,
    )?)
}

fn streak_of(db: &Connection, project: &str, key: &Key) -> Result<Option<Streak>, Problem> {
    let query = "SELECT answer, length FROM streaks WHERE key = ? AND project = ?";
    let streak = |row: &Row| Ok(Streak { answer: row.get(0)?, length: row.get(1)? });
    Ok(db.query_row(query, [key.as_str(), project], streak).optional()?)
}

fn entry_of(row: &Row) -> rusqlite::Result<ListEntry> {
    Ok(ListEntry {
        id: row.get(0)?,
        list: row.get(1)?,
        project: Some(row.get::<_, String>(2)?).filter(|project| !project.is_empty()),
        key: Key(row.get(3)?),
        summary: row.get(4)?,
        source: row.get(5)?,
        created: row.get(6)?,
        parts: Parts(row.get::<_, String>(7)?.split_whitespace().map(str::to_owned).collect()),
    })
}
