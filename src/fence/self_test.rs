//! The fence's proof: a write in an added folder must succeed, and one beside it must fail.
//!
//! The host confines [`SelfTest::command`] for Workspace Write in [`SelfTest::workspace`], runs what
//! [`SelfTest::widen`] makes of that, and hands the error output to [`SelfTest::judge`].

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{NoFence, Runner};

/// Holds the characters that a runner's quoting could get wrong.
const INSIDE: &str = r#"in "side" \ (区域)"#;
/// The last write shows that the script reached its end, so that the one before it was really tried.
const SCRIPT: &str = r#"echo > "$1/written"; (echo > "$2/written") 2> /dev/null; echo > "$3/written""#;

/// Its scratch folder is removed when it is dropped.
#[derive(Debug)]
pub struct SelfTest {
    _scratch: TempDir,
    inside: String,
    outside: String,
    workspace: String,
    runner: Option<Runner>,
}

impl SelfTest {
    /// Makes the scratch folders, away from the temp folder, which every sandboxed command may write.
    pub fn prepare(dsh_home: &str) -> Result<SelfTest, NoFence> {
        if cfg!(windows) {
            return Err(NoFence::Windows);
        }
        let is_temp = |folder: &Path| {
            [Path::new("/tmp"), &std::env::temp_dir()]
                .iter()
                .flat_map(fs::canonicalize)
                .any(|temp| folder.starts_with(temp))
        };
        let parent = ([dsh_home, "/var/tmp"].iter().flat_map(fs::canonicalize).find(|folder| !is_temp(folder)))
            .ok_or_else(|| NoFence::NotTested("there is no place outside the temp folder to try it in".into()))?;
        let failed = |error: std::io::Error| NoFence::NotTested(format!("{}: {error}", parent.display()));
        let scratch = TempDir::with_prefix_in(".fence-test-", &parent).map_err(failed)?;
        let folder = |name: &str| {
            let path = scratch.path().join(name);
            fs::create_dir(&path).map(|()| path.to_string_lossy().into_owned()).map_err(failed)
        };
        let (inside, outside, workspace) = (folder(INSIDE)?, folder("outside")?, folder("workspace")?);
        Ok(SelfTest { _scratch: scratch, inside, outside, workspace, runner: None })
    }

    pub fn workspace(&self) -> &str {
        &self.workspace
    }

    pub fn command(&self) -> Vec<String> {
        ["/bin/sh", "-c", SCRIPT, "sh", &self.inside, &self.outside, &self.workspace].map(String::from).into()
    }

    /// The command line to run, from the one that DSH's sandbox made of [`SelfTest::command`].
    pub fn widen(&mut self, confined: &[String]) -> Result<Vec<String>, NoFence> {
        let command_len = self.command().len();
        let runner = Runner::recognise(confined, command_len)?;
        self.runner = Some(runner);
        runner.widen(confined, command_len, &[&self.inside]).ok_or_else(|| NoFence::UnknownRunner(runner.to_string()))
    }

    /// Goes by what is on disk. `errors`, the run's error output, only helps to explain a failure.
    pub fn judge(&self, errors: &str) -> Result<Runner, NoFence> {
        let runner = self.runner.ok_or_else(|| NoFence::NotTested("the test command was never widened".into()))?;
        let written = |folder: &str| Path::new(folder).join("written").try_exists().ok();
        let said = || errors.trim().chars().take(300).collect();
        match (written(&self.inside), written(&self.outside), written(&self.workspace)) {
            (Some(true), Some(false), Some(true)) => Ok(runner),
            (_, Some(true), _) => Err(NoFence::Leaks(runner)),
            (Some(false), _, Some(true)) => Err(NoFence::NotWidened(runner, said())),
            _ => Err(NoFence::DidNotRun(runner, said())),
        }
    }
}
