//! The shape of a cmdlet's entry. `docs/powershell.md` gives the meaning of each key.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

use crate::effects::{Access, Extent};
use crate::programs::schema::Acts;
use crate::shell::powershell::binding::Lookup;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Switch,
    Text,
    /// Property names, or script blocks that run for each input.
    Block,
    /// Stands in for what is piped.
    Input,
    /// The name of a variable that the cmdlet sets.
    Variable,
    /// Stands in for `Path`, with no wildcards.
    Literal,
    /// A pattern for names, which must not lead into another folder.
    Filter,
    Name,
    Read,
    ReadTree,
    Write,
    Overwrite,
    Mkdir,
    Unpack,
    Remove,
    RemoveTree,
    Copy,
    Move,
    DestinationExact,
    Opaque,
    Outside,
    Publish,
    Secret,
    System,
}

impl Role {
    pub fn access(self) -> Option<Access> {
        Some(match self {
            Self::Read => Access::Read(Extent::File),
            Self::ReadTree => Access::Read(Extent::Tree),
            Self::Write => Access::Write,
            Self::Overwrite => Access::Overwrite,
            Self::Mkdir => Access::MakeFolder,
            Self::Unpack => Access::Unpack,
            Self::Remove => Access::Remove,
            Self::RemoveTree => Access::RemoveTree,
            _ => return None,
        })
    }
}

#[derive(Debug)]
pub struct Parameter {
    /// Its name and aliases, separated by `|`.
    names: String,
    pub role: Role,
}

impl Parameter {
    /// The name by which handlers ask for it.
    pub fn slot(&self) -> &str {
        if self.role == Role::Literal { "Path" } else { self.names.split('|').next().unwrap_or_default() }
    }

    fn is(&self, name: &str) -> bool {
        self.names.split('|').any(|own| own.eq_ignore_ascii_case(name))
    }

    fn starts_with(&self, start: &str) -> bool {
        self.names.split('|').any(|own| own.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start)))
    }
}

fn parameters(names: &str, role: Role) -> impl Iterator<Item = Parameter> {
    names.split_whitespace().map(move |names| Parameter { names: names.to_owned(), role })
}

static COMMON: LazyLock<Vec<Parameter>> = LazyLock::new(|| {
    let switches = parameters("Verbose|vb Debug|db WhatIf|wi Confirm|cf", Role::Switch);
    let values = "ErrorAction|ea WarningAction|wa InformationAction|infa ProgressAction|proga OutBuffer|ob";
    let variables = "ErrorVariable|ev WarningVariable|wv InformationVariable|iv OutVariable|ov PipelineVariable|pv";
    switches.chain(parameters(values, Role::Text)).chain(parameters(variables, Role::Variable)).collect()
});

/// What piped objects are to the cmdlet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Piped {
    #[default]
    Values,
    /// They stand in for `Path`.
    Paths,
    /// They are what is written, and their properties may supply a missing `Path`.
    Content,
    /// File objects are read, and anything else is text.
    Files,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gives {
    #[default]
    Data,
    Nothing,
    Input,
    Records,
    Objects,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Handler {
    Children,
    Item,
    Resolve,
    Join,
    Split,
    Create,
    Remove,
    Transfer,
    Rename,
    Compress,
    Expand,
    Enter,
    Push,
    Pop,
    Location,
    Each,
    Select,
    Construct,
    Evaluate,
    Redefine,
    LookUp,
    Start,
    Query,
    Request,
    ExecutionPolicy,
}

#[derive(Debug, Default, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Cmdlet {
    /// The entry's first name, which the build adds.
    pub name: String,
    pub positions: String,
    switches: String,
    values: String,
    parameters: BTreeMap<String, Role>,
    #[serde(skip)]
    all: Vec<Parameter>,
    /// In some version it is a function, which calls other commands by name.
    pub scripted: bool,
    pub piped: Piped,
    pub gives: Gives,
    pub does: Acts,
    pub worst: Acts,
    pub handler: Option<Handler>,
}

impl<'de> Deserialize<'de> for Cmdlet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut cmdlet = Self::deserialize(deserializer)?;
        let plain = parameters(&cmdlet.switches, Role::Switch).chain(parameters(&cmdlet.values, Role::Text));
        cmdlet.all = plain.chain(cmdlet.parameters.iter().flat_map(|(names, role)| parameters(names, *role))).collect();
        Ok(cmdlet)
    }
}

impl Cmdlet {
    /// A whole name wins, then the one parameter of the cmdlet's own that starts so, then a common parameter.
    pub fn parameter(&'static self, name: &str) -> Lookup<&'static Parameter> {
        let exact = self.all.iter().chain(COMMON.iter()).find(|parameter| parameter.is(name));
        let starting = |all: &'static [Parameter]| all.iter().filter(|it| it.starts_with(name)).collect::<Vec<_>>();
        let mut candidates = exact.map_or_else(|| starting(&self.all), |exact| vec![exact]);
        // A provider's parameters, such as `-Delimiter`, are tried only after `-Debug`.
        if candidates.is_empty() || exact.is_none() && matches!(name.to_ascii_lowercase().as_str(), "d" | "de") {
            candidates.extend(starting(&COMMON));
        }
        match candidates.as_slice() {
            [] => Lookup::Unknown,
            [only] if only.role == Role::Switch => Lookup::Switch(only),
            [only] => Lookup::Valued(only),
            _ => Lookup::Ambiguous,
        }
    }

    /// What is done with `Path`.
    pub fn path_role(&self) -> Option<Role> {
        self.all.iter().find(|parameter| parameter.is("Path")).map(|parameter| parameter.role)
    }
}
