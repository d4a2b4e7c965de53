//! The inside of `[[ ]]`.

use super::{Parsed, Parser, SyntaxError};
use crate::shell::bash::syntax::{Node, Part, Portability, Test, Word};

const UNARY: &[u8] = b"abcdefghknoprstuvwxzGLNORS";
const BINARY: [&str; 13] = ["==", "=", "!=", "=~", "-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-nt", "-ot", "-ef"];

impl<'a> Parser<'a> {
    pub(super) fn conditional(&mut self) -> Parsed<Node<'a>> {
        self.needs(Portability::BashOnly);
        let start = self.position;
        let mut tests = Vec::new();
        self.tests(&mut tests)?;
        let span = start..self.position;
        self.expect_keyword("]]")?;
        Ok(Node::Conditional(tests, span))
    }

    fn tests(&mut self, tests: &mut Vec<Test<'a>>) -> Parsed<()> {
        loop {
            self.skip_lines()?;
            if self.eat_keyword("!") {
                if self.peek() == Some(b'(') {
                    return Err(SyntaxError::Unsupported("an extended pattern"));
                }
                continue;
            }
            if self.eat("(") {
                self.nested(|parser| parser.tests(tests))?;
                self.expect(")")?;
            } else {
                tests.push(self.test()?);
            }
            self.skip_blanks()?;
            if !self.eat("&&") && !self.eat("||") {
                return Ok(());
            }
        }
    }

    fn test(&mut self) -> Parsed<Test<'a>> {
        let first = self.operand()?;
        if let Some(operator) = first.bare()
            && matches!(operator.as_bytes(), [b'-', letter] if UNARY.contains(letter))
        {
            return Ok(Test { operator, operands: vec![self.operand()?] });
        }
        let operator = match BINARY.into_iter().find(|operator| self.at_keyword(operator)) {
            Some(operator) => self.take(operator.len()),
            None if matches!((self.peek(), self.peek_at(1)), (Some(b'<' | b'>'), Some(b' '))) => self.take(1),
            None => return Ok(Test { operator: "-n", operands: vec![first] }),
        };
        self.skip_blanks()?;
        let second = if operator == "=~" { self.regular_expression()? } else { self.operand()? };
        Ok(Test { operator, operands: vec![first, second] })
    }

    fn operand(&mut self) -> Parsed<Word<'a>> {
        self.skip_blanks()?;
        if self.at_keyword("]]") {
            return Err(SyntaxError::Expected("an operand"));
        }
        let operand = self.word()?;
        if matches!(self.peek(), Some(b'<' | b'>')) {
            return Err(SyntaxError::Expected("a blank before `<` or `>`"));
        }
        self.skip_blanks()?;
        Ok(operand)
    }

    /// A word in which `|` and parentheses, and blanks between those, are plain text.
    fn regular_expression(&mut self) -> Parsed<Word<'a>> {
        let start = self.position;
        let mut parts = Vec::new();
        let mut open = 0_usize;
        loop {
            parts.extend(self.word_or_empty()?.parts);
            match self.peek() {
                Some(b'(') => open += 1,
                Some(b')') if open > 0 => open -= 1,
                Some(b'|') => {}
                Some(b' ') if open > 0 => {}
                _ if open > 0 || parts.is_empty() || self.since(start) == "]]" => {
                    return Err(SyntaxError::Expected("a regular expression"));
                }
                _ => return Ok(Word { source: self.since(start), parts }),
            }
            parts.push(Part::Bare(self.take(1)));
        }
    }
}
