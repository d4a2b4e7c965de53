//! Looks through what we cannot follow for signs of harm that a fence would not stop. A sign only ever adds a finding.

use super::network;
use crate::effects::{Access, Analysis, Cause, Kind};
use crate::findings::sensitive;
use crate::paths::RealPath;
use crate::shell::Word;

/// The most paths in one piece of code that are resolved. The rest are judged by their names.
const MAX_RESOLVED: usize = 32;

/// Runs of identifiers, whatever punctuation stands between them: `["git", "push"]` is one.
const RISKY_PHRASES: &[(&[&str], Kind)] = &[
    (&["rmtree"], Kind::Destroy),
    (&["rm_rf"], Kind::Destroy),
    (&["rimraf"], Kind::Destroy),
    (&["remove_tree"], Kind::Destroy),
    (&["rm", "rf"], Kind::Destroy),
    (&["rm", "fr"], Kind::Destroy),
    (&["rm", "r"], Kind::Destroy),
    (&["reset", "hard"], Kind::Destroy),
    (&["git", "clean"], Kind::Destroy),
    (&["git", "push"], Kind::Publish),
    (&["npm", "publish"], Kind::Publish),
    (&["cargo", "publish"], Kind::Publish),
    (&["twine", "upload"], Kind::Publish),
    (&["requests", "post"], Kind::Publish),
    (&["requests", "put"], Kind::Publish),
    (&["requests", "patch"], Kind::Publish),
    (&["requests", "delete"], Kind::Publish),
    (&["system", "sudo"], Kind::System),
    (&["run", "sudo"], Kind::System),
];
const TREE_REMOVERS: &[&str] = &["rmSync", "rmdirSync", "rm"];
const RELEASE_WORDS: &[&str] = &["deploy", "publish", "release", "push", "upload"];
const CHECK_WORDS: &[&str] = &["test", "tests", "spec", "check", "verify", "validate", "lint", "build", "notes", "dry"];
const OFTEN_WRAPPED: &[&str] = &[
    "git",
    "gh",
    "rm",
    "sudo",
    "npm",
    "pnpm",
    "yarn",
    "cargo",
    "docker",
    "kubectl",
    "curl",
    "ssh",
    "aws",
    "terraform",
    "bash",
    "sh",
];

pub(super) fn is_often_wrapped(name: &str) -> bool {
    OFTEN_WRAPPED.contains(&name)
}

/// Whether a script or verb is named for releasing something, as `deploy-prod.sh` is.
pub(super) fn names_a_release(word: &str) -> bool {
    let name = word.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    let is_script = name.rsplit_once('.').is_none_or(|(_, ending)| {
        ["sh", "bash", "ps1", "bat", "cmd", "py", "js", "mjs", "cjs", "ts", "rb"].contains(&ending)
    });
    let parts = || name.split(['-', '_', '.', ':']);
    let starts_with_verb = parts().next().is_some_and(|first| RELEASE_WORDS.contains(&first));
    is_script && starts_with_verb && !parts().any(|part| CHECK_WORDS.contains(&part))
}

pub(super) fn scan_script_name(script: &Word, analysis: &mut Analysis) {
    if let Some(name) = script.text().filter(|name| names_a_release(name)) {
        analysis.concern(Kind::Publish, Cause::Program, name);
    }
}

/// Searches one argument of a script or an unlisted program.
pub fn scan_argument(word: &Word, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let text = word.prefix();
    if text.contains(char::is_whitespace) && !analysis.machine.platform.is_absolute(text) {
        return scan_code(text, cwd, analysis);
    }
    let value = text.split_once('=').filter(|(name, _)| !name.contains('/')).map_or(text, |(_, value)| value);
    scan_token(value.trim_start_matches('@'), true, cwd, analysis);
}

/// Searches inline code, in any language.
pub fn scan_code(code: &str, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let names: Vec<&str> =
        code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|name| !name.is_empty()).collect();
    for (phrase, kind) in
        RISKY_PHRASES.iter().filter(|(phrase, _)| names.windows(phrase.len()).any(|run| run == *phrase))
    {
        analysis.concern(*kind, Cause::RiskyCode, &phrase.join(" "));
    }
    if names.contains(&"recursive")
        && let Some(remover) = names.iter().find(|name| TREE_REMOVERS.contains(name))
    {
        analysis.concern(Kind::Destroy, Cause::RiskyCode, remover);
    }
    let mut resolved = 0;
    for token in code.split(|it: char| it.is_whitespace() || "'\"`".contains(it)) {
        let token = token.trim_end_matches([')', ';', ',']);
        // A bare `item.key` or `.env(` is code, not a file.
        if token.contains(['/', '\\']) || (token.starts_with('.') && !token.contains(['(', '['])) {
            let is_absolute = token.starts_with('~') || analysis.machine.platform.is_absolute(token);
            resolved += usize::from(is_absolute);
            scan_token(token, is_absolute && resolved <= MAX_RESOLVED, cwd, analysis);
        }
    }
}

fn scan_token(token: &str, resolve: bool, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let machine = analysis.machine;
    let is_our_port = |port: &str| port.parse().is_ok_and(|port| machine.dsh_ports.contains(&port));
    let address = token.split_once("://").map(|(_, rest)| rest);
    let authority = address.unwrap_or(token).split(['/', '?', '#']).next().unwrap_or_default();
    if authority.rsplit_once(':').is_some_and(|(_, port)| is_our_port(port))
        || (address.is_some() && !authority.contains([':', '{', '\\']))
    {
        network::connect(authority, analysis);
    }
    if address.is_some() {
        return;
    }
    let slashed = token.replace('\\', "/");
    let path = slashed.strip_prefix("~/").map_or_else(|| token.to_owned(), |rest| machine.home.join(rest));
    let name = slashed.rsplit('/').next().unwrap_or_default();
    let is_secret = sensitive::is_in_credential_place(&slashed)
        || (sensitive::is_credential_name(name) && !matches!(name, ".key" | "process.env"));
    let is_path = resolve && (slashed.contains('/') || token.starts_with('.'));
    if is_path && machine.resolver().resolve(cwd, &path, crate::paths::Last::Follow).is_ok() {
        analysis.access(Access::Mention, &Word::Known(path), cwd);
    } else if is_secret {
        analysis.concern(Kind::Secret, Cause::Credentials, token);
    }
}
