//! The optional model reviewer, and the gate that sends other tools' calls to it.
//!
//! Nothing here talks to a model: the host adapter sends a [`Request`] and brings back a [`Completion`].

mod answer;
mod mcp;
mod refusals;
mod request;
mod tool_rules;

pub use answer::{Completion, Failure, Opinion};
pub use mcp::has_side_effects;
pub use refusals::{Breaker, Refusal, Refusals};
pub use request::{Case, Request, is_unseen};
pub use tool_rules::ToolRules;
