//! One method for each stage of DSH's tool pipeline.

use std::collections::HashMap;

use napi::bindgen_prelude::{Env, Result};
use napi_derive::napi;

use super::{Core, Json};
use crate::approver::{Afterword, Answer, CallFacts, Gate, Outcome, Plan, Ran};

#[napi]
impl Core {
    /// A call begins. The other methods know it by the key that this returns.
    #[napi(catch_unwind)]
    pub fn begin(&self, env: &Env, session_id: String) -> Result<u32> {
        self.with(env, |approver| approver.begin(session_id))
    }

    /// Whether the settings could have `gate` stop a call.
    #[napi(catch_unwind)]
    pub fn may_gate(&self, env: &Env) -> Result<bool> {
        self.with(env, |approver| approver.may_gate())
    }

    #[napi(catch_unwind)]
    pub fn gate(&self, env: &Env, key: u32, facts: Json<CallFacts>) -> Result<Json<Gate>> {
        self.with(env, |approver| Json(approver.gate(key, facts.0)))
    }

    /// `long_texts` are further arguments, which would be slow to pass as JSON. `null` leaves the call untouched.
    #[napi(catch_unwind)]
    pub fn execute(
        &self,
        env: &Env,
        key: u32,
        facts: Json<CallFacts>,
        long_texts: Option<HashMap<String, String>>,
    ) -> Result<Option<Json<Plan>>> {
        let Json(mut facts) = facts;
        if let Some((args, texts)) = facts.args.as_object_mut().zip(long_texts) {
            args.extend(texts.into_iter().map(|(name, text)| (name, text.into())));
        }
        self.with(env, |approver| unless(approver.execute(key, facts), &Plan::Untouched))
    }

    /// Whether to dispatch the call once more, now that its first dispatch has ended.
    #[napi(catch_unwind)]
    pub fn again(&self, env: &Env, key: u32) -> Result<Option<Json<Plan>>> {
        self.with(env, |approver| unless(approver.again(key), &Plan::Untouched))
    }

    /// Reports how DSH's own prompt ended, and gives the outcome to hand to DSH.
    #[napi(catch_unwind)]
    pub fn answered(&self, env: &Env, key: u32, outcome: Json<Outcome>) -> Result<Json<Outcome>> {
        self.with(env, |approver| Json(approver.answered(key, outcome.0)))
    }

    /// Reports the answer on our card, and gives the outcome to hand to DSH.
    #[napi(catch_unwind)]
    pub fn chose(&self, env: &Env, key: u32, answer: Json<Answer>) -> Result<Json<Outcome>> {
        self.with(env, |approver| Json(approver.chose(key, answer.0)))
    }

    /// `output` is the end of the call's error text and output.
    #[napi(catch_unwind)]
    pub fn post_execute(&self, env: &Env, key: u32, failed: bool, output: String) -> Result<Option<Json<Afterword>>> {
        self.with(env, |approver| unless(approver.post_execute(key, Ran { failed, output }), &Afterword::default()))
    }

    #[napi(catch_unwind)]
    pub fn finish(&self, env: &Env, key: u32) -> Result<()> {
        self.with(env, |approver| approver.finish(key))
    }
}

/// Most calls get the usual answer, for which no object need be made.
fn unless<T: PartialEq>(answer: T, usual: &T) -> Option<Json<T>> {
    (answer != *usual).then_some(Json(answer))
}
