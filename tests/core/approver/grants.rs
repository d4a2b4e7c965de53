//! What a person's grant covers, and for how long.

use dsh_auto_approval::approver::{
    Answer, Ask, AskOrigin, CallKey, ChoiceKind, ChoiceKind::*, GrantKind, Outcome, Plan, Reply,
};
use dsh_auto_approval::store::{self, Decider};
use serde_json::json;

use super::desk::{Desk, FULL, Fate::*};

const RESTART: &str = "docker ps -a && docker restart web";

#[test]
fn a_permission_ignores_trimmings_and_nothing_else() {
    let mut desk = Desk::new(json!({}));
    assert_eq!(desk.choosing(Session).escalate(RESTART), Asked);
    desk.expect(&[
        (RESTART, Allowed),
        ("docker ps -a && docker restart web 2>&1 | tail", Allowed),
        ("echo start; docker ps -a | head -3; docker  restart 'web' > log.txt", Allowed),
        ("docker ps -a && docker restart web > ~/.bashrc", Asked),
        ("docker ps -a && docker restart web > {OUT}/log", Asked),
        ("docker ps -a && docker restart db", Asked),
        ("docker ps -a && docker restart web && make", Asked),
        ("docker ps -a && DOCKER_HOST=other docker restart web", Asked),
        ("docker ps -a && docker restart web <<< yes", Asked),
        ("cd src && docker ps -a && docker restart web", Asked),
    ]);
    assert_eq!(desk.escalate_tool("bash", json!({ "command": RESTART, "description": "Other words" })), Allowed);
    assert_eq!(desk.escalate_tool("bash", json!({ "command": RESTART, "workdir": "{ZONE}" })), Asked);
}

#[test]
fn a_permission_holds_the_resolved_target_and_the_input() {
    let mut desk = Desk::new(json!({})).without_fence();
    desk.world.link("{WS}/link", "{OUT}/a.txt");
    desk.choosing(Session).escalate("touch link");
    desk.choosing(Session).escalate("python3 - <<EOF\nprint(1)\nEOF");
    desk.expect(&[
        ("touch link", Allowed),
        ("python3 - <<EOF\nprint(1)\nEOF", Allowed),
        ("python3 - <<EOF\nprint(2)\nEOF", Asked),
    ]);
    std::fs::remove_file(desk.world.fill("{WS}/link")).unwrap();
    desk.world.link("{WS}/link", "{OUT}/b.txt");
    desk.expect(&[("touch link", Asked)]);
}

#[test]
fn a_powershell_permission_tells_expressions_apart() {
    let mut desk = Desk::new(json!({})).without_fence();
    let command = |text: &str| json!({ "command": text });
    desk.choosing(Session).escalate_tool("pwsh", command("docker restart web"));
    assert_eq!(desk.escalate_tool("pwsh", command("docker restart web 2>&1 | Select-Object -Last 5")), Allowed);
    for (granted, other) in [
        ("[Acme.Tool]::Run('a')", "[Acme.Tool]::Run('b')"),
        ("$x = 'a'; [Acme.Tool]::Run($x)", "$x = 'b'; [Acme.Tool]::Run($x)"),
        ("Invoke-Thing { 'a' }", "Invoke-Thing { 'b' }"),
        ("'a' | Invoke-Thing", "'b' | Invoke-Thing"),
    ] {
        desk.escalate_tool("pwsh", command(granted));
        if desk.prompt().choices.contains(&Session) {
            desk.choosing(Session).escalate_tool("pwsh", command(granted));
        }
        assert_eq!(desk.escalate_tool("pwsh", command(other)), Asked, "{other}");
    }
}

#[test]
fn a_file_permission_is_the_path_whatever_the_content() {
    let mut desk = Desk::new(json!({}));
    let write = |path: &str, content: &str| json!({ "file_path": path, "content": content });
    assert_eq!(desk.choosing(Session).escalate_tool("write", write("{OUT}/x", "one")), Asked);
    assert_eq!(desk.escalate_tool("write", write("{OUT}/x", "two")), Allowed);
    assert_eq!(desk.escalate_tool("write", write("{OUT}/y", "one")), Asked);
}

#[test]
fn a_call_with_an_unknown_word_cannot_be_remembered() {
    let mut desk = Desk::new(json!({})).without_fence();
    for command in [
        "docker restart $(cat a.txt)",
        "echo x > \"$(cat a.txt)\"",
        "TOKEN=$(cat a.txt) ./deploy.sh",
        "./query.sh | python3",
        "cd \"$(cat a.txt)\" && make",
    ] {
        assert_eq!(desk.escalate(command), Asked);
        assert_eq!(desk.prompt().choices, [Once, Mode, Reject], "{command}");
    }
}

#[test]
fn a_grant_covers_only_its_session_and_mode_until_it_is_revoked() {
    let mut desk = Desk::new(json!({ "mode": "global" }));
    desk.session.sandbox_mode = "read-only".into();
    let to_workspace = || json!({ "command": RESTART, "sandbox_permissions": "workspace-write" });
    for choice in [Session, Mode] {
        assert_eq!(desk.in_session("one", "{WS}").choosing(choice).escalate_tool("bash", to_workspace()), Asked);
        assert!(!desk.prompt().unsandboxed);
        assert_eq!([desk.escalate_tool("bash", to_workspace()), desk.escalate(RESTART)], [Allowed, Asked]);
        assert_eq!(desk.in_session("two", "{WS}").escalate_tool("bash", to_workspace()), Asked);

        let grant = desk.approver.grants("one").remove(0);
        assert_eq!(grant.mode.as_deref(), Some("workspace-write"));
        assert!(!desk.approver.revoke("two", grant.id));
        assert!(desk.approver.revoke("one", grant.id));
        assert_eq!(desk.in_session("one", "{WS}").escalate_tool("bash", to_workspace()), Asked);
    }
}

#[test]
fn a_grant_ends_with_its_session() {
    let mut desk = Desk::new(json!({}));
    desk.choosing(Session).escalate(RESTART);
    desk.approver.end_session("one");
    desk.expect(&[(RESTART, Asked)]);
}

#[test]
fn trusting_the_folder_runs_the_waiting_call_fenced() {
    let mut desk = Desk::new(json!({}));
    assert_eq!(desk.choosing(TrustSession).escalate("touch {OUT}/x && make"), Asked);
    assert_eq!(desk.prompt().suggestion.as_ref().unwrap().folder, desk.world.fill("{OUT}"));
    desk.expect_roots(&["{OUT}", "{ZONE}"]);
    assert_eq!(desk.seen.afterword.feedback, None);
    let decisions: Vec<_> = desk.records().iter().map(|record| (record.outcome, record.decider)).collect();
    assert_eq!(decisions, [(store::Outcome::Fenced, Decider::Person)]);

    assert_eq!(desk.approver.grants("one")[0].kind, GrantKind::Folder);
    assert_eq!(desk.run("touch {OUT}/y"), Fenced);
    desk.in_session("two", "{WS}").expect(&[("touch {OUT}/y", Asked)]);
}

#[test]
fn trusting_a_cache_that_the_failed_run_named_gives_the_command_another_try() {
    let mut desk = Desk::new(json!({}));
    desk.world.folder("{HOME}/.npm");
    desk.failing("npm error EROFS: read-only file system, open '{HOME}/.npm/_cacache/tmp/1'").run("npm install");
    assert_eq!(desk.choosing(TrustAlways).escalate("npm install"), Asked);
    assert!(desk.seen.text.contains("trust ~/.npm"), "{}", desk.seen.text);
    desk.expect_roots(&["{HOME}/.npm", "{ZONE}"]);
    assert_eq!(desk.approver.grants("one"), []);
}

#[test]
fn without_a_fence_a_folder_is_offered_only_where_it_would_settle_the_call() {
    let mut desk = Desk::new(json!({})).without_fence();
    desk.escalate("touch {OUT}/x && make");
    assert_eq!(desk.prompt().suggestion, None);
    desk.choosing(TrustSession).escalate("touch {OUT}/x");
    assert_eq!(desk.seen.outcome, Some(Outcome::AllowedOnce));
}

/// Leaves a call waiting, and gives it with its question's id.
fn wait(desk: &mut Desk, command: &str) -> (CallKey, u32) {
    let (key, facts) = desk.begin("bash", json!({ "command": command, "sandbox_permissions": FULL }));
    let reply = desk.approver.request(key, Ask { origin: AskOrigin::Tool, reason: String::new() }, facts);
    assert!(matches!(reply, Reply::Ask { .. }));
    (key, desk.approver.prompt("one", "call").unwrap().question)
}

fn answer(choice: ChoiceKind) -> Answer {
    Answer { choice, note: None, learn: None }
}

#[test]
fn a_choice_that_never_arrived_has_no_bearing_on_the_answer_to_the_stock_prompt() {
    let mut desk = Desk::new(json!({ "learnAfter": 100 }));
    for choice in [Once, Session, Project, Everywhere, Mode, TrustSession, TrustAlways, Reject, Deny, DenyEverywhere] {
        for outcome in [Outcome::Rejected, Outcome::AllowedOnce, Outcome::Cancelled, Outcome::Unavailable] {
            let (key, question) = wait(&mut desk, "touch {OUT}/x");
            assert_eq!(desk.approver.addressee("one", "call", question, &answer(choice)), Ok(key));
            assert_eq!(desk.approver.answered(key, outcome), outcome);
            assert_eq!(desk.approver.chose(key, answer(choice)), Outcome::Unavailable);
            assert_eq!(desk.approver.again(key), Plan::Untouched);
        }
    }
    assert_eq!(desk.approver.grants("one"), []);
    assert_eq!(desk.approver.store().unwrap().lists.entries().unwrap(), []);
}

#[test]
fn a_choice_counts_only_for_the_question_that_offered_it() {
    let mut desk = Desk::new(json!({}));
    let (key, first) = wait(&mut desk, RESTART);
    assert!(desk.approver.addressee("two", "call", first, &answer(Session)).is_err());
    assert!(desk.approver.addressee("one", "call", first, &answer(TrustSession)).is_err());
    assert_eq!(desk.approver.chose(key, answer(TrustSession)), Outcome::Unavailable);
    assert!(desk.approver.addressee("one", "call", first, &answer(Session)).is_err());

    let (key, second) = wait(&mut desk, "rm -r src");
    assert!(desk.approver.addressee("one", "call", first, &answer(Once)).is_err());
    assert_eq!(desk.approver.addressee("one", "call", second, &answer(Once)), Ok(key));
}

#[test]
fn only_a_grant_for_that_tool_and_reason_answers_another_plugin() {
    let mut desk = Desk::new(json!({ "harmlessPatterns": ["."], "reviewer": { "mode": "grant" } }));
    let command = |text: &str| json!({ "command": text });
    desk.choosing(Mode).escalate("rm -r src");
    assert_eq!(desk.choosing(Session).plugin_asks("bash", command("ls"), "hook says so"), Asked);
    assert_eq!(desk.prompt().choices, [Once, Session, Reject]);
    assert!(desk.seen.text.ends_with("The plugin says: hook says so"));

    assert_eq!(desk.plugin_asks("bash", command("make"), "hook says so"), Allowed);
    assert_eq!(desk.plugin_asks("bash", command("ls"), "another reason"), Asked);
    assert_eq!(desk.plugin_asks("pwsh", command("ls"), "hook says so"), Asked);
    assert_eq!(desk.plugin_asks("bash", command("touch ~/.dsh/x"), "hook says so"), Asked);
}

#[test]
fn only_a_person_answers_for_a_tool_that_is_not_understood() {
    let mut desk = Desk::new(json!({ "reviewer": { "mode": "grant" }, "learnAfter": 1 }));
    desk.choosing(Mode).escalate("rm -r src");
    for tool in ["run_code", "run_code", "plugin_manager", "bash"] {
        assert_eq!(desk.choosing(Once).escalate_tool(tool, json!({ "code": "1" })), Asked, "{tool}");
        assert_eq!(desk.prompt().choices, [Once, Reject]);
    }
}
