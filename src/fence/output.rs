//! Reads paths out of what a failed command printed. A script can print anything, so these only ever steer a
//! suggestion, or a retry within the trusted areas.

use crate::machine::Machine;
use crate::paths::{Entry, Last, RealPath};

/// Each path is resolved on the disk, so only the last ones of a long output are read.
const MOST_PATHS: usize = 64;

/// What the three runners make a refused write say, in lower case.
const DENIALS: [&str; 7] = [
    "read-only file system",
    "permission denied",
    "operation not permitted",
    "access denied",
    "erofs",
    "eacces",
    "eperm",
];

pub(super) fn tells_of_denial(text: &str) -> bool {
    let text = text.to_lowercase();
    DENIALS.iter().any(|denial| text.contains(denial))
}

/// The paths in `text`, last first. A relative one counts only if it starts with `../`.
pub(super) fn paths(text: &str, workdir: Option<&RealPath>, machine: &Machine) -> Vec<RealPath> {
    let resolve = |written: &str| {
        let written = written.strip_prefix("~/").map_or_else(|| written.to_owned(), |rest| machine.home.join(rest));
        machine.resolver().resolve(workdir, &written, Last::Follow).ok().map(|found| found.path)
    };
    let depth = |path: &RealPath| existing_folder(path, machine).map(|folder| folder.as_str().len());
    (text.lines().rev().flat_map(|line| starts(line).into_iter().rev()).take(MOST_PATHS))
        .filter_map(|rest| {
            // A space may end the path or be part of it. The reading that more of the disk agrees with wins.
            let phrase = rest.split(['\'', '"', '`', '’', ':']).next()?;
            let word = phrase.split([' ', '\t', ',', ';', ')']).next()?.trim_end_matches('.');
            [phrase.trim_end(), word].into_iter().filter_map(resolve).max_by_key(depth)
        })
        .collect()
}

/// The rest of the line, from each place where a path starts.
fn starts(line: &str) -> Vec<&str> {
    let opens = |character: char| character.is_whitespace() || "'\"`‘“(=[".contains(character);
    let after_openers = line.match_indices(opens).filter_map(|(at, opener)| line.get(at + opener.len()..));
    let is_path = |rest: &&str| ["/", "../", "~/"].iter().any(|start| rest.starts_with(start));
    std::iter::once(line).chain(after_openers).filter(is_path).collect()
}

/// The path itself if it is a folder, and otherwise the nearest folder above it that exists.
pub(super) fn existing_folder(path: &RealPath, machine: &Machine) -> Option<RealPath> {
    path.ancestors().find(|folder| machine.disk.entry(folder.as_str()) == Entry::Folder)
}
