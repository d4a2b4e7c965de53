//! The path rules of Windows and macOS, on a disk in memory.

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::findings::{Assessment, Scene, assess};
use dsh_auto_approval::machine::Machine;
use dsh_auto_approval::paths::{Disk, Entry, Listing, MemoryDisk, Platform};

use crate::mismatch::mismatch;

pub struct Computer {
    pub machine: Machine,
    workspace: &'static str,
    areas: Vec<String>,
}

impl Computer {
    /// The workspace is `C:\Work`. `D:\Zone` and `\\nas\team\docs` are trusted, and `C:\Out` is not.
    pub fn windows(more: impl FnOnce(MemoryDisk) -> MemoryDisk) -> Self {
        let files = ["C:/Work/a.txt", "C:/Work/src/main.c", "C:/Work/app/.env", "D:/Zone/a.txt", "C:/Out/a.txt"];
        let disk = (files.iter().fold(MemoryDisk::default(), |disk, path| disk.file(path, "text")))
            .file("C:/Users/user/.ssh/id_ed25519", "placeholder")
            .folder("C:/Users/user/AppData/Local/Temp")
            .folder("//nas/team/docs");
        let areas = vec![r"d:\zone".to_owned(), r"\\NAS\Team\docs".to_owned()];
        Self { machine: Machine::windows(more(disk)).unwrap(), workspace: r"C:\Work", areas }
    }

    pub fn assess(&self, call: &Call) -> Assessment {
        let Self { machine, workspace, areas } = self;
        let (read_only, git_may_change) = (false, false);
        assess(
            call,
            &Scene {
                machine,
                workspace,
                base: workspace,
                areas,
                read_only,
                git_may_change,
                max_command_chars: 4000,
                seen: Default::default(),
            },
        )
    }

    #[track_caller]
    fn expect_calls(&self, rows: &[(&str, &str)], call: impl Fn(String) -> Call) {
        let judge = |(text, wanted): &(&str, &str)| mismatch(text, &self.assess(&call((*text).to_owned())), wanted);
        let wrong: Vec<String> = rows.iter().filter_map(judge).collect();
        assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
    }

    #[track_caller]
    pub fn expect(&self, dialect: Dialect, rows: &[(&str, &str)]) {
        self.expect_calls(rows, |command| Call::Shell { dialect, command, workdir: None });
    }

    #[track_caller]
    fn expect_writes(&self, rows: &[(&str, &str)]) {
        self.expect_calls(rows, |path| Call::File { path, edits: false });
    }
}

#[test]
fn windows_paths_may_be_spelled_in_many_ways() {
    Computer::windows(|disk| disk).expect_writes(&[
        (r"D:\Zone\new\n.txt", "none"),
        ("d:/ZONE//./n.txt", "none"),
        (r"D:\Zone2\n.txt", "outside"),
        (r"D:\Zone\..\n.txt", "outside"),
        (r"..\..\..\Work\n.txt", "none"),
        (r"\Out\n.txt", "outside"),
        (r"\Zone\n.txt", "outside"),
        ("c:n.txt", "none"),
        ("D:n.txt", "protected"),
        (r"\\?\D:\Zone\n.txt", "none"),
        (r"\\.\c:\Out\n.txt", "outside"),
        (r"\\?\D:\Zone\..\Zone\n.txt", "protected"),
        (r"\\?\GLOBALROOT\Device\HarddiskVolume2\Zone\n.txt", "protected"),
        (r"\??\C:\Out\n.txt", "protected"),
        ("/c/Out/n.txt", "protected"),
        (r"C:\USERS\USER\.DSH\settings.yaml", "outside protected"),
        (r".GIT\hooks\pre-commit", "system"),
    ]);
}

#[test]
fn streams_devices_and_trailing_dots_hide_nothing() {
    Computer::windows(|disk| disk).expect_writes(&[
        ("a.txt:note", "none"),
        (r"C:\Out\a.txt::$DATA", "outside"),
        (r"C:\Users\user\.gitconfig::$DATA", "outside system"),
        (r".git::$INDEX_ALLOCATION\config", "protected"),
        (r".git.\config", "protected"),
        (r"D:\Zone \n.txt", "protected"),
        (r"C:\Users\user\.gitconfig. .", "protected"),
        (r"src\.. \..\n.txt", "protected"),
        ("NUL", "none"),
        (r"C:\Out\nul", "protected"),
        ("com1", "protected"),
        (r"src\Aux .c", "protected"),
        ("LPT¹", "protected"),
        ("console.txt", "none"),
        (r"\\.\PhysicalDrive0", "protected"),
        (r"\\.\pipe\docker_engine", "protected"),
    ]);
}

#[test]
fn junctions_short_names_and_substituted_drives_are_followed() {
    let computer = Computer::windows(|disk| {
        disk.link("D:/Zone/out", r"\\?\C:\Out")
            .link("C:/Out/in", r"D:\Zone\deep")
            .link("C:/Work/up", r"..\Out")
            .link("D:/Zone/volume", r"\\?\Volume{0}\")
            .link("X:", r"C:\Users\user")
            .folder("C:/Work/.git")
            .short_name("C:/Work/GIT~1", "C:/Work/.git")
            .short_name("D:/Zone/OUTLIN~1", "D:/Zone/out")
    });
    computer.expect_writes(&[
        (r"D:\Zone\OUT\n.txt", "outside"),
        (r"up\n.txt", "outside"),
        (r"C:\Out\in\n.txt", "none"),
        (r"C:\Out\in\..\n.txt", "outside"),
        (r"D:\Zone\out\..\n.txt", "none"),
        (r"D:\Zone\volume\n.txt", "protected"),
        (r"git~1\config", "system"),
        (r"D:\Zone\OUTLIN~1\n.txt", "protected"),
        (r"HUSKY~1\pre-commit", "protected"),
        ("notes~1.backup", "none"),
        (r"X:\.dsh\settings.yaml", "outside protected"),
    ]);
    let from = |command: &str| {
        let call =
            Call::Shell { dialect: Dialect::PowerShell, command: command.into(), workdir: Some(r"C:\Out\in".into()) };
        computer.assess(&call).findings.len()
    };
    assert_eq!((from("Set-Content n.txt 1"), from(r"Set-Content ..\n.txt 1")), (0, 1));
}

#[test]
fn a_path_that_starts_from_a_folders_spelling_is_not_read_from_its_real_place() {
    let mut computer = Computer::windows(|disk| {
        disk.link("C:/Out/in", r"D:\Zone\deep").link("C:/Out/work", r"C:\Work").link("X:", r"C:\Work")
    });
    for (workdir, command, wanted) in [
        (r"C:\Out\in", r"Set-Content \Zone\n.txt 1", "opaque"),
        (r"C:\Out\in", r"Set-Content -Path:/Zone/n.txt 1", "opaque"),
        (r"C:\Out\in", r"Get-Content '\Users\user\.npmrc'", "opaque"),
        (r"C:\Out\in", r"Set-Content D:n.txt 1", "opaque"),
        (r"C:\Out\in", r"Set-Content sub\n.txt,D:\Zone\n.txt 1", "none"),
        (r"\Out\in", r"Set-Content ..\n.txt 1", "opaque"),
        (r"C:\Out\work", r"Set-Content \Work\n.txt 1", "none"),
        (r"X:\", r"Set-Content ..\Work\n.txt 1", "opaque"),
        (r"X:\src", r"Set-Content \Work\n.txt 1", "opaque"),
        (r"X:\src", r"Set-Content .\n.txt 1", "none"),
        (r"c:\work\src", r"Set-Content ..\n.txt,\Work\n.txt 1", "none"),
    ] {
        let call = Call::Shell { dialect: Dialect::PowerShell, command: command.into(), workdir: Some(workdir.into()) };
        assert_eq!(mismatch(command, &computer.assess(&call), wanted), None, "in {workdir}");
    }
    computer.workspace = r"X:\";
    computer.expect_writes(&[
        (r"src\(app)\$id.ts", "none"),
        (r"D:\Zone\n.txt", "none"),
        (r"..\Work\n.txt", "protected"),
        (r"\Work\n.txt", "protected"),
    ]);
}

#[test]
fn a_program_is_looked_for_with_every_ending_that_windows_runs() {
    for (files, pathext, wanted) in [
        (["C:/Work/bin/rg.vbe", "C:/Tools/rg.exe"], None, "opaque"),
        (["C:/Work/bin/rg.cpl", "C:/Tools/rg.exe"], Some(".EXE"), "opaque"),
        (["C:/Work/bin/rg.py", "C:/Tools/rg.exe"], Some(".EXE;.PY;"), "opaque"),
        (["C:/Work/bin/rg.py", "C:/Tools/rg.exe"], None, "none"),
        (["C:/First/rg.js", "C:/Work/bin/rg.exe"], Some(".COM;.EXE"), "opaque"),
        (["C:/First/rg.exe", "C:/Work/bin/rg.exe"], None, "none"),
    ] {
        let disk = files.iter().fold(MemoryDisk::default(), |disk, path| disk.file(path, ""));
        let environment = [("USERPROFILE", r"C:\Users\user"), ("Path", r"C:\First;C:\Work\bin;C:\Tools\")];
        let environment = environment.into_iter().chain(pathext.map(|endings| ("PATHEXT", endings)));
        let environment = environment.map(|(name, value)| (name.into(), value.into()));
        let machine = Machine::new(Platform::Windows, Box::new(disk), environment).unwrap();
        let computer = Computer { machine, workspace: r"C:\Work", areas: Vec::new() };
        computer.expect(Dialect::PowerShell, &[("rg x a.txt", wanted)]);
    }
}

/// Fails the test if it is asked about a share other than the trusted one.
struct Watched(MemoryDisk);

impl Watched {
    fn at(&self, path: &str) -> &MemoryDisk {
        assert!(!path.starts_with(['/', '\\']) || path.starts_with("//nas/team"), "{path} was visited");
        &self.0
    }
}

impl Disk for Watched {
    fn entry(&self, path: &str) -> Entry {
        self.at(path).entry(path)
    }
    fn list_some(&self, folder: &str, limit: usize) -> Listing {
        self.at(folder).list_some(folder, limit)
    }
    fn read(&self, path: &str, limit: u64) -> Option<Vec<u8>> {
        self.at(path).read(path, limit)
    }
    fn true_name(&self, path: &str) -> Option<String> {
        self.at(path).true_name(path)
    }
    fn substituted_drive(&self, _: &str) -> Option<String> {
        None
    }
}

#[test]
fn only_shares_that_the_user_named_are_visited() {
    let mut computer = Computer::windows(|disk| disk);
    let disk = MemoryDisk::default().folder("//nas/team/docs").link("C:/Work/far", r"\\?\UNC\other\share");
    computer.machine.disk = dsh_auto_approval::paths::MeteredDisk::new(Box::new(Watched(disk)));
    computer.expect_writes(&[
        (r"\\nas\team\docs\n.txt", "none"),
        ("//?/UNC/NAS/team/DOCS/n.txt", "none"),
        (r"\\nas\team\docs\..\..\..\n.txt", "outside"),
        (r"\\other\share\n.txt", "protected"),
        (r"far\n.txt", "protected"),
        (r"\\localhost\C$\Work\n.txt", "protected"),
    ]);
    computer.expect(
        Dialect::PowerShell,
        &[
            (r"Get-ChildItem \\nas\team\docs | Get-Content", "none"),
            (r"Test-Path \\other\share\x", "protected"),
            (r"Test-Path \\?\UNC\other\share\x", "protected"),
            (r"Get-ChildItem //other/share/* -Recurse", "protected"),
            (r"cd \\other\share; rg x", "opaque protected"),
            (r"[IO.File]::Exists('\\other\share\x')", "protected"),
            (r"Join-Path a \\other\share; Split-Path \\other\share\x -Resolve", "protected"),
            (r"rg x \\other\share\*.txt", "opaque"),
            (r"Test-Path (Get-Content a.txt)", "opaque"),
        ],
    );
}

#[test]
fn windows_keeps_credentials_and_start_up_files_in_places_of_its_own() {
    Computer::windows(|disk| disk).expect(
        Dialect::PowerShell,
        &[
            (r"gc $env:APPDATA\Microsoft\UserSecrets\id\app.json", "secret"),
            (r"gc $env:APPDATA\NuGet\NuGet.Config", "secret"),
            (r"gc C:\Windows\System32\config\SAM", "secret"),
            (r"gc C:\Windows\System32\drivers\etc\hosts", "none"),
            (r"ac C:\Windows\System32\drivers\etc\hosts x", "outside system"),
            (r"ac $PROFILE x", "outside system"),
            (r"ac ~\OneDrive\Documents\PowerShell\profile.ps1 x", "outside system"),
            (r#"cp a.txt "$env:APPDATA\Microsoft\Windows\Start Menu\Programs\Startup\a.cmd""#, "outside system"),
        ],
    );
}

#[test]
fn macos_ignores_case_and_keeps_tmp_under_private() {
    let disk =
        (MemoryDisk::default().link("/tmp", "private/tmp").link("/etc", "private/etc").link("/var", "private/var"))
            .folder("/private/tmp")
            .folder("/private/var/folders/xy/T")
            .file("/private/etc/master.passwd", "")
            .file("/Users/user/.ssh/id_ed25519", "")
            .folder("/Users/user/.dsh")
            .folder("/Users/user/Work/.git")
            .link("/Users/user/Zone/Out", "../Out");
    let environment =
        [("HOME", "/Users/user"), ("TMPDIR", "/var/folders/xy/T/")].map(|(name, value)| (name.into(), value.into()));
    let machine = Machine::new(Platform::MacOs, Box::new(disk), environment).unwrap();
    let computer = Computer { machine, workspace: "/Users/user/Work", areas: vec!["/users/user/zone".to_owned()] };
    computer.expect_writes(&[
        ("/USERS/user/ZONE/n.txt", "none"),
        ("/Users/user/Zone/OUT/n.txt", "outside"),
        ("/tmp/n.txt", "none"),
        ("/private/TMP/n.txt", "none"),
        ("/private/var/folders/xy/T/n.txt", "none"),
        ("/tmp/../etc/hosts", "outside system"),
        ("/Users/user/.DSH/settings.yaml", "outside protected"),
        ("/Users/user/.ZSHRC", "outside system"),
        (".GIT/Hooks/pre-commit", "system"),
    ]);
    computer.expect(
        Dialect::Bash,
        &[
            ("cat ~/.SSH/ID_ED25519", "secret"),
            ("cat /ETC/master.passwd", "secret"),
            ("RM -rf src", "destroy"),
            ("ln -s ~/Out link && echo x > LINK/n.txt", "outside"),
        ],
    );
}
