//! What programs do with their arguments. The knowledge is data, in `tables/`; see `docs/programs.md`.

mod calls;
mod code;
pub mod environment;
mod handlers;
mod invocation;
mod languages;
mod lookup;
pub mod network;
pub mod reading;
mod roles;
pub mod schema;
pub(crate) mod table;
mod verbs;
mod windows;

pub use code::{scan_argument, scan_code};
pub use invocation::{Invocation, act};
pub use lookup::check_listed as check_name;
pub use table::faults as table_faults;

use crate::effects::{Analysis, Cause, Kind, Origin};
use crate::shell::{Command, Stream, Word};

/// How far into an unlisted program's arguments we look for a command that it may be wrapping.
const MAX_WRAPPER_WORDS: usize = 4;

/// Records what a command does, once [`Analysis::begin`] has started it. Returns what is known of its output.
pub fn run(command: &Command, analysis: &mut Analysis) -> Stream {
    let Some(program) = command.words.first() else { return Stream::Empty };
    let Some(spelled) = program.text() else {
        analysis.with_origin(Origin::Substitution, |analysis| analysis.run_unknown_code(&program.to_string()));
        run_unlisted(command, analysis);
        return Stream::Unknown;
    };
    if command.arguments().first().is_some_and(|next| analysis.may_swap(program, next)) {
        analysis.concern(Kind::Protected, Cause::Unresolvable, spelled);
    }
    environment::check_assignments(command, analysis);
    let name = lookup::table_name(spelled, analysis.machine.platform);
    let Some(entry) = table::find(&name) else {
        lookup::check_unlisted(spelled, command, analysis);
        run_unlisted(command, analysis);
        return Stream::Unknown;
    };
    lookup::check_listed(spelled, command, analysis);
    if let Some(namesake) = entry.on_windows.filter(|_| analysis.machine.platform == crate::paths::Platform::Windows) {
        windows::check_namesake(namesake, &name, command, analysis);
    }
    invocation::run(&name, entry, command, analysis)
}

/// Starts and runs a command that the current one starts.
pub fn run_inner(command: Command, analysis: &mut Analysis) -> Stream {
    let inner = |analysis: &mut Analysis| {
        let command = analysis.begin(command);
        run(&command, analysis)
    };
    analysis.nested(inner).unwrap_or(Stream::Unknown)
}

fn run_unlisted(command: &Command, analysis: &mut Analysis) {
    for word in command.arguments() {
        scan_argument(word, command.cwd(), analysis);
    }
    code::scan_outputs(command.arguments(), |_| true, command.cwd(), analysis);
    if let Stream::Text(Word::Known(text)) = &command.context.input {
        scan_code(text, command.cwd(), analysis);
    }
    let is_wrapped = |word: &Word| word.text().is_some_and(code::is_often_wrapped);
    if let Some(at) = command.arguments().iter().take(MAX_WRAPPER_WORDS).position(is_wrapped) {
        run_inner(command.child(command.arguments().iter().skip(at).cloned().collect()), analysis);
    } else {
        verbs::check_unlisted(&command.words, analysis);
    }
}
