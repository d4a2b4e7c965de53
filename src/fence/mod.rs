//! The fence: DSH's own sandbox, with trusted areas made writable.

mod caches;
mod last_test;
mod output;
mod roots;
mod runner;
mod self_test;
mod suggest;

pub use caches::ToolCache;
pub use last_test::LastTest;
pub use roots::{Reach, areas_named, file_root, roots};
pub use runner::Runner;
pub use self_test::SelfTest;
pub use suggest::{caches_found, suggest};

/// Why shell calls cannot be fenced on this machine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoFence {
    #[error("DSH's Windows sandbox takes only one writable folder")]
    Windows,
    /// With the host's own words.
    #[error("no sandbox runner works (on Linux, install bubblewrap): {0}")]
    NoRunner(String),
    #[error("the sandbox runner {0:?} is not one that can be widened")]
    UnknownRunner(String),
    #[error("the self-test could not be set up: {0}")]
    NotTested(String),
    #[error("the self-test did not run under {0}: {1}")]
    DidNotRun(Runner, String),
    #[error("in the self-test, {0} refused a write inside the fence: {1}")]
    NotWidened(Runner, String),
    #[error("in the self-test, {0} allowed a write outside the fence")]
    Leaks(Runner),
}
