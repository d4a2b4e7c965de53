//! git: the table says what a subcommand does, and the repository says where, and with which helpers.

mod branch;
mod operands;

use std::borrow::Cow;
use std::rc::Rc;

use crate::call::Dialect;
use crate::effects::{Access, Analysis, Cause, Kind, Origin, What};
use crate::git::{Config, Repository, Setting, Survey, expand_home, is_plain_setting};
use crate::paths::{Last, RealPath};
use crate::programs::schema::{Entry, Role};
use crate::programs::{self, Invocation};
use crate::shell::{self, Command, Stream, Word};

const MAX_GIT_FOLDER_NAMES: usize = 1_000;

pub(super) fn run(program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    let call = Invocation::new(program, entry, command, analysis);
    let machine = analysis.machine;
    let sites = Rc::clone(&analysis.git);
    let (site, user) = (sites.at(call.cwd(), machine), sites.user(machine));
    let repositories = &site.repositories;
    let given = settings_given(&call, analysis);
    // With no repository, the user's settings still apply.
    let without_repository = repositories.is_empty().then_some((None, user));
    for (repository, config) in repositories.iter().map(Some).zip(&site.configs).chain(without_repository) {
        let mut config = Cow::Borrowed(config);
        given.iter().for_each(|setting| config.to_mut().settings.push(setting.clone()));
        if let Some(helper) = helper(&call, repository, &config, analysis) {
            analysis.with_origin(Origin::Helper, |analysis| analysis.concern(Kind::Opaque, Cause::GitHelper, &helper));
        }
        expand_alias(&call, &config, analysis);
        operands::check_settings(&call, &config, analysis);
    }
    check_users_helpers(&call, user, analysis);
    write_named_places(&call, analysis);
    operands::check(&call, repositories.first(), analysis);
    branch::check_forced_rename(&call, repositories, analysis);
    call.apply(analysis)
}

/// The kinds of helper and the hooks that the subcommand can start with these flags.
fn starts<'a>(call: &Invocation<'a>) -> Cow<'a, str> {
    let of_flags = call.reading.flags.iter().map(|flag| &flag.slot.starts).filter(|more| !more.is_empty());
    of_flags.fold(call.reading.entry.starts.as_str().into(), |all, more| format!("{all} {more}").into())
}

/// The user's editor or ssh command is the agent's if it can write the program, or the included file that names it.
fn check_users_helpers(call: &Invocation, user: &Config, analysis: &mut Analysis) {
    let (machine, starts) = (analysis.machine, &starts(call));
    let sites = Rc::clone(&analysis.git);
    let survey = Survey { machine, sites: &sites, starts, checks_out: false, may_have_changed: &|_| false };
    for Setting { value, included, .. } in survey.users_helpers(user) {
        let program =
            value.trim_start_matches(['!', '"', '\'']).split([' ', '"', '\'']).next().filter(|it| it.contains('/'));
        let program = program.and_then(|path| expand_home(path, machine));
        for path in program.as_deref().into_iter().chain(included.as_ref().map(RealPath::as_str)) {
            if let Ok(found) = machine.resolver().resolve(call.cwd(), path, Last::Follow) {
                analysis.record(What::Run(found));
            }
        }
    }
}

/// A flag or variable can point git at another repository or work tree. Its helpers are not followed there.
fn write_named_places(call: &Invocation, analysis: &mut Analysis) {
    let touches = |role| call.reading.entry.touches.values().any(|touched| *touched == role);
    let changes_tree = touches(Role::GitTree);
    let places = [
        ("--git-dir", "GIT_DIR", Access::GitData, changes_tree || touches(Role::GitData)),
        ("--work-tree", "GIT_WORK_TREE", Access::Checkout, changes_tree),
    ];
    for (flag, variable, access, _) in places.into_iter().filter(|(.., is_changed)| *is_changed) {
        let assigned = call.command.context.env.iter().filter(|it| it.name == variable).map(|it| &it.value);
        call.reading.values(&[flag]).chain(assigned).for_each(|place| analysis.access(access, place, call.cwd()));
    }
}

/// The settings made with `-c`.
fn settings_given(call: &Invocation, analysis: &mut Analysis) -> Vec<Setting> {
    let global =
        call.command.arguments().iter().take_while(|word| word.text() != call.reading.subcommands.first().copied());
    let values =
        global.clone().zip(global.skip(1)).filter(|(flag, _)| flag.text() == Some("-c")).map(|(_, value)| value);
    let mut settings = Vec::new();
    for word in values {
        let (key, value) = word.prefix().split_once('=').unwrap_or((word.prefix(), "true"));
        let is_known = word.text().is_some() || word.prefix().contains('=');
        if !is_known || !is_plain_setting(key, word.text().map(|_| value)) {
            analysis.with_origin(Origin::Helper, |analysis| analysis.concern(Kind::Opaque, Cause::GitHelper, key));
            programs::scan_code(value, call.cwd(), analysis);
        }
        settings.push(Setting { key: key.to_lowercase(), value: value.to_owned(), is_local: true, included: None });
    }
    settings
}

fn helper(call: &Invocation, repository: Option<&Repository>, config: &Config, analysis: &Analysis) -> Option<String> {
    let machine = analysis.machine;
    let Some(cwd) = call.cwd().filter(|_| !analysis.git_may_change) else { return Some(".git/config".to_owned()) };
    let is_changed = |folder: &RealPath, name| {
        let found = machine.resolver().resolve(Some(folder), name, Last::Keep);
        found.ok().is_none_or(|found| analysis.may_have_changed(&found.path))
    };
    // The call may have made a nearer repository, or pointed this one elsewhere.
    let top = repository.and_then(|repository| repository.work_tree.as_ref());
    let mut way_up = cwd
        .ancestors()
        .take_while(|folder| analysis.has_changed_anything() && top.is_none_or(|top| folder.is_under(top)));
    let is_rebuilt = way_up
        .any(|folder| is_changed(&folder, ".git") || (Some(&folder) != top && is_changed(&folder, "HEAD")))
        || (analysis.has_changed_anything() && repository.is_some_and(|it| is_changed(&it.git_folder, "commondir")));
    if is_rebuilt {
        return Some(".git".to_owned());
    }
    let tree = config.last("core.worktree").zip(repository).map(|(path, repository)| {
        machine.resolver().resolve(Some(&repository.git_folder), path, Last::Follow).ok().map(|found| found.path)
    });
    if tree.is_some_and(|tree| tree.as_ref() != top) {
        return Some("core.worktree".to_owned());
    }
    let entry = call.reading.entry;
    let survey = Survey {
        machine,
        sites: &analysis.git,
        starts: &starts(call),
        checks_out: entry.touches.values().any(|role| *role == Role::GitTree) || entry.starts.contains("post-checkout"),
        may_have_changed: &|path| analysis.may_have_changed(path),
    };
    survey.helper(repository, config)
}

/// An unlisted subcommand may be an alias for a listed one, or for a shell command.
fn expand_alias(call: &Invocation, config: &Config, analysis: &mut Analysis) {
    let Some(name) = call.reading.operands.first().filter(|_| call.reading.subcommands.is_empty()) else { return };
    let Some(alias) = name.text().and_then(|name| config.last(&format!("alias.{}", name.to_lowercase()))) else {
        return;
    };
    analysis.with_origin(Origin::Helper, |analysis| {
        if let Some(script) = alias.strip_prefix('!') {
            return shell::analyse_inner(Dialect::Bash, &script.into(), &call.command.context, analysis);
        }
        let expansion =
            shell_words::split(alias).map_or(vec![Word::Many], |words| words.into_iter().map(Word::Known).collect());
        let replace = |word: &Word| if std::ptr::eq(word, *name) { expansion.clone() } else { vec![word.clone()] };
        programs::run_inner(call.command.child(call.command.words.iter().flat_map(replace).collect()), analysis);
    });
}

/// Records that git changes its own data for the repository at `cwd`, and with `tree` the work tree too.
pub(in crate::programs) fn write(tree: bool, cwd: Option<&RealPath>, analysis: &mut Analysis) {
    let Some(cwd) = cwd else { return analysis.unknown_word(&Word::UNKNOWN) };
    let site = analysis.git.at(Some(cwd), analysis.machine);
    if site.repositories.is_empty() {
        // The call may have made the repository, and `git apply` needs none.
        analysis.access(if tree { Access::Checkout } else { Access::GitData }, &".".into(), Some(cwd));
    }
    for Repository { work_tree, git_folder, common_folder } in &site.repositories {
        for folder in
            [Some(common_folder), Some(git_folder).filter(|own| !own.is_under(common_folder))].into_iter().flatten()
        {
            analysis.access(Access::GitData, &".".into(), Some(folder));
            // git writes through a link that stands in the place of one of its files.
            let children = analysis.machine.disk.list(folder.as_str(), MAX_GIT_FOLDER_NAMES);
            if children.is_none() {
                analysis.concern(Kind::Opaque, Cause::UncertainPath, &folder.to_string());
            }
            for link in children.iter().flatten().filter(|child| child.is_link && child.name != "hooks") {
                analysis.access(Access::GitData, &link.name.as_str().into(), Some(folder));
            }
        }
        if let Some(work_tree) = work_tree.as_ref().filter(|_| tree) {
            analysis.access(Access::Checkout, &work_tree.as_str().into(), None);
        }
    }
}
