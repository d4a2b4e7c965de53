//! What Windows does to a path's text before it looks at the disk.

use super::{RealPath, Unresolvable};

pub fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..])
}

/// Splits `path` into the resolved folder that it starts from and the names below that, with `.` and `..` gone:
/// Windows drops them as text, before it follows any link.
pub(super) fn split(base: Option<&RealPath>, path: &str) -> Result<(RealPath, Vec<String>), Unresolvable> {
    let path = path.replace('\\', "/");
    let (mut start, rest) = match path.as_bytes() {
        [drive, b':', b'/', ..] => (RealPath(format!("{}:/", drive.to_ascii_uppercase() as char)), path.get(3..)),
        [b'/', b'/', ..] => return Err(Unresolvable),
        [b'/', ..] => (RealPath(base.ok_or(Unresolvable)?.root().to_owned()), path.get(1..)),
        _ => (base.ok_or(Unresolvable)?.clone(), path.get(..)),
    };
    let mut names = Vec::new();
    for name in rest.ok_or(Unresolvable)?.split('/') {
        match name {
            "" | "." => {}
            ".." if names.pop().is_none() => _ = start.pop(),
            ".." => {}
            _ if name.contains(':') || name.ends_with(['.', ' ']) => return Err(Unresolvable),
            _ => names.push(name.to_owned()),
        }
    }
    Ok((start, names))
}
