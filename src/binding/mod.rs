//! The only module that knows Node. It converts and forwards, and decides nothing.

use napi_derive::napi;

/// The version of this addon.
#[napi(catch_unwind)]
pub fn version() -> &'static str {
    env!("CARGO_PKG_VERSION")
}
