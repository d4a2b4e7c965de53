//! What `check` and `explain` share: an approver set up from the options.

use std::io::Write;
use std::path::Path;

use serde_json::Value;

use super::settings_file::{self, Found};
use super::{Failure, NAME, plain};
use crate::approver::{Approver, Fencing, Trial};
use crate::machine::Machine;
use crate::paths::{MemoryDisk, Platform};
use crate::settings::{SECTION, clean_area};

const WINDOWS_HOME: &str = "C:/Users/user";

#[derive(clap::Args)]
#[group(id = "trial")]
pub struct Options {
    #[command(flatten)]
    source: settings_file::Options,
    /// The session's workspace [default: the current folder]
    #[arg(long, value_name = "DIR")]
    workspace: Option<String>,
    /// Judge as on a machine that has no fence
    #[arg(long)]
    no_fence: bool,
    /// Judge by Windows path rules, with no fence, on a disk that holds only the workspace
    #[arg(long, ignore_case = true, value_parser = ["windows"])]
    platform: Option<String>,
}

pub struct Judge {
    pub approver: Approver,
    workspace: String,
    fence: Fencing,
}

impl Judge {
    /// Faults in the settings go to `errors`, and have the effect that they would have in DSH.
    pub fn new(options: &Options, machine: Machine, errors: &mut dyn Write) -> Result<Self, Failure> {
        let is_pretended = options.platform.is_some();
        let is_named = options.source.settings.is_some() || options.source.profile.is_some();
        // This machine's own areas would mean nothing on a pretended one.
        let found =
            if is_pretended && !is_named { Found::default() } else { options.source.load(SECTION, &machine)? };
        if is_named && found.files.is_empty() {
            writeln!(errors, "{NAME}: {}, so the defaults apply", plain(options.source.lacks(SECTION, &machine)))?;
        }
        let workspace = options.workspace.as_deref();
        let (mut approver, workspace) = if is_pretended { on_windows(workspace)? } else { on(machine, workspace)? };
        approver.configure(&found.section);
        let health = approver.health();
        let faults = health.faults.iter().filter(|fault| !fault.stops_approving).map(ToString::to_string);
        for warning in faults.chain(health.stopped_by.iter().map(ToString::to_string)) {
            writeln!(errors, "{NAME}: {}", plain(warning))?;
        }
        let has_none = options.no_fence || approver.machine().platform == Platform::Windows;
        Ok(Self { approver, workspace, fence: if has_none { Fencing::Absent } else { Fencing::Assumed } })
    }

    pub fn trial(&self, tool: String, args: Value) -> Trial {
        Trial { tool, args, workspace: self.workspace.clone(), fence: self.fence }
    }
}

fn on(machine: Machine, workspace: Option<&str>) -> Result<(Approver, String), Failure> {
    let typed = workspace.unwrap_or(".");
    let folder = std::path::absolute(typed).ok().and_then(|folder| machine.real(folder.to_str()?));
    let folder = folder.filter(|folder| Path::new(folder.as_str()).is_dir());
    let folder = folder.ok_or_else(|| Failure::Unusable(format!("the workspace {typed} is not a folder")))?;
    Ok((Approver::new(machine), folder.as_str().to_owned()))
}

fn on_windows(workspace: Option<&str>) -> Result<(Approver, String), Failure> {
    let typed = workspace.unwrap_or("~/project");
    let folder = clean_area(typed, WINDOWS_HOME, true)
        .map_err(|_| Failure::Unusable(format!(r"the workspace {typed} is not a Windows folder such as C:\project")))?;
    let machine = Machine::windows(MemoryDisk::default().folder(&folder));
    Ok((Approver::without_store(machine.map_err(|missing| Failure::Unusable(missing.to_string()))?), folder))
}
