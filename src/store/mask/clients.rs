//! Where particular programs take a password without saying so.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::words::{is_one_of, program_name};
use super::{Span, is_name_byte, run_end, tail};

/// Flags and subcommands that take a credential, and the words of which the command must hold one for that to be meant.
const SECRET_FLAGS: &[(&str, &str)] = &[
    (
        "-p",
        "login sshpass 7z unrar useradd usermod security twine az poetry conan rabbitmqadmin doveadm rdesktop psexec smbmap \
         ncftp ncftpget ncftpput ncftpls mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop \
         cqlsh cypher-shell beeline hdbsql couchbase-cli isql-fb",
    ),
    ("-P", "sqlcmd osql isql tsql sqsh mssql-cli bcp zip unzip ssh-keygen mosquitto_pub mosquitto_sub ipmitool"),
    ("-pw", "plink pscp psftp putty blat"),
    ("-U", "smbclient rpcclient smbget smbcacls smbtree net samba-tool curl"),
    ("-N", "ssh-keygen"),
    ("-a", "redis-cli redis-benchmark valkey-cli keydb-cli http https xh"),
    ("-w", "security vsql ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd"),
    ("-s", "ldappasswd slappasswd"),
    ("-k", "openssl nuget choco"),
    ("-ap", "swaks"),
    ("-xp", "sendemail"),
    ("-passin", "openssl"),
    ("-passout", "openssl"),
    ("-u", "curl lftp open ctr"),
    ("-b", "curl secret"),
    ("--user", "curl smbclient rpcclient smbget etcdctl ctr"),
    ("--proxy-user", "curl"),
    ("--body", "secret"),
    ("--value", "secret put-parameter"),
    ("/rp", "schtasks"),
    ("login", "vault cargo"),
    ("password", "mysqladmin mariadb-admin nmcli"),
    ("AUTH", "redis-cli valkey-cli keydb-cli"),
    ("auth", "redis-cli valkey-cli keydb-cli"),
];

/// Flags that are followed by a password only with no space between.
const ATTACHED_FLAGS: &[(&str, &str)] = &[
    (
        "-p",
        "mysql mysqldump mysqladmin mysqlbinlog mysqlcheck mysqlimport mysqlpump mysqlsh mysqlshow mysqlslap mycli \
         mariadb mariadb-admin mariadb-dump",
    ),
    ("/p:", "xfreerdp xfreerdp3 wlfreerdp"),
];

/// A word that the command must hold, a marker, and how many words after the marker the password stands. A marker that
/// ends in a sign is the start of a word.
const OPERANDS: &[(&str, &str, usize)] = &[
    ("smbclient net", r"// \\", 1),
    ("net", "user", 2),
    ("isql iusql", "isql iusql", 3),
    ("connect attach", "using", 1),
    ("identified", "by", 1),
    ("neo4j-admin", "set-initial-password", 1),
    ("rabbitmqctl", "add_user change_password authenticate_user", 2),
    ("nuget", "setapikey", 1),
    ("poetry composer", "http-basic.", 2),
    ("poetry composer", "pypi-token. github-oauth. gitlab-token. bearer.", 1),
    ("mc", "set", 4),
    ("cf", "auth", 2),
];

/// These take `user/password` and `user/password@database`.
const ORACLE: &str = "sqlplus sqlcl sqlldr rman expdp impdp dgmgrl";
/// So do these, but they are also names of folders and subcommands.
const MAYBE_ORACLE: &str = "sql exp imp connect conn";

/// Every word that the tables above wait for.
static NAMES: LazyLock<HashSet<&[u8]>> = LazyLock::new(|| {
    let of_flags = SECRET_FLAGS.iter().chain(ATTACHED_FLAGS).map(|(_, names)| *names);
    let lists = of_flags.chain(OPERANDS.iter().map(|(names, ..)| *names)).chain([ORACLE, MAYBE_ORACLE]);
    lists.flat_map(str::split_ascii_whitespace).map(str::as_bytes).collect()
});

/// The passwords among the words of one simple command.
pub(super) fn find(words: &[Span], texts: &[&[u8]], spans: &mut Vec<Span>) {
    let named =
        |(at, word): (usize, &&[u8])| Some((*NAMES.get(program_name(word).to_ascii_lowercase().as_slice())?, at));
    // In reverse, so that each name keeps its first place.
    let places: HashMap<&[u8], usize> = texts.iter().enumerate().rev().filter_map(named).collect();
    if places.is_empty() {
        return;
    }
    let place =
        |names: &str| names.split_ascii_whitespace().filter_map(|name| places.get(name.as_bytes())).min().copied();
    let held = |table: &'static [(&str, &str)]| -> Vec<&str> {
        table.iter().filter(|(_, names)| place(names).is_some()).map(|&(flag, _)| flag).collect()
    };
    let (flags, attached) = (held(SECRET_FLAGS), held(ATTACHED_FLAGS));
    let operands: Vec<_> = OPERANDS.iter().filter(|(names, ..)| place(names).is_some()).collect();
    let (oracle, maybe_oracle) = (place(ORACLE), place(MAYBE_ORACLE));
    let mut has_logged_on = false;

    for (index, (span, &word)) in words.iter().zip(texts).enumerate() {
        if flags.iter().any(|flag| ends_in_flag(word, flag)) {
            spans.extend(words.get(index + 1).cloned());
        }
        if let Some(flag) = flags.iter().chain(&attached).find(|flag| has_attached(word, flag)) {
            spans.push(span.start + flag.len()..span.end);
        }
        for (_, _, distance) in operands.iter().filter(|(_, markers, _)| is_marker(word, markers)) {
            let run = texts.get(index + 1..=index + distance).unwrap_or_default();
            let is_operand = |word: &&[u8]| !matches!(word, [b'-' | b'/', ..]);
            spans.extend(words.get(index + distance).filter(|_| run.iter().all(is_operand)).cloned());
        }
        // After the log-on, a word with a slash is a path, unless it names a database too.
        let names_database = word.iter().skip(1).any(|&byte| byte == b'@');
        let follows = |place: Option<usize>| place.is_some_and(|place| place < index);
        let may_log_on = if names_database {
            follows(oracle) || follows(maybe_oracle)
        } else {
            !has_logged_on && (follows(oracle) || follows(maybe_oracle.filter(|&place| place == 0)))
        };
        if may_log_on {
            let password = oracle_password(word);
            has_logged_on |= names_database || password.is_some();
            spans.extend(password.map(|password| span.start + password.start..span.start + password.end));
        }
    }
}

/// The password in `user/password` or `user/password@database`, which may be in quotes.
pub(super) fn oracle_password(word: &[u8]) -> Option<Span> {
    let start = run_end(word, 0, |byte| b"\\\"'".contains(&byte));
    let slash = run_end(word, start, |byte| is_name_byte(byte) || b"#$[]{}".contains(&byte));
    let end = word.iter().rposition(|&byte| byte == b'@').unwrap_or(word.len());
    let is_user = !matches!(tail(word, start), [b'.' | b'-' | b'/', ..]);
    (is_user && word.get(slash) == Some(&b'/')).then_some(slash + 1..end)
}

fn is_marker(word: &[u8], markers: &str) -> bool {
    let word = tail(word, run_end(word, 0, |byte| matches!(byte, b'"' | b'\'')));
    markers.split(' ').any(|marker| {
        let is_whole = marker.ends_with(|last: char| last.is_ascii_alphanumeric());
        if is_whole { is_one_of(word, [marker]) } else { word.starts_with(marker.as_bytes()) }
    })
}

/// Whether a word is this flag, or a bundle of short flags that ends in it.
fn ends_in_flag(word: &[u8], flag: &str) -> bool {
    match (word, flag.as_bytes()) {
        ([b'-', bundle @ .., last], [b'-', letter]) => {
            last == letter && bundle.len() < 4 && bundle.iter().all(u8::is_ascii_alphabetic)
        }
        (_, [b'/', ..]) => word.eq_ignore_ascii_case(flag.as_bytes()),
        _ => word == flag.as_bytes(),
    }
}

fn has_attached(word: &[u8], flag: &str) -> bool {
    let takes_bare_value = flag.len() == 2 || flag.ends_with(':');
    word.strip_prefix(flag.as_bytes())
        .is_some_and(|value| value.starts_with(b"=") || takes_bare_value && !value.is_empty())
}
