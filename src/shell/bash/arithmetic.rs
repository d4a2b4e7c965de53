//! Arithmetic. bash evaluates a variable's text as an expression, and a subscript in that text can run a command, so an
//! expression is harmless only if every operand is surely a number and no step can fail.

use super::state::{State, Value};
use super::syntax::Part;
use super::{Shell, parse};

/// Stands in an expression for a number that is not known. A command's text cannot hold it.
pub const SOME_NUMBER: &str = "\0";

/// Each operator with its precedence, longer spellings first.
const BINARY: [(&str, u8); 19] = [
    ("||", 1),
    ("&&", 2),
    ("==", 6),
    ("!=", 6),
    ("<<", 8),
    (">>", 8),
    ("<=", 7),
    (">=", 7),
    ("**", 11),
    ("|", 3),
    ("^", 4),
    ("&", 5),
    ("<", 7),
    (">", 7),
    ("+", 9),
    ("-", 9),
    ("*", 10),
    ("/", 10),
    ("%", 10),
];

/// `None` is an integer whose value is not known.
type Integer = Option<i64>;

impl Shell<'_, '_> {
    pub(super) fn arithmetic(&mut self, parts: &[Part], state: &mut State) -> Integer {
        let expression = self.expression_text(parts, state);
        self.calculate(expression.as_deref(), "arithmetic on a value that may not be a number", state)
    }

    /// An array's index. A negative one can fail, which ends the line early.
    pub(super) fn subscript(&mut self, parts: &[Part], state: &mut State) -> Option<usize> {
        self.arithmetic(parts, state)?.try_into().inspect_err(|_| self.doubt("a negative subscript")).ok()
    }

    pub(super) fn calculate(&mut self, expression: Option<&str>, subject: &str, state: &mut State) -> Integer {
        let expression = expression.filter(|text| self.analysis.spend(text.len() / 2));
        let result =
            expression.and_then(|rest| Calculator { shell: self, state, rest, depth: 0, is_optional: false }.all());
        if result.is_none() {
            self.lose_track(subject, state);
        }
        result.flatten()
    }
}

/// Each method returns `None` if the expression may run code or fail.
struct Calculator<'a, 's, 'm> {
    shell: &'a mut Shell<'s, 'm>,
    state: &'a mut State,
    rest: &'a str,
    depth: usize,
    /// This part may be skipped, as after `&&`.
    is_optional: bool,
}

impl<'a> Calculator<'a, '_, '_> {
    fn all(&mut self) -> Option<Integer> {
        if self.rest.trim().is_empty() {
            return Some(Some(0));
        }
        self.list().filter(|_| self.rest.trim().is_empty())
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_ascii_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn name(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_ascii_start();
        let (name, rest) = text.split_at(parse::name_length(text));
        (!name.is_empty()).then(|| self.rest = rest).map(|()| name)
    }

    fn deeper(&mut self, step: impl FnOnce(&mut Self) -> Option<Integer>) -> Option<Integer> {
        self.depth += 1;
        let value = if self.depth > parse::MAX_NESTING { None } else { step(self) };
        self.depth -= 1;
        value
    }

    fn list(&mut self) -> Option<Integer> {
        let mut value = self.assignment()?;
        while self.eat(",") {
            value = self.assignment()?;
        }
        Some(value)
    }

    fn assignment(&mut self) -> Option<Integer> {
        let start = self.rest;
        if let Some(name) = self.name() {
            let operator = ["+=", "-=", "*=", "/=", "%="].into_iter().find(|operator| self.eat(operator));
            if operator.is_some() || (!self.eat("==") && self.eat("=")) {
                let old = if operator.is_some() { self.variable(name)? } else { None };
                let new = self.deeper(Self::assignment)?;
                let value = operator.map_or(Some(new), |operator| apply(operator.trim_end_matches('='), old, new))?;
                return self.store(name, value);
            }
        }
        self.rest = start;
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Some(condition);
        }
        self.is_optional = true;
        let chosen = self.deeper(Self::list).filter(|_| self.eat(":"))?;
        let other = self.deeper(Self::assignment)?;
        Some(condition.and_then(|condition| if condition != 0 { chosen } else { other }))
    }

    fn binary(&mut self, above: u8) -> Option<Integer> {
        let mut left = self.deeper(Self::unary)?;
        loop {
            let text = self.rest.trim_ascii_start();
            let next = BINARY.into_iter().find(|(operator, _)| text.starts_with(operator));
            let Some((operator, precedence)) = next.filter(|(_, precedence)| *precedence > above) else {
                return Some(left);
            };
            if text.starts_with("++") || text.starts_with("--") {
                return None;
            }
            self.eat(operator);
            self.is_optional |= precedence <= 2;
            // `**` groups to the right.
            let right = self.deeper(|this| this.binary(precedence - u8::from(operator == "**")))?;
            left = apply(operator, left, right)?;
        }
    }

    fn unary(&mut self) -> Option<Integer> {
        if let Some(step) = self.step() {
            let name = self.name()?;
            let value = apply("+", self.variable(name)?, Some(step))?;
            return self.store(name, value);
        }
        if let Some(operator) = ["-", "+", "!", "~"].into_iter().find(|operator| self.eat(operator)) {
            let operand = self.deeper(Self::unary)?;
            return match operator {
                "!" => apply("==", Some(0), operand),
                "~" => apply("^", Some(-1), operand),
                _ => apply(operator, Some(0), operand),
            };
        }
        if self.eat("(") {
            return self.list().filter(|_| self.eat(")"));
        }
        if self.eat(SOME_NUMBER) {
            return Some(None);
        }
        let Some(name) = self.name() else { return self.literal().map(Some) };
        let value = self.variable(name)?;
        if let Some(step) = self.step() {
            self.store(name, apply("+", value, Some(step))?)?;
        }
        Some(value)
    }

    fn step(&mut self) -> Option<i64> {
        [("++", 1), ("--", -1)].into_iter().find(|(token, _)| self.eat(token)).map(|(_, step)| step)
    }

    fn literal(&mut self) -> Option<i64> {
        let text = self.rest.trim_ascii_start();
        let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"#_@".contains(byte)).count();
        let (literal, rest) = text.split_at(length);
        self.rest = rest;
        match (literal.strip_prefix("10#"), literal.strip_prefix("0x")) {
            (Some(digits), _) => digits.parse().ok(),
            (_, Some(digits)) => i64::from_str_radix(digits, 16).ok(),
            _ => i64::from_str_radix(literal, if literal.starts_with('0') { 8 } else { 10 }).ok(),
        }
    }

    fn variable(&mut self, name: &str) -> Option<Integer> {
        let value = self.shell.value(name, self.state);
        self.shell.scope.may_have_ended |= value == Value::Unset;
        value.integer()
    }

    fn store(&mut self, name: &str, value: Integer) -> Option<Integer> {
        if self.is_optional {
            return None;
        }
        self.shell.set(name, value.map_or(Value::Number, Value::known), self.state);
        Some(value)
    }
}

fn apply(operator: &str, left: Integer, right: Integer) -> Option<Integer> {
    let may_fail = match operator {
        "/" | "%" => right.is_none_or(|divisor| divisor == 0),
        "**" => right.is_none_or(|exponent| exponent < 0),
        _ => false,
    };
    if may_fail {
        return None;
    }
    Some(left.zip(right).and_then(|(left, right)| match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "%" => left.checked_rem(right),
        "**" => left.checked_pow(right.try_into().ok()?),
        "<<" => left.checked_shl(right.try_into().ok()?),
        ">>" => left.checked_shr(right.try_into().ok()?),
        "&" => Some(left & right),
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        "&&" => Some((left != 0 && right != 0).into()),
        "||" => Some((left != 0 || right != 0).into()),
        "==" => Some((left == right).into()),
        "!=" => Some((left != right).into()),
        "<" => Some((left < right).into()),
        ">" => Some((left > right).into()),
        "<=" => Some((left <= right).into()),
        ">=" => Some((left >= right).into()),
        _ => None,
    }))
}
