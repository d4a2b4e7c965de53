//! A single-pass parser for bash. It never backtracks, and it refuses whatever it does not fully understand.

mod compound;
mod conditional;
mod list;
mod parameter;
mod quotes;
mod redirect;
mod simple;
mod word;

use super::syntax::{Part, Portability, Script, Word};
use redirect::PendingDocument;

pub use quotes::unescape;

/// How deep commands, substitutions and quotes may nest in one text.
pub const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxError {
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("{0} is not supported")]
    Unsupported(&'static str),
    #[error("nested more than {MAX_NESTING} deep")]
    TooDeep,
}

type Parsed<T> = Result<T, SyntaxError>;

pub fn script(text: &str) -> Parsed<Script<'_>> {
    // bash marks its own quoting with bytes 1 and 127.
    if text.bytes().fold(false, |found, byte| found | matches!(byte, 0 | 1 | 127)) {
        return Err(SyntaxError::Unsupported("this control character"));
    }
    let mut parser = Parser::new(text);
    let body = parser.list()?;
    parser.expect_end()?;
    parser.read_documents()?;
    Ok(Script { body, portability: parser.portability })
}

/// Parses the body of a here-document whose delimiter was not quoted.
pub fn document(text: &str) -> Parsed<(Vec<Part<'_>>, Portability)> {
    let mut parser = Parser::new(text);
    Ok((parser.quoted_parts(quotes::Enclosure::Document)?, parser.portability))
}

/// Parses one result of brace expansion.
pub fn word(text: &str) -> Parsed<Word<'_>> {
    let mut parser = Parser::new(text);
    let word = parser.word_or_empty()?;
    parser.expect_end()?;
    Ok(word)
}

/// The length of the variable name that starts the text, or 0.
pub fn name_length(text: &str) -> usize {
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return 0;
    }
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && name_length(text) == text.len()
}

fn is_metacharacter(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>')
}

struct Parser<'a> {
    text: &'a str,
    position: usize,
    depth: usize,
    in_substitution: bool,
    /// A here-document was met since the innermost substitution began.
    has_document: bool,
    pending: Vec<PendingDocument<'a>>,
    portability: Portability,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        let portability = Portability::Everywhere;
        Self {
            text,
            position: 0,
            depth: 0,
            in_substitution: false,
            has_document: false,
            pending: Vec::new(),
            portability,
        }
    }

    fn peek(&self) -> Option<u8> {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> Option<u8> {
        self.text.as_bytes().get(self.position + ahead).copied()
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.position..).unwrap_or_default()
    }

    fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.position).unwrap_or_default()
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.position += length;
        self.since(self.position - length)
    }

    /// The test must treat all bytes outside ASCII alike, so that no character is cut.
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a str {
        self.take(self.rest().bytes().take_while(|byte| test(*byte)).count())
    }

    fn take_character(&mut self) -> &'a str {
        self.take(self.rest().chars().next().map_or(0, char::len_utf8))
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        if found {
            self.position += token.len();
        }
        found
    }

    fn expect(&mut self, token: &'static str) -> Parsed<()> {
        self.eat(token).then_some(()).ok_or(SyntaxError::Expected(token))
    }

    fn expect_end(&self) -> Parsed<()> {
        (self.position == self.text.len()).then_some(()).ok_or(SyntaxError::Expected("the end of the command"))
    }

    fn needs(&mut self, portability: Portability) {
        self.portability = self.portability.max(portability);
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(SyntaxError::TooDeep);
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Whether a word would end this many bytes ahead.
    fn word_ends_at(&self, ahead: usize) -> bool {
        match (self.peek_at(ahead), self.peek_at(ahead + 1)) {
            (Some(b'<' | b'>'), Some(b'(')) => false,
            (Some(b'\\'), Some(b'\n')) => matches!(self.peek_at(ahead + 2), None | Some(b' ' | b'\t' | b'\n')),
            (next, _) => next.is_none_or(is_metacharacter),
        }
    }

    fn at_keyword(&self, keyword: &str) -> bool {
        self.rest().starts_with(keyword) && self.word_ends_at(keyword.len())
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.at_keyword(keyword) && self.eat(keyword)
    }

    fn expect_keyword(&mut self, keyword: &'static str) -> Parsed<()> {
        self.eat_keyword(keyword).then_some(()).ok_or(SyntaxError::Expected(keyword))
    }

    /// The next token, if it could be a reserved word.
    fn keyword(&self) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(|byte| byte.is_ascii_lowercase() || b"{}[]!".contains(byte)).count();
        rest.get(..length).filter(|_| self.word_ends_at(length)).unwrap_or_default()
    }

    /// Skips blanks, continued lines and a comment.
    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            match self.peek() {
                Some(b' ' | b'\t') => self.position += 1,
                Some(b'\\') if self.peek_at(1) == Some(b'\n') => {
                    // bash joins the lines first, so `&\⏎&` is one operator.
                    let follows_blank = self.since(0).ends_with([' ', '\t', '\n']);
                    if !follows_blank && self.peek_at(2).is_some_and(|next| b";&|()<>-\\".contains(&next)) {
                        return Err(SyntaxError::Unsupported("a line continued inside an operator"));
                    }
                    self.position += 2;
                }
                Some(b'#') => {
                    self.take_while(|byte| byte != b'\n');
                }
                _ => return Ok(()),
            }
        }
    }

    fn skip_lines(&mut self) -> Parsed<()> {
        self.skip_blanks()?;
        while self.eat("\n") {
            self.read_documents()?;
            self.skip_blanks()?;
        }
        Ok(())
    }
}
