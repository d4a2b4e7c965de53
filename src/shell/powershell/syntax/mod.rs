//! A parser for the PowerShell that versions 5.1 and 7 read alike. Anything else is an error, never a guess.

mod commands;
mod expressions;
mod statements;
mod strings;
mod tree;

pub use tree::*;

/// How deeply statements and expressions may nest.
pub const MAX_NESTING: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SyntaxError {
    /// What starts at this byte is wrong, or is syntax that is not read.
    Unexpected(usize),
    TooDeep,
}

type Parsed<T> = Result<T, SyntaxError>;

pub fn parse(text: &str) -> Parsed<Script> {
    if let Some(at) = text.find('\0') {
        return Err(SyntaxError::Unexpected(at));
    }
    let mut parser = Parser { text, at: 0, depth: 0 };
    let body = parser.statements()?;
    parser.require(parser.peek().is_none())?;
    Ok(Script { parameters: Vec::new(), body })
}

#[derive(Clone, Copy)]
struct Parser<'t> {
    text: &'t str,
    at: usize,
    depth: usize,
}

fn is_single_quote(c: char) -> bool {
    matches!(c, '\'' | '\u{2018}'..='\u{201b}')
}

fn is_double_quote(c: char) -> bool {
    matches!(c, '"' | '\u{201c}'..='\u{201e}')
}

fn is_quote(c: char) -> bool {
    is_single_quote(c) || is_double_quote(c)
}

fn is_newline(c: char) -> bool {
    matches!(c, '\r' | '\n')
}

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Whether a bare word stops before this character.
fn ends_word(c: char) -> bool {
    matches!(c, '&' | '(' | ')' | ',' | ';' | '{' | '|' | '}') || c.is_whitespace()
}

impl<'t> Parser<'t> {
    fn rest(&self) -> &'t str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn since(&self, start: usize) -> &'t str {
        self.text.get(start..self.at).unwrap_or_default()
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn peek_second(&self) -> Option<char> {
        self.rest().chars().nth(1)
    }

    fn next(&mut self) -> Parsed<char> {
        let c = self.peek().ok_or(self.unexpected())?;
        self.at += c.len_utf8();
        Ok(c)
    }

    fn sees(&self, text: &str) -> bool {
        self.rest().starts_with(text)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'t str {
        let start = self.at;
        self.at += self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len());
        self.since(start)
    }

    fn at_word_end(&self) -> bool {
        self.peek().is_none_or(ends_word)
    }

    fn unexpected(&self) -> SyntaxError {
        SyntaxError::Unexpected(self.at)
    }

    fn require(&self, condition: bool) -> Parsed<()> {
        if condition { Ok(()) } else { Err(self.unexpected()) }
    }

    /// Takes `text`, which may be on a later line.
    fn expect(&mut self, text: &str) -> Parsed<()> {
        self.skip_lines()?;
        let found = self.eat(text);
        self.require(found)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_NESTING {
            return Err(SyntaxError::TooDeep);
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Skips blanks, comments and continued lines.
    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            self.take_while(|c| c == ' ' || c == '\t');
            if self.eat("<#") {
                self.at += self.rest().find("#>").ok_or(self.unexpected())? + 2;
            } else if self.eat("#") {
                // `#requires -Modules` loads code.
                let comment = self.take_while(|c| !is_newline(c));
                self.require(!comment.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("requires")))?;
            } else if !(self.eat("`\r\n") || self.eat("`\n")) {
                return Ok(());
            }
        }
    }

    fn skip_lines(&mut self) -> Parsed<()> {
        loop {
            self.skip_blanks()?;
            if self.take_while(is_newline).is_empty() {
                return Ok(());
            }
        }
    }

    /// Takes the keyword if it comes next, on this line or a later one.
    fn eat_keyword(&mut self, keyword: &str) -> Parsed<bool> {
        let mut ahead = *self;
        ahead.skip_lines()?;
        let found = ahead.take_while(is_name_part).eq_ignore_ascii_case(keyword) && ahead.at_word_end();
        if found {
            *self = ahead;
        }
        Ok(found)
    }
}
