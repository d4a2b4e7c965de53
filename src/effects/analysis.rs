//! The recorder that front ends and program tables write to.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::overlay::Overlay;
use super::{Cause, Effect, Kind, Origin, What};
use crate::git::Sites;
use crate::machine::Machine;
use crate::paths::{self, Entry, Last, PlannedLink, RealPath};
use crate::shell::{Command, Word};

const MAX_NESTING: usize = 16;
const MAX_STEPS: usize = 2_000;
/// A unit of work is about one word expanded, or one command visited.
const MAX_WORK: usize = 50_000;
/// How deeply a front end may recurse, over all the shells that start each other.
const MAX_RECURSION: usize = 80;
const MAX_EFFECTS: usize = 10_000;
/// Directory entries that one call's wildcards and tree checks may look at, in all.
const MAX_LISTED: usize = 20_000;

pub struct Analysis<'a> {
    pub machine: &'a Machine,
    /// A background job lives and nothing confines this call, so a repository may change before git reads it.
    pub git_may_change: bool,
    /// The call's own text.
    pub text: &'a str,
    pub steps: Vec<Arc<Command>>,
    pub effects: Vec<Effect>,
    /// The names that this call has already followed along PATH.
    pub found_programs: Vec<String>,
    pub git: Rc<Sites>,
    /// Within [`Self::aside`], the package scripts that have been read so far.
    pub scripts_read: Option<Vec<String>>,
    /// The current command runs any number of times, so a word of unknown value may stand for many files.
    pub is_repeating: bool,
    pub(super) overlay: Overlay,
    /// The folders whose names, hidden ones too, the call has printed. Each is as spelled, with its working folder.
    pub(super) listed: Vec<(String, Option<RealPath>)>,
    pub(super) listing_budget: std::cell::Cell<usize>,
    pub(super) secret_in_text: std::cell::OnceCell<Option<&'a str>>,
    /// The sorted matches of each wildcard that had several.
    expansions: Vec<Vec<String>>,
    step: Option<usize>,
    origin: Origin,
    depth: usize,
    work: usize,
    recursion: usize,
    outer_span: Option<Range<usize>>,
    unordered: bool,
    downloads: bool,
    exhausted: bool,
}

impl<'a> Analysis<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        Self {
            machine,
            git_may_change: false,
            text: "",
            steps: Vec::new(),
            effects: Vec::new(),
            found_programs: Vec::new(),
            git: Rc::default(),
            scripts_read: None,
            is_repeating: false,
            overlay: Overlay::default(),
            listed: Vec::new(),
            listing_budget: MAX_LISTED.into(),
            secret_in_text: Default::default(),
            expansions: Vec::new(),
            step: None,
            origin: Origin::Program,
            depth: 0,
            work: 0,
            recursion: 0,
            outer_span: None,
            unordered: false,
            downloads: false,
            exhausted: false,
        }
    }

    /// Runs a front end. If its commands may overtake each other, runs it again over all that they may have changed.
    pub fn settle(&mut self, analyse: impl Fn(&mut Self)) {
        for _ in 0..MAX_NESTING {
            let before = (self.overlay.size(), self.downloads);
            analyse(self);
            if !self.unordered || self.exhausted || before == (self.overlay.size(), self.downloads) {
                return;
            }
            self.steps.clear();
            self.effects.clear();
            self.found_programs.clear();
            self.listed.clear();
            self.overlay.start_again();
            self.step = None;
        }
        self.give_up();
    }

    /// Says that commands may not run in the order recorded: a pipeline, a background job, a loop that is not unrolled.
    pub fn mark_unordered(&mut self) {
        self.unordered = true;
    }

    /// Starts a simple command. The effects that follow are its own.
    pub fn begin(&mut self, mut command: Command) -> Arc<Command> {
        if let Some(span) = &self.outer_span {
            command.span = span.clone();
        }
        self.charge(command.words.iter().map(|word| 16 + word.prefix().len()).sum::<usize>() / 32);
        let command = Arc::new(command);
        if self.steps.len() < MAX_STEPS {
            self.step = Some(self.steps.len());
            self.steps.push(Arc::clone(&command));
        } else {
            self.give_up();
        }
        command
    }

    /// Runs `inner` one level deeper, then returns to the current command. Past a limit it is skipped, and the call asks.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= MAX_NESTING || self.exhausted {
            self.give_up();
            return None;
        }
        let step = self.step;
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        self.step = step;
        Some(result)
    }

    /// As `nested`, for commands whose spans are not in the call's own text.
    pub fn within_text<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let span = self.step.and_then(|step| self.steps.get(step)).map(|command| command.span.clone());
        let outer = self.outer_span.replace(span.unwrap_or_default());
        let result = self.nested(inner);
        self.outer_span = outer;
        result
    }

    /// Runs `inner` on a record of its own, from which the caller takes what it wants.
    pub fn aside(&self, inner: impl FnOnce(&mut Self)) -> Self {
        let (depth, recursion, scripts_read) = (self.depth, self.recursion, Some(Vec::new()));
        let mut aside = Self { depth, recursion, scripts_read, git: Rc::clone(&self.git), ..Self::new(self.machine) };
        inner(&mut aside);
        aside
    }

    /// Attributes the effects of `inner` to another part of the command than its program.
    pub fn with_origin<T>(&mut self, origin: Origin, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.origin, origin);
        let result = inner(self);
        self.origin = outer;
        result
    }

    /// Whether a limit was passed. The call will ask, so front ends may stop.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Counts a front end's work toward the limit, and says whether it may go on.
    pub fn spend(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work > MAX_WORK || self.machine.disk.is_overdrawn() {
            self.give_up();
        }
        !self.exhausted
    }

    /// Counts work on words and paths toward the limit that it shares with the disk.
    pub(super) fn charge(&mut self, cost: usize) {
        if !self.machine.disk.spend(cost) {
            self.give_up();
        }
    }

    pub fn take_links(&mut self) -> Vec<PlannedLink> {
        std::mem::take(&mut self.overlay.links)
    }

    /// Every place that a path may lead to, with and without the links that the call may have made.
    pub(super) fn candidates(&self, cwd: Option<&RealPath>, path: &str, last: Last) -> Option<Vec<paths::Resolved>> {
        let found = self.machine.resolver().candidates(cwd, path, last, &self.overlay.links).ok()?;
        // Each folder on the way is compared with those links, and later with every place that matters.
        let cost = |at: &paths::Resolved| {
            let path = at.path.as_str();
            path.bytes().filter(|byte| *byte == b'/').count() * (path.len() + 4 * self.overlay.links.len()) / 512
        };
        self.machine.disk.spend(found.iter().map(cost).sum()).then_some(found)
    }

    /// Spends one unit of work to recurse one level. Unless that is refused, [`Self::ascend`] must follow.
    pub fn descend(&mut self) -> bool {
        if self.recursion >= MAX_RECURSION {
            self.give_up();
        }
        let may_go_on = self.spend(1);
        self.recursion += usize::from(may_go_on);
        may_go_on
    }

    pub fn ascend(&mut self) {
        self.recursion -= 1;
    }

    /// The command that starts what is being analysed. `None` for the call's own text.
    pub fn launcher(&self) -> Option<&Command> {
        self.steps.get(self.step.filter(|_| self.depth > 0)?).map(Arc::as_ref)
    }

    /// Records that a limit on nesting or expansion was passed.
    pub fn give_up(&mut self) {
        if !std::mem::replace(&mut self.exhausted, true) {
            let what = What::Concern { kind: Kind::Protected, cause: Cause::TooComplex, subject: String::new() };
            self.effects.push(Effect { what, step: None, origin: Origin::Call });
        }
    }

    pub fn record(&mut self, what: What) {
        if self.effects.len() < MAX_EFFECTS {
            self.effects.push(Effect { what, step: self.step, origin: self.origin });
        } else {
            self.give_up();
        }
    }

    pub fn concern(&mut self, kind: Kind, cause: Cause, subject: &str) {
        self.overlay.ran_unknown_code |= kind == Kind::Opaque;
        self.record(What::Concern { kind, cause, subject: subject.to_owned() });
    }

    /// A word whose value matters is not known.
    pub fn unknown_word(&mut self, word: &Word) {
        self.with_origin(Origin::Substitution, |this| {
            this.concern(Kind::Opaque, Cause::UnknownWord, &word.to_string())
        });
    }

    /// The call fetches something from the network.
    pub fn download(&mut self) {
        self.downloads = true;
    }

    /// Code whose text is not known runs. After a download, it may be what was downloaded.
    pub fn run_unknown_code(&mut self, subject: &str) {
        self.concern(Kind::Opaque, Cause::RunsCode, subject);
        if self.downloads {
            self.concern(Kind::System, Cause::RunsDownload, subject);
        }
    }

    /// The folders that changing to `path` may lead to, and whether the change surely succeeds. Empty if not known.
    pub fn folders(&self, path: &str, cwd: Option<&RealPath>) -> (Vec<RealPath>, bool) {
        let found = self.candidates(cwd, path, Last::Follow).unwrap_or_default();
        if found.iter().any(|found| self.overlay.is_uncertain(&found.path)) {
            return (Vec::new(), false);
        }
        let is_sure = match found.as_slice() {
            // Looking below the folder also shows that it can be entered.
            [only] => {
                only.entry == Entry::Folder
                    && !self.overlay.may_be_gone(only)
                    && self.machine.disk.entry(&only.path.join(".")) != Entry::Special
                    && (!path.contains("..") || self.is_folder(path, cwd))
            }
            _ => false,
        };
        (found.into_iter().map(|found| found.path).collect(), is_sure)
    }

    /// Whether an absolute path is a folder, or the call may have made it one.
    pub fn may_be_folder(&self, path: &str) -> bool {
        let is_folder = |at: &paths::Resolved| {
            at.entry == Entry::Folder
                || self.overlay.made_folders.contains(&at.path)
                || self.overlay.unpacked.contains(&at.path)
        };
        self.candidates(None, path, Last::Follow).is_some_and(|found| found.iter().any(is_folder))
    }

    /// Asks the kernel, which fails on `missing/..`.
    fn is_folder(&self, path: &str, cwd: Option<&RealPath>) -> bool {
        let path =
            cwd.filter(|_| !self.machine.platform.is_absolute(path)).map_or_else(|| path.into(), |cwd| cwd.join(path));
        self.machine.disk.entry(&format!("{path}/.")) == Entry::Folder
    }

    /// A wildcard's matches, among the files on disk and those that the call may have made. The pattern is written with
    /// `/` and escapes with a backslash; see [`paths::expand`] for `loose`. `None` if they cannot be known.
    pub fn glob(&mut self, pattern: &str, cwd: Option<&RealPath>, loose: bool) -> Option<Vec<String>> {
        let is_too_large = std::cell::Cell::new(false);
        let longest_part = pattern.split('/').map(str::len).max().unwrap_or_default();
        let found = paths::expand(pattern, cwd, self.machine.platform, loose, |folder, limit| {
            let mut names = Vec::new();
            for folder in self.candidates(None, folder, Last::Follow)? {
                let children = self.list(&folder.path, limit);
                is_too_large.set(children.is_none());
                names.extend(children?.into_iter().map(|child| child.name));
                names.extend(self.overlay.names_in(&folder.path)?);
            }
            // At worst, each part of the pattern is tried at each place in a name.
            let matching = names.iter().map(|name| 256 + name.len() * longest_part).sum::<usize>() / 1024;
            self.machine.disk.spend(matching).then_some(names)
        });
        if is_too_large.get() || self.machine.disk.is_overdrawn() {
            self.give_up();
        }
        self.expansions.extend(found.iter().filter(|matches| matches.len() > 1).cloned());
        found
    }

    /// Whether two words are matches of one wildcard. The locale orders those, so either may stand in the other's place.
    pub fn may_swap(&self, one: &Word, other: &Word) -> bool {
        let (Word::Match(one), Word::Match(other)) = (one, other) else { return false };
        let has_both = |matches: &Vec<String>| [one, other].iter().all(|word| matches.binary_search(word).is_ok());
        one != other && self.expansions.iter().any(has_both)
    }

    /// The commands so far that write the file at `path`.
    pub fn writers(&self, path: &str, cwd: Option<&RealPath>) -> Vec<Arc<Command>> {
        if !self.has_changed_anything() {
            return Vec::new();
        }
        let Ok(file) = self.machine.resolver().resolve(cwd, path, Last::Follow) else { return Vec::new() };
        let writes = |effect: &&Effect| matches!(&effect.what, What::Change(found, _) if found.path == file.path);
        self.effects.iter().filter(writes).filter_map(|effect| self.steps.get(effect.step?).cloned()).collect()
    }

    pub(super) fn list(&self, folder: &RealPath, limit: usize) -> Option<Vec<paths::Child>> {
        let budget = self.listing_budget.get();
        let children = self.machine.disk.list(folder.as_str(), limit.min(budget.checked_sub(1)?));
        self.listing_budget.set(budget.saturating_sub(children.as_ref().map_or(limit, Vec::len) + 1));
        children
    }

    /// Whether the call may have written or replaced `path` by now.
    pub fn may_have_changed(&self, path: &RealPath) -> bool {
        self.overlay.may_have_changed(path)
    }

    pub fn may_have_removed(&self, path: &RealPath) -> bool {
        super::overlay::covers(&self.overlay.removed, path)
    }

    pub fn has_changed_anything(&self) -> bool {
        self.overlay.size() > 0
    }
}
