//! Redirects and here-documents.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use super::{Parsed, Parser, SyntaxError};
use crate::shell::bash::syntax::{HereDocument, Part, Portability, Redirect, Target, Word};

/// A here-document whose body starts on the next line.
pub(super) struct PendingDocument<'a> {
    delimiter: String,
    expands: bool,
    strips_tabs: bool,
    body: Rc<OnceCell<HereDocument<'a>>>,
}

impl<'a> Parser<'a> {
    pub(super) fn redirect(&mut self) -> Parsed<Option<Redirect<'a>>> {
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        match (self.peek_at(digits), self.peek_at(digits + 1)) {
            (Some(b'<' | b'>'), next) if next != Some(b'(') => {}
            (Some(b'&'), Some(b'>')) if digits == 0 => {}
            _ => return Ok(None),
        }
        match digits {
            0 | 1 => {}
            2 | 3 => self.needs(Portability::BashOnly),
            _ => return Err(SyntaxError::Unsupported("so high a file descriptor")),
        }
        let descriptor = self.take(digits).parse().ok();
        let target = if self.eat("<<<") {
            self.needs(Portability::BashOnly);
            Target::HereString(self.target()?)
        } else if self.eat("<<") {
            self.here_document()?
        } else if self.eat("<&") {
            Target::CopyInput(self.copied_descriptor()?)
        } else if self.eat("<>") {
            Target::ReadWrite(self.target()?)
        } else if self.eat("<") {
            Target::Read(self.target()?)
        } else if self.eat(">&") {
            Target::CopyOutput(self.copied_descriptor()?)
        } else {
            let takes_errors = self.eat("&");
            if takes_errors {
                self.needs(Portability::BashOnly);
            }
            let appends = self.eat(">>");
            let _ = appends || (!takes_errors && self.eat(">|")) || self.eat(">");
            if appends { Target::Append(self.target()?) } else { Target::Write(self.target()?) }
        };
        Ok(Some(Redirect { descriptor, target }))
    }

    fn target(&mut self) -> Parsed<Word<'a>> {
        self.skip_blanks()?;
        let target = self.word()?;
        if target.source.bytes().all(|byte| byte.is_ascii_digit()) && matches!(self.peek(), Some(b'<' | b'>')) {
            return Err(SyntaxError::Expected("a file to redirect to"));
        }
        // zsh has `>!` and `<1-9>`, and writes to every match of a wildcard.
        if target.source.starts_with(['!', '-']) || self.peek() == Some(b'>') || target.source.contains(['*', '?', '['])
        {
            self.needs(Portability::BashOnly);
        }
        Ok(target)
    }

    fn copied_descriptor(&mut self) -> Parsed<Word<'a>> {
        self.skip_blanks()?;
        // After `>&`, a dash is a token of its own.
        if self.peek() == Some(b'-') && !self.word_ends_at(1) {
            return Err(SyntaxError::Expected("a blank after `&-`"));
        }
        let word = self.word()?;
        if word.source.len() > 1 {
            self.needs(Portability::BashOnly);
        }
        Ok(word)
    }

    fn here_document(&mut self) -> Parsed<Target<'a>> {
        let strips_tabs = self.eat("-");
        let word = self.target()?;
        let mut delimiter = String::new();
        if word.source.contains(['$', '\n']) || !append_text(&word.parts, &mut delimiter) || delimiter.starts_with('\t')
        {
            return Err(SyntaxError::Unsupported("this here-document delimiter"));
        }
        self.has_document = true;
        let body = Rc::new(OnceCell::new());
        self.pending.push(PendingDocument {
            delimiter,
            expands: word.bare().is_some(),
            strips_tabs,
            body: body.clone(),
        });
        Ok(Target::HereDocument(body))
    }

    /// Reads the bodies of the here-documents of the line that has just ended.
    pub(super) fn read_documents(&mut self) -> Parsed<()> {
        for document in std::mem::take(&mut self.pending) {
            let text = self.document_body(&document)?;
            document.body.get_or_init(|| HereDocument { text, expands: document.expands });
        }
        Ok(())
    }

    fn document_body(&mut self, document: &PendingDocument) -> Parsed<Cow<'a, str>> {
        let start = self.position;
        // Stays `None` while the body is the same as the source.
        let mut rewritten: Option<String> = None;
        loop {
            let before = self.since(start);
            if self.peek().is_none() {
                return Ok(rewritten.map_or(Cow::Borrowed(before), Cow::Owned));
            }
            let whole = self.document_line(document.expands);
            let line = if document.strips_tabs { whole.trim_start_matches('\t') } else { &whole };
            let is_joined = matches!(whole, Cow::Owned(_));
            if let Some(after) = line.strip_prefix(&document.delimiter) {
                // Inside `$(...)`, bash also ends the body at `DELIMITER)`, and its versions differ on the details.
                let closes_substitution = self.in_substitution && after.contains(')');
                if (after.is_empty() && is_joined) || (closes_substitution && (is_joined || !after.starts_with(')'))) {
                    return Err(SyntaxError::Unsupported("this end of a here-document"));
                }
                if closes_substitution {
                    self.needs(Portability::BashOnly);
                    self.position -= after.len();
                }
                if after.is_empty() || closes_substitution {
                    self.eat("\n");
                    return Ok(rewritten.map_or(Cow::Borrowed(before), Cow::Owned));
                }
            }
            if is_joined {
                self.needs(Portability::BashOnly);
            }
            let is_complete = self.eat("\n");
            if rewritten.is_some() || is_joined || line.len() != whole.len() || !is_complete {
                rewritten.get_or_insert_with(|| before.to_owned()).extend([line, "\n"]);
            }
        }
    }

    /// One line without its end. It is owned only if continued lines were joined.
    fn document_line(&mut self, joins: bool) -> Cow<'a, str> {
        let mut joined: Option<String> = None;
        loop {
            let rest = self.rest();
            let line = self.take(rest.find('\n').unwrap_or(rest.len()));
            let is_continued = joins && line.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1;
            match line.strip_suffix('\\') {
                Some(head) if is_continued && self.eat("\n") => joined.get_or_insert_default().push_str(head),
                _ => return joined.map_or(Cow::Borrowed(line), |head| Cow::Owned(head + line)),
            }
        }
    }
}

/// Appends the parts without their quotes, and says whether they were all plain text.
fn append_text(parts: &[Part], text: &mut String) -> bool {
    for part in parts {
        match part {
            Part::Bare(piece) => text.push_str(piece),
            Part::Quoted(piece) => text.push_str(piece),
            Part::DoubleQuoted(inner) if append_text(inner, text) => {}
            _ => return false,
        }
    }
    true
}
