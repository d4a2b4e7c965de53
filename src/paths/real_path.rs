//! The type of a resolved path.

use std::fmt;

use serde::Serialize;

/// An absolute path with no links, `.` or `..`, written with `/` on every platform: `/a/b`, `C:/a`, `//server/share/a`.
/// Only the resolver builds one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct RealPath(pub(super) String);

impl RealPath {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The last component; empty for a root.
    pub fn name(&self) -> &str {
        let path = self.below_root();
        path.get(last_slash(path).map_or(0, |at| at + 1)..).unwrap_or_default()
    }

    /// The components below the root.
    pub fn components(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.below_root().split('/').filter(|name| !name.is_empty())
    }

    pub fn parent(&self) -> Option<Self> {
        let mut parent = self.clone();
        parent.pop().then_some(parent)
    }

    /// This path, then each folder above it.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    /// Whether this is `folder` or lies in it.
    pub fn is_under(&self, folder: &Self) -> bool {
        self.below(folder).is_some()
    }

    /// The part below `folder`, empty for the folder itself. Windows paths compare in any case.
    pub fn below(&self, folder: &Self) -> Option<&str> {
        let (head, rest) = self.0.split_at_checked(folder.0.len())?;
        if head != folder.0 && !(self.is_windows() && head.eq_ignore_ascii_case(&folder.0)) {
            return None;
        }
        if rest.is_empty() || head.ends_with('/') { Some(rest) } else { rest.strip_prefix('/') }
    }

    /// The text of a path below this one, which is not resolved.
    pub fn join(&self, relative: &str) -> String {
        let folder = self.0.strip_suffix('/').unwrap_or(&self.0);
        let mut path = String::with_capacity(folder.len() + 1 + relative.len());
        path.push_str(folder);
        path.push('/');
        path.push_str(relative);
        path
    }

    pub(super) fn root(&self) -> &str {
        self.0.get(..self.root_length()).unwrap_or_default()
    }

    pub(super) fn push(&mut self, name: &str) {
        if !self.0.ends_with('/') {
            self.0.push('/');
        }
        self.0.push_str(name);
    }

    pub(super) fn pop(&mut self) -> bool {
        let (root, length) = (self.root_length(), self.0.len());
        self.0.truncate(last_slash(&self.0).unwrap_or(0).max(root));
        self.0.len() < length
    }

    fn is_windows(&self) -> bool {
        self.root_length() > 1
    }

    fn below_root(&self) -> &str {
        self.0.get(self.root_length()..).unwrap_or_default()
    }

    fn root_length(&self) -> usize {
        match self.0.as_bytes() {
            [b'/', b'/', ..] => self.0.match_indices('/').nth(3).map_or(self.0.len(), |(at, _)| at),
            [b'/', ..] => 1,
            _ => "C:/".len(),
        }
    }
}

/// Names are short, so this beats the library's search.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

/// As the platform's users write it.
impl fmt::Display for RealPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_windows() { formatter.write_str(&self.0.replace('/', "\\")) } else { formatter.write_str(&self.0) }
    }
}
