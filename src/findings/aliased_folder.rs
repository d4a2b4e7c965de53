//! A Windows working folder that is reached through a junction or a `subst` drive.
//!
//! There `..` and `\a` start from the folder as it was spelled, while analysis starts from its real path.

use super::Scene;
use crate::paths::{Last, Platform, RealPath, windows};

/// How a folder's spelling differs from its real path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Alias {
    None,
    OnSameDrive,
    OnOtherDrive,
}

impl Alias {
    fn of(base: Option<&RealPath>, folder: &str, scene: &Scene) -> Self {
        match scene.machine.resolver().resolve(base, folder, Last::Follow) {
            Ok(found) if !windows::keeps_root(base, folder, &found.path) => Self::OnOtherDrive,
            Ok(found) if !found.via.is_empty() => Self::OnSameDrive,
            _ => Self::None,
        }
    }

    /// The least alias that changes what `path` means.
    fn that_changes(path: &str) -> Option<Self> {
        let by_drive = || windows::depends_on_drive(path).then_some(Self::OnOtherDrive);
        path.contains("..").then_some(Self::OnSameDrive).or_else(by_drive)
    }
}

pub(super) fn misleads_path(path: &str, scene: &Scene) -> bool {
    scene.machine.platform == Platform::Windows
        && Alias::that_changes(path).is_some_and(|least| Alias::of(None, scene.base, scene) >= least)
}

pub(super) fn misleads_command(workdir: &str, command: &str, scene: &Scene) -> bool {
    if scene.machine.platform != Platform::Windows {
        return false;
    }
    let words = command.split(|it: char| !(it.is_alphanumeric() || r"\/:._-~*?".contains(it)));
    // A path may also be joined to its parameter or provider: `-Path:\a`, `FileSystem::\a`.
    let joined = |word| str::split_once(word, ':').filter(|(name, _)| name.len() != 1).map(|(_, path)| path);
    let paths = words.flat_map(|word| std::iter::successors(Some(word), move |word| joined(word))).chain([workdir]);
    let computed = command.contains(['$', '(']).then_some(Alias::OnSameDrive);
    paths.filter_map(Alias::that_changes).chain(computed).min().is_some_and(|least| {
        let base = scene.machine.real(scene.base);
        Alias::of(None, scene.base, scene).max(Alias::of(base.as_ref(), workdir, scene)) >= least
    })
}
