//! The web client's API.

use napi::bindgen_prelude::{Env, Result};
use napi_derive::napi;

use super::{Core, Json};
use crate::api::{self, Exchange, Served};

#[napi]
impl Core {
    /// Answers one request of the web client.
    #[napi(catch_unwind)]
    pub fn serve(&self, env: &Env, exchange: Json<Exchange>) -> Result<Json<Served>> {
        self.with(env, |approver| Json(api::serve(approver, &exchange.0)))
    }
}
