//! The audit log, and the allow and deny lists that its records can join.

use serde::Serialize;
use ts_rs::TS;

use crate::approver::{Approver, Reason};
use crate::findings::{Kind, Language};
use crate::store::{Counts, Key, List, ListEntry, LogQuery, LoggedFinding, Record, Store};
use crate::text::{Text, text};

/// The rest of a list is reached by searching.
const ENTRIES_SHOWN: usize = 100;

#[derive(Debug, Serialize, TS)]
pub struct LogPage {
    /// Newest first.
    pub rows: Vec<LogRow>,
    /// Whether older records match too.
    pub more: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct LogRow {
    pub record: Record,
    /// Its findings, in words.
    pub reasons: Vec<Reason>,
    /// The lists on which it would have an effect.
    pub lists: Vec<List>,
}

#[derive(Debug, Serialize, TS)]
pub struct Tally {
    pub counts: Counts,
    /// Whether new decisions are recorded.
    pub logging: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct ListPage {
    /// The newest that match.
    pub entries: Vec<ListEntry>,
    pub matches: usize,
}

fn store(approver: &Approver) -> Result<&Store, Text> {
    approver.store().map_err(Text::from)
}

pub(super) fn log(approver: &Approver, query: &LogQuery) -> Result<LogPage, Text> {
    let page = store(approver)?.log.page(query)?;
    let reason = |finding: &LoggedFinding| Reason {
        kind: serde_json::from_value(finding.kind.as_str().into()).ok(),
        en: finding.describe(Language::En),
        zh: finding.describe(Language::Zh),
    };
    let row = |record: Record| LogRow {
        reasons: record.findings.iter().map(reason).collect(),
        lists: lists(&record),
        record,
    };
    Ok(LogPage { rows: page.records.into_iter().map(row).collect(), more: page.more })
}

fn lists(record: &Record) -> Vec<List> {
    let is_protected = record.findings.iter().any(|finding| finding.kind == Kind::Protected.name());
    let has_effect = |list: &List| record.permission.is_some() && (*list == List::Deny || !is_protected);
    [List::Allow, List::Deny].into_iter().filter(has_effect).collect()
}

pub(super) fn tally(approver: &Approver, session: &str) -> Result<Tally, Text> {
    let counts = store(approver)?.log.counts(Some(session))?;
    Ok(Tally { counts, logging: approver.settings().log_decisions })
}

/// `key` is the permission that the person was shown: once the log has been deleted, ids start again.
pub(super) fn remember(
    approver: &Approver,
    id: i64,
    key: &Key,
    list: List,
    everywhere: bool,
) -> Result<ListEntry, Text> {
    let store = store(approver)?;
    let is_shown = |record: &Record| record.permission.as_ref().is_some_and(|permission| permission.key == *key);
    let record = store.log.record(id)?.filter(|record| is_shown(record) && lists(record).contains(&list));
    let Some(Record { permission: Some(permission), project, .. }) = record else {
        return Err(text("This decision cannot be put on that list.", "这条记录无法加入该列表。"));
    };
    store.lists.add(list, (!everywhere).then_some(project.as_str()), &permission).map_err(Text::from)
}

pub(super) fn list(approver: &Approver, list: List, search: &str) -> Result<ListPage, Text> {
    let search = search.trim().to_lowercase();
    let mut entries = store(approver)?.lists.entries()?;
    let matches = |text: &String| text.to_lowercase().contains(&search);
    entries.retain(|entry| entry.list == list && entry.project.iter().chain([&entry.summary]).any(matches));
    let matches = entries.len();
    entries.truncate(ENTRIES_SHOWN);
    Ok(ListPage { entries, matches })
}

pub(super) fn forget(approver: &Approver, id: i64) -> Result<bool, Text> {
    Ok(store(approver)?.lists.remove(id)?.is_some())
}
