//! What Windows does to a path's text before it looks at the disk.
//!
//! Node, MSYS tools and `\\?\` paths skip part of that, so a spelling that they would read differently is refused.

use std::collections::BTreeSet;
use std::sync::RwLock;

use super::{RealPath, Unresolvable};

/// The real path of `NUL`.
pub const NULL_DEVICE: &str = "//./nul";

/// The network shares that the user has named. Even asking whether a file exists on any other would send that
/// computer the user's credentials, and could stall for a minute.
#[derive(Default)]
pub struct Shares(RwLock<BTreeSet<String>>);

impl Shares {
    /// Admits the share that `path` lies on, if it lies on one.
    pub fn admit(&self, path: &str) {
        if let Some(share) = share_of(path)
            && let Ok(mut shares) = self.0.write()
        {
            shares.insert(share);
        }
    }

    pub(super) fn allows(&self, path: &str) -> bool {
        share_of(path).is_none_or(|share| self.0.read().is_ok_and(|shares| shares.contains(&share)))
    }
}

fn share_of(path: &str) -> Option<String> {
    let (path, _) = without_prefix(path.starts_with(['/', '\\']).then(|| path.replace('\\', "/"))?);
    path.get(..root_length(&path)).filter(|root| root.starts_with("//") && *root != NULL_DEVICE).map(str::to_lowercase)
}

pub fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..])
}

/// The length of `C:/` or `//server/share` at the start of an absolute path that is written with `/`.
pub fn root_length(path: &str) -> usize {
    if path.starts_with("//") { path.match_indices('/').nth(3).map_or(path.len(), |(at, _)| at) } else { "C:/".len() }
}

/// Whether a path holds a wildcard. No name can, so it is for the program to expand.
pub fn has_wildcard(path: &str) -> bool {
    let start = if path.starts_with(r"\\?") || path.starts_with("//?") { 3 } else { 0 };
    path.get(start..).is_some_and(|rest| rest.contains(['*', '?']))
}

/// The local folder that the drive `root` stands for, given the `\\?\` path that Windows reports for it.
pub fn substitute<'p>(root: &str, reported: &'p str) -> Option<&'p str> {
    let is_local = |folder: &&str| folder.get(1..3) == Some(r":\");
    reported.strip_prefix(r"\\?\").filter(is_local).filter(|it| !it.replace('\\', "/").eq_ignore_ascii_case(root))
}

/// Whether `path`, which leads to `real`, is spelled with the same drive or share.
pub fn keeps_root(base: Option<&RealPath>, path: &str, real: &RealPath) -> bool {
    split(base, path).is_ok_and(|(start, _)| start.root() == real.root())
}

/// Whether a path's meaning depends on the working folder's drive, as that of `\a` and `C:a` does.
pub fn depends_on_drive(path: &str) -> bool {
    !is_absolute(path) && matches!(path.as_bytes(), [b'/' | b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', ..])
}

/// Whether a name has the form of an 8.3 alias, such as `PROGRA~1`.
pub(super) fn looks_short(name: &str) -> bool {
    let (stem, ending) = name.split_once('.').unwrap_or((name, ""));
    let is_numbered = |(_, number): (&str, &str)| !number.is_empty() && number.bytes().all(|it| it.is_ascii_digit());
    stem.chars().count() <= 8 && ending.chars().count() <= 3 && stem.rsplit_once('~').is_some_and(is_numbered)
}

/// Before Windows 11, these name a device in any folder and with any ending.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_lowercase();
    let is_port = |number: &str| number.chars().count() == 1 && "0123456789¹²³".contains(number);
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || stem.strip_prefix("com").or(stem.strip_prefix("lpt")).is_some_and(is_port)
}

/// Takes `\\?\` or `\\.\` off a path to a drive or a share, and says whether it did.
fn without_prefix(path: String) -> (String, bool) {
    match path.strip_prefix("//?/").or(path.strip_prefix("//./")) {
        Some(rest) if rest.get(..4).is_some_and(|unc| unc.eq_ignore_ascii_case("unc/")) => {
            (format!("/{}", rest.get(3..).unwrap_or_default()), true)
        }
        Some(rest) if rest.get(1..3) == Some(":/") => (rest.to_owned(), true),
        _ => (path, false),
    }
}

/// The folder that a path starts from, and the rest of its text.
fn start<'p>(base: Option<&RealPath>, path: &'p str) -> Option<(RealPath, &'p str)> {
    let drive = |letter: &u8| format!("{}:/", char::from(letter.to_ascii_uppercase()));
    match path.as_bytes() {
        [letter, b':', b'/', ..] if letter.is_ascii_alphabetic() => Some((RealPath(drive(letter)), path.get(3..)?)),
        // Each drive has a working folder of its own, and we know only one.
        [letter, b':', ..] => Some((base.filter(|base| base.root() == drive(letter))?.clone(), path.get(2..)?)),
        [b'/', b'/', ..] => {
            let (root, rest) = path.split_at_checked(root_length(path))?;
            let (server, share) = root.get(2..)?.split_once('/')?;
            // `\\host\C$` may be a local drive under another name.
            let is_plain = |name: &str| !name.trim_matches(['.', ' ', '?']).is_empty() && !name.contains(':');
            let is_drive = share.len() == 2 && share.ends_with('$') || share.eq_ignore_ascii_case("admin$");
            (is_plain(server) && is_plain(share) && !is_drive).then(|| (RealPath(root.to_lowercase()), rest))
        }
        [b'/', ..] => Some((RealPath(base?.root().to_owned()), path.get(1..)?)),
        _ => Some((base?.clone(), path)),
    }
}

/// Splits `path` into the resolved folder that it starts from and the names below that, with `.` and `..` gone:
/// Windows drops them as text, before it follows any link.
pub(super) fn split(base: Option<&RealPath>, path: &str) -> Result<(RealPath, Vec<String>), Unresolvable> {
    // To the tools that come with Git, `/c/Users` is `C:\Users`.
    let is_unix_style = matches!(path.as_bytes(), [b'/', letter, b'/', ..] if letter.is_ascii_alphabetic());
    let (path, is_verbatim) = without_prefix(path.replace('\\', "/"));
    if ["nul", NULL_DEVICE].iter().any(|null| path.eq_ignore_ascii_case(null)) {
        return Ok((RealPath(NULL_DEVICE.to_owned()), Vec::new()));
    }
    let (mut start, rest) = start(base, &path).filter(|_| !is_unix_style).ok_or(Unresolvable)?;
    // A stream belongs to its file: `a.txt:note`, `.env::$DATA`.
    let (rest, stream) = rest.split_once(':').unwrap_or((rest, ""));
    if stream.contains('/') {
        return Err(Unresolvable);
    }
    let mut names = Vec::new();
    for name in rest.split('/') {
        match name {
            "." | ".." if is_verbatim => return Err(Unresolvable),
            "" | "." => {}
            ".." if names.pop().is_none() => _ = start.pop(),
            ".." => {}
            _ if name.ends_with(['.', ' ']) && !name.contains('*') || is_device(name) => return Err(Unresolvable),
            _ => names.push(name.to_owned()),
        }
    }
    Ok((start, names))
}
