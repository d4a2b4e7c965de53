//! The time that patterns may take over one call, which a loop can turn into thousands of commands.

use std::cell::{Cell, OnceCell};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::GaveUp;

const TIME_FOR_ONE_LIST: Duration = Duration::from_millis(if cfg!(debug_assertions) { 1000 } else { 20 });
/// Reading the clock costs as much as scanning a short command.
const BYTES_PER_CLOCK: usize = 16 * 1024;

/// A call keeps one for its whole life, because it is examined at each of its stages. The lists do not share theirs, or a
/// slow harmless pattern would leave the dangerous ones unchecked and make the call `protected`.
#[derive(Default)]
pub struct Patience {
    pub(super) dangerous: Budget,
    pub(super) harmless: Budget,
}

#[derive(Default)]
pub(super) struct Budget {
    spent: Cell<Duration>,
    /// The source of the pattern that gave up. None is tried after it.
    culprit: OnceCell<String>,
}

impl Budget {
    /// Charges for `work`. The error is the source of the pattern that gave up, now or earlier.
    pub fn spend<'a, T>(&self, work: impl FnOnce(&Timer) -> Result<T, &'a str>) -> Result<T, &str> {
        if let Some(culprit) = self.culprit.get() {
            return Err(culprit);
        }
        let start = Instant::now();
        let deadline = start + TIME_FOR_ONE_LIST.saturating_sub(self.spent.get());
        let result = work(&Timer { deadline, unclocked_bytes: Cell::new(0) });
        self.spent.set(self.spent.get() + start.elapsed());
        result.map_err(|source| self.culprit.get_or_init(|| source.to_owned()).as_str())
    }
}

pub(super) struct Timer {
    deadline: Instant,
    unclocked_bytes: Cell<usize>,
}

impl Timer {
    pub fn check(&self) -> Result<(), GaveUp> {
        self.unclocked_bytes.set(0);
        if Instant::now() < self.deadline { Ok(()) } else { Err(GaveUp) }
    }

    /// Counts one plain pass over a text.
    pub fn scanned(&self, bytes: usize) -> Result<(), GaveUp> {
        self.unclocked_bytes.set(self.unclocked_bytes.get() + bytes);
        if self.unclocked_bytes.get() < BYTES_PER_CLOCK { Ok(()) } else { self.check() }
    }

    /// For a match that could alone outlast the deadline. No engine can be interrupted, so it runs on a thread that is
    /// left to end by itself.
    pub fn wait_for(&self, work: impl FnOnce() -> Result<bool, GaveUp> + Send + 'static) -> Result<bool, GaveUp> {
        self.check()?;
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || sender.send(work())).map_err(|_| GaveUp)?;
        receiver.recv_timeout(self.deadline.saturating_duration_since(Instant::now())).map_err(|_| GaveUp)?
    }
}
