//! `set`, `shopt` and `shift`.

use super::options;
use crate::shell::Word;
use crate::shell::bash::Shell;
use crate::shell::bash::simple::Invocation;
use crate::shell::bash::state::{Options, State, is_countable};
use crate::shell::bash::syntax::Portability;

impl Shell<'_, '_> {
    pub(super) fn set_builtin(&mut self, invocation: &Invocation, state: &mut State) {
        if self.apply_set(invocation.arguments(), state).is_none() {
            self.unfollowed(invocation, state);
            let facts = state.edit();
            (facts.arguments, facts.options.exits_on_error) = (vec![Word::Many], false);
        }
    }

    fn apply_set(&mut self, mut words: &[Word], state: &mut State) -> Option<()> {
        while let Some(text) = words.first().map(Word::prefix) {
            if !text.is_empty() && !text.starts_with(['-', '+']) {
                state.edit().arguments = words.to_vec();
                break;
            }
            let (sign, letters) = words.split_off_first()?.text()?.split_at_checked(1)?;
            if (sign, letters) == ("-", "-") {
                state.edit().arguments = words.to_vec();
                break;
            }
            if letters.is_empty() {
                return None;
            }
            for letter in letters.split_inclusive(|_| true) {
                let name = match letter {
                    "o" if words.is_empty() => continue,
                    "o" => words.split_off_first()?.text().filter(|name| name.len() > 1)?,
                    _ => letter,
                };
                self.set_option(name, sign == "-", &mut state.edit().options)?;
            }
        }
        Some(())
    }

    fn set_option(&mut self, name: &str, is_on: bool, options: &mut Options) -> Option<()> {
        match name {
            "e" | "errexit" => options.exits_on_error = is_on,
            "a" | "allexport" => options.exports_all = is_on,
            "f" | "noglob" => options.no_glob = is_on,
            // Tracing expands PS4.
            "x" | "xtrace"
                if self.analysis.machine.variable("PS4").is_some_and(|prompt| prompt.contains(['$', '`', '\\'])) =>
            {
                return None;
            }
            "u" | "nounset" => options.no_unset = is_on,
            "x" | "xtrace" | "v" | "verbose" | "C" | "noclobber" | "pipefail" => {}
            "E" | "errtrace" | "T" | "functrace" => self.require(Portability::BashOnly),
            _ => return None,
        }
        Some(())
    }

    pub(super) fn shopt(&mut self, invocation: &Invocation, state: &mut State) {
        let Some((flags, names)) = options(invocation.arguments(), "supq", "") else {
            state.edit().options.exits_on_error = false;
            return self.unfollowed(invocation, state);
        };
        let has = |wanted: char| flags.iter().any(|(letter, _)| *letter == wanted);
        if has('s') == has('u') {
            return;
        }
        for name in names {
            let options = &mut state.edit().options;
            match name.text() {
                Some("nullglob") => options.null_glob = has('s'),
                Some("globstar") => options.glob_star = has('s'),
                Some("dotglob" | "nocaseglob") => options.loose_glob |= has('s'),
                _ => self.unfollowed(invocation, state),
            }
        }
    }

    pub(super) fn shift(&mut self, invocation: &Invocation, state: &mut State) {
        let count = match invocation.arguments() {
            [] => Some(1),
            [count] => count.text().and_then(|count| count.parse::<usize>().ok()),
            _ => None,
        };
        if count.is_none() {
            self.unfollowed(invocation, state);
        }
        let arguments = &mut state.edit().arguments;
        let is_exact = arguments.iter().all(is_countable);
        match count.filter(|_| is_exact) {
            Some(count) if count <= arguments.len() => _ = arguments.drain(..count),
            Some(_) => {}
            None => *arguments = vec![Word::Many],
        }
    }
}
