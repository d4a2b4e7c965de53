//! The password in `user:password@host`, with or without a scheme before it.

use super::clients::oracle_password;
use super::{Span, is_name_byte, run_end, tail};

/// How far an `@` is looked for outside a URL's authority, so that the work stays in proportion to the text.
const LONGEST_LOGIN: usize = 256;
/// A user name that stands alone and is this long is taken for a token.
const SHORTEST_TOKEN: usize = 16;

/// What stands before the colon in a package's name or a mail address.
const NOT_USERS: &str = "npm jsr workspace mailto sip xmpp from to cc bcc group serviceaccount";
/// What stands after the `@` in the name of a package or an image, besides a version.
const NOT_HOSTS: &str = "latest next lts stable beta alpha canary nightly sha256 sha512 aar jar pom zip";

/// `start` is just after `://`.
pub(super) fn in_url(text: &[u8], start: usize) -> Option<Span> {
    let end = run_end(text, start, |byte| !ends_word(byte) && byte != b'/');
    let authority = text.get(start..end)?;
    let colon = authority.iter().position(|&byte| byte == b':' || byte == b'@').map(|at| start + at)?;
    if let Some(user_end) = authority.iter().rposition(|&byte| byte == b'@').map(|at| start + at) {
        let token = (user_end - start >= SHORTEST_TOKEN).then_some(start..user_end);
        return if colon < user_end { Some(colon + 1..user_end) } else { token };
    }
    // What follows the colon is no port, so it may be a password with a quote or a slash in it.
    let port = text.get(colon + 1..end)?;
    let is_port = authority.starts_with(b"[")
        || matches!(port, [b'$', ..])
        || !port.is_empty() && port.iter().all(u8::is_ascii_digit);
    password(text, colon + 1).filter(|_| !is_port)
}

/// `start` is just after `name:`.
pub(super) fn bare(name: &[u8], text: &[u8], start: usize) -> Option<Span> {
    let password = password(text, start)?;
    if is_listed(name, "thin oci oci8") {
        let found = oracle_password(text.get(start..=password.end)?)?;
        return Some(start + found.start..start + found.end);
    }
    let host = text.get(password.end + 1..run_end(text, password.end + 1, is_name_byte))?;
    let is_host = match host {
        [] => matches!(text.get(password.end + 1), Some(b'/' | b'(' | b'[' | b'$')),
        [b'v', b'0'..=b'9', ..] => false,
        [b'0'..=b'9', ..] => host.split(|&byte| byte == b'.').count() == 4,
        _ => !is_listed(host, NOT_HOSTS),
    };
    let is_path = matches!(text.get(password.clone())?, [first, rest @ ..] if !is_quote(*first) && (*first == b'/' || rest.contains(&b'/')));
    (is_host && !is_path && !is_listed(name, NOT_USERS)).then_some(password)
}

/// From `start` to the last `@` of its word.
fn password(text: &[u8], start: usize) -> Option<Span> {
    let rest = tail(text, start);
    let rest = rest.get(..LONGEST_LOGIN).unwrap_or(rest);
    let length = match rest {
        [quote, ..] if is_quote(*quote) => {
            Some(run_end(rest, 1, |byte| byte != *quote) + 1).filter(|&end| rest.get(end) == Some(&b'@'))
        }
        _ => rest.get(..run_end(rest, 0, |byte| !ends_word(byte)))?.iter().rposition(|&byte| byte == b'@'),
    };
    Some(start..start + length?)
}

fn is_listed(word: &[u8], list: &str) -> bool {
    list.split(' ').any(|listed| word.eq_ignore_ascii_case(listed.as_bytes()))
}

fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'')
}

fn ends_word(byte: u8) -> bool {
    byte.is_ascii_whitespace() || is_quote(byte)
}
