//! Finds the repository that git would use from a folder.

use crate::machine::Machine;
use crate::paths::{Entry, Last, RealPath};

const MAX_POINTER_BYTES: u64 = 4096;
const MAX_PACKED_REFS_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repository {
    /// `None` for a bare repository, and from inside a git folder.
    pub work_tree: Option<RealPath>,
    pub git_folder: RealPath,
    /// Differs from `git_folder` in a linked worktree.
    pub common_folder: RealPath,
}

impl Repository {
    /// The nearest repository.
    pub fn discover(cwd: &RealPath, machine: &Machine) -> Option<Self> {
        Self::search(cwd, machine, |_| true).into_iter().next()
    }

    /// Every repository that git may settle on, nearest first. It passes over one that it finds damaged, so the list
    /// goes on to the first that is surely whole.
    pub fn candidates(cwd: &RealPath, machine: &Machine) -> Vec<Self> {
        Self::search(cwd, machine, |repository| repository.is_whole(machine))
    }

    fn search(cwd: &RealPath, machine: &Machine, is_enough: impl Fn(&Self) -> bool) -> Vec<Self> {
        let mut found = Vec::new();
        for folder in cwd.ancestors() {
            let nested = follow(&folder, ".git", machine).and_then(|(path, entry)| match entry {
                Entry::Folder => Some(path),
                Entry::File { .. } => pointer(&path, "gitdir: ", &folder, machine),
                _ => None,
            });
            let nested = nested.map(|git_folder| Self::at(git_folder, Some(folder.clone()), machine));
            let is_last = nested.as_ref().is_some_and(&is_enough);
            found.extend(nested);
            if is_last {
                break;
            }
            if machine.disk.entry(&folder.join("HEAD")) != Entry::Missing {
                found.push(Self::at(folder, None, machine));
            }
        }
        found
    }

    pub fn at(git_folder: RealPath, work_tree: Option<RealPath>, machine: &Machine) -> Self {
        let common =
            follow(&git_folder, "commondir", machine).and_then(|(file, _)| pointer(&file, "", &git_folder, machine));
        Self { work_tree, common_folder: common.unwrap_or_else(|| git_folder.clone()), git_folder }
    }

    /// Whether a branch other than the current one may have this name.
    pub fn may_have_other_branch(&self, name: &str, machine: &Machine) -> bool {
        let (disk, reference) = (&machine.disk, format!("refs/heads/{name}"));
        let head = disk.read(&self.git_folder.join("HEAD"), MAX_POINTER_BYTES).unwrap_or_default();
        if head.trim_ascii_end().strip_prefix(b"ref: ") == Some(reference.as_bytes()) {
            return false;
        }
        let has = |path: &str| disk.entry(&self.common_folder.join(path)) != Entry::Missing;
        let is_listed = |refs: Vec<u8>| {
            let mut names = refs.split(u8::is_ascii_whitespace);
            names.any(|name| name.eq_ignore_ascii_case(reference.as_bytes()))
        };
        let packed = || disk.read(&self.common_folder.join("packed-refs"), MAX_PACKED_REFS_BYTES);
        has(&reference) || has("reftable") || (has("packed-refs") && packed().is_none_or(is_listed))
    }

    fn is_whole(&self, machine: &Machine) -> bool {
        let head = machine.disk.read(&self.git_folder.join("HEAD"), MAX_POINTER_BYTES).unwrap_or_default();
        let is_commit = head.get(..40).is_some_and(|hash| hash.iter().all(u8::is_ascii_hexdigit));
        // With `/.`, a folder that cannot be entered does not count.
        let has = |name| machine.disk.entry(&self.common_folder.join(name)) == Entry::Folder;
        let names = if machine.platform == crate::paths::Platform::Windows {
            ["objects", "refs"]
        } else {
            ["objects/.", "refs/."]
        };
        (head.starts_with(b"ref: refs/") || is_commit) && names.into_iter().all(has)
    }
}

fn follow(folder: &RealPath, path: &str, machine: &Machine) -> Option<(RealPath, Entry)> {
    let found = machine.resolver().resolve(Some(folder), path, Last::Follow).ok()?;
    (found.entry != Entry::Missing).then_some((found.path, found.entry))
}

/// The folder that a one-line file names, relative to `base`.
fn pointer(file: &RealPath, label: &str, base: &RealPath, machine: &Machine) -> Option<RealPath> {
    let text = String::from_utf8(machine.disk.read(file.as_str(), MAX_POINTER_BYTES)?).ok()?;
    let target = text.strip_prefix(label)?.trim_end_matches(['\r', '\n']);
    machine.resolver().resolve(Some(base), target, Last::Follow).ok().map(|found| found.path)
}
