//! Looks through what we cannot follow for signs of harm that a fence would not stop. A sign only ever adds a finding.

use super::{calls, network, verbs};
use crate::call::Dialect;
use crate::effects::{Access, Analysis, Cause, Kind};
use crate::findings::sensitive;
use crate::paths::RealPath;
use crate::shell::{self, Command, Stream, Word};

/// The most paths in one piece of code that are resolved. The rest are judged by their names.
const MAX_RESOLVED: usize = 32;

/// A name from the first list and, unless the second is empty, one from that right after it, whatever punctuation
/// stands between them: `["git", "push"]` is such a phrase.
const RISKY_PHRASES: &[(&[&str], &[&str], Kind)] = &[
    (&["rmtree", "rm_r", "rm_rf", "rimraf", "remove_tree"], &[], Kind::Destroy),
    (&["rm"], &["rf", "fr", "r"], Kind::Destroy),
    (&["reset"], &["hard"], Kind::Destroy),
    (&["git"], &["clean"], Kind::Destroy),
    (&["DROP", "drop"], &["TABLE", "table", "DATABASE", "database", "SCHEMA"], Kind::Destroy),
    (&["TRUNCATE"], &["TABLE"], Kind::Destroy),
    (&["dropDatabase", "drop_database", "drop_all", "flushall", "flushdb", "delete_bucket"], &[], Kind::Destroy),
    (&["deleteMany", "delete_many", "delete_all", "destroy_all"], &[], Kind::Destroy),
    (&["all"], &["delete"], Kind::Destroy),
    (&["git"], &["push"], Kind::Publish),
    (&["npm", "cargo"], &["publish"], Kind::Publish),
    (&["twine"], &["upload"], Kind::Publish),
    (&["requests", "httpx", "axios"], &["post", "put", "patch", "delete"], Kind::Publish),
    (&["method"], &["POST", "PUT", "PATCH", "DELETE"], Kind::Publish),
    (&["system", "run"], &["sudo"], Kind::System),
];
/// The same with the two names anywhere in the code.
const RISKY_PAIRS: &[(&[&str], &[&str], Kind)] = &[
    (&["rmSync", "rmdirSync", "removeSync", "rm"], &["recursive"], Kind::Destroy),
    (&["unlink", "unlinkSync", "remove"], &["glob", "rglob", "iterdir", "listdir", "readdirSync"], Kind::Destroy),
    (&["unlink"], &["walk"], Kind::Destroy),
    (&["exec", "eval"], &["urlopen"], Kind::System),
];
/// By custom, a flag with one of these in its name says where a program writes.
const OUTPUT_WORDS: &[&str] =
    &["o", "out", "output", "outdir", "outfile", "dest", "destination", "destdir", "target-dir", "junitxml"];
const OFTEN_WRAPPED: &[&str] = &[
    "git",
    "gh",
    "rm",
    "touch",
    "tee",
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

/// Records that `command` runs a script. If the call itself wrote it, its text is at hand.
pub(super) fn run_script(script: &Word, command: &Command, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let name = script.text().unwrap_or_default();
    verbs::check_script(name, analysis);
    analysis.access(Access::Execute, script, cwd);
    for writer in analysis.writers(name, cwd) {
        let written = match &writer.context.input {
            Stream::Text(text) => Some(text),
            _ => writer.arguments().last().filter(|word| word.prefix().contains(' ')),
        };
        let text = written.map_or("", Word::prefix);
        if name.ends_with(".sh") && written.is_some_and(|word| word.text().is_some()) {
            shell::analyse_inner(Dialect::Bash, &text.into(), &command.context, analysis);
        } else {
            scan_code(text, cwd, analysis);
            calls::scan(text, command, analysis);
        }
    }
}

/// Records the paths after flags such as `--out-dir` as written, where no table explains the flag.
pub(super) fn scan_outputs(
    words: &[Word],
    is_unlisted: impl Fn(&str) -> bool,
    cwd: Option<&RealPath>,
    analysis: &mut Analysis,
) {
    for (at, word) in words.iter().enumerate().filter(|(_, word)| word.prefix().starts_with('-')) {
        let (flag, value) = match word.prefix().split_once('=') {
            Some((flag, _)) => (flag, Some(word.after(flag.len() + 1))),
            None => (word.prefix(), words.get(at + 1).cloned()),
        };
        let name = flag.trim_start_matches('-').to_ascii_lowercase();
        let is_output = name.split(['-', '_']).chain([name.as_str()]).any(|part| OUTPUT_WORDS.contains(&part));
        // Any other value may be a format, as in `-o json`.
        let is_path =
            |path: &Word| path.prefix().starts_with("..") || analysis.machine.platform.is_absolute(path.prefix());
        if let Some(path) = value.filter(|value| is_output && is_unlisted(flag) && is_path(value)) {
            analysis.access(Access::Write, &path, cwd);
        }
    }
}

/// Searches one argument of a script or an unlisted program.
pub fn scan_argument(word: &Word, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let text = word.prefix();
    if (text.contains(char::is_whitespace) || text.ends_with("()")) && !analysis.machine.platform.is_absolute(text) {
        return scan_code(text, cwd, analysis);
    }
    let value = text.split_once('=').filter(|(name, _)| !name.contains('/')).map_or(text, |(_, value)| value);
    scan_token(value.trim_start_matches('@'), true, cwd, analysis);
}

/// Searches inline code, in any language.
pub fn scan_code(code: &str, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let names: Vec<&str> =
        code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|name| !name.is_empty()).collect();
    for (at, name) in names.iter().enumerate() {
        for (_, seconds, kind) in RISKY_PHRASES.iter().filter(|(firsts, ..)| firsts.contains(name)) {
            match names.get(at + 1).filter(|next| seconds.contains(next)) {
                Some(next) => analysis.concern(*kind, Cause::RiskyCode, &format!("{name} {next}")),
                None if seconds.is_empty() => analysis.concern(*kind, Cause::RiskyCode, name),
                None => {}
            }
        }
    }
    for (firsts, seconds, kind) in RISKY_PAIRS {
        let find = |wanted: &[&str]| names.iter().find(|name| wanted.contains(name));
        if let Some(name) = find(firsts).filter(|_| find(seconds).is_some()) {
            analysis.concern(*kind, Cause::RiskyCode, name);
        }
    }
    // A bare `remove` beside `walk` is how folders are left out of the walk.
    if code.contains("os.remove(") && code.contains("os.walk(") {
        analysis.concern(Kind::Destroy, Cause::RiskyCode, "os.remove");
    }
    // urllib posts whenever it is given a body.
    if names.contains(&"urlopen") && [",data=", ", data="].iter().any(|argument| code.contains(argument)) {
        analysis.concern(Kind::Publish, Cause::RiskyCode, "urlopen");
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
