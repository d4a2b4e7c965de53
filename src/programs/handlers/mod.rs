//! Programs whose arguments a table cannot describe alone.

mod cmd;
mod compress;
mod fd;
mod find;
pub(super) mod git;
mod package;
mod parallel;
mod powershell;
mod sed;
mod xargs;

use serde::Deserialize;

use super::schema::Entry;
use crate::effects::Analysis;
use crate::shell::{Command, Stream, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Handler {
    Cmd,
    Compress,
    Fd,
    Find,
    Package,
    Parallel,
    Powershell,
    Git,
    Sed,
    Xargs,
}

impl Handler {
    pub(super) fn run(self, program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
        match self {
            Self::Cmd => cmd::run(command, analysis),
            Self::Powershell => powershell::run(program, command, analysis),
            Self::Compress => compress::run(program, entry, command, analysis),
            Self::Fd => fd::run(program, entry, command, analysis),
            Self::Package => package::run(program, entry, command, analysis),
            Self::Parallel => parallel::run(program, entry, command, analysis),
            Self::Find => find::run(entry, command, analysis),
            Self::Sed => sed::run(program, entry, command, analysis),
            Self::Xargs => xargs::run(entry, command, analysis),
            Self::Git => git::run(program, entry, command, analysis),
        }
    }
}

/// A word of the command that `find` or `xargs` runs, with `item` in the place of the placeholder.
fn substitute(word: &Word, placeholder: &str, item: &Word, analysis: &mut Analysis) -> Word {
    let Some((before, after)) = word.prefix().split_once(placeholder) else { return word.clone() };
    match word.text() {
        Some(_) if before.is_empty() && after.is_empty() => item.clone(),
        // This is most likely shell text, which is still worth following with an unknown value in that place.
        Some(text) if text.contains(' ') => {
            analysis.unknown_word(&Word::One { prefix: before.to_owned() });
            Word::Known(text.replace(placeholder, "${_}"))
        }
        _ => Word::One { prefix: before.to_owned() },
    }
}

/// The placeholders of `fd` and `parallel` for a part of the item, such as its folder.
const PARTS_OF_ITEM: [&str; 4] = ["{.}", "{/}", "{//}", "{/.}"];

/// The command that `fd` or `parallel` runs for one item, which comes last if no placeholder says where.
fn fill_template(template: &[Word], placeholder: &str, item: &Word, analysis: &mut Analysis) -> Vec<Word> {
    let mut words: Vec<Word> = template.iter().map(|word| substitute(word, placeholder, item, analysis)).collect();
    for part in PARTS_OF_ITEM {
        words.iter_mut().for_each(|word| *word = substitute(word, part, &Word::UNKNOWN, analysis));
    }
    if words == template {
        words.push(item.clone());
    }
    words
}

/// Runs a command that is started any number of times.
fn run_repeatedly(mut command: Command, analysis: &mut Analysis) {
    command.context.input = Stream::Unknown;
    analysis.mark_unordered();
    let was_repeating = std::mem::replace(&mut analysis.is_repeating, true);
    super::run_inner(command, analysis);
    analysis.is_repeating = was_repeating;
}
