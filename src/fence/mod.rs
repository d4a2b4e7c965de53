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

use crate::text::{Text, text};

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

impl From<NoFence> for Text {
    fn from(error: NoFence) -> Self {
        let chinese = match &error {
            NoFence::Windows => "DSH 在 Windows 上的沙箱只接受一个可写文件夹".to_owned(),
            NoFence::NoRunner(said) => format!("没有可用的沙箱运行器（在 Linux 上请安装 bubblewrap）：{said}"),
            NoFence::UnknownRunner(program) => format!("无法扩展沙箱运行器 {program:?}"),
            NoFence::NotTested(why) => format!("无法准备自检：{why}"),
            NoFence::DidNotRun(runner, said) => format!("自检未能在 {runner} 下运行：{said}"),
            NoFence::NotWidened(runner, said) => format!("自检时 {runner} 拒绝了围栏内的写入：{said}"),
            NoFence::Leaks(runner) => format!("自检时 {runner} 允许了围栏外的写入"),
        };
        text(error.to_string(), chinese)
    }
}
