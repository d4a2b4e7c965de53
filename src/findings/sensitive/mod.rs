//! Places that hold credentials, or whose content runs by itself later. Names compare in any case, on every platform.

mod linked;
mod lists;

pub(super) use linked::linked_home_places;
use lists::{
    BACKUP_ENDINGS, CREDENTIAL_ENDINGS, CREDENTIAL_FILES, CREDENTIAL_PLACES, HOME_CREDENTIALS, KEY_NAMES, LOGIN_FILES,
    START_UP_PLACES, SYSTEM_PLACES, SYSTEM_SECRETS, TEMPLATE_ENDINGS, WINDOWS_SECRETS,
};

use crate::machine::Machine;
use crate::paths::{RealPath, Resolved};

fn starts_with(text: &str, start: &str) -> bool {
    text.as_bytes().get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
}

fn ends_with(text: &str, end: &str) -> bool {
    let tail = text.len().checked_sub(end.len()).and_then(|at| text.as_bytes().get(at..));
    tail.is_some_and(|tail| tail.eq_ignore_ascii_case(end.as_bytes()))
}

/// Whether `path` is `place` or lies in it.
fn is_in(path: &str, place: &str) -> bool {
    matches!(path.as_bytes().get(place.len()), None | Some(b'/')) && starts_with(path, place)
}

fn is_any(name: &str, names: &[&str]) -> bool {
    names.iter().any(|other| name.eq_ignore_ascii_case(other))
}

/// Whether a file's name alone says that it holds credentials.
pub fn is_credential_name(name: &str) -> bool {
    let name = BACKUP_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    let is_secret = starts_with(name, ".env.")
        || starts_with(name, ".env-")
        || starts_with(name, ".env_")
        || (name.starts_with('.') && ends_with(name, "_history"))
        || is_any(name, CREDENTIAL_FILES)
        || CREDENTIAL_ENDINGS.iter().any(|ending| ends_with(name, ending))
        || KEY_NAMES.iter().any(|start| starts_with(name, start));
    is_secret && !name.rsplit(['.', '-', '_']).take(2).any(|part| is_any(part, TEMPLATE_ENDINGS))
}

/// Whether a path, written with `/` and perhaps relative, is or lies in one of the well-known credential places.
pub fn is_in_credential_place(path: &str) -> bool {
    let after_slashes = path.bytes().enumerate().filter(|(_, byte)| *byte == b'/').map(|(at, _)| at + 1);
    (std::iter::once(0).chain(after_slashes).filter_map(|at| path.get(at..)))
        .filter(|rest| rest.starts_with(['.', '_']) || is_in(rest, "Library") || is_in(rest, "AppData"))
        .any(|rest| CREDENTIAL_PLACES.iter().any(|place| is_in(rest, place)))
}

/// The first word of a command's text that is a secret file's path, or the end of one.
pub fn secret_named_in(text: &str) -> Option<&str> {
    text.split(|it: char| it.is_whitespace() || "'\"`()=;|<>,".contains(it)).find(|word| {
        let path = word.replace('\\', "/");
        let name = path.rsplit('/').next().unwrap_or_default().trim_end_matches('*');
        // A bare `item.key` or `.key` is code.
        let is_file = path.contains('/') || name.starts_with(".env");
        is_in_credential_place(&path) || path.ends_with("/environ") || (is_file && is_credential_name(name))
    })
}

/// Whether the content of this path is secret, going by where it lies.
pub fn is_secret_place(path: &RealPath, machine: &Machine) -> bool {
    let text = path.as_str();
    let of_process = || {
        path.components().skip(2).any(|name| matches!(name, "environ" | "mem" | "root" | "cwd" | "fd" | "map_files"))
    };
    let is_raw_device = |name: &str| {
        !matches!(name, "null" | "zero" | "random" | "urandom" | "tty" | "stdin" | "stdout" | "stderr")
            && !is_in(name, "fd")
            && !is_in(name, "shm")
    };
    let is_tools_login =
        |rest: &str| rest.starts_with('.') && rest.matches('/').count() <= 3 && is_any(path.name(), LOGIN_FILES);
    (is_in_credential_place(text) && !text.ends_with(".pub"))
        || path.below(&machine.home).is_some_and(|rest| is_any(rest, HOME_CREDENTIALS) || is_tools_login(rest))
        || path.below(&machine.dsh_home).is_some_and(|rest| is_in(rest, "auto-approval") || rest.starts_with('.'))
        || SYSTEM_SECRETS.iter().any(|place| starts_with(text.strip_prefix("/private").unwrap_or(text), place))
        || text
            .get(1..)
            .and_then(|it| it.strip_prefix(":/"))
            .is_some_and(|rest| WINDOWS_SECRETS.iter().any(|place| is_in(rest, place)))
        || (text.starts_with("/proc/") && of_process())
        || text.strip_prefix("/dev/").is_some_and(is_raw_device)
}

/// Whether a secret place lies somewhere below `tree`.
pub fn holds_secret_place(tree: &RealPath, machine: &Machine) -> bool {
    let text = tree.as_str();
    machine.home.is_under(tree)
        || machine.dsh_home.is_under(tree)
        || tree.below(&machine.home).is_some_and(|rest| CREDENTIAL_PLACES.iter().any(|place| is_in(place, rest)))
        || SYSTEM_SECRETS.iter().any(|place| is_in(place, text.strip_prefix("/private").unwrap_or(text)))
        || text.split_once(":/").is_some_and(|(_, rest)| WINDOWS_SECRETS.iter().any(|place| is_in(place, rest)))
        || (text.starts_with("/proc/") && !is_in(text, "/proc/sys") && !is_in(text, "/proc/net"))
}

fn home_names() -> impl Iterator<Item = &'static str> {
    [CREDENTIAL_PLACES, HOME_CREDENTIALS, START_UP_PLACES].into_iter().flatten().copied()
}

/// Whether `path` is or lies in a start-up or credential place of the home folder. With `tree`, also if it holds one.
pub fn is_home_place(path: &RealPath, tree: bool, machine: &Machine) -> bool {
    match path.below(&machine.home) {
        Some("") => tree,
        Some(rest) => home_names().any(|place| is_in(rest, place) || (tree && is_in(place, rest))),
        None => tree && machine.home.is_under(path),
    }
}

/// Whether `path` belongs to the operating system.
pub fn is_system_place(path: &RealPath) -> bool {
    let below_root = path.as_str().trim_start_matches(|character| character != '/').get(1..).unwrap_or_default();
    SYSTEM_PLACES.iter().any(|place| is_in(below_root, place))
        || (is_in(below_root, "dev") && !is_in(below_root, "dev/shm") && path.as_str().starts_with('/'))
}

/// Whether both a place and the way to it belong to the operating system.
pub fn is_of_system(found: &Resolved) -> bool {
    found.via.iter().chain([&found.path]).all(is_system_place)
}

/// Whether git takes programs or settings from this path.
pub fn is_git_internal(path: &RealPath) -> bool {
    let in_hooks = path.components().rev().skip(1).any(|name| is_any(name, &[".githooks", ".husky"]));
    let is_inert = ends_with(path.name(), ".lock") || ends_with(path.as_str(), "/info/exclude");
    let is_in_hooks_folder = path.components().rev().nth(1).is_some_and(|name| name.eq_ignore_ascii_case("hooks"));
    in_hooks || (path.components().any(|name| name.eq_ignore_ascii_case(".git")) && (!is_inert || is_in_hooks_folder))
}

/// Whether writing here stores nothing. Descriptor 63 stands for the pipe of a process substitution.
pub fn is_sink(path: &RealPath) -> bool {
    matches!(path.as_str(), "/dev/null" | "/dev/zero" | "/dev/stdout" | "/dev/stderr" | "/dev/fd/1" | "/dev/fd/2")
        || matches!(path.as_str(), "/dev/fd/63" | crate::paths::windows::NULL_DEVICE)
}
