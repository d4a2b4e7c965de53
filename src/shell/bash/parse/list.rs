//! Lists, `&&` and `||` chains, and pipelines.

use super::{Parsed, Parser, SyntaxError};
use crate::shell::bash::syntax::{Connector, Node, Part, Portability, Redirect, Target, Word};

impl<'a> Parser<'a> {
    /// Parses commands up to whatever closes the enclosing construct. There may be none.
    pub(super) fn list(&mut self) -> Parsed<Node<'a>> {
        let mut commands = Vec::new();
        loop {
            self.skip_lines()?;
            if self.at_list_end() {
                return Ok(Node::Sequence(commands));
            }
            let mut command = self.chain()?;
            let is_separated = match (self.peek(), self.peek_at(1)) {
                (Some(b';'), Some(b';' | b'&')) => false,
                (Some(b';'), _) => self.eat(";"),
                (Some(b'&'), next) => {
                    if matches!(next, Some(b'!' | b'|')) {
                        self.needs(Portability::Posix);
                    }
                    command = Node::Background(Box::new(command));
                    self.eat("&")
                }
                (next, _) => next == Some(b'\n'),
            };
            if !is_separated && commands.is_empty() {
                return Ok(command);
            }
            commands.push(command);
            if !is_separated {
                return Ok(Node::Sequence(commands));
            }
        }
    }

    /// A list that holds at least one command.
    pub(super) fn body(&mut self) -> Parsed<Node<'a>> {
        match self.list()? {
            Node::Sequence(commands) if commands.is_empty() => Err(SyntaxError::Expected("a command")),
            body => Ok(body),
        }
    }

    fn at_list_end(&self) -> bool {
        matches!(self.peek(), None | Some(b')' | b';'))
            || matches!(self.keyword(), "then" | "elif" | "else" | "fi" | "do" | "done" | "esac" | "}")
    }

    fn chain(&mut self) -> Parsed<Node<'a>> {
        let first = self.pipeline()?;
        let mut others = Vec::new();
        loop {
            let connector = if self.eat("&&") {
                Connector::And
            } else if self.eat("||") {
                Connector::Or
            } else {
                return Ok(if others.is_empty() { first } else { Node::Chain(Box::new(first), others) });
            };
            self.skip_lines()?;
            others.push((connector, self.pipeline()?));
        }
    }

    fn pipeline(&mut self) -> Parsed<Node<'a>> {
        let is_negated = self.pipeline_prefix()?;
        let mut command = self.command()?;
        let mut stages = Vec::new();
        while self.peek() == Some(b'|') && self.peek_at(1) != Some(b'|') {
            self.position += 1;
            if self.eat("&") {
                self.needs(Portability::BashOnly);
                let errors = Redirect {
                    descriptor: Some(2),
                    target: Target::CopyOutput(Word { source: "1", parts: vec![Part::Bare("1")] }),
                };
                command = Node::Redirected(Box::new(command), vec![errors], self.position - 2..self.position);
            }
            self.skip_lines()?;
            stages.push(std::mem::replace(&mut command, self.command()?));
        }
        if !stages.is_empty() {
            stages.push(command);
            command = Node::Pipeline(stages);
        }
        Ok(if is_negated { Node::Not(Box::new(command)) } else { command })
    }

    /// Skips `time` and `!`, and says whether the status is negated.
    fn pipeline_prefix(&mut self) -> Parsed<bool> {
        let is_timed = self.eat_keyword("time");
        if is_timed {
            self.needs(Portability::BashOnly);
            self.skip_blanks()?;
            self.eat_keyword("-p");
            self.skip_blanks()?;
        }
        let is_negated = self.eat_keyword("!");
        self.skip_blanks()?;
        if (is_timed || is_negated) && (self.at_keyword("time") || matches!(self.peek(), Some(b'-' | b'('))) {
            // `! (...)` is fine, but `!(...)` is a pattern once extglob is on.
            if self.peek() != Some(b'(') || self.since(0).ends_with('!') {
                return Err(SyntaxError::Unsupported("this use of `time` or `!`"));
            }
        }
        Ok(is_negated)
    }
}
