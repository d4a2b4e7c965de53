//! Parameter expansion.

use super::fields::{has_plain_brackets, has_reversed_range, push_pattern};
use super::{Piece, Quoting};
use crate::paths;
use crate::shell::Word;
use crate::shell::bash::state::{State, Value, is_countable};
use crate::shell::bash::syntax::{Operation, Parameter, Part, Subscript};
use crate::shell::bash::variables::weight;
use crate::shell::bash::{Shell, parse};

/// A pattern is tried on every prefix or suffix, so longer values are left unknown.
const MAX_TRIMMED_BYTES: usize = 512;

impl Shell<'_, '_> {
    pub(super) fn parameter<'a>(
        &mut self,
        parameter: &'a Parameter,
        quoting: Quoting,
        state: &mut State,
        pieces: &mut Vec<Piece<'a>>,
    ) {
        let is_joined = parameter.name == "*" || matches!(parameter.subscript, Some(Subscript::Joined));
        let is_list = is_joined || parameter.name == "@" || matches!(parameter.subscript, Some(Subscript::Each));
        let mut value = self.parameter_value(parameter, state);
        if parameter.is_indirect {
            value = self.indirect_value(parameter, &value, state);
        }
        self.scope.may_have_ended |= match parameter.operation {
            Operation::Fallback { operator, colon, .. } => operator == b'?' && has_value(&value, colon) != Some(true),
            _ => matches!(value, Value::Unset | Value::Unknown) || value == Value::Array(Vec::new()),
        };
        // Under `set -u`, measuring what is not an array drops the rest of the line, and the shell goes on.
        if matches!(parameter.operation, Operation::Length) && parameter.subscript.is_some() {
            let may_fail = match self.value(parameter.name, state) {
                Value::Array(items) => state.options.no_unset && (items.is_empty() || items.contains(&Word::Many)),
                _ => true,
            };
            if may_fail {
                self.lose_track(parameter.name, state);
            }
        }
        let result = match &parameter.operation {
            Operation::Value if is_list => {
                return self.push_list(value.into_elements(), is_joined, quoting, state, pieces);
            }
            Operation::Value => return self.push_value(value, quoting, pieces),
            Operation::Length => return self.push_value(length(value, is_list), quoting, pieces),
            Operation::Fallback { operator, colon, word } => {
                // Some of the numbers that a shell keeps are missing from other versions.
                let may_be_missing = *operator == b'+' && value == Value::Number;
                let has_value = has_value(&value, *colon).filter(|_| !is_list && !may_be_missing);
                match (operator, has_value) {
                    (b'+', Some(false)) => Value::Unset,
                    (b'+', Some(true)) | (b'-', Some(false)) => {
                        return self.push_fallback(word, quoting, state, pieces);
                    }
                    (b'-' | b'=' | b'?', Some(true)) => value,
                    _ => self.uncertain_fallback(parameter, *operator, has_value, word, state),
                }
            }
            Operation::Trim { suffix, longest, pattern } => {
                let pattern = self.pattern(pattern, state);
                self.analysis.spend(value.text().map_or(0, |text| text.len().min(MAX_TRIMMED_BYTES).pow(2) / 256));
                edit(&value, |text| trim(text, &pattern?, *suffix, *longest))
            }
            Operation::Replace { all, pattern, replacement } => {
                let (pattern, replacement) = (self.pattern(pattern, state), self.pattern(replacement, state));
                edit(&value, |text| replace(text, &pattern?, &replacement?, *all))
            }
            Operation::Slice(bounds) => self.slice(&value, bounds, state),
            Operation::Keys | Operation::Transform => Value::Unknown,
            Operation::Evaluate => {
                self.lose_track(parameter.name, state);
                return pieces.push(Piece::Unknown(Quoting::Split));
            }
        };
        if is_list {
            pieces.push(Piece::Unknown(if is_joined { quoting } else { Quoting::Split }));
        } else if result == Value::Unknown
            && matches!(&parameter.operation, Operation::Fallback { word, .. } if may_be_list(word))
        {
            pieces.push(Piece::Unknown(Quoting::Split));
        } else {
            self.push_value(result, quoting, pieces);
        }
    }

    fn parameter_value(&mut self, parameter: &Parameter, state: &mut State) -> Value {
        let Parameter { name, subscript, .. } = parameter;
        match (*name, subscript) {
            ("@" | "*" | "#", _) => {
                self.analysis.spend(weight(&state.arguments));
                let arguments = Value::Array(state.arguments.clone());
                if *name == "#" { length(arguments, true) } else { arguments }
            }
            ("?" | "$", _) => Value::Number,
            ("!", _) if state.has_job => Value::Number,
            ("!" | "-", _) => Value::Unknown,
            (_, Some(Subscript::Index(index))) => {
                let index = self.subscript(index, state);
                let elements = self.value(name, state).into_elements();
                if *name == "PIPESTATUS" && index == Some(0) { Value::Number } else { element(&elements, index) }
            }
            _ if name.starts_with(|first: char| first.is_ascii_digit()) => {
                element(&state.arguments, name.parse::<usize>().ok().and_then(|position| position.checked_sub(1)))
            }
            (_, Some(_)) => self.value(name, state),
            (_, None) => match self.value(name, state) {
                Value::Array(elements) => element(&elements, Some(0)),
                value => value,
            },
        }
    }

    /// A name with a subscript is evaluated, and one that is not valid is an error.
    fn indirect_value(&mut self, parameter: &Parameter, name: &Value, state: &mut State) -> Value {
        let assigns = matches!(parameter.operation, Operation::Fallback { operator: b'=', .. });
        match name.text().filter(|name| parse::is_name(name) && !assigns).map(|name| self.value(name, state)) {
            Some(Value::Array(_)) => Value::Unknown,
            Some(value) => value,
            None => {
                self.lose_track(parameter.name, state);
                Value::Unknown
            }
        }
    }

    fn push_list(
        &mut self,
        elements: Vec<Word>,
        is_joined: bool,
        quoting: Quoting,
        state: &State,
        pieces: &mut Vec<Piece>,
    ) {
        let is_one_word = is_joined && quoting == Quoting::Quoted;
        if state.variables.contains_key("IFS") && (is_joined || quoting != Quoting::Quoted) {
            return pieces.push(Piece::Unknown(quoting));
        }
        if is_one_word {
            pieces.push(Piece::Text("".into(), quoting));
        }
        for (index, element) in elements.into_iter().enumerate() {
            if index > 0 {
                pieces.push(if is_one_word { Piece::Text(" ".into(), quoting) } else { Piece::Break });
            }
            self.push_word(if is_one_word && element == Word::Many { Word::UNKNOWN } else { element }, quoting, pieces);
        }
    }

    fn push_fallback<'a>(
        &mut self,
        word: &'a [Part],
        quoting: Quoting,
        state: &mut State,
        pieces: &mut Vec<Piece<'a>>,
    ) {
        let start = pieces.len();
        if quoting == Quoting::Quoted {
            pieces.push(Piece::Text("".into(), quoting));
            word.iter().for_each(|part| self.part(part, quoting, state, pieces));
        } else {
            self.unquoted(word, None, state, pieces);
        }
        let has_inner_tilde = word.iter().any(|part| matches!(part, Part::Bare(text) if text.contains(":~")));
        if may_be_list(word) || has_inner_tilde {
            pieces.truncate(start);
            pieces.push(Piece::Unknown(Quoting::Split));
        }
        for piece in pieces.iter_mut().skip(start) {
            if let Piece::Text(_, quoting @ Quoting::Bare) = piece {
                *quoting = Quoting::Split;
            }
        }
    }

    /// A fallback that assigns, ends the shell, or may or may not be used.
    fn uncertain_fallback(
        &mut self,
        parameter: &Parameter,
        operator: u8,
        has_value: Option<bool>,
        word: &[Part],
        state: &mut State,
    ) -> Value {
        let before = state.clone();
        let mut pieces = Vec::new();
        self.unquoted(word, None, state, &mut pieces);
        let fallback = self.joined(pieces, state);
        if *state != before || (operator == b'=' && parameter.subscript.is_some()) {
            self.lose_track(parameter.name, state);
        }
        if operator != b'=' {
            return Value::Unknown;
        }
        let value =
            if has_value.is_some() && !fallback.to_word().prefix().contains('~') { fallback } else { Value::Unknown };
        self.set(parameter.name, value.clone(), state);
        value
    }

    /// A pattern with its quoted characters escaped, if it is known.
    fn pattern(&mut self, parts: &[Part], state: &mut State) -> Option<String> {
        let before = state.clone();
        let mut pieces = Vec::new();
        self.unquoted(parts, None, state, &mut pieces);
        // bash skips the pattern when the value is empty.
        if *state != before {
            self.lose_track("an assignment within a pattern", state);
        }
        let mut pattern = String::new();
        for piece in pieces {
            match piece {
                Piece::Text(text, quoting) => push_pattern(&mut pattern, &text, quoting != Quoting::Quoted),
                Piece::FromWildcard => {}
                _ => return None,
            }
        }
        let has_tilde = matches!(parts.first(), Some(Part::Bare(text)) if text.starts_with('~'));
        (!has_tilde && !pattern.contains('(') && has_plain_brackets(&pattern) && !has_reversed_range(&pattern))
            .then_some(pattern)
    }

    fn slice(&mut self, value: &Value, bounds: &[Part], state: &mut State) -> Value {
        let before = state.clone();
        let text = self.expression_text(bounds, state);
        let (offset, length) = text
            .as_deref()
            .map(|text| text.split_once(':').map_or((text, None), |(offset, length)| (offset, Some(length))))
            .unzip();
        let offset = self.calculate(offset, "the offset of a substring", state);
        let length = length.flatten().map(|length| self.calculate(Some(length), "the length of a substring", state));
        // A negative length can fail, which ends the line early.
        if *state != before || text.as_deref() == Some("") || length.flatten().is_some_and(i64::is_negative) {
            self.lose_track("this substring", state);
        }
        edit(value, |text| {
            let rest = text.get(usize::try_from(offset?).ok()?.min(text.len())..)?;
            let length = length.map_or(Some(rest.len()), |length| usize::try_from(length?).ok())?;
            rest.get(..length.min(rest.len())).map(str::to_owned)
        })
    }
}

fn may_be_list(word: &[Part]) -> bool {
    word.iter().any(|part| match part {
        Part::DoubleQuoted(inner) => may_be_list(inner),
        Part::Parameter(parameter) => {
            matches!(parameter.name, "@" | "*")
                || matches!(parameter.subscript, Some(Subscript::Each | Subscript::Joined))
                || matches!(&parameter.operation, Operation::Fallback { word, .. } if may_be_list(word))
        }
        _ => false,
    })
}

fn element(elements: &[Word], index: Option<usize>) -> Value {
    let is_certain = |index: &usize| elements.iter().take(index.saturating_add(1)).all(is_countable);
    match index
        .filter(|index| is_certain(index) || (*index == 0 && matches!(elements, [Word::Match(_) | Word::Under { .. }])))
    {
        Some(index) => elements.get(index).cloned().map_or(Value::Unset, Value::Scalar),
        None => Value::Unknown,
    }
}

fn length(value: Value, is_list: bool) -> Value {
    if !is_list {
        return value.text().filter(|text| text.is_ascii()).map_or(Value::Number, |text| Value::known(text.len()));
    }
    let elements = value.into_elements();
    if elements.iter().all(is_countable) { Value::known(elements.len()) } else { Value::Number }
}

/// Whether `${name-word}` would use the variable. With a colon, an empty one does not count.
fn has_value(value: &Value, colon: bool) -> Option<bool> {
    match value {
        Value::Unset => Some(false),
        Value::Number => Some(true),
        Value::Scalar(word) if !colon || !word.prefix().is_empty() => Some(true),
        Value::Scalar(word) => word.text().map(|_| false),
        Value::Array(_) | Value::Unknown => None,
    }
}

/// Applies an edit to a known value. Outside ASCII, what counts as one character depends on the locale.
fn edit(value: &Value, change: impl FnOnce(&str) -> Option<String>) -> Value {
    match (value, value.text().filter(|text| text.is_ascii() && text.len() <= MAX_TRIMMED_BYTES).and_then(change)) {
        (Value::Scalar(Word::Match(_)), Some(text)) => Value::Scalar(Word::Match(text)),
        (_, Some(text)) => Value::known(text),
        (_, None) => Value::Unknown,
    }
}

fn trim(text: &str, pattern: &str, suffix: bool, longest: bool) -> Option<String> {
    if pattern.matches('*').count() > 4 {
        return None;
    }
    let mut rests = (0..=text.len()).filter_map(|length| {
        let (head, tail) = text.split_at(if suffix { text.len() - length } else { length });
        let (removed, rest) = if suffix { (tail, head) } else { (head, tail) };
        paths::matches(pattern, removed, false).then_some(rest)
    });
    Some(if longest { rests.next_back() } else { rests.next() }.unwrap_or(text).to_owned())
}

/// Only plain text is replaced: `&`, quotes and anchors differ between versions.
fn replace(text: &str, pattern: &str, replacement: &str, all: bool) -> Option<String> {
    let is_plain = |text: &str| !text.contains(['*', '?', '[', '\\', '&', '#', '%']);
    let limit = if all { usize::MAX } else { 1 };
    (!pattern.is_empty() && is_plain(pattern) && is_plain(replacement) && replacement.len() <= MAX_TRIMMED_BYTES)
        .then(|| text.replacen(pattern, replacement, limit))
}
