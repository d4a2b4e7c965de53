//! sed, awk, find and xargs, beyond the examples in their table.

use std::process::Command;

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::findings::{Scene, assess};
use dsh_auto_approval::paths::Platform;

use super::grammar::for_cases;
use crate::mismatch::mismatch;
use crate::world::World;

fn expect_programs(program: &str, rows: &[(&str, &str)]) {
    let commands: Vec<_> =
        rows.iter().map(|(text, findings)| (format!("{program} '{text}' a.txt"), *findings)).collect();
    World::furnished()
        .expect_bash(&commands.iter().map(|(command, findings)| (command.as_str(), *findings)).collect::<Vec<_>>());
}

#[test]
fn sed_scripts() {
    expect_programs(
        "sed",
        &[
            ("1,20p;$=;0~2d;/a/I,+3!{n;p};5q", "none"),
            (r"s/[^/]*\/w x/e/2g;y/ew/we/;\,w x,d", "none"),
            (":a;N;$!ba;s/\\n/ /g", "none"),
            ("1a text; w {OUT}/x", "none"),
            ("1i\\\nw {OUT}/x", "none"),
            ("# w {OUT}/x", "none"),
            ("w /dev/stdout", "none"),
            ("1a text\nw {OUT}/x", "outside"),
            ("1a text\\\\\nw {OUT}/x", "outside"),
            ("s/a/b/ i;W {OUT}/x", "outside"),
            ("s/a/b/gw {OUT}/x", "outside"),
            ("b end;w {OUT}/x", "outside"),
            ("1r {HOME}/.ssh/id_ed25519", "secret"),
            ("s/a/date/e", "opaque"),
            ("1e touch {OUT}/x", "opaque outside"),
            (":a;a\\\nw x", "opaque"),
            ("s/a/b", "opaque"),
        ],
    );
}

#[test]
fn awk_programs() {
    expect_programs(
        "awk",
        &[
            ("$1 > 2 || /a|b/ { n += $2 / 3; print ($1 > 2), \"a > b | system\" } END { if (n > 1) print n }", "none"),
            ("{ print $1\n n = $1 > 2 } # system", "none"),
            ("{ getline; print > \"/dev/stderr\" }", "none"),
            ("{ printf(\"%s\", $1) >> \"{OUT}/x\" }", "outside"),
            ("{ print $1,\n $2 > \"{OUT}/x\" }", "outside"),
            ("{ n = 4 / 2; print > \"{OUT}/x\"; n = 4 / 2 }", "outside"),
            ("/\"/ { print > \"{OUT}/x\" } /\"/", "outside"),
            ("BEGIN { while ((getline line < \"{HOME}/.ssh/id_ed25519\") > 0) print line }", "secret"),
            ("{ print > $1 }", "opaque"),
            ("{ print > \"a\" $1 }", "opaque"),
            ("{ print | \"touch {OUT}/x\" }", "opaque outside"),
            ("{ \"date\" | getline now }", "opaque"),
            ("{ system(\"rm -rf \" $1) }", "opaque destroy"),
            ("BEGIN { ARGV[1] = \"b.txt\" } 1", "opaque"),
            ("{ f = \"sys\" \"tem\"; @f(\"date\") }", "opaque"),
            ("{ n++ /a/ 2 }", "opaque"),
        ],
    );
}

#[test]
fn find_and_xargs_hand_on_what_they_find() {
    World::furnished().expect_bash(&[
        ("find . -name -delete", "none"),
        ("find . -name *.txt", "none"),
        ("find src -exec echo -delete \\;", "none"),
        ("find src -exec echo + \\; -delete", "destroy"),
        ("find src -exec echo {} + -delete", "destroy"),
        ("find src -exec echo \"$(cat a.txt)\" \\;", "opaque"),
        ("find \"$(cat a.txt)\"", "opaque"),
        ("find src -exec sh -c 'wc -l \"$1\"' sh {} \\;", "none"),
        ("find src -execdir touch x \\;", "opaque"),
        ("find src -exec sh -c 'rm -r {}' \\;", "opaque destroy"),
        ("find src -printf '%f\\0' | xargs -0 cat", "opaque"),
        ("find src -print0 | xargs -0 -I{} wc -l {}", "none"),
        ("find src -print0 2>&1 | xargs -0 wc -l", "opaque"),
        ("rm $(find src)", "opaque destroy"),
    ]);
}

#[test]
fn find_takes_only_the_names_that_it_must_match() {
    World::furnished().file("{WS}/.env", "placeholder").expect_bash(&[
        ("find . -type f -exec grep a {} +", "secret"),
        ("find . -name '*.c' -exec grep a {} +", "none"),
        (r"find . -path ./x -prune -o \( -name '*.c' -o -name '*.h' \) -print0 | xargs -0 grep a", "none"),
        ("find . -name '*nv' -exec grep a {} +", "secret"),
        ("find . ! -name '*.c' -exec grep a {} +", "secret"),
        ("find . -name '*.c' -o -exec grep a {} +", "secret"),
        ("find . -print0 -name '*.c' | xargs -0 grep a", "secret"),
        ("find . -type f -o -name '*.c' | xargs grep a", "opaque secret"),
        (r"find . \( -name '*.c' -o -type f \) -exec grep a {} +", "secret"),
        ("find src -name '*.pem' -exec cat {} +", "secret"),
        ("find ~ -name '*.json' -exec cat {} +", "secret"),
        ("find . -name '*.pyc' -delete", "none"),
        ("find . -type d -name __pycache__ -exec rm -rf {} +", "none"),
        ("find src -delete -name '*.pyc'", "destroy"),
        ("find src -name '*.pyc' -o -delete", "destroy"),
        ("find src -not -name '*.pyc' -delete", "destroy"),
        ("find {OUT} -name '*.pyc' -delete", "outside destroy"),
    ]);
}

#[test]
fn macos_has_bsd_sed_and_an_old_bash() {
    let world = World::furnished();
    let mut machine = world.machine();
    machine.platform = Platform::MacOs;
    for (command, findings) in [
        ("sed -i '' '/alpha/d' a.txt", "none"),
        ("sed -i .bak -e 's/a/b/' a.txt", "none"),
        ("sed -i '' 's/a/b/' {OUT}/a.txt", "outside"),
        ("sed -i p 'w {OUT}/x' a.txt", "outside"),
        ("sed 'w x' -e p", "opaque"),
        ("echo \"$(cat <<'E'\nfix(a): b\nE\n)\"", "none"),
        ("echo \"$(cat <<'E'\n) `date`\nE\n)\"", "opaque"),
    ] {
        let call = Call::Shell { dialect: Dialect::Bash, command: world.fill(command), workdir: None };
        let assessment =
            world.in_scene(|scene| assess(&call, &Scene { machine: &machine, seen: Default::default(), ..*scene }));
        assert_eq!(mismatch(command, &assessment, findings), None);
    }
}

/// With `--sandbox`, GNU's sed and awk refuse to name a file or run a command, and say so.
fn agrees_with_sandbox(program: &str, frame: &str, fragments: &[&str]) {
    let world = World::new();
    world.file("{WS}/input", "x\n");
    let mut valid = 0;
    for_cases(1_500, |generator| {
        let text = frame.replace('@', &generator.soup(fragments, 6));
        let assessment = world.assess(Dialect::Bash, &format!("{program} -- '{text}'"));
        if !(assessment.findings.is_empty() && assessment.written.is_empty() && assessment.named.is_empty()) {
            return Ok(());
        }
        let output =
            Command::new(program).args(["--sandbox", "--", &text, &world.fill("{WS}/input")]).output().unwrap();
        valid += usize::from(output.status.success());
        let refusal = String::from_utf8_lossy(&output.stderr).contains("sandbox");
        if refusal { Err(format!("{text:?} reaches a file or a command")) } else { Ok(()) }
    });
    assert!(valid >= 30, "only {valid} programs were valid");
}

#[test]
fn a_sed_script_that_we_call_plain_is_plain_to_gnu_sed() {
    let fragments = [
        "s/",
        "s/a/",
        "/",
        "/",
        "y/a/b/",
        "\\",
        "[",
        "]",
        "[:alpha:]",
        "^",
        ";",
        "\n",
        " ",
        "#",
        "{",
        "}",
        "a",
        "i\\",
        ":x",
        "p",
        "g",
        "1",
        "!",
        ",",
        "w x",
        "e",
        ";w x",
        "\nr x",
    ];
    agrees_with_sandbox("sed", "@", &fragments);
}

#[test]
#[ignore = "needs gawk"]
fn an_awk_program_that_we_call_plain_is_plain_to_gawk() {
    let fragments = [
        "print ",
        "print 1",
        "getline ",
        "/",
        "/",
        "\"",
        "\\",
        "[",
        "]",
        "(",
        ")",
        ",",
        ";",
        "\n",
        "#",
        " ",
        "1",
        "x",
        "++",
        "if (1) ",
        "length ",
        "&&",
        "?",
        ":",
        " > \"x\"",
        " < \"x\"",
        " | \"x\"",
        "system(1)",
    ];
    agrees_with_sandbox("gawk", "{ @\n}", &fragments);
}
