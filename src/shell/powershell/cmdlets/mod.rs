//! What cmdlets do with their parameters. The knowledge is data, in `tables/cmdlets/`.

mod files;
mod items;
mod machine;
mod objects;
mod schema;

pub use schema::{Cmdlet, Parameter, Role};
use schema::{Gives, Handler, Piped};

use super::Shell;
use super::binding::Bound;
use super::pipeline::Call;
use super::providers::Target;
use super::value::Value;
use crate::effects::{Cause, Kind, Origin};
use crate::paths::Platform;
use crate::programs::{self, table::Table};
use crate::shell::{Command, Word};

include!(concat!(env!("OUT_DIR"), "/cmdlets.rs"));

static CMDLETS: Table<Cmdlet, COUNT> = Table::new(NAMES, &ENTRIES);

pub enum Meaning {
    Always(&'static Cmdlet),
    /// An alias in Windows PowerShell 5.1, and a program's name in 7.
    InLegacyVersion(&'static Cmdlet),
}

pub fn find(name: &str, platform: Platform) -> Option<Meaning> {
    let name = name.to_ascii_lowercase();
    let is_own_module =
        |(module, _): &(&str, &str)| module.starts_with("microsoft.powershell.") && !module.contains('/');
    let name = name.split_once('\\').filter(is_own_module).map_or(name.as_str(), |(_, name)| name);
    let on_windows = |kind: &str| CMDLETS.find(&format!("{kind} {name}")).filter(|_| platform == Platform::Windows);
    let always = CMDLETS.find(name).or_else(|| on_windows("windows"));
    always.map(Meaning::Always).or_else(|| on_windows("legacy").map(Meaning::InLegacyVersion))
}

pub fn faults() -> Vec<String> {
    CMDLETS.faults()
}

/// A call to a cmdlet, with its arguments bound.
pub(super) struct Use<'a> {
    cmdlet: &'static Cmdlet,
    name: &'a str,
    bound: Bound,
    /// What is piped in, or given in its place.
    input: Option<Value>,
    /// Where `Path` leads.
    targets: Vec<Target>,
}

impl Use<'_> {
    /// The value of a parameter, if it is given and known.
    fn text(&self, name: &str) -> Option<String> {
        self.bound.get(name)?.text().map(Into::into)
    }
}

impl Shell<'_, '_> {
    /// For a name that only may mean this cmdlet. With arguments that it does not take, it would fail at once.
    pub(super) fn cmdlet_if_it_binds(&mut self, cmdlet: &'static Cmdlet, call: &Call) -> Option<Value> {
        let is_unknown = |given: &super::binding::Given| matches!(given, super::binding::Given::Splat(_));
        let may_bind = Bound::of(cmdlet, &call.given).stray.is_none() || call.given.iter().any(is_unknown);
        may_bind.then(|| self.cmdlet(cmdlet, call))
    }

    pub(super) fn cmdlet(&mut self, cmdlet: &'static Cmdlet, call: &Call) -> Value {
        let bound = Bound::of(cmdlet, &call.given);
        let given_input = bound.arguments.iter().find(|(parameter, _)| parameter.role == Role::Input);
        let given_input = given_input.map(|(_, value)| if value.has_script() { Value::Object } else { value.clone() });
        let input =
            given_input.map(|value| Value::any([Value::List(vec![value.clone()]), value]).or_if(call.input.clone()));
        let mut usage =
            Use { cmdlet, name: call.name, bound, input: input.or(call.input.clone()), targets: Vec::new() };
        usage.targets = self.path_targets(&usage);

        let mut words = self.words(call);
        // Piped paths are part of what a person approves.
        words.extend(call.input.as_ref().filter(|_| cmdlet.piped == Piped::Paths).map(Value::word));
        let command = self.begin(words);
        self.check_stand_ins(&usage, &command);
        programs::act(&cmdlet.does, Cause::Program, call.name, self.analysis);
        self.note_gaps(&usage);
        self.apply_roles(&usage);
        let is_sure = usage.bound.stray.is_none();
        let output = if is_sure { self.carry_out(&usage) } else { self.maybe(|shell| shell.carry_out(&usage)) };
        if is_sure { output } else { Value::any([output, Value::Object]) }
    }

    /// Records what could run in the place of the cmdlet, or within it.
    fn check_stand_ins(&mut self, usage: &Use, command: &Command) {
        // Until a cmdlet's module is loaded, a program of its name on PATH is found first.
        let name = if usage.name.contains('-') && !usage.name.contains('\\') { usage.name } else { &usage.cmdlet.name };
        if self.session.cmdlets_used.insert(name.to_owned()) {
            programs::check_name(name, command, self.analysis);
        }
        if self.assignments().iter().any(|it| it.name.eq_ignore_ascii_case("PATH")) {
            self.as_part(Origin::Assignment, |shell| shell.analysis.concern(Kind::Opaque, Cause::Environment, "PATH"));
        }
        if usage.cmdlet.scripted
            && let Some(function) = self.session.state.functions().find(|name| name.contains('-'))
        {
            self.analysis
                .with_origin(Origin::Helper, |analysis| analysis.concern(Kind::Opaque, Cause::RunsCode, function));
        }
    }

    fn note_gaps(&mut self, usage: &Use) {
        if let Some(stray) = &usage.bound.stray {
            self.analysis.concern(Kind::Opaque, Cause::UnlistedArgument, &format!("{} {stray}", usage.name));
        }
        if usage.bound.stray.is_some() || usage.targets.iter().any(|target| matches!(target, Target::Unknown(_))) {
            programs::act(&usage.cmdlet.worst, Cause::WorstCase, usage.name, self.analysis);
        }
        let surplus = self.without_scripts(Value::List(usage.bound.surplus.clone()));
        self.mention(&surplus);
    }

    fn path_targets(&self, usage: &Use) -> Vec<Target> {
        if usage.cmdlet.path_role().is_none_or(|role| role == Role::Text) {
            return Vec::new();
        }
        if let Some(path) = usage.bound.get("Path") {
            return self.targets(&self.as_arguments(path), usage.bound.is_literal());
        }
        let leaves = usage.input.as_ref().map(Value::leaves).unwrap_or_default();
        let targets = leaves.into_iter().flat_map(|leaf| match (usage.cmdlet.piped, leaf) {
            (Piped::Values, _) | (Piped::Files, Value::Record) => Vec::new(),
            (_, Value::Items(_)) => self.targets(leaf, true),
            (Piped::Paths, _) => self.targets(leaf, false),
            (Piped::Files, _) if self.is_plain(leaf) => Vec::new(),
            _ => vec![Target::Unknown(String::new())],
        });
        targets.collect()
    }

    /// Records what follows from each parameter's role alone.
    fn apply_roles(&mut self, usage: &Use) {
        let is_each = usage.cmdlet.handler == Some(Handler::Each);
        for (parameter, value) in &usage.bound.arguments {
            if parameter.role == Role::Block {
                self.run_blocks(value, usage);
                continue;
            }
            if is_each && objects::BLOCK_PARAMETERS.contains(&parameter.slot()) {
                continue;
            }
            let value = self.without_scripts(value.clone());
            let kind = match parameter.role {
                Role::Variable => {
                    self.capture_into(&value);
                    continue;
                }
                Role::Filter
                    if value.leaves().iter().all(|it| it.text().is_some_and(|it| !it.contains(['/', '\\']))) =>
                {
                    continue;
                }
                Role::Filter | Role::Opaque => Kind::Opaque,
                Role::Outside => Kind::Outside,
                Role::Publish => Kind::Publish,
                Role::Secret => Kind::Secret,
                Role::System => Kind::System,
                role => {
                    if let Some(access) = role.access().filter(|_| parameter.slot() != "Path") {
                        self.use_paths(access, &value, false);
                    }
                    continue;
                }
            };
            self.analysis.concern(kind, Cause::Program, &format!("{} -{}", usage.name, parameter.slot()));
            self.mention(&value);
        }
        match usage.cmdlet.path_role() {
            _ if matches!(usage.cmdlet.handler, Some(Handler::Remove | Handler::Enter | Handler::Push)) => {}
            Some(Role::Name) => self.look_at(&usage.targets),
            role => role.and_then(Role::access).into_iter().for_each(|access| self.use_targets(access, &usage.targets)),
        }
    }

    fn carry_out(&mut self, usage: &Use) -> Value {
        let Some(handler) = usage.cmdlet.handler else {
            return match usage.cmdlet.gives {
                Gives::Data => Value::Data,
                Gives::Nothing => Value::Nothing,
                Gives::Input => Value::any(usage.input.clone()),
                Gives::Records => Value::Record,
                Gives::Objects => Value::Object,
            };
        };
        // A piped object's properties can fill any parameter that is left open, such as a destination.
        let takes_properties = !matches!(
            handler,
            Handler::Each | Handler::Select | Handler::Evaluate | Handler::Redefine | Handler::Split | Handler::Join
        );
        let takes_items = usage.cmdlet.piped == Piped::Paths;
        let is_inert =
            |leaf: &&Value| leaf.text().is_some() || takes_items && matches!(leaf, Value::Items(_) | Value::Paths(_));
        if takes_properties && usage.input.as_ref().is_some_and(|input| !input.leaves().iter().all(is_inert)) {
            self.analysis.unknown_word(&Word::UNKNOWN);
        }
        match handler {
            Handler::Children => self.children(usage),
            Handler::Item => items::found(&usage.targets, Value::Items),
            Handler::Resolve => self.resolve(usage),
            Handler::Join => self.join(usage),
            Handler::Split => self.split(usage),
            Handler::Create => self.create(usage),
            Handler::Remove => self.remove(usage),
            Handler::Transfer => self.transfer(usage),
            Handler::Rename => self.rename(usage),
            Handler::Compress => self.compress(usage),
            Handler::Expand => self.expand_archive(usage),
            Handler::Enter | Handler::Push | Handler::Pop => self.change_location(usage, handler),
            Handler::Location if usage.bound.arguments.is_empty() => self.location_value(),
            Handler::Location => Value::Object,
            Handler::Each => self.each(usage),
            Handler::Select => self.select(usage),
            Handler::Construct => self.construct(usage),
            Handler::Evaluate => self.evaluate_text(usage),
            Handler::Redefine => self.redefine(),
            Handler::LookUp => self.look_up(usage),
            Handler::Start => self.start(usage),
            Handler::Query => self.query(usage),
            Handler::Request => self.request(usage),
            Handler::ExecutionPolicy => self.execution_policy(usage),
        }
    }
}
