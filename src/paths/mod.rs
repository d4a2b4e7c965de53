//! Paths, resolved as the kernel would, on a disk that tests can replace.

mod disk;
mod glob;
mod memory_disk;
mod metered_disk;
mod real_path;
mod resolve;
pub mod windows;

pub use disk::{Child, Disk, Entry, Listing, RealDisk};
pub use glob::{expand, is_pattern, matches};
pub use memory_disk::MemoryDisk;
pub use metered_disk::MeteredDisk;
pub use real_path::RealPath;
pub use resolve::{Last, PlannedLink, Resolved, Resolver, Unresolvable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Linux,
    MacOs,
    Windows,
}

impl Platform {
    pub const CURRENT: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    pub fn is_separator(self, character: char) -> bool {
        character == '/' || (self == Self::Windows && character == '\\')
    }

    /// Whether the path means the same from every folder.
    pub fn is_absolute(self, path: &str) -> bool {
        match self {
            Self::Windows => windows::is_absolute(path),
            Self::Linux | Self::MacOs => path.starts_with('/'),
        }
    }
}
