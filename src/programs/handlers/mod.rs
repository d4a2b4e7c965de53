//! Programs whose arguments a table cannot describe alone.

use serde::Deserialize;

use super::Invocation;
use super::schema::Entry;
use crate::effects::Analysis;
use crate::shell::{Command, Stream};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Handler {
    Git,
}

impl Handler {
    pub(super) fn run(self, program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
        match self {
            Self::Git => Invocation::new(program, entry, command, analysis).apply(analysis),
        }
    }
}
