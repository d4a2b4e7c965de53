//! What a person has allowed for one session.

use std::collections::VecDeque;

use serde::Serialize;
use ts_rs::TS;

use super::Rule;
use crate::store::Key;

const GRANTS_KEPT: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Granted {
    Permission(Key),
    /// A trusted area, spelled as in the settings.
    Folder(String),
    /// Every escalation to this sandbox mode.
    Mode(String),
    /// Another plugin's ask, by tool and reason.
    Ask(Key),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum GrantKind {
    Permission,
    Folder,
    Mode,
    Ask,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Grant {
    pub id: u32,
    pub kind: GrantKind,
    pub label: String,
    /// The sandbox mode that it lets calls run in, if it takes them out of the session's own.
    pub mode: Option<String>,
}

#[derive(Debug, Default)]
pub struct Grants {
    held: VecDeque<(Granted, Grant)>,
    last_id: u32,
}

impl Grants {
    pub fn add(&mut self, granted: Granted, label: &str, mode: Option<&str>) {
        if self.rule(&granted).is_some() {
            return;
        }
        if self.held.len() == GRANTS_KEPT {
            self.held.pop_front();
        }
        let kind = match granted {
            Granted::Permission(_) => GrantKind::Permission,
            Granted::Folder(_) => GrantKind::Folder,
            Granted::Mode(_) => GrantKind::Mode,
            Granted::Ask(_) => GrantKind::Ask,
        };
        self.last_id = self.last_id.wrapping_add(1);
        let grant = Grant { id: self.last_id, kind, label: label.to_owned(), mode: mode.map(str::to_owned) };
        self.held.push_back((granted, grant));
    }

    /// Whether there was such a grant.
    pub fn revoke(&mut self, id: u32) -> bool {
        let place = self.held.iter().position(|(_, grant)| grant.id == id);
        place.and_then(|place| self.held.remove(place)).is_some()
    }

    pub fn list(&self) -> impl Iterator<Item = &Grant> {
        self.held.iter().map(|(_, grant)| grant)
    }

    pub fn folders(&self) -> impl Iterator<Item = &String> {
        self.held.iter().filter_map(|(granted, _)| match granted {
            Granted::Folder(folder) => Some(folder),
            _ => None,
        })
    }

    pub fn rule(&self, wanted: &Granted) -> Option<Rule> {
        self.held.iter().find(|(granted, _)| granted == wanted).map(|(_, grant)| Rule::grant(&grant.label))
    }
}
