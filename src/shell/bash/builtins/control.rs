//! Builtins that run other commands or leave the normal flow.

use super::options;
use crate::effects::{Access, Origin};
use crate::shell::bash::Shell;
use crate::shell::bash::loops::Jump;
use crate::shell::bash::simple::Invocation;
use crate::shell::bash::state::{Outcome, State};
use crate::shell::{Stream, Word};

impl Shell<'_, '_> {
    pub(super) fn eval(&mut self, invocation: &Invocation, mut state: State) -> Outcome {
        let texts: Option<Vec<&str>> = invocation.arguments().iter().map(Word::text).collect();
        let Some(text) = texts.map(|texts| texts.join(" ")) else {
            self.analysis.with_origin(Origin::Substitution, |analysis| analysis.run_unknown_code("eval"));
            state.forget_variables();
            return Outcome::either(state);
        };
        if text.starts_with('-') {
            self.unfollowed(invocation, &mut state);
        }
        let outer = std::mem::replace(&mut self.scope.input, invocation.command.context.input.clone());
        let outcome = self.run_inner_text(text.trim_start_matches("-- "), state);
        self.scope.input = outer;
        outcome
    }

    /// The file could do anything itself, so what follows is judged as if it had left the working folder alone.
    pub(super) fn source(&mut self, invocation: &Invocation, state: &mut State) {
        let mut arguments = invocation.arguments().iter().skip_while(|word| word.text() == Some("--"));
        match arguments.next() {
            Some(script) if script.text() != Some("") => self.analysis.access(Access::Execute, script, state.cwd()),
            _ => self.doubt("source"),
        }
        arguments
            .filter(|word| word.text().is_some())
            .for_each(|word| self.analysis.access(Access::Mention, word, state.cwd()));
        if let Stream::Text(Word::Known(text)) = &invocation.command.context.input {
            self.run_inner_text(text, state.clone());
        }
        state.forget_variables();
    }

    pub(super) fn exec(&mut self, invocation: &Invocation, mut state: State) -> Outcome {
        let words = match options(invocation.arguments(), "cl", "a") {
            Some((flags, words)) if flags.is_empty() => words,
            parsed => {
                self.unfollowed(invocation, &mut state);
                parsed.map_or(invocation.arguments(), |(_, words)| words)
            }
        };
        if !words.is_empty() {
            self.program(&Invocation { words, ..*invocation });
        } else if !invocation.prefix.is_empty() {
            self.unfollowed(invocation, &mut state);
        } else if invocation.command.context.input != self.scope.input {
            // The new input lasts beyond the function or block that this is in.
            self.doubt("exec with a new standard input");
            self.scope.input = Stream::Unknown;
        }
        Outcome::either(state)
    }

    /// `command` and `builtin`.
    pub(super) fn bypass_functions(&mut self, invocation: &Invocation, mut state: State) -> Outcome {
        let (flags, words) = options(invocation.arguments(), "pvV", "").unwrap_or((Vec::new(), invocation.arguments()));
        if words.is_empty() || flags.iter().any(|(letter, _)| *letter != 'p') {
            return Outcome::either(state);
        }
        let inner = Invocation { words, ..*invocation };
        if !flags.is_empty() || matches!(inner.name(), "command" | "builtin") {
            self.unfollowed(invocation, &mut state);
        }
        if matches!(inner.name(), "command" | "builtin") {
            self.analysis.give_up();
            return Outcome::either(state);
        }
        let outcome = self.builtin_or_program(&inner, state);
        if invocation.name() == "builtin" && !super::is_builtin(inner.name()) {
            self.scope.output = Stream::Unknown;
        }
        outcome
    }

    /// A trap may run at any later time, so it is opaque, and its text is judged where the shell ends.
    pub(super) fn trap(&mut self, invocation: &Invocation, _: &mut State) {
        match invocation.arguments().iter().find(|word| word.text() != Some("--")).map(Word::text) {
            None | Some(Some("" | "-" | "-p" | "-l")) => {}
            Some(Some(text)) => {
                self.doubt("trap");
                self.scope.traps.push(text.to_owned());
            }
            Some(None) => self.analysis.with_origin(Origin::Substitution, |analysis| analysis.run_unknown_code("trap")),
        }
    }

    /// `exit`, `return`, `break` and `continue`.
    pub(super) fn jump(&mut self, invocation: &Invocation, mut state: State) -> Outcome {
        let count = match invocation.arguments() {
            [] => Some(Some(1)),
            [Word::One { .. }] => Some(None),
            [Word::Known(count)] => count.parse::<usize>().ok().map(Some),
            _ => None,
        };
        let target =
            |count: usize| (self.scope.loop_depth + 1).checked_sub(count).filter(|depth| count > 0 && *depth > 0);
        // Given `--help`, they only print.
        let may_stay = count == Some(None) && self.scope.has_unknown_text;
        let stayed = if may_stay { Outcome::either(state.clone()) } else { Outcome::default() };
        let jump = match (invocation.name(), count) {
            ("exit", Some(_)) => return stayed,
            ("return", Some(_)) => (!state.frames.is_empty()).then_some(Jump::Return),
            ("break", Some(Some(count))) => target(count).map(Jump::Break),
            ("continue", Some(Some(count))) => target(count).map(Jump::Continue),
            _ => None,
        };
        match jump {
            Some(jump) => self.scope.jumps.push((jump, state)),
            None => {
                self.unfollowed(invocation, &mut state);
                return Outcome::either(state);
            }
        }
        stayed
    }
}
