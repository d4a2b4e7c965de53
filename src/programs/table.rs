//! Finds a program's entry, and decodes it on first use.

use std::sync::OnceLock;

use super::schema::Entry;
use crate::paths;

include!(concat!(env!("OUT_DIR"), "/programs.rs"));

static DECODED: [OnceLock<Option<Box<Entry>>>; COUNT] = [const { OnceLock::new() }; COUNT];
static GLOBS: OnceLock<Vec<(&str, usize)>> = OnceLock::new();

pub fn find(name: &str) -> Option<&'static Entry> {
    let exact = NAMES.binary_search_by_key(&name, |(name, _)| name).ok().and_then(|at| NAMES.get(at));
    let (_, index) = exact.or_else(|| {
        let globs = GLOBS.get_or_init(|| NAMES.iter().copied().filter(|(name, _)| paths::is_pattern(name)).collect());
        globs.iter().filter(|(glob, _)| paths::matches(glob, name, false)).max_by_key(|(glob, _)| glob.len())
    })?;
    DECODED.get(*index)?.get_or_init(|| serde_json::from_str(ENTRIES.get(*index)?).ok()).as_deref()
}

/// Each entry that does not fit the schema, with the reason. The tests require that there is none.
pub fn faults() -> Vec<String> {
    let fault = |(name, index): &(&str, usize)| {
        Some(format!("{name}: {}", serde_json::from_str::<Entry>(ENTRIES.get(*index)?).err()?))
    };
    NAMES.iter().filter_map(fault).collect()
}
