//! Command and process substitution.

use super::{Piece, Quoting};
use crate::effects::Origin;
use crate::paths::Platform;
use crate::shell::bash::Shell;
use crate::shell::bash::state::State;
use crate::shell::bash::syntax::Node;
use crate::shell::{Stream, Word};

impl Shell<'_, '_> {
    pub(super) fn command_substitution(
        &mut self,
        body: &Node,
        source: &str,
        quoting: Quoting,
        state: &State,
        pieces: &mut Vec<Piece>,
    ) {
        if self.analysis.machine.platform == Platform::MacOs && !old_bash_finds_end(source) {
            self.doubt("a substitution that bash 3.2 ends elsewhere");
        }
        let input = self.shared_input();
        let output = self.subshell(Some(Origin::Substitution), input, |shell| shell.run(body, state.clone().into()));
        self.push_output(output, quoting, pieces);
    }

    pub(super) fn backquoted(&mut self, text: &str, quoting: Quoting, state: &State, pieces: &mut Vec<Piece>) {
        let input = self.shared_input();
        let output =
            self.subshell(Some(Origin::Substitution), input, |shell| shell.run_inner_text(text, state.clone()));
        self.push_output(output, quoting, pieces);
    }

    pub(super) fn process_substitution(&mut self, body: &Node, is_written: bool, state: &State) -> Piece<'static> {
        self.analysis.mark_unordered();
        let input = if is_written { Stream::Unknown } else { self.shared_input() };
        self.subshell(Some(Origin::Substitution), input, |shell| shell.run(body, state.clone().into()));
        Piece::Text(super::PIPE.into(), Quoting::Quoted)
    }

    fn push_output(&mut self, output: Stream, quoting: Quoting, pieces: &mut Vec<Piece>) {
        match output {
            Stream::Text(Word::Known(text)) => self.push_word(text.trim_end_matches('\n').into(), quoting, pieces),
            Stream::Text(Word::Match(text)) => {
                self.push_word(Word::Match(text.trim_end_matches('\n').to_owned()), quoting, pieces);
            }
            Stream::Paths { roots, names, .. } if quoting == Quoting::Split => {
                pieces.push(Piece::Under(Word::Under { roots, names }, quoting))
            }
            _ => pieces.push(Piece::Unknown(quoting)),
        }
    }
}

/// bash 3.2, which macOS ships, finds the end of `$(...)` by counting parentheses outside quotes, even in a here-document.
fn old_bash_finds_end(source: &str) -> bool {
    if !["<<", "case", "#"].iter().any(|token| source.contains(token)) {
        return true;
    }
    let (mut depth, mut quote) = (0_usize, None);
    let mut bytes = source.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, quote) {
            (b'\\', _) if quote != Some(b'\'') => _ = bytes.next(),
            (_, Some(open)) if byte == open => quote = None,
            (b'\'' | b'"' | b'`', None) => quote = Some(byte),
            (b'(', None) => depth += 1,
            (b')', None) if depth == 0 => return false,
            (b')', None) => depth -= 1,
            _ => {}
        }
    }
    depth == 0 && quote.is_none()
}
