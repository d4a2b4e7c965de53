//! Follows the calls in inline code whose first arguments are written out, as in `open("x", "w")` and `system("git push")`.

use super::table;
use crate::call::Dialect;
use crate::effects::{Access, Analysis, Extent};
use crate::shell::{self, Command, Context, Stream, Word};

const MAX_CALLS: usize = 64;

/// The functions of Python, Node.js, Perl, Ruby and PHP, by what they do with their leading strings.
const RUNS: &str = "system popen Popen exec execSync execFile execFileSync spawn spawnSync run call check_call \
    check_output getoutput shell_exec";
const OPENS: &str = "open fopen openSync Path readFile readFileSync createReadStream file_get_contents";
const WRITES: &str = "writeFile writeFileSync appendFile appendFileSync createWriteStream file_put_contents mkdir \
    mkdirSync makedirs unlink unlinkSync rmSync rmdir chmod to_csv savefig";
const WRITES_SECOND: &str =
    "copyfile copy2 copytree copyFile copyFileSync cpSync rename renameSync symlink symlinkSync";
/// Names that write only with this before them.
const WRITES_IN_MODULE: &[&str] = &["os.remove", "File.write", "File.delete"];
/// What follows `Path("x")` when that path is changed.
const PATH_WRITES: &[&str] = &[").write_", ").touch(", ").mkdir(", ").unlink("];

/// Records what such calls do. The code is `opaque` in any case, so this only ever adds findings.
pub(super) fn scan(code: &str, command: &Command, analysis: &mut Analysis) {
    let calls = code.match_indices('(').filter_map(|(at, _)| {
        let (before, (strings, after)) = (code.get(..at)?, leading_strings(code.get(at + 1..)?));
        (!strings.is_empty()).then_some((before, strings, after))
    });
    let mut followed = 0;
    for (before, strings, after) in calls {
        let name = before.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
        let is_in = |names: &str| names.split(' ').any(|listed| listed == name);
        let is_write_mode = |mode: &&str| mode.len() <= 3 && mode.contains(['w', 'a', 'x', '+']);
        let opens_to_write =
            strings.get(1).is_some_and(is_write_mode) || PATH_WRITES.iter().any(|method| after.starts_with(method));
        if is_in(RUNS) {
            run(&strings, command, analysis);
        } else if is_in(WRITES)
            || WRITES_IN_MODULE.iter().any(|name| before.ends_with(name))
            || (is_in(OPENS) && opens_to_write)
        {
            use_path(Access::Write, strings.first(), command, analysis);
        } else if is_in(WRITES_SECOND) {
            use_path(Access::Write, strings.get(1), command, analysis);
        } else if is_in(OPENS) {
            use_path(Access::Read(Extent::File), strings.first(), command, analysis);
        } else {
            continue;
        }
        followed += 1;
        if followed == MAX_CALLS {
            return;
        }
    }
}

/// The one-line strings that an argument list starts with, lists opened, and the text after them.
fn leading_strings(mut text: &str) -> (Vec<&str>, &str) {
    let mut strings = Vec::new();
    loop {
        let next = text.trim_start_matches([' ', '\n', ',', '[', ']']);
        let next = next.strip_prefix(['r', 'f']).unwrap_or(next);
        let string = ['"', '\'', '`'].into_iter().find_map(|quote| next.strip_prefix(quote)?.split_once(quote));
        let Some((string, rest)) = string.filter(|(string, _)| !string.is_empty() && !string.contains('\n')) else {
            return (strings, text);
        };
        strings.push(string);
        text = rest;
    }
}

fn use_path(access: Access, path: Option<&&str>, command: &Command, analysis: &mut Analysis) {
    if let Some(path) = path.filter(|path| !path.contains("://")) {
        analysis.access(access, &Word::from(*path), command.cwd());
    }
}

/// Functions of these names also take SQL and patterns, so the text must start with a listed program.
fn run(strings: &[&str], command: &Command, analysis: &mut Analysis) {
    let Some(first) = strings.first() else { return };
    let (program, has_arguments) = first.split_once(' ').map_or((*first, false), |(program, _)| (program, true));
    if table::find(program).is_none() {
        return;
    }
    if has_arguments && shell_words::split(first).is_ok() {
        let context = Context { input: Stream::Unknown, ..command.context.clone() };
        shell::analyse_inner(Dialect::Bash, &Word::from(*first), &context, analysis);
    } else if !has_arguments {
        super::run_inner(command.child(strings.iter().copied().map(Word::from).collect()), analysis);
    }
}
