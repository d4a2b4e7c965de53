//! The words that we predict are the words that the program gets.

use std::path::Path;

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::findings::{Assessment, Kind};
use dsh_auto_approval::shell::Word;
use serde_json::{Value, json};

use super::{ask_powershell, report};
use crate::bash::grammar::{Generator, Grammar, for_cases};
use crate::platforms::Computer;
use crate::world::World;

const PRELUDE: &str = r#"$v = 'x y'; $w = 'k'; $e = ''; $n = 7; $l = 'p', 'q r'; $q = 'say "a b" \'; $g = '*.txt'; "#;

/// None of these can spell a redirect or the name of a command.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    " ", " ", " ", " ", "a", "b", "é", "1", "0", "1kb", "0x1", "e", "-", "-", "--", "-a", ":", "=", ".", "..", ",", "/", "\\", "'", "'",
    "\"", "\"", "''", "\"\"", "‘", "”", "`", "`n", "`\n", "$", "$v", "$w", "$e", "$n", "$l", "$q", "${w}", "$null", "$true", "$(", "(", ")",
    "[", "]", "[0]", "@", "@l", "#", "<#", "+", "!", "%", "{", "}", "\t", "_",
];
const WILDCARDS: &[&str] = &["*", "?", "*.txt", "~", "$g", "src/", "./", "[ab]", ".txt"];

#[rustfmt::skip]
const VALUES: &Grammar = &[
    ("arguments", &["«value»", "«value» «arguments»", "-a:«value» «arguments»", "--a=«text» «arguments»"]),
    ("value", &[
        "«text»", "(«text» + «value»)", "$(«value»)", "@(«text», «text»)", "(«text», «text»)[1]", "\"a$(«single»)b\"",
        "(@{k = «text»}).k", "(Join-Path «path» «path»)", "(Join-Path «path» «path» «path»)", "(Split-Path «path»)",
        "(Split-Path -Leaf «path»)", "([IO.Path]::Combine(«path», «path»))", "«text».Replace(«text», «text»)", "([string]«text»)",
        "(Resolve-Path «path»).Path", "$PWD.Path", "\"$PWD/$HOME\"", "$env:HOME", "$(«text»; «text»)", "(«text» + $n + $l[0])",
        "(@() + «text» + $l)", "$(if ($n) { «text» })", "(,«text»)", "@($null)", "($null + «text»)",
        "(«text» + «number»)", "«number»", "\"$(«number»)\"", "([int]«number»)", "([string[]](«text», «text»))", "([array](«text», «number»))",
        "([pscustomobject]@{k = «text»}).K", "([ordered]@{k = «text»; count = «text»}).Count", "@{k = «text»}['K']", "(«text», «text»)[«number»]",
        "(«text» + «text», «text»)", "(«text» + «text» * 2)", "«text».ToString()", "(«path» | Split-Path -Leaf)", "(Convert-Path «path»)",
        "(Join-Path «path» «text»)", "(Join-Path -ChildPath «path» «path», «path»)", "(«text», («text», «text»))", "$(«value»; $null; «value»)",
    ]),
    ("number", &["1", "0", "-1", "01", "1.0", "1e1", "0x1", "1kb", "+1", "-0", "$true", "2147483648"]),
    ("single", &["'a'", "$v", "$e", "$n", "$null", "'a b'"]),
    ("text", &[
        "'a'", "''", "'a b'", "'it''s'", "\"$w.x\"", "\"`\"$v`\"\"", "'a\\'", "'a b\\'", "'\\\"a b'", "$v", "$q", "$e", "\"${w}:`t\"",
        "@'\n a\n'b\n\n'@", "@\"\r\n$w \"`$\r\n\"@", "@'\n'@",
    ]),
    ("path", &["'a'", "'src'", "'src/'", "'src\\main.c'", "'/a/b'", "'\\a'", "'.'", "'../a'", "'a/./b/'", "'/'", "'a/..'", "'./a'", "'a b/*'", "''"]),
];

/// Statements that change `$v` and `$l`, in and out of scopes.
#[rustfmt::skip]
const SCOPES: &Grammar = &[
    ("script", &["«list»; «show»", "«list»; «show»", "«step»; «shown»", "«shown»"]),
    ("show", &["argv $v", "argv $v", "argv $l", "argv «value»", "argv $l «value»", "argv «variable»"]),
    ("shown", &[
        "& { «list»; «show» }", ". { «list»; «show» }", "function f { «list»; «show» }; f «value»", "1 | % { «list»; «show» }",
        "function f(«parameters») { «show» }; f «given»", "& { param(«parameters») «step»; «show» } «given»",
        "function f { «show» }; & { «list»; f }", "foreach ($v in «value») { «step»; «show» }", "switch («value») { default { «step»; argv $_ $v } }",
        "«value» | % { «step»; argv $_ }", "function f { «step»; «value» }; argv (f)", "function f($v) { argv $args }; f «given»",
    ]),
    ("list", &["«step»", "«step»", "«step»; «list»", "«block»", "«block»; «step»"]),
    ("block", &[
        "& { «step» }", ". { «list» }", "function g { «list» }; g", "function g { «list» }; . g", "1, 2 | % { «list» }", "$null = (1, 2).ForEach({ «list» })",
        "try { «step»; throw 'x'; «step» } catch { «step» } finally { «step» }", "do { «step»; break; «step» } while ($true)",
        "for ($i = 0; $i -lt 2; $i++) { «list» }", "if («value») { «list» } else { «step» }", "$null = $false -and («step»)", "$null = \"$(«step»)\"",
        "foreach («variable» in «value») { «step» }",
    ]),
    ("step", &[
        "«variable» = «value»", "«variable» = «value»", "«variable» += «value»", "«variable» += «value»", "«type»$v = «value»", "«type»$l = «value»",
        "$v = $l = «value»", "$v, $l = «value»", "$l[0] = «value»", "$w = $l; $w[0] = «value»", "«variable» ??= «value»", "$v *= 2", "$global:v = «value»",
        "$w = @{ k = «value» }; $v = $w.k", "«type»$v += «value»", "[array]::Reverse($l)", "$null = echo «value» -OutVariable v",
    ]),
    ("variable", &["$v", "$v", "$v", "$l", "$l", "$V", "${v}", "$script:v", "$local:v", "$private:v", "$variable:v", "$env:v", "$ErrorView", "$DebugPreference"]),
    ("type", &["[string]", "[int]", "[string[]]", "[array]", "[bool]", "[char]", "[object]"]),
    ("parameters", &["$v", "$v, $l", "$v = $l, $l", "$v = 'd', $l = $v", "«type»$v", "«type»$v = «value», $l", "[switch]$l, $v"]),
    ("given", &["", "«value»", "«value» «value»", "-l «value»", "-v:«value» «value»", "@l", "-- -v", "-x «value»", "07", "a,b"]),
    ("value", &[
        "'a'", "'b'", "'07'", "2", "$null", "''", "$true", "$v", "$l", "('c', 'd')", "@()", "@('e')", "\"$v/f\"", "($v + «value»)", "($l + «value»)",
        "$l[1]", "(«type»«value»)", "$(«value»)", "@(«value»)", "(,«value»)", "($v = 'g')", "(1 / 0)", "($l[0] = 'h')",
        "$l[$($l[0] = 'i'; 0)]", "($l, «value»)[0]",
    ]),
];

fn fits(predicted: &[Word], real: &[&str]) -> bool {
    match (predicted, real) {
        ([], _) => real.is_empty(),
        ([Word::Many | Word::Under { .. }, rest @ ..], _) => (0..=real.len()).any(|count| fits(rest, &real[count..])),
        ([Word::One { prefix }, rest @ ..], [word, others @ ..]) => word.starts_with(prefix) && fits(rest, others),
        ([known, rest @ ..], [word, others @ ..]) => known.text() == Some(word) && fits(rest, others),
        (_, []) => false,
    }
}

/// The lists of words that we say `argv` may get. Empty if the text is refused, or starts anything else.
fn predictions(assessment: &Assessment) -> Vec<Vec<Word>> {
    let is_argv = |name: &Word| name.text() == Some("argv");
    let is_scope =
        |name: &Word| matches!(name.text(), Some("&" | "f" | "g" | "%" | "ForEach-Object" | "echo" | "Write-Output"));
    let is_harmless = |name: &Word| is_argv(name) || is_scope(name) || name.prefix().ends_with("-Path");
    let is_refused = assessment.kinds().contains(&Kind::Protected)
        || !assessment.steps.iter().all(|step| is_harmless(&step.words[0]));
    let steps = assessment.steps.iter().filter(|step| !is_refused && is_argv(&step.words[0]));
    steps.map(|step| step.arguments().to_vec()).collect()
}

fn compare(
    passing: &str,
    mut generate: impl FnMut(&mut Generator) -> String,
    assess: impl Fn(&World, &str) -> Assessment,
) {
    let world = World::new();
    for file in ["a.txt", "B.txt", "c d.txt", ".h.txt", "src/main.c", "src/.m.c"] {
        world.file(&format!("{{WS}}/{file}"), "");
    }
    world.file("{WS}/../bin/argv", "#!/bin/sh\nfor word; do printf '%s\\0' \"$word\"; done > {OUT}/words\n");
    let mut cases = Vec::new();
    for_cases(300, |generator| {
        let command = format!("{PRELUDE}{}", generate(generator));
        let predicted = predictions(&assess(&world, &command));
        cases.extend((!predicted.is_empty()).then_some((command, predicted)));
        Ok(())
    });
    // A module gives each case a script scope of its own.
    let body = world.fill(&format!(
        "$global:PSNativeCommandArgumentPassing = '{passing}'; Set-Location {{WS}}; [IO.File]::Delete('{{OUT}}/words')
        try {{ $null = New-Module ([scriptblock]::Create($case)) -Function @() 2>&1 }} catch {{}}
        $env:v = $null; Remove-Variable v -Scope Global -ErrorAction Ignore
        if (Test-Path {{OUT}}/words) {{ [IO.File]::ReadAllText('{{OUT}}/words') }}"
    ));
    let commands: Vec<Value> = cases.iter().map(|(command, _)| json!(command)).collect();
    let answers = ask_powershell(Path::new(&world.fill("{WS}")).parent().unwrap(), &body, &commands);
    let (mut faults, mut exact) = (Vec::new(), 0);
    for ((command, predicted), real) in cases.iter().zip(&answers) {
        let Some(real) = real.as_str().map(|words| words.split_terminator('\0').collect::<Vec<_>>()) else { continue };
        exact += usize::from(predicted.iter().flatten().all(|word| word.text().is_some()));
        if !predicted.iter().any(|words| fits(words, &real)) {
            faults.push(format!("{:?}: got {real:?}, predicted {predicted:?}", command.trim_start_matches(PRELUDE)));
        }
    }
    report(faults, exact, 80);
}

fn on_unix(world: &World, command: &str) -> Assessment {
    world.assess(Dialect::PowerShell, command)
}

#[test]
fn a_start_that_powershell_may_respell_is_not_taken_as_known() {
    for command in [r"argv ~/a\b/", "argv .:$unknown*"] {
        let assessment = on_unix(&World::new(), command);
        assert_eq!(assessment.steps[0].arguments()[0].prefix(), "", "{command}");
    }
}

#[test]
fn random_text() {
    let fragments = [FRAGMENTS, WILDCARDS].concat();
    compare("Standard", |generator| format!("argv {}", generator.soup(&fragments, 6)), on_unix);
}

#[test]
fn computed_values() {
    compare("Standard", |generator| format!("argv {}", generator.derive(VALUES, "arguments", 4)), on_unix);
}

#[test]
fn variables_in_scopes() {
    compare("Standard", |generator| generator.derive(SCOPES, "script", 5), on_unix);
}

/// PowerShell 7 can still pass arguments as 5.1 does, and .NET then splits them by the rules of Windows.
#[test]
fn the_older_way_of_passing_arguments() {
    let computer = Computer::windows(|disk| disk);
    let on_windows = |_: &World, command: &str| {
        computer.assess(&Call::Shell { dialect: Dialect::PowerShell, command: command.to_owned(), workdir: None })
    };
    let quoted = ["a", " ", "\"", "\\", "\\\"", "' '", "''"];
    compare("Legacy", |generator| format!("argv '{}' b", generator.soup(&quoted, 8)), on_windows);
}
