//! The surroundings of one call, and what the disk says of them.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::{Area, sensitive};
use crate::machine::Machine;
use crate::paths::{RealPath, Resolved};

/// It must not outlive one decision, because it looks at each place only once.
pub struct Scene<'a> {
    pub machine: &'a Machine,
    pub workspace: &'a str,
    /// Where the call's relative paths start.
    pub base: &'a str,
    /// Trusted areas as configured: absolute, but not resolved.
    pub areas: &'a [String],
    /// In a Read Only session, the workspace and the temp folder are outside unless an area holds them.
    pub read_only: bool,
    /// A background job lives, and no fence would confine this call.
    pub git_may_change: bool,
    pub max_command_chars: usize,
    pub seen: Seen,
}

/// Looking these up costs many system calls, and most calls need few of them.
#[derive(Default)]
pub struct Seen {
    workspace: OnceCell<Option<RealPath>>,
    areas: OnceCell<Vec<Option<Resolved>>>,
    writable: OnceCell<HashSet<RealPath>>,
    path_folders: OnceCell<Vec<RealPath>>,
    home_places: OnceCell<Vec<RealPath>>,
    pub(super) judged_areas: OnceCell<Vec<Area>>,
}

impl<'a> Scene<'a> {
    /// For judging areas apart from any session or call.
    pub fn of_areas(machine: &'a Machine, areas: &'a [String]) -> Self {
        let (read_only, git_may_change, seen) = Default::default();
        Self { machine, workspace: "", base: "", areas, read_only, git_may_change, max_command_chars: 0, seen }
    }

    pub fn real_workspace(&self) -> Option<&RealPath> {
        self.seen.workspace.get_or_init(|| self.machine.real(self.workspace)).as_ref()
    }

    pub fn in_workspace(&self, path: &RealPath) -> bool {
        self.real_workspace().is_some_and(|workspace| path.is_under(workspace))
    }

    /// What Workspace Write lets a command write.
    pub fn sandbox_roots(&self) -> impl Iterator<Item = &RealPath> {
        self.real_workspace().into_iter().chain(&self.machine.temp)
    }

    /// Where each area leads, in order.
    pub(super) fn resolved_areas(&self) -> &[Option<Resolved>] {
        self.seen.areas.get_or_init(|| self.areas.iter().map(|area| self.machine.resolve_named(area)).collect())
    }

    /// The real paths of the areas, whatever they are good for.
    pub fn real_areas(&self) -> impl Iterator<Item = &RealPath> {
        self.resolved_areas().iter().flatten().map(|found| &found.path)
    }

    /// The folders in which the agent can put a link.
    pub(super) fn writable(&self) -> &HashSet<RealPath> {
        self.seen.writable.get_or_init(|| self.real_areas().chain(self.sandbox_roots()).cloned().collect())
    }

    /// The real paths of PATH's absolute folders.
    pub fn path_folders(&self) -> &[RealPath] {
        self.seen.path_folders.get_or_init(|| {
            let folders = self.machine.search_path.iter().filter(|folder| folder.is_absolute);
            let real = folders.map(|folder| match &folder.of_system {
                Some(found) => Some(found.path.clone()),
                None => self.machine.real(&folder.written),
            });
            real.flatten().collect()
        })
    }

    /// Where the home folder's start-up and credential places really are, if they are links.
    pub(super) fn linked_home_places(&self) -> &[RealPath] {
        self.seen.home_places.get_or_init(|| sensitive::linked_home_places(self.machine))
    }
}
