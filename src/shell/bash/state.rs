//! One state that the shell may be in, and sets of them.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::variables::weight;
use crate::machine::Machine;
use crate::paths::RealPath;
use crate::shell::Word;

/// Beyond this many states, those in one folder are merged. Beyond this many folders, the folder is unknown.
const MAX_STATES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Unset,
    /// Never `Word::Many`.
    Scalar(Word),
    /// An integer whose value is not known.
    Number,
    /// Elements from index 0, with no gaps before the first `Word::Many`.
    Array(Vec<Word>),
    /// Any of the above, but an array only after code that is not followed.
    Unknown,
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Unset => Some(""),
            Self::Scalar(word) => word.text(),
            Self::Number | Self::Array(_) | Self::Unknown => None,
        }
    }

    pub fn known(text: impl ToString) -> Self {
        Self::Scalar(Word::Known(text.to_string()))
    }

    /// Also covers every value that is not an array.
    pub fn any_array() -> Self {
        Self::Array(vec![Word::Many])
    }

    /// The value as an integer, if it surely is one. The inner `None` is an integer that is not known.
    pub fn integer(&self) -> Option<Option<i64>> {
        match self.text() {
            Some("") => Some(Some(0)),
            // A leading zero means octal, and `08` is an error.
            Some(text) => text.trim().parse().ok().filter(|number: &i64| number.to_string() == text.trim()).map(Some),
            None => (*self == Self::Number).then_some(None),
        }
    }

    fn merge(&mut self, other: &Self) {
        let is_number = |value: &Self| value.integer().is_some() && value.text() != Some("");
        *self = match (&*self, other) {
            (one, other) if one == other => return,
            (one, other) if is_number(one) && is_number(other) => Self::Number,
            (Self::Scalar(_) | Self::Number, Self::Scalar(_) | Self::Number) => Self::Scalar(Word::UNKNOWN),
            (Self::Array(_), _) | (_, Self::Array(_)) => Self::any_array(),
            _ => Self::Unknown,
        };
    }
}

/// Whether a word surely takes one place in a list. A wildcard's matches are those that may exist, in an order that
/// depends on the locale.
pub fn is_countable(word: &Word) -> bool {
    matches!(word, Word::Known(_) | Word::One { .. })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub value: Value,
    pub is_exported: bool,
    /// It is read-only, or has an attribute that changes what is assigned to it.
    pub is_guarded: bool,
    /// It was assigned before the name of a function that is still running.
    pub is_temporary: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    pub real: RealPath,
    /// The path by which `cd` came here, links and all. `None` in the folder where the shell started.
    pub logical: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub exits_on_error: bool,
    pub exports_all: bool,
    pub no_unset: bool,
    pub no_glob: bool,
    pub null_glob: bool,
    /// `dotglob` or `nocaseglob`.
    pub loose_glob: bool,
    pub glob_star: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// `None` if it is not known.
    pub folder: Option<Folder>,
    pub previous_folder: Option<Folder>,
    pub pushed_folders: Vec<Option<Folder>>,
    /// Only those that the call has touched.
    pub variables: BTreeMap<Rc<str>, Rc<Variable>>,
    /// Code that is not followed may have set other variables.
    pub has_unknown_variables: bool,
    /// For each running function, what its local variables hide.
    pub frames: Vec<BTreeMap<Rc<str>, Option<Rc<Variable>>>>,
    pub arguments: Vec<Word>,
    /// Each function's text. `None` if states that disagree on it were merged.
    pub functions: BTreeMap<Rc<str>, Option<Rc<str>>>,
    pub options: Options,
    /// A background job was started, so `$!` is a number.
    pub has_job: bool,
}

/// Cheap to clone: the facts are copied when they change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State(Rc<Facts>);

impl Deref for State {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.0
    }
}

impl State {
    pub fn new(cwd: Option<RealPath>, arguments: Vec<Word>) -> Self {
        Self(Rc::new(Facts { folder: cwd.map(|real| Folder { real, logical: None }), arguments, ..Facts::default() }))
    }

    pub fn edit(&mut self) -> &mut Facts {
        Rc::make_mut(&mut self.0)
    }

    pub fn cwd(&self) -> Option<&RealPath> {
        self.folder.as_ref().map(|folder| &folder.real)
    }

    pub fn variable_mut(&mut self, name: &str, machine: &Machine) -> &mut Variable {
        let value = self.untouched_value(name, machine);
        let is_exported = name == "PATH" || (name != "IFS" && machine.variable(name).is_some());
        let entry = self.edit().variables.entry(name.into());
        Rc::make_mut(
            entry.or_insert_with(|| Rc::new(Variable { value, is_exported, is_guarded: false, is_temporary: false })),
        )
    }

    pub fn forget_variables(&mut self) {
        let facts = self.edit();
        facts.has_unknown_variables = true;
        facts.variables.values_mut().for_each(|variable| Rc::make_mut(variable).value = Value::Unknown);
    }

    /// Keeps only what is true of both states. Returns `false` if they differ in ways that this cannot express.
    fn merge(&mut self, other: &Self, machine: &Machine) -> bool {
        let is_alike = self.frames == other.frames && self.options == other.options;
        for name in other.variables.keys() {
            self.variable_mut(name, machine);
        }
        let facts = self.edit();
        for (name, variable) in &mut facts.variables {
            let variable = Rc::make_mut(variable);
            variable.value.merge(&other.value(name, machine));
            if let Some(theirs) = other.variables.get(name) {
                if variable.is_exported != theirs.is_exported {
                    variable.value.merge(&Value::Unknown);
                    variable.is_exported = true;
                }
                variable.is_guarded |= theirs.is_guarded;
                variable.is_temporary |= theirs.is_temporary;
            }
        }
        let names: Vec<_> = facts.functions.keys().chain(other.functions.keys()).cloned().collect();
        for name in names {
            if facts.functions.get(&name) != other.functions.get(&name) {
                facts.functions.insert(name, None);
            }
        }
        facts.has_unknown_variables |= other.has_unknown_variables;
        facts.has_job &= other.has_job;
        facts.folder.take_if(|folder| other.folder.as_ref() != Some(folder));
        facts.previous_folder.take_if(|folder| other.previous_folder.as_ref() != Some(folder));
        if facts.pushed_folders != other.pushed_folders {
            facts.pushed_folders = vec![None];
        }
        if facts.arguments != other.arguments {
            facts.arguments = vec![Word::Many];
        }
        is_alike
    }
}

/// The states that the shell may be in. It is empty where no command can arrive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct States(SmallVec<[State; 2]>);

impl States {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The work of copying or comparing them.
    pub fn weight(&self) -> usize {
        let entries = |state: &State| state.variables.len() + state.functions.len() + state.pushed_folders.len();
        self.0.iter().map(|state| entries(state) / 32 + weight(&state.arguments)).sum()
    }

    pub fn is_crowded(&self) -> bool {
        self.0.len() > MAX_STATES
    }

    pub fn contains(&self, state: &State) -> bool {
        self.0.contains(state)
    }

    pub fn add(&mut self, state: State) {
        if !self.contains(&state) {
            self.0.push(state);
        }
    }

    pub fn join(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
        } else {
            other.into_iter().for_each(|state| self.add(state));
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&State) -> bool) {
        self.0.retain(|state| keep(state));
    }

    /// Leaves one state for each folder, or a single one if there are too many. `false` if something was lost.
    pub fn merge(&mut self, machine: &Machine) -> bool {
        let mut is_faithful = true;
        let mut merged: Vec<State> = Vec::new();
        for state in self.0.drain(..) {
            match merged.iter_mut().find(|earlier| earlier.folder == state.folder) {
                Some(earlier) => is_faithful &= earlier.merge(&state, machine),
                None => merged.push(state),
            }
        }
        if merged.len() > MAX_STATES
            && let Some(mut single) = merged.pop()
        {
            merged.drain(..).for_each(|state| is_faithful &= single.merge(&state, machine));
            merged.push(single);
        }
        self.0 = merged.into();
        is_faithful
    }

    pub fn map(self, mut change: impl FnMut(&mut State)) -> Self {
        let mut changed = Self::default();
        for mut state in self {
            change(&mut state);
            changed.add(state);
        }
        changed
    }
}

impl From<State> for States {
    fn from(state: State) -> Self {
        Self(smallvec![state])
    }
}

impl IntoIterator for States {
    type Item = State;
    type IntoIter = smallvec::IntoIter<[State; 2]>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// The states after a command, by its exit status.
#[derive(Debug, Default)]
pub struct Outcome {
    pub success: States,
    pub failure: States,
}

impl Outcome {
    pub fn either(states: impl Into<States>) -> Self {
        let states = states.into();
        Self { success: states.clone(), failure: states }
    }

    pub fn join(&mut self, other: Self) {
        self.success.join(other.success);
        self.failure.join(other.failure);
    }

    pub fn all(mut self) -> States {
        self.success.join(self.failure);
        self.success
    }
}
