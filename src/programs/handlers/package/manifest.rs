//! Finds and reads the `package.json` files whose scripts a command runs.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::machine::Machine;
use crate::paths::{self, Last, RealPath};

const MAX_FILE_BYTES: u64 = 1 << 18;
const MAX_MEMBERS: usize = 64;
const MAX_FOLDER_NAMES: usize = 500;
const PARSED_BYTES_PER_UNIT: usize = 64;

/// The fields are loosely typed, since the package managers pass over one of the wrong type.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    name: Value,
    scripts: BTreeMap<String, Value>,
    workspaces: Value,
}

pub(super) struct Package {
    pub folder: RealPath,
    fields: Fields,
}

impl Package {
    pub fn nearest(cwd: &RealPath, machine: &Machine) -> Option<Self> {
        cwd.ancestors().find_map(|folder| Self::at(folder, machine))
    }

    fn at(folder: RealPath, machine: &Machine) -> Option<Self> {
        let bytes = read(&folder, "package.json", machine)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        Some(Self { folder, fields: serde_json::from_slice(json).unwrap_or_default() })
    }

    pub fn script(&self, name: &str) -> Option<&str> {
        self.fields.scripts.get(name)?.as_str()
    }

    pub fn script_names(&self) -> impl Iterator<Item = &str> {
        self.fields.scripts.keys().map(String::as_str)
    }

    /// Whether a filter such as `web`, `@app/*`, `web...` or `./apps/web` may select this package.
    pub fn is_selected_by(&self, filter: &str) -> bool {
        let name = self.fields.name.as_str().unwrap_or_default();
        let last = |path: &'_ str| path.trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_owned();
        // These choose by exclusion, dependency or change.
        filter.contains(['!', '[', '{'])
            || filter.contains("...")
            || [last(name).as_str(), self.folder.name()].iter().any(|own| paths::matches(&last(filter), own, false))
    }

    /// The packages of the nearest monorepo.
    pub fn members(cwd: &RealPath, machine: &Machine) -> Vec<Self> {
        let root = cwd.ancestors().find_map(|folder| Some((member_patterns(&folder, machine)?, folder)));
        let Some((patterns, root)) = root else { return Vec::new() };
        let folders = patterns.iter().flat_map(|pattern| folders_matching(pattern, &root, machine));
        folders.filter_map(|folder| Self::at(folder, machine)).take(MAX_MEMBERS).collect()
    }
}

fn read(folder: &RealPath, name: &str, machine: &Machine) -> Option<Vec<u8>> {
    let bytes = machine.disk.read(&folder.join(name), MAX_FILE_BYTES)?;
    machine.disk.spend(bytes.len() / PARSED_BYTES_PER_UNIT).then_some(bytes)
}

fn member_patterns(folder: &RealPath, machine: &Machine) -> Option<Vec<String>> {
    let listed = match read(folder, "pnpm-workspace.yaml", machine) {
        Some(bytes) => return Some(list_items(&String::from_utf8_lossy(&bytes))),
        None => Package::at(folder.clone(), machine)?.fields.workspaces,
    };
    Vec::deserialize(listed.get("packages").unwrap_or(&listed)).ok()
}

/// The items under `packages:`. A YAML parser would let a small file cost any amount of time.
fn list_items(yaml: &str) -> Vec<String> {
    let mut lines = yaml.lines().skip_while(|line| !line.starts_with("packages:"));
    let list = lines.next().into_iter().chain(lines.take_while(|line| !line.starts_with(char::is_alphabetic)));
    let words = list.flat_map(|line| line.split('#').next().unwrap_or_default().split([' ', ',', '[', ']', '"', '\'']));
    words.filter(|word| !matches!(*word, "" | "-" | "packages:")).map(str::to_owned).collect()
}

/// `**` is followed for one level only.
fn folders_matching(pattern: &str, root: &RealPath, machine: &Machine) -> Vec<RealPath> {
    let step = |folders: Vec<RealPath>, part: &str| {
        let inside = |folder: &RealPath| {
            let names = if paths::is_pattern(part) {
                let children = machine.disk.list(folder.as_str(), MAX_FOLDER_NAMES).unwrap_or_default();
                let children = children.into_iter().filter(|child| child.is_folder || child.is_link);
                children.map(|child| child.name).filter(|name| paths::matches(part, name, false)).collect()
            } else {
                vec![part.to_owned()]
            };
            let resolve = |name: &String| machine.resolver().resolve(Some(folder), name, Last::Follow).ok();
            names.iter().take(MAX_MEMBERS).filter_map(resolve).map(|found| found.path).collect::<Vec<_>>()
        };
        folders.iter().flat_map(inside).take(MAX_MEMBERS).collect()
    };
    pattern.replace("**/*", "*").split('/').filter(|part| !part.is_empty()).fold(vec![root.clone()], step)
}
