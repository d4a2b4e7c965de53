//! Turns one change on the Settings page into what the host must store. Everything else stays as it was typed.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use ts_rs::TS;

use super::{Errand, is_windows};
use crate::machine::Machine;
use crate::settings::{self, Cause, Fault, OLD_KEYS, Settings};
use crate::text::{Text, text};

macro_rules! setting_keys {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
        pub enum SettingKey {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl SettingKey {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

setting_keys! {
    Mode "mode",
    TrustedAreas "trustedAreas",
    HarmlessPatterns "harmlessPatterns",
    DangerousPatterns "dangerousPatterns",
    MaxCommandChars "maxCommandChars",
    LogDecisions "logDecisions",
    TrustedHosts "trustedHosts",
    Fence "fence",
    FirstTry "firstTry",
    CommandPrefixes "commandPrefixes",
    ToolRules "toolRules",
    LearnAfter "learnAfter",
    EnforceDenyList "denyList.enforce",
    ReviewerMode "reviewer.mode",
    ReviewerProvider "reviewer.provider",
    ReviewerModel "reviewer.model",
    ReviewerTimeout "reviewer.timeoutMs",
    ReviewerInstructions "reviewer.instructions",
    TranscriptLimit "reviewer.limits.trustedTranscriptChars",
    ToolDataLimit "reviewer.limits.untrustedToolDataChars",
    OutputLimit "reviewer.limits.reviewerOutputChars",
}

/// A list changes one entry at a time, so that a page that is out of date loses nobody's entries.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Change {
    Set {
        #[ts(type = "unknown")]
        value: Value,
    },
    Add {
        #[ts(type = "unknown")]
        value: Value,
    },
    Remove {
        #[ts(type = "unknown")]
        value: Value,
    },
    Reset,
}

impl SettingKey {
    pub(super) fn value_in(self, settings: &Settings) -> Value {
        json!(settings).pointer(&format!("/{}", self.name().replace('.', "/"))).cloned().unwrap_or_default()
    }

    /// What `typed` would mean for this key on its own.
    pub(super) fn read(self, machine: &Machine, typed: Value) -> Result<Value, Fault> {
        let (settings, faults) =
            Settings::read(&json!({ self.name(): typed }), machine.home.as_str(), is_windows(machine));
        faults.into_iter().next().map_or_else(|| Ok(self.value_in(&settings)), Err)
    }

    pub(super) fn entries(self, section: &Value) -> Vec<Value> {
        settings::as_typed(section).get(self.name()).map(|list| settings::entries(list)).unwrap_or_default()
    }
}

/// The message that appears beside a field.
pub(super) fn objection(cause: &Cause) -> Text {
    text(format!("This {cause}."), format!("此项{}。", cause.in_chinese()))
}

pub(super) fn save(machine: &Machine, section: &Value, key: SettingKey, change: Change) -> Result<Errand, Text> {
    let read = |typed| key.read(machine, typed).map_err(|fault| objection(&fault.cause));
    let default = key.value_in(&Settings::default());
    let mut entries = key.entries(section);
    let value = match change {
        Change::Set { value } => read(value)?,
        // Written out, since removing the key would only uncover the value in the plugin's row.
        Change::Reset => default,
        _ if !default.is_array() => return Err(text("This setting is not a list.", "此设置不是列表。")),
        Change::Add { value } => {
            let meaning = read(json!([value]))?;
            if meaning == default {
                return Err(text("This is empty.", "此项为空。"));
            }
            if !entries.iter().any(|entry| read(json!([entry])).is_ok_and(|known| known == meaning)) {
                entries.push(value);
            }
            entries.into()
        }
        Change::Remove { value } => entries.into_iter().filter(|entry| *entry != value).collect(),
    };
    Ok(Errand::Save { changes: changes(section, key, value) })
}

/// The host stores whole top-level keys, so a nested key brings its siblings, and their dotted spellings go.
fn changes(section: &Value, key: SettingKey, value: Value) -> Map<String, Value> {
    let top = |name: &str| name.split('.').next().unwrap_or_default().trim().to_owned();
    let is_replaced =
        |name: &str| top(name) == top(key.name()) || (key == SettingKey::Mode && OLD_KEYS.contains(&name));
    let written = section.as_object().into_iter().flat_map(Map::keys);
    let mut changes = written.filter(|name| is_replaced(name)).map(|name| (name.clone(), Value::Null)).collect();
    for (name, sibling) in settings::as_typed(section) {
        if top(&name) == top(key.name()) {
            insert(&mut changes, &name, sibling.clone());
        }
    }
    insert(&mut changes, key.name(), value);
    changes
}

fn insert(section: &mut Map<String, Value>, dotted: &str, value: Value) {
    let Some((first, rest)) = dotted.split_once('.') else {
        section.insert(dotted.to_owned(), value);
        return;
    };
    let mut inner = section.get(first).and_then(Value::as_object).cloned().unwrap_or_default();
    insert(&mut inner, rest, value);
    section.insert(first.to_owned(), inner.into());
}
