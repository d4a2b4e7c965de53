//! What repeated answers teach.

use dsh_auto_approval::approver::{Answer, ChoiceKind, ChoiceKind::*};
use dsh_auto_approval::store::{List, Source};
use serde_json::json;

use super::desk::{Desk, Fate::*};

const RESTART: &str = "docker restart web";

fn answer(desk: &mut Desk, command: &str, choices: &[ChoiceKind]) {
    for choice in choices {
        assert_eq!(desk.choosing(*choice).escalate(command), Asked);
    }
}

fn entries(desk: &Desk) -> Vec<(List, Source)> {
    desk.approver.store().unwrap().lists.entries().unwrap().iter().map(|entry| (entry.list, entry.source)).collect()
}

#[test]
fn the_third_approval_says_that_it_teaches_and_does_so_for_that_project() {
    let mut desk = Desk::new(json!({}));
    answer(&mut desk, RESTART, &[Once, Once]);
    assert!(!desk.prompt().teaches_allow && !desk.seen.text.contains("allow list"));
    answer(desk.in_session("two", "{WS}"), RESTART, &[Once]);
    assert!(desk.prompt().teaches_allow && desk.seen.text.contains("allow list"));
    assert_eq!(entries(&desk), [(List::Allow, Source::Learned)]);
    desk.expect(&[(RESTART, Allowed)]);
    desk.in_session("three", "{OUT}/project").expect(&[(RESTART, Asked)]);
}

#[test]
fn a_write_that_the_sandbox_denied_first_is_learned_too() {
    let mut desk = Desk::new(json!({ "learnAfter": 1 }));
    desk.failing("Read-only file system").run("touch {OUT}/x");
    answer(&mut desk, "touch {OUT}/x", &[Once]);
    desk.new_turn().failing("Read-only file system").run("touch {OUT}/x");
    assert_eq!(desk.escalate("touch {OUT}/x"), Allowed);
}

#[test]
fn three_rejections_teach_the_deny_list() {
    let mut desk = Desk::new(json!({ "denyList": { "enforce": true } }));
    answer(&mut desk, "git push", &[Reject, Reject, Reject]);
    assert!(desk.prompt().teaches_deny && desk.seen.text.contains("deny list"));
    assert_eq!(entries(&desk), [(List::Deny, Source::Learned)]);
    desk.expect(&[("git push", Rejected)]);
}

#[test]
fn another_answer_breaks_the_streak_and_a_cancellation_does_not_count() {
    let mut desk = Desk::new(json!({}));
    answer(&mut desk, RESTART, &[Once, Once, Reject, Once]);
    desk.expect(&[(RESTART, Asked); 4]);
    answer(&mut desk, RESTART, &[Once]);
    assert_eq!(entries(&desk), []);
    answer(&mut desk, RESTART, &[Once]);
    assert_eq!(entries(&desk), [(List::Allow, Source::Learned)]);
}

#[test]
fn a_rules_approval_does_not_count() {
    let mut desk = Desk::new(json!({ "harmlessPatterns": ["^docker"] }));
    desk.expect(&[(RESTART, Allowed); 4]);
    answer(desk.configure(json!({})), RESTART, &[Once]);
    assert_eq!(entries(&desk), []);
}

#[test]
fn nothing_is_learned_when_unticked_or_switched_off() {
    let mut desk = Desk::new(json!({ "learnAfter": 1 }));
    desk.answer = Some(Answer { choice: Once, note: None, learn: Some(false) });
    desk.escalate(RESTART);
    answer(&mut desk, "docker restart db", &[Session]);
    answer(desk.configure(json!({ "learnAfter": 0 })), RESTART, &[Once; 5]);
    assert_eq!(entries(&desk), []);
}

#[test]
fn a_script_is_only_offered_for_remembering() {
    let mut desk = Desk::new(json!({})).without_fence();
    answer(&mut desk, "./build.sh", &[Once; 4]);
    assert!(desk.prompt().offers_to_remember && !desk.prompt().teaches_allow);
    assert_eq!(entries(&desk), []);
    answer(&mut desk, "./build.sh", &[Project]);
    desk.expect(&[("./build.sh", Allowed)]);
}

#[test]
fn learning_never_overrides_a_written_deny() {
    for denial in [Deny, DenyEverywhere] {
        let mut desk = Desk::new(json!({}));
        answer(&mut desk, RESTART, &[denial, Once, Once, Once, Once]);
        assert!(!desk.prompt().teaches_allow);
        assert_eq!(entries(&desk), [(List::Deny, Source::Written)]);
    }
}
