//! The one way in to the [`Approver`], which no panic gets out of.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use napi::bindgen_prelude::{Env, Error, Result};

use super::log::{Log, Logger};
use crate::approver::Approver;
use crate::text::text;

pub struct Shared {
    /// `None` once the plugin is unloaded.
    approver: RefCell<Option<Approver>>,
    log: Log,
}

impl Shared {
    pub fn new(approver: Approver, logger: Logger) -> Self {
        Self { approver: RefCell::new(Some(approver)), log: Log::new(logger) }
    }

    pub fn with<T>(&self, env: &Env, action: impl FnOnce(&mut Approver) -> T) -> Result<T> {
        let outcome = self.log.during(env, || match self.approver.borrow_mut().as_mut() {
            Some(approver) => stop_on_panic(approver, action),
            None => Err("Auto Approval was unloaded".to_owned()),
        });
        outcome?.map_err(Error::from_reason)
    }

    pub fn close(&self) {
        self.approver.take();
    }
}

/// A panic may have left the state half changed, so nothing more is approved.
fn stop_on_panic<T>(
    approver: &mut Approver,
    action: impl FnOnce(&mut Approver) -> T,
) -> std::result::Result<T, String> {
    catch_unwind(AssertUnwindSafe(|| action(approver))).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let message = message.unwrap_or("no message");
        let reason = format!("it met an internal error ({message}). Restart DSH");
        approver.set_host_fault(Some(text(&reason, format!("发生内部错误（{message}）。请重启 DSH"))));
        reason
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Machine;
    use crate::paths::MemoryDisk;

    #[test]
    fn a_panic_becomes_an_error_and_stops_all_approving() {
        let mut approver = Approver::without_store(Machine::windows(MemoryDisk::default()).unwrap());
        assert!(approver.health().active);

        let outcome: std::result::Result<(), _> =
            stop_on_panic(&mut approver, |_| panic!("index {} is out of range", 7));

        assert_eq!(outcome, Err("it met an internal error (index 7 is out of range). Restart DSH".to_owned()));
        assert!(!approver.health().active);
    }
}
