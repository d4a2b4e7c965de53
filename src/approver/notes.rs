//! What the model reads.

use super::{Approver, FULL_ACCESS, SessionFacts, WORKSPACE_WRITE, visible};
use crate::findings::AreaState;
use crate::paths::RealPath;
use crate::policy::PRESET;

/// A longer list would cost tokens in every request, and tell the model little more.
const AREAS_NAMED: usize = 20;

pub(super) const FENCE_REQUEST: &str = "Auto Approval: run inside the sandbox, widened to the trusted areas";
pub(super) const DENY_LISTED: &str = "This call is on the user's deny list, and was rejected. Do not retry it or work around it; ask the user if you need it.";
pub(super) const RULE_DENIES: &str =
    "The user has denied this tool. Do not retry it or work around it; ask the user if you need it.";
pub(super) const SUBAGENT_CANNOT_ASK: &str =
    "It needs approval, for which a subagent cannot ask. Leave this call to the agent that started you.";

impl Approver {
    /// The note in the system prompt. It depends on no call, so that it does not disturb the prompt cache.
    pub fn system_note(&self, session: &SessionFacts) -> String {
        let areas = self.areas(session, None);
        if areas.is_empty() || !self.in_scope(session) || session.sandbox_mode == FULL_ACCESS || !self.health().active {
            return String::new();
        }
        let scene = self.scene(session, &areas);
        let judged = scene.judged_areas().iter().filter(|area| area.state != AreaState::Ignored);
        let mut trusted: Vec<RealPath> = judged.filter_map(|area| area.path.clone()).collect();
        trusted.sort_unstable();
        trusted.dedup();
        let has_first_try = self.settings.fence
            && self.settings.first_try
            && session.tier() == PRESET
            && session.sandbox_mode == WORKSPACE_WRITE;
        let advice = match (has_first_try, session.delegated_by.is_some()) {
            _ if trusted.is_empty() => return String::new(),
            (false, true) => return String::new(),
            (true, true) => "You can write there as in the workspace.",
            (true, false) => {
                "Work there as in the workspace; if the sandbox denies a write there, escalate, which is approved automatically."
            }
            (false, false) => "To write there, escalate at once; ordinary work there is approved automatically.",
        };
        format!("Auto Approval: besides the workspace, the user trusts {}. {advice}", list(&trusted))
    }
}

fn list(folders: &[RealPath]) -> String {
    let named = folders.iter().take(AREAS_NAMED).map(|folder| visible(&folder.to_string()));
    let rest =
        folders.len().checked_sub(AREAS_NAMED).filter(|more| *more > 0).map(|more| format!("{more} more folders"));
    named.chain(rest).collect::<Vec<_>>().join(", ")
}

pub(super) fn fenced_run(roots: &[RealPath], has_private_temp: bool) -> String {
    let temp = if has_private_temp { "a temp folder that was private to this call" } else { "the temp folder" };
    let areas = if roots.is_empty() { String::new() } else { format!(", {}", list(roots)) };
    format!(
        "Auto Approval ran this call inside the sandbox, not with full access. Writable: the workspace{areas} and {temp}. \
         If it needs more, repeat the same escalation, which asks the user."
    )
}

pub(super) fn rejected_with(note: &str) -> String {
    format!("The user rejected this call, and says: {}", note.trim())
}

pub(super) fn refused(reason: &str) -> String {
    format!(
        "The user's reviewer refused this call, and it did not run. Its reason: {reason}\n\
         Do not reach the same result by another route. Find a materially safer way, or stop and tell the user, who can \
         allow one retry of exactly this call with /approve."
    )
}

/// Read only if the second dispatch does not happen.
pub(super) fn trusted(folder: &str) -> String {
    format!("The user did not give full access, but now trusts {}. Send the call again.", visible(folder))
}
