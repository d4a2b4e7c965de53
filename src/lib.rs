//! The decision core of the Auto Approval tier for DeepSeek Harness.

#![cfg_attr(not(test), warn(unused_crate_dependencies))]

pub mod api;
pub mod approver;
#[cfg(feature = "node")]
pub mod binding;
pub mod call;
pub mod cli;
pub mod effects;
pub mod fence;
pub mod findings;
pub mod git;
pub mod machine;
pub mod paths;
pub mod policy;
pub mod programs;
pub mod review;
pub mod rules;
pub mod settings;
pub mod shell;
pub mod store;
pub mod text;
