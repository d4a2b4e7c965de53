//! What holds for every program on Windows, whatever its table says.

use super::schema::Namesake;
use crate::effects::{Analysis, Cause, Kind};
use crate::shell::{Command, Word};

pub(super) fn check_namesake(namesake: Namesake, name: &str, command: &Command, analysis: &mut Analysis) {
    let has_flag = |mark| command.arguments().iter().any(|word| word.prefix().starts_with(mark));
    if namesake == Namesake::Unlike || has_flag('/') {
        analysis.concern(Kind::Opaque, Cause::Program, name);
    }
    // The Windows program may read any operand: `find TEXT FILE`.
    if !has_flag('-') {
        command.arguments().iter().for_each(|word| super::scan_argument(word, command.cwd(), analysis));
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
