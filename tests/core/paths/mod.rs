//! The path rules on their own, with exact results.

#[cfg(unix)]
mod disk;
mod glob;
mod metered_disk;
mod real_path;
mod resolve;
mod windows;
#[cfg(windows)]
mod windows_disk;

use dsh_auto_approval::paths::windows::Shares;
use dsh_auto_approval::paths::{Disk, Last, MemoryDisk, Platform, RealPath, Resolver};

/// A disk seen by one platform's rules. The user has named `\\nas\team`.
pub struct Volume<D> {
    disk: D,
    platform: Platform,
    shares: Shares,
}

impl<D: Disk> Volume<D> {
    fn new(platform: Platform, disk: D) -> Self {
        let shares = Shares::default();
        shares.admit(r"\\NAS\team\docs");
        Self { disk, platform, shares }
    }

    fn resolver(&self) -> Resolver<'_> {
        Resolver { disk: &self.disk, platform: self.platform, shares: &self.shares }
    }

    /// Checks rows of a path and where it leads from `base`. An empty place means that it is refused.
    #[track_caller]
    fn expect(&self, base: &str, last: Last, rows: &[(&str, &str)]) {
        let base = self.resolver().absolute(base).unwrap().path;
        for (path, place) in rows {
            let found = self.resolver().resolve(Some(&base), path, last);
            assert_eq!(found.as_ref().map_or("", |found| found.path.as_str()), *place, "{path}");
        }
    }
}

/// An absolute path of any platform, on an empty disk.
pub fn real(path: &str) -> RealPath {
    let platform = if Platform::Windows.is_absolute(path) { Platform::Windows } else { Platform::Linux };
    Volume::new(platform, MemoryDisk::default()).resolver().absolute(path).unwrap().path
}
