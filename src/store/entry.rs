//! What the allow and deny lists hold.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

/// The SHA-256 of a permission's text, which may hold secrets and so is never stored.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Key(pub(super) String);

impl Key {
    pub fn of(permission: &str) -> Self {
        let digest = Sha256::digest(permission);
        let nibbles = digest.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        let mut hex = String::with_capacity(64);
        hex.extend(nibbles.filter_map(|nibble| char::from_digit(nibble.into(), 16)));
        Self(hex)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The pieces of a call, each as the start of its SHA-256.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parts(pub(super) BTreeSet<String>);

impl Parts {
    /// Two pieces that share a digest by chance can only lead to a denial, so a short one will do.
    const DIGITS: usize = 16;

    pub fn of(pieces: impl IntoIterator<Item = String>) -> Self {
        Self(pieces.into_iter().filter_map(|piece| Key::of(&piece).0.get(..Self::DIGITS).map(str::to_owned)).collect())
    }

    /// Whether `call` has all of these. A call with no parts is within none.
    pub fn are_within(&self, call: &Self) -> bool {
        !self.0.is_empty() && self.0.is_subset(&call.0)
    }
}

/// A permission to put on a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Permission {
    pub key: Key,
    /// For people: the command as typed, or the path. The store masks it.
    pub summary: String,
    /// On the deny list, it also holds for any call that has all of these.
    #[serde(default)]
    #[ts(skip)]
    pub parts: Parts,
}

impl Permission {
    /// One that holds for its own call only.
    pub fn exact(key: Key, summary: &str) -> Self {
        Self { key, summary: summary.to_owned(), parts: Parts::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum List {
    Allow,
    Deny,
}

/// How an entry came onto its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Written,
    Learned,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListEntry {
    /// Never used twice.
    #[ts(type = "number")]
    pub id: i64,
    pub list: List,
    /// The project's workspace, or none for a global entry.
    pub project: Option<String>,
    pub key: Key,
    pub summary: String,
    pub source: Source,
    /// Milliseconds since 1970.
    #[ts(type = "number")]
    pub created: i64,
    #[serde(skip)]
    pub parts: Parts,
}

/// A person's latest equal answers to one permission in one project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Streak {
    pub answer: List,
    pub length: u32,
}

impl Streak {
    /// The streak after one more answer.
    pub fn after(previous: Option<Self>, answer: List) -> Self {
        let before = previous.filter(|streak| streak.answer == answer).map_or(0, |streak| streak.length);
        Self { answer, length: before.saturating_add(1) }
    }

    /// Whether it is long enough to learn from. A `learn_after` of 0 is off.
    pub fn teaches(self, learn_after: u32) -> bool {
        learn_after > 0 && self.length >= learn_after
    }
}
