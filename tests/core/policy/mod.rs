//! The policy as a pure function, over findings that are made by hand.

mod identity;
mod verdicts;

use dsh_auto_approval::call::Dialect;
use dsh_auto_approval::findings::{Assessment, Cause, Finding, Kind, Origin};
use dsh_auto_approval::shell::{Command, Context, Word};

use crate::paths::real;

/// A command in `/work`. `$x` is a word that is not known.
fn command(text: &str) -> Command {
    let word = |text: &str| if text == "$x" { Word::Many } else { Word::Known(text.into()) };
    let context = Context { cwd: Some(real("/work")), ..Context::default() };
    Command { words: text.split_whitespace().map(word).collect(), context, span: 0..text.len(), dialect: Dialect::Bash }
}

/// A finding about the program of one step.
fn finding(kind: Kind, step: usize) -> Finding {
    Finding { step: Some(step), origin: Origin::Program, ..Finding::of_call(kind, Cause::OtherTool, "subject") }
}

fn assessment(steps: impl IntoIterator<Item = Command>, findings: impl Into<Vec<Finding>>) -> Assessment {
    Assessment {
        steps: steps.into_iter().map(Into::into).collect(),
        findings: findings.into(),
        ..Assessment::default()
    }
}
