//! Compares our reading with that of the `pwsh` on PATH. Each test starts it once, in a scratch folder.

mod effects;
mod metadata;
mod syntax;
mod words;

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;

/// Runs `body` with `$case` set to each case in turn, and returns what it gives for each.
fn ask_powershell(folder: &Path, body: &str, cases: &[Value]) -> Vec<Value> {
    let pwsh = env::split_paths(&env::var_os("PATH").unwrap()).map(|it| it.join("pwsh")).find(|it| it.is_file());
    let own = tempfile::tempdir().unwrap();
    let script = format!(
        "$env:PATH = \"$PWD/bin\"
        $answers = foreach ($case in Get-Content -Raw \"$PSScriptRoot/cases\" | ConvertFrom-Json -AsHashtable) {{
            ConvertTo-Json -Compress -Depth 9 -InputObject (& {{ {body} }})
        }}
        [IO.File]::WriteAllLines(\"$PSScriptRoot/answers\", [string[]]$answers)"
    );
    fs::write(own.path().join("ask.ps1"), script).unwrap();
    fs::write(own.path().join("cases"), serde_json::to_string(cases).unwrap()).unwrap();
    let output = Command::new(pwsh.expect("these tests need PowerShell 7 on PATH"))
        .args(["-NoProfile", "-NonInteractive", "-File"])
        .arg(own.path().join("ask.ps1"))
        .env_clear()
        .envs([("HOME", folder.join("home")), ("PATH", "/usr/bin:/bin".into()), ("XDG_CACHE_HOME", own.path().into())])
        .envs([("XDG_DATA_HOME", own.path()), ("XDG_CONFIG_HOME", own.path())])
        .envs([("POWERSHELL_TELEMETRY_OPTOUT", "1"), ("POWERSHELL_UPDATECHECK", "Off"), ("LANG", "C.UTF-8")])
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let answers = fs::read_to_string(own.path().join("answers")).unwrap_or_default();
    let answers: Vec<Value> = answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers.len(), cases.len(), "{}", String::from_utf8_lossy(&output.stderr));
    answers
}

/// Fails with the shortest faults, or if too few cases were compared for the test to mean anything.
#[track_caller]
fn report(mut faults: Vec<String>, compared: usize, at_least: usize) {
    faults.sort_by_key(String::len);
    let shortest = faults[..faults.len().min(15)].join("\n");
    assert!(faults.is_empty(), "{} of {compared} wrong:\n{shortest}", faults.len());
    assert!(compared >= at_least, "only {compared} cases were compared");
    println!("{compared} cases compared");
}
