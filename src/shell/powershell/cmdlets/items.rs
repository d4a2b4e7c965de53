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

/// A wildcard that means to PowerShell, to Windows and to us what it seems to.
fn simple_wildcard(value: &Value) -> Option<String> {
    let Value::Text(text) = value else { return None };
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "*._-".contains(c));
    (is_plain && !text.is_empty() && !text.trim_end_matches('*').ends_with('.')).then(|| text.clone())
}

/// What `-Filter` lets through. Windows also tries it on 8.3 names, whose endings are cut to three letters.
fn filter(usage: &Use) -> Option<String> {
    let filter = simple_wildcard(usage.bound.get("Filter")?)?;
    let may_be_cut = filter.rsplit_once('.').is_some_and(|(_, ending)| ending.len() == 3 && !ending.ends_with('*'));
    Some(if may_be_cut { filter + "*" } else { filter })
}

/// Wildcards of which every name that a search finds matches one. Empty if none are sure to apply.
fn wanted_names(usage: &Use) -> Vec<String> {
    let is_heeded = |_: &&Value| !usage.bound.is_literal() && usage.input.is_none();
    let included = usage.bound.get("Include").filter(is_heeded).filter(|names| names.is_exact());
    let included = || included?.leaves().into_iter().map(simple_wildcard).collect();
    filter(usage).map(|filter| vec![filter]).or_else(included).unwrap_or_default()
}

fn is_simple_child(path: &str) -> bool {
    let is_plain =
        |name: &str| !name.is_empty() && !name.starts_with('.') && !name.contains([':', '`']) && !has_wildcard(name);
    path.split(['/', '\\']).all(is_plain)
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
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
        let is_given = |path: &Value| {
            path.is_exact()
                && !path.leaves().is_empty()
                && path.leaves().iter().all(|leaf| leaf.text().is_some_and(|text| !text.is_empty()))
        };
        // With no path, or an empty one, it lists the location.
        let is_piped = || usage.input.as_ref().is_some_and(|input| matches!(input, Value::Items(_)) || is_given(input));
        if !usage.bound.get("Path").map_or_else(is_piped, is_given) {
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
        let under = |root: &str| Found::Under(root.to_owned(), wanted_names(usage));
        let within = |folder: &str| Found::Matching(format!("{folder}/{}", filter(usage).as_deref().unwrap_or("*")));
        let found = match start {
            Found::At(path) => match (self.analysis.folders(path, None).1, recurses) {
                (_, true) if self.analysis.may_be_folder(path) => vec![under(path)],
                (true, false) => vec![within(&escaped(path.trim_end_matches('/')))],
                // A last name that is no folder is searched for, below the folder before it.
                (_, true) => vec![under(path), Found::Under(parent(path), vec![escaped(name_of(path))])],
                (false, false) => vec![within(&escaped(path)), start.clone()],
            },
            Found::Matching(pattern) if recurses || is_narrowed => match self.searched_folders(pattern) {
                Some(roots) => roots.iter().map(|root| under(root)).collect(),
                None => vec![Found::Anywhere],
            },
            // A wildcard's last name selects the items themselves, but a folder that is named or piped is listed.
            Found::Matching(pattern)
                if has_wildcard(name_of(pattern)) && usage.bound.get("Path").is_some_and(Value::is_exact) =>
            {
                vec![start.clone()]
            }
            Found::Matching(pattern) => vec![start.clone(), within(pattern)],
            Found::Under(root, _) => vec![under(root)],
            Found::Anywhere => vec![Found::Anywhere],
        };
        found.into_iter().map(Target::Files).collect()
    }

    /// The folders that a search from a wildcard may enter: those that hold its matches, and the matches.
    fn searched_folders(&mut self, pattern: &str) -> Option<Vec<String>> {
        let above = parent(pattern);
        let mut folders = if has_wildcard(&above) { self.analysis.glob(&above, None, true)? } else { vec![above] };
        let matches = self.analysis.glob(pattern, None, true)?;
        folders.extend(matches.into_iter().filter(|path| self.analysis.may_be_folder(path)));
        Some(folders)
    }

    pub(super) fn resolve(&mut self, usage: &Use) -> Value {
        // A final separator is kept, which our paths do not show.
        let is_one = usage.text("Path").is_some_and(|path| !path.ends_with(['/', '\\']));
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
                        if !matches!(slashed(child).as_str(), "" | "/")
                            && !slashed(child).contains("//")
                            && !child.contains(':') =>
                    {
                        start.append(&Value::Text(self.spelled(slashed(child).trim_start_matches('/'))))
                    }
                    _ if self.spelled(&slashed(parent)) == *parent => Value::Partial(parent.clone()),
                    _ => Value::Data,
                }
            }
            (Value::Paths(found), Value::Text(child)) if is_simple_child(child) => Value::Paths(match found {
                Found::At(path) => Found::At(format!("{path}/{}", slashed(child))),
                Found::Matching(pattern) => Found::Matching(format!("{pattern}/{}", slashed(child))),
                Found::Under(root, _) => Found::Under(root.clone(), Vec::new()),
                Found::Anywhere => Found::Anywhere,
            }),
            (Value::Text(start) | Value::Partial(start), _) => Value::Partial(start.clone()),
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
