//! Values that show by their place in a command: assignments, here-strings, password flags and written contents.

use super::{FILLER, Span, clients, is_blank, is_name_byte, names_secret, run_end, tail};

/// Quotes and substitutions nested deeper than this are hidden whole.
const DEEPEST: usize = 6;

/// Programs that print their operands, which are contents once they go to a file or another program.
const PRINTERS: &[&str] = &["echo", "printf", "write-output"];
/// Programs whose operands after the first are values or contents.
const SETTERS: &[&str] = &["setx", "set-content", "add-content", "set-variable", "htpasswd"];

pub(super) fn find(text: &[u8], spans: &mut Vec<Span>) {
    Scan { text: text.to_vec(), spans }.script(0..text.len(), 0, false);
}

struct Scan<'a> {
    text: Vec<u8>,
    spans: &'a mut Vec<Span>,
}

impl Scan<'_> {
    /// Splits a range into simple commands. `captured` says that their output becomes a value.
    fn script(&mut self, range: Span, depth: usize, captured: bool) {
        if depth > DEEPEST {
            return self.spans.push(range);
        }
        let captured = captured || self.redirects_group(&range);
        let (mut words, mut feeds, mut at) = (Vec::new(), captured, range.start);
        // The operator whose operand comes next.
        let mut redirect = None;
        while at < range.end {
            let mut next = at + 1;
            match self.bytes(&(at..range.end)) {
                [b' ' | b'\t' | b'\r', ..] => {}
                [b'\\' | b'`', b'\n', ..] => next += 1,
                [b'#', ..] => {
                    // A comment's apostrophe must not open a string that runs over the following lines.
                    next = run_end(&self.text, at, |byte| byte != b'\n').min(range.end);
                    self.script(run_end(&self.text, at, |byte| byte == b'#')..next, depth + 1, false);
                }
                [b'<', b'<', b'<', ..] => (redirect, next) = (Some("<<<"), at + 3),
                [b'>' | b'<', b'&', ..] => (redirect, next) = (Some("&"), at + 2),
                [b'<', ..] => redirect = Some("<"),
                [b'>', b'>', ..] | [b'&', b'>', ..] => {}
                [b'>', ..] => redirect = Some(">"),
                rest @ [b'\n' | b';' | b'&' | b'|' | b'(' | b')', ..] => {
                    let is_or = rest.starts_with(b"||");
                    let is_pipe = rest.starts_with(b"|") && !is_or;
                    self.command(&std::mem::take(&mut words), feeds || is_pipe);
                    (feeds, redirect, next) = (captured, None, next + usize::from(is_or));
                }
                _ => {
                    next = self.word(at..range.end, depth);
                    match redirect.take() {
                        Some("<<<") => self.spans.push(at..next),
                        Some(">") => feeds |= self.bytes(&(at..next)) != b"/dev/null",
                        Some(_) => {}
                        None => words.push(at..next),
                    }
                }
            }
            at = next;
        }
        self.command(&words, feeds);
    }

    /// Whether the output of a group goes somewhere, as in `{ echo a; echo b; } > file`.
    fn redirects_group(&self, range: &Span) -> bool {
        let text = self.bytes(range);
        text.windows(2).enumerate().any(|(at, pair)| {
            matches!(pair, [_, b')'] | [b' ' | b'\n' | b';', b'}'])
                && matches!(
                    tail(text, run_end(text, at + 2, is_blank)),
                    [b'>', ..] | [b'|', b' ', b't', b'e', b'e', ..]
                )
        })
    }

    /// Reads the word at the start of a range, scans what is nested in it, and gives its end.
    fn word(&mut self, range: Span, depth: usize) -> usize {
        let mut at = range.start;
        while at < range.end {
            let (opening, closer) = match self.bytes(&(at..range.end)) {
                [b'\\', ..] => {
                    at += 2;
                    continue;
                }
                [b'$', b'\'', ..] => (at + 1, b'$'),
                [b'=', b'`', ..] => (at + 1, b'`'),
                [b'(', ..] if is_writing_method(self.bytes(&(range.start..at))) => {
                    let end = self.close(at + 1..range.end, b')');
                    self.spans.push(run_end(&self.text, at, |byte| byte != b',').min(end) + 1..end);
                    (at, b')')
                }
                &[quote @ (b'\'' | b'"'), ..] => (at, quote),
                [b'$' | b'@' | b'=', b'(', ..] => (at + 1, b')'),
                [b'$' | b'@', b'{', ..] => (at + 1, b'}'),
                [byte, ..] if byte.is_ascii_whitespace() || b";&|<>()".contains(byte) => break,
                _ => {
                    at += 1;
                    continue;
                }
            };
            let end = self.close(opening + 1..range.end, closer);
            self.script(opening + 1..end, depth + 1, closer == b')');
            at = end + 1;
        }
        at.clamp(range.start + 1, range.end)
    }

    /// Finds the closing byte, where `$` stands for the end of `$'...'`. Takes the escapes off inner double quotes.
    fn close(&mut self, range: Span, closer: u8) -> usize {
        let (mut at, mut open) = (range.start, 0_usize);
        while at < range.end {
            match (closer, self.bytes(&(at..range.end))) {
                // In PowerShell a backslash escapes nothing, and often ends a folder's name.
                (b'"', [b'\\', b'"', ..]) if matches!(self.bytes(&range), [_, b':', b'\\', ..]) => {}
                (b'"', [b'\\' | b'`', b'"', ..]) => {
                    super::blank(&mut self.text, at..at + 1);
                    at += 1;
                }
                (b'"' | b'$' | b')', [b'\\', ..]) => at += 1,
                (b'"', [b'$', b'(', ..]) | (b')', [b'(', ..]) | (b'}', [b'{', ..]) => open += 1,
                (b'"' | b')', [b')', ..]) | (b'}', [b'}', ..]) if open > 0 => open -= 1,
                (b'$', [b'\'', ..]) => return at,
                (_, &[byte, ..]) if byte == closer && closer != b'$' && open == 0 => return at,
                _ => {}
            }
            at += 1;
        }
        range.end
    }

    fn command(&mut self, words: &[Span], feeds: bool) {
        let texts: Vec<&[u8]> = words.iter().map(|word| self.text.get(word.clone()).unwrap_or_default()).collect();
        let holds = |names: &[&str]| texts.iter().any(|word| is_one_of(word, names));
        let (is_dd, is_test) = (holds(&["dd"]), holds(&["[", "[[", "test"]));
        clients::find(words, &texts, self.spans);
        let configures = holds(&["config", "configure", "set", "user", "role"]);
        let end = words.last().map_or(0, |word| word.end);
        let mut previous: &[u8] = b"";
        for (index, (span, &word)) in words.iter().zip(&texts).enumerate() {
            let rest = |skip: usize| words.get(index + skip).map(|first| first.start..end);
            let is_flag = word.starts_with(b"-");
            let follows_label = (previous.starts_with(b"-") || configures) && names_secret(previous)
                || is_one_of(previous, ["-value", "-inputobject", "convertto-securestring", "-asplaintext", "-string"])
                || previous.eq_ignore_ascii_case(b"by") && matches!(word, [b'\'' | b'"', ..]);
            let hidden = if follows_label && !is_flag {
                Some(span.clone())
            } else if feeds && is_one_of(word, PRINTERS) {
                rest(1)
            } else if is_one_of(word, SETTERS) {
                rest(if texts.get(index + 1).is_some_and(|next| next.starts_with(b"-")) { 3 } else { 2 })
            } else if feeds && index == 0 && matches!(word, [b'\'' | b'"', ..]) && words.len() == 1 {
                Some(span.clone())
            } else if matches!(word, [b'=', ..] | [b'+', b'=']) && is_variable(previous) && !is_test {
                // PowerShell's `$name = value`. A value that starts with a letter is a command.
                let value = if word.len() > 1 && word != b"+=" { Some(span.start + 1..end) } else { rest(1) };
                value.filter(|value| !self.text.get(value.start).is_some_and(u8::is_ascii_alphabetic))
            } else if is_dd && (word.starts_with(b"if=") || word.starts_with(b"of=")) || takes_script(previous, word) {
                None
            } else {
                assigned_value(word).map(|value| match word.get(value.start..) {
                    Some([]) if word.starts_with(b"$") => rest(1).unwrap_or_default(),
                    _ => span.start + value.start..span.start + value.end,
                })
            };
            self.spans.extend(hidden);
            previous = word;
        }
    }

    fn bytes(&self, range: &Span) -> &[u8] {
        self.text.get(range.clone()).unwrap_or_default()
    }
}

/// Compares a word, less any folder and `.exe`, with lower-case names.
pub(super) fn is_one_of(word: &[u8], names: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    let name = program_name(word);
    names.into_iter().any(|known| name.eq_ignore_ascii_case(known.as_ref().as_bytes()))
}

pub(super) fn program_name(word: &[u8]) -> &[u8] {
    let file = word.rsplit(|&byte| byte == b'/' || byte == b'\\').next().unwrap_or_default();
    file.strip_suffix(b".exe").unwrap_or(file)
}

/// .NET methods whose arguments after the first are contents or values.
fn is_writing_method(word: &[u8]) -> bool {
    let name = word.rsplit(|&byte| byte == b':').next().unwrap_or_default();
    is_one_of(name, ["writealltext", "writealllines", "appendalltext", "setenvironmentvariable"])
}

fn is_variable(word: &[u8]) -> bool {
    word.starts_with(b"$") || word.starts_with(b"[") && word.contains(&b'$')
}

/// In `sh -c 'A=1 make'` the value ends with its word, not with the quotes.
fn takes_script(previous: &[u8], word: &[u8]) -> bool {
    is_one_of(previous, ["-c", "-lc", "-ec", "-command"]) && matches!(word, [b'\'' | b'"', ..])
}

/// The value in `NAME=value`, `"NAME=a value"`, `$env:NAME=value`, `--env=NAME=value` or `--token=value`.
fn assigned_value(word: &[u8]) -> Option<Span> {
    let mut start = run_end(word, 0, |byte| matches!(byte, b'"' | b'\'' | b'`' | FILLER));
    let end = word.len() - usize::from(start > 0 && matches!(word.last(), Some(b'"' | b'\'')));
    loop {
        let sign = run_end(word, start, |byte| is_name_byte(byte) || b"$:[]+{}".contains(&byte));
        let name = word.get(start..sign).filter(|name| !name.is_empty() && word.get(sign) == Some(&b'='))?;
        let is_plain_flag = name.starts_with(b"-") && !name.starts_with(b"-D") && !name.starts_with(b"-e");
        if is_plain_flag && !names_secret(name) {
            start = run_end(word, sign + 1, |byte| matches!(byte, b'"' | b'\''));
            continue;
        }
        // A substitution is a command that ran, which the log must show. It was scanned like any other.
        let value = tail(word, sign + 1);
        let inner = value.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(value);
        let is_command =
            inner.starts_with(b"$(") && inner.iter().position(|&byte| byte == b')') == Some(inner.len() - 1);
        return (!is_command).then_some(sign + 1..end.max(sign + 1));
    }
}
