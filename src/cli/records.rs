//! `log` and `rules`: what the store holds.

use std::io::Write;

use jiff::{Timestamp, tz::TimeZone};
use serde::Serialize;

use super::{Ending, Failure, Streams, name_of, plain};
use crate::machine::Machine;
use crate::store::{ListEntry, LogQuery, Outcome, Record, Store};

#[derive(clap::Args)]
pub struct LogOptions {
    /// How many of the latest decisions to show
    #[arg(short = 'n', long, value_name = "COUNT", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: u32,
    /// Only this session's
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// Only automatic, fenced, rule, reviewer, person, rejected or unanswered
    #[arg(long, value_parser = |word: &str| serde_json::from_value::<Outcome>(word.to_lowercase().into()))]
    outcome: Option<Outcome>,
    /// Print every field, as JSON Lines
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct RulesOptions {
    #[command(subcommand)]
    action: Option<RulesAction>,
    /// Print JSON Lines
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum RulesAction {
    /// List every entry (the default)
    List,
    /// Remove entries; a running DSH notices at its next call
    Remove {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<i64>,
    },
}

/// Prints the oldest first, so that the newest ends up next to the prompt.
pub fn log(options: LogOptions, machine: &Machine, streams: &mut Streams) -> Result<Ending, Failure> {
    let LogOptions { limit, session, outcome, json } = options;
    let store = Store::new(machine.dsh_home.to_string());
    let mut query = LogQuery { session, outcome, limit: Some(limit), ..LogQuery::default() };
    let mut records = Vec::new();
    while query.limit != Some(0) {
        let page = store.log.page(&query)?;
        records.extend(page.records);
        query.before = records.last().map(|record| record.id);
        query.limit = Some(if page.more { limit.saturating_sub(records.len() as u32) } else { 0 });
    }
    if records.is_empty() {
        writeln!(streams.errors, "No such decision is logged under {}.", plain(&machine.dsh_home))?;
    }
    for record in records.iter().rev() {
        print(record, json, write_record, streams.output)?;
    }
    Ok(Ending::Clean)
}

pub fn rules(options: &RulesOptions, machine: &Machine, streams: &mut Streams) -> Result<Ending, Failure> {
    let lists = Store::new(machine.dsh_home.to_string()).lists;
    let mut ending = Ending::Clean;
    if let Some(RulesAction::Remove { ids }) = &options.action {
        for &id in ids {
            if let Some(entry) = lists.remove(id)? {
                write!(streams.output, "{}", if options.json { "" } else { "Removed " })?;
                print(&entry, options.json, write_entry, streams.output)?;
            } else {
                writeln!(streams.errors, "No entry has the id {id}.")?;
                ending = Ending::Faulty;
            }
        }
        return Ok(ending);
    }
    let entries = lists.entries()?;
    if entries.is_empty() {
        writeln!(streams.errors, "The allow and deny lists are empty.")?;
    }
    for entry in entries.iter().rev() {
        print(entry, options.json, write_entry, streams.output)?;
    }
    Ok(ending)
}

fn print<T: Serialize>(
    item: &T,
    json: bool,
    in_words: fn(&T, &mut dyn Write) -> std::io::Result<()>,
    output: &mut dyn Write,
) -> std::io::Result<()> {
    if json { writeln!(output, "{}", serde_json::json!(item)) } else { in_words(item, output) }
}

fn write_record(record: &Record, output: &mut dyn Write) -> std::io::Result<()> {
    let Record { time, outcome, decider, tool, call, .. } = record;
    let (time, outcome, decider) = (local_time(*time), name_of(outcome), name_of(decider));
    writeln!(output, "{time}  {outcome:10}  {decider:10}  {}  {}", plain(tool), plain(call))?;
    let findings: Vec<String> =
        record.findings.iter().map(|found| format!("{} ({})", found.kind, found.subject)).collect();
    let details = [
        ("findings", findings.join(", ")),
        ("fence", record.fence_roots.join(", ")),
        ("reason", record.reason.clone().unwrap_or_default()),
        ("reviewer", record.review.clone().unwrap_or_default()),
    ];
    for (label, text) in details.iter().filter(|(_, text)| !text.is_empty()) {
        writeln!(output, "    {label}: {}", plain(text))?;
    }
    Ok(())
}

fn write_entry(entry: &ListEntry, output: &mut dyn Write) -> std::io::Result<()> {
    let ListEntry { id, list, source, project, summary, .. } = entry;
    let scope = project.as_ref().map_or_else(|| "everywhere".to_owned(), |project| format!("in {}", plain(project)));
    writeln!(output, "{id:<4} {:5}  {:7}  {}  ({scope})", name_of(list), name_of(source), plain(summary))
}

pub fn local_time(milliseconds: i64) -> String {
    let time = Timestamp::from_millisecond(milliseconds).unwrap_or_default();
    time.to_zoned_datetime(TimeZone::system()).strftime("%F %T").to_string()
}
