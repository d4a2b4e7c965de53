// A test fails by panicking, in its helpers too.
#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

// A module that uses `world`, a scratch machine with Unix links and modes, is for Unix only.
#[cfg(unix)]
mod api;
#[cfg(unix)]
mod approver;
#[cfg(unix)]
mod bash;
#[cfg(unix)]
mod cases;
#[cfg(unix)]
mod cli;
#[cfg(unix)]
mod effects;
#[cfg(unix)]
mod fence_roots;
mod fence_runner;
#[cfg(unix)]
mod git;
mod mismatch;
#[cfg(unix)]
mod package_scripts;
mod paths;
mod patterns;
mod platforms;
mod policy;
mod powershell;
#[cfg(unix)]
mod remove_preset;
mod review;
mod settings;
mod store;
#[cfg(unix)]
mod stored_keys;
#[cfg(unix)]
mod tables;
#[cfg(target_os = "linux")]
mod tables_for_real;
mod typings;
#[cfg(unix)]
mod unlisted;
#[cfg(unix)]
mod world;
