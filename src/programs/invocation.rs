//! Applies a table entry to one command.

use std::borrow::Cow;

use super::reading::Reading;
use super::schema::{Act, Acts, Entry, Prints, Role, Slot};
use super::{environment, roles};
use crate::effects::{Analysis, Cause, Kind, What};
use crate::paths::RealPath;
use crate::shell::{Command, Stream, Word};

/// A command, read by its program's entry.
pub struct Invocation<'a> {
    pub program: &'a str,
    pub command: &'a Command,
    pub reading: Reading<'a>,
    /// The folder that the program works in, which a flag may have moved.
    pub cwd: Option<Cow<'a, RealPath>>,
}

pub(super) fn run(program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    environment::check_variables(&entry.env, command, analysis);
    if let [only] = command.arguments()
        && entry.info.split_whitespace().any(|flag| only.text() == Some(flag))
    {
        return Stream::Unknown;
    }
    match entry.handler {
        Some(handler) => handler.run(program, entry, command, analysis),
        None => Invocation::new(program, entry, command, analysis).apply(analysis),
    }
}

impl<'a> Invocation<'a> {
    pub fn new(program: &'a str, entry: &'a Entry, command: &'a Command, analysis: &mut Analysis) -> Self {
        let reading = Reading::of(entry, command.arguments());
        if let Some(at) = reading.ambiguous {
            let others = command.words.iter().enumerate().filter(|(index, _)| *index != at && *index != at + 1);
            let without_flag = command.child(others.map(|(_, word)| word.clone()).collect());
            analysis.nested(|analysis| run(program, entry, &without_flag, analysis));
        }
        let mut invocation = Self { program, command, reading, cwd: command.cwd().map(Cow::Borrowed) };
        let flags = invocation.reading.flags.iter().filter(|flag| flag.slot.value == Some(Role::Chdir));
        for folder in flags.filter_map(|flag| flag.value.as_deref()) {
            invocation.cwd = roles::change_folder(folder, invocation.cwd.as_deref(), analysis).map(Cow::Owned);
        }
        invocation
    }

    pub fn cwd(&self) -> Option<&RealPath> {
        self.cwd.as_deref()
    }

    /// The program with its subcommands, as a finding names it.
    pub fn name(&self) -> String {
        std::iter::once(self.program).chain(self.reading.subcommands.iter().copied()).collect::<Vec<_>>().join(" ")
    }

    /// Records all that the entry says.
    pub fn apply(&self, analysis: &mut Analysis) -> Stream {
        let Reading { entry, flags, operands, .. } = &self.reading;
        if self.asks_for_help() {
            analysis.concern(Kind::Opaque, Cause::Program, &self.name());
            return Stream::Unknown;
        }
        let bindings = self.reading.bindings();
        let surplus = bindings.iter().find(|(slot, _)| slot.is_none()).map(|(_, word)| *word);
        self.note_gaps(surplus, analysis);
        if !self.reading.parents.is_empty() {
            for inner in self.reading.parents.iter().skip(1).chain([entry]) {
                environment::check_variables(&inner.env, self.command, analysis);
            }
        }

        let default = entry.default.as_deref().map(Word::from);
        let mut uses: Vec<(Role, Cow<Word>)> = Vec::with_capacity(flags.len() + bindings.len() + 1);
        let is_understood = self.reading.is_understood() && surplus.is_none();
        let mut instead =
            flags.iter().filter_map(|flag| flag.slot.instead.as_ref()).filter(|_| is_understood).peekable();
        if instead.peek().is_none() {
            self.act(&entry.does, Cause::Program, analysis);
            if !operands.is_empty() {
                self.act(&entry.with_operands, Cause::Program, analysis);
            }
            uses.extend(touched(&entry.touches, analysis));
        }
        instead.for_each(|acts| self.act(acts, Cause::Program, analysis));

        let of_flags = flags.iter().map(|flag| (flag.slot, flag.value.as_deref(), true));
        let of_operands = bindings.iter().filter_map(|(slot, word)| Some(((*slot)?, Some(*word), false)));
        let repeating = self.reading.slots().iter().find(|slot| slot.repeat).or(self.reading.slots().last());
        let is_bound = |slot: &&Slot| bindings.iter().any(|(bound, _)| bound.is_some_and(|it| std::ptr::eq(it, *slot)));
        let assumed = repeating.filter(|slot| !is_bound(slot)).zip(default.as_ref());
        for (slot, word, is_flag) in
            of_flags.chain(of_operands).chain(assumed.map(|(slot, word)| (slot, Some(word), false)))
        {
            self.act_on(slot, word, analysis);
            uses.extend(touched(&slot.touches, analysis));
            if let Some((role, word)) = slot.value.zip(word).filter(|(role, _)| !(is_flag && *role == Role::Chdir)) {
                uses.push((self.turned(role), Cow::Borrowed(word)));
            }
        }
        let unplaced = bindings.iter().filter(|(slot, _)| slot.is_none());
        uses.extend(unplaced.map(|(_, word)| (Role::Argument, Cow::Borrowed(*word))));
        uses.extend(self.reading.unlisted.map(|word| (Role::Argument, Cow::Borrowed(word))));

        if flags.iter().any(|flag| flag.slot.lists && !self.is_cancelled(flag.slot)) {
            let folders: Vec<&str> = paths_read(&uses).filter_map(Word::text).collect();
            analysis.list_names(if folders.is_empty() { &["."] } else { &folders }, self.cwd());
        }
        let output = roles::apply(self, &uses, analysis);
        output.unwrap_or_else(|| if is_understood { self.output(&uses) } else { Stream::Unknown })
    }

    /// Whether the call is only `PROGRAM SUBCOMMAND... --help`. The subcommand may be a plugin, which still runs.
    fn asks_for_help(&self) -> bool {
        let Reading { parents, subcommands, .. } = &self.reading;
        let has_help = |program: &&Entry| {
            program.options.contains_key("--help") || program.info.split_whitespace().any(|flag| flag == "--help")
        };
        matches!(self.command.arguments().get(subcommands.len()..), Some([only]) if only.text() == Some("--help"))
            && parents.first().is_some_and(has_help)
    }

    /// Records what follows from arguments that the entry does not explain.
    fn note_gaps(&self, surplus: Option<&Word>, analysis: &mut Analysis) {
        let Reading { entry, unlisted, unknown, .. } = self.reading;
        if let Some(word) = unlisted.or(surplus) {
            analysis.concern(Kind::Opaque, Cause::UnlistedArgument, &format!("{} {word}", self.name()));
        }
        if let Some(word) = unknown {
            analysis.unknown_word(word);
        }
        if !self.reading.is_understood() {
            self.act(&entry.worst, Cause::WorstCase, analysis);
        }
    }

    fn turned(&self, role: Role) -> Role {
        // Twice, so that the order of two flags that build on each other does not matter.
        let slots = || self.reading.flags.iter().map(|flag| flag.slot);
        let turns =
            || slots().filter(|slot| !slot.turns.is_empty() && !self.is_cancelled(slot)).map(|slot| &slot.turns);
        let is_swap = |from: Role, to: Role| turns().any(|turns| turns.get(&to) == Some(&from));
        let once = turns().fold(role, |role, turns| turns.get(&role).copied().unwrap_or(role));
        turns().fold(once, |role, turns| turns.get(&role).copied().filter(|to| !is_swap(role, *to)).unwrap_or(role))
    }

    fn is_cancelled(&self, slot: &Slot) -> bool {
        slot.unless.split_whitespace().any(|flag| self.reading.has(&[flag]))
    }

    fn act_on(&self, slot: &Slot, word: Option<&Word>, analysis: &mut Analysis) {
        if self.is_cancelled(slot) {
            return;
        }
        self.act(&slot.does, Cause::Program, analysis);
        match word.filter(|_| !slot.by_value.is_empty()).map(Word::text) {
            Some(Some(value)) => {
                slot.by_value.get(value, true).into_iter().for_each(|acts| self.act(acts, Cause::Program, analysis))
            }
            // The names of a build's targets are only hints, and `make -j$(nproc)` names none.
            Some(None) if slot.repeat && slot.value == Some(Role::Argument) => {}
            Some(None) => slot.by_value.values().for_each(|acts| self.act(acts, Cause::WorstCase, analysis)),
            None => {}
        }
    }

    pub fn act(&self, acts: &Acts, cause: Cause, analysis: &mut Analysis) {
        if !acts.0.is_empty() {
            act(acts, cause, &self.name(), analysis);
        }
    }

    fn output(&self, uses: &[(Role, Cow<Word>)]) -> Stream {
        let Reading { entry, flags, operands, .. } = &self.reading;
        let mut paths = paths_read(uses).map(|word| word.text().map(str::to_owned));
        // These only choose and order lines. Another flag may cut them short or add to them.
        let keeps_lines = flags.iter().all(|flag| matches!(flag.name, "-n" | "-u" | "-r"));
        match (entry.prints, &self.command.context.input) {
            (Some(Prints::Input), input @ Stream::Paths { nul: false, .. })
                if keeps_lines && paths.next().is_none() =>
            {
                input.clone()
            }
            (Some(Prints::Paths), _) if !operands.is_empty() && flags.is_empty() => paths
                .collect::<Option<Vec<_>>>()
                .map_or(Stream::Unknown, |roots| Stream::Paths { roots, names: Vec::new(), nul: false }),
            _ => Stream::Unknown,
        }
    }
}

fn paths_read<'u>(uses: &'u [(Role, Cow<Word>)]) -> impl Iterator<Item = &'u Word> {
    let is_path = |role: &Role| matches!(role, Role::Name | Role::Read | Role::ReadTree | Role::ReadVisible);
    uses.iter().filter(move |(role, _)| is_path(role)).map(|(_, word)| word.as_ref())
}

fn touched<'w>(touches: &std::collections::BTreeMap<String, Role>, analysis: &Analysis) -> Vec<(Role, Cow<'w, Word>)> {
    let expand =
        |path: &str| path.strip_prefix("~/").map_or_else(|| path.to_owned(), |rest| analysis.machine.home.join(rest));
    touches.iter().map(|(path, role)| (*role, Cow::Owned(Word::Known(expand(path))))).collect()
}

/// Records acts of the command that `subject` names.
pub fn act(acts: &Acts, cause: Cause, subject: &str, analysis: &mut Analysis) {
    for act in &acts.0 {
        match *act {
            Act::Inspect => analysis.record(What::Inspect),
            Act::Download => analysis.download(),
            Act::Finding(kind) => analysis.concern(kind, cause, subject),
        }
    }
}
