//! The few questions that analysis asks of a file system.

use std::fs;
use std::io::{ErrorKind, Read};

/// What a name is, without following it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Missing,
    /// `shared` means that the file has another hard link.
    File {
        shared: bool,
        executable: bool,
    },
    Folder,
    /// A symbolic link or junction, with its target as stored.
    Link(String),
    /// A device, FIFO or socket, or something that cannot be examined.
    Special,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Child {
    pub name: String,
    pub is_folder: bool,
    pub is_link: bool,
}

/// What could be learned of a folder's children.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub children: Vec<Child>,
    pub is_whole: bool,
}

pub trait Disk: Send {
    fn entry(&self, path: &str) -> Entry;
    /// What a path is, if one look shows that no link lies on it. `None` only means that each name must be looked at.
    fn entry_without_links(&self, _path: &str) -> Option<Entry> {
        None
    }
    /// At most `limit` of a folder's children. What is no folder has none.
    fn list_some(&self, folder: &str, limit: usize) -> Listing;
    /// `None` if there are more than `limit` children, or one cannot be read.
    fn list(&self, folder: &str, limit: usize) -> Option<Vec<Child>> {
        let listing = self.list_some(folder, limit);
        listing.is_whole.then_some(listing.children)
    }
    /// The bytes of a regular file of at most `limit` bytes.
    fn read(&self, path: &str, limit: u64) -> Option<Vec<u8>>;
    /// The name that an existing file or folder is stored under, where another case or a short name also reaches it.
    fn true_name(&self, path: &str) -> Option<String>;
    /// The local folder that a Windows drive such as `X:/` stands for, if `subst` made it.
    fn substituted_drive(&self, root: &str) -> Option<String>;
}

pub struct RealDisk;

impl Disk for RealDisk {
    #[cfg(unix)]
    fn entry(&self, path: &str) -> Entry {
        use rustix::fs::FileType;
        use rustix::io::Errno;
        match rustix::fs::lstat(path).map(|found| (FileType::from_raw_mode(found.st_mode), found)) {
            Ok((FileType::Directory, _)) => Entry::Folder,
            Ok((FileType::RegularFile, found)) => {
                Entry::File { shared: found.st_nlink > 1, executable: found.st_mode & 0o111 != 0 }
            }
            Ok((FileType::Symlink, _)) => link_entry(path),
            Err(Errno::NOENT | Errno::NOTDIR) => Entry::Missing,
            Ok(_) | Err(_) => Entry::Special,
        }
    }

    #[cfg(windows)]
    fn entry(&self, path: &str) -> Entry {
        match fs::symlink_metadata(path) {
            Ok(found) if found.is_dir() => Entry::Folder,
            Ok(found) if found.is_file() => {
                Entry::File { shared: !count_links(path).is_ok_and(|count| count <= 1), executable: true }
            }
            Ok(found) if found.is_symlink() => link_entry(path),
            Err(error) if is_absent(&error) => Entry::Missing,
            Ok(_) | Err(_) => Entry::Special,
        }
    }

    #[cfg(target_os = "linux")]
    fn entry_without_links(&self, path: &str) -> Option<Entry> {
        use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};
        use rustix::io::Errno;
        // No folder opens for writing, so this always fails, and how it fails is the answer. The kernel goes from
        // left to right, and a link ends its walk with an error of its own.
        let flags = OFlags::WRONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
        match openat2(CWD, path, flags, Mode::empty(), ResolveFlags::NO_SYMLINKS) {
            Err(Errno::ISDIR) => Some(Entry::Folder),
            Err(Errno::NOENT) => Some(Entry::Missing),
            Err(Errno::NOTDIR) => Some(self.entry(path)).filter(|entry| !matches!(entry, Entry::Link(_))),
            Ok(_) | Err(_) => None,
        }
    }

    fn list_some(&self, folder: &str, limit: usize) -> Listing {
        let mut entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            // A folder that cannot be listed may still hold a hook that runs.
            Err(error) => return Listing { children: Vec::new(), is_whole: is_absent(&error) },
        };
        let mut listing = Listing { children: Vec::new(), is_whole: true };
        for entry in entries.by_ref().take(limit) {
            let child = entry.ok().and_then(|entry| {
                let (name, kind) = (entry.file_name().into_string().ok()?, entry.file_type().ok()?);
                Some(Child { name, is_folder: kind.is_dir(), is_link: kind.is_symlink() })
            });
            listing.is_whole &= child.is_some();
            listing.children.extend(child);
        }
        listing.is_whole &= entries.next().is_none();
        listing
    }

    fn read(&self, path: &str, limit: u64) -> Option<Vec<u8>> {
        let mut options = fs::OpenOptions::new();
        // Opening a FIFO would otherwise block the host.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(
            &mut options,
            rustix::fs::OFlags::NONBLOCK.bits().cast_signed(),
        );
        let file = options.read(true).open(path).ok()?;
        let length = file.metadata().ok().filter(|found| found.is_file() && found.len() <= limit)?.len();
        let mut bytes = Vec::with_capacity(usize::try_from(length).ok()?);
        file.take(length).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    fn true_name(&self, path: &str) -> Option<String> {
        Some(fs::canonicalize(path).ok()?.file_name()?.to_str()?.to_owned())
    }

    fn substituted_drive(&self, root: &str) -> Option<String> {
        let real = fs::canonicalize(Some(root).filter(|root| root.len() == 3 && *root != "C:/")?).ok()?;
        super::windows::substitute(root, real.to_str()?).map(str::to_owned)
    }
}

/// Asks for no access, so that a file which is locked, unreadable or kept in the cloud answers too.
#[cfg(windows)]
fn count_links(path: &str) -> std::io::Result<u64> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_OPEN_REPARSE_POINT: u32 = 0x0020_0000;
    let file = fs::OpenOptions::new().access_mode(0).custom_flags(FILE_FLAG_OPEN_REPARSE_POINT).open(path)?;
    Ok(winapi_util::file::information(&file)?.number_of_links())
}

fn is_absent(error: &std::io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn link_entry(path: &str) -> Entry {
    let target = fs::read_link(path).ok().and_then(|target| target.into_os_string().into_string().ok());
    // No path holds a NUL, so a target that is not text fails to resolve.
    Entry::Link(target.unwrap_or_else(|| "\0".to_owned()))
}
