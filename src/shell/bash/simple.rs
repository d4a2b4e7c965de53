//! One simple command: its words, its environment, and what its name stands for.

use std::sync::Arc;

use super::redirect::Plan;
use super::state::{Outcome, State, States, Value};
use super::syntax::{Argument, Assigned, Simple};
use super::variables::weight;
use super::{Shell, builtins, expand};
use crate::programs;
use crate::shell::{Assignment, Command, Context, Stream, Word};

/// A command about to run, with what only builtins and functions need to know of it.
pub struct Invocation<'a> {
    pub command: &'a Command,
    /// The words from the builtin's name on, which `command` and `builtin` move past.
    pub words: &'a [Word],
    /// The assignments before the command's name.
    pub prefix: &'a [Assignment],
    /// The values of the `NAME=value` arguments of a declaration, each with its index in the command's words.
    pub declared: &'a [(usize, Value)],
}

impl Invocation<'_> {
    pub fn name(&self) -> &str {
        self.words.first().and_then(Word::text).unwrap_or_default()
    }

    pub fn arguments(&self) -> &[Word] {
        self.words.get(1..).unwrap_or_default()
    }
}

impl Shell<'_, '_> {
    pub(super) fn simple(&mut self, simple: &Simple, states: States) -> Outcome {
        let mut judged = Vec::new();
        let mut outcome = self.each(states, |shell, state| shell.simple_in(simple, state, &mut judged));
        if !self.scope.is_tested {
            outcome.failure.retain(|state| !state.options.exits_on_error);
        }
        outcome
    }

    /// `judged` holds the programs that this command already started in another state.
    fn simple_in(&mut self, simple: &Simple, mut state: State, judged: &mut Vec<(Arc<Command>, Plan)>) -> Outcome {
        self.enter(&simple.span);
        self.scope.latest = Some(state.clone());
        self.scope.has_unknown_text = false;
        let (words, declared) = self.arguments(&simple.arguments, &mut state);
        if words.is_empty() {
            return self.without_program(simple, state);
        }
        let before_redirects = state.clone();
        let mut plan = self.plan_redirects(&simple.redirects, &mut state);
        if state != before_redirects {
            // A program's redirects are expanded in its own process, and a builtin's in the shell.
            self.lose_track("an assignment within a redirect", &mut state);
        }
        let prefix = self.prefix(simple, &mut state);
        let mut env = state.environment();
        env.extend_from_slice(&prefix);
        let input = plan.input.take().unwrap_or_else(|| self.scope.input.clone());
        let text = if let Stream::Text(text) = &input { Some(text) } else { None };
        self.analysis.spend(weight(env.iter().map(|assignment| &assignment.value).chain(text)));
        let command = self.command(words, Context { cwd: state.cwd().cloned(), env, input });
        let name = command.words.first().and_then(Word::text).unwrap_or_default();
        let is_program = !state.functions.contains_key(name) && !builtins::is_builtin(name);
        if is_program && judged.iter().any(|(earlier, opened)| **earlier == command && *opened == plan) {
            return Outcome::either(state);
        }
        let command = self.analysis.begin(command);
        self.open(&plan, &state);
        let invocation = Invocation { command: &command, words: &command.words, prefix: &prefix, declared: &declared };
        self.check_inherited_function(invocation.name());
        let mut outcome = self.dispatch(&invocation, state.clone());
        if plan.may_fail {
            outcome.failure.add(state);
        }
        let has_process = command.words.iter().any(|word| word.prefix().contains(expand::PIPE));
        if plan.changes_output || plan.may_fail || has_process {
            self.scope.output = Stream::Unknown;
        }
        if is_program {
            judged.push((command, plan));
        }
        outcome
    }

    fn arguments(&mut self, arguments: &[Argument], state: &mut State) -> (Vec<Word>, Vec<(usize, Value)>) {
        let mut words = Vec::with_capacity(arguments.len());
        let mut declared = Vec::new();
        for argument in arguments {
            match argument {
                Argument::Word(word) => self.expand(word, state, &mut words),
                Argument::Assignment(assignment) => {
                    let mut value = self.assigned_value(assignment, state);
                    let word = value.to_word();
                    let prefix = format!("{}={}", assignment.name, word.prefix());
                    let is_known = word.text().is_some() && !matches!(value, Value::Array(_));
                    let has_braces = matches!(&assignment.value, Assigned::Scalar(word) if expand::has_braces(word));
                    if assignment.appends || has_braces {
                        self.doubt("`+=` or braces in a declaration");
                        value = Value::Unknown;
                    }
                    if matches!(assignment.value, Assigned::Array(_)) {
                        // bash assigns a list as it expands it: before the other operands, and even if nothing then runs.
                        state.variable_mut(assignment.name, self.analysis.machine).value = Value::any_array();
                        if words.iter().any(|word| word.prefix().split('=').next() == Some(assignment.name)) {
                            self.lose_track(assignment.name, state);
                        }
                    }
                    declared.push((words.len(), value));
                    words.push(if is_known { Word::Known(prefix) } else { Word::One { prefix } });
                }
            }
        }
        (words, declared)
    }

    /// Assignments before a name see each other, and do not last.
    fn prefix(&mut self, simple: &Simple, state: &mut State) -> Vec<Assignment> {
        let mut scratch = state.clone();
        let mut prefix = Vec::with_capacity(simple.assignments.len());
        for assignment in &simple.assignments {
            let before = scratch.clone();
            let value = self.assigned_value(assignment, &mut scratch);
            if scratch != before || matches!(value, Value::Array(_)) {
                self.lose_track(assignment.name, state);
            }
            prefix.push(Assignment { name: assignment.name.to_owned(), value: value.to_word() });
            self.set(assignment.name, value, &mut scratch);
        }
        prefix
    }

    fn without_program(&mut self, simple: &Simple, mut state: State) -> Outcome {
        let before = state.clone();
        simple.assignments.iter().for_each(|assignment| self.assign(assignment, &mut state));
        if !simple.redirects.is_empty() {
            let mut assigned = state.clone();
            let plan = self.plan_redirects(&simple.redirects, &mut assigned);
            self.begin_wordless(&state);
            self.open(&plan, &state);
            // Shells differ on whether the redirects see the assignments.
            if assigned != before {
                self.lose_track("an assignment with a redirect", &mut state);
            }
        }
        self.scope.output = Stream::Unknown;
        self.scope.latest = Some(state.clone());
        Outcome::either(state)
    }

    fn dispatch(&mut self, invocation: &Invocation, mut state: State) -> Outcome {
        match state.functions.get(invocation.name()).cloned() {
            None => self.builtin_or_program(invocation, state),
            Some(Some(body)) => {
                let outer = std::mem::replace(&mut self.scope.input, invocation.command.context.input.clone());
                let outcome = self.call(&body, invocation.arguments(), invocation.prefix, state);
                self.scope.input = outer;
                outcome
            }
            Some(None) => {
                self.analysis.give_up();
                state.forget_variables();
                Outcome::either(state)
            }
        }
    }

    pub(super) fn builtin_or_program(&mut self, invocation: &Invocation, mut state: State) -> Outcome {
        self.scope.output = Stream::Unknown;
        if builtins::is_builtin(invocation.name()) {
            return self.builtin(invocation, state);
        }
        self.program(invocation);
        // A name that is not known may be that of any builtin.
        if invocation.name().is_empty() {
            state.forget_variables();
        }
        Outcome::either(state)
    }

    pub(super) fn program(&mut self, invocation: &Invocation) {
        let Invocation { command, words, .. } = *invocation;
        let output = if words.len() == command.words.len() {
            programs::run(command, self.analysis)
        } else {
            programs::run_inner(command.child(words.to_vec()), self.analysis)
        };
        self.scope.output =
            self.temporary_path(invocation).or_else(|| builtins::exact_output(invocation)).unwrap_or(output);
    }
}
