//! Properties, indexes and methods of values. A method is harmless only if it is so on every type that has it.

use super::Shell;
use super::syntax::{Accessor, Expression};
use super::value::Value;
use super::variables::is_among;
use crate::effects::{Access, Cause, Kind};
use crate::shell::Word;

/// Methods that only work out text, a number or a date.
const COMPUTING: &str = "ToString Trim TrimStart TrimEnd Split Substring ToLower ToUpper ToLowerInvariant \
    ToUpperInvariant Contains ContainsKey ContainsValue StartsWith EndsWith IndexOf IndexOfAny LastIndexOf PadLeft \
    PadRight ToCharArray Normalize Equals CompareTo GetHashCode HasFlag IsMatch Match Matches GetString GetBytes \
    GetByteCount GetPreamble AddDays AddHours AddMinutes AddSeconds AddMilliseconds AddMonths AddYears Subtract \
    ToUniversalTime ToLocalTime ToShortDateString ToUnixTimeSeconds ToUnixTimeMilliseconds ComputeHash";
/// Methods that hand out parts of their owner.
const VIEWING: &str = "GetEnumerator ToArray Clone SelectNodes SelectSingleNode GetAttribute GetElementsByTagName";
/// Methods that are harmless on our own data. On a provider's object, `Remove` and `Clear` reach the disk.
const MUTATING: &str = "Add AddRange Insert Remove RemoveAt RemoveRange Clear Sort Reverse";
/// The same, but a list would pass these on to its items, which may be services or processes.
const ON_DATA: &str = "Append AppendLine Next Stop Restart Dispose Close ReadLine ReadToEnd";
/// Properties of a file or folder that hold only data.
const FILE_FACTS: &str = "Name BaseName Extension Length Count Mode Attributes Exists IsReadOnly PSIsContainer \
    DirectoryName LinkType CreationTime CreationTimeUtc LastWriteTime LastWriteTimeUtc LastAccessTime";

impl Shell<'_, '_> {
    pub(super) fn access(&mut self, base: &Expression, accessors: &[Accessor]) -> Value {
        let (mut value, rest) = match (base, accessors) {
            (Expression::Type(type_name), [Accessor::Member { name, is_static: true, arguments }, rest @ ..]) => {
                let name = self.member_name(name);
                let arguments = arguments.as_ref().map(|arguments| self.method_arguments(arguments));
                (self.static_member(type_name, &name, arguments), rest)
            }
            _ => (self.evaluate(base), accessors),
        };
        let is_console = matches!(base, Expression::Type(type_name) if type_name == "console");
        for accessor in rest {
            value = match accessor {
                Accessor::Index(index) => {
                    let index = self.evaluate(index);
                    self.element(&value, &index)
                }
                Accessor::Member { name, is_static, arguments } => {
                    let name = self.member_name(name);
                    match arguments.as_ref().map(|arguments| self.method_arguments(arguments)) {
                        arguments if *is_static => {
                            self.unlisted_call(&format!("::{name}"), arguments.unwrap_or_default())
                        }
                        Some(arguments) if is_console && is_among("Write WriteLine Flush", &name) => {
                            self.without_scripts(Value::List(arguments));
                            Value::Nothing
                        }
                        Some(arguments) => self.method(&value, &name, arguments),
                        None => self.property(&value, &name),
                    }
                }
            };
        }
        value
    }

    /// Empty if it is not known.
    fn member_name(&mut self, name: &Expression) -> String {
        self.evaluate(name).text().unwrap_or_default().into_owned()
    }

    fn method_arguments(&mut self, arguments: &[Expression]) -> Vec<Value> {
        arguments.iter().map(|argument| self.argument(argument)).collect()
    }

    /// Whether the value is data, and no object has been stored into any data.
    pub(super) fn is_plain(&self, value: &Value) -> bool {
        value.is_data() && !self.session.data_holds_objects
            || matches!(value, Value::Text(_) | Value::Partial(_) | Value::Paths(_))
    }

    fn part_of(&self, value: &Value) -> Value {
        if self.is_plain(value) { Value::Data } else { Value::Object }
    }

    fn element(&self, owner: &Value, index: &Value) -> Value {
        match (owner, index) {
            (Value::List(items), Value::Number(index)) if owner.is_exact() => {
                usize::try_from(*index).ok().and_then(|index| items.get(index)).cloned().unwrap_or(owner.derived())
            }
            (Value::Table(_), Value::Text(key)) => self.property(owner, key),
            (Value::Items(_), _) => owner.clone(),
            // The index may pick a character out of a lone string.
            (Value::List(_) | Value::Any(_), _) => Value::any([owner.clone(), self.part_of(owner)]),
            _ => self.part_of(owner),
        }
    }

    pub(super) fn property(&self, owner: &Value, name: &str) -> Value {
        match owner {
            Value::Table(entries) if is_plain_property(name) => {
                match entries.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)) {
                    Some((_, value)) if owner.is_exact() => value.clone(),
                    Some((_, value)) => Value::any([value.clone()]),
                    None => self.property(&owner.derived(), name),
                }
            }
            _ if is_among("Count", name) && !matches!(owner, Value::Record | Value::Collection | Value::Object) => {
                self.part_of(&Value::Data)
            }
            Value::List(items) | Value::Any(items) if !is_among("Length Rank SyncRoot", name) => {
                Value::any(items.iter().map(|item| self.property(item, name)))
            }
            Value::Location(path) if is_among("Path ProviderPath", name) => Value::Text(path.clone()),
            Value::Paths(_) if is_among("Path ProviderPath", name) => owner.clone(),
            Value::Items(found) if is_among("FullName", name) => Value::Paths(found.clone()),
            Value::Items(_) if is_among(FILE_FACTS, name) => Value::Data,
            // Text from a file carries its provider along, and `psobject` leads anywhere.
            _ if !is_plain_property(name) => Value::Object,
            _ => self.part_of(owner),
        }
    }

    /// Records that `stored` is put into `owner`. False unless the owner is a collection of the call's own.
    pub(super) fn mutate(&mut self, owner: &Value, stored: &Value) -> bool {
        let is_own = owner.is_own()
            && (self.is_plain(owner) || !owner.leaves().contains(&&Value::Data) || matches!(owner, Value::Table(_)));
        self.session.mutations += 1;
        self.session.data_holds_objects |= !stored.is_data();
        let holds_objects = self.session.data_holds_objects;
        // Any variable may be another name for the same collection.
        let forget = |value: &Value| match value {
            Value::Data if !stored.is_data() && is_own => Some(Value::Collection),
            Value::List(_) | Value::Table(_) | Value::Any(_) if value.is_data() && !holds_objects => Some(Value::Data),
            Value::List(_) | Value::Table(_) | Value::Any(_) if value.is_own() => Some(Value::Collection),
            Value::Any(_) => Some(Value::Object),
            Value::Paths(_) | Value::Record if value == owner => Some(Value::Object),
            _ => None,
        };
        self.session.state.revise_variables(forget);
        self.session.current = forget(&self.session.current).unwrap_or(self.session.current.clone());
        self.session.arguments = Value::Object;
        is_own
    }

    /// Widens a value if a collection has changed since `mutations` was counted, as the value may be part of it.
    pub(super) fn after_changes(&mut self, mutations: usize, value: Value) -> Value {
        match value {
            _ if self.session.mutations == mutations => value,
            Value::Text(_) | Value::Partial(_) | Value::Number(_) | Value::Flag(_) | Value::Null => {
                value.or(Value::Data)
            }
            Value::List(_) | Value::Table(_) | Value::Any(_) => {
                let value = self.without_scripts(value);
                let changed = self.part_of(&value);
                value.or(changed)
            }
            _ => value,
        }
    }

    pub(super) fn method(&mut self, owner: &Value, name: &str, arguments: Vec<Value>) -> Value {
        if let [Value::Script(script), rest @ ..] = arguments.as_slice()
            && is_among("Where ForEach", name)
        {
            self.without_scripts(Value::List(rest.to_vec()));
            let output = self.call_for_each(script, owner);
            return if is_among("Where", name) { Value::any([owner.clone(), self.part_of(owner)]) } else { output };
        }
        if is_among("Replace", name) && self.is_plain(owner) {
            return self.replace(owner, arguments);
        }
        let Value::List(arguments) = self.without_scripts(Value::List(arguments)) else { return Value::Object };
        match owner {
            Value::Text(text) | Value::Location(text) if is_among("ToString", name) && arguments.is_empty() => {
                Value::Text(text.clone())
            }
            _ if is_among(COMPUTING, name) => Value::Data,
            _ if is_among(VIEWING, name) => self.part_of(owner),
            _ if is_among(ON_DATA, name) && self.is_plain(owner) => Value::Data,
            _ if is_among("GetType", name) => Value::Object,
            _ if is_among(MUTATING, name) && self.mutate(owner, &Value::List(arguments.clone())) => self.part_of(owner),
            _ => self.unlisted_method(owner, name, arguments),
        }
    }

    /// `Replace` on text or on a regular expression. On a file it would move that file over another.
    pub(super) fn replace(&mut self, owner: &Value, arguments: Vec<Value>) -> Value {
        match (owner, arguments.as_slice()) {
            (Value::Text(text), [Value::Text(old), Value::Text(new)]) if !old.is_empty() && new.len() < 256 => {
                return Value::Text(text.replace(old, new)).bounded();
            }
            _ => {}
        }
        for argument in arguments {
            match argument {
                Value::Script(script) => self.call_for_each(&script, &Value::Data),
                other => self.without_scripts(other),
            };
        }
        Value::Data
    }

    fn unlisted_method(&mut self, owner: &Value, name: &str, arguments: Vec<Value>) -> Value {
        let subject = format!(".{name}()");
        let first = arguments.first().cloned().unwrap_or(Value::Nothing);
        self.unlisted_call(&subject, arguments);
        match name.to_ascii_lowercase().as_str() {
            "delete" | "moveto" => self.analysis.concern(Kind::Destroy, Cause::WorstCase, &subject),
            "kill" | "terminate" => self.analysis.concern(Kind::Outside, Cause::Program, &subject),
            "downloadstring" | "downloaddata" | "downloadfile" => self.analysis.download(),
            "uploadfile" | "uploadstring" | "uploaddata" => {
                self.analysis.concern(Kind::Publish, Cause::Program, &subject)
            }
            "save" | "copyto" if first.text().is_some() => self.use_process_path(Access::Write, &first),
            _ => {}
        }
        if matches!(owner, Value::Items(_)) {
            self.use_paths(Access::Mention, owner, true);
        }
        Value::Object
    }

    /// A call that we know nothing about. The paths that it is given still count.
    pub(super) fn unlisted_call(&mut self, subject: &str, arguments: Vec<Value>) -> Value {
        let arguments = self.without_scripts(Value::List(arguments));
        self.unfollowed(subject);
        self.mention(&arguments);
        Value::Object
    }

    /// Something runs that the text does not tell us enough about. It can be approved once, but not remembered.
    pub(super) fn unfollowed(&mut self, subject: &str) -> Value {
        self.begin(vec![subject.into(), Word::UNKNOWN]);
        self.as_part(crate::effects::Origin::Substitution, |shell| {
            shell.analysis.concern(Kind::Opaque, Cause::RunsCode, subject);
        });
        Value::Object
    }
}

/// Whether a property's name is known, and is not one that PowerShell adds to reach its own objects.
pub fn is_plain_property(name: &str) -> bool {
    let is_added = name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("ps")) && !is_among("PSVersion", name);
    !name.is_empty() && name.is_ascii() && !is_added && !name.contains(['*', '?', '[', '`'])
}
