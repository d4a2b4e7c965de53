//! What the host adapter reports, and what it is told to do.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// Names one live call. Call ids come from the model and may repeat, so they cannot.
pub type CallKey = u32;

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SessionFacts {
    pub id: String,
    pub preset: String,
    /// The standing sandbox mode.
    pub sandbox_mode: String,
    pub workspace: String,
    /// Where relative paths start, if not at the workspace.
    #[ts(optional)]
    pub base: Option<String>,
    /// For a subagent, the top-level session that it works for.
    #[ts(optional)]
    pub delegated_by: Option<Delegator>,
    /// How many background jobs are alive, if the host can tell.
    #[ts(optional)]
    pub background_jobs: Option<u32>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Delegator {
    pub id: String,
    /// `None` if that session, or a subagent in between, is no longer loaded.
    pub preset: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CallFacts {
    pub session: SessionFacts,
    pub call_id: String,
    pub tool: String,
    /// The live arguments. They may be left out before execution.
    #[serde(default)]
    #[ts(type = "unknown")]
    pub args: Value,
    /// The tool declares `sandbox_permissions`. The persistent shells share their names with the others, and do not.
    pub can_escalate: bool,
}

/// The answer to `tools/pre-execute`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Gate {
    Pass,
    /// Ask, unless another layer already asks or denies.
    Ask {
        reason: String,
    },
    Deny {
        reason: String,
    },
}

/// How to dispatch a call in `tools/execute`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[must_use]
pub enum Plan {
    Untouched,
    /// Run with a ticket. If `escalated`, first send our own request with `reason`, and then strip the escalation.
    Fenced {
        escalated: bool,
        reason: String,
    },
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Ask {
    pub origin: AskOrigin,
    #[serde(default)]
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum AskOrigin {
    /// Our own request for a fenced run. Allowing it unlocks nothing in the tool.
    Fence,
    /// Raised while the call executes.
    Tool,
    /// Raised before the call executes, by our gate or another plugin's.
    Gate,
}

/// The answer to `approval/request`.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[must_use]
pub enum Reply {
    /// Not ours: call `next()` and change nothing.
    Next,
    Allow,
    Reject {
        end_turn: Option<String>,
    },
    /// The call was cancelled during its review.
    Cancel,
    /// Put this to the model, and report how that ended.
    Review {
        request: crate::review::Request,
    },
    /// Reword the request, call `next()` and report its outcome.
    Ask {
        en: String,
        zh: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    AllowedOnce,
    Rejected,
    Cancelled,
    Unavailable,
}

#[derive(Debug, Clone, Default)]
pub struct Ran {
    /// The result is an error, or the exit code is not zero.
    pub failed: bool,
    /// The end of the call's error text and output.
    pub output: String,
}

/// What to tell the model in `tools/post-execute`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Afterword {
    /// Added beside the result.
    pub note: Option<String>,
    /// Replaces the result of a rejected call.
    pub feedback: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum CommandReply {
    Success { text: String },
    Error { text: String },
}
