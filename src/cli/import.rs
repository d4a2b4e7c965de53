//! `import`: our settings for those of dsh-approve-for-me, with a comment on every difference.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Ending, Failure, Streams, plain, settings_file};
use crate::machine::Machine;
use crate::paths::Platform;
use crate::rules::program_name;
use crate::settings::{SECTION, Settings};

const OLD_SECTION: &str = "approve-for-me";

/// Where each old key goes.
const MOVED: [(&str, &str); 8] = [
    ("rules.commandPrefixes", "commandPrefixes"),
    ("rules.reviewerInstructions", "reviewer.instructions"),
    ("reviewer.provider", "reviewer.provider"),
    ("reviewer.model", "reviewer.model"),
    ("reviewer.timeoutMs", "reviewer.timeoutMs"),
    ("limits.trustedTranscriptChars", "reviewer.limits.trustedTranscriptChars"),
    ("limits.untrustedToolDataChars", "reviewer.limits.untrustedToolDataChars"),
    ("limits.reviewerOutputChars", "reviewer.limits.reviewerOutputChars"),
];

/// Programs that the old plugin asked about whatever the prefixes said, and the subcommands that it let through.
const ALWAYS_ASKED: [(&str, &str, &str); 7] = [
    ("package scripts and installs", "npm pnpm yarn bun npx pnpx bunx pip", "ls list view show info outdated why"),
    ("system packages and services", "apt apt-get brew scoop choco winget systemctl launchctl", "list search show"),
    ("scripts", "node nodejs python py ruby perl bash sh zsh pwsh powershell cmd source . sed awk import-module", ""),
    ("git commands that change something", "git", "status diff log show blame grep describe rev-parse ls-files"),
    (
        "requests that might change something",
        "gh curl wget invoke-webrequest invoke-restmethod iwr irm",
        "search status",
    ),
    ("changes to files", "cp mv rm mkdir rmdir touch tee install chmod chown chgrp copy move del ren md rd", ""),
    (
        "changes to files and processes",
        "copy-item move-item remove-item rename-item new-item set-content add-content clear-content out-file stop-process",
        "",
    ),
];

#[derive(clap::Args)]
pub struct Options {
    /// YAML with an `approve-for-me:` section [default: DSH's own settings]
    file: Option<PathBuf>,
}

pub fn run(options: &Options, machine: &Machine, streams: &mut Streams) -> Result<Ending, Failure> {
    let source = settings_file::Options { settings: options.file.clone(), profile: None };
    let old = source.load(OLD_SECTION, machine)?.section;
    if !old.is_object() {
        return Err(Failure::Unusable(source.lacks(OLD_SECTION, machine)));
    }
    let mut notes = Vec::new();
    let section = translate(&old, &mut notes)?;
    let (settings, faults) = Settings::read(&section, machine.home.as_str(), machine.platform == Platform::Windows);
    if let Some(fault) = faults.iter().find(|fault| fault.stops_approving) {
        return Err(Failure::Unusable(format!("{}: {} {}", fault.entry(), fault.value, fault.cause)));
    }
    notes.extend(faults.iter().map(|fault| format!("Left out: {} {}.", fault.value, fault.cause)));
    notes.extend(settings.command_prefixes.iter().filter_map(|entry| what_it_adds(&entry.prefix)));

    writeln!(streams.output, "# What a prefix allows runs with no sandbox.")?;
    writeln!(
        streams.output,
        "# Calls that are harmless, or that the fence can hold, now pass with no prefix and no review."
    )?;
    for note in notes {
        writeln!(streams.output, "# {}", plain(note))?;
    }
    let changed = without_defaults(json!(settings), &json!(Settings::default())).unwrap_or_else(|| json!({}));
    let yaml = serde_norway::to_string(&json!({ SECTION: changed })).map_err(std::io::Error::other)?;
    streams.output.write_all(yaml.as_bytes())?;
    Ok(Ending::Clean)
}

fn translate(old: &Value, notes: &mut Vec<String>) -> Result<Value, Failure> {
    let mut section = serde_json::Map::from_iter([("reviewer.mode".to_owned(), json!("narrow"))]);
    let leaves = old.as_object().into_iter().flatten().flat_map(|(key, value)| match value.as_object() {
        Some(inner) => inner.iter().map(|(name, value)| (format!("{key}.{name}"), value)).collect(),
        None => vec![(key.clone(), value)],
    });
    for (key, value) in leaves.filter(|(_, value)| !value.is_null()) {
        match (key.as_str(), MOVED.iter().find(|(old_key, _)| *old_key == key)) {
            (_, Some((_, new_key))) => drop(section.insert((*new_key).to_owned(), value.clone())),
            ("mode", _) if value == "rules-only" => drop(section.remove("reviewer.mode")),
            ("mode", _) if value != "rules-and-llm" => {
                return Err(Failure::Unusable(format!("mode: {value} is neither rules-only nor rules-and-llm")));
            }
            ("mode" | "version", _) => {}
            _ => notes.push(format!("Left out: {key} is not a setting of dsh-approve-for-me 0.3.")),
        }
    }
    Ok(section.into())
}

fn what_it_adds(prefix: &str) -> Option<String> {
    let mut words = prefix.split_whitespace();
    let (first, subcommand) = (words.next()?, words.next().unwrap_or_default());
    let lists = |list: &str, word: &str| list.split_whitespace().any(|listed| listed == word);
    let program = program_name(first);
    let is_script = first.contains(['/', '\\']) || [".sh", ".ps1", ".py", ".js"].iter().any(|end| first.ends_with(end));
    let asked_about = if is_script {
        "scripts"
    } else {
        ALWAYS_ASKED.iter().find(|(_, programs, reading)| lists(programs, &program) && !lists(reading, subcommand))?.0
    };
    Some(format!("Allows more: {prefix:?}. The old plugin asked about {asked_about} even when a prefix matched."))
}

fn without_defaults(value: Value, default: &Value) -> Option<Value> {
    match value {
        _ if value == *default => None,
        Value::Object(fields) => {
            let changed =
                |(key, value): (String, Value)| without_defaults(value, default.get(&key)?).map(|kept| (key, kept));
            Some(fields.into_iter().filter_map(changed).collect())
        }
        _ => Some(value),
    }
}
