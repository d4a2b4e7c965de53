//! Text that spans lines: heredocs, PowerShell here-strings and PEM blocks.

use super::{Span, blank, is_blank, position, run_end, tail};

/// Also blanks each body, so that its quotes do not mislead later passes. Quoting is ignored here, which finds the
/// heredoc inside `bash -c '...'` too.
pub(super) fn find(text: &mut [u8], spans: &mut Vec<Span>) {
    let mut delimiters = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let mut bodies = Vec::new();
        match tail(text, at) {
            [b'<', b'<', b'<', ..] => at += 3,
            [b'<', b'<', ..] => at = read_delimiter(text, at + 2, &mut delimiters),
            [b'\\', b'\n', ..] => at += 2,
            [b'\n', ..] if !delimiters.is_empty() => {
                for delimiter in delimiters.drain(..) {
                    let (body, end) = delimiter.body(text, at + 1);
                    bodies.push(body);
                    at = end;
                }
            }
            &[b'@', quote @ (b'\'' | b'"'), ..] if ends_line(text, at + 2) => {
                let start = run_end(text, at + 2, |byte| byte != b'\n') + 1;
                at = position(text, start - 1, &[b'\n', quote, b'@']).unwrap_or(text.len());
                bodies.push(start..at);
            }
            rest if rest.starts_with(b"-----BEGIN ") => {
                let end = position(text, at, b"-----END ").unwrap_or(text.len());
                bodies.push(at..end);
                at = end;
            }
            _ => at += 1,
        }
        for body in bodies {
            blank(text, body.clone());
            spans.push(body);
        }
    }
}

fn ends_line(text: &[u8], at: usize) -> bool {
    matches!(text.get(run_end(text, at, is_blank)), Some(b'\r' | b'\n'))
}

struct Delimiter {
    word: Vec<u8>,
    strips_tabs: bool,
}

fn read_delimiter(text: &[u8], at: usize, delimiters: &mut Vec<Delimiter>) -> usize {
    let strips_tabs = text.get(at) == Some(&b'-');
    let start = run_end(text, at + usize::from(strips_tabs), is_blank);
    let end = match text.get(start) {
        Some(&quote @ (b'\'' | b'"')) => run_end(text, start + 1, |byte| byte != quote && byte != b'\n'),
        _ => run_end(text, start, |byte| !byte.is_ascii_whitespace() && !b";|&<>()".contains(&byte)),
    };
    let word: Vec<u8> =
        tail(text, start).iter().take(end - start).copied().filter(|byte| !b"'\"\\".contains(byte)).collect();
    delimiters.push(Delimiter { word, strips_tabs });
    end
}

impl Delimiter {
    /// The body that starts at `start`, and the end of the line that closes it.
    fn body(&self, text: &[u8], start: usize) -> (Span, usize) {
        let mut line = start;
        while line < text.len() {
            let end = run_end(text, line, |byte| byte != b'\n');
            let content = text.get(run_end(text, line, |byte| self.strips_tabs && byte == b'\t')..end);
            if content.is_some_and(|content| content.strip_suffix(b"\r").unwrap_or(content) == self.word) {
                return (start..line - 1, end);
            }
            line = end + 1;
        }
        (start..text.len(), text.len())
    }
}
