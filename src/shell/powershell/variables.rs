//! Reading and assigning variables, PowerShell's own among them.

use super::Shell;
use super::state::Slot;
use super::syntax::{Accessor, Assignment, Expression, Operator, Variable};
use super::value::Value;
use crate::effects::{Access, Cause, Extent, Kind, Origin};
use crate::paths::Platform;
use crate::shell::{self, Word};

/// Assigning these fails, or PowerShell sets them again at will. What it puts in them is only data.
const OWN_DATA: &str = "? $ ^ pid pshome psversiontable psedition psculture psuiculture shellid iswindows islinux \
    ismacos iscoreclr enabledexperimentalfeatures lastexitcode matches psscriptroot pscommandpath stacktrace \
    nestedpromptlevel consolefilename errorview maximumhistorycount outputencoding";
const OWN_OBJECTS: &str = "error host input this foreach switch myinvocation psboundparameters psstyle";
/// Through these, code can change what later commands mean.
const CONTROLS: &str = "executioncontext psdefaultparametervalues psnativecommandargumentpassing \
    psmoduleautoloadingpreference pssessionoption pscmdlet";
/// Assigning these is legal, but we would go on reading their usual values.
const NOT_FOLLOWED: &str = "_ psitem args pwd profile";

pub fn is_among(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case(name))
}

fn is_scope(qualifier: &str) -> bool {
    is_among("global script local private variable", qualifier)
}

fn is_scoped(target: &Expression) -> bool {
    !matches!(target, Expression::Variable(variable) if variable.qualifier.as_deref() == Some("env"))
}

impl Shell<'_, '_> {
    pub(super) fn variable(&mut self, variable: &Variable) -> Value {
        let name = variable.name.to_ascii_lowercase();
        match variable.qualifier.as_deref() {
            Some("env") => return self.environment_variable(&variable.name),
            Some(drive) if !is_scope(drive) => return self.drive_variable(variable, Access::Read(Extent::File)),
            _ => {}
        }
        match name.as_str() {
            "null" => Value::Null,
            "true" | "false" => Value::Flag(name == "true"),
            _ if is_among(CONTROLS, &name) => self.unfollowed(&format!("${}", variable.name)),
            // A scope that is named may not be the one whose value we hold.
            _ if variable.qualifier.is_some() && (self.session.scopes > 0 || name.starts_with(['_', 'p'])) => {
                Value::Object
            }
            "_" | "psitem" => self.session.current.clone(),
            "args" => self.session.arguments.clone(),
            "home" => self.home().map_or(Value::Data, |home| Value::Text(self.spelled(&home))),
            "pwd" => self.location_value(),
            "profile" => Value::Text(self.profile()),
            // A preference converts what it is given, or refuses it.
            _ if is_among(OWN_DATA, &name) || name.ends_with("preference") => {
                Value::Data.or_if(self.session.state.get(&Slot::Variable(name)).cloned())
            }
            _ if is_among(OWN_OBJECTS, &name) => Value::Object,
            _ => self.session.state.get(&Slot::Variable(name)).cloned().unwrap_or(Value::Data),
        }
    }

    /// Where the profile usually is. It is a start-up file wherever it lies.
    fn profile(&self) -> String {
        let folder = if self.platform() == Platform::Windows { "Documents/PowerShell" } else { ".config/powershell" };
        self.spelled(&self.analysis.machine.home.join(&format!("{folder}/Microsoft.PowerShell_profile.ps1")))
    }

    /// `${C:\file}` and `$function:name` are the content of an item.
    fn drive_variable(&mut self, variable: &Variable, access: Access) -> Value {
        let path = format!("{}:{}", variable.qualifier.as_deref().unwrap_or_default(), variable.name);
        self.unfollowed(&format!("${path}"));
        self.use_paths(access, &Value::Text(path), false);
        Value::Object
    }

    fn environment_name(&self, name: &str) -> String {
        if self.platform() == Platform::Windows { name.to_ascii_uppercase() } else { name.to_owned() }
    }

    pub(super) fn environment_variable(&self, name: &str) -> Value {
        let name = self.environment_name(name);
        let mut handed_down = self.session.context.env.iter().rev();
        if let Some(assigned) = self.session.state.get(&Slot::Environment(name.clone())) {
            return assigned.clone();
        }
        let value = match handed_down.find(|assignment| self.environment_name(&assignment.name) == name) {
            Some(assignment) => assignment.value.text(),
            // PowerShell adds its own folders to these as it starts.
            None if is_among("PATH PSModulePath PATHEXT", &name) => None,
            None if name == "DSH_HOME" => return Value::Text(self.spelled(self.analysis.machine.dsh_home.as_str())),
            None if shell::is_withheld(&name) || name.starts_with("DSH_") => None,
            None => self.analysis.machine.variable(&name),
        };
        value.map_or(Value::Data, |text| Value::Text(text.to_owned()))
    }

    /// The variables that the call has put in the environment of the programs it starts.
    pub(super) fn assignments(&self) -> Vec<shell::Assignment> {
        let own = self
            .session
            .state
            .environment()
            .map(|(name, value)| shell::Assignment { name: name.to_owned(), value: value.word() });
        self.session.context.env.iter().cloned().chain(own).collect()
    }

    pub(super) fn set_environment(&mut self, name: &str, value: &Value) {
        // These steer PowerShell itself: where cmdlets come from, and where their requests go.
        let upper = name.to_ascii_uppercase();
        if upper.starts_with("PS") || upper.ends_with("_PROXY") || is_among("PATHEXT COMSPEC", name) {
            self.begin(vec![format!("$env:{name}").as_str().into(), "=".into(), value.word()]);
            self.as_part(Origin::Assignment, |shell| shell.analysis.concern(Kind::Opaque, Cause::Environment, name));
        }
        // Before 7.5 an empty value removes the variable.
        let text = value.text().filter(|text| !text.is_empty());
        let value = text.map_or(Value::Data, |text| Value::Text(text.into_owned()));
        self.session.state.set(Slot::Environment(self.environment_name(name)), value);
    }

    pub(super) fn set_variable(&mut self, variable: &Variable, value: Value) {
        let name = variable.name.to_ascii_lowercase();
        match variable.qualifier.as_deref() {
            Some("env") => self.set_environment(&variable.name, &value),
            Some(drive) if !is_scope(drive) => _ = self.drive_variable(variable, Access::Write),
            _ if is_among(CONTROLS, &name) || is_among(NOT_FOLLOWED, &name) => {
                self.unfollowed(&format!("${}", variable.name));
            }
            Some(_) if self.session.scopes > 0 => self.session.state.stop_tracking(Slot::Variable(name)),
            Some("private" | "global") => self.session.state.stop_tracking(Slot::Variable(name)),
            _ if self.session.typed.contains(&name) => self.session.state.set(Slot::Variable(name), value.derived()),
            _ => {
                self.session.state.set(Slot::Variable(name), if value == Value::Nothing { Value::Null } else { value })
            }
        }
    }

    /// A command stores into the variable that `name` names, whenever it likes.
    pub(super) fn capture_into(&mut self, name: &Value) {
        let name = name.text().unwrap_or_default();
        let name = name.trim_start_matches('+').to_ascii_lowercase();
        let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_plain || is_among(CONTROLS, &name) || is_among(NOT_FOLLOWED, &name) {
            self.analysis.unknown_word(&Word::from(name.as_str()));
        }
        self.session.state.stop_tracking(Slot::Variable(name));
    }

    /// Returns the value assigned, which parentheses pass on.
    pub(super) fn assignment(&mut self, assignment: &Assignment) -> Value {
        let right = self.maybe(|shell| shell.operand(&assignment.value));
        self.session.span = assignment.span.clone();
        let value = match assignment.operator {
            None => right,
            // In a scope of its own, `+=` starts from nothing unless the variable was assigned there.
            Some(Operator::Add) if self.session.scopes > 0 && is_scoped(&assignment.target) => {
                self.evaluate(&assignment.target).plus(right.clone()).or(right)
            }
            Some(Operator::Add) => self.evaluate(&assignment.target).plus(right),
            Some(_) => Value::List(vec![self.evaluate(&assignment.target), right]).derived(),
        };
        self.assign(&assignment.target, value.clone());
        value.derived()
    }

    pub(super) fn assign(&mut self, target: &Expression, value: Value) {
        match target {
            Expression::Variable(variable) => {
                // If working out the value fails, the variable keeps the one that it had.
                let slot = Slot::Variable(variable.name.to_ascii_lowercase());
                let kept = self.session.state.get(&slot).filter(|_| !value.is_exact()).cloned();
                self.set_variable(variable, kept.map_or(value.clone(), |kept| kept.or(value)));
            }
            Expression::Cast(type_name, inner) => {
                let converted = self.cast(type_name, value);
                self.assign(inner, converted.clone());
                if let Expression::Variable(variable) = inner.as_ref() {
                    self.constrain(&variable.name, type_name);
                }
            }
            Expression::List(targets) => targets.iter().for_each(|target| self.assign(target, value.derived())),
            Expression::Access(base, accessors) => self.assign_member(base, accessors, &value),
            _ => _ = self.unfollowed("="),
        }
    }

    /// From now on, whatever is assigned to the variable is converted to the type.
    pub(super) fn constrain(&mut self, name: &str, type_name: &str) {
        let name = name.to_ascii_lowercase();
        if self.cast(type_name, Value::Data) == Value::Object {
            self.session.state.stop_tracking(Slot::Variable(name.clone()));
        }
        self.session.typed.insert(name);
    }

    fn assign_member(&mut self, base: &Expression, accessors: &[Accessor], value: &Value) {
        let Some((last, path)) = accessors.split_last() else { return };
        let (Accessor::Index(key) | Accessor::Member { name: key, .. }) = last;
        self.evaluate(key);
        let is_harmless = match (base, path) {
            (Expression::Type(type_name), []) => self.is_settable(type_name, key.literal().unwrap_or_default()),
            (Expression::Variable(variable), _) if variable.name.eq_ignore_ascii_case("psstyle") => {
                path.is_empty() && key.literal().is_some()
            }
            _ => {
                let owner = self.access(base, path);
                self.mutate(&owner, value)
            }
        };
        if let Accessor::Member { arguments: Some(arguments), .. } = last {
            arguments.iter().for_each(|argument| _ = self.evaluate(argument));
        } else if is_harmless {
            return;
        }
        self.unfollowed(&format!(".{} =", key.literal().unwrap_or("…")));
    }
}
