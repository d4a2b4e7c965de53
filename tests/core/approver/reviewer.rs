use dsh_auto_approval::approver::{ChoiceKind, Gate};
use dsh_auto_approval::store::{Decider, List, Outcome};
use serde_json::json;

use super::desk::Fate::{Allowed, Asked, Rejected};
use super::desk::{Desk, FULL};

fn with_reviewer(mode: &str, decision: &'static str) -> Desk {
    let mut desk = Desk::new(json!({ "reviewer": { "mode": mode } }));
    desk.reviewer = Box::new(move |_| decision);
    desk
}

#[test]
fn an_allow_is_recorded_with_its_reason_and_teaches_nothing() {
    let mut desk = with_reviewer("grant", "allow");
    desk.expect(&[("docker restart web", Allowed); 4]);
    let record = desk.records().remove(0);
    assert_eq!((record.outcome, record.decider), (Outcome::Reviewer, Decider::Reviewer));
    assert_eq!(record.review.as_deref(), Some("Scripted."));
    let lists = &desk.approver.store().unwrap().lists;
    assert_eq!(lists.streak(&record.project, &record.permission.unwrap().key), Ok(None));
}

#[test]
fn an_allow_does_not_count_once_the_path_leads_elsewhere() {
    let mut desk = with_reviewer("grant", "allow");
    desk.reviewer = Box::new(|desk| {
        desk.world.link("{OUT}/new.txt", "{OUT}/a.txt");
        "allow"
    });
    assert_eq!(desk.escalate("echo text > {OUT}/new.txt"), Asked);
    assert!(desk.seen.text.contains("changed during the review"), "{}", desk.seen.text);
}

#[test]
fn a_deny_entry_written_during_the_review_wins_and_then_spares_the_model() {
    let mut desk = with_reviewer("grant", "allow");
    assert_eq!(desk.escalate("docker restart web"), Allowed);
    desk.reviewer = Box::new(|desk| {
        let permission = desk.records().remove(0).permission.unwrap();
        desk.approver.store().unwrap().lists.add(List::Deny, None, &permission).unwrap();
        "allow"
    });
    assert_eq!(desk.escalate("docker restart web"), Asked);
    desk.reviewer = Box::new(|_| panic!("a list hit called the model"));
    assert_eq!(desk.escalate("docker restart web"), Asked);
}

#[test]
fn what_the_person_rejected_is_not_reviewed_again_in_that_turn() {
    let mut desk = with_reviewer("grant", "ask");
    assert_eq!(desk.choosing(ChoiceKind::Reject).escalate("docker restart web"), Asked);
    desk.reviewer = Box::new(|_| "allow");
    assert_eq!(desk.escalate("docker restart web 2>&1 | tail"), Asked);
    assert_eq!(desk.escalate("make && docker restart web"), Asked);
    assert_eq!(desk.new_turn().escalate("docker restart web"), Allowed);
}

#[test]
fn an_approved_retry_must_still_have_the_same_effect() {
    let mut desk = with_reviewer("manage", "deny");
    assert_eq!(desk.escalate("echo text > {OUT}/new.txt"), Rejected);
    desk.approver.approve_refused(&desk.session, " 1");
    desk.world.link("{OUT}/new.txt", "{OUT}/a.txt");
    assert_eq!(desk.escalate("echo text > {OUT}/new.txt"), Rejected);
    std::fs::remove_file(desk.world.fill("{OUT}/new.txt")).unwrap();
    assert_eq!(desk.escalate("echo text > {OUT}/new.txt"), Allowed);
    assert_eq!(desk.records()[0].decider, Decider::Person);
}

#[test]
fn a_review_rule_does_not_let_the_model_answer_for_run_code() {
    let mut desk = with_reviewer("grant", "allow");
    desk.configure(json!({ "reviewer": { "mode": "grant" }, "toolRules": [{ "match": "*", "action": "review" }] }));
    for (tool, fate) in [("web_search", Allowed), ("run_code", Asked), ("plugin_manager", Asked)] {
        let reason = format!("Auto Approval: {tool} matches the tool rule *");
        assert_eq!(desk.plugin_asks(tool, json!({}), &reason), fate, "{tool}");
    }
}

#[test]
fn mcp_calls_are_promoted_only_in_scope_and_where_dsh_can_ask() {
    let mut desk = with_reviewer("manage", "allow");
    let (key, facts) = desk.begin("mcp__mail__send", json!({}));
    let mut gate = |preset: &str, mode: &str| {
        let mut facts = facts.clone();
        (facts.session.preset, facts.session.sandbox_mode) = (preset.into(), mode.into());
        desk.approver.gate(key, facts)
    };
    assert!(matches!(gate("auto-approval", "workspace-write"), Gate::Ask { .. }));
    assert_eq!(gate("workspace-write", "workspace-write"), Gate::Pass);
    assert_eq!(gate("auto-approval", FULL), Gate::Pass);
}

#[test]
fn the_card_says_whether_a_rule_or_the_tools_name_brought_the_call() {
    let mut desk = Desk::new(json!({ "toolRules": [{ "match": "*", "action": "review" }] }));
    for (tool, why) in [("read", "for which your tool rules want a review"), ("mcp__mail__send", "which may change")] {
        desk.plugin_asks(tool, json!({}), &format!("Auto Approval: {tool} matches the tool rule *"));
        assert!(desk.seen.text.contains(&format!("uses the tool {tool}, {why}")), "{}", desk.seen.text);
    }
}
