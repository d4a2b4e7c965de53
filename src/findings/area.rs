//! What each configured area is good for, as the disk is now.

use serde::Serialize;

use super::{Language, Scene, sensitive};
use crate::machine::Machine;
use crate::paths::{Entry, RealPath, Resolved};

/// Why an area is never handed to a shell's fence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Restriction {
    OverlapsDsh,
    HoldsHome,
    /// It holds or lies in a start-up, credential or system folder.
    Sensitive,
    HoldsPathFolder,
    NotFolder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum AreaState {
    Fenceable,
    /// It serves calls with no finding, which may create it.
    Missing,
    /// It serves calls with no finding, and never their dot-paths.
    PlainOnly(Restriction),
    /// It is reached through a link that is new or that the agent could have written, or does not resolve.
    Ignored,
}

impl AreaState {
    /// Why the area serves less than it could, and what it still serves.
    pub fn describe(self, language: Language) -> Option<String> {
        let (english, chinese) = match self {
            Self::Fenceable => return None,
            Self::Missing => ("A file write or mkdir may create it", "写入文件或 mkdir 可以创建它"),
            Self::Ignored => (
                "It does not resolve, or is reached through a link that is new or that the agent could have written",
                "它无法解析，或经由新出现的、或智能体可能写入的链接到达",
            ),
            Self::PlainOnly(Restriction::OverlapsDsh) => ("It overlaps DSH's own files", "它与 DSH 自身的文件重叠"),
            Self::PlainOnly(Restriction::HoldsHome) => ("It holds your home folder", "它包含你的主目录"),
            Self::PlainOnly(Restriction::Sensitive) => {
                ("It overlaps start-up, credential or system files", "它与启动文件、凭据或系统文件重叠")
            }
            Self::PlainOnly(Restriction::HoldsPathFolder) => ("It holds a folder on PATH", "它包含 PATH 中的文件夹"),
            Self::PlainOnly(Restriction::NotFolder) => ("It is not a folder", "它不是文件夹"),
        };
        Some(match (language, matches!(self, Self::PlainOnly(_))) {
            (Language::En, true) => format!("{english}, so builds, scripts and writes to its dot-files still ask."),
            (Language::En, false) => format!("{english}."),
            (Language::Zh, true) => format!("{chinese}，因此构建、脚本和写入其中的点文件仍会询问。"),
            (Language::Zh, false) => format!("{chinese}。"),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub configured: String,
    /// `None` only if it does not resolve.
    pub path: Option<RealPath>,
    pub state: AreaState,
}

impl<'a> Scene<'a> {
    /// For judging areas apart from any session or call.
    pub fn of_areas(machine: &'a Machine, areas: &'a [String]) -> Self {
        Self { machine, workspace: "", base: "", areas, read_only: false, git_may_change: false, max_command_chars: 0 }
    }

    /// Judges every configured area.
    pub fn judge_areas(&self) -> Vec<Area> {
        let judge = Judge::new(self);
        self.areas.iter().map(|configured| judge.area(configured)).collect()
    }

    /// What an area would be good for if it were added.
    pub fn judge_area(&self, configured: &str) -> Area {
        self.area_judge()(configured)
    }

    /// The same for many areas, which then share one look at the disk.
    pub fn area_judge(&self) -> impl Fn(&str) -> Area + use<'a> {
        let judge = Judge::new(self);
        move |configured| judge.area(configured)
    }
}

pub(super) struct Judge<'a> {
    machine: &'a Machine,
    /// Where the agent can put a link.
    writable: std::collections::HashSet<RealPath>,
    path_folders: Vec<RealPath>,
    sensitive: Vec<RealPath>,
}

impl<'a> Judge<'a> {
    pub fn new(scene: &Scene<'a>) -> Self {
        let machine = scene.machine;
        let workspace = machine.real(scene.workspace);
        let mut path_folders = machine.path_folders();
        path_folders.retain(|folder| !workspace.as_ref().is_some_and(|workspace| folder.is_under(workspace)));
        let areas = scene.areas.iter().filter_map(|area| machine.real(area));
        let writable = areas.chain(workspace).chain(machine.temp.iter().cloned()).collect();
        Self { machine, writable, path_folders, sensitive: sensitive::linked_home_places(machine) }
    }

    pub fn area(&self, configured: &str) -> Area {
        self.machine.shares.admit(configured);
        let found = self.machine.resolver().absolute(configured).ok();
        let is_planted = |link: &RealPath| link.ancestors().skip(1).any(|folder| self.writable.contains(&folder));
        let has_moved = |now: &RealPath| self.machine.area_places.get(configured).is_some_and(|then| then != now);
        let is_sound =
            |found: &&Resolved| found.via.is_empty() || !(found.via.iter().any(is_planted) || has_moved(&found.path));
        let state = match found.as_ref().filter(is_sound) {
            Some(found) => match (self.restriction(&found.path), &found.entry) {
                (Some(restriction), _) => AreaState::PlainOnly(restriction),
                (None, Entry::Folder) => AreaState::Fenceable,
                (None, Entry::Missing) => AreaState::Missing,
                (None, _) => AreaState::PlainOnly(Restriction::NotFolder),
            },
            None => AreaState::Ignored,
        };
        Area { configured: configured.to_owned(), path: found.map(|found| found.path), state }
    }

    fn restriction(&self, area: &RealPath) -> Option<Restriction> {
        let machine = self.machine;
        let overlaps = |other: &RealPath| other.is_under(area) || area.is_under(other);
        if machine.home.is_under(area) {
            Some(Restriction::HoldsHome)
        } else if overlaps(&machine.dsh_home) || machine.installation.iter().any(overlaps) {
            Some(Restriction::OverlapsDsh)
        } else if sensitive::is_home_place(area, true, machine)
            || self.sensitive.iter().any(overlaps)
            || sensitive::is_system_place(area)
        {
            Some(Restriction::Sensitive)
        } else {
            self.path_folders.iter().any(|folder| folder.is_under(area)).then_some(Restriction::HoldsPathFolder)
        }
    }
}
