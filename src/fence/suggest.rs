//! The narrowest folder whose trust would have let a call pass.

use super::output::{self, existing_folder, tells_of_denial};
use super::{ToolCache, caches};
use crate::findings::{AreaState, Assessment, Kind, Scene, sensitive};
use crate::git::Repository;
use crate::machine::Machine;
use crate::paths::RealPath;
use crate::rules::program_name;

/// A folder with more entries than this is not searched for credentials by name.
const MOST_CHILDREN: usize = 2000;

/// `output` is the error output of the call's failed run, if it had one.
pub fn suggest(assessment: &Assessment, output: &str, scene: &Scene) -> Option<RealPath> {
    scene.machine.disk.within_limit(|| narrowest_folder(assessment, output, scene))?
}

fn narrowest_folder(assessment: &Assessment, output: &str, scene: &Scene) -> Option<RealPath> {
    let mut outside = Vec::new();
    for finding in &assessment.findings {
        match (finding.kind, &finding.path) {
            (Kind::Outside, Some(path)) => outside.push(existing_folder(path, scene.machine)?),
            (Kind::Opaque, _) => {}
            // No area would spare this question.
            _ => return None,
        }
    }
    let folder = match outside.first() {
        Some(first) => first.ancestors().find(|common| outside.iter().all(|folder| folder.is_under(common))),
        None if output.is_empty() => None,
        None => blocked_folder(assessment, output, scene),
    };
    folder.filter(|folder| may_be_suggested(folder, scene))
}

/// The tool caches that exist on this machine and are fit to trust.
pub fn caches_found(machine: &Machine) -> Vec<ToolCache> {
    let scene = Scene::of_areas(machine, &[]);
    caches::all(machine).filter(|cache| may_be_suggested(&cache.path, &scene)).collect()
}

/// Where a run in the sandbox was most likely refused a write.
fn blocked_folder(assessment: &Assessment, output: &str, scene: &Scene) -> Option<RealPath> {
    let (machine, workdir) = (scene.machine, assessment.workdir.as_ref());
    let writable: Vec<&RealPath> = scene.fenceable_areas().chain(scene.sandbox_roots()).collect();
    let is_blocked = |path: &RealPath| !writable.iter().any(|root| path.is_under(root)) && !sensitive::is_sink(path);

    // Tools tell of a blocked cache in many ways, "no such file" among them, and often apart from its path.
    let mentioned = output::paths(output, workdir, machine);
    let is_mentioned = |cache: &RealPath| mentioned.iter().any(|path| path.is_under(cache) && is_blocked(path));
    let is_denied = tells_of_denial(output);
    let may_be_cache = is_denied || output.contains("ENOENT") || output.contains("No such file or directory");
    let cache = caches::all(machine).map(|cache| cache.path).find(|cache| may_be_cache && is_mentioned(cache));
    if cache.is_some() || !is_denied {
        return cache;
    }

    let mut folders = assessment.steps.iter().filter_map(|step| step.cwd()).chain(workdir);
    let denials = output.lines().rev().filter(|line| tells_of_denial(line)).take(8);
    let denied: Vec<RealPath> =
        denials.filter_map(|line| output::paths(line, workdir, machine).into_iter().next()).collect();
    if let Some(path) = denied.iter().find(|path| is_blocked(path)) {
        // A tool that writes one file in a git folder, or in the folder that it works in, writes others there too.
        let git_folder = path.ancestors().find(|folder| folder.name() == ".git");
        let own_folder = folders.find(|folder| path.is_under(folder) && may_be_suggested(folder, scene)).cloned();
        return git_folder.or(own_folder).or_else(|| existing_folder(path, machine));
    }

    // A denial with no path may be about something else, as "Permission denied (publickey)" is.
    if !denied.is_empty() || output.contains("denied (publickey") {
        return None;
    }
    let programs: Vec<String> =
        assessment.steps.iter().filter_map(|step| step.words.first()?.text()).map(program_name).collect();
    let git_folder = workdir.filter(|_| programs.iter().any(|program| program == "git"));
    let git_folder =
        git_folder.and_then(|folder| Repository::discover(folder, machine)).map(|found| found.common_folder);
    let caches = programs.iter().flat_map(|program| caches::of_program(program, machine)).map(|cache| cache.path);
    folders.cloned().chain(git_folder).chain(caches).find(is_blocked)
}

/// Never the home folder, a folder on PATH, one with credentials, or one that the fence would not be given.
fn may_be_suggested(folder: &RealPath, scene: &Scene) -> bool {
    let machine = scene.machine;
    // Most projects have a `.env`, and trusting a folder never lifts the finding that reading one has.
    let is_credential = |name: &str| {
        sensitive::is_in_credential_place(name) || (sensitive::is_credential_name(name) && !name.starts_with(".env"))
    };
    let children = || machine.disk.list(folder.as_str(), MOST_CHILDREN).unwrap_or_default();
    scene.judge_area(folder.as_str()).state == AreaState::Fenceable
        && !scene.path_folders().iter().any(|on_path| folder.is_under(on_path))
        && !sensitive::is_secret_place(folder, machine)
        && !sensitive::holds_secret_place(folder, machine)
        && !children().iter().any(|child| is_credential(&child.name))
}
