//! The spelling of a trusted area. What it is on disk is judged at each call.

use super::{Cause, values};

const HOME_SPELLINGS: [&str; 6] = ["~", "～", "$HOME", "${HOME}", "%USERPROFILE%", "$env:USERPROFILE"];
const LONGEST: usize = 4096;

/// Turns a folder as typed or pasted into an absolute path with `/` separators and no trailing slash.
pub fn clean_area(typed: &str, home: &str, windows: bool) -> Result<String, Cause> {
    let typed = unquote(values::trim(typed));
    if typed.chars().count() > LONGEST {
        return Err(Cause::TooLong { most: LONGEST });
    }
    if typed.contains(char::is_control) {
        return Err(Cause::ControlCharacter);
    }
    if typed.contains('*') {
        return Err(Cause::Wildcard);
    }
    if holds_second_path(typed) {
        return Err(Cause::SeveralPaths);
    }
    let slashed = |path: &str| if windows { path.replace('\\', "/") } else { path.to_owned() };
    let path = expand_home(&slashed(typed), &slashed(home));
    let (root, rest) = if windows { split_windows_root(&path) } else { split_unix_root(&path) }?;
    // `..` stays: after a link it means something else than it seems to.
    let parts: Vec<&str> = rest.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    Ok(root + &parts.join("/"))
}

/// As in `~/a, ~/b` or `C:\a;D:\b`, which would pass for one folder that does not exist yet.
fn holds_second_path(text: &str) -> bool {
    text.split([',', ';', '，', '；', '、']).skip(1).any(|rest| {
        let is_drive = matches!(rest.trim_start().as_bytes(), [_, b':', b'/' | b'\\', ..]);
        is_drive || rest.trim_start().starts_with("~/") || rest.starts_with(" /")
    })
}

/// Windows' "Copy as path" adds quotes, and so do people whose path has a space.
fn unquote(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

fn expand_home(path: &str, home: &str) -> String {
    (HOME_SPELLINGS.iter().filter_map(|spelling| path.strip_prefix(spelling)))
        .find(|rest| !home.is_empty() && (rest.is_empty() || rest.starts_with('/')))
        .map_or_else(|| path.to_owned(), |rest| format!("{home}{rest}"))
}

fn split_unix_root(path: &str) -> Result<(String, &str), Cause> {
    match path.strip_prefix('/') {
        Some(rest) => Ok(("/".to_owned(), rest)),
        None if split_windows_root(&path.replace('\\', "/")).is_ok() => Err(Cause::WindowsPath),
        None => Err(Cause::RelativePath),
    }
}

fn split_windows_root(path: &str) -> Result<(String, &str), Cause> {
    if let Some(share) = path.strip_prefix("//?/UNC/") {
        return Ok(("//".to_owned(), share));
    }
    let path = path.strip_prefix("//?/").unwrap_or(path);
    match (path.strip_prefix("//"), path.split_once(":/")) {
        (Some(share), _) if share.trim_matches('/').contains('/') && !share.starts_with("./") => {
            Ok(("//".to_owned(), share))
        }
        (None, Some((drive, rest))) if matches!(drive.as_bytes(), [letter] if letter.is_ascii_alphabetic()) => {
            Ok((format!("{}:/", drive.to_ascii_uppercase()), rest))
        }
        _ => Err(Cause::RelativePath),
    }
}
