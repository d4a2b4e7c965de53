// A test fails by panicking, in its helpers too.
#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

mod api;
mod approver;
mod bash;
mod cases;
mod cli;
mod effects;
mod fence_roots;
mod fence_runner;
mod git;
mod patterns;
mod platforms;
mod powershell;
mod review;
mod settings;
mod store;
mod tables;
#[cfg(target_os = "linux")]
mod tables_for_real;
mod typings;
mod world;
