//! The one stateful object behind the host binding, the command line and the web API.

mod events;

pub use events::*;
