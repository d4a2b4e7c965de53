//! Loops and function calls, and the jumps that leave them.

use super::Shell;
use super::state::{Outcome, State, States, Value};
use super::syntax::{For, Loop, Node, Portability};
use crate::shell::{Assignment, Word};

/// A loop whose states have not settled after this many rounds is past the limit.
const MAX_ROUNDS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// To the end of the loop at this depth.
    Break(usize),
    Continue(usize),
    Return,
}

impl Shell<'_, '_> {
    pub(super) fn while_loop(&mut self, clause: &Loop, states: States) -> Outcome {
        self.in_loop(|shell| {
            let mut finished = States::default();
            shell.repeat(states, |shell, states| {
                let Outcome { success, failure } = shell.run_tested(&clause.condition, states);
                finished.join(failure);
                // A `continue` in the condition also counts as its status, which may end the loop.
                let continued = Jump::Continue(shell.scope.loop_depth);
                let pending = shell.scope.jumps.iter().filter(|(jump, _)| *jump == continued);
                pending.for_each(|(_, state)| finished.add(state.clone()));
                let states = shell.round(&clause.body, success);
                match &clause.step {
                    Some(step) => shell.run(step, states).all(),
                    None => states,
                }
            });
            finished
        })
    }

    pub(super) fn for_loop(&mut self, clause: &For, mut state: State) -> Outcome {
        let mut items = Vec::new();
        match &clause.items {
            Some(words) => words.iter().for_each(|word| self.expand(word, &mut state, &mut items)),
            None => items.clone_from(&state.arguments),
        }
        self.scope.latest = Some(state.clone());
        let round = |shell: &mut Self, item: &Word, states: States| {
            let states = states.map(|state| shell.set(clause.name, Value::Scalar(item.clone()), state));
            shell.round(&clause.body, states)
        };
        self.in_loop(|shell| {
            if items.is_empty() {
                round(shell, &"".into(), States::default());
            }

            items.iter().fold(state.into(), |states: States, item| match item {
                _ if states.is_empty() => states,
                Word::Many => shell.repeat(states, |shell, states| round(shell, &Word::UNKNOWN, states)),
                Word::Under { .. } => shell.repeat(states, |shell, states| round(shell, item, states)),
                // The file may not exist by now, so the round may be skipped.
                Word::Match(_) => {
                    let mut after = round(shell, item, states.clone());
                    after.join(states);
                    if after.is_crowded() {
                        shell.merge(&mut after);
                    }
                    after
                }
                Word::Known(_) | Word::One { .. } => round(shell, item, states),
            })
        })
    }

    fn in_loop(&mut self, run: impl FnOnce(&mut Self) -> States) -> Outcome {
        self.scope.loop_depth += 1;
        let mut finished = run(self);
        finished.join(self.land(Jump::Break(self.scope.loop_depth)));
        self.scope.loop_depth = self.scope.loop_depth.saturating_sub(1);
        Outcome::either(finished)
    }

    fn round(&mut self, body: &Node, states: States) -> States {
        let mut states = self.run(body, states).all();
        states.join(self.land(Jump::Continue(self.scope.loop_depth)));
        states
    }

    /// Runs rounds until no new state appears, and returns the states after any number of them.
    fn repeat(&mut self, mut reached: States, mut round: impl FnMut(&mut Self, States) -> States) -> States {
        self.analysis.mark_unordered();
        for count in 0..MAX_ROUNDS {
            let before = reached.clone();
            let was_repeating = std::mem::replace(&mut self.analysis.is_repeating, true);
            reached.join(round(self, before.clone()));
            self.analysis.is_repeating = was_repeating;
            // A counter would never settle, so from the second round on only what the states share is kept.
            if count > 0 && reached != before {
                self.merge(&mut reached);
            }
            if reached == before {
                return reached;
            }
        }
        self.analysis.give_up();
        reached
    }

    fn land(&mut self, jump: Jump) -> States {
        let mut landed = States::default();
        for (_, state) in self.scope.jumps.extract_if(.., |(pending, _)| *pending == jump) {
            landed.add(state);
            if landed.is_crowded() && !landed.merge(self.analysis.machine) {
                self.analysis.give_up();
            }
        }
        landed
    }

    pub(super) fn call(&mut self, body: &str, arguments: &[Word], prefix: &[Assignment], mut state: State) -> Outcome {
        let facts = state.edit();
        let outer_arguments = std::mem::replace(&mut facts.arguments, arguments.to_vec());
        facts.frames.push(Default::default());
        for Assignment { name, value } in prefix {
            // In some versions of sh it lasts.
            self.require(Portability::BashOnly);
            state.make_local(name);
            self.set(name, Value::Scalar(value.clone()), &mut state);
            let variable = state.variable_mut(name, self.analysis.machine);
            (variable.is_exported, variable.is_temporary) = (true, true);
        }
        let outer_loops = std::mem::take(&mut self.scope.loop_depth);
        let outer_jumps = std::mem::take(&mut self.scope.jumps);
        let mut outcome = self.run_inner_text(body, state);
        outcome.join(Outcome::either(self.land(Jump::Return)));
        (self.scope.loop_depth, self.scope.jumps) = (outer_loops, outer_jumps);
        let leave = |state: &mut State| {
            state.leave_function();
            state.edit().arguments.clone_from(&outer_arguments);
        };
        Outcome { success: outcome.success.map(leave), failure: outcome.failure.map(leave) }
    }
}
