//! Takes secrets and contents out of a command before it is stored.
//!
//! This reads text loosely instead of using the parsers, because a command that does not parse is stored too. In doubt
//! it hides. Each pass only names byte ranges; what a range held is stored as its length.

mod bodies;
mod clients;
mod logins;
mod tokens;
mod words;

use std::ops::Range;

/// The most characters stored of any one text.
const LONGEST_TEXT: usize = 4000;
/// Shorter values turn up in other texts by chance.
const SHORTEST_ECHO: usize = 4;
/// The most hidden values that are looked for in a related text; with more, that text is hidden whole.
const MOST_VALUES: usize = 256;

type Span = Range<usize>;

/// A command, and the parts of it that must not be stored.
pub struct Mask {
    shown: String,
    hidden: Vec<String>,
}

impl Mask {
    pub fn of(command: &str) -> Self {
        let mut spans = Vec::new();
        let mut text = command.as_bytes().to_vec();
        for (start, _) in command.match_indices('‹') {
            // What was masked before stays as it is.
            let length = command.get(start..).and_then(placeholder_length).unwrap_or(0);
            blank(&mut text, start..start + length);
        }
        bodies::find(&mut text, &mut spans);
        tokens::find(&text, &mut spans);
        words::find(&text, &mut spans);
        let spans = merge(spans);
        let values = spans.iter().filter_map(|span| command.get(span.clone()));
        // A finding has the value as the shell reads it, without its quoting.
        let mut hidden: Vec<_> =
            values.flat_map(|value| [value.to_owned(), value.replace(['"', '\'', '\\'], "")]).collect();
        hidden.dedup();
        Self { shown: replace(command, spans), hidden }
    }

    /// The command as it may be stored.
    pub fn command(&self) -> String {
        shorten(&self.shown)
    }

    /// A text about the command, such as a finding's subject, as it may be stored. It can repeat a hidden value, or
    /// part of one, without the context that gave it away.
    pub fn related(&self, text: &str) -> String {
        if self.hidden.len() > MOST_VALUES {
            return placeholder(text);
        }
        let own = Self::of(&shorten(text)).shown;
        let is_private = |part: &&str| part.len() >= SHORTEST_ECHO && !self.shown.contains(part);
        let values = self.hidden.iter().map(|value| value.trim_matches(['"', '\'', '\n'])).filter(is_private);
        let mut spans: Vec<Span> =
            values.flat_map(|value| own.match_indices(value)).map(|(at, value)| at..at + value.len()).collect();
        let mut start = 0;
        for part in own.split([' ', '\n', '\t', '"', '\'', '`', '/', '\\', ',', ';', '=', '(', ')']) {
            let word = part.trim_end_matches(['.', ':']);
            if is_private(&word) && self.hidden.iter().any(|value| holds_word(value, word)) {
                spans.push(start..start + word.len());
            }
            start += part.len() + 1;
        }
        replace(&own, merge(spans))
    }
}

/// A short word must stand alone in the text. A longer one may be a piece cut from a secret.
fn holds_word(text: &str, word: &str) -> bool {
    if word.len() >= 2 * SHORTEST_ECHO {
        return text.contains(word);
    }
    let is_letter =
        |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).is_some_and(u8::is_ascii_alphanumeric);
    text.match_indices(word).any(|(at, _)| !is_letter(at.checked_sub(1)) && !is_letter(Some(at + word.len())))
}

/// Sorts ranges, and joins those that touch.
fn merge(mut spans: Vec<Span>) -> Vec<Span> {
    spans.retain(|span| !span.is_empty());
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    spans
}

fn replace(text: &str, spans: Vec<Span>) -> String {
    let (mut shown, mut done) = (String::new(), 0);
    for span in spans {
        let span = text.floor_char_boundary(span.start).max(done)..text.ceil_char_boundary(span.end);
        shown += text.get(done..span.start).unwrap_or_default();
        done = span.end;
        shown += &placeholder(text.get(span).unwrap_or_default());
    }
    shown + text.get(done..).unwrap_or_default()
}

fn shorten(text: &str) -> String {
    replace(text, text.char_indices().nth(LONGEST_TEXT).map(|(cut, _)| cut..text.len()).into_iter().collect())
}

fn placeholder(hidden: &str) -> String {
    if placeholder_length(hidden) == Some(hidden.len()) {
        return hidden.to_owned();
    }
    format!("‹{} chars›", hidden.chars().count())
}

/// The length of the placeholder that the text starts with.
fn placeholder_length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('‹')?.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(" chars›")?;
    Some(text.len() - rest.len())
}

/// Overwrites a range with a byte that means nothing to later passes.
fn blank(text: &mut [u8], span: Span) {
    text.get_mut(span).unwrap_or_default().fill(FILLER);
}

const FILLER: u8 = 1;

fn tail(text: &[u8], from: usize) -> &[u8] {
    text.get(from..).unwrap_or_default()
}

/// The end of the run of accepted bytes that starts at `from`.
fn run_end(text: &[u8], from: usize, accepts: impl Fn(u8) -> bool) -> usize {
    from + tail(text, from).iter().take_while(|&&byte| accepts(byte)).count()
}

fn position(text: &[u8], from: usize, needle: &[u8]) -> Option<usize> {
    tail(text, from).windows(needle.len()).position(|window| window == needle).map(|at| from + at)
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

/// Whether a flag, header, variable or field is named like a credential.
fn names_secret(name: &[u8]) -> bool {
    const ENDINGS: &[&str] = &[
        "password",
        "passwd",
        "passphrase",
        "pass",
        "pwd",
        "password1",
        "password2",
        "token",
        "secret",
        "key",
        "auth",
        "authorization",
        "bearer",
        "cookie",
        "credential",
        "credentials",
        "creds",
        "signature",
        "sig",
        "otp",
        "jwt",
        "secret-string",
        "connection-string",
    ];
    let name = name.to_ascii_lowercase();
    ENDINGS.iter().any(|ending| name.ends_with(ending.as_bytes())) && !name.ends_with(b"bypass")
}
