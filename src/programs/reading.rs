//! Splits a program's arguments into subcommands, flags and operands, as its entry describes them.

use std::borrow::Cow;

use super::schema::{Entry, Role, Slot, Style};
use crate::paths;
use crate::shell::Word;

pub struct Flag<'a> {
    pub name: &'a str,
    pub slot: &'a Slot,
    pub value: Option<Cow<'a, Word>>,
}

pub struct Reading<'a> {
    /// The innermost subcommand's entry.
    pub entry: &'a Entry,
    /// The entries around it, outermost first.
    pub parents: Vec<&'a Entry>,
    pub subcommands: Vec<&'a str>,
    pub flags: Vec<Flag<'a>>,
    pub operands: Vec<&'a Word>,
    /// How many operands came before `--`, if there was one.
    pub separator: Option<usize>,
    /// The words that belong to the script or command that the program runs.
    pub rest: &'a [Word],
    pub unlisted: Option<&'a Word>,
    /// A word of unknown value that could be a flag or a subcommand.
    pub unknown: Option<&'a Word>,
    /// The index of a word that may be the value of the unlisted flag before it, and was read as something else.
    pub ambiguous: Option<usize>,
    style: Style,
}

impl<'a> Reading<'a> {
    pub fn of(entry: &'a Entry, words: &'a [Word]) -> Self {
        let mut reading = Self {
            entry,
            parents: Vec::new(),
            subcommands: Vec::new(),
            flags: Vec::new(),
            operands: Vec::new(),
            separator: None,
            rest: &[],
            unlisted: None,
            unknown: None,
            ambiguous: None,
            style: entry.style.unwrap_or_default(),
        };
        let (mut remaining, mut follows_unlisted) = (words.iter(), false);
        while let Some(word) = remaining.next() {
            let (index, flags) = (words.len() - remaining.len() - 1, reading.flags.len());
            let is_bundle = reading.style == Style::Tar && index == 0 && !word.prefix().starts_with('-');
            if word.text() == Some("--") && reading.separator.is_none() {
                reading.separator = Some(reading.operands.len());
            } else if (is_bundle && word.text().is_some()) || reading.is_flag(word) {
                let is_listed = reading.flag(word, is_bundle, &mut remaining);
                if !is_listed {
                    reading.unlisted.get_or_insert(word);
                }
                follows_unlisted = !is_listed && !word.prefix().contains('=');
                if reading.flags.iter().skip(flags).any(|flag| flag.slot.value.is_some_and(Role::ends_flags)) {
                    break;
                }
            } else {
                let selects = !reading.entry.subcommands.is_empty() && reading.operands.is_empty();
                let is_last = reading.operand(word);
                if std::mem::take(&mut follows_unlisted) && (selects || is_last) {
                    reading.ambiguous.get_or_insert(index);
                }
                if is_last {
                    break;
                }
            }
        }
        reading.rest = remaining.as_slice();
        reading
    }

    pub fn has(&self, names: &[&str]) -> bool {
        self.flags.iter().any(|flag| names.contains(&flag.name))
    }

    pub fn values<'s>(&'s self, names: &'s [&str]) -> impl Iterator<Item = &'s Word> {
        self.flags.iter().filter(|flag| names.contains(&flag.name)).filter_map(|flag| flag.value.as_deref())
    }

    pub fn is_understood(&self) -> bool {
        self.unlisted.is_none() && self.unknown.is_none()
    }

    /// The operand slots in force, given the flags read so far.
    pub fn slots(&self) -> &'a [Slot] {
        let replaced = self.flags.iter().rev().find_map(|flag| flag.slot.operands.as_deref());
        let slots = replaced.unwrap_or(&self.entry.operands);
        let is_filled = self.flags.iter().any(|flag| flag.slot.fills);
        slots.get(usize::from(is_filled)..).unwrap_or_default()
    }

    /// Each operand with its slot, if it has one.
    pub fn bindings(&self) -> Vec<(Option<&'a Slot>, &'a Word)> {
        let (mut slots, mut bindings) = (self.slots(), Vec::with_capacity(self.operands.len()));
        for (index, word) in self.operands.iter().copied().enumerate() {
            let left = self.operands.len() - index;
            // A repeating slot leaves one operand to each slot after it.
            while let [slot, later @ ..] = slots
                && match slot.value {
                    Some(Role::Assignment) => !is_assignment(word),
                    _ if !slot.only.is_empty() => !word.text().is_some_and(|text| is_among(&slot.only, text)),
                    _ => {
                        slot.repeat
                            && left <= later.iter().filter(|slot| !slot.repeat).count()
                            && (index > 0 || left > 1)
                    }
                }
            {
                slots = later;
            }
            bindings.push((slots.first(), word));
            if let [slot, later @ ..] = slots
                && !slot.repeat
                && slot.value != Some(Role::Assignment)
            {
                slots = later;
            }
        }
        bindings
    }

    fn is_flag(&self, word: &Word) -> bool {
        let start = word.prefix();
        let is_marked = match self.style {
            Style::Plain => false,
            Style::Keys => start.contains('='),
            Style::Dos => {
                start.starts_with('-')
                    || start
                        .strip_prefix('/')
                        .is_some_and(|rest| !rest.split(':').next().unwrap_or_default().contains('/'))
            }
            Style::Getopt | Style::Words | Style::Tar => {
                start.starts_with('-') || (start.starts_with('+') && self.option(start).is_some())
            }
        };
        self.separator.is_none()
            && (self.operands.is_empty() || !self.entry.flags_first)
            && is_marked
            && (word.text().is_none() || start.len() > 1 || self.option(start).is_some())
    }

    /// Takes an operand or a subcommand. Returns whether the words after it belong to something else.
    fn operand(&mut self, word: &'a Word) -> bool {
        let selects = !self.entry.subcommands.is_empty() && self.operands.is_empty();
        if selects
            && let Some((name, inner)) =
                word.text().and_then(|name| Some((name, self.entry.subcommands.get(name, self.style == Style::Dos)?)))
        {
            if self.entry.inherit != Some(false) {
                self.add_inner_meanings(inner);
            }
            self.parents.push(std::mem::replace(&mut self.entry, inner));
            self.subcommands.push(name);
            self.style = inner.style.unwrap_or(self.style);
            // After `--`, some programs take the word for a subcommand and some for an operand.
            if self.separator.take().is_some() {
                self.unlisted.get_or_insert(word);
            }
            return false;
        }
        let may_be_flag = self.separator.is_none() && self.style != Style::Plain;
        if word.text().is_none()
            && (selects || (may_be_flag && word.prefix().is_empty() && !matches!(word, Word::Under { .. })))
        {
            self.unknown.get_or_insert(word);
        }
        self.operands.push(word);
        let runs = |slot: &Slot| slot.value.is_some_and(Role::ends_flags);
        self.slots().iter().any(runs) && self.bindings().last().is_some_and(|(slot, _)| slot.is_some_and(runs))
    }

    /// A flag before a subcommand may have the meaning that it has after it: `npm -g install`.
    fn add_inner_meanings(&mut self, inner: &'a Entry) {
        let redefined = |flag: &Flag<'a>| {
            let slot = inner.options.get(flag.name)?;
            let only_adds = slot.instead.is_none() && slot.turns.is_empty() && slot.operands.is_none() && !slot.fills;
            let meaning = Flag { name: flag.name, slot, value: flag.value.clone() };
            (only_adds && slot.value == flag.slot.value && slot.value != Some(Role::Chdir)).then_some(meaning)
        };
        let meanings: Vec<_> = self.flags.iter().filter_map(redefined).collect();
        self.flags.extend(meanings);
    }

    fn scopes(&self) -> impl Iterator<Item = &'a Entry> {
        let parents = self.parents.iter().rev().copied().filter(|parent| parent.inherit != Some(false));
        std::iter::once(self.entry).chain(parents)
    }

    fn option(&self, name: &str) -> Option<(&'a str, &'a Slot)> {
        let found = self.scopes().find_map(|entry| match self.style {
            Style::Dos => entry
                .options
                .iter()
                .find(|(key, _)| key.get(1..).zip(name.get(1..)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))),
            _ => entry.options.get_key_value(name),
        });
        found.map(|(name, slot)| (name.as_str(), slot.as_ref()))
    }

    /// Returns whether all of the word is listed.
    fn flag(&mut self, word: &'a Word, is_bundle: bool, remaining: &mut std::slice::Iter<'a, Word>) -> bool {
        let text = word.prefix();
        let is_number = || text.get(1..).is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
        if word.text().is_some()
            && !is_bundle
            && self.scopes().any(|entry| entry.numbers)
            && is_number()
            && self.option(text).is_none()
        {
            return true;
        }
        let (name, attached) = match text.find(if self.style == Style::Dos { ':' } else { '=' }) {
            Some(at) => (text.get(..at).unwrap_or_default(), Some(at + 1)),
            None => (text, None),
        };
        let is_whole = attached.is_some() || word.text().is_some();
        let is_long = text.starts_with("--") || matches!(self.style, Style::Words | Style::Dos | Style::Keys);
        let other_dashes = || match name.strip_prefix("--") {
            _ if self.style != Style::Words => None,
            Some(bare) => self.option(&format!("-{bare}")),
            None => self.option(&format!("-{name}")),
        };
        if is_whole
            && (is_long || name.len() != 2)
            && let Some((name, slot)) = self.option(name).or_else(other_dashes)
        {
            self.take(name, slot, attached.map(|at| word.after(at)), remaining);
            // A value on a switch may turn it off: `--dry-run=false`.
            return slot.value.is_some() || attached.is_none();
        }
        if !is_long {
            return self.cluster(word, is_bundle, remaining);
        }
        if !is_whole {
            self.unknown.get_or_insert(word);
        }
        // Many programs accept the start of a long flag, so it counts as each one that it could be.
        let all = self.scopes().flat_map(|entry| {
            entry
                .options
                .range::<str, _>((std::ops::Bound::Included(name), std::ops::Bound::Unbounded))
                .take_while(|(key, _)| key.starts_with(name))
        });
        let meant: Vec<_> = all.filter(|_| name.len() > 2).collect();
        let is_certain = meant.len() == 1 && attached.is_some();
        for (name, slot) in meant {
            let value = attached
                .map(|at| word.after(at))
                .or_else(|| remaining.clone().next().cloned().filter(|_| !slot.optional));
            if !slot.value.is_some_and(Role::ends_flags) && (is_certain || (slot.operands.is_none() && !slot.fills)) {
                self.flags.push(Flag { name, slot, value: value.filter(|_| slot.value.is_some()).map(Cow::Owned) });
            }
        }
        false
    }

    fn cluster(&mut self, word: &'a Word, is_bundle: bool, remaining: &mut std::slice::Iter<'a, Word>) -> bool {
        let (text, mut is_listed) = (word.prefix(), true);
        let mark = if text.starts_with('+') { b'+' } else { b'-' };
        for (at, letter) in text.bytes().enumerate().skip(usize::from(!is_bundle)) {
            let Some((name, slot)) = str::from_utf8(&[mark, letter]).ok().and_then(|name| self.option(name)) else {
                is_listed &= letter.is_ascii_digit() && self.scopes().any(|entry| entry.numbers);
                continue;
            };
            let has_more = at + 1 < text.len() || word.text().is_none();
            let attached = (slot.value.is_some() && has_more && !is_bundle).then(|| word.after(at + 1));
            let is_done = attached.is_some();
            if attached.as_ref().is_some_and(|value| value.prefix().is_empty()) {
                // If the unknown part is empty, the flag takes the next word instead.
                self.unknown.get_or_insert(word);
            }
            self.take(name, slot, attached, remaining);
            if is_done {
                return is_listed;
            }
        }
        if word.text().is_none() {
            self.unknown.get_or_insert(word);
        }
        is_listed
    }

    fn take(
        &mut self,
        name: &'a str,
        slot: &'a Slot,
        attached: Option<Word>,
        remaining: &mut std::slice::Iter<'a, Word>,
    ) {
        let wanted = if slot.value.is_none() || slot.optional { 0 } else { slot.count.unwrap_or(1) };
        let wanted = wanted.saturating_sub(usize::from(attached.is_some()));
        let mut value = attached.map(Cow::Owned);
        for word in remaining.take(wanted) {
            if *word == Word::Many {
                self.unknown.get_or_insert(word);
            }
            value = Some(Cow::Borrowed(word));
        }
        self.flags.push(Flag { name, slot, value });
    }
}

fn is_among(globs: &str, text: &str) -> bool {
    globs.split_whitespace().any(|glob| paths::matches(glob, text, false))
}

pub(super) fn is_assignment(word: &Word) -> bool {
    word.prefix().split_once('=').is_some_and(|(name, _)| !name.is_empty())
}
