//! What a prefix or a pattern covers.

use dsh_auto_approval::approver::{AskOrigin, Plan};
use serde_json::{Value, json};

use super::desk::{Desk, FULL, Fate::*};

fn with_prefixes(prefixes: &[&str]) -> Desk {
    let prefixes: Vec<Value> = prefixes.iter().map(|prefix| json!({ "tool": "shell", "prefix": prefix })).collect();
    Desk::new(json!({ "commandPrefixes": prefixes })).without_fence()
}

#[test]
fn a_prefix_matches_whole_words_of_each_simple_command() {
    with_prefixes(&["docker ps", "make all"]).expect(&[
        ("docker ps -a", Allowed),
        ("'docker'  \"ps\"", Allowed),
        ("cd src && timeout 60 make all 2>&1 | tail -5; docker ps", Allowed),
        ("bash -c 'make all'", Allowed),
        ("make allow", Asked),
        ("./make all", Asked),
        ("make -C src all", Asked),
        ("MAKE all", Asked),
        ("make all && ./other.sh", Asked),
        ("./other.sh make all", Asked),
        ("make $(cat a.txt)", Asked),
    ]);
}

#[test]
fn a_rule_lifts_only_the_programs_own_findings() {
    let mut desk = with_prefixes(&["make all", "git commit", "docker ps", "./inner.sh"]);
    desk.world.file("{WS}/.git/hooks/pre-commit", "#!/bin/sh\n");
    desk.expect(&[
        ("make all > {ZONE}/log", Allowed),
        ("make all > {OUT}/log", Asked),
        ("make all > \"$(cat a.txt)\"", Asked),
        ("LD_PRELOAD=./x.so make all", Asked),
        ("export LD_PRELOAD=./x.so; make all", Asked),
        ("PATH=. docker ps", Asked),
        ("make all $(./other.sh)", Asked),
        ("make all $(./inner.sh)", Asked),
        ("git commit -m x", Asked),
        ("sudo make all", Asked),
    ]);
}

#[test]
fn a_rule_lifts_a_write_outside_only_if_it_spells_the_path() {
    let mut desk =
        with_prefixes(&["touch", "mkdir -p {OUT}/made", "cp -t {OUT}/drop", "tee ~/log", "truncate -s0 {OUT}/link"]);
    desk.world.folder("{OUT}/drop").link("{OUT}/link", "{OUT}/a.txt");
    desk.expect(&[
        ("touch {OUT}/x", Asked),
        ("touch \"$(cat a.txt)\"", Asked),
        ("cat a.txt | xargs touch", Asked),
        ("mkdir -p {OUT}/made", Allowed),
        ("mkdir -p {OUT}/made {OUT}/made-too", Asked),
        ("cp -t {OUT}/drop a.txt", Allowed),
        ("echo x | tee ~/log", Allowed),
        ("truncate -s0 {OUT}/link", Asked),
    ]);
}

#[test]
fn a_pattern_sees_one_simple_command_at_a_time() {
    let patterns = ["^MAKE\\b", "^touch {OUT}/logs/.*", "^mkdir .*", "^tee ~/log$"];
    let mut desk = Desk::new(json!({ "harmlessPatterns": patterns })).without_fence();
    desk.world.folder("{OUT}/logs");
    desk.expect(&[
        ("cd src && make test | tail", Allowed),
        ("make; ./other.sh", Asked),
        ("make $(cat a.txt)", Asked),
        ("touch {OUT}/logs/today", Allowed),
        ("touch {OUT}/logs/../a.txt", Asked),
        ("touch {OUT}/logs/today {OUT}/other", Asked),
        ("mkdir {OUT}/new", Asked),
        ("echo x | tee ~/log", Allowed),
    ]);
}

#[test]
fn a_prefix_holds_for_its_own_shell() {
    let mut desk = Desk::new(json!({ "commandPrefixes": [{ "tool": "pwsh", "prefix": "Make all" }] })).without_fence();
    assert_eq!(desk.escalate("Make all"), Asked);
    assert_eq!(desk.escalate_tool("pwsh", json!({ "command": "MAKE all" })), Allowed);
}

#[test]
fn a_pattern_that_gives_up_leads_to_a_prompt_that_names_it() {
    let (slow, command) = ("(a+)+\\1$", format!("make {}!", "a".repeat(200)));
    let mut desk = Desk::new(json!({ "dangerousPatterns": [slow] }));
    assert_eq!(desk.escalate(&command), Asked);
    assert!(desk.seen.text.contains(slow), "{}", desk.seen.text);

    let mut desk = Desk::new(json!({ "harmlessPatterns": [slow, "^make"] })).without_fence();
    assert_eq!(desk.escalate(&command), Asked);
    assert!(desk.seen.text.contains(slow), "{}", desk.seen.text);
}

#[test]
fn a_call_has_one_budget_for_patterns_however_often_it_is_examined() {
    let slow = "(.*)(.*)(.*)\\3\\2\\1[z!]";
    for list in ["dangerousPatterns", "harmlessPatterns"] {
        let mut desk = Desk::new(
            json!({ list: ["^never\\b|x{99}", slow], "commandPrefixes": [{ "tool": "shell", "prefix": "make" }] }),
        )
        .without_fence();
        let looping = "for i in {1..900}; do make $i abcdefghijklm; done";
        let (key, mut facts) = desk.begin("bash", json!({ "command": looping, "sandbox_permissions": FULL }));
        assert_eq!(desk.approver.execute(key, facts.clone()), Plan::Untouched);
        facts.args["command"] = "make a".into();
        assert_eq!(desk.request(key, AskOrigin::Tool, "escalate", &facts), Asked, "{list}");
        assert!(desk.seen.text.contains(slow), "{}", desk.seen.text);
        desk.expect(&[("make a", Allowed)]);
    }
}

#[test]
fn a_path_that_a_pattern_excludes_is_not_one_that_it_spells() {
    let mut desk = Desk::new(json!({ "harmlessPatterns": ["^touch (?!.*({OUT}))"] }));
    desk.expect(&[("cd {OUT} && touch a.txt", Asked)]);
}
