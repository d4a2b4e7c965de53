//! `/auto-approval`, with which everything works without the web UI.

use super::{Approver, CommandReply, GrantKind, SessionFacts, visible, wording};
use crate::findings::{AreaState, Language};
use crate::paths::{Entry, Platform};
use crate::rules::Granted;
use crate::settings::{Cause, Mode, clean_area};
use crate::store::{Decider, LogQuery, Outcome, Record};

const USAGE: &str = "Usage: /auto-approval [status | why | grants | revoke NUMBER | revoke all | trust FOLDER]";
const DECISIONS_SHOWN: u32 = 5;
const CALL_SHOWN_BYTES: usize = 200;

type Lines = Result<Vec<String>, String>;

impl Approver {
    pub fn command(&mut self, session: &SessionFacts, input: &str) -> CommandReply {
        let (verb, operand) = input.trim().split_once(char::is_whitespace).unwrap_or((input.trim(), ""));
        let lines = match (verb.to_lowercase().as_str(), operand.trim()) {
            ("" | "status", "") => Ok(self.status(session)),
            ("why", "") => self.why(session),
            ("grants", "") => Ok(self.grant_lines(session)),
            ("revoke", which) => self.revoke_typed(session, which),
            ("trust", folder) if !folder.is_empty() => self.trust(session, folder),
            _ => Err(USAGE.to_owned()),
        };
        match lines {
            Ok(lines) => {
                CommandReply::Success { text: lines.iter().map(|line| visible(line)).collect::<Vec<_>>().join("\n") }
            }
            Err(problem) => CommandReply::Error { text: visible(&problem) },
        }
    }

    fn status(&self, session: &SessionFacts) -> Vec<String> {
        let health = self.health();
        let standing = match health.mode {
            Mode::Off => "off in the settings",
            Mode::Gated if !self.in_scope(session) => "not active in this session; type /permission auto-approval",
            Mode::Global if !self.in_scope(session) => "not active under DSH's own auto preset",
            _ if !health.active => "stopped, so every request goes to you",
            _ => "active in this session",
        };
        let mut lines = vec![format!("Auto Approval is {standing}.")];
        lines.extend(health.stopped_by.into_iter().map(|cause| cause.en));
        lines.extend(health.faults.iter().filter(|fault| !fault.stops_approving).map(ToString::to_string));
        lines.push(match self.shell_fence() {
            Ok(runner) => format!("Fence: {}.", runner.name()),
            Err(why) => format!("No fence for commands, so builds and scripts ask: {why}."),
        });
        let areas = self.areas(session, None);
        lines.push(
            if areas.is_empty() {
                "No trusted areas. Add one with /auto-approval trust FOLDER."
            } else {
                "Trusted areas:"
            }
            .into(),
        );
        for area in self.scene(session, &areas).judged_areas() {
            lines.push(format!(
                "- {}{}",
                area.configured,
                area.state.describe(Language::En).map(|it| format!(": {it}")).unwrap_or_default()
            ));
        }
        lines.push(format!("Grants in this session: {}.", self.grants(&session.id).len()));
        lines
    }

    fn why(&self, session: &SessionFacts) -> Lines {
        let query = LogQuery { session: Some(session.id.clone()), limit: Some(DECISIONS_SHOWN), ..LogQuery::default() };
        let records = self.store()?.log.page(&query).map_err(|error| error.to_string())?.records;
        let mut lines: Vec<String> = records.iter().flat_map(explain).collect();
        if !self.settings.log_decisions {
            lines.push("Decisions are not being recorded, because logDecisions is false.".to_owned());
        } else if lines.is_empty() {
            lines.push("Nothing has been decided in this session yet.".to_owned());
        }
        Ok(lines)
    }

    fn grant_lines(&self, session: &SessionFacts) -> Vec<String> {
        let grants = self.grants(&session.id);
        if grants.is_empty() {
            return vec!["This session has no grants.".to_owned()];
        }
        let line = |grant: super::Grant| {
            let kind = match grant.kind {
                GrantKind::Permission => "call",
                GrantKind::Folder => "trusted folder",
                GrantKind::Mode => "every escalation to",
                GrantKind::Ask => "another plugin's ask",
            };
            let risk = if grant.mode.as_deref() == Some(super::FULL_ACCESS) { " (runs with no sandbox)" } else { "" };
            format!("{}. {kind}: {}{risk}", grant.id, wording::shortened(&grant.label, CALL_SHOWN_BYTES))
        };
        grants.into_iter().map(line).collect()
    }

    fn revoke_typed(&mut self, session: &SessionFacts, which: &str) -> Lines {
        let ids: Vec<u32> = if which.eq_ignore_ascii_case("all") {
            self.grants(&session.id).iter().map(|grant| grant.id).collect()
        } else {
            vec![
                which
                    .trim_matches(['#', '.'])
                    .parse()
                    .map_err(|_| "Type revoke all, or revoke and a number from /auto-approval grants.")?,
            ]
        };
        match ids.iter().find(|id| !self.revoke(&session.id, **id)) {
            Some(id) => Err(format!("This session has no grant {id}. /auto-approval grants lists them.")),
            None => Ok(vec![format!("Revoked {} {}.", ids.len(), if ids.len() == 1 { "grant" } else { "grants" })]),
        }
    }

    fn trust(&mut self, session: &SessionFacts, typed: &str) -> Lines {
        let clean =
            |path: &str| clean_area(path, self.machine.home.as_str(), self.machine.platform == Platform::Windows);
        let areas = self.areas(session, None);
        let scene = self.scene(session, &areas);
        let folder = match clean(typed) {
            Err(Cause::RelativePath) => clean(&format!("{}/{}", scene.base, typed.trim_matches(['"', '\'']))),
            other => other,
        };
        let area = scene.judge_area(&folder.map_err(|cause| format!("{typed} {cause}."))?);
        let refusal = |why: &str| format!("{typed} cannot be trusted. {why}");
        let path = area.path.filter(|_| area.state != AreaState::Ignored);
        let path = path.ok_or_else(|| refusal(&AreaState::Ignored.describe(Language::En).unwrap_or_default()))?;
        if !matches!(self.machine.disk.entry(path.as_str()), Entry::Folder | Entry::Missing) {
            return Err(refusal("It is not a folder."));
        }
        self.session_mut(&session.id).grants.add(Granted::Folder(path.as_str().to_owned()), &path.to_string(), None);
        let mut lines =
            vec![format!("{path} is trusted for this session. To keep it, add it to trustedAreas in the settings.")];
        lines.extend(area.state.describe(Language::En));
        if !self.in_scope(session) {
            lines.extend(self.status(session).into_iter().next());
        }
        Ok(lines)
    }
}

fn explain(record: &Record) -> Vec<String> {
    let outcome = match record.outcome {
        Outcome::Fenced => "Fenced",
        Outcome::Rejected => "Rejected",
        Outcome::Unanswered => "Not answered",
        Outcome::Automatic | Outcome::Rule | Outcome::Reviewer | Outcome::Person => "Allowed",
    };
    let decider = match record.decider {
        Decider::Harmless => ", having no finding",
        Decider::Inspection => ", since it only looks at the machine",
        Decider::Fence | Decider::Nobody => "",
        Decider::FirstTry => " on its first try",
        Decider::Grant => " by your grant",
        Decider::AllowList => " by the allow list",
        Decider::DenyList => " by the deny list",
        Decider::Prefix => " by a prefix",
        Decider::Pattern => " by a pattern",
        Decider::ToolRule => " by a tool rule",
        Decider::Reviewer => " by the reviewer",
        Decider::Person => " by you",
    };
    let heading = format!("{outcome}{decider}: {} {}", record.tool, wording::shortened(&record.call, CALL_SHOWN_BYTES));
    let findings = record.findings.iter().map(|finding| format!("It {}.", finding.describe(Language::En)));
    let roots = (!record.fence_roots.is_empty()).then(|| format!("Writable: {}", record.fence_roots.join(", ")));
    let details = record.reason.iter().chain(&record.review).cloned().chain(findings).chain(roots);
    [heading].into_iter().chain(details.map(|detail| format!("  - {detail}"))).collect()
}
