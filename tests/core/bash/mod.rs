//! The bash front end.

mod builtins;
mod effects;
mod expansion;
mod flow;
mod fuzz;
pub mod grammar;
mod languages;
mod limits;
mod real_shell;
mod syntax;

use dsh_auto_approval::call::Dialect;
use dsh_auto_approval::shell::Word;

use crate::world::World;

/// Checks what `echo` is given, over every state. Arguments are joined by `|`, and alternatives by ` or `.
#[track_caller]
fn expect_echo(world: &World, rows: &[(&str, &str)]) {
    let spell = |word: &Word| if *word == Word::Many { "*…".to_owned() } else { word.to_string() };
    let mut wrong = Vec::new();
    for (command, wanted) in rows {
        let mut echoes: Vec<String> = (world.assess(Dialect::Bash, command).steps.iter())
            .filter(|step| step.words.first().and_then(Word::text) == Some("echo"))
            .map(|step| step.arguments().iter().map(spell).collect::<Vec<_>>().join("|"))
            .collect();
        echoes.dedup();
        if echoes.join(" or ") != world.fill(wanted) {
            wrong.push(format!("{command}\n    wanted {wanted:?}, found {:?}", echoes.join(" or ")));
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
}
