//! Reading and assigning variables.

use super::state::{Folder, State, Value};
use super::syntax::{Assigned, Assignment, Portability};
use super::{Shell, parse};
use crate::machine::Machine;
use crate::shell::{self, Word};

/// bash keeps a number in these.
const NUMBERS: [&str; 11] =
    ["RANDOM", "SRANDOM", "SECONDS", "LINENO", "UID", "EUID", "PPID", "SHLVL", "OPTIND", "HISTCMD", "EPOCHSECONDS"];
/// bash sets these itself, or acts on them. So it does with every name that starts with `BASH`.
const CONTROLS: [&str; 18] = [
    "_",
    "PWD",
    "OLDPWD",
    "DIRSTACK",
    "FUNCNAME",
    "FUNCNEST",
    "GROUPS",
    "PIPESTATUS",
    "EPOCHREALTIME",
    "SHELLOPTS",
    "GLOBIGNORE",
    "GLOBSORT",
    "EXECIGNORE",
    "POSIXLY_CORRECT",
    "PS4",
    "TEXTDOMAIN",
    "TEXTDOMAINDIR",
    "MAILCHECK",
];
/// bash or DSH gives these a value that we do not see.
const PRESET: [&str; 15] = [
    "COMP_WORDBREAKS",
    "HOSTNAME",
    "HOSTTYPE",
    "MACHTYPE",
    "OSTYPE",
    "OPTERR",
    "SHELL",
    "TERM",
    "PAGER",
    "GIT_PAGER",
    "NO_COLOR",
    "PS1",
    "PS2",
    "COLUMNS",
    "LINES",
];

fn is_owned_by_bash(name: &str) -> bool {
    name.starts_with("BASH") || NUMBERS.contains(&name) || CONTROLS.contains(&name)
}

/// In some encodings, such as GBK, a backslash or a bar can be the second half of a character.
pub fn may_change_encoding(name: &str, value: &Value) -> bool {
    let is_safe = |locale: &str| {
        matches!(locale, "" | "C" | "POSIX") || locale.to_ascii_lowercase().replace('-', "").ends_with("utf8")
    };
    matches!(name, "LC_ALL" | "LC_CTYPE" | "LANG") && !value.text().is_some_and(is_safe)
}

/// The work of copying these words.
pub fn weight<'a>(words: impl IntoIterator<Item = &'a Word>) -> usize {
    words.into_iter().map(|word| 32 + word.prefix().len()).sum::<usize>() / 256
}

impl State {
    pub fn value(&self, name: &str, machine: &Machine) -> Value {
        match self.variables.get(name) {
            Some(variable) if !is_owned_by_bash(name) => variable.value.clone(),
            _ => self.untouched_value(name, machine),
        }
    }

    pub fn untouched_value(&self, name: &str, machine: &Machine) -> Value {
        match name {
            "PWD" => self.logical_folder(machine).map_or(Value::Scalar(Word::UNKNOWN), Value::known),
            "IFS" => Value::known(" \t\n"),
            "PIPESTATUS" => Value::Array(vec![Word::Many]),
            _ if NUMBERS.contains(&name) => Value::Number,
            _ if is_owned_by_bash(name) || PRESET.contains(&name) || name.starts_with("DSH_") && name != "DSH_HOME" => {
                Value::Unknown
            }
            "DSH_HOME" => Value::known(machine.dsh_home.as_str()),
            // Code that is not followed makes the call opaque anyway, and `~` is best taken at its word.
            _ if self.has_unknown_variables && !matches!(name, "HOME" | "CDPATH") => Value::Unknown,
            _ => match machine.variable(name) {
                Some(_) if crate::shell::is_withheld(name) => Value::Unknown,
                Some(value) => Value::known(value),
                None if name == "PATH" => Value::Unknown,
                None => Value::Unset,
            },
        }
    }

    /// What `$PWD` holds. A new shell keeps the one that it inherits, if that leads to its folder.
    pub fn logical_folder(&self, machine: &Machine) -> Option<String> {
        self.folder.as_ref().map(|folder| self.spelling(folder, machine))
    }

    pub fn spelling(&self, folder: &Folder, machine: &Machine) -> String {
        let leads_here =
            |path: &&str| *path != folder.real.as_str() && machine.real(path).as_ref() == Some(&folder.real);
        let inherited = || {
            let assigned = self.variables.get("PWD").and_then(|variable| variable.value.text());
            assigned.or(machine.variable("PWD")).filter(leads_here)
        };
        folder.logical.as_deref().or_else(inherited).unwrap_or(folder.real.as_str()).to_owned()
    }

    /// The variables that the call has put in the environment of the programs that it starts.
    pub fn environment(&self) -> Vec<shell::Assignment> {
        let exported = self.variables.iter().filter(|(name, variable)| variable.is_exported && &***name != "PWD");
        // An array is not passed on.
        let passed = |value: &Value| if matches!(value, Value::Array(_)) { Word::UNKNOWN } else { value.to_word() };
        let mut environment: Vec<_> = exported
            .map(|(name, variable)| shell::Assignment { name: name.to_string(), value: passed(&variable.value) })
            .collect();
        if let Some(folder) = &self.folder
            && let Some(logical) = folder.logical.as_deref().or_else(|| self.variables.get("PWD")?.value.text())
            && logical != folder.real.as_str()
        {
            environment.push(shell::Assignment { name: "PWD".into(), value: logical.into() });
        }
        environment
    }

    /// Makes a variable local to the running function, if there is one, and says whether it was not yet.
    pub fn make_local(&mut self, name: &str) -> bool {
        let hidden = self.variables.get(name).cloned();
        let frame = self.edit().frames.last_mut().filter(|frame| !frame.contains_key(name));
        frame.map(|frame| frame.insert(name.into(), hidden)).is_some()
    }

    pub fn leave_function(&mut self) {
        let facts = self.edit();
        for (name, hidden) in facts.frames.pop().unwrap_or_default() {
            match hidden {
                Some(variable) => facts.variables.insert(name, variable),
                None => facts.variables.remove(&name),
            };
        }
    }
}

impl Value {
    /// What `"$name"` gives.
    pub fn to_word(&self) -> Word {
        match self {
            Self::Unset => "".into(),
            Self::Scalar(word) => word.clone(),
            Self::Array(elements) => match elements.first() {
                None => "".into(),
                Some(Word::Many) => Word::UNKNOWN,
                Some(first) => first.clone(),
            },
            Self::Number | Self::Unknown => Word::UNKNOWN,
        }
    }

    /// What `"${name[@]}"` gives.
    pub fn into_elements(self) -> Vec<Word> {
        match self {
            Self::Unset => Vec::new(),
            Self::Array(elements) => elements,
            Self::Unknown => vec![Word::Many],
            Self::Scalar(_) | Self::Number => vec![self.to_word()],
        }
    }
}

impl Shell<'_, '_> {
    pub(super) fn value(&mut self, name: &str, state: &State) -> Value {
        let value = state.value(name, self.analysis.machine);
        if value == Value::Number && NUMBERS.contains(&name) && name != "PPID" {
            self.require(Portability::BashOnly);
        }
        self.analysis.spend(match &value {
            Value::Scalar(word) => weight([word]),
            Value::Array(elements) => weight(elements),
            Value::Unset | Value::Number | Value::Unknown => 0,
        });
        value
    }

    /// Whether assigning to this name does no more than store the value.
    pub(super) fn is_ordinary(name: &str, state: &State) -> bool {
        parse::is_name(name) && !is_owned_by_bash(name) && !state.variables.get(name).is_some_and(|old| old.is_guarded)
    }

    /// Assigns as `name=value` does: an array keeps its other elements.
    pub(super) fn set(&mut self, name: &str, value: Value, state: &mut State) {
        let is_whole = matches!(value, Value::Array(_) | Value::Unset);
        let value = match self.value(name, state) {
            Value::Array(_) if !is_whole => match value {
                Value::Unknown => Value::any_array(),
                _ => Value::Array(vec![value.to_word(), Word::Many]),
            },
            _ => value,
        };
        // `read _` is the usual way to drop a field.
        if name == "_" {
            return;
        }
        if !Self::is_ordinary(name, state) || may_change_encoding(name, &value) {
            return self.lose_track(name, state);
        }
        self.analysis.spend(1 + state.variables.len() / 32);
        let exports = state.options.exports_all;
        let variable = state.variable_mut(name, self.analysis.machine);
        variable.value = value;
        variable.is_exported |= exports;
    }

    pub(super) fn assign(&mut self, assignment: &Assignment, state: &mut State) {
        let value = self.assigned_value(assignment, state);
        self.set(assignment.name, value, state);
    }

    /// The value that an assignment leaves in its variable.
    pub(super) fn assigned_value(&mut self, assignment: &Assignment, state: &mut State) -> Value {
        let kept = assignment.appends.then(|| self.value(assignment.name, state));
        let value = self.expand_assignment(assignment, state);
        // bash appends to what the expansion leaves in the variable.
        if kept.is_some_and(|kept| kept != self.value(assignment.name, state)) {
            self.lose_track(assignment.name, state);
            return Value::Unknown;
        }
        value
    }

    fn expand_assignment(&mut self, assignment: &Assignment, state: &mut State) -> Value {
        let Assignment { name, subscript, appends, value } = assignment;
        match (value, subscript) {
            (Assigned::Scalar(word), None) => {
                let before = appends.then(|| self.value(name, state).to_word());
                self.assigned_scalar(before, word, state)
            }
            (Assigned::Scalar(word), Some(subscript)) => {
                self.assigned_scalar(None, word, state);
                self.subscript(subscript, state);
                Value::any_array()
            }
            (Assigned::Array(words), subscript) => {
                self.require(Portability::BashOnly);
                let mut elements = if *appends { self.value(name, state).into_elements() } else { Vec::new() };
                words.iter().for_each(|word| self.expand(word, state, &mut elements));
                if subscript.is_some()
                    || words.iter().any(|word| word.source.starts_with('[') || word.has_assigned_tilde())
                {
                    self.lose_track("an array with subscripts or assignments", state);
                    return Value::Unknown;
                }
                Value::Array(elements)
            }
        }
    }
}
