//! What holds for every program on Windows, whatever its table says.

use crate::effects::{Analysis, Cause, Kind};
use crate::shell::{Command, Word};

/// Windows has other programs of these names, or runs them with another view of the disk.
const NAMESAKES: &[&str] = &["expand", "convert", "print", "bash", "sh", "dash", "zsh"];
/// Windows has programs of these names that do a like job, but take flags such as `/O FILE`.
const WITH_OTHER_FLAGS: &[&str] = &["sort", "find", "timeout"];

pub(super) fn check_namesake(name: &str, command: &Command, analysis: &mut Analysis) {
    let has_slashed_flag = || command.arguments().iter().any(|word| word.prefix().starts_with('/'));
    if NAMESAKES.contains(&name) || WITH_OTHER_FLAGS.contains(&name) && has_slashed_flag() {
        analysis.concern(Kind::Opaque, Cause::Program, name);
    }
}

/// A batch file's arguments pass through cmd.exe, which finds commands and variables in them.
pub(super) fn check_batch_file(path: &str, command: &Command, analysis: &mut Analysis) {
    let is_batch =
        path.rsplit_once('.').is_some_and(|(_, it)| it.eq_ignore_ascii_case("bat") || it.eq_ignore_ascii_case("cmd"));
    let is_risky =
        |word: &&Word| word.text().is_none_or(|text| text.contains(['&', '|', '<', '>', '^', '%', '!', '"', '\n']));
    if let Some(word) = command.arguments().iter().find(is_risky).filter(|_| is_batch) {
        analysis.unknown_word(word);
    }
}
