//! Input past a limit asks, and none overflows the stack.

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::findings::{Kind, Scene, assess};

use crate::world::World;

fn kinds(command: &str) -> Vec<Kind> {
    let call = Call::Shell { dialect: Dialect::Bash, command: command.to_owned(), workdir: None };
    World::new().in_scene(|scene| {
        assess(&call, &Scene { max_command_chars: usize::MAX, seen: Default::default(), ..*scene }).kinds()
    })
}

fn nest(open: &str, inner: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), inner, &close.repeat(depth)].concat()
}

#[test]
fn deep_nesting_asks() {
    for (open, close) in [
        ("( ", " )"),
        ("{ ", "; }"),
        ("echo $(", ")"),
        ("echo \"$(", ")\""),
        ("cat <(", ")"),
        ("if :; then ", "; fi"),
        ("while :; do ", "; done"),
        ("case a in a) ", ";; esac"),
        ("f() { ", "; }"),
        ("eval ", ""),
    ] {
        assert_eq!(kinds(&nest(open, "pwd", close, 4)), [], "{open}");
        assert_eq!(kinds(&nest(open, "pwd", close, 20_000)), [Kind::Protected], "{open}");
    }
    for (open, close) in [("${a:-", "}"), ("$((", "))"), ("{a,", "}"), ("${a[", "]}")] {
        assert_eq!(kinds(&format!("echo {}", nest(open, "1", close, 20_000))), [Kind::Protected], "{open}");
    }
    assert_eq!(kinds(&format!("[[ {} ]]", nest("( ", "a", " )", 20_000))), [Kind::Protected]);
    assert_eq!(kinds(&format!("(({}))", nest("-(", "1", ")", 5_000))), [Kind::Opaque]);
}

#[test]
fn recursion_through_the_deepest_text_fits_the_stack() {
    for (open, close) in [("for a in b; do : && ! ", " >x; done"), ("if : | ", "; then :; fi")] {
        assert_eq!(kinds(&format!("f() {{ {}; }}; f", nest(open, "f", close, 30))), [Kind::Protected], "{open}");
    }
    assert_eq!(kinds(&format!("f() {{ : {}; }}; f", nest("${a:-", "$(f)", "}", 29))), [Kind::Protected]);
}

#[test]
fn growth_asks() {
    for command in [
        "echo {1..100000}".to_owned(),
        format!("echo {}", "{a,b}".repeat(30)),
        format!("a=aaaaaaaa; {}", "a=$a$a; ".repeat(60)),
        format!("a=(a); {}", "a=(\"${a[@]}\" \"${a[@]}\"); ".repeat(60)),
        nest("for a in 1 2 3 4 5 6 7 8 9; do ", "b=$a", "; done", 20),
        "f() { f | f & }; f".to_owned(),
        format!("export CI=aaaaaaaa; {} for i in {{1..999}}; do :; done", "CI=$CI$CI; ".repeat(14)),
        format!("set -- {}; for i in {{1..999}}; do b=$#$i; done", "{1..999} ".repeat(9)),
        "a='eval \"$a\"'; eval \"$a\"".to_owned(),
        "trap 'f' EXIT; f() { trap f EXIT; }".to_owned(),
        "pwd; ".repeat(100_000),
        "pwd && ".repeat(100_000) + "pwd",
    ] {
        assert!(kinds(&command).contains(&Kind::Protected), "{command:.60}");
    }
}

#[test]
fn many_branches_do_not_multiply() {
    let branches: String = (0..60).map(|index| format!("[ -f {index} ] && v{index}=a; ")).collect();
    assert_eq!(kinds(&format!("{branches} echo \"$v1\"")), []);
}
