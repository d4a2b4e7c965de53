//! One limit on all that a call's analysis costs. Each single look at the disk has a limit of its own, but a loop in
//! the command can multiply those, and DSH's event loop waits meanwhile.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::{Disk, Entry, Listing};

/// A unit is about one look at a short path, or a microsecond.
const UNITS: usize = 100_000;
/// For a disk that is far slower than the units suppose, such as one across a network.
const TIME: Duration = Duration::from_secs(if cfg!(debug_assertions) { 20 } else { 1 });
const UNITS_PER_CLOCK: usize = 16;
const PATH_BYTES_PER_UNIT: usize = 64;
const READ_BYTES_PER_UNIT: usize = 1024;

#[derive(Clone, Copy)]
enum Allowance {
    Unlimited,
    Left { units: usize, until: Instant },
    Overdrawn,
}

pub struct MeteredDisk {
    disk: Box<dyn Disk>,
    allowance: Cell<Allowance>,
}

impl MeteredDisk {
    pub fn new(disk: Box<dyn Disk>) -> Self {
        Self { disk, allowance: Cell::new(Allowance::Unlimited) }
    }

    /// `None` if `work` cost too much. From that point on the disk told it nothing, so its result would be wrong.
    pub fn within_limit<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outer = self.allowance.replace(Allowance::Left { units: UNITS, until: Instant::now() + TIME });
        let result = work();
        let is_sound = !self.is_overdrawn();
        self.allowance.set(outer);
        is_sound.then_some(result)
    }

    /// Counts work toward the limit, and says whether more may be done.
    pub fn spend(&self, cost: usize) -> bool {
        if let Allowance::Left { units, until } = self.allowance.get() {
            let is_in_time = |left: &usize| left / UNITS_PER_CLOCK == units / UNITS_PER_CLOCK || Instant::now() < until;
            let left = units.checked_sub(cost).filter(is_in_time);
            self.allowance.set(left.map_or(Allowance::Overdrawn, |units| Allowance::Left { units, until }));
        }
        !self.is_overdrawn()
    }

    pub fn is_overdrawn(&self) -> bool {
        matches!(self.allowance.get(), Allowance::Overdrawn)
    }

    fn visit(&self, path: &str) -> Option<&dyn Disk> {
        self.spend(1 + path.len() / PATH_BYTES_PER_UNIT).then_some(self.disk.as_ref())
    }
}

/// Callers need not import the trait.
impl std::ops::Deref for MeteredDisk {
    type Target = dyn Disk;

    fn deref(&self) -> &Self::Target {
        self
    }
}

impl Disk for MeteredDisk {
    fn entry(&self, path: &str) -> Entry {
        self.visit(path).map_or(Entry::Special, |disk| disk.entry(path))
    }

    fn entry_without_links(&self, path: &str) -> Option<Entry> {
        self.visit(path)?.entry_without_links(path)
    }

    fn list_some(&self, folder: &str, limit: usize) -> Listing {
        let Some(disk) = self.visit(folder) else { return Listing::default() };
        let listing = disk.list_some(folder, limit);
        self.spend(4 + if listing.is_whole { listing.children.len() } else { limit } / 2);
        listing
    }

    fn read(&self, path: &str, limit: u64) -> Option<Vec<u8>> {
        let bytes = self.visit(path)?.read(path, limit)?;
        self.spend(4 + bytes.len() / READ_BYTES_PER_UNIT).then_some(bytes)
    }

    fn true_name(&self, path: &str) -> Option<String> {
        self.visit(path)?.true_name(path)
    }

    fn substituted_drive(&self, root: &str) -> Option<String> {
        self.visit(root)?.substituted_drive(root)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paths::MemoryDisk;

    #[test]
    fn work_past_the_limit_has_no_result_and_the_next_starts_afresh() {
        let disk = MeteredDisk::new(Box::new(MemoryDisk::default().folder("/a")));
        let looks = |count| disk.within_limit(|| (0..count).filter(|_| disk.entry("/a") == Entry::Folder).count());

        assert_eq!(looks(UNITS + 1), None);
        assert_eq!(disk.entry("/a"), Entry::Folder);
        assert_eq!(looks(UNITS), Some(UNITS));
    }

    #[test]
    fn so_has_work_past_the_time() {
        let disk = MeteredDisk::new(Box::new(MemoryDisk::default().folder("/a")));
        let late = disk.within_limit(|| {
            disk.allowance.set(Allowance::Left { units: UNITS, until: Instant::now() });
            disk.entry("/a")
        });
        assert_eq!(late, None);
    }

    #[test]
    fn the_clock_is_read_once_in_sixteen_units() {
        let disk = MeteredDisk::new(Box::new(MemoryDisk::default()));
        disk.allowance.set(Allowance::Left { units: 47, until: Instant::now() });
        assert_eq!([disk.spend(15), disk.spend(1)], [true, false]);
    }
}
