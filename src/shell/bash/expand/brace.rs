//! Brace expansion. As in bash it works on the word's text, and each result is then read as a word of its own.

use std::ops::Range;

use crate::shell::bash::syntax::{Part, Word};

const MAX_WORDS: usize = 1_024;
const MAX_BRACES: usize = 32;
const MAX_BYTES: usize = 4_096;

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    TooLarge,
    /// The result depends on the version of bash, or on quirks that are not followed.
    Unclear,
}

/// `None` if the word has nothing to expand.
pub fn expand(word: &Word) -> Result<Option<Vec<String>>, Fault> {
    let source = word.source;
    if !source.contains('{') || !(source.contains(',') || source.contains("..")) {
        return Ok(None);
    }
    let mut marks = Vec::new();
    let mut has_dollar = false;
    for part in &word.parts {
        if let Part::Bare(text) = part {
            let offset = text.as_ptr().addr().saturating_sub(source.as_ptr().addr());
            marks.extend(
                text.bytes()
                    .enumerate()
                    .filter(|(_, byte)| b"{,}".contains(byte))
                    .map(|(at, byte)| (offset + at, byte)),
            );
            has_dollar |= *text == "$";
        }
    }
    match marks.iter().filter(|(_, byte)| *byte == b'{').count() {
        0 if word.parts.iter().any(has_nested_quotes) && exposes_braces(source) => Err(Fault::Unclear),
        0 => Ok(None),
        count if count > MAX_BRACES || source.len() > MAX_BYTES => Err(Fault::TooLarge),
        _ if has_dollar || source.contains("$$") || word.parts.iter().any(has_nested_quotes) => Err(Fault::Unclear),
        _ => {
            let words = Braces { source }.expand(0..source.len(), &marks)?;
            Ok(Some(words).filter(|words| words.as_slice() != [source]))
        }
    }
}

/// bash looks for braces with a simple scan, which takes the inner quotes of `"${a:-"b"}"` to end the outer ones.
fn has_nested_quotes(part: &Part) -> bool {
    use crate::shell::bash::syntax::Operation;
    matches!(part, Part::DoubleQuoted(parts) if parts.iter().any(|part| match part {
        Part::Parameter(parameter) => !matches!(parameter.operation, Operation::Value | Operation::Length),
        Part::Backquoted(text) => text.contains('"'),
        _ => false,
    }))
}

fn exposes_braces(source: &str) -> bool {
    source.matches('"').count() > 2 && source.matches('{').count() > source.matches("${").count()
}

struct Braces<'a> {
    source: &'a str,
}

/// An unquoted `{`, `,` or `}`, with its offset.
type Mark = (usize, u8);

impl Braces<'_> {
    fn text(&self, range: Range<usize>) -> &str {
        self.source.get(range).unwrap_or_default()
    }

    fn expand(&self, range: Range<usize>, marks: &[Mark]) -> Result<Vec<String>, Fault> {
        let marks = marks.get(marks.partition_point(|(at, _)| *at < range.start)..).unwrap_or_default();
        let marks = marks.get(..marks.partition_point(|(at, _)| *at < range.end)).unwrap_or_default();
        let Some(open) = marks.iter().find(|(_, byte)| *byte == b'{').map(|(at, _)| *at) else {
            return Ok(vec![self.text(range).to_owned()]);
        };
        let ends = item_ends(open, marks).ok_or(Fault::Unclear)?;
        let close = ends.last().copied().ok_or(Fault::Unclear)?;
        let mut middles = Vec::new();
        if ends.len() == 1 {
            middles = self.without_commas(open..close + 1, marks)?;
        } else {
            for (start, end) in std::iter::once(open).chain(ends.iter().copied()).zip(&ends) {
                middles.extend(self.expand(start + 1..*end, marks)?);
                if middles.len() > MAX_WORDS {
                    return Err(Fault::TooLarge);
                }
            }
        }
        let tails = self.expand(close + 1..range.end, marks)?;
        if middles.len() * tails.len() > MAX_WORDS {
            return Err(Fault::TooLarge);
        }
        let head = self.text(range.start..open);
        Ok(middles.iter().flat_map(|middle| tails.iter().map(move |tail| [head, middle, tail].concat())).collect())
    }

    /// A sequence, or braces that stay as they are, like those of `HEAD@{1}..HEAD`.
    fn without_commas(&self, braces: Range<usize>, marks: &[Mark]) -> Result<Vec<String>, Fault> {
        let inner = self.text(braces.start + 1..braces.end - 1);
        if let Some((first, last)) = inner.split_once("..") {
            return sequence(first, last);
        }
        // Having found no comma, bash goes on to try a later `}`.
        let closers = marks.iter().filter(|(at, byte)| *at >= braces.end && *byte == b'}').count();
        let openers = marks.iter().filter(|(at, byte)| *at >= braces.end && *byte == b'{').count();
        if inner.contains('{') || closers > openers {
            Err(Fault::Unclear)
        } else {
            Ok(vec![self.text(braces).to_owned()])
        }
    }
}

/// The offsets of the commas that belong to the brace at `open`, and of its closing brace.
fn item_ends(open: usize, marks: &[Mark]) -> Option<Vec<usize>> {
    let mut ends = Vec::new();
    let mut depth = 0_usize;
    for (at, byte) in marks.iter().filter(|(at, _)| *at > open) {
        match (byte, depth) {
            (b'{', _) => depth += 1,
            (b',', 0) => ends.push(*at),
            (b'}', 0) => return Some([ends, vec![*at]].concat()),
            (b'}', _) => depth -= 1,
            _ => {}
        }
    }
    None
}

fn sequence(first: &str, last: &str) -> Result<Vec<String>, Fault> {
    let is_padded = |bound: &str| bound.len() > 1 && bound.starts_with('0');
    let is_digits = |bound: &str| bound.len() < 10 && bound.bytes().all(|byte| byte.is_ascii_digit());
    let (from, to, is_letters) = match (first.as_bytes(), last.as_bytes()) {
        ([from @ b'a'..=b'z'], [to @ b'a'..=b'z']) | ([from @ b'A'..=b'Z'], [to @ b'A'..=b'Z']) => {
            (u32::from(*from), u32::from(*to), true)
        }
        _ if is_digits(first) && is_digits(last) => {
            (first.parse().map_err(|_| Fault::Unclear)?, last.parse().map_err(|_| Fault::Unclear)?, false)
        }
        _ => return Err(Fault::Unclear),
    };
    if from.abs_diff(to) as usize >= MAX_WORDS {
        return Err(Fault::TooLarge);
    }
    let width = if is_padded(first) || is_padded(last) { first.len().max(last.len()) } else { 0 };
    let spell =
        |item| char::from_u32(item).filter(|_| is_letters).map_or_else(|| format!("{item:0width$}"), String::from);
    Ok(if from <= to { (from..=to).map(spell).collect() } else { (to..=from).rev().map(spell).collect() })
}
