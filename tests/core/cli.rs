use dsh_auto_approval::cli::{Streams, run_on};
#[cfg(target_os = "linux")]
use dsh_auto_approval::fence::{LastTest, Runner};
use dsh_auto_approval::settings::Settings;
use dsh_auto_approval::store::{Decider, Key, List, Outcome, Permission, Record, Store};
use serde_json::{Value, json};

use crate::world::World;

pub struct Ran {
    code: i32,
    output: String,
    errors: String,
}

impl Ran {
    pub fn rows(&self) -> Vec<Value> {
        assert_ne!(self.code, 2, "{}", self.errors);
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each row's id and verdict, as in `a:allow`.
    fn verdicts(&self) -> String {
        let brief = |row: &Value| format!("{}:{}", row["id"], row["verdict"]).replace('"', "");
        self.rows().iter().map(brief).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn says(&self, code: i32, world: &World, parts: &[&str]) {
        let said = format!("{}{}", self.output, self.errors);
        let missing: Vec<_> = parts.iter().filter(|part| !said.contains(&world.fill(part))).collect();
        assert!(self.code == code && missing.is_empty(), "exit code {}, missing {missing:?} in:\n{said}", self.code);
    }
}

pub fn run(world: &World, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let mut streams = Streams { input: &mut input.as_ref(), output: &mut output, errors: &mut errors };
    let code = run_on(world.machine(), args.iter().map(|arg| world.fill(arg)).collect(), &mut streams);
    Ran { code, output: String::from_utf8(output).unwrap(), errors: String::from_utf8(errors).unwrap() }
}

fn with_settings(yaml: &str) -> World {
    let world = World::new();
    world.file("{HOME}/.dsh/settings.yaml", yaml);
    world
}

const TRUSTING: &str = "auto-approval:\n  trustedAreas:\n    - {ZONE}\n";
const CHECK: [&str; 3] = ["check", "--workspace", "{WS}"];
const WRITES: &str = r#"{"id":"in","tool":"write","args":{"file_path":"{ZONE}/a"}}
{"id":"out","tool":"write","args":{"file_path":"{OUT}/a"}}
"#;

#[test]
fn check_prints_the_documented_fields_and_runs_nothing() {
    let world = with_settings(TRUSTING);
    let input = world.fill(r#"{"id":7,"tool":"bash","args":{"command":"make; touch {ZONE}/ran"}}"#);
    for (flags, verdict, fenced) in [(&[][..], "allow", true), (&["--no-fence"], "ask", false)] {
        let mut row = run(&world, &[&CHECK, flags].concat(), &input).rows().remove(0);
        assert!(row["us"].take().as_f64().unwrap() > 0.0);
        assert_eq!(row, json!({ "id": 7, "verdict": verdict, "fenced": fenced, "findings": ["opaque"], "us": null }));
    }
    assert_eq!(std::fs::read_dir(world.fill("{ZONE}")).unwrap().count(), 0);
}

#[test]
fn a_bad_line_loses_no_other() {
    let world = with_settings(TRUSTING);
    let bad = b"{oops\n\n[1]\n{\"id\":\"x\",\"tool\":\"bash\"}\n\xff\xfe\n";
    let good = world.fill(WRITES).replace('\n', "\r\n");
    let ran = run(&world, &CHECK, ["\u{feff}".as_bytes(), good.as_bytes(), bad, good.trim().as_bytes()].concat());
    assert_eq!(ran.verdicts(), "in:allow out:ask null:ask null:ask x:ask null:ask in:allow out:ask");
    ran.says(
        1,
        &world,
        &["line 3 is not JSON", "line 5 is not an object", "line 6 has no \"args\"", "line 7 is not UTF-8"],
    );
}

#[test]
fn an_endless_line_is_skipped() {
    let world = with_settings(TRUSTING);
    let ran = run(&world, &CHECK, "x".repeat(33 << 20) + "\n" + &world.fill(WRITES));
    assert_eq!(ran.verdicts(), "null:ask in:allow out:ask");
}

#[test]
fn settings_files_as_editors_save_them_give_the_same_verdicts() {
    for yaml in [
        format!("\u{feff}{}", TRUSTING.replace('\n', "\r\n")),
        "---\n# 设置\nother: {a: 1}\nauto-approval:\n  mode: Gated\n  trustedAreas: {ZONE}/  \n...\n".to_owned(),
        "shared: &shared\n  trustedAreas: ['{ZONE}']\nauto-approval:\n  <<: *shared\n".to_owned(),
        "- id: other\n  disabled: !!js process.platform\n- id: auto-approval\n  config: {trustedAreas: ['{ZONE}']}\n"
            .to_owned(),
    ] {
        let world = World::new();
        world.file("{OUT}/s.yaml", &yaml);
        let ran = run(&world, &[&CHECK[..], &["--settings", "{OUT}/s.yaml"]].concat(), world.fill(WRITES));
        assert_eq!((ran.verdicts().as_str(), ran.errors.as_str()), ("in:allow out:ask", ""), "{yaml}");
    }
}

#[test]
fn settings_lie_over_the_profiles_row() {
    let world = World::new();
    let row = |area| format!("- id: auto-approval\n  config: {{trustedAreas: ['{area}']}}\n");
    world.file("{HOME}/.dsh/profiles/headless/cordis.patch.yml", &row("{OUT}"));
    world.file("{HOME}/.dsh/profiles/web/cordis.patch.yml", &row("{ZONE}"));
    let verdicts = |more: &[&str]| run(&world, &[&CHECK, more].concat(), world.fill(WRITES)).verdicts();
    assert_eq!(verdicts(&[]), "in:allow out:ask");
    assert_eq!(verdicts(&["--profile", "headless"]), "in:ask out:allow");
    world.file("{HOME}/.dsh/settings.yaml", "auto-approval:\n  mode: off\n");
    assert_eq!(verdicts(&[]), "in:ask out:ask");
}

#[test]
fn a_fault_in_the_settings_is_named_and_has_its_effect() {
    for (more, verdicts, message) in [
        ("    - relative\n", "in:allow out:ask", "trustedAreas[1]: \"relative\" is a relative path"),
        ("  dangerousPatterns: ['(']\n", "in:ask out:ask", "dangerousPatterns[0]: \"(\" is refused"),
    ] {
        let world = with_settings(&format!("{TRUSTING}{more}"));
        let ran = run(&world, &CHECK, world.fill(WRITES));
        assert_eq!(ran.verdicts(), verdicts);
        ran.says(0, &world, &[message]);
    }
}

#[test]
fn unusable_options_are_refused_with_the_cause() {
    let world = World::new();
    world.file("{OUT}/tabs", "auto-approval:\n\tmode: off\n").file("{OUT}/bare", "mode: off\n");
    world.file("{OUT}/fenced", "```yaml\nauto-approval:\n  mode: off\n```\n");
    world.file("{OUT}/spaced", "auto-approval:\n  mode:\u{a0}off\n  fence: true\n");
    world.file("{OUT}/twice", "auto-approval:\n  mode: off\n  mode: global\n");
    for (args, message) in [
        (["--settings", "{OUT}/none"], "{OUT}/none cannot be read"),
        (["--settings", "{OUT}/tabs"], "Line 2 is indented with a tab"),
        (["--settings", "{OUT}/fenced"], "Line 1 is a Markdown fence"),
        (["--settings", "{OUT}/spaced"], "Line 2 has a no-break or full-width space"),
        (["--settings", "{OUT}/twice"], "is not valid YAML"),
        (["--settings", "{OUT}/twice"], "duplicate entry"),
        (["--settings", "/dev/zero"], "is larger than 4 MB"),
        (["--workspace", "{OUT}/none"], "is not a folder"),
        (["--profile", "wbe"], "is not a profile's folder"),
        (["--platform", "plan9"], "possible values: windows"),
    ] {
        run(&world, &[&["check"], &args[..]].concat(), "").says(2, &world, &[message]);
    }
    run(&world, &["check", "--settings", "{OUT}/bare"], "").says(0, &world, &["has no `auto-approval:` section"]);
    run(&world, &["check"], r#"{"tool":"ｂａｓｈ","args":{}}"#).says(1, &world, &["line 1 names the tool"]);
    run(&world, &["check"], r#"{"tool":"bash","args":{"cmd":"ls"}}"#).says(0, &world, &["bash needs its command"]);
    run(&world, &["check"], r#"{"tool":"Bash ","args":{}}"#).says(1, &world, &["line 1 names the tool \"Bash \""]);
}

#[test]
fn check_judges_by_windows_rules_on_request() {
    let world = World::new();
    world.file("{OUT}/s.yaml", "auto-approval:\n  trustedAreas: ['d:\\数据\\', '~/code']\n");
    let targets =
        [r"D:/数据\a.txt", r"c:\users\USER\code\a.txt", r"src\a.txt", r"D:\数据\..\a.txt", r"C:\Users\user\a.txt"];
    let call = |(id, path)| json!({ "id": id, "tool": "write", "args": { "file_path": path } }).to_string() + "\n";
    let args = ["check", "--platform", "windows", "--workspace", r"C:\PROJECT", "--settings", "{OUT}/s.yaml"];
    let ran = run(&world, &args, targets.iter().enumerate().map(call).collect::<String>());
    assert_eq!(ran.verdicts(), "0:allow 1:allow 2:allow 3:ask 4:ask");
}

#[test]
fn explain_gives_the_verdict_the_reasons_and_a_suggestion() {
    let world = with_settings(TRUSTING);
    world.link("{WS}/link", "{OUT}");
    let explain = |words: &[&str]| run(&world, &[&["explain", "--workspace", "{WS}", "--"], words].concat(), "");
    explain(&["make", "-k"]).says(0, &world, &["$ make -k\nallow, fenced", "opaque", "the temp folder, {ZONE}"]);
    explain(&["echo > link/a"]).says(0, &world, &["\nask", "outside", "{OUT}/a", "add {OUT} to trustedAreas"]);
    explain(&["echo", "a; sudo id"]).says(0, &world, &["$ echo 'a; sudo id'\nallow"]);
    assert!(!explain(&["cat '\u{1b}[2J' > {OUT}/\u{1b}[2J"]).output.contains('\u{1b}'));
}

#[cfg(target_os = "linux")]
#[test]
fn doctor_reports_the_runner_the_settings_and_the_store() {
    let mut world = with_settings("auto-approval:\n  trustedAreas: ['{ZONE}', '~', '{OUT}/gone']\n");
    world.folder("{HOME}/.cache/uv");
    let doctor = |world: &World| run(world, &["doctor"], "");
    let healthy = ["loads on linux", "passed its self-test under bubblewrap", "ok     trusted area {ZONE}"];
    doctor(&world).says(0, &world, &healthy);
    doctor(&world).says(0, &world, &["note   trusted area {HOME}: ", "note   trusted area {OUT}/gone: ", "uv's cache"]);

    LastTest::save(&world.machine().dsh_home, Ok(Runner::Landlock)).unwrap();
    world.variable("PATH", "{OUT}");
    doctor(&world).says(0, &world, &["no fence, because no sandbox runner works", "self-test under Landlock"]);

    world.file("{HOME}/.dsh/settings.yaml", "auto-approval: {fense: false}");
    world.file("{HOME}/.dsh/auto-approval/lists.db", "not a database");
    doctor(&world).says(1, &world, &["FAULT  fense is an unknown key; the nearest is fence", "lists.db is damaged"]);
}

#[test]
fn log_shows_the_latest_records_as_text() {
    let world = World::new();
    run(&world, &["log"], "").says(0, &world, &["No such decision"]);
    let store = Store::new(world.fill("{HOME}/.dsh"));
    for number in 0..1200 {
        let (outcome, call) =
            (if number == 3 { Outcome::Person } else { Outcome::Fenced }, format!("make {number}\n\u{1b}[2J"));
        store.log.append(Record {
            outcome,
            call,
            decider: Decider::Fence,
            fence_roots: vec!["/a".into()],
            ..Record::default()
        });
        if number % 100 == 99 {
            store.log.flush();
        }
    }
    run(&world, &["log", "-n", "1"], "").says(
        0,
        &world,
        &["fenced      fence", "make 1199\\n\\u{1b}[2J\n    fence: /a\n"],
    );
    let ids =
        |args: &[&str]| run(&world, args, "").rows().iter().map(|row| row["id"].as_i64().unwrap()).collect::<Vec<_>>();
    assert_eq!(ids(&["log", "--json", "-n", "1100"]), (101..=1200).collect::<Vec<_>>());
    assert_eq!(ids(&["log", "--json", "--outcome", "person"]), [4]);
    assert!(ids(&["log", "--json", "--session", "other"]).is_empty());
}

#[test]
fn rules_lists_and_removes_entries() {
    let world = World::new();
    let lists = Store::new(world.fill("{HOME}/.dsh")).lists;
    let permission = |summary: &str| Permission::exact(Key::of(summary), summary);
    lists.add(List::Allow, Some("/app"), &permission("docker restart web")).unwrap();
    lists.add(List::Deny, None, &permission("git push")).unwrap();
    let listed = "1    allow  written  docker restart web  (in /app)\n2    deny   written  git push  (everywhere)\n";
    assert_eq!(run(&world, &["rules"], "").output, listed);
    run(&world, &["rules", "remove", "9", "1"], "").says(1, &world, &["Removed 1 ", "No entry has the id 9"]);
    assert_eq!(lists.entries().unwrap().iter().map(|entry| entry.id).collect::<Vec<_>>(), [2]);
}

#[test]
fn import_prints_settings_that_load_and_names_the_prefixes_that_allow_more() {
    let world = with_settings(
        "approve-for-me:
          version: 1
          rules:
            commandPrefixes:
              - {tool: shell, prefix: git status}
              - {tool: shell, prefix: cargo test}
              - {tool: shell, prefix: npm test}
              - {tool: pwsh, prefix: '.\\build.ps1'}
              - {tool: shell, prefix: git}
            reviewerInstructions: 'Read only: nothing else.'
          reviewer: {provider: p, model: m, timeoutMs: 30000}
          limits: {reviewerOutputChars: 500}",
    );
    let ran = run(&world, &["import"], "");
    let printed: Value = serde_norway::from_str(&ran.output).unwrap();
    let shell = |prefix| json!({ "tool": "shell", "prefix": prefix });
    let expected = json!({
        "commandPrefixes": [shell("git status"), shell("cargo test"), shell("npm test"), { "tool": "pwsh", "prefix": ".\\build.ps1" }],
        "reviewer": {
            "mode": "narrow", "provider": "p", "model": "m", "instructions": "Read only: nothing else.",
            "limits": { "reviewerOutputChars": 500 },
        },
    });
    assert_eq!(printed["auto-approval"], expected);
    assert_eq!(Settings::read(&expected, "/home/me", false).1, []);
    ran.says(
        0,
        &world,
        &["Allows more: \"npm test\"", "Allows more: \".\\\\build.ps1\"", "Left out: {\"prefix\":\"git\""],
    );
    assert_eq!(ran.output.matches("Allows more").count(), 2);

    world
        .file("{OUT}/old.yaml", "approve-for-me: {mode: rules-only}")
        .file("{OUT}/odd.yaml", "approve-for-me: {mode: llm}");
    run(&world, &["import", "{OUT}/old.yaml"], "").says(0, &world, &["\nauto-approval: {}\n"]);
    run(&world, &["import", "{OUT}/odd.yaml"], "").says(2, &world, &["neither rules-only nor rules-and-llm"]);
}
