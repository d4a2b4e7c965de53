//! Answers `approval/request`.

use super::examine::{Examined, Inquiry, escalation};
use super::live::{Lesson, LiveCall, Question, Remedy, Stage};
use super::{Approver, Ask, AskOrigin, CallFacts, CallKey, Reply, Suggestion, notes, wording};
use crate::fence;
use crate::findings::Kind;
use crate::policy::{Asker, Terms, Verdict, Why};
use crate::rules::Lifter;
use crate::store::{self, Decider, Key, List, Source, Streak};

impl Approver {
    pub fn request(&mut self, key: CallKey, ask: Ask, facts: CallFacts) -> Reply {
        let reply = match ask.origin {
            AskOrigin::Fence => self.start_fenced(key),
            AskOrigin::Tool | AskOrigin::Gate => self.decide_request(key, ask, facts),
        };
        reply.unwrap_or(Reply::Next)
    }

    fn start_fenced(&mut self, key: CallKey) -> Option<Reply> {
        let call = self.calls.get_mut(key)?;
        let Stage::Planned(fenced) = std::mem::replace(&mut call.stage, Stage::Unwatched) else { return None };
        call.stage = Stage::Fenced(fenced);
        self.record_verdict(key);
        Some(Reply::Allow)
    }

    /// Decides afresh, since the arguments and the disk are what they are now.
    fn decide_request(&mut self, key: CallKey, ask: Ask, facts: CallFacts) -> Option<Reply> {
        let call = self.calls.get(key)?;
        let mut examined = self.examine(facts.inquiry(asker_of(call, &ask, &facts), &call.patience));
        if examined.is_fenced() {
            examined.verdict = Verdict::Ask(Why::FenceFailed);
        }
        let verdict = examined.verdict.clone();
        let call = self.calls.get_mut(key)?;
        (call.facts, call.examined, call.host_reason, call.review) = (facts, Some(examined), ask.reason, None);
        call.reviewing.failure = None;
        call.tool_asks = ask.origin == AskOrigin::Tool;
        if call.tool_asks {
            call.stage = Stage::Unwatched;
        }
        Some(match verdict {
            Verdict::OutOfScope | Verdict::Allow { terms: Terms::Fenced { .. }, .. } => Reply::Next,
            Verdict::Allow { terms: Terms::AsRequested, .. } => {
                self.record_verdict(key);
                Reply::Allow
            }
            Verdict::Review => self.review(key),
            Verdict::Ask(_) => self.ask(key),
            Verdict::Reject => self.reject(key, Decider::DenyList, notes::DENY_LISTED.to_owned()),
        })
    }

    /// Rejects the call, and has the model read `feedback`.
    pub(super) fn reject(&mut self, key: CallKey, by: Decider, feedback: String) -> Reply {
        self.record(key, store::Outcome::Rejected, by, None);
        self.withhold(key);
        let Some(call) = self.calls.get_mut(key) else { return Reply::Next };
        (call.feedback, call.stage) = (Some(feedback), Stage::Unwatched);
        Reply::Reject { end_turn: None }
    }

    /// Puts the call to the person.
    pub(super) fn ask(&mut self, key: CallKey) -> Reply {
        let Some(LiveCall { facts, examined: Some(examined), patience, .. }) = self.calls.get(key) else {
            return Reply::Next;
        };
        let remedy = self.remedy(facts.inquiry(examined.asker.clone(), patience), examined);
        let question = Question::new(remedy, self.lesson(examined).unwrap_or_default());
        if let Some(call) = self.calls.get_mut(key) {
            call.question = Some(question);
        }
        self.card(key).map_or(Reply::Next, |prompt| {
            let text = wording::prompt_text(&prompt);
            Reply::Ask { en: text.en, zh: text.zh }
        })
    }

    /// The narrowest folder with which the call would not have asked.
    pub(super) fn remedy(&self, inquiry: Inquiry, examined: &Examined) -> Option<Remedy> {
        let is_curable = matches!(
            examined.verdict,
            Verdict::Review | Verdict::Ask(Why::Findings | Why::Repeated | Why::Unspelled { .. })
        );
        examined.mode().filter(|_| is_curable)?;
        let (session, assessment) = (inquiry.session, &examined.assessment);
        let areas = self.areas(session, None);
        let output = self.earlier_run(session, assessment).map_or("", |run| &run.output);
        let folder = fence::suggest(assessment, output, &self.scene(session, &areas))?;
        let trusted = self.examine(Inquiry { trusting: Some(folder.as_str()), ..inquiry });
        let Verdict::Allow { rule: None, .. } = trusted.verdict else { return None };
        let label = folder.below(&self.machine.home).map_or_else(|| folder.to_string(), |rest| format!("~/{rest}"));
        Some(Remedy {
            suggestion: Suggestion { folder: folder.as_str().to_owned(), label },
            fenced: trusted.is_fenced(),
        })
    }

    fn lesson(&self, examined: &Examined) -> Option<Lesson> {
        let is_written = examined.listed.as_ref().is_some_and(|entry| entry.source == Source::Written);
        let is_open = !is_written && !examined.holds_denied_call();
        let key = examined.permission.as_ref().filter(|_| is_open && self.settings.learn_after > 0)?;
        let streak = self.store.as_ref()?.lists.streak(examined.project()?.as_str(), key).ok()?;
        let is_listed = |list| examined.listed.as_ref().is_some_and(|entry| entry.list == list);
        let is_due = |list| Streak::after(streak, list).teaches(self.settings.learn_after) && !is_listed(list);
        let findings = &examined.assessment.findings;
        let is_learnable = Lifter::Learning.may_lift_all(findings);
        Some(Lesson {
            allow: is_due(List::Allow) && is_learnable,
            deny: is_due(List::Deny),
            offer: is_due(List::Allow) && !is_learnable && findings.iter().all(|finding| finding.kind <= Kind::Outside),
        })
    }

    /// Keeps the areas that a rejected call named from this turn's `opaque` calls.
    pub(super) fn withhold(&mut self, key: CallKey) {
        let Some(LiveCall { facts, examined: Some(examined), .. }) = self.calls.get(key) else { return };
        let areas = self.areas(&facts.session, None);
        let named = fence::areas_named(&examined.assessment, "", &self.scene(&facts.session, &areas));
        let session_id = facts.session.id.clone();
        self.session_mut(&session_id).withhold(named);
    }
}

fn asker_of(call: &LiveCall, ask: &Ask, facts: &CallFacts) -> Asker {
    match (ask.origin, &call.promoted) {
        (AskOrigin::Gate, Some(reason)) if *reason == ask.reason => Asker::Promotion,
        (AskOrigin::Gate, None) => Asker::Plugin(Key::of(&format!("{}\0{}", facts.tool, ask.reason))),
        // Another plugin's ask took the place of ours, and a grant for theirs must not answer both.
        (AskOrigin::Gate, Some(_)) => Asker::Unknown,
        (AskOrigin::Tool | AskOrigin::Fence, _) => match escalation(&facts.args, &facts.session) {
            Some(mode) if facts.can_escalate => Asker::Escalation(mode.to_owned()),
            _ => Asker::Unknown,
        },
    }
}
