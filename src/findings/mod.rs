//! Judges a call's effects against the places that are trusted.

mod aliased_folder;
mod area;
mod build_output;
mod classify;
mod scene;
pub mod sensitive;
mod wording;

use std::sync::Arc;

pub use area::{Area, AreaState, Restriction};
pub use build_output::is_tool_output;
pub use scene::{Scene, Seen};
pub use wording::{Language, describe};

use crate::call::Call;
use crate::effects::{Access, Analysis, Extent};
pub use crate::effects::{Cause, Kind, Origin};
use crate::paths::{PlannedLink, Platform, RealPath};
use crate::shell::{self, Command, Context, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: Kind,
    pub cause: Cause,
    /// The program, argument or path that it is about.
    pub subject: String,
    pub path: Option<RealPath>,
    /// An index into [`Assessment::steps`].
    pub step: Option<usize>,
    pub origin: Origin,
}

impl Finding {
    /// A finding about the call as a whole.
    pub fn of_call(kind: Kind, cause: Cause, subject: &str) -> Self {
        Self { kind, cause, subject: subject.to_owned(), path: None, step: None, origin: Origin::Call }
    }

    pub fn describe(&self, language: Language) -> String {
        describe(self.kind, self.cause, &self.subject, language)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Assessment {
    /// The real working folder of a command, or the base of a file tool.
    pub workdir: Option<RealPath>,
    /// The simple commands, in order. A wrapper and the command that it starts are two.
    pub steps: Vec<Arc<Command>>,
    pub findings: Vec<Finding>,
    /// Every path that the call changes.
    pub written: Vec<RealPath>,
    /// Every other path that it reads or hands to a script.
    pub named: Vec<RealPath>,
    /// The links that it may make.
    pub links: Vec<PlannedLink>,
    /// It looks at processes, devices or ports, which a sandbox would hide.
    pub inspects: bool,
    /// It writes in an area that a shell's fence is never given, so a fenced run would fail.
    pub beyond_fence: bool,
}

impl Assessment {
    /// The distinct kinds of its findings, in order of rank.
    pub fn kinds(&self) -> Vec<Kind> {
        let mut kinds: Vec<Kind> = self.findings.iter().map(|finding| finding.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }
}

pub fn assess(call: &Call, scene: &Scene) -> Assessment {
    scene.machine.disk.within_limit(|| analyse(call, scene)).unwrap_or_else(|| refuse(Cause::TooComplex, ""))
}

fn refuse(cause: Cause, subject: &str) -> Assessment {
    Assessment { findings: vec![Finding::of_call(Kind::Protected, cause, subject)], ..Assessment::default() }
}

fn analyse(call: &Call, scene: &Scene) -> Assessment {
    let workspace = scene.real_workspace();
    let base = if scene.base == scene.workspace { workspace.cloned() } else { scene.machine.real(scene.base) };
    let Some(base) = base else { return refuse(Cause::Unresolvable, scene.base) };
    if scene.machine.platform == Platform::Windows {
        scene.areas.iter().for_each(|area| scene.machine.shares.admit(area));
    }
    let mut analysis = Analysis::new(scene.machine);
    analysis.git_may_change = scene.git_may_change;
    let workdir = match call {
        Call::Shell { command, .. }
            if command.len() > scene.max_command_chars && command.chars().nth(scene.max_command_chars).is_some() =>
        {
            return refuse(Cause::TooLong, &scene.max_command_chars.to_string());
        }
        Call::Shell { dialect, command, workdir } => {
            let workdir = workdir.as_deref().filter(|path| *path != scene.base).unwrap_or(".");
            let Some(folders) = readings(workdir, base, scene) else { return refuse(Cause::Unresolvable, workdir) };
            analysis.text = command;
            analysis.settle(|analysis| {
                for folder in &folders {
                    let context = Context { cwd: Some(folder.clone()), ..Context::default() };
                    shell::analyse(*dialect, command, &context, analysis);
                }
            });
            if aliased_folder::misleads_command(workdir, command, scene) {
                analysis.with_origin(Origin::Call, |it| it.concern(Kind::Opaque, Cause::UncertainPath, workdir));
            }
            folders.into_iter().next()
        }
        Call::File { path, .. } if aliased_folder::misleads_path(path, scene) => {
            return refuse(Cause::Unresolvable, path);
        }
        Call::File { path, edits } => {
            for spelling in spellings(path, scene) {
                let word = Word::Known(spelling);
                analysis.access(Access::Write, &word, Some(&base));
                if *edits {
                    analysis.access(Access::Read(Extent::File), &word, Some(&base));
                }
            }
            Some(base)
        }
        Call::Other { tool } => {
            analysis.with_origin(Origin::Call, |analysis| analysis.concern(Kind::Opaque, Cause::OtherTool, tool));
            Some(base)
        }
    };
    Assessment { workdir, links: analysis.take_links(), ..classify::classify(analysis, scene) }
}

/// DSH versions differ on whether `..` is dropped as text or follows a link, so both readings must hold.
fn spellings(path: &str, scene: &Scene) -> Vec<String> {
    if scene.machine.platform == Platform::Windows || !path.split('/').any(|name| name == "..") {
        return vec![path.to_owned()];
    }
    let mut names = Vec::new();
    for name in (if path.starts_with('/') { "" } else { scene.base }).split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop(),
            _ => names.push(name),
        }
    }
    vec![path.to_owned(), format!("/{}", names.join("/"))]
}

fn readings(workdir: &str, base: RealPath, scene: &Scene) -> Option<Vec<RealPath>> {
    if workdir == "." {
        return Some(vec![base]);
    }
    let resolve = |path: &String| scene.machine.resolver().resolve(Some(&base), path, crate::paths::Last::Follow).ok();
    let mut folders: Vec<RealPath> =
        spellings(workdir, scene).iter().map(|path| Some(resolve(path)?.path)).collect::<Option<_>>()?;
    folders.dedup();
    Some(folders)
}
