//! Users' lists hold these keys. A change to a finding's cause or subject would leave their entries without effect.

use dsh_auto_approval::call::{Call, Dialect};
use dsh_auto_approval::policy::permission;
use serde_json::json;

use crate::world::World;

const KEYS: &[(&str, &str)] = &[
    ("make test 2>&1 | tail", "952f80806fdd3ede"),
    ("CC=clang cargo build --release", "c60fdf128893fb4c"),
    ("npm run build", "301fa403047f5ef1"),
    ("python3 -c 'print(1)'", "f42f3f5b4bdb74ef"),
    ("unlisted --flag value <<< text", "c75d493a80d0b19a"),
    ("unlisted deploy", "c30bc8987c7b04ae"),
    ("docker restart web", "84a0f6ef454d9708"),
    ("kubectl apply -f a.txt", "5d535cef95c6a6d0"),
    ("kill 1234", "30b9cc0714348567"),
    ("git push origin main", "8d89195df36d7d2f"),
    ("git reset --hard", "be31797a301ce69c"),
    ("git branch -M topic main", "4a0bbdb2f9312622"),
    ("gh pr create --fill", "e08ef8af7c501bf0"),
    ("curl -d a=1 https://example.invalid", "3c611292743df29b"),
    ("sudo apt-get install jq", "7cae74cfa2bc9bbe"),
];

#[test]
fn a_call_keeps_the_key_that_a_release_stored_for_it() {
    let world = World::furnished();
    let workspace = world.machine().real(&world.fill("{WS}")).unwrap();
    let changed = KEYS.iter().filter_map(|&(command, stored)| {
        let (args, assessment) = (json!({ "command": command }), world.assess(Dialect::Bash, command));
        let call = Call::parse("bash", &args);
        let key = permission(&call, ("bash", &args), Some("danger-full-access"), &assessment, &workspace).unwrap();
        let start = key.as_str().get(..16).unwrap();
        (start != stored).then(|| format!("{command}: {start}"))
    });
    assert_eq!(changed.collect::<Vec<_>>(), [""; 0]);
}
