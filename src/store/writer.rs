//! The thread that masks and writes audit records, and keeps the log within its size.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, params};

use super::database::Database;
use super::{Problem, Record, StoreError};

/// Past this many waiting records the disk is not keeping up, and memory must not pay for that.
const LONGEST_QUEUE: usize = 65_536;
/// Short transactions keep readers from waiting.
const LARGEST_BATCH: usize = 512;
/// A transaction costs far more than a decision. Waiting lets the call start first, and calls in a row share one.
const GATHERING: Duration = Duration::from_millis(50);
const LOCK_WAIT: Duration = Duration::from_secs(30);
const UNLOAD_WAIT: Duration = Duration::from_secs(2);

pub(super) struct Writer {
    queue: Sender<Record>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    waiting: AtomicUsize,
    state: Mutex<State>,
    batch_done: Condvar,
    flush_begun: Condvar,
}

#[derive(Default)]
struct State {
    /// Why the last batch was lost.
    fault: Option<StoreError>,
    /// A flush gave up on the current batch, so the next need not wait for it again.
    stalled: bool,
    /// A flush waits, so nothing more is gathered.
    is_awaited: bool,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Writer {
    pub fn start(database: &Database, limit_bytes: u64) -> Self {
        let (queue, records) = channel();
        let shared = Arc::<Shared>::default();
        let (patient, progress) = (database.with_patience(LOCK_WAIT), Arc::clone(&shared));
        let thread = std::thread::Builder::new().name("auto-approval log".into());
        if let Err(error) = thread.spawn(move || drain(&records, &patient, limit_bytes, &progress)) {
            *shared.state() = State { fault: Some(database.error(error.into())), stalled: true, is_awaited: false };
        }
        Self { queue, shared }
    }

    pub fn send(&self, record: Record) {
        let has_room = self.shared.waiting.fetch_add(1, Ordering::SeqCst) < LONGEST_QUEUE;
        if !has_room || self.queue.send(record).is_err() {
            self.shared.waiting.fetch_sub(1, Ordering::SeqCst);
        }
    }

    pub fn flush(&self, patience: Duration) {
        let is_busy = |state: &mut State| !state.stalled && self.shared.waiting.load(Ordering::SeqCst) > 0;
        let mut state = self.shared.state();
        state.is_awaited = true;
        self.shared.flush_begun.notify_one();
        if let Ok((mut state, wait)) = self.shared.batch_done.wait_timeout_while(state, patience, is_busy) {
            state.stalled |= wait.timed_out();
            state.is_awaited = false;
        }
    }

    pub fn fault(&self) -> Option<StoreError> {
        self.shared.state().fault.clone()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.shared.state().stalled = false;
        self.flush(UNLOAD_WAIT);
    }
}

fn drain(records: &Receiver<Record>, database: &Database, limit_bytes: u64, shared: &Shared) {
    while let Ok(first) = records.recv() {
        let has_time = |state: &mut State| !state.is_awaited && shared.waiting.load(Ordering::SeqCst) < LARGEST_BATCH;
        drop(shared.flush_begun.wait_timeout_while(shared.state(), GATHERING, has_time));
        let mut batch: Vec<_> = std::iter::once(first).chain(records.try_iter()).take(LARGEST_BATCH).collect();
        batch.iter_mut().for_each(Record::mask);
        let fault = database.write(|db| insert(db, &batch).and_then(|()| prune(db, limit_bytes))).err();
        let mut state = shared.state();
        (state.fault, state.stalled) = (fault, false);
        shared.waiting.fetch_sub(batch.len(), Ordering::SeqCst);
        shared.batch_done.notify_all();
    }
}

fn insert(db: &Connection, batch: &[Record]) -> Result<(), Problem> {
    let mut statement = db.prepare("INSERT INTO records (session, outcome, json) VALUES (?, ?, ?)")?;
    for record in batch {
        statement.execute(params![record.session, record.outcome, serde_json::to_string(record)?])?;
    }
    Ok(())
}

/// Drops the oldest records while the pages in use exceed the limit; new records then reuse the freed pages.
/// The newest record always stays, so that ids keep rising.
fn prune(db: &Connection, limit_bytes: u64) -> Result<(), Problem> {
    let used = "SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let oldest = "DELETE FROM records
        WHERE id < min((SELECT min(id) FROM records) + 64, (SELECT max(id) FROM records))";
    while db.query_row(used, [], |row| row.get::<_, i64>(0))?.unsigned_abs() > limit_bytes
        && db.execute(oldest, [])? > 0
    {}
    Ok(())
}
