//! Finds the file behind a program's name. A table speaks only for a program that the agent cannot have written.

use std::borrow::Cow;

use super::{code, windows};
use crate::effects::{Access, Analysis, Cause, Kind, Origin, What};
use crate::machine::{Machine, SearchFolder};
use crate::paths::{Entry, Platform};
use crate::shell::Command;

const WINDOWS_ENDINGS: &[&str] = &[".ps1", ".com", ".exe", ".bat", ".cmd", ".vbs", ".js", ".wsf"];
const DEFAULT_PATHEXT: &str = ".COM;.EXE;.BAT;.CMD;.VBS;.VBE;.JS;.JSE;.WSF;.WSH;.MSC";
const LOADER_VARIABLES: &[&str] =
    &["LD_PRELOAD", "LD_AUDIT", "LD_LIBRARY_PATH", "DYLD_INSERT_LIBRARIES", "DYLD_LIBRARY_PATH"];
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
        code::run_script(&spelled.into(), command, command.cwd(), analysis);
    } else {
        analysis.concern(Kind::Opaque, Cause::UnlistedProgram, spelled);
    }
}

/// Records the file that a name leads to, which the agent must not be able to replace.
pub fn check_listed(spelled: &str, command: &Command, analysis: &mut Analysis) {
    let machine = analysis.machine;
    if let Some((folder, _)) = spelled.rsplit_once(|character| machine.platform.is_separator(character)) {
        let is_on_path = machine.search_path.iter().any(|entry| entry.written == folder && entry.is_absolute);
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
    if !analysis.has_changed_anything() && analysis.found_programs.iter().any(|name| name == spelled) {
        return;
    }
    if analysis.found_programs.is_empty() {
        check_libraries(analysis);
    }
    if search(spelled, command, analysis) {
        analysis.found_programs.push(spelled.to_owned());
    }
}

/// Follows PATH as a shell does. Returns whether the answer holds for every command of this name.
fn search(name: &str, command: &Command, analysis: &mut Analysis) -> bool {
    let machine = analysis.machine;
    let endings = if machine.platform == Platform::Windows { windows_endings(machine) } else { Vec::new() };
    // What a batch file does depends on the arguments.
    let (mut path, mut holds_everywhere) = (String::with_capacity(128), endings.is_empty());
    for SearchFolder { written: folder, is_absolute, of_system, .. } in
        machine.search_path.iter().filter(|it| !it.is_repeat)
    {
        let is_absolute = *is_absolute;
        holds_everywhere &= is_absolute;
        if !is_absolute && (command.cwd().is_none() || analysis.has_changed_anything()) {
            report("PATH", analysis);
            return false;
        }
        for ending in std::iter::once(&"").chain(&endings) {
            path.clear();
            if let Some(cwd) = command.cwd().filter(|_| !is_absolute) {
                path.extend([cwd.as_str(), "/"]);
            }
            path.push_str(folder);
            path.push('/');
            path.push_str(name);
            path.push_str(ending);
            let found = match machine.disk.entry(&path) {
                Entry::Missing | Entry::Folder => continue,
                Entry::Link(_) => machine.resolver().absolute(&path),
                entry => match of_system {
                    Some(known) => Ok(known.child(path.get(folder.len() + 1..).unwrap_or_default(), entry)),
                    None => machine.resolver().absolute(&path),
                },
            };
            let Ok(found) = found else { continue };
            let is_runnable = matches!(found.entry, Entry::File { executable: true, .. });
            if is_absolute {
                analysis.record(What::Run(found));
            } else {
                analysis.access(Access::Execute, &path.as_str().into(), None);
            }
            if machine.platform == Platform::Windows {
                windows::check_batch_file(&path, command, analysis);
            }
            if is_runnable && (endings.is_empty() || ends_windows_search(name, ending, machine)) {
                return holds_everywhere;
            }
        }
    }
    // The call itself may be about to supply the program.
    if analysis.has_changed_anything()
        && let Ok(found) = machine.resolver().absolute(&path)
    {
        analysis.record(What::Run(found));
    }
    holds_everywhere
}

/// Every ending that some program may try after a name.
fn windows_endings(machine: &Machine) -> Vec<&str> {
    let is_new = |ending: &&str| !WINDOWS_ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending));
    // PowerShell adds `.cpl` to the list that it inherits.
    WINDOWS_ENDINGS.iter().copied().chain(path_endings(machine).filter(is_new)).chain([".cpl"]).collect()
}

/// Windows passes over a file with no ending, or with one that PATHEXT does not list. Only PowerShell runs a `.ps1`.
fn ends_windows_search(name: &str, ending: &str, machine: &Machine) -> bool {
    match ending {
        "" => name.contains('.'),
        ".ps1" => false,
        _ => path_endings(machine).any(|listed| listed.eq_ignore_ascii_case(ending)),
    }
}

fn path_endings(machine: &Machine) -> impl Iterator<Item = &str> {
    machine.variable("PATHEXT").unwrap_or(DEFAULT_PATHEXT).split(';').map(str::trim).filter(|it| !it.is_empty())
}

/// Inherited variables can have every program load code from a place that the agent can write.
fn check_libraries(analysis: &mut Analysis) {
    let machine = analysis.machine;
    let variables = machine.variables_from(if machine.platform == Platform::MacOs { "DYLD_" } else { "LD_" });
    for (name, value) in variables.filter(|(name, value)| LOADER_VARIABLES.contains(name) && !value.is_empty()) {
        for path in value.split(':') {
            match machine.resolver().absolute(path) {
                Ok(found) => analysis.record(What::Run(found)),
                Err(_) => report(name, analysis),
            }
        }
    }
}

fn report(variable: &str, analysis: &mut Analysis) {
    analysis.with_origin(Origin::Helper, |analysis| analysis.concern(Kind::Opaque, Cause::Environment, variable));
}
