//! The `package.json` scripts that npm and its like run. The call is `opaque` in any case, so this only adds findings.

mod harm;
mod manifest;
mod request;

use manifest::Package;
use request::Request;

use crate::call::Dialect;
use crate::effects::{Analysis, Origin};
use crate::paths;
use crate::programs::Invocation;
use crate::programs::schema::Entry;
use crate::shell::{self, Command, Context, Stream, Word};

/// The most scripts that are read for one of the call's own, and the most of those.
const MAX_SCRIPTS: usize = 64;
const MAX_SCRIPT_BYTES: usize = 4_000;

pub(super) fn run(program: &str, entry: &Entry, command: &Command, analysis: &mut Analysis) -> Stream {
    let call = Invocation::new(program, entry, command, analysis);
    let output = call.apply(analysis);
    let request = Request::of(&call);
    let Some(cwd) = call.cwd().filter(|_| !request.scripts.is_empty()) else { return output };
    let packages = if request.filters.is_empty() {
        Package::nearest(cwd, analysis.machine).into_iter().collect()
    } else {
        let mut members = Package::members(cwd, analysis.machine);
        members.retain(|package| request.filters.iter().any(|filter| package.is_selected_by(filter)));
        members
    };
    let scripts = packages.iter().flat_map(|package| scripts_run(&request, package).map(move |it| (package, it)));
    for (package, (name, text)) in scripts.take(MAX_SCRIPTS) {
        follow(name, &text, package, analysis);
    }
    output
}

/// Each script's name and text.
fn scripts_run<'a>(request: &'a Request, package: &'a Package) -> impl Iterator<Item = (&'a str, String)> {
    let is_asked = |name: &str| {
        request
            .scripts
            .iter()
            .any(|asked| *asked == name || (asked.contains('*') && paths::matches(asked, name, false)))
    };
    let is_around =
        move |name: &str| name.strip_prefix("pre").or_else(|| name.strip_prefix("post")).is_some_and(is_asked);
    package.script_names().filter(move |name| is_asked(name) || is_around(name)).filter_map(move |name| {
        let script = package.script(name).filter(|script| script.len() <= MAX_SCRIPT_BYTES)?;
        let quote = |word: &&Word| word.text().map_or("$UNKNOWN".into(), |text| shell_words::quote(text).into_owned());
        let arguments = request.arguments.iter().filter(|_| is_asked(name)).map(quote);
        Some((name, arguments.fold(script.to_owned(), |text, word| format!("{text} {word}"))))
    })
}

fn follow(name: &str, text: &str, package: &Package, analysis: &mut Analysis) {
    let read = |analysis: &mut Analysis| {
        let context = Context { cwd: Some(package.folder.clone()), ..Context::default() };
        shell::analyse_inner(Dialect::Bash, &text.into(), &context, analysis);
    };
    // A script that another one runs goes on the same record, once.
    if let Some(seen) = &mut analysis.scripts_read {
        let key = format!("{}\0{text}", package.folder);
        if seen.len() < MAX_SCRIPTS && !seen.contains(&key) {
            seen.push(key);
            read(analysis);
        }
        return;
    }
    let harms = harm::worth_asking(analysis.aside(read), &format!("package.json: {name}"), &package.folder);
    analysis.with_origin(Origin::Helper, |analysis| harms.into_iter().for_each(|what| analysis.record(what)));
}
