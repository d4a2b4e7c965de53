//! Places that hold credentials, or whose content runs by itself later. Names compare in any case, on every platform.

use crate::machine::Machine;
use crate::paths::{RealPath, Resolved};

const MAX_HOME_NAMES: usize = 500;

/// Files and folders of credentials that belong in a home folder. They count wherever they are found.
const CREDENTIAL_PLACES: &[&str] = &[
    ".ssh",
    ".aws",
    ".azure",
    ".gnupg",
    ".kube",
    ".oci",
    ".password-store",
    ".netrc",
    "_netrc",
    ".git-credentials",
    ".pgpass",
    ".my.cnf",
    ".mylogin.cnf",
    ".pypirc",
    ".vault-token",
    ".s3cfg",
    ".boto",
    ".mozilla",
    ".terraformrc",
    ".databrickscfg",
    ".claude.json",
    ".docker/config.json",
    ".cargo/credentials",
    ".cargo/credentials.toml",
    ".gem/credentials",
    ".m2/settings.xml",
    ".m2/settings-security.xml",
    ".gradle/gradle.properties",
    ".nuget/NuGet",
    ".terraform.d/credentials.tfrc.json",
    ".pulumi/credentials.json",
    ".composer/auth.json",
    ".codex/auth.json",
    ".gemini/oauth_creds.json",
    ".fly/config.yml",
    ".kaggle/kaggle.json",
    ".cache/huggingface/token",
    ".cache/huggingface/stored_tokens",
    ".huggingface/token",
    ".config/gh",
    ".config/glab-cli",
    ".config/hub",
    ".config/gcloud",
    ".config/doctl",
    ".config/op",
    ".config/rclone",
    ".config/sops",
    ".config/netlify",
    ".config/.wrangler",
    ".config/github-copilot",
    ".config/git/credentials",
    ".config/containers/auth.json",
    ".config/google-chrome",
    ".config/chromium",
    ".config/BraveSoftware",
    ".config/microsoft-edge",
    ".local/share/keyrings",
    ".local/share/opencode/auth.json",
    "Library/Keychains",
    "Library/Cookies",
    "Library/Application Support/Google/Chrome",
    "Library/Application Support/Firefox",
    "AppData/Roaming/GitHub CLI",
    "AppData/Roaming/gcloud",
    "AppData/Roaming/gnupg",
    "AppData/Roaming/Mozilla",
    "AppData/Roaming/Microsoft/Credentials",
    "AppData/Roaming/Microsoft/Protect",
    "AppData/Local/Microsoft/Credentials",
    "AppData/Local/Microsoft/Edge/User Data",
    "AppData/Local/Google/Chrome/User Data",
    "AppData/Local/BraveSoftware",
    "AppData/Local/Chromium/User Data",
    "AppData/Local/Microsoft/Vault",
    "AppData/Local/Microsoft/TokenBroker",
    "AppData/Local/Microsoft/PowerShell/secretmanagement",
    "AppData/Local/.IdentityService",
    "AppData/Local/github-copilot",
    "AppData/Local/pnpm/config/rc",
    "AppData/Roaming/Microsoft/Vault",
    "AppData/Roaming/Microsoft/Crypto",
    "AppData/Roaming/Microsoft/SystemCertificates",
    "AppData/Roaming/Microsoft/UserSecrets",
    "AppData/Roaming/Microsoft/Windows/PowerShell/PSReadLine",
    "AppData/Roaming/NuGet/NuGet.Config",
    "AppData/Roaming/Composer/auth.json",
    "AppData/Roaming/terraform.d/credentials.tfrc.json",
    "AppData/Roaming/terraform.rc",
    "AppData/Roaming/postgresql",
    "AppData/Roaming/MySQL/.mylogin.cnf",
    "AppData/Roaming/rclone",
    "AppData/Roaming/doctl",
    "AppData/Roaming/sops",
    "AppData/Roaming/netlify",
    "AppData/Roaming/xdg.config/.wrangler",
    "AppData/Roaming/Subversion/auth",
    "AppData/Roaming/FileZilla",
    "AppData/Roaming/Opera Software",
    "AppData/Roaming/Thunderbird",
    ".microsoft/usersecrets",
];

/// Files that hold a token in the home folder, and only settings in a project.
const HOME_CREDENTIALS: &[&str] = &[".npmrc", ".yarnrc.yml", ".bunfig.toml"];

/// What a tool calls its saved login, in its dot-folder in the home folder.
const LOGIN_FILES: &[&str] = &["auth.json", "credentials", "credentials.toml", "token", "tokens.json", "api_key"];

/// Below the home folder: what a shell, editor, desktop, build tool or other agent runs or obeys when it starts.
const START_UP_PLACES: &[&str] = &[
    ".profile",
    ".bashrc",
    ".bashrc.d",
    ".bash_profile",
    ".bash_login",
    ".bash_logout",
    ".bash_aliases",
    ".zshrc",
    ".zshenv",
    ".zprofile",
    ".zlogin",
    ".zlogout",
    ".oh-my-zsh",
    ".kshrc",
    ".cshrc",
    ".tcshrc",
    ".xinitrc",
    ".xprofile",
    ".xsession",
    ".pam_environment",
    ".gitconfig",
    ".curlrc",
    ".wgetrc",
    ".vimrc",
    ".vim",
    ".emacs",
    ".emacs.d",
    ".tmux.conf",
    ".cargo/env",
    ".cargo/config",
    ".cargo/config.toml",
    ".gradle/init.d",
    ".gradle/init.gradle",
    ".claude/settings.json",
    ".codex/config.toml",
    ".config/git",
    ".config/fish",
    ".config/nvim",
    ".config/direnv",
    ".config/powershell",
    ".config/autostart",
    ".config/systemd",
    ".config/environment.d",
    ".local/share/systemd",
    ".local/share/applications",
    "Library/LaunchAgents",
    "Documents/PowerShell",
    "Documents/WindowsPowerShell",
    "OneDrive/Documents/PowerShell",
    "OneDrive/Documents/WindowsPowerShell",
    ".wslconfig",
    "_vimrc",
    "_curlrc",
    "AppData/Roaming/_curlrc",
    "AppData/Roaming/pip",
    "AppData/Roaming/Code/User/settings.json",
    "AppData/Local/nvim",
    "AppData/Local/clink",
    "AppData/Local/Microsoft/WindowsApps",
    "AppData/Local/Packages/Microsoft.WindowsTerminal_8wekyb3d8bbwe",
    "AppData/Roaming/Microsoft/Windows/Start Menu",
];

const CREDENTIAL_FILES: &[&str] = &[
    ".envrc",
    ".dev.vars",
    ".secrets",
    ".htpasswd",
    ".credentials",
    ".credentials.json",
    ".credentials.yaml",
    "credentials.json",
    "credentials.yaml",
    "credentials.yml",
    "token.json",
    "terraform.tfvars",
    "secrets.json",
    "secrets.yaml",
    "secrets.yml",
    "secrets.toml",
    "service-account.json",
    "serviceaccountkey.json",
    "kubeconfig",
    "consolehost_history.txt",
    "ntuser.dat",
];
const CREDENTIAL_ENDINGS: &[&str] =
    &[".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx", ".tfstate", ".keychain-db"];
const BACKUP_ENDINGS: &[&str] = &["~", ".bak", ".backup", ".old", ".orig"];
const KEY_NAMES: &[&str] = &["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "ssh_host_", "client_secret_"];
/// The last part of the name of a file that only shows the shape of a secret one.
const TEMPLATE_ENDINGS: &[&str] =
    &["example", "sample", "template", "dist", "defaults", "tpl", "tmpl", "schema", "pub"];
const SYSTEM_SECRETS: &[&str] =
    &["/etc/shadow", "/etc/gshadow", "/etc/master.passwd", "/etc/ssl/private", "/run/secrets", "/proc/kcore"];
/// The same below the root of a Windows drive.
const WINDOWS_SECRETS: &[&str] = &[
    "Windows/System32/config",
    "Windows/Panther",
    "ProgramData/ssh",
    "ProgramData/Microsoft/Crypto",
    "ProgramData/Microsoft/Wlansvc",
];
const SYSTEM_PLACES: &[&str] = &[
    "etc",
    "bin",
    "sbin",
    "lib",
    "lib64",
    "boot",
    "sys",
    "proc",
    "usr/bin",
    "usr/sbin",
    "usr/lib",
    "usr/libexec",
    "usr/share",
    "usr/local/bin",
    "usr/local/sbin",
    "usr/local/lib",
    "usr/local/etc",
    "var/spool",
    "private/etc",
    "System",
    "Library",
    "Applications",
    "Windows",
    "Program Files",
    "Program Files (x86)",
    "ProgramData",
    "Users/Default",
    "$Recycle.Bin",
    "System Volume Information",
];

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

/// Where those places really are, if they are links. Many people keep them in a repository of their own.
pub fn linked_home_places(machine: &Machine) -> Vec<RealPath> {
    // One listing spares a look at each of the many places that do not exist.
    let present = machine.disk.list(machine.home.as_str(), MAX_HOME_NAMES);
    let may_exist =
        |place: &&str| present.as_ref().is_none_or(|children| children.iter().any(|child| is_in(place, &child.name)));
    let resolve = |place| machine.resolver().resolve(Some(&machine.home), place, crate::paths::Last::Follow).ok();
    home_names()
        .filter(may_exist)
        .filter_map(resolve)
        .filter(|found| !found.via.is_empty())
        .map(|found| found.path)
        .collect()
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
