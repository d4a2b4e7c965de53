//! bash, from command text to simple commands.
//!
//! The script is followed, not run: each command is looked at in every [`State`] that the shell may be in by then.

mod arithmetic;
mod builtins;
mod expand;
mod flow;
mod loops;
mod parse;
mod redirect;
mod simple;
mod startup;
mod state;
mod syntax;
mod variables;

use std::ops::Range;
use std::sync::Arc;

use super::{Command, Context, Stream, Word};
use crate::call::Dialect;
use crate::effects::{Analysis, Cause, Kind, Origin};
use loops::Jump;
use parse::SyntaxError;
use startup::Flavour;
use state::{Outcome, State, States};
use syntax::Portability;

/// Records what a new shell does when it is given `text`.
pub fn analyse(text: &str, context: &Context, analysis: &mut Analysis) {
    let flavour = Flavour::of(analysis);
    let scope = Scope { flavour, input: context.input.clone(), ..Scope::default() };
    let mut shell = Shell { analysis, scope };
    let state = shell.start(context);
    if !text.is_ascii() {
        shell.check_encoding(&state);
    }
    let outcome = shell.run_text(text, state);
    shell.run_traps(outcome.all());
}

struct Shell<'s, 'm> {
    analysis: &'s mut Analysis<'m>,
    scope: Scope,
}

/// What depends on the place in the script, and so is the same in every state.
#[derive(Default)]
struct Scope {
    flavour: Flavour,
    span: Range<usize>,
    /// The text being followed is not part of the call's, so `span` stays on the command that it came from.
    keeps_span: bool,
    input: Stream,
    /// What the last command printed.
    output: Stream,
    /// The status is being tested, so `set -e` does not apply.
    is_tested: bool,
    /// The output goes to a substitution.
    is_captured: bool,
    /// An expansion may have ended this shell or a stage of its pipeline, as that of an unset variable does under `set -u`.
    may_have_ended: bool,
    /// The current command has a word that is not known, and may be more than a number.
    has_unknown_text: bool,
    loop_depth: usize,
    /// States that are on their way out of a loop or function.
    jumps: Vec<(Jump, State)>,
    traps: Vec<String>,
    /// The state in which the last command started.
    latest: Option<State>,
}

impl Shell<'_, '_> {
    fn run_text(&mut self, text: &str, state: State) -> Outcome {
        if !self.analysis.spend(text.len() / 8) {
            return Outcome::default();
        }
        match parse::script(text) {
            Ok(script) => {
                self.require(script.portability);
                self.run(&script.body, state.into())
            }
            Err(error) => {
                self.refuse(error);
                Outcome::either(state)
            }
        }
    }

    /// Follows text that is not part of the call's own, in this shell.
    fn run_inner_text(&mut self, text: &str, state: State) -> Outcome {
        let kept_span = std::mem::replace(&mut self.scope.keeps_span, true);
        let scope = std::mem::take(&mut self.scope);
        let finished = self.analysis.nested(|analysis| {
            let mut shell = Shell { analysis, scope };
            (shell.run_text(text, state), shell.scope)
        });
        let outcome;
        (outcome, self.scope) = finished.unwrap_or_default();
        self.scope.keeps_span = kept_span;
        outcome
    }

    /// Follows something that runs in a copy of this shell, and returns what it prints.
    fn subshell(&mut self, origin: Option<Origin>, input: Stream, run: impl FnOnce(&mut Shell) -> Outcome) -> Stream {
        let Scope { flavour, keeps_span, .. } = self.scope;
        let is_captured = origin.is_some();
        // Substitutions drop `set -e`.
        let is_tested = self.scope.is_tested || is_captured;
        let scope = Scope {
            flavour,
            span: self.scope.span.clone(),
            keeps_span,
            input,
            is_tested,
            is_captured,
            ..Scope::default()
        };
        let follow = |analysis: &mut Analysis| {
            let mut shell = Shell { analysis, scope };
            let outcome = run(&mut shell);
            shell.run_traps(outcome.all());
            (shell.scope.output, shell.scope.may_have_ended)
        };
        let output = self.analysis.nested(|analysis| match origin {
            Some(origin) => analysis.with_origin(origin, follow),
            None => follow(analysis),
        });
        let (output, may_have_ended) = output.unwrap_or((Stream::Unknown, false));
        if !is_captured {
            self.scope.may_have_ended |= may_have_ended;
        } else if may_have_ended && matches!(output, Stream::Text(Word::Known(_) | Word::Match(_))) {
            self.doubt("a substitution that may end at an unset variable");
        }
        output
    }

    fn deeper<T: Default>(&mut self, follow: impl FnOnce(&mut Self) -> T) -> T {
        if !self.analysis.descend() {
            return T::default();
        }
        let result = follow(self);
        self.analysis.ascend();
        result
    }

    /// Follows the traps from where the shell ends, or last was if it never gets there.
    fn run_traps(&mut self, mut states: States) {
        while let Some(text) = self.scope.traps.pop() {
            self.scope.latest.iter().for_each(|latest| states.add(latest.clone()));
            self.merge(&mut states);
            self.each(states.clone(), |shell, state| shell.run_inner_text(&text, state));
            self.scope.output = Stream::Unknown;
        }
    }

    /// The input, once several commands share it and any of them may have taken a part.
    fn shared_input(&mut self) -> Stream {
        match &mut self.scope.input {
            Stream::Text(_) => self.scope.input = Stream::Unknown,
            Stream::Paths { nul, .. } => *nul = false,
            Stream::Empty | Stream::File(_) | Stream::Unknown => {}
        }
        self.scope.input.clone()
    }

    fn enter(&mut self, span: &Range<usize>) {
        if !self.scope.keeps_span {
            self.scope.span = span.clone();
        }
    }

    fn command(&self, words: Vec<Word>, context: Context) -> Command {
        Command { words, context, span: self.scope.span.clone(), dialect: Dialect::Bash }
    }

    /// Starts a step that runs no program, to carry the effects of redirects.
    fn begin_wordless(&mut self, state: &State) -> Arc<Command> {
        let context = Context { cwd: state.cwd().cloned(), ..Context::default() };
        self.analysis.begin(self.command(Vec::new(), context))
    }

    /// Records a finding of the shell's own. Its step has an unknown word, so no rule or grant comes to cover it.
    fn concern(&mut self, kind: Kind, cause: Cause, subject: &str) {
        let command = self.command(vec![Word::UNKNOWN], Context::default());
        self.analysis.nested(|analysis| {
            analysis.begin(command);
            analysis.with_origin(Origin::Substitution, |analysis| analysis.concern(kind, cause, subject));
        });
    }

    /// The shell does something that is not followed, which may run code.
    fn doubt(&mut self, subject: &str) {
        self.concern(Kind::Opaque, Cause::ShellFeature, subject);
    }

    /// The same, and it may have changed any variable.
    fn lose_track(&mut self, subject: &str, state: &mut State) {
        self.doubt(subject);
        state.forget_variables();
    }

    fn refuse(&mut self, error: SyntaxError) {
        match error {
            SyntaxError::TooDeep => self.analysis.give_up(),
            _ => self.analysis.concern(Kind::Protected, Cause::Unparsable, &error.to_string()),
        }
    }

    fn require(&mut self, portability: Portability) {
        if portability > self.scope.flavour.understands() {
            self.doubt("syntax that differs between shells");
        }
    }
}
