//! Turns pieces into arguments: splitting, then wildcards.

use super::{Piece, Quoting};
use crate::paths::{Entry, Last, Resolved};
use crate::shell::Word;
use crate::shell::bash::Shell;
use crate::shell::bash::state::{State, Value};
use crate::shell::bash::syntax::Portability;

/// One argument under construction.
#[derive(Default)]
struct Field {
    /// The known start.
    text: String,
    /// The same with its quoted characters escaped.
    pattern: String,
    exists: bool,
    has_unknown_end: bool,
    may_split: bool,
    has_wildcard: bool,
    has_open_bracket: bool,
    has_active_backslash: bool,
    is_match: bool,
}

impl Field {
    fn push(&mut self, text: &str, quoting: Quoting) {
        let is_active = quoting != Quoting::Quoted;
        self.exists |= !is_active || !text.is_empty();
        if is_active {
            for byte in text.bytes() {
                self.has_wildcard |= matches!(byte, b'*' | b'?') || (byte == b']' && self.has_open_bracket);
                self.has_open_bracket |= byte == b'[';
                self.has_active_backslash |= byte == b'\\';
            }
        }
        if !self.has_unknown_end {
            self.text.push_str(text);
            push_pattern(&mut self.pattern, text, is_active);
        }
    }

    fn push_unknown(&mut self, may_split: bool) {
        (self.exists, self.has_unknown_end) = (true, true);
        self.may_split |= may_split;
    }
}

pub(super) fn push_pattern(pattern: &mut String, text: &str, is_active: bool) {
    if is_active {
        return pattern.push_str(text);
    }
    pattern.reserve(text.len());
    for character in text.chars() {
        if matches!(character, '*' | '?' | '[' | ']' | '\\' | '!' | '^' | '-') {
            pattern.push('\\');
        }
        pattern.push(character);
    }
}

/// Whether our matcher and every bash read the brackets of a pattern alike, in any locale.
pub(super) fn has_plain_brackets(pattern: &str) -> bool {
    let mut characters = pattern.chars();
    while let Some(character) = characters.next() {
        if character == '\\' && characters.next().is_none() {
            return false;
        }
        if character == '[' {
            let Some((set, rest)) = characters.as_str().split_once(']') else { return false };
            if set.trim_start_matches(['!', '^']).is_empty() || set.contains(['[', '\\', '/']) || !set.is_ascii() {
                return false;
            }
            characters = rest.chars();
        }
    }
    true
}

/// Our matcher lets `[b-a]` match `b`, whereas in bash it matches nothing.
pub(super) fn has_reversed_range(pattern: &str) -> bool {
    let is_reversed = |range: &[u8]| matches!(range, [first, b'-', last] if first > last);
    let mut sets = pattern.split('[').skip(1).filter_map(|rest| rest.split(']').next());
    sets.any(|set| set.as_bytes().windows(3).any(is_reversed))
}

/// Whether bash may give fewer matches than we do, or spell them otherwise. After a wildcard it drops a doubled slash,
/// and `..` leads nowhere from a file.
fn is_matched_loosely(pattern: &str) -> bool {
    let after_wildcard = pattern.trim_start_matches(|next| !matches!(next, '*' | '?' | '['));
    after_wildcard.contains("//") || after_wildcard.contains("/../") || has_reversed_range(after_wildcard)
}

impl Shell<'_, '_> {
    pub(super) fn fields(&mut self, pieces: Vec<Piece>, state: &State, words: &mut Vec<Word>) {
        if let [Piece::Under(word, quoting)] = pieces.as_slice() {
            if *quoting != Quoting::Quoted {
                self.doubt("file names that are split at blanks");
            }
            return words.push(word.clone());
        }
        let is_split = |piece: &Piece| matches!(piece, Piece::Text(_, Quoting::Split) | Piece::Number(Quoting::Split));
        let separators = if pieces.iter().any(is_split) { self.value("IFS", state) } else { Value::Unset };
        let separators = if separators == Value::Unset { Some(" \t\n") } else { separators.text() };
        // Separators other than blanks delimit empty fields, by rules that are not followed.
        let blanks = separators.filter(|separators| separators.chars().all(|next| matches!(next, ' ' | '\t' | '\n')));
        let is_match = pieces.contains(&Piece::FromWildcard);
        let mut field = Field { is_match, ..Field::default() };
        for piece in pieces {
            match (piece, blanks) {
                (Piece::Text(text, Quoting::Split), Some(blanks)) => {
                    for (index, text) in text.split(|next| blanks.contains(next)).enumerate() {
                        if index > 0 {
                            self.finish(
                                std::mem::replace(&mut field, Field { is_match, ..Field::default() }),
                                state,
                                words,
                            );
                        }
                        field.push(text, Quoting::Split);
                    }
                }
                (Piece::Text(text, Quoting::Split), None)
                    if separators.is_none_or(|set| text.contains(|next| set.contains(next))) =>
                {
                    field.push_unknown(true);
                }
                (Piece::Text(text, quoting), _) => field.push(&text, quoting),
                (Piece::Number(quoting), _) => field.push_unknown(quoting == Quoting::Split && blanks.is_none()),
                (Piece::Unknown(quoting) | Piece::Under(_, quoting), _) => {
                    self.scope.has_unknown_text = true;
                    field.push_unknown(quoting != Quoting::Quoted)
                }
                (Piece::Break, _) => {
                    self.finish(std::mem::replace(&mut field, Field { is_match, ..Field::default() }), state, words)
                }
                (Piece::FromWildcard, _) => {}
            }
        }
        self.finish(field, state, words);
    }

    fn finish(&mut self, mut field: Field, state: &State, words: &mut Vec<Word>) {
        field.has_wildcard &= !state.options.no_glob;
        if !field.exists || !self.analysis.spend(1) {
            return;
        }
        if !field.has_wildcard && !field.may_split {
            return words.push(match field {
                Field { has_unknown_end: true, text, .. } => Word::One { prefix: text },
                Field { is_match: true, text, .. } => Word::Match(text),
                Field { text, .. } => Word::Known(text),
            });
        }
        match self.matches(&field, state) {
            Some(matches) if matches.is_empty() && !state.options.null_glob => words.push(Word::Match(field.text)),
            Some(matches) => {
                self.analysis.spend(matches.len());
                words.extend(matches.into_iter().map(Word::Match));
            }
            None => {
                let known = field.text.split(['*', '?', '[']).next().unwrap_or_default();
                words.extend((!known.is_empty()).then(|| Word::One { prefix: known.to_owned() }));
                words.push(Word::Many);
            }
        }
    }

    fn matches(&mut self, field: &Field, state: &State) -> Option<Vec<String>> {
        let is_recursive = field.pattern.contains("**");
        if is_recursive {
            self.require(Portability::Posix);
        }
        if field.pattern.contains("[^") {
            self.require(Portability::BashOnly);
        }
        let is_followed = !field.has_unknown_end && !field.has_active_backslash && has_plain_brackets(&field.pattern);
        if !is_followed || (is_recursive && state.options.glob_star) {
            return None;
        }
        let mut matches = self.analysis.glob(&field.pattern, state.cwd(), state.options.loose_glob)?;
        // One flag stands for two options, so a match that needs either may not be one.
        if state.options.loose_glob && self.analysis.glob(&field.pattern, state.cwd(), false).as_ref() != Some(&matches)
        {
            self.doubt(&field.text);
        }
        let analysis = &*self.analysis;
        let find = |path: &str, last| analysis.machine.resolver().resolve(state.cwd(), path, last).ok();
        if field.pattern.ends_with('/') {
            let is_file =
                |found: Resolved| matches!(found.entry, Entry::File { .. }) && !analysis.may_have_changed(&found.path);
            matches.retain(|path| !find(path, Last::Follow).is_some_and(is_file));
        }
        // A match that may be missing moves the other words, and without any the pattern itself is the argument.
        let may_be_missing = |found: Resolved| found.entry == Entry::Missing || analysis.may_have_removed(&found.path);
        let depends_on_call = analysis.has_changed_anything()
            && matches.iter().any(|path| find(path, Last::Keep).is_none_or(may_be_missing));
        let depends_on_version = matches.last().is_some_and(|path| matches!(path.rsplit('/').next(), Some("." | "..")));
        if depends_on_call || depends_on_version || is_matched_loosely(&field.pattern) {
            self.doubt(&field.text);
        }
        Some(matches)
    }

    /// The pieces as one value, with no splitting and no wildcards.
    pub(super) fn joined(&mut self, pieces: Vec<Piece>, state: &State) -> Value {
        match pieces.as_slice() {
            [Piece::Number(_)] => return Value::Number,
            [Piece::Under(word, _)] => return Value::Scalar(word.clone()),
            _ => {}
        }
        let mut text = String::new();
        for piece in &pieces {
            match piece {
                Piece::Text(piece, _) => text.push_str(piece),
                Piece::Break if !state.variables.contains_key("IFS") => text.push(' '),
                Piece::FromWildcard => {}
                // What is not known may be no element at all, and then has no space before it.
                _ => return Value::Scalar(Word::One { prefix: text.trim_end_matches(' ').to_owned() }),
            }
        }
        Value::Scalar(if pieces.contains(&Piece::FromWildcard) { Word::Match(text) } else { Word::Known(text) })
    }
}
