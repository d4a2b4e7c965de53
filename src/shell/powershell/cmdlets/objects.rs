//! Cmdlets that run script blocks, reshape objects or run code.

use super::Use;
use super::schema::Gives;
use crate::call::Dialect;
use crate::effects::{Cause, Kind};
use crate::shell::powershell::Shell;
use crate::shell::powershell::members::is_plain_property;
use crate::shell::powershell::state::Slot;
use crate::shell::powershell::value::Value;
use crate::shell::powershell::variables::is_among;
use crate::shell::{self, Context, Stream, Word};

/// The parameters of `ForEach-Object` that say what it does, in the order in which they run.
pub(super) const BLOCK_PARAMETERS: [&str; 5] = ["Begin", "Process", "RemainingScripts", "MemberName", "End"];

/// Names that are properties wherever we can meet them. For any other, `ForEach-Object NAME` may call a method.
const PROPERTIES: &str = "Name FullName BaseName Extension DirectoryName Length Count Path Line LineNumber Filename \
    Value Values Key Keys Matches Groups Group Id ProcessName Source Version Content Hash LastWriteTime";

impl Shell<'_, '_> {
    /// Reads the script blocks among a parameter's properties.
    pub(super) fn run_blocks(&mut self, value: &Value, usage: &Use) {
        for leaf in value.leaves() {
            match leaf {
                Value::Script(script) => {
                    let items = usage.input.as_ref().filter(|_| usage.cmdlet.gives != Gives::Objects);
                    self.call_for_each(script, items.unwrap_or(&Value::Object));
                }
                Value::Table(entries) => entries.iter().for_each(|(_, value)| self.run_blocks(value, usage)),
                _ if self.is_plain(leaf) => {}
                _ => self.analysis.unknown_word(&Word::UNKNOWN),
            }
        }
    }

    pub(super) fn each(&mut self, usage: &Use) -> Value {
        let input = usage.input.clone().unwrap_or(Value::Null);
        let mut parts: Vec<&Value> =
            BLOCK_PARAMETERS.iter().filter_map(|name| usage.bound.get(name)).flat_map(Value::leaves).collect();
        if let [Value::Text(name), arguments @ ..] = parts.as_slice() {
            let arguments = arguments
                .iter()
                .copied()
                .chain(usage.bound.get("ArgumentList").map(Value::elements).unwrap_or_default());
            let arguments: Vec<Value> = arguments.cloned().collect();
            let is_property = arguments.is_empty() && is_among(PROPERTIES, name);
            return Value::any([if is_property {
                self.property(&input, name)
            } else {
                self.method(&input, name, arguments)
            }]);
        }
        parts.retain(|part| **part != Value::Null);
        // With several blocks, some run before or after the input, and see no `$_`.
        let items = if parts.len() > 1 { Value::any([input, Value::Null]) } else { input };
        let round = |shell: &mut Self| {
            Value::any(parts.iter().map(|part| match part {
                Value::Script(script) => shell.call_for_each(script, &items),
                _ => shell.unlisted_call(usage.name, vec![(*part).clone()]),
            }))
        };
        if parts.len() > 1 { self.repeat(round) } else { round(self) }
    }

    pub(super) fn select(&mut self, usage: &Use) -> Value {
        let input = usage.input.clone().unwrap_or(Value::Nothing);
        match (usage.bound.get("Property").or(usage.bound.get("ExcludeProperty")), usage.bound.get("ExpandProperty")) {
            (None, None) => Value::any([input]),
            (None, Some(name)) => Value::any([self.property(&input, &name.text().unwrap_or_default())]),
            (Some(names), None) => {
                let is_plain = |name: &&Value| name.text().is_some_and(|name| is_plain_property(&name));
                if self.is_plain(&input) && names.leaves().iter().all(is_plain) { Value::Data } else { Value::Record }
            }
            // This adds properties to the original objects, which could then fill a cmdlet's parameters.
            (Some(_), Some(_)) => self.unfollowed(usage.name),
        }
    }

    pub(super) fn construct(&mut self, usage: &Use) -> Value {
        let Some(name) = usage.text("TypeName") else { return self.unfollowed(usage.name) };
        let name = name.to_ascii_lowercase().replace(' ', "");
        let name = name.strip_prefix("system.").unwrap_or(&name);
        let lists = ["ArgumentList", "Property"].into_iter().filter_map(|name| usage.bound.get(name));
        let arguments: Vec<Value> = lists.flat_map(Value::elements).cloned().collect();
        self.static_member(name, "new", Some(arguments))
    }

    /// `Invoke-Expression`. Known text is read as by a new shell, which is enough to find what it plainly does.
    pub(super) fn evaluate_text(&mut self, usage: &Use) -> Value {
        self.analysis.concern(Kind::Opaque, Cause::RunsCode, usage.name);
        for text in usage.input.as_ref().map(Value::leaves).unwrap_or_default() {
            for cwd in self.folders() {
                let context = Context { cwd, env: self.assignments(), input: Stream::Empty };
                shell::analyse_inner(Dialect::PowerShell, &text.word(), &context, self.analysis);
            }
        }
        self.session.state.set(
            Slot::Location,
            Value::any([self.session.state.get(&Slot::Location).cloned().unwrap_or(Value::Data), Value::Data]),
        );
        self.redefine()
    }

    /// Any variable may have a new value.
    pub(super) fn redefine(&mut self) -> Value {
        self.session.state.revise_variables(|value| Some(Value::any([value.clone(), Value::Object])));
        Value::Object
    }
}
