//! Records what a program does with each word, given the word's role.

use std::borrow::Cow;

use super::schema::Role;
use super::{Invocation, calls, code, languages, network, verbs};
use crate::call::Dialect;
use crate::effects::{Access, Analysis, Cause, Extent, Kind, Placement, Transfer, What};
use crate::paths::RealPath;
use crate::shell::{self, Assignment, Context, Stream, Word};

/// Returns the output of the command that the program runs, if it is a wrapper.
pub(super) fn apply(call: &Invocation, uses: &[(Role, Cow<Word>)], analysis: &mut Analysis) -> Option<Stream> {
    let (mut cwd, mut env, mut output) = (call.cwd().map(Cow::Borrowed), Vec::new(), None);
    let with_role = |wanted: fn(Role) -> bool| uses.iter().filter(move |(role, _)| wanted(*role));
    for (_, folder) in with_role(|role| role == Role::Chdir) {
        cwd = change_folder(folder, cwd.as_deref(), analysis).map(Cow::Owned);
    }
    let cwd = cwd.as_deref();
    for (role, word) in uses {
        let context = || {
            let env = call.command.context.env.iter().chain(&env).cloned().collect();
            Context { cwd: cwd.cloned(), env, input: call.command.context.input.clone() }
        };
        match role {
            Role::Assignment => env.push(assignment(word)),
            Role::Bash => shell::analyse_inner(Dialect::Bash, word, &context(), analysis),
            Role::Powershell => shell::analyse_inner(Dialect::PowerShell, word, &context(), analysis),
            Role::JoinedCommand => {
                shell::analyse_inner(Dialect::Bash, &joined(word, call.reading.rest), &context(), analysis);
            }
            Role::Command | Role::ProjectCommand => {
                if *role == Role::ProjectCommand {
                    analysis.concern(Kind::Opaque, Cause::Program, &call.name());
                }
                let program =
                    if *role == Role::ProjectCommand { program_of_package(word) } else { word.as_ref().clone() };
                let mut inner =
                    call.command.child(std::iter::once(program).chain(call.reading.rest.iter().cloned()).collect());
                inner.context = context();
                output = Some(super::run_inner(inner, analysis));
            }
            Role::Template => output = Some(Stream::Unknown),
            Role::Script if matches!(word.text(), Some("-" | "/dev/stdin")) => run_input(call, cwd, analysis),
            _ => {
                use_word(*role, word, call, cwd, analysis);
                // A flag that moves the program may apply to only some of its paths, as tar's does.
                if cwd != call.command.cwd()
                    && call.reading.flags.iter().any(|flag| flag.value.as_deref() == Some(word))
                {
                    use_word(*role, word, call, call.command.cwd(), analysis);
                }
            }
        }
    }
    let is_code = |role| Role::ends_flags(role) || matches!(role, Role::Expression | Role::Bash | Role::Powershell);
    if with_role(is_code).next().is_none() && call.reading.slots().iter().any(|slot| slot.value == Some(Role::Script)) {
        run_input(call, cwd, analysis);
    }
    if output.is_none() {
        call.reading.rest.iter().for_each(|word| code::scan_argument(word, cwd, analysis));
        if call.reading.unlisted.is_some() || !call.reading.rest.is_empty() {
            code::scan_outputs(call.command.arguments(), |flag| !call.reading.has(&[flag]), cwd, analysis);
        }
    }
    check_match_order(call, uses, cwd, analysis);
    transfer(call, uses, cwd, analysis);
    output
}

/// A wildcard whose matches take different roles, as in `cp *` and `uniq *`.
fn check_match_order(call: &Invocation, uses: &[(Role, Cow<Word>)], cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let matches = || uses.iter().filter(|(_, word)| matches!(**word, Word::Match(_)));
    for ((role, word), (next_role, next)) in matches().zip(matches().skip(1)) {
        if role == next_role || !analysis.may_swap(word, next) {
            continue;
        }
        let keeps_files = |role: &Role| matches!(role, Role::Text | Role::Argument | Role::Read | Role::ReadTree);
        let kind = if keeps_files(role) && keeps_files(next_role) { Kind::Opaque } else { Kind::Destroy };
        analysis.concern(kind, Cause::WorstCase, &call.name());
        analysis.access(Access::Read(Extent::File), word, cwd);
    }
}

fn use_word(role: Role, word: &Word, call: &Invocation, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let access = match role {
        // A written `-` counts as a file, since not every program takes it for standard output.
        Role::Read | Role::ReadTree | Role::ReadVisible if word.text() == Some("-") => return,
        Role::Read => Access::Read(Extent::File),
        Role::ReadTree => Access::Read(Extent::Tree),
        Role::ReadVisible => Access::Read(Extent::Visible),
        Role::Write => Access::Write,
        Role::Overwrite => Access::Overwrite,
        Role::WriteTree => Access::WriteTree,
        Role::Edit | Role::Rewrite => {
            if role == Role::Rewrite && stands_for_many(word, analysis) {
                analysis.concern(Kind::Destroy, Cause::WorstCase, &call.name());
            }
            analysis.access(Access::Read(Extent::File), word, cwd);
            // An editor may replace a link with a file instead of writing through it.
            analysis.access(Access::Replace, word, cwd);
            Access::Write
        }
        Role::GitData | Role::GitTree => return super::handlers::git::write(role == Role::GitTree, cwd, analysis),
        Role::Mkdir => Access::MakeFolder,
        Role::Unpack => Access::Unpack,
        Role::Remove => Access::Remove,
        Role::RemoveTree => Access::RemoveTree,
        Role::RemoveEmpty => Access::RemoveEmpty,
        Role::Script => {
            verbs::check_script_arguments(call.reading.rest, analysis);
            return code::run_script(word, call.command, cwd, analysis);
        }
        Role::Code | Role::Expression => return run_code(word, call, cwd, analysis),
        Role::Name => return analysis.look_at(word.prefix()),
        Role::Argument => return code::scan_argument(word, cwd, analysis),
        Role::Url => return network::fetch(word, analysis),
        Role::Port => return network::connect(&format!(":{word}"), analysis),
        Role::Data => return network::send(word, cwd, analysis),
        Role::Sql => return languages::sql::analyse(word, &call.name(), analysis),
        Role::Sed | Role::Awk | Role::Jq => return languages::analyse(role, word, call, analysis),
        _ => return,
    };
    analysis.access(access, word, cwd);
}

/// Whether a word is any number of files that the call does not name.
fn stands_for_many(word: &Word, analysis: &Analysis) -> bool {
    matches!(word, Word::Many | Word::Under { .. }) || (analysis.is_repeating && *word == Word::UNKNOWN)
}

pub(super) fn change_folder(folder: &Word, cwd: Option<&RealPath>, analysis: &mut Analysis) -> Option<RealPath> {
    let (mut folders, _) = folder.text().map(|path| analysis.folders(path, cwd)).unwrap_or_default();
    folders.pop().filter(|_| folders.is_empty()).inspect(|folder| analysis.record(What::Enter(folder.clone())))
}

fn assignment(word: &Word) -> Assignment {
    let name = word.prefix().split('=').next().unwrap_or_default();
    Assignment { name: name.to_owned(), value: word.after(name.len() + 1) }
}

/// The words with spaces between them. A word of unknown value becomes an unknown variable.
fn joined(first: &Word, rest: &[Word]) -> Word {
    let spell = |word: &Word| word.text().map_or_else(|| format!("{}$UNKNOWN", word.prefix()), str::to_owned);
    Word::Known(std::iter::once(first).chain(rest).map(spell).collect::<Vec<_>>().join(" "))
}

/// The program that a package runs: `vercel@latest` runs `vercel`, and `@railway/cli` runs `railway`.
fn program_of_package(word: &Word) -> Word {
    let Some(text) = word.text() else { return word.clone() };
    let name = text.rsplit_once('@').map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(text);
    name.strip_prefix('@').and_then(|scoped| scoped.strip_suffix("/cli")).unwrap_or(name).into()
}

fn run_code(word: &Word, call: &Invocation, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    match word.text() {
        Some(_) => analysis.concern(Kind::Opaque, Cause::RunsCode, &call.name()),
        None => analysis.run_unknown_code(&call.name()),
    }
    code::scan_code(word.prefix(), cwd, analysis);
    calls::scan(word.prefix(), call.command, analysis);
}

/// The program takes its code from standard input.
fn run_input(call: &Invocation, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let takes = |role| {
        let slots =
            call.reading.entry.options.values().flat_map(|flag| flag.operands.iter().flatten().chain([flag.as_ref()]));
        slots.into_iter().any(|slot| slot.value == Some(role))
    };
    match &call.command.context.input {
        Stream::Text(text) => {
            run_code(text, call, cwd, analysis);
            let dialects = [(Role::Bash, Dialect::Bash), (Role::Powershell, Dialect::PowerShell)];
            if let Some((_, dialect)) = dialects.into_iter().find(|(role, _)| takes(*role)) {
                let context =
                    Context { cwd: cwd.cloned(), env: call.command.context.env.clone(), input: Stream::Unknown };
                shell::analyse_inner(dialect, text, &context, analysis);
            }
        }
        Stream::File(path) => analysis.access(Access::Execute, path, call.command.cwd()),
        Stream::Empty | Stream::Paths { .. } | Stream::Unknown => analysis.run_unknown_code(&call.name()),
    }
}

fn transfer(call: &Invocation, uses: &[(Role, Cow<Word>)], cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let (mut how, mut sources, mut destinations) = (None, Vec::new(), Vec::new());
    for (role, word) in uses {
        match role {
            Role::SyncSource | Role::SyncDestination if network::may_be_remote(word, analysis) => {
                let kind = if *role == Role::SyncSource { Kind::Opaque } else { Kind::Publish };
                analysis.concern(kind, Cause::Program, &call.name());
                analysis.download();
                how = how.or(Some(Transfer::CopyTree));
            }
            Role::Destination | Role::SyncDestination => destinations.push((word.as_ref(), Placement::Either)),
            Role::DestinationDir => destinations.push((word, Placement::Inside)),
            Role::DestinationExact => destinations.push((word, Placement::Exact)),
            _ => {
                let Some(kind) = source_kind(*role) else { continue };
                how = Some(kind);
                sources.push(word.as_ref());
            }
        }
    }
    let Some(how) = how else { return };
    let is_remote_destination = destinations.is_empty() && uses.iter().any(|(role, _)| *role == Role::SyncDestination);
    if is_remote_destination {
        return sources.iter().for_each(|source| analysis.access(Access::Read(Extent::Tree), source, cwd));
    }
    // `ln TARGET` links in the working folder.
    let here = Word::from(".");
    if destinations.is_empty() {
        destinations.push((&here, Placement::Inside));
    }
    for (destination, placement) in destinations {
        if sources.is_empty() {
            analysis.access(Access::Unpack, destination, cwd);
        }
        if replaces_unknown_files(how, &sources, destination, placement, analysis) {
            analysis.concern(Kind::Destroy, Cause::WorstCase, &call.name());
        }
        analysis.transfer(how, &sources, destination, placement, cwd);
    }
}

/// Whether one file takes the place of files that the call does not name, as in `xargs -n1 cp /dev/null`.
fn replaces_unknown_files(
    how: Transfer,
    sources: &[&Word],
    to: &Word,
    placement: Placement,
    analysis: &Analysis,
) -> bool {
    let [Word::Known(source)] = sources else { return false };
    let is_many = analysis.is_repeating && stands_for_many(to, analysis);
    how != Transfer::CopyTree
        && placement != Placement::Inside
        && (is_many || (source == "/dev/null" && to.text().is_none()))
}

fn source_kind(role: Role) -> Option<Transfer> {
    Some(match role {
        Role::Copy => Transfer::Copy,
        Role::CopyTree | Role::SyncSource => Transfer::CopyTree,
        Role::Move => Transfer::Move,
        Role::Symlink => Transfer::Symlink,
        Role::Hardlink => Transfer::Hardlink,
        _ => return None,
    })
}
