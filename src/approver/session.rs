//! What is remembered of one session. All of it is bounded, and ends with the session.

use std::collections::VecDeque;

use crate::paths::RealPath;
use crate::review::Refusals;
use crate::rules::Grants;
use crate::store::Permission;

/// A command whose run is forgotten is only fenced once more.
const RUNS_KEPT: usize = 64;

#[derive(Default)]
pub(super) struct Session {
    pub grants: Grants,
    /// Areas named by calls that the person rejected in this turn.
    pub withheld: Vec<RealPath>,
    /// The permissions of those calls, which the reviewer may not then grant, alone or within a longer call.
    pub declined: Vec<Permission>,
    pub refusals: Refusals,
    /// It has started a background job. This counts only where the host cannot say which jobs are alive.
    pub started_job: bool,
    /// This turn's confined runs since the last edit.
    runs: VecDeque<Run>,
}

/// One run inside the sandbox, fenced or not.
pub(super) struct Run {
    pub fingerprint: u64,
    /// It had no finding, and succeeded.
    pub clean: bool,
    /// The areas that it was meant to have.
    pub roots: Vec<RealPath>,
    pub output: String,
}

impl Session {
    pub fn start_turn(&mut self) {
        self.withheld.clear();
        self.declined.clear();
        self.refusals.start_turn();
        self.forget_runs();
    }

    pub fn forget_runs(&mut self) {
        self.runs = VecDeque::new();
    }

    pub fn note_run(&mut self, run: Run) {
        self.runs.retain(|earlier| earlier.fingerprint != run.fingerprint);
        if self.runs.len() == RUNS_KEPT {
            self.runs.pop_front();
        }
        self.runs.push_back(run);
    }

    pub fn run(&self, fingerprint: u64) -> Option<&Run> {
        self.runs.iter().find(|run| run.fingerprint == fingerprint)
    }

    pub fn withhold(&mut self, areas: Vec<RealPath>) {
        self.withheld.extend(areas);
        self.withheld.sort_unstable();
        self.withheld.dedup();
    }
}
