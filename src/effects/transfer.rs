//! Records copies, moves and new links, which use two paths together.

use super::{Access, Analysis, Cause, Change, Extent, Kind, What};
use crate::paths::{Entry, Last, PlannedLink, RealPath, Resolved};
use crate::shell::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Copy,
    CopyTree,
    Move,
    Symlink,
    Hardlink,
}

/// Where a source lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Inside the destination if that is a folder, and otherwise at it.
    Either,
    Inside,
    Exact,
}

impl Analysis<'_> {
    pub fn transfer(
        &mut self,
        how: Transfer,
        sources: &[&Word],
        destination: &Word,
        placement: Placement,
        cwd: Option<&RealPath>,
    ) {
        let placement = if sources.len() > 1 && placement == Placement::Either { Placement::Inside } else { placement };
        if let (Word::Match(name), Some(Word::Match(_)), Placement::Inside) = (destination, sources.last(), placement) {
            // The locale decides which match comes last.
            self.concern(Kind::Opaque, Cause::UncertainPath, name);
        }
        let into = destination.text().filter(|path| self.is_anchored(path, cwd));
        if how == Transfer::Copy && matches!(destination, Word::Match(_) | Word::Under { .. }) {
            self.access(Access::Overwrite, destination, cwd);
        }
        for source in sources {
            let from = source.text().filter(|path| self.is_anchored(path, cwd) && !self.is_for_program_to_expand(path));
            if let Some((from, into)) = from.zip(into) {
                for to in self.landing_places(how, from, into, placement, cwd) {
                    self.transfer_one(how, from, &to, cwd);
                }
                continue;
            }
            match how {
                Transfer::Copy | Transfer::CopyTree => self.access(Access::Read(Extent::Tree), source, cwd),
                // Unknown names may collide, or land where they are lost.
                Transfer::Move => {
                    self.concern(Kind::Destroy, Cause::WorstCase, &source.to_string());
                    self.access(Access::Unpack, source, cwd);
                }
                Transfer::Hardlink => self.access(Access::Write, source, cwd),
                Transfer::Symlink => {}
            }
            self.access(Access::Unpack, destination, cwd);
        }
    }

    fn landing_places(
        &mut self,
        how: Transfer,
        from: &str,
        into: &str,
        placement: Placement,
        cwd: Option<&RealPath>,
    ) -> Vec<String> {
        let is_separator = |character| self.machine.platform.is_separator(character);
        let name = from.trim_end_matches(is_separator).rsplit(is_separator).next().unwrap_or_default();
        let inside = format!("{into}/{}", if name == ".." { "." } else { name });
        // BSD cp and rsync copy the content of `folder/`, not the folder.
        let spills = how == Transfer::CopyTree && from.ends_with(is_separator);
        let (may_be_folder, may_be_other) = match placement {
            Placement::Inside => (true, spills),
            Placement::Exact => (false, true),
            Placement::Either => {
                let found = self.locate(into, cwd, Last::Follow, false);
                // A folder that the call makes may not be made after all, and a link then takes its name.
                let is_planned =
                    found.iter().any(|at| at.entry != Entry::Folder && self.overlay.made_folders.contains(&at.path));
                if is_planned && how != Transfer::Symlink {
                    self.carry_links(from, into, cwd);
                }
                let is_folder =
                    |at: &Resolved| at.entry == Entry::Folder || self.overlay.made_folders.contains(&at.path);
                let may_change = |at: &Resolved| !is_folder(at) && self.overlay.unpacked.contains(&at.path);
                // `ln -n` replaces a link to a folder.
                let is_replaced = |at: &Resolved| how == Transfer::Symlink && (is_planned || !at.via.is_empty());
                let is_gone = |at: &Resolved| {
                    super::overlay::covers(&self.overlay.removed, &at.path)
                        || at.via.iter().any(|link| self.overlay.removed.contains(link))
                };
                (
                    found.iter().any(|at| is_folder(at) || may_change(at)),
                    spills || found.iter().any(|at| !is_folder(at) || is_replaced(at) || is_gone(at)),
                )
            }
        };
        [may_be_folder.then_some(inside), may_be_other.then(|| into.to_owned())].into_iter().flatten().collect()
    }

    fn transfer_one(&mut self, how: Transfer, from: &str, to: &str, cwd: Option<&RealPath>) {
        if matches!(how, Transfer::Copy | Transfer::CopyTree | Transfer::Hardlink) {
            // install, rsync and `ln -f` put a file in the place of a link, where cp writes through it.
            self.access(Access::Replace, &to.into(), cwd);
        }
        match how {
            Transfer::Copy => {
                self.access(Access::Read(Extent::File), &from.into(), cwd);
                self.carry_links(from, to, cwd);
                self.access(Access::Write, &to.into(), cwd);
            }
            Transfer::CopyTree => {
                self.access(Access::Read(Extent::Tree), &from.into(), cwd);
                self.access(Access::WriteTree, &to.into(), cwd);
                self.carry_links(from, to, cwd);
            }
            Transfer::Move => self.move_one(from, to, cwd),
            Transfer::Hardlink => {
                // The new name reads and writes the same file.
                self.access(Access::Read(Extent::Tree), &from.into(), cwd);
                self.access(Access::WriteTree, &from.into(), cwd);
                self.access(Access::WriteTree, &to.into(), cwd);
                self.carry_links(from, to, cwd);
            }
            Transfer::Symlink => {
                for at in self.locate(to, cwd, Last::Keep, true) {
                    // `ln -r` reads the target from the working folder.
                    let from_here = cwd.filter(|_| !self.machine.platform.is_absolute(from)).map(|cwd| cwd.join(from));
                    for target in from_here.into_iter().chain([from.to_owned()]) {
                        self.overlay.add_link(PlannedLink { at: at.path.clone(), target });
                    }
                    self.change(at, Change::Replace { moved_from: None });
                }
            }
        }
    }

    fn move_one(&mut self, from: &str, to: &str, cwd: Option<&RealPath>) {
        let (sources, targets) = (self.locate(from, cwd, Last::Keep, true), self.locate(to, cwd, Last::Keep, true));
        self.carry_links(from, to, cwd);
        for source in sources {
            for target in &targets {
                if !self.overlay.moved.insert(target.path.clone()) {
                    self.concern(Kind::Destroy, Cause::RemovesMoved, &target.path.to_string());
                }
                self.change(target.clone(), Change::Replace { moved_from: Some(source.path.clone()) });
            }
            // Under a new name, a secret would no longer be recognised.
            self.record(What::Read(source.clone(), Extent::Visible));
            let tree = !matches!(source.entry, Entry::File { .. } | Entry::Link(_));
            self.change(source, Change::Remove { tree, loss: None });
        }
    }

    /// A link that is copied or moved is a link at its new place, and a tree takes unknown links with it.
    fn carry_links(&mut self, from: &str, to: &str, cwd: Option<&RealPath>) {
        for source in self.locate(from, cwd, Last::Keep, false) {
            let planned =
                self.overlay.links.iter().filter(|link| link.at == source.path).map(|link| link.target.clone());
            let on_disk = if let Entry::Link(target) = &source.entry { Some(target.clone()) } else { None };
            let targets: Vec<String> = planned.chain(on_disk).collect();
            let is_uncertain = self.overlay.is_uncertain(&source.path);
            let is_made =
                self.overlay.made_folders.contains(&source.path) || self.overlay.unpacked.contains(&source.path);
            let is_tree = is_uncertain || is_made || matches!(source.entry, Entry::Folder | Entry::Link(_));
            if targets.is_empty() && !is_tree {
                continue;
            }
            if is_uncertain {
                self.concern(Kind::Opaque, Cause::UncertainPath, from);
            }
            for at in self.locate(to, cwd, Last::Keep, false) {
                self.overlay.unpacked.insert(at.path.clone());
                for target in &targets {
                    self.overlay.add_link(PlannedLink { at: at.path.clone(), target: target.clone() });
                    self.change(at.clone(), Change::Replace { moved_from: None });
                }
            }
        }
    }
}
