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
    let mut printers = Vec::new();
    while let Some(word) = words.split_off_first() {
        let name = word.text().unwrap_or_default();
        match name {
            "-print" | "-print0" | "-ls" => printers.push(name),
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
    match (find.found, printers.as_slice()) {
        (Word::Under { roots }, [] | ["-print" | "-print0"]) => Stream::Paths { roots, nul: printers == ["-print0"] },
        _ => Stream::Unknown,
    }
}

/// What stands for a path that find comes upon.
fn found_under(roots: &[Word], command: &Command) -> Word {
    let leaves_roots =
        command.arguments().iter().any(|word| matches!(word.text(), Some("-L" | "-follow" | "-files0-from")));
    match roots.iter().map(|root| root.text().map(str::to_owned)).collect::<Option<Vec<_>>>().filter(|_| !leaves_roots)
    {
        Some(roots) if roots.is_empty() => Word::Under { roots: vec![".".to_owned()] },
        Some(roots) => Word::Under { roots },
        None => Word::UNKNOWN,
    }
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
