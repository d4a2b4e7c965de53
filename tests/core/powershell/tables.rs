//! Judges the examples in the cmdlet and type tables.

use std::fs;

use dsh_auto_approval::shell::powershell::table_faults;
use serde_norway::{Mapping, Value};

/// The entries of one folder of tables, by their names.
pub fn entries(folder: &str) -> Vec<(String, Value)> {
    let folder = format!("{}/src/shell/powershell/tables/{folder}", env!("CARGO_MANIFEST_DIR"));
    let read =
        |file: fs::DirEntry| serde_norway::from_str::<Mapping>(&fs::read_to_string(file.path()).unwrap()).unwrap();
    let entries = fs::read_dir(folder).unwrap().flat_map(|file| read(file.unwrap()));
    entries.map(|(names, entry)| (names.as_str().unwrap().to_owned(), entry)).collect()
}

pub fn examples() -> Vec<(String, String)> {
    let text = |value: &Value| value.as_str().unwrap_or_else(|| panic!("quote the example {value:?}")).to_owned();
    let of_entry = |(names, entry): (String, Value)| {
        let examples = entry["examples"].as_mapping().unwrap_or_else(|| panic!("{names} has no examples"));
        examples.iter().map(|(command, findings)| (text(command), text(findings))).collect::<Vec<_>>()
    };
    ["cmdlets", "types"].into_iter().flat_map(entries).flat_map(of_entry).collect()
}

#[test]
fn every_entry_fits_its_schema() {
    assert_eq!(table_faults(), Vec::<String>::new());
}

#[test]
fn every_example_has_its_findings() {
    let examples = examples();
    super::expect(
        &examples.iter().map(|(command, findings)| (command.as_str(), findings.as_str())).collect::<Vec<_>>(),
    );
}
