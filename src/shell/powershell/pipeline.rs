//! Pipelines, and what a command's name stands for.

use std::collections::BTreeSet;

use super::Shell;
use super::binding::Given;
use super::cmdlets::{self, Meaning};
use super::state::Slot;
use super::syntax::{Action, Argument, Expression, Stage};
use super::value::Value;
use crate::effects::{Access, Origin};
use crate::shell::Word;

/// A command whose arguments are worked out.
pub(super) struct Call<'a> {
    pub name: &'a str,
    pub written: &'a [Argument],
    pub given: Vec<Given>,
    /// What is piped in, if anything comes before it.
    pub input: Option<Value>,
}

impl Shell<'_, '_> {
    pub(super) fn pipeline(&mut self, stages: &[Stage]) -> Value {
        if let [only] = stages {
            return self.stage(only, None);
        }
        self.analysis.mark_unordered();
        let (mark, scripts_run) = (self.session.state.mark(), self.session.scripts_run);
        let mutations = self.session.mutations;
        let output = self.stages(stages);
        // Stages take turns, so an earlier one may see what a later one has changed.
        let shares_variables = self.session.scripts_run > scripts_run + 1 || self.session.mutations != mutations;
        let is_shared = |slot: &Slot| !matches!(slot, Slot::Variable(_)) || shares_variables;
        if self.session.state.changed_since(mark) && self.session.state.written_since(mark).any(is_shared) {
            return Value::any([output, self.repeat(|shell| shell.stages(stages))]);
        }
        output
    }

    fn stages(&mut self, stages: &[Stage]) -> Value {
        let (mut flowing, mut written) = (None, BTreeSet::new());
        for stage in stages {
            let mark = self.session.state.mark();
            flowing = Some(self.maybe(|shell| shell.stage(stage, flowing.take())));
            let own: BTreeSet<Slot> = self.session.state.written_since(mark).cloned().collect();
            // One stage may then change a value between another's setting it and using it.
            for slot in own.into_iter().filter(|slot| !written.insert(slot.clone())) {
                self.session.state.stop_tracking(slot);
            }
        }
        flowing.unwrap_or(Value::Nothing)
    }

    fn stage(&mut self, stage: &Stage, input: Option<Value>) -> Value {
        self.session.span = stage.span.clone();
        let mut targets: Vec<(Value, bool)> = self.among_arguments(|shell| {
            stage.redirects.iter().map(|(file, appends)| (shell.evaluate(file), *appends)).collect()
        });
        targets.retain(|(target, _)| *target != Value::Null);
        if !targets.is_empty() {
            // The file is opened first, and filled as the command runs.
            self.analysis.mark_unordered();
        }
        let location = self.session.state.get(&Slot::Location).cloned();
        let mark = self.session.state.mark();
        let output = match &stage.action {
            Action::Evaluate(expression) => {
                let value = self.evaluate(expression);
                self.session.span = stage.span.clone();
                if !targets.is_empty() {
                    self.begin(Vec::new());
                }
                value
            }
            Action::Invoke { name, arguments } => self.invoke(name, arguments, input),
        };
        if !targets.is_empty() {
            // If a file cannot be opened, the command does not run.
            self.session.state.widen(mark);
        }
        for (target, appends) in &targets {
            let access = if *appends { Access::Write } else { Access::Overwrite };
            let has_moved = location.as_ref() != self.session.state.get(&Slot::Location);
            self.as_part(Origin::Redirect, |shell| {
                shell.use_paths(access, target, false);
                if has_moved {
                    shell.use_paths_from(location.as_ref(), access, target);
                }
            });
        }
        // A program's error records hold its text. A cmdlet's hold the object that it failed on.
        let is_cmdlet =
            |name: &Expression| name.literal().is_none_or(|name| cmdlets::find(name, self.platform()).is_some());
        match &stage.action {
            Action::Invoke { name, .. } if stage.merges && !is_cmdlet(name) && output == Value::Data => output,
            _ if stage.merges => Value::any([output, Value::Record]),
            _ if stage.redirects.is_empty() => output,
            _ => Value::any([output]),
        }
    }

    fn among_arguments<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.session.in_arguments, true);
        let result = run(self);
        self.session.in_arguments = outer;
        result
    }

    fn invoke(&mut self, name: &Expression, written: &[Argument], input: Option<Value>) -> Value {
        let span = self.session.span.clone();
        let mutations = self.session.mutations;
        let (name, mut given) = self.among_arguments(|shell| {
            (shell.argument(name), written.iter().map(|argument| shell.given(argument)).collect::<Vec<_>>())
        });
        // One argument may have changed the collection that another is.
        for given in &mut given {
            if let Given::Value(value) | Given::Joined(_, value) | Given::Splat(value) = given
                && matches!(value, Value::List(_) | Value::Table(_) | Value::Any(_))
            {
                *value = self.after_changes(mutations, std::mem::replace(value, Value::Nothing));
            }
        }
        self.session.span = span;
        match &name {
            Value::Script(script) => {
                self.begin(vec!["&".into(), Word::UNKNOWN]);
                self.call(script, given)
            }
            Value::Text(name) => self.call_by_name(Call { name, written, given, input }),
            _ => {
                self.run_program(name.word(), &Call { name: "", written, given, input });
                Value::Object
            }
        }
    }

    fn call_by_name(&mut self, call: Call) -> Value {
        let lower = call.name.to_ascii_lowercase();
        let (output, is_function) = self.call_function(&lower, &call);
        let meaning = cmdlets::find(&lower, self.platform());
        let other = match meaning {
            Some(Meaning::Always(cmdlet)) => return self.cmdlet(cmdlet, &call).or_if(output),
            None if is_function => return output.unwrap_or(Value::Nothing),
            Some(Meaning::InLegacyVersion(cmdlet)) => self.cmdlet_if_it_binds(cmdlet, &call),
            None => None,
        };
        if let Some(output) = self.windows_function(&lower, &call) {
            return output;
        }
        // A name that is found nowhere is tried again with `Get-` before it.
        let getter = format!("get-{lower}");
        let (by_function, _) = self.call_function(&getter, &call);
        let by_cmdlet = match cmdlets::find(&getter, self.platform()) {
            Some(Meaning::Always(cmdlet)) if !self.is_on_path(call.name) => self.cmdlet_if_it_binds(cmdlet, &call),
            _ => None,
        };
        let by_program = self.run_program(call.name.into(), &call);
        [output, other, by_function, by_cmdlet].into_iter().fold(by_program, Value::or_if)
    }

    /// Reads each function that may have this name. Also says whether one surely has.
    fn call_function(&mut self, name: &str, call: &Call) -> (Option<Value>, bool) {
        let Some(defined) = self.session.state.get(&Slot::Function(name.to_owned())).cloned() else {
            return (None, false);
        };
        self.begin(self.words(call));
        let outputs = defined.leaves().into_iter().map(|leaf| match leaf {
            Value::Script(script) => self.call(script, call.given.clone()),
            _ => self.unfollowed(name),
        });
        (Some(Value::any(outputs.collect::<Vec<_>>())), matches!(defined, Value::Script(_)))
    }

    /// The functions that PowerShell defines for people who know cmd.exe.
    fn windows_function(&mut self, name: &str, call: &Call) -> Option<Value> {
        let text = |text: &str| Value::Text(text.to_owned());
        let (cmdlet, extra) = match name {
            "mkdir" | "md" if self.is_windows() => ("new-item", Given::Joined("ItemType".into(), text("Directory"))),
            "cd.." | "cd\\" | "cd~" => ("set-location", Given::Value(text(name.get(2..)?))),
            _ if matches!(name.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':']) => {
                ("set-location", Given::Value(text(name)))
            }
            _ => return None,
        };
        let Meaning::Always(cmdlet) = cmdlets::find(cmdlet, self.platform())? else { return None };
        let given = std::iter::once(extra).chain(call.given.iter().cloned()).collect();
        Some(self.cmdlet(cmdlet, &Call { given, input: call.input.clone(), ..*call }))
    }

    /// A call to a cmdlet or function, as the words of a step.
    pub(super) fn words(&self, call: &Call) -> Vec<Word> {
        let mut words = vec![call.name.into()];
        call.given.iter().for_each(|given| given.push_words(&mut words));
        words
    }
}
