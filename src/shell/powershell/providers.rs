//! What a path means to a cmdlet: a file, a wildcard's matches, or an item of another provider.

use super::Shell;
use super::state::Slot;
use super::value::{Found, Value};
use super::variables::is_among;
use crate::effects::{Access, Cause, Kind, What};
use crate::paths::{is_pattern, windows};
use crate::programs::scan_argument;
use crate::shell::Word;

/// Registry keys, below the hive and in lower case, that describe the machine and hold nothing private.
const PUBLIC_KEYS: &[&str] = &[
    "software/microsoft/windows/currentversion/uninstall",
    "software/wow6432node/microsoft/windows/currentversion/uninstall",
    "software/microsoft/windows/currentversion/app paths",
    "software/microsoft/net framework setup",
    "system/currentcontrolset/control/filesystem",
    "system/currentcontrolset/control/nls",
];
const SECRET_KEYS: &str = "environment sam security winlogon lsa putty simontatham credentials";

/// Where one path leads.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Files(Found),
    Environment(String),
    Registry(String),
    /// Certificates and remoting settings.
    System,
    /// Variables, functions, aliases, and drives that we do not know.
    Other,
    /// Not known, apart from how it starts.
    Unknown(String),
}

pub fn has_wildcard(path: &str) -> bool {
    path.contains(['*', '?', '['])
}

/// Text as a pattern that matches only itself.
pub fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace('[', r"\[").replace('*', r"\*").replace('?', r"\?")
}

fn unescaped(pattern: &str) -> String {
    pattern.replace('\\', "")
}

/// A pattern for `Analysis::glob` that matches at least what the wildcard does.
pub fn pattern(wildcard: &str) -> String {
    let (mut pattern, mut characters) = (String::new(), wildcard.chars());
    while let Some(next) = characters.next() {
        match next {
            '`' => pattern.push_str(&escaped(&characters.next().unwrap_or('`').to_string())),
            // A class stands for one character, and its first `]` may be a member.
            '[' if characters.next().and_then(|_| characters.find(|inner| *inner == ']')).is_some() => {
                pattern.push_str("[!\x01]")
            }
            '[' => pattern.push('*'),
            _ => pattern.push(next),
        }
    }
    pattern
}

/// Drops `.` and `..` as text, as PowerShell and .NET do on every platform. `path` is absolute.
pub fn normalised(path: &str, is_windows: bool) -> String {
    let (root, rest) =
        path.split_at_checked(if is_windows { windows::root_length(path) } else { 1 }).unwrap_or((path, ""));
    let mut names = Vec::new();
    for name in rest.split('/') {
        match name {
            "" | "." => {}
            ".." => _ = names.pop(),
            _ => names.push(name),
        }
    }
    format!("{}/{}", root.trim_end_matches('/'), names.join("/"))
}

/// The provider or drive that a path names, unless that is a drive letter, and the rest of the path.
fn drive(path: &str, is_windows: bool) -> Option<(&str, &str)> {
    if let Some((provider, rest)) = path.split_once("::").filter(|(provider, _)| !provider.contains(':')) {
        return Some((provider.rsplit('/').next().unwrap_or_default(), rest));
    }
    path.split_once(':').filter(|(name, _)| !(name.contains('/') || is_windows && name.len() == 1))
}

impl Shell<'_, '_> {
    /// Where the paths in `value` lead from the current location.
    pub(super) fn targets(&self, value: &Value, is_literal: bool) -> Vec<Target> {
        self.targets_from(self.session.state.get(&Slot::Location), value, is_literal)
    }

    /// The same for a path that is created. Whether a wildcard in it counts depends on the cmdlet and the version.
    pub(super) fn new_targets(&self, value: &Value) -> Vec<Target> {
        let mut targets = self.targets(value, false);
        let literal = self.targets(value, true);
        targets.retain(|target| !literal.contains(target));
        [literal, targets].concat()
    }

    fn targets_from(&self, location: Option<&Value>, value: &Value, is_literal: bool) -> Vec<Target> {
        let mut targets = Vec::new();
        let locations = location.map(Value::leaves).unwrap_or_default();
        let bases = || locations.iter().map(|it| if let Value::Text(path) = it { Some(path.as_str()) } else { None });
        for leaf in value.leaves() {
            match (leaf, leaf.text()) {
                (Value::Items(found) | Value::Paths(found), _) => {
                    targets.push(Target::Files(found.clone()));
                    if let (Found::At(path), false) = (found, is_literal) {
                        targets.extend(self.text_targets(None, path, false));
                    }
                }
                (Value::Partial(start), _) => targets.push(Target::Unknown(start.clone())),
                (_, Some(path)) if path.is_empty() => {}
                (_, Some(path)) => targets.extend(bases().flat_map(|base| self.text_targets(base, &path, is_literal))),
                (_, None) => targets.push(Target::Unknown(String::new())),
            }
        }
        targets.into_iter().fold(Vec::new(), |mut distinct, target| {
            if !distinct.contains(&target) {
                distinct.push(target);
            }
            distinct
        })
    }

    fn text_targets(&self, base: Option<&str>, path: &str, is_literal: bool) -> Vec<Target> {
        if self.is_windows() && path.eq_ignore_ascii_case("nul") {
            return vec![Target::Files(Found::At(windows::NULL_DEVICE.to_owned()))];
        }
        let slashed = path.replace('\\', "/");
        let (base, path) = match drive(&slashed, self.is_windows()) {
            None => (base, slashed.as_str()),
            Some((name, rest)) if is_among("FileSystem", name) => (None, rest),
            Some((name, rest)) if is_among("Env Environment", name) => {
                return vec![Target::Environment(rest.trim_start_matches('/').to_owned())];
            }
            Some((name, rest)) if is_among("HKCU HKLM HKCR HKU Registry", name) => {
                let key = if is_among("Registry", name) { rest.split_once('/').unwrap_or_default().1 } else { rest };
                return vec![Target::Registry(key.trim_start_matches('/').to_lowercase())];
            }
            Some((name, _)) if is_among("Cert Certificate WSMan", name) => return vec![Target::System],
            Some(_) => return vec![Target::Other],
        };
        let Some((base, rest)) = self.anchor(base, path).filter(|_| !path.contains("``")) else {
            return vec![Target::Unknown(String::new())];
        };
        let whole = |base: &str, rest: &str| normalised(&format!("{base}{rest}"), self.is_windows());
        let at = |rest: &str| Target::Files(Found::At(whole(&base, rest)));
        let matching = |base: &str| Target::Files(Found::Matching(whole(base, &pattern(rest))));
        let mut targets = Vec::new();
        if is_literal || !rest.contains(['*', '?']) {
            targets.push(at(rest));
        }
        // Some cmdlets match a literal path once more, if a file really has such a name.
        if !is_literal || rest.contains(['*', '?']) {
            // Some cmdlets take the escapes off and then expand what is left.
            if rest.contains('`') {
                let bare = rest.replace('`', "");
                targets.extend([at(&bare), Target::Files(Found::Matching(whole(&escaped(&base), &pattern(&bare))))]);
            }
            targets.extend(has_wildcard(rest).then(|| matching(&escaped(&base))));
            // Some cmdlets take the brackets in the location's own name for a wildcard.
            targets.extend(base.contains('[').then(|| matching(&pattern(&base))));
        }
        targets
    }

    /// Splits a path, written with `/`, into the start that PowerShell supplies and the rest.
    pub(super) fn anchor<'p>(&self, base: Option<&str>, path: &'p str) -> Option<(String, &'p str)> {
        if let Some(rest) = path.strip_prefix('~') {
            return self.home().filter(|_| rest.is_empty() || rest.starts_with('/')).map(|home| (home, rest));
        }
        if !self.is_windows() {
            return Some((if path.starts_with('/') { String::new() } else { format!("{}/", base?) }, path));
        }
        if path.starts_with("//?") || path.starts_with("//.") {
            // Whatever follows is not normalised, and `?` is no wildcard.
            let rest = path.get(4..).filter(|rest| rest.split('/').all(|name| name != "." && name != ".."))?;
            return match rest.split_at_checked(3)? {
                (unc, share) if unc.eq_ignore_ascii_case("unc") => Some(("/".to_owned(), share)),
                _ => windows::is_absolute(rest).then(|| (String::new(), rest)),
            };
        }
        let base = match path.as_bytes() {
            _ if windows::is_absolute(path) => String::new(),
            // Each drive has a location of its own.
            [_, b':', ..] => return None,
            [b'/', ..] => base?.get(..windows::root_length(base?))?.trim_end_matches('/').to_owned(),
            _ => format!("{}/", base?.trim_end_matches('/')),
        };
        Some((base, path))
    }

    /// The words that stand for found files.
    pub(super) fn expand(&mut self, found: &Found) -> Vec<Word> {
        match found {
            Found::At(path) => vec![Word::Known(path.clone())],
            Found::Under(root, names) => vec![Word::Under { roots: vec![root.clone()], names: names.clone() }],
            Found::Anywhere => vec![Word::UNKNOWN],
            Found::Matching(pattern) => match self.matches(pattern) {
                // The pattern itself keeps a removal from passing for harmless because nothing matches yet.
                Some(matches) if matches.is_empty() && pattern.contains(['*', '?']) => {
                    vec![Word::Match(unescaped(pattern))]
                }
                Some(matches) => matches.into_iter().map(Word::Match).collect(),
                None => vec![Word::UNKNOWN],
            },
        }
    }

    /// A plain last name counts in each matching folder, since the cmdlet may be about to create it there.
    fn matches(&mut self, pattern: &str) -> Option<Vec<String>> {
        let mut matches = self.analysis.glob(pattern, None, true)?;
        if let Some((above, name)) = pattern.rsplit_once('/').filter(|(_, name)| !is_pattern(name)) {
            let folders = self.analysis.glob(above, None, true)?;
            let within = folders.iter().filter(|folder| self.analysis.may_be_folder(folder));
            matches.extend(within.map(|folder| format!("{folder}/{}", unescaped(name))));
            matches.sort_unstable();
            matches.dedup();
        }
        Some(matches)
    }

    /// The words for the files among `targets`. Any other target is recorded as used in the given way.
    pub(super) fn file_words(&mut self, targets: &[Target], changes: bool) -> Vec<Word> {
        let mut words = Vec::new();
        for target in targets {
            match target {
                Target::Files(found) => words.extend(self.expand(found)),
                Target::Unknown(start) if drive(&start.replace('\\', "/"), self.is_windows()).is_some() => {
                    let start = self.text_targets(None, start, true);
                    self.file_words(&start, changes);
                    words.push(Word::UNKNOWN);
                }
                Target::Unknown(start) => {
                    let slashed = start.replace('\\', "/");
                    let prefix = self.anchor(None, &slashed).map(|(base, rest)| base + rest);
                    words.push(Word::One { prefix: prefix.unwrap_or(slashed) });
                }
                _ if changes => self.change_item(target),
                _ => self.read_item(target),
            }
        }
        words
    }

    fn change_item(&mut self, target: &Target) {
        match target {
            Target::Environment(name) if !has_wildcard(name) && !name.is_empty() => {
                self.set_environment(name, &Value::Data)
            }
            Target::Registry(key) => self.analysis.concern(Kind::System, Cause::SystemPlace, &key.replace('/', "\\")),
            Target::System => self.analysis.concern(Kind::System, Cause::SystemPlace, "Cert: WSMan:"),
            _ => self.analysis.unknown_word(&Word::UNKNOWN),
        }
    }

    pub(super) fn read_item(&mut self, target: &Target) {
        match target {
            Target::Files(_) | Target::Environment(_) | Target::Unknown(_) => {}
            Target::Registry(key) if key.split('/').any(|name| is_among(SECRET_KEYS, name)) => {
                self.analysis.concern(Kind::Secret, Cause::Credentials, &key.replace('/', "\\"));
            }
            Target::Registry(key)
                if !key.contains("..") && PUBLIC_KEYS.iter().any(|public| key.starts_with(public)) =>
            {
                self.analysis.record(What::Inspect);
            }
            Target::Registry(_) | Target::System | Target::Other => self.analysis.unknown_word(&Word::UNKNOWN),
        }
    }

    pub(super) fn use_targets(&mut self, access: Access, targets: &[Target]) {
        for word in self.file_words(targets, access.changes()) {
            self.analysis.access(access, &word, None);
        }
    }

    pub(super) fn use_paths(&mut self, access: Access, value: &Value, is_literal: bool) {
        let value = self.as_arguments(value);
        let targets =
            if access.changes() && !is_literal { self.new_targets(&value) } else { self.targets(&value, is_literal) };
        self.use_targets(access, &targets);
    }

    pub(super) fn use_paths_from(&mut self, location: Option<&Value>, access: Access, value: &Value) {
        let targets = self.targets_from(location, &self.as_arguments(value), false);
        self.use_targets(access, &targets);
    }

    /// Given as an argument, a file object becomes text. In Windows PowerShell that may be its bare name.
    pub(super) fn as_arguments(&self, value: &Value) -> Value {
        let is_listed = |leaf: &&Value| matches!(leaf, Value::Items(Found::Matching(_) | Found::Under(..)));
        if !self.is_windows() || !value.leaves().iter().any(is_listed) {
            return value.clone();
        }
        let here = self.targets(&Value::Text("*".to_owned()), false).into_iter().map(|target| match target {
            Target::Files(found) => Value::Paths(found),
            _ => Value::Data,
        });
        Value::any(here.chain([value.clone()]))
    }

    /// Paths that are only looked at. Looking at another computer's share sends it the user's credentials.
    pub(super) fn look_at(&mut self, targets: &[Target]) {
        for target in targets {
            self.read_item(target);
            match target {
                Target::Files(Found::At(path) | Found::Matching(path)) => self.analysis.look_at(path),
                Target::Unknown(start)
                    if self.is_windows() && start.chars().take(2).all(|c| matches!(c, '/' | '\\')) =>
                {
                    self.analysis.unknown_word(&Word::UNKNOWN);
                }
                _ => {}
            }
        }
    }

    /// Searches values that go to something we cannot follow for paths and addresses that matter.
    pub(super) fn mention(&mut self, value: &Value) {
        let cwd = self.folders().pop().flatten();
        for leaf in value.leaves() {
            match leaf {
                Value::Text(_) | Value::Partial(_) => scan_argument(&leaf.word(), cwd.as_ref(), self.analysis),
                Value::Table(entries) => entries.iter().for_each(|(_, value)| self.mention(value)),
                Value::Items(_) | Value::Paths(_) => self.use_paths(Access::Mention, leaf, true),
                _ => {}
            }
        }
    }
}
