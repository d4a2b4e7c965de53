//! When two calls count as the same.

use std::collections::HashSet;

use dsh_auto_approval::call::Call;
use dsh_auto_approval::findings::{Assessment, Cause, Finding, Kind, Origin};
use dsh_auto_approval::policy::{essential_steps, fingerprint, parts, permission};
use dsh_auto_approval::shell::{Assignment, Command, Stream, Word};
use dsh_auto_approval::store::Key;
use serde_json::json;

use super::{assessment, command, finding};
use crate::paths::real;

fn key(text: &str, assessment: &Assessment) -> Option<Key> {
    let args = json!({ "command": text });
    permission(&Call::parse("bash", &args), ("bash", &args), Some("full"), assessment, &real("/work"))
}

/// `tool run`, with a finding, after a change.
fn changed(change: impl FnOnce(&mut Command, &mut Finding)) -> Assessment {
    let (mut command, mut finding) = (command("tool run"), finding(Kind::Outside, 0));
    change(&mut command, &mut finding);
    assessment([command], [finding])
}

fn known(text: &str) -> Word {
    Word::Known(text.into())
}

fn different_commands() -> [Assessment; 6] {
    [
        changed(|_, _| {}),
        changed(|it, _| it.words.push(known("more"))),
        changed(|it, _| it.context.cwd = Some(real("/work/sub"))),
        changed(|it, _| it.context.cwd = Some(real("/sub"))),
        changed(|it, _| it.context.env.push(Assignment { name: "A".into(), value: known("1") })),
        changed(|it, _| it.context.input = Stream::Text(known("a"))),
    ]
}

#[test]
fn the_text_of_a_permission_is_fixed_because_stored_entries_depend_on_it() {
    let call = Assessment { workdir: Some(real("/work/sub")), ..changed(|_, it| it.path = Some(real("/out"))) };
    let Finding { kind, cause, origin, .. } = call.findings[0];
    let findings = json!([json!([kind, cause, origin, "subject"]).to_string()]);
    let text = format!(r#"["bash","full","sub",[null,[[["bash",["tool","run"],[],null,""],["/out"],""]]],{findings}]"#);
    assert_eq!(key("tool run", &call), Some(Key::of(&text)));
}

#[test]
fn whatever_changes_the_effect_changes_the_permission() {
    let more = [
        changed(|it, _| it.context.input = Stream::File(known("a"))),
        changed(|_, it| it.path = Some(real("/out"))),
        changed(|_, it| it.kind = Kind::Destroy),
    ];
    let keys: HashSet<Key> = different_commands().iter().chain(&more).map(|call| key("", call).unwrap()).collect();
    assert_eq!(keys.len(), 9);
}

#[test]
fn a_call_with_no_finding_or_an_unknown_part_has_no_permission() {
    for call in [
        assessment([command("ls")], []),
        changed(|_, it| it.cause = Cause::UnknownWord),
        changed(|it, _| it.words.push(Word::Many)),
        changed(|it, _| it.context.cwd = None),
        changed(|it, _| it.context.input = Stream::Unknown),
        changed(|it, _| it.context.env.push(Assignment { name: "A".into(), value: Word::Many })),
    ] {
        assert_eq!(key("", &call), None, "{call:?}");
    }
}

#[test]
fn the_text_counts_only_where_no_words_describe_the_finding() {
    let text_counts = |call: Assessment| key("one text", &call).unwrap() != key("two text", &call).unwrap();
    assert!(!text_counts(changed(|_, _| {})));
    assert!(text_counts(changed(|_, it| it.step = None)));
    assert!(text_counts(changed(|it, _| it.words.clear())));
    assert!(!text_counts(changed(|command, finding| (command.words, finding.origin) = (vec![], Origin::Redirect))));
}

#[test]
fn trimmings_change_neither_the_permission_nor_the_fingerprint() {
    let plain = changed(|_, _| {});
    let mut trimmed = assessment(["echo a", "tool run", "tail"].map(command), [finding(Kind::Outside, 1)]);
    trimmed.written.push(real("/work/log"));
    assert_eq!((key("", &trimmed), fingerprint(&trimmed)), (key("", &plain), fingerprint(&plain)));
}

#[test]
fn a_trimming_is_essential_if_it_has_a_finding_or_nothing_else_is() {
    let steps = ["cd a", "make", "", "Out-Null", "$x"].map(command);
    assert_eq!(essential_steps(&assessment(steps.clone(), [])), [1, 4]);
    assert_eq!(essential_steps(&assessment(steps, [finding(Kind::Outside, 0)])), [0, 1, 4]);
    assert_eq!(essential_steps(&assessment(["cd a", "ls"].map(command), [])), [0, 1]);
}

#[test]
fn different_commands_and_different_files_have_different_fingerprints() {
    assert_eq!(different_commands().iter().map(fingerprint).collect::<HashSet<_>>().len(), 6);
    for call in [assessment([command("echo x")], []), assessment([], [finding(Kind::Outside, 0)])] {
        let writing = |path| fingerprint(&Assessment { written: vec![real(path)], ..call.clone() });
        assert_ne!(writing("/a"), writing("/b"));
    }
}

#[test]
fn a_denied_call_is_found_within_a_longer_one_and_no_other() {
    let of = |text: &str, mode, call: &Assessment| {
        parts(&Call::parse("bash", &json!({ "command": text })), Some(mode), call, &real("/work"))
    };
    let calls = different_commands().map(|call| of("", "full", &call));
    assert_eq!(calls.each_ref().map(|call| calls[0].are_within(call)), [true, false, false, false, true, true]);
    assert_eq!(calls.each_ref().map(|call| call.are_within(&calls[0])), [true, false, false, false, false, false]);
    assert_ne!(of("", "other", &changed(|_, _| {})), calls[0]);
    assert_ne!(of("", "full", &changed(|_, it| it.path = Some(real("/out")))), calls[0]);

    let text_counts = |call: Assessment| of("one text", "full", &call) != of("two text", "full", &call);
    assert!(text_counts(changed(|it, _| it.words.clear())));
    assert!(text_counts(changed(|_, it| (it.kind, it.step) = (Kind::Protected, None))));
    assert!(!text_counts(changed(|_, it| it.kind = Kind::Protected)));
    assert!(!text_counts(changed(|_, it| it.step = None)));
}
