//! Casts, and static members of .NET types. The knowledge is data, in `tables/types/`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Shell;
use super::cmdlets::Role;
use super::value::Value;
use super::variables::is_among;
use crate::effects::{Cause, Kind, Placement, Transfer};
use crate::programs::table::Table;
use crate::shell::{Word, is_withheld};

include!(concat!(env!("OUT_DIR"), "/dotnet.rs"));

static TYPES: Table<Type, COUNT> = Table::new(NAMES, &ENTRIES);

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Cast {
    Data,
    Nothing,
    /// It holds what it was given.
    Container,
    Object,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Type {
    cast: Option<Cast>,
    harmless: String,
    settable: String,
    paths: BTreeMap<String, Vec<Role>>,
    does: BTreeMap<String, Kind>,
    gives_objects: String,
}

pub fn faults() -> Vec<String> {
    TYPES.faults()
}

fn listed<'t, T>(members: &'t BTreeMap<String, T>, name: &str) -> Option<&'t T> {
    members.iter().find(|(names, _)| is_among(names, name)).map(|(_, value)| value).or(members.get("*"))
}

/// A type's entry. Putting text in a `List[T]` converts it, so each `T` must be safe to cast to.
fn find(name: &str) -> Option<&'static Type> {
    let mut parts = name.split(['[', ']', ',']).filter(|part| !part.is_empty());
    let entry = TYPES.find(parts.next()?)?;
    let is_safe = |part: &str| {
        TYPES
            .find(part.trim_start_matches("system."))
            .is_some_and(|it| it.cast.is_some_and(|cast| cast != Cast::Object))
    };
    parts.all(is_safe).then_some(entry)
}

impl Shell<'_, '_> {
    /// A cast runs a constructor, and some of those create files.
    pub(super) fn cast(&mut self, type_name: &str, value: Value) -> Value {
        let is_texts = |value: &Value| value.elements().iter().all(|item| matches!(item, Value::Text(_)));
        match find(type_name).and_then(|entry| entry.cast) {
            None => self.unlisted_call(&format!("[{type_name}]"), vec![value]),
            Some(Cast::Nothing) => Value::Nothing,
            Some(Cast::Object) => Value::Object,
            Some(Cast::Data) => match (type_name, &value) {
                ("string", Value::Text(_) | Value::Partial(_)) | ("int", Value::Number(_)) => value,
                ("string[]", Value::List(_)) if is_texts(&value) => value,
                _ => Value::Data,
            },
            Some(Cast::Container) => match (type_name, &value) {
                ("ordered" | "hashtable", Value::Table(_)) | ("array", Value::List(_)) => value,
                // The nameless entry keeps the object from passing for a table that can be splatted.
                ("pscustomobject", Value::Table(entries)) => {
                    Value::Table([entries.as_slice(), &[(String::new(), Value::Data)]].concat())
                }
                _ if self.is_plain(&value) => Value::Data,
                (_, Value::Table(_) | Value::List(_)) => Value::Collection,
                _ => Value::Object,
            },
        }
    }

    pub(super) fn is_settable(&self, type_name: &str, name: &str) -> bool {
        find(type_name).is_some_and(|entry| is_among(&entry.settable, name))
    }

    /// `arguments` is `None` for a property.
    pub(super) fn static_member(&mut self, type_name: &str, name: &str, arguments: Option<Vec<Value>>) -> Value {
        let subject = format!("[{type_name}]::{name}");
        let Some(entry) = find(type_name) else { return self.unlisted_call(&subject, arguments.unwrap_or_default()) };
        let (roles, kind) = (listed(&entry.paths, name).filter(|_| arguments.is_some()), listed(&entry.does, name));
        let is_harmless = entry.harmless == "*" && !name.is_empty() || is_among(&entry.harmless, name);
        let arguments = arguments.unwrap_or_default();
        if !is_harmless && roles.is_none() && kind.is_none() {
            return self.unlisted_call(&subject, arguments);
        }
        if type_name.ends_with("regex") && is_among("Replace", name) {
            return self.replace(&Value::Data, arguments);
        }
        let arguments: Vec<Value> = arguments.into_iter().map(|argument| self.without_scripts(argument)).collect();
        // What DSH withholds from the environment is still in the registry.
        let reads_secret = is_among("GetEnvironmentVariable", name)
            && arguments.len() > 1
            && arguments.first().is_some_and(|name| name.text().is_none_or(|name| is_withheld(&name)));
        let kind = kind.or(reads_secret.then_some(&Kind::Secret));
        if roles.is_some() || kind.is_some() {
            self.begin(std::iter::once(subject.as_str().into()).chain(arguments.iter().map(Value::word)).collect());
        }
        let is_for_process = is_among("SetEnvironmentVariable", name)
            && arguments.get(2).is_none_or(|target| target.text().is_some_and(|text| is_among("Process", &text)));
        match (kind, arguments.as_slice()) {
            (_, [Value::Text(variable), ..]) if is_for_process => self.set_environment(variable, &Value::Data),
            (Some(kind), _) => self.analysis.concern(*kind, Cause::Program, &subject),
            (None, _) => {}
        }
        if let Some(roles) = roles {
            self.use_arguments(roles, &arguments);
        }
        if entry.cast == Some(Cast::Container) {
            let is_empty = arguments.is_empty() && is_among("new", name);
            return if is_empty && self.session.data_holds_objects {
                Value::Collection
            } else {
                Value::List(arguments).derived()
            };
        }
        let is_object = kind.is_some() || is_among(&entry.gives_objects, name) || type_name == "console";
        if is_object { Value::Object } else { self.computed(&subject, &arguments).unwrap_or(Value::Data) }
    }

    fn use_arguments(&mut self, roles: &[Role], arguments: &[Value]) {
        let how = match (roles, arguments) {
            ([Role::Copy, _], [_, _, ..]) => Transfer::Copy,
            ([Role::Move, _], [_, _, ..]) => Transfer::Move,
            ([Role::Name], [path, ..]) => {
                let words = self.process_words(path);
                return words.iter().for_each(|word| match word.text() {
                    Some(path) => self.analysis.look_at(path),
                    None if matches!(word, Word::Under { .. }) => {}
                    None => self.analysis.unknown_word(word),
                });
            }
            _ => {
                let uses = roles.iter().zip(arguments).filter_map(|(role, path)| Some((role.access()?, path)));
                return uses.for_each(|(access, path)| self.use_process_path(access, path));
            }
        };
        let [from, to, ..] = arguments else { return };
        let (sources, destinations) = (self.process_words(from), self.process_words(to));
        for destination in &destinations {
            let sources: Vec<&Word> = sources.iter().collect();
            self.analysis.transfer(how, &sources, destination, Placement::Exact, self.session.context.cwd.as_ref());
        }
    }

    /// The few results that paths are commonly built from.
    fn computed(&self, subject: &str, arguments: &[Value]) -> Option<Value> {
        if !subject.eq_ignore_ascii_case("[io.path]::Combine") {
            return None;
        }
        let mut whole = String::new();
        for argument in arguments {
            let (Value::Text(part) | Value::Location(part)) = argument else { return None };
            let is_separator = |c| self.platform().is_separator(c);
            if part.starts_with(is_separator) || self.is_windows() && part.get(1..2) == Some(":") {
                whole.clear();
            } else if !whole.is_empty() && !part.is_empty() && !whole.ends_with(is_separator) {
                whole.push_str(&self.spelled("/"));
            }
            whole.push_str(part);
        }
        // The older .NET throws on these.
        (!whole.contains(['"', '<', '>', '|']) && !whole.contains(char::is_control))
            .then(|| Value::Text(whole).bounded())
    }
}
