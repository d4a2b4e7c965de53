//! What words become. `…` is a part that is not known, and `*…` any number of such words.

use super::expect_echo;
use crate::world::World;

#[test]
fn quotes_and_variables() {
    let mut world = World::furnished();
    world.variable("INHERITED", "a b").variable("API_TOKEN", "placeholder");
    expect_echo(
        &world,
        &[
            (r#"echo a\ b 'c d'"e f" '' "\a\$""#, r"a b|c de f||\a$"),
            (r"echo $'a\tb\x41\101' $'\u00e9'", "a\tbAA|…"),
            (r#"x='a  b'; echo $x "$x" ${x}c"#, "a|b|a  b|a|bc"),
            (r#"echo $unset "$unset" a$unset"#, "|a"),
            ("x=a; x+=b; y=$x; x=c; echo $y", "ab"),
            ("x=a; x=b echo $x", "a"),
            ("x=a; x=b true; echo $x", "a"),
            ("echo $INHERITED \"$API_TOKEN\"", "a|b|…"),
            ("echo \"a$RANDOM\" $$ $? \"$OSTYPE\"", "a…|…|…|…"),
            ("echo $PWD", "{WS}"),
            ("IFS=$'\\n'; x='a b'; echo $x", "a b"),
            ("IFS=,; x=a,b; echo $x", "*…"),
            ("x=$(date); echo \"a$x\" a$x", "a…|a…|*…"),
            ("set -- a 'b c'; echo \"$@\" \"$*\" $# \"$2\"; shift; echo $1", "a|b c|a b c|2|b c or b|c"),
            ("echo \"$@\"", ""),
            ("a=(x 'y z'); a+=(w); echo \"${a[@]}\" ${#a[@]} \"${a[1]}\" $a", "x|y z|w|3|y z|x"),
            ("a=(x); a[5]=y; echo \"${a[@]}\"", "*…"),
        ],
    );
}

#[test]
fn parameter_operations() {
    expect_echo(
        &World::new(),
        &[
            ("e=; echo ${u:-a} ${e:-b} \"${e-c}\" ${e+d} \"${e:+f}\"", "a|b||d|"),
            ("echo ${u:=a b} \"$u\"", "a|b|a b"),
            ("p=a/b.c.d; echo ${p#*/} ${p##*.} ${p%.*} ${p%%.*} ${#p}", "b.c.d|d|a/b.c|a/b|7"),
            ("p='a*b'; echo \"${p%'*'b}\" \"${p%*b}\"", "a|a*"),
            ("p=aXbX; echo ${p/X/_} ${p//X} ${p:1:2} ${p:3}", "a_bX|ab|Xb|X"),
            ("p=q q=r; echo ${!p} ${!p:+s}", "r|s"),
            ("p=a; echo \"${p^^}\" \"${p/a/&&}\"", "…|…"),
            ("x=$(date); echo \"${x:-a}\"", "…"),
        ],
    );
}

#[test]
fn braces_tildes_and_wildcards() {
    expect_echo(
        &World::furnished(),
        &[
            ("echo a{b,c{d,e}}f {1..3} {c..a} {08..10}", "abf|acdf|acef|1|2|3|c|b|a|08|09|10"),
            (r"echo {} {a} '{a,b}' {a\,b} HEAD@{1}..HEAD", "{}|{a}|{a,b}|{a,b}|HEAD@{1}..HEAD"),
            ("a=1 ab=2; echo $a{b,} {~,x}/y", "2|1|{HOME}/y|x/y"),
            ("echo ~ ~/a '~' \\~ a~ ~'/a' --to=~ of=~/a", "{HOME}|{HOME}/a|~|~|a~|~/a|--to=~|of={HOME}/a"),
            ("x=~/a:~/b; HOME=/h; echo $x ~ ~nobody", "{HOME}/a:{HOME}/b|/h|…"),
            ("echo ~no* ${u:-~no body}", "*…|*…"),
            ("echo *.txt '*.txt' ?.tx[a-z] */*.c *.none", "a.txt|b.txt|*.txt|a.txt|b.txt|src/main.c|*.none"),
            ("x='*.txt'; echo \"$x\" $x", "*.txt|a.txt|b.txt"),
            (": > c.txt; echo *.txt", "a.txt|b.txt|c.txt"),
            ("set -f; echo *.txt", "*.txt"),
            ("shopt -s nullglob; echo *.none", ""),
            ("shopt -s dotglob; echo *.example", ".env.example"),
            ("shopt -s globstar; echo src/**", "src/…|*…"),
        ],
    );
}

#[test]
fn substitutions_with_known_output() {
    expect_echo(
        &World::furnished(),
        &[
            ("echo $(pwd) `dirname /a/b/` $(basename a/b.c .c) $(seq 2)", "{WS}|/a|b|1|2"),
            ("echo \"$(printf '%s-%s\\n' a b c)\"", "a-b\nc-"),
            ("x=a; echo \"$(cat <<E\n$x\nE\n)\"", "a"),
            ("echo \"$(pwd >/dev/null)\" \"$(pwd; pwd)\" \"$(pwd | wc -l)\"", "…|…|…"),
            ("pwd() { date; }; echo \"$(pwd)\"", "…"),
            ("x=2; echo $((x * (3 + 4) - 1)) $((x++)) $x $((x > 1 ? 5 : 6)) $((RANDOM % 3))", "13|2|3|5|…"),
        ],
    );
}

#[test]
fn values_that_bash_evaluates_may_run_code() {
    World::furnished().expect_bash(&[
        ("x='a[$(id)]'; echo $((x))", "opaque"),
        ("x='p q'; touch $x$", "opaque"),
        ("x='p q'; grep \"$x$\" a.txt", "none"),
        ("x=$(cat a.txt); ((x > 1))", "opaque"),
        ("x=$(cat a.txt); let y=x", "opaque"),
        ("x=$(cat a.txt); [[ $x -eq 1 ]]", "opaque"),
        ("x=$(cat a.txt); [[ -v $x ]]", "opaque"),
        ("x=$(cat a.txt); [ -v \"$x\" ]", "opaque"),
        ("x=$(cat a.txt); [ $x = a ]", "opaque"),
        ("x=$(cat a.txt); echo ${a[x]}", "opaque"),
        ("x=$(cat a.txt); a[x]=1", "opaque"),
        ("x=$(cat a.txt); a=([x]=1)", "opaque"),
        ("x=$(cat a.txt); echo ${PWD:x}", "opaque"),
        ("x=$(cat a.txt); echo ${!x}", "opaque"),
        ("x=$(cat a.txt); echo ${x@P}", "opaque"),
        ("x=$(cat a.txt); RANDOM=$x", "opaque"),
        ("x=$(cat a.txt); [ \"$x\" -gt 1 ] && [ -f \"$x\" ] && [[ $x == a* ]]", "none"),
        ("n=0; for f in *.txt; do n=$((n + 1)); done; [[ $n -gt 1 && $? -eq 0 ]]", "none"),
        ("for ((i = 0; i < 9; i++)); do echo $((i * 2)); done", "none"),
    ]);
}

#[test]
fn an_expansion_that_may_fail_is_opaque_since_bash_skips_the_rest_of_its_line() {
    World::new().expect_bash(&[
        ("echo $((1 / 0))", "opaque"),
        ("echo $((1 +))", "opaque"),
        ("echo $((08))", "opaque"),
        ("a=(x); echo ${a[-2]}", "opaque"),
        ("readonly d=a; d=b", "opaque"),
    ]);
}

#[test]
fn quirks_that_the_real_bash_showed_are_opaque() {
    World::new().expect_bash(&[("export LANGUAGE={p,q}", "opaque"), ("a=(k=~/x)", "opaque")]);
}

#[test]
fn a_temporary_file_may_be_removed() {
    World::furnished().expect_bash(&[
        ("mktemp -d", "none"),
        ("d=$(mktemp -d); cp a.txt \"$d\"; rm -rf \"$d\"", "opaque"),
        ("d=$(mktemp -d); mv src \"$d\"; rm -rf \"$d\"", "opaque destroy"),
        ("d=$(TMPDIR=/missing mktemp -d); rm -rf \"$d\"", "opaque destroy"),
    ]);
}

#[test]
fn a_secret_is_known_by_its_name_in_an_unknown_folder() {
    World::furnished().expect_bash(&[
        ("cat \"$(cat a.txt)/.env\"", "opaque secret"),
        ("cat \"$(cat a.txt)\"/.env*", "opaque secret"),
        ("f=$(cat a.txt)/.aws/config; cat \"$f\"", "opaque secret"),
        ("cat < \"$(cat a.txt)/.env\"", "opaque secret"),
        ("cd \"$(cat a.txt)\" && cat .env", "opaque secret"),
        ("cat ~nobody/.ssh/id_ed25519", "opaque secret"),
        ("cat \"$(cat a.txt)/.env.example\"", "opaque"),
        ("[ -f \"$(cat a.txt)/.env\" ]", "none"),
    ]);
}

#[test]
fn a_match_stays_a_match() {
    World::furnished().expect_bash(&[
        ("rm a.txt", "none"),
        ("rm *.txt", "destroy"),
        ("for f in *.txt; do rm \"./$f\"; done", "destroy"),
        ("a=(*.txt); rm \"${a[@]}\"", "destroy"),
        ("rm $(echo *.txt)", "destroy"),
        ("cat ~/.s*/id_*", "secret"),
        ("touch ./--output=..; sort *", "opaque outside"),
        ("cp *", "opaque destroy"),
        ("rm a.txt; touch a.*", "opaque"),
        ("touch c.txt; cp *.txt src", "opaque"),
        ("touch a.txt; cp *.txt src", "none"),
        ("echo ..*", "opaque"),
    ]);
}
