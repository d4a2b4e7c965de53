//! git has no finding only if the repository starts no program for that subcommand. Real git builds each repository.

use dsh_auto_approval::git::holds_secret_setting;

use crate::world::World;

const SCRIPT: &str = "#!/bin/sh\n";

fn configured(setting: &str) -> World {
    let world = World::furnished();
    world.git("{WS}", &format!("config {setting}"));
    world
}

#[test]
fn a_hook_counts_only_for_the_subcommands_that_run_it() {
    let world = World::furnished();
    world.file("{WS}/.git/hooks/pre-commit", SCRIPT);
    world.expect_bash(&[("git commit -m x", "opaque"), ("git add .", "none"), ("git switch main", "none")]);
    world.file("{WS}/.git/hooks/post-index-change", SCRIPT);
    world.expect_bash(&[("git status", "opaque"), ("git add .", "opaque")]);
}

#[test]
fn a_checkout_can_bring_hooks_into_a_tracked_hooks_folder() {
    configured("core.hooksPath hooks").expect_bash(&[("git switch main", "opaque"), ("git commit -m x", "none")]);
}

#[test]
fn a_helper_counts_only_for_the_work_that_starts_it() {
    for (setting, starts, does_not) in [
        ("diff.external ./x", "git diff", "git add ."),
        ("diff.Conv.TextConv ./x", "git show", "git status"),
        ("diff.Conv.TextConv ./x", "git status -v", "git status -s"),
        ("filter.tidy.clean ./x", "git status", "git log"),
        ("merge.own.driver ./x", "git merge topic", "git status"),
        ("commit.gpgSign true", "git commit -m x", "git add ."),
        ("core.editor ./x", "git commit", "git log"),
        ("core.sshCommand ./x", "git fetch", "git status"),
        ("credential.helper ./x", "git ls-remote", "git diff"),
        ("remote.origin.url ext::./x", "git fetch", "git log"),
        ("gpg.program ./x", "git log --format=%G?", "git add ."),
    ] {
        configured(setting).expect_bash(&[(starts, "opaque"), (does_not, "none")]);
    }
}

#[test]
fn a_partial_clone_can_fetch_during_any_subcommand() {
    let world = configured("core.sshCommand ./x");
    world.git("{WS}", "config remote.origin.promisor true").expect_bash(&[("git log", "opaque")]);
}

#[test]
fn what_git_installers_and_users_set_for_themselves_is_no_finding() {
    let world = World::furnished();
    world.file(
        "{HOME}/.gitconfig",
        "[filter \"lfs\"]\n clean = git-lfs clean -- %f\n process = git-lfs filter-process\n required = true\n\
         [diff \"astextplain\"]\n textconv = astextplain\n[credential]\n helper = manager\n[core]\n editor = code -w\n",
    );
    world.expect_bash(&[("git status && git diff && git commit -am x && git fetch", "none")]);
    world.file("{HOME}/.config/git/config", "[core]\n fsmonitor = .git/hooks/watch\n");
    world.expect_bash(&[("git status", "opaque")]);
}

#[test]
fn includes_are_followed_whatever_their_condition() {
    let world = configured("includeIf.onbranch:never.path ../team");
    world.expect_bash(&[("git status", "none"), ("echo x > team; git status", "opaque")]);
    world.file("{WS}/team", "[core] fsmonitor = ./x\n").expect_bash(&[("git status", "opaque")]);
    world.file("{WS}/team", "[include]\npath = team\n").expect_bash(&[("git status", "opaque")]);
}

#[test]
fn a_configuration_that_cannot_be_read_may_say_anything() {
    let world = World::furnished();
    world.file("{WS}/.git/config", "[core\n").expect_bash(&[("git log", "opaque")]);
    std::fs::remove_file(world.fill("{WS}/.git/config")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(world.fill("{WS}/.git/config")).status().unwrap().success());
    world.expect_bash(&[("git log", "opaque")]);
}

#[test]
fn a_nested_repository_in_the_index_is_surveyed_too() {
    for version in ["2", "3", "4"] {
        let world = World::furnished();
        world.file("{WS}/src/inner/a.txt", "a").repository("{WS}/src/inner");
        world
            .git("{WS}", "add --no-warn-embedded-repo src/inner")
            .file("{WS}/late.txt", "")
            .git("{WS}", "add -N late.txt");
        world.git("{WS}", &format!("update-index --index-version {version}")).expect_bash(&[("git status", "none")]);
        world.git("{WS}/src/inner", "config core.fsmonitor ./x");
        world.expect_bash(&[("git status", "opaque"), ("git log", "none")]);
    }
}

#[test]
fn a_bare_repository_planted_in_a_folder_is_found() {
    let world = World::furnished();
    world.git("{WS}", "init -q --bare src").git("{WS}/src", "config core.fsmonitor ./x");
    world.expect_bash(&[("git -C src status", "opaque"), ("git status", "none")]);
}

#[test]
fn a_damaged_repository_does_not_hide_the_one_above() {
    let world = configured("core.fsmonitor ./x");
    world.folder("{WS}/src/.git").expect_bash(&[("git -C src status", "opaque")]);
}

#[test]
fn what_the_call_writes_counts_for_the_git_that_follows() {
    World::furnished().expect_bash(&[
        ("echo x >> .git/config; git status", "opaque system"),
        ("cp a.txt .git/hooks/pre-commit && git commit -m x", "opaque system"),
        ("echo x > src/HEAD; git -C src status", "opaque"),
        ("cp -r {OUT} copy && git -C copy status", "opaque"),
        ("echo x > a.txt && git commit -am x", "none"),
        ("rm .git/index.lock && git status", "none"),
    ]);
}

#[test]
fn writes_go_where_the_repository_really_is() {
    let world = World::new();
    world.repository("{OUT}/main").git("{OUT}/main", "worktree add -q {WS}/tree");
    world.repository("{ZONE}/moved").git("{ZONE}/moved", "config core.worktree {OUT}");
    world.repository("{ZONE}/linked").link("{ZONE}/linked/.git/COMMIT_EDITMSG2", "{OUT}/x");
    world.expect_bash(&[
        ("git -C tree log", "none"),
        ("git -C tree add .", "outside"),
        ("git -C {OUT}/main branch", "none"),
        ("git -C {OUT}/main branch topic", "outside"),
        ("git -C {ZONE}/moved stash", "opaque"),
        ("git -C {ZONE}/linked commit -m x", "outside"),
    ]);
}

#[test]
fn an_alias_is_judged_by_what_it_stands_for() {
    configured("alias.up push").expect_bash(&[("git up origin", "opaque publish")]);
}

#[test]
fn a_branch_wins_over_a_folder_of_its_name() {
    let world = World::furnished();
    world.expect_bash(&[("git checkout src", "destroy")]);
    world.git("{WS}", "branch src").expect_bash(&[("git checkout src", "none"), ("git checkout ./src", "destroy")]);
}

#[test]
fn inherited_variables_that_redirect_git_count() {
    let mut world = World::furnished();
    world.variable("GIT_DIR", "{OUT}/.git").expect_bash(&[("git add .", "opaque")]);
}

#[test]
fn a_users_own_helper_counts_where_the_agent_can_write_it() {
    for (user, wanted) in [
        ("[core]\neditor = {OUT}/edit.sh", "none"),
        ("[core]\neditor = {ZONE}/edit.sh --wait", "opaque"),
        ("[include]\npath = {OUT}/more", "none"),
        ("[include]\npath = {ZONE}/more", "opaque"),
    ] {
        let world = World::furnished();
        world.file("{OUT}/more", "[core]\neditor = vim").file("{ZONE}/more", "[core]\neditor = vim");
        world.file("{HOME}/.gitconfig", user).expect_bash(&[("git commit", wanted), ("git status", "none")]);
    }
}

#[test]
fn the_configuration_can_make_a_plain_subcommand_reveal_or_lose() {
    let world = World::furnished();
    world.file("{WS}/.git/config", "[remote \"o\"]\nurl = https://me:word@example.invalid/a\nfetch = +refs/*:refs/*");
    world.file("{WS}/.git/hooks/post-checkout", "#!/bin/sh").expect_bash(&[
        ("git remote -v", "secret"),
        ("git config --list", "secret"),
        ("git config remote.o.url", "secret"),
        ("cat .git/config", "secret"),
        ("grep -r url .git", "secret"),
        ("cat .git/HEAD", "none"),
        ("git remote; git config user.name", "none"),
        ("git fetch", "destroy"),
        ("git stash branch topic", "opaque"),
    ]);
}

#[test]
fn a_forced_rename_asks_only_if_another_branch_may_have_the_name() {
    let world = World::furnished();
    world.git("{WS}", "branch packed").git("{WS}", "pack-refs --all").git("{WS}", "branch loose");
    world.expect_bash(&[
        ("git branch -M main", "none"),
        ("git branch -M trunk", "none"),
        ("cd {ZONE} && git init && git add . && git commit -m x && git branch -M main", "none"),
        ("git branch -M loose", "destroy"),
        ("git branch loose -M", "destroy"),
        ("git branch -M packed", "destroy"),
        ("git branch -M @{-1}", "destroy"),
        ("git switch loose && git branch -M main", "destroy"),
        ("git branch -M trunk && git switch loose && git branch -M trunk", "destroy"),
        ("while true; do git branch -M main; git switch loose; done", "destroy"),
        ("GIT_DIR={ZONE}/.git git branch -M main", "opaque destroy"),
    ]);
}

#[test]
fn a_configuration_file_is_secret_only_while_it_holds_a_token() {
    let world = World::furnished();
    let machine = world.machine();
    let is_secret = |path: &str| holds_secret_setting(&machine.real(&world.fill(path)).unwrap(), &machine);
    for (address, wanted) in [("ssh://git@example.invalid/a", false), ("https://me:word@example.invalid/a", true)] {
        let text = format!("[remote \"o\"]\nurl = {address}\n");
        for file in ["{WS}/.git/config", "{WS}/.git/modules/a/config", "{HOME}/.gitconfig"] {
            world.file(file, &text);
            assert_eq!(is_secret(file), wanted, "{file} with {address}");
        }
        assert_eq!(is_secret("{WS}/.git"), wanted);
        world.file("{WS}/config", &text);
        assert!(!is_secret("{WS}/config"));
    }
}

#[test]
fn a_branch_or_remote_named_for_a_token_is_no_secret() {
    let world = configured("branch.fix-token-refresh.remote origin");
    world.git("{WS}", "remote add password-service https://example.invalid/a");
    world.expect_bash(&[("cat .git/config", "none"), ("git config --list; git remote -v", "none")]);
    world.git("{WS}", "config remote.password-service.token x").expect_bash(&[("cat .git/config", "secret")]);
}

#[test]
fn every_git_command_pays_for_a_huge_configuration() {
    let world = World::furnished();
    world.file("{WS}/.git/config", &format!("[a]\n{}", "b=1\n".repeat(4_000)));
    world.expect_bash(&[("git status; git log", "none"), ("for i in {1..250}; do git status; done", "protected")]);
}
