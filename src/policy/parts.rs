//! What a call is made of, by which a denied call is recognised inside a longer one. Stored entries depend on this text.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::permission::place;
use crate::call::Call;
use crate::findings::{Assessment, Kind};
use crate::paths::RealPath;
use crate::shell::{Command, Stream};
use crate::store::Parts;

/// The commands that carry a finding, their assignments, their input and their targets, each on its own. So adding any of
/// these to a call only adds parts.
pub fn parts(call: &Call, mode: Option<&str>, assessment: &Assessment, workspace: &RealPath) -> Parts {
    let findings = &assessment.findings;
    let targets = findings.iter().filter_map(|finding| Some(json!(["target", finding.kind, finding.path.as_ref()?])));
    let mut parts: Vec<Value> = targets.collect();
    if let Call::Shell { command: text, .. } = call {
        let steps: Option<BTreeSet<usize>> = findings.iter().map(|finding| finding.step).collect();
        let steps = steps.unwrap_or_else(|| (0..assessment.steps.len()).collect());
        for command in steps.into_iter().filter_map(|step| assessment.steps.get(step)) {
            parts.extend(of_command(command, text, workspace));
        }
        // What was objected to may lie in none of the steps.
        if findings.iter().any(|finding| finding.kind == Kind::Protected && finding.step.is_none()) {
            parts.push(json!(["call", text]));
        }
    }
    Parts::of(parts.iter().map(|part| format!("{}{part}", mode.unwrap_or_default())))
}

fn of_command(command: &Command, text: &str, workspace: &RealPath) -> Vec<Value> {
    let words: Vec<Option<&str>> = command.words.iter().map(|word| word.text()).collect();
    // An expression has no words, so its text stands in for them.
    let source = text.get(command.span.clone()).filter(|_| words.is_empty());
    let folder = command.cwd().map(|folder| place(folder, workspace));
    let assignments = command.context.env.iter().map(|it| json!(["assignment", it.name, it.value.text()]));
    let input = match &command.context.input {
        Stream::Text(word) | Stream::File(word) => Some(json!(["input", word.text()])),
        Stream::Empty | Stream::Paths { .. } | Stream::Unknown => None,
    };
    [json!(["command", command.dialect, words, source, folder])].into_iter().chain(assignments).chain(input).collect()
}
