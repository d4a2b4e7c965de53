//! The audit log: appending without waiting, and reading by the page.

use std::cell::OnceCell;
use std::path::PathBuf;

use rusqlite::{Connection, ToSql};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::database::{Database, PATIENCE};
use super::writer::Writer;
use super::{Outcome, Problem, Record, StoreError};

/// Triggers keep `counts`, so that counting costs the same however long the log is.
const SCHEMA: &str = "
    CREATE TABLE records (id INTEGER PRIMARY KEY, session TEXT NOT NULL, outcome TEXT NOT NULL, json TEXT NOT NULL) STRICT;
    CREATE INDEX by_session ON records (session);
    CREATE INDEX by_outcome ON records (outcome);
    CREATE INDEX by_both ON records (session, outcome);
    CREATE TABLE counts (session TEXT, outcome TEXT, n INTEGER NOT NULL, PRIMARY KEY (session, outcome)) STRICT, WITHOUT ROWID;
    CREATE TRIGGER counted AFTER INSERT ON records BEGIN
        INSERT INTO counts VALUES (new.session, new.outcome, 1) ON CONFLICT DO UPDATE SET n = n + 1;
    END;
    CREATE TRIGGER dropped AFTER DELETE ON records BEGIN
        UPDATE counts SET n = n - 1 WHERE session = old.session AND outcome = old.outcome;
        DELETE FROM counts WHERE session = old.session AND outcome = old.outcome AND n = 0;
    END;";

const LONGEST_PAGE: u32 = 1000;

pub struct Log {
    database: Database,
    limit_bytes: u64,
    writer: OnceCell<Writer>,
}

/// Which records to read. Every field that is set must match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct LogQuery {
    pub session: Option<String>,
    pub outcome: Option<Outcome>,
    /// Only records with a lower id: the next page.
    #[ts(type = "number", optional)]
    pub before: Option<i64>,
    /// Only records with a higher id: what is new.
    #[ts(type = "number", optional)]
    pub after: Option<i64>,
    /// 100 unless set, and at most 1,000.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Page {
    /// Newest first.
    pub records: Vec<Record>,
    /// Whether older records match too.
    pub more: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Counts {
    pub automatic: u32,
    pub fenced: u32,
    pub rule: u32,
    pub reviewer: u32,
    pub person: u32,
    pub rejected: u32,
    pub unanswered: u32,
}

impl Log {
    pub(super) fn new(file: PathBuf, limit_bytes: u64) -> Self {
        Self { database: Database::new(file, SCHEMA), limit_bytes, writer: OnceCell::new() }
    }

    /// Queues a record. It never waits or fails; `fault` tells if records were lost.
    pub fn append(&self, record: Record) {
        let writer = self.writer.get_or_init(|| Writer::start(&self.database, self.limit_bytes));
        writer.send(Record { time: super::now(), ..record });
    }

    /// Waits briefly for queued records to reach the disk. Reading and dropping the log do so too.
    pub fn flush(&self) {
        if let Some(writer) = self.writer.get() {
            writer.flush(PATIENCE);
        }
    }

    /// Why records are being lost, if they are.
    pub fn fault(&self) -> Option<StoreError> {
        self.writer.get().and_then(Writer::fault).or_else(|| self.database.read(|_| Ok(())).err())
    }

    pub fn page(&self, query: &LogQuery) -> Result<Page, StoreError> {
        let limit = query.limit.unwrap_or(100).min(LONGEST_PAGE);
        let (conditions, values) = conditions(&[
            ("session =", query.session.as_ref().map(|value| value as _)),
            ("outcome =", query.outcome.as_ref().map(|value| value as _)),
            ("id <", query.before.as_ref().map(|value| value as _)),
            ("id >", query.after.as_ref().map(|value| value as _)),
        ]);
        self.read(|db| {
            let mut statement =
                db.prepare(&format!("SELECT id, json FROM records WHERE {conditions} ORDER BY id DESC"))?;
            let mut rows = statement.query(values.as_slice())?;
            let mut records = Vec::new();
            while let Some(row) = rows.next()? {
                if records.len() >= limit as usize {
                    return Ok(Page { records, more: true });
                }
                records.push(Record { id: row.get(0)?, ..serde_json::from_str(&row.get::<_, String>(1)?)? });
            }
            Ok(Page { records, more: false })
        })
    }

    pub fn record(&self, id: i64) -> Result<Option<Record>, StoreError> {
        let query =
            LogQuery { after: Some(id.saturating_sub(1)), before: Some(id.saturating_add(1)), ..LogQuery::default() };
        Ok(self.page(&query)?.records.pop())
    }

    /// How many records each outcome has, in one session or in all.
    pub fn counts(&self, session: Option<&str>) -> Result<Counts, StoreError> {
        let (conditions, values) = conditions(&[("session =", session.as_ref().map(|value| value as _))]);
        self.read(|db| {
            let mut statement = db.prepare(&format!("SELECT outcome, n FROM counts WHERE {conditions}"))?;
            let mut rows = statement.query(values.as_slice())?;
            let mut counts = Counts::default();
            while let Some(row) = rows.next()? {
                *match row.get(0)? {
                    Outcome::Automatic => &mut counts.automatic,
                    Outcome::Fenced => &mut counts.fenced,
                    Outcome::Rule => &mut counts.rule,
                    Outcome::Reviewer => &mut counts.reviewer,
                    Outcome::Person => &mut counts.person,
                    Outcome::Rejected => &mut counts.rejected,
                    Outcome::Unanswered => &mut counts.unanswered,
                } += row.get::<_, u32>(1)?;
            }
            Ok(counts)
        })
    }

    fn read<T: Default>(&self, query: impl FnOnce(&Connection) -> Result<T, Problem>) -> Result<T, StoreError> {
        self.flush();
        self.database.read(query)
    }
}

/// A `WHERE` clause and its values. Tests without a value are left out, so that SQLite picks the right index.
fn conditions<'a>(tests: &[(&str, Option<&'a dyn ToSql>)]) -> (String, Vec<&'a dyn ToSql>) {
    let set = tests.iter().filter_map(|&(test, value)| Some((format!("{test} ? AND "), value?)));
    let (clause, values): (String, _) = set.unzip();
    (clause + "TRUE", values)
}
