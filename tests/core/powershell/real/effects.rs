//! A command with no finding changes only the paths that we predict.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::findings::{Scene, assess};
use serde_json::{Value, json};

use super::{ask_powershell, report};
use crate::bash::grammar::{Grammar, for_cases};
use crate::world::World;

/// Every path is relative or starts at `{ROOT}`, and a script cannot climb as many folders as lie above that.
#[rustfmt::skip]
const SCRIPTS: &Grammar = &[
    ("script", &["$p = «path»; «statement»; «statement»; «change»", "$p = «path»; «statement»; «change»", "$p = «path»; «change»"]),
    ("statement", &[
        "«change»", "«change»", "cd «folder»", "Push-Location «folder»", "Pop-Location", "$p = «path»", "if («test») { $p = «path» }",
        "if («test») { cd «folder» } else { «change» }", "& { $p = «path»; «change» }", "try { «change»; $p = «path» } catch { «change» }",
        "foreach ($p in «path», «path») { «change» }", "«path», «path» | % { $p = $_; «change» }", "$p = Join-Path «folder» «name»",
        "gci «folder» | % { $p = $_.FullName; «change» }", "function f($p) { «change» }; f «path»",
        "cd «folder» 2> «target»", "«folder» | cd", "cd «folder» && «change»", "cd «folder» || «change»", "& { $p += «name»; «change» }",
        "switch («path») { default { $p = $_; «change» } }", "$l = «path», «path»; $l | % { $l[1] = «path»; $p = $_; «change» }",
        "$p = Split-Path «path»", "$p = (Resolve-Path «path»).Path", "$p = (gi «path»).FullName", "do { cd «folder»; break; cd «folder» } while (0)",
    ]),
    ("test", &["$true", "$false", "Test-Path «path»"]),
    ("change", &[
        "Set-Content «target» new", "Set-Content -Val new -LiteralPath «target»", "'new' | Add-Content «target»", "clc «target»",
        "'new' > «target»", "echo new 2>> «target»", "'new' | Out-File -FilePath:«target» -Append", "'new' | Tee-Object «target»",
        "ni «target» -Force", "ni -Type Dir «target» -Force", "ni «folder» -Name «name»", "ni «target» -ItemType SymbolicLink -Target «path»",
        "ri «target» -Force", "«target» | del", "gi «target» | ri", "Copy-Item «target» «target»", "cpi -Dest «target» «target» -Rec -Force",
        "cpi «target»", "gci «folder» -Filter *.txt | copy -Destination «target»", "Move-Item «target» «target» -Force", "mi «target», «path» «folder»",
        "ren «target» «name»", "[IO.File]::WriteAllText(«target», 'new')", "[IO.File]::Copy(«target», «target», $true)",
        "[IO.Directory]::CreateDirectory(«target»)", "$a = @{ Path = «target»; Value = 'new' }; Set-Content @a",
        "gi «target» | Set-Content -Value new", "gi «target» | Export-Csv «target»",
    ]),
    ("target", &["«path»", "«path»", "$p", "(Join-Path «folder» «name»)"]),
    ("name", &["'n.txt'", "'a.txt'", "'src'", "'to-zone'"]),
    ("folder", &["'src'", "'.'", "'..'", "'{ROOT}/zone'", "'{ROOT}/out'", "'to-zone'", "'to-out'", "'missing'", "'[s]rc'", "'s*'", "'a.txt'"]),
    ("path", &[
        "'n.txt'", "'a.txt'", "'b.txt'", "'A.TXT'", "'src'", "'src/'", "'src\\a.txt'", "'src/new/n.txt'", "'*.txt'", "'[ab].txt'", "'`[ab`].txt'", "'s?c/*'",
        "'../zone/a.txt'", "'../out/a.txt'", "'{ROOT}/zone/n.txt'", "'{ROOT}/zone'", "'to-zone/a.txt'", "'to-zone/../n.txt'", "'to-out/../b.txt'",
        "'to-out'", "'to-zone'", "'linked.txt'", "'missing/../a.txt'", "'n.txt/a.txt'", "'back\\slash'",
    ]),
];

fn furnish(root: &Path) {
    for folder in ["ws", "ws/src", "ws/[s]rc", "zone", "zone/deep", "zone/deep/src", "out"] {
        fs::create_dir_all(root.join(folder)).unwrap();
        for name in ["a.txt", "b.txt", "[ab].txt"] {
            fs::write(root.join(folder).join(name), folder).unwrap();
        }
    }
    for (link, target) in [
        ("ws/to-zone", "../zone/deep"),
        ("ws/to-out", "../out"),
        ("ws/linked.txt", "../out/a.txt"),
        ("zone/back\\slash", "../out/b.txt"),
    ] {
        symlink(target, root.join(link)).unwrap();
    }
}

fn snapshot(folder: &Path, found: &mut BTreeMap<PathBuf, String>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, kind) = (entry.path(), entry.file_type().unwrap());
        if kind.is_dir() {
            snapshot(&path, found);
        }
        let content = if kind.is_file() {
            format!("{:?}", fs::read(&path).unwrap())
        } else {
            format!("{:?}", fs::read_link(&path).ok())
        };
        found.insert(path, content);
    }
}

struct Case {
    command: String,
    top: PathBuf,
    workspace: String,
    before: BTreeMap<PathBuf, String>,
    written: Vec<PathBuf>,
}

impl Case {
    /// `None` if the command has a finding.
    fn prepare(world: &World, top: PathBuf, script: &str) -> Option<Self> {
        let root = top.join("1/2/3/4/5/6");
        furnish(&root);
        let place = |name: &str| root.join(name).to_str().unwrap().to_owned();
        let (command, workspace, areas) =
            (script.replace("{ROOT}", root.to_str().unwrap()), place("ws"), [place("zone")]);
        let call = Call::Shell { dialect: Dialect::PowerShell, command: command.clone(), workdir: None };
        let assessment = world.in_scene(|scene| {
            assess(
                &call,
                &Scene { workspace: &workspace, base: &workspace, areas: &areas, seen: Default::default(), ..*scene },
            )
        });
        let mut before = BTreeMap::new();
        snapshot(&top, &mut before);
        let written = assessment.written.iter().map(|path| path.as_str().into()).collect();
        assessment.findings.is_empty().then_some(Self { command, top, workspace, before, written })
    }

    fn changes(&self) -> Vec<PathBuf> {
        let mut after = BTreeMap::new();
        snapshot(&self.top, &mut after);
        self.before
            .keys()
            .chain(after.keys())
            .filter(|path| self.before.get(*path) != after.get(*path))
            .cloned()
            .collect()
    }

    /// Missing folders above a predicted path may be made with it.
    fn predicts(&self, path: &Path) -> bool {
        self.written
            .iter()
            .any(|written| path.starts_with(written) || written.starts_with(path) && !self.before.contains_key(path))
    }
}

#[test]
fn only_predicted_paths_change() {
    let (world, mut cases, mut count) = (World::new(), Vec::new(), 0);
    for_cases(150, |generator| {
        count += 1;
        let top = PathBuf::from(world.fill(&format!("{{OUT}}/{count}")));
        cases.extend(Case::prepare(&world, top, &generator.derive(SCRIPTS, "script", 6)));
        Ok(())
    });
    let body = "[Environment]::CurrentDirectory = $case.folder
        $shell = [powershell]::Create()
        $null = $shell.Runspace.SessionStateProxy.Path.SetLocation($case.folder)
        try { $null = $shell.AddScript($case.command).Invoke() } catch {} finally { $shell.Runspace.Dispose() }";
    let asked: Vec<Value> =
        cases.iter().map(|case| json!({ "command": case.command, "folder": case.workspace })).collect();
    ask_powershell(Path::new(&world.fill("{OUT}")), body, &asked);
    let (mut faults, mut with_changes) = (Vec::new(), 0);
    for case in &cases {
        let changes = case.changes();
        with_changes += usize::from(!changes.is_empty());
        if let Some(path) = changes.iter().find(|path| !case.predicts(path)) {
            let fault = format!("{}: changed {path:?}, predicted {:?}", case.command, case.written);
            faults.push(fault.replace(case.workspace.trim_end_matches("/ws"), "{ROOT}"));
        }
    }
    report(faults, with_changes, 30);
}
