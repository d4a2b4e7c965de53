//! Trusted areas as the Settings page shows them, and the folders and tool caches that could become one.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::{HostFacts, SettingKey, is_windows, no_workspace};
use crate::approver::Approver;
use crate::fence;
use crate::findings::{Area, AreaState, Language, Scene};
use crate::machine::Machine;
use crate::paths::{Child, Entry, RealPath};
use crate::settings::clean_area;
use crate::text::{Text, text};

/// A folder with more children than this is not listed.
const MOST_CHILDREN: usize = 5000;

#[derive(Debug, Serialize, TS)]
pub struct AreaView {
    pub real: Option<String>,
    pub standing: AreaStanding,
    pub why: Option<Text>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum AreaStanding {
    Fenceable,
    Missing,
    PlainOnly,
    Ignored,
}

#[derive(Debug, Serialize, TS)]
pub struct CacheView {
    pub tool: String,
    pub label: String,
    /// The entry of `trustedAreas` that names it, as typed.
    pub entry: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Folders {
    pub path: String,
    /// The path as it would be written in the settings.
    pub label: String,
    pub parent: Option<String>,
    pub folders: Vec<Folder>,
    /// It has too many children to list.
    pub crowded: bool,
    /// What it would be good for as an area.
    pub area: AreaView,
}

#[derive(Debug, Serialize, TS)]
pub struct Folder {
    pub name: String,
    pub path: String,
}

pub(super) fn viewer<'a>(approver: &'a Approver, host: &'a HostFacts) -> impl Fn(&str) -> AreaView {
    let (machine, settings) = (approver.machine(), approver.settings());
    let workspace = host.workspace.as_deref().unwrap_or(no_workspace(machine));
    let scene = Scene { workspace, ..Scene::of_areas(machine, &settings.trusted_areas) };
    move |area| view(scene.judge_area(area))
}

fn view(area: Area) -> AreaView {
    let standing = match area.state {
        AreaState::Fenceable => AreaStanding::Fenceable,
        AreaState::Missing => AreaStanding::Missing,
        AreaState::PlainOnly(_) => AreaStanding::PlainOnly,
        AreaState::Ignored => AreaStanding::Ignored,
    };
    let why = area.state.describe(Language::En).zip(area.state.describe(Language::Zh)).map(|(en, zh)| text(en, zh));
    AreaView { real: area.path.map(|path| path.as_str().to_owned()), standing, why }
}

/// How to write a real path in the settings. Typed text is trimmed, so a name that ends in a space gets a slash.
pub(super) fn spelling(machine: &Machine, path: &str) -> String {
    let home = machine.home.as_str();
    let below_home = path.strip_prefix(home).filter(|rest| rest.is_empty() || rest.starts_with('/'));
    let short = below_home.map_or_else(|| path.to_owned(), |rest| format!("~{rest}"));
    let reads_back = clean_area(&short, home, is_windows(machine)).is_ok_and(|read| read == path);
    if reads_back { short } else { short + "/" }
}

fn resolve(machine: &Machine, typed: &str) -> Option<RealPath> {
    machine.real(&clean_area(typed, machine.home.as_str(), is_windows(machine)).ok()?)
}

pub(super) fn caches(machine: &Machine, section: &Value) -> Vec<CacheView> {
    let entries = SettingKey::TrustedAreas.entries(section);
    let typed = || entries.iter().filter_map(Value::as_str);
    let view = |cache: fence::ToolCache| CacheView {
        tool: cache.tool.to_owned(),
        label: spelling(machine, cache.path.as_str()),
        entry: typed().find(|typed| resolve(machine, typed).as_ref() == Some(&cache.path)).map(str::to_owned),
    };
    fence::caches_found(machine).into_iter().map(view).collect()
}

/// Lists the nearest folder at or above `typed`, or else the home folder.
pub(super) fn folders(approver: &Approver, host: &HostFacts, typed: &str) -> Folders {
    let machine = approver.machine();
    let is_folder = |path: &RealPath| machine.disk.entry(path.as_str()) == Entry::Folder;
    let wanted = machine.real(typed).or_else(|| resolve(machine, typed));
    let here = wanted.and_then(|path| path.ancestors().find(is_folder)).unwrap_or_else(|| machine.home.clone());
    let children = machine.disk.list(here.as_str(), MOST_CHILDREN);
    let leads_to_folder = |child: &&Child| {
        child.is_folder || (child.is_link && machine.real(&here.join(&child.name)).as_ref().is_some_and(is_folder))
    };
    let mut folders: Vec<Folder> = (children.iter().flatten().filter(leads_to_folder))
        .map(|child| Folder { name: child.name.clone(), path: here.join(&child.name) })
        .collect();
    folders.sort_by_cached_key(|folder| folder.name.to_lowercase());
    Folders {
        path: here.as_str().to_owned(),
        label: spelling(machine, here.as_str()),
        parent: here.parent().map(|parent| parent.as_str().to_owned()),
        folders,
        crowded: children.is_none(),
        area: viewer(approver, host)(here.as_str()),
    }
}
