//! The vocabulary of findings.

use serde::{Deserialize, Serialize};

/// Why a call is not plainly harmless, from the easiest to lift to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Opaque,
    Outside,
    Publish,
    Destroy,
    Secret,
    System,
    Protected,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Opaque => "opaque",
            Self::Outside => "outside",
            Self::Publish => "publish",
            Self::Destroy => "destroy",
            Self::Secret => "secret",
            Self::System => "system",
            Self::Protected => "protected",
        }
    }
}

/// The particular reason for a finding. `findings/wording.rs` words each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The program is known to do this, in this form.
    Program,
    UnlistedProgram,
    UnlistedArgument,
    UnknownWord,
    /// An unlisted or unknown argument may select the worst that the program does.
    WorstCase,
    /// The shell does something that is not followed.
    ShellFeature,
    RunsCode,
    RiskyCode,
    RunsDownload,
    Environment,
    ReplaceableProgram,
    GitHelper,
    UncertainPath,
    WritesOutside,
    HardLink,
    RemovesTree,
    RemovesMatches,
    OverwritesMatches,
    RemovesMoved,
    MovedToTemp,
    DiscardsWork,
    Credentials,
    StartUpFile,
    GitInternals,
    PathFolder,
    SystemPlace,
    OwnFiles,
    OwnPort,
    DangerousPattern,
    /// A dangerous pattern gave up before it could tell.
    SlowPattern,
    /// It already ran in the sandbox, and asks again.
    Repeated,
    TooLong,
    TooComplex,
    Unparsable,
    Unresolvable,
    OtherTool,
    /// A tool rule sends the call for review.
    ToolRule,
}

/// The part of a call that a finding comes from. A rule that names a program lifts only `Program`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Program,
    Redirect,
    Assignment,
    /// A command within a substitution, or a word whose value is not known.
    Substitution,
    /// Something that the program starts unasked, such as a git hook, or a stand-in for the program.
    Helper,
    /// The call as a whole.
    Call,
}
