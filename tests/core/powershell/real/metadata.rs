//! The cmdlet tables agree with the real cmdlets, on which abbreviations and positions depend.

use std::collections::BTreeSet;

use dsh_auto_approval::call::Dialect;
use serde_json::json;
use serde_norway::Value;

use super::{ask_powershell, report};
use crate::powershell::tables::entries;
use crate::world::World;

const DESCRIBE: &str = r#"
    $command = Get-Command $case -ErrorAction Ignore
    if (-not $command) { return }
    $common = [Management.Automation.Cmdlet]::CommonParameters + 'WhatIf', 'Confirm'
    , @(foreach ($parameter in $command.Parameters.Values | Where-Object Name -notin $common) {
        @{
            names = @($parameter.Name) + $parameter.Aliases
            isSwitch = $parameter.SwitchParameter
            positions = @($parameter.ParameterSets.Values.Position | Where-Object { $_ -ge 0 })
        }
    })
"#;

fn words<'a>(entry: &'a Value, key: &str) -> impl Iterator<Item = &'a str> {
    entry[key].as_str().unwrap_or_default().split_whitespace()
}

fn is_always_opaque(entry: &Value) -> bool {
    serde_norway::to_string(&entry["does"]).unwrap().contains("opaque")
}

fn ask(body: &str, cases: &[serde_json::Value]) -> Vec<serde_json::Value> {
    ask_powershell(tempfile::tempdir().unwrap().path(), body, cases)
}

#[test]
fn every_real_parameter_is_listed_with_its_aliases_kind_and_position() {
    let entries = entries("cmdlets");
    let understood = entries.iter().filter(|(_, entry)| !is_always_opaque(entry));
    let cmdlets: Vec<_> =
        understood.flat_map(|(names, entry)| names.split_whitespace().map(move |name| (name, entry))).collect();
    let answers = ask(DESCRIBE, &cmdlets.iter().map(|(name, _)| json!(name)).collect::<Vec<_>>());
    let (mut faults, mut compared) = (Vec::new(), 0);
    for ((cmdlet, entry), real) in cmdlets.iter().zip(&answers) {
        let with_roles =
            entry["parameters"].as_mapping().into_iter().flatten().map(|(names, _)| names.as_str().unwrap());
        let valued: Vec<&str> = words(entry, "values").chain(with_roles).collect();
        let switches: Vec<&str> = words(entry, "switches").collect();
        for parameter in real.as_array().into_iter().flatten() {
            compared += 1;
            let names: BTreeSet<&str> =
                parameter["names"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
            let listed = if parameter["isSwitch"] == true { &switches } else { &valued };
            if !listed.iter().any(|group| group.split('|').collect::<BTreeSet<_>>() == names) {
                faults.push(format!("{cmdlet} lacks {parameter}"));
            }
            let position = words(entry, "positions").position(|name| names.contains(name.trim_end_matches('.')));
            let real_positions = parameter["positions"].as_array().unwrap();
            if position.is_some_and(|position| !real_positions.contains(&json!(position)))
                && !names.contains("AdditionalChildPath")
            {
                faults.push(format!("{cmdlet} misplaces {parameter}"));
            }
        }
    }
    report(faults, compared, 500);
}

#[test]
fn aliases_and_common_parameters_are_the_real_ones() {
    let body = "@{
        aliases = @(Get-Alias | ForEach-Object { , @($_.Name, $_.Definition) })
        common = @([Management.Automation.Cmdlet]::CommonParameters | ForEach-Object {
            $parameter = (Get-Command Out-Null).Parameters[$_]
            @($_) + $parameter.Aliases | ForEach-Object { \"-$_\" + ($parameter.SwitchParameter ? '' : ' x') }
        })
    }";
    let real = ask(body, &[json!(1)]).remove(0);
    let aliases: Vec<(String, String)> = serde_json::from_value(real["aliases"].clone()).unwrap();
    let (entries, mut faults) = (entries("cmdlets"), Vec::new());
    for (alias, cmdlet) in aliases.iter().filter(|(alias, _)| alias != "md") {
        let entry = entries.iter().find(|(_, entry)| words(entry, "aliases").any(|listed| listed == alias));
        if !entry.is_some_and(|(names, entry)| names == cmdlet || is_always_opaque(entry)) {
            faults.push(format!("{alias} is not listed for {cmdlet}"));
        }
    }
    for (_, entry) in &entries {
        let is_real = |listed: &&str| aliases.iter().any(|(alias, _)| alias == listed);
        let only_on_windows = words(entry, "windows-aliases").chain(words(entry, "legacy-aliases"));
        let misfiled = words(entry, "aliases")
            .filter(|it| !is_real(it) && !is_always_opaque(entry))
            .chain(only_on_windows.filter(is_real));
        faults.extend(misfiled.map(|alias| format!("{alias} is listed for the wrong platforms")));
    }
    report(faults, aliases.len(), 100);

    let commands: Vec<String> =
        real["common"].as_array().unwrap().iter().map(|it| format!("Out-Null {}", it.as_str().unwrap())).collect();
    World::new()
        .expect(Dialect::PowerShell, &commands.iter().map(|command| (command.as_str(), "none")).collect::<Vec<_>>());
}
