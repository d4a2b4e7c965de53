mod faults;
mod lists;
mod log;
mod masking;
#[cfg(unix)]
mod processes;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use dsh_auto_approval::store::{Key, ListEntry, Outcome, Parts, Permission, Record, Store, StoreError};
use tempfile::TempDir;

fn blank_store() -> (TempDir, Store) {
    let home = TempDir::new().unwrap();
    let store = Store::new(home.path());
    (home, store)
}

fn look_up(store: &Store, project: &str, command: &str) -> Result<Option<ListEntry>, StoreError> {
    store.lists.look_up_call(project, Some(&Key::of(command)), Parts::default)
}

fn permission(command: &str) -> Permission {
    Permission::exact(Key::of(command), command)
}

fn record(session: &str, outcome: Outcome, call: &str) -> Record {
    Record { session: session.into(), outcome, tool: "bash".into(), call: call.into(), ..Record::default() }
}

fn file(home: &TempDir, name: &str) -> PathBuf {
    home.path().join("auto-approval").join(name)
}

/// Every file of the store, with its bytes.
fn files(home: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = home.join("auto-approval").read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}
