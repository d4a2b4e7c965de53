//! Statements: branches, loops, functions and script blocks.

use std::rc::Rc;

use super::Shell;
use super::binding::Given;
use super::state::Slot;
use super::syntax::{Block, Expression, Part, Script, Statement, Variable};
use super::value::Value;
use crate::shell::Word;

/// How often a loop's body is read before its variables must have settled.
const MAX_ROUNDS: usize = 8;

impl Shell<'_, '_> {
    pub(super) fn block(&mut self, block: &[Statement]) -> Value {
        Value::concatenated(block.iter().map(|statement| self.statement(statement)).collect())
    }

    pub(super) fn statement(&mut self, statement: &Statement) -> Value {
        self.deeper(|shell| match statement {
            Statement::Chain(pipelines) => match pipelines.as_slice() {
                [only] => shell.pipeline(only),
                _ => shell.chain(pipelines),
            },
            Statement::Assign(assignment) => {
                shell.assignment(assignment);
                Value::Nothing
            }
            Statement::Branches(parts) => shell.parts(parts),
            Statement::Loop { start, repeated } => {
                let first = shell.block(start);
                Value::any([first, shell.repeat(|shell| shell.parts(repeated))])
            }
            Statement::ForEach { variable, items, body } => shell.for_each(variable, items, body),
            Statement::Switch { subject, clauses } => shell.switch(subject, clauses),
            Statement::Function { name, script, span } => {
                shell.session.span = span.clone();
                shell.define(name, script);
                Value::Nothing
            }
            Statement::Leave(block) => Value::any([shell.block(block)]),
        })
    }

    /// Whichever pipeline a later one waits for, the one before it has run by then.
    fn chain(&mut self, pipelines: &[super::syntax::Pipeline]) -> Value {
        Value::any(pipelines.iter().enumerate().map(|(index, pipeline)| {
            if index == 0 { self.pipeline(pipeline) } else { self.maybe(|shell| shell.pipeline(pipeline)) }
        }))
    }

    /// Reads code that may run in full, in part or not at all.
    pub(super) fn maybe<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.session.state.mark();
        let result = run(self);
        self.session.state.widen(mark);
        result
    }

    /// Reads code that may run any number of times, until another round would see nothing new.
    pub(super) fn repeat(&mut self, mut run: impl FnMut(&mut Self) -> Value) -> Value {
        self.analysis.mark_unordered();
        let mut output = Value::Nothing;
        for _ in 0..MAX_ROUNDS {
            let mark = self.session.state.mark();
            output = Value::any([output, self.maybe(&mut run)]);
            if !self.session.state.changed_since(mark) || self.analysis.is_exhausted() {
                return output;
            }
        }
        self.analysis.give_up();
        output
    }

    fn parts(&mut self, parts: &[Part]) -> Value {
        Value::any(parts.iter().map(|part| {
            self.maybe(|shell| match part {
                Part::Condition(block) => {
                    shell.block(block);
                    Value::Nothing
                }
                Part::Body(block) => shell.block(block),
                Part::Handler(block) => shell.with_current(Value::Object, |shell| shell.block(block)),
            })
        }))
    }

    fn for_each(&mut self, variable: &Variable, items: &Statement, body: &Block) -> Value {
        let items = self.maybe(|shell| shell.operand(items));
        let walk = |shell: &mut Self, items: &[Value]| {
            Value::any(items.iter().map(|item| {
                shell.maybe(|shell| {
                    shell.set_variable(variable, item.clone());
                    shell.block(body)
                })
            }))
        };
        self.each_of(&items, walk)
    }

    /// Calls `walk` with what a loop over `items` sees: once for a known list, and otherwise until nothing changes.
    fn each_of(&mut self, items: &Value, walk: impl Fn(&mut Self, &[Value]) -> Value) -> Value {
        let mutations = self.session.mutations;
        let elements = if items.elements().is_empty() { &[Value::Null] } else { items.elements() };
        let output = if items.is_exact() { walk(self, elements) } else { self.repeat(|shell| walk(shell, elements)) };
        if self.session.mutations == mutations || !matches!(items, Value::List(_) | Value::Any(_)) {
            return output;
        }
        // The body changed a list, perhaps the one that it walks.
        let changed = [if self.is_plain(items) { Value::Data } else { Value::Object }];
        Value::any([output, self.repeat(|shell| walk(shell, &changed))])
    }

    fn switch(&mut self, subject: &Statement, clauses: &[(Expression, Block)]) -> Value {
        let subject = self.maybe(|shell| shell.operand(subject));
        self.each_of(&subject, |shell, items| {
            let pairs = items.iter().flat_map(|item| clauses.iter().map(move |clause| (item, clause)));
            Value::any(pairs.map(|(item, (test, body))| {
                shell.with_current(item.clone(), |shell| {
                    match test {
                        Expression::Script(script) => shell.run_script(script, Vec::new()),
                        _ => shell.evaluate(test),
                    };
                    shell.maybe(|shell| shell.block(body))
                })
            }))
        })
    }

    /// Runs `run` with `$_` set.
    fn with_current<T>(&mut self, current: Value, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.session.current, current);
        let result = run(self);
        self.session.current = outer;
        result
    }

    /// Reads a script block that a command calls for each of `items`.
    pub(super) fn call_for_each(&mut self, script: &Script, items: &Value) -> Value {
        self.nested(|shell| {
            shell.each_of(&Value::any([items.clone()]), |shell, items| {
                Value::any(items.iter().map(|item| {
                    shell
                        .with_current(item.clone(), |shell| shell.run_script(script, vec![Given::Splat(Value::Object)]))
                }))
            })
        })
    }

    /// Reads a function or a script block that is called once.
    pub(super) fn call(&mut self, script: &Script, arguments: Vec<Given>) -> Value {
        self.nested(|shell| shell.with_current(Value::Object, |shell| shell.run_script(script, arguments)))
    }

    fn run_script(&mut self, script: &Script, arguments: Vec<Given>) -> Value {
        self.session.scopes += 1;
        self.session.scripts_run += 1;
        let output = self.maybe(|shell| {
            let outer = std::mem::replace(&mut shell.session.arguments, Value::Object);
            shell.bind_parameters(&script.parameters, arguments);
            let output = shell.block(&script.body);
            shell.session.arguments = outer;
            output
        });
        self.session.scopes -= 1;
        Value::any([output])
    }

    /// A script block goes where we cannot follow it, so it may run at any time. What it shows still counts.
    pub(super) fn lose(&mut self, script: &Script) -> Value {
        self.unfollowed("{…}");
        self.call_for_each(script, &Value::Object);
        Value::Object
    }

    fn define(&mut self, name: &str, script: &Rc<Script>) {
        // PowerShell calls some commands unasked, and its own functions call cmdlets by name.
        let is_implicit = name.starts_with("out-") || name.starts_with("format-") || name.starts_with("psconsole");
        if is_implicit || name == "prompt" || super::cmdlets::find(name, self.platform()).is_some() {
            self.begin(vec![Word::from("function"), Word::from(name), Word::UNKNOWN]);
            self.lose(script);
        }
        self.session.state.set(Slot::Function(name.to_owned()), Value::Script(Rc::clone(script)));
    }
}
