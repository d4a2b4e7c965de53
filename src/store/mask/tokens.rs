//! Credentials that show by their shape or their label, wherever they stand.

use super::{Span, is_blank, is_name_byte, logins, names_secret, run_end, tail};

/// How the tokens of well-known services begin.
const PREFIXES: &str = "AGE-SECRET-KEY- AIza AKIA AKID ASIA ATATT GOCSPX- LTAI PMAK- SG. dckr_pat_ dop_v1_ eyJ gho_ ghp_ ghr_ \
    ghs_ ghu_ github_pat_ glpat- glrt- glsa_ gsk_ hf_ hvs. lin_api_ npm_ ntn_ nvapi- pplx- pypi- r8_ rk_live_ sbp_ shpat_ sk- \
    sk_live_ sk_test_ sntrys_ tvly- whsec_ xai- xapp- xoxa- xoxb- xoxp- xoxr- xoxs- ya29.";
const SHORTEST_TOKEN: usize = 16;

pub(super) fn find(text: &[u8], spans: &mut Vec<Span>) {
    find_issued(text, spans);
    let mut at = 0;
    while at < text.len() {
        let end = run_end(text, at, is_name_byte);
        let name = text.get(at..end).unwrap_or_default();
        if name.split(|byte| !byte.is_ascii_alphanumeric()).any(looks_random) {
            spans.push(at..end);
        }
        let value = match tail(text, end) {
            _ if name.is_empty() => None,
            [b':', b'/', b'/', ..] => logins::in_url(text, end + 3),
            [b' ', ..] if name.eq_ignore_ascii_case(b"bearer") => Some(value_at(text, end, false)),
            _ if names_secret(name) => labelled_value(text, end),
            [b':', ..] => logins::bare(name, text, end + 1),
            _ => None,
        };
        at = value.as_ref().map_or(end, |value| value.end).max(at + 1);
        spans.extend(value);
    }
}

/// Tokens with a known prefix, also where they are joined to what stands before them.
fn find_issued(text: &[u8], spans: &mut Vec<Span>) {
    let mut at = 0;
    while at < text.len() {
        let rest = tail(text, at);
        let is_start = rest.first().is_some_and(u8::is_ascii_alphabetic)
            && may_precede_token(text.get(..at).unwrap_or_default())
            && PREFIXES.split(' ').any(|prefix| rest.starts_with(prefix.as_bytes()));
        let end = if is_start { run_end(text, at, is_name_byte) } else { at };
        if end - at >= SHORTEST_TOKEN {
            spans.push(at..end);
            at = end;
        }
        at += 1;
    }
}

/// Anything but the middle of a word: `task-` holds no `sk-`, while `-p`, `\n` and `%3D` may each come before a token.
fn may_precede_token(before: &[u8]) -> bool {
    matches!(before, [.., b' ', b'-', _] | [.., b'\\', _] | [.., b'%', _, _])
        || before.last().is_none_or(|byte| !byte.is_ascii_alphanumeric())
}

fn looks_random(word: &[u8]) -> bool {
    const COMMIT_ID: usize = 40;
    if word.iter().all(u8::is_ascii_hexdigit) {
        return word.len() >= 32 && word.len() != COMMIT_ID;
    }
    // Names such as `TestUploadRetriesOn503` change between digits and letters once or twice.
    let changes = word.windows(2).filter(|pair| matches!(pair, [a, b] if a.is_ascii_digit() != b.is_ascii_digit()));
    word.len() >= 20 && changes.count() >= 4
}

/// The value in `token=x`, `"token": "x"` or `X-Api-Key: x`.
fn labelled_value(text: &[u8], name_end: usize) -> Option<Span> {
    let sign = run_end(text, name_end, |byte| is_blank(byte) || b"\\\"'".contains(&byte));
    match tail(text, sign) {
        [b':', b':', ..] | [b'=', b'=', ..] => None,
        [b':', ..] => Some(value_at(text, sign + 1, true)),
        [b'=', ..] => Some(value_at(text, sign + 1, false)),
        _ => None,
    }
}

fn value_at(text: &[u8], from: usize, has_spaces: bool) -> Span {
    let start = run_end(text, from, is_blank);
    let opening = run_end(text, start, |byte| byte == b'\\');
    let end = match text.get(opening) {
        // Right after the sign, a quote may close the string that holds the label, as in `grep "token=" file`.
        Some(b'"' | b'\'') if text.get(opening + 1).is_none_or(u8::is_ascii_whitespace) => start,
        Some(&quote @ (b'"' | b'\'')) => {
            let mut end = opening + 1;
            while text.get(end).is_some_and(|&byte| byte != quote) {
                end += if opening == start && text.get(end) == Some(&b'\\') { 2 } else { 1 };
            }
            (end + 1).min(text.len())
        }
        _ if has_spaces => run_end(text, start, |byte| !b"\"'\n".contains(&byte)),
        _ => run_end(text, start, |byte| !byte.is_ascii_whitespace() && !b"\"'&;|)".contains(&byte)),
    };
    start..end
}
