//! The key under which grants and lists remember a call. Stored entries depend on this text: changing it orphans them.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use crate::call::{Call, Dialect};
use crate::findings::{Assessment, Cause, Origin};
use crate::paths::RealPath;
use crate::shell::{Command, Stream, Word};
use crate::store::Key;

/// `None` if the call has no finding, or if part of what carries one is not known before it runs.
pub fn permission(
    call: &Call,
    (tool, args): (&str, &Value),
    mode: Option<&str>,
    assessment: &Assessment,
    workspace: &RealPath,
) -> Option<Key> {
    let findings = &assessment.findings;
    if findings.is_empty() || findings.iter().any(|finding| finding.cause == Cause::UnknownWord) {
        return None;
    }
    let action = match call {
        Call::Shell { command, .. } => commands(command, assessment, workspace)?,
        Call::File { .. } => Action::Files(&assessment.written),
        Call::Other { .. } => Action::Arguments(args),
    };
    // A set, because trimmings shift the steps' numbers.
    let findings = findings.iter().map(|it| serde_json::to_string(&(it.kind, it.cause, it.origin, &it.subject)).ok());
    let findings: BTreeSet<String> = findings.collect::<Option<_>>()?;
    let folder = assessment.workdir.as_ref().map(|folder| place(folder, workspace));
    Some(Key::of(&serde_json::to_string(&(tool, mode, folder, action, findings)).ok()?))
}

#[derive(Serialize)]
#[serde(untagged)]
enum Action<'a> {
    /// The whole text if it counts, and each command with its targets and its source.
    Commands(Option<&'a str>, Vec<(Described<'a>, Vec<&'a RealPath>, &'a str)>),
    Files(&'a [RealPath]),
    Arguments(&'a Value),
}

/// A command's dialect, words, assignments, input and folder.
type Described<'a> = (Dialect, Vec<&'a str>, Vec<(&'a str, &'a str)>, Option<(&'a str, &'a str)>, &'a str);

fn commands<'a>(text: &'a str, assessment: &'a Assessment, workspace: &RealPath) -> Option<Action<'a>> {
    // Nothing less than the whole text tells apart two calls whose finding belongs to no one command.
    let steps: Option<BTreeSet<usize>> = assessment.findings.iter().map(|finding| finding.step).collect();
    let whole = steps.is_none().then_some(text);
    let described = steps.unwrap_or_else(|| (0..assessment.steps.len()).collect()).into_iter().map(|step| {
        let command = assessment.steps.get(step)?;
        let own = || assessment.findings.iter().filter(|finding| finding.step == Some(step));
        let targets = own().filter_map(|finding| finding.path.as_ref()).collect();
        // An expression has no words, so its text stands in for them.
        let is_expression = command.words.is_empty() && own().any(|finding| finding.origin != Origin::Redirect);
        let source = if is_expression { text.get(command.span.clone())? } else { "" };
        Some((describe(command, workspace)?, targets, source))
    });
    Some(Action::Commands(whole, described.collect::<Option<_>>()?))
}

fn describe<'a>(command: &'a Command, workspace: &RealPath) -> Option<Described<'a>> {
    let words = command.words.iter().map(Word::text).collect::<Option<_>>()?;
    let assignments = command.context.env.iter().map(|it| Some((it.name.as_str(), it.value.text()?)));
    let input = match &command.context.input {
        Stream::Empty => None,
        Stream::Text(text) => Some(("text", text.text()?)),
        Stream::File(path) => Some(("file", path.text()?)),
        Stream::Paths { .. } | Stream::Unknown => return None,
    };
    Some((command.dialect, words, assignments.collect::<Option<_>>()?, input, place(command.cwd()?, workspace)))
}

/// Relative within the workspace, so that an entry for every project can match in another.
pub(super) fn place<'a>(folder: &'a RealPath, workspace: &RealPath) -> &'a str {
    folder.below(workspace).unwrap_or(folder.as_str())
}
