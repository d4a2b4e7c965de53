//! The key under which grants and lists remember a call. Stored entries depend on this text: changing it orphans them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::call::Call;
use crate::findings::{Assessment, Cause, Finding, Origin};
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
        Call::File { .. } => json!(assessment.written),
        Call::Other { .. } => args.clone(),
    };
    // A set, because trimmings shift the steps' numbers.
    let findings: BTreeSet<String> =
        findings.iter().map(|it| json!([it.kind, it.cause, it.origin, it.subject]).to_string()).collect();
    let folder = assessment.workdir.as_ref().map(|folder| place(folder, workspace));
    Some(Key::of(&json!([tool, mode, folder, action, findings]).to_string()))
}

fn commands(text: &str, assessment: &Assessment, workspace: &RealPath) -> Option<Value> {
    // Nothing less than the whole text tells apart two calls whose finding belongs to no one command.
    let steps: Option<BTreeSet<usize>> = assessment.findings.iter().map(|finding| finding.step).collect();
    let whole = steps.is_none().then_some(text);
    let described = steps.unwrap_or_else(|| (0..assessment.steps.len()).collect()).into_iter().map(|step| {
        let command = assessment.steps.get(step)?;
        let own: Vec<&Finding> = assessment.findings.iter().filter(|finding| finding.step == Some(step)).collect();
        let targets: Vec<_> = own.iter().filter_map(|finding| finding.path.as_ref()).collect();
        // An expression has no words, so its text stands in for them.
        let is_expression = command.words.is_empty() && own.iter().any(|finding| finding.origin != Origin::Redirect);
        let source = if is_expression { text.get(command.span.clone())? } else { "" };
        Some(json!([describe(command, workspace)?, targets, source]))
    });
    Some(json!([whole, described.collect::<Option<Vec<_>>>()?]))
}

fn describe(command: &Command, workspace: &RealPath) -> Option<Value> {
    let words: Vec<&str> = command.words.iter().map(Word::text).collect::<Option<_>>()?;
    let assignments = command.context.env.iter().map(|variable| Some((&variable.name, variable.value.text()?)));
    let input = match &command.context.input {
        Stream::Empty => None,
        Stream::Text(text) => Some(("text", text.text()?)),
        Stream::File(path) => Some(("file", path.text()?)),
        Stream::Paths { .. } | Stream::Unknown => return None,
    };
    Some(json!([
        command.dialect,
        words,
        assignments.collect::<Option<Vec<_>>>()?,
        input,
        place(command.cwd()?, workspace)
    ]))
}

/// Relative within the workspace, so that an entry for every project can match in another.
pub(super) fn place<'a>(folder: &'a RealPath, workspace: &RealPath) -> &'a str {
    folder.below(workspace).unwrap_or(folder.as_str())
}
