//! Judges a call without running or recording it.

use super::examine::{Examined, Inquiry};
use super::{
    Approver, Brief, FULL_ACCESS, Judgement, SessionFacts, Trial, VerdictKind, WORKSPACE_WRITE, card, wording,
};
use crate::policy::{Asker, PRESET, Verdict};
use crate::rules::Patience;
use crate::store::Decider;

impl Trial {
    pub(super) fn session(&self) -> SessionFacts {
        SessionFacts {
            preset: PRESET.to_owned(),
            sandbox_mode: WORKSPACE_WRITE.to_owned(),
            workspace: self.workspace.clone(),
            background_jobs: Some(0),
            ..SessionFacts::default()
        }
    }

    pub(super) fn inquiry<'a>(&'a self, session: &'a SessionFacts, patience: &'a Patience) -> Inquiry<'a> {
        let asker = Asker::Escalation(FULL_ACCESS.to_owned());
        Inquiry { session, tool: &self.tool, args: &self.args, asker, fence: self.fence, trusting: None, patience }
    }
}

impl Approver {
    pub fn verdict(&self, trial: &Trial) -> Brief {
        brief(&self.examine(trial.inquiry(&trial.session(), &Patience::default())))
    }

    pub fn judge(&self, trial: &Trial) -> Judgement {
        let (session, patience) = (trial.session(), Patience::default());
        let (examined, roots) = self.examine_with_roots(trial.inquiry(&session, &patience));
        let Brief { verdict, fenced, findings } = brief(&examined);
        let (by, rule) = match &examined.verdict {
            Verdict::Allow { by, rule, .. } => (*by, rule.clone()),
            Verdict::Reject => (Decider::DenyList, None),
            Verdict::Review => (Decider::Reviewer, None),
            Verdict::Ask(_) | Verdict::OutOfScope => (Decider::Person, None),
        };
        Judgement {
            verdict,
            fenced,
            findings,
            by,
            rule,
            summary: wording::summary(&examined.verdict),
            reasons: wording::reasons(&examined, self),
            command: card::segments(&examined),
            roots: roots.iter().map(ToString::to_string).collect(),
            suggestion: self.remedy(trial.inquiry(&session, &patience), &examined).map(|remedy| remedy.suggestion),
        }
    }
}

fn brief(examined: &Examined) -> Brief {
    let verdict = match examined.verdict {
        Verdict::Allow { .. } => VerdictKind::Allow,
        Verdict::Ask(_) | Verdict::OutOfScope => VerdictKind::Ask,
        Verdict::Review => VerdictKind::Review,
        Verdict::Reject => VerdictKind::Deny,
    };
    Brief { verdict, fenced: examined.is_fenced(), findings: examined.assessment.kinds() }
}
