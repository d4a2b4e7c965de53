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
        "*", "?", "[ab]", "[!a]*", "d/*", ".t*", "{p,q}", "{p,{q,}r}", "{1..3}", "{«value»,$a}", "{}", ":~", "=", "«rare»", "«rare»",
    ]),
    ("rare", &[
        "[a-c]*", "[]a]*", "[^a].txt", "[a-]*", "[b-a]*", "[[:lower:]]*", "[\"a\"b]*", "[a'-'c]*", "[.]t", "**", "*/", "*//*", "./*", "l*/../*",
        "d/e/.?", "*/.", "*/../a.*", "*/./*", "*/./", "d//*", "\"d/\"*", "{01..3}", "{c..a}", "{-1..1}", "{1..5..2}", "{,}", "{p,}", "\\{p,q}", "{p\\,q,r}", "{~,p}", "{$a,$}b",
        "$'«escape»«escape»'", "$'«escape»«text»'", "$\"$a\"", "~+", "~-", "~0", "~\"\"", "${«name»^^}", "${«name»@Q}", "${«name»/#p/r}",
        "${«name»//«pattern»/«operand»}", "${«name»/p/&}", "${«name»:«sum»:«sum»}", "${«name»[0]:1}", "${#1}", "${#}", "${#*}", "${10}", "$10",
        "${c[«sum»]}", "${#c[1]}", "${!c[@]}", "${*:1:1}", "${«name»=«operand»}", "${«name»+«operand»}", "${«name»?}", "`echo \\`echo «value»\\``",
        "$(cat <<-E\n\t«text»\\\n\t«expansion»\n\tE\n)", "$(cat <<\\E\n«text»\\\n\nE\n)", "$(printf «value» «value»)", "$(dirname «word»)",
    ]),
    ("escape", &["\\n", "\\x41", "\\x4", "\\101", "\\0", "\\u00e9", "\\cA", "\\e", "\\'", "\\\"", "\\?", "\\z", "\\\\", "1"]),
    ("text", &["", "t", " ", "'", "*", "\\$", "\\\\", "\\t", "~", "{p,q}", "#"]),
    ("expansion", &[
        "$«name»", "${«name»}", "$1", "$@", "$*", "$#", "$PWD", "${c[@]}", "${c[*]}", "${c[1]}", "${#c[@]}", "${#«name»}",
        "${«name»:-«operand»}", "${«name»-«operand»}", "${«name»:+«operand»}", "${«name»:=«operand»}", "${«name»#«pattern»}",
        "${«name»##«pattern»}", "${«name»%«pattern»}", "${«name»%%«pattern»}", "${«name»/«pattern»/r}", "${«name»//p}",
        "${«name»:1}", "${«name»:1:2}", "$((«sum»))", "$(echo «word»)", "$(printf '%s\\n' «word» «word»)", "$(pwd)",
        "`echo $a`", "${!«name»}", "${@:2}", "${c[@]:1}", "${c[@]%p}", "${c[n]}", "${c:-«operand»}", "${@:-«operand»}", "$c",
        "${1:-«operand»}", "${«name»:?}", "${«name»: -1}", "$( «list»)", "$(expr «value» <<E | expr «value» <<-F\n«text»\nE\n\tF\n)",
    ]),
    ("operand", &["x", "", "p q", "\"p q\"", "$b", "\"$b\"", "*", "~", "\\*", "\\ ", "«expansion»"]),
    ("pattern", &["p", "*.", ".*", "*/", "?", "'*'", "\\?", "[pd]", "$b", "\"$b\"", "* ", "[p-d]"]),
    ("sum", &[
        "1", "n", "n++", "n += 2", "7 / 2", "-7 % 3", "«sum» + «sum»", "(«sum») * 2", "«sum» < 2", "2 ** 3 ** 2", "-2 ** 2", "010",
        "«sum» «operator» «sum»", "«sum»«operator»«sum»", "«sum» ? «sum» : «sum»", "!«sum»", "~«sum»", "-«sum»", "0x1F", "10#09", "64", "$n", "n = «sum»",
    ]),
    ("operator", &["-", "*", "/", "%", "<<", "&", "|", "^", "==", "!=", "<=", "&&", "||", ",", "**"]),
];

/// Like [`SCRIPTS`], but with few kinds of word, and many ways to change variables, options and the folder.
#[rustfmt::skip]
pub const STATES: &Grammar = &[
    ("script", &["a=1 b='p q'; c=(x y); set -- 2 d; «list»; «list»\nexpr \"$a\" \"$b\" \"${u-no}\" \"${c[@]}\" \"$@\" *t"]),
    ("portable", &["a=1 b='p q'; set -- 2 d; «list»\nexpr \"$a\" \"$b\" \"${u-no}\" \"$@\" *t"]),
    ("list", &["«step»", "«step»", "«step»", "«step»; «list»", "«step» && «list»", "«step» || «list»", "«scope»", "«scope»"]),
    ("scope", &[
        "f() { «step»; }; f", "f() { «list»; «show»; }; f «word»", "f() { «list»; «show»; }; «assignment» f", "g() ( «list» ); g",
        "function h { «declare» «operand»; «list»; «show»; }; h", "k() { «step»; }; j() { local «operand»; k; «show»; }; j",
        "k() { «step»; }; j() { «assignment» k; «show»; }; «assignment» j", "f() { «step»; return «word»; «step»; }; f",
        "f() { «list»; } «redirect»; f", "{ «list»; } «redirect»", "( «list»; «show» )", "{ ! { «list»; }; }", "«step» | { «list»; «show»; }",
        "for «name» in 1 «word»; do for u in d e; do «step»; «jump»; «step»; done; «step»; done",
        "while «step»; expr; do «step»; «jump»; done", "until «step»; «jump»; expr; do «step»; break; done",
        "if «step»; then «step»; elif «step»; then «step»; else «step»; fi", "case «word» in («word») «step»;;& 1|d) «step»;& *) «step»;; esac",
        "expr \"$(«list»; «show»)\"", "«overridden»() { «show»; }; «list»", "set -e; «list»; «show»", "set -u; «list»; «show»",
    ]),
    ("overridden", &["cd", "export", "declare", "echo", "unset", "shift"]),
    ("jump", &["break", "continue", "break 2", "continue 2", "expr || break", "expr && continue", "eval break", "command break"]),
    ("show", &["expr \"$a\" \"$b\" \"${u-no}\" \"$c\" \"$@\""]),
    ("step", &[
        "«assignment»", "«assignment»", "«assignment» «assignment»", "«builtin»", "«builtin»", "«builtin»", "«builtin»", "«builtin» «redirect»",
        "«wrapper» «builtin»", "«assignment» «builtin»", "«assignment» «redirect»", "expr «word»", "«assignment» expr «word» «redirect»",
        "((«sum»))", "[[ «word» «comparison» «word» ]]", "[[ -n «word» || «word» ]]",
    ]),
    ("wrapper", &["command", "builtin", "eval", "command --", "$u", "time", "time -p"]),
    ("comparison", &["==", "=~", "-eq", "<"]),
    ("redirect", &["<missing", "<a.txt", "<<<«word»", "2>&1", "<&-", "3<&0", "4<&7", ">/dev/null", "<«word»"]),
    ("builtin", &[
        "«declare» «operand»", "«declare» «operand»", "«declare» «operand» «operand»", "unset «name»", "unset -v «name» «name»", "unset -f f",
        "cd «folder»", "cd «folder»", "pushd «folder»", "popd", "set «option»", "set «option» «word»", "shopt «shopt»", "shift", "shift «word»",
        "read «name»", "read -ra «name»", "read «name» «name»", "mapfile -t «name»", "printf -v «name» «word»", "let '«sum»'", ": «word»",
        "wait «word»", "test «word»", "exit «word»", "echo «word»",
    ]),
    ("declare", &["export", "declare", "local", "readonly", "typeset", "declare -a", "declare -x", "local -a", "local -r", "export --", "\\export"]),
    ("operand", &["«name»", "«name»=«word»", "«name»=«word»", "«name»=(«word» «word»)", "\"«name»=$b\"", "«name»[1]=«word»"]),
    ("assignment", &["«name»=«word»", "«name»=«word»", "«name»+=«word»", "«name»=(«word»)", "«name»+=(«word»)", "«name»[«sum»]=«word»", "«name»=()"]),
    ("name", &["a", "a", "b", "c", "u"]),
    ("folder", &["d", "missing", "-", "link", "link/..", "-P link/..", "-L -- d", "''", "d e", "d/../link/", "./d//e", "a.txt/..", "\"$2\""]),
    ("option", &["-e", "+e", "-u", "-f", "-a", "-o e", "-o f", "-o noglob", "-eo pipefail", "+o errexit", "--", "-", "-f --", "-o", "+f"]),
    ("shopt", &["-s nullglob", "-s dotglob", "-u dotglob", "-q nullglob", "-su dotglob", "-s nocaseglob", "-s globstar"]),
    ("word", &[
        "3", "d", "''", "$«name»", "\"$«name»\"", "$«name»", "\"${«name»[@]}\"", "${«name»[1]}", "${#«name»[@]}", "${«name»:=4}", "${«name»+s}",
        "$((«sum»))", "\"$@\"", "$#", "\"$(«printer»)\"", "x$(«printer»)", "«own»", "«word»«word»",
    ]),
    ("own", &["${UID:+s}", "${PIPESTATUS+s}", "${!:+s}", "$RANDOM", "\"$COMP_WORDBREAKS\"", "~-", "~+", "$OLDPWD", "\"$(echo --help; :)\"", "\"$(echo -pa; :)\""]),
    ("printer", &[
        "echo 5", "echo 5«word»", "echo 5 «redirect»", "u=«word» echo 5", "u=${u:?} echo 5", "«wrapper» «printer»", "«printer» | cat",
        "cat <<<«word»", "printf %s- «word» «word»", "dirname d/«word»", "basename d/xd «word»", "basename xd d/", "pwd", "pwd -P",
    ]),
    ("sum", &["1", "0", "«name»", "«name» = 2", "«name»++", "--«name»", "«name» += «sum»", "«sum», «sum»", "«name» ? 1 : 0", "«name» && 1"]),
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
