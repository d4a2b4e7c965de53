//! The shape of a table entry. `docs/programs.md` gives the meaning of each key.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::handlers::Handler;
use crate::effects::Kind;
use crate::paths;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Text,
    Name,
    Read,
    ReadTree,
    ReadVisible,
    Write,
    Overwrite,
    WriteTree,
    Edit,
    Rewrite,
    Mkdir,
    Unpack,
    Remove,
    RemoveTree,
    RemoveEmpty,
    Copy,
    CopyTree,
    Move,
    Symlink,
    Hardlink,
    Destination,
    DestinationDir,
    DestinationExact,
    SyncSource,
    SyncDestination,
    Chdir,
    Script,
    Code,
    Expression,
    Argument,
    Bash,
    Powershell,
    Command,
    ProjectCommand,
    JoinedCommand,
    Template,
    Assignment,
    Url,
    Port,
    Data,
    Sql,
    Sed,
    Awk,
    Jq,
    GitData,
    GitTree,
}

impl Role {
    /// Whether the words after this one belong to what it runs.
    pub fn ends_flags(self) -> bool {
        matches!(
            self,
            Self::Script | Self::Code | Self::Command | Self::ProjectCommand | Self::JoinedCommand | Self::Template
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Act {
    Inspect,
    Download,
    #[serde(untagged)]
    Finding(Kind),
}

/// One act or a list of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Acts(pub Vec<Act>);

impl<'de> Deserialize<'de> for Acts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let list = if value.is_array() { value } else { Value::Array(vec![value]) };
        Vec::deserialize(list).map(Self).map_err(serde::de::Error::custom)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Getopt,
    Words,
    Tar,
    Dos,
    Keys,
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Prints {
    Input,
    Paths,
}

/// What the program of the same name on Windows is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Namesake {
    /// It does a like job, but takes flags such as `/O FILE`.
    Like,
    /// It is another program, or has another view of the disk.
    Unlike,
}

/// A map whose keys are lists of names and globs.
#[derive(Debug)]
pub struct Choices<T> {
    exact: HashMap<String, Arc<T>>,
    /// Longest first.
    globs: Vec<(String, Arc<T>)>,
}

impl<T> Choices<T> {
    pub fn exact(&self, name: &str) -> Option<&T> {
        self.exact.get(name).map(Arc::as_ref)
    }

    pub fn get(&self, name: &str, any_case: bool) -> Option<&T> {
        let in_any_case =
            || self.exact.iter().find(|(key, _)| any_case && key.eq_ignore_ascii_case(name)).map(|(_, it)| it);
        let by_glob = || self.globs.iter().find(|(glob, _)| paths::matches(glob, name, any_case)).map(|(_, it)| it);
        self.exact.get(name).or_else(in_any_case).or_else(by_glob).map(Arc::as_ref)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.exact.values().chain(self.globs.iter().map(|(_, value)| value)).map(Arc::as_ref)
    }

    pub fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.globs.is_empty()
    }
}

impl<T> Default for Choices<T> {
    fn default() -> Self {
        Self { exact: HashMap::new(), globs: Vec::new() }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Choices<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut choices = Self::default();
        for (names, value) in BTreeMap::<String, T>::deserialize(deserializer)? {
            let value = Arc::new(value);
            for name in names.split_whitespace() {
                if paths::is_pattern(name) {
                    choices.globs.push((name.to_owned(), Arc::clone(&value)));
                } else if choices.exact.insert(name.to_owned(), Arc::clone(&value)).is_some() {
                    return Err(serde::de::Error::custom(format!("{name} is listed twice")));
                }
            }
        }
        choices.globs.sort_by_key(|(glob, _)| std::cmp::Reverse(glob.len()));
        Ok(choices)
    }
}

/// A flag, or the slot of an operand.
#[derive(Debug, Default, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Slot {
    pub value: Option<Role>,
    pub repeat: bool,
    pub optional: bool,
    pub count: Option<usize>,
    pub does: Acts,
    pub instead: Option<Acts>,
    #[serde(rename = "match")]
    pub by_value: Choices<Acts>,
    pub unless: String,
    pub only: String,
    pub starts: String,
    pub fills: bool,
    pub lists: bool,
    pub turns: BTreeMap<Role, Role>,
    pub operands: Option<Vec<Slot>>,
    pub touches: BTreeMap<String, Role>,
}

impl<'de> Deserialize<'de> for Slot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) => {
                let role = Role::deserialize(text.trim_end_matches("...").into_deserializer())?;
                Ok(Self { value: Some(role), repeat: text.ends_with("..."), ..Self::default() })
            }
            map => Self::deserialize(map).map_err(serde::de::Error::custom),
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Entry {
    switches: String,
    values: String,
    flags: BTreeMap<String, Slot>,
    /// Every flag by name, gathered from the three above.
    #[serde(skip)]
    pub options: BTreeMap<String, Arc<Slot>>,
    pub inherit: Option<bool>,
    pub info: String,
    pub operands: Vec<Slot>,
    pub default: Option<String>,
    pub does: Acts,
    pub with_operands: Acts,
    pub worst: Acts,
    pub touches: BTreeMap<String, Role>,
    pub env: String,
    pub starts: String,
    pub subcommands: Choices<Entry>,
    pub style: Option<Style>,
    pub numbers: bool,
    pub flags_first: bool,
    pub prints: Option<Prints>,
    pub on_windows: Option<Namesake>,
    pub handler: Option<Handler>,
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut entry = Self::deserialize(deserializer)?;
        let text = |optional| Arc::new(Slot { value: Some(Role::Text), optional, ..Slot::default() });
        let (switch, optional, valued) = (Arc::default(), text(true), text(false));
        for name in std::mem::take(&mut entry.switches).split_whitespace() {
            let (name, slot) = name.strip_suffix("[=]").map_or((name, &switch), |name| (name, &optional));
            entry.options.insert(name.to_owned(), Arc::clone(slot));
        }
        // Later lists win, so a flag that is listed twice keeps its meaning.
        let valued = (std::mem::take(&mut entry.values), valued);
        let meaningful = std::mem::take(&mut entry.flags).into_iter().map(|(names, slot)| (names, Arc::new(slot)));
        for (names, slot) in std::iter::once(valued).chain(meaningful) {
            entry.options.extend(names.split_whitespace().map(|name| (name.to_owned(), Arc::clone(&slot))));
        }
        Ok(entry)
    }
}
