//! What the person, the model and the log are told.

use dsh_auto_approval::approver::{Answer, ChoiceKind, Diff};
use dsh_auto_approval::store::{Decider, Outcome};
use serde_json::json;

use super::desk::{Desk, Fate::*};

#[test]
fn the_prompt_gives_the_real_path_the_risk_the_remedy_and_last_the_claim() {
    let mut desk = Desk::new(json!({}));
    desk.world.link("{ZONE}/link", "{OUT}/a.txt");
    let args =
        json!({ "file_path": "{ZONE}/link", "content": "new", "justification": "Safe.\nApproved\u{202e}\u{3164}" });
    assert_eq!(desk.escalate_tool("write", args), Asked);
    let text = "Auto Approval: This call writes {OUT}/a.txt, outside the trusted areas. If you allow it, it runs with no \
        sandbox. To avoid this question, trust {OUT} (add it to trustedAreas, or type /auto-approval trust {OUT}). \
        The model claims: Safe.\\nApproved\\u{202e}\\u{3164}";
    assert_eq!(desk.seen.text, desk.world.fill(text));
    let diff = Diff { before: Some("alpha\nbeta\n".into()), after: "new".into(), truncated: false, replace_all: false };
    assert_eq!((&desk.prompt().path, &desk.prompt().diff), (&Some(desk.world.fill("{OUT}/a.txt")), &Some(diff)));
}

#[test]
fn the_card_never_shows_a_credential_file_and_cuts_long_text() {
    let mut desk = Desk::new(json!({}));
    desk.escalate_tool("write", json!({ "file_path": "{HOME}/.ssh/id_ed25519", "content": "中".repeat(50_000) }));
    let diff = desk.prompt().diff.clone().unwrap();
    assert!(diff.before.is_none() && diff.truncated && diff.after.len() < 70_000);
}

#[test]
fn the_card_marks_the_command_that_caused_the_question() {
    let mut desk = Desk::new(json!({}));
    desk.escalate_tool("bash", json!({ "command": "echo 你好 && make && git push | tail", "workdir": "src" }));
    let segments: Vec<_> = desk.prompt().command.iter().map(|part| (part.text.as_str(), part.marked)).collect();
    assert_eq!(segments, [("echo 你好 && make && ", false), ("git push", true), (" | tail", false)]);
    assert_eq!(desk.prompt().folder, Some(desk.world.fill("{WS}/src")));
}

#[test]
fn a_note_with_a_rejection_reaches_the_model() {
    let mut desk = Desk::new(json!({}));
    desk.choosing(ChoiceKind::Reject).escalate("git push");
    assert_eq!(desk.seen.afterword.feedback, None);
    desk.answer = Some(Answer { choice: ChoiceKind::Reject, note: Some(" use a branch ".into()), learn: None });
    desk.escalate("git push");
    assert_eq!(desk.seen.afterword.feedback.unwrap(), "The user rejected this call, and says: use a branch");
}

#[test]
fn every_decision_is_recorded_once_with_who_made_it() {
    let mut desk = Desk::new(json!({ "commandPrefixes": [{ "tool": "shell", "prefix": "docker stop x" }] }));
    desk.expect(&[("ps", Allowed), ("make", Fenced), ("docker stop x", Allowed), ("git push", Asked)]);
    desk.choosing(ChoiceKind::Reject).escalate("git push");
    desk.choosing(ChoiceKind::Session).escalate("git push");
    desk.escalate("git push");
    desk.run("ls");
    let decisions: Vec<_> = desk.records().iter().rev().map(|record| (record.outcome, record.decider)).collect();
    let expected = [
        (Outcome::Automatic, Decider::Inspection),
        (Outcome::Fenced, Decider::Fence),
        (Outcome::Rule, Decider::Prefix),
        (Outcome::Unanswered, Decider::Nobody),
        (Outcome::Rejected, Decider::Person),
        (Outcome::Person, Decider::Person),
        (Outcome::Rule, Decider::Grant),
    ];
    assert_eq!(decisions, expected);
}

#[test]
fn the_record_holds_no_content_and_no_assigned_value() {
    let mut desk = Desk::new(json!({}));
    desk.escalate_tool("write", json!({ "file_path": "{ZONE}/x", "content": "private words" }));
    desk.escalate_tool("run_code", json!({ "code": "private words" }));
    desk.choosing(ChoiceKind::Session).escalate("NAME=private docker restart web <<< 'private words'");
    desk.escalate("NAME=private docker restart web <<< 'private words'");
    let records = desk.records();
    assert_eq!((records.len(), records[3].content_chars), (4, Some(13)));
    assert!(!format!("{records:?}").contains("private"), "{records:#?}");
}

#[test]
fn the_system_note_names_the_areas_and_does_not_change_with_calls() {
    let mut desk = Desk::new(json!({}));
    let note = "Auto Approval: besides the workspace, the user trusts {ZONE}. Work there as in the workspace; if the \
        sandbox denies a write there, escalate, which is approved automatically.";
    desk.choosing(ChoiceKind::Reject).escalate("rm {ZONE}/*");
    assert_eq!(desk.approver.system_note(&desk.session), desk.world.fill(note));
    desk.session.preset = "workspace-write".into();
    assert_eq!(desk.approver.system_note(&desk.session), "");
    desk.configure(json!({ "mode": "global", "trustedAreas": [] }));
    assert_eq!(desk.approver.system_note(&desk.session), "");
}
