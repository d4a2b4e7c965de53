//! What a prefix or a pattern covers.

use dsh_auto_approval::approver::{Approver, AskOrigin, Fencing, Plan, Trial, VerdictKind};
use dsh_auto_approval::machine::Machine;
use dsh_auto_approval::paths::MemoryDisk;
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

#[test]
fn a_rule_hands_unknown_code_no_place_outside_that_it_does_not_spell() {
    let prefixes = ["cargo test", "make all", "pytest", "dotnet test", "make -C {OUT}/app", "sh ../tool.sh"];
    let mut desk = with_prefixes(&prefixes);
    desk.world.folder("{OUT}/app").link("{WS}/link", "{OUT}");
    desk.expect(&[
        ("cargo test --target-dir {OUT}/target", Asked),
        ("cargo test --target-dir={OUT}/target", Asked),
        ("cargo test --target-dir link/target", Asked),
        ("cargo test --target-dir link", Asked),
        ("cargo test --target-dir src/../../elsewhere", Asked),
        ("cargo test --target-dir '~/target'", Asked),
        ("cargo test --target-dir \"$(cat a.txt)\"", Asked),
        ("cargo test --manifest-path {OUT}/Cargo.toml", Asked),
        ("cargo test --config 'build.target-dir=\"{OUT}/target\"'", Asked),
        ("ln -s {OUT} new && cargo test --target-dir new/target", Asked),
        ("cd {OUT} && cargo test", Asked),
        ("make all -C {OUT}", Asked),
        ("make all -C{OUT}", Asked),
        ("make all -kC{OUT}", Asked),
        ("make all -Clink", Asked),
        ("make all PREFIX={OUT}", Asked),
        ("make all FLAGS='-g -o {OUT}/x'", Asked),
        ("make all FLAGS=-Wl,-Map,{OUT}/x", Asked),
        ("make all @{OUT}/arguments", Asked),
        ("pytest --basetemp={OUT}", Asked),
        ("pytest --cov-report=html:{OUT}/html", Asked),
        ("pytest --db sqlite:///{OUT}/test.db", Asked),
        ("pytest --report file://{OUT}/report", Asked),
        ("dotnet test /p:OutDir={OUT}", Asked),
        ("make -C {OUT}/app LOG={OUT}/log", Asked),
        ("sh ../tool.sh ../other", Asked),
    ]);
    desk.expect(&[
        ("cargo test --workspace -p app tests::one -- --nocapture", Allowed),
        ("cargo test --target-dir target/other", Allowed),
        ("cargo test --target-dir {ZONE}/target", Allowed),
        ("cd {ZONE} && cargo test --manifest-path {WS}/Cargo.toml", Allowed),
        ("mkdir -p build && cd build && make all -j4 SRC=.. LOG=/dev/null > log.txt", Allowed),
        ("pytest src/a.py::test_one -k 'a and not b' --base-url https://example.test/app", Allowed),
        ("mkdir out && cargo test --target-dir out", Allowed),
        ("dotnet test /p:Configuration=Release", Allowed),
        ("make -C {OUT}/app LOG={OUT}/app/log", Allowed),
        ("sh ../tool.sh src", Allowed),
    ]);
}

#[test]
fn a_path_outside_is_not_hidden_by_a_separator_in_it_or_a_scheme_before_it() {
    let mut desk = with_prefixes(&["cargo test", "pytest"]);
    desk.world.folder("{WS}/a b").link("{WS}/a b/link", "{OUT}").folder("{WS}/one/two/three");
    desk.expect(&[
        ("cargo test --target-dir '{WS} copy/target'", Asked),
        ("cargo test --target-dir={WS}@2", Asked),
        ("cargo test --config 'build.target-dir=\"{WS} (1)\"'", Asked),
        ("cargo test --target-dir '{WS}/a b/link'", Asked),
        ("cargo test --target-dir='a b/link'", Asked),
        ("cargo test --config 'build.target-dir=\"a b/link\"'", Asked),
        ("cd one/two/three && cargo test --target-dir '{WS}/a b/../../elsewhere'", Asked),
        ("cargo test --target-dir '~root/target'", Asked),
        ("pytest --cov-report=html:/{OUT}/html", Asked),
    ]);
    desk.expect(&[
        ("cargo test --target-dir '{WS}/a b/target'", Allowed),
        ("cargo test --config 'build.target-dir=\"{WS}\"'", Allowed),
        ("pytest -o pythonpath={WS}:{WS}/src", Allowed),
        ("pytest --log='/dev/null 2' --version='~1.2' --url=postgres://localhost/test", Allowed),
    ]);
}

#[test]
fn a_pattern_is_held_to_the_same_and_the_prompt_names_the_place() {
    let mut desk = Desk::new(json!({ "harmlessPatterns": ["^make\\b", "^make -C {OUT}/app\\b"] })).without_fence();
    desk.world.folder("{OUT}/app");
    desk.expect(&[("make -C {OUT}/app all", Allowed), ("make all PREFIX={OUT}", Asked)]);
    assert!(desk.seen.text.contains(&desk.world.fill("does not name {OUT},")), "{}", desk.seen.text);

    desk.in_session("two", "{OUT}/my project, new");
    desk.expect(&[("make DIR='{OUT}/my project, new/build'", Allowed), ("make DIR='{OUT}/my project'", Asked)]);
}

#[test]
fn a_command_that_the_fence_stopped_does_not_get_out_by_its_prefix() {
    let mut desk = Desk::new(json!({ "commandPrefixes": [{ "tool": "shell", "prefix": "make all" }] }));
    for (command, second) in [("make all", Allowed), ("make all PREFIX={OUT}", Asked)] {
        assert_eq!([desk.failing("denied").escalate(command), desk.escalate(command)], [Fenced, second]);
    }
}

#[test]
fn windows_paths_in_further_arguments_are_told_from_flags() {
    let mut approver = Approver::without_store(Machine::windows(MemoryDisk::default().folder("C:/app")).unwrap());
    approver.configure(&json!({ "commandPrefixes": [{ "tool": "pwsh", "prefix": "dotnet test" }] }));
    for (arguments, wanted) in [
        (r"/nologo /p:Configuration=Release tests\unit.csproj", VerdictKind::Allow),
        (r"--results-directory C:\app\results --logger 'trx;LogFileName=a.trx' --filter 'A|B*'", VerdictKind::Allow),
        (r"--results-directory D:\results", VerdictKind::Ask),
        (r"--results-directory \results", VerdictKind::Ask),
        (r"--results-directory ..\results", VerdictKind::Ask),
        (r"--results-directory \\server\share", VerdictKind::Ask),
        (r"/p:OutDir=C:/results", VerdictKind::Ask),
    ] {
        let args = json!({ "command": format!("dotnet test {arguments}") });
        let trial = Trial { tool: "pwsh".into(), args, workspace: "C:/app".into(), fence: Fencing::Absent };
        assert_eq!(approver.verdict(&trial).verdict, wanted, "{arguments}");
    }
}
