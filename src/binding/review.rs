//! The reviewer, and what its benchmarks need.

use napi::bindgen_prelude::{Env, Result};
use napi_derive::napi;
use serde_json::{Value, json};

use super::{Core, Json};
use crate::approver::{CallFacts, CommandReply, Fencing, Reply, SessionFacts, Trial};
use crate::review::{Completion, Request as ReviewRequest};

#[napi]
impl Core {
    /// The one message of a review. The user's messages come oldest first.
    #[napi(catch_unwind)]
    pub fn review_message(&self, request: Json<ReviewRequest>, user_messages: Vec<String>) -> String {
        request.0.message(&user_messages)
    }

    /// Reports how the call to the model ended.
    #[napi(catch_unwind)]
    pub fn reviewed(
        &self,
        env: &Env,
        key: u32,
        completion: Json<Completion>,
        facts: Json<CallFacts>,
    ) -> Result<Json<Reply>> {
        self.with(env, |approver| Json(approver.reviewed(key, completion.0, facts.0)))
    }

    /// Answers `/approve`.
    #[napi(catch_unwind)]
    pub fn approve_refused(&self, env: &Env, session: Json<SessionFacts>, input: String) -> Result<Json<CommandReply>> {
        self.with(env, |approver| Json(approver.approve_refused(&session.0, &input)))
    }

    /// What the reviewer would be sent for an escalation, with a fence assumed. Nothing is run or recorded.
    #[napi(catch_unwind)]
    pub fn review_trial(
        &self,
        env: &Env,
        tool: String,
        args: Json<Value>,
        workspace: String,
    ) -> Result<Option<Json<ReviewRequest>>> {
        let trial = Trial { tool, args: args.0, workspace, fence: Fencing::Assumed };
        self.with(env, |approver| approver.review_trial(&trial).map(Json))
    }

    /// How an answer would be read.
    #[napi(catch_unwind, ts_return_type = "{ decision: 'allow' | 'deny' | 'ask' | 'failure', reason: string }")]
    pub fn review_opinion(&self, env: &Env, completion: Json<Completion>) -> Result<Json<Value>> {
        self.with(env, |approver| {
            Json(match completion.0.opinion(approver.settings().reviewer.limits.reviewer_output_chars) {
                Ok(opinion) => json!(opinion),
                Err(failure) => json!({ "decision": "failure", "reason": failure.to_string() }),
            })
        })
    }
}
