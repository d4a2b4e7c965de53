//! Finds the nested repositories that an index records. git runs itself in each, under that one's configuration.

/// An entry's mode, as the index stores it, when the entry is a repository.
const GITLINK: [u8; 4] = 0o160_000_u32.to_be_bytes();
const MODE_OFFSET: usize = 24;
const STAT_BYTES: usize = 40;
const EXTENDED_FLAG: u8 = 0x40;

/// `None` if the index may hold one but cannot be read.
pub(super) fn gitlinks(index: &[u8], hash_bytes: usize) -> Option<Vec<String>> {
    let number = |at: usize| Some(u32::from_be_bytes(index.get(at..at + 4)?.try_into().ok()?));
    let (version, count) = (number(4)?, number(8)?);
    let (mut at, mut name, mut links) = (12, Vec::new(), Vec::new());
    for _ in 0..count {
        let entry = index.get(at..)?;
        let flags = STAT_BYTES + hash_bytes;
        let mut start = flags + if entry.get(flags)? & EXTENDED_FLAG == 0 { 2 } else { 4 };
        // Version 4 stores how much of the name before to drop. More than one byte of that is rare.
        let dropped =
            if version == 4 { usize::from(*entry.get(start).filter(|byte| **byte < 0x80)?) } else { name.len() };
        start += usize::from(version == 4);
        name.truncate(name.len().checked_sub(dropped)?);
        let rest = std::ffi::CStr::from_bytes_until_nul(entry.get(start..)?).ok()?.to_bytes();
        name.extend_from_slice(rest);
        if entry.get(MODE_OFFSET..MODE_OFFSET + 4)? == GITLINK {
            links.push(String::from_utf8(name.clone()).ok()?);
        }
        at += if version == 4 { start + rest.len() + 1 } else { (start + rest.len() + 8) & !7 };
    }
    // A split index keeps most of its entries in another file.
    let mut extensions = index.get(at..index.len().checked_sub(hash_bytes)?)?;
    while let Some((signature, rest)) = extensions.split_first_chunk::<4>() {
        let (length, rest) = rest.split_first_chunk::<4>().filter(|_| signature != b"link")?;
        extensions = rest.get(usize::try_from(u32::from_be_bytes(*length)).ok()?..)?;
    }
    Some(links)
}
