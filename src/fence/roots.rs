//! Which folders a fenced call may write. They are read from the disk when the call starts, not when it is decided.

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
    let touched = touched(assessment, scene);
    let caches = caches::may_be_used(assessment).then(|| caches::all(scene.machine));
    let caches: Vec<RealPath> = caches.into_iter().flatten().map(|cache| cache.path).collect();
    // A cache inside an area brings the whole area: a running job could swap a folder in there for a link.
    let is_needed = |area: &RealPath| holds_any(area, &touched) || caches.iter().any(|cache| overlap(area, cache));
    fenceable(scene, |area| is_free(area) && is_needed(area))
}

/// The areas that a call, or its error output, names.
pub fn areas_named(assessment: &Assessment, output: &str, scene: &Scene) -> Vec<RealPath> {
    if scene.areas.is_empty() {
        return Vec::new();
    }
    let mut named = touched(assessment, scene);
    named.extend(output::paths(output, assessment.workdir.as_ref(), scene.machine));
    fenceable(scene, |area| holds_any(area, &named))
}

/// The root to give a file tool: the narrowest area that holds its target.
pub fn file_root(target: &RealPath, scene: &Scene) -> Option<RealPath> {
    (scene.judge_areas().into_iter())
        .filter(|area| area.state != AreaState::Ignored)
        .filter_map(|area| area.path.filter(|path| target.is_under(path)))
        .max_by_key(|path| path.as_str().len())
}

fn fenceable(scene: &Scene, is_wanted: impl Fn(&RealPath) -> bool) -> Vec<RealPath> {
    let workspace = scene.machine.real(scene.workspace);
    let is_wanted = |area: &RealPath| is_wanted(area) && !workspace.as_ref().is_some_and(|root| area.is_under(root));
    // Judging looks at every sensitive place of the home folder, which most calls can be spared.
    if !scene.areas.iter().filter_map(|area| scene.machine.real(area)).any(|area| is_wanted(&area)) {
        return Vec::new();
    }
    let areas: BTreeSet<RealPath> = (scene.judge_areas().into_iter())
        .filter(|area| area.state == AreaState::Fenceable)
        .filter_map(|area| area.path.filter(is_wanted))
        .collect();
    // Under bubblewrap an inner root would be a mount point, which cannot be removed or renamed across.
    areas.iter().filter(|area| !area.ancestors().skip(1).any(|outer| areas.contains(&outer))).cloned().collect()
}

/// The call's working folders, the paths that it names, and the git folders of both.
fn touched(assessment: &Assessment, scene: &Scene) -> BTreeSet<RealPath> {
    let folders = assessment.workdir.iter().chain(assessment.steps.iter().filter_map(|step| step.cwd()));
    let mut touched = BTreeSet::new();
    let mut repositories = Vec::new();
    for path in folders.chain(&assessment.written).chain(&assessment.named) {
        let is_known = |found: &Repository| found.work_tree.as_ref() == Some(path);
        if touched.insert(path.clone()) && touched.len() <= REPOSITORY_SEARCHES && !repositories.iter().any(is_known) {
            repositories.extend(Repository::discover(path, scene.machine));
        }
    }
    touched.extend(repositories.into_iter().flat_map(|found| [found.git_folder, found.common_folder]));
    touched
}

fn holds_any(area: &RealPath, paths: &BTreeSet<RealPath>) -> bool {
    paths.iter().any(|path| path.is_under(area))
}

fn overlap(one: &RealPath, other: &RealPath) -> bool {
    one.is_under(other) || other.is_under(one)
}
