//! Works out what is known of an expression's value, and reads the commands within it.

use super::Shell;
use super::syntax::{Action, Expression, Operator, Piece, Statement};
use super::value::Value;
use crate::effects::Origin;

/// The expression that a statement consists of, if it is no more than that.
fn lone_expression(statement: &Statement) -> Option<&Expression> {
    let Statement::Chain(pipelines) = statement else { return None };
    let [stages] = pipelines.as_slice() else { return None };
    match stages.as_slice() {
        [stage] if stage.redirects.is_empty() && !stage.merges => match &stage.action {
            Action::Evaluate(expression) => Some(expression),
            Action::Invoke { .. } => None,
        },
        _ => None,
    }
}

impl Shell<'_, '_> {
    pub(super) fn evaluate(&mut self, expression: &Expression) -> Value {
        self.value_of(expression, Self::evaluate)
    }

    /// As [`Self::evaluate`], but script blocks are kept for a receiver that knows when it runs them.
    pub(super) fn argument(&mut self, expression: &Expression) -> Value {
        match expression {
            Expression::Script(script) => Value::Script(script.clone()),
            _ => self.value_of(expression, Self::argument),
        }
    }

    /// Gives up on the script blocks in an argument whose receiver does not run them.
    pub(super) fn without_scripts(&mut self, value: Value) -> Value {
        match value {
            Value::Script(script) => self.lose(&script),
            Value::List(items) => Value::List(items.into_iter().map(|item| self.without_scripts(item)).collect()),
            Value::Table(entries) => {
                Value::Table(entries.into_iter().map(|(key, item)| (key, self.without_scripts(item))).collect())
            }
            _ => value,
        }
    }

    /// A statement's value where one is wanted: an assignment has one there.
    pub(super) fn operand(&mut self, statement: &Statement) -> Value {
        match statement {
            Statement::Assign(assignment) => self.deeper(|shell| shell.assignment(assignment)),
            _ => {
                let mutations = self.session.mutations;
                let value = self.statement(statement);
                self.after_changes(mutations, value)
            }
        }
    }

    /// `part` evaluates the items of a list or a table.
    fn value_of(&mut self, expression: &Expression, part: fn(&mut Self, &Expression) -> Value) -> Value {
        let mutations = self.session.mutations;
        let value = self.deeper(|shell| match expression {
            Expression::Number(text) => {
                text.parse::<i32>().ok().filter(|number| number.to_string() == *text).map_or(Value::Data, Value::Number)
            }
            Expression::Text { pieces, .. } => shell.text(pieces),
            Expression::Variable(variable) => shell.variable(variable),
            Expression::List(items) => {
                let list = Value::List(items.iter().map(|item| part(shell, item)).collect());
                shell.within_bounds(list)
            }
            Expression::Table(entries) => shell.table(entries, part),
            Expression::Script(script) => shell.lose(script),
            Expression::Group(statement) => shell.enclosed(|shell| shell.operand(statement)),
            Expression::Subexpression(block) => shell.enclosed(|shell| shell.block(block)),
            Expression::Array(block) => {
                let outputs =
                    shell.enclosed(|shell| block.iter().map(|statement| shell.statement(statement)).collect());
                array(outputs)
            }
            Expression::Type(name) => {
                shell.cast(name, Value::Null);
                Value::Object
            }
            Expression::Cast(name, operand) => {
                let operand = shell.evaluate(operand);
                shell.cast(name, operand)
            }
            Expression::Unary(_, operand) => {
                shell.evaluate(operand);
                Value::Data
            }
            Expression::Step(operand) => {
                let stepped = shell.evaluate(operand).derived();
                shell.maybe(|shell| shell.assign(operand, stepped));
                Value::Data
            }
            Expression::Operation(first, rest) => shell.operation(first, rest),
            Expression::Access(base, accessors) => shell.access(base, accessors),
        });
        self.after_changes(mutations, value)
    }

    fn within_bounds(&mut self, value: Value) -> Value {
        match value.clone().bounded() {
            kept @ (Value::List(_) | Value::Table(_)) => kept,
            _ => self.without_scripts(value).derived(),
        }
    }

    /// Reads statements within an expression. An error to their left, or an `-and`, may keep them from running.
    fn enclosed<T>(&mut self, run: impl FnOnce(&mut Shell) -> T) -> T {
        let span = self.session.span.clone();
        let result = if self.session.in_arguments {
            self.as_part(Origin::Substitution, |shell| shell.maybe(|shell| run(shell)))
        } else {
            self.maybe(|shell| run(shell))
        };
        self.session.span = span;
        result
    }

    fn text(&mut self, pieces: &[Piece]) -> Value {
        pieces.iter().fold(Value::Text(String::new()), |text, piece| match (text, piece) {
            (Value::Text(start), Piece::Literal(literal)) => Value::Text(start + literal),
            (text, Piece::Expansion(expression)) => text.append(&self.evaluate(expression)),
            (text, Piece::Literal(_) | Piece::VersionDependent) => text.append(&Value::Data),
        })
    }

    fn table(&mut self, entries: &[(Expression, Statement)], part: fn(&mut Self, &Expression) -> Value) -> Value {
        let (mut known, mut has_unknown_key) = (Vec::new(), false);
        for (key, statement) in entries {
            let key = self.evaluate(key);
            let value = match lone_expression(statement) {
                Some(expression) => part(self, expression),
                None => self.enclosed(|shell| shell.operand(statement)),
            };
            let name = key.text().unwrap_or_default().to_ascii_lowercase();
            let is_plain =
                matches!(key, Value::Text(_)) && name.is_ascii() && known.iter().all(|(other, _)| *other != name);
            has_unknown_key |= !is_plain;
            known.extend([(name, value)].into_iter().chain((!is_plain).then(|| (String::new(), key))));
        }
        let table = self.within_bounds(Value::Table(known));
        match has_unknown_key {
            true if self.without_scripts(table.clone()).is_data() => Value::Data,
            true => Value::Collection,
            false => table,
        }
    }

    fn operation(&mut self, first: &Expression, rest: &[(Operator, Expression)]) -> Value {
        let mut result = self.evaluate(first);
        let is_sum = rest.iter().all(|(operator, _)| *operator == Operator::Add);
        let is_text = rest.iter().all(|(operator, _)| *operator == Operator::Textual);
        for (operator, operand) in rest {
            let right = self.evaluate(operand);
            if *operator == Operator::Convert && !matches!(operand, Expression::Type(_)) {
                self.unfollowed("-as");
            }
            result = if is_sum { result.plus(right) } else { Value::List(vec![result, right]).derived() };
        }
        if is_text { Value::Data } else { result }
    }
}

/// `@( )` gives a list even for one item or none.
fn array(outputs: Vec<Value>) -> Value {
    if outputs.iter().all(|output| matches!(output, Value::List(_) | Value::Table(_)) || output.text().is_some()) {
        return Value::List(outputs.iter().flat_map(Value::elements).cloned().collect()).bounded();
    }
    Value::any(outputs)
}
