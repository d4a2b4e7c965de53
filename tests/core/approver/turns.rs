//! The first try, the way out of the fence, withheld areas and subagents.

use dsh_auto_approval::approver::{ChoiceKind, Delegator, Gate, Plan, Ran};
use dsh_auto_approval::store::Decider;
use serde_json::{Value, json};

use super::desk::{Desk, Fate::*};

const DENIED: &str = "[sandbox: file access denied under workspace-write mode]";

fn write(path: &str) -> Value {
    json!({ "file_path": path, "content": "text" })
}

fn with_two_areas() -> Desk {
    Desk::new(json!({ "trustedAreas": ["{OUT}", "{ZONE}"] }))
}

#[test]
fn a_first_try_gets_only_the_areas_that_it_names() {
    let mut desk = with_two_areas();
    assert_eq!(desk.run("cd {ZONE} && make"), Fenced);
    desk.expect_roots(&["{ZONE}"]);
    assert_eq!(desk.seen.afterword.note, None);
    assert_eq!(desk.call("write", write("{OUT}/x")), Fenced);
    desk.expect_roots(&["{OUT}"]);
    assert_eq!([desk.run("make"), desk.run("rm -r {ZONE}/* "), desk.call("write", write("{WS}/x"))], [Untouched; 3]);
    assert_eq!(desk.records().iter().map(|record| record.decider).collect::<Vec<_>>(), [Decider::FirstTry; 2]);
}

#[test]
fn the_first_try_is_only_for_the_tier() {
    let mut desk = Desk::new(json!({ "firstTry": false }));
    assert_eq!(desk.run("touch {ZONE}/x"), Untouched);
    desk.configure(json!({ "mode": "global" })).session.preset = "workspace-write".into();
    assert_eq!(desk.run("touch {ZONE}/x"), Untouched);
}

#[test]
fn a_persistent_shell_is_never_fenced() {
    let mut desk = Desk::new(json!({}));
    let (key, mut facts) = desk.begin("bash", json!({ "command": "touch {ZONE}/x" }));
    facts.can_escalate = false;
    assert_eq!(desk.approver.execute(key, facts), Plan::Untouched);
}

#[test]
fn a_command_that_ran_confined_reaches_the_person_when_it_escalates() {
    let mut desk = Desk::new(json!({}));
    assert_eq!([desk.failing("denied").run("make"), desk.escalate("make 2>&1 | tail -20")], [Untouched, Asked]);
    assert!(desk.seen.text.contains("already ran inside the sandbox"), "{}", desk.seen.text);
    assert_eq!([desk.escalate("make test"), desk.escalate("timeout 99 make test; echo $?")], [Fenced, Asked]);
    assert_eq!([desk.escalate("cd src && make"), desk.new_turn().escalate("make")], [Fenced; 2]);
    assert_eq!(desk.in_session("two", "{WS}").escalate("make"), Fenced);
}

#[test]
fn a_command_with_no_finding_counts_as_opaque_only_after_it_failed() {
    let mut desk = Desk::new(json!({}));
    assert_eq!([desk.escalate("mkdir -p {ZONE}/d"), desk.escalate("mkdir -p {ZONE}/d")], [Fenced; 2]);
    assert_eq!([desk.failing("").run("echo x > {ZONE}/a"), desk.escalate("echo x > {ZONE}/b")], [Fenced; 2]);
    assert_eq!([desk.run("ps"), desk.escalate("ps")], [Untouched, Allowed]);
    assert_eq!([desk.failing("").escalate("touch {ZONE}/x"), desk.escalate("touch {ZONE}/x")], [Fenced, Asked]);
    desk.configure(json!({ "commandPrefixes": [{ "tool": "shell", "prefix": "touch" }] }));
    assert_eq!(desk.escalate("touch {ZONE}/x | tail"), Allowed);
}

#[test]
fn an_edit_gives_the_command_another_run_in_the_fence() {
    let mut desk = Desk::new(json!({}));
    desk.escalate("make");
    desk.call("write", write("{WS}/Makefile"));
    assert_eq!(desk.escalate("make"), Fenced);
    desk.run("sed -i s/a/b/ a.txt");
    assert_eq!(desk.escalate("make"), Fenced);
    desk.call("str_replace_editor", json!({ "command": "create", "path": "x" }));
    assert_eq!(desk.escalate("make > log.txt"), Fenced);

    desk.run("cat a.txt");
    desk.call("read", json!({ "file_path": "a.txt" }));
    desk.failing("not read yet").call("write", write("{WS}/a.txt"));
    assert_eq!(desk.escalate("make > log.txt"), Asked);
}

#[test]
fn a_run_that_lacked_an_area_is_fenced_once_more() {
    let mut desk = Desk::new(json!({}));
    let error = "cannot create '{ZONE}/out.o': Read-only file system";
    assert_eq!([desk.failing(error).run("make"), desk.failing(error).escalate("make")], [Untouched, Fenced]);
    assert_eq!(desk.escalate("make"), Asked);

    desk.configure(json!({ "firstTry": false }));
    assert_eq!([desk.failing("").run("make -C {ZONE}"), desk.escalate("make -C {ZONE}")], [Untouched, Fenced]);
    let mut desk = desk.without_fence();
    assert_eq!([desk.failing("").run("touch {ZONE}/x"), desk.escalate("touch {ZONE}/x")], [Untouched, Allowed]);
}

#[test]
fn a_file_tool_takes_the_way_out_only_after_the_fence_refused_it() {
    let mut desk = Desk::new(json!({ "firstTry": false }));
    assert_eq!(desk.failing(DENIED).call("write", write("{ZONE}/a.txt")), Untouched);
    assert_eq!(desk.failing("read it first").escalate_tool("write", write("{ZONE}/a.txt")), Fenced);
    assert_eq!(desk.failing(DENIED).escalate_tool("write", write("{ZONE}/a.txt")), Fenced);
    assert_eq!(desk.escalate_tool("write", write("{ZONE}/a.txt")), Asked);
}

#[test]
fn a_rejection_withholds_its_areas_from_opaque_calls_for_the_turn() {
    let mut desk = with_two_areas();
    desk.world.file("{ZONE}/work/notes", "only copy");
    desk.escalate("rm -r {OUT}/*");
    desk.choosing(ChoiceKind::Reject).escalate("rm -r {ZONE}/work");
    assert_eq!(desk.failing("{ZONE}/work: Read-only file system").escalate("./clean.sh"), Fenced);
    desk.expect_roots(&["{OUT}"]);
    assert_eq!([desk.escalate("./clean.sh"), desk.run("cd {ZONE} && make")], [Asked, Untouched]);
    assert_eq!(desk.run("touch {ZONE}/x"), Fenced);

    desk.new_turn().escalate("./clean.sh");
    desk.expect_roots(&["{OUT}", "{ZONE}"]);
}

#[test]
fn a_subagent_has_its_sessions_first_try_and_withheld_areas_but_not_its_grants() {
    let mut desk = Desk::new(json!({}));
    desk.choosing(ChoiceKind::TrustSession).escalate("touch {OUT}/x");
    desk.choosing(ChoiceKind::Reject).escalate("rm {ZONE}/*");
    desk.in_session("child", "{WS}").session.preset = "custom".into();
    for (preset, fate) in [("workspace-write", Untouched), ("auto-approval", Fenced)] {
        desk.session.delegated_by = Some(Delegator { id: "one".into(), preset: Some(preset.into()) });
        assert_eq!(desk.run("touch {ZONE}/x"), fate);
    }
    assert_eq!([desk.run("make -C {ZONE}"), desk.run("touch {OUT}/x")], [Untouched; 2]);
}

#[test]
fn a_subagent_whose_session_is_gone_keeps_the_tool_rules_and_has_no_first_try() {
    for (mode, preset, is_restricted) in [
        ("gated", "custom", true),
        ("gated", "auto-approval", true),
        ("global", "custom", true),
        ("global", "auto", false),
        ("off", "custom", false),
    ] {
        let rules = json!([{ "match": "drop", "action": "deny" }, { "match": "send", "action": "review" }]);
        let mut desk = Desk::new(json!({ "mode": mode, "toolRules": rules }));
        desk.session.preset = preset.into();
        desk.session.delegated_by = Some(Delegator { id: "gone".into(), preset: None });
        for tool in ["drop", "send"] {
            let (key, facts) = desk.begin(tool, json!({}));
            let is_denied = matches!(desk.approver.gate(key, facts), Gate::Deny { .. });
            assert_eq!(is_denied, is_restricted, "{mode} {preset} {tool}");
        }
        assert_eq!(desk.run("touch {ZONE}/x"), Untouched);
    }
}

#[test]
fn a_background_job_that_is_confined_after_its_result_gets_its_roots_once() {
    let mut desk = Desk::new(json!({}));
    let (key, facts) = desk.begin("bash", json!({ "command": "make -C {ZONE}", "run_in_background": true }));
    assert!(matches!(desk.approver.execute(key, facts), Plan::Fenced { .. }));
    desk.approver.post_execute(key, Ran::default());
    desk.approver.finish(key);
    assert_eq!([desk.widen(key), desk.widen(key)], [Some(vec![desk.world.fill("{ZONE}")]), None]);
    assert_eq!(desk.approver.held().1, 0);
}

#[test]
fn nothing_is_held_after_a_session_ends() {
    let mut desk = Desk::new(json!({ "logDecisions": false }));
    for number in 0..50 {
        desk.session.id = format!("session {number}");
        desk.escalate("make");
        desk.begin("bash", json!({ "command": "never finished" }));
        assert_eq!(desk.approver.held(), (1, 1));
        desk.approver.end_session(&desk.session.id);
    }
    assert_eq!((desk.approver.held(), desk.records()), ((0, 0), vec![]));
}
