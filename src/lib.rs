//! The decision core of the Auto Approval tier for DeepSeek Harness.
pub mod fence;
pub mod review;
pub mod settings;
pub mod store;

pub mod approver;
#[cfg(feature = "node")]
mod binding;
pub mod rules;
