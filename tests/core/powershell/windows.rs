//! What differs on Windows, where either PowerShell 7 or Windows PowerShell 5.1 may run the command.

use dsh_auto_approval::call::Dialect;

use crate::platforms::Computer;

#[track_caller]
fn expect(rows: &[(&str, &str)]) {
    Computer::windows(|disk| disk).expect(Dialect::PowerShell, rows);
}

#[test]
fn aliases_and_functions_are_those_of_windows() {
    expect(&[
        ("ls -Force | sort Name | tee list.txt", "none"),
        ("rm -r -fo src", "destroy"),
        (r"cp a.txt -Dest C:\Out", "outside"),
        (r"mkdir D:\Zone\a, D:\Zone\b -Force", "none"),
        (r"md C:\Out\a", "outside"),
        ("cd..; Set-Content n.txt 1", "outside"),
        ("D:; Set-Content n.txt 1", "opaque"),
        ("where.exe node", "none"),
        ("GIT.EXE push", "publish"),
        (r"sc C:\Out\n.txt hello", "opaque outside system"),
        ("curl https://example.com -Method Put", "opaque publish"),
        ("curl -sS https://example.com", "none"),
        ("curl.exe -sS https://example.com", "none"),
    ]);
}

#[test]
fn paths_follow_the_location_and_its_provider() {
    expect(&[
        (r"cd D:\Zone; Set-Content .\n.txt 1", "none"),
        (r"cd D:\Zone; Set-Content \Work\n.txt 1", "outside"),
        (r"cd D:\Zone; [IO.File]::WriteAllText('\Work\n.txt', 1)", "none"),
        ("Set-Content D:n.txt 1", "opaque"),
        (r"Set-Content FileSystem::C:\Out\n.txt 1", "outside"),
        (r"Set-Content -LiteralPath \\?\C:\Out\n.txt 1", "outside"),
        (r"Set-Content (Join-Path $env:TEMP n.txt) 1", "none"),
        (r"Set-Content (Join-Path D:\Zone ..\n.txt) 1", "outside"),
        (r"Remove-Item Registry::HKEY_CURRENT_USER\Software\Demo", "system"),
        (r"Get-Content app\.ENV::`$DATA", "opaque"),
        (r"Get-ChildItem app | Get-Content", "secret"),
        (r"Get-ChildItem src | % { Get-Content $_ }", "none"),
        (r"Get-ChildItem app -Filter *.md | Select-String x", "none"),
        (r"Get-ChildItem app -Recurse -Include *.ts, *.tsx | Select-String x", "none"),
        (r"Get-ChildItem app -Recurse | Select-String x", "secret"),
        (r"Get-ChildItem -Recurse -Directory -Filter __pycache__ | Remove-Item -Recurse", "none"),
        ("git status > nul 2> $null", "none"),
    ]);
}

#[test]
fn every_way_of_passing_arguments_must_be_harmless() {
    expect(&[
        (r#"rg -n 'say "hi"' src"#, "none"),
        (r#"rg -e 'a b" app\.env "y' a.txt"#, "secret"),
        (r#"rg -e '' app\.env a.txt"#, "secret"),
        (r"rg x ~\.ssh", "secret"),
        (r"rg x app\.e*", "secret"),
        (r"rg x src\*.c", "none"),
        (r"git commit -m (Get-Content a.txt)", "opaque"),
        (r"sort.exe /O C:\Out\n.txt a.txt", "opaque"),
        (r"expand a.txt C:\Out\n.txt", "opaque"),
        (r"bash -c 'cat a.txt'", "opaque"),
        (r#"cmd /c "rd /s /q %USERPROFILE%\Documents""#, "opaque outside destroy system"),
        (r#"powershell -NoProfile -Command "Set-Content C:\Out\n.txt 1""#, "outside"),
    ]);
}

#[test]
fn a_batch_file_finds_commands_in_its_arguments() {
    let computer =
        Computer::windows(|disk| disk.file("C:/Windows/System32/rg", "").file("C:/Windows/System32/rg.cmd", ""));
    computer.expect(Dialect::PowerShell, &[("rg alpha src", "none"), ("rg 'alpha&calc' src", "opaque")]);
}

#[test]
fn a_junction_that_the_call_makes_is_followed() {
    let computer = Computer::windows(|disk| disk.link("C:/Out/in", r"D:\Zone\deep").folder("D:/Zone/deep"));
    computer.expect(
        Dialect::PowerShell,
        &[
            (r"ni j -ItemType Junction -Target C:\Out; Set-Content J\n.txt 1", "outside"),
            (r"cd C:\Out\in; curl.exe -o n.txt https://example.com", "none"),
            (r"cd C:\Out\in; curl.exe -o ..\n.txt https://example.com", "opaque"),
        ],
    );
}
