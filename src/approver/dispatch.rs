//! A call's way through DSH's tool pipeline.

use serde_json::Value;

use super::examine::{Inquiry, escalation};
use super::live::{Fenced, LiveCall, Stage};
use super::session::Run;
use super::{Afterword, Approver, CallFacts, CallKey, FULL_ACCESS, Fencing, Plan, Ran, notes};
use crate::call::Call;
use crate::paths::{Entry, RealPath, Resolved};
use crate::policy::{self, Asker, Verdict};
use crate::rules::Patience;
use crate::store::Decider;

/// The end of a run's output that is kept, for the paths that it names.
const OUTPUT_KEPT_BYTES: usize = 8 * 1024;
/// How DSH marks a write that its sandbox refused.
const DENIAL_MARK: &str = "[sandbox:";

impl CallFacts {
    pub(super) fn inquiry<'a>(&'a self, asker: Asker, patience: &'a Patience) -> Inquiry<'a> {
        Inquiry {
            session: &self.session,
            tool: &self.tool,
            args: &self.args,
            asker,
            fence: Fencing::Actual,
            trusting: None,
            patience,
        }
    }

    fn runs_in_background(&self) -> bool {
        self.args.get("run_in_background").and_then(Value::as_bool) == Some(true)
    }
}

impl Approver {
    /// A call begins. Its other facts come with the first stage that needs them.
    pub fn begin(&mut self, session_id: String) -> CallKey {
        self.calls.add(session_id)
    }

    pub fn execute(&mut self, key: CallKey, facts: CallFacts) -> Plan {
        if self.calls.get(key).is_some() && facts.runs_in_background() {
            self.session_mut(&facts.session.id).started_job = true;
        }
        if let Some(call) = self.calls.get_mut(key) {
            (call.facts, call.examined, call.review) = (facts, None, None);
        }
        self.plan(key, None).unwrap_or(Plan::Untouched)
    }

    /// The plan for a second dispatch, after the person answered the tool's ask by trusting a folder.
    pub fn again(&mut self, key: CallKey) -> Plan {
        let Some(LiveCall { stage: Stage::Trusted(folder), .. }) = self.calls.get(key) else { return Plan::Untouched };
        let folder = folder.clone();
        self.plan(key, Some(&folder)).unwrap_or(Plan::Untouched)
    }

    fn plan(&mut self, key: CallKey, trusting: Option<&str>) -> Option<Plan> {
        let LiveCall { facts, patience, .. } = self.calls.get(key)?;
        let session = &facts.session;
        // A persistent shell keeps state that we do not see, and under full access there is nothing to widen.
        if !self.in_scope(session) || !facts.can_escalate || session.sandbox_mode == FULL_ACCESS {
            return None;
        }
        let mode = escalation(&facts.args, session);
        let escalated = mode.is_some();
        let asker = mode.map_or(Asker::Nobody, |mode| Asker::Escalation(mode.to_owned()));
        let (mut examined, roots) = self.examine_with_roots(Inquiry { trusting, ..facts.inquiry(asker, patience) });
        if matches!(examined.call, Call::Other { .. }) {
            return None;
        }
        if let (Verdict::Allow { by, rule, .. }, Some(folder)) = (&mut examined.verdict, trusting) {
            (*by, *rule) = (Decider::Person, Some(format!("trusted {folder}")));
        }
        let is_fenced = examined.is_fenced() && (escalated || !roots.is_empty());
        let fenced = Fenced { roots, escalated, applied: false };
        let call = self.calls.get_mut(key)?;
        call.examined = Some(examined);
        call.stage = match (is_fenced, escalated) {
            (true, true) => Stage::Planned(fenced),
            (true, false) => Stage::Fenced(fenced),
            (false, true) => Stage::Unwatched,
            (false, false) => Stage::Confined,
        };
        is_fenced.then(|| Plan::Fenced { escalated, reason: notes::FENCE_REQUEST.to_owned() })
    }

    /// `confined`, which DSH made from a command of `command_len` words, with the call's roots made writable.
    pub fn widen(&mut self, key: CallKey, confined: Vec<String>, command_len: usize) -> Option<Vec<String>> {
        let roots = self.standing_roots(key, |call| matches!(call, Call::Shell { .. }))?;
        let folders = roots.iter().filter(|root| root.entry == Entry::Folder);
        let roots: Vec<&str> = folders.map(|root| root.path.as_str()).collect();
        let widened = self.shell_fence().ok()?.widen(&confined, command_len, &roots)?;
        self.apply(key);
        Some(widened)
    }

    /// The area to give the host as the root of a file change, if the host is about to write where we expected.
    pub fn file_root(&mut self, key: CallKey, target: &str) -> Option<String> {
        let roots = self.standing_roots(key, |call| matches!(call, Call::File { .. }))?;
        let target = self.machine.real(target)?;
        self.calls.get(key)?.examined.as_ref().filter(|examined| examined.assessment.written.contains(&target))?;
        let root = roots.into_iter().find(|root| target.is_under(&root.path))?.path;
        self.apply(key);
        Some(root.to_string())
    }

    /// The roots of a fenced call, less any that has since been swapped for a link.
    fn standing_roots(&self, key: CallKey, is_expected: impl Fn(&Call) -> bool) -> Option<Vec<Resolved>> {
        let LiveCall { stage: Stage::Fenced(fenced), examined: Some(examined), .. } = self.calls.get(key)? else {
            return None;
        };
        let stands = |root: &RealPath| self.machine.resolve_named(root.as_str()).filter(|found| found.path == *root);
        (!fenced.applied && is_expected(&examined.call)).then(|| fenced.roots.iter().filter_map(stands).collect())
    }

    fn apply(&mut self, key: CallKey) {
        let Some(LiveCall { stage: Stage::Fenced(fenced), finished, .. }) = self.calls.get_mut(key) else { return };
        fenced.applied = true;
        let finished = *finished;
        if !fenced.escalated {
            self.record_verdict(key);
        }
        if finished {
            self.calls.remove(key);
        }
    }

    pub fn post_execute(&mut self, key: CallKey, ran: Ran) -> Afterword {
        let Some(call) = self.calls.get_mut(key) else { return Afterword::default() };
        let feedback = call.feedback.take().filter(|_| ran.failed && !matches!(call.stage, Stage::Fenced(_)));
        self.remember(key, &ran);
        Afterword { note: self.fenced_note(key, &ran), feedback }
    }

    pub fn finish(&mut self, key: CallKey) {
        match self.calls.get_mut(key) {
            // DSH 0.2.1 confines a background job a moment after it has given the call's result.
            Some(call)
                if call.facts.runs_in_background()
                    && matches!(call.stage, Stage::Fenced(Fenced { applied: false, .. })) =>
            {
                call.finished = true;
            }
            _ => self.calls.remove(key),
        }
    }

    fn fenced_note(&self, key: CallKey, ran: &Ran) -> Option<String> {
        let call = self.calls.get(key)?;
        let Stage::Fenced(fenced @ Fenced { escalated: true, .. }) = &call.stage else { return None };
        let roots = if fenced.applied || call.facts.runs_in_background() { fenced.roots.as_slice() } else { &[] };
        match call.examined.as_ref()?.call {
            Call::Shell { .. } => {
                Some(notes::fenced_run(roots, self.runner.as_ref().is_ok_and(|it| it.has_private_temp())))
            }
            _ => ran.output.contains(DENIAL_MARK).then(|| notes::fenced_run(roots, false)),
        }
    }

    /// Keeps what the way out of the fence needs: whether the call was an edit, and whether it ran confined.
    fn remember(&mut self, key: CallKey, ran: &Ran) -> Option<()> {
        let call = self.calls.get(key)?;
        let assessment = call.examined.as_ref().map(|examined| &examined.assessment);
        let is_editor =
            call.facts.tool == "str_replace_editor" && call.facts.args.get("command").is_some_and(|it| it != "view");
        let is_edit = !ran.failed && (is_editor || assessment.is_some_and(|assessment| !assessment.written.is_empty()));
        let session = &call.facts.session;
        if is_edit {
            for id in [&session.id].into_iter().chain(session.delegated_by.as_ref().map(|delegator| &delegator.id)) {
                self.sessions.get_mut(id).into_iter().for_each(|session| session.forget_runs());
            }
        }
        let run = confined_run(call, ran)?;
        self.sessions.entry(session.id.clone()).or_default().note_run(run);
        Some(())
    }
}

fn confined_run(call: &LiveCall, ran: &Ran) -> Option<Run> {
    let roots = match &call.stage {
        Stage::Confined => Vec::new(),
        Stage::Fenced(fenced) => fenced.roots.clone(),
        Stage::Unwatched | Stage::Planned(_) | Stage::Trusted(_) => return None,
    };
    let examined = call.examined.as_ref()?;
    // Full access would cure no other failure of a file tool, such as a file that was not read first.
    if matches!(examined.call, Call::File { .. }) && !(ran.failed && ran.output.contains(DENIAL_MARK)) {
        return None;
    }
    let tail = ran.output.ceil_char_boundary(ran.output.len().saturating_sub(OUTPUT_KEPT_BYTES));
    Some(Run {
        fingerprint: policy::fingerprint(&examined.assessment),
        clean: !ran.failed && examined.assessment.findings.is_empty(),
        roots,
        output: ran.output.get(tail..).unwrap_or_default().to_owned(),
    })
}
