//! A cursor over a program's text.

pub struct Scanner<'a> {
    pub rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn take(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let first = characters.next();
        self.rest = characters.as_str();
        first
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|next| !test(next)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    pub fn skip_blanks(&mut self) {
        self.take_while(|next| next == ' ' || next == '\t');
    }

    pub fn take_line(&mut self) -> &'a str {
        self.take_while(|next| next != '\n')
    }

    /// Skips a regular expression and its closing delimiter. `None` if it is unfinished, or if implementations differ
    /// on where it ends. In awk, but not in sed, a backslash escapes inside brackets too.
    pub fn skip_regular_expression(&mut self, delimiter: char, brackets_have_escapes: bool) -> Option<()> {
        loop {
            match self.take()? {
                next if next == delimiter => return Some(()),
                '\n' => return None,
                '\\' if self.take()? == '\n' => return None,
                '[' => self.skip_brackets(delimiter, brackets_have_escapes)?,
                _ => {}
            }
        }
    }

    fn skip_brackets(&mut self, delimiter: char, has_escapes: bool) -> Option<()> {
        self.eat("^");
        let mut is_unusual = self.eat("]");
        let mut holds_delimiter = false;
        loop {
            match self.take()? {
                ']' => return (!(is_unusual && holds_delimiter)).then_some(()),
                '\n' => return None,
                '\\' if has_escapes => is_unusual |= self.take()? == ']',
                '[' if self.eat(":") => {
                    self.take_while(|next| next.is_ascii_lowercase());
                    self.eat(":]").then_some(())?;
                }
                '[' if matches!(self.peek(), Some('.' | '=')) => return None,
                '[' => is_unusual = true,
                next => holds_delimiter |= next == delimiter,
            }
        }
    }
}
