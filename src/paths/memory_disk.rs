//! A disk in memory, for judging by another platform's rules.

use std::collections::BTreeMap;

use super::{Child, Disk, Entry, Listing};

struct Node {
    name: String,
    entry: Entry,
    content: Vec<u8>,
}

/// Names match in any case, as on the usual Windows and macOS volumes. Paths are written with `/`.
#[derive(Default)]
pub struct MemoryDisk {
    nodes: BTreeMap<String, Node>,
    short_names: BTreeMap<String, String>,
}

fn key(path: &str) -> String {
    path.replace('\\', "/").trim_end_matches('/').to_lowercase()
}

impl MemoryDisk {
    pub fn folder(self, path: &str) -> Self {
        self.with(path, Entry::Folder, "")
    }

    pub fn file(self, path: &str, content: &str) -> Self {
        self.with(path, Entry::File { shared: false, executable: true }, content)
    }

    pub fn link(self, path: &str, target: &str) -> Self {
        self.with(path, Entry::Link(target.to_owned()), "")
    }

    /// Makes `short`, an 8.3 path, a second name of `path`.
    pub fn short_name(mut self, short: &str, path: &str) -> Self {
        self.short_names.insert(key(short), key(path));
        self
    }

    fn with(mut self, path: &str, entry: Entry, content: &str) -> Self {
        let (parent, name) = path.rsplit_once('/').unwrap_or_default();
        if !parent.is_empty() && self.node(parent).is_none() {
            self = self.folder(parent);
        }
        self.nodes.insert(key(path), Node { name: name.to_owned(), entry, content: content.into() });
        self
    }

    fn node(&self, path: &str) -> Option<&Node> {
        let key = key(path);
        self.nodes.get(self.short_names.get(&key).unwrap_or(&key))
    }
}

impl Disk for MemoryDisk {
    fn entry(&self, path: &str) -> Entry {
        self.node(path).map_or(Entry::Missing, |node| node.entry.clone())
    }

    fn list_some(&self, folder: &str, limit: usize) -> Listing {
        let folder = key(folder);
        let mut children: Vec<Child> = (self.nodes.iter())
            .filter(|(path, _)| path.rsplit_once('/').is_some_and(|(parent, _)| parent == folder))
            .map(|(_, Node { name, entry, .. })| Child {
                name: name.clone(),
                is_folder: *entry == Entry::Folder,
                is_link: matches!(entry, Entry::Link(_)),
            })
            .collect();
        let is_whole = children.len() <= limit;
        children.truncate(limit);
        Listing { children, is_whole }
    }

    fn read(&self, path: &str, limit: u64) -> Option<Vec<u8>> {
        let node = self.node(path).filter(|node| matches!(node.entry, Entry::File { .. }))?;
        (node.content.len() as u64 <= limit).then(|| node.content.clone())
    }

    fn true_name(&self, path: &str) -> Option<String> {
        self.node(path).map(|node| node.name.clone())
    }

    /// A drive is substituted by making its root a link.
    fn substituted_drive(&self, root: &str) -> Option<String> {
        match self.entry(root) {
            Entry::Link(folder) if root.len() == 3 => Some(folder),
            _ => None,
        }
    }
}
