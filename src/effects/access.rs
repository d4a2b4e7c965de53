//! Records one use of a path.

use super::overlay::{covers, under};
use super::{Analysis, Cause, Change, Extent, Kind, What};
use crate::findings::is_tool_output;
use crate::findings::sensitive::{is_credential_name, is_in_credential_place, secret_named_in};
use crate::paths::{Child, Entry, Last, Platform, RealPath, Resolved, matches, windows};
use crate::shell::Word;

/// The largest tree that is searched for links before it is written into.
const MAX_TREE_ENTRIES: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read(Extent),
    Write,
    /// A write that drops the old content. Over a wildcard's matches, that is as good as removing them.
    Overwrite,
    /// If the name is a link, a file takes its place.
    Replace,
    WriteTree,
    MakeFolder,
    /// A folder receives files and links of unknown names.
    Unpack,
    Remove,
    RemoveTree,
    RemoveEmpty,
    GitData,
    Checkout,
    /// The path is handed to code that we cannot follow.
    Mention,
    /// The file runs as code.
    Execute,
}

impl Access {
    fn removes(self) -> bool {
        matches!(self, Self::Remove | Self::RemoveTree | Self::RemoveEmpty)
    }

    pub fn changes(self) -> bool {
        !matches!(self, Self::Read(_) | Self::Mention | Self::Execute)
    }
}

impl Analysis<'_> {
    /// Records that the current command uses the path in `word`.
    pub fn access(&mut self, access: Access, word: &Word, cwd: Option<&RealPath>) {
        match word {
            Word::Known(path) | Word::Match(path) if path.is_empty() => {}
            Word::Known(path) if self.is_for_program_to_expand(path) => {
                let pattern = path.replace('\\', "/").replace('[', r"\[").replace("*.*", "*");
                // Windows also matches 8.3 names, in which a longer ending is cut short.
                let Some(matches) = self.glob(&format!("{}*", pattern.trim_end_matches('*')), cwd, true) else {
                    return self.access_unknown(access, &Word::UNKNOWN, cwd);
                };
                matches.into_iter().chain([path.clone()]).for_each(|path| self.access(access, &Word::Match(path), cwd));
            }
            Word::Known(path) | Word::Match(path) if self.is_anchored(path, cwd) => {
                let last = if access.removes() || access == Access::Replace { Last::Keep } else { Last::Follow };
                if access.changes() && !access.removes() {
                    self.make_folders_passed(path, cwd);
                }
                for found in self.locate(path, cwd, last, access.changes()) {
                    self.access_found(access, found, matches!(word, Word::Match(_)));
                }
            }
            Word::Under { roots, names } if roots.iter().all(|root| self.is_anchored(root, cwd)) => {
                roots.iter().for_each(|root| self.access_under(access, root, names, cwd));
            }
            _ => self.access_unknown(access, word, cwd),
        }
    }

    /// Records that a path is listed or examined. That is harmless, unless it lies on a stranger's network share.
    pub fn look_at(&mut self, path: &str) {
        if self.machine.platform == Platform::Windows && !self.machine.resolver().may_visit(path) {
            self.concern(Kind::Protected, Cause::Unresolvable, path);
        }
    }

    /// Records that the names in these folders are printed, which a later command may then read.
    pub fn list_names(&mut self, folders: &[&str], cwd: Option<&RealPath>) {
        self.listed.extend(folders.iter().map(|&folder| (folder.to_owned(), cwd.cloned())));
    }

    /// On Windows, programs expand wildcards themselves.
    pub(super) fn is_for_program_to_expand(&self, path: &str) -> bool {
        self.machine.platform == Platform::Windows && windows::has_wildcard(path)
    }

    /// `mkdir -p new/../x` makes `new` on its way. Windows drops such a step as text.
    fn make_folders_passed(&mut self, path: &str, cwd: Option<&RealPath>) {
        let passed = path.match_indices("/../").filter_map(|(at, _)| path.get(..at.max(1)));
        let is_followed = self.machine.platform != Platform::Windows;
        for folder in passed.chain(path.strip_suffix("/..")).filter(|folder| is_followed && !folder.is_empty()) {
            for found in self.locate(folder, cwd, Last::Follow, true) {
                if found.entry == Entry::Missing {
                    self.change(found, Change::Folder);
                }
            }
        }
    }

    pub(super) fn is_anchored(&self, path: &str, cwd: Option<&RealPath>) -> bool {
        cwd.is_some() || self.machine.platform.is_absolute(path)
    }

    /// Every place that a path may lead to by now.
    pub(super) fn locate(&mut self, path: &str, cwd: Option<&RealPath>, last: Last, changes: bool) -> Vec<Resolved> {
        if !self.spend(0) {
            return Vec::new();
        }
        let Some(found) = self.candidates(cwd, path, last) else {
            self.concern(Kind::Protected, Cause::Unresolvable, path);
            return Vec::new();
        };
        let is_uncertain =
            |found: &Resolved| found.via.iter().chain([&found.path]).any(|at| self.overlay.is_uncertain(at));
        let climbs_out =
            path.contains("..") && !(self.overlay.unpacked.is_empty() && self.overlay.checked_out.is_empty());
        if changes && (climbs_out || found.iter().any(is_uncertain)) {
            self.concern(Kind::Opaque, Cause::UncertainPath, path);
        }
        found
    }

    fn access_found(&mut self, access: Access, found: Resolved, is_match: bool) {
        let change = match access {
            Access::Read(extent) => return self.record(What::Read(found, extent)),
            Access::Mention => return self.record(What::Mention(found)),
            Access::Execute => {
                let subject = found.path.to_string();
                if found.entry == Entry::Special || self.may_have_changed(&found.path) {
                    self.run_unknown_code(&subject);
                } else {
                    self.concern(Kind::Opaque, Cause::RunsCode, &subject);
                }
                return self.record(What::Read(found, Extent::File));
            }
            Access::Write => Change::Content,
            Access::Overwrite => {
                if is_match && matches!(found.entry, Entry::File { .. }) {
                    self.concern(Kind::Destroy, Cause::OverwritesMatches, &found.path.to_string());
                }
                Change::Content
            }
            Access::Replace if matches!(found.entry, Entry::Link(_)) => Change::Replace { moved_from: None },
            Access::Replace => return,
            Access::MakeFolder => Change::Folder,
            Access::WriteTree | Access::Unpack => {
                if access == Access::Unpack || (found.entry == Entry::Folder && !self.is_plain_tree(&found.path)) {
                    self.concern(Kind::Opaque, Cause::UncertainPath, &found.path.to_string());
                }
                if access == Access::Unpack {
                    self.overlay.unpacked.insert(found.path.clone());
                }
                Change::Tree
            }
            Access::Remove | Access::RemoveTree | Access::RemoveEmpty => {
                let tree = access == Access::RemoveTree && !matches!(found.entry, Entry::File { .. } | Entry::Link(_));
                let loss = self.loss(&found, tree, is_match).filter(|_| access != Access::RemoveEmpty);
                Change::Remove { tree, loss }
            }
            Access::GitData => Change::GitData,
            Access::Checkout => Change::Checkout,
        };
        self.change(found, change);
    }

    pub(super) fn change(&mut self, found: Resolved, change: Change) {
        let (overlay, path) = (&mut self.overlay, found.path.clone());
        match change {
            Change::GitData => {}
            Change::Content if found.entry == Entry::Special => {}
            Change::Folder if found.entry == Entry::Folder => {}
            Change::Folder => _ = (overlay.made_folders.insert(path.clone()), overlay.written.insert(path)),
            Change::Content | Change::Tree | Change::Replace { .. } => _ = overlay.written.insert(path),
            Change::Remove { .. } => _ = overlay.removed.insert(path),
            Change::Checkout => _ = overlay.checked_out.insert(path),
        }
        self.record(What::Change(found, change));
    }

    fn loss(&self, found: &Resolved, tree: bool, is_match: bool) -> Option<Cause> {
        let Resolved { path, entry, .. } = found;
        if !tree && !is_match {
            return None;
        }
        if under(&self.overlay.moved, path).next().is_some() || covers(&self.overlay.moved, path) {
            return Some(Cause::RemovesMoved);
        }
        let is_made = under(&self.overlay.written, path).next().is_some() || covers(&self.overlay.unpacked, path);
        (*entry != Entry::Missing || !is_made).then_some(if is_match {
            Cause::RemovesMatches
        } else {
            Cause::RemovesTree
        })
    }

    /// Whether a tree is small and holds no link, through which a write could leave it.
    pub(super) fn is_plain_tree(&self, root: &RealPath) -> bool {
        let (mut folders, mut budget) = (vec![root.clone()], MAX_TREE_ENTRIES);
        while let Some(folder) = folders.pop() {
            let Some(children) = self.list(&folder, budget) else { return false };
            budget -= children.len();
            for child in children {
                match self.machine.resolver().resolve(Some(&folder), &child.name, Last::Keep) {
                    Ok(Resolved { entry: Entry::Folder, path, .. }) if child.name != ".git" => folders.push(path),
                    Ok(Resolved { entry: Entry::File { shared: false, .. }, .. }) => {}
                    _ => return false,
                }
            }
        }
        !self.overlay.links.iter().any(|link| link.at.is_under(root))
            && under(&self.overlay.unpacked, root).next().is_none()
    }

    /// Some paths under `root` are used. Which ones, and where a link among them leads, is not known.
    fn access_under(&mut self, access: Access, root: &str, names: &[String], cwd: Option<&RealPath>) {
        // One made-up path stands for all that have such a name.
        let example = |name: &String| Word::Match(format!("{root}/{}", name.replace('*', "x")));
        if access.removes() && !names.is_empty() && names.iter().all(|name| is_tool_output(name)) {
            return names.iter().for_each(|name| self.access(access, &example(name), cwd));
        }
        if matches!(access, Access::Read(_)) {
            let is_secret = |name: &&String| {
                [name.replace('*', ""), name.replace('*', "x")].iter().any(|name| is_credential_name(name))
            };
            names.iter().filter(is_secret).for_each(|name| self.concern(Kind::Secret, Cause::Credentials, name));
        }
        if access == Access::Overwrite {
            self.concern(Kind::Destroy, Cause::OverwritesMatches, root);
        }
        for found in self.locate(root, cwd, Last::Follow, access.changes()) {
            match access {
                Access::Read(_) if self.passes_over_secrets(&found.path, names) => {
                    self.record(What::Read(found, Extent::Visible))
                }
                Access::Read(_) => self.record(What::Read(found, Extent::Tree)),
                Access::Mention | Access::Execute => self.access_found(access, found, false),
                Access::RemoveEmpty => self.change(found, Change::Tree),
                Access::Remove | Access::RemoveTree => {
                    let loss = self.loss(&found, true, true);
                    self.change(found, Change::Remove { tree: true, loss });
                }
                _ => self.access_found(Access::Unpack, found, false),
            }
        }
    }

    /// Whether the wildcards leave out every secret at the top of a folder.
    fn passes_over_secrets(&self, folder: &RealPath, names: &[String]) -> bool {
        let is_taken = |child: &Child| {
            is_in_credential_place(&child.name)
                || (is_credential_name(&child.name) && names.iter().any(|name| matches(name, &child.name, true)))
        };
        !names.is_empty() && self.list(folder, MAX_TREE_ENTRIES).is_some_and(|children| !children.iter().any(is_taken))
    }

    fn access_unknown(&mut self, access: Access, word: &Word, cwd: Option<&RealPath>) {
        match access {
            Access::Execute => self.run_unknown_code(&word.to_string()),
            Access::Remove | Access::RemoveTree => self.concern(Kind::Destroy, Cause::WorstCase, &word.to_string()),
            Access::Overwrite if self.is_repeating && word.text().is_none() && word.prefix().is_empty() => {
                self.concern(Kind::Destroy, Cause::WorstCase, &word.to_string())
            }
            _ => {}
        }
        self.unknown_word(word);
        if matches!(access, Access::Read(_)) && (*word == Word::Many || self.is_repeating) {
            for (folder, cwd) in std::mem::take(&mut self.listed) {
                self.access(Access::Read(Extent::Tree), &Word::Known(folder), cwd.as_ref());
            }
        }
        // The name may be put together from, or picked among, any that the call spells.
        let text = self.text;
        if matches!(access, Access::Read(_) | Access::Execute)
            && let Some(secret) = *self.secret_in_text.get_or_init(|| secret_named_in(text))
        {
            self.concern(Kind::Secret, Cause::Credentials, secret);
        }
        // In a folder that is not known, the name alone says what is read.
        let is_secret =
            |path: &&str| path.rsplit('/').next().is_some_and(is_credential_name) || is_in_credential_place(path);
        if let Some(path) = word.text().filter(|_| !access.changes()).filter(is_secret) {
            self.concern(Kind::Secret, Cause::Credentials, path);
        }
        // The known start of the word may already say where it leads.
        let Word::One { prefix } = word else { return };
        match prefix.rsplit_once('/') {
            Some((folder, _)) if self.is_anchored(folder, None) => {
                self.access(if access.changes() { Access::Unpack } else { Access::Mention }, &folder.into(), None);
            }
            _ if access.changes() && !prefix.is_empty() && cwd.is_some() => {
                self.access(Access::Write, &Word::Known(word.to_string()), cwd);
            }
            _ => {}
        }
    }
}
