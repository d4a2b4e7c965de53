//! `export`, `local`, `declare`, `readonly` and `unset`.

use super::options;
use crate::shell::bash::simple::Invocation;
use crate::shell::bash::state::{State, Value};
use crate::shell::bash::syntax::Portability;
use crate::shell::bash::{Shell, parse};

impl Shell<'_, '_> {
    pub(super) fn declare(&mut self, invocation: &Invocation, state: &mut State) {
        let builtin = invocation.name();
        let is_scoped = !matches!(builtin, "export" | "readonly");
        let Some((flags, operands)) =
            options(invocation.arguments(), if is_scoped { "aAprxFfgilnu" } else { "pfn" }, "")
        else {
            return self.unfollowed(invocation, state);
        };
        let has = |letters: &str| flags.iter().any(|(letter, _)| letters.contains(*letter));
        if has("f") && (builtin == "export" || has("x")) {
            // A shell that starts later may call them.
            let bodies = operands.iter().filter_map(|name| state.functions.get(name.text()?)?.as_deref());
            self.scope.traps.extend(bodies.map(str::to_owned));
        }
        if is_scoped
            && flags.len() == 1
            && has("pfF")
            && operands.iter().all(|name| name.text().is_some_and(parse::is_name))
        {
            return;
        }
        let is_followed = !has("pAFfgilnu") && (builtin != "local" || !state.frames.is_empty());
        if !is_followed && !operands.is_empty() {
            self.unfollowed(invocation, state);
        }
        let first_index = invocation.command.words.len() - operands.len();
        for (index, operand) in (first_index..).zip(operands) {
            let declared = invocation.declared.iter().find(|(at, _)| *at == index).map(|(_, value)| value.clone());
            let (name, value) = match operand.prefix().split_once('=') {
                Some((name, _)) => {
                    (name, Some(declared.unwrap_or_else(|| Value::Scalar(operand.after(name.len() + 1)))))
                }
                None => (operand.text().unwrap_or_default(), None),
            };
            // Declaring what was assigned before the function's name can make it outlast the call.
            if !Self::is_ordinary(name, state) || state.variables.get(name).is_some_and(|old| old.is_temporary) {
                self.unfollowed(invocation, state);
                continue;
            }
            if is_scoped && state.make_local(name) {
                // Until it is assigned, programs still get the value that it hides.
                let variable = state.variable_mut(name, self.analysis.machine);
                variable.value = if variable.is_exported { Value::Unknown } else { Value::Unset };
                if value.is_none() {
                    self.require(Portability::BashOnly);
                }
            }
            if has("a") && !matches!(self.value(name, state), Value::Array(_)) {
                let elements = self.value(name, state).into_elements();
                self.set(name, Value::Array(elements), state);
            }
            if let Some(value) = value {
                self.declare_value(name, if is_followed { value } else { Value::Unknown }, state);
            }
            let variable = state.variable_mut(name, self.analysis.machine);
            variable.is_exported |= builtin == "export" || has("x");
            variable.is_guarded |= builtin == "readonly" || has("rAilnu");
        }
    }

    fn declare_value(&mut self, name: &str, value: Value, state: &mut State) {
        if let Value::Scalar(word) = &value {
            // Given to an array, `(...)` is parsed again, substitutions and all.
            let may_be_list = word.prefix().starts_with('(') || (word.text().is_none() && word.prefix().is_empty());
            if may_be_list && matches!(self.value(name, state), Value::Array(_) | Value::Unknown) {
                self.lose_track(name, state);
            }
            // Some versions of sh split the value.
            if word.text().is_none_or(|text| text.contains([' ', '\t', '\n', '*', '?', '['])) {
                self.require(Portability::BashOnly);
            }
        }
        self.set(name, value, state);
    }

    pub(super) fn unset(&mut self, invocation: &Invocation, state: &mut State) {
        let Some((flags, names)) = options(invocation.arguments(), "vf", "").filter(|(flags, _)| flags.len() < 2)
        else {
            return self.unfollowed(invocation, state);
        };
        let flag = flags.first().map(|(letter, _)| *letter);
        for name in names.iter().map(|name| name.text().unwrap_or_default()) {
            let is_function = state.functions.contains_key(name);
            if flag == Some('f') && !name.is_empty() {
                state.edit().functions.remove(name);
            } else if is_function || name.is_empty() || state.frames.iter().any(|frame| frame.contains_key(name)) {
                // Which of the things with this name goes depends on what else is set.
                self.unfollowed(invocation, state);
                state
                    .edit()
                    .functions
                    .iter_mut()
                    .filter(|(key, _)| name.is_empty() || ***key == *name)
                    .for_each(|(_, body)| *body = None);
            } else {
                self.set(name, Value::Unset, state);
                // An inherited variable stays listed, as empty, to show that programs no longer get it.
                let is_inherited = name == "PATH" || self.analysis.machine.variable(name).is_some();
                let variable = state.variable_mut(name, self.analysis.machine);
                variable.is_exported &= is_inherited;
                variable.is_guarded |= variable.is_exported;
            }
        }
    }
}
