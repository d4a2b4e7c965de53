//! sed's `-i`, which makes backups and which GNU and BSD read differently.

use crate::effects::{Access, Analysis, Cause, Kind};
use crate::paths::{Entry as DiskEntry, Last, Platform};
use crate::programs::Invocation;
use crate::programs::schema::{Entry, Role};
use crate::shell::{Command, Stream, Word};

pub(super) fn run(program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    if analysis.machine.platform == Platform::MacOs && program == "sed" {
        // BSD sed takes no flag after the script, so a later `-e` does not make the script a file.
        let is_script_flag =
            |word: &Word| is_cluster(word, 'e') || is_cluster(word, 'f') || word.prefix().starts_with("--");
        let mut from_script = command.arguments().iter().take_while(|word| !is_cluster(word, 'e'));
        if from_script.any(|word| word.prefix().starts_with(|first| first != '-' && first != '.'))
            && command.arguments().iter().any(is_script_flag)
        {
            analysis.concern(Kind::Opaque, Cause::UnlistedArgument, "sed -e");
        }
        if let Some((bsd, is_only_reading)) = as_bsd(command, analysis) {
            apply(program, entry, &bsd, analysis);
            if is_only_reading {
                return Stream::Unknown;
            }
        }
    }
    apply(program, entry, command, analysis)
}

/// Whether the word is a run of short flags that includes this one.
fn is_cluster(word: &Word, flag: char) -> bool {
    let letters = word.prefix().strip_prefix('-').unwrap_or_default();
    letters.trim_start_matches(['E', 'n', 'r', 'u', 's', 'z']).starts_with(flag)
}

/// BSD's `-i` takes the next word as its suffix. Returns the command as GNU would spell that, and whether GNU sed,
/// which may be the one on PATH, would change nothing else.
fn as_bsd(command: &Command, analysis: &Analysis) -> Option<(Command, bool)> {
    let at = command.words.iter().position(|word| is_cluster(word, 'i') && word.prefix().ends_with('i'))?;
    let (before, [flag, suffix, after @ ..]) = command.words.split_at(at) else { return None };
    let joined = format!("{}{}", flag.prefix(), suffix.prefix());
    let joined = if suffix.text().is_some() { Word::Known(joined) } else { Word::One { prefix: joined } };
    let is_missing = |word: &Word| {
        let found = word.text().map(|path| analysis.machine.resolver().resolve(command.cwd(), path, Last::Keep));
        matches!(found, Some(Ok(found)) if found.entry == DiskEntry::Missing && !analysis.may_have_changed(&found.path))
    };
    // GNU takes the suffix for the script, and the script for a file.
    let is_only_reading = suffix.text().is_some_and(|suffix| suffix.is_empty() || suffix.starts_with('.'))
        && after.iter().find(|word| !word.prefix().starts_with('-')).is_some_and(is_missing);
    Some((command.child([before, &[joined], after].concat()), is_only_reading))
}

fn apply(program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    let call = Invocation::new(program, entry, command, analysis);
    let output = call.apply(analysis);
    for suffix in call.reading.values(&["-i", "--in-place"]) {
        // GNU puts the file's name in the place of `*`, so the backup may go anywhere.
        let Some(suffix) = suffix.text().filter(|suffix| !suffix.contains(['/', '*'])) else {
            analysis.concern(Kind::Opaque, Cause::UnlistedArgument, &format!("{program} -i{suffix}"));
            continue;
        };
        let files = call
            .reading
            .bindings()
            .into_iter()
            .filter(|(slot, _)| slot.is_some_and(|slot| slot.value == Some(Role::Read)));
        for backup in files.filter_map(|(_, file)| Some(Word::Known(format!("{}{suffix}", file.text()?)))) {
            analysis.access(Access::Replace, &backup, call.cwd());
            analysis.access(Access::Write, &backup, call.cwd());
        }
    }
    output
}
