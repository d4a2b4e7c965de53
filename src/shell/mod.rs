//! Command text, lowered to simple commands.

pub mod bash;
mod command;
pub mod powershell;
mod word;

pub use command::{Assignment, Command, Context, Stream};
pub use word::Word;

use crate::call::Dialect;
use crate::effects::Analysis;

/// Records what a new shell does when it is given `text`.
pub fn analyse(dialect: Dialect, text: &str, context: &Context, analysis: &mut Analysis) {
    match dialect {
        Dialect::Bash => bash::analyse(text, context, analysis),
        Dialect::PowerShell => powershell::analyse(text, context, analysis),
    }
}

/// The same for text that the current command hands to a shell, as `bash -c` does.
pub fn analyse_inner(dialect: Dialect, text: &Word, context: &Context, analysis: &mut Analysis) {
    match text.text() {
        Some(text) => _ = analysis.within_text(|analysis| analyse(dialect, text, context, analysis)),
        None => analysis.run_unknown_code(&text.to_string()),
    }
}

/// Whether DSH keeps a variable from the commands that it runs, because its name says that it is secret.
fn is_withheld(name: &str) -> bool {
    ["KEY", "TOKEN", "SECRET", "PASSWORD"].iter().any(|part| name.to_ascii_uppercase().contains(part))
}
