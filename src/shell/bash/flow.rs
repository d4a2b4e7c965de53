//! Lists, pipelines, conditions and other compound commands.

use super::startup::Flavour;
use super::state::{Outcome, State, States, Value};
use super::syntax::{Arm, Connector, Node, Redirect, Test, Word};
use super::{Shell, parse};
use crate::shell::Stream;

impl Shell<'_, '_> {
    pub(super) fn run(&mut self, node: &Node, mut states: States) -> Outcome {
        if !self.analysis.spend(1) {
            return Outcome::default();
        }
        if states.is_empty() {
            return self.run_unreachable(node);
        }
        if states.is_crowded() {
            self.merge(&mut states);
        }
        // Any command may copy or compare a state.
        self.analysis.spend(states.weight());
        match node {
            Node::Simple(command) => return self.simple(command, states),
            Node::Pipeline(stages) => return self.each(states, |shell, state| shell.pipeline(stages, state)),
            Node::Sequence(commands) if let [only] = commands.as_slice() => return self.run(only, states),
            _ => {}
        }
        self.shared_input();
        let outcome = self.deeper(|shell| shell.compound(node, states));
        self.scope.output = Stream::Unknown;
        outcome
    }

    fn compound(&mut self, node: &Node, states: States) -> Outcome {
        match node {
            Node::Simple(_) | Node::Pipeline(_) => self.run(node, states),
            Node::Sequence(commands) => {
                commands.iter().fold(Outcome::either(states), |before, command| self.run(command, before.all()))
            }
            Node::Chain(first, others) => self.chain(first, others, states),
            Node::Not(command) => {
                let Outcome { success, failure } = self.run_tested(command, states);
                Outcome { success: failure, failure: success }
            }
            Node::Background(body) | Node::Subshell(body) => {
                self.subshell(None, self.scope.input.clone(), |shell| shell.run(body, states.clone()));
                if matches!(node, Node::Subshell(_)) {
                    return Outcome::either(states);
                }
                self.analysis.mark_unordered();
                Outcome::either(states.map(|state| state.edit().has_job = true))
            }
            Node::If(branches, otherwise) => self.if_clause(branches, otherwise.as_deref(), states),
            Node::While(clause) => self.while_loop(clause, states),
            Node::For(clause) => self.each(states, |shell, state| shell.for_loop(clause, state)),
            Node::Case(subject, arms) => self.case_clause(subject, arms, states),
            Node::Function { name, body } => Outcome::either(states.map(|state| self.define(name, body, state))),
            Node::Arithmetic(expression, span) => {
                self.enter(span);
                Outcome::either(states.map(|state| _ = self.arithmetic(expression, state)))
            }
            Node::Conditional(tests, span) => {
                self.enter(span);
                Outcome::either(self.conditional(tests, states))
            }
            Node::Redirected(body, redirects, span) => self.each(states, |shell, state| {
                shell.enter(span);
                shell.redirected(body, redirects, state)
            }),
        }
    }

    pub(super) fn each(&mut self, states: States, mut run: impl FnMut(&mut Self, State) -> Outcome) -> Outcome {
        let mut outcome = Outcome::default();
        states.into_iter().for_each(|state| outcome.join(run(self, state)));
        outcome
    }

    pub(super) fn merge(&mut self, states: &mut States) {
        self.analysis.spend(8 * states.weight());
        if !states.merge(self.analysis.machine) {
            self.doubt("options or local variables that depend on a condition");
        }
    }

    /// Code that seems never to run is judged all the same, so that no approval rests on that.
    fn run_unreachable(&mut self, node: &Node) -> Outcome {
        if let Some(state) = self.scope.latest.clone() {
            let jumps = self.scope.jumps.len();
            self.run(node, state.into());
            self.scope.jumps.truncate(jumps);
        }
        Outcome::default()
    }

    pub(super) fn run_tested(&mut self, node: &Node, states: States) -> Outcome {
        let was_tested = std::mem::replace(&mut self.scope.is_tested, true);
        let outcome = self.run(node, states);
        self.scope.is_tested = was_tested;
        outcome
    }

    fn chain(&mut self, first: &Node, others: &[(Connector, Node)], states: States) -> Outcome {
        let mut outcome = self.run_tested(first, states);
        for (index, (connector, command)) in others.iter().enumerate() {
            let states = std::mem::take(match connector {
                Connector::And => &mut outcome.success,
                Connector::Or => &mut outcome.failure,
            });
            outcome.join(if index + 1 < others.len() {
                self.run_tested(command, states)
            } else {
                self.run(command, states)
            });
            if outcome.success.is_crowded() || outcome.failure.is_crowded() {
                self.merge(&mut outcome.success);
                self.merge(&mut outcome.failure);
            }
        }
        outcome
    }

    fn pipeline(&mut self, stages: &[Node], state: State) -> Outcome {
        self.analysis.mark_unordered();
        let mut stream = self.scope.input.clone();
        let mut last = States::default();
        for stage in stages {
            stream = self.subshell(None, stream, |shell| {
                last = shell.run_tested(stage, state.clone().into()).all();
                Outcome::either(last.clone())
            });
        }
        self.scope.output = stream;
        let mut states = States::from(state);
        // zsh and ksh run the last stage in the shell itself.
        if self.scope.flavour != Flavour::Bash {
            states.join(last);
        }
        Outcome::either(states)
    }

    fn if_clause(&mut self, branches: &[(Node, Node)], otherwise: Option<&Node>, mut states: States) -> Outcome {
        let mut outcome = Outcome::default();
        for (condition, body) in branches {
            let Outcome { success, failure } = self.run_tested(condition, states);
            outcome.join(self.run(body, success));
            states = failure;
        }
        outcome.join(match otherwise {
            Some(body) => self.run(body, states),
            None => Outcome::either(states),
        });
        outcome
    }

    fn case_clause(&mut self, subject: &Word, arms: &[Arm], states: States) -> Outcome {
        let mut unmatched = states.map(|state| _ = self.scalar(subject, state));
        let mut outcome = Outcome::default();
        for arm in arms {
            for pattern in &arm.patterns {
                unmatched.join(unmatched.clone().map(|state| _ = self.scalar(pattern, state)));
                if unmatched.is_crowded() {
                    self.merge(&mut unmatched);
                }
            }
            let finished = self.run(&arm.body, unmatched.clone()).all();
            if arm.falls_through {
                unmatched.join(finished);
            } else {
                outcome.join(Outcome::either(finished));
            }
        }
        let has_default =
            arms.last().is_some_and(|arm| !arm.falls_through && arm.patterns.iter().any(|word| word.source == "*"));
        if !has_default {
            outcome.join(Outcome::either(unmatched));
        }
        outcome
    }

    fn define(&mut self, name: &str, body: &str, state: &mut State) {
        // bash calls this one unasked, and under `set -a` a shell that starts later may call any.
        if name == "command_not_found_handle" || state.options.exports_all {
            self.doubt(name);
            self.scope.traps.push(body.to_owned());
        }
        // bash still reads the arguments of these as assignments, and then hands the function something else.
        if matches!(name, "export" | "readonly" | "local" | "declare" | "typeset" | "alias" | "let" | "eval") {
            self.doubt(name);
        }
        // In sh, some builtins come before functions.
        if super::builtins::is_builtin(name) {
            self.require(super::Portability::BashOnly);
        }

        state.edit().functions.insert(name.into(), Some(body.into()));
    }

    /// Any test may be the last one evaluated.
    fn conditional(&mut self, tests: &[Test], mut states: States) -> States {
        for test in tests {
            states.join(states.clone().map(|state| self.test(test, state)));
            if states.is_crowded() {
                self.merge(&mut states);
            }
        }
        states
    }

    fn test(&mut self, test: &Test, state: &mut State) {
        for operand in &test.operands {
            let value = self.scalar(operand, state);
            match (test.operator, value.text()) {
                ("-v" | "-R", name) if !name.is_some_and(parse::is_name) => self.lose_track(operand.source, state),
                ("-eq" | "-ne" | "-lt" | "-le" | "-gt" | "-ge", text) if value != Value::Number => {
                    self.calculate(text, operand.source, state);
                }
                _ => {}
            }
        }
    }

    fn redirected(&mut self, body: &Node, redirects: &[Redirect], mut state: State) -> Outcome {
        let plan = self.plan_redirects(redirects, &mut state);
        self.begin_wordless(&state);
        self.open(&plan, &state);
        let outer = plan.input.map(|input| std::mem::replace(&mut self.scope.input, input));
        let mut outcome = self.run(body, state.clone().into());
        if let Some(outer) = outer {
            self.scope.input = outer;
        }
        if plan.may_fail {
            outcome.failure.add(state);
        }
        outcome
    }
}
