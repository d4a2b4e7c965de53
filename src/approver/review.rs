//! The reviewer, MCP promotion and tool rules.

use super::{Approver, CallKey, Gate, Reply};

impl Approver {
    pub(super) fn gate(&mut self, _key: CallKey) -> Gate {
        Gate::Pass
    }

    pub(super) fn review(&mut self, key: CallKey) -> Reply {
        self.ask(key)
    }
}
