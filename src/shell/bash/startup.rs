//! Which shell reads the text, and what it takes from its environment.

use super::Shell;
use super::state::{State, Value, is_countable};
use super::syntax::Portability;
use super::variables::may_change_encoding;
use crate::effects::{Analysis, Cause, Kind, Origin};
use crate::paths::Platform;
use crate::shell::{Command, Context, Word};

/// With any of these set, bash runs code of its own or reads commands differently.
const STARTUP_VARIABLES: [&str; 7] =
    ["BASH_ENV", "BASHOPTS", "SHELLOPTS", "BASH_COMPAT", "POSIXLY_CORRECT", "GLOBIGNORE", "EXECIGNORE"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flavour {
    #[default]
    Bash,
    /// `sh`, which may be dash, BusyBox or bash.
    Posix,
    /// zsh, or a shell that is not named, such as the user's.
    Other,
}

impl Flavour {
    /// The call's own text goes to bash. Other text goes to the shell that the current command starts.
    pub fn of(analysis: &Analysis) -> Self {
        let Some(command) = analysis.launcher() else { return Self::Bash };
        let has = |flag: &str| command.arguments().iter().any(|word| word.text() == Some(flag));
        match command.words.first().and_then(Word::text).and_then(|path| path.rsplit('/').next()) {
            Some("bash") if !has("--posix") => Self::Bash,
            Some("bash" | "sh" | "dash" | "ash") => Self::Posix,
            _ => Self::Other,
        }
    }

    pub fn understands(self) -> Portability {
        match self {
            Self::Bash => Portability::BashOnly,
            Self::Posix => Portability::Posix,
            Self::Other => Portability::Everywhere,
        }
    }
}

impl Shell<'_, '_> {
    pub(super) fn start(&mut self, context: &Context) -> State {
        let machine = self.analysis.machine;
        let arguments =
            self.analysis.launcher().map_or_else(Vec::new, |launcher| positional(launcher, self.scope.flavour));
        let mut state = State::new(context.cwd.clone(), arguments);
        // The option only ever adds doubt, so a shell that a command starts is taken to have been given `-u`.
        state.edit().options.no_unset = self.analysis.launcher().is_some();
        for assignment in context.env.iter().filter(|assignment| assignment.name != "IFS") {
            let variable = state.variable_mut(&assignment.name, machine);
            // An empty value also stands for a variable that was unset.
            let is_empty = assignment.value.text() == Some("");
            variable.value = if is_empty { Value::Unknown } else { Value::Scalar(assignment.value.clone()) };
            variable.is_exported = true;
        }
        let inherited =
            STARTUP_VARIABLES.into_iter().filter(|name| machine.variable(name).is_some_and(|value| !value.is_empty()));
        let assigned = (context.env.iter().map(|assignment| assignment.name.as_str()))
            .filter(|name| STARTUP_VARIABLES.contains(name) || name.starts_with("BASH_FUNC_") || *name == "PS4");
        for name in inherited.chain(assigned) {
            self.inherited_code(name);
            state.forget_variables();
        }
        if machine.platform == Platform::Windows {
            self.doubt("bash on Windows, which has paths of its own");
        }
        state
    }

    pub(super) fn check_encoding(&mut self, state: &State) {
        let locales = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| (name, self.value(name, state)));
        let in_force = locales.iter().find(|(_, value)| value.text() != Some(""));
        if let Some((name, _)) = in_force.filter(|(name, value)| may_change_encoding(name, value)) {
            self.inherited_code(name);
        }
    }

    /// Notes a function that the environment exports under this name, and that would run in the program's place.
    pub(super) fn check_inherited_function(&mut self, name: &str) {
        let machine = self.analysis.machine;
        for (variable, _) in machine.variables_from("BASH_FUNC_") {
            let function = variable.trim_start_matches("BASH_FUNC_").trim_end_matches(['%', '(', ')']);
            if function == name || function == "command_not_found_handle" {
                self.inherited_code(variable);
            }
        }
    }

    fn inherited_code(&mut self, variable: &str) {
        self.analysis
            .with_origin(Origin::Helper, |analysis| analysis.concern(Kind::Opaque, Cause::Environment, variable));
    }
}

/// The positional parameters of a shell that another command starts. They are known for `sh -c TEXT NAME ARGUMENT...`.
fn positional(launcher: &Command, flavour: Flavour) -> Vec<Word> {
    match launcher.arguments() {
        [flag, text, rest @ ..]
            if flavour != Flavour::Other && flag.text() == Some("-c") && !text.prefix().starts_with(['-', '+']) =>
        {
            match rest {
                [] => Vec::new(),
                [name, arguments @ ..] if is_countable(name) => arguments.to_vec(),
                _ => vec![Word::Many],
            }
        }
        _ => vec![Word::Many],
    }
}
