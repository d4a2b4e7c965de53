//! Whether the core's memory stays flat over 100,000 logged calls.

use std::error::Error;

use dsh_auto_approval::approver::{
    Answer, Approver, Ask, AskOrigin, CallFacts, ChoiceKind, Outcome, Plan, Ran, SessionFacts,
};
use dsh_auto_approval::fence::Runner;
use dsh_auto_approval::machine::Machine;
use dsh_auto_approval::paths::{Platform, RealDisk};
use serde_json::json;

type Fallible<T> = Result<T, Box<dyn Error>>;

const SESSIONS: u32 = 1000;
const CALLS_PER_SESSION: u32 = 100;

/// Half of the calls run fenced and fail, and half ask and are granted.
fn play(approver: &mut Approver, session: &SessionFacts, number: u32) -> Fallible<()> {
    let program = if number.is_multiple_of(2) { "make" } else { "docker restart" };
    let args = json!({ "command": format!("{program} t{number}"), "sandbox_permissions": "danger-full-access" });
    let facts =
        CallFacts { session: session.clone(), call_id: "call".into(), tool: "bash".into(), args, can_escalate: true };
    let key = approver.begin(session.id.clone());
    let origin =
        if approver.execute(key, facts.clone()) == Plan::Untouched { AskOrigin::Tool } else { AskOrigin::Fence };
    let _reply = approver.request(key, Ask { origin, reason: String::new() }, facts);
    if origin == AskOrigin::Tool {
        let outcome = approver.chose(key, Answer { choice: ChoiceKind::Session, note: None, learn: None });
        (outcome == Outcome::AllowedOnce).then_some(()).ok_or("the grant was not possible")?;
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
    print!("| {sessions} |");
    for number in 1..=total {
        play(approver, &session, number)?;
        if number.is_multiple_of(CALLS_PER_SESSION) {
            approver.store()?.log.flush();
        }
        if number.is_multiple_of(20_000) {
            let status = std::fs::read_to_string("/proc/self/status")?;
            print!(" {} |", status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or_default().trim());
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
    println!("Resident memory of the core alone, after this many calls. Half ask, and are granted for the session.\n");
    println!("| sessions | 20,000 | 40,000 | 60,000 | 80,000 | 100,000 |\n|{}", " --- |".repeat(6));
    memory(&mut approver, &workspace, SESSIONS)?;
    memory(&mut approver, &workspace, 1)?;
    Ok(())
}
