//! Tilde expansion.

use super::{Piece, Quoting};
use crate::shell::bash::Shell;
use crate::shell::bash::state::{State, Value};
use crate::shell::bash::syntax::Portability;

/// Where in a run of unquoted text a tilde may stand.
pub(super) struct Place {
    /// The offset at which the word or the assigned value starts, if it starts in this text.
    pub start: Option<usize>,
    pub after_colons: bool,
    /// Nothing follows this text in the word.
    pub is_last: bool,
}

impl Shell<'_, '_> {
    pub(super) fn tildes<'a>(&mut self, text: &'a str, place: Place, state: &State, pieces: &mut Vec<Piece<'a>>) {
        let bare = |from: usize, to: usize| Piece::Text(text.get(from..to).unwrap_or_default().into(), Quoting::Bare);
        let mut done = 0;
        for (at, _) in text.match_indices('~') {
            let (before, after) = text.split_at(at);
            if place.start != Some(at) && !(place.after_colons && before.ends_with(':')) {
                continue;
            }
            // A quote or substitution before the first slash leaves the tilde as it is.
            let Some(length) = after.find(['/', ':']).or(place.is_last.then_some(after.len())) else {
                self.require(Portability::Posix);
                continue;
            };
            let ends_oddly = !place.after_colons && after.as_bytes().get(length) == Some(&b':');
            // bash may take all up to the next slash as it stands, substitutions included.
            if ends_oddly && !place.is_last {
                self.doubt("a colon after a tilde");
            }
            let folder = if ends_oddly { Value::Unknown } else { self.tilde_folder(after.get(1..length), state) };
            pieces.push(bare(done, at));
            // What names no user stays as it is, and may then be split or matched.
            let is_name = |name: &str| name.chars().all(|next| next.is_alphanumeric() || "._-+".contains(next));
            let quoting = if after.get(1..length).is_some_and(is_name) { Quoting::Quoted } else { Quoting::Split };
            self.push_value(folder, quoting, pieces);
            done = at + length;
        }
        pieces.push(bare(done, text.len()));
    }

    fn tilde_folder(&mut self, user: Option<&str>, state: &State) -> Value {
        let machine = self.analysis.machine;
        match user {
            Some("") => match self.value("HOME", state) {
                Value::Unset => Value::known(machine.home.as_str()),
                home => home,
            },
            Some("+") => {
                self.require(Portability::BashOnly);
                self.value("PWD", state)
            }
            // The user's entry in the password file most likely names the home folder, but we do not read it.
            Some(user) if machine.variable("USER") == Some(user) || machine.home.name() == user => {
                self.doubt(&format!("~{user}"));
                Value::known(machine.home.as_str())
            }
            _ => Value::Unknown,
        }
    }
}
