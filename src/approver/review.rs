//! The reviewer's part in a call: the gate before it, the review of it, and `/approve` after a refusal.

use super::examine::{Examined, Inquiry, escalation};
use super::live::LiveCall;
use super::{
    Approver, Ask, AskOrigin, CallFacts, CallKey, CommandReply, FULL_ACCESS, Gate, Reply, SessionFacts, Text, Trial,
    audit, notes, visible, wording,
};
use crate::call::Call;
use crate::findings::{Cause, Kind, Language};
use crate::policy::{self, Asker, Verdict};
use crate::review::{self, Case, Completion, Failure, Opinion, Refusal, Request};
use crate::rules::Patience;
use crate::settings::{ReviewerMode, ToolAction};
use crate::store::{Decider, Key, Outcome, Permission};

/// A tool rule may send these to the approval path, but only a person answers for them.
const PERSON_ONLY: [&str; 2] = ["run_code", "plugin_manager"];
const SUMMARY_BYTES: usize = 2000;
const USAGE: &str = "Usage: /approve [list | NUMBER]";

/// Where a live call stands with the reviewer.
#[derive(Default)]
pub(super) struct Reviewing {
    /// The action that the model was asked about.
    asked: Option<Key>,
    completion: Option<Completion>,
    /// The action that `/approve` let through. A promoted call that also escalates asks twice.
    approved: Option<Key>,
    /// Why the latest review gave no opinion.
    pub failure: Option<Text>,
}

impl Approver {
    /// Whether [`Self::gate`] could stop any call. If not, the host need not gather a call's facts for it.
    pub fn may_gate(&self) -> bool {
        !self.settings.tool_rules.is_empty() || self.settings.reviewer.mode == ReviewerMode::Manage
    }

    /// Applies the tool rules, and in `manage` promotes MCP calls that have side effects.
    pub fn gate(&mut self, key: CallKey, facts: CallFacts) -> Gate {
        if let Some(call) = self.calls.get_mut(key) {
            call.facts = facts;
        }
        let Some(CallFacts { session, tool, .. }) = self.calls.get(key).map(|call| &call.facts) else {
            return Gate::Pass;
        };
        if !self.is_restricted(session) {
            return Gate::Pass;
        }
        // Under full access DSH asks nobody, so to promote a call there would be to reject it.
        let manages = self.settings.reviewer.mode == ReviewerMode::Manage && session.sandbox_mode != FULL_ACCESS;
        let rule = self.tool_rules.strictest(tool);
        let cause = match rule {
            Some(rule) if rule.action != ToolAction::Allow => format!("{tool} matches the tool rule {}", rule.glob),
            None if manages && review::has_side_effects(tool) => format!("{tool} may have side effects"),
            _ => return Gate::Pass,
        };
        let advice = if rule.is_some_and(|rule| rule.action == ToolAction::Deny) {
            notes::RULE_DENIES
        } else if session.delegated_by.is_some() {
            notes::SUBAGENT_CANNOT_ASK
        } else {
            let reason = format!("Auto Approval: {cause}");
            self.calls.get_mut(key).into_iter().for_each(|call| call.promoted = Some(reason.clone()));
            return Gate::Ask { reason };
        };
        let reason = format!("Auto Approval: {cause}. {advice}");
        self.record(key, Outcome::Rejected, Decider::ToolRule, Some(cause));
        Gate::Deny { reason }
    }

    /// A subagent whose tier can no longer be read may have been in ours.
    fn is_restricted(&self, session: &SessionFacts) -> bool {
        let is_orphan = session.delegated_by.as_ref().is_some_and(|delegator| delegator.preset.is_none());
        let may_be_ours = is_orphan && session.preset != policy::DSH_AUTO_PRESET;
        policy::in_scope(self.settings.mode, if may_be_ours { policy::PRESET } else { session.tier() })
    }

    /// Takes the model's answer to a [`Reply::Review`]. The call is decided afresh, because the settings, the lists and
    /// the disk may have changed while the model was thinking.
    pub fn reviewed(&mut self, key: CallKey, completion: Completion, facts: CallFacts) -> Reply {
        if completion == Completion::Cancelled {
            self.record(key, Outcome::Unanswered, Decider::Nobody, None);
            return Reply::Cancel;
        }
        let Some(call) = self.calls.get_mut(key) else { return Reply::Next };
        call.reviewing.completion = Some(completion);
        let origin = if call.tool_asks { AskOrigin::Tool } else { AskOrigin::Gate };
        let ask = Ask { origin, reason: call.host_reason.clone() };
        let reply = self.request(key, ask, facts);
        self.calls.get_mut(key).into_iter().for_each(|call| call.reviewing.completion = None);
        reply
    }

    /// Acts on [`Verdict::Review`], before the model has answered and again after.
    pub(super) fn review(&mut self, key: CallKey) -> Reply {
        let Some(LiveCall { facts, examined: Some(examined), reviewing, patience, .. }) = self.calls.get_mut(key)
        else {
            return Reply::Next;
        };
        let case = case(facts.inquiry(examined.asker.clone(), patience), examined);
        let action = Key::of(&case.text());
        let session = self.sessions.entry(facts.session.id.clone()).or_default();
        if reviewing.approved.as_ref() == Some(&action) || session.refusals.take_approval(&action) {
            reviewing.approved = Some(action);
            self.record(key, Outcome::Person, Decider::Person, Some("/approve".to_owned()));
            return Reply::Allow;
        }
        let parts = examined.parts();
        let is_repeated =
            |it: &Permission| examined.permission.as_ref() == Some(&it.key) || it.parts.are_within(&parts);
        let opinion = match (reviewing.asked.take(), &reviewing.completion) {
            _ if PERSON_ONLY.contains(&case.tool) => Err(Failure::PersonOnly),
            _ if session.declined.iter().any(is_repeated) => Err(Failure::Declined),
            (Some(asked), Some(completion)) if asked == action => {
                completion.opinion(self.settings.reviewer.limits.reviewer_output_chars)
            }
            (_, Some(_)) => Err(Failure::Changed),
            (_, None) => match Request::new(&case, &self.settings.reviewer) {
                Ok(request) => {
                    reviewing.asked = Some(action);
                    return Reply::Review { request };
                }
                Err(failure) => Err(failure),
            },
        };
        self.follow(key, action, opinion).unwrap_or(Reply::Next)
    }

    fn follow(&mut self, key: CallKey, action: Key, opinion: Result<Opinion, Failure>) -> Option<Reply> {
        let call = self.calls.get_mut(key)?;
        let refusals = &mut self.sessions.get_mut(&call.facts.session.id)?.refusals;
        let opinion = match opinion {
            Ok(opinion) => opinion,
            Err(failure) => {
                let en = format!("The reviewer did not decide, because {failure}.");
                call.review = Some(en.clone());
                call.reviewing.failure =
                    Some(Text { en, zh: format!("审核模型未作决定：{}。", failure.in_chinese()) });
                return Some(self.ask(key));
            }
        };
        let (Opinion::Allow(reason) | Opinion::Deny(reason) | Opinion::Ask(reason)) = &opinion;
        call.review = Some(reason.clone());
        if matches!(opinion, Opinion::Deny(_)) && self.settings.reviewer.mode == ReviewerMode::Manage {
            let breaker = refusals.refuse(action, summary(call)?, reason.clone());
            let end_turn = breaker.map(|breaker| breaker.to_string());
            return Some(match self.reject(key, Decider::Reviewer, notes::refused(reason)) {
                Reply::Reject { .. } => Reply::Reject { end_turn },
                other => other,
            });
        }
        refusals.pass();
        if !matches!(opinion, Opinion::Allow(_)) {
            return Some(self.ask(key));
        }
        self.record(key, Outcome::Reviewer, Decider::Reviewer, None);
        Some(Reply::Allow)
    }

    /// Answers `/approve`.
    pub fn approve_refused(&mut self, session: &SessionFacts, input: &str) -> CommandReply {
        let refusals = &mut self.session_mut(&session.id).refusals;
        let line = |it: &Refusal| visible(&format!("{}. {} (reviewer: {})", it.number, it.summary, it.reason));
        let error = |text: &str| CommandReply::Error { text: text.to_owned() };
        let number = match input.trim() {
            _ if refusals.open().next().is_none() => {
                return error("No refusal by the reviewer is open in this session.");
            }
            "" => None,
            "list" => {
                let ended = refusals.tripped().map(|breaker| breaker.to_string());
                let hint = "Type /approve NUMBER to allow one retry of a refused action:".to_owned();
                let lines: Vec<_> = ended.into_iter().chain([hint]).chain(refusals.open().map(line)).collect();
                return CommandReply::Success { text: lines.join("\n") };
            }
            typed => match typed.parse() {
                Ok(number) => Some(number),
                Err(_) => return error(USAGE),
            },
        };
        refusals.approve(number).map_or(error("That refusal is not open. Type /approve list."), |refusal| {
            let text =
                format!("Allowed for one retry, exactly as it was. Ask the agent to try again.\n{}", line(refusal));
            CommandReply::Success { text }
        })
    }

    /// What the reviewer would be sent, if the call would reach it. An MCP call is taken as promoted.
    pub fn review_trial(&self, trial: &Trial) -> Option<Request> {
        let (session, patience) = (trial.session(), Patience::default());
        let mut inquiry = trial.inquiry(&session, &patience);
        if review::has_side_effects(&trial.tool) {
            inquiry.asker = Asker::Promotion;
        }
        let examined = self.examine(inquiry.clone());
        let request = || Request::new(&case(inquiry, &examined), &self.settings.reviewer).ok();
        (examined.verdict == Verdict::Review).then(request)?
    }
}

fn case<'a>(inquiry: Inquiry<'a>, examined: &'a Examined) -> Case<'a> {
    let Inquiry { session, tool, args, .. } = inquiry;
    // That a tool rule sent a call here says nothing about the call.
    let own = examined.assessment.findings.iter().filter(|finding| finding.cause != Cause::ToolRule);
    let mut findings: Vec<(Kind, String)> = own.map(|it| (it.kind, it.describe(Language::En))).collect();
    findings.sort_unstable();
    findings.dedup();
    Case {
        tool,
        args,
        workspace: &session.workspace,
        folder: examined.assessment.workdir.as_ref().map_or(&session.workspace, |folder| folder.as_str()),
        mode: examined.mode().or_else(|| escalation(args, session)),
        findings: findings.into_iter().rev().map(|(kind, phrase)| format!("{}: {phrase}", kind.name())).collect(),
    }
}

/// The user decides on this text, so it holds another tool's arguments, which the log does not.
fn summary(call: &LiveCall) -> Option<String> {
    let (facts, examined) = (&call.facts, call.examined.as_ref()?);
    let is_other = matches!(examined.call, Call::Other { .. });
    let subject = if is_other { facts.args.to_string() } else { audit::subject(facts, examined) };
    Some(wording::shortened(&format!("{}: {subject}", facts.tool), SUMMARY_BYTES))
}
