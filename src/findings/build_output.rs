//! Files and folders that a build makes again, so that removing them loses no work.

use crate::machine::Machine;
use crate::paths::{self, Entry, RealPath};

const MAX_IGNORE_BYTES: u64 = 1 << 18;
const MATCHED_BYTES_PER_UNIT: usize = 16;

/// Names that only tools use.
const TOOL_FOLDERS: &[&str] = &[
    "node_modules",
    "__pycache__",
    ".pytest_cache",
    ".mypy_cache",
    ".ruff_cache",
    ".tox",
    ".nox",
    ".venv",
    ".next",
    ".nuxt",
    ".svelte-kit",
    ".turbo",
    ".parcel-cache",
    ".vite",
    ".nyc_output",
    ".dart_tool",
    ".zig-cache",
    "htmlcov",
    "CMakeFiles",
    "DerivedData",
    ".DS_Store",
];
const TOOL_ENDINGS: &[&str] = &[".pyc", ".pyo", ".o", ".class", ".egg-info", ".tsbuildinfo"];
/// Names that people also give to their own work, so something must confirm them.
const COMMON_FOLDERS: &[&str] =
    &["build", "_build", "dist", "out", "target", "coverage", "obj", "bin", "venv", ".gradle", ".cache"];
const MARKERS: &[&str] = &["CACHEDIR.TAG", "CMakeCache.txt", "pyvenv.cfg"];

/// Whether all that a name or wildcard matches is made by tools.
pub fn is_tool_output(name: &str) -> bool {
    TOOL_FOLDERS.contains(&name) || name.strip_prefix('*').is_some_and(|ending| TOOL_ENDINGS.contains(&ending))
}

pub(super) fn is_tool_folder(name: &str) -> bool {
    TOOL_FOLDERS.contains(&name)
}

/// Whether `path` is build output or lies in some. Only the names below `root`, a trusted place, count.
pub(super) fn is_build_output(path: &RealPath, root: &RealPath, machine: &Machine) -> bool {
    let is_own_output = TOOL_ENDINGS.iter().any(|ending| path.name().ends_with(ending));
    let mut below_root = path.ancestors().take_while(|folder| folder.below(root).is_some_and(|rest| !rest.is_empty()));
    below_root.any(|folder| {
        is_own_output
            || is_tool_folder(folder.name())
            || (COMMON_FOLDERS.contains(&folder.name()) && is_confirmed(&folder, machine))
    })
}

fn is_confirmed(folder: &RealPath, machine: &Machine) -> bool {
    let exists = |path: &str| machine.disk.entry(path) != Entry::Missing;
    !exists(folder.as_str())
        || (!exists(&folder.join(".git"))
            && (MARKERS.iter().any(|marker| exists(&folder.join(marker))) || is_ignored(folder, machine)))
}

/// Whether the nearest `.gitignore` that speaks of the folder ignores all of it.
fn is_ignored(folder: &RealPath, machine: &Machine) -> bool {
    for above in folder.ancestors().skip(1) {
        let rules = machine.disk.read(&above.join(".gitignore"), MAX_IGNORE_BYTES).unwrap_or_default();
        machine.disk.spend(rules.len() / MATCHED_BYTES_PER_UNIT);
        let relative = folder.below(&above).unwrap_or_default();
        for rule in String::from_utf8_lossy(&rules).lines().rev().map(str::trim) {
            if rule.starts_with('!') && rule.contains(folder.name()) {
                return false;
            }
            let rule = rule.trim_start_matches("**/").trim_end_matches('/');
            let subject = if rule.contains('/') { relative } else { folder.name() };
            if rule.ends_with(folder.name()) && paths::matches(rule.trim_start_matches('/'), subject, false) {
                return true;
            }
        }
        if machine.disk.entry(&above.join(".git")) != Entry::Missing {
            break;
        }
    }
    false
}
