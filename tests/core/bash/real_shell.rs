//! Our reading against real shells. Scripts run with no PATH, in a scratch tree, and `expr` only records its words.

use std::fs;
use std::process::{Command, ExitStatus, Stdio};

use dsh_auto_approval::call::Dialect;
use dsh_auto_approval::findings::{Assessment, Cause, Kind};
use dsh_auto_approval::shell::Word;

use super::grammar::{FRAGMENTS, SCRIPTS, STATES, for_cases};
use crate::world::World;

/// Every third call fails, and later all do, so both ways out of a condition are taken and loops end.
/// Each process has its own file, because bash writes line by line.
const RECORDER: &str = r#"
ulimit -t 2; calls=0
expr() {
  local entry; entry=$(pwd -P; printf '\37%s' '' "$@"; printf '\36'); printf %s "$entry" >>"$RECORDS/${BASHPID-sh}"
  calls=$((calls + 1)); [ "$((calls % 3 && calls < 20))" = 1 ]
}
cat() { local line; while IFS= read -r line; do printf '%s\n' "$line"; done; }
dirname() { /usr/bin/dirname "$@"; }
basename() { /usr/bin/basename "$@"; }
"#;

struct Scratch {
    world: World,
    shell: &'static str,
}

impl Scratch {
    fn new(shell: &'static str) -> Self {
        let world = World::new();
        for file in ["a.txt", "b.txt", ".t", "p q", "d/e/f", "d/e.f.g"] {
            world.file(&format!("{{WS}}/{file}"), "");
        }
        world.link("{WS}/link", "d/e").file("{OUT}/recorder", RECORDER);
        Self { world, shell }
    }

    fn start(&self, flags: &str, script: &str) -> ExitStatus {
        let mut shell = Command::new(format!("/bin/{}", self.shell));
        shell.args([flags, &self.world.fill(script)]).current_dir(self.world.fill("{WS}")).stdin(Stdio::null());
        let variables = [("HOME", "{HOME}"), ("PATH", "{ZONE}"), ("RECORDS", "{OUT}/records")];
        shell.env_clear().envs(variables.map(|(name, value)| (name, self.world.fill(value)))).output().unwrap().status
    }

    /// Each call of `expr`: its folder, then its arguments.
    fn run(&self, script: &str) -> Vec<Vec<String>> {
        self.world.folder("{OUT}/records");
        self.start("-c", &format!(". {{OUT}}/recorder\n{script}"));
        let folder = self.world.fill("{OUT}/records");
        let record: Vec<u8> =
            fs::read_dir(&folder).unwrap().flat_map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
        fs::remove_dir_all(folder).unwrap();
        let fields = |call: &str| call.replacen("\n\x1f", "", 1).split('\x1f').map(str::to_owned).collect();
        String::from_utf8_lossy(&record).split_terminator('\x1e').map(fields).collect()
    }

    /// Checks a script that we claim to follow, and says whether it was one.
    fn compare(&self, script: &str) -> Result<bool, String> {
        let wrapped = format!("{} -c '{}'", self.shell, script.replace('\'', r"'\''"));
        let assessment = self.world.assess(Dialect::Bash, if self.shell == "bash" { script } else { &wrapped });
        if assessment.kinds().contains(&Kind::Protected) {
            return Ok(false);
        }
        if self.shell == "bash" && !self.start("-nc", &format!(" {script}")).success() {
            return Err(format!("{script:?} is accepted, but not by bash -n"));
        }
        if assessment.findings.iter().any(|finding| matches!(finding.cause, Cause::ShellFeature | Cause::RunsCode)) {
            return Ok(false);
        }
        match self.run(script).iter().find(|call| !is_predicted(call, &assessment)) {
            Some(call) => Err(format!("{script:?} ran {call:?}")),
            None => Ok(true),
        }
    }

    /// Compares generated scripts, of which at least this percentage must be followed.
    #[track_caller]
    fn compare_all(
        shell: &'static str,
        count: usize,
        percent: usize,
        mut script: impl FnMut(&mut super::grammar::Generator) -> String,
    ) {
        let (scratch, mut followed, mut all) = (Self::new(shell), 0, 0);
        for_cases(count, |generator| {
            all += 1;
            scratch.compare(&script(generator)).map(|was_followed| followed += usize::from(was_followed))
        });
        println!("{followed} of {all} scripts were followed and run");
        assert!(followed * 100 >= all * percent, "only {followed} of {all} scripts were followed");
    }
}

fn is_predicted(call: &[String], assessment: &Assessment) -> bool {
    let (folder, arguments) = call.split_first().unwrap();
    assessment.steps.iter().any(|step| {
        step.words.first().and_then(Word::text) == Some("expr")
            && step.cwd().is_none_or(|cwd| cwd.as_str() == folder)
            && fits(step.arguments(), arguments)
    })
}

fn fits(words: &[Word], arguments: &[String]) -> bool {
    match (words, arguments) {
        ([], _) => arguments.is_empty(),
        ([Word::Many, rest @ ..], _) => (0..=arguments.len()).any(|taken| fits(rest, &arguments[taken..])),
        ([Word::One { prefix }, rest @ ..], [first, others @ ..]) => first.starts_with(prefix) && fits(rest, others),
        // Only bash before 5.2 matches these.
        ([Word::Match(name), rest @ ..], _)
            if matches!(name.rsplit('/').next(), Some("." | "..")) && fits(rest, arguments) =>
        {
            true
        }
        ([word, rest @ ..], [first, others @ ..]) => word.text() == Some(first) && fits(rest, others),
        (_, []) => false,
    }
}

#[test]
fn the_words_that_we_predict_are_the_words_that_the_program_gets() {
    Scratch::compare_all("bash", 400, 60, |generator| {
        let depth = 4 + generator.below(3);
        generator.derive(SCRIPTS, "script", depth)
    });
}

#[test]
fn builtins_and_scopes_leave_the_state_that_we_predict() {
    Scratch::compare_all("bash", 1_000, 30, |generator| generator.derive(STATES, "script", 5));
    Scratch::compare_all("sh", 500, 3, |generator| generator.derive(STATES, "portable", 4));
}

#[test]
fn a_joined_list_may_end_after_its_known_elements() {
    assert_eq!(Scratch::new("bash").compare(r#"u=(); u=3; u+="${u[@]}"; expr "$u""#), Ok(true));
}

#[test]
fn single_words_expand_as_in_bash() {
    Scratch::compare_all("bash", 400, 80, |generator| {
        format!("{}; expr {}", generator.derive(SCRIPTS, "setup", 2), generator.derive(SCRIPTS, "word", 5))
    });
}

#[test]
fn tangled_quoting_hides_no_command() {
    Scratch::compare_all("bash", 2_000, 10, |generator| format!("a=b; expr {}", generator.soup(FRAGMENTS, 9)));
}

#[test]
fn damaged_scripts_are_refused_or_read_as_bash_reads_them() {
    Scratch::compare_all("bash", 1_000, 10, |generator| {
        let script = generator.derive(SCRIPTS, "command", 3);
        generator.mutate(&script, FRAGMENTS)
    });
}

#[test]
fn what_we_follow_of_sh_is_read_alike_by_the_real_one() {
    Scratch::compare_all("sh", 400, 5, |generator| generator.derive(SCRIPTS, "command", 4));
    Scratch::compare_all("sh", 1_000, 5, |generator| format!("a=b; expr {}", generator.soup(FRAGMENTS, 9)));
}

#[test]
#[ignore = "needs zsh"]
fn what_we_follow_of_zsh_is_read_alike_by_the_real_one() {
    Scratch::compare_all("zsh", 400, 5, |generator| generator.derive(SCRIPTS, "command", 4));
    Scratch::compare_all("zsh", 1_000, 5, |generator| format!("expr {}", generator.soup(FRAGMENTS, 9)));
}
