//! From findings to a verdict. Nothing here reads the disk or any state of its own.

mod parts;
mod permission;
mod trimmings;

use std::cell::LazyCell;
use std::collections::HashMap;

pub use parts::parts;
pub use permission::permission;
pub use trimmings::{essential_steps, fingerprint};

use crate::findings::{Assessment, Cause, Kind};
use crate::paths::RealPath;
use crate::rules::{Configured, Granted, Grants, Handed, Lifter, Patience, Rule};
use crate::settings::{Mode, ReviewerMode, Settings};
use crate::store::{Decider, Key, List, ListEntry};

/// The preset of our tier.
pub const PRESET: &str = "auto-approval";
/// DSH's own reviewing preset, whose refusals reach us as asks that we must not overrule.
pub const DSH_AUTO_PRESET: &str = "auto";

/// Why a call comes before the policy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Asker {
    /// The call asks for nothing, and may be fenced on its first try.
    Nobody,
    /// A shell or file tool asks for this sandbox mode.
    Escalation(String),
    /// A tool rule, or the managing reviewer, sent the call here.
    Promotion,
    /// Another plugin asks. The key stands for the tool and its reason.
    Plugin(Key),
    /// A tool that we do not understand asks.
    Unknown,
}

impl Asker {
    /// The sandbox mode that is asked for.
    pub fn mode(&self) -> Option<&str> {
        match self {
            Self::Escalation(mode) => Some(mode),
            _ => None,
        }
    }
}

/// All that is known of one call.
pub struct Case<'a> {
    pub preset: &'a str,
    pub asker: &'a Asker,
    pub assessment: &'a Assessment,
    pub permission: Option<&'a Key>,
    /// A fence is at hand that can hold this call.
    pub fence: bool,
    /// It is an escalation that takes the way out of the fence.
    pub repeated: bool,
    /// Areas named by calls that the person rejected in this turn.
    pub withheld: &'a [RealPath],
    /// The places outside that its opaque commands are handed, by step. Only a prefix or pattern needs them.
    pub handed: &'a dyn Fn() -> Vec<Handed>,
}

/// All that the user has said.
pub struct Wishes<'a> {
    pub settings: &'a Settings,
    pub configured: &'a Configured,
    /// How long its patterns may take.
    pub patience: &'a Patience,
    pub grants: Option<&'a Grants>,
    /// The list entry that governs the call: its permission's, or that of a denied call which it contains.
    pub listed: Option<&'a ListEntry>,
    /// Some of it could not be read, and that part might restrict.
    pub incomplete: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    OutOfScope,
    Allow {
        terms: Terms,
        by: Decider,
        rule: Option<String>,
    },
    Review,
    Ask(Why),
    /// By the enforced deny list.
    Reject,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Terms {
    /// Only inside the fence, and without these areas. This never answers a tool's own ask.
    Fenced {
        withheld: Vec<RealPath>,
    },
    AsRequested,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Why {
    /// The findings say it all.
    Findings,
    Inactive,
    DenyListed,
    Repeated,
    /// It is only `opaque`, but there is no fence to hold it.
    NoFence,
    /// The fence was meant to hold it, but the tool asked all the same.
    FenceFailed,
    /// This harmless pattern gave up.
    SlowPattern(String),
    /// This prefix or pattern matches, but does not spell a place that the command is handed.
    Unspelled {
        rule: String,
        place: Option<String>,
    },
    Plugin,
    UnknownTool,
}

pub fn in_scope(mode: Mode, preset: &str) -> bool {
    match mode {
        Mode::Off => false,
        Mode::Gated => preset == PRESET,
        Mode::Global => preset != DSH_AUTO_PRESET,
    }
}

/// The first step that answers wins, and the least privilege comes first.
pub fn decide(case: &Case, wishes: &Wishes) -> Verdict {
    if !in_scope(wishes.settings.mode, case.preset) {
        return Verdict::OutOfScope;
    }
    if wishes.incomplete {
        return Verdict::Ask(Why::Inactive);
    }
    deny_list(case, wishes)
        .or_else(|| protected(case))
        .or_else(|| harmless(case, wishes.settings))
        .or_else(|| rules(case, wishes))
        .or_else(|| reviewer(case, wishes.settings))
        .unwrap_or_else(|| Verdict::Ask(why(case)))
}

fn deny_list(case: &Case, wishes: &Wishes) -> Option<Verdict> {
    wishes.listed.filter(|entry| entry.list == List::Deny)?;
    let rejects = wishes.settings.deny_list.enforce && *case.asker != Asker::Nobody;
    Some(if rejects { Verdict::Reject } else { Verdict::Ask(Why::DenyListed) })
}

fn protected(case: &Case) -> Option<Verdict> {
    let why = if matches!(case.asker, Asker::Plugin(_)) { Why::Plugin } else { Why::Findings };
    case.assessment.findings.iter().any(|finding| finding.kind == Kind::Protected).then_some(Verdict::Ask(why))
}

fn harmless(case: &Case, settings: &Settings) -> Option<Verdict> {
    let Assessment { findings, inspects, written, .. } = case.assessment;
    let allow = |terms, by| Verdict::Allow { terms, by, rule: None };
    let fenced = |by| {
        let withheld = if findings.is_empty() { &[] } else { case.withheld };
        (case.fence && Lifter::Fence.may_lift_all(findings))
            .then(|| allow(Terms::Fenced { withheld: withheld.to_vec() }, by))
    };
    match case.asker {
        Asker::Nobody if settings.first_try && case.preset == PRESET => fenced(Decider::FirstTry),
        Asker::Escalation(_) if case.repeated => None,
        Asker::Escalation(_) if findings.is_empty() && *inspects && written.is_empty() => {
            Some(allow(Terms::AsRequested, Decider::Inspection))
        }
        Asker::Escalation(_) => {
            fenced(Decider::Fence).or_else(|| findings.is_empty().then(|| allow(Terms::AsRequested, Decider::Harmless)))
        }
        Asker::Nobody | Asker::Promotion | Asker::Plugin(_) | Asker::Unknown => None,
    }
}

fn rules(case: &Case, wishes: &Wishes) -> Option<Verdict> {
    let granted = |wanted| wishes.grants?.rule(&wanted);
    let remembered = || {
        let listed = wishes.listed.filter(|entry| entry.list == List::Allow).map(Rule::listed);
        case.permission.and_then(|key| granted(Granted::Permission(key.clone()))).into_iter().chain(listed)
    };
    let whole_call: Vec<Rule> = match case.asker {
        Asker::Escalation(mode) => remembered().chain(granted(Granted::Mode(mode.clone()))).collect(),
        Asker::Promotion => remembered().collect(),
        Asker::Plugin(key) => granted(Granted::Ask(key.clone())).into_iter().collect(),
        Asker::Nobody | Asker::Unknown => return None,
    };
    let findings = &case.assessment.findings;
    match whole_call.iter().find(|rule| findings.iter().all(|finding| rule.lifts(finding))) {
        Some(rule) => allow_by(&[rule]),
        None if matches!(case.asker, Asker::Escalation(_)) => prefixes_and_patterns(case, wishes),
        None => None,
    }
}

fn prefixes_and_patterns(case: &Case, wishes: &Wishes) -> Option<Verdict> {
    let mut matching = HashMap::new();
    let mut used = Vec::new();
    let handed = LazyCell::new(case.handed);
    let mut unspelled = None;
    for finding in &case.assessment.findings {
        let step = finding.step?;
        let command = case.assessment.steps.get(step)?;
        let rules = match matching.entry(step).or_insert_with(|| wishes.configured.matching(command, wishes.patience)) {
            Ok(rules) => rules.iter().copied().filter(|rule| rule.lifts(finding)),
            Err(slow) => return Some(Verdict::Ask(Why::SlowPattern((*slow).to_owned()))),
        };
        let unforeseen = |rule: &Rule| {
            let of_step = handed.get(handed.partition_point(|it| it.step < step)..)?;
            of_step.iter().take_while(|it| it.step == step).find(|it| !rule.foresees(it))
        };
        let first = rules.clone().next()?;
        let Some(rule) = rules.clone().find(|rule| finding.kind != Kind::Opaque || unforeseen(rule).is_none()) else {
            unspelled = unspelled.or(unforeseen(first).map(|handed| (first, handed)));
            continue;
        };
        if !used.contains(&rule) {
            used.push(rule);
        }
    }
    if let Some((rule, Handed { place, word, .. })) = unspelled {
        let place = place.as_ref().map(ToString::to_string).or_else(|| word.clone());
        return reviewer(case, wishes.settings)
            .or(Some(Verdict::Ask(Why::Unspelled { rule: rule.label.clone(), place })));
    }
    let checked = wishes.settings.reviewer.mode == ReviewerMode::Narrow;
    allow_by(&used).map(|allowed| if checked { Verdict::Review } else { allowed })
}

fn allow_by(rules: &[&Rule]) -> Option<Verdict> {
    let labels: Vec<&str> = rules.iter().map(|rule| rule.label.as_str()).collect();
    Some(Verdict::Allow { terms: Terms::AsRequested, by: rules.first()?.by, rule: Some(labels.join(", ")) })
}

fn reviewer(case: &Case, settings: &Settings) -> Option<Verdict> {
    (matches!(settings.reviewer.mode, ReviewerMode::Grant | ReviewerMode::Manage)
        && matches!(case.asker, Asker::Escalation(_) | Asker::Promotion)
        && Lifter::Reviewer.may_lift_all(&case.assessment.findings))
    .then_some(Verdict::Review)
}

fn why(case: &Case) -> Why {
    let findings = &case.assessment.findings;
    match case.asker {
        Asker::Plugin(_) => Why::Plugin,
        Asker::Unknown => Why::UnknownTool,
        _ if !Lifter::Fence.may_lift_all(findings) => Why::Findings,
        _ if findings.iter().any(|finding| finding.cause == Cause::Repeated) => Why::Findings,
        _ if case.repeated && case.fence => Why::Repeated,
        _ => Why::NoFence,
    }
}
