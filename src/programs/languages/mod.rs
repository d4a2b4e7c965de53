//! Programs with a language of their own.

mod awk;
mod jq;
mod scanner;
mod sed;
pub mod sql;

use super::schema::Role;
use super::{Invocation, code};
use crate::call::Dialect;
use crate::effects::{Access, Analysis, Cause, Extent, Kind};
use crate::shell::{self, Context, Stream, Word};

/// Something that a program does besides turning its input into output.
enum Reach<'a> {
    Reads(&'a str),
    Writes(&'a str),
    /// Text for `sh -c`.
    Runs(&'a str),
    /// It leaves out lines whatever they hold.
    Drops,
    /// It may do anything.
    Unknown,
}

/// Records what a program in the role's language does.
pub(super) fn analyse(role: Role, program: &Word, call: &Invocation, analysis: &mut Analysis) {
    let Some(text) = program.text() else { return analysis.unknown_word(program) };
    let mut reaches = match role {
        Role::Sed => sed::reach(text),
        Role::Awk => awk::reach(text),
        _ => jq::reach(text),
    };
    if reaches.extract_if(.., |reach| matches!(reach, Reach::Unknown)).count() > 0 {
        analysis.concern(Kind::Opaque, Cause::RunsCode, &call.name());
        code::scan_code(text, call.cwd(), analysis);
    }
    let drops = reaches.iter().any(|reach| matches!(reach, Reach::Drops));
    if role == Role::Sed && rewrites_matches(call) && (drops || call.reading.has(&["-n", "--quiet", "--silent"])) {
        analysis.concern(Kind::Destroy, Cause::OverwritesMatches, &call.name());
    }
    for reach in reaches {
        match reach {
            Reach::Reads(path) => analysis.access(Access::Read(Extent::File), &path.into(), call.cwd()),
            Reach::Writes(path) => analysis.access(Access::Write, &path.into(), call.cwd()),
            Reach::Runs(text) => {
                let context = Context { input: Stream::Unknown, ..call.command.context.clone() };
                shell::analyse_inner(Dialect::Bash, &text.into(), &context, analysis);
            }
            Reach::Drops | Reach::Unknown => {}
        }
    }
}

fn rewrites_matches(call: &Invocation) -> bool {
    call.reading.has(&["-i", "--in-place"]) && call.reading.operands.iter().any(|word| matches!(word, Word::Match(_)))
}
