//! find's expression, in GNU's and BSD's forms.

use super::{run_repeatedly, substitute};
use crate::effects::{Access, Analysis, Cause, Extent, Kind};
use crate::programs::scan_argument;
use crate::programs::schema::Entry;
use crate::shell::{Command, Stream, Word};

const ACTIONS: [&str; 9] = ["-exec", "-execdir", "-ok", "-okdir", "-delete", "-fprint", "-fprint0", "-fprintf", "-fls"];

/// The entry lists the tests and operators that do nothing but choose files.
pub(super) fn run(entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    let is_leading_flag =
        |word: &&Word| matches!(word.text(), Some("-H" | "-L" | "-P" | "-E" | "-s" | "-x" | "-O1" | "-O2" | "-O3"));
    let (_, words) = command.arguments().split_at(command.arguments().iter().take_while(is_leading_flag).count());
    let is_root = |word: &&Word| !word.prefix().starts_with('-') && !matches!(word.text(), Some("(" | "!"));
    let (roots, mut words) = words.split_at(words.iter().take_while(is_root).count());
    let mut find = Find { command, found: found_under(roots, command), analysis };
    for root in roots
        .iter()
        .filter(|root| root.prefix().is_empty() && root.text().is_none() && !matches!(root, Word::Under { .. }))
    {
        find.analysis.unknown_word(root);
    }
    let (mut printers, mut filter, mut printed) = (Vec::new(), NameFilter::default(), Vec::new());
    while let Some(word) = words.split_off_first() {
        let name = word.text().unwrap_or_default();
        filter.read(name, words);
        if let Word::Under { names, .. } = &mut find.found {
            names.clone_from(&filter.names);
        }
        match name {
            "-print" | "-print0" | "-ls" => {
                printers.push(name);
                printed.clone_from(&filter.names);
            }
            "-printf" => {
                printers.push(name);
                find.value(&mut words);
            }
            _ if ACTIONS.contains(&name) => {
                printers.push(name);
                find.action(name, &mut words, roots);
            }
            _ => match entry.options.get(name) {
                Some(slot) if slot.value.is_some() => _ = find.value(&mut words),
                Some(_) => {}
                None if matches!(name, "(" | ")" | "!" | ",") => {}
                None => {
                    find.unlisted(word);
                    printers.push(name);
                }
            },
        }
    }
    let names = if printers.is_empty() && !filter.has_alternatives { filter.names } else { printed };
    match (find.found, printers.as_slice()) {
        (Word::Under { roots, .. }, [] | ["-print" | "-print0"]) => {
            Stream::Paths { roots, names, nul: printers == ["-print0"] }
        }
        _ => Stream::Unknown,
    }
}

/// What stands for a path that find comes upon.
fn found_under(roots: &[Word], command: &Command) -> Word {
    let leaves_roots =
        command.arguments().iter().any(|word| matches!(word.text(), Some("-L" | "-follow" | "-files0-from")));
    match roots.iter().map(|root| root.text().map(str::to_owned)).collect::<Option<Vec<_>>>().filter(|_| !leaves_roots)
    {
        Some(roots) if roots.is_empty() => Word::Under { roots: vec![".".to_owned()], names: Vec::new() },
        Some(roots) => Word::Under { roots, names: Vec::new() },
        None => Word::UNKNOWN,
    }
}

/// Follows which `-name` tests a file must have passed to come this far in the expression.
#[derive(Default)]
struct NameFilter {
    /// It matched one of these, if there are any.
    names: Vec<String>,
    has_alternatives: bool,
    depth: usize,
    is_negated: bool,
}

impl NameFilter {
    fn read(&mut self, token: &str, following: &[Word]) {
        let is_required = self.depth == 0 && !self.is_negated;
        self.is_negated = matches!(token, "!" | "-not");
        let required = match token {
            "-name" | "-iname" => following.first().and_then(plain_name).map(|name| vec![name]),
            "(" => {
                self.depth += 1;
                alternative_names(following)
            }
            ")" => return self.depth = self.depth.saturating_sub(1),
            // A word that is not known could be an `-o`.
            "-o" | "-or" | "," | "" if self.depth == 0 => {
                self.has_alternatives = true;
                return self.names.clear();
            }
            _ => None,
        };
        if let Some(names) = required.filter(|_| is_required) {
            self.names = names;
        }
    }
}

/// A pattern with no wildcard but `*`.
fn plain_name(word: &Word) -> Option<String> {
    word.text().filter(|name| !name.contains(['?', '[', '\\', '/'])).map(str::to_owned)
}

/// The patterns of `-name A -o -name B )`.
fn alternative_names(words: &[Word]) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for [test, name, next] in words.as_chunks().0 {
        names.push(plain_name(name).filter(|_| matches!(test.text(), Some("-name" | "-iname")))?);
        match next.text()? {
            ")" => return Some(names),
            "-o" | "-or" => {}
            _ => break,
        }
    }
    None
}

struct Find<'a, 'm> {
    command: &'a Command,
    found: Word,
    analysis: &'a mut Analysis<'m>,
}

impl Find<'_, '_> {
    fn value<'w>(&mut self, words: &mut &'w [Word]) -> Option<&'w Word> {
        let value = words.split_off_first()?;
        if *value == Word::Many {
            self.analysis.unknown_word(value);
        }
        Some(value)
    }

    fn unlisted(&mut self, word: &Word) {
        match word {
            // An unquoted pattern has become several names, which find refuses.
            Word::Match(name) if !name.starts_with('-') => {}
            Word::Known(_) | Word::Match(_) => {
                self.analysis.concern(Kind::Opaque, Cause::UnlistedArgument, &format!("find {word}"))
            }
            _ => self.analysis.unknown_word(word),
        }
        scan_argument(word, self.command.cwd(), self.analysis);
    }

    fn action(&mut self, name: &str, words: &mut &[Word], roots: &[Word]) {
        let cwd = self.command.cwd();
        if name == "-delete" {
            return self.analysis.access(Access::RemoveTree, &self.found, cwd);
        }
        if name.starts_with("-f") {
            if let Some(file) = self.value(words) {
                self.analysis.access(Access::Write, file, cwd);
            }
            if name == "-fprintf" {
                self.value(words);
            }
            return;
        }
        if self.found == Word::UNKNOWN {
            roots.iter().for_each(|root| self.analysis.access(Access::Read(Extent::Tree), root, cwd));
        }
        let mut inner = self.command.child(self.inner_words(words));
        if name.ends_with("dir") {
            inner.context.cwd = None;
        }
        run_repeatedly(inner, self.analysis);
    }

    /// Takes the words of a command, up to `;` or `{} +`.
    fn inner_words(&mut self, words: &mut &[Word]) -> Vec<Word> {
        let mut inner = Vec::new();
        let mut follows_placeholder = false;
        while let Some(word) = words.split_off_first() {
            match word.text() {
                Some(";") => break,
                Some("+") if follows_placeholder => {
                    // A second word shows what the program does with more than one path.
                    inner.push(self.found.clone());
                    break;
                }
                // It could end the command, and what follows would be find's own again.
                None if !matches!(word, Word::Under { .. }) => self.analysis.unknown_word(word),
                _ => {}
            }
            follows_placeholder = word.text() == Some("{}");
            inner.push(substitute(word, "{}", &self.found, self.analysis));
        }
        inner
    }
}
