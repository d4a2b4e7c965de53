//! The subcommands whose effect depends on what an operand turns out to be.

use crate::effects::{Access, Analysis, Cause, Extent, Kind};
use crate::findings::sensitive;
use crate::git::{Config, Repository, Setting, is_plain_setting, names_a_helper};
use crate::paths::{Entry, Last};
use crate::programs::{Invocation, network};
use crate::shell::Word;

pub(super) fn check(call: &Invocation, repository: Option<&Repository>, analysis: &mut Analysis) {
    match call.reading.subcommands.as_slice() {
        ["checkout"] if restores_files(call, repository, analysis) => {
            analysis.concern(Kind::Destroy, Cause::DiscardsWork, &call.name());
        }
        ["restore"] if !call.reading.has(&["-S", "--staged"]) || !call.reading.is_understood() => {
            analysis.concern(Kind::Destroy, Cause::DiscardsWork, &call.name());
        }
        ["config", ..] => configure(call, analysis),
        // git takes only a missing or empty folder, so no link in it can lead elsewhere.
        ["worktree", "add"] => {
            call.reading.operands.iter().take(1).for_each(|tree| analysis.access(Access::Checkout, tree, call.cwd()));
        }
        ["init"] => {
            let folder = call.reading.operands.first().and_then(|word| word.text()).unwrap_or(".");
            analysis.access(Access::GitData, &Word::Known(format!("{folder}/.git")), call.cwd());
        }
        ["fetch" | "pull" | "ls-remote" | "clone"] | ["remote", "add" | "set-url" | "show"] => {
            call.reading.operands.iter().for_each(|word| contact(word, call, analysis));
        }
        ["add" | "stage" | "archive"] => {
            call.reading.operands.iter().for_each(|word| check_pathspec(word.prefix(), analysis));
        }
        _ if super::starts(call).contains("diff") => {
            call.reading.operands.iter().for_each(|word| show(word, call, repository, analysis));
            call.reading.values(&["-L"]).for_each(|range| check_pathspec(range.prefix(), analysis));
        }
        _ => {}
    }
}

/// The subcommands whose effect depends on what the configuration holds.
pub(super) fn check_settings(call: &Invocation, config: &Config, analysis: &mut Analysis) {
    let reading = &call.reading;
    let is_of_remote = |setting: &Setting| setting.key.starts_with("remote.");
    let is_printed = |setting: &Setting| match reading.subcommands.as_slice() {
        ["remote"] => reading.has(&["-v", "--verbose"]) && is_of_remote(setting),
        ["remote", "get-url" | "show"] => is_of_remote(setting),
        ["config", "list"] => true,
        ["config", ..] => {
            reading.has(&["-l", "--list", "--get-regexp"])
                || matches!(reading.operands.as_slice(), [key] if key.prefix().eq_ignore_ascii_case(&setting.key))
        }
        _ => false,
    };
    if config.settings.iter().any(|setting| is_printed(setting) && setting.is_secret()) {
        analysis.concern(Kind::Secret, Cause::Program, &call.name());
    }
    // A mirror's refspec replaces or prunes the local branches.
    let fetches = matches!(reading.subcommands.as_slice(), ["fetch" | "pull"] | ["remote", "update" | "prune"]);
    let reaches_branches = |setting: &Setting| {
        is_of_remote(setting)
            && setting.key.ends_with(".fetch")
            && (setting.value.ends_with(":refs/*") || setting.value.contains(":refs/heads/"))
    };
    let prunes_tags =
        |setting: &Setting| setting.is_local && setting.key.ends_with(".prunetags") && setting.value != "false";
    if (fetches && config.settings.iter().any(|setting| reaches_branches(setting) || prunes_tags(setting)))
        || expires_early(call, config)
    {
        analysis.concern(Kind::Destroy, Cause::DiscardsWork, &call.name());
    }
}

/// Whether a setting that the agent can make has git drop reflogs or unreachable commits, the last copy of lost work.
fn expires_early(call: &Invocation, config: &Config) -> bool {
    let collects = matches!(call.reading.subcommands.as_slice(), ["gc" | "maintenance"]);
    if !collects && !call.reading.entry.starts.contains("pre-auto-gc") {
        return false;
    }
    let is_expiry = |text: &str| {
        let text = text.to_lowercase();
        text.contains("gc.") && text.contains("expire")
    };
    let is_early = |Setting { key, value, is_local, .. }: &Setting| {
        // Other subcommands collect only now and then, so there a period of the user's choosing is no finding.
        let is_soon =
            matches!(value.as_str(), "now" | "all" | "") || (collects && !matches!(value.as_str(), "never" | "false"));
        *is_local && is_soon && is_expiry(key)
    };
    let assigned = call.command.context.env.iter().filter(|it| it.name.starts_with("GIT_CONFIG")).map(|it| &it.value);
    config.settings.iter().any(is_early)
        || call.reading.values(&["--config-env"]).chain(assigned).any(|word| is_expiry(word.prefix()))
}

/// `git checkout NAME` switches branch, unless NAME is a path.
fn restores_files(call: &Invocation, repository: Option<&Repository>, analysis: &Analysis) -> bool {
    let reading = &call.reading;
    if reading.separator.is_some_and(|before| before < reading.operands.len()) || reading.operands.len() > 1 {
        return true;
    }
    let Some(operand) = reading.operands.first().filter(|_| !reading.has(&["-b", "--orphan", "--detach"])) else {
        return false;
    };
    let Some((name, cwd)) = operand.text().zip(call.cwd()) else { return true };
    let entry = |base, path: &str| {
        analysis.machine.resolver().resolve(Some(base), path, Last::Keep).ok().map(|found| found.entry)
    };
    let is_branch = |repository: &Repository| {
        let branch = analysis.machine.disk.entry(&repository.common_folder.join(&format!("refs/heads/{name}")));
        matches!(branch, Entry::File { .. }) && !name.contains("..") && !name.starts_with('.')
    };
    name.contains(['*', '?', '[', ':', '\\'])
        || (entry(cwd, name) != Some(Entry::Missing) && !repository.is_some_and(is_branch))
}

fn configure(call: &Invocation, analysis: &mut Analysis) {
    let reading = &call.reading;
    let reads = matches!(reading.subcommands.get(1), Some(&"get" | &"list"))
        || reading.has(&["--get", "--get-all", "--get-regexp", "--get-urlmatch", "-l", "--list"]);
    let changes =
        reading.subcommands.len() > 1 || reading.operands.len() > 1 || reading.has(&["--unset", "--unset-all"]);
    let key = reading.operands.first().and_then(|word| word.text());
    if reading.is_understood() && (reads || !changes) {
        if key.is_some_and(Setting::is_secret_key) {
            analysis.concern(Kind::Secret, Cause::Program, &call.name());
        }
        return;
    }
    let value = reading.operands.get(1).and_then(|word| word.text());
    if reading.has(&["--global", "--system"]) || !key.is_some_and(|key| is_plain_setting(key, value)) {
        analysis.concern(Kind::System, Cause::Program, &call.name());
    }
    for file in reading.values(&["-f", "--file"]) {
        analysis.access(Access::Write, file, call.cwd());
    }
    if !reading.has(&["--global", "--system", "-f", "--file"]) {
        super::write(false, call.cwd(), analysis);
    }
}

/// An operand of a subcommand that talks to a remote: an address, a remote's name or a refspec.
fn contact(word: &Word, call: &Invocation, analysis: &mut Analysis) {
    let text = word.prefix();
    if names_a_helper(text) {
        let kind = if call.reading.subcommands.first() == Some(&"remote") { Kind::System } else { Kind::Opaque };
        analysis.concern(kind, Cause::GitHelper, text);
    } else if let Some((_, rest)) = text.split_once("://") {
        network::connect(rest.split('/').next().unwrap_or_default(), analysis);
    } else if let Some((_, local)) = text.split_once(':').filter(|(source, _)| !source.contains('@')) {
        let is_forced = text.starts_with('+') || call.reading.has(&["-f", "--force", "-p", "--prune"]);
        if is_forced && !local.starts_with("refs/remotes/") {
            analysis.concern(Kind::Destroy, Cause::DiscardsWork, &call.name());
        }
    }
}

/// An operand of a subcommand that prints the content of files: a revision, a path, or `REVISION:PATH`.
fn show(word: &Word, call: &Invocation, repository: Option<&Repository>, analysis: &mut Analysis) {
    let Some(text) = word.text() else { return analysis.unknown_word(word) };
    let platform = analysis.machine.platform;
    let is_separator = |character| platform.is_separator(character);
    let leaves_tree = platform.is_absolute(text)
        || text.starts_with(is_separator)
        || text.split(is_separator).any(|name| name == "..");
    if leaves_tree || call.reading.has(&["--no-index"]) || (repository.is_none() && !text.contains(':')) {
        return analysis.access(Access::Read(Extent::Tree), word, call.cwd());
    }
    let is_pattern = call.reading.subcommands == ["grep"]
        && call.reading.operands.first() == Some(&word)
        && !call.reading.has(&["-e"]);
    if !is_pattern {
        check_pathspec(text, analysis);
    }
}

fn check_pathspec(text: &str, analysis: &mut Analysis) {
    let name = text.rsplit([':', '/', '\\']).next().unwrap_or_default().trim_end_matches('*');
    let is_excluded = text.starts_with(":!") || text.starts_with(":^") || text.starts_with(":(exclude");
    if !is_excluded && (sensitive::is_credential_name(name) || sensitive::is_in_credential_place(text)) {
        analysis.concern(Kind::Secret, Cause::Credentials, text);
    }
}
