//! A literal token prefix, and the refusal of those that would cover any command.

use crate::text::{Text, text};

/// Analysis looks through these to the command that they start, so a prefix belongs on that command.
const WRAPPERS: &str = "builtin busybox call chroot command doas env eval exec flock gsudo icm iex invoke-command \
    invoke-expression ionice nice nohup parallel pkexec runas saps script setsid start start-job start-process stdbuf \
    strace su sudo time timeout watch wsl xargs";

/// These run whatever their first operand names or spells.
const LAUNCHERS: &str = ". ash awk bash bun bundle bunx cargo cmd conda csh dash deno docker dotnet find fish gawk gh git go \
    java julia ksh kubectl lua mawk node nodejs npm npx osascript perl php pip pipenv pipx pnpm pnpx podman poetry \
    powershell pwsh py pypy python pythonw rscript ruby sed sh source ssh tclsh tcsh ts-node tsx uv uvx yarn zsh";

/// Subcommands that in turn run whatever follows them.
const LAUNCHING_SUBCOMMANDS: [(&str, &str); 7] = [
    ("npm pnpm yarn bun", "exec dlx x node"),
    ("uv poetry pipenv pipx conda deno go bun", "run eval tool"),
    ("docker podman kubectl", "run exec"),
    ("git", "config submodule bisect"),
    ("gh", "alias extension"),
    ("bundle", "exec"),
    ("cmd", "/c /k"),
];

/// Flags whose value is not the operand that says what will run.
const FLAGS_WITH_VALUE: &str = "-C -W -X -I -r -o -O -p -i -l -H -cp -classpath --require --import --loader --git-dir \
    --work-tree --prefix --dir --cwd --filter --with --python --package --project --directory --context --host \
    -ExecutionPolicy -WorkingDirectory";

/// Flags that settle what a launcher does.
const SETTLING_FLAGS: &str = "--version -version --help --test";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PrefixError {
    #[error("it is empty, and so covers every command")]
    Empty,
    #[error("a quote is never closed")]
    UnclosedQuote,
    #[error("it holds `{0}`; a prefix is the literal first words of one simple command")]
    NotLiteral(char),
    #[error("it starts with the assignment `{0}`; a prefix starts with the program")]
    Assignment(String),
    #[error("`{0}` can start any command; write the prefix for the command that it starts")]
    Wrapper(String),
    #[error("`{0}` can run anything; add the subcommand or script that you mean")]
    CoversAnything(String),
}

impl From<PrefixError> for Text {
    fn from(error: PrefixError) -> Self {
        let chinese = match &error {
            PrefixError::Empty => "它是空的，会涵盖所有命令".to_owned(),
            PrefixError::UnclosedQuote => "引号没有闭合".to_owned(),
            PrefixError::NotLiteral(sign) => format!("它含有 `{sign}`；前缀应是一条简单命令开头的几个词，按字面书写"),
            PrefixError::Assignment(word) => format!("它以赋值 `{word}` 开头；前缀应以程序名开头"),
            PrefixError::Wrapper(program) => format!("`{program}` 可以启动任何命令；请为它启动的命令写前缀"),
            PrefixError::CoversAnything(words) => format!("`{words}` 可以运行任何内容；请加上所需的子命令或脚本"),
        };
        text(error.to_string(), chinese)
    }
}

/// The words of a prefix that is safe to use as a rule.
pub fn parse(source: &str) -> Result<Vec<String>, PrefixError> {
    if let Some(operator) = source.trim().chars().find(|c| "|&;<>$`*\n\0".contains(*c)) {
        return Err(PrefixError::NotLiteral(operator));
    }
    // A backslash is kept, since it separates folders on Windows; a word with a space needs quotes.
    let words = shell_words::split(&source.replace('\\', "\0")).map_err(|_| PrefixError::UnclosedQuote)?;
    let words: Vec<String> = words.iter().map(|word| word.replace('\0', "\\")).collect();
    let (first, arguments) = words.split_first().filter(|(first, _)| !first.is_empty()).ok_or(PrefixError::Empty)?;
    let program = program_name(first);
    if first.contains('=') {
        Err(PrefixError::Assignment(first.clone()))
    } else if lists(WRAPPERS, &program) {
        Err(PrefixError::Wrapper(first.clone()))
    } else if covers_anything(&program, arguments) {
        Err(PrefixError::CoversAnything(words.join(" ")))
    } else {
        Ok(words)
    }
}

fn lists(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// `/usr/bin/python3.12` and `Python.exe` are both `python`.
pub fn program_name(word: &str) -> String {
    let file = word.rsplit(['/', '\\']).next().unwrap_or(word).to_lowercase();
    let stem = [".exe", ".cmd", ".bat"].iter().find_map(|extension| file.strip_suffix(extension)).unwrap_or(&file);
    let name = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    if name.is_empty() { stem } else { name }.to_owned()
}

fn covers_anything(program: &str, arguments: &[String]) -> bool {
    let mut launches = lists(LAUNCHERS, program);
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next().filter(|_| launches) {
        if lists(FLAGS_WITH_VALUE, argument) || (program == "git" && argument == "-c") {
            arguments.next();
        } else if lists(SETTLING_FLAGS, argument) {
            return false;
        } else if !argument.starts_with(['-', '+']) {
            let operand = program_name(argument);
            launches = program == "find"
                || (argument != "." && lists(LAUNCHERS, &operand))
                || LAUNCHING_SUBCOMMANDS
                    .iter()
                    .any(|(programs, starters)| lists(programs, program) && lists(starters, &argument.to_lowercase()));
        }
    }
    launches
}
