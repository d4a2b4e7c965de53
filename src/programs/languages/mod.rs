//! Programs with a language of their own.

pub mod sql;

use super::Invocation;
use super::schema::Role;
use crate::effects::{Analysis, Cause, Kind};
use crate::shell::Word;

/// Records what a program in the role's language does.
pub(super) fn analyse(_role: Role, _program: &Word, call: &Invocation, analysis: &mut Analysis) {
    analysis.concern(Kind::Opaque, Cause::RunsCode, &call.name());
}
