//! What each configured area is good for, as the disk is now.

use serde::Serialize;

use super::{Language, Scene, sensitive};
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

impl Scene<'_> {
    /// Judges every configured area.
    pub fn judged_areas(&self) -> &[Area] {
        self.seen.judged_areas.get_or_init(|| {
            let areas = self.areas.iter().zip(self.resolved_areas());
            areas.map(|(configured, found)| self.judge(configured, found.as_ref())).collect()
        })
    }

    /// The areas that a shell's fence may be given.
    pub fn fenceable_areas(&self) -> impl Iterator<Item = &RealPath> {
        let areas = self.judged_areas().iter().filter(|area| area.state == AreaState::Fenceable);
        areas.filter_map(|area| area.path.as_ref())
    }

    /// What an area would be good for if it were added.
    pub fn judge_area(&self, configured: &str) -> Area {
        self.judge(configured, self.machine.resolve_named(configured).as_ref())
    }

    fn judge(&self, configured: &str, found: Option<&Resolved>) -> Area {
        let is_planted = |link: &RealPath| link.ancestors().skip(1).any(|folder| self.writable().contains(&folder));
        let has_moved = |now: &RealPath| self.machine.area_places.get(configured).is_some_and(|then| then != now);
        let is_sound =
            |found: &&Resolved| found.via.is_empty() || !(found.via.iter().any(is_planted) || has_moved(&found.path));
        let state = match found.filter(is_sound) {
            Some(found) => match (self.restriction(&found.path), &found.entry) {
                (Some(restriction), _) => AreaState::PlainOnly(restriction),
                (None, Entry::Folder) => AreaState::Fenceable,
                (None, Entry::Missing) => AreaState::Missing,
                (None, _) => AreaState::PlainOnly(Restriction::NotFolder),
            },
            None => AreaState::Ignored,
        };
        Area { configured: configured.to_owned(), path: found.map(|found| found.path.clone()), state }
    }

    fn restriction(&self, area: &RealPath) -> Option<Restriction> {
        let machine = self.machine;
        let overlaps = |other: &RealPath| other.is_under(area) || area.is_under(other);
        if machine.home.is_under(area) {
            Some(Restriction::HoldsHome)
        } else if overlaps(&machine.dsh_home) || machine.installation.iter().any(overlaps) {
            Some(Restriction::OverlapsDsh)
        } else if sensitive::is_home_place(area, true, machine)
            || self.linked_home_places().iter().any(overlaps)
            || sensitive::is_system_place(area)
        {
            Some(Restriction::Sensitive)
        } else {
            let is_held = |folder: &RealPath| folder.is_under(area) && !self.in_workspace(folder);
            self.path_folders().iter().any(is_held).then_some(Restriction::HoldsPathFolder)
        }
    }
}
