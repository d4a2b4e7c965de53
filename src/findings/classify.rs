//! Turns each effect into findings.

use std::cell::Cell;

use super::build_output::{is_build_output, is_tool_folder};
use super::{AreaState, Assessment, Cause, Finding, Kind, Origin, Scene, sensitive};
use crate::effects::{Analysis, Change, Effect, Extent, What};
use crate::git::holds_secret_setting;
use crate::machine::Machine;
use crate::paths::{Entry, Last, RealPath, Resolved};

/// The most names that one call's trees are searched through for a secret file. Opening a folder counts as several.
const MAX_SEARCHED_NAMES: usize = 3_000;
const FOLDER_COST: usize = 20;

struct Places<'a> {
    scene: &'a Scene<'a>,
    machine: &'a Machine,
    search_budget: Cell<usize>,
}

/// The trusted place that holds a path.
struct Holder<'a> {
    root: &'a RealPath,
    is_fenceable: bool,
}

pub(super) fn classify(analysis: Analysis, scene: &Scene) -> Assessment {
    let machine = scene.machine;
    let places = Places { scene, machine, search_budget: MAX_SEARCHED_NAMES.into() };
    let mut assessment = Assessment { steps: analysis.steps, ..Assessment::default() };
    let mut beyond_fence = Vec::new();
    for Effect { what, step, origin } in analysis.effects {
        let at = |kind, cause, path: &RealPath| Finding {
            kind,
            cause,
            subject: path.to_string(),
            path: Some(path.clone()),
            step,
            origin,
        };
        let findings = &mut assessment.findings;
        match what {
            What::Concern { kind, cause, subject } => {
                findings.push(Finding { kind, cause, subject, path: None, step, origin });
            }
            What::Enter(folder) => assessment.named.push(folder),
            What::Inspect => assessment.inspects = true,
            What::Run(found) => {
                if places.is_replaceable(&found, &assessment.written) {
                    let finding = at(Kind::Opaque, Cause::ReplaceableProgram, &found.path);
                    findings.push(Finding { origin: Origin::Helper, ..finding });
                }
            }
            What::Read(found, extent) => {
                findings.extend(places.secret(&found, extent).map(|path| at(Kind::Secret, Cause::Credentials, &path)));
                assessment.named.push(found.path);
            }
            What::Mention(found) => {
                if let Some(path) = places.secret(&found, Extent::File) {
                    findings.push(at(Kind::Secret, Cause::Credentials, &path));
                } else if found.path.below(&machine.dsh_home).is_some_and(|rest| !rest.starts_with("skills/")) {
                    findings.push(at(Kind::Protected, Cause::OwnFiles, &found.path));
                }
                assessment.named.push(found.path);
            }
            What::Change(found, Change::Content | Change::Tree) if sensitive::is_sink(&found.path) => {}
            What::Change(found, change) => {
                let holder = places.holder(&found.path, &change);
                let harms = [places.guard(&found, &change), places.loss(&found, &change, holder.as_ref())];
                findings.extend(harms.into_iter().flatten().map(|(kind, cause)| at(kind, cause, &found.path)));
                let outside = |cause| at(Kind::Outside, cause, &found.path);
                let is_shared = matches!(found.entry, Entry::File { shared: true, .. });
                match holder {
                    None => findings.push(outside(Cause::WritesOutside)),
                    // The file's other name may lie anywhere, and no fence would notice.
                    Some(_) if is_shared && matches!(change, Change::Content | Change::Tree) => {
                        findings.push(outside(Cause::HardLink));
                    }
                    Some(Holder { is_fenceable: false, .. }) => beyond_fence.push(outside(Cause::WritesOutside)),
                    Some(_) => {}
                }
                assessment.written.push(found.path);
            }
        }
    }
    assessment.beyond_fence = !beyond_fence.is_empty();
    if !assessment.findings.is_empty() {
        assessment.findings.append(&mut beyond_fence);
    }
    if assessment.findings.len() > 1 {
        let mut seen = std::collections::HashSet::new();
        assessment.findings.retain(|it| seen.insert((it.kind, it.cause, it.subject.clone(), it.step, it.origin)));
    }
    assessment
}

fn is_tree(found: &Resolved, change: &Change) -> bool {
    match change {
        Change::Content | Change::Folder | Change::GitData => false,
        Change::Tree | Change::Checkout => !matches!(found.entry, Entry::File { .. }),
        Change::Replace { .. } => true,
        Change::Remove { tree, .. } => *tree || matches!(found.entry, Entry::Link(_)),
    }
}

impl Places<'_> {
    fn holder(&self, path: &RealPath, change: &Change) -> Option<Holder<'_>> {
        // Removing or replacing a root changes the folder above it, and could swap the root for a link.
        let keeps_name = !matches!(change, Change::Replace { .. } | Change::Remove { .. });
        let inside = |root: &RealPath| path.below(root).filter(|rest| keeps_name || !rest.is_empty());
        if let Some(root) = self.scene.sandbox_roots().find(|root| !self.scene.read_only && inside(root).is_some()) {
            return Some(Holder { root, is_fenceable: true });
        }
        let holders = self.scene.judged_areas().iter().filter_map(|area| {
            let root = area.path.as_ref()?;
            let is_plain = is_plain_path(inside(root)?, *change == Change::GitData);
            match area.state {
                AreaState::Fenceable => Some(Holder { root, is_fenceable: true }),
                AreaState::Missing => Some(Holder { root, is_fenceable: false }),
                AreaState::PlainOnly(_) => is_plain.then_some(Holder { root, is_fenceable: false }),
                AreaState::Ignored => None,
            }
        });
        holders.max_by_key(|holder| holder.is_fenceable)
    }

    /// What no trust in a folder covers.
    fn guard(&self, found: &Resolved, change: &Change) -> Option<(Kind, Cause)> {
        let (machine, path, tree) = (self.machine, &found.path, is_tree(found, change));
        if *change == Change::Folder && found.entry == Entry::Folder {
            return None;
        }
        let reaches = |place: &RealPath| path.is_under(place) || (tree && place.is_under(path));
        let is_linked_place = || self.scene.linked_home_places().iter().any(reaches);
        let on_path = || {
            let holds = |folder: &RealPath| path.below(folder).is_some_and(|rest| !rest.contains('/'));
            self.scene
                .path_folders()
                .iter()
                .any(|folder| !self.scene.in_workspace(folder) && (holds(folder) || (tree && folder.is_under(path))))
        };
        let cause = if reaches(&machine.dsh_home) || machine.installation.iter().any(reaches) {
            return Some((Kind::Protected, Cause::OwnFiles));
        } else if sensitive::is_home_place(path, tree, machine)
            || found.via.iter().any(|link| sensitive::is_home_place(link, false, machine))
        {
            Cause::StartUpFile
        } else if *change != Change::GitData && found.via.iter().chain([path]).any(sensitive::is_git_internal) {
            Cause::GitInternals
        } else if self.scene.in_workspace(path) && path.as_str() != "/" && !sensitive::is_system_place(path) {
            // Workspace Write already allows the rest.
            return None;
        } else if is_linked_place() {
            Cause::StartUpFile
        } else if on_path() {
            Cause::PathFolder
        } else if sensitive::is_system_place(path) && !self.scene.sandbox_roots().any(|root| path.is_under(root)) {
            Cause::SystemPlace
        } else {
            return None;
        };
        Some((Kind::System, cause))
    }

    fn loss(&self, found: &Resolved, change: &Change, holder: Option<&Holder>) -> Option<(Kind, Cause)> {
        let is_temp = |path: &RealPath| {
            self.machine.temp.iter().any(|temp| path.is_under(temp)) && !self.scene.in_workspace(path)
        };
        let is_rebuilt = || holder.is_some_and(|holder| is_build_output(&found.path, holder.root, self.machine));
        match change {
            Change::Remove { loss: Some(cause), .. } if *cause == Cause::RemovesMoved || !is_rebuilt() => Some(*cause),
            // Under bubblewrap the temp folder ends with the call.
            Change::Replace { moved_from: Some(from) } if is_temp(&found.path) && !is_temp(from) => {
                Some(Cause::MovedToTemp)
            }
            _ => None,
        }
        .map(|cause| (Kind::Destroy, cause))
    }

    fn secret(&self, found: &Resolved, extent: Extent) -> Option<RealPath> {
        let (machine, path) = (self.machine, &found.path);
        let is_secret =
            |path: &RealPath| sensitive::is_secret_place(path, machine) || sensitive::is_credential_name(path.name());
        if found.entry != Entry::Folder {
            let is_above_home = extent != Extent::File && machine.home.is_under(path);
            let holds_login = || matches!(found.entry, Entry::File { .. }) && holds_secret_setting(path, machine);
            return (is_secret(path) || found.via.iter().any(is_secret) || is_above_home || holds_login())
                .then(|| path.clone());
        }
        let is_secret_folder = |path: &RealPath| sensitive::is_secret_place(path, machine);
        if is_secret_folder(path)
            || found.via.iter().any(is_secret_folder)
            || (extent != Extent::File
                && (sensitive::holds_secret_place(path, machine) || holds_secret_setting(path, machine)))
        {
            return Some(path.clone());
        }
        (extent == Extent::Tree).then(|| self.secret_below(path))?
    }

    /// Searches the top levels of a tree, as far as the call's budget goes.
    fn secret_below(&self, tree: &RealPath) -> Option<RealPath> {
        let mut folders = std::collections::VecDeque::from([tree.clone()]);
        while let Some(folder) = folders.pop_front() {
            let budget = self.search_budget.get().checked_sub(FOLDER_COST)?;
            let children = self.machine.disk.list_some(folder.as_str(), budget).children;
            // One huge folder must leave something for those that wait.
            self.search_budget.set(budget - children.len().min(budget / 2));
            for child in children {
                let is_named = sensitive::is_in_credential_place(&child.name)
                    || (!child.is_folder && sensitive::is_credential_name(&child.name));
                let is_searched = child.is_folder && child.name != ".git" && !is_tool_folder(&child.name);
                let resolve = || self.machine.resolver().resolve(Some(&folder), &child.name, Last::Follow).ok();
                match (is_named || is_searched || child.is_link).then(resolve).flatten() {
                    Some(found) if is_named || self.secret(&found, Extent::Visible).is_some() => {
                        return Some(found.path);
                    }
                    Some(found) if is_searched => folders.push_back(found.path),
                    _ => {}
                }
            }
        }
        None
    }

    /// Whether the agent could have put, or this call may put, something else in the place of a program.
    fn is_replaceable(&self, program: &Resolved, written: &[RealPath]) -> bool {
        let is_in = |root: &RealPath| program.via.iter().chain([&program.path]).any(|path| path.is_under(root));
        let is_shadowed = |path: &RealPath| {
            self.scene.path_folders().iter().any(|folder| path.is_under(folder) || folder.is_under(path))
        };
        // No area makes a system folder writable.
        self.scene.sandbox_roots().any(is_in)
            || (!self.scene.areas.is_empty() && !sensitive::is_of_system(program) && self.scene.real_areas().any(is_in))
            || written.iter().any(is_shadowed)
    }
}

/// Whether a path within an area has no dot-name, apart from the folder that git itself keeps.
fn is_plain_path(path: &str, by_git: bool) -> bool {
    let names = path.split('/').take_while(|name| !(by_git && *name == ".git"));
    !names.into_iter().any(|name| name.starts_with('.'))
}
