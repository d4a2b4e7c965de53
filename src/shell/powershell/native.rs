//! Turns arguments into the words that a program receives, and hands them to the program tables.

use super::Shell;
use super::binding::Given;
use super::pipeline::Call;
use super::providers::{escaped, has_wildcard, normalised, pattern};
use super::syntax::{Argument, Expression};
use super::value::{Found, Value};
use crate::paths::{Entry, RealPath};
use crate::programs;
use crate::shell::{Context, Stream, Word};

/// A word, and whether PowerShell may still expand a `~` or a wildcard in it.
struct Passed {
    word: Word,
    is_bare: bool,
}

impl Shell<'_, '_> {
    pub(super) fn run_program(&mut self, program: Word, call: &Call) -> Value {
        call.given.iter().for_each(|given| _ = self.without_scripts(given.clone().into_value()));
        let passed = self.passed(call);
        let input = match &call.input {
            None => Stream::Empty,
            Some(Value::Text(text)) => Stream::Text(Word::Known(format!("{text}\n"))),
            Some(_) => Stream::Unknown,
        };
        let program = match program.text().map(|name| name.replace('\\', "/")) {
            Some(name) if name.starts_with("~/") => {
                self.anchor(None, &name).map_or(Word::UNKNOWN, |(home, rest)| Word::Known(home + rest))
            }
            Some(name) if name == "md" => "mkdir".into(),
            Some(name) if !self.is_windows() => Word::Known(name),
            _ => program,
        };
        for location in self.locations() {
            for arguments in self.readings(&passed, location.as_deref()) {
                for cwd in self.folders_at(location.as_deref()) {
                    // Behind a junction, `..` climbs from the location as it is spelled.
                    let climbs = arguments
                        .iter()
                        .any(|word| word.prefix().contains("..") || word.prefix().starts_with(['/', '\\']));
                    let is_as_spelled =
                        |cwd: &RealPath| location.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(cwd.as_str()));
                    let cwd = cwd.filter(|cwd| !self.is_windows() || !climbs || is_as_spelled(cwd));
                    let words = std::iter::once(program.clone()).chain(arguments.iter().cloned()).collect();
                    let command = self.begin_in(words, Context { cwd, env: self.assignments(), input: input.clone() });
                    programs::run(&command, self.analysis);
                }
            }
        }
        // A script gives objects, but running one is a finding already.
        Value::Data
    }

    pub(super) fn is_on_path(&self, name: &str) -> bool {
        let machine = self.analysis.machine;
        let ending = if self.is_windows() { ".exe" } else { "" };
        machine
            .search_path
            .iter()
            .any(|folder| machine.disk.entry(&format!("{}/{name}{ending}", folder.written)) != Entry::Missing)
    }

    fn passed(&mut self, call: &Call) -> Vec<Passed> {
        let (mut passed, mut has_ended) = (Vec::new(), false);
        let plain = |word| Passed { word, is_bare: false };
        for (written, given) in call.written.iter().zip(&call.given) {
            match (written, given) {
                (
                    Argument::Joined { spaced: false, .. },
                    Given::Joined(name, value @ (Value::Text(_) | Value::Number(_))),
                ) if !has_ended && !value.word().prefix().contains(['*', '?', '[', '~']) => {
                    passed.push(plain(Word::Known(format!("-{name}:{}", value.word()))));
                }
                (Argument::Value(Expression::Number(text)), _) => passed.push(plain(text.as_str().into())),
                (Argument::Value(expression), Given::Value(value)) => {
                    let is_bare = !matches!(expression, Expression::Text { quoted: true, .. });
                    passed.extend(self.value_words(value).into_iter().map(|word| Passed { word, is_bare }));
                }
                // Only for plain words do all versions pass a list as it was typed.
                (Argument::List { text, .. }, _)
                    if text.chars().all(|c| c.is_alphanumeric() || ",.:=_-+/".contains(c)) =>
                {
                    passed.push(plain(text.as_str().into()));
                }
                (_, Given::Splat(list @ Value::List(_))) => {
                    passed.extend(self.value_words(list).into_iter().map(|word| Passed { word, is_bare: true }));
                }
                (_, Given::Parameter(name)) => {
                    passed.push(Passed { word: Word::Known(format!("-{name}")), is_bare: true })
                }
                (_, Given::EndOfParameters) => {
                    has_ended = true;
                    passed.push(plain("--".into()));
                }
                _ => {
                    self.mention(&given.clone().into_value());
                    passed.push(plain(Word::Many));
                }
            }
        }
        // Even from a variable, `--%` changes how all that follows is passed.
        if let Some(at) = passed.iter().position(|it| it.word.text() == Some("--%")) {
            passed.splice(at..=at, [plain(Word::Many)]);
        }
        passed
    }

    fn value_words(&mut self, value: &Value) -> Vec<Word> {
        match value {
            Value::Null | Value::Nothing => Vec::new(),
            Value::List(items) if value.is_exact() && items.iter().all(|item| matches!(item, Value::Text(_))) => {
                items.iter().map(Value::word).collect()
            }
            // Windows PowerShell lets a quote within the value end the argument.
            Value::Partial(prefix) if self.is_windows() => vec![Word::One { prefix: prefix.clone() }, Word::Many],
            Value::Partial(_) => vec![value.word()],
            Value::Items(_) if self.is_windows() => vec![Word::Many],
            Value::Items(found) | Value::Paths(found) => match found {
                Found::Anywhere => vec![Word::Many],
                Found::Under(..) => self.expand(found),
                Found::At(path) => {
                    vec![Word::Under { roots: vec![path.clone()], names: Vec::new() }]
                }
                Found::Matching(_) => {
                    let roots = self.expand(found).iter().map(|word| word.text().map(str::to_owned)).collect();
                    vec![Option::map_or(roots, Word::Many, |roots| Word::Under { roots, names: Vec::new() })]
                }
            },
            _ => {
                let word = value.text().map_or(Word::Many, |text| Word::Known(text.into_owned()));
                if word == Word::Many {
                    self.mention(value);
                }
                vec![word]
            }
        }
    }

    /// The lists of words that the program may receive. On Windows, the PowerShell that will run is not known.
    fn readings(&mut self, passed: &[Passed], location: Option<&str>) -> Vec<Vec<Word>> {
        if !self.is_windows() {
            return vec![passed.iter().flat_map(|it| self.expanded(it, location)).collect()];
        }
        let typed: Vec<Word> = passed.iter().map(|it| it.word.clone()).collect();
        let mut readings = vec![passed.iter().map(|it| self.with_home(it)).collect()];
        for reading in legacy_readings(&typed).into_iter().chain([typed]) {
            if !readings.contains(&reading) {
                readings.push(reading);
            }
        }
        readings
    }

    fn with_home(&self, passed: &Passed) -> Word {
        let rest = passed.word.prefix().strip_prefix('~').filter(|_| passed.is_bare);
        let rest = rest.filter(|rest| rest.is_empty() || rest.starts_with(|c| self.platform().is_separator(c)));
        match (rest, passed.word.text().and_then(|_| self.home())) {
            (Some(rest), Some(home)) => Word::Known(self.spelled(&home) + rest),
            (Some(_), None) => Word::UNKNOWN,
            (None, _) => passed.word.clone(),
        }
    }

    /// On Unix, PowerShell expands wildcards for programs, as other shells do.
    fn expanded(&mut self, passed: &Passed, location: Option<&str>) -> Vec<Word> {
        let word = self.with_home(passed);
        let text = match &word {
            // PowerShell keeps the tilde of a path that it cannot resolve.
            Word::Known(text) if word != passed.word && text.contains(['\\', '`', '"']) => {
                return vec![Word::UNKNOWN, Word::Many];
            }
            Word::Known(text) if passed.is_bare && has_wildcard(text) => text,
            Word::One { prefix } if passed.is_bare => {
                // `./` stays unless the rest holds a wildcard, and a colon may end a drive's name, so no start is sure.
                let start = prefix
                    .split(['*', '?', '[', '\\'])
                    .next()
                    .filter(|start| !start.starts_with("./") && !start.contains(':'));
                let prefix = start.unwrap_or_default().to_owned();
                return vec![Word::One { prefix }, Word::Many];
            }
            _ => return vec![word],
        };
        let slashed = text.replace('\\', "/");
        let Some(base) = location.map(|base| base.trim_end_matches('/')) else { return vec![Word::Many] };
        let is_relative = !slashed.starts_with('/');
        let whole = if is_relative { format!("{}/{}", escaped(base), pattern(&slashed)) } else { pattern(&slashed) };
        let Some(mut matches) = self.analysis.glob(&normalised(&whole, false), None, true) else {
            return vec![Word::Many];
        };
        if matches.is_empty() {
            // With no match, the tilde stays as it was typed.
            if word != passed.word {
                return vec![Word::UNKNOWN];
            }
            return vec![if text.contains(['*', '?']) && !text.starts_with('-') {
                Word::Match(text.clone())
            } else {
                word
            }];
        }
        // Our pattern is only sure to cover these, and how they are spelled is PowerShell's choice.
        if text.contains(['[', '`', '\\'])
            || text.contains("..")
            || text.ends_with('/')
            || text.contains("/.")
            || text.starts_with(".*")
        {
            self.mention(&Value::List(matches.into_iter().map(Value::Text).collect()));
            return vec![Word::Many];
        }
        let depth = slashed.split('/').skip_while(|name| !has_wildcard(name)).count();
        let is_visible = |path: &String| {
            text.starts_with('.') && !text.contains('/')
                || path.rsplit('/').take(depth).all(|name| !name.starts_with('.'))
        };
        matches.retain(is_visible);
        matches.sort_by_cached_key(|path| {
            let (folder, name) = path.rsplit_once('/').unwrap_or_default();
            (folder.to_lowercase(), !self.analysis.may_be_folder(path), name.to_lowercase())
        });
        let spell = |path: &String| {
            Word::Match(path.get(if is_relative { base.len() + 1 } else { 0 }..).unwrap_or(path).to_owned())
        };
        if matches.is_empty() { vec![Word::Match(text.clone())] } else { matches.iter().map(spell).collect() }
    }
}

/// Before 7.3, PowerShell joins the arguments into a command line without escaping them, and the program splits it.
fn legacy_readings(words: &[Word]) -> Vec<Vec<Word>> {
    let is_fragile = |text: &str| {
        text.is_empty() || text.contains('"') || text.ends_with('\\') && text.contains(char::is_whitespace)
    };
    if !words.iter().any(|word| word.text().is_some_and(is_fragile)) {
        return Vec::new();
    }
    let Some(texts) = words.iter().map(Word::text).collect::<Option<Vec<_>>>() else {
        return vec![
            words
                .iter()
                .map(|word| if word.text().is_some_and(is_fragile) { Word::Many } else { word.clone() })
                .collect(),
        ];
    };
    // Version 6 learned to see past `\"`, and to double a final backslash.
    let line = |is_later: bool, sees_escapes: bool| {
        let spelled = texts.iter().map(|text| {
            let backslashes = if is_later { text.len() - text.trim_end_matches('\\').len() } else { 0 };
            if needs_quotes(text, sees_escapes) {
                format!("\"{text}{}\"", "\\".repeat(backslashes))
            } else {
                (*text).to_owned()
            }
        });
        split_command_line(&spelled.collect::<Vec<_>>().join(" ")).into_iter().map(Word::Known).collect()
    };
    vec![line(true, true), line(false, true), line(false, false)]
}

fn needs_quotes(text: &str, sees_escapes: bool) -> bool {
    let (mut is_quoted, mut follows_backslash) = (false, false);
    text.chars().any(|c| {
        is_quoted ^= c == '"' && !(follows_backslash && sees_escapes);
        follows_backslash = c == '\\';
        c.is_whitespace() && !is_quoted
    })
}

/// Splits a command line as Microsoft's C runtime does.
pub fn split_command_line(line: &str) -> Vec<String> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<String>, false);
    let mut characters = line.chars().peekable();
    while let Some(next) = characters.next() {
        if matches!(next, ' ' | '\t') && !is_quoted {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match next {
            '\\' => {
                let count = 1 + std::iter::from_fn(|| characters.next_if_eq(&'\\')).count();
                let before_quote = characters.peek() == Some(&'"');
                word.push_str(&"\\".repeat(if before_quote { count / 2 } else { count }));
                word.extend(characters.next_if(|_| before_quote && count % 2 == 1));
            }
            '"' if is_quoted && characters.next_if_eq(&'"').is_some() => word.push('"'),
            '"' => is_quoted = !is_quoted,
            _ => word.push(next),
        }
    }
    words.extend(word);
    words
}
