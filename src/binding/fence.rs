//! Widening a call's sandbox, and the steps of the self-test that only the host can run.

use napi::bindgen_prelude::{Env, Result};
use napi_derive::napi;

use super::Core;
use crate::fence::{LastTest, NoFence, Runner, SelfTest};
use crate::text::Text;

#[napi(object)]
pub struct SelfTestCommand {
    pub command: Vec<String>,
    pub workspace: String,
}

#[napi]
impl Core {
    /// The command line that DSH's sandbox made, with the call's roots added. `null` leaves it as it is.
    #[napi(catch_unwind)]
    pub fn widen(&self, env: &Env, key: u32, confined: Vec<String>, command_len: u32) -> Result<Option<Vec<String>>> {
        self.with(env, |approver| approver.widen(key, confined, command_len as usize))
    }

    /// The folder to give DSH as the workspace of a file change. `null` leaves it as it is.
    #[napi(catch_unwind)]
    pub fn file_root(&self, env: &Env, key: u32, target: String) -> Result<Option<String>> {
        self.with(env, |approver| approver.file_root(key, &target))
    }

    /// What to confine for the self-test. Here and in the next step, `null` means that the test has already failed.
    #[napi(catch_unwind)]
    pub fn prepare_self_test(&mut self, env: &Env) -> Result<Option<SelfTestCommand>> {
        match self.with(env, |approver| SelfTest::prepare(approver.machine().dsh_home.as_str()))? {
            Ok(test) => {
                let command = SelfTestCommand { command: test.command(), workspace: test.workspace().to_owned() };
                self.self_test = Some(test);
                Ok(Some(command))
            }
            Err(why) => self.end_self_test(env, Err(why)).map(|()| None),
        }
    }

    /// The command line to run, from the confined one.
    #[napi(catch_unwind)]
    pub fn widen_self_test(&mut self, env: &Env, confined: Vec<String>) -> Result<Option<Vec<String>>> {
        let widened = self.self_test.as_mut().map(|test| test.widen(&confined)).transpose();
        widened.or_else(|why| self.end_self_test(env, Err(why)).map(|()| None))
    }

    /// The run has ended, with this error output.
    #[napi(catch_unwind)]
    pub fn judge_self_test(&mut self, env: &Env, errors: String) -> Result<()> {
        self.self_test.take().map_or(Ok(()), |test| self.end_self_test(env, test.judge(&errors)))
    }

    /// DSH could not confine the self-test, and said this.
    #[napi(catch_unwind)]
    pub fn have_no_runner(&mut self, env: &Env, message: String) -> Result<()> {
        self.end_self_test(env, Err(NoFence::NoRunner(message)))
    }

    fn end_self_test(&mut self, env: &Env, outcome: std::result::Result<Runner, NoFence>) -> Result<()> {
        self.self_test = None;
        let outcome = outcome.map_err(Text::from);
        self.with(env, |approver| {
            // Only `doctor` misses this record, and it says so.
            let _ = LastTest::save(&approver.machine().dsh_home, outcome.clone().map_err(|why| why.en));
            approver.set_fence(outcome);
        })
    }
}
