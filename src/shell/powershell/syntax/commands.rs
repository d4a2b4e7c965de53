//! Pipelines, and commands with their arguments, where a bare word is text.

use super::{
    Action, Argument, Assignment, Expression, Operator, Parsed, Parser, Pipeline, Stage, Statement, ends_word, is_quote,
};

impl Parser<'_> {
    /// An assignment, or pipelines joined by `&&` and `||`.
    pub(super) fn chain(&mut self) -> Parsed<Statement> {
        let start = self.at;
        let mut first = self.leading_expression()?;
        if let Some(operator) = first.as_ref().and_then(|_| self.assignment_operator())
            && let Some(target) = first.take()
        {
            self.skip_lines()?;
            let value = self.statement()?;
            return Ok(Statement::Assign(Box::new(Assignment { target, operator, value, span: start..self.at })));
        }
        let mut pipelines = vec![self.pipeline(first, start)?];
        while self.eat("&&") || self.eat("||") {
            self.skip_lines()?;
            let start = self.at;
            let first = self.leading_expression()?;
            pipelines.push(self.pipeline(first, start)?);
        }
        Ok(Statement::Chain(pipelines))
    }

    fn leading_expression(&mut self) -> Parsed<Option<Expression>> {
        self.at_operand().then(|| self.expression(true)).transpose()
    }

    fn assignment_operator(&mut self) -> Option<Option<Operator>> {
        if self.eat("=") {
            Some(None)
        } else if self.eat("+=") {
            Some(Some(Operator::Add))
        } else {
            ["-=", "*=", "/=", "%=", "??="].iter().any(|text| self.eat(text)).then_some(Some(Operator::Other))
        }
    }

    fn pipeline(&mut self, first: Option<Expression>, start: usize) -> Parsed<Pipeline> {
        let mut stages = vec![match first {
            Some(expression) => self.stage(Action::Evaluate(expression), start)?,
            None => self.command()?,
        }];
        while self.sees("|") && !self.sees("||") {
            self.eat("|");
            self.skip_lines()?;
            stages.push(self.command()?);
        }
        Ok(stages)
    }

    fn command(&mut self) -> Parsed<Stage> {
        let start = self.at;
        let dots = self.sees(".") && self.peek_second().is_some_and(|c| ends_word(c) || is_quote(c) || c == '$');
        let name = if !self.sees("&&") && self.eat("&") || dots && self.eat(".") {
            self.skip_blanks()?;
            self.require(!self.sees("-"))?;
            self.argument_value()?
        } else {
            let is_symbol = matches!(self.peek(), Some('%' | '?')) && self.peek_second().is_none_or(ends_word);
            let is_name = self.peek().is_some_and(|c| c.is_alphanumeric() || "_./\\~".contains(c));
            self.require(is_symbol || is_name && !self.at_operand())?;
            // A variable in a command's name is not expanded.
            let name = self.bare_word()?;
            self.require(!self.since(start).contains('$'))?;
            name
        };
        self.stage(Action::Invoke { name, arguments: Vec::new() }, start)
    }

    /// The arguments and redirects that follow the start of a stage.
    fn stage(&mut self, action: Action, start: usize) -> Parsed<Stage> {
        let mut stage = Stage { action, redirects: Vec::new(), merges: false, span: start..self.at };
        loop {
            self.skip_blanks()?;
            if self.at_statement_end() || self.sees("|") || self.sees("&&") {
                return Ok(stage);
            }
            if self.at_redirect() {
                self.redirect(&mut stage)?;
            } else if let Action::Invoke { arguments, .. } = &mut stage.action {
                arguments.push(self.argument()?);
            } else {
                return Err(self.unexpected());
            }
            stage.span.end = self.at;
        }
    }

    pub(super) fn at_redirect(&self) -> bool {
        self.sees(">") || matches!(self.peek(), Some('1'..='6' | '*')) && self.peek_second() == Some('>')
    }

    fn redirect(&mut self, stage: &mut Stage) -> Parsed<()> {
        let stream = self.take_while(|c| c != '>');
        if !matches!(stream, "" | "1") && self.eat(">&1") {
            stage.merges = true;
            return Ok(());
        }
        let appends = self.eat(">>") || !self.eat(">");
        self.skip_blanks()?;
        self.require(!self.sees("-"))?;
        stage.redirects.push((self.argument_value()?, appends));
        Ok(())
    }

    fn argument(&mut self) -> Parsed<Argument> {
        // After `--%`, the rest of the line follows the rules of cmd.exe.
        self.require(!self.sees("--%"))?;
        let before = *self;
        if self.eat("--") && self.at_word_end() {
            return Ok(Argument::EndOfParameters);
        }
        *self = before;
        if self.sees("@") && self.peek_second().is_some_and(super::is_name_part) {
            self.eat("@");
            let variable = self.variable()?;
            self.require(self.at_word_end())?;
            return Ok(Argument::Splat(variable));
        }
        if self.at_parameter()
            && let Some(parameter) = self.parameter()?
        {
            return Ok(parameter);
        }
        *self = before;
        let mut items = self.argument_values()?;
        Ok(match items.pop() {
            Some(only) if items.is_empty() => Argument::Value(only),
            last => {
                items.extend(last);
                Argument::List { items, text: self.since(before.at).to_owned() }
            }
        })
    }

    fn at_parameter(&self) -> bool {
        self.sees("-") && self.peek_second().is_some_and(|c| c.is_alphabetic() || c == '_' || c == '?')
    }

    /// A word that starts like a parameter. A quote in it makes it plain text, which gives `None`.
    fn parameter(&mut self) -> Parsed<Option<Argument>> {
        self.eat("-");
        self.require(self.peek().is_some_and(|c| c.is_ascii()))?;
        let name = self.take_while(|c| !(ends_word(c) || is_quote(c) || ".[:".contains(c))).to_owned();
        if self.peek().is_some_and(is_quote) {
            return self.require(!name.contains(['$', '`'])).map(|()| None);
        }
        if !self.eat(":") {
            return Ok(Some(Argument::Parameter(name)));
        }
        let colon = self.at;
        self.skip_blanks()?;
        let spaced = self.at > colon;
        self.require(!self.at_parameter())?;
        let mut items = self.argument_values()?;
        let value = if items.len() == 1 { items.remove(0) } else { Expression::List(items) };
        Ok(Some(Argument::Joined { name, value, spaced }))
    }

    fn argument_values(&mut self) -> Parsed<Vec<Expression>> {
        let mut items = vec![self.argument_value()?];
        loop {
            let mut ahead = *self;
            ahead.skip_blanks()?;
            if !ahead.eat(",") {
                return Ok(items);
            }
            *self = ahead;
            self.skip_lines()?;
            self.require(!self.sees("-"))?;
            items.push(self.argument_value()?);
        }
    }

    pub(super) fn argument_value(&mut self) -> Parsed<Expression> {
        let (first, second) = (self.peek().ok_or(self.unexpected())?, self.peek_second());
        let is_primary = match first {
            '(' | '{' | '@' => true,
            '$' => second == Some('(') || self.at_whole_variable(),
            _ => is_quote(first),
        };
        if is_primary {
            let primary = self.nested(Self::primary)?;
            let value = self.accessors(primary)?;
            self.require(!matches!(value, Expression::Access(..)) || self.at_word_end())?;
            return Ok(value);
        }
        let splits = match first {
            '.' => second.is_some_and(|c| c == '$' || is_quote(c)),
            ']' => second.is_some_and(|c| !ends_word(c)),
            '`' => second.is_none_or(char::is_whitespace),
            _ => matches!(first, '<' | '\u{2013}'..='\u{2015}') || ends_word(first) || self.at_redirect(),
        };
        self.require(!splits)?;
        let start = self.at;
        let word = self.bare_word()?;
        // `:name` is read as a label, in which nothing expands.
        self.require(first != ':' || word.literal() == Some(self.since(start)))?;
        let mut number = Parser { at: start + usize::from(matches!(first, '-' | '+')), ..*self };
        let is_number = number.number().is_some() && number.at == self.at;
        Ok(if is_number { Expression::Number(self.since(start).to_owned()) } else { word })
    }

    /// Whether a variable stands alone or has members taken, rather than starting a longer word as in `$dir/file`.
    fn at_whole_variable(&self) -> bool {
        let mut ahead = *self;
        ahead.eat("$");
        let followers: &[&str] =
            if ahead.peek().is_some_and(super::is_name_part) { &[".", "[", "::", "="] } else { &[".", "["] };
        ahead.variable().is_ok() && (ahead.at_word_end() || followers.iter().any(|next| ahead.sees(next)))
    }
}
