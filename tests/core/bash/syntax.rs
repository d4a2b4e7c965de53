//! Where commands start and end, and what redirects open.

use dsh_auto_approval::call::Dialect;
use dsh_auto_approval::findings::Origin;

use crate::world::World;

#[test]
fn a_command_is_found_wherever_it_stands() {
    let places = [
        "pwd; @",
        "pwd\n@",
        "pwd & @",
        "pwd && @",
        "pwd || @",
        "pwd | @",
        "pwd |& @",
        "! @",
        "time -p @",
        "(@)",
        "{ @; }",
        "pwd &&\n# note\n@",
        "pwd \\\n && @",
        "pwd # note \\\n@",
        "echo a#b; @",
        "echo $(@)",
        "echo \"$(@)\"",
        "echo `@`",
        "echo \"'`@`'\"",
        "echo `echo \\`@\\``",
        "cat <(@)",
        "echo a > >(@)",
        "x=$(@)",
        "x=($(@))",
        "x=$(@) pwd",
        "export x=$(@)",
        "echo ${x:-$(@)}",
        "echo \"${x:-\"$(@)\"}\"",
        "echo ${PWD#$(@)}",
        "cat <<< $(@)",
        "cat <<E\n$(@)\nE",
        "cat <<E\n'`@`'\nE",
        "cat <<'E' && @\ntext\nE",
        "cat <<-E\n\tE\n@",
        "cat <<A <<B\nB\nA\nB\n@",
        "cat <<'E'\n\\\nE\n@",
        "echo $(cat <<E\n)\nE\n); @",
        "echo $(cat <<E\nE); @",
        "if @; then :; fi",
        "if :; then @; fi",
        "if :; then :; elif @; then :; fi",
        "if :; then :; else @; fi",
        "while @; do :; done",
        "until :; do @; done",
        "for x in a; do @; done",
        "for x in $(@); do :; done",
        "for x; do @; done",
        "for ((;;)); do @; done",
        "case $(@) in a) ;; esac",
        "case a in $(@)) ;; esac",
        "case a in (b|c) @;; esac",
        "echo $(case a in a) @;; esac)",
        "[[ -n $(@) ]]",
        "[[ a =~ (b|$(@)) ]]",
        "f() { @; }; f",
        "function f { @; }; f",
        "f() (@); f",
        "eval '@'",
        "command @",
        "exec @",
        "exit; @",
        "cd . || @",
        "echo $'\\''; @",
        "echo \\'; @",
        "echo \"\\\"\"; @",
        "echo {a,b}$(@)",
    ];
    let commands: Vec<String> = places.iter().map(|place| place.replace('@', "touch {OUT}/x")).collect();
    World::new().expect_bash(&commands.iter().map(|command| (command.as_str(), "outside")).collect::<Vec<_>>());
}

#[test]
fn text_is_not_a_command() {
    World::new().expect_bash(&[
        ("", "none"),
        ("# touch {OUT}/x", "none"),
        ("echo 'a; touch {OUT}/x'", "none"),
        ("echo '$(touch {OUT}/x)'", "none"),
        (r#"echo "\$(touch {OUT}/x) \`touch {OUT}/x\`""#, "none"),
        (r"echo a\; touch {OUT}/x", "none"),
        ("echo a \\\n touch {OUT}/x", "none"),
        ("echo if then { ! done }", "none"),
        ("cat <<'E'\n$(touch {OUT}/x)\nE", "none"),
        ("cat <<\\E\n$(touch {OUT}/x)\nE", "none"),
        ("cat <<E\n\\$(touch {OUT}/x)\n E\nE \ntouch {OUT}/x\nE", "none"),
        ("cat <<E\na\\\nE\ntouch {OUT}/x\nE", "none"),
        ("cat <<E\ntouch {OUT}/x", "none"),
        ("[[ a > {OUT}/x ]]", "none"),
        ("f() { touch {OUT}/x; }", "none"),
    ]);
}

#[test]
fn what_is_not_understood_is_refused() {
    let refused = [
        "echo 'a",
        "echo \"a",
        "echo `a",
        "echo $(a",
        "echo ${a",
        "echo a)",
        "; a",
        "a &&",
        "a | | b",
        "a ;; b",
        "if a; then fi",
        "{ a }",
        "echo >",
        "echo a\0b",
        "coproc a",
        "select a in b; do :; done",
        "echo $[1]",
        "echo <()",
        "echo @(a|b)",
        "!(a)",
        "exec {fd}>a",
        "echo ${ a; }",
        "echo $((a) | b)",
        "to\\\nuch a",
        "a &\\\n& b",
        "echo \"$\\\n(a)\"",
        "echo \"${a:-'$(b)'}\"",
        "cat <<E\nE\\\n\nb",
        "echo $(cat <<E)\nb\nE",
        "a[ b ]c",
    ];
    World::new().expect_bash(&refused.map(|text| (text, "protected")));
}

#[test]
fn redirects_open_their_files() {
    World::furnished().expect_bash(&[
        ("echo a > x 2>> y < a.txt", "none"),
        ("echo a &>/dev/null </dev/null 2>&1 >&2  3>&-  >/dev/stderr", "none"),
        ("echo a >{OUT}/x", "outside"),
        ("echo a 2>>{OUT}/x", "outside"),
        ("echo a >|{OUT}/x", "outside"),
        ("echo a &>>{OUT}/x", "outside"),
        ("echo a >&{OUT}/x", "outside"),
        ("echo a <>{OUT}/x", "outside"),
        (">{OUT}/x", "outside"),
        ("exec 3>{OUT}/x", "outside"),
        ("{ cd {ZONE}; } > {OUT}/x", "outside"),
        ("cd {OUT}; { cd {ZONE}; } > x", "outside"),
        ("f() { :; } >{OUT}/x; f", "outside"),
        ("echo a > {OUT}/a.*", "outside destroy"),
        ("echo $(< ~/.ssh/id_ed25519)", "secret"),
        ("while read -r line; do :; done < ~/.ssh/id_ed25519", "secret"),
        ("echo a > \"$(cat a.txt)\"", "opaque"),
        ("echo a >&'$(touch x)'", "opaque"),
        ("echo a 1<{OUT}/a.txt >/dev/stdout", "opaque"),
        ("echo a <{OUT}/a.txt >&0 >/dev/stdout", "opaque"),
        ("echo a > /dev/tcp/example.invalid/80", "publish"),
        ("cat < /dev/udp/example.invalid/53", "publish"),
        ("exec 3<>/dev/tcp/localhost/3080", "publish protected"),
    ]);
}

#[test]
fn a_finding_points_at_its_command_and_says_where_it_comes_from() {
    let world = World::new();
    for (command, part, origin) in [
        ("pwd; touch {OUT}/x # note", "touch {OUT}/x", Origin::Program),
        ("pwd | echo >{OUT}/x", "echo >{OUT}/x", Origin::Redirect),
        ("echo $(touch {OUT}/x)", "touch {OUT}/x", Origin::Substitution),
        ("pwd; echo `touch {OUT}/x`", "echo `touch {OUT}/x`", Origin::Substitution),
        ("pwd; eval 'pwd; touch {OUT}/x'", "eval 'pwd; touch {OUT}/x'", Origin::Program),
    ] {
        let assessment = world.assess(Dialect::Bash, command);
        let finding = &assessment.findings[0];
        let span = assessment.steps[finding.step.unwrap()].span.clone();
        assert_eq!((world.fill(command).get(span), finding.origin), (Some(world.fill(part).as_str()), origin));
    }
}

#[test]
fn other_shells_pass_only_what_they_read_as_bash_does() {
    World::furnished().expect_bash(&[
        ("bash -c 'echo {a,b} &>/dev/null; [[ a > b ]]'", "none"),
        ("sh -c 'for f in *.txt; do wc -l \"$f\"; done'", "none"),
        ("sh -c 'echo a &>/dev/null touch x'", "opaque"),
        ("sh -c '[[ a > {OUT}/x ]]'", "opaque"),
        ("sh -c \"echo \\$'a'\"", "opaque"),
        ("sh -c 'echo {a,b}'", "opaque"),
        ("sh -c 'x=1 :'", "opaque"),
        ("sh -c 'touch {OUT}/x'", "outside"),
        ("sh -c 'rm -rf \"$1\"' sh src", "destroy"),
        ("sh -c 'touch \"$2\"' sh a {OUT}/x", "outside"),
        ("zsh -c 'echo $x:h'", "opaque"),
        ("zsh -c 'echo =ls'", "opaque"),
        ("zsh -c 'path=. ; ls'", "opaque"),
        ("zsh -c 'echo a >! x'", "opaque"),
        ("zsh -c 'echo a | cd {OUT}; touch x'", "opaque outside"),
    ]);
}
