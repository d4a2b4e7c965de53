//! The user's rules: prefixes, patterns, list entries and grants. Each is found in its own way, and is then a [`Rule`].

mod configured;
mod grants;
mod handed;
mod javascript;
mod patience;
mod pattern;
mod prefix;
mod rule;

pub use configured::Configured;
pub use grants::{Grant, GrantKind, Granted, Grants};
pub use handed::{Handed, handed};
pub use patience::Patience;
pub use pattern::{GaveUp, Pattern, PatternError};
pub use prefix::{PrefixError, program_name};
pub use rule::{Lifter, Rule};

/// Says why a `harmlessPatterns` or `dangerousPatterns` entry cannot be used.
pub fn check_pattern(source: &str) -> Result<(), PatternError> {
    Pattern::compile(source).map(drop)
}

/// Says why a `commandPrefixes` entry is refused.
pub fn check_prefix(source: &str) -> Result<(), PrefixError> {
    prefix::parse(source).map(drop)
}
