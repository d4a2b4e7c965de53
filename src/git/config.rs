//! Reads git's configuration files, with all that they include.

use super::Repository;
use crate::machine::Machine;
use crate::paths::{Entry, Last, Platform, RealPath};

const MAX_FILE_BYTES: u64 = 1 << 18;
const MAX_FILES: usize = 32;
/// A user name this long is a token.
const MIN_TOKEN_CHARS: usize = 24;
const PARSED_BYTES_PER_UNIT: usize = 8;

/// Where the usual builds of git keep the system's file.
fn system_files(platform: Platform) -> &'static [&'static str] {
    match platform {
        Platform::Linux => &["/etc/gitconfig"],
        Platform::MacOs => &["/etc/gitconfig", "/usr/local/etc/gitconfig", "/opt/homebrew/etc/gitconfig"],
        Platform::Windows => &["C:/Program Files/Git/etc/gitconfig", "C:/ProgramData/Git/config"],
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// `section.subsection.name`, in lower case.
    pub key: String,
    pub value: String,
    /// It comes from the repository or the command line, which the agent can write.
    pub is_local: bool,
    /// The file that holds it, if another file included that one.
    pub included: Option<RealPath>,
}

impl Setting {
    /// Whether its value holds a password or token, as an address with a login does.
    pub fn is_secret(&self) -> bool {
        let login = |text: &str| {
            let authority = text.split_once("://")?.1.split('/').next()?;
            authority.rsplit_once('@').map(|(login, _)| login.contains(':') || login.len() >= MIN_TOKEN_CHARS)
        };
        Self::is_secret_key(&self.key) || [&self.key, &self.value].into_iter().any(|text| login(text) == Some(true))
    }

    pub fn is_secret_key(key: &str) -> bool {
        let key = key.to_lowercase();
        // What a branch, remote or submodule is called says nothing of its settings.
        let is_named = ["branch.", "remote.", "submodule."].iter().any(|section| key.starts_with(section));
        let telling = key.rsplit('.').next().filter(|_| is_named).unwrap_or(&key);
        ["token", "password", "extraheader"].iter().any(|word| telling.contains(word))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// In git's order: a later one overrides an earlier.
    pub settings: Vec<Setting>,
    /// Every file that was looked for.
    pub files: Vec<RealPath>,
    /// A file that exists and could not be understood, and so may say anything.
    pub unreadable: Option<String>,
}

impl Config {
    /// The system's and the user's settings.
    pub fn of_user(machine: &Machine) -> Self {
        let mut config = Self::default();
        for path in system_files(machine.platform) {
            config.read(None, path, false, machine);
        }
        let xdg = machine.variable("XDG_CONFIG_HOME").filter(|folder| !folder.is_empty()).unwrap_or(".config");
        config.read(Some(&machine.home), &format!("{xdg}/git/config"), false, machine);
        config.read(Some(&machine.home), ".gitconfig", false, machine);
        // Git for Windows prefers HOME to the profile folder.
        if let Some(home) = machine.variable("HOME").filter(|_| machine.platform == Platform::Windows) {
            config.read(Some(&machine.home), &format!("{home}/.gitconfig"), false, machine);
        }
        config
    }

    pub fn add_repository(&mut self, repository: &Repository, machine: &Machine) {
        self.read(Some(&repository.common_folder), "config", true, machine);
        if self.last("extensions.worktreeconfig").is_some() {
            self.read(Some(&repository.git_folder), "config.worktree", true, machine);
        }
    }

    pub fn last(&self, key: &str) -> Option<&str> {
        self.settings.iter().rev().find(|setting| setting.key == key).map(|setting| setting.value.as_str())
    }

    fn read(&mut self, base: Option<&RealPath>, path: &str, is_local: bool, machine: &Machine) {
        if self.try_read(base, path, is_local, machine).is_none() {
            self.unreadable.get_or_insert_with(|| path.to_owned());
        }
    }

    fn try_read(&mut self, base: Option<&RealPath>, path: &str, is_local: bool, machine: &Machine) -> Option<()> {
        (self.files.len() < MAX_FILES).then_some(())?;
        let found = machine.resolver().resolve(base, path, Last::Follow).ok()?;
        self.files.push(found.path.clone());
        if found.entry == Entry::Missing {
            return Some(());
        }
        let bytes = machine.disk.read(found.path.as_str(), MAX_FILE_BYTES)?;
        machine.disk.spend(bytes.len() / PARSED_BYTES_PER_UNIT).then_some(())?;
        let file =
            gix_config::File::from_bytes_no_includes(&bytes, gix_config::file::Metadata::api(), Default::default())
                .ok()?;
        // An include is relative to the file as it was named, not to the target of a link.
        let folder = machine.resolver().resolve(base, path, Last::Keep).ok()?.path.parent();
        for section in file.sections() {
            let header = section.header();
            let subsection = header.subsection_name().map(|name| format!("{name}.")).unwrap_or_default();
            for (name, value) in section.body() {
                let key = format!("{}.{subsection}{name}", header.name()).to_lowercase();
                let value = String::from_utf8(value.into()).ok()?;
                // Conditions are not weighed: what any of them would include counts.
                if key == "include.path" || (key.starts_with("includeif.") && key.ends_with(".path")) {
                    let (settings, files) = (self.settings.len(), self.files.len());
                    self.read(folder.as_ref(), &expand_home(&value, machine)?, is_local, machine);
                    for setting in self.settings.iter_mut().skip(settings).filter(|it| it.included.is_none()) {
                        setting.included = self.files.get(files).cloned();
                    }
                }
                self.settings.push(Setting { key, value, is_local, included: None });
            }
        }
        Some(())
    }
}

/// Whether a file is one of git's configuration files, or a `.git` folder with one, and holds a password or token.
pub fn holds_secret_setting(path: &RealPath, machine: &Machine) -> bool {
    let is_named = |name: &str| path.name().eq_ignore_ascii_case(name);
    let is_of_git = |name: &str| name.eq_ignore_ascii_case(".git") || name == "git" || name.ends_with(".git");
    let file = if is_named(".git") {
        "config"
    } else if is_named(".gitconfig")
        || ((is_named("config") || is_named("config.worktree")) && path.components().any(is_of_git))
    {
        path.as_str()
    } else {
        return false;
    };
    let mut config = Config::default();
    config.read(Some(path), file, true, machine);
    config.settings.iter().any(|setting| setting.included.is_none() && setting.is_secret())
}

/// A path setting as git reads it. `None` for the forms that name another user's home or git's own prefix.
pub fn expand_home(path: &str, machine: &Machine) -> Option<String> {
    match path.strip_prefix("~/") {
        Some(rest) => Some(machine.home.join(rest)),
        None => (!path.starts_with(['~', '%', ':'])).then(|| path.to_owned()),
    }
}
