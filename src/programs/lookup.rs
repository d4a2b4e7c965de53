//! Finds the file behind a program's name. A table speaks only for a program that the agent cannot have written.

use std::borrow::Cow;

use super::{code, windows};
use crate::effects::{Access, Analysis, Cause, Kind, Origin, What};
use crate::paths::{Entry, Last, Platform};
use crate::shell::Command;

const WINDOWS_ENDINGS: &[&str] = &[".ps1", ".com", ".exe", ".bat", ".cmd", ".vbs", ".js", ".wsf"];
const SYSTEM_FOLDERS: &[&str] = &["/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/local/bin", "/opt/homebrew/bin"];

/// The name under which the tables would list a program.
pub(super) fn table_name(spelled: &str, platform: Platform) -> Cow<'_, str> {
    let name = spelled.rsplit(|character| platform.is_separator(character)).next().unwrap_or_default();
    if platform == Platform::Linux {
        return name.strip_suffix(".exe").unwrap_or(name).into();
    }
    let name = name.to_lowercase();
    WINDOWS_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name).to_owned().into()
}

pub(super) fn check_unlisted(spelled: &str, command: &Command, analysis: &mut Analysis) {
    if spelled.contains(|character| analysis.machine.platform.is_separator(character)) {
        code::scan_script_name(&spelled.into(), analysis);
        analysis.access(Access::Execute, &spelled.into(), command.cwd());
    } else {
        analysis.concern(Kind::Opaque, Cause::UnlistedProgram, spelled);
    }
}

/// Records the file that a name leads to, which the agent must not be able to replace.
pub fn check_listed(spelled: &str, command: &Command, analysis: &mut Analysis) {
    let machine = analysis.machine;
    if let Some((folder, _)) = spelled.rsplit_once(|character| machine.platform.is_separator(character)) {
        let is_on_path = machine.search_path.iter().any(|entry| entry == folder && machine.platform.is_absolute(entry));
        windows::check_batch_file(spelled, command, analysis);
        match machine.resolver().absolute(spelled) {
            Ok(found) if is_on_path || SYSTEM_FOLDERS.contains(&folder) => analysis.record(What::Run(found)),
            _ => analysis.access(Access::Execute, &spelled.into(), command.cwd()),
        }
        return;
    }
    if machine.platform == Platform::Linux && spelled.ends_with(".exe") {
        analysis.concern(Kind::Opaque, Cause::UnlistedProgram, spelled);
    }
    let endings = if machine.platform == Platform::Windows { WINDOWS_ENDINGS } else { &[] };
    let mut path = String::with_capacity(128);
    for folder in &machine.search_path {
        let is_absolute = machine.platform.is_absolute(folder);
        if !is_absolute && (command.cwd().is_none() || analysis.has_changed_anything()) {
            analysis.with_origin(Origin::Helper, |analysis| analysis.concern(Kind::Opaque, Cause::Environment, "PATH"));
            return;
        }
        for ending in std::iter::once(&"").chain(endings) {
            path.clear();
            if let Some(cwd) = command.cwd().filter(|_| !is_absolute) {
                path.extend([cwd.as_str(), "/"]);
            }
            path.extend([folder, "/", spelled, ending]);
            if matches!(machine.disk.entry(&path), Entry::Missing | Entry::Folder) {
                continue;
            }
            let Ok(found) = machine.resolver().resolve(None, &path, Last::Follow) else { continue };
            let is_runnable = matches!(found.entry, Entry::File { executable: true, .. });
            if is_absolute {
                analysis.record(What::Run(found));
            } else {
                analysis.access(Access::Execute, &path.as_str().into(), None);
            }
            windows::check_batch_file(&path, command, analysis);
            // Windows passes over a file with no ending, and only PowerShell runs a `.ps1`.
            if is_runnable && (endings.is_empty() || !matches!(*ending, "" | ".ps1") || spelled.contains('.')) {
                return;
            }
        }
    }
    // The call itself may be about to supply the program.
    if analysis.has_changed_anything()
        && let Ok(found) = machine.resolver().absolute(&path)
    {
        analysis.record(What::Run(found));
    }
}
