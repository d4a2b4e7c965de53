//! Guesses from a script's name, or from the first words of a program that no table lists, what it is for.

use crate::effects::{Analysis, Cause, Kind};
use crate::shell::Word;

/// How many words that are no flags are looked at. A flag's value counts as one.
const MAX_WORDS: usize = 3;

const SCRIPT_ENDINGS: &[&str] = &["sh", "bash", "ps1", "bat", "cmd", "py", "js", "mjs", "cjs", "ts", "rb"];
/// A name that starts with one of these says what it does.
const RELEASES: &[&str] = &["deploy", "publish", "release", "push", "upload"];
const DESTROYS: &[&str] = &["destroy", "teardown", "nuke", "wipe", "purge", "undeploy"];
/// These say so at the end of a name too, and as a script's first argument.
const SURE_RELEASES: &[&str] = &["deploy", "publish"];
/// A name with one of each of these loses data.
const CLEARS: &[&str] = &["reset", "drop", "delete", "truncate", "wipe", "purge", "erase"];
const DATA: &[&str] = &["db", "database", "sql", "table", "tables", "data", "users", "prod", "production", "flash"];
/// A name with one of these only prepares or checks.
const CHECKS: &[&str] = &["test", "tests", "spec", "check", "verify", "validate", "lint", "build", "notes", "dry"];
/// A name that starts with one of these only asks, as `can-deploy` does.
const QUESTIONS: &[&str] = &["in", "is", "can", "not"];
/// Subcommands of an installed program. A project's own program is often run with such words to try it out.
const SUBCOMMANDS: &[(&[&str], Kind)] = &[
    (&["apply", "submit", "send", "ship", "land", "trigger", "transfer", "promote", "rollback"], Kind::Publish),
    (&["delete", "drop", "prune", "forget", "terminate", "erase"], Kind::Destroy),
    (&["token", "secret", "secrets", "credentials"], Kind::Secret),
];

/// What a script or verb is named for, as `deploy-prod.sh` and `reset_db.py` are.
fn named_for(word: &str) -> Option<Kind> {
    let name = word.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    let stem = match name.rsplit_once('.') {
        Some((stem, ending)) => SCRIPT_ENDINGS.contains(&ending).then_some(stem)?,
        None => &name,
    };
    let parts = || stem.split(['-', '_', '.', ':']);
    let has = |words: &[&str]| parts().any(|part| words.contains(&part));
    let (first, last) = (parts().next()?, parts().next_back()?);
    let kind = if RELEASES.contains(&first) || SURE_RELEASES.contains(&last) {
        Kind::Publish
    } else if DESTROYS.contains(&first) || (has(CLEARS) && has(DATA)) {
        Kind::Destroy
    } else {
        return None;
    };
    (!has(CHECKS) && !QUESTIONS.contains(&first)).then_some(kind)
}

pub(super) fn check_script(name: &str, analysis: &mut Analysis) {
    if let Some(kind) = named_for(name) {
        analysis.concern(kind, Cause::Program, name);
    }
}

/// `python manage.py deploy`.
pub(super) fn check_script_arguments(arguments: &[Word], analysis: &mut Analysis) {
    if let Some(verb) = arguments.first().and_then(Word::text).filter(|verb| SURE_RELEASES.contains(verb)) {
        analysis.concern(Kind::Publish, Cause::Program, verb);
    }
}

pub(super) fn check_unlisted(words: &[Word], analysis: &mut Analysis) {
    let Some((program, arguments)) = words.split_first() else { return };
    let is_installed = program.text().is_some_and(|name| !name.contains(['/', '\\']));
    if is_installed {
        check_script(program.prefix(), analysis);
    }
    // In `build --mode release`, the last word names a profile.
    let only_prepares = arguments.first().and_then(Word::text).is_some_and(|first| CHECKS.contains(&first));
    let is_flag = |word: &Word| word.prefix().starts_with('-');
    let is_profile = |before: &Word, word: &Word| only_prepares && is_flag(before) && word.text() == Some("release");
    let plain = words.iter().zip(arguments).filter(|(before, word)| !is_flag(word) && !is_profile(before, word));
    let mut previous = "";
    for word in plain.filter_map(|(_, word)| word.text()).take(MAX_WORDS) {
        let listed = SUBCOMMANDS.iter().find(|(verbs, _)| is_installed && verbs.contains(&word)).map(|(_, kind)| *kind);
        let clears_data = DATA.contains(&previous) && CLEARS.contains(&word);
        if let Some(kind) = named_for(word).or(listed).or(clears_data.then_some(Kind::Destroy)) {
            return analysis.concern(kind, Cause::Program, word);
        }
        previous = word;
    }
}
