//! No text makes the analysis panic, hang or overflow the stack. Nothing here is run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::findings::{Cause, Scene, assess};

use crate::bash::grammar::{Grammar, for_cases};
use crate::platforms::Computer;
use crate::world::World;

/// Syntax that changes where strings, words and statements end.
#[rustfmt::skip]
pub const FRAGMENTS: &[&str] = &[
    " ", " ", "m1", "m2 ", "x", "é", "1", "1e", "1kb", "0x", ".", "..", ",", ";", "\n", "\r", "|", "&", "&&", "||", "'", "\"", "''", "\"\"", "‘", "“", "`", "`\n",
    "#", "<#", "#>", "$", "$a", "${", "$(", "@(", "@{", "@", "@'\n", "\n'@", "@\"\n", "\n\"@", "(", ")", "{", "}", "[", "]", "[int]", "::", ":", "=", "+", "-",
    "--", "-a", "-eq", "-not", "!", "*", "/", "\\", "%", "?", ">", "2>", ">&1", "<", "~", "\u{a0}", "\u{2028}", "\u{85}", "\u{c}", "–", "😀", "if", "else", "return ", "in", "_",
    ".Delete()",
];

#[rustfmt::skip]
pub const SCRIPTS: &Grammar = &[
    ("statement", &[
        "m1 «argument»", "m2 «argument» «argument»", "«value»", "$a = «statement»", "«value» | m3 «argument»", "«statement»; «statement»",
        "«statement»\n«statement»", "m4 > «argument»", "if («value») { «statement» } else { «statement» }", "foreach ($a in «value») { «statement» }",
        "for ($i = 0; «value»; $i++) { «statement» }", "do { «statement» } while («value»)", "try { «statement» } catch { «statement» }",
        "switch («value») { «argument» { «statement» } }", "m5 && m6 «argument»", "m7 # m8\n«statement»", "<# m8 #> «statement»", "& { «statement» }",
        "«value» | % { «statement» }", "return «value»", "$a[«value»] += «value»",
    ]),
    ("argument", &["x", "-a", "-a:«primary»", "«primary»", "x$(«statement»)", "x,y", "$a/x", "x'; m8 'y"]),
    ("value", &["«primary»", "«primary» -eq «value»", "«primary» + «value»", "-not «value»", "[int]«primary»", "«primary», «primary»", "1", "«primary».Trim(«value»)"]),
    ("primary", &[
        "$a", "'; m8 '", "\"; m8 $a\"", "\"$(«statement»)\"", "(m9 «argument»)", "$(«statement»)", "@(«statement»)", "@{ k = «statement» }", "{ «statement» }",
        "$a.b", "$a[«value»]", "@'\n; m8\n'@", "@\"\n$(«statement»)\n\"@",
    ]),
];

#[test]
fn mutated_examples_and_scripts() {
    let (computer, examples) = (Computer::windows(|disk| disk), super::tables::examples());
    let fragments = [FRAGMENTS, &["\\\\?\\", "C:", "//", "\0", "Env:", "99999999999"]].concat();
    World::furnished().in_scene(|scene| {
        for_cases(4_000, |generator| {
            let example = examples[generator.below(examples.len())]
                .0
                .replace("{OUT}", "/out")
                .replace("{ZONE}", "D:\\Zone")
                .replace("{HOME}", "~");
            let text = if generator.below(2) == 0 { example } else { generator.derive(SCRIPTS, "statement", 5) };
            let command = generator.mutate(&text, &fragments);
            let call = Call::Shell { dialect: Dialect::PowerShell, command: command.clone(), workdir: None };
            let both = catch_unwind(AssertUnwindSafe(|| [assess(&call, scene), computer.assess(&call)]));
            let both = both.map_err(|_| format!("{command:?} panics"))?;
            let is_in_text = both.iter().flat_map(|it| &it.steps).all(|step| command.get(step.span.clone()).is_some());
            is_in_text.then_some(()).ok_or_else(|| format!("{command:?} has a span outside its text"))
        });
    });
}

/// Judges on a stack of the size that Node's main thread has on Windows, with no limit on the command's length.
fn is_too_complex(command: String) -> bool {
    let judge = move || {
        let call = Call::Shell { dialect: Dialect::PowerShell, command, workdir: None };
        let assessment = World::new().in_scene(|scene| {
            assess(&call, &Scene { max_command_chars: usize::MAX, seen: Default::default(), ..*scene })
        });
        assessment.findings.iter().any(|finding| finding.cause == Cause::TooComplex)
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(judge).unwrap().join().unwrap()
}

#[test]
fn deep_nesting_asks() {
    let pairs = [
        ("(", ")"),
        ("$(", ")"),
        ("\"$(", ")x\""),
        ("@{k=", "}"),
        ("& {", "}"),
        ("1|%{", "}"),
        ("if(1){", "}"),
        ("$a[", "]"),
        ("$a.Trim(", ")"),
        ("-not ", ""),
        ("[int]", ""),
        (",", ""),
        ("$a=", ""),
        ("echo (", ")"),
        ("pwsh -nop -c ", ""),
        ("1|select @{e={", "}}"),
    ];
    for (open, close) in pairs {
        assert!(is_too_complex(format!("{}1{}", open.repeat(5_000), close.repeat(5_000))), "{open}");
        assert!(!is_too_complex(format!("{}1{}", open.repeat(5), close.repeat(5))), "{open}");
        // Just within the parser's limit, the stack must still hold.
        (10..50).for_each(|depth| _ = is_too_complex(format!("{}1{}", open.repeat(depth), close.repeat(depth))));
    }
}

#[test]
fn growth_is_bounded() {
    assert!(is_too_complex("function f { f; f }; f".to_owned()));
    assert!(is_too_complex(format!(
        "{}$i++{}",
        "foreach ($a in 'a','b','c','d','e','f') {".repeat(12),
        "}".repeat(12)
    )));
    for doubling in [
        "$a += $a;",
        "$a = $a, $a;",
        "$a = @{k = $a; l = $a};",
        "$a = \"$a$a\";",
        "$a = $a.Replace('x', $a);",
        "$a = Join-Path $a $a;",
    ] {
        assert!(!is_too_complex(format!("$a = 'xx'; {}", doubling.repeat(300))), "{doubling}");
    }
    for run in ["+1", ".b", "[0]", ",1", "|fl"] {
        is_too_complex(format!("$a{}", run.repeat(100_000)));
    }
}
