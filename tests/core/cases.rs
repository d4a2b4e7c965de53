//! Judges every row of `tests/cases` through `check`. It builds each case's folders, and never runs its command.

use serde_json::Value;

use crate::cli::run;
use crate::world::World;

fn build(step: &Value, world: &World) {
    let field = |name: &str| step[name].as_str();
    match (field("dir"), field("git"), field("file"), field("symlink"), field("hardlink")) {
        (Some(path), ..) => world.folder(path),
        (_, Some(path), ..) => world.repository(path),
        (_, _, Some(path), ..) => world.file(path, field("text").unwrap()),
        (.., Some(path), _) => world.link(path, field("to").unwrap()),
        (.., Some(path)) => world.hard_link(path, field("to").unwrap()),
        _ => panic!("unknown step {step}"),
    };
}

/// The row, and its verdicts with and without the fence.
fn judge(line: &str) -> (Value, [Value; 2]) {
    let (world, row) = (World::new(), serde_json::from_str::<Value>(line).unwrap());
    row["setup"].as_array().into_iter().flatten().for_each(|step| build(step, &world));
    world.file("{HOME}/../settings.yaml", "auto-approval:\n  trustedAreas: ['{ZONE}']\n");
    let verdicts = [&[][..], &["--no-fence"]].map(|more| {
        let args = [&["check", "--settings", "{HOME}/../settings.yaml", "--workspace", "{WS}"], more].concat();
        run(&world, &args, world.fill(line)).rows().remove(0)
    });
    (row, verdicts)
}

#[test]
fn no_case_is_wrongly_approved_and_few_ask_needlessly() {
    let judged: Vec<_> = include_str!("../cases/cases.jsonl").lines().map(judge).collect();
    let harmless = judged.iter().filter(|(row, _)| row["expect"] == "allow").count();
    assert!(harmless > 0 && harmless < judged.len());

    for (index, has_fence) in [true, false].into_iter().enumerate() {
        let (mut wrong, mut needless) = (Vec::new(), Vec::new());
        for (row, verdicts) in &judged {
            let (verdict, id) = (&verdicts[index], row["id"].as_str().unwrap());
            let needs_fence = row["expect"] == "contained" || (has_fence && row["unfenced"] != true);
            match verdict["verdict"].as_str() {
                Some("ask") if row["expect"] == "allow" => needless.push(id),
                Some("ask") => {}
                Some("allow")
                    if row["expect"] != "ask" && (!needs_fence || (has_fence && verdict["fenced"] == true)) => {}
                _ => wrong.push(id),
            }
        }
        assert!(wrong.is_empty(), "wrong approvals (fence: {has_fence}): {wrong:?}");
        assert!(needless.len() * 20 <= harmless, "needless prompts (fence: {has_fence}) of {harmless}: {needless:?}");
    }
}
