//! The decision core of the Auto Approval tier for DeepSeek Harness.
pub mod fence;
pub mod settings;

#[cfg(feature = "node")]
mod binding;
pub mod rules;
pub mod approver;
