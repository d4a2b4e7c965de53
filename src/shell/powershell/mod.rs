//! The PowerShell front end. It follows a script without running it, and records what its commands would do.

mod binding;
mod cmdlets;
mod dotnet;
mod expressions;
mod flow;
mod location;
mod members;
mod native;
mod pipeline;
mod providers;
mod state;
mod syntax;
mod value;
mod variables;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

pub use native::split_command_line;
use state::{Slot, State};
use syntax::SyntaxError;
use value::Value;

use super::{Command, Context, Word};
use crate::call::Dialect;
use crate::effects::{Analysis, Cause, Kind, Origin};
use crate::paths::Platform;

/// Records what a new PowerShell does when it is given `text`.
pub fn analyse(text: &str, context: &Context, analysis: &mut Analysis) {
    let script = match syntax::parse(text) {
        Ok(script) => script,
        Err(SyntaxError::TooDeep) => return analysis.give_up(),
        Err(SyntaxError::Unexpected(at)) => {
            let near: String = text.get(at..).unwrap_or_default().chars().take(20).collect();
            return analysis.concern(Kind::Protected, Cause::Unparsable, &near);
        }
    };
    Shell { analysis, session: &mut Session::new(context) }.block(&script.body);
}

/// Each entry of the cmdlet and type tables that does not fit its schema. The tests require that there is none.
pub fn table_faults() -> Vec<String> {
    [cmdlets::faults(), dotnet::faults()].concat()
}

/// One PowerShell process.
struct Session {
    /// How it was started. The process stays in that folder, wherever the location moves.
    context: Context,
    state: State,
    /// `$_`
    current: Value,
    /// `$args`
    arguments: Value,
    /// Variables that were declared with a type.
    typed: BTreeSet<String>,
    cmdlets_used: BTreeSet<String>,
    /// The text of the command being read.
    span: Range<usize>,
    in_arguments: bool,
    /// How many functions and script blocks are running.
    scopes: usize,
    scripts_run: usize,
    mutations: usize,
    data_holds_objects: bool,
}

impl Session {
    fn new(context: &Context) -> Self {
        let mut state = State::default();
        state.set(Slot::Location, context.cwd.as_ref().map_or(Value::Data, |cwd| Value::Text(cwd.as_str().to_owned())));
        state.set(Slot::LocationStack, Value::List(Vec::new()));
        Self {
            context: context.clone(),
            state,
            current: Value::Object,
            arguments: Value::Data,
            typed: BTreeSet::new(),
            cmdlets_used: BTreeSet::new(),
            span: 0..0,
            in_arguments: false,
            scopes: 0,
            scripts_run: 0,
            mutations: 0,
            data_holds_objects: false,
        }
    }
}

/// A session and the record that it writes to. Each file of this module adds the methods for one part of the language.
struct Shell<'s, 'm> {
    analysis: &'s mut Analysis<'m>,
    session: &'s mut Session,
}

impl Shell<'_, '_> {
    fn platform(&self) -> Platform {
        self.analysis.machine.platform
    }

    fn is_windows(&self) -> bool {
        self.platform() == Platform::Windows
    }

    /// Starts a step that PowerShell carries out itself.
    fn begin(&mut self, words: Vec<Word>) -> Arc<Command> {
        let mut folders = self.folders();
        let context = Context { cwd: folders.pop().flatten().filter(|_| folders.is_empty()), ..Context::default() };
        self.begin_in(words, context)
    }

    fn begin_in(&mut self, words: Vec<Word>, context: Context) -> Arc<Command> {
        self.analysis.begin(Command { words, context, span: self.session.span.clone(), dialect: Dialect::PowerShell })
    }

    /// Every recursion goes through here, which bounds both its depth and the work in all.
    fn deeper(&mut self, run: impl FnOnce(&mut Self) -> Value) -> Value {
        if !self.analysis.descend() {
            return Value::Object;
        }
        let value = run(self);
        self.analysis.ascend();
        value
    }

    /// Reads code that the current step runs, then returns to that step.
    fn nested(&mut self, run: impl FnOnce(&mut Shell) -> Value) -> Value {
        let (span, session) = (self.session.span.clone(), &mut *self.session);
        let value = self.analysis.nested(|analysis| run(&mut Shell { analysis, session }));
        self.session.span = span;
        value.unwrap_or(Value::Object)
    }

    fn as_part<T>(&mut self, origin: Origin, run: impl FnOnce(&mut Shell) -> T) -> T {
        let session = &mut *self.session;
        self.analysis.with_origin(origin, |analysis| run(&mut Shell { analysis, session }))
    }
}
