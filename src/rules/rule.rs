//! Who may lift which finding.

use super::Handed;
use crate::findings::{Cause, Finding, Kind, Origin};
use crate::paths::RealPath;
use crate::store::{Decider, ListEntry, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifter {
    Fence,
    Learning,
    /// A prefix or a harmless pattern.
    Setting,
    Reviewer,
    /// A grant, or a list entry that a person wrote.
    Person,
}

impl Lifter {
    pub fn may_lift(self, kind: Kind) -> bool {
        match kind {
            Kind::Opaque => matches!(self, Self::Fence | Self::Setting | Self::Reviewer | Self::Person),
            Kind::Outside => matches!(self, Self::Learning | Self::Setting | Self::Reviewer | Self::Person),
            Kind::Publish => matches!(self, Self::Reviewer | Self::Person),
            Kind::Destroy | Kind::Secret | Kind::System => self == Self::Person,
            Kind::Protected => false,
        }
    }

    pub fn may_lift_all(self, findings: &[Finding]) -> bool {
        findings.iter().all(|finding| self.may_lift(finding.kind))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub by: Decider,
    pub label: String,
    lifter: Lifter,
    /// The absolute paths in the text of a prefix or pattern.
    spelled: Vec<String>,
    /// The arguments in that text.
    words: Vec<String>,
}

impl Rule {
    pub(super) fn setting(by: Decider, label: &str, words: &[String]) -> Self {
        let values = words.iter().map(|word| word.split_once('=').map_or(word.as_str(), |(_, value)| value));
        let paths = values.map(|value| value.replace('\\', "/").trim_end_matches('/').to_owned());
        let spelled = paths.filter(|path| path.contains('/')).collect();
        Self { by, label: label.to_owned(), lifter: Lifter::Setting, spelled, words: words.to_vec() }
    }

    pub(super) fn grant(label: &str) -> Self {
        Self {
            by: Decider::Grant,
            label: label.to_owned(),
            lifter: Lifter::Person,
            spelled: Vec::new(),
            words: Vec::new(),
        }
    }

    /// The rule that an allow-list entry stands for.
    pub fn listed(entry: &ListEntry) -> Self {
        let lifter = if entry.source == Source::Learned { Lifter::Learning } else { Lifter::Person };
        Self { by: Decider::AllowList, label: entry.summary.clone(), lifter, spelled: Vec::new(), words: Vec::new() }
    }

    /// Whether this rule lifts a finding of the call or simple command that it matched.
    pub fn lifts(&self, finding: &Finding) -> bool {
        self.lifter.may_lift(finding.kind) && (self.lifter != Lifter::Setting || self.speaks_of(finding))
    }

    /// The author of a prefix or pattern thought of the program, and of no place but those that they wrote down.
    fn speaks_of(&self, finding: &Finding) -> bool {
        finding.origin == Origin::Program
            && !matches!(finding.cause, Cause::UnknownWord | Cause::UncertainPath | Cause::HardLink)
            && finding.path.as_ref().is_none_or(|path| self.spells(path))
    }

    /// Whether the author of a prefix or pattern wrote down a place that its command is handed, or the word that names it.
    pub fn foresees(&self, handed: &Handed) -> bool {
        handed.word.as_ref().is_some_and(|word| self.words.contains(word))
            || handed.place.as_ref().is_some_and(|place| self.spells(place))
    }

    fn spells(&self, path: &RealPath) -> bool {
        path.ancestors().any(|place| self.spelled.iter().any(|spelled| spelled == place.as_str()))
    }
}
