//! One line of the audit log. These types are its format on disk: add fields, never rename them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Mask, Permission};
use crate::findings::{Finding, Language, describe};

/// More findings than this would add nothing for a reader.
const FINDINGS_KEPT: usize = 32;
/// A call with more parts, such as a wildcard's matches, is recorded by its permission alone.
const PARTS_KEPT: usize = 64;

/// What became of a call. The timeline filters by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "LogOutcome")]
pub enum Outcome {
    /// Allowed as requested, having no finding.
    Automatic,
    /// Allowed or widened inside the fence.
    Fenced,
    /// Allowed by a grant, the allow list, a prefix or a pattern.
    Rule,
    /// Allowed by the reviewer.
    Reviewer,
    /// Allowed by a person.
    Person,
    /// Rejected, by whoever `decider` names.
    Rejected,
    /// Asked, and then cancelled or left without an answer.
    #[default]
    Unanswered,
}

/// Who or what decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Decider {
    /// The call has no finding.
    Harmless,
    /// The call only looks at the machine.
    Inspection,
    Fence,
    FirstTry,
    Grant,
    AllowList,
    DenyList,
    Prefix,
    Pattern,
    ToolRule,
    Reviewer,
    Person,
    #[default]
    Nobody,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct LoggedFinding {
    /// The names of the finding's kind and cause, as text so that old records outlive a renaming.
    pub kind: String,
    pub cause: String,
    pub subject: String,
    pub path: Option<String>,
}

impl From<&Finding> for LoggedFinding {
    fn from(finding: &Finding) -> Self {
        Self {
            kind: finding.kind.name().into(),
            cause: serde_json::json!(finding.cause).as_str().unwrap_or_default().into(),
            subject: finding.subject.clone(),
            path: finding.path.as_ref().map(ToString::to_string),
        }
    }
}

impl LoggedFinding {
    /// A phrase that completes "This call ...".
    pub fn describe(&self, language: Language) -> String {
        match serde_json::from_value(serde_json::json!([self.kind, self.cause])) {
            Ok((kind, cause)) => describe(kind, cause, &self.subject, language),
            Err(_) => format!("{}: {}", self.cause, self.subject),
        }
    }
}

/// A decision. Hand it over unmasked: the log masks it, off the caller's thread.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(rename = "LogRecord")]
pub struct Record {
    /// Set by the log; it rises with every record.
    #[ts(type = "number")]
    pub id: i64,
    /// Set by the log, in milliseconds since 1970.
    #[ts(type = "number")]
    pub time: i64,
    pub session: String,
    pub call_id: String,
    /// The workspace.
    pub project: String,
    pub tool: String,
    /// A shell's command, a file tool's path, or the names and lengths of another tool's arguments.
    pub call: String,
    /// The length of what a file tool writes.
    pub content_chars: Option<u32>,
    pub workdir: Option<String>,
    /// The sandbox mode that the call asked for.
    pub mode: Option<String>,
    pub outcome: Outcome,
    pub decider: Decider,
    /// The rule that matched, or why the person was asked.
    pub reason: Option<String>,
    /// What the reviewer said, or why it gave no answer.
    pub review: Option<String>,
    /// The two above in Chinese, where they are our own words.
    pub reason_zh: Option<String>,
    pub review_zh: Option<String>,
    pub findings: Vec<LoggedFinding>,
    pub fence_roots: Vec<String>,
    /// Set if the call can become a list entry.
    pub permission: Option<Permission>,
    /// The time that deciding took, without waiting for a person or a model.
    pub micros: u32,
}

impl Record {
    pub(super) fn mask(&mut self) {
        let mask = Mask::of(&self.call);
        self.findings.truncate(FINDINGS_KEPT);
        if let Some(permission) = self.permission.as_mut().filter(|it| it.parts.0.len() > PARTS_KEPT) {
            permission.parts.0.clear();
        }
        let findings =
            self.findings.iter_mut().flat_map(|finding| finding.path.iter_mut().chain([&mut finding.subject]));
        let summary = self.permission.as_mut().map(|permission| &mut permission.summary);
        let words =
            [&mut self.reason, &mut self.reason_zh, &mut self.review, &mut self.review_zh].into_iter().flatten();
        for text in findings.chain(summary).chain(words) {
            *text = mask.related(text);
        }
        self.call = mask.command();
    }
}
