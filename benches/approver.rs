//! How a decision's time grows with patterns and prefixes, what the worst pattern costs, and whether memory stays flat.

use std::error::Error;
use std::time::{Duration, Instant};

use dsh_auto_approval::approver::{
    Answer, Approver, Ask, AskOrigin, CallFacts, ChoiceKind, Fencing, Outcome, Plan, Ran, SessionFacts, Trial,
};
use dsh_auto_approval::fence::Runner;
use dsh_auto_approval::machine::Machine;
use dsh_auto_approval::paths::{Platform, RealDisk};
use serde_json::{Value, json};

type Fallible<T> = Result<T, Box<dyn Error>>;

const SESSIONS: u32 = 1000;
const CALLS_PER_SESSION: u32 = 100;

fn median_time(approver: &Approver, workspace: &str, command: &str, samples: usize) -> Duration {
    let args = json!({ "command": command });
    let trial = Trial { tool: "bash".into(), args, workspace: workspace.into(), fence: Fencing::Absent };
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(approver.verdict(&trial));
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..samples).map(time).collect();
    times.sort_unstable();
    times.get(samples / 2).copied().unwrap_or_default()
}

fn growth(approver: &mut Approver, workspace: &str) {
    println!("A decision that no entry matches:");
    for key in ["harmlessPatterns", "dangerousPatterns", "commandPrefixes"] {
        let times = [0, 10, 100, 1000].map(|count| {
            let entry = |number| match key {
                "commandPrefixes" => json!({ "tool": "shell", "prefix": format!("docker command{number}") }),
                _ => json!(format!(r"\bdocker\s+command{number}\b")),
            };
            approver.configure(&json!({ key: (0..count).map(entry).collect::<Vec<Value>>() }));
            assert_eq!(approver.health().faults, []);
            format!("{count}: {:.1?}", median_time(approver, workspace, "docker restart web 2>&1 | tail", 1001))
        });
        println!("  {key:18} {}", times.join("   "));
    }
    println!("A 4,000-character command against a pattern that backtracks badly:");
    let command = format!("make {}!", "a".repeat(3994));
    for pattern in
        ["(a+)+$", r"(a+)+\1$", "((?=.*!)a|aa)+$", r"(.*)(.*)(.*)\3\2\1b", "(?:(?<=k.*)a+)+$", "(.{1,40}){40}b"]
    {
        approver.configure(&json!({ "dangerousPatterns": [pattern] }));
        let refused = if approver.health().active { "" } else { " (refused in the settings)" };
        println!("  {pattern:22} {:.1?}{refused}", median_time(approver, workspace, &command, 5));
    }
}

/// Half of the calls run fenced and fail, and half ask and are granted.
fn play(approver: &mut Approver, session: &SessionFacts, number: u32) -> Fallible<()> {
    let program = if number.is_multiple_of(2) { "make" } else { "docker restart" };
    let args = json!({ "command": format!("{program} t{number}"), "sandbox_permissions": "danger-full-access" });
    let facts =
        CallFacts { session: session.clone(), call_id: "call".into(), tool: "bash".into(), args, can_escalate: true };
    let key = approver.pre_execute(facts.clone()).key;
    let origin =
        if approver.execute(key, facts.clone()) == Plan::Untouched { AskOrigin::Tool } else { AskOrigin::Fence };
    let _reply = approver.request(key, Ask { origin, reason: String::new() }, facts);
    if origin == AskOrigin::Tool {
        approver.choose(&session.id, "call", Answer { choice: ChoiceKind::Session, note: None, learn: None })?;
        approver.answered(key, Outcome::AllowedOnce);
    }
    approver.post_execute(key, Ran { failed: true, output: "error\n".repeat(500) });
    approver.finish(key);
    Ok(())
}

/// Plays 100,000 logged calls, in `sessions` sessions.
fn memory(approver: &mut Approver, workspace: &str, sessions: u32) -> Fallible<()> {
    approver.configure(&json!({ "learnAfter": 0 }));
    let total = SESSIONS * CALLS_PER_SESSION;
    let (preset, sandbox_mode) = ("auto-approval".into(), "workspace-write".into());
    let mut session = SessionFacts { preset, sandbox_mode, workspace: workspace.into(), ..SessionFacts::default() };
    print!("Resident memory after each 20,000 calls, in {sessions} session(s):");
    for number in 1..=total {
        play(approver, &session, number)?;
        if number.is_multiple_of(CALLS_PER_SESSION) {
            approver.store()?.log.flush();
        }
        if number.is_multiple_of(20_000) {
            let status = std::fs::read_to_string("/proc/self/status")?;
            print!("  {}", status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or_default().trim());
        }
        if number.is_multiple_of(total / sessions) {
            approver.end_session(&std::mem::replace(&mut session.id, number.to_string()));
        }
    }
    println!();
    Ok(())
}

fn main() -> Fallible<()> {
    let home = tempfile::tempdir_in("/var/tmp")?;
    let home = home.path().to_str().ok_or("the scratch folder's name is not text")?;
    let workspace = format!("{home}/project");
    std::fs::create_dir(&workspace)?;
    let environment = [("HOME".to_owned(), home.to_owned()), ("PATH".to_owned(), "/usr/bin:/bin".to_owned())];
    let mut approver = Approver::new(Machine::new(Platform::CURRENT, Box::new(RealDisk), environment)?);
    approver.set_fence(Ok(Runner::Bubblewrap));
    memory(&mut approver, &workspace, SESSIONS)?;
    memory(&mut approver, &workspace, 1)?;
    growth(&mut approver, &workspace);
    Ok(())
}
