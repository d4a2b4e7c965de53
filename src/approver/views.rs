//! What the web API and the command line see, and what they send.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::findings::Kind;
use crate::settings::{Fault, Mode};
use crate::store::Decider;
use crate::text::Text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Health {
    /// The mode is not `off`, and nothing stops approving.
    pub active: bool,
    pub mode: Mode,
    pub stopped_by: Vec<Text>,
    /// The runner of the shell fence, if there is one.
    pub fence: Option<String>,
    pub no_fence_because: Option<Text>,
    pub faults: Vec<Fault>,
}

/// One sentence on why a call asks: a finding, or with no kind, something else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Reason {
    pub kind: Option<Kind>,
    pub en: String,
    pub zh: String,
}

/// A stretch of a command. It is marked if it caused the question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Segment {
    pub text: String,
    pub marked: bool,
}

/// The folder that, if trusted, would have avoided the question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Suggestion {
    pub folder: String,
    /// With `~` for the home folder.
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Diff {
    /// The file's text for a write, or the text that an edit replaces. None for a new file, or one that is not shown.
    pub before: Option<String>,
    pub after: String,
    /// Some of either text is left out.
    pub truncated: bool,
    /// The edit replaces every occurrence.
    pub replace_all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum PromptOrigin {
    Escalation,
    Plugin,
    Promoted,
}

/// A question that waits for the person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Prompt {
    /// An answer must name it, so that a late one cannot land on the next question under the same call id.
    pub question: u32,
    pub call_id: String,
    pub tool: String,
    pub origin: PromptOrigin,
    /// The sandbox mode that the call asks for.
    pub mode: Option<String>,
    /// Allowing it runs it with no sandbox.
    pub unsandboxed: bool,
    /// The request's reason before we reworded it.
    pub host_reason: String,
    /// The model's justification, which counts for nothing.
    pub claim: Option<String>,
    pub command: Vec<Segment>,
    pub folder: Option<String>,
    /// The real path that a file tool writes.
    pub path: Option<String>,
    pub diff: Option<Diff>,
    /// Another tool's arguments, as JSON.
    pub arguments: Option<String>,
    pub reasons: Vec<Reason>,
    /// What the reviewer said. If it gave no answer, the first reason says why.
    pub reviewer: Option<String>,
    pub suggestion: Option<Suggestion>,
    /// With the suggested folder trusted, the call would run fenced rather than as requested.
    pub trust_is_fenced: bool,
    /// The choices that would have an effect on this call.
    pub choices: Vec<ChoiceKind>,
    /// Allowing once would put the call on the project's allow list.
    pub teaches_allow: bool,
    pub teaches_deny: bool,
    /// It has often been allowed, but only the person may put it on a list.
    pub offers_to_remember: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ChoiceKind {
    Once,
    Session,
    Project,
    Everywhere,
    Mode,
    TrustSession,
    /// The caller also saves the suggested folder in `trustedAreas`.
    TrustAlways,
    Reject,
    Deny,
    DenyEverywhere,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Answer {
    pub choice: ChoiceKind,
    /// For the model, with a rejection.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub note: Option<String>,
    /// False keeps this answer from teaching a rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub learn: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fencing {
    /// As this process found it.
    Actual,
    Assumed,
    Absent,
}

/// A call to judge and not to run. It is taken as an escalation to full access in the Auto Approval tier.
#[derive(Clone, Debug)]
pub struct Trial {
    pub tool: String,
    pub args: Value,
    pub workspace: String,
    pub fence: Fencing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum VerdictKind {
    Allow,
    Ask,
    Deny,
    Review,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Brief {
    pub verdict: VerdictKind,
    pub fenced: bool,
    pub findings: Vec<Kind>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Judgement {
    pub verdict: VerdictKind,
    pub fenced: bool,
    pub findings: Vec<Kind>,
    pub by: Decider,
    pub rule: Option<String>,
    pub summary: Text,
    pub reasons: Vec<Reason>,
    pub command: Vec<Segment>,
    /// The areas that a fenced run could write.
    pub roots: Vec<String>,
    pub suggestion: Option<Suggestion>,
}
