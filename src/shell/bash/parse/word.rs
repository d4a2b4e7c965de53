//! Words and the substitutions in them.

use std::borrow::Cow;

use super::quotes::Enclosure;
use super::{Parsed, Parser, SyntaxError, is_metacharacter, name_length};
use crate::shell::bash::syntax::{Node, Operation, Parameter, Part, Portability, Word};

pub(super) fn starts_quote_or_substitution(byte: u8) -> bool {
    matches!(byte, b'\\' | b'\'' | b'"' | b'$' | b'`')
}

impl<'a> Parser<'a> {
    pub(super) fn word(&mut self) -> Parsed<Word<'a>> {
        let word = self.word_or_empty()?;
        if word.parts.is_empty() {
            return Err(SyntaxError::Expected("a word"));
        }
        if matches!(self.peek(), Some(b'<' | b'>')) && word.source.starts_with('{') && word.source.ends_with('}') {
            return Err(SyntaxError::Unsupported("a named file descriptor"));
        }
        Ok(word)
    }

    pub(super) fn word_or_empty(&mut self) -> Parsed<Word<'a>> {
        let start = self.position;
        let mut parts = Vec::with_capacity(1);
        while let Some(next) = self.peek().filter(|_| !self.word_ends_at(0)) {
            if matches!(next, b'<' | b'>') {
                self.needs(Portability::BashOnly);
                self.position += 2;
                let (body, _) = self.substitution()?;
                // bash expands an empty one to nothing.
                if matches!(&body, Node::Sequence(commands) if commands.is_empty()) {
                    return Err(SyntaxError::Expected("a command"));
                }
                parts.push(Part::Process { body: Box::new(body), is_written: next == b'>' });
            } else if self.eat("\\\n") {
                // Elsewhere, joining the lines could make a keyword, an assignment or a descriptor.
                if !matches!(parts.last(), Some(Part::Quoted(_) | Part::DoubleQuoted(_))) {
                    return Err(SyntaxError::Unsupported("a line continued inside a word"));
                }
            } else if starts_quote_or_substitution(next) {
                parts.push(self.unquoted_special()?);
            } else {
                let text = self.take_while(|byte| !is_metacharacter(byte) && !starts_quote_or_substitution(byte));
                // zsh expands `=name` to a program's path.
                if text.len() > 1 && text.starts_with('=') {
                    self.needs(Portability::Posix);
                }
                parts.push(Part::Bare(text));
            }
        }
        Ok(Word { source: self.since(start), parts })
    }

    /// Parses the quote, escape or substitution that starts here, outside double quotes.
    pub(super) fn unquoted_special(&mut self) -> Parsed<Part<'a>> {
        if self.eat("\\") {
            return match self.take_character() {
                "" | "\n" => Err(SyntaxError::Unsupported("a backslash at this end of a line")),
                escaped => Ok(Part::Quoted(Cow::Borrowed(escaped))),
            };
        }
        if self.eat("'") {
            let text = self.take(self.rest().find('\'').ok_or(SyntaxError::Expected("'"))?);
            self.position += 1;
            return Ok(Part::Quoted(Cow::Borrowed(text)));
        }
        if self.eat("$'") {
            return self.ansi_quoted();
        }
        if self.eat("$\"") {
            self.needs(Portability::BashOnly);
            return self.double_quoted();
        }
        if self.eat("\"") {
            return self.double_quoted();
        }
        if self.peek() == Some(b'`') { self.backquoted(false) } else { self.dollar(false) }
    }

    /// Parses what starts with `$`, apart from quotes.
    pub(super) fn dollar(&mut self, is_quoted: bool) -> Parsed<Part<'a>> {
        let dollar = self.take(1);
        if self.eat("((") {
            self.needs(Portability::Posix);
            let expression = self.nested(|parser| parser.quoted_parts(Enclosure::Arithmetic))?;
            self.expect("))")?;
            return Ok(Part::Arithmetic(expression));
        }
        if self.eat("(") {
            let (body, source) = self.substitution()?;
            return Ok(Part::Command(Box::new(body), source));
        }
        if self.eat("{") {
            self.needs(Portability::Posix);
            return Ok(Part::Parameter(Box::new(self.nested(|parser| parser.braced_parameter(is_quoted))?)));
        }
        let name = match self.peek() {
            Some(b'[') => return Err(SyntaxError::Unsupported("`$[...]`")),
            Some(b'0'..=b'9' | b'@' | b'*' | b'#' | b'?' | b'-' | b'$' | b'!') => self.take(1),
            _ => self.take(name_length(self.rest())),
        };
        if self.rest().starts_with("\\\n") && !self.word_ends_at(0) {
            return Err(SyntaxError::Unsupported("a line continued inside a variable's name"));
        }
        // bash finds the end of a quote as if the second `$` began a substitution.
        if name == "$" && matches!(self.peek(), Some(b'(' | b'{' | b'[' | b'\'')) {
            return Err(SyntaxError::Unsupported("`$$` before a bracket or quote"));
        }
        if !name.is_empty() || matches!(self.peek(), Some(b'=' | b'~' | b'^' | b'+')) {
            self.needs(Portability::Posix);
        }
        Ok(match name {
            "" if is_quoted => Part::Quoted(Cow::Borrowed(dollar)),
            "" => Part::Bare(dollar),
            _ => Part::Parameter(Box::new(Parameter {
                name,
                subscript: None,
                is_indirect: false,
                operation: Operation::Value,
            })),
        })
    }

    /// Parses commands up to the closing parenthesis, and returns them with their text.
    fn substitution(&mut self) -> Parsed<(Node<'a>, &'a str)> {
        let start = self.position;
        if self.peek() == Some(b'(') {
            return Err(SyntaxError::Unsupported("`((` at the start of a substitution"));
        }
        let outer_pending = std::mem::take(&mut self.pending);
        let was_inside = std::mem::replace(&mut self.in_substitution, true);
        let had_document = std::mem::take(&mut self.has_document);
        let body = self.nested(Self::list)?;
        // bash 5.2 runs the text that it prints from what it parsed, and after a here-document it can drop a `;`.
        if std::mem::replace(&mut self.has_document, had_document) && !is_one_pipeline(&body) {
            self.needs(Portability::Nowhere);
        }
        let source = self.since(start);
        self.expect(")")?;
        if !self.pending.is_empty() || (!outer_pending.is_empty() && source.contains('\n')) {
            return Err(SyntaxError::Unsupported("a here-document that crosses the edge of a substitution"));
        }
        self.pending = outer_pending;
        self.in_substitution = was_inside;
        Ok((body, source))
    }

    pub(super) fn backquoted(&mut self, in_double_quotes: bool) -> Parsed<Part<'a>> {
        self.position += 1;
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|byte| byte != b'`' && byte != b'\\'));
            if !self.eat("\\") {
                self.expect("`")?;
                return Ok(Part::Backquoted(text));
            }
            match self.take_character() {
                "\"" if in_double_quotes => text.push('"'),
                "\n" => self.needs(Portability::BashOnly),
                escaped @ ("$" | "`" | "\\") => text.push_str(escaped),
                other => text.extend(["\\", other]),
            }
        }
    }
}

fn is_one_pipeline(node: &Node) -> bool {
    match node {
        Node::Simple(_) => true,
        Node::Pipeline(stages) => stages.iter().all(is_one_pipeline),
        Node::Sequence(commands) => matches!(commands.as_slice(), [only] if is_one_pipeline(only)),
        _ => false,
    }
}
