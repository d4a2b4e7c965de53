//! A denied call stays denied inside a longer one.

use dsh_auto_approval::approver::ChoiceKind::*;
use dsh_auto_approval::store::List;
use serde_json::json;

use super::desk::{Desk, Fate::*};

fn enforcing() -> Desk {
    Desk::new(json!({ "denyList": { "enforce": true }, "commandPrefixes": ["docker restart", "make"] }))
}

/// As from the timeline, which can deny a call that never asked.
fn deny(desk: &mut Desk, command: &str) {
    desk.new_turn().escalate(command);
    let record = desk.records().remove(0);
    desk.approver.store().unwrap().lists.add(List::Deny, Some(&record.project), &record.permission.unwrap()).unwrap();
}

#[test]
fn neither_the_fence_a_prefix_nor_a_mode_grant_takes_a_longer_call() {
    let mut desk = enforcing();
    deny(&mut desk, "docker restart web");
    deny(&mut desk, "./chore.sh");
    desk.choosing(Mode).escalate("git push");
    desk.expect(&[
        ("make && docker restart web", Rejected),
        ("A=1 timeout 9 docker restart web > {OUT}/log", Rejected),
        ("yes | docker restart web", Rejected),
        ("bash -c 'docker restart web'; ./run $(cat a.txt)", Rejected),
        ("for name in db web; do docker restart $name; done", Rejected),
        ("./chore.sh; make", Rejected),
        ("make && docker restart db", Allowed),
        ("./chore.sh --dry-run; make", Fenced),
    ]);
    assert_eq!(desk.run("./chore.sh; make -C {ZONE}"), Untouched);
    desk.in_session("two", "{OUT}/project").expect(&[("make && docker restart web", Allowed)]);
}

#[test]
fn a_denial_does_not_spread_to_less_than_was_denied() {
    let mut desk = enforcing();
    for command in ["make && git push", "python3 - <<< 'wipe()'", "TARGET=prod ./job.sh", "./report.sh > {OUT}/x"] {
        deny(&mut desk, command);
    }
    desk.expect(&[
        ("make", Fenced),
        ("python3 - <<< 'print(1)'", Fenced),
        ("./job.sh", Fenced),
        ("./report.sh", Fenced),
        ("make; ./other.sh; git push", Rejected),
        ("TARGET=prod FAST=1 ./job.sh", Rejected),
    ]);
}

#[test]
fn a_denied_file_is_denied_to_every_tool_that_names_it() {
    let mut desk = enforcing();
    desk.choosing(Deny).escalate_tool("write", json!({ "file_path": "{OUT}/a.txt", "content": "" }));
    assert_eq!(desk.escalate_tool("edit", json!({ "file_path": "{OUT}/a.txt" })), Rejected);
    desk.expect(&[("echo x >> {OUT}/a.txt", Rejected), ("echo x >> {OUT}/b.txt", Asked)]);
}

#[test]
fn the_card_names_the_denied_call_and_promises_nothing_that_it_would_overrule() {
    let mut desk = Desk::new(json!({ "learnAfter": 1 }));
    let longer = "docker restart web && docker restart db";
    desk.choosing(Project).escalate(longer);
    desk.choosing(DenyEverywhere).escalate("docker restart web");
    desk.expect(&[(longer, Asked)]);
    assert!(desk.seen.text.contains("on your deny list: docker restart web."), "{}", desk.seen.text);
    assert_eq!(desk.prompt().choices, [Once, Reject, Deny, DenyEverywhere]);
    assert!(!desk.prompt().teaches_allow);

    desk.choosing(Project).escalate("docker restart web");
    desk.expect(&[(longer, Allowed)]);
}
