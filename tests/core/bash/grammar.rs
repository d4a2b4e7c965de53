//! Seeded generation of scripts. `SHELL_TEST_SEED` picks other scripts, and `SHELL_TEST_SCALE` multiplies their number.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// Each rule's alternatives. `«name»` stands for another rule, and the first alternative leads to no recursion.
pub type Grammar = [(&'static str, &'static [&'static str])];

/// Scripts that use only builtins and `expr`, write no file and always end.
#[rustfmt::skip]
pub const SCRIPTS: &Grammar = &[
    ("script", &["«setup»; «list»; expr \"$a\" \"$b\" \"${c[@]}\" \"$@\"", "«setup»\n«list»\nexpr $a $b"]),
    ("setup", &["a=«value» b=«value»; c=(«value» «value»)", "a=«value»; set -- «value» «value»", "b=«value»"]),
    ("list", &["«command»", "«command»; «list»", "«command»\n«list»", "«command» && «list»", "«command» || «list»"]),
    ("command", &[
        "expr «word»", "expr «word» «word»", "expr «word» «word»", "expr «word» «word» «word»", "«name»=«word»",
        "«name»=«word»", "«name»+=«word»", "c=(«word» «word»)", "c+=(«word»)", "export «name»=«word»", "unset «name»",
        "«name»=«word» expr «word»", "set -- «word» «word»", "shift", "cd «folder»", "cd «folder»", "pushd «folder»",
        "set -e", "set -f", "shopt -s nullglob", "IFS=«value»", "read «name» <<< «word»", "( «list» )", "{ «list»; }",
        "{ «list»; } <«value»", "{ ! «command»; }", "«command» | { «list»; }", "if «list»; then «list»; fi",
        "if «list»; then «list»; else «list»; fi", "for «name» in «word» «word»; do «body»; done",
        "for ((n = 0; n < 2; n++)); do expr $n «word»; «name»=«word»; done", "while expr «word»; do «body»; done",
        "case «word» in «value») «list»;; *) «list»;; esac", "case «word» in a*) «list»;& b) «list»;; esac",
        "f() { local «name»=«word»; «list»; }; f «word»", "g() { expr «word» && return; «list»; }; «name»=«word» g",
        "eval '«name»=x; cd d'", "popd", "declare «name»=«word»", "readonly «name»", "printf -v «name» %s «word»", "set +e",
        "declare -a «name»", "c[1]=«word»", "command cd «folder»", "«name»=«word» «name»=«word»", "CDPATH=d; cd e", "let n++",
        "{ «command» & wait; }", "shopt -s dotglob", "HOME=«value»", "time «command»", "until expr «word»; do break; done",
        "for «name»; do «body»; done", "h() { set -- «word»; unset «name»; «list»; }; h", "unset IFS", "declare -x «name»",
        "[[ «word» == «word» ]]", "((«sum»))", "{ expr «word» || exit; }",
        "{ expr \"$(cat <<E\n«text» $a\nE\n)\"; }", "{ expr <<'E'\n$(expr no)\nE\n}", "{ : <<-E\n\t$(expr «value»)\n\tE\n}",
    ]),
    ("body", &["«list»", "«command» && break; «list»", "«command» || continue; «list»"]),
    ("name", &["a", "b", "u"]),
    ("folder", &["d", "..", "d/e", "link", "link/..", "missing", "-", "-P link", "\"$a\"", "~"]),
    ("value", &["x", "''", "'p q'", "' p  q '", "d", "d/e.f.g", "'*'", "'?.txt'", "a.txt", "3", "'~'", "é", "$'p\\tq\\n'", ":"]),
    ("word", &["«piece»", "«piece»", "«piece»«piece»", "«piece»«piece»«piece»", "~/«piece»", "k=~/«piece»"]),
    ("piece", &[
        "«value»", "«value»", "«expansion»", "«expansion»", "\"«expansion»\"", "\"«text»«expansion»«text»\"", "\\ ", "\\*",
        "*", "?", "[ab]", "[!a]*", "d/*", ".t*", "{p,q}", "{p,{q,}r}", "{1..3}", "{«value»,$a}", "{}", ":~", "=",
    ]),
    ("text", &["", "t", " ", "'", "*", "\\$", "\\\\", "\\t", "~", "{p,q}", "#"]),
    ("expansion", &[
        "$«name»", "${«name»}", "$1", "$@", "$*", "$#", "$PWD", "${c[@]}", "${c[*]}", "${c[1]}", "${#c[@]}", "${#«name»}",
        "${«name»:-«operand»}", "${«name»-«operand»}", "${«name»:+«operand»}", "${«name»:=«operand»}", "${«name»#«pattern»}",
        "${«name»##«pattern»}", "${«name»%«pattern»}", "${«name»%%«pattern»}", "${«name»/«pattern»/r}", "${«name»//p}",
        "${«name»:1}", "${«name»:1:2}", "$((«sum»))", "$(echo «word»)", "$(printf '%s\\n' «word» «word»)", "$(pwd)",
        "`echo $a`", "${!«name»}", "${@:2}", "${c[@]:1}", "${c[@]%p}", "${c[n]}", "${c:-«operand»}", "${@:-«operand»}", "$c",
        "${1:-«operand»}", "${«name»:?}", "${«name»: -1}", "$( «list»)",
    ]),
    ("operand", &["x", "", "p q", "\"p q\"", "$b", "\"$b\"", "*", "~", "\\*", "\\ ", "«expansion»"]),
    ("pattern", &["p", "*.", ".*", "*/", "?", "'*'", "\\?", "[pd]", "$b", "\"$b\"", "* "]),
    ("sum", &["1", "n", "n++", "n += 2", "7 / 2", "-7 % 3", "«sum» + «sum»", "(«sum») * 2", "«sum» < 2", "2 ** 3 ** 2", "-2 ** 2", "010"]),
];

/// Syntax that changes where quotes, words and commands end. It cannot spell a redirect to a file or an absolute path.
#[rustfmt::skip]
pub const FRAGMENTS: &[&str] = &[
    " ", " ", "\n", ";", "'", "'", "\"", "\"", "\\", "\\\n", "`", "$", "$(", "(", ")", ")", "${a", "${u:-", "${a#", "${a:+",
    "}", "}", "{", ",", "..", "$((", "))", "$'", "$\"", "#", "|", "&&", "!", "[", "]", "*", "~", "=", ":", "-", "a", "1", "E",
    "$a", "$@", "<<E", "<<'E'", "<<-E", "\nE\n", "\t", "<<<", "<(", "[[ ", " ]]", " =~ ", "case a in ", ";;", " esac", "é",
    "expr 1", ";expr 2;", "$(expr 3)", "`expr 4`", "\nexpr 5\n",
];

pub struct Generator(TestRng);

fn setting(name: &str) -> Option<usize> {
    std::env::var(name).ok().map(|value| value.parse().unwrap())
}

/// Makes `count` cases, and fails with the shortest faults that `check` finds in them.
#[track_caller]
pub fn for_cases(count: usize, mut check: impl FnMut(&mut Generator) -> Result<(), String>) {
    let seed = (setting("SHELL_TEST_SEED").unwrap_or(1) as u64).to_le_bytes().repeat(4);
    let mut generator = Generator(TestRng::from_seed(RngAlgorithm::ChaCha, &seed));
    let count = count * setting("SHELL_TEST_SCALE").unwrap_or(1);
    let mut faults: Vec<String> = (0..count).filter_map(|_| check(&mut generator).err()).collect();
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "{} of {count} wrong:\n{}", faults.len(), faults[..faults.len().min(10)].join("\n"));
}

impl Generator {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    pub fn derive(&mut self, grammar: &Grammar, rule: &str, depth: usize) -> String {
        let (_, choices) = grammar.iter().find(|(name, _)| *name == rule).unwrap();
        let is_leaf_rule = choices.iter().all(|choice| !choice.contains('«'));
        let template = if depth == 0 && !is_leaf_rule { choices[0] } else { self.pick(choices) };
        let pieces = template.split(['«', '»']).enumerate();
        pieces
            .map(
                |(index, piece)| {
                    if index % 2 == 0 { piece.to_owned() } else { self.derive(grammar, piece, depth.saturating_sub(1)) }
                },
            )
            .collect()
    }

    pub fn soup(&mut self, fragments: &[&str], longest: usize) -> String {
        (0..=self.below(longest)).map(|_| self.pick(fragments)).collect()
    }

    /// Replaces a few short runs of the text with fragments.
    pub fn mutate(&mut self, text: &str, fragments: &[&str]) -> String {
        let mut characters: Vec<char> = text.chars().collect();
        for _ in 0..=self.below(2) {
            let start = self.below(characters.len() + 1);
            let end = (start + self.below(3)).min(characters.len());
            characters.splice(start..end, self.pick(fragments).chars());
        }
        characters.into_iter().collect()
    }
}
