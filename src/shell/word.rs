//! One argument, as far as its value is known before the command runs.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Known(String),
    /// Known, and one of a wildcard's matches, or the pattern itself if nothing matches.
    Match(String),
    /// Exactly one argument, of which only the start is known. The start may be empty.
    One {
        prefix: String,
    },
    /// Any number of arguments, of any value.
    Many,
    /// Whole paths found at or under these, each starting as its root is spelled.
    Under {
        roots: Vec<String>,
        /// If there are any, each path's last name matches one of these wildcards.
        names: Vec<String>,
    },
}

impl Word {
    pub const UNKNOWN: Self = Self::One { prefix: String::new() };

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Known(text) | Self::Match(text) => Some(text),
            Self::One { .. } | Self::Many | Self::Under { .. } => None,
        }
    }

    /// The part of the value that is known from its start.
    pub fn prefix(&self) -> &str {
        match self {
            Self::Known(text) | Self::Match(text) | Self::One { prefix: text } => text,
            Self::Many | Self::Under { .. } => "",
        }
    }

    /// The word without the first `length` bytes of its known start.
    pub fn after(&self, length: usize) -> Self {
        let rest = self.prefix().get(length..).unwrap_or_default().to_owned();
        if self.text().is_some() { Self::Known(rest) } else { Self::One { prefix: rest } }
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self::Known(text.to_owned())
    }
}

impl fmt::Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.prefix(), if self.text().is_some() { "" } else { "…" })
    }
}
