//! A compressor's `-k`, which keeps each file and writes another beside it.

use crate::effects::{Access, Analysis, Cause, Kind};
use crate::programs::Invocation;
use crate::programs::schema::Entry;
use crate::shell::{Command, Stream, Word};

/// The table drops `opaque` for `-k`. It comes back here unless every new file can be named.
pub(super) fn run(program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    let call = Invocation::new(program, entry, command, analysis);
    let output = call.apply(analysis);
    if !call.reading.has(&["-k", "--keep"]) || call.reading.has(&["-c", "--stdout"]) {
        return output;
    }
    let ending = match program {
        _ if call.reading.has(&["-d", "--decompress"]) => None,
        "gzip" => Some(".gz"),
        "bzip2" => Some(".bz2"),
        "xz" => Some(".xz"),
        _ => None,
    };
    for file in &call.reading.operands {
        let Some((name, ending)) = file.text().zip(ending) else {
            analysis.concern(Kind::Opaque, Cause::Program, program);
            continue;
        };
        let packed = Word::Known(format!("{name}{ending}"));
        analysis.access(Access::Replace, &packed, call.cwd());
        analysis.access(Access::Write, &packed, call.cwd());
    }
    output
}
