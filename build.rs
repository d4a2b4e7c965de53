//! Compiles the YAML tables to an index of JSON entries, so that loading the addon parses none of them.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use serde_norway::Value;

const SHARED_MATCHES: &str = "src/programs/matches.yaml";
const ENVIRONMENT: &str = "src/programs/environment.yaml";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    #[cfg(feature = "node")]
    napi_build::setup();
    compile("src/programs/tables", "programs.rs", |key, _| words(key))?;
    compile("src/shell/powershell/tables/types", "dotnet.rs", |key, _| words(key))?;
    compile("src/shell/powershell/tables/cmdlets", "cmdlets.rs", cmdlet_names)?;
    compile_environment()
}

/// Writes `HARMLESS`, sorted, `HARMLESS_GLOBS` and `HARMLESS_VALUES`.
fn compile_environment() -> Result<()> {
    println!("cargo::rerun-if-changed={ENVIRONMENT}");
    let table: Value = serde_norway::from_str(&fs::read_to_string(ENVIRONMENT)?)?;
    let field = |name: &str| table.get(name).cloned().ok_or_else(|| format!("{ENVIRONMENT}: {name} is missing"));
    let lists: Vec<String> = serde_norway::from_value(field("harmless")?)?;
    let (globs, mut names): (Vec<_>, Vec<_>) = words(&lists.join(" ")).into_iter().partition(|name| name.contains('*'));
    names.sort();
    let values: BTreeMap<String, Vec<String>> = serde_norway::from_value(field("harmless-values")?)?;
    let pairs: Vec<_> =
        values.iter().flat_map(|(name, values)| values.iter().map(move |value| (name, value))).collect();
    let source = format!(
        "static HARMLESS: &[&str] = &{names:?};\nstatic HARMLESS_GLOBS: &[&str] = &{globs:?};\n\
         static HARMLESS_VALUES: &[(&str, &str)] = &{pairs:?};\n"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("environment.rs"), source)?)
}

/// Writes `NAMES`, sorted, each with an index into `ENTRIES`. A key of a table is one or more names.
fn compile(folder: &str, output: &str, names_of: fn(&str, &mut Value) -> Vec<String>) -> Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files: Vec<_> =
        fs::read_dir(folder)?.map(|file| file.map(|file| file.path())).collect::<std::io::Result<_>>()?;
    files.sort();
    println!("cargo::rerun-if-changed={SHARED_MATCHES}");
    let shared: Value = serde_norway::from_str(&fs::read_to_string(SHARED_MATCHES)?)?;
    let (mut names, mut entries) = (BTreeMap::new(), Vec::new());
    for file in files {
        let located = |error: &dyn Error| format!("{}: {error}", file.display());
        let mut table: Value = serde_norway::from_str(&fs::read_to_string(&file)?).map_err(|error| located(&error))?;
        table.apply_merge().map_err(|error| located(&error))?;
        for (key, entry) in table.as_mapping_mut().into_iter().flatten() {
            prepare(entry, &shared);
            let key = key.as_str().ok_or_else(|| format!("{}: quote the name {key:?}", file.display()))?;
            for name in names_of(key, entry) {
                if names.insert(name.clone(), entries.len()).is_some() {
                    return Err(format!("{}: {name} is listed twice", file.display()).into());
                }
            }
            entries.push(serde_json::to_string(entry).map_err(|error| located(&error))?);
        }
    }
    let names: Vec<_> = names.into_iter().collect();
    let count = entries.len();
    let source = format!(
        "static NAMES: &[(&str, usize)] = &{names:?};\nconst COUNT: usize = {count};\nstatic ENTRIES: [&str; COUNT] = {entries:?};\n"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(output), source)?)
}

/// Drops the examples, and puts each shared list in the place of `match: NAME`.
fn prepare(value: &mut Value, shared: &Value) {
    match value {
        Value::Mapping(map) => {
            map.remove("examples");
            if let Some(list) = map.get("match").and_then(Value::as_str).and_then(|name| shared.get(name)) {
                map.insert("match".into(), list.clone());
            }
            map.values_mut().for_each(|inner| prepare(inner, shared));
        }
        Value::Sequence(items) => items.iter_mut().for_each(|inner| prepare(inner, shared)),
        _ => {}
    }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

/// A cmdlet's names and aliases in lower case. An alias that only some versions have follows the word for those.
fn cmdlet_names(key: &str, entry: &mut Value) -> Vec<String> {
    let mut names = words(&key.to_lowercase());
    let Some(entry) = entry.as_mapping_mut() else { return names };
    entry.insert("name".into(), key.split_whitespace().next().unwrap_or_default().into());
    for (field, mark) in [("aliases", ""), ("windows-aliases", "windows "), ("legacy-aliases", "legacy ")] {
        let aliases = entry.remove(field).unwrap_or_default();
        names.extend(words(aliases.as_str().unwrap_or_default()).iter().map(|alias| format!("{mark}{alias}")));
    }
    names
}
