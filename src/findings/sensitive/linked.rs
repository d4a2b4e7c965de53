//! Where the home folder's start-up and credential places really are. Many people keep them in a repository of their own.

use std::sync::LazyLock;

use super::home_names;
use crate::machine::Machine;
use crate::paths::{Entry, Last, RealPath};

const MAX_LISTED_NAMES: usize = 500;
/// From this many names on, one listing of their folder is cheaper than a look at each.
const WORTH_LISTING: usize = 12;

/// A name on the way to some places.
#[derive(Default)]
struct Branch {
    name: &'static str,
    is_place: bool,
    below: Vec<Branch>,
}

static HOME: LazyLock<Branch> = LazyLock::new(|| {
    let mut home = Branch::default();
    home_names().for_each(|place| home.add(place));
    home
});

/// The targets of those places that are links, or lie behind one.
pub fn linked_home_places(machine: &Machine) -> Vec<RealPath> {
    let mut targets = Vec::new();
    HOME.search(&machine.home, false, machine, &mut targets);
    targets
}

impl Branch {
    fn add(&mut self, path: &'static str) {
        let (name, rest) = path.split_once('/').unwrap_or((path, ""));
        if name.is_empty() {
            self.is_place = true;
        } else if let Some(branch) = self.below.iter_mut().find(|branch| branch.name == name) {
            branch.add(rest);
        } else {
            self.below.push(Self { name, ..Self::default() });
            self.add(path);
        }
    }

    fn search(&self, folder: &RealPath, is_behind_link: bool, machine: &Machine, targets: &mut Vec<RealPath>) {
        let is_listed = self.below.len() >= WORTH_LISTING && !is_behind_link;
        let children = is_listed.then(|| machine.disk.list(folder.as_str(), MAX_LISTED_NAMES)).flatten();
        let may_lead_to_link = |branch: &&Self| {
            children.as_ref().is_none_or(|children| {
                let mut namesakes = children.iter().filter(|child| child.name.eq_ignore_ascii_case(branch.name));
                namesakes.any(|child| child.is_link || (child.is_folder && !branch.below.is_empty()))
            })
        };
        for branch in self.below.iter().filter(may_lead_to_link) {
            let Ok(found) = machine.resolver().resolve(Some(folder), branch.name, Last::Follow) else { continue };
            let is_linked = is_behind_link || !found.via.is_empty();
            if is_linked || found.entry == Entry::Folder {
                branch.search(&found.path, is_linked, machine, targets);
            }
            if is_linked && branch.is_place {
                targets.push(found.path);
            }
        }
    }
}
