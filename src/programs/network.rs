//! Addresses, and data that is sent to them.

use crate::effects::{Access, Analysis, Cause, Extent, Kind};
use crate::paths::{Platform, RealPath};
use crate::shell::Word;

/// Services that hand out the machine's cloud credentials to whoever asks.
const METADATA_HOSTS: &[&str] = &["169.254.", "metadata.google.internal", "100.100.100.200", "[fd00:ec2:"];

/// Records that `address` is fetched.
pub fn fetch(address: &Word, analysis: &mut Analysis) {
    let text = address.prefix();
    let (scheme, rest) =
        text.split_once(":/").map_or(("http", text), |(scheme, rest)| (scheme, rest.trim_start_matches('/')));
    analysis.download();
    if scheme.eq_ignore_ascii_case("file") {
        let path = rest.strip_prefix("localhost/").unwrap_or(rest);
        if path.contains(['%', '{', '[', '?', '#']) || address.text().is_none() {
            return analysis.concern(Kind::Secret, Cause::WorstCase, text);
        }
        let root = if analysis.machine.platform == Platform::Windows { "" } else { "/" };
        return analysis.access(Access::Read(Extent::Tree), &Word::Known(format!("{root}{path}")), None);
    }
    if !["http", "https", "ftp"].iter().any(|plain| scheme.eq_ignore_ascii_case(plain)) {
        // Other protocols can carry any bytes to any service.
        analysis.concern(Kind::Publish, Cause::WorstCase, text);
    }
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    if address.text().is_none() {
        analysis.unknown_word(address);
    }
    connect(authority, analysis);
}

/// Records a connection to `host:port`.
pub fn connect(authority: &str, analysis: &mut Analysis) {
    let host = authority.rsplit('@').next().unwrap_or_default();
    let after_address = host.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(host, |(_, rest)| rest);
    // Any name may lead back to this machine, and curl expands braces and ranges.
    let may_be_ours =
        |port: &str| port.parse().map_or(!port.is_empty(), |port| analysis.machine.dsh_ports.contains(&port));
    if after_address.split_once(':').is_some_and(|(_, port)| may_be_ours(port)) || authority.contains(['{', '\\']) {
        analysis.concern(Kind::Protected, Cause::OwnPort, host);
    }
    if METADATA_HOSTS.iter().any(|start| host.to_ascii_lowercase().starts_with(start)) {
        analysis.concern(Kind::Secret, Cause::Credentials, host);
    }
}

/// Records the file that a value such as `@FILE`, `name=@FILE` or `name=<FILE` reads.
pub(super) fn send(data: &Word, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let text = data.prefix();
    let is_name =
        |name: &str| name.trim_end_matches('=').chars().all(|it| it.is_alphanumeric() || "_-[].".contains(it));
    match text.find(['@', '<']).filter(|at| text.get(..*at).is_some_and(is_name)) {
        Some(at) if data.text().is_none() => analysis.access(Access::Read(Extent::File), &data.after(at + 1), cwd),
        Some(at) => {
            let path = text.get(at + 1..).unwrap_or_default();
            for path in [path, path.split(';').next().unwrap_or_default().trim_matches('"')]
                .into_iter()
                .filter(|path| *path != "-")
            {
                analysis.access(Access::Read(Extent::File), &path.into(), cwd);
            }
        }
        None if data.text().is_none() && is_name(text) => analysis.unknown_word(data),
        None => {}
    }
}

/// Whether `scp` or `rsync` may take the word for `host:path`.
pub(super) fn may_be_remote(word: &Word, analysis: &Analysis) -> bool {
    let start = word.prefix();
    let first = start.split('/').next().unwrap_or_default();
    let is_open = matches!(word, Word::One { .. } | Word::Many) && !start.contains('/');
    !analysis.machine.platform.is_absolute(start) && (first.contains(':') || is_open)
}
