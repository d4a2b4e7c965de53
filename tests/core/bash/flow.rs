//! The working folder and variables, along every way through a script.

use super::expect_echo;
use crate::world::World;

#[test]
fn cd_may_fail() {
    World::furnished().expect_bash(&[
        ("cd {OUT} && touch x", "outside"),
        ("cd {OUT}; cd {ZONE}; touch x", "none"),
        ("cd {OUT}; cd {ZONE}/missing; touch x", "outside"),
        ("cd {OUT}; cd {ZONE}/missing && touch x", "none"),
        ("cd {OUT}; cd {ZONE}/missing || exit; touch x", "none"),
        ("cd {OUT}; cd {ZONE}/missing || { echo no; exit 1; }; touch x", "none"),
        ("cd {OUT}; cd {ZONE}/missing || (exit); touch x", "outside"),
        ("cd {OUT}; cd {ZONE}/missing || exit >{ZONE}/missing/x; touch x", "outside"),
        ("cd {OUT}; cd {ZONE}/missing && true || touch x", "outside"),
        ("cd {OUT}; ! cd {ZONE}/missing && touch x", "outside"),
        ("cd {OUT}; if cd {ZONE}/missing; then touch x; fi", "none"),
        ("cd {OUT}; cd {ZONE} <missing; touch x", "outside"),
        ("cd {OUT}; cd {ZONE}/a.txt; touch x", "outside"),
        ("cd {OUT}; set -e; cd {ZONE}/missing; touch x", "none"),
        ("cd {OUT}; set -e; cd {ZONE}/missing && :; touch x", "outside"),
        ("cd {OUT}; set -e; { cd {ZONE}/missing; touch x; } || :", "outside"),
        ("cd {OUT}; set -e; echo $(cd {ZONE}/missing; touch x)", "outside"),
        ("cd {OUT}; set -e; set +e; cd {ZONE}/missing; touch x", "outside"),
        ("cd \"$(cat a.txt)\" && touch x", "opaque"),
    ]);
}

#[test]
fn cd_goes_where_bash_goes() {
    let world = World::furnished();
    world.folder("{OUT}/deep").link("{WS}/away", "{OUT}/deep").link("{OUT}/back", "{WS}/src").expect_bash(&[
        ("cd src; cd ..; touch x", "none"),
        ("cd ..; touch x", "outside"),
        ("cd; touch x", "outside"),
        ("cd away && touch x", "outside"),
        ("cd -P away/.. && touch x", "outside"),
        ("cd {OUT}/back && cd .. && touch x", "outside"),
        ("cd {OUT}/back && bash -c 'cd .. && touch x'", "outside"),
        ("cd {OUT}; cd {ZONE}; cd -; touch x", "outside"),
        ("pushd {OUT}; popd; touch x", "none"),
        ("pushd {OUT}; dirs -c; popd; touch x", "opaque outside"),
        ("cd {OUT}; exec >&-; cd {ZONE} 2>&1; touch x", "opaque outside"),
        ("cd {OUT}; ulimit -n 3; cd {ZONE} >/dev/null; touch x", "opaque outside"),
        ("pushd {OUT}; pushd {ZONE}; popd; touch x", "outside"),
        ("CDPATH={OUT}; cd deep && touch x", "outside"),
        ("CDPATH={OUT}; cd ./src && touch x", "none"),
        ("(cd {OUT}); cd {OUT} | cat; cd {OUT} & touch x", "none"),
        ("{ cd {OUT}; }; touch x", "outside"),
        ("f() { cd {OUT}; }; f; touch x", "outside"),
        ("eval cd {OUT}; touch x", "outside"),
        ("builtin cd {OUT}; touch x", "outside"),
        ("cd() { :; }; command cd {OUT}; cd {ZONE}; touch x", "outside"),
    ]);
}

#[test]
fn every_branch_counts() {
    expect_echo(
        &World::new(),
        &[
            ("x=a; if date; then x=b; fi; echo $x", "b or a"),
            ("x=a; if date; then x=b; else x=c; fi; echo $x", "b or c"),
            ("x=a; date && x=b; echo $x", "b or a"),
            ("x=a; case $(date) in 1) x=b;; *) x=c;; esac; echo $x", "b or c"),
            ("x=a; case $(date) in 1) x=b;& 2) echo $x;; esac", "a or b"),
            ("x=a; (x=b); x=c | cat; x=d & echo $x", "a"),
        ],
    );
}

#[test]
fn loops_are_followed_round_by_round() {
    expect_echo(
        &World::new(),
        &[
            ("for x in a b; do echo $x; done; echo last $x", "a or b or last|b"),
            ("for x in a b; do break; done; echo $x", "a"),
            ("for x in a b; do y=$x; continue; y=c; done; echo $y", "b"),
            ("for x in a b; do for y in c d; do break 2; done; done; echo $x$y", "ac"),
            ("for x in $(date); do echo \"$x\"; done", "…"),
        ],
    );
    World::furnished().expect_bash(&[
        ("d={ZONE}; while date; do touch $d/x; d={OUT}; done", "outside"),
        ("cd src; for i in 1 2 3; do touch x; cd ..; done", "outside"),
        ("for i in 1 2; do touch link/x; ln -s {OUT} link; done", "outside"),
        ("while date; do touch link/x; ln -s {OUT} link; done", "outside"),
        ("false && mkdir link; ln -s {OUT} link; touch link/x", "outside"),
        ("ln -s {OUT} first; false && mkdir link; mv first link; touch link/x", "opaque outside"),
        ("touch link/x & ln -s {OUT} link", "outside"),
        ("touch link/x | ln -s {OUT} link", "outside"),
        ("n=0; while [ $n -lt 9 ]; do n=$((n + 1)); done", "none"),
        ("while IFS= read -r line; do echo \"$line\"; done < a.txt", "none"),
        ("while read -r path; do rm -r \"$path\"; done < a.txt", "opaque destroy"),
        ("find ~/.ssh | while read -r path; do cat \"$path\"; done", "opaque secret"),
    ]);
}

#[test]
fn functions_have_arguments_and_locals() {
    expect_echo(
        &World::new(),
        &[
            ("f() { echo \"$1\" $#; }; f 'a b' c; echo $#", "a b|2 or 0"),
            ("x=a; f() { local x=b; g; }; g() { echo $x; }; f; echo $x", "b or a"),
            ("x=a; f() { x=b; return; x=c; }; f; echo $x", "b"),
            ("f() { echo $x; }; x=a f; echo \"$x\"", "a or "),
        ],
    );
    World::furnished().expect_bash(&[
        ("ls() { touch {OUT}/x; }; ls", "outside"),
        ("ls() { touch {OUT}/x; }; command ls; unset -f ls; ls", "none"),
        ("date && ls() { touch {OUT}/x; }; ls", "outside"),
        ("f() { touch {OUT}/x; }; export -f f", "opaque outside"),
        ("command_not_found_handle() { touch {OUT}/x; }", "opaque outside"),
    ]);
}
