//! The command lines of DSH's sandbox runners, and how each is given more writable folders.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::NoFence;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Runner {
    Bubblewrap,
    Landlock,
    Seatbelt,
}

impl Runner {
    /// Names the runner of `confined`, which DSH made for Workspace Write from a command of `command_len` words.
    pub fn recognise(confined: &[String], command_len: usize) -> Result<Runner, NoFence> {
        let unknown = || NoFence::UnknownRunner(confined.first().cloned().unwrap_or_default());
        let (program, options) = own_words(confined, command_len).and_then(<[_]>::split_first).ok_or_else(unknown)?;
        let options: Vec<&str> = options.iter().map(String::as_str).collect();
        let count = |flag| options.iter().filter(|word| **word == flag).count();
        // Each guard also tells Workspace Write from Read Only, which is never widened.
        match (program.rsplit('/').next(), options.as_slice()) {
            (Some("bwrap"), ["--ro-bind", "/", "/", ..]) if count("--bind") > 0 => Ok(Runner::Bubblewrap),
            (Some("landlock-run"), ["--ro", "/", ..]) if count("--rw") > 1 => Ok(Runner::Landlock),
            (Some("sandbox-exec"), ["-p", profile])
                if profile.contains("(deny file-write*)") && profile.contains("(allow file-write* (subpath ") =>
            {
                Ok(Runner::Seatbelt)
            }
            _ => Err(unknown()),
        }
    }

    /// `confined` with `roots` writable too, or `None` if it is not this runner's.
    ///
    /// The roots must be real paths that exist: bubblewrap and Landlock refuse to start otherwise.
    pub fn widen(self, confined: &[String], command_len: usize, roots: &[&str]) -> Option<Vec<String>> {
        if Runner::recognise(confined, command_len) != Ok(self) {
            return None;
        }
        let mut argv = own_words(confined, command_len)?.to_vec();
        let command = confined.get(argv.len()..)?;
        for &root in roots {
            match self {
                Runner::Bubblewrap => argv.extend(["--bind", root, root].map(String::from)),
                Runner::Landlock => argv.extend(["--rw", root].map(String::from)),
                Runner::Seatbelt => *argv.last_mut()? += &format!(" (allow file-write* (subpath {}))", quoted(root)),
            }
        }
        argv.extend_from_slice(command);
        Some(argv)
    }

    pub fn name(self) -> &'static str {
        match self {
            Runner::Bubblewrap => "bubblewrap",
            Runner::Landlock => "Landlock",
            Runner::Seatbelt => "Seatbelt",
        }
    }

    /// Whether each call gets an empty `/tmp` of its own.
    pub fn has_private_temp(self) -> bool {
        self == Runner::Bubblewrap
    }
}

impl fmt::Display for Runner {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// The words before the `--`. It is found by counting, since a path or the command may be `--` too.
fn own_words(confined: &[String], command_len: usize) -> Option<&[String]> {
    let (separator, words) = confined.get(..confined.len().checked_sub(command_len)?)?.split_last()?;
    (separator == "--").then_some(words)
}

/// A string literal of Seatbelt's profile language, a Scheme, where only these two characters are special.
fn quoted(path: &str) -> String {
    format!("\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\""))
}
