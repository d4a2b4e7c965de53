//! The steps of the policy, and which of two wins.

use dsh_auto_approval::approver::{AskOrigin, ChoiceKind, Fencing, Plan, Trial, VerdictKind};
use dsh_auto_approval::store::{Decider, Outcome};
use serde_json::json;

use super::desk::{Desk, Fate::*};

#[test]
fn scope_follows_the_mode_and_the_preset() {
    let mut desk = Desk::new(json!({}));
    for (mode, fates) in
        [("off", [Stock, Stock, Stock]), ("gated", [Fenced, Stock, Stock]), ("global", [Fenced, Fenced, Stock])]
    {
        desk.configure(json!({ "mode": mode }));
        for (preset, fate) in ["auto-approval", "workspace-write", "auto"].into_iter().zip(fates) {
            desk.session.preset = preset.into();
            assert_eq!(desk.escalate("touch {ZONE}/x"), fate, "{mode} under {preset}");
        }
    }
}

#[test]
fn a_call_that_is_not_known_goes_to_the_stock_prompt() {
    let mut desk = Desk::new(json!({}));
    let (key, facts) = desk.begin("bash", json!({ "command": "ls", "sandbox_permissions": "danger-full-access" }));
    desk.approver.finish(key);
    assert_eq!(desk.approver.execute(key, facts.clone()), Plan::Untouched);
    assert_eq!(desk.request(key, AskOrigin::Tool, "", &facts), Stock);
    assert_eq!(desk.request(key, AskOrigin::Fence, "", &facts), Stock);
}

#[test]
fn the_deny_list_comes_before_the_fence_and_before_grants() {
    let mut desk = Desk::new(json!({}));
    assert_eq!(desk.escalate("make -C {ZONE}"), Fenced);
    assert_eq!(desk.choosing(ChoiceKind::Deny).escalate("make -C {ZONE}"), Asked);
    assert_eq!(desk.choosing(ChoiceKind::Mode).escalate("git push"), Asked);

    assert_eq!(desk.new_turn().escalate("make -C {ZONE} | tail"), Asked);
    assert!(desk.seen.text.contains("on your deny list"));
    assert!(!desk.prompt().choices.contains(&ChoiceKind::Session));
    assert_eq!(desk.run("make -C {ZONE}"), Untouched);

    desk.configure(json!({ "denyList": { "enforce": true } }));
    assert_eq!(desk.new_turn().escalate("make -C {ZONE}"), Rejected);
    assert!(desk.seen.afterword.feedback.as_ref().unwrap().contains("deny list"));
    let record = desk.records().remove(0);
    assert_eq!((record.outcome, record.decider), (Outcome::Rejected, Decider::DenyList));
    assert_eq!(desk.run("make -C {ZONE}"), Untouched);
}

#[test]
fn a_projects_entry_overrides_a_global_one() {
    let mut desk = Desk::new(json!({}));
    desk.choosing(ChoiceKind::DenyEverywhere).escalate("docker restart web");
    desk.choosing(ChoiceKind::Project).escalate("docker restart web");
    desk.choosing(ChoiceKind::Everywhere).escalate("docker restart db");
    desk.expect(&[("docker restart web", Allowed), ("docker restart db", Allowed)]);

    desk.in_session("two", "{OUT}/project").expect(&[("docker restart db", Allowed), ("docker restart web", Asked)]);
    assert!(desk.seen.text.contains("on your deny list"));
}

#[test]
fn protected_comes_before_the_fence() {
    let mut desk = Desk::new(json!({ "dangerousPatterns": ["^make prod", "\\.pem$"], "maxCommandChars": 60 }));
    desk.expect(&[
        ("make test", Fenced),
        ("cd src && 'make'   PROD", Asked),
        (&format!("echo {}", "x".repeat(56)), Asked),
        (&format!("echo {}", "中".repeat(55)), Fenced),
        ("echo 'open", Asked),
    ]);
    assert_eq!(desk.prompt().choices[..2], [ChoiceKind::Once, ChoiceKind::Reject]);
    desk.world.link("{ZONE}/alias", "{ZONE}/site.pem");
    assert_eq!(desk.escalate_tool("write", json!({ "file_path": "{ZONE}/alias", "content": "" })), Asked);
    assert!(desk.seen.text.contains("dangerous pattern"));
}

#[test]
fn an_escalation_is_fenced_with_every_area_and_told_so() {
    let mut desk = Desk::new(json!({ "trustedAreas": ["{OUT}", "{ZONE}"] }));
    assert_eq!(desk.escalate("make"), Fenced);
    desk.expect_roots(&["{OUT}", "{ZONE}"]);
    let note = "Auto Approval ran this call inside the sandbox, not with full access. Writable: the workspace, {OUT}, {ZONE} \
        and a temp folder that was private to this call. If it needs more, repeat the same escalation, which asks the user.";
    assert_eq!(desk.seen.afterword.note, Some(desk.world.fill(note)));
    let record = desk.records().remove(0);
    assert_eq!(
        (record.outcome, record.decider, record.fence_roots),
        (Outcome::Fenced, Decider::Fence, desk.seen.roots)
    );
}

#[test]
fn the_fence_comes_before_rules() {
    let mut desk = Desk::new(json!({ "commandPrefixes": [{ "tool": "shell", "prefix": "make" }] }));
    assert_eq!([desk.escalate("make"), desk.escalate("make")], [Fenced, Allowed]);
}

#[test]
fn without_a_fence_only_a_call_with_no_finding_passes() {
    let write = || json!({ "file_path": "{ZONE}/new.txt", "content": "" });
    for (mut desk, write_fate) in
        [(Desk::new(json!({})).without_fence(), Fenced), (Desk::new(json!({ "fence": false })), Allowed)]
    {
        desk.expect(&[("touch {ZONE}/x", Allowed), ("make", Asked)]);
        assert!(desk.seen.text.contains("no fence"));
        assert_eq!(desk.escalate_tool("write", write()), write_fate);
    }
}

#[test]
fn git_is_opaque_while_a_job_lives_and_no_fence_would_hold_it() {
    let mut desk = Desk::new(json!({}));
    desk.session.background_jobs = Some(1);
    desk.expect(&[("git status", Fenced), ("ps", Allowed), ("ps && git status", Fenced)]);
    desk.configure(json!({ "harmlessPatterns": ["^docker"] }));
    desk.expect(&[("docker stop x", Allowed), ("docker stop x && git status", Asked)]);
    let mut desk = desk.without_fence();
    desk.expect(&[("git status", Asked), ("ls", Allowed)]);

    desk.session.background_jobs = None;
    desk.expect(&[("git status", Allowed)]);
    desk.call("bash", json!({ "command": "sleep 9", "run_in_background": true }));
    desk.expect(&[("git status", Asked)]);
}

#[test]
fn relative_paths_start_at_the_base_while_it_exists() {
    let mut desk = Desk::new(json!({}));
    for (base, fate) in [("{ZONE}", Fenced), ("{OUT}", Asked), ("{ZONE}/gone", Asked)] {
        desk.session.base = Some(desk.world.fill(base));
        desk.expect(&[("touch x", fate)]);
    }
}

#[test]
fn looking_at_the_machine_passes_as_requested() {
    Desk::new(json!({})).expect(&[("ps | head", Allowed), ("ps > {ZONE}/list", Fenced), ("ps && make", Fenced)]);
}

#[test]
fn an_area_that_no_fence_is_given_serves_only_calls_with_no_finding() {
    let mut desk = Desk::new(json!({ "trustedAreas": ["~"] }));
    desk.expect(&[
        ("touch ~/notes", Allowed),
        ("touch ~/notes && make", Asked),
        ("touch ~/.notes", Asked),
        ("make", Fenced),
    ]);
    desk.expect_roots(&[]);
    assert_eq!([desk.failing("").run("touch ~/notes"), desk.escalate("touch ~/notes")], [Untouched, Allowed]);
}

#[test]
fn a_read_only_session_has_no_fence_and_its_workspace_is_outside() {
    let mut desk = Desk::new(json!({ "mode": "global" }));
    (desk.session.preset, desk.session.sandbox_mode) = ("read-only".into(), "read-only".into());
    desk.expect(&[("touch x", Asked), ("touch /tmp/x", Asked), ("make", Asked), ("touch {ZONE}/x", Allowed)]);
    assert_eq!(desk.run("touch {ZONE}/x"), Untouched);
    desk.configure(json!({ "mode": "global", "trustedAreas": ["{WS}"] }));
    assert_eq!([desk.failing("").run("touch x"), desk.escalate("touch x")], [Untouched, Allowed]);
}

#[test]
fn a_fenced_verdict_never_answers_the_tools_own_ask() {
    let mut desk = Desk::new(json!({}));
    let (key, facts) = desk.begin("bash", json!({ "command": "ls", "sandbox_permissions": "danger-full-access" }));
    assert!(matches!(desk.approver.execute(key, facts.clone()), Plan::Fenced { escalated: true, .. }));
    assert_eq!(desk.widen(key), None, "DSH has not taken our request");
    assert_eq!(desk.request(key, AskOrigin::Fence, "", &facts), Allowed);
    assert_eq!(desk.request(key, AskOrigin::Tool, "", &facts), Asked);
    assert_eq!(desk.widen(key), None);
}

#[test]
fn arguments_that_change_before_the_ask_are_judged_afresh() {
    let mut desk = Desk::new(json!({}));
    let (key, mut facts) = desk.begin("bash", json!({ "command": "ps", "sandbox_permissions": "danger-full-access" }));
    assert_eq!(desk.approver.execute(key, facts.clone()), Plan::Untouched);
    facts.args["command"] = "git push".into();
    assert_eq!(desk.request(key, AskOrigin::Tool, "", &facts), Asked);
}

#[test]
fn an_area_swapped_for_a_link_after_the_decision_is_not_widened() {
    let mut desk = Desk::new(json!({}));
    let (key, facts) = desk.begin("bash", json!({ "command": "touch {ZONE}/x" }));
    assert!(matches!(desk.approver.execute(key, facts), Plan::Fenced { .. }));
    std::fs::remove_dir_all(desk.world.fill("{ZONE}")).unwrap();
    desk.world.link("{ZONE}", "{OUT}");
    assert_eq!(desk.widen(key).unwrap_or_default(), [""; 0]);
}

#[test]
fn the_narrow_reviewer_checks_prefixes_but_not_a_persons_entries() {
    let mut desk = Desk::new(
        json!({ "reviewer": { "mode": "narrow" }, "commandPrefixes": [{ "tool": "shell", "prefix": "docker stop x" }] }),
    );
    desk.choosing(ChoiceKind::Project).escalate("docker restart web");
    let verdicts = ["docker stop x", "docker restart web", "docker restart db", "make"].map(|command| {
        let (args, workspace) = (json!({ "command": command }), desk.session.workspace.clone());
        desk.approver.verdict(&Trial { tool: "bash".into(), args, workspace, fence: Fencing::Actual }).verdict
    });
    assert_eq!(verdicts, [VerdictKind::Review, VerdictKind::Allow, VerdictKind::Ask, VerdictKind::Allow]);
}

#[test]
fn nothing_is_approved_while_something_that_might_restrict_is_broken() {
    let mut desk = Desk::new(json!({ "dangerousPatterns": ["(open"] }));
    let expect_stopped = |desk: &mut Desk, cause: &str| {
        assert_eq!([desk.run("touch {ZONE}/x"), desk.escalate("ls")], [Untouched, Asked]);
        assert!(desk.seen.text.contains(cause), "{}", desk.seen.text);
        assert_eq!(desk.prompt().choices, [ChoiceKind::Once, ChoiceKind::Reject]);
        assert!(!desk.approver.health().active);
        assert_eq!(desk.approver.system_note(&desk.session), "");
    };
    expect_stopped(&mut desk, "dangerousPatterns");

    desk.configure(json!({ "harmlessPatterns": ["(open"] })).expect(&[("ls", Fenced)]);
    desk.approver.set_host_fault(Some("unknown host".into()));
    expect_stopped(&mut desk, "unknown host");

    desk.approver.set_host_fault(None);
    desk.world.file("{HOME}/.dsh/auto-approval/lists.db", "not a database, and long enough to be taken for one");
    expect_stopped(&mut desk, "lists.db");
}
