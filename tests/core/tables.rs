//! Judges the examples in the program tables.

use std::fs;

use dsh_auto_approval::programs::table_faults;
use serde_norway::Value;

use crate::world::World;

fn gather(value: &Value, examples: &mut Vec<(String, String)>) {
    for (key, inner) in value.as_mapping().into_iter().flatten() {
        if key != "examples" {
            gather(inner, examples);
            continue;
        }
        let text = |value: &Value| value.as_str().unwrap_or_else(|| panic!("quote the example {value:?}")).to_owned();
        examples.extend(inner.as_mapping().unwrap().iter().map(|(command, findings)| (text(command), text(findings))));
    }
}

/// Each entry's names, with its examples.
pub fn examples() -> Vec<(String, Vec<(String, String)>)> {
    let mut entries = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/programs/tables")).unwrap() {
        let table: Value = serde_norway::from_str(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
        for (names, entry) in table.as_mapping().unwrap() {
            let mut examples = Vec::new();
            gather(entry, &mut examples);
            entries.push((names.as_str().unwrap().to_owned(), examples));
        }
    }
    entries
}

#[test]
fn every_entry_fits_the_schema() {
    assert_eq!(table_faults(), Vec::<String>::new());
}

#[test]
fn every_entry_has_examples() {
    let bare: Vec<_> =
        examples().into_iter().filter(|(_, examples)| examples.is_empty()).map(|(names, _)| names).collect();
    assert_eq!(bare, Vec::<String>::new());
}

#[test]
fn every_example_has_its_findings() {
    let examples: Vec<_> = examples().into_iter().flat_map(|(_, examples)| examples).collect();
    let rows: Vec<_> = examples.iter().map(|(command, findings)| (command.as_str(), findings.as_str())).collect();
    World::furnished().expect_bash(&rows);
}
