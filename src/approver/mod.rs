//! The one stateful object behind the host binding, the command line and the web API.

mod answer;
mod audit;
mod card;
mod command;
mod dispatch;
mod events;
mod examine;
mod live;
mod notes;
mod request;
mod review;
mod session;
mod trial;
mod views;
mod wording;

use std::cell::RefCell;
use std::collections::HashMap;

use serde_json::Value;

pub use events::*;
pub use views::*;
pub use wording::visible;

use self::live::LiveCalls;
use self::session::Session;
use crate::fence::Runner;
use crate::machine::Machine;
use crate::paths::Platform;
use crate::review::ToolRules;
use crate::rules::Configured;
pub use crate::rules::{Grant, GrantKind};
use crate::settings::{Fault, Mode, Settings};
use crate::store::Store;
use crate::text::{Text, text};

const FULL_ACCESS: &str = "danger-full-access";
const WORKSPACE_WRITE: &str = "workspace-write";

pub struct Approver {
    machine: Machine,
    store: Option<Store>,
    settings: Settings,
    faults: Vec<Fault>,
    configured: Configured,
    tool_rules: ToolRules,
    /// The outcome of the fence's self-test.
    runner: Result<Runner, Text>,
    host_fault: Option<Text>,
    /// The store's fault that was last logged, so that each is logged once.
    logged_store_fault: RefCell<Option<String>>,
    sessions: HashMap<String, Session>,
    calls: LiveCalls,
}

impl Approver {
    /// Starts with the default settings and no shell fence.
    pub fn new(machine: Machine) -> Self {
        let store = Store::new(machine.dsh_home.to_string());
        Self::with_store(machine, store)
    }

    pub fn with_store(machine: Machine, store: Store) -> Self {
        Self { store: Some(store), ..Self::without_store(machine) }
    }

    /// For a pretended machine, which has no lists and no log.
    pub fn without_store(machine: Machine) -> Self {
        Self {
            machine,
            store: None,
            settings: Settings::default(),
            faults: Vec::new(),
            configured: Configured::default(),
            tool_rules: ToolRules::default(),
            runner: Err(text("the self-test has not run yet", "自检尚未运行")),
            host_fault: None,
            logged_store_fault: RefCell::default(),
            sessions: HashMap::new(),
            calls: LiveCalls::default(),
        }
    }

    /// Applies our section of the settings, as it was typed.
    pub fn configure(&mut self, section: &Value) {
        let is_windows = self.machine.platform == Platform::Windows;
        let (settings, faults) = Settings::read(section, self.machine.home.as_str(), is_windows);
        for fault in faults.iter().filter(|fault| !self.faults.contains(fault)) {
            if fault.stops_approving {
                tracing::error!("{fault}");
            } else {
                tracing::warn!("{fault}");
            }
        }
        self.machine.pin_areas(&settings.trusted_areas);
        self.configured = Configured::new(&settings, &self.machine.home);
        self.tool_rules = ToolRules::new(&settings.tool_rules);
        (self.settings, self.faults) = (settings, faults);
    }

    pub fn set_fence(&mut self, runner: Result<Runner, Text>) {
        self.runner = runner;
    }

    /// A fault of the host or the binding, which stops all approving.
    pub fn set_host_fault(&mut self, fault: Option<Text>) {
        if let Some(fault) = fault.as_ref().filter(|_| fault != self.host_fault) {
            tracing::error!("Auto Approval is inactive, and every request goes to you: {fault}");
        }
        self.host_fault = fault;
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn store(&self) -> Result<&Store, &'static str> {
        self.store.as_ref().ok_or("a pretended machine has no store")
    }

    pub fn health(&self) -> Health {
        let stopping = self.faults.iter().filter(|fault| fault.stops_approving).map(Text::from);
        let store_fault = self.store.as_ref().and_then(|store| store.lists.check().err());
        let stopped_by: Vec<Text> =
            self.host_fault.iter().cloned().chain(stopping).chain(store_fault.map(Text::from)).collect();
        Health {
            active: self.settings.mode != Mode::Off && stopped_by.is_empty(),
            mode: self.settings.mode,
            stopped_by,
            fence: self.shell_fence().ok().map(|runner| runner.name().to_owned()),
            no_fence_because: self.shell_fence().err(),
            faults: self.faults.clone(),
        }
    }

    pub fn start_turn(&mut self, session_id: &str) {
        self.calls.retain(|call| !(call.finished && call.facts.session.id == session_id));
        if let Some(session) = self.sessions.get_mut(session_id) {
            session.start_turn();
        }
    }

    /// Frees what only the turn needed, since an idle session may stay loaded for long.
    pub fn end_turn(&mut self, session_id: &str) {
        if let Some(session) = self.sessions.get_mut(session_id) {
            session.forget_runs();
        }
    }

    pub fn end_session(&mut self, session_id: &str) {
        self.calls.retain(|call| call.facts.session.id != session_id);
        self.sessions.remove(session_id);
    }

    pub fn grants(&self, session_id: &str) -> Vec<Grant> {
        self.sessions.get(session_id).into_iter().flat_map(|session| session.grants.list()).cloned().collect()
    }

    /// Whether the session had such a grant.
    pub fn revoke(&mut self, session_id: &str, id: u32) -> bool {
        self.sessions.get_mut(session_id).is_some_and(|session| session.grants.revoke(id))
    }

    /// How many sessions and calls are held in memory.
    pub fn held(&self) -> (usize, usize) {
        (self.sessions.len(), self.calls.len())
    }

    fn shell_fence(&self) -> Result<Runner, Text> {
        if self.settings.fence {
            self.runner.clone()
        } else {
            Err(text("fence is false in the settings", "设置中的 fence 为 false"))
        }
    }

    fn session_mut(&mut self, session_id: &str) -> &mut Session {
        self.sessions.entry(session_id.to_owned()).or_default()
    }
}
