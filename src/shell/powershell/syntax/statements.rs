//! Statement lists, control flow and definitions.

use super::{Block, Expression, Parameter, Parsed, Parser, Part, Script, Statement, is_name_part, is_newline};

/// Keywords that are out of place at the start of a statement, or that start one we do not read.
const REFUSED: &str = "assembly base begin catch class clean command configuration data define dynamicparam else \
    elseif end enum filter finally from hidden in inlinescript interface module namespace parallel param private \
    process public sequence static trap until using var workflow";

impl Parser<'_> {
    /// Statements up to a closing bracket or the end.
    pub(super) fn statements(&mut self) -> Parsed<Block> {
        let mut block = Vec::new();
        loop {
            self.skip_separators()?;
            if matches!(self.peek(), None | Some(')' | '}')) {
                return Ok(block);
            }
            let statement = self.statement()?;
            if matches!(statement, Statement::Chain(_) | Statement::Assign(_) | Statement::Leave(_)) {
                self.skip_blanks()?;
                self.require(self.at_statement_end())?;
            }
            block.push(statement);
        }
    }

    pub(super) fn skip_separators(&mut self) -> Parsed<()> {
        self.skip_lines()?;
        while self.eat(";") {
            self.skip_lines()?;
        }
        Ok(())
    }

    pub(super) fn at_statement_end(&self) -> bool {
        self.peek().is_none_or(|c| matches!(c, ';' | ')' | '}') || is_newline(c))
    }

    pub(super) fn statement(&mut self) -> Parsed<Statement> {
        self.nested(|parser| {
            let before = *parser;
            let word = parser.take_while(is_name_part).to_ascii_lowercase();
            match if parser.at_word_end() { word.as_str() } else { "" } {
                "if" => parser.if_statement(),
                "try" => parser.try_statement(),
                "foreach" => parser.foreach_statement(),
                "for" => parser.for_statement(),
                "while" => parser.while_statement(),
                "do" => parser.do_statement(),
                "switch" => parser.switch_statement(),
                "function" => parser.function(before.at),
                "break" | "continue" => Ok(Statement::Leave(Vec::new())),
                "return" | "exit" | "throw" => parser.optional_chain().map(Statement::Leave),
                word if REFUSED.split(' ').any(|keyword| keyword == word) => Err(before.unexpected()),
                _ => {
                    *parser = before;
                    parser.chain()
                }
            }
        })
    }

    fn optional_chain(&mut self) -> Parsed<Block> {
        self.skip_blanks()?;
        Ok(if self.at_statement_end() { Vec::new() } else { vec![self.chain()?] })
    }

    /// `( pipeline )`
    pub(super) fn parenthesised(&mut self) -> Parsed<Statement> {
        self.expect("(")?;
        self.skip_lines()?;
        let inner = self.nested(Self::chain)?;
        self.expect(")")?;
        Ok(inner)
    }

    fn condition(&mut self) -> Parsed<Part> {
        Ok(Part::Condition(vec![self.parenthesised()?]))
    }

    fn block(&mut self) -> Parsed<Block> {
        self.expect("{")?;
        let block = self.statements()?;
        self.expect("}")?;
        Ok(block)
    }

    fn if_statement(&mut self) -> Parsed<Statement> {
        let mut parts = vec![self.condition()?, Part::Body(self.block()?)];
        while self.eat_keyword("elseif")? {
            parts.extend([self.condition()?, Part::Body(self.block()?)]);
        }
        if self.eat_keyword("else")? {
            parts.push(Part::Body(self.block()?));
        }
        Ok(Statement::Branches(parts))
    }

    fn try_statement(&mut self) -> Parsed<Statement> {
        let mut parts = vec![Part::Body(self.block()?)];
        while self.eat_keyword("catch")? {
            self.skip_lines()?;
            while self.sees("[") {
                self.type_name()?;
                self.skip_lines()?;
                self.eat(",");
                self.skip_lines()?;
            }
            parts.push(Part::Handler(self.block()?));
        }
        if self.eat_keyword("finally")? {
            parts.push(Part::Body(self.block()?));
        }
        self.require(parts.len() > 1)?;
        Ok(Statement::Branches(parts))
    }

    fn foreach_statement(&mut self) -> Parsed<Statement> {
        self.expect("(")?;
        self.expect("$")?;
        let variable = self.variable()?;
        let has_in = self.eat_keyword("in")?;
        self.require(has_in)?;
        self.skip_lines()?;
        let items = Box::new(self.chain()?);
        self.expect(")")?;
        Ok(Statement::ForEach { variable, items, body: self.block()? })
    }

    fn for_statement(&mut self) -> Parsed<Statement> {
        self.expect("(")?;
        let mut clause = |closer| {
            self.skip_lines()?;
            let clause = self.optional_chain()?;
            self.expect(closer).map(|()| clause)
        };
        let (start, test, step) = (clause(";")?, clause(";")?, clause(")")?);
        Ok(Statement::Loop {
            start,
            repeated: vec![Part::Condition(test), Part::Body(self.block()?), Part::Body(step)],
        })
    }

    fn while_statement(&mut self) -> Parsed<Statement> {
        Ok(Statement::Loop { start: Vec::new(), repeated: vec![self.condition()?, Part::Body(self.block()?)] })
    }

    fn do_statement(&mut self) -> Parsed<Statement> {
        let body = Part::Body(self.block()?);
        let has_test = self.eat_keyword("while")? || self.eat_keyword("until")?;
        self.require(has_test)?;
        Ok(Statement::Loop { start: Vec::new(), repeated: vec![body, self.condition()?] })
    }

    fn switch_statement(&mut self) -> Parsed<Statement> {
        self.skip_blanks()?;
        while self.eat("-") {
            let option = self.take_while(is_name_part).to_ascii_lowercase();
            self.require(matches!(option.as_str(), "regex" | "wildcard" | "exact" | "casesensitive"))?;
            self.skip_blanks()?;
        }
        let subject = Box::new(self.parenthesised()?);
        self.expect("{")?;
        let mut clauses = Vec::new();
        loop {
            self.skip_separators()?;
            if self.eat("}") {
                return Ok(Statement::Switch { subject, clauses });
            }
            clauses.push((self.argument_value()?, self.block()?));
        }
    }

    fn function(&mut self, start: usize) -> Parsed<Statement> {
        self.skip_blanks()?;
        self.require(self.peek().is_some_and(|c| c.is_ascii_alphabetic()))?;
        let name = self.take_while(|c| is_name_part(c) || c == '-').to_ascii_lowercase();
        self.skip_lines()?;
        let parameters = if self.sees("(") { self.parameters()? } else { Vec::new() };
        let mut script = self.script()?;
        script.parameters.extend(parameters);
        Ok(Statement::Function { name, script: script.into(), span: start..self.at })
    }

    /// `{ param(...) statements }`
    pub(super) fn script(&mut self) -> Parsed<Script> {
        self.expect("{")?;
        let parameters = if self.eat_keyword("param")? { self.parameters()? } else { Vec::new() };
        let body = self.statements()?;
        self.expect("}")?;
        Ok(Script { parameters, body })
    }

    fn parameters(&mut self) -> Parsed<Vec<Parameter>> {
        self.expect("(")?;
        self.comma_separated(|parser| {
            let type_name = parser.sees("[").then(|| parser.type_name()).transpose()?;
            parser.expect("$")?;
            let variable = parser.variable()?;
            parser.require(variable.qualifier.is_none())?;
            parser.skip_lines()?;
            let default: Option<Expression> = parser.eat("=").then(|| parser.expression(false)).transpose()?;
            Ok(Parameter { name: variable.name, type_name, default })
        })
    }

    /// Items up to and including a closing parenthesis.
    pub(super) fn comma_separated<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        self.skip_lines()?;
        while !self.eat(")") {
            if !items.is_empty() {
                self.expect(",")?;
                self.skip_lines()?;
            }
            items.push(item(self)?);
            self.skip_lines()?;
        }
        Ok(items)
    }
}
