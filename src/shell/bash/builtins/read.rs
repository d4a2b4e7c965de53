//! `read` and `mapfile`.

use super::options;
use crate::shell::bash::Shell;
use crate::shell::bash::simple::Invocation;
use crate::shell::bash::state::{State, Value};
use crate::shell::{Stream, Word};

impl Shell<'_, '_> {
    pub(super) fn read(&mut self, invocation: &Invocation, state: &mut State) {
        let Some((flags, names)) = options(invocation.arguments(), "rs", "adnNptu") else {
            return self.unfollowed(invocation, state);
        };
        for (_, array) in flags.iter().filter(|(letter, _)| *letter == 'a') {
            self.set(array.text().unwrap_or_default(), Value::any_array(), state);
        }
        let value = match (&invocation.command.context.input, names) {
            // At the end of the input the variable is empty, and a line may be part of a name.
            (Stream::Paths { roots, names, .. }, [_]) => {
                self.doubt("file names that are read as lines");
                Value::Scalar(Word::Under { roots: roots.clone(), names: names.clone() })
            }
            _ => Value::Unknown,
        };
        if names.is_empty() {
            self.set("REPLY", Value::Unknown, state);
        }
        names.iter().for_each(|name| self.set(name.text().unwrap_or_default(), value.clone(), state));
    }

    pub(super) fn mapfile(&mut self, invocation: &Invocation, state: &mut State) {
        match options(invocation.arguments(), "t", "dnOsu") {
            Some((_, [])) => self.set("MAPFILE", Value::any_array(), state),
            Some((_, [name])) => self.set(name.text().unwrap_or_default(), Value::any_array(), state),
            _ => self.unfollowed(invocation, state),
        }
    }
}
