//! One method for each stage of DSH's tool pipeline.

use napi::bindgen_prelude::{Env, Result};
use napi_derive::napi;

use super::{Core, Json};
use crate::approver::{Admission, Afterword, Answer, CallFacts, Outcome, Plan, Ran};

#[napi]
impl Core {
    /// A call begins. The other methods know it by the key that this returns.
    #[napi(catch_unwind)]
    pub fn pre_execute(&self, env: &Env, facts: Json<CallFacts>) -> Result<Json<Admission>> {
        self.with(env, |approver| Json(approver.pre_execute(facts.0)))
    }

    #[napi(catch_unwind)]
    pub fn execute(&self, env: &Env, key: u32, facts: Json<CallFacts>) -> Result<Json<Plan>> {
        self.with(env, |approver| Json(approver.execute(key, facts.0)))
    }

    /// Whether to dispatch the call once more, now that its first dispatch has ended.
    #[napi(catch_unwind)]
    pub fn again(&self, env: &Env, key: u32) -> Result<Json<Plan>> {
        self.with(env, |approver| Json(approver.again(key)))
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

    #[napi(catch_unwind)]
    pub fn post_execute(&self, env: &Env, key: u32, ran: Json<Ran>) -> Result<Json<Afterword>> {
        self.with(env, |approver| Json(approver.post_execute(key, ran.0)))
    }

    #[napi(catch_unwind)]
    pub fn finish(&self, env: &Env, key: u32) -> Result<()> {
        self.with(env, |approver| approver.finish(key))
    }
}
