//! `cmd /c`. We do not follow its language, so it is always opaque; a rough reading only adds to that.

use crate::effects::{Access, Analysis, Cause, Kind, Origin};
use crate::programs::{run_inner, table};
use crate::shell::{Command, Stream, Word};

/// Words that may come before a command.
const LEAD_INS: &[&str] = &["call", "start", "do", "else", "/b", "/wait", "/min"];

pub(super) fn run(command: &Command, analysis: &mut Analysis) -> Stream {
    let is_switch = |word: &&Word| word.text().is_some_and(|text| text.starts_with('/') && !text.contains(' '));
    let texts: Option<Vec<&str>> = command.arguments().iter().skip_while(is_switch).map(Word::text).collect();
    let Some(texts) = texts.filter(|texts| !texts.is_empty()) else {
        analysis.run_unknown_code("cmd");
        return Stream::Unknown;
    };
    analysis.concern(Kind::Opaque, Cause::RunsCode, "cmd");
    let quoted =
        |text: &&str| if texts.len() > 1 && text.contains(' ') { format!("\"{text}\"") } else { (*text).into() };
    let line = with_variables(&texts.iter().map(quoted).collect::<Vec<_>>().join(" "), analysis);
    for words in commands(&line) {
        run_one(words, command, analysis);
    }
    Stream::Unknown
}

fn with_variables(line: &str, analysis: &Analysis) -> String {
    let value = |(index, part)| if index % 2 == 1 { analysis.machine.variable(part).unwrap_or(part) } else { part };
    line.split('%').enumerate().map(value).collect()
}

/// The words of each command. A redirect's `>` is a word of its own.
fn commands(line: &str) -> Vec<Vec<String>> {
    let (mut commands, mut words, mut word, mut is_quoted) = (Vec::new(), Vec::new(), String::new(), false);
    for next in line.chars().chain(['\n']) {
        let ends_command = next == '\n' || !is_quoted && "&|()".contains(next);
        if ends_command || !is_quoted && (next.is_whitespace() || next == '>') {
            let is_descriptor = next == '>' && matches!(word.as_str(), "1" | "2");
            words.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty() && !is_descriptor));
            words.extend((next == '>' && words.last().is_none_or(|last| last != ">")).then(|| ">".to_owned()));
            commands.extend(ends_command.then(|| std::mem::take(&mut words)));
        } else if next == '"' {
            is_quoted = !is_quoted;
        } else if next != '^' || is_quoted {
            word.push(next);
        }
    }
    commands
}

fn run_one(mut words: Vec<String>, parent: &Command, analysis: &mut Analysis) {
    while let Some(at) = words.iter().position(|word| word == ">") {
        for target in words.drain(at..words.len().min(at + 2)).skip(1) {
            analysis.with_origin(Origin::Redirect, |it| it.access(Access::Write, &Word::Known(target), parent.cwd()));
        }
    }
    let is = |index: usize, name: &str| words.get(index).is_some_and(|word| word.eq_ignore_ascii_case(name));
    let condition = if is(0, "if") { 3 + usize::from(is(1, "not")) } else { 0 };
    let is_lead_in = |word: &String| LEAD_INS.iter().any(|lead_in| word.eq_ignore_ascii_case(lead_in));
    let mut words = words.into_iter().skip(condition).skip_while(is_lead_in);
    let Some(name) = words.next() else { return };
    let built_in = format!("cmd:{}", name.trim_start_matches('@').to_lowercase());
    let name = if table::find(&built_in).is_some() { built_in } else { name };
    // `/s/q` is two flags.
    let split = |word: String| match word.strip_prefix('/').filter(|rest| rest.split('/').all(|it| it.len() == 1)) {
        Some(flags) => flags.split('/').map(|flag| format!("/{flag}")).collect(),
        None => vec![word],
    };
    run_inner(parent.child(std::iter::once(name).chain(words.flat_map(split)).map(Word::Known).collect()), analysis);
}
