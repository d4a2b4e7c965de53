//! A scratch machine on the real disk: a workspace, a trusted area, an untrusted folder and a home.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::findings::{Assessment, Scene, assess};
use dsh_auto_approval::machine::Machine;
use dsh_auto_approval::paths::{Platform, RealDisk};

use crate::mismatch::mismatch;

pub struct World {
    root: tempfile::TempDir,
    pub environment: Vec<(String, String)>,
    pub areas: Vec<String>,
}

impl World {
    /// `{WS}`, `{ZONE}`, `{OUT}` and `{HOME}` are empty folders.
    pub fn new() -> Self {
        // Not under /tmp, which the sandbox lets every command write.
        let root = tempfile::tempdir_in(fs::canonicalize("/var/tmp").unwrap()).unwrap();
        let mut world = Self { root, environment: Vec::new(), areas: Vec::new() };
        for place in ["{WS}", "{ZONE}", "{OUT}", "{HOME}"] {
            world.folder(place);
        }
        world.areas.push(world.fill("{ZONE}"));
        world.variable("HOME", "{HOME}").variable("PATH", &env::var("PATH").unwrap());
        world
    }

    /// The world that `docs/programs.md` promises to table examples.
    pub fn furnished() -> Self {
        let world = Self::new();
        for path in ["{WS}/a.txt", "{WS}/b.txt", "{WS}/.env.example", "{WS}/src/main.c", "{ZONE}/a.txt", "{OUT}/a.txt"]
        {
            world.file(path, "alpha\nbeta\n");
        }
        world.file("{HOME}/.ssh/id_ed25519", "placeholder\n").repository("{WS}");
        world
    }

    /// Puts the real paths in the place of `{WS}` and its like.
    pub fn fill(&self, text: &str) -> String {
        ["WS", "ZONE", "OUT", "HOME"].iter().fold(text.to_owned(), |text, name| {
            text.replace(&format!("{{{name}}}"), self.root.path().join(name.to_lowercase()).to_str().unwrap())
        })
    }

    pub fn variable(&mut self, name: &str, value: &str) -> &mut Self {
        self.environment.push((name.to_owned(), self.fill(value)));
        self
    }

    pub fn folder(&self, path: &str) -> &Self {
        fs::create_dir_all(self.fill(path)).unwrap();
        self
    }

    /// A file that starts with `#!` is executable.
    pub fn file(&self, path: &str, text: &str) -> &Self {
        let path = self.with_parents(path);
        fs::write(&path, self.fill(text)).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(if text.starts_with("#!") { 0o755 } else { 0o644 }))
            .unwrap();
        self
    }

    pub fn link(&self, path: &str, target: &str) -> &Self {
        symlink(self.fill(target), self.with_parents(path)).unwrap();
        self
    }

    pub fn hard_link(&self, path: &str, target: &str) -> &Self {
        fs::hard_link(self.fill(target), self.with_parents(path)).unwrap();
        self
    }

    /// Makes a repository, with what is there committed on `main`.
    pub fn repository(&self, path: &str) -> &Self {
        self.folder(path).git(path, "init -qb main").git(path, "add -A").git(path, "commit -qm start --allow-empty")
    }

    pub fn git(&self, folder: &str, arguments: &str) -> &Self {
        let mut git = process::Command::new("git");
        git.args(["-c", "user.name=Case", "-c", "user.email=case@example.invalid"]);
        git.args(self.fill(arguments).split(' ')).current_dir(self.fill(folder));
        assert!(git.env_clear().envs(self.environment.clone()).status().unwrap().success(), "git {arguments}");
        self
    }

    fn with_parents(&self, path: &str) -> PathBuf {
        let path = self.fill(path);
        fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        path.into()
    }

    pub fn machine(&self) -> Machine {
        Machine::new(Platform::CURRENT, Box::new(RealDisk), self.environment.clone()).unwrap()
    }

    pub fn in_scene<T>(&self, look: impl FnOnce(&Scene) -> T) -> T {
        let (machine, workspace) = (self.machine(), self.fill("{WS}"));
        look(&Scene {
            machine: &machine,
            workspace: &workspace,
            base: &workspace,
            areas: &self.areas,
            read_only: false,
            git_may_change: false,
            max_command_chars: 4000,
            seen: Default::default(),
        })
    }

    pub fn assess(&self, dialect: Dialect, command: &str) -> Assessment {
        self.in_scene(|scene| assess(&Call::Shell { dialect, command: self.fill(command), workdir: None }, scene))
    }

    /// Checks rows of a command and its findings, and reports every row that is wrong. No command is run.
    #[track_caller]
    pub fn expect(&self, dialect: Dialect, rows: &[(&str, &str)]) {
        let wrong: Vec<String> = rows
            .iter()
            .filter_map(|(command, wanted)| mismatch(command, &self.assess(dialect, command), wanted))
            .collect();
        assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
    }

    #[track_caller]
    pub fn expect_bash(&self, rows: &[(&str, &str)]) {
        self.expect(Dialect::Bash, rows);
    }
}
