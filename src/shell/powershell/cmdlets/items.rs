//! Cmdlets that find files or work out paths, whose results later commands may use.

use super::Use;
use super::schema::Handler;
use crate::paths::Entry;
use crate::shell::powershell::Shell;
use crate::shell::powershell::providers::{Target, escaped, has_wildcard};
use crate::shell::powershell::state::Slot;
use crate::shell::powershell::value::{Found, Value};

pub(super) fn found(targets: &[Target], wrap: fn(Found) -> Value) -> Value {
    Value::any(targets.iter().map(|target| match target {
        Target::Files(found) => wrap(found.clone()),
        Target::Unknown(_) => wrap(Found::Anywhere),
        Target::Environment(_) => Value::Record,
        _ => Value::Object,
    }))
}

/// A pattern that covers what `-Filter` lets through. Windows also tries it on 8.3 names, whose endings are cut short.
fn filter_pattern(usage: &Use) -> String {
    let is_simple = |filter: &String| {
        filter.chars().all(|c| c.is_alphanumeric() || "*._- ".contains(c))
            && !filter.trim_end_matches('*').ends_with(['.', ' '])
    };
    usage.text("Filter").filter(is_simple).unwrap_or_default().trim_end_matches('*').to_owned() + "*"
}

fn parent(path: &str) -> String {
    path.rsplit_once('/').map_or_else(String::new, |(parent, _)| format!("{parent}/"))
}

impl Shell<'_, '_> {
    /// What is at a path now, unless the call may have changed that.
    pub(super) fn settled_entry(&self, path: &str) -> Option<Entry> {
        let found = self.analysis.machine.resolver().absolute(path).ok()?;
        let is_changed = found.via.iter().chain([&found.path]).any(|path| self.analysis.may_have_changed(path));
        (!is_changed).then_some(found.entry)
    }

    pub(super) fn children(&mut self, usage: &Use) -> Value {
        let mut targets = usage.targets.clone();
        let path = usage.bound.get("Path").or(usage.input.as_ref());
        // With no path, or an empty one, it lists the location.
        if path.is_none_or(|path| path.text().map_or(matches!(path, Value::Any(_)), |text| text.is_empty())) {
            targets.extend(self.targets(&Value::Text(".".to_owned()), true));
        }
        if usage.bound.get("Name").is_some() {
            return if usage.bound.get("Name") == Some(&Value::Flag(true)) { Value::Data } else { Value::Object };
        }
        if usage.bound.has("FollowSymlink") {
            return Value::Items(Found::Anywhere);
        }
        let listed: Vec<Target> = targets.iter().flat_map(|target| self.listed(target, usage)).collect();
        found(&listed, Value::Items)
    }

    fn listed(&mut self, target: &Target, usage: &Use) -> Vec<Target> {
        let Target::Files(start) = target else { return vec![target.clone()] };
        let recurses = usage.bound.has("Recurse") || usage.bound.has("Depth");
        let is_narrowed = ["Filter", "Include", "Exclude"].iter().any(|name| usage.bound.has(name));
        let found = match start {
            Found::At(path) => {
                let within = format!("{}/{}", escaped(path.trim_end_matches('/')), filter_pattern(usage));
                let within = if recurses { Found::Under(path.clone()) } else { Found::Matching(within) };
                match self.analysis.folders(path, None) {
                    (_, true) => vec![within],
                    // A last name that is no folder is searched for, below the folder before it.
                    _ if recurses => vec![within, Found::Under(parent(path))],
                    _ => vec![within, start.clone()],
                }
            }
            Found::Matching(pattern) if recurses || is_narrowed => {
                let above = parent(pattern);
                let above = if has_wildcard(&above) { Found::Matching(above) } else { Found::At(above) };
                let roots = [self.expand(&above), self.expand(start)].concat();
                let is_folder = |path: &&str| {
                    path.ends_with('/')
                        || !matches!(self.settled_entry(path), Some(Entry::File { .. } | Entry::Missing))
                };
                match roots.iter().map(|word| word.text()).collect::<Option<Vec<_>>>() {
                    Some(roots) => {
                        roots.into_iter().filter(is_folder).map(|root| Found::Under(root.to_owned())).collect()
                    }
                    None => vec![Found::Anywhere],
                }
            }
            // A piped folder is listed in turn.
            Found::Matching(pattern) => vec![start.clone(), Found::Matching(format!("{pattern}/*"))]
                .into_iter()
                .take(if usage.bound.get("Path").is_some_and(Value::is_exact) { 1 } else { 2 })
                .collect(),
            Found::Under(_) | Found::Anywhere => vec![start.clone()],
        };
        found.into_iter().map(Target::Files).collect()
    }

    pub(super) fn resolve(&mut self, usage: &Use) -> Value {
        let is_one = usage.bound.get("Path").is_some_and(|path| matches!(path, Value::Text(_) | Value::Location(_)));
        match usage.targets.as_slice() {
            _ if usage.bound.has("Relative") => Value::Data,
            [Target::Files(Found::At(path))]
                if is_one && matches!(self.settled_entry(path), Some(Entry::Folder | Entry::File { .. })) =>
            {
                if usage.cmdlet.name == "Convert-Path" {
                    Value::Text(self.spelled(path))
                } else {
                    Value::Location(self.spelled(path))
                }
            }
            targets => found(targets, Value::Paths),
        }
    }

    /// Whether path cmdlets treat this as plain text. They fail on a drive that does not exist.
    fn is_plain_path(&self, path: &str) -> bool {
        let is_drive = || {
            self.is_windows()
                && path.get(1..3).is_some_and(|it| it == ":\\" || it == ":/")
                && self.settled_entry(path.get(..3).unwrap_or_default()) == Some(Entry::Folder)
        };
        let slashed = path.replace('\\', "/");
        !path.is_empty()
            && !slashed.contains("//")
            && !path.starts_with('~')
            && (!path.contains(':') || is_drive() && path.matches(':').count() == 1)
    }

    pub(super) fn join(&mut self, usage: &Use) -> Value {
        let parts = ["Path", "ChildPath", "AdditionalChildPath"].map(|name| usage.bound.get(name));
        let [Some(parent), Some(child), more] = parts else { return Value::Data };
        if usage.bound.has("Resolve") || usage.input.is_some() {
            self.look_at(&self.targets(&Value::any([parent.clone()]).or_if(usage.input.clone()), false));
            return Value::Data;
        }
        let children: Vec<&Value> =
            std::iter::once(child).chain(more.map(Value::elements).unwrap_or_default()).collect();
        let joined = |parent: &Value| children.iter().fold(parent.clone(), |parent, child| self.joined(&parent, child));
        match parent {
            Value::List(_) | Value::Any(_) => Value::any(parent.elements().iter().map(joined)),
            // Windows PowerShell takes only two parts.
            _ if more.is_some() && self.is_windows() => Value::any([joined(parent)]),
            _ => joined(parent),
        }
    }

    fn joined(&self, parent: &Value, child: &Value) -> Value {
        let slashed = |text: &str| text.replace('\\', "/");
        match (parent, child) {
            (Value::Text(parent) | Value::Location(parent), _) if self.is_plain_path(parent) => {
                let start = Value::Text(self.spelled(&format!("{}/", slashed(parent).trim_end_matches('/'))));
                match child {
                    Value::Text(child)
                        if !child.is_empty() && !slashed(child).contains("//") && !child.contains(':') =>
                    {
                        start.append(&Value::Text(self.spelled(slashed(child).trim_start_matches('/'))))
                    }
                    _ => start.append(&Value::Data),
                }
            }
            (Value::Text(start) | Value::Partial(start), _) => Value::Partial(start.clone()),
            (Value::Paths(Found::At(root) | Found::Under(root) | Found::Matching(root)), _) => {
                Value::Partial(root.chars().take(3).collect())
            }
            _ => Value::Data,
        }
    }

    pub(super) fn split(&mut self, usage: &Use) -> Value {
        if usage.bound.has("Resolve") {
            let paths =
                ["Path", "LiteralPath"].into_iter().filter_map(|name| usage.bound.get(name)).chain(&usage.input);
            self.look_at(&self.targets(&Value::any(paths.cloned()), false));
        }
        let is_understood = usage.bound.arguments.iter().all(|(parameter, value)| match parameter.slot() {
            "Parent" | "Leaf" => *value == Value::Flag(true),
            slot => slot == "Path",
        });
        let path = usage.text("Path").filter(|path| is_understood && self.is_plain_path(path)).unwrap_or_default();
        match path.replace('\\', "/").rsplit_once('/') {
            Some((_, "" | "." | "..")) | None => Value::Data,
            _ if usage.input.is_some() || usage.bound.has("Leaf") && usage.bound.has("Parent") => Value::Data,
            Some((_, leaf)) if usage.bound.has("Leaf") => Value::Text(leaf.to_owned()),
            Some((parent, _)) if parent.is_empty() || parent.ends_with(':') => Value::Data,
            Some((parent, _)) => Value::Text(self.spelled(parent)),
        }
    }

    pub(super) fn change_location(&mut self, usage: &Use, handler: Handler) -> Value {
        let path = usage.bound.get("Path").or(usage.input.as_ref());
        let mark = self.session.state.mark();
        match handler {
            Handler::Pop => self.pop_location(),
            Handler::Push => self.push_location(),
            _ => {}
        }
        match (path, handler) {
            (Some(path), Handler::Enter | Handler::Push) => self.enter(path, usage.bound.is_literal()),
            (None, Handler::Enter) => self.enter(&Value::Null, true),
            _ => {}
        }
        // With any other parameter, or a value of the wrong kind, the call may fail before it does anything.
        let is_plain = usage.bound.arguments.iter().all(|(parameter, value)| {
            parameter.slot() == "Path" && matches!(value, Value::Text(_) | Value::Location(_))
        });
        if !is_plain {
            self.session.state.widen(mark);
        }
        if usage.bound.has("StackName") {
            self.session.state.set(Slot::Location, Value::Data);
        }
        if usage.bound.has("PassThru") { Value::Record } else { Value::Nothing }
    }
}
