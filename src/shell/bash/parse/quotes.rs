//! Text that is read as if between double quotes, and `$'...'`.

use std::borrow::Cow;

use super::{Parsed, Parser, SyntaxError};
use crate::shell::bash::syntax::{Part, Portability};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Enclosure {
    DoubleQuotes,
    Document,
    /// The word of `"${name:-word}"`.
    Fallback,
    Arithmetic,
    /// One of the three expressions of `for ((;;))`.
    LoopHeader,
    Subscript,
    /// What follows the colon of `${name:offset:length}`.
    Slice,
}

impl Enclosure {
    fn is_arithmetic(self) -> bool {
        !matches!(self, Self::DoubleQuotes | Self::Document | Self::Fallback)
    }

    fn ends_at(self, byte: u8) -> bool {
        match self {
            Self::DoubleQuotes => byte == b'"',
            Self::Document => false,
            Self::Fallback | Self::Slice => byte == b'}',
            Self::Arithmetic => byte == b')',
            Self::LoopHeader => byte == b')' || byte == b';',
            Self::Subscript => byte == b']',
        }
    }

    fn is_plain(self, byte: u8) -> bool {
        match self {
            _ if matches!(byte, b'\\' | b'$' | b'`') => false,
            Self::DoubleQuotes => byte != b'"',
            Self::Document => true,
            Self::Fallback => !matches!(byte, b'"' | b'\'' | b'}' | b'<' | b'>'),
            _ => !b"\"'()[]{};".contains(&byte),
        }
    }
}

impl<'a> Parser<'a> {
    /// Parses what follows an opening double quote.
    pub(super) fn double_quoted(&mut self) -> Parsed<Part<'a>> {
        let parts = self.nested(|parser| parser.quoted_parts(Enclosure::DoubleQuotes))?;
        self.expect("\"")?;
        Ok(Part::DoubleQuoted(parts))
    }

    /// Parses up to the end of the enclosure, which is left for the caller.
    pub(super) fn quoted_parts(&mut self, enclosure: Enclosure) -> Parsed<Vec<Part<'a>>> {
        let mut parts = Vec::new();
        let mut closers = Vec::new();
        while let Some(next) = self.peek().filter(|next| !(closers.is_empty() && enclosure.ends_at(*next))) {
            let text = match next {
                _ if enclosure.is_plain(next) => self.take_while(|byte| enclosure.is_plain(byte)),
                b'\\' if !enclosure.is_arithmetic() => self.quoted_escape(enclosure),
                b'$' | b'`' | b'"' | b'\'' => {
                    parts.push(self.quoted_special(next, enclosure)?);
                    continue;
                }
                b'<' | b'>' if self.peek_at(1) != Some(b'(') => self.take(1),
                b'(' | b'[' => {
                    closers.push(if next == b'(' { b')' } else { b']' });
                    self.take(1)
                }
                _ if closers.pop() == Some(next) => self.take(1),
                _ => return Err(SyntaxError::Unsupported("this character in an expansion")),
            };
            parts.push(Part::Quoted(Cow::Borrowed(text)));
        }
        Ok(parts)
    }

    fn quoted_escape(&mut self, enclosure: Enclosure) -> &'a str {
        let backslash = self.take(1);
        match self.peek() {
            Some(b'\n') => {
                self.position += 1;
                ""
            }
            Some(b'$' | b'`' | b'\\') => self.take(1),
            Some(b'"') if enclosure != Enclosure::Document => self.take(1),
            Some(b'}') if enclosure == Enclosure::Fallback => self.take(1),
            _ => backslash,
        }
    }

    fn quoted_special(&mut self, first: u8, enclosure: Enclosure) -> Parsed<Part<'a>> {
        let start = self.position;
        let is_inner = !matches!(enclosure, Enclosure::DoubleQuotes | Enclosure::Document);
        let part = match first {
            b'$' if is_inner && self.peek_at(1) == Some(b'"') => None,
            b'$' => return self.dollar(true),
            b'`' => Some(self.backquoted(enclosure == Enclosure::DoubleQuotes)?),
            b'"' => {
                self.position += 1;
                Some(self.double_quoted()?)
            }
            b'\'' if enclosure == Enclosure::Subscript => Some(self.unquoted_special().map(|_| Part::Unknown)?),
            _ => None,
        };
        // Quotes within quotes have rules of their own for escapes, and these differ between versions.
        let source = self.since(start);
        let is_doubtful = match first {
            b'\'' => source.contains(['$', '`', '\\', '"', '[', ']']),
            b'"' => source.contains('\\') || source.ends_with("$\""),
            _ => enclosure != Enclosure::DoubleQuotes && source.contains("\\\""),
        };
        part.filter(|_| !is_doubtful).ok_or(SyntaxError::Unsupported("this quoting inside an expansion"))
    }

    /// Parses what follows `$'`.
    pub(super) fn ansi_quoted(&mut self) -> Parsed<Part<'a>> {
        self.needs(Portability::BashOnly);
        let start = self.position;
        self.take_while(|byte| byte != b'\'' && byte != b'\\');
        while self.eat("\\") {
            self.take_character();
            self.take_while(|byte| byte != b'\'' && byte != b'\\');
        }
        let text = unescape(self.since(start));
        self.expect("'")?;
        Ok(text.map_or(Part::Unknown, |text| Part::Quoted(Cow::Owned(text))))
    }
}

/// Replaces the escapes of `$'...'` and of printf's format. `None` unless each gives a fixed ASCII character.
pub fn unescape(source: &str) -> Option<String> {
    let mut text = String::with_capacity(source.len());
    let mut characters = source.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        let escaped = characters.next()?;
        let mut number = |radix: u32, mut code: u32| {
            for _ in 0..2 {
                let Some(digit) = characters.next_if(|next| next.is_digit(radix)) else { break };
                code = code * radix + digit.to_digit(radix)?;
            }
            // bash marks its own quoting with bytes 1 and 127.
            char::from_u32(code).filter(|_| (2..127).contains(&code))
        };
        let replacement = match escaped {
            'a' => '\x07',
            'b' => '\x08',
            'e' | 'E' => '\x1b',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0b',
            '\\' | '\'' | '"' | '?' => escaped,
            '0'..='7' => number(8, escaped.to_digit(8)?)?,
            'x' => number(16, 0)?,
            'u' | 'U' | 'c' | '%' => return None,
            _ => {
                text.push('\\');
                escaped
            }
        };
        text.push(replacement);
    }
    Some(text)
}
