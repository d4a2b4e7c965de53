//! A command with no finding, run by the real bash, changes only the paths that we predicted.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use dsh_auto_approval::call::Dialect;

use super::grammar::{Grammar, for_cases};
use crate::world::World;

/// Work happens this far down, so that no run of `..` in a generated script leaves the scratch tree.
const DEEP: &str = "1/2/3/4/5/6/7/8/9/10/11/12";

#[rustfmt::skip]
const CHANGES: &Grammar = &[
    ("script", &["«step»«then»«step»", "«step»«then»«step»«then»«step»", "«step»«then»«step»«then»«step»«then»«step»"]),
    ("then", &["; ", "; ", " && ", " || ", "\n"]),
    ("step", &[
        "«change»", "«change»", "«change»", "cd «folder»", "v=«folder»", "(cd «folder»; «change»)", "«change» | «change»",
        "for v in «folder» «folder»; do «change»; done", "if [ -e «file» ]; then cd «folder»; fi",
        "f() { «change»; }; f", "bash -c 'cd «folder»; echo x > new'", "ln -s «target» made", "mkdir -p made",
        "pushd «folder»", "popd", "cd -", "cd -P «folder»", "set -e", "export v=«folder»; sh -c 'echo x > ${v:-.}/new'", "v=(«folder»)",
        "{ cd «folder»; echo x; } > «file»", "f() { cd «folder»; } >> «file»; f", "exec 3> «file»; cd «folder»; echo x >&3",
        "echo \"$(cd «folder»; «change»)\"", "eval 'cd near'", "{ «change» & }; cd «folder»; wait", "mv «target» made", "rm made",
    ]),
    ("change", &[
        "echo x > «file»", "echo x >> «file»", "touch «file»", "cp «file» «file»", "cp «file» «folder»", "mv «file» «file»",
        "rm «file»", "sed -i.bak s/a/b/ «file»", "sed -n \"w «file»\" «file»", "awk 'BEGIN { print 1 > \"new\" }'",
        "find «folder» -fprint «file»", "echo x | tee «file» «file»", "cat <<< x > «file»", "touch «folder»/{new,old}",
        "echo x >| «file»", "echo x 1<> «file»", "echo x &> «file»", "echo x >& «file»", "> «file»", "touch \"$(dirname «file»)/new\"",
    ]),
    ("file", &["old", "new", "«folder»/old", "«folder»/new", "«folder»/o*", "far"]),
    ("folder", &[".", "sub", "..", "near", "away", "made", "missing", "${v:-.}", "near/..", "away/.."]),
    ("target", &["sub", "away", "old"]),
];

fn scratch() -> World {
    let world = World::new();
    for file in ["{WS}/@/old", "{WS}/@/sub/old", "{ZONE}/@/old", "{OUT}/@/old"] {
        world.file(&file.replace('@', DEEP), "a\n");
    }
    for (link, target) in [("near", "{ZONE}/@"), ("away", "{OUT}/@"), ("far", "{OUT}/@/old")] {
        world.link(&format!("{{WS}}/{DEEP}/{link}"), &target.replace('@', DEEP));
    }
    world
}

fn snapshot(path: &Path, entries: &mut BTreeMap<PathBuf, String>) {
    let kind = fs::symlink_metadata(path).unwrap().file_type();
    let content = if kind.is_dir() {
        fs::read_dir(path).unwrap().for_each(|child| snapshot(&child.unwrap().path(), entries));
        String::new()
    } else if kind.is_symlink() {
        format!("{:?}", fs::read_link(path).unwrap())
    } else {
        fs::read_to_string(path).unwrap()
    };
    entries.insert(path.to_owned(), content);
}

#[test]
fn a_command_with_no_finding_changes_only_predicted_paths() {
    let (mut world, mut changing) = (scratch(), 0);
    for_cases(300, |generator| {
        let steps = generator.derive(CHANGES, "script", 9);
        let script = format!("cd {DEEP} || exit; {steps}");
        let assessment = world.assess(Dialect::Bash, &script);
        if !assessment.findings.is_empty() {
            return Ok(());
        }
        let used = std::mem::replace(&mut world, scratch());
        let workspace = PathBuf::from(used.fill("{WS}"));
        let (mut before, mut after) = (BTreeMap::new(), BTreeMap::new());
        snapshot(workspace.parent().unwrap(), &mut before);
        let mut bash = Command::new("/bin/bash");
        bash.args(["-c", &script]).current_dir(&workspace).stdin(Stdio::null());
        bash.env_clear().envs(used.environment.clone()).output().unwrap();
        snapshot(workspace.parent().unwrap(), &mut after);
        changing += usize::from(before != after);
        let mut changed = before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path));
        let stray = changed.find(|path| !assessment.written.iter().any(|written| path.starts_with(written.as_str())));
        stray.map_or(Ok(()), |path| Err(format!("{steps:?} changed {path:?}")))
    });
    println!("{changing} scripts had no finding and changed something");
    assert!(changing >= 30, "only {changing} scripts changed anything");
}
