//! `remove-preset`: takes our preset out of what DSH has saved, so that nothing names it once the plugin is gone.
//!
//! Up to 0.1.5 the default preset is in `settings.yaml`. From 0.2.1 it is in a profile's `cordis.patch.yml`, beside a
//! copy of the whole table of presets. The files are edited as text, which keeps their comments and `!!js` tags, and
//! an edit is taken only if the result parses to exactly what was intended.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_norway::Value as Yaml;

use super::settings_file::{parse, profile_folder, read, unusable};
use super::{Ending, Failure, plain};
use crate::machine::Machine;
use crate::settings::SECTION as OURS;

const STOCK: &str = "workspace-write";
const PERMISSION: &str = "permission";

#[derive(clap::Args)]
pub struct Options {
    /// The DSH profile that the plugin is about to leave
    // Not a flag: `dsh plugin exec` on 0.1.0-rc.8 keeps every `--profile` for itself.
    profile: String,
}

pub fn run(options: &Options, machine: &Machine, output: &mut dyn Write) -> Result<Ending, Failure> {
    let home = &PathBuf::from(machine.dsh_home.to_string());
    let files = [home.join("settings.yaml"), profile_folder(home, &options.profile)?.join("cordis.patch.yml")];
    let mut edits = Vec::new();
    for file in files.iter().filter(|file| file.is_file()) {
        let before = read(file)?;
        let after = without_preset(&before, parse(file, &before)?).map_err(|step| unusable(file, step))?;
        if after != before {
            edits.push((file, after));
        }
    }
    for (file, text) in &edits {
        replace(file, text).map_err(|error| unusable(file, format!("cannot be written: {error}")))?;
        writeln!(output, "{} no longer names the preset {OURS}.", plain(file.display()))?;
    }
    if edits.is_empty() {
        writeln!(output, "Nothing that DSH has saved names the preset {OURS}.")?;
    }
    Ok(Ending::Clean)
}

/// The text with the stock preset as its default and ours out of its table, or what must be done by hand.
fn without_preset(text: &str, mut document: Yaml) -> Result<String, String> {
    let mut text = text.to_owned();
    while let Some(section) = permission_sections(&mut document).into_iter().find(|it| defaults_to_ours(it)) {
        let by_hand = || format!("needs an edit by hand: set `defaultPreset` to another preset than `{OURS}`");
        if section.get("presets").is_some_and(|table| table.get(STOCK).is_none()) {
            return Err(by_hand());
        }
        *section.get_mut("defaultPreset").ok_or_else(by_hand)? = STOCK.into();
        let renamed = text.match_indices(OURS).map(|(start, _)| spliced(&text, start, OURS.len(), STOCK));
        text = meaning(&document, renamed).ok_or_else(by_hand)?;
    }
    while permission_sections(&mut document).into_iter().any(drop_from_table) {
        let shortened = text.match_indices(OURS).filter_map(|(start, _)| without_block(&text, start));
        text = meaning(&document, shortened)
            .ok_or_else(|| format!("needs an edit by hand: delete `{OURS}` from the table `presets`"))?;
    }
    Ok(text)
}

fn permission_sections(document: &mut Yaml) -> Vec<&mut Yaml> {
    match document {
        Yaml::Sequence(rows) => (rows.iter_mut().filter(|row| row.get("id").is_some_and(|id| id == PERMISSION)))
            .filter_map(|row| row.get_mut("config"))
            .collect(),
        settings => settings.get_mut(PERMISSION).into_iter().collect(),
    }
}

fn defaults_to_ours(section: &Yaml) -> bool {
    section.get("defaultPreset").is_some_and(|name| name == OURS)
}

fn drop_from_table(section: &mut Yaml) -> bool {
    section.get_mut("presets").and_then(Yaml::as_mapping_mut).and_then(|table| table.shift_remove(OURS)).is_some()
}

/// The first of `texts` that parses to `wanted`.
fn meaning(wanted: &Yaml, mut texts: impl Iterator<Item = String>) -> Option<String> {
    texts.find(|text| parse(Path::new(""), text).is_ok_and(|document| document == *wanted))
}

fn spliced(text: &str, start: usize, length: usize, new: &str) -> String {
    let mut text = text.to_owned();
    text.replace_range(start..start + length, new);
    text
}

/// The text without the line that holds `position` and the more deeply indented lines after it.
fn without_block(text: &str, position: usize) -> Option<String> {
    let start = text.get(..position)?.rfind('\n').map_or(0, |end| end + 1);
    let depth = |line: &str| line.len() - line.trim_start().len();
    let mut lines = text.get(start..)?.split_inclusive('\n');
    let first = lines.next()?;
    let inner: usize =
        lines.take_while(|line| line.trim().is_empty() || depth(line) > depth(first)).map(str::len).sum();
    Some(spliced(text, start, first.len() + inner, ""))
}

/// Replaces the file in one step, since DSH may be watching it. A link to it stays a link.
fn replace(file: &Path, text: &str) -> io::Result<()> {
    let file = fs::canonicalize(file)?;
    let mut draft = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(fs::metadata(&file)?.permissions())?;
    Ok(draft.persist(&file).map(drop)?)
}
