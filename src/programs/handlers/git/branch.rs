//! `git branch -M`, which loses work only if another branch has the new name.

use crate::effects::{Analysis, Cause, Kind};
use crate::git::Repository;
use crate::programs::Invocation;
use crate::shell::{Command, Word};

pub(super) fn check_forced_rename(call: &Invocation, repositories: &[Repository], analysis: &mut Analysis) {
    if call.reading.subcommands == ["branch"] && call.reading.has(&["-M"]) && !is_harmless(call, repositories, analysis)
    {
        analysis.concern(Kind::Destroy, Cause::Program, &call.name());
    }
}

fn is_harmless(call: &Invocation, repositories: &[Repository], analysis: &Analysis) -> bool {
    // Only the plain `git branch -M NAME`.
    let ([Word::Known(name)], 4) = (call.reading.operands.as_slice(), call.command.words.len()) else { return false };
    let machine = analysis.machine;
    let is_redirected = !call.command.context.env.is_empty()
        || ["GIT_DIR", "GIT_COMMON_DIR"].iter().any(|name| machine.variable(name).is_some());
    // The disk shows the branches as they are before the call.
    let earlier = analysis.steps.split_last().map_or(&[][..], |(_, earlier)| earlier);
    let is_settled = !analysis.is_repeating && earlier.iter().all(|step| keeps_branches(step));
    // Any other name may be short for a branch, as `@{-1}` is.
    let is_plain = name.chars().all(|next| next.is_ascii_alphanumeric() || "/_-".contains(next));
    let is_free = |repository: &Repository| {
        !analysis.may_have_changed(&repository.common_folder) && !repository.may_have_other_branch(name, machine)
    };
    call.cwd().is_some() && is_plain && is_settled && !is_redirected && repositories.iter().all(is_free)
}

/// Whether a command surely makes no branch beside the current one, and stays on that.
fn keeps_branches(command: &Command) -> bool {
    let word = |at: usize| command.words.get(at).map(Word::prefix);
    matches!(
        (word(0), word(1)),
        (Some("cd" | "echo" | "mkdir" | "touch"), _)
            | (Some("git"), Some("init" | "add" | "commit" | "status" | "config"))
    ) || (word(0), word(1), word(2)) == (Some("git"), Some("remote"), Some("add"))
}
