//! The user's rules: prefixes, patterns, list entries and grants.

mod javascript;
mod pattern;
mod prefix;

pub use pattern::{GaveUp, Pattern, PatternError};
pub use prefix::{PrefixError, program_name};

/// Says why a `harmlessPatterns` or `dangerousPatterns` entry cannot be used.
pub fn check_pattern(source: &str) -> Result<(), PatternError> {
    Pattern::compile(source).map(drop)
}

/// Says why a `commandPrefixes` entry is refused.
pub fn check_prefix(source: &str) -> Result<(), PrefixError> {
    prefix::parse(source).map(drop)
}
