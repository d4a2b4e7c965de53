//! What a call would do, recorded in order. Nothing here knows which places are trusted.

mod access;
mod analysis;
mod concern;
mod overlay;
mod transfer;

pub use access::Access;
pub use analysis::Analysis;
pub use concern::{Cause, Kind, Origin};
pub use transfer::{Placement, Transfer};

use crate::paths::{RealPath, Resolved};

/// How much of a path is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    File,
    /// A tree without its dot-files.
    Visible,
    Tree,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// One file is created or changed in place.
    Content,
    Folder,
    /// Anything in a tree may be created or changed.
    Tree,
    /// The name is given to a link or to something moved there.
    Replace {
        moved_from: Option<RealPath>,
    },
    /// The name goes, and with `tree` all below it. `loss` says why work may be lost with it.
    Remove {
        tree: bool,
        loss: Option<Cause>,
    },
    /// git writes its own folder.
    GitData,
    /// git changes the files of a work tree.
    Checkout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum What {
    Read(Resolved, Extent),
    Change(Resolved, Change),
    /// Code that we cannot follow is given this path.
    Mention(Resolved),
    /// A program moves to this folder, as with `make -C`.
    Enter(RealPath),
    /// The file that a listed program's name leads to.
    Run(Resolved),
    /// A finding that does not depend on where anything lies.
    Concern {
        kind: Kind,
        cause: Cause,
        subject: String,
    },
    /// Looks at processes, devices or ports.
    Inspect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    pub what: What,
    /// The index of the simple command that has it.
    pub step: Option<usize>,
    pub origin: Origin,
}
