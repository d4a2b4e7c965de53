//! Expressions: operators, members, types and literals.

use super::{Accessor, Expression, Operator, Parsed, Parser, ends_word, is_name_part, is_quote};

/// Operators that also exist with a `c` or an `i` before them.
const COMPARISONS: &str = "eq ne gt ge lt le like notlike match notmatch contains notcontains in notin";
const LOGIC: &str = "and or xor band bor bxor shl shr is isnot";

fn named_operator(name: &str) -> Option<Operator> {
    let is_cased = |list: &str| list.split(' ').any(|word| word == name || Some(word) == name.strip_prefix(['c', 'i']));
    match name {
        "as" => Some(Operator::Convert),
        "f" | "join" => Some(Operator::Textual),
        _ if is_cased("replace split") => Some(Operator::Textual),
        _ => (is_cased(COMPARISONS) || LOGIC.split(' ').any(|word| word == name)).then_some(Operator::Other),
    }
}

impl Parser<'_> {
    /// Whether an expression starts here, rather than a command.
    pub(super) fn at_operand(&self) -> bool {
        let mut ahead = *self;
        self.peek().is_some_and(|c| "$(@[{,!+-".contains(c) || is_quote(c)) || ahead.number().is_some()
    }

    /// Where `commas` is false, a comma ends the expression, as it does between a method's arguments.
    pub(super) fn expression(&mut self, commas: bool) -> Parsed<Expression> {
        let first = self.list(commas)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.binary_operator()? {
            rest.push((operator, self.list(commas)?));
        }
        Ok(if rest.is_empty() { first } else { Expression::Operation(Box::new(first), rest) })
    }

    fn binary_operator(&mut self) -> Parsed<Option<Operator>> {
        if self.at_redirect() || self.peek_second() == Some('=') || self.sees("??=") {
            return Ok(None);
        }
        self.require(!self.sees("++") && !self.sees("--"))?;
        if self.eat("-") {
            let name = self.take_while(|c| c.is_ascii_alphabetic()).to_ascii_lowercase();
            let operator = if name.is_empty() { Some(Operator::Other) } else { named_operator(&name) };
            return operator.map(Some).ok_or(self.unexpected());
        }
        if self.eat("+") {
            return Ok(Some(Operator::Add));
        }
        Ok(["..", "*", "/", "%", "?? ", "? ", ": "].iter().any(|text| self.eat(text)).then_some(Operator::Other))
    }

    fn list(&mut self, commas: bool) -> Parsed<Expression> {
        let mut items = Vec::new();
        loop {
            let item = self.unary()?;
            self.skip_blanks()?;
            let continues = commas && self.eat(",");
            if !continues && items.is_empty() {
                return Ok(item);
            }
            items.push(item);
            if !continues {
                return Ok(Expression::List(items));
            }
        }
    }

    fn unary(&mut self) -> Parsed<Expression> {
        self.nested(|parser| {
            parser.skip_lines()?;
            if parser.eat("++") || parser.eat("--") {
                parser.require(parser.sees("$"))?;
                return Ok(Expression::Step(Box::new(parser.unary()?)));
            }
            if parser.eat(",") {
                return Ok(Expression::List(vec![parser.unary()?]));
            }
            if let Some(operator) = parser.unary_operator()? {
                return Ok(Expression::Unary(operator, Box::new(parser.unary()?)));
            }
            if parser.sees("[") {
                return parser.type_or_cast();
            }
            let primary = parser.primary()?;
            let operand = parser.accessors(primary)?;
            Ok(if parser.eat("++") || parser.eat("--") { Expression::Step(Box::new(operand)) } else { operand })
        })
    }

    fn unary_operator(&mut self) -> Parsed<Option<Operator>> {
        if !self.eat("-") {
            return Ok((self.eat("!") || self.eat("+")).then_some(Operator::Other));
        }
        match self.take_while(|c| c.is_ascii_alphabetic()).to_ascii_lowercase().as_str() {
            "" | "not" | "bnot" => Ok(Some(Operator::Other)),
            "join" | "split" => Ok(Some(Operator::Textual)),
            _ => Err(self.unexpected()),
        }
    }

    fn type_or_cast(&mut self) -> Parsed<Expression> {
        let name = self.type_name()?;
        let mut ahead = *self;
        ahead.skip_blanks()?;
        if ahead.at_operand() && !matches!(ahead.peek(), Some('-' | '+' | ',')) && !ahead.at_redirect() {
            return Ok(Expression::Cast(name, Box::new(self.unary()?)));
        }
        self.accessors(Expression::Type(name))
    }

    pub(super) fn type_name(&mut self) -> Parsed<String> {
        self.eat("[");
        self.require(self.peek().is_some_and(|c| c.is_ascii_alphabetic()))?;
        let (mut name, mut open) = (String::new(), 1_usize);
        loop {
            let c = self.next()?;
            match c {
                '[' => open += 1,
                ']' if open == 1 => return Ok(name.strip_prefix("system.").map(str::to_owned).unwrap_or(name)),
                ']' => open -= 1,
                ' ' if name.ends_with(',') => continue,
                _ => self.require(is_name_part(c) || c == '.' || c == '+' || c == ',' && open > 1)?,
            }
            name.push(c.to_ascii_lowercase());
        }
    }

    pub(super) fn primary(&mut self) -> Parsed<Expression> {
        if self.eat("$(") {
            self.enclosed().map(Expression::Subexpression)
        } else if self.eat("@(") {
            self.enclosed().map(Expression::Array)
        } else if self.eat("@{") {
            self.table()
        } else if self.eat("@") {
            self.here_string()
        } else if self.eat("$") {
            self.variable().map(Expression::Variable)
        } else if self.sees("(") {
            Ok(Expression::Group(Box::new(self.parenthesised()?)))
        } else if self.sees("{") {
            Ok(Expression::Script(self.script()?.into()))
        } else if self.peek().is_some_and(is_quote) {
            self.string()
        } else {
            self.number().ok_or(self.unexpected())
        }
    }

    fn enclosed(&mut self) -> Parsed<super::Block> {
        let block = self.statements()?;
        self.expect(")")?;
        Ok(block)
    }

    fn table(&mut self) -> Parsed<Expression> {
        let mut entries = Vec::new();
        loop {
            self.skip_separators()?;
            if self.eat("}") {
                return Ok(Expression::Table(entries));
            }
            let key = if self.at_operand() { self.unary()? } else { self.simple_name()? };
            self.skip_blanks()?;
            let has_value = self.eat("=");
            self.require(has_value)?;
            self.skip_lines()?;
            entries.push((key, self.statement()?));
            self.skip_blanks()?;
            self.require(self.at_statement_end())?;
        }
    }

    fn simple_name(&mut self) -> Parsed<Expression> {
        self.require(self.peek().is_some_and(|c| c.is_alphabetic() || c == '_'))?;
        Ok(Expression::bare(self.take_while(|c| c.is_alphanumeric() || c == '_')))
    }

    /// Takes a number, unless it is only the start of a word such as `7z`.
    pub(super) fn number(&mut self) -> Option<Expression> {
        let mut ahead = *self;
        let digits = |parser: &mut Self| !parser.take_while(|c| c.is_ascii_digit()).is_empty();
        if ahead.eat("0x") || ahead.eat("0X") {
            ahead.take_while(|c| c.is_ascii_hexdigit()).chars().next()?;
        } else {
            let whole = digits(&mut ahead);
            let fraction = !ahead.sees("..") && ahead.eat(".") && digits(&mut ahead);
            if !whole && !fraction {
                return None;
            }
            if ["e+", "e-", "E+", "E-", "e", "E"].iter().any(|mark| ahead.eat(mark)) && !digits(&mut ahead) {
                return None;
            }
        }
        let suffix = ahead.take_while(|c| c.is_ascii_alphabetic()).to_ascii_lowercase();
        let size = ["kb", "mb", "gb", "tb", "pb"].iter().find_map(|unit| suffix.strip_suffix(unit));
        let is_suffix = matches!(size.unwrap_or(&suffix), "" | "l" | "d" | "u" | "ul" | "y" | "uy" | "s" | "us" | "n");
        if !is_suffix || !ahead.peek().is_none_or(|c| ends_word(c) || "!#%*+-./<=>]".contains(c)) {
            return None;
        }
        let start = std::mem::replace(self, ahead).at;
        Some(Expression::Number(self.since(start).to_owned()))
    }

    /// Members, calls and indexes, which must touch what they apply to.
    pub(super) fn accessors(&mut self, target: Expression) -> Parsed<Expression> {
        let mut accessors = Vec::new();
        loop {
            let is_static = self.eat("::");
            if is_static || !self.sees("..") && self.eat(".") {
                accessors.push(self.member(is_static)?);
            } else if self.eat("[") {
                accessors.push(Accessor::Index(self.expression(true)?));
                self.expect("]")?;
            } else {
                return Ok(if accessors.is_empty() { target } else { Expression::Access(Box::new(target), accessors) });
            }
        }
    }

    fn member(&mut self, is_static: bool) -> Parsed<Accessor> {
        let is_computed = self.peek().is_some_and(|c| c == '$' || c == '(' || is_quote(c));
        let name = if is_computed { self.nested(Self::primary)? } else { self.simple_name()? };
        let arguments = if self.eat("(") {
            Some(self.comma_separated(|parser| parser.expression(false))?)
        } else if self.sees("{") {
            Some(vec![self.nested(Self::primary)?])
        } else {
            None
        };
        Ok(Accessor::Member { name, is_static, arguments })
    }
}
