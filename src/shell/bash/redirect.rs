//! What a command's redirects open, and what it then reads.

use super::state::State;
use super::syntax::{self, HereDocument, Portability, Redirect, Target};
use super::{Shell, parse};
use crate::effects::{Access, Cause, Extent, Kind, Origin};
use crate::programs::network;
use crate::shell::{Stream, Word};

const READ: Access = Access::Read(Extent::File);

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Plan {
    files: Vec<(Access, Word)>,
    /// `None` if standard input stays as it is.
    pub input: Option<Stream>,
    /// Standard output goes elsewhere, or something else joins it.
    pub changes_output: bool,
    /// A redirect may fail, and then the command does not run.
    pub may_fail: bool,
}

impl Shell<'_, '_> {
    pub(super) fn plan_redirects(&mut self, redirects: &[Redirect], state: &mut State) -> Plan {
        let mut plan = Plan::default();
        for Redirect { descriptor, target } in redirects {
            let is_output = matches!(target, Target::Write(_) | Target::Append(_) | Target::CopyOutput(_));
            let descriptor = descriptor.unwrap_or(is_output.into());
            let content = match target {
                Target::Read(word) => self.plan_file(word, &[READ], &mut plan, state),
                Target::Write(word) => self.plan_file(word, &[Access::Overwrite], &mut plan, state),
                Target::Append(word) => self.plan_file(word, &[Access::Write], &mut plan, state),
                Target::ReadWrite(word) => self.plan_file(word, &[READ, Access::Write], &mut plan, state),
                Target::CopyInput(word) | Target::CopyOutput(word) => {
                    self.plan_copy(word, descriptor, &mut plan, state)
                }
                Target::HereString(word) => Stream::Text(match self.scalar(word, state).to_word() {
                    Word::Known(text) | Word::Match(text) => Word::Known(text + "\n"),
                    other => Word::One { prefix: other.prefix().to_owned() },
                }),
                Target::HereDocument(body) => body.get().map_or(Stream::Unknown, |body| self.document(body, state)),
            };
            plan.changes_output |= descriptor == 1;
            if descriptor == 0 {
                // zsh joins several inputs.
                if plan.input.replace(content).is_some() || matches!(self.scope.input, Stream::Text(_)) {
                    self.require(Portability::Posix);
                }
            } else if matches!(target, Target::Read(_)) {
                self.doubt("a file opened on another descriptor, which /dev/fd can open again for writing");
            }
        }
        plan
    }

    fn plan_file(&mut self, word: &syntax::Word, accesses: &[Access], plan: &mut Plan, state: &mut State) -> Stream {
        let mut paths = Vec::new();
        self.expand(word, state, &mut paths);
        // sh neither splits the target nor matches it against files.
        if !matches!(paths.as_slice(), [Word::Known(_) | Word::One { .. }]) || word.source.starts_with('$') {
            self.require(Portability::BashOnly);
        }
        plan.may_fail |= !matches!(paths.as_slice(), [Word::Known(path)] if path == "/dev/null");
        // `"$f"` may be any file that a loop comes upon, while `"$f.out"` is a name made for the output.
        let is_made = || word.source.contains(|next: char| !next.is_ascii_alphanumeric() && !"_${}\"".contains(next));
        let weighed = |access, path: &Word| match (access, path) {
            (Access::Overwrite, Word::One { .. } | Word::Many) if is_made() => (Access::Write, path.clone()),
            _ => (access, path.clone()),
        };
        plan.files.extend(accesses.iter().flat_map(|access| paths.iter().map(|path| weighed(*access, path))));
        match paths.pop() {
            Some(path) if paths.is_empty() && !is_socket(&path) => Stream::File(path),
            _ => Stream::Unknown,
        }
    }

    fn plan_copy(&mut self, word: &syntax::Word, descriptor: u32, plan: &mut Plan, state: &mut State) -> Stream {
        match word.source {
            "1" => plan.changes_output = true,
            "-" if matches!(descriptor, 1 | 2) => self.doubt("a closed output, which makes a later copy of it fail"),
            "2" | "-" => {}
            "0" if descriptor != 0 => self.doubt("a copy of standard input, which /dev/fd can open again for writing"),
            number if number.bytes().all(|byte| byte.is_ascii_digit()) && !number.starts_with('0') => {
                (plan.may_fail, plan.changes_output) = (true, true);
            }
            source => {
                // bash expands the name of such a file a second time.
                let is_plain =
                    |path: &str| path.contains(['.', '/']) && !path.contains(|next| "$`\\'\"~*?[{( ".contains(next));
                let file = self.plan_file(word, &[Access::Write], plan, state);
                if !matches!(file, Stream::File(path) if path.text().is_some_and(is_plain)) {
                    self.doubt(source);
                }
            }
        }

        Stream::Unknown
    }

    fn document(&mut self, body: &HereDocument, state: &mut State) -> Stream {
        if !self.analysis.spend(body.text.len() / 64) {
            return Stream::Unknown;
        }
        if !body.expands {
            return Stream::Text(body.text.as_ref().into());
        }
        match parse::document(&body.text) {
            Ok((parts, portability)) => {
                self.require(portability);
                let kept_span = std::mem::replace(&mut self.scope.keeps_span, true);
                let text = self.quoted_text(&parts, state).to_word();
                self.scope.keeps_span = kept_span;
                Stream::Text(text)
            }
            Err(error) => {
                self.refuse(error);
                Stream::Unknown
            }
        }
    }

    /// Records the planned files as effects of the current command.
    pub(super) fn open(&mut self, plan: &Plan, state: &State) {
        self.analysis.with_origin(Origin::Redirect, |analysis| {
            for (access, path) in &plan.files {
                if !is_socket(path) {
                    analysis.access(*access, path, state.cwd());
                    continue;
                }
                // A connection carries data both ways, however it was opened.
                let subject = path.to_string();
                let address = path.text().and_then(|path| path.get("/dev/tcp/".len()..));
                analysis.download();
                analysis.concern(Kind::Publish, Cause::Program, &subject);
                match address {
                    Some(address) => network::connect(&address.replace('/', ":"), analysis),
                    None => analysis.concern(Kind::Protected, Cause::OwnPort, &subject),
                }
            }
        });
    }
}

/// bash itself connects to these.
fn is_socket(path: &Word) -> bool {
    path.prefix().starts_with("/dev/tcp/") || path.prefix().starts_with("/dev/udp/")
}
