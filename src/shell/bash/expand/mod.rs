//! Expands words: braces, then tildes and substitutions into pieces, then splitting and wildcards.

mod brace;
mod fields;
mod parameter;
mod substitution;
mod tilde;

use std::borrow::Cow;

use super::arithmetic::SOME_NUMBER;
use super::state::{State, Value};
use super::syntax::{self, Part, Portability};
use super::{Shell, parse};
use crate::effects::{Cause, Kind};
use crate::findings::sensitive::{is_credential_name, is_in_credential_place};
use crate::shell::Word;

/// Stands for the name that bash gives the pipe of a process substitution.
pub const PIPE: &str = "/dev/fd/63";

/// How the rest of expansion treats a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quoting {
    Quoted,
    /// Wildcards in it are active.
    Bare,
    /// It is split into fields, and wildcards in those are active.
    Split,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece<'a> {
    Text(Cow<'a, str>, Quoting),
    Unknown(Quoting),
    Number(Quoting),
    /// A `Word::Under`.
    Under(Word, Quoting),
    /// The word holds a wildcard's match.
    FromWildcard,
    /// The gap between two elements of `"$@"`.
    Break,
}

pub fn has_braces(word: &syntax::Word) -> bool {
    brace::expand(word) != Ok(None)
}

impl Shell<'_, '_> {
    /// Appends the arguments that a word becomes.
    pub(super) fn expand(&mut self, word: &syntax::Word, state: &mut State, words: &mut Vec<Word>) {
        match word.parts.as_slice() {
            _ if !self.analysis.spend(1 + word.source.len() / 64) => {}
            [Part::Bare(text)] if !text.bytes().any(|byte| b"*?[{~".contains(&byte)) => words.push((*text).into()),
            [Part::Quoted(text)] => words.push(text.as_ref().into()),
            [Part::DoubleQuoted(parts)] if let [Part::Quoted(text)] = parts.as_slice() => {
                words.push(text.as_ref().into())
            }
            _ => match brace::expand(word) {
                Ok(None) => self.expand_fields(word, true, state, words),
                Ok(Some(alternatives)) => {
                    self.require(Portability::BashOnly);
                    alternatives.iter().for_each(|text| self.expand_alternative(text, state, words));
                }
                Err(brace::Fault::TooLarge) => self.analysis.give_up(),
                Err(brace::Fault::Unclear) => {
                    self.doubt(word.source);
                    self.expand_fields(word, true, state, &mut Vec::new());
                    words.push(Word::Many);
                }
            },
        }
    }

    fn expand_alternative(&mut self, text: &str, state: &mut State, words: &mut Vec<Word>) {
        let kept_span = std::mem::replace(&mut self.scope.keeps_span, true);
        match parse::word(text) {
            _ if !self.analysis.spend(1 + text.len() / 8) => {}
            Ok(word) => self.expand_fields(&word, false, state, words),
            Err(error) => self.refuse(error),
        }
        self.scope.keeps_span = kept_span;
    }

    fn expand_fields(&mut self, word: &syntax::Word, may_assign: bool, state: &mut State, words: &mut Vec<Word>) {
        // bash expands the tilde in `of=~/x`, as if it were an assignment.
        let name = parse::name_length(word.source);
        let value_start = Some(name + 1).filter(|_| name > 0 && word.source.as_bytes().get(name) == Some(&b'='));
        if word.has_assigned_tilde() {
            if may_assign && value_start.is_some() {
                self.require(Portability::BashOnly)
            } else {
                self.doubt(word.source)
            }
        }
        let mut pieces = Vec::new();
        self.unquoted(&word.parts, value_start, state, &mut pieces);
        if !matches!(words.first().and_then(Word::text), Some("echo" | "printf" | "test" | "[" | "ls" | "touch")) {
            self.check_known_end(&pieces);
        }
        self.fields(pieces, state, words);
    }

    /// A word keeps only its known start, but the end of `"$root/.env"` says enough.
    fn check_known_end(&mut self, pieces: &[Piece]) {
        let Some(unknown) = pieces.iter().rposition(|piece| matches!(piece, Piece::Unknown(_) | Piece::Under(..)))
        else {
            return;
        };
        let texts = pieces
            .iter()
            .skip(unknown)
            .filter_map(|piece| if let Piece::Text(text, _) = piece { Some(text) } else { None });
        let end: String = texts.flat_map(|text| text.split('*')).collect();
        let is_secret = |(_, name): (&str, &str)| is_credential_name(name) || is_in_credential_place(&end);
        if !end.contains(char::is_whitespace) && end.rsplit_once('/').is_some_and(is_secret) {
            self.concern(Kind::Secret, Cause::Credentials, &format!("…{end}"));
        }
    }

    /// The value of a word that is not split, such as the subject of `case`.
    pub(super) fn scalar(&mut self, word: &syntax::Word, state: &mut State) -> Value {
        let mut pieces = Vec::new();
        self.unquoted(&word.parts, None, state, &mut pieces);
        if word.has_assigned_tilde() { Value::Unknown } else { self.joined(pieces, state) }
    }

    /// The right side of an assignment, after what `+=` keeps.
    pub(super) fn assigned_scalar(&mut self, before: Option<Word>, word: &syntax::Word, state: &mut State) -> Value {
        let mut pieces = Vec::new();
        before.into_iter().for_each(|before| self.push_word(before, Quoting::Quoted, &mut pieces));
        self.unquoted(&word.parts, Some(0), state, &mut pieces);
        self.check_known_end(&pieces);
        self.joined(pieces, state)
    }

    pub(super) fn quoted_text(&mut self, parts: &[Part], state: &mut State) -> Value {
        let mut pieces = Vec::new();
        parts.iter().for_each(|part| self.part(part, Quoting::Quoted, state, &mut pieces));
        self.joined(pieces, state)
    }

    /// An arithmetic expression with its substitutions made. `None` if it holds text that is not known.
    pub(super) fn expression_text(&mut self, parts: &[Part], state: &mut State) -> Option<String> {
        let mut pieces = Vec::new();
        parts.iter().for_each(|part| self.part(part, Quoting::Quoted, state, &mut pieces));
        let texts = pieces.iter().map(|piece| match piece {
            Piece::Text(text, _) => Some(text.as_ref()),
            Piece::Number(_) => Some(SOME_NUMBER),
            Piece::FromWildcard => Some(""),
            Piece::Unknown(_) | Piece::Under(..) | Piece::Break => None,
        });
        texts.collect()
    }

    /// `value_start` is where the value begins if the word is an assignment, in which a tilde may also follow a colon.
    fn unquoted<'a>(
        &mut self,
        parts: &'a [Part],
        value_start: Option<usize>,
        state: &mut State,
        pieces: &mut Vec<Piece<'a>>,
    ) {
        // A plain `$` stops some versions of bash from splitting the expansions before it.
        let mut from_expansion =
            parts.iter().skip_while(|part| !matches!(part, Part::Parameter(_) | Part::Command(..)));
        if from_expansion.any(|part| matches!(part, Part::Bare(text) if text.contains('$'))) {
            self.doubt("a plain `$` after an expansion");
        }
        for (index, part) in parts.iter().enumerate() {
            match part {
                Part::Bare(text) if text.contains('~') => {
                    let start = (index == 0).then_some(value_start.unwrap_or(0));
                    let place =
                        tilde::Place { start, after_colons: value_start.is_some(), is_last: index + 1 == parts.len() };
                    self.tildes(text, place, state, pieces);
                }
                _ => self.part(part, Quoting::Split, state, pieces),
            }
        }
    }

    /// `quoting` applies to what is substituted.
    fn part<'a>(&mut self, part: &'a Part, quoting: Quoting, state: &mut State, pieces: &mut Vec<Piece<'a>>) {
        match part {
            _ if !self.analysis.spend(1) => pieces.push(Piece::Unknown(quoting)),
            Part::Bare(text) => pieces.push(Piece::Text(Cow::Borrowed(text), Quoting::Bare)),
            Part::Quoted(text) => pieces.push(Piece::Text(Cow::Borrowed(text), Quoting::Quoted)),
            Part::Unknown => pieces.push(Piece::Unknown(Quoting::Quoted)),
            Part::DoubleQuoted(parts) => self.double_quoted(parts, state, pieces),
            Part::Parameter(parameter) => self.deeper(|shell| shell.parameter(parameter, quoting, state, pieces)),
            Part::Arithmetic(expression) => {
                let value =
                    self.deeper(|shell| shell.arithmetic(expression, state)).map_or(Value::Number, Value::known);
                self.push_value(value, quoting, pieces);
            }
            Part::Command(body, source) => self.command_substitution(body, source, quoting, state, pieces),
            Part::Backquoted(text) => self.backquoted(text, quoting, state, pieces),
            Part::Process { body, is_written } => pieces.push(self.process_substitution(body, *is_written, state)),
        }
    }

    fn double_quoted<'a>(&mut self, parts: &'a [Part], state: &mut State, pieces: &mut Vec<Piece<'a>>) {
        let start = pieces.len();
        let mut has_empty_list = false;
        for part in parts {
            let before = pieces.len();
            self.part(part, Quoting::Quoted, state, pieces);
            has_empty_list |= pieces.len() == before;
        }
        let is_empty =
            || pieces.iter().skip(start).all(|piece| matches!(piece, Piece::Text(text, _) if text.is_empty()));
        if parts.is_empty() {
            pieces.push(Piece::Text("".into(), Quoting::Quoted));
        } else if has_empty_list && parts.len() > 1 && is_empty() {
            // Shells differ on whether `"$empty$@"` is an argument.
            pieces.push(Piece::Unknown(Quoting::Split));
        }
    }

    fn push_value(&mut self, value: Value, quoting: Quoting, pieces: &mut Vec<Piece>) {
        match value {
            Value::Number => pieces.push(Piece::Number(quoting)),
            Value::Scalar(word) => self.push_word(word, quoting, pieces),
            _ => self.push_word(value.to_word(), quoting, pieces),
        }
    }

    fn push_word(&mut self, word: Word, quoting: Quoting, pieces: &mut Vec<Piece>) {
        if !self.analysis.spend(1 + word.prefix().len() / 16) {
            return pieces.push(Piece::Unknown(quoting));
        }
        match word {
            Word::Known(text) => pieces.push(Piece::Text(text.into(), quoting)),
            Word::Match(text) => pieces.extend([Piece::FromWildcard, Piece::Text(text.into(), quoting)]),
            Word::One { prefix } => pieces.extend([Piece::Text(prefix.into(), quoting), Piece::Unknown(quoting)]),
            Word::Many => pieces.push(Piece::Unknown(Quoting::Split)),
            Word::Under { .. } => pieces.push(Piece::Under(word, quoting)),
        }
    }
}
