//! Which simple commands make a call what it is.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::findings::Assessment;
use crate::shell::{Command, Stream, Word};

/// Programs that a model adds or drops between two tries of one command. A folder or variable that they set shows in
/// the commands that follow.
const TRIMMINGS: &str = ": awk cat cd cut echo egrep env exit export grep head jq ls nice printf pwd rg sed set sleep sort \
    tail tee time timeout tr true uniq wc format-list format-table out-host out-null out-string select select-object \
    select-string set-location tee-object write-host write-output";

/// The indices of the commands that are not trimmings, or of all if there is nothing else.
pub fn essential_steps(assessment: &Assessment) -> Vec<usize> {
    let is_trimming = |command: &Command| match command.words.first() {
        Some(Word::Known(program)) => TRIMMINGS.split(' ').any(|name| name.eq_ignore_ascii_case(program)),
        other => other.is_none(),
    };
    let mut essential: Vec<bool> = assessment.steps.iter().map(|command| !is_trimming(command)).collect();
    for step in assessment.findings.iter().filter_map(|finding| finding.step) {
        essential.get_mut(step).into_iter().for_each(|flag| *flag = true);
    }
    let all = !essential.contains(&true);
    essential.into_iter().enumerate().filter_map(|(step, essential)| (essential || all).then_some(step)).collect()
}

/// Equal for two tries of the same command, or of a change to the same file.
pub fn fingerprint(assessment: &Assessment) -> u64 {
    let mut hasher = DefaultHasher::new();
    for command in essential_steps(assessment).into_iter().filter_map(|step| assessment.steps.get(step)) {
        (&command.words, command.cwd(), &command.context.env).hash(&mut hasher);
        if let Stream::Text(text) = &command.context.input {
            text.hash(&mut hasher);
        }
    }
    // `echo x > a` and `echo x > b` are two commands, but `make > log` is `make`.
    if assessment.findings.is_empty() || assessment.steps.is_empty() {
        assessment.written.hash(&mut hasher);
    }
    hasher.finish()
}
