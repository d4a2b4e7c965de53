//! Cmdlets for processes, the network and the system, whose effect depends on a value.

use super::Use;
use crate::call::Dialect;
use crate::effects::{Access, Cause, Kind, What};
use crate::programs::{self, network};
use crate::shell::powershell::state::Slot;
use crate::shell::powershell::value::Value;
use crate::shell::powershell::variables::is_among;
use crate::shell::powershell::{Shell, split_command_line};
use crate::shell::{Command, Context, Stream, Word};

/// Classes that only describe the machine. Asking for some others, such as `Win32_Product`, repairs installed software.
const PLAIN_CLASSES: &str = "Win32_Process Win32_OperatingSystem Win32_ComputerSystem Win32_Processor Win32_BIOS \
    Win32_BaseBoard Win32_LogicalDisk Win32_DiskDrive Win32_Volume Win32_PhysicalMemory Win32_VideoController \
    Win32_Service Win32_Battery Win32_NetworkAdapter Win32_PnPEntity Win32_SerialPort Win32_StartupCommand";

impl Shell<'_, '_> {
    /// A name with a path in it makes `Get-Command` and `Get-Module` load that module.
    pub(super) fn look_up(&mut self, usage: &Use) -> Value {
        let names = usage.bound.get("Name").into_iter().chain(&usage.input).flat_map(Value::leaves);
        for name in names.filter(|name| name.text().is_none_or(|name| name.contains(['/', '\\']))) {
            self.analysis.unknown_word(&name.word());
        }
        Value::Object
    }

    pub(super) fn start(&mut self, usage: &Use) -> Value {
        let arguments = usage.bound.get("ArgumentList").map(Value::leaves).unwrap_or_default();
        // The arguments are joined into one command line as they are.
        let line =
            arguments.iter().map(|argument| argument.text()).collect::<Option<Vec<_>>>().map(|texts| texts.join(" "));
        let arguments =
            line.map_or(vec![Word::Many], |line| split_command_line(&line).into_iter().map(Word::Known).collect());
        let program = usage.bound.get("FilePath").map_or(Word::UNKNOWN, Value::word);
        let words: Vec<Word> = std::iter::once(program).chain(arguments).collect();
        let folders = self.maybe(|shell| {
            let before = shell.session.state.get(&Slot::Location).cloned().unwrap_or(Value::Data);
            if let Some(folder) = usage.bound.get("WorkingDirectory") {
                shell.enter(folder, false);
            }
            let folders = shell.folders();
            shell.session.state.set(Slot::Location, before);
            folders
        });
        for cwd in folders {
            let context = Context { cwd, env: self.assignments(), input: Stream::Unknown };
            let (span, dialect) = (self.session.span.clone(), Dialect::PowerShell);
            programs::run_inner(Command { words: words.clone(), context, span, dialect }, self.analysis);
        }
        Value::Object
    }

    pub(super) fn query(&mut self, usage: &Use) -> Value {
        match usage.text("ClassName") {
            Some(class) if is_among(PLAIN_CLASSES, &class) => self.analysis.record(What::Inspect),
            Some(class) if is_among("Win32_Environment", &class) => {
                self.analysis.concern(Kind::Secret, Cause::Credentials, &class)
            }
            _ => self.analysis.concern(Kind::Opaque, Cause::Program, usage.name),
        }
        Value::Object
    }

    pub(super) fn request(&mut self, usage: &Use) -> Value {
        let bound = &usage.bound;
        for address in bound.get("Uri").map(Value::leaves).unwrap_or_default() {
            network::fetch(&address.word(), self.analysis);
        }
        let only_fetches = |name| {
            bound.get(name).is_none()
                || usage.text(name).is_some_and(|method| is_among("Get Head Options Default", &method))
        };
        let sends = bound.has("InFile") || bound.has("Body") || usage.input.is_some();
        if sends || !only_fetches("Method") || !only_fetches("CustomMethod") {
            self.analysis.concern(Kind::Publish, Cause::Program, usage.name);
        }
        if bound.has("UseDefaultCredentials") || bound.has("ProxyUseDefaultCredentials") {
            self.analysis.concern(Kind::Secret, Cause::Credentials, usage.name);
        }
        if let Some(file) = bound.get("OutFile") {
            // Into a folder, the file goes under a name of the server's choosing.
            let targets = self.new_targets(file);
            for word in self.file_words(&targets, true) {
                let is_folder = word.text().is_some_and(|path| self.analysis.may_be_folder(path));
                self.analysis.access(if is_folder { Access::Unpack } else { Access::Write }, &word, None);
            }
        }
        Value::Data
    }

    pub(super) fn execution_policy(&mut self, usage: &Use) -> Value {
        if !usage.text("Scope").is_some_and(|scope| is_among("Process", &scope)) {
            self.analysis.concern(Kind::System, Cause::Program, usage.name);
        }
        Value::Nothing
    }
}
