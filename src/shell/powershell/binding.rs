//! Matches a command's arguments to its parameters.

use super::Shell;
use super::cmdlets::{Cmdlet, Parameter, Role};
use super::state::Slot;
use super::syntax::{self, Argument, Variable};
use super::value::Value;
use crate::shell::Word;

/// An argument with its value.
#[derive(Clone, Debug)]
pub enum Given {
    Parameter(String),
    Joined(String, Value),
    EndOfParameters,
    Splat(Value),
    Value(Value),
}

impl Given {
    pub fn push_words(&self, words: &mut Vec<Word>) {
        match self {
            Self::Parameter(name) => words.push(Word::Known(format!("-{name}"))),
            Self::Joined(name, value) => words.push(Value::Text(format!("-{name}:")).append(value).word()),
            Self::EndOfParameters => words.push("--".into()),
            Self::Splat(_) => words.push(Word::Many),
            Self::Value(value) => words.push(value.word()),
        }
    }

    pub fn into_value(self) -> Value {
        match self {
            Self::Parameter(_) | Self::EndOfParameters => Value::Data,
            Self::Joined(_, value) | Self::Splat(value) | Self::Value(value) => value,
        }
    }
}

/// What the name of a parameter turns out to be.
pub enum Lookup<P> {
    Switch(P),
    Valued(P),
    Unknown,
    Ambiguous,
}

/// Arguments sorted by name. Positions are not yet given out.
struct Sorted<P> {
    named: Vec<(P, Value)>,
    positional: Vec<Value>,
    /// The first argument that could not be placed.
    stray: Option<String>,
}

/// With `takes_rest`, a name that is no parameter's is plain text, as in `Write-Host -x`.
fn sort<P>(given: &[Given], takes_rest: bool, look_up: impl Fn(&str) -> Lookup<P>) -> Sorted<P> {
    let mut sorted = Sorted { named: Vec::new(), positional: Vec::new(), stray: None };
    let mut pending: Vec<Given> = given.iter().rev().cloned().collect();
    let mut has_ended = false;
    while let Some(next) = pending.pop() {
        let (name, joined) = match next {
            Given::Parameter(name) if has_ended => (None, Some(Value::Text(format!("-{name}")))),
            Given::EndOfParameters if has_ended => (None, Some(Value::Text("--".to_owned()))),
            Given::EndOfParameters => {
                has_ended = true;
                continue;
            }
            Given::Splat(Value::Table(entries)) if !has_ended => {
                pending.extend(entries.into_iter().map(|(name, value)| Given::Joined(name, value)));
                continue;
            }
            Given::Splat(list @ Value::List(_)) if list.is_exact() => {
                sorted.positional.extend_from_slice(list.elements());
                continue;
            }
            Given::Value(value) => (None, Some(value)),
            Given::Parameter(name) => (Some(name), None),
            Given::Joined(name, value) if !has_ended => (Some(name), Some(value)),
            Given::Joined(_, value) | Given::Splat(value) => {
                sorted.stray.get_or_insert("@…".to_owned());
                (None, Some(value))
            }
        };
        let Some(name) = name else {
            sorted.positional.extend(joined);
            continue;
        };
        match (look_up(&name), joined) {
            (Lookup::Switch(parameter), value) => sorted.named.push((parameter, value.unwrap_or(Value::Flag(true)))),
            (Lookup::Valued(parameter), Some(value)) => sorted.named.push((parameter, value)),
            (Lookup::Valued(parameter), None) if matches!(pending.last(), Some(Given::Value(_))) => {
                sorted.named.extend(pending.pop().map(|value| (parameter, value.into_value())));
            }
            (Lookup::Unknown, None) if takes_rest => sorted.positional.push(Value::Text(format!("-{name}"))),
            (_, value) => {
                sorted.positional.extend(value);
                sorted.stray.get_or_insert(format!("-{name}"));
            }
        }
    }
    sorted
}

/// A cmdlet's arguments, each with its parameter.
pub struct Bound {
    pub arguments: Vec<(&'static Parameter, Value)>,
    /// Values that fit no parameter.
    pub surplus: Vec<Value>,
    /// The first argument that could not be placed. PowerShell would fail, or knows more than the table does.
    pub stray: Option<String>,
}

impl Bound {
    pub fn of(cmdlet: &'static Cmdlet, given: &[Given]) -> Self {
        let takes_rest = cmdlet.positions.ends_with("...");
        let Sorted { named, positional, stray } = sort(given, takes_rest, |name| cmdlet.parameter(name));
        let mut bound = Self { arguments: named, surplus: Vec::new(), stray };
        let mut values = positional.into_iter();
        for position in cmdlet.positions.split_whitespace() {
            let name = position.trim_end_matches("...");
            let Lookup::Valued(parameter) = cmdlet.parameter(name) else { continue };
            let value = match values.len() {
                _ if bound.get(name).is_some() => None,
                2.. if name != position => Some(Value::List(values.by_ref().collect())),
                _ => values.next(),
            };
            bound.arguments.extend(value.map(|value| (parameter, value)));
        }
        bound.surplus.extend(values);
        let names = || bound.arguments.iter().map(|(parameter, _)| parameter.slot());
        let is_repeated = names().enumerate().any(|(index, name)| names().take(index).any(|other| other == name));
        if is_repeated || !bound.surplus.is_empty() {
            bound.stray.get_or_insert(bound.surplus.first().map_or(Word::UNKNOWN, Value::word).to_string());
        }
        bound
    }

    /// `Path` also finds `-LiteralPath`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.arguments.iter().find(|(parameter, _)| parameter.slot() == name).map(|(_, value)| value)
    }

    /// Whether a switch may be on, or another parameter is given.
    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| *value != Value::Flag(false))
    }

    pub fn is_literal(&self) -> bool {
        self.arguments.iter().any(|(parameter, _)| parameter.role == Role::Literal)
    }
}

impl Shell<'_, '_> {
    pub(super) fn given(&mut self, argument: &Argument) -> Given {
        match argument {
            Argument::Parameter(name) => Given::Parameter(name.clone()),
            Argument::Joined { name, value, .. } => Given::Joined(name.clone(), self.argument(value)),
            Argument::EndOfParameters => Given::EndOfParameters,
            Argument::Splat(variable) => Given::Splat(self.variable(variable)),
            Argument::Value(value) => Given::Value(self.argument(value)),
            Argument::List { items, .. } => {
                Given::Value(Value::List(items.iter().map(|it| self.argument(it)).collect()))
            }
        }
    }

    /// Sets the parameters of a function or script block, and `$args`.
    pub(super) fn bind_parameters(&mut self, parameters: &[syntax::Parameter], given: Vec<Given>) {
        let is_switch = |parameter: &syntax::Parameter| parameter.type_name.as_deref() == Some("switch");
        let mut sorted = sort(&given, false, |name| {
            match parameters.iter().position(|parameter| parameter.name.eq_ignore_ascii_case(name)) {
                Some(index) if parameters.get(index).is_some_and(is_switch) => Lookup::Switch(index),
                Some(index) => Lookup::Valued(index),
                None => Lookup::Unknown,
            }
        });
        given.into_iter().for_each(|given| _ = self.without_scripts(given.into_value()));
        let kept = |value: Value| if value.has_script() { Value::Object } else { value };
        let mut positional = sorted.positional.drain(..);
        for (index, parameter) in parameters.iter().enumerate() {
            let named = sorted.named.iter().find(|(named, _)| *named == index).map(|(_, value)| value.clone());
            // A default may read a later parameter, which is already bound if it was given.
            if parameter.default.as_ref().is_some_and(|default| default.literal().is_none()) {
                for later in parameters.iter().skip(index + 1) {
                    self.session.state.set(Slot::Variable(later.name.to_ascii_lowercase()), Value::Object);
                }
            }
            let default = parameter.default.as_ref().map_or(Value::Null, |default| self.evaluate(default));
            let value =
                named.or_else(|| if is_switch(parameter) { None } else { positional.next() }).unwrap_or(default);
            let mut value = if sorted.stray.is_some() { Value::Object } else { kept(value) };
            let variable = Variable { qualifier: None, name: parameter.name.clone() };
            if let Some(type_name) = &parameter.type_name {
                value = self.cast(type_name, value);
            }
            // The parameter is a new variable, whatever type an outer one of its name has.
            self.set_variable(&variable, value.clone());
            self.session.state.set(Slot::Variable(parameter.name.to_ascii_lowercase()), value);
            if let Some(type_name) = &parameter.type_name {
                self.constrain(&parameter.name, type_name);
            }
        }
        if sorted.stray.is_none() {
            self.session.arguments = kept(Value::List(positional.collect()).bounded());
        }
    }
}
