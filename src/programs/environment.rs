//! Variables that change what a program does.

use super::code;
use crate::effects::{Analysis, Cause, Kind, Origin};
use crate::paths;
use crate::shell::{Command, Word};

include!(concat!(env!("OUT_DIR"), "/environment.rs"));

fn is_listed(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|glob| glob == name || (glob.contains('*') && paths::matches(glob, name, false)))
}

/// Whether no listed program does more because of this variable.
pub fn is_harmless(name: &str, value: &Word) -> bool {
    HARMLESS.binary_search(&name).is_ok()
        || HARMLESS_GLOBS.iter().any(|glob| is_listed(glob, name))
        || has_harmless_value(name, value)
}

fn has_harmless_value(name: &str, value: &Word) -> bool {
    value.text().is_some_and(|value| HARMLESS_VALUES.contains(&(name, value)))
}

fn report(name: &str, analysis: &mut Analysis) {
    analysis.with_origin(Origin::Assignment, |analysis| analysis.concern(Kind::Opaque, Cause::Environment, name));
}

/// Checks the variables that the call itself sets for a command.
pub(super) fn check_assignments(command: &Command, analysis: &mut Analysis) {
    for assignment in command.context.env.iter().filter(|it| !is_harmless(&it.name, &it.value)) {
        report(&assignment.name, analysis);
        analysis.with_origin(Origin::Assignment, |analysis| {
            code::scan_argument(&assignment.value, command.cwd(), analysis)
        });
    }
}

/// Checks the variables that an entry names, set in the call or inherited.
pub(super) fn check_variables(names: &str, command: &Command, analysis: &mut Analysis) {
    let machine = analysis.machine;
    for glob in names.split_whitespace() {
        let start = glob.split('*').next().unwrap_or_default();
        let inherited = machine.variables_from(start).filter(|(_, value)| !value.is_empty());
        let inherited = inherited.map(|(name, value)| (name, Word::from(value)));
        for (name, value) in inherited.chain(command.context.env.iter().map(|it| (it.name.as_str(), it.value.clone())))
        {
            if is_listed(glob, name) && !has_harmless_value(name, &value) {
                report(name, analysis);
            }
        }
    }
}
