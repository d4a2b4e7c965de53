//! The one form that both dialects are lowered to.

use std::ops::Range;

use super::Word;
use crate::call::Dialect;
use crate::paths::RealPath;

/// What is known of the data that flows into or out of a command.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stream {
    /// Nothing is connected, as for a call's first command.
    #[default]
    Empty,
    /// A here-document or here-string, or other output that is known in full or from its start.
    Text(Word),
    /// The content of a file.
    File(Word),
    /// Paths at or under these roots, each ended by a NUL if `nul`, and otherwise by a line break.
    Paths {
        roots: Vec<String>,
        /// As in [`Word::Under`].
        names: Vec<String>,
        nul: bool,
    },
    Unknown,
}

/// A variable that the call itself puts in a command's environment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Assignment {
    pub name: String,
    pub value: Word,
}

/// What a command takes from its surroundings, and hands on to the commands that it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context {
    /// `None` if the working folder is not known.
    pub cwd: Option<RealPath>,
    /// In order: the last assignment to a name is in force.
    pub env: Vec<Assignment>,
    pub input: Stream,
}

/// A simple command. It has no words if it is only redirects or assignments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Command {
    pub words: Vec<Word>,
    pub context: Context,
    /// Its bytes in the call's text. A command within a wrapper's text has the wrapper's.
    pub span: Range<usize>,
    pub dialect: Dialect,
}

impl Command {
    pub fn cwd(&self) -> Option<&RealPath> {
        self.context.cwd.as_ref()
    }

    pub fn arguments(&self) -> &[Word] {
        self.words.get(1..).unwrap_or_default()
    }

    /// A command that this one starts, in the same surroundings.
    pub fn child(&self, words: Vec<Word>) -> Self {
        Self { words, context: self.context.clone(), span: self.span.clone(), dialect: self.dialect }
    }
}
