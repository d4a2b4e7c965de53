//! The calls that are between `tools/pre-execute` and `tools/result`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use super::examine::Examined;
use super::review::Reviewing;
use super::{CallFacts, CallKey, Suggestion};
use crate::paths::RealPath;
use crate::rules::Patience;

/// Far more than a host runs at once. It bounds memory if the host ever fails to report a result.
const CALLS_KEPT: usize = 10_000;

#[derive(Default)]
pub(super) struct LiveCall {
    pub facts: CallFacts,
    /// The reason with which our gate asked, if it did.
    pub promoted: Option<String>,
    /// The latest decision on it.
    pub examined: Option<Examined>,
    pub patience: Patience,
    pub stage: Stage,
    /// The reason of its latest request, before we reworded it.
    pub host_reason: String,
    /// That request is the tool's own.
    pub tool_asks: bool,
    pub question: Option<Question>,
    /// What the reviewer said, or why it gave no answer.
    pub review: Option<String>,
    pub reviewing: Reviewing,
    /// What the model reads in place of "the user rejected".
    pub feedback: Option<String>,
    /// Its result is out, but its background job has yet to be confined.
    pub finished: bool,
}

#[derive(Default)]
pub(super) enum Stage {
    /// It is not running, or runs outside our scope or outside the sandbox.
    #[default]
    Unwatched,
    /// It runs in the session's own sandbox.
    Confined,
    /// It escalates and will be fenced, once DSH has taken our own request.
    Planned(Fenced),
    Fenced(Fenced),
    /// The person trusted this folder instead of allowing it, so it is to be dispatched again.
    Trusted(String),
}

pub(super) struct Fenced {
    pub roots: Vec<RealPath>,
    pub escalated: bool,
    /// The host came for its roots.
    pub applied: bool,
}

/// What was put to the person.
pub(super) struct Question {
    pub id: u32,
    pub remedy: Option<Remedy>,
    pub lesson: Lesson,
}

impl Question {
    /// Its id is random, because a card may outlive the plugin that counted.
    pub fn new(remedy: Option<Remedy>, lesson: Lesson) -> Self {
        Self { id: RandomState::new().hash_one(()) as u32, remedy, lesson }
    }
}

pub(super) struct Remedy {
    pub suggestion: Suggestion,
    /// With the folder trusted, the call would run fenced rather than as requested.
    pub fenced: bool,
}

/// What the next answer would teach.
#[derive(Clone, Copy, Default)]
pub(super) struct Lesson {
    pub allow: bool,
    pub deny: bool,
    pub offer: bool,
}

#[derive(Default)]
pub(super) struct LiveCalls {
    calls: BTreeMap<CallKey, Box<LiveCall>>,
    last_key: CallKey,
}

impl LiveCalls {
    pub fn add(&mut self, session_id: String) -> CallKey {
        if self.calls.len() >= CALLS_KEPT {
            self.calls.pop_first();
        }
        self.last_key = self.last_key.wrapping_add(1);
        let mut call = Box::<LiveCall>::default();
        call.facts.session.id = session_id;
        self.calls.insert(self.last_key, call);
        self.last_key
    }

    pub fn get(&self, key: CallKey) -> Option<&LiveCall> {
        self.calls.get(&key).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, key: CallKey) -> Option<&mut LiveCall> {
        self.calls.get_mut(&key).map(Box::as_mut)
    }

    pub fn remove(&mut self, key: CallKey) {
        self.calls.remove(&key);
    }

    pub fn retain(&mut self, keep: impl Fn(&LiveCall) -> bool) {
        self.calls.retain(|_, call| keep(call));
    }

    pub fn len(&self) -> usize {
        self.calls.len()
    }

    /// The call that waits for the person under this id, unless several do.
    pub fn waiting(&self, session_id: &str, call_id: &str) -> Option<CallKey> {
        let mut waiting = self.calls.iter().filter(|(_, call)| {
            call.question.is_some() && call.facts.session.id == session_id && call.facts.call_id == call_id
        });
        waiting.next().filter(|_| waiting.next().is_none()).map(|(key, _)| *key)
    }
}
