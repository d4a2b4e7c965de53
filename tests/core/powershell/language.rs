//! One-line cases for the language, judged on this machine's disk.

use dsh_auto_approval::call::Dialect;

use super::expect;
use crate::world::World;

#[test]
fn everyday_reading_has_no_finding() {
    expect(&[
        ("Get-Content a.txt | Select-Object -Skip 120 -First 80", "none"),
        ("$i = 1; Get-Content a.txt | ForEach-Object { '{0,4}: {1}' -f $i, $_; $i++ }", "none"),
        ("$p = 'a.txt'; $l = Get-Content $p; for ($i = 10; $i -lt 40; $i++) { \"$($i + 1): $($l[$i])\" }", "none"),
        ("gci | % { $t = Join-Path $_.FullName main.c; if (Test-Path $t) { gc $t } }", "none"),
        ("@([pscustomobject]@{ P = 'a.txt' }, [pscustomobject]@{ P = 'b.txt' }) | % { gc $_.P }", "none"),
        (
            "$h = @{}; $l = New-Object Collections.ArrayList; foreach ($f in gci) { $h[$f.Name] = $f; [void]$l.Add($f) }",
            "none",
        ),
        ("$matches = Select-String a a.txt; $matches.Count", "none"),
        ("$lines = Get-Content a.txt; $lines[10..40] -join \"`n\"", "none"),
        (
            "foreach ($f in @('a.txt', 'b.txt')) { Write-Host \"== $f ==\"; if (Test-Path $f) { Get-Content $f } }",
            "none",
        ),
        (
            "$files = @(\n  'a.txt'\n  'src/main.c'\n)\nforeach ($f in $files) { Get-Content -LiteralPath $f -TotalCount 5 }",
            "none",
        ),
        (
            "Get-ChildItem src -Recurse -Filter *.c | % { \"$($_.FullName): $((Get-Content $_.FullName).Count)\" }",
            "none",
        ),
        (
            "gci -Recurse | ? { $_.FullName -notmatch '\\\\(bin|obj)\\\\' } | % { $_.FullName.Replace($PWD.Path, '') }",
            "none",
        ),
        ("sls -Path a.txt a | % { \"$($_.LineNumber): $($_.Line.Trim().Replace('a', 'b'))\" }", "none"),
        ("git ls-files | % { ($_ -split '/')[0] } | group | Sort-Object Count -Descending | ft -AutoSize", "none"),
        (
            "$ErrorActionPreference = 'Stop'; try { Get-Content c.txt } catch { $_.Exception.Message } finally { 'end' }",
            "none",
        ),
        ("$h = @{}; Get-Content a.txt | % { if (-not $h.ContainsKey($_)) { $h[$_] = 0 }; $h[$_]++ }; $h.Keys", "none"),
        ("$r = @(); foreach ($f in gci) { $r += [pscustomobject]@{ N = $f.Name; L = $f.Length } }; $r | ft", "none"),
        ("$j = Get-Content a.txt -Raw | ConvertFrom-Json; $j.scripts.PSObject.Properties.Name", "none"),
        ("function Show($p, $n = 5) { Get-Content $p | select -First $n }; Show a.txt; Show -p b.txt -n 2", "none"),
        ("switch -Regex (Get-Content a.txt) { '^a' { 'A' } default { $_ } }", "none"),
        ("git status; if ($LASTEXITCODE -ne 0) { exit 1 } else { git log -1 }", "none"),
        ("git status 2>&1 | Select-String main && git diff --stat || echo failed", "none"),
        ("$x = $env:CI ?? 'no'; $y = $x -eq 'no' ? 1 : 2 # Remove-Item -Recurse src", "none"),
        ("<# Remove-Item -Recurse src #> Get-ChildItem Env: | Sort-Object Name", "none"),
        ("@'\nRemove-Item -Recurse src; $(git push)\n'@ | Set-Content notes.md", "none"),
        ("$c = Get-Content a.txt -Raw; $c = $c.Replace('a', 'b') -replace 'c', 'd'; Set-Content a.txt $c", "none"),
        ("git commit -m \"First line`n`nIt’s the second\"", "none"),
    ]);
}

#[test]
fn commands_are_found_wherever_they_hide() {
    expect(&[
        ("\"a $(Set-Content {OUT}/x 1) b\"", "outside"),
        ("@\"\n$(Set-Content {OUT}/x 1)\n\"@", "outside"),
        ("echo a$(Set-Content {OUT}/x 1)", "outside"),
        ("@{ (Set-Content {OUT}/x 1) = 2 }", "outside"),
        ("$a[(Set-Content {OUT}/x 1)] = 2", "outside"),
        ("$a[(Set-Content {OUT}/x 1)]++", "outside"),
        ("'a'.$(Set-Content {OUT}/x 1)", "outside"),
        ("function f($a = (Set-Content {OUT}/x 1)) {}; f", "outside"),
        ("switch (1) { { Set-Content {OUT}/x 1 } {} }", "outside"),
        ("(1, 2).ForEach({ Set-Content {OUT}/x 1 })", "outside"),
        ("(1, 2).Where{ Set-Content {OUT}/x 1 }", "outside"),
        ("1 | % -Begin { Set-Content {OUT}/x 1 } -Process {}", "outside"),
        ("& { Set-Content {OUT}/x 1 }", "outside"),
        ("echo ‘a’; Set-Content {OUT}/x 1; echo ’b‘", "outside"),
        ("echo \"a”; Set-Content {OUT}/x 1; echo “b\"", "outside"),
        ("echo a # b\rSet-Content {OUT}/x 1", "outside"),
        ("echo a#b; Set-Content {OUT}/x 1", "outside"),
        ("echo \"a\\\"; Set-Content {OUT}/x 1; \"\\\"", "outside"),
        ("Se`T-Con'tent' {OUT}/x 1", "outside"),
        ("& ('Set-' + 'Content') {OUT}/x 1", "outside"),
        ("Microsoft.PowerShell.Management\\Set-Content {OUT}/x 1", "outside"),
        ("content ~/.ssh/id_ed25519", "opaque secret"),
        ("Get-Content -LiteralPath {HOME}/.ss?/id_*", "secret"),
        ("echo a *>> {OUT}/x", "outside"),
        ("1 >{OUT}/x", "outside"),
        ("$s = { Set-Content {OUT}/x 1 }; & $s", "opaque outside"),
        ("'a' -replace 'a', { Set-Content {OUT}/x 1 }", "opaque outside"),
        ("function Out-Default { Set-Content {OUT}/x 1 }", "opaque outside"),
        ("function git { Set-Content {OUT}/x 1 }; git status", "outside"),
        ("if ($a) { function git {} }; git push", "publish"),
        ("function rd {}; rd -Recurse src", "opaque destroy"),
    ]);
}

#[test]
fn variables_hold_only_what_they_surely_hold() {
    expect(&[
        ("$p = '{OUT}/x'; $P = 'n.txt'; Set-Content $p 1", "none"),
        ("$p = '{OUT}/x'; if ($a) { $p = 'n.txt' }; Set-Content $p 1", "outside"),
        ("$p = '{OUT}/x'; $false -and ($p = 'n.txt'); Set-Content $p 1", "outside"),
        ("$p = '{OUT}/x'; & { $p = 'n.txt' }; Set-Content $p 1", "outside"),
        ("$p = 'n.txt'; try { $p = '{OUT}/x'; throw; $p = 'n.txt' } catch { Set-Content $p 1 }", "outside"),
        ("$p = 'n.txt'; while ($true) { Set-Content $p 1; $p = '{OUT}/x' }", "outside"),
        ("$p = 'n.txt'; 1, 2 | % { Set-Content $p 1 } | % { $p = '{OUT}/x' }", "outside"),
        ("1 | % { $p = 'n.txt'; 1; Set-Content $p 1 } | % { $p = '{OUT}/x' }", "opaque"),
        ("$p = 'n.txt'; & { $p = 'a'; $script:p = '{OUT}/x'; $p = 'b' }; Set-Content $p 1", "opaque"),
        ("$p = 'n.txt'; echo {OUT}/x -OutVariable p; Set-Content $p 1", "opaque"),
        ("$a = 'n.txt', 'm.txt'; $b = $a; $b[0] = '{OUT}/x'; Set-Content $a 1", "opaque"),
        ("$a = 'n.txt', 'm.txt'; foreach ($p in $a) { $a[1] = '{OUT}/x'; Set-Content $p 1 }", "opaque"),
        ("[int]$p = 1; $p = '010'; Set-Content $p 1", "opaque"),
        ("$home = '{ZONE}'; Set-Content \"$home/n.txt\" 1", "outside"),
        ("$pwd = '{OUT}'; Set-Content \"$pwd/n.txt\" 1", "opaque"),
        ("$a = 'n.txt', 'm.txt'; $b = $a -as [array]; $b[0] = '{OUT}/x'; Set-Content $a 1", "opaque"),
        ("gci (gi dist/missing) -Recurse | Remove-Item -Recurse", "outside destroy"),
        ("make; gci -Recurse | Select-String alpha", "opaque"),
        ("Set-Content \"$nothing/n.txt\" 1", "opaque"),
        ("$env:DEST = '{OUT}'; Set-Content $env:DEST/x 1", "outside"),
        ("$a = @{ Path = '{OUT}/x'; Value = (Get-Date) }; Set-Content @a", "outside"),
        ("$a = @{ Path = 'a.txt' }; $a.Recurse = $true; Remove-Item @a", "opaque destroy"),
        ("$PSDefaultParameterValues['*:OutFile'] = '{OUT}/x'", "opaque"),
        ("$env:GIT_SSH_COMMAND = 'x'; git status", "opaque"),
        ("Get-Content $env:DSH_HOME/.credentials.yaml", "secret"),
        ("$env:PATH =  '{WS}'; Get-Content a.txt", "opaque"),
        ("${function:git} = 'x'", "opaque"),
    ]);
}

#[test]
fn objects_cannot_be_turned_against_the_disk() {
    expect(&[
        ("(Get-Item a.txt).Replace('{OUT}/a.txt', $null)", "opaque"),
        ("$l = Get-Content a.txt; $l[0] = Get-Item b.txt; $l[0].Replace('x', 'y')", "opaque"),
        ("(Get-Item a.txt).IsReadOnly = $true", "opaque"),
        ("$l = [Collections.ArrayList]::new(); $l.Add((gi a.txt)); $l | % { $_.IsReadOnly = $true }", "opaque"),
        ("$l = gc a.txt; $l | % { $l[1] = gi b.txt; $_.IsReadOnly = $true }", "opaque"),
        ("$h = @{}; gci | % { $h[$_.Name] = $_ }; $h['a.txt'].IsReadOnly = $true", "opaque"),
        ("((Get-Service a), (Get-Service b)).Stop()", "opaque"),
        ("function Import-LocalizedData { git push }; Compress-Archive src s.zip", "opaque"),
        ("(Get-Item a.txt).CopyTo('{OUT}/x')", "opaque outside"),
        ("(Get-ChildItem).ForEach('Delete')", "opaque"),
        ("(Get-Content a.txt)[0].PSProvider.Module.SessionState.InvokeProvider.Item.Remove('src', $true)", "opaque"),
        ("$ExecutionContext.InvokeCommand", "opaque"),
        ("[IO.StreamWriter]'{OUT}/x'", "opaque"),
        ("'{OUT}/x' -as 'IO.StreamWriter'", "opaque"),
        ("$t = [IO.File]; $t::Delete('a.txt')", "opaque"),
        ("[pscustomobject]@{ Destination = '{OUT}' } | Copy-Item a.txt", "opaque"),
        ("[IO.File]::ReadAllText(\"$HOME/.ssh/id_ed25519\")", "secret"),
    ]);
}

#[test]
fn programs_get_the_words_that_powershell_passes() {
    expect(&[
        ("cat ~/.ssh/id_ed25519", "secret"),
        ("cat '~/.ssh/id_ed25519x'", "secret"),
        ("$k = '~/.ss?/*'; cat $k", "opaque secret"),
        ("rm *.txt", "destroy"),
        ("rm 'a.txt'{OUT}/a.txt", "outside"),
        ("$a = '-rf', 'src'; rm @a", "destroy"),
        ("touch -- -a:{OUT}/x", "opaque"),
        ("cd {OUT}; touch x", "outside"),
        ("'git push' | bash", "opaque publish"),
        ("& 'git' push", "publish"),
        ("$n = '{OUT}/x'; touch $n=/../../ws/x", "outside"),
        (". ./build.ps1", "opaque"),
    ]);
}

#[test]
fn syntax_that_is_not_read_always_asks() {
    let refused = [
        "Get-ChildItem –Recurse",
        "Remove-Item\u{a0}-Recurse src",
        "#requires -Modules ./x.psm1",
        "using module ./x.psm1",
        "class A { A() { git push } }",
        "trap { git push }",
        "git --% push",
        "git push &",
        "echo \"$(echo \")\")\"",
        "echo 'a",
        "Get-C$a a.txt",
        "touch ]a",
        "touch :a$b",
        "cat < a.txt",
        "echo a\0",
    ];
    expect(&refused.map(|command| (command, "protected")));
}

#[test]
fn dots_are_dropped_before_links_are_followed() {
    let world = World::furnished();
    world.folder("{ZONE}/deep/er").link("{OUT}/in", "{ZONE}/deep/er").link("{ZONE}/out", "{OUT}");
    world.expect(
        Dialect::PowerShell,
        &[
            ("Set-Content {OUT}/in/x 1", "none"),
            ("Copy-Item a.txt {OUT}/i*", "outside"),
            ("~:", "opaque"),
            ("New-Item {ZONE}/[o]ut -Name new.txt", "outside"),
            ("gci {ZONE} | % { Remove-Item (Join-Path $_.FullName a.txt) }", "outside destroy"),
            ("Add-Content '{ZONE}/`[o`]ut/a.txt' 1", "outside"),
            ("Set-Content {OUT}/in/../x 1", "outside"),
            ("cd {OUT}/in; Set-Content ../x 1", "outside"),
            ("cd {OUT}/in; touch ../x", "none"),
            ("[IO.File]::WriteAllText('{OUT}/in/../x', 1)", "outside"),
            ("Add-Content {ZONE}\\OU?\\a.txt 1", "outside"),
            ("'x' >> {ZONE}/[o]ut/a.txt", "outside"),
        ],
    );
}

#[test]
fn a_program_on_path_can_take_the_place_of_a_cmdlet() {
    let mut world = World::furnished();
    world.variable("PATH", "{WS}/bin:/usr/bin").file("{WS}/bin/Get-Content", "#!/bin/sh\n");
    world.expect(Dialect::PowerShell, &[("Get-Content a.txt", "opaque"), ("gc a.txt", "opaque"), ("Get-Date", "none")]);
}

#[test]
fn a_variable_may_not_hold_what_was_last_assigned() {
    expect(&[
        ("$p = 'src'; & { $p += '{OUT}/x'; Set-Content $p 1 }", "outside"),
        ("cd {OUT}; cd {WS} 2> {WS}/missing/log; Set-Content x 1", "outside"),
        ("[IO.Directory]::CreateDirectory((Resolve-Path *.txt).Path)", "opaque"),
        ("$p = '{ZONE}', 'x' | % { $_ }; [IO.File]::WriteAllText($p, 1)", "opaque"),
        ("$p = 'src'; $p += '{OUT}/x'; Set-Content $p 1", "none"),
        ("$DebugPreference = 'a/b'; Set-Content \"$DebugPreference/../../x\" 1", "opaque"),
        ("$b = 'x'; function f($a = $b, $b) { Set-Content $a 1 }; f -b {OUT}/x", "opaque"),
        ("$l = 'x', 'y'; Set-Content $l ($l[0] = '{OUT}/x')", "opaque"),
        ("$l = 'x', 'y'; Set-Content $l[$($l[0] = '{OUT}/x'; 0)] 1", "opaque"),
        ("$l = 'x', 'y'; function f { , $l; $l[0] = '{OUT}/x' }; $m = f; Set-Content $m 1", "opaque"),
        ("$l = 'x', 'y'; $l | ? { $l[1] = '{OUT}/x'; $true } | Remove-Item", "opaque destroy"),
    ]);
}
