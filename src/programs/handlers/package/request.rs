//! Which scripts a package manager's command asks for, and of which packages.

use crate::programs::Invocation;
use crate::shell::Word;

const FILTERS: [&str; 6] = ["-F", "--filter", "--filter-prod", "--scope", "--workspace", "-w"];
const INSTALL_SCRIPTS: &[&str] = &["install", "prepare"];

#[derive(Default)]
pub(super) struct Request<'a> {
    /// Names or wildcards. Each also stands for its `pre` and `post` scripts.
    pub scripts: Vec<&'a str>,
    /// The words that are added to the script's text.
    pub arguments: Vec<&'a Word>,
    /// Which packages of a monorepo it is for. With none, it is for the nearest package.
    pub filters: Vec<&'a str>,
}

impl<'a> Request<'a> {
    pub fn of(call: &'a Invocation) -> Self {
        let reading = &call.reading;
        let mut request =
            Self { filters: reading.values(&FILTERS).map(|it| it.text().unwrap_or("*")).collect(), ..Self::default() };
        let mut operands = reading.operands.iter().copied().chain(reading.rest);
        let mut is_for_all = reading.has(&["-r", "--recursive", "--workspaces"]);
        let (mut named, mut is_installing) = (None, false);
        match (call.program, reading.subcommands.as_slice()) {
            ("node", _) => request.scripts.extend(reading.values(&["--run"]).filter_map(Word::text)),
            ("nodejs" | "tsx" | "ts-node", _) | ("bun", ["test" | "init" | "patch"]) => {}
            ("run-s" | "run-p" | "npm-run-all", _) => {
                request.scripts.extend(operands.filter_map(|word| word.text()?.split(' ').next()));
            }
            ("concurrently", _) => {
                let runner = |name: &&str| matches!(*name, "npm" | "pnpm" | "yarn" | "bun");
                let shortened =
                    operands.filter_map(|word| word.text()?.split_once(':')).filter(|(name, _)| runner(name));
                request.scripts.extend(shortened.filter_map(|(_, script)| script.split(' ').next()));
            }
            ("turbo" | "lerna", _) => {
                is_for_all = true;
                request.scripts.extend(operands.filter_map(Word::text).filter(|word| *word != "run"));
            }
            ("yarn" | "yarnpkg", ["workspace"]) => {
                request.filters.extend(operands.next().map(|word| word.text().unwrap_or("*")));
                named = operands.find(|word| word.text() != Some("run"));
            }
            ("yarn" | "yarnpkg", ["workspaces"]) => {
                is_for_all = true;
                named = operands.find(|word| !matches!(word.text(), Some("run" | "foreach")));
            }
            ("yarn" | "yarnpkg", []) if reading.operands.is_empty() => is_installing = true,
            (_, ["install" | "i" | "ci"]) => is_installing = reading.operands.is_empty(),
            (_, [] | ["run" | "run-script" | "rum" | "urn"]) => named = operands.next(),
            (_, ["t" | "tst"]) => request.scripts.push("test"),
            ("npm" | "cnpm", [name @ ("test" | "start" | "stop" | "restart" | "version" | "pack")]) => {
                request.scripts.push(name)
            }
            ("npm" | "cnpm", _) | (_, ["exec" | "dlx" | "x" | "add" | "remove" | "config"]) => {}
            (_, [.., name]) => request.scripts.push(name),
        }
        if is_installing && !reading.has(&["--ignore-scripts"]) {
            request.scripts.extend(INSTALL_SCRIPTS);
        }
        if let Some(name) = named {
            request.scripts.extend(name.text());
            // npm keeps the flags before a `--` for itself.
            let keeps_flags = matches!(call.program, "npm" | "cnpm");
            let later = call.command.words.iter().skip_while(|word| !std::ptr::eq(*word, name)).skip(1);
            let is_operand = |word: &Word| reading.operands.iter().any(|operand| std::ptr::eq(*operand, word));
            request.arguments =
                later.filter(|word| word.text() != Some("--") && (!keeps_flags || is_operand(word))).collect();
        }
        if is_for_all && request.filters.is_empty() {
            request.filters.push("*");
        }
        request
    }
}
