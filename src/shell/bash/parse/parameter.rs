//! The inside of `${...}`.

use super::quotes::Enclosure;
use super::word::starts_quote_or_substitution;
use super::{Parsed, Parser, SyntaxError, is_name, name_length};
use crate::shell::bash::syntax::{Operation, Parameter, Part, Portability, Subscript};

const UNSUPPORTED: SyntaxError = SyntaxError::Unsupported("this parameter expansion");

impl<'a> Parser<'a> {
    pub(super) fn braced_parameter(&mut self, is_quoted: bool) -> Parsed<Parameter<'a>> {
        let has_prefix = matches!(self.peek(), Some(b'#' | b'!')) && self.peek_at(1) != Some(b'}');
        let prefix = self.take(usize::from(has_prefix));
        let name = match self.peek() {
            Some(b'0'..=b'9') => self.take_while(|byte| byte.is_ascii_digit()),
            Some(b'@' | b'*') => self.take(1),
            Some(b'#' | b'?' | b'-' | b'$' | b'!') if self.peek_at(1) == Some(b'}') => self.take(1),
            _ => self.take(name_length(self.rest())),
        };
        if name.is_empty() {
            return Err(UNSUPPORTED);
        }
        let subscript = if is_name(name) && self.eat("[") { Some(self.subscript()?) } else { None };
        let operation = match (prefix, &subscript) {
            ("#", _) => Operation::Length,
            ("!", Some(Subscript::Each | Subscript::Joined)) => Operation::Keys,

            _ => self.operation(is_quoted)?,
        };
        let is_posix = matches!(
            operation,
            Operation::Value | Operation::Length | Operation::Fallback { .. } | Operation::Trim { .. }
        );
        let is_indirect = prefix == "!" && !matches!(operation, Operation::Keys);
        if subscript.is_some() || is_indirect || !is_posix {
            self.needs(Portability::BashOnly);
        }
        self.expect("}")?;
        Ok(Parameter { name, subscript, is_indirect, operation })
    }

    fn subscript(&mut self) -> Parsed<Subscript<'a>> {
        if self.eat("@]") {
            return Ok(Subscript::Each);
        }
        if self.eat("*]") {
            return Ok(Subscript::Joined);
        }
        let index = self.quoted_parts(Enclosure::Subscript)?;
        self.expect("]")?;
        Ok(Subscript::Index(index))
    }

    fn operation(&mut self, is_quoted: bool) -> Parsed<Operation<'a>> {
        let colon = self.eat(":");
        let operator = self.peek().ok_or(SyntaxError::Expected("}"))?;
        if matches!(operator, b'-' | b'=' | b'+' | b'?') {
            self.position += 1;
            let word = if is_quoted { self.quoted_parts(Enclosure::Fallback)? } else { self.operand_parts(b'}')? };
            return Ok(Operation::Fallback { operator, colon, word });
        }
        if colon {
            return Ok(Operation::Slice(self.quoted_parts(Enclosure::Slice)?));
        }
        if operator == b'}' {
            return Ok(Operation::Value);
        }
        let symbol = self.take_character();
        let is_doubled = self.eat(symbol);
        match operator {
            b'#' | b'%' => Ok(Operation::Trim {
                suffix: operator == b'%',
                longest: is_doubled,
                pattern: self.operand_parts(b'}')?,
            }),
            b'/' if self.peek() != Some(b'/') => {
                let pattern = self.operand_parts(b'/')?;
                self.eat("/");
                Ok(Operation::Replace { all: is_doubled, pattern, replacement: self.operand_parts(b'}')? })
            }
            b'^' | b',' => Ok(Operation::Transform),
            b'@' if !is_doubled => match self.take_character() {
                "P" => Ok(Operation::Evaluate),
                "Q" | "E" | "A" | "a" | "U" | "u" | "L" | "K" | "k" => Ok(Operation::Transform),
                _ => Err(UNSUPPORTED),
            },
            _ => Err(UNSUPPORTED),
        }
    }

    /// Parses a pattern or word in which quotes work as they do outside, up to `}` or the given byte.
    fn operand_parts(&mut self, end: u8) -> Parsed<Vec<Part<'a>>> {
        let mut parts = Vec::new();
        while let Some(next) = self.peek().filter(|next| *next != end && *next != b'}') {
            let start = self.position;
            let (part, is_doubtful) = if starts_quote_or_substitution(next) {
                let part = self.unquoted_special()?;
                let source = self.since(start);
                // Whether these are quotes depends on the version, the mode and the quotes around them.
                let is_single_quoted = next == b'\'' || source.starts_with("$'");
                let hides_syntax = source.get(1..).is_some_and(|inner| inner.contains(['}', '"', '`', '$']));
                let unescapes_syntax = source.starts_with("$'")
                    && !matches!(&part, Part::Quoted(text) if !text.contains(['}', '"', '`', '$', '\'', '\\']));
                (
                    part,
                    (is_single_quoted && hides_syntax) || unescapes_syntax || (next == b'`' && source.contains('\\')),
                )
            } else {
                let text = self.take_while(|byte| byte != end && byte != b'}' && !starts_quote_or_substitution(byte));
                (Part::Bare(text), text.contains("<(") || text.contains(">(") || text.contains('{'))
            };
            if is_doubtful {
                return Err(UNSUPPORTED);
            }
            parts.push(part);
        }
        Ok(parts)
    }
}
