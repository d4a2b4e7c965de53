//! Everything that the Settings page shows at once: health, each setting, and the tool caches.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::areas::{self, AreaView, CacheView};
use super::edit::objection;
use super::{Exchange, HostFacts, SettingKey, native_shell};
use crate::approver::Approver;
use crate::settings::{Fault, Mode, PrefixTool, Settings};
use crate::text::{Text, text};

type Viewer<'a> = &'a dyn Fn(&str) -> AreaView;

#[derive(Debug, Serialize, TS)]
pub struct Overview {
    pub status: Status,
    pub host: HostFacts,
    pub shell: PrefixTool,
    pub fields: BTreeMap<SettingKey, SettingField>,
    pub caches: Vec<CacheView>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub state: State,
    pub problems: Vec<Problem>,
    /// The runner, if commands are fenced.
    pub fence: Option<String>,
    /// Set if they should be and cannot.
    pub no_fence_because: Option<Text>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PluginState")]
pub enum State {
    Off,
    Stopped,
    /// It acts only in a preset that DSH does not offer.
    Unreachable,
    Gated,
    Global,
}

#[derive(Debug, Serialize, TS)]
pub struct Problem {
    pub text: Text,
    /// Nothing is approved while it lasts.
    pub stops: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct SettingField {
    /// The value in force.
    #[ts(type = "unknown")]
    pub value: Value,
    pub changed: bool,
    /// What is wrong with the value as a whole.
    pub faults: Vec<Text>,
    /// A list's entries as they were typed, faulty ones too.
    pub entries: Vec<SettingEntry>,
}

#[derive(Debug, Serialize, TS)]
pub struct SettingEntry {
    /// Names the entry in a removal.
    #[ts(type = "unknown")]
    pub typed: Value,
    pub text: String,
    /// A prefix's shell, or a tool rule's action.
    pub tag: Option<String>,
    pub fault: Option<Text>,
    pub area: Option<AreaView>,
}

pub(super) fn overview(approver: &Approver, exchange: &Exchange) -> Overview {
    let (faults, view) = (approver.health().faults, areas::viewer(approver, &exchange.host));
    Overview {
        status: status(approver, &exchange.host),
        host: exchange.host.clone(),
        shell: native_shell(approver.machine()),
        fields: SettingKey::ALL.iter().map(|&key| (key, field(approver, exchange, key, &faults, &view))).collect(),
        caches: areas::caches(approver.machine(), &exchange.section),
    }
}

fn status(approver: &Approver, host: &HostFacts) -> Status {
    let (health, settings) = (approver.health(), approver.settings());
    let state = match settings.mode {
        Mode::Off => State::Off,
        _ if !health.active => State::Stopped,
        Mode::Global => State::Global,
        Mode::Gated if host.has_preset => State::Gated,
        Mode::Gated => State::Unreachable,
    };
    let ignored = health.faults.iter().filter(|fault| !fault.stops_approving).map(Text::from);
    let unlogged =
        approver.store().ok().and_then(|store| store.log.fault()).map(Text::from).map(|Text { en, zh }| {
            text(format!("Decisions are not being logged: {en}"), format!("无法记录日志：{zh}"))
        });
    let stopping = health.stopped_by.into_iter().map(|text| Problem { text, stops: true });
    let problems = stopping.chain(ignored.chain(unlogged).map(|text| Problem { text, stops: false })).collect();
    let is_wanted = settings.fence && settings.mode != Mode::Off;
    let (fence, no_fence_because) = if is_wanted { (health.fence, health.no_fence_because) } else { (None, None) };
    Status { state, problems, fence, no_fence_because }
}

fn field(approver: &Approver, exchange: &Exchange, key: SettingKey, faults: &[Fault], view: Viewer) -> SettingField {
    let (value, default) = (key.value_in(approver.settings()), key.value_in(&Settings::default()));
    let faults: Vec<Text> =
        faults.iter().filter(|fault| fault.key == key.name() && fault.index.is_none()).map(Text::from).collect();
    let typed = if default.is_array() { key.entries(&exchange.section) } else { Vec::new() };
    let entries: Vec<_> = typed.into_iter().map(|typed| entry(approver, view, key, typed)).collect();
    SettingField { changed: value != default || !faults.is_empty() || !entries.is_empty(), value, faults, entries }
}

fn entry(approver: &Approver, view: Viewer, key: SettingKey, typed: Value) -> SettingEntry {
    let read = key.read(approver.machine(), json!([typed]));
    let meaning = read.as_ref().ok().and_then(|list| list.get(0));
    let member = |names: [&str; 2]| names.iter().find_map(|name| meaning.unwrap_or(&typed).get(name)?.as_str());
    let area = meaning.filter(|_| key == SettingKey::TrustedAreas).and_then(Value::as_str);
    SettingEntry {
        text: member(["prefix", "match"]).or(typed.as_str()).map_or_else(|| typed.to_string(), str::to_owned),
        tag: member(["tool", "action"]).map(str::to_owned),
        fault: read.as_ref().err().map(|fault| objection(&fault.cause)),
        area: area.map(view),
        typed,
    }
}
