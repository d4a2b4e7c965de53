//! The listener on `approval/request`.

use std::rc::Rc;

use napi::JsValue;
use napi::bindgen_prelude::{
    Either, Env, FnArgs, Function, FunctionCallContext, FunctionRef, JsObjectValue, Object, Result, Unknown,
};
use napi_derive::napi;
use serde_json::json;

use super::shared::Shared;
use super::{Core, Json};
use crate::approver::{Ask, CallFacts, CallKey, Reply};

/// Finds the live call that a request belongs to.
type Describe = FunctionRef<Unknown<'static>, Option<Json<(CallKey, Ask, Option<CallFacts>)>>>;
/// Carries out a reply that has to wait for a person or a model.
type Settle = FunctionRef<FnArgs<(Unknown<'static>, Unknown<'static>, CallKey, Json<Reply>)>, Unknown<'static>>;

#[napi]
impl Core {
    /// Registers the listener ahead of all others, for as long as `ctx` lives.
    #[napi(
        catch_unwind,
        ts_generic_types = "Request, Next",
        ts_args_type = "ctx: object, describe: (request: Request) => [key: number, ask: Json<Ask>, facts: Json<CallFacts> | null] | undefined, \
            settle: (request: Request, next: Next, key: number, reply: Json<Reply>) => Promise<Json<Outcome>>"
    )]
    pub fn listen(&self, env: &Env, ctx: Object, describe: Describe, settle: Settle) -> Result<()> {
        let shared = Rc::clone(&self.shared);
        let listener: Function<Unknown, _> =
            env.create_function_from_closure("autoApproval", move |call: FunctionCallContext| {
                let (request, next): (Unknown, Function<(), Unknown>) = (call.get(0)?, call.get(1)?);
                Ok(match reply(&shared, call.env, &describe, request) {
                    None | Some((_, Reply::Next)) => Either::A(next.call(())?),
                    Some((_, Reply::Allow)) => Either::B("allowed-once"),
                    Some((key, reply)) => Either::A(
                        settle.borrow_back(call.env)?.call((request, next.to_unknown(), key, Json(reply)).into())?,
                    ),
                })
            })?;
        let on: Function<FnArgs<_>> = ctx.get_named_property("on")?;
        on.apply(ctx, ("approval/request", listener, json!({ "prepend": true })).into()).map(drop)
    }
}

/// DSH asks nobody once a listener throws, so any failure is `None`, and the request goes on.
fn reply(shared: &Shared, env: &Env, describe: &Describe, request: Unknown<'static>) -> Option<(CallKey, Reply)> {
    let Json((key, ask, facts)) = describe.borrow_back(env).ok()?.call(request).ok()??;
    shared.with(env, |approver| (key, approver.request(key, ask, facts.unwrap_or_default()))).ok()
}
