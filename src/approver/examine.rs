//! Gathers what the policy needs to know of one call, and has it decide. The host and `check` both come through here.

use std::borrow::Cow;
use std::time::Instant;

use serde_json::Value;

use super::session::Run;
use super::{Approver, FULL_ACCESS, Fencing, SessionFacts, WORKSPACE_WRITE};
use crate::call::Call;
use crate::fence::{self, Reach};
use crate::findings::{self, Assessment, Cause, Finding, Kind, Origin, Scene, Seen};
use crate::paths::{Entry, Platform, RealPath};
use crate::policy::{self, Asker, Case, Terms, Verdict, Wishes};
use crate::review;
use crate::rules::{self, Patience};
use crate::store::{Decider, Key, ListEntry, Parts, StoreError};

#[derive(Clone)]
pub(super) struct Inquiry<'a> {
    pub session: &'a SessionFacts,
    pub tool: &'a str,
    pub args: &'a Value,
    pub asker: Asker,
    pub fence: Fencing,
    /// A folder to take as trusted too. It gives a repeated command another try in the fence.
    pub trusting: Option<&'a str>,
    pub patience: &'a Patience,
}

pub(super) struct Examined {
    pub call: Call,
    pub asker: Asker,
    pub assessment: Assessment,
    pub workspace: Option<RealPath>,
    pub permission: Option<Key>,
    pub listed: Option<ListEntry>,
    pub verdict: Verdict,
    pub micros: u32,
}

impl Examined {
    pub fn mode(&self) -> Option<&str> {
        self.asker.mode()
    }

    /// The workspace, under which lists and streaks are kept, if the lists bear on the call.
    pub fn project(&self) -> Option<&RealPath> {
        self.workspace.as_ref().filter(|_| is_rememberable(&self.asker, &self.assessment))
    }

    pub fn parts(&self) -> Parts {
        parts(&self.call, &self.asker, &self.assessment, self.project())
    }

    /// It is on the deny list only because another call within it is, so that no entry of its own would count.
    pub fn holds_denied_call(&self) -> bool {
        self.listed.as_ref().is_some_and(|entry| Some(&entry.key) != self.permission.as_ref())
    }

    pub fn is_fenced(&self) -> bool {
        matches!(self.verdict, Verdict::Allow { terms: Terms::Fenced { .. }, .. })
    }
}

impl SessionFacts {
    /// A subagent is in the tier of the session that it works for, and in none once that session is gone.
    pub(super) fn tier(&self) -> &str {
        match &self.delegated_by {
            Some(delegator) if self.preset != policy::DSH_AUTO_PRESET => {
                delegator.preset.as_deref().unwrap_or_default()
            }
            _ => &self.preset,
        }
    }
}

/// The wider sandbox mode that the arguments ask for, if any.
pub(super) fn escalation<'a>(args: &'a Value, session: &SessionFacts) -> Option<&'a str> {
    let mode = args.get("sandbox_permissions")?.as_str()?;
    ([WORKSPACE_WRITE, FULL_ACCESS].contains(&mode) && mode != session.sandbox_mode).then_some(mode)
}

impl Approver {
    pub(super) fn in_scope(&self, session: &SessionFacts) -> bool {
        policy::in_scope(self.settings.mode, session.tier())
    }

    /// The trusted areas of the settings and of the session.
    pub(super) fn areas(&self, session: &SessionFacts, trusting: Option<&str>) -> Cow<'_, [String]> {
        let granted = self.sessions.get(&session.id).into_iter().flat_map(|session| session.grants.folders().cloned());
        let mut areas = Cow::Borrowed(self.settings.trusted_areas.as_slice());
        for folder in granted.chain(trusting.map(str::to_owned)) {
            areas.to_mut().push(folder);
        }
        areas
    }

    pub(super) fn scene<'a>(&'a self, session: &'a SessionFacts, areas: &'a [String]) -> Scene<'a> {
        Scene {
            machine: &self.machine,
            workspace: &session.workspace,
            base: session.base.as_deref().unwrap_or(&session.workspace),
            areas,
            read_only: ![WORKSPACE_WRITE, FULL_ACCESS].contains(&session.sandbox_mode.as_str()),
            git_may_change: false,
            max_command_chars: self.settings.max_command_chars,
            seen: Seen::default(),
        }
    }

    pub(super) fn examine(&self, inquiry: Inquiry) -> Examined {
        let areas = self.areas(inquiry.session, inquiry.trusting);
        self.examine_in(&mut self.scene(inquiry.session, &areas), inquiry)
    }

    /// The same, and the areas that the call may write if it is fenced.
    pub(super) fn examine_with_roots(&self, inquiry: Inquiry) -> (Examined, Vec<RealPath>) {
        let areas = self.areas(inquiry.session, inquiry.trusting);
        let mut scene = self.scene(inquiry.session, &areas);
        let examined = self.examine_in(&mut scene, inquiry);
        let roots = roots(&examined, &scene);
        (examined, roots)
    }

    fn examine_in(&self, scene: &mut Scene, inquiry: Inquiry) -> Examined {
        let start = Instant::now();
        let Inquiry { session, tool, args, .. } = inquiry;
        let call = Call::parse(tool, args);
        let asker = match (&call, &inquiry.asker) {
            (Call::Other { .. }, Asker::Escalation(_)) => Asker::Unknown,
            (_, asker) => asker.clone(),
        };
        let has_fence = self.has_fence(&call, &inquiry);
        let mut assessment = self.assess(&call, scene, session, has_fence);
        assessment.findings.extend(self.configured.danger(&call, &assessment, inquiry.patience));
        let fence = has_fence && !(assessment.beyond_fence && matches!(call, Call::Shell { .. }));
        let withheld = self.withheld(session);
        let repeated = matches!(asker, Asker::Escalation(_))
            && inquiry.trusting.is_none()
            && self
                .earlier_run(session, &assessment)
                .is_some_and(|run| takes_way_out(run, &assessment, scene, &withheld));
        if repeated && assessment.findings.is_empty() {
            assessment.findings = count_as_opaque(tool, &assessment);
        }
        if asker == Asker::Promotion {
            assessment.findings.retain(|finding| finding.cause != Cause::OtherTool);
            let cause = if review::has_side_effects(tool) { Cause::OtherTool } else { Cause::ToolRule };
            assessment.findings.push(Finding::of_call(Kind::Publish, cause, tool));
        }

        let project = scene.real_workspace().filter(|_| is_rememberable(&asker, &assessment));
        let mode = listed_mode(&asker);
        let permission = project.and_then(|root| policy::permission(&call, (tool, args), mode, &assessment, root));
        let parts = || parts(&call, &asker, &assessment, project);
        let listed = self.look_up(project, permission.as_ref(), parts);
        let incomplete =
            listed.is_err() || self.host_fault.is_some() || self.faults.iter().any(|it| it.stops_approving);
        let listed = listed.unwrap_or_default();

        let case = Case {
            preset: session.tier(),
            asker: &asker,
            assessment: &assessment,
            permission: permission.as_ref(),
            fence,
            repeated,
            withheld: &withheld,
            handed: &|| rules::handed(&assessment, scene),
        };
        let wishes = Wishes {
            settings: &self.settings,
            configured: &self.configured,
            patience: inquiry.patience,
            grants: self.sessions.get(&session.id).map(|session| &session.grants),
            listed: listed.as_ref(),
            incomplete,
        };
        let verdict = policy::decide(&case, &wishes);
        let micros = u32::try_from(start.elapsed().as_micros()).unwrap_or(u32::MAX);
        Examined {
            call,
            asker,
            assessment,
            workspace: scene.real_workspace().cloned(),
            permission,
            listed,
            verdict,
            micros,
        }
    }

    pub(super) fn earlier_run(&self, session: &SessionFacts, assessment: &Assessment) -> Option<&Run> {
        self.sessions.get(&session.id)?.run(policy::fingerprint(assessment))
    }

    fn has_fence(&self, call: &Call, inquiry: &Inquiry) -> bool {
        let is_file = matches!(call, Call::File { .. });
        self.settings.fence
            && inquiry.session.sandbox_mode == WORKSPACE_WRITE
            && match inquiry.fence {
                Fencing::Actual => is_file || self.runner.is_ok(),
                Fencing::Assumed => true,
                Fencing::Absent => is_file && self.machine.platform == Platform::Windows,
            }
    }

    fn assess(&self, call: &Call, scene: &mut Scene, session: &SessionFacts, has_fence: bool) -> Assessment {
        let job_lives = match session.background_jobs {
            Some(jobs) => jobs > 0,
            None => self.sessions.get(&session.id).is_some_and(|session| session.started_job),
        };
        let mut with_job = |git_may_change| {
            scene.git_may_change = git_may_change;
            findings::assess(call, scene)
        };
        let mut assessment = with_job(job_lives && !has_fence);
        // These may run with no sandbox although no person has looked at their git commands.
        let leaves_fence = match assessment.findings.iter().map(|finding| finding.kind).max() {
            None => assessment.inspects || assessment.beyond_fence,
            Some(gravest) => gravest == Kind::Outside,
        };
        if job_lives && has_fence && leaves_fence {
            assessment = with_job(true);
        }
        // If its working folder has gone, DSH 0.2.1 starts relative paths somewhere else.
        if scene.base != scene.workspace
            && self.machine.resolve_named(scene.base).is_none_or(|base| base.entry != Entry::Folder)
        {
            assessment.findings.push(Finding::of_call(Kind::Protected, Cause::Unresolvable, scene.base));
        }
        assessment
    }

    /// A subagent is no way round a rejection.
    fn withheld(&self, session: &SessionFacts) -> Vec<RealPath> {
        let ids = [&session.id].into_iter().chain(session.delegated_by.as_ref().map(|delegator| &delegator.id));
        ids.filter_map(|id| self.sessions.get(id)).flat_map(|session| session.withheld.iter().cloned()).collect()
    }

    fn look_up(
        &self,
        project: Option<&RealPath>,
        permission: Option<&Key>,
        parts: impl FnOnce() -> Parts,
    ) -> Result<Option<ListEntry>, StoreError> {
        let Some(store) = &self.store else { return Ok(None) };
        let found = match project {
            Some(project) => store.lists.look_up_call(project.as_str(), permission, parts),
            None => store.lists.check().map(|_| None),
        };
        let fault = found.as_ref().err().map(ToString::to_string);
        if let Some(fault) = self.logged_store_fault.replace(fault.clone()).ne(&fault).then_some(fault).flatten() {
            tracing::error!("Auto Approval is inactive, and every request goes to you: {fault}");
        }
        found
    }
}

fn is_rememberable(asker: &Asker, assessment: &Assessment) -> bool {
    !assessment.findings.is_empty() && !matches!(asker, Asker::Plugin(_) | Asker::Unknown)
}

fn roots(Examined { call, verdict, assessment, .. }: &Examined, scene: &Scene) -> Vec<RealPath> {
    let Verdict::Allow { terms: Terms::Fenced { withheld }, by, .. } = verdict else { return Vec::new() };
    match (call, by) {
        (Call::File { .. }, _) => {
            let beyond = assessment.written.iter().filter(|path| !scene.in_workspace(path));
            beyond.filter_map(|path| fence::file_root(path, scene)).collect()
        }
        (_, Decider::FirstTry) => fence::roots(Reach::FirstTry(assessment), scene, withheld),
        _ => fence::roots(Reach::Escalation, scene, withheld),
    }
}

/// A first try is held to what the user said of the same call's escalation.
fn listed_mode(asker: &Asker) -> Option<&str> {
    if *asker == Asker::Nobody { Some(FULL_ACCESS) } else { asker.mode() }
}

fn parts(call: &Call, asker: &Asker, assessment: &Assessment, project: Option<&RealPath>) -> Parts {
    project.map(|root| policy::parts(call, listed_mode(asker), assessment, root)).unwrap_or_default()
}

/// Whether another run in the fence would only repeat `run`.
fn takes_way_out(run: &Run, assessment: &Assessment, scene: &Scene, withheld: &[RealPath]) -> bool {
    let is_file_change = assessment.steps.is_empty() && !assessment.written.is_empty();
    if is_file_change {
        return !run.roots.is_empty() || assessment.written.iter().all(|path| fence::file_root(path, scene).is_none());
    }
    let is_among = |area: &RealPath, roots: &[RealPath]| roots.iter().any(|root| area.is_under(root));
    let is_withheld = |area: &RealPath| {
        !assessment.findings.is_empty() && withheld.iter().any(|held| area.is_under(held) || held.is_under(area))
    };
    let is_plain_write = assessment.findings.is_empty() && !assessment.written.is_empty();
    // The areas that a shell's fence is not given still serve a call with no finding.
    let lacked_plain_area = is_plain_write && (assessment.beyond_fence || scene.read_only);
    let lacked_area = || {
        let named = fence::areas_named(assessment, &run.output, scene);
        named.iter().any(|area| !is_among(area, &run.roots) && !is_withheld(area))
    };
    !(run.clean || lacked_plain_area || lacked_area())
}

fn count_as_opaque(tool: &str, assessment: &Assessment) -> Vec<Finding> {
    let finding = |subject: &str| Finding::of_call(Kind::Opaque, Cause::Repeated, subject);
    if assessment.steps.is_empty() {
        return vec![finding(tool)];
    }
    let of_step = |step: usize| {
        let program = assessment.steps.get(step).and_then(|command| command.words.first());
        Finding { step: Some(step), origin: Origin::Program, ..finding(program.map_or(tool, |word| word.prefix())) }
    };
    policy::essential_steps(assessment).into_iter().map(of_step).collect()
}
