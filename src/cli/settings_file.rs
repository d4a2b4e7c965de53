//! Finds a plugin's section in DSH's YAML files.
//!
//! Up to 0.1.5 settings are a section of `settings.yaml`, laid over the `config` of the plugin's row in a profile's
//! `cordis.patch.yml`. From 0.2.1 that row is all there is.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::Value;
use serde_norway::Value as Yaml;

use super::Failure;
use crate::machine::Machine;

const LARGEST_BYTES: u64 = 4 << 20;

/// Where settings come from.
#[derive(clap::Args)]
pub struct Options {
    /// YAML with an `auto-approval:` section, or a profile's cordis.patch.yml [default: DSH's own settings]
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// The DSH profile whose settings to read [default: web, or else the first that has any]
    #[arg(long, value_name = "NAME", conflicts_with = "settings")]
    pub profile: Option<String>,
}

/// A section, and the files that it came from. With no file it is null.
#[derive(Default)]
pub struct Found {
    pub section: Value,
    pub files: Vec<PathBuf>,
}

impl Options {
    pub fn load(&self, name: &str, machine: &Machine) -> Result<Found, Failure> {
        match &self.settings {
            Some(file) => Ok(section_in(file, name)?
                .map(|section| Found { section, files: vec![file.clone()] })
                .unwrap_or_default()),
            None => of_dsh(name, self.profile.as_deref(), machine),
        }
    }

    /// For when nothing was found.
    pub fn lacks(&self, name: &str, machine: &Machine) -> String {
        let place =
            self.settings.as_ref().map_or_else(|| machine.dsh_home.to_string(), |file| file.display().to_string());
        format!("{place} has no `{name}:` section")
    }
}

fn of_dsh(name: &str, profile: Option<&str>, machine: &Machine) -> Result<Found, Failure> {
    let home = &PathBuf::from(machine.dsh_home.to_string());
    let mut profiles: Vec<PathBuf> = match profile {
        Some(profile) => vec![profile_folder(home, profile)?],
        None => fs::read_dir(home.join("profiles")).into_iter().flatten().flatten().map(|entry| entry.path()).collect(),
    };
    profiles.sort_by_key(|folder| (!folder.ends_with("web"), folder.clone()));

    let mut found = Found::default();
    for patch in profiles.iter().map(|folder| folder.join("cordis.patch.yml")) {
        if found.files.is_empty() {
            found.overlay(patch, name)?;
        }
    }
    found.overlay(home.join("settings.yaml"), name)?;
    Ok(found)
}

impl Found {
    fn overlay(&mut self, file: PathBuf, name: &str) -> Result<(), Failure> {
        if file.is_file()
            && let Some(section) = section_in(&file, name)?
        {
            lay_over(&mut self.section, section);
            self.files.push(file);
        }
        Ok(())
    }
}

fn lay_over(base: &mut Value, top: Value) {
    match (base, top) {
        (Value::Object(base), Value::Object(top)) => {
            top.into_iter().for_each(|(key, value)| lay_over(base.entry(key).or_insert(Value::Null), value));
        }
        (_, Value::Null) => {}
        (base, top) => *base = top,
    }
}

pub fn profile_folder(home: &Path, profile: &str) -> Result<PathBuf, Failure> {
    let folder = home.join("profiles").join(profile);
    if folder.is_dir() { Ok(folder) } else { Err(unusable(&folder, "is not a profile's folder")) }
}

pub fn read(file: &Path) -> Result<String, Failure> {
    let mut text = String::new();
    let length = File::open(file).and_then(|opened| opened.take(LARGEST_BYTES + 1).read_to_string(&mut text));
    if length.map_err(|error| unusable(file, format!("cannot be read: {error}")))? as u64 > LARGEST_BYTES {
        return Err(unusable(file, format!("is larger than {} MB", LARGEST_BYTES >> 20)));
    }
    Ok(text)
}

pub fn parse(file: &Path, text: &str) -> Result<Yaml, Failure> {
    let invalid = |error: serde_norway::Error| {
        let slip = slip(text, error.location().map_or(1, |place| place.line())).unwrap_or_default();
        unusable(file, format!("is not valid YAML: {error}{slip}"))
    };
    let mut document: Yaml = serde_norway::from_str(text.trim_start_matches('\u{feff}')).map_err(invalid)?;
    document.apply_merge().map_err(invalid)?;
    Ok(document)
}

/// What pasting commonly leaves at or above the line of an error, and the parser's message does not name.
fn slip(text: &str, error_line: usize) -> Option<String> {
    let found = (1..=error_line).zip(text.lines()).filter_map(|(number, line)| {
        let problem = if line.trim_start_matches(['\u{feff}', ' ']).starts_with("```") {
            "is a Markdown fence; remove it"
        } else if line.trim_start_matches(' ').starts_with('\t') {
            "is indented with a tab; use spaces"
        } else if line.contains(['\u{a0}', '\u{3000}']) {
            "has a no-break or full-width space; use a plain one"
        } else {
            return None;
        };
        Some(format!(". Line {number} {problem}"))
    });
    found.last()
}

fn section_in(file: &Path, name: &str) -> Result<Option<Value>, Failure> {
    let document = parse(file, &read(file)?)?;
    let section = match document.as_sequence() {
        // A later row replaces the whole `config` of an earlier one.
        Some(rows) => (rows.iter().rev().filter(|row| row.get("id").and_then(Yaml::as_str) == Some(name)))
            .find_map(|row| row.get("config")),
        None => document.get(name),
    };
    section.map(serde_json::to_value).transpose().map_err(|error| unusable(file, format!("has a bad key: {error}")))
}

pub fn unusable(file: &Path, problem: impl std::fmt::Display) -> Failure {
    Failure::Unusable(format!("{} {problem}", file.display()))
}
