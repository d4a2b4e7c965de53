//! The only module that knows Node. It converts and forwards, and decides nothing.

mod api;
mod calls;
mod fence;
mod json;
mod listener;
mod log;
mod review;
mod shared;

use std::rc::Rc;

use napi::bindgen_prelude::{Env, Error, Result};
use napi_derive::napi;
use serde_json::Value;

use crate::approver::{Approver, CommandReply, SessionFacts};
use crate::fence::SelfTest;
use crate::machine::Machine;
use crate::paths::{Platform, RealDisk};
use crate::text::Text;
use json::Json;
use log::Logger;
use shared::Shared;

/// The plugin's state for one `apply`. Node never unloads an addon, so nothing is kept in a static.
#[napi]
pub struct Core {
    shared: Rc<Shared>,
    self_test: Option<SelfTest>,
}

#[napi]
impl Core {
    /// `installation` lists the files and folders that hold DSH's code and ours.
    #[napi(constructor, catch_unwind)]
    pub fn new(
        dsh_home: String,
        installation: Vec<String>,
        #[napi(ts_arg_type = "(level: 'error' | 'warn' | 'info' | 'debug', message: string) => void")] logger: Logger,
    ) -> Result<Self> {
        let text = |value: std::ffi::OsString| value.to_string_lossy().into_owned();
        let inherited = std::env::vars_os().map(|(name, value)| (text(name), text(value)));
        let environment = inherited.chain([("DSH_HOME".to_owned(), dsh_home)]);
        let mut machine = Machine::new(Platform::CURRENT, Box::new(RealDisk), environment)
            .map_err(|error| Error::from_reason(error.to_string()))?;
        machine.installation = installation.iter().filter_map(|path| machine.real(path)).collect();
        Ok(Self { shared: Rc::new(Shared::new(Approver::new(machine), logger)), self_test: None })
    }

    /// Writes out the audit log and closes the store. Every later call throws.
    #[napi(catch_unwind)]
    pub fn close(&mut self) {
        self.self_test = None;
        self.shared.close();
    }

    /// Takes our section of the settings, as it was typed.
    #[napi(catch_unwind)]
    pub fn configure(&self, env: &Env, section: Json<Value>) -> Result<()> {
        self.with(env, |approver| approver.configure(&section.0))
    }

    /// Stops all approving, for a reason that lies in the host.
    #[napi(catch_unwind)]
    pub fn stop(&self, env: &Env, reason: Json<Text>) -> Result<()> {
        self.with(env, |approver| approver.set_host_fault(Some(reason.0)))
    }

    /// Names the port of DSH's web server, which a command must not call.
    #[napi(catch_unwind)]
    pub fn set_port(&self, env: &Env, port: u16) -> Result<()> {
        self.with(env, |approver| approver.machine_mut().dsh_ports.push(port))
    }

    #[napi(catch_unwind)]
    pub fn start_turn(&self, env: &Env, session_id: String) -> Result<()> {
        self.with(env, |approver| approver.start_turn(&session_id))
    }

    #[napi(catch_unwind)]
    pub fn end_turn(&self, env: &Env, session_id: String) -> Result<()> {
        self.with(env, |approver| approver.end_turn(&session_id))
    }

    #[napi(catch_unwind)]
    pub fn end_session(&self, env: &Env, session_id: String) -> Result<()> {
        self.with(env, |approver| approver.end_session(&session_id))
    }

    /// What the model is told of the tier, or an empty string.
    #[napi(catch_unwind)]
    pub fn system_note(&self, env: &Env, session: Json<SessionFacts>) -> Result<String> {
        self.with(env, |approver| approver.system_note(&session.0))
    }

    /// Answers `/auto-approval`.
    #[napi(catch_unwind)]
    pub fn command(&self, env: &Env, session: Json<SessionFacts>, input: String) -> Result<Json<CommandReply>> {
        self.with(env, |approver| Json(approver.command(&session.0, &input)))
    }

    fn with<T>(&self, env: &Env, action: impl FnOnce(&mut Approver) -> T) -> Result<T> {
        self.shared.with(env, action)
    }
}

/// Runs the `dsh-auto-approval` command on the process's own streams, and returns its exit code.
#[napi(catch_unwind)]
pub fn run_cli(args: Vec<String>) -> i32 {
    crate::cli::run(args)
}
