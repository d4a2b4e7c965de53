//! Follows a path's text through links to the place that the kernel would reach.

use std::borrow::Cow;

use super::{Disk, Entry, Platform, RealPath, windows};

const MAX_LINKS: usize = 40;
const MAX_PATH_BYTES: usize = 4096;

/// A link loop, an over-long or malformed path, or one whose meaning depends on the process that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unresolvable;

/// What to do if the last component is a link. A trailing slash always follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Last {
    Follow,
    Keep,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resolved {
    pub path: RealPath,
    pub entry: Entry,
    /// The links followed on the way. Their own names may say what the target is, as `.env` does.
    pub via: Vec<RealPath>,
}

impl Resolved {
    /// A name in this folder whose `entry` is known, and is no link.
    pub fn child(&self, name: &str, entry: Entry) -> Self {
        Self { path: RealPath(self.path.join(name)), entry, via: self.via.clone() }
    }
}

/// A link that may exist by the time the path is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedLink {
    pub at: RealPath,
    pub target: String,
}

#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub disk: &'a dyn Disk,
    pub platform: Platform,
    pub shares: &'a windows::Shares,
}

/// A resolution under way.
#[derive(Clone)]
struct Walk<'a> {
    at: Resolved,
    /// The names to visit, joined by `/`, of which the first `done` bytes are visited.
    names: Cow<'a, str>,
    done: usize,
}

/// What all the walks for one path share.
struct Search<'a> {
    follows_last: bool,
    planned: &'a [PlannedLink],
    branches: Vec<Walk<'a>>,
    links: usize,
}

impl<'a> Resolver<'a> {
    /// Resolves an absolute path, following every link.
    pub fn absolute(self, path: &str) -> Result<Resolved, Unresolvable> {
        self.resolve(None, path, Last::Follow)
    }

    /// Resolves `path` on the disk as it is. A relative path needs a `base`.
    pub fn resolve(self, base: Option<&RealPath>, path: &str, last: Last) -> Result<Resolved, Unresolvable> {
        self.walk(self.start(base, path)?, &mut self.search(path, last, &[]))
    }

    /// Every place that `path` may lead to, with and without each planned link.
    pub fn candidates(
        self,
        base: Option<&RealPath>,
        path: &'a str,
        last: Last,
        planned: &[PlannedLink],
    ) -> Result<Vec<Resolved>, Unresolvable> {
        let mut search = self.search(path, last, planned);
        let mut found = vec![self.walk(self.start(base, path)?, &mut search)?];
        while let Some(branch) = search.branches.pop() {
            found.push(self.walk(branch, &mut search)?);
        }
        Ok(found)
    }

    fn search<'t>(self, path: &str, last: Last, planned: &'t [PlannedLink]) -> Search<'t> {
        let follows_last = last == Last::Follow || path.ends_with(|end| self.platform.is_separator(end));
        Search { follows_last, planned, branches: Vec::new(), links: 0 }
    }

    fn start<'t>(self, base: Option<&RealPath>, path: &'t str) -> Result<Walk<'t>, Unresolvable> {
        let (path, names) = self.split(base, path)?;
        Ok(Walk { at: Resolved { path, entry: Entry::Folder, via: Vec::new() }, names, done: 0 })
    }

    fn walk<'t>(self, mut walk: Walk<'t>, search: &mut Search<'t>) -> Result<Resolved, Unresolvable> {
        let mut may_leap = search.planned.is_empty() && self.platform == Platform::Linux;
        while let Some(rest) = walk.names.get(walk.done..).filter(|rest| !rest.is_empty()) {
            // A relative path often ends at its first name, which one plain look shows more cheaply.
            if walk.done > 0
                && std::mem::take(&mut may_leap)
                && let Some((path, entry)) = self.leap(&walk.at, rest)
            {
                return Ok(Resolved { path, entry, ..walk.at });
            }
            let (name, later) = rest.split_at(rest.bytes().position(|byte| byte == b'/').unwrap_or(rest.len()));
            let slashes = later.bytes().take_while(|byte| *byte == b'/').count();
            walk.done += name.len() + slashes;
            if name.is_empty() {
                continue;
            }
            self.step(&mut walk.at, name)?;
            if slashes == later.len() && !search.follows_last {
                break;
            }
            for link in search.planned.iter().filter(|link| self.is_same_name(&link.at, &walk.at.path)) {
                let mut branch = walk.clone();
                self.follow(&mut branch, &link.target, &mut search.links)?;
                search.branches.push(branch);
            }
            if let Entry::Link(target) = &mut walk.at.entry {
                let target = std::mem::take(target);
                self.follow(&mut walk, &target, &mut search.links)?;
            }
        }
        Ok(walk.at)
    }

    /// Passes several names in one step, if they are spelled as they really are.
    fn leap(self, from: &Resolved, names: &str) -> Option<(RealPath, Entry)> {
        let names = names.strip_suffix('/').unwrap_or(names);
        let mut parts = names.as_bytes().split(|byte| *byte == b'/');
        let count = parts.try_fold(0, |count, name| (!matches!(name, b"" | b"." | b"..")).then_some(count + 1))?;
        let path = (count > 2 && from.entry == Entry::Folder).then(|| RealPath(from.path.join(names)))?;
        let is_plain = !path.0.starts_with("/proc/") && !path.0.starts_with("/dev/");
        let entry = is_plain.then(|| self.disk.entry_without_links(&path.0))??;
        Some((path, entry))
    }

    /// False for a Windows path on a network share that the user has not named.
    pub fn may_visit(self, path: &str) -> bool {
        self.shares.allows(path)
    }

    /// A name that is not on the disk yet has no stored case to compare by.
    fn is_same_name(self, one: &RealPath, other: &RealPath) -> bool {
        one == other || (self.platform != Platform::Linux && one.0.to_lowercase() == other.0.to_lowercase())
    }

    fn split<'t>(self, base: Option<&RealPath>, path: &'t str) -> Result<(RealPath, Cow<'t, str>), Unresolvable> {
        if path.len() > MAX_PATH_BYTES || path.contains('\0') {
            return Err(Unresolvable);
        }
        if self.platform == Platform::Windows {
            let (mut start, mut names) = windows::split(base, path)?;
            if let Some(folder) = self.disk.substituted_drive(start.as_str()) {
                let (root, above) = windows::split(None, &folder)?;
                (start, names) = (root, [above, names].concat());
            }
            if !self.may_visit(start.as_str()) {
                return Err(Unresolvable);
            }
            return Ok((start, names.join("/").into()));
        }
        let from = if path.starts_with('/') { "/" } else { base.ok_or(Unresolvable)?.as_str() };
        let mut start = String::with_capacity(from.len() + path.len() + 1);
        start.push_str(from);
        Ok((RealPath(start), path.into()))
    }

    fn step(self, at: &mut Resolved, name: &str) -> Result<(), Unresolvable> {
        let Resolved { path, entry, .. } = at;
        match name {
            "." => {}
            _ if is_descriptor(path) => return Err(Unresolvable),
            ".." if is_per_process(path) => return Err(Unresolvable),
            ".." => {
                path.pop();
                *entry = self.disk.entry(path.as_str());
            }
            _ => {
                path.push(name);
                if is_per_process(path) {
                    *entry = Entry::Special;
                } else if *entry != Entry::Missing {
                    *entry = self.disk.entry(path.as_str());
                    self.respell(path, entry)?;
                }
                // It may be a second name for a link, or for something that the call is about to make.
                if self.platform == Platform::Windows
                    && windows::looks_short(path.name())
                    && !matches!(entry, Entry::File { .. } | Entry::Folder)
                {
                    return Err(Unresolvable);
                }
            }
        }
        Ok(())
    }

    fn respell(self, path: &mut RealPath, entry: &Entry) -> Result<(), Unresolvable> {
        if self.platform == Platform::Linux || !matches!(entry, Entry::File { .. } | Entry::Folder) {
            return Ok(());
        }
        let Some(name) = self.disk.true_name(path.as_str()) else {
            let may_be_alias = self.platform == Platform::Windows && windows::looks_short(path.name());
            return if may_be_alias { Err(Unresolvable) } else { Ok(()) };
        };
        let differs_in_case_only = name.eq_ignore_ascii_case(path.name());
        path.pop();
        path.push(&name);
        // A redirection that does not show as a link gives the name of its target, which lies in another folder.
        if differs_in_case_only || self.disk.entry(path.as_str()) == *entry { Ok(()) } else { Err(Unresolvable) }
    }

    fn follow(self, walk: &mut Walk, target: &str, links: &mut usize) -> Result<(), Unresolvable> {
        *links += 1;
        if *links > MAX_LINKS {
            return Err(Unresolvable);
        }
        let (start, names) = self.split(walk.at.path.parent().as_ref(), target)?;
        let later = walk.names.get(std::mem::take(&mut walk.done)..).unwrap_or_default();
        walk.names = [&names, "/", later].concat().into();
        walk.at.via.push(std::mem::replace(&mut walk.at.path, start));
        walk.at.entry = Entry::Folder;
        Ok(())
    }
}

/// Links here lead elsewhere for the command than for us, so they are never followed.
fn is_per_process(path: &RealPath) -> bool {
    path.0.starts_with("/proc/") || path.0 == "/dev/fd" || is_descriptor(path)
}

fn is_descriptor(path: &RealPath) -> bool {
    path.0.starts_with("/dev/fd/") || matches!(path.as_str(), "/dev/stdin" | "/dev/stdout" | "/dev/stderr")
}
