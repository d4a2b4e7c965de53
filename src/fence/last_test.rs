//! How the latest self-test inside DSH went. Only `doctor` reads it: no decision rests on this file.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Runner;
use crate::paths::RealPath;

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastTest {
    /// Milliseconds since 1970.
    pub time: i64,
    /// The runner, or why there is no fence.
    pub outcome: Result<Runner, String>,
}

impl LastTest {
    pub fn save(dsh_home: &RealPath, outcome: Result<Runner, String>) -> std::io::Result<()> {
        fs::write(file(dsh_home), serde_json::to_vec(&LastTest { time: crate::store::now(), outcome })?)
    }

    pub fn load(dsh_home: &RealPath) -> Option<LastTest> {
        serde_json::from_slice(&fs::read(file(dsh_home)).ok()?).ok()
    }
}

fn file(dsh_home: &RealPath) -> PathBuf {
    Path::new(dsh_home.as_str()).join("auto-approval-fence.json")
}
