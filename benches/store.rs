//! Times a logged decision with an empty store and with a full one, and the newest page of the full log.
//! `cargo bench --bench store -- RECORDS` fills the log with another number of records than 1,000,000.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use dsh_auto_approval::approver::{Approver, Ask, AskOrigin, CallFacts, Outcome as Answer, Reply, SessionFacts};
use dsh_auto_approval::machine::Machine;
use dsh_auto_approval::paths::{Platform, RealDisk};
use dsh_auto_approval::store::{Key, List, LogQuery, Outcome, Permission, Problem, Record, Store};
use serde_json::json;

type Fallible<T> = Result<T, Box<dyn Error>>;

const RULES: u32 = 10_000;
const SAMPLES: usize = 3000;
/// The first has no finding, and the second is looked up in the lists.
const COMMANDS: [&str; 2] = ["ls -l src", "docker restart web"];

fn session_id(number: u32) -> String {
    format!("session-{number:036}")
}

/// The log's size limit is lifted, since it would not hold this many records.
fn open(home: &Path) -> Store {
    Store::with_log_limit(home.join(".dsh"), u64::MAX)
}

fn fill(home: &Path, records: u32) -> Fallible<()> {
    let store = open(home);
    store.lists.add(List::Deny, None, &Permission::exact(Key::of("first"), "first"))?;
    // One transaction, where `add` would sync the disk for each rule.
    rusqlite::Connection::open(home.join(".dsh/auto-approval/lists.db"))?.execute(
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
         INSERT INTO entries (list, project, key, summary, source, created)
         SELECT 'allow', '', lower(hex(randomblob(32))), 'docker restart web-' || i, 'written', 0 FROM n",
        [RULES],
    )?;
    for number in 1..=records {
        let outcome = if number % 50 == 0 { Outcome::Rejected } else { Outcome::Fenced };
        let call = format!("cargo test --package part-{number} 2>&1 | tail -20");
        store.log.append(Record { session: session_id(number / 5000), outcome, call, ..Record::default() });
        while (number % 10_000 == 0 || number == records)
            && store.log.counts(None).map_or(0, |it| it.fenced + it.rejected) < number
        {
            store.log.fault().filter(|fault| fault.problem != Problem::Locked).map_or(Ok(()), Err)?;
        }
    }
    Ok(())
}

fn approver(home: &Path) -> Fallible<Approver> {
    let environment =
        [("HOME".to_owned(), home.display().to_string()), ("PATH".to_owned(), "/usr/bin:/bin".to_owned())];
    let mut approver =
        Approver::with_store(Machine::new(Platform::CURRENT, Box::new(RealDisk), environment)?, open(home));
    approver.configure(&json!({ "learnAfter": 0 }));
    Ok(approver)
}

/// One escalation, from its arrival to its record. A question is cancelled at once.
fn decide(approver: &mut Approver, workspace: &Path, command: &str) -> Duration {
    let session = SessionFacts {
        id: session_id(0),
        preset: "auto-approval".into(),
        sandbox_mode: "workspace-write".into(),
        workspace: workspace.display().to_string(),
        ..SessionFacts::default()
    };
    let args = json!({ "command": command, "sandbox_permissions": "danger-full-access" });
    let facts = CallFacts { session, call_id: "call".into(), tool: "bash".into(), args, can_escalate: true };
    let start = Instant::now();
    let key = approver.begin(facts.session.id.clone());
    if approver.request(key, Ask { origin: AskOrigin::Tool, reason: String::new() }, facts) != Reply::Allow {
        approver.answered(key, Answer::Cancelled);
    }
    approver.finish(key);
    start.elapsed()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

fn main() -> Fallible<()> {
    let records = std::env::args().skip(1).find(|word| word != "--bench").map_or(Ok(1_000_000), |word| word.parse())?;
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let [empty, full, workspace] = ["empty", "full", "workspace"].map(|name| root.path().join(name));
    [&empty, &full, &workspace].into_iter().try_for_each(std::fs::create_dir)?;
    fill(&full, records)?;
    let store = open(&full);
    let counts = store.log.counts(None)?;
    let (rules, records) = (store.lists.entries()?.len(), counts.fenced + counts.rejected);
    println!("The full store has {rules} list entries and {records} records. Medians.\n");
    println!("| the newest 100 records and the counts of | time |\n| --- | --- |");

    for (name, session, outcome) in [
        ("all", None, None),
        ("an old session", Some(session_id(0)), None),
        ("one outcome", None, Some(Outcome::Rejected)),
        ("an old session's outcome", Some(session_id(0)), Some(Outcome::Rejected)),
    ] {
        let query = LogQuery { session, outcome, ..LogQuery::default() };
        let load = |_| {
            let start = Instant::now();
            store.log.page(&query).and_then(|_| store.log.counts(query.session.as_deref())).map(|_| start.elapsed())
        };
        println!("| {name} | {:.2?} |", median((0..50).map(load).collect::<Result<_, _>>()?));
    }

    println!("\n| a logged decision on | empty store | full store | times as long |\n| --- | --- | --- | --- |");
    let (mut with_none, mut with_all) = (approver(&empty)?, approver(&full)?);
    for command in COMMANDS {
        // In turns, so that the machine's load falls on both alike.
        let pair = |_| (decide(&mut with_none, &workspace, command), decide(&mut with_all, &workspace, command));
        let (none, all) = (0..SAMPLES).map(pair).unzip();
        let (none, all) = (median(none), median(all));
        println!("| `{command}` | {none:.1?} | {all:.1?} | {:.2} |", all.div_duration_f64(none));
    }
    Ok(())
}
