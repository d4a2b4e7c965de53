//! Turns decisions into records of the audit log.

use serde_json::Value;

use super::examine::Examined;
use super::live::Stage;
use super::{Approver, CallFacts, CallKey, wording};
use crate::call::Call;
use crate::paths::RealPath;
use crate::policy::{Terms, Verdict};
use crate::store::{Decider, LoggedFinding, Outcome, Permission, Record};

impl Approver {
    /// Records the approval that the call's verdict gave.
    pub(super) fn record_verdict(&self, key: CallKey) {
        let verdict = self.calls.get(key).and_then(|call| call.examined.as_ref()).map(|examined| &examined.verdict);
        let Some(Verdict::Allow { terms, by, rule }) = verdict else { return };
        let outcome = match (terms, rule) {
            (Terms::Fenced { .. }, _) => Outcome::Fenced,
            (Terms::AsRequested, Some(_)) => Outcome::Rule,
            (Terms::AsRequested, None) => Outcome::Automatic,
        };
        self.record(key, outcome, *by, rule.clone());
    }

    /// With no `reason`, the record says why the person was asked, if the findings do not.
    pub(super) fn record(&self, key: CallKey, outcome: Outcome, decider: Decider, reason: Option<String>) {
        let (true, Some(store), Some(call)) = (self.settings.log_decisions, &self.store, self.calls.get(key)) else {
            return;
        };
        let facts = &call.facts;
        let workspace = match &call.examined {
            Some(examined) => examined.workspace.clone(),
            None => self.machine.real(&facts.session.workspace),
        };
        let mut record = Record {
            session: facts.session.id.clone(),
            call_id: facts.call_id.clone(),
            project: workspace.as_ref().map_or(facts.session.workspace.as_str(), RealPath::as_str).to_owned(),
            tool: facts.tool.clone(),
            outcome,
            decider,
            reason,
            review: call.review.clone(),
            review_zh: call.review.as_ref().and(call.reviewing.failure.as_ref()).map(|failure| failure.zh.clone()),
            ..Record::default()
        };
        if let Stage::Fenced(fenced) = &call.stage {
            record.fence_roots = fenced.roots.iter().map(ToString::to_string).collect();
        }
        if let Some(examined) = &call.examined {
            let content = facts.args.get("content").or_else(|| facts.args.get("new_string")).and_then(Value::as_str);
            let content = content.filter(|_| matches!(examined.call, Call::File { .. }));
            let circumstance = wording::circumstance(examined, self).filter(|_| record.reason.is_none());
            let (reason, reason_zh) = circumstance.map(|text| (text.en, text.zh)).unzip();
            record = Record {
                call: subject(facts, examined),
                content_chars: content.and_then(|text| text.chars().count().try_into().ok()),
                workdir: examined.assessment.workdir.as_ref().map(ToString::to_string),
                mode: examined.mode().map(str::to_owned),
                reason: record.reason.or(reason),
                reason_zh,
                findings: examined.assessment.findings.iter().map(LoggedFinding::from).collect(),
                permission: permission(facts, examined),
                micros: examined.micros,
                ..record
            };
        }
        store.log.append(record);
    }
}

pub(super) fn permission(facts: &CallFacts, examined: &Examined) -> Option<Permission> {
    let key = examined.permission.clone()?;
    let subject = subject(facts, examined);
    let is_shell = matches!(examined.call, Call::Shell { .. });
    let summary = if is_shell { subject } else { format!("{} {subject}", facts.tool) };
    Some(Permission { key, summary, parts: examined.parts() })
}

/// The command, the real path, or the names and lengths of another tool's arguments.
pub(super) fn subject(facts: &CallFacts, examined: &Examined) -> String {
    match &examined.call {
        Call::Shell { command, .. } => command.clone(),
        Call::File { path, .. } => {
            examined.assessment.written.first().map_or_else(|| path.clone(), ToString::to_string)
        }
        Call::Other { .. } => {
            let length =
                |value: &Value| value.as_str().map_or_else(|| value.to_string().len(), |text| text.chars().count());
            let arguments = facts.args.as_object().into_iter().flatten();
            arguments.map(|(name, value)| format!("{name} ({} chars)", length(value))).collect::<Vec<_>>().join(", ")
        }
    }
}
