//! The commands that bash runs itself.

mod control;
mod declare;
mod folder;
mod options;
mod print;
mod read;

pub use print::exact_output;

use super::Shell;
use super::simple::Invocation;
use super::state::{Outcome, State};
use super::syntax::Portability;
use crate::shell::Word;

type Letters = Vec<(char, Word)>;
type Builtin = fn(&mut Shell, &Invocation, State) -> Outcome;

/// A builtin that changes at most the one state, whether it succeeds or not.
macro_rules! plain {
    ($method:ident) => {
        |shell, invocation, mut state| {
            shell.$method(invocation, &mut state);
            Outcome::either(state)
        }
    };
}

/// A builtin's behaviour, and which shells share it. `kill` is left to the program tables.
fn find(name: &str) -> Option<(Builtin, Portability)> {
    use Portability::{BashOnly, Everywhere, Posix};
    let nothing: Builtin = |_, _, state| Outcome::either(state);
    Some(match name {
        "cd" => (|shell, invocation, state| shell.cd(invocation.arguments(), state), Everywhere),
        "echo" => (plain!(echo), Everywhere),
        "pwd" => (plain!(pwd), Everywhere),
        ":" | "true" | "false" => (nothing, Everywhere),
        "type" | "times" | "umask" | "unalias" => (nothing, Posix),
        "disown" | "help" | "caller" => (nothing, BashOnly),
        "printf" => (plain!(printf), Posix),
        "test" | "[" => (plain!(test_builtin), Posix),
        "export" | "readonly" | "local" => (plain!(declare), Posix),
        "declare" | "typeset" => (plain!(declare), BashOnly),
        "unset" => (plain!(unset), Posix),
        "shift" => (plain!(shift), Posix),
        "set" => (plain!(set_builtin), Posix),
        "shopt" => (plain!(shopt), BashOnly),
        "read" => (plain!(read), Posix),
        "mapfile" | "readarray" => (plain!(mapfile), BashOnly),
        "let" => (plain!(let_builtin), BashOnly),
        "wait" | "jobs" | "hash" | "alias" => (plain!(listing), Posix),
        "dirs" => (plain!(listing), BashOnly),
        "ulimit" => (plain!(listing), Posix),
        "trap" => (plain!(trap), Posix),
        "source" | "." => (plain!(source), Posix),
        "pushd" => (|shell, invocation, state| shell.pushd(invocation.arguments(), state), BashOnly),
        "popd" => (|shell, invocation, state| shell.popd(invocation.arguments(), state), BashOnly),
        "eval" => (|shell, invocation, state| shell.eval(invocation, state), Posix),
        "exec" => (|shell, invocation, state| shell.exec(invocation, state), Posix),
        "command" => (|shell, invocation, state| shell.bypass_functions(invocation, state), Posix),
        "builtin" => (|shell, invocation, state| shell.bypass_functions(invocation, state), BashOnly),
        "exit" | "return" | "break" | "continue" => (|shell, invocation, state| shell.jump(invocation, state), Posix),
        "getopts" | "enable" | "bind" | "compgen" | "complete" | "compopt" | "fc" | "history" | "fg" | "bg"
        | "suspend" | "logout" | "chdir" => (plain!(unfollowed), Everywhere),
        _ => return None,
    })
}

pub fn is_builtin(name: &str) -> bool {
    find(name).is_some()
}

impl Shell<'_, '_> {
    pub(super) fn builtin(&mut self, invocation: &Invocation, mut state: State) -> Outcome {
        let Some((run, portability)) = find(invocation.name()) else { return Outcome::either(state) };
        self.require(portability);
        // Such assignments last in some shells and for some builtins, and change what others do.
        let ignores_prefix = matches!(invocation.name(), "echo" | "printf" | "pwd" | "true" | "test" | "[" | "exec");
        let is_usual = |name: &str| invocation.name() == "read" && name == "IFS";
        if !ignores_prefix && !invocation.prefix.iter().all(|assignment| is_usual(&assignment.name)) {
            self.unfollowed(invocation, &mut state);
            if let Some(folder) =
                invocation.prefix.iter().find(|assignment| matches!(&*assignment.name, "HOME" | "CDPATH"))
            {
                state.variable_mut(&folder.name, self.analysis.machine).value = super::state::Value::Unknown;
            }
        }
        run(self, invocation, state)
    }

    fn unfollowed(&mut self, invocation: &Invocation, state: &mut State) {
        self.lose_track(invocation.name(), state);
    }

    /// `test -v` evaluates a subscript in the name that it is given.
    fn test_builtin(&mut self, invocation: &Invocation, state: &mut State) {
        let arguments = invocation.arguments();
        let may_run_code = arguments.iter().zip(arguments.iter().skip(1)).any(|(operator, operand)| {
            ["-v", "-R"].iter().any(|flag| may_be(operator, flag))
                && operand.text().is_none_or(|name| name.contains('['))
        });
        if may_run_code || arguments.contains(&Word::Many) {
            self.unfollowed(invocation, state);
        }
    }

    fn let_builtin(&mut self, invocation: &Invocation, state: &mut State) {
        invocation.arguments().iter().for_each(|expression| _ = self.calculate(expression.text(), "let", state));
    }

    /// Builtins that only wait or print, unless a flag makes them assign, run or redefine something.
    fn listing(&mut self, invocation: &Invocation, state: &mut State) {
        let is_harmless = |word: &Word| match (invocation.name(), word.text()) {
            ("alias", text) => text.is_some_and(|text| !text.contains('=')),
            // A limit can make a later redirect or substitution fail.
            ("ulimit", text) => text.is_some_and(|text| text.len() == 2 && text.starts_with('-')),
            // Any text but a number may be `-pNAME`, and a subscript in that name is evaluated.
            ("wait", None) => !self.scope.has_unknown_text && *word != Word::Many,
            (name, Some(text)) => {
                !text.starts_with('-')
                    || matches!(
                        (name, text),
                        ("hash", "-r") | ("wait", "-n") | ("jobs" | "dirs", "-l" | "-p" | "-r" | "-v")
                    )
            }
            (_, None) => false,
        };
        if !invocation.arguments().iter().all(is_harmless) {
            self.unfollowed(invocation, state);
            state.edit().pushed_folders.clear();
        }
    }
}

fn may_be(word: &Word, text: &str) -> bool {
    word.text().map_or_else(|| text.starts_with(word.prefix()), |known| known == text)
}

/// Splits a builtin's arguments into its option letters, each with its value, and its operands. `None` if an option is
/// not listed or not known. A letter in `with_values` takes a value.
fn options<'a>(mut words: &'a [Word], switches: &str, with_values: &str) -> Option<(Letters, &'a [Word])> {
    let mut found = Vec::new();
    while let [first, rest @ ..] = words {
        if first.text().is_none() && (first.prefix().is_empty() || first.prefix().starts_with('-')) {
            return None;
        }
        let Some(letters) = first.prefix().strip_prefix('-').filter(|letters| !letters.is_empty()) else { break };
        words = rest;
        if letters == "-" {
            break;
        }
        for (index, letter) in letters.char_indices() {
            if switches.contains(letter) {
                found.push((letter, "".into()));
                continue;
            }
            let attached = letters.get(index + 1..).filter(|_| with_values.contains(letter))?;
            let value = if attached.is_empty() { words.split_off_first()?.clone() } else { attached.into() };
            found.push((letter, Some(value).filter(|value| *value != Word::Many)?));
            break;
        }
    }
    Some((found, words))
}
