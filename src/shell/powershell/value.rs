//! What is known of a value before the command runs.

use std::borrow::Cow;
use std::rc::Rc;

use super::syntax::Script;
use crate::shell::Word;

/// Past these sizes a value is no longer tracked, so that `$a = $a, $a` cannot grow without end.
const MAX_PARTS: usize = 256;
const MAX_TEXT_BYTES: usize = 65_536;

/// Files that a command found. Paths are absolute and written with `/`.
#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    At(String),
    /// The matches of a pattern for [`crate::effects::Analysis::glob`], which is expanded only if they are used.
    Matching(String),
    /// A folder, and wildcards of which each name matches one, if there are any.
    Under(String, Vec<String>),
    Anywhere,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// No output at all.
    Nothing,
    Null,
    Flag(bool),
    Number(i32),
    Text(String),
    /// Text of which only the start is known.
    Partial(String),
    /// What `Get-Location` gives.
    Location(String),
    List(Vec<Value>),
    Table(Vec<(String, Value)>),
    /// A script block written as an argument. It is never stored.
    Script(Rc<Script>),
    /// Nothing, one of these, or a list of them.
    Any(Vec<Value>),
    /// Any number of file objects.
    Items(Found),
    /// Their full names.
    Paths(Found),
    /// Text, numbers and collections of them, whose methods and properties reach nothing outside the process.
    Data,
    /// Any number of objects that a cmdlet made to report something. Their properties may be anything.
    Record,
    /// One collection that the call made, and which may hold anything.
    Collection,
    Object,
}

impl Value {
    pub fn text(&self) -> Option<Cow<'_, str>> {
        Some(match self {
            Self::Nothing | Self::Null => "".into(),
            Self::Flag(flag) => if *flag { "True" } else { "False" }.into(),
            Self::Number(number) => number.to_string().into(),
            Self::Text(text) | Self::Location(text) => text.into(),
            _ => return None,
        })
    }

    /// The value as one word of a step.
    pub fn word(&self) -> Word {
        let known = match self {
            Self::Partial(prefix) => return Word::One { prefix: prefix.clone() },
            Self::List(items) => items.iter().map(Self::text).collect::<Option<Vec<_>>>().map(|texts| texts.join(",")),
            _ => self.text().map(Cow::into_owned),
        };
        known.map_or(Word::UNKNOWN, Word::Known)
    }

    fn parts(&self) -> impl Iterator<Item = &Self> {
        let (items, entries): (&[_], &[_]) = match self {
            Self::List(items) | Self::Any(items) => (items, &[]),
            Self::Table(entries) => (&[], entries),
            _ => (&[], &[]),
        };
        items.iter().chain(entries.iter().map(|(_, value)| value))
    }

    /// Whether it is known in full, which also means that computing it cannot have failed.
    pub fn is_exact(&self) -> bool {
        match self {
            Self::List(_) | Self::Table(_) => self.parts().all(Self::is_exact),
            _ => self.text().is_some(),
        }
    }

    /// Whether it is no more than [`Self::Data`].
    pub fn is_data(&self) -> bool {
        match self {
            Self::Script(_) | Self::Items(_) | Self::Record | Self::Collection | Self::Object | Self::Location(_) => {
                false
            }
            _ => self.parts().all(Self::is_data),
        }
    }

    /// Whether it is the call's own, so that changing it changes nothing else.
    pub fn is_own(&self) -> bool {
        match self {
            Self::Any(members) => members.iter().all(Self::is_own),
            Self::List(_) | Self::Table(_) | Self::Record | Self::Collection => true,
            _ => self.is_data(),
        }
    }

    pub fn has_script(&self) -> bool {
        matches!(self, Self::Script(_)) || self.parts().any(Self::has_script)
    }

    /// The values that are not lists, however deeply they lie.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::List(items) | Self::Any(items) => items.iter().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }

    /// What a pipeline or a loop may see, one at a time.
    pub fn elements(&self) -> &[Self] {
        match self {
            Self::Nothing => &[],
            Self::Collection => &[Self::Object],
            Self::List(items) | Self::Any(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// All that is certain of a value worked out from this one.
    pub fn derived(&self) -> Self {
        if self.is_data() { Self::Data } else { Self::Object }
    }

    pub fn any(values: impl IntoIterator<Item = Self>) -> Self {
        let mut members = Vec::new();
        for value in values {
            for element in value.elements() {
                let element = if matches!(element, Self::Number(_) | Self::Flag(_)) { &Self::Data } else { element };
                if !members.contains(element) {
                    members.push(element.clone());
                }
            }
        }
        match members.as_slice() {
            [] => Self::Any(members),
            [only @ (Self::Items(_) | Self::Paths(_) | Self::Data | Self::Record | Self::Object)] => only.clone(),
            _ => Self::Any(members).bounded(),
        }
    }

    /// Covers both values.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (one, other) if one == other => one,
            (Self::Collection, other) | (other, Self::Collection) if other.is_own() => Self::Collection,
            (one, other) => Self::any([one, other]),
        }
    }

    pub fn or_if(self, other: Option<Self>) -> Self {
        other.into_iter().fold(self, Self::or)
    }

    /// The output of several statements in a row.
    pub fn concatenated(outputs: Vec<Self>) -> Self {
        let is_counted = |value: &Self| matches!(value, Self::List(_) | Self::Table(_)) || value.text().is_some();
        if !outputs.iter().all(is_counted) {
            return Self::any(outputs);
        }
        let mut items: Vec<Self> = outputs.iter().flat_map(Self::elements).cloned().collect();
        if items.len() > 1 { Self::List(items).bounded() } else { items.pop().unwrap_or(Self::Nothing) }
    }

    pub fn bounded(self) -> Self {
        let (parts, bytes) = self.size();
        if parts > MAX_PARTS || bytes > MAX_TEXT_BYTES { self.derived() } else { self }
    }

    fn size(&self) -> (usize, usize) {
        let own = if let Self::Text(text) | Self::Partial(text) = self { text.len() } else { 0 };
        self.parts().map(Self::size).fold((1, own), |sum, part| (sum.0 + part.0, sum.1 + part.1))
    }

    /// This text followed by the text of `next`.
    pub fn append(self, next: &Self) -> Self {
        match (self, next.text(), next) {
            (Self::Text(text), Some(next), _) => Self::Text(text + &next).bounded(),
            (Self::Text(text), None, Self::Partial(next)) => Self::Partial(text + next).bounded(),
            (Self::Text(text) | Self::Partial(text), ..) => Self::Partial(text),
            _ => Self::Data,
        }
    }

    /// PowerShell's `+`, which follows the type of its left operand.
    pub fn plus(self, right: Self) -> Self {
        match self {
            Self::Text(_) | Self::Partial(_) => self.append(&right),
            Self::List(mut items) if matches!(right, Self::List(_) | Self::Text(_) | Self::Table(_)) => {
                items.extend_from_slice(right.elements());
                Self::List(items).bounded()
            }
            Self::List(_) => Self::any([self, right]),
            _ if self.is_data() && right.is_data() => Self::Data,
            _ => Self::any([self, right, Self::Data]),
        }
    }
}
