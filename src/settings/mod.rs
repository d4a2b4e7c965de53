//! The `auto-approval` settings, read leniently: what people type either works or yields a [`Fault`].

mod area;
mod fault;
mod keys;
mod lists;
mod read;
mod values;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

pub use area::clean_area;
pub use fault::{Cause, Fault};
pub use read::as_typed;
pub use values::entries;

/// The name of our section in DSH's settings, and of our row in its composition.
pub const SECTION: &str = "auto-approval";

/// Keys of dsh-auto-approval-plugin 2.0 that `mode` replaces. Whoever saves `mode` should remove them.
pub const OLD_KEYS: [&str; 2] = ["enabled", "requireTrustedPreset"];

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub mode: Mode,
    /// Absolute, with `~` expanded, `/` separators and no trailing slash. Not yet resolved on disk.
    pub trusted_areas: Vec<String>,
    pub harmless_patterns: Vec<String>,
    pub dangerous_patterns: Vec<String>,
    pub max_command_chars: usize,
    pub log_decisions: bool,
    /// Lower-case `host` or `host:port`.
    pub trusted_hosts: Vec<String>,
    pub fence: bool,
    pub first_try: bool,
    pub command_prefixes: Vec<CommandPrefix>,
    pub tool_rules: Vec<ToolRule>,
    /// Equal answers in a row that teach a list entry; 0 is off.
    pub learn_after: u32,
    pub deny_list: DenyList,
    pub reviewer: Reviewer,
}

/// Ordered from the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Off,
    Gated,
    Global,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct CommandPrefix {
    pub tool: PrefixTool,
    pub prefix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum PrefixTool {
    Shell,
    Pwsh,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct ToolRule {
    /// A glob on the tool's name.
    #[serde(rename = "match")]
    pub glob: String,
    pub action: ToolAction,
}

/// Ordered so that the strictest of several is the maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ToolAction {
    Allow,
    Review,
    Deny,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct DenyList {
    pub enforce: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reviewer {
    pub mode: ReviewerMode,
    /// `None` is the session's own.
    pub provider: Option<String>,
    pub model: Option<String>,
    pub timeout_ms: u32,
    pub instructions: String,
    pub limits: ReviewerLimits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ReviewerMode {
    Off,
    Narrow,
    Grant,
    Manage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReviewerLimits {
    pub trusted_transcript_chars: usize,
    pub untrusted_tool_data_chars: usize,
    pub reviewer_output_chars: usize,
}

impl Settings {
    /// Reads our section. Nothing may be approved while any fault has `stops_approving`.
    pub fn read(section: &Value, home: &str, windows: bool) -> (Settings, Vec<Fault>) {
        read::section(section, home, windows)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            mode: Mode::Gated,
            trusted_areas: Vec::new(),
            harmless_patterns: Vec::new(),
            dangerous_patterns: Vec::new(),
            max_command_chars: 4000,
            log_decisions: true,
            trusted_hosts: Vec::new(),
            fence: true,
            first_try: true,
            command_prefixes: Vec::new(),
            tool_rules: Vec::new(),
            learn_after: 3,
            deny_list: DenyList::default(),
            reviewer: Reviewer::default(),
        }
    }
}

impl Default for Reviewer {
    fn default() -> Self {
        Reviewer {
            mode: ReviewerMode::Off,
            provider: None,
            model: None,
            timeout_ms: 30_000,
            instructions: String::new(),
            limits: ReviewerLimits::default(),
        }
    }
}

impl Default for ReviewerLimits {
    fn default() -> Self {
        ReviewerLimits {
            trusted_transcript_chars: 12_000,
            untrusted_tool_data_chars: 8000,
            reviewer_output_chars: 2000,
        }
    }
}
