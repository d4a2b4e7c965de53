//! What a waiting call would really do, for the person who has to answer.

use serde_json::Value;

use super::examine::{Examined, escalation};
use super::live::LiveCall;
use super::{Approver, CallKey, Diff, FULL_ACCESS, Prompt, PromptOrigin, Reason, Segment, Text, answer, wording};
use crate::call::Call;
use crate::findings::{Kind, sensitive};
use crate::paths::{Entry, RealPath};
use crate::policy::Asker;

/// The most of a file's text, or of another tool's arguments, that a card is sent.
const SHOWN_BYTES: usize = 64 * 1024;

impl Approver {
    /// The question that waits under this id, if it is one of ours.
    pub fn prompt(&self, session_id: &str, call_id: &str) -> Option<Prompt> {
        let key = self.calls.waiting(session_id, call_id)?;
        let LiveCall { facts, examined: Some(examined), .. } = self.calls.get(key)? else { return None };
        let (diff, arguments) = match examined.call {
            Call::File { edits, .. } => {
                (Some(self.diff(&facts.args, edits, examined.assessment.written.first())), None)
            }
            Call::Other { .. } => (None, Some(wording::shortened(&format!("{:#}", facts.args), SHOWN_BYTES))),
            Call::Shell { .. } => (None, None),
        };
        Some(Prompt { diff, arguments, command: segments(examined), ..self.card(key)? })
    }

    /// The question without the call's content, which DSH's own card has no room for.
    pub(super) fn card(&self, key: CallKey) -> Option<Prompt> {
        let call @ LiveCall { facts, examined: Some(examined), question: Some(question), .. } = self.calls.get(key)?
        else {
            return None;
        };
        let origin = match examined.asker {
            Asker::Promotion => PromptOrigin::Promoted,
            Asker::Plugin(_) => PromptOrigin::Plugin,
            Asker::Unknown if !call.tool_asks => PromptOrigin::Plugin,
            Asker::Escalation(_) | Asker::Unknown | Asker::Nobody => PromptOrigin::Escalation,
        };
        let escalates = origin == PromptOrigin::Escalation;
        let mode = escalates.then(|| escalation(&facts.args, &facts.session).unwrap_or(FULL_ACCESS));
        let is_file = matches!(examined.call, Call::File { .. });
        let failure = call.reviewing.failure.clone().map(|Text { en, zh }| Reason { kind: None, en, zh });
        Some(Prompt {
            question: question.id,
            call_id: facts.call_id.clone(),
            tool: facts.tool.clone(),
            origin,
            mode: mode.map(str::to_owned),
            unsandboxed: mode == Some(FULL_ACCESS),
            host_reason: call.host_reason.clone(),
            claim: facts.args.get("justification").and_then(Value::as_str).map(str::to_owned),
            command: Vec::new(),
            folder: examined.assessment.workdir.as_ref().filter(|_| !is_file).map(ToString::to_string),
            path: examined.assessment.written.first().filter(|_| is_file).map(ToString::to_string),
            diff: None,
            arguments: None,
            reasons: failure.into_iter().chain(wording::reasons(examined, self)).collect(),
            reviewer: call.review.clone().filter(|_| call.reviewing.failure.is_none()),
            suggestion: question.remedy.as_ref().map(|remedy| remedy.suggestion.clone()),
            trust_is_fenced: question.remedy.as_ref().is_some_and(|remedy| remedy.fenced),
            choices: answer::choices(examined, question),
            teaches_allow: question.lesson.allow,
            teaches_deny: question.lesson.deny,
            offers_to_remember: question.lesson.offer,
        })
    }

    fn diff(&self, args: &Value, edits: bool, path: Option<&RealPath>) -> Diff {
        let text = |name| args.get(name).and_then(Value::as_str).unwrap_or_default();
        let existing = path.filter(|path| !edits && self.machine.disk.entry(path.as_str()) != Entry::Missing);
        let is_secret = |path: &RealPath| {
            sensitive::is_secret_place(path, &self.machine) || sensitive::is_credential_name(path.name())
        };
        let (before, after) = if edits {
            (Some(text("old_string").to_owned()), text("new_string"))
        } else {
            let shown = existing.filter(|path| !is_secret(path));
            let bytes = shown.and_then(|path| self.machine.disk.read(path.as_str(), SHOWN_BYTES as u64));
            (bytes.and_then(|bytes| String::from_utf8(bytes).ok()), text("content"))
        };
        let is_hidden = existing.is_some() && before.is_none();
        Diff {
            truncated: is_hidden
                || before.iter().map(String::len).chain([after.len()]).any(|length| length > SHOWN_BYTES),
            before: before.map(|before| wording::shortened(&before, SHOWN_BYTES)),
            after: wording::shortened(after, SHOWN_BYTES),
            replace_all: edits && args.get("replace_all").and_then(Value::as_bool) == Some(true),
        }
    }
}

/// The command, with the simple commands that caused the question marked.
pub(super) fn segments(examined: &Examined) -> Vec<Segment> {
    let Call::Shell { command, .. } = &examined.call else { return Vec::new() };
    let assessment = &examined.assessment;
    // Beside a graver finding, what is merely `opaque` is not why the call asks.
    let has_graver = assessment.findings.iter().any(|finding| finding.kind > Kind::Opaque);
    let causes = assessment.findings.iter().filter(|finding| !has_graver || finding.kind > Kind::Opaque);
    let mut spans: Vec<_> =
        causes.filter_map(|finding| assessment.steps.get(finding.step?)).map(|it| &it.span).collect();
    spans.dedup();
    let mut segments: Vec<Segment> = Vec::new();
    for (at, character) in command.char_indices() {
        let marked = spans.iter().any(|span| span.contains(&at));
        match segments.last_mut() {
            Some(last) if last.marked == marked => last.text.push(character),
            _ => segments.push(Segment { text: character.into(), marked }),
        }
    }
    segments
}
