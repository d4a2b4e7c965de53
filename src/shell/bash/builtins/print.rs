//! Commands whose output is known from their words: `echo`, `printf`, `pwd` and a few programs.

use super::options;
use crate::effects::Access;
use crate::shell::bash::simple::Invocation;
use crate::shell::bash::state::{State, Value};
use crate::shell::bash::{Shell, parse};
use crate::shell::{Stream, Word};

/// printf repeats its format, so longer output is left unknown.
const MAX_PRINTED_BYTES: usize = 8_192;

impl Shell<'_, '_> {
    pub(super) fn echo(&mut self, invocation: &Invocation, _: &mut State) {
        let texts: Option<Vec<&str>> = invocation.arguments().iter().map(Word::text).collect();
        // Shells differ on flags and backslashes.
        let line = texts.map(|texts| texts.join(" ")).filter(|line| !line.starts_with('-') && !line.contains('\\'));
        self.scope.output = printed(line.map(|line| line + "\n"), invocation);
    }

    pub(super) fn pwd(&mut self, invocation: &Invocation, state: &mut State) {
        let folder = match invocation.arguments() {
            [] => state.logical_folder(self.analysis.machine),
            [flag] if flag.text() == Some("-P") => state.cwd().map(|folder| folder.as_str().to_owned()),
            _ => None,
        };
        self.scope.output = printed(folder.map(|folder| folder + "\n"), invocation);
    }

    /// Gives what `mktemp` makes a made-up name, so that removing it is not taken for a loss. If it fails, the name is
    /// empty instead, so only a fence makes the rest of the call safe.
    pub(in crate::shell::bash) fn temporary_path(&mut self, invocation: &Invocation) -> Option<Stream> {
        let access = match (invocation.name(), invocation.arguments()) {
            ("mktemp", []) => Access::Write,
            ("mktemp", [flag]) if flag.text() == Some("-d") => Access::MakeFolder,
            _ => return None,
        };
        let is_moved = invocation.command.context.env.iter().any(|assignment| assignment.name == "TMPDIR");
        let folder = self.analysis.machine.temp.last().filter(|_| !is_moved && self.scope.is_captured)?;
        let path = folder.join(&format!("tmp.XXXXXXXX{:02}", invocation.command.span.start));
        self.analysis.access(access, &path.as_str().into(), None);
        self.doubt("a name from mktemp");
        Some(Stream::Text(Word::Known(path)))
    }

    pub(super) fn printf(&mut self, invocation: &Invocation, state: &mut State) {
        let arguments = invocation.arguments();
        // A lone word is the format or an error, and a format such as `---` is an error too.
        if matches!(arguments, [Word::One { .. }])
            || arguments.first().is_some_and(|first| first.prefix().starts_with("---"))
        {
            return;
        }
        let Some((flags, [format, values @ ..])) = options(arguments, "", "v") else {
            if arguments.len() > 1 || arguments.contains(&Word::Many) {
                self.unfollowed(invocation, state);
            }
            return;
        };
        if !values.is_empty() && format.text().is_none_or(assigns_count) {
            self.unfollowed(invocation, state);
        }
        match flags.last() {
            Some((_, name)) => self.set(name.text().unwrap_or_default(), Value::Unknown, state),
            None => self.scope.output = printed(format.text().and_then(|format| formatted(format, values)), invocation),
        }
    }
}

/// Whether the format has `%n`, which assigns to the variable that its argument names.
fn assigns_count(format: &str) -> bool {
    format
        .split('%')
        .skip(1)
        .any(|rest| rest.trim_start_matches(|next| "#'-+ .*0123456789hjlLtz".contains(next)).starts_with('n'))
}

/// What printf prints, if the format has no conversion but `%s`.
fn formatted(format: &str, values: &[Word]) -> Option<String> {
    let is_plain =
        |text: &&str| !text.contains('%') && text.split('\\').skip(1).all(|rest| rest.starts_with(['n', 't']));
    let texts: Vec<String> =
        format.split("%s").map(|text| parse::unescape(Some(text).filter(is_plain)?)).collect::<Option<_>>()?;
    let mut values = values.iter();
    let mut output = String::new();
    while output.len() < MAX_PRINTED_BYTES {
        for (index, text) in texts.iter().enumerate() {
            if index > 0 {
                output.push_str(values.next().map_or(Some(""), Word::text)?);
            }
            output.push_str(text);
        }
        if texts.len() == 1 || values.len() == 0 {
            return Some(output);
        }
    }
    None
}

/// Text made from a wildcard's matches still counts as such.
fn printed(text: Option<String>, invocation: &Invocation) -> Stream {
    let is_match = invocation.words.iter().any(|word| matches!(word, Word::Match(_)));
    text.map_or(Stream::Unknown, |text| Stream::Text(if is_match { Word::Match(text) } else { Word::Known(text) }))
}

/// The output of the programs that scripts use to build words.
pub fn exact_output(invocation: &Invocation) -> Option<Stream> {
    let line = match (invocation.name(), invocation.arguments()) {
        ("cat", []) => {
            return Some(invocation.command.context.input.clone()).filter(|input| matches!(input, Stream::Text(_)));
        }
        ("dirname", [path]) => match plain_path(path)?.rsplit_once('/') {
            Some(("", _)) => "/",
            Some((folder, _)) => folder,
            None => ".",
        },
        ("basename", [path]) => plain_path(path)?.rsplit('/').next()?,
        ("basename", [path, suffix]) => {
            let name = plain_path(path)?.rsplit('/').next()?;
            name.strip_suffix(suffix.text().filter(|suffix| !suffix.starts_with('-'))?)
                .filter(|stem| !stem.is_empty())
                .unwrap_or(name)
        }
        ("seq", bounds @ ([_] | [_, _])) => return counted(bounds).map(|lines| printed(Some(lines), invocation)),
        _ => return None,
    };
    Some(printed(Some(format!("{line}\n")), invocation))
}

fn plain_path(word: &Word) -> Option<&str> {
    let path = word.text()?.trim_end_matches('/');
    (!path.is_empty() && !path.starts_with('-') && !path.contains("//")).then_some(path)
}

fn counted(bounds: &[Word]) -> Option<String> {
    let number = |word: &Word| word.text()?.parse::<u16>().ok();
    let (first, last) = (if bounds.len() == 2 { number(bounds.first()?)? } else { 1 }, number(bounds.last()?)?);
    // BSD's seq counts down where GNU's prints nothing.
    (first <= last && last - first < 64).then(|| (first..=last).map(|number| format!("{number}\n")).collect())
}
