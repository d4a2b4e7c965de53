//! Which folders a fenced call may write. They are read from the disk as the call is about to start.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::{caches, output};
use crate::findings::{AreaState, Assessment, Scene};
use crate::git::Repository;
use crate::paths::RealPath;

/// Finding a git folder walks up the tree, so a call that names many paths has only its first ones looked up.
const REPOSITORY_SEARCHES: usize = 16;

#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// Every area.
    Escalation,
    /// The areas that hold the call's working folder, its git folder, a path that it names, or a tool cache.
    FirstTry(&'a Assessment),
}

/// The folders to add to DSH's sandbox: real, existing, and none inside another or inside the workspace.
pub fn roots(reach: Reach, scene: &Scene, withheld: &[RealPath]) -> Vec<RealPath> {
    if scene.areas.is_empty() || scene.read_only {
        return Vec::new();
    }
    let is_free = |area: &RealPath| !withheld.iter().any(|other| overlap(area, other));
    let Reach::FirstTry(assessment) = reach else { return fenceable(scene, is_free) };
    let named: BTreeSet<RealPath> = named(assessment).cloned().collect();
    // These cost looks at the disk, which are spared if the call names every area.
    let git_folders = LazyCell::new(|| git_folders(assessment, scene));
    let caches = LazyCell::new(|| {
        let caches = caches::may_be_used(assessment).then(|| caches::all(scene.machine));
        caches.into_iter().flatten().map(|cache| cache.path).collect::<Vec<_>>()
    });
    // A cache inside an area brings the whole area: a running job could swap a folder in there for a link.
    let is_needed = |area: &RealPath| {
        holds_any(area, &named) || holds_any(area, &git_folders) || caches.iter().any(|cache| overlap(area, cache))
    };
    fenceable(scene, |area| is_free(area) && is_needed(area))
}

/// The areas that a call, or its error output, names.
pub fn areas_named(assessment: &Assessment, output: &str, scene: &Scene) -> Vec<RealPath> {
    if scene.areas.is_empty() {
        return Vec::new();
    }
    let mut paths = git_folders(assessment, scene);
    paths.extend(named(assessment).cloned().chain(output::paths(output, assessment.workdir.as_ref(), scene.machine)));
    fenceable(scene, |area| holds_any(area, &paths))
}

/// The root to give a file tool: the narrowest area that holds its target.
pub fn file_root(target: &RealPath, scene: &Scene) -> Option<RealPath> {
    (scene.judged_areas().iter())
        .filter(|area| area.state != AreaState::Ignored)
        .filter_map(|area| area.path.as_ref().filter(|path| target.is_under(path)))
        .max_by_key(|path| path.as_str().len())
        .cloned()
}

fn fenceable(scene: &Scene, is_wanted: impl Fn(&RealPath) -> bool) -> Vec<RealPath> {
    let is_wanted = |area: &&RealPath| !scene.in_workspace(area) && is_wanted(area);
    // Judging looks at every sensitive place of the home folder, which most calls can be spared.
    if !scene.real_areas().any(|area| is_wanted(&area)) {
        return Vec::new();
    }
    let areas: BTreeSet<&RealPath> = scene.fenceable_areas().filter(is_wanted).collect();
    // Under bubblewrap an inner root would be a mount point, which cannot be removed or renamed across.
    areas
        .iter()
        .filter(|area| !area.ancestors().skip(1).any(|outer| areas.contains(&outer)))
        .map(|&area| area.clone())
        .collect()
}

/// The call's working folders, and the paths that it names.
fn named(assessment: &Assessment) -> impl Iterator<Item = &RealPath> {
    let folders = assessment.workdir.iter().chain(assessment.steps.iter().filter_map(|step| step.cwd()));
    folders.chain(&assessment.written).chain(&assessment.named)
}

/// The git folders of those.
fn git_folders(assessment: &Assessment, scene: &Scene) -> BTreeSet<RealPath> {
    let mut seen = BTreeSet::new();
    let mut repositories: Vec<Repository> = Vec::new();
    for path in named(assessment).filter(|path| seen.insert(*path)).take(REPOSITORY_SEARCHES) {
        if !repositories.iter().any(|found| found.work_tree.as_ref() == Some(path)) {
            repositories.extend(Repository::discover(path, scene.machine));
        }
    }
    repositories.into_iter().flat_map(|found| [found.git_folder, found.common_folder]).collect()
}

fn holds_any(area: &RealPath, paths: &BTreeSet<RealPath>) -> bool {
    paths.iter().any(|path| path.is_under(area))
}

fn overlap(one: &RealPath, other: &RealPath) -> bool {
    one.is_under(other) || other.is_under(one)
}
