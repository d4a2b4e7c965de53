//! What a sed script reads, writes and runs, as GNU sed and BSD sed read it.

use super::Reach;
use super::scanner::Scanner;

pub fn reach(script: &str) -> Vec<Reach<'_>> {
    let has_continued_line = script.contains("\\\n") || script.ends_with('\\');
    let mut reader = Reader { text: Scanner { rest: script }, found: Vec::new(), has_continued_line };
    if reader.commands().is_none() {
        reader.found.push(Reach::Unknown);
    }
    reader.found
}

/// Each method returns `None` at the first thing that it does not understand.
struct Reader<'a> {
    text: Scanner<'a>,
    found: Vec<Reach<'a>>,
    has_continued_line: bool,
}

impl<'a> Reader<'a> {
    fn commands(&mut self) -> Option<()> {
        loop {
            self.text.take_while(|next| matches!(next, ' ' | '\t' | '\n' | ';'));
            if self.text.rest.is_empty() {
                return Some(());
            }
            let mut selects_by_text = self.address()?;
            if self.text.eat(",") {
                selects_by_text &= self.address()?;
            }
            selects_by_text &= !self.text.take_while(|next| matches!(next, '!' | ' ' | '\t')).contains('!');
            // A block's own address is not weighed, so what is in it counts as applying to any line.
            let drops = match self.text.peek() {
                Some('d' | 'D' | 'c' | 'z' | 'g') => !selects_by_text,
                next => matches!(next, Some('q' | 'Q')),
            };
            self.found.extend(drops.then_some(Reach::Drops));
            self.command()?;
        }
    }

    /// Also tells whether it is a regular expression.
    fn address(&mut self) -> Option<bool> {
        self.text.skip_blanks();
        let is_expression = self.text.eat("\\") || self.text.peek() == Some('/');
        if is_expression {
            let delimiter = self.delimiter()?;
            self.text.skip_regular_expression(delimiter, false)?;
            self.text.take_while(|next| matches!(next, 'I' | 'M'));
        } else {
            self.text.take_while(|next| matches!(next, '0'..='9' | '$' | '~' | '+'));
        }
        self.text.skip_blanks();
        Some(is_expression)
    }

    fn delimiter(&mut self) -> Option<char> {
        self.text.take().filter(|delimiter| delimiter.is_ascii() && !matches!(delimiter, '\n' | '\\' | '[' | ']'))
    }

    fn command(&mut self) -> Option<()> {
        match self.text.take()? {
            '{' => return Some(()),
            '}' | '=' | 'd' | 'D' | 'F' | 'g' | 'G' | 'h' | 'H' | 'n' | 'N' | 'p' | 'P' | 'x' | 'z' => {}
            'l' | 'q' | 'Q' => drop(self.text.take_while(|next| next == ' ' || next.is_ascii_digit())),
            '#' => drop(self.text.take_line()),
            ':' | 'b' | 't' | 'T' => self.label()?,
            'a' | 'i' | 'c' => self.skip_text(),
            'r' | 'R' => self.operand(Reach::Reads)?,
            'w' | 'W' => self.operand(Reach::Writes)?,
            'e' => {
                self.found.push(Reach::Unknown);
                self.operand(Reach::Runs)?;
            }
            's' => self.substitute()?,
            'y' => {
                let delimiter = self.delimiter()?;
                self.skip_replacement(delimiter)?;
                self.skip_replacement(delimiter)?;
            }
            _ => return None,
        }
        self.text.skip_blanks();
        matches!(self.text.peek(), None | Some(';' | '\n' | '}' | '#')).then_some(())
    }

    /// GNU ends a label at `;` and BSD at the end of the line, so the two agree again only if the line is not continued.
    fn label(&mut self) -> Option<()> {
        self.text.skip_blanks();
        self.text.take_while(|next| next.is_ascii_alphanumeric() || next == '_');
        match self.text.peek() {
            None | Some('\n') => Some(()),
            Some(next) => (next != '#' && !self.has_continued_line).then_some(()),
        }
    }

    fn skip_text(&mut self) {
        while self.text.take_line().bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1 {
            self.text.take();
        }
    }

    fn operand(&mut self, reach: fn(&'a str) -> Reach<'a>) -> Option<()> {
        self.text.skip_blanks();
        let operand = self.text.take_line();
        self.found.push(reach(operand));
        // BSD sed drops blanks at the end of a file's name, and GNU sed keeps them.
        (!operand.is_empty() && operand.trim() == operand).then_some(())
    }

    fn substitute(&mut self) -> Option<()> {
        let delimiter = self.delimiter()?;
        self.text.skip_regular_expression(delimiter, false)?;
        self.skip_replacement(delimiter)?;
        let flags =
            self.text.take_while(|next| matches!(next, 'g' | 'p' | 'i' | 'I' | 'm' | 'M' | 'e' | ' ' | '0'..='9'));
        if flags.contains('e') {
            self.found.push(Reach::Unknown);
        }
        if self.text.eat("w") { self.operand(Reach::Writes) } else { Some(()) }
    }

    fn skip_replacement(&mut self, delimiter: char) -> Option<()> {
        loop {
            match self.text.take()? {
                next if next == delimiter => return Some(()),
                '\n' => return None,
                '\\' => drop(self.text.take()?),
                _ => {}
            }
        }
    }
}
