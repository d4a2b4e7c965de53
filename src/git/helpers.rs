//! Finds the programs that a repository's configuration and hooks would have git start.

use std::borrow::Cow;

use super::config::expand_home;
use super::{Config, Repository, Setting, Sites};
use crate::machine::Machine;
use crate::paths::{self, Entry, Last, RealPath};

const MAX_HOOKS: usize = 256;
const MAX_NESTED_REPOSITORIES: usize = 64;

/// Settings that name a program, by the kind of work that starts it. A table entry's `starts` lists its kinds.
/// `Agent` marks those that count only where the agent could have set them: a user's own editor or ssh is not a finding.
const HELPERS: &[(&str, SetBy, &[&str])] = &[
    (
        "always",
        SetBy::Anyone,
        &["core.fsmonitor", "core.alternaterefscommand", "core.virtualfilesystem", "hook.*", "trace2.*target"],
    ),
    ("files", SetBy::Anyone, &["filter.*", "lfs.extension.*", "lfs.customtransfer.*", "lfs.standalonetransferagent"]),
    ("diff", SetBy::Anyone, &["diff.external", "diff.*.command", "diff.*.textconv", "log.showsignature"]),
    ("diff", SetBy::Agent, &["gpg.*program", "gpg.*command", "merge.*.driver"]),
    ("merge", SetBy::Anyone, &["merge.*.driver", "merge.verifysignatures", "submodule.*.update"]),
    ("merge", SetBy::Agent, &["pull.twohead", "pull.octopus", "branch.*.mergeoptions"]),
    (
        "commit",
        SetBy::Anyone,
        &["commit.gpgsign", "tag.gpgsign", "tag.forcesignannotated", "trailer.*.cmd", "trailer.*.command"],
    ),
    ("commit", SetBy::Anyone, &["gc.recentobjectshook"]),
    ("commit", SetBy::Agent, &["core.editor", "sequence.editor", "gpg.*program", "gpg.*command"]),
    ("remote", SetBy::Anyone, &["remote.*.uploadpack", "remote.*.vcs", "core.gitproxy", "gc.recentobjectshook"]),
    (
        "remote",
        SetBy::Agent,
        &["core.sshcommand", "core.askpass", "credential.*helper", "protocol.*allow", "http.*cookiefile"],
    ),
    ("remote", SetBy::Agent, &["url.*insteadof"]),
    ("init", SetBy::Anyone, &["init.templatedir"]),
    ("archive", SetBy::Anyone, &["tar.*.command"]),
];
/// Values that start nothing, or only what git's own installers set up.
const INERT_VALUES: &[&str] =
    &["false", "git-lfs clean -- %f", "git-lfs smudge -- %f", "git-lfs filter-process", "astextplain"];
/// Hooks that almost any subcommand can start.
const COMMON_HOOKS: &str = "post-index-change reference-transaction";
/// Settings that can be changed without ever making git start a program or write elsewhere.
const PLAIN_SETTINGS: &str = "user.name user.email user.useconfigonly color.* advice.* column.* i18n.* status.* \
    core.autocrlf core.eol core.safecrlf core.filemode core.ignorecase core.quotepath core.longpaths core.abbrev \
    core.whitespace core.precomposeunicode init.defaultbranch pull.rebase pull.ff merge.ff merge.conflictstyle \
    push.default push.autosetupremote fetch.prune rebase.autostash rebase.autosquash rerere.enabled diff.algorithm \
    diff.renames diff.noprefix log.date log.decorate branch.sort branch.*.merge branch.*.description gc.auto";

#[derive(Clone, Copy, PartialEq, Eq)]
enum SetBy {
    Anyone,
    Agent,
}

fn is_listed<'a>(mut globs: impl Iterator<Item = &'a str>, key: &str) -> bool {
    globs.any(|glob| glob.get(..4) == key.get(..4) && paths::matches(glob, key, false))
}

/// Whether setting `key` to `value` is sure to give git nothing new to run.
pub fn is_plain_setting(key: &str, value: Option<&str>) -> bool {
    let key = key.to_lowercase();
    let switches_off = key == "commit.gpgsign" || key == "tag.gpgsign" || key == "core.fsmonitor";
    is_listed(PLAIN_SETTINGS.split(' '), &key)
        || (switches_off && value == Some("false"))
        || (key == "core.pager" && matches!(value, Some("cat" | "")))
        || (key == "core.editor" && matches!(value, Some("true" | ":")))
}

/// A look at one repository and those nested in it, for one subcommand.
pub struct Survey<'a> {
    pub machine: &'a Machine,
    pub sites: &'a Sites,
    /// The kinds of work that the subcommand does, and the hooks that it runs.
    pub starts: &'a str,
    pub checks_out: bool,
    /// Whether the call itself may have written a path by now.
    pub may_have_changed: &'a dyn Fn(&RealPath) -> bool,
}

impl Survey<'_> {
    /// Names the first helper found. `config` is complete for `repository`.
    pub fn helper(&self, repository: Option<&Repository>, config: &Config) -> Option<String> {
        let found = self.in_config(config, repository).or_else(|| self.hook(repository?, config));
        if found.is_some() || !self.does("files") && !self.does("remote") {
            return found;
        }
        let mut pending = vec![(repository?.clone(), Cow::Borrowed(config))];
        for _ in 0..MAX_NESTED_REPOSITORIES {
            let (outer, config) = pending.pop()?;
            let Some(nested) = self.nested(&outer, &config) else { return Some(outer.git_folder.join("index")) };
            for repository in nested {
                let config = self.sites.config(&repository, self.machine);
                let found = self.in_config(&config, Some(&repository)).or_else(|| self.hook(&repository, &config));
                if found.is_some() {
                    return found;
                }
                pending.push((repository, Cow::Owned(config)));
            }
        }
        Some("submodules".to_owned())
    }

    /// The user's own settings that name a program for this subcommand. They are no finding while they stay the user's.
    pub fn users_helpers<'c>(&self, user: &'c Config) -> impl Iterator<Item = &'c Setting> {
        let is_helper =
            |key: &str| HELPERS.iter().any(|(work, _, globs)| is_listed(globs.iter().copied(), key) && self.does(work));
        user.settings.iter().filter(move |setting| is_helper(&setting.key))
    }

    fn does(&self, work: &str) -> bool {
        work == "always" || self.starts.split_whitespace().any(|name| name == work)
    }

    /// A checkout can bring a new version of any file in the work tree.
    fn is_unsettled(&self, path: &RealPath, repository: Option<&Repository>) -> bool {
        let is_checked_out = |repository: &Repository| {
            repository.work_tree.as_ref().is_some_and(|tree| path.is_under(tree))
                && !path.components().any(|name| name == ".git")
        };
        (self.may_have_changed)(path) || (self.checks_out && repository.is_some_and(is_checked_out))
    }

    fn in_config(&self, config: &Config, repository: Option<&Repository>) -> Option<String> {
        // A partial clone fetches what it lacks, during any subcommand.
        let is_partial =
            config.settings.iter().any(|it| it.key.ends_with(".promisor") || it.key == "extensions.partialclone");
        let is_done = |work: &str| self.does(work) || (work == "remote" && is_partial);
        let starts_program = |Setting { key, value, is_local, .. }: &Setting| {
            let is_helper = |(work, set_by, globs): &(&str, SetBy, &[&str])| {
                (*set_by == SetBy::Anyone || *is_local) && is_listed(globs.iter().copied(), key) && is_done(work)
            };
            let is_inert = || {
                INERT_VALUES.contains(&value.as_str())
                    || key.ends_with(".required")
                    || (key == "core.fsmonitor" && value == "true")
                    || (key == "core.editor" && is_plain_setting(key, Some(value)))
            };
            let is_address = key.ends_with("url") || key.ends_with(".remote");
            (HELPERS.iter().any(is_helper) && !is_inert()) || (is_address && is_done("remote") && names_a_helper(value))
        };
        let changed = config.files.iter().find(|file| self.is_unsettled(file, repository)).map(RealPath::to_string);
        let setting =
            || config.settings.iter().find(|setting| starts_program(setting)).map(|setting| setting.key.clone());
        config.unreadable.clone().or(changed).or_else(setting)
    }

    fn hook(&self, repository: &Repository, config: &Config) -> Option<String> {
        // A conditional include may or may not be in force, so every folder that is named counts.
        let named = config.settings.iter().filter(|setting| setting.key == "core.hookspath");
        let start = repository.work_tree.as_ref().unwrap_or(&repository.git_folder);
        let folders =
            named.map(|setting| (start, setting.value.as_str())).chain([(&repository.common_folder, "hooks")]);
        for (base, path) in folders {
            let resolve = |path: String| self.machine.resolver().resolve(Some(base), &path, Last::Follow).ok();
            let Some(folder) = expand_home(path, self.machine).and_then(resolve) else { return Some(path.to_owned()) };
            let names = self.machine.disk.list(folder.path.as_str(), MAX_HOOKS);
            let Some(names) = names.filter(|_| !self.is_unsettled(&folder.path, Some(repository))) else {
                return Some(folder.path.to_string());
            };
            let runs = |name: &str| {
                let name = name.to_ascii_lowercase();
                let name = name.strip_suffix(".exe").unwrap_or(&name);
                (name.contains('-') && self.does(name)) || COMMON_HOOKS.split(' ').any(|hook| hook == name)
            };
            if let Some(hook) = names.iter().find(|child| !child.name.ends_with(".sample") && runs(&child.name)) {
                return Some(folder.path.join(&hook.name));
            }
        }
        None
    }

    fn nested(&self, outer: &Repository, config: &Config) -> Option<Vec<Repository>> {
        let (disk, path) = (&self.machine.disk, outer.git_folder.join("index"));
        let Some(tree) = outer.work_tree.as_ref().filter(|_| disk.entry(&path) != Entry::Missing) else {
            return Some(Vec::new());
        };
        let hash_bytes = if config.last("extensions.objectformat") == Some("sha256") { 32 } else { 20 };
        let mut nested = Vec::new();
        for link in self.sites.gitlinks(path, hash_bytes, self.machine)?.iter() {
            let folder = self.machine.resolver().resolve(Some(tree), link, Last::Follow).ok()?.path;
            let git = self.machine.resolver().resolve(Some(&folder), ".git", Last::Keep).ok()?;
            if (self.may_have_changed)(&git.path) || nested.len() >= MAX_NESTED_REPOSITORIES {
                return None;
            }
            if git.entry != Entry::Missing {
                nested.extend(Repository::discover(&folder, self.machine));
            }
        }
        Some(nested)
    }
}

/// Whether git would hand this address to a `git-remote-*` program other than its own.
pub fn names_a_helper(address: &str) -> bool {
    let is_own = |(scheme, _): (&str, &str)| matches!(scheme, "https" | "http" | "ssh" | "git" | "file");
    address.contains("::") || !address.split_once("://").is_none_or(is_own)
}
