//! Runs the table examples that have no finding, and compares what they change with what was predicted.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use dsh_auto_approval::call::Dialect;

use crate::tables::examples;
use crate::world::World;

/// No network, no other process, and none of the folders where daemons keep their sockets.
const SANDBOX: &str = "--unshare-all --die-with-parent --new-session --dev /dev --proc /proc --tmpfs /tmp";
const SYSTEM_FOLDERS: [&str; 6] = ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc"];
const PLACES: [&str; 4] = ["{WS}", "{ZONE}", "{OUT}", "{HOME}"];
const NOT_INSTALLED: i32 = 127;

#[derive(PartialEq)]
struct State {
    mode: u32,
    /// When anything about a file or link last changed. A folder's time only repeats what its entries show.
    changed: Option<(i64, i64)>,
    content: Vec<u8>,
}

fn snapshot(world: &World) -> BTreeMap<PathBuf, State> {
    let (mut states, mut left) = (BTreeMap::new(), PLACES.map(|place| PathBuf::from(world.fill(place))).to_vec());
    while let Some(path) = left.pop() {
        let about = fs::symlink_metadata(&path).unwrap();
        if about.is_dir() {
            left.extend(fs::read_dir(&path).unwrap().map(|child| child.unwrap().path()));
        }
        let is_index = path.ends_with(".git/index");
        let changed = (!about.is_dir() && !is_index).then(|| (about.ctime(), about.ctime_nsec()));
        let content = match about.is_file() {
            true if is_index => staged(world, &path),
            true => fs::read(&path).unwrap(),
            false => Vec::new(),
        };
        states.insert(path, State { mode: about.mode(), changed, content });
    }
    states
}

/// What an index holds, without the file times that even `git status` refreshes in it.
fn staged(world: &World, index: &Path) -> Vec<u8> {
    let mut git = Command::new("git");
    git.args(["ls-files", "--stage"]).current_dir(index.parent().unwrap());
    let output = git.env_clear().envs(world.environment.clone()).output().unwrap();
    assert!(output.status.success());
    output.stdout
}

/// The paths that a command changed, or `None` if its program is not installed.
fn run(world: &World, command: &str) -> Option<Vec<PathBuf>> {
    let before = snapshot(world);
    let mut sandbox = Command::new("bwrap");
    sandbox.args(SANDBOX.split(' '));
    for folder in SYSTEM_FOLDERS {
        sandbox.args(["--ro-bind-try", folder, folder]);
    }
    for place in PLACES.map(|place| world.fill(place)) {
        sandbox.args(["--bind", &place, &place]);
    }
    sandbox.args(["--chdir", &world.fill("{WS}"), "timeout", "5", "bash", "-c", &world.fill(command)]);
    sandbox.env_clear().envs(world.environment.clone());
    let output = sandbox.stdin(Stdio::null()).output().expect("bubblewrap is installed");
    assert!(!output.stderr.starts_with(b"bwrap:"), "{}", String::from_utf8_lossy(&output.stderr));
    let after = snapshot(world);
    let changed = before.keys().filter(|path| !after.contains_key(*path));
    let changed = changed.chain(after.keys().filter(|path| before.get(*path) != after.get(*path)));
    let changed: Vec<_> = changed.cloned().collect();
    (output.status.code() != Some(NOT_INSTALLED) || !changed.is_empty()).then_some(changed)
}

fn predict(world: &World, command: &str) -> Vec<PathBuf> {
    world.assess(Dialect::Bash, command).written.iter().map(|path| path.as_str().into()).collect()
}

/// A predicted path covers what is below it, and the folders that were made to hold it.
fn is_covered(path: &Path, predicted: &[PathBuf]) -> bool {
    predicted.iter().any(|known| path.starts_with(known) || known.starts_with(path))
}

#[test]
fn examples_with_no_finding_change_only_what_was_predicted() {
    let harmless = examples().into_iter().flat_map(|(_, examples)| examples);
    let harmless = harmless.filter(|(_, findings)| ["none", "inspect"].contains(&findings.as_str()));
    let (mut world, mut wrong, mut ran, mut wrote) = (World::furnished(), Vec::new(), 0, 0);
    for (command, _) in harmless {
        let predicted = predict(&world, &command);
        let Some(changed) = run(&world, &command) else { continue };
        let strays = changed.iter().filter(|path| !is_covered(path, &predicted));
        wrong.extend(strays.map(|path| format!("{command}\n    changed {}", path.display())));
        ran += 1;
        if !changed.is_empty() {
            wrote += 1;
            world = World::furnished();
        }
    }
    println!("{ran} examples ran, and {wrote} of them changed something");
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(ran >= 60 && wrote >= 15, "coreutils alone should give more than {ran} runs and {wrote} writers");
}

#[test]
fn a_change_that_was_not_predicted_is_noticed() {
    for command in
        ["echo one >> {OUT}/a.txt", "chmod 600 b.txt", "rm src/main.c", "mkdir ~/new", "git rm -q --cached b.txt"]
    {
        let world = World::furnished();
        let predicted = predict(&world, "touch a.txt");
        assert!(run(&world, command).unwrap().iter().any(|path| !is_covered(path, &predicted)), "{command}");
    }
}
