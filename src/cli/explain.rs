//! `explain`: what `check` would say of one command, in words.

use serde_json::json;

use super::trial::{self, Judge};
use super::{Ending, Failure, Streams, name_of, plain};
use crate::machine::Machine;
use crate::paths::Platform;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    trial: trial::Options,
    /// The shell that would run it [default: pwsh on Windows, else bash]
    #[arg(long, value_parser = ["bash", "pwsh"])]
    tool: Option<String>,
    /// The folder that it would run in [default: the workspace]
    #[arg(long, value_name = "DIR")]
    workdir: Option<String>,
    /// The command, best in one pair of quotes
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

pub fn run(options: &Options, machine: Machine, streams: &mut Streams) -> Result<Ending, Failure> {
    let judge = Judge::new(&options.trial, machine, streams.errors)?;
    let native = if judge.approver.machine().platform == Platform::Windows { "pwsh" } else { "bash" };
    let command = rejoin(&options.command);
    let args = json!({ "command": command, "workdir": options.workdir });
    let judgement = judge.approver.judge(&judge.trial(options.tool.as_deref().unwrap_or(native).to_owned(), args));

    let output = &mut *streams.output;
    writeln!(output, "$ {}", plain(&command))?;
    let fenced = if judgement.fenced { ", fenced" } else { "" };
    writeln!(output, "{}{fenced}: {}", name_of(judgement.verdict), plain(&judgement.summary.en))?;
    for reason in &judgement.reasons {
        let kind = reason.kind.map(|kind| name_of(kind) + ": ").unwrap_or_default();
        writeln!(output, "  - {kind}{}", plain(&reason.en))?;
    }
    if judgement.fenced {
        let areas: String = judgement.roots.iter().map(|root| format!(", {}", plain(root))).collect();
        writeln!(output, "Writable: the workspace, the temp folder{areas}")?;
    }
    if let Some(suggestion) = &judgement.suggestion {
        writeln!(output, "Suggestion: add {} to trustedAreas", plain(&suggestion.label))?;
    }
    Ok(Ending::Clean)
}

/// One word is the command as it is. Among several, the user's shell has taken the quotes off those with a space.
fn rejoin(words: &[String]) -> String {
    let needs_quotes = |word: &str| words.len() > 1 && (word.is_empty() || word.contains([' ', '\t', '\n', '\'', '"']));
    let quoted = words.iter().map(|word| if needs_quotes(word) { shell_words::quote(word) } else { word.into() });
    quoted.collect::<Vec<_>>().join(" ")
}
