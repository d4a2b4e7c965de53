//! What follows from a person's answer: grants, list entries, learning and the log.

use super::examine::Examined;
use super::live::{LiveCall, Question, Stage};
use super::{Answer, Approver, CallKey, ChoiceKind, Outcome, audit, notes};
use crate::findings::Kind;
use crate::policy::{Asker, Verdict, Why};
use crate::rules::Granted;
use crate::store::{self, Decider, List};
use crate::text::{Text, text};

const LONGEST_NOTE_CHARS: usize = 2000;

impl Approver {
    /// The call that an answer on our card is meant for, if it can take it. Nothing is kept until [`Self::chose`], so an
    /// answer that gets no further has no bearing on the next one.
    pub fn addressee(&self, session_id: &str, call_id: &str, question: u32, answer: &Answer) -> Result<CallKey, Text> {
        let gone = || text("This call is no longer waiting for an answer.", "此调用已不再等待答复。");
        let key = self.calls.waiting(session_id, call_id).ok_or_else(gone)?;
        let Some(LiveCall { examined: Some(examined), question: Some(waiting), .. }) = self.calls.get(key) else {
            return Err(gone());
        };
        if waiting.id != question {
            return Err(gone());
        }
        if !choices(examined, waiting).contains(&answer.choice) {
            return Err(text("That choice is not possible for this call.", "此调用不能使用该选项。"));
        }
        if answer.note.as_ref().is_some_and(|note| note.chars().nth(LONGEST_NOTE_CHARS).is_some()) {
            return Err(text(
                format!("The note is longer than {LONGEST_NOTE_CHARS} characters."),
                format!("备注超过 {LONGEST_NOTE_CHARS} 个字符。"),
            ));
        }
        Ok(key)
    }

    /// Takes the outcome of DSH's own prompt, and gives the one to hand to DSH.
    pub fn answered(&mut self, key: CallKey, outcome: Outcome) -> Outcome {
        let Some(question) = self.calls.get_mut(key).and_then(|call| call.question.take()) else { return outcome };
        let choice = match outcome {
            Outcome::AllowedOnce => ChoiceKind::Once,
            Outcome::Rejected => ChoiceKind::Reject,
            Outcome::Cancelled | Outcome::Unavailable => {
                self.record(key, store::Outcome::Unanswered, Decider::Nobody, None);
                return outcome;
            }
        };
        self.obey(key, &question, Answer { choice, note: None, learn: None })
    }

    /// Takes an answer on our card, and gives the outcome to hand to DSH.
    pub fn chose(&mut self, key: CallKey, answer: Answer) -> Outcome {
        let Some(call) = self.calls.get_mut(key) else { return Outcome::Unavailable };
        match (&call.examined, call.question.take()) {
            (Some(examined), Some(question)) if choices(examined, &question).contains(&answer.choice) => {
                self.obey(key, &question, answer)
            }
            _ => Outcome::Unavailable,
        }
    }

    fn obey(&mut self, key: CallKey, question: &Question, answer: Answer) -> Outcome {
        self.grant(key, answer.choice, question);
        let is_trust = matches!(answer.choice, ChoiceKind::TrustSession | ChoiceKind::TrustAlways);
        if let (true, Some(remedy), Some(call)) = (is_trust, &question.remedy, self.calls.get_mut(key))
            && remedy.fenced
        {
            // To allow the tool's own ask would give it full access.
            call.feedback = Some(notes::trusted(&remedy.suggestion.folder));
            call.stage = Stage::Trusted(remedy.suggestion.folder.clone());
            return Outcome::Cancelled;
        }
        if !is_trust {
            self.list(key, &answer, question);
        }
        if !matches!(answer.choice, ChoiceKind::Reject | ChoiceKind::Deny | ChoiceKind::DenyEverywhere) {
            self.record(key, store::Outcome::Person, Decider::Person, None);
            return Outcome::AllowedOnce;
        }
        self.record(key, store::Outcome::Rejected, Decider::Person, None);
        self.withhold(key);
        if let Some(call) = self.calls.get_mut(key) {
            let permission = call.examined.as_ref().and_then(|examined| audit::permission(&call.facts, examined));
            self.sessions.entry(call.facts.session.id.clone()).or_default().declined.extend(permission);
            call.stage = Stage::Unwatched;
            call.feedback = answer.note.filter(|note| !note.trim().is_empty()).map(|note| notes::rejected_with(&note));
        }
        Outcome::Rejected
    }

    fn grant(&mut self, key: CallKey, choice: ChoiceKind, question: &Question) -> Option<()> {
        let call = self.calls.get(key)?;
        let examined = call.examined.as_ref()?;
        let mode = examined.mode().map(str::to_owned);
        let (granted, label, mode) = match (choice, &examined.asker) {
            (ChoiceKind::Session, Asker::Plugin(ask)) => {
                (Granted::Ask(ask.clone()), format!("{}: {}", call.facts.tool, call.host_reason), None)
            }
            (ChoiceKind::Session, _) => {
                let permission = audit::permission(&call.facts, examined)?;
                (Granted::Permission(permission.key), store::Mask::of(&permission.summary).command(), mode)
            }
            (ChoiceKind::Mode, _) => (Granted::Mode(mode.clone()?), mode.clone()?, mode),
            (ChoiceKind::TrustSession, _) => {
                let suggestion = &question.remedy.as_ref()?.suggestion;
                (Granted::Folder(suggestion.folder.clone()), suggestion.label.clone(), None)
            }
            _ => return None,
        };
        let session_id = call.facts.session.id.clone();
        self.session_mut(&session_id).grants.add(granted, &label, mode.as_deref());
        Some(())
    }

    /// Writes the list entry that the person chose, or counts their answer toward a learned one.
    fn list(&self, key: CallKey, answer: &Answer, question: &Question) -> Option<()> {
        let call = self.calls.get(key)?;
        let examined = call.examined.as_ref()?;
        let (lists, project) = (&self.store.as_ref()?.lists, examined.project()?.as_str());
        let permission = audit::permission(&call.facts, examined)?;
        let learn_after = self.settings.learn_after;
        let count = |list, was_announced: bool| {
            let teaches = was_announced && answer.learn != Some(false);
            lists.answer(project, &permission, list, if teaches { learn_after } else { 0 }).map(drop)
        };
        let add = |list, project| lists.add(list, project, &permission).map(drop);
        let written = match answer.choice {
            ChoiceKind::Project => add(List::Allow, Some(project)),
            ChoiceKind::Everywhere => add(List::Allow, None),
            ChoiceKind::Deny => add(List::Deny, Some(project)),
            ChoiceKind::DenyEverywhere => add(List::Deny, None),
            _ if learn_after == 0 => Ok(()),
            ChoiceKind::Once => count(List::Allow, question.lesson.allow),
            ChoiceKind::Reject => count(List::Deny, question.lesson.deny),
            _ => count(List::Allow, false),
        };
        written.inspect_err(|error| tracing::warn!("your answer stands, but could not be remembered: {error}")).ok()
    }
}

/// The choices that would have their promised effect on this call.
pub(super) fn choices(examined: &Examined, question: &Question) -> Vec<ChoiceKind> {
    let is_protected = examined.assessment.findings.iter().any(|finding| finding.kind == Kind::Protected);
    let is_stuck = matches!(examined.verdict, Verdict::Ask(Why::Inactive | Why::FenceFailed));
    let is_listable = examined.permission.is_some() && !is_stuck;
    let is_liftable = !is_protected && !is_stuck && !examined.holds_denied_call();
    // The deny list comes before grants, and a project's entry before a global one.
    let denial = examined.listed.as_ref().filter(|entry| entry.list == List::Deny);
    let is_grantable = is_liftable && denial.is_none();
    let is_overridden = examined.listed.as_ref().is_some_and(|entry| entry.project.is_some());
    [
        (ChoiceKind::Once, true),
        (ChoiceKind::Session, is_grantable && (is_listable || matches!(examined.asker, Asker::Plugin(_)))),
        (ChoiceKind::Project, is_listable && is_liftable),
        (ChoiceKind::Everywhere, is_listable && is_liftable && !is_overridden),
        (ChoiceKind::Mode, is_grantable && examined.mode().is_some()),
        (ChoiceKind::TrustSession, question.remedy.is_some()),
        (ChoiceKind::TrustAlways, question.remedy.is_some()),
        (ChoiceKind::Reject, true),
        (ChoiceKind::Deny, is_listable),
        (ChoiceKind::DenyEverywhere, is_listable),
    ]
    .into_iter()
    .filter_map(|(choice, is_possible)| is_possible.then_some(choice))
    .collect()
}
