//! Simple commands and assignments.

use super::quotes::Enclosure;
use super::{Parsed, Parser, SyntaxError, name_length};
use crate::shell::bash::syntax::{Argument, Assigned, Assignment, Node, Portability, Simple};

impl<'a> Parser<'a> {
    pub(super) fn simple(&mut self) -> Parsed<Node<'a>> {
        let start = self.position;
        let mut command = Simple { span: start..start, ..Simple::default() };
        let mut declares = false;
        loop {
            if let Some(redirect) = self.redirect()? {
                command.redirects.push(redirect);
            } else if self.word_ends_at(0) {
                break;
            } else if command.arguments.is_empty() {
                if let Some(assignment) = self.assignment(true)? {
                    command.assignments.push(assignment);
                } else {
                    let name = self.word()?;
                    declares = matches!(name.bare(), Some("export" | "local" | "declare" | "typeset" | "readonly"));
                    command.arguments.push(Argument::Word(name));
                }
            } else if declares && let Some(assignment) = self.assignment(false)? {
                command.arguments.push(Argument::Assignment(Box::new(assignment)));
            } else {
                command.arguments.push(Argument::Word(self.word()?));
            }
            command.span.end = self.position;
            self.skip_blanks()?;
        }
        if command.span.is_empty() {
            return Err(SyntaxError::Expected("a command"));
        }
        if self.peek() == Some(b'(')
            && let ([], [Argument::Word(name)], []) = (&*command.assignments, &*command.arguments, &*command.redirects)
        {
            return self.function(name.source);
        }
        Ok(Node::Simple(command))
    }

    fn assignment(&mut self, leads_command: bool) -> Parsed<Option<Assignment<'a>>> {
        let length = name_length(self.rest());
        match (self.peek_at(length), self.peek_at(length + 1)) {
            _ if length == 0 => return Ok(None),
            (Some(b'='), _) | (Some(b'+'), Some(b'=')) => {}
            (Some(b'['), _) if leads_command => {}
            _ => return Ok(None),
        }
        let name = self.take(length);
        let mut subscript = None;
        if self.eat("[") {
            subscript = Some(self.quoted_parts(Enclosure::Subscript)?);
            self.expect("]")?;
        }
        let appends = self.eat("+");
        self.expect("=")?;
        let value = if self.eat("(") { self.array()? } else { Assigned::Scalar(self.word_or_empty()?) };
        if appends || subscript.is_some() {
            self.needs(Portability::BashOnly);
        } else if name.bytes().any(|byte| byte.is_ascii_lowercase()) {
            // zsh ties `path`, `cdpath` and many more to the shell's own settings.
            self.needs(Portability::Posix);
        }
        Ok(Some(Assignment { name, subscript, appends, value }))
    }

    fn array(&mut self) -> Parsed<Assigned<'a>> {
        self.needs(Portability::BashOnly);
        if !self.pending.is_empty() {
            return Err(SyntaxError::Unsupported("an array on the line of a here-document"));
        }
        let mut elements = Vec::new();
        self.skip_lines()?;
        while !self.eat(")") {
            let element = self.word()?;
            // bash reads `[a b]=c` as one element.
            if element.source.starts_with('[') && !element.source.contains("]=") {
                return Err(SyntaxError::Unsupported("this array subscript"));
            }
            elements.push(element);
            self.skip_lines()?;
        }
        if !self.word_ends_at(0) {
            return Err(SyntaxError::Expected("a blank after the array"));
        }
        Ok(Assigned::Array(elements))
    }
}
