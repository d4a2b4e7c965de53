use dsh_auto_approval::call::Call;
use dsh_auto_approval::fence::{self, Reach};
use dsh_auto_approval::findings::{Assessment, Scene, assess};
use dsh_auto_approval::paths::RealPath;
use serde_json::json;

use crate::world::World;

/// A world in which these folders exist and are trusted.
fn trusting(areas: &[&str]) -> World {
    let mut world = World::new();
    world.areas = areas.iter().map(|area| world.folder(area).fill(area)).collect();
    world
}

/// The paths that `look` finds for a command, written with `{WS}` and its like again.
fn look_at<I: IntoIterator<Item = RealPath>>(
    world: &World,
    (command, workdir): (&str, &str),
    look: impl FnOnce(&Assessment, &Scene) -> I,
) -> Vec<String> {
    let call = Call::parse("bash", &json!({ "command": world.fill(command), "workdir": world.fill(workdir) }));
    let shorten = |path: RealPath| {
        let places = ["{WS}", "{ZONE}", "{OUT}", "{HOME}"];
        places.iter().fold(path.as_str().to_owned(), |path, place| path.replace(&world.fill(place), place))
    };
    world.in_scene(|scene| look(&assess(&call, scene), scene).into_iter().map(shorten).collect())
}

fn escalation(world: &World) -> Vec<String> {
    look_at(world, ("make", "."), |_, scene| fence::roots(Reach::Escalation, scene, &[]))
}

fn first_try(world: &World, command: &str, workdir: &str) -> Vec<String> {
    look_at(world, (command, workdir), |assessment, scene| fence::roots(Reach::FirstTry(assessment), scene, &[]))
}

fn suggestion(world: &World, call: (&str, &str), output: &str) -> Option<String> {
    look_at(world, call, |assessment, scene| fence::suggest(assessment, &world.fill(output), scene)).pop()
}

#[test]
fn an_escalation_gets_every_area_once() {
    let world = trusting(&["{ZONE}/a/inner", "{ZONE}/a", "{ZONE}/a-b", "{ZONE}/a", "{WS}/src", "{HOME}/.npm"]);
    assert_eq!(escalation(&world), ["{HOME}/.npm", "{ZONE}/a", "{ZONE}/a-b"]);
}

#[test]
fn an_unfit_area_is_left_out_and_the_rest_stay() {
    let mut world = trusting(&["{ZONE}", "{HOME}", "{HOME}/.config", "{HOME}/.dsh/profiles", "{HOME}/code", "/"]);
    world
        .file("{OUT}/file", "")
        .link("{WS}/planted", "{OUT}")
        .link("{ZONE}/planted", "{OUT}")
        .link("{OUT}/loop", "loop");
    let unfit = ["{OUT}/missing", "{OUT}/file", "{WS}/planted", "{ZONE}/planted", "{OUT}/loop"];
    world.areas.extend(unfit.map(|area| world.fill(area)));
    assert_eq!(escalation(&world), ["{HOME}/code", "{ZONE}"]);
}

#[test]
fn a_link_of_the_users_own_gives_its_real_folder() {
    let mut world = trusting(&[]);
    world.areas.push(world.link("{HOME}/data", "{ZONE}").fill("{HOME}/data"));
    assert_eq!(escalation(&world), ["{ZONE}"]);
}

#[test]
fn an_area_that_becomes_a_link_is_ignored_until_it_is_configured_anew() {
    let world = trusting(&["{HOME}/data"]);
    let mut machine = world.machine();
    machine.pin_areas(&world.areas);
    std::fs::remove_dir(&world.areas[0]).unwrap();
    world.link("{HOME}/data", "{OUT}");
    let mut roots_after = |areas: &[String]| {
        machine.pin_areas(areas);
        fence::roots(Reach::Escalation, &Scene::of_areas(&machine, areas), &[]).len()
    };
    assert_eq!([roots_after(&world.areas), roots_after(&[]), roots_after(&world.areas)], [0, 0, 1]);
}

#[test]
fn a_read_only_session_gets_no_roots() {
    let roots = |_: &Assessment, scene: &Scene| {
        fence::roots(Reach::Escalation, &Scene { read_only: true, seen: Default::default(), ..*scene }, &[])
    };
    assert!(look_at(&trusting(&["{ZONE}"]), ("make", "."), roots).is_empty());
}

#[test]
fn a_withheld_area_takes_with_it_those_that_overlap_it() {
    let world = trusting(&["{ZONE}", "{ZONE}/inner", "{OUT}"]);
    let inner = world.machine().real(&world.fill("{ZONE}/inner")).unwrap();
    assert_eq!(look_at(&world, ("make", "."), |_, scene| fence::roots(Reach::Escalation, scene, &[inner])), ["{OUT}"]);
}

#[test]
fn a_first_try_gets_only_the_areas_that_it_touches() {
    let world = trusting(&["{ZONE}/a", "{ZONE}/b", "{ZONE}/main"]);
    world.folder("{ZONE}/a/src").repository("{ZONE}/main").git("{ZONE}/main", "worktree add -q {WS}/linked");
    for (command, workdir, roots) in [
        ("make", ".", &[][..]),
        ("make", "{ZONE}/a/src", &["{ZONE}/a"]),
        ("cd ../zone/b && make", ".", &["{ZONE}/b"]),
        ("make -C {ZONE}/b", ".", &["{ZONE}/b"]),
        ("./generate --out={ZONE}/b/x", ".", &["{ZONE}/b"]),
        ("echo hi > {ZONE}/a/x", "{ZONE}/b", &["{ZONE}/a", "{ZONE}/b"]),
        ("npm run release", "linked", &["{ZONE}/main"]),
        ("make -C linked", ".", &["{ZONE}/main"]),
    ] {
        assert_eq!(first_try(&world, command, workdir), roots, "{command} in {workdir}");
    }
}

#[test]
fn a_first_try_gets_the_trusted_caches_where_the_environment_puts_them() {
    let mut world = trusting(&["{HOME}/.npm/_cacache", "{HOME}/.cargo/registry", "{ZONE}/cargo/git", "{ZONE}/other"]);
    assert_eq!(first_try(&world, "make", "."), ["{HOME}/.cargo/registry", "{HOME}/.npm/_cacache"]);
    assert_eq!(first_try(&world, "npm --version", "."), ["{HOME}/.cargo/registry", "{HOME}/.npm/_cacache"]);
    assert_eq!(first_try(&world, "ls -l | head", "."), [""; 0]);
    world.variable("CARGO_HOME", "{ZONE}/cargo").variable("npm_config_cache", "relative");
    assert_eq!(first_try(&world, "make", "."), ["{HOME}/.npm/_cacache", "{ZONE}/cargo/git"]);
}

#[test]
fn error_output_names_areas() {
    let world = trusting(&["{ZONE}/a", "{ZONE}/my files"]);
    for (output, named) in [
        ("", &[][..]),
        ("touch: cannot touch '{ZONE}/ab': Read-only file system", &[]),
        ("touch: cannot touch '../zone/a/x': Read-only file system", &["{ZONE}/a"]),
        ("sh: 1: cannot create {ZONE}/my files/x: Permission denied", &["{ZONE}/my files"]),
        ("failed to write {ZONE}/a because it is read-only", &["{ZONE}/a"]),
    ] {
        let found = look_at(&world, ("make", "."), |call, scene| fence::areas_named(call, &world.fill(output), scene));
        assert_eq!(found, named, "{output}");
    }
}

#[test]
fn a_file_tool_gets_the_narrowest_area_that_holds_its_target() {
    let mut world = trusting(&["{HOME}", "{HOME}/code"]);
    world.areas.push(world.link("{WS}/planted", "{OUT}").fill("{WS}/planted"));
    let root = |target: &str| {
        look_at(&world, ("true", "."), |_, scene| fence::file_root(&scene.machine.real(&world.fill(target))?, scene))
            .pop()
    };
    assert_eq!(root("{HOME}/code/a/b").as_deref(), Some("{HOME}/code"));
    assert_eq!(root("{HOME}/notes.txt").as_deref(), Some("{HOME}"));
    assert_eq!(root("{OUT}/a"), None);
}

#[test]
fn effects_suggest_the_narrowest_folder() {
    let mut world = World::new();
    world.folder("{OUT}/a/b").folder("{OUT}/a/c").folder("{OUT}/tools/bin/sub").file("{OUT}/keys/id_rsa", "");
    world.file("{OUT}/app/.env", "");
    world.variable("PATH", &format!("{{OUT}}/tools/bin:{}", std::env::var("PATH").unwrap()));
    for (command, folder) in [
        ("echo > {OUT}/a/b/x", Some("{OUT}/a/b")),
        ("echo > {OUT}/a/b/x; echo > {OUT}/a/c/x; echo > {ZONE}/x; make", Some("{OUT}/a")),
        ("mkdir -p {OUT}/a/new/deep", Some("{OUT}/a")),
        ("echo > {OUT}/app/x", Some("{OUT}/app")),
        ("echo > {HOME}/x", None),
        ("echo > {OUT}/a/x; echo > {HOME}/x", None),
        ("echo > {OUT}/tools/x", None),
        ("echo > {OUT}/tools/bin/sub/x", None),
        ("echo > {OUT}/keys/x", None),
        ("echo > {OUT}/a/x; cat {HOME}/.ssh/id_rsa", None),
        ("make", None),
    ] {
        assert_eq!(suggestion(&world, (command, "."), "").as_deref(), folder, "{command}");
    }
}

#[test]
fn error_output_suggests_the_cache_or_folder_that_was_blocked() {
    let world = World::new();
    for folder in [".npm/_cacache/tmp", ".cargo/registry", ".cache/uv", ".m2/repository", ".ssh", ".config"] {
        world.folder(&format!("{{HOME}}/{folder}"));
    }
    world.folder("{OUT}/my data").folder("{OUT}/app/build").folder("{OUT}/main/.git/worktrees/x");
    for (command, workdir, output, folder) in [
        ("npm i", ".", "npm error code EROFS\nnpm error path {HOME}/.npm/_cacache/tmp/1", Some("{HOME}/.npm")),
        ("npm i", ".", "npm error ENOENT: no such file, mkdir '{HOME}/.npm/_cacache/a'", Some("{HOME}/.npm")),
        (
            "make",
            ".",
            "failed to open `{HOME}/.cargo/registry/a`\n\nCaused by:\n  Permission denied",
            Some("{HOME}/.cargo/registry"),
        ),
        ("mvn test", ".", "{HOME}/.m2/repository/a/b.pom (No such file or directory)", Some("{HOME}/.m2/repository")),
        ("uv sync", ".", "error: could not lock\n  Caused by: Read-only file system", Some("{HOME}/.cache/uv")),
        (
            "make",
            ".",
            "fatal: Unable to create '{OUT}/main/.git/worktrees/x/index.lock': Permission denied",
            Some("{OUT}/main/.git"),
        ),
        ("make", ".", "/bin/sh: 1: cannot create {OUT}/my data/x: Read-only file system", Some("{OUT}/my data")),
        ("make", "{OUT}/app", "cannot open {OUT}/app/build/a.o: Read-only file system", Some("{OUT}/app")),
        ("make", "{OUT}/app", "cannot open build/a.o: Read-only file system", Some("{OUT}/app")),
        ("make", ".", "cannot touch '{HOME}/x': Read-only file system", None),
        ("make", ".", "cannot touch '{HOME}/.ssh/x': Read-only file system", None),
        ("make", ".", "cannot touch '{HOME}/.cargo/x': Read-only file system", None),
        ("make", ".", "cannot touch '{HOME}/.config/x': Read-only file system", None),
        ("npm test", ".", "cannot touch '{ZONE}/x': Permission denied", None),
        ("npm i", ".", "git@example.invalid: Permission denied (publickey).", None),
        ("npm test", ".", "1 test failed; see {HOME}/.npm/_logs/a.log", None),
    ] {
        assert_eq!(suggestion(&world, (command, workdir), output).as_deref(), folder, "{output}");
    }
}

#[test]
fn only_caches_that_exist_and_are_fit_to_trust_are_offered() {
    let mut world = World::new();
    world
        .folder("{HOME}/.npm")
        .folder("{HOME}/.cache/pip")
        .folder("{OUT}/uv")
        .folder("{OUT}/go/pkg")
        .folder("{OUT}/m2");
    world
        .variable("UV_CACHE_DIR", "{OUT}/uv")
        .variable("GOPATH", "{OUT}/go:{ZONE}")
        .variable("PIP_CACHE_DIR", "{HOME}");
    world.variable("MAVEN_OPTS", "-Xmx1g -Dmaven.repo.local={OUT}/m2");
    let found =
        look_at(&world, ("true", "."), |_, scene| fence::caches_found(scene.machine).into_iter().map(|it| it.path));
    assert_eq!(found, ["{HOME}/.npm", "{OUT}/uv", "{OUT}/go/pkg", "{OUT}/m2"]);
}
