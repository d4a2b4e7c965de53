//! Finds an entry of a table that the build has compiled, and decodes it on first use.

use std::collections::HashMap;
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use super::schema::Entry;
use crate::paths;

pub struct Table<T, const N: usize> {
    /// Each with an index into `entries`.
    names: &'static [(&'static str, usize)],
    by_name: OnceLock<HashMap<&'static str, usize>>,
    entries: &'static [&'static str; N],
    decoded: [OnceLock<Option<Box<T>>>; N],
}

impl<T: DeserializeOwned, const N: usize> Table<T, N> {
    pub const fn new(names: &'static [(&'static str, usize)], entries: &'static [&'static str; N]) -> Self {
        Self { names, by_name: OnceLock::new(), entries, decoded: [const { OnceLock::new() }; N] }
    }

    pub fn find(&self, name: &str) -> Option<&T> {
        let index = self.by_name.get_or_init(|| self.names.iter().copied().collect()).get(name)?;
        self.decoded.get(*index)?.get_or_init(|| serde_json::from_str(self.entries.get(*index)?).ok()).as_deref()
    }

    /// Each entry that does not fit the schema, with the reason. The tests require that there is none.
    pub fn faults(&self) -> Vec<String> {
        let fault = |(name, index): &(&str, usize)| {
            Some(format!("{name}: {}", serde_json::from_str::<T>(self.entries.get(*index)?).err()?))
        };
        self.names.iter().filter_map(fault).collect()
    }
}

include!(concat!(env!("OUT_DIR"), "/programs.rs"));

static PROGRAMS: Table<Entry, COUNT> = Table::new(NAMES, &ENTRIES);
static GLOBS: OnceLock<Vec<&str>> = OnceLock::new();

/// A program's entry.
pub fn find(name: &str) -> Option<&'static Entry> {
    PROGRAMS.find(name).or_else(|| {
        let globs =
            GLOBS.get_or_init(|| NAMES.iter().map(|(name, _)| *name).filter(|name| paths::is_pattern(name)).collect());
        PROGRAMS.find(globs.iter().filter(|glob| paths::matches(glob, name, false)).max_by_key(|glob| glob.len())?)
    })
}

pub fn faults() -> Vec<String> {
    PROGRAMS.faults()
}
