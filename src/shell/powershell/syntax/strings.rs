//! Strings, here-strings, bare words and the variables in them.

use super::{
    Expression, Parsed, Parser, Piece, Variable, ends_word, is_double_quote, is_name_part, is_newline, is_quote,
    is_single_quote,
};

fn push(pieces: &mut Vec<Piece>, c: char) {
    match pieces.last_mut() {
        Some(Piece::Literal(text)) => text.push(c),
        _ => pieces.push(Piece::Literal(c.into())),
    }
}

fn push_all(pieces: &mut Vec<Piece>, run: &str) {
    match pieces.last_mut() {
        Some(Piece::Literal(text)) => text.push_str(run),
        _ if run.is_empty() => {}
        _ => pieces.push(Piece::Literal(run.to_owned())),
    }
}

fn expands(c: char) -> bool {
    c == '$' || c == '`'
}

impl Parser<'_> {
    pub(super) fn string(&mut self) -> Parsed<Expression> {
        let mut pieces = Vec::new();
        self.quoted(&mut pieces)?;
        Ok(Expression::Text { pieces, quoted: true })
    }

    pub(super) fn bare_word(&mut self) -> Parsed<Expression> {
        let mut pieces = Vec::new();
        loop {
            push_all(&mut pieces, self.take_while(|c| !(ends_word(c) || is_quote(c) || expands(c))));
            match self.peek() {
                Some(c) if is_quote(c) => self.quoted(&mut pieces)?,
                Some(c) if expands(c) => self.expansion(&mut pieces, false)?,
                _ => return Ok(Expression::Text { pieces, quoted: false }),
            }
        }
    }

    fn quoted(&mut self, pieces: &mut Vec<Piece>) -> Parsed<()> {
        let is_expandable = is_double_quote(self.next()?);
        let closes = if is_expandable { is_double_quote } else { is_single_quote };
        loop {
            push_all(pieces, self.take_while(|c| !(closes(c) || is_expandable && expands(c))));
            if self.peek().is_some_and(expands) {
                self.expansion(pieces, false)?;
                continue;
            }
            self.next()?;
            if !self.peek().is_some_and(closes) {
                return Ok(());
            }
            push(pieces, self.next()?);
        }
    }

    /// What follows the `@` of a here-string.
    pub(super) fn here_string(&mut self) -> Parsed<Expression> {
        let quote = self.next()?;
        self.require(is_quote(quote))?;
        let is_expandable = is_double_quote(quote);
        let closes = if is_expandable { is_double_quote } else { is_single_quote };
        self.take_while(|c| c == ' ' || c == '\t');
        self.line_break()?;
        let (mut pieces, mut line_break) = (Vec::new(), "");
        while !(self.peek().is_some_and(closes) && self.peek_second() == Some('@')) {
            push_all(&mut pieces, line_break);
            loop {
                push_all(&mut pieces, self.take_while(|c| !(is_newline(c) || is_expandable && expands(c))));
                if !self.peek().is_some_and(expands) {
                    break;
                }
                self.expansion(&mut pieces, true)?;
            }
            line_break = self.line_break()?;
        }
        self.next()?;
        self.next()?;
        Ok(Expression::Text { pieces, quoted: true })
    }

    fn line_break(&mut self) -> Parsed<&'static str> {
        ["\r\n", "\n", "\r"].into_iter().find(|text| self.eat(text)).ok_or(self.unexpected())
    }

    /// An escape, a variable or a subexpression within text.
    fn expansion(&mut self, pieces: &mut Vec<Piece>, in_here_string: bool) -> Parsed<()> {
        if self.eat("`") {
            return self.escape(pieces);
        }
        self.eat("$");
        if self.eat("(") {
            pieces.push(Piece::Expansion(self.embedded_subexpression(in_here_string)?));
        } else if self.peek().is_some_and(|c| c.is_alphanumeric() || "_{$?^:".contains(c)) {
            pieces.push(Piece::Expansion(Expression::Variable(self.variable()?)));
        } else {
            push(pieces, '$');
        }
        Ok(())
    }

    fn escape(&mut self, pieces: &mut Vec<Piece>) -> Parsed<()> {
        match self.next()? {
            'e' | '0' => pieces.push(Piece::VersionDependent),
            'u' => {
                let is_whole = self.eat("{") && !self.take_while(|c| c.is_ascii_hexdigit()).is_empty() && self.eat("}");
                self.require(is_whole)?;
                pieces.push(Piece::VersionDependent);
            }
            'a' => push(pieces, '\x07'),
            'b' => push(pieces, '\x08'),
            'f' => push(pieces, '\x0c'),
            'n' => push(pieces, '\n'),
            'r' => push(pieces, '\r'),
            't' => push(pieces, '\t'),
            'v' => push(pieces, '\x0b'),
            other => push(pieces, other),
        }
        Ok(())
    }

    /// Within text, PowerShell finds the end of `$( )` by counting parentheses, even quoted ones, and then parses
    /// what lies between. It also drops one of two adjacent quotes there, which is refused.
    fn embedded_subexpression(&mut self, in_here_string: bool) -> Parsed<Expression> {
        let (start, mut open) = (self.at, 1_usize);
        while open > 0 {
            match self.next()? {
                '(' => open += 1,
                ')' => open -= 1,
                c if c == '`' || is_double_quote(c) => {
                    self.require(in_here_string || !self.peek().is_some_and(is_double_quote))?;
                }
                _ => {}
            }
        }
        let mut inner = Parser { text: self.text.get(..self.at - 1).unwrap_or_default(), at: start, ..*self };
        let block = inner.nested(Parser::statements)?;
        inner.require(inner.peek().is_none())?;
        Ok(Expression::Subexpression(block))
    }

    /// What follows a `$`. Names beyond ASCII are refused, since .NET has its own idea of letters and their case.
    pub(super) fn variable(&mut self) -> Parsed<Variable> {
        let start = self.at;
        let path = if self.eat("{") {
            let path = self.take_while(|c| c.is_ascii() && !"{}`".contains(c));
            let is_closed = self.eat("}");
            self.require(is_closed)?;
            path
        } else if self.eat("$") || self.eat("?") || self.eat("^") {
            self.since(start)
        } else {
            while !self.take_while(|c| is_name_part(c) || c == '?').is_empty() && !self.sees("::") && self.eat(":") {}
            self.require(!self.peek().is_some_and(|c| c.is_alphanumeric()))?;
            self.since(start)
        };
        let (qualifier, name) = path.split_once(':').map_or((None, path), |(before, name)| (Some(before), name));
        self.require(!name.is_empty() && qualifier != Some(""))?;
        Ok(Variable { qualifier: qualifier.map(str::to_ascii_lowercase), name: name.to_owned() })
    }
}
