//! Cmdlets that create, move and remove files.

use super::items::found;
use super::{Role, Use};
use crate::effects::{Access, Cause, Kind, Placement, Transfer};
use crate::shell::Word;
use crate::shell::powershell::Shell;
use crate::shell::powershell::providers::{Target, has_wildcard};
use crate::shell::powershell::value::{Found, Value};

fn here() -> Value {
    Value::Text(".".to_owned())
}

fn is_plain_name(parent: &str, name: &str) -> bool {
    let is_literal = !has_wildcard(parent) || !has_wildcard(name) && !name.contains(['/', '\\']);
    is_literal && !name.contains(':') && !name.starts_with(['/', '\\'])
}

fn passed_through(usage: &Use) -> Value {
    if usage.bound.has("PassThru") { Value::Items(Found::Anywhere) } else { Value::Nothing }
}

impl Shell<'_, '_> {
    pub(super) fn create(&mut self, usage: &Use) -> Value {
        let path = usage.bound.get("Path").cloned().unwrap_or_else(here);
        let within = |parent: &Value, name: &Value| match (parent.text(), name) {
            (Some(parent), Value::Text(name)) if !parent.is_empty() && is_plain_name(&parent, name) => {
                Value::Text(format!("{parent}/{name}"))
            }
            (Some(parent), _) => Value::Partial(format!("{parent}/")),
            (None, _) => Value::Data,
        };
        let path = match usage.bound.get("Name") {
            None => self.as_arguments(&path),
            Some(name) => Value::List(path.leaves().into_iter().map(|parent| within(parent, name)).collect()),
        };
        let targets = self.new_targets(&path);
        // The type may be shortened, and may hold wildcards.
        let kind = usage.bound.get("ItemType").map_or(Some("file".to_owned()), |_| usage.text("ItemType"));
        let is = |name: &str| {
            kind.as_ref().is_some_and(|kind| !kind.is_empty() && name.starts_with(&kind.to_ascii_lowercase()))
        };
        if is("directory") || is("container") {
            self.use_targets(Access::MakeFolder, &targets);
        } else if is("symboliclink") || is("junction") || is("hardlink") {
            let how = if is("hardlink") { Transfer::Hardlink } else { Transfer::Symlink };
            self.link(how, usage.bound.get("Value").or(usage.input.as_ref()).unwrap_or(&Value::Data), &targets);
        } else {
            if !is("file") {
                self.analysis.concern(Kind::Opaque, Cause::UnlistedArgument, &format!("{} -ItemType", usage.name));
            }
            self.use_targets(Access::Write, &targets);
        }
        found(&targets, Value::Items)
    }

    fn link(&mut self, how: Transfer, target: &Value, links: &[Target]) {
        // Versions differ on where a relative target starts, so it counts as written and as PowerShell resolves it.
        let resolved = self.targets(target, false);
        let mut sources = self.file_words(&resolved, true);
        sources.extend(
            target.text().filter(|_| how == Transfer::Symlink).map(|text| Word::Known(text.replace('\\', "/"))),
        );
        let cwd = self.folders().pop().flatten();
        for link in self.file_words(links, true) {
            self.analysis.transfer(how, &sources.iter().collect::<Vec<_>>(), &link, Placement::Exact, cwd.as_ref());
        }
    }

    pub(super) fn remove(&mut self, usage: &Use) -> Value {
        if usage.bound.get("WhatIf") == Some(&Value::Flag(true)) && usage.bound.stray.is_none() {
            self.look_at(&usage.targets);
        } else {
            // Without `-Recurse`, PowerShell asks before it empties a folder, and fails as nobody can answer.
            let is_tree = ["Recurse", "Filter", "Include", "Exclude"].iter().any(|name| usage.bound.has(name));
            self.use_targets(if is_tree { Access::RemoveTree } else { Access::Remove }, &usage.targets);
        }
        Value::Nothing
    }

    pub(super) fn transfer(&mut self, usage: &Use) -> Value {
        let how = match usage.cmdlet.path_role() {
            Some(Role::Move) => Transfer::Move,
            _ if usage.bound.has("Recurse") => Transfer::CopyTree,
            _ => Transfer::Copy,
        };
        let destination = match usage.bound.get("Destination") {
            Some(Value::Text(path)) if !path.is_empty() => Value::Text(path.clone()),
            Some(path @ Value::Location(_)) => path.clone(),
            // An empty destination is the location.
            other => Value::any(other.map(|path| self.as_arguments(path)).into_iter().chain([here()])),
        };
        let destinations = self.new_targets(&destination);
        if usage.targets.iter().any(|target| !matches!(target, Target::Files(_) | Target::Unknown(_))) {
            self.analysis.unknown_word(&Word::UNKNOWN);
        }
        let sources = self.file_words(&usage.targets, how == Transfer::Move);
        for destination in self.file_words(&destinations, true) {
            for source in &sources {
                self.analysis.transfer(how, &[source], &destination, Placement::Either, None);
            }
        }
        // Without containers, the files of a tree land side by side.
        if usage.bound.get("Container").is_some() {
            self.use_targets(Access::WriteTree, &destinations);
        }
        passed_through(usage)
    }

    pub(super) fn rename(&mut self, usage: &Use) -> Value {
        let name =
            usage.text("NewName").filter(|name| !name.contains(['/', '\\', ':']) && !name.trim_matches('.').is_empty());
        if usage.targets.iter().any(|target| !matches!(target, Target::Files(_))) {
            self.analysis.unknown_word(&Word::UNKNOWN);
        }
        for source in self.file_words(&usage.targets, true) {
            match (source.text().and_then(|path| path.rsplit_once('/')), &name) {
                (Some((folder, _)), Some(name)) => {
                    let destination = Word::Known(format!("{folder}/{name}"));
                    self.analysis.transfer(Transfer::Move, &[&source], &destination, Placement::Exact, None);
                }
                // It never replaces a file or leaves its folder, but we cannot tell what the new name will mean.
                _ => {
                    self.analysis.unknown_word(&Word::UNKNOWN);
                    self.analysis.access(Access::Write, &source, None);
                }
            }
        }
        passed_through(usage)
    }

    pub(super) fn compress(&mut self, usage: &Use) -> Value {
        let archive = usage.bound.get("DestinationPath").cloned().unwrap_or(Value::Data);
        self.use_paths(Access::Write, &archive, false);
        if archive.text().is_some_and(|path| !path.to_ascii_lowercase().ends_with(".zip")) {
            self.use_paths(Access::Write, &Value::Text(format!("{}.zip", archive.word())), false);
        }
        passed_through(usage)
    }

    pub(super) fn expand_archive(&mut self, usage: &Use) -> Value {
        if usage.bound.get("DestinationPath").is_none() {
            self.use_paths(Access::Unpack, &here(), true);
        }
        passed_through(usage)
    }
}
