//! What crosses between the client, the host adapter and the endpoints.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::areas::Folders;
use super::history::{ListPage, LogPage, Tally};
use super::overview::Overview;
use super::{Caller, Change, SettingKey};
use crate::approver::{Answer, CallKey, Grant, Judgement, Prompt};
use crate::store::{Key, List, ListEntry, LogQuery};
use crate::text::Text;

/// One request, with what only the host adapter can know.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Exchange {
    pub caller: Caller,
    /// An `ApiRequest`, as JSON text.
    pub body: String,
    /// Our section of the settings, as it was typed.
    #[serde(default)]
    #[ts(type = "unknown")]
    pub section: Value,
    pub host: HostFacts,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HostFacts {
    pub has_login: bool,
    pub has_preset: bool,
    pub can_repair_preset: bool,
    /// That of the newest live session.
    pub workspace: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Served {
    /// For HTTP.
    pub status: u16,
    pub response: Response,
    /// If it fails, the host adapter answers with a refusal instead.
    pub errand: Option<Errand>,
    /// The host adapter ends this call's question with it, unless the errand fails or DSH's own prompt is answered first.
    /// In the second case it undoes the errand.
    pub chosen: Option<Chosen>,
}

#[derive(Debug, Serialize, TS)]
pub struct Chosen {
    pub key: CallKey,
    pub answer: Answer,
}

/// What only the host can do.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Errand {
    /// Store these top-level settings; `null` removes one.
    Save {
        #[ts(type = "Record<string, unknown>")]
        changes: Map<String, Value>,
    },
    RepairPreset,
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "endpoint", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(rename = "ApiRequest")]
pub enum Request {
    Overview {},
    Edit { key: SettingKey, change: Change },
    RepairPreset {},
    Folders { path: String },
    Trial { command: String, workspace: String },
    Prompt { session: String, call_id: String },
    Choose { session: String, call_id: String, question: u32, answer: Answer },
    Grants { session: String },
    Revoke { session: String, id: u32 },
    Log { query: LogQuery },
    Counts { session: String },
    Remember { id: i64, key: Key, list: List, everywhere: bool },
    List { list: List, search: String },
    Forget { id: i64 },
}

/// Each endpoint answers with the variant of its own name, or with `Refused`.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "endpoint", content = "value", rename_all = "camelCase")]
#[ts(rename = "ApiResponse")]
pub enum Response {
    Refused(Text),
    Overview(Box<Overview>),
    Edit(()),
    RepairPreset(()),
    Folders(Folders),
    Trial(Box<Judgement>),
    /// `None` if no such question of ours waits.
    Prompt(Option<Box<Prompt>>),
    Choose(()),
    Grants(Vec<Grant>),
    /// Whether the grant was still there.
    Revoke(bool),
    Log(LogPage),
    Counts(Tally),
    Remember(ListEntry),
    List(ListPage),
    /// Whether the entry was still there.
    Forget(bool),
}
