//! Picks from a script's effects those that are worth a question: no fence stops them, and everyday scripts lack them.

use crate::effects::{Analysis, Cause, Change, Effect, Extent, Kind, What};
use crate::findings::sensitive;
use crate::machine::Machine;
use crate::paths::{Entry, RealPath, Resolved};

/// Within its package a script may remove any name but these, since build output goes by too many names to list.
const OWN_WORK: &[&str] = &[".git", "package.json", "src", "data", "uploads"];
/// Their tables flag a wildcard or a hook, which is what `clean` and `prepare` scripts are for.
const EVERYDAY_PROGRAMS: &[&str] =
    &["rimraf", "del-cli", "rename", "rsync", "husky", "lefthook", "simple-git-hooks", "git config"];

/// The effects of `script` that count as the call's own.
pub(super) fn worth_asking(script: Analysis, label: &str, package: &RealPath) -> Vec<What> {
    let machine = script.machine;
    let pick = |Effect { what, .. }| match what {
        What::Concern { kind, cause, subject } if is_grave(kind, cause, &subject) => {
            Some(What::Concern { kind, cause, subject: format!("{subject} ({label})") })
        }
        What::Change(ref found, Change::Remove { loss: Some(cause), .. }) => {
            is_loss(found, cause, package, machine).then_some(what)
        }
        What::Read(found, _) if !found.path.is_under(package) && sensitive::is_secret_place(&found.path, machine) => {
            Some(What::Read(found, Extent::File))
        }
        _ => None,
    };
    script.effects.into_iter().filter_map(pick).collect()
}

/// A guess from a word of unknown value is left out, as scripts are full of variables.
fn is_grave(kind: Kind, cause: Cause, subject: &str) -> bool {
    let is_everyday = || {
        matches!(kind, Kind::Destroy | Kind::System) && EVERYDAY_PROGRAMS.iter().any(|name| subject.starts_with(name))
    };
    match cause {
        Cause::Program => kind > Kind::Outside && !is_everyday(),
        Cause::RiskyCode => kind == Kind::Publish,
        Cause::DiscardsWork | Cause::RunsDownload => true,
        _ => false,
    }
}

fn is_loss(found: &Resolved, cause: Cause, package: &RealPath, machine: &Machine) -> bool {
    let Resolved { path, entry, .. } = found;
    // `find src -name '*.js' -delete` is recorded against the folder, which stays.
    let is_whole = *entry != Entry::Missing && !(*entry == Entry::Folder && cause == Cause::RemovesMatches);
    let is_scratch = || machine.temp.iter().any(|temp| path.is_under(temp) && !package.is_under(temp));
    match path.below(package) {
        Some(name) => is_whole && (name.is_empty() || OWN_WORK.contains(&name)),
        None => *entry != Entry::Missing && !is_scratch(),
    }
}
