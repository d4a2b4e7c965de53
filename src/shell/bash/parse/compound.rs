//! Compound commands and function definitions.

use super::quotes::Enclosure;
use super::{Parsed, Parser, SyntaxError, name_length};
use crate::shell::bash::syntax::{Arm, For, Loop, Node, Portability};

impl<'a> Parser<'a> {
    /// Parses one command and the blanks after it.
    pub(super) fn command(&mut self) -> Parsed<Node<'a>> {
        match self.keyword() {
            "function" => {
                self.needs(Portability::BashOnly);
                self.eat("function");
                self.skip_blanks()?;
                let name = self.word()?.bare().ok_or(SyntaxError::Expected("a function's name"))?;
                self.skip_blanks()?;
                self.function(name)
            }
            "coproc" | "select" => Err(SyntaxError::Unsupported("`coproc` or `select`")),
            "then" | "elif" | "else" | "fi" | "do" | "done" | "esac" | "in" | "}" | "]]" | "!" => {
                Err(SyntaxError::Expected("a command"))
            }
            _ if self.at_compound() => self.redirected_compound(),
            _ => self.simple(),
        }
    }

    fn at_compound(&self) -> bool {
        self.peek() == Some(b'(') || matches!(self.keyword(), "{" | "[[" | "if" | "while" | "until" | "for" | "case")
    }

    fn redirected_compound(&mut self) -> Parsed<Node<'a>> {
        let start = self.position;
        let command = self.nested(Self::compound)?;
        let mut redirects = Vec::new();
        self.skip_blanks()?;
        while let Some(redirect) = self.redirect()? {
            redirects.push(redirect);
            self.skip_blanks()?;
        }
        if redirects.is_empty() {
            return Ok(command);
        }
        if !self.word_ends_at(0) {
            return Err(SyntaxError::Expected("the end of the command"));
        }
        Ok(Node::Redirected(Box::new(command), redirects, start..self.position))
    }

    fn compound(&mut self) -> Parsed<Node<'a>> {
        if self.eat("((") {
            return self.arithmetic_command(Enclosure::Arithmetic, "))");
        }
        if self.eat("(") {
            let body = self.body()?;
            self.expect(")")?;
            return Ok(Node::Subshell(Box::new(body)));
        }
        match self.take(self.keyword().len()) {
            "{" => self.body_until("}"),
            "[[" => self.conditional(),
            "if" => self.if_clause(),
            "for" => self.for_clause(),
            "case" => self.case_clause(),
            keyword @ ("while" | "until") => {
                let condition = self.body()?;
                let condition = if keyword == "until" { Node::Not(Box::new(condition)) } else { condition };
                Ok(Node::While(Box::new(Loop { condition, body: self.loop_body()?, step: None })))
            }
            _ => Err(SyntaxError::Expected("a compound command")),
        }
    }

    fn arithmetic_command(&mut self, enclosure: Enclosure, closer: &'static str) -> Parsed<Node<'a>> {
        self.needs(Portability::BashOnly);
        let start = self.position;
        let expression = self.quoted_parts(enclosure)?;
        let span = start..self.position;
        self.expect(closer)?;
        Ok(Node::Arithmetic(expression, span))
    }

    fn body_until(&mut self, closer: &'static str) -> Parsed<Node<'a>> {
        let body = self.body()?;
        self.expect_keyword(closer)?;
        Ok(body)
    }

    fn loop_body(&mut self) -> Parsed<Node<'a>> {
        self.expect_keyword("do")?;
        self.body_until("done")
    }

    fn if_clause(&mut self) -> Parsed<Node<'a>> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.eat_keyword("elif") {
            branches.push((self.body_until("then")?, self.body()?));
        }
        let otherwise = if self.eat_keyword("else") { Some(Box::new(self.body()?)) } else { None };
        self.expect_keyword("fi")?;
        Ok(Node::If(branches, otherwise))
    }

    fn for_clause(&mut self) -> Parsed<Node<'a>> {
        self.skip_blanks()?;
        if self.eat("((") {
            let start = self.arithmetic_command(Enclosure::LoopHeader, ";")?;
            let condition = self.arithmetic_command(Enclosure::LoopHeader, ";")?;
            let step = Some(self.arithmetic_command(Enclosure::LoopHeader, "))")?);
            let body = self.for_body()?;
            return Ok(Node::Sequence(vec![start, Node::While(Box::new(Loop { condition, body, step }))]));
        }
        self.needs(Portability::Posix);
        let name = self.take(name_length(self.rest()));
        if name.is_empty() || !self.word_ends_at(0) {
            return Err(SyntaxError::Expected("a variable's name"));
        }
        self.skip_blanks()?;
        let mut items = None;
        if self.peek() != Some(b';') {
            self.skip_lines()?;
            if self.eat_keyword("in") {
                let words = items.insert(Vec::new());
                self.skip_blanks()?;
                while !matches!(self.peek(), Some(b';' | b'\n')) {
                    words.push(self.word()?);
                    self.skip_blanks()?;
                }
            } else if !self.at_keyword("do") {
                return Err(SyntaxError::Expected("do"));
            }
        }
        Ok(Node::For(Box::new(For { name, items, body: self.for_body()? })))
    }

    fn for_body(&mut self) -> Parsed<Node<'a>> {
        self.skip_blanks()?;
        self.eat(";");
        self.skip_lines()?;
        self.loop_body()
    }

    fn case_clause(&mut self) -> Parsed<Node<'a>> {
        self.skip_blanks()?;
        let subject = self.word()?;
        self.skip_lines()?;
        self.expect_keyword("in")?;
        let mut arms = Vec::new();
        loop {
            self.skip_lines()?;
            if self.eat_keyword("esac") {
                return Ok(Node::Case(subject, arms));
            }
            self.eat("(");
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.eat("|") {
                self.skip_blanks()?;
                patterns.push(self.word()?);
                self.skip_blanks()?;
            }
            self.expect(")")?;
            let body = self.list()?;
            let falls_through = self.eat(";;&") || self.eat(";&");
            if falls_through {
                self.needs(Portability::BashOnly);
            } else if !self.eat(";;") && !self.at_keyword("esac") {
                return Err(SyntaxError::Expected("esac"));
            }
            arms.push(Arm { patterns, body, falls_through });
        }
    }

    /// Parses what follows a function's name.
    pub(super) fn function(&mut self, name: &'a str) -> Parsed<Node<'a>> {
        // With extglob on, `name@()` is a pattern.
        if !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-:.".contains(&byte)) {
            return Err(SyntaxError::Expected("a function's name"));
        }
        self.needs(Portability::Posix);
        if self.eat("(") {
            self.skip_blanks()?;
            self.expect(")")?;
        }
        self.skip_lines()?;
        let start = self.position;
        let had_pending = !self.pending.is_empty();
        self.redirected_compound()?;
        if had_pending || !self.pending.is_empty() {
            return Err(SyntaxError::Unsupported("a here-document that crosses the edge of a function"));
        }
        Ok(Node::Function { name, body: self.since(start) })
    }
}
