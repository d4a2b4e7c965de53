//! What the call may have done to the disk so far. Any command may fail or be skipped, so nothing is ever taken back.

use std::collections::BTreeSet;

use crate::paths::{PlannedLink, RealPath, Resolved};

#[derive(Default)]
pub(super) struct Overlay {
    pub links: Vec<PlannedLink>,
    /// Files and folders that were created or changed.
    pub written: BTreeSet<RealPath>,
    pub made_folders: BTreeSet<RealPath>,
    pub removed: BTreeSet<RealPath>,
    /// Where something was moved to.
    pub moved: BTreeSet<RealPath>,
    /// Trees that may now hold any file or link.
    pub unpacked: BTreeSet<RealPath>,
    /// The same, apart from their `.git`.
    pub checked_out: BTreeSet<RealPath>,
    pub ran_unknown_code: bool,
}

/// The members of `set` that are `folder` or lie in it.
pub(super) fn under<'a>(set: &'a BTreeSet<RealPath>, folder: &'a RealPath) -> impl Iterator<Item = &'a RealPath> {
    (set.range(folder..).take_while(|path| path.as_str().starts_with(folder.as_str())))
        .filter(|path| path.is_under(folder))
}

/// Whether `path` is a member of `set` or lies in one.
pub(super) fn covers(set: &BTreeSet<RealPath>, path: &RealPath) -> bool {
    !set.is_empty() && path.ancestors().any(|folder| set.contains(&folder))
}

impl Overlay {
    /// Grows whenever something that later commands depend on is added.
    pub fn size(&self) -> usize {
        self.links.len() + self.written.len() + self.removed.len() + self.unpacked.len() + self.checked_out.len()
    }

    /// Forgets what would make a command clash with, or lean on, its own earlier pass.
    pub fn start_again(&mut self) {
        self.moved.clear();
        self.made_folders.clear();
    }

    pub fn add_link(&mut self, link: PlannedLink) {
        if !self.links.contains(&link) {
            self.links.push(link);
        }
    }

    /// Whether `path` lies below a tree whose links are not known.
    pub fn is_uncertain(&self, path: &RealPath) -> bool {
        let in_git_folder = || path.components().any(|name| name == ".git");
        let any_unknown_tree = !self.unpacked.is_empty() || !self.checked_out.is_empty();
        any_unknown_tree
            && (path.parent()).is_some_and(|parent| {
                covers(&self.unpacked, &parent) || (covers(&self.checked_out, &parent) && !in_git_folder())
            })
    }

    pub fn may_be_gone(&self, folder: &Resolved) -> bool {
        // A change to a folder above it may be to the mode that lets it be entered.
        let is_touched = |path| covers(&self.removed, path) || covers(&self.written, path);
        self.ran_unknown_code || is_touched(&folder.path) || folder.via.iter().any(is_touched)
    }

    pub fn may_have_changed(&self, path: &RealPath) -> bool {
        under(&self.written, path).next().is_some()
            || covers(&self.removed, path)
            || self.is_uncertain(path)
            || self.links.iter().any(|link| path.is_under(&link.at))
    }

    /// The names that the call may have added to a folder. `None` if they cannot be known.
    pub fn names_in(&self, folder: &RealPath) -> Option<Vec<String>> {
        if covers(&self.unpacked, folder) || covers(&self.checked_out, folder) {
            return None;
        }
        let names = under(&self.written, folder).filter_map(|path| path.below(folder)?.split('/').next());
        Some(names.filter(|name| !name.is_empty()).map(str::to_owned).collect())
    }
}
