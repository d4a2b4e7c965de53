//! The current location, which is PowerShell's own and not the process's working folder.

use super::Shell;
use super::providers::{Target, normalised};
use super::state::Slot;
use super::value::{Found, Value};
use crate::effects::{Access, Cause, Kind};
use crate::paths::RealPath;
use crate::shell::Word;

/// The most places that the shell may be in before its location counts as unknown.
const MAX_LOCATIONS: usize = 8;

impl Shell<'_, '_> {
    fn location(&self) -> Value {
        self.session.state.get(&Slot::Location).cloned().unwrap_or(Value::Data)
    }

    /// `$PWD`
    pub(super) fn location_value(&self) -> Value {
        match self.location() {
            Value::Text(path) => Value::Location(self.spelled(&path)),
            _ => Value::Record,
        }
    }

    /// The home folder as the environment spells it.
    pub(super) fn home(&self) -> Option<String> {
        let name = if self.is_windows() { "USERPROFILE" } else { "HOME" };
        let is_changed = |assignment: &crate::shell::Assignment| assignment.name.eq_ignore_ascii_case(name);
        let home = self.analysis.machine.variable(name).filter(|_| !self.assignments().iter().any(is_changed))?;
        Some(if self.is_windows() { home.replace('\\', "/") } else { home.to_owned() })
    }

    /// A path as PowerShell prints it.
    pub(super) fn spelled(&self, path: &str) -> String {
        if self.is_windows() { path.replace('/', "\\") } else { path.to_owned() }
    }

    /// Each place that the shell may be in, as PowerShell spells it. `None` stands for one that is not known.
    pub(super) fn locations(&self) -> Vec<Option<String>> {
        self.location().leaves().into_iter().map(|leaf| leaf.text().map(Into::into)).collect()
    }

    /// The real folders that a program may start in from `location`.
    pub(super) fn folders_at(&self, location: Option<&str>) -> Vec<Option<RealPath>> {
        let start = self.session.context.cwd.as_ref();
        match location {
            Some(path) if start.is_some_and(|start| start.as_str() == path) => vec![start.cloned()],
            Some(path) => match self.analysis.folders(path, None) {
                (folders, _) if folders.is_empty() => vec![None],
                (folders, _) => folders.into_iter().map(Some).collect(),
            },
            None => vec![None],
        }
    }

    pub(super) fn folders(&self) -> Vec<Option<RealPath>> {
        self.locations().iter().flat_map(|location| self.folders_at(location.as_deref())).collect()
    }

    /// Changes the location. If that fails, PowerShell reports it and carries on from where it was.
    pub(super) fn enter(&mut self, path: &Value, is_literal: bool) {
        // `-` and `+` step through the history of locations.
        let is_history = matches!(path.text().as_deref(), Some("-" | "+"));
        let path = if is_history { &Value::Data } else { path };
        let targets = self.targets(&self.as_arguments(path), is_literal);
        self.look_at(targets.iter().find(|target| matches!(target, Target::Files(_))).cloned().as_slice());
        let (mut places, mut is_sure) = (Vec::new(), matches!(path, Value::Text(_) | Value::Location(_)));
        for target in &targets {
            if matches!(target, Target::Registry(_) | Target::System) {
                self.analysis.concern(Kind::System, Cause::SystemPlace, &path.word().to_string());
            }
            let words = if let Target::Files(found) = target { self.expand(found) } else { vec![Word::UNKNOWN] };
            is_sure &= matches!(target, Target::Files(Found::At(_)));
            for word in words {
                is_sure &= word.text().is_some_and(|path| self.analysis.folders(path, None).1);
                places.push(word.text().map_or(Value::Data, |path| Value::Text(path.to_owned())));
            }
        }
        if !is_sure || places.is_empty() {
            places.push(self.location());
        }
        if path.text().is_none_or(|text| text.is_empty()) {
            // With no value, the location becomes the home folder.
            places.push(self.home().map_or(Value::Data, Value::Text));
        }
        let place = places.into_iter().reduce(Value::or).filter(|place| place.leaves().len() <= MAX_LOCATIONS);
        self.session.state.set(Slot::Location, place.unwrap_or(Value::Data));
    }

    pub(super) fn push_location(&mut self) {
        let stack = match self.session.state.get(&Slot::LocationStack) {
            Some(Value::List(below)) => Value::List([below.as_slice(), &[self.location()]].concat()).bounded(),
            _ => Value::Data,
        };
        self.session.state.set(Slot::LocationStack, stack);
    }

    pub(super) fn pop_location(&mut self) {
        let stack = self.session.state.get(&Slot::LocationStack).cloned().unwrap_or(Value::Data);
        let Value::List(mut stack) = stack else {
            return self.session.state.set(Slot::Location, Value::any([self.location(), stack]));
        };
        if let Some(top) = stack.pop() {
            let is_there = |leaf: &&Value| {
                let is_start = |path: &str| self.session.context.cwd.as_ref().is_some_and(|cwd| cwd.as_str() == path);
                leaf.text().is_some_and(|path| {
                    self.analysis.folders(&path, None).1 || is_start(&path) && !self.analysis.has_changed_anything()
                })
            };
            let place = if top.leaves().iter().all(is_there) { top } else { top.or(self.location()) };
            self.session.state.set(Slot::Location, place);
            self.session.state.set(Slot::LocationStack, Value::List(stack));
        }
    }

    /// The words for a path that .NET is given. It knows no wildcards, drives or `~`, and starts from the process's folder.
    pub(super) fn process_words(&mut self, value: &Value) -> Vec<Word> {
        let mut words = Vec::new();
        for leaf in self.as_arguments(value).leaves() {
            match (leaf, leaf.text()) {
                (Value::Items(found) | Value::Paths(found), _) => words.extend(self.expand(found)),
                (_, Some(path)) if !self.is_windows() && !path.is_empty() => {
                    let cwd = self.session.context.cwd.as_ref();
                    let whole =
                        if path.starts_with('/') { Some(path.into_owned()) } else { cwd.map(|cwd| cwd.join(&path)) };
                    words.push(whole.map_or(Word::UNKNOWN, |path| Word::Known(normalised(&path, false))));
                }
                _ => words.push(leaf.word()),
            }
        }
        // A list given for one path is joined into one text, and several texts may be a list.
        let is_text = |leaf: &&Value| matches!(leaf, Value::Text(_) | Value::Location(_));
        if matches!(value, Value::Any(members) if members.iter().filter(is_text).count() > 1) {
            words.push(Word::UNKNOWN);
        }
        if matches!(value, Value::List(_)) { vec![Word::UNKNOWN] } else { words }
    }

    pub(super) fn use_process_path(&mut self, access: Access, value: &Value) {
        let mut words = self.process_words(value);
        // Whole paths that are joined lead through folders that do not exist, and this makes them.
        let is_one = matches!(value, Value::Items(Found::At(_)) | Value::Paths(Found::At(_))) || value.is_exact();
        if access == Access::MakeFolder && !is_one {
            words.push(Word::UNKNOWN);
        }
        for word in words {
            self.analysis.access(access, &word, self.session.context.cwd.as_ref());
        }
    }
}
