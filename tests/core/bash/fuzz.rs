//! No text makes the analysis panic or hang. Nothing here is run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::findings::assess;

use super::grammar::{FRAGMENTS, Generator, SCRIPTS, for_cases};
use crate::world::World;

#[rustfmt::skip]
const MORE_FRAGMENTS: &[&str] = &[
    ">", ">&", "&", "/", "\0", "\r", "😀", "99999999999999999999", "-9223372036854775808", "eval ", "trap ", "printf ", "%s",
    "declare -", "read -", "set -", "shift ", "break ", "sed ", "awk ", "find ", " -exec ", "xargs -I", "sh -c ",
];

fn survives(count: usize, mut text: impl FnMut(&mut Generator, &[&str]) -> String) {
    let fragments = [FRAGMENTS, MORE_FRAGMENTS].concat();
    World::new().in_scene(|scene| {
        for_cases(count, |generator| {
            let command = text(generator, &fragments);
            let call = Call::Shell { dialect: Dialect::Bash, command: command.clone(), workdir: None };
            let assessment =
                catch_unwind(AssertUnwindSafe(|| assess(&call, scene))).map_err(|_| format!("{command:?} panics"))?;
            let is_in_text = assessment.steps.iter().all(|step| command.get(step.span.clone()).is_some());
            is_in_text.then_some(()).ok_or_else(|| format!("{command:?} has a span outside its text"))
        });
    });
}

#[test]
fn random_text() {
    survives(10_000, |generator, fragments| generator.soup(fragments, 12));
}

#[test]
fn mutated_scripts() {
    survives(1_000, |generator, fragments| {
        let script = generator.derive(SCRIPTS, "script", 6);
        generator.mutate(&script, fragments)
    });
}

#[test]
fn random_sed_and_awk_programs() {
    let fragments =
        ["s", "/", "\\", "[", "]", "[:", "\n", ";", "w", "a", "é", "\"", "(", ")", "print", ">", "|", "getline", "1"];
    survives(2_000, |generator, _| format!("{} '{}'", generator.pick(&["sed", "awk"]), generator.soup(&fragments, 9)));
}
