//! Plays the host's part, and the person's.

use dsh_auto_approval::approver::*;
use dsh_auto_approval::fence::Runner;
use dsh_auto_approval::review::Completion;
use dsh_auto_approval::store::{LogQuery, Record};
use serde_json::{Value, json};

use crate::world::World;

pub const FULL: &str = "danger-full-access";

/// What became of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It ran in the session's own sandbox.
    Untouched,
    Fenced,
    /// It ran as requested, with no prompt.
    Allowed,
    Asked,
    /// DSH's own prompt, which we did not reword.
    Stock,
    Rejected,
}

pub struct Desk {
    pub world: World,
    pub approver: Approver,
    pub session: SessionFacts,
    /// The person's next answer. After it, and with none, the prompt is cancelled.
    pub answer: Option<Answer>,
    /// How the next call that runs ends.
    pub ran: Ran,
    pub seen: Seen,
    /// Gives the model's decision.
    pub reviewer: Box<dyn Fn(&Desk) -> &'static str>,
}

/// What the latest call showed.
#[derive(Default)]
pub struct Seen {
    pub roots: Vec<String>,
    pub prompt: Option<Prompt>,
    pub text: String,
    pub outcome: Option<Outcome>,
    pub afterword: Afterword,
}

impl Desk {
    /// `{ZONE}` is trusted unless `settings` says otherwise, and there is a fence.
    pub fn new(settings: Value) -> Self {
        let world = World::furnished();
        let session = SessionFacts {
            id: "one".into(),
            preset: "auto-approval".into(),
            sandbox_mode: "workspace-write".into(),
            workspace: world.fill("{WS}"),
            background_jobs: Some(0),
            ..SessionFacts::default()
        };
        let mut approver = Approver::new(world.machine());
        approver.set_fence(Ok(Runner::Bubblewrap));
        let reviewer = Box::new(|_: &Desk| panic!("this test has no reviewer"));
        let mut desk =
            Self { world, approver, session, reviewer, answer: None, ran: Ran::default(), seen: Seen::default() };
        desk.configure(settings);
        desk
    }

    pub fn configure(&mut self, mut settings: Value) -> &mut Self {
        settings.as_object_mut().unwrap().entry("trustedAreas").or_insert(json!(["{ZONE}"]));
        self.approver.configure(&self.fill(&settings));
        self
    }

    pub fn without_fence(mut self) -> Self {
        self.approver.set_fence(Err("no runner".into()));
        self
    }

    pub fn choosing(&mut self, choice: ChoiceKind) -> &mut Self {
        self.answer = Some(Answer { choice, note: None, learn: None });
        self
    }

    pub fn failing(&mut self, output: &str) -> &mut Self {
        self.ran = Ran { failed: true, output: self.world.fill(output) };
        self
    }

    pub fn new_turn(&mut self) -> &mut Self {
        self.approver.start_turn(&self.session.id);
        self
    }

    /// Moves to another session, in this workspace.
    pub fn in_session(&mut self, id: &str, workspace: &str) -> &mut Self {
        self.world.folder(workspace);
        (self.session.id, self.session.workspace) = (id.into(), self.world.fill(workspace));
        self
    }

    /// A bash command that asks for nothing.
    pub fn run(&mut self, command: &str) -> Fate {
        self.call("bash", json!({ "command": command }))
    }

    /// A bash command that asks for full access.
    pub fn escalate(&mut self, command: &str) -> Fate {
        self.escalate_tool("bash", json!({ "command": command }))
    }

    pub fn escalate_tool(&mut self, tool: &str, mut args: Value) -> Fate {
        let fields = args.as_object_mut().unwrap();
        fields.entry("sandbox_permissions").or_insert(FULL.into());
        fields.entry("justification").or_insert("The task needs it.".into());
        self.call(tool, args)
    }

    pub fn call(&mut self, tool: &str, args: Value) -> Fate {
        let (key, facts) = self.begin(tool, args);
        let plan = self.approver.execute(key, facts.clone());
        let fate = self.dispatch(key, &facts, plan);
        let again = self.approver.again(key);
        if again != Plan::Untouched {
            assert_eq!(self.dispatch(key, &facts, again), Fate::Fenced);
            self.seen.outcome = None;
        }
        self.end(key, fate)
    }

    /// A call about which another plugin asks before it executes.
    pub fn plugin_asks(&mut self, tool: &str, args: Value, reason: &str) -> Fate {
        let (key, facts) = self.begin(tool, args);
        let fate = self.request(key, AskOrigin::Gate, reason, &facts);
        self.end(key, fate)
    }

    pub fn begin(&mut self, tool: &str, args: Value) -> (CallKey, CallFacts) {
        self.seen = Seen::default();
        let (session, args) = (self.session.clone(), self.fill(&args));
        let facts = CallFacts { session, call_id: "call".into(), tool: tool.into(), args, can_escalate: true };
        let key = self.approver.begin(self.session.id.clone());
        if self.approver.may_gate() {
            self.approver.gate(key, facts.clone());
        }
        (key, facts)
    }

    pub fn request(&mut self, key: CallKey, origin: AskOrigin, reason: &str, facts: &CallFacts) -> Fate {
        let mut reply = self.approver.request(key, Ask { origin, reason: reason.into() }, facts.clone());
        if let Reply::Review { .. } = reply {
            let text = json!({ "decision": (self.reviewer)(self), "reason": "Scripted." }).to_string();
            reply = self.approver.reviewed(key, Completion::Text { text, finish: "stop".into() }, facts.clone());
        }
        match reply {
            Reply::Next => Fate::Stock,
            Reply::Allow => Fate::Allowed,
            Reply::Reject { .. } => Fate::Rejected,
            Reply::Ask { en, .. } => {
                (self.seen.text, self.seen.prompt) = (en, self.approver.prompt(&self.session.id, "call"));
                self.seen.outcome = Some(match self.answer.take() {
                    Some(answer) => {
                        assert_eq!(
                            self.approver.addressee(&self.session.id, "call", self.prompt().question, &answer),
                            Ok(key)
                        );
                        self.approver.chose(key, answer)
                    }
                    None => self.approver.answered(key, Outcome::Cancelled),
                });
                Fate::Asked
            }
            Reply::Review { .. } | Reply::Cancel => panic!("the review did not end"),
        }
    }

    fn dispatch(&mut self, key: CallKey, facts: &CallFacts, plan: Plan) -> Fate {
        let Plan::Fenced { escalated, reason } = plan else {
            let escalates = facts.args.get("sandbox_permissions").is_some();
            return if escalates { self.request(key, AskOrigin::Tool, "escalate", facts) } else { Fate::Untouched };
        };
        if escalated {
            assert_eq!(self.request(key, AskOrigin::Fence, &reason, facts), Fate::Allowed);
        }
        self.seen.roots = match facts.args["file_path"].as_str() {
            Some(path) => self.approver.file_root(key, path).into_iter().collect(),
            None => self.widen(key).unwrap_or_default(),
        };
        Fate::Fenced
    }

    pub fn widen(&mut self, key: CallKey) -> Option<Vec<String>> {
        let stock = ["bwrap", "--ro-bind", "/", "/", "--bind", "/project", "/project", "--", "true"];
        let argv = self.approver.widen(key, stock.map(Into::into).into(), 1)?;
        Some(argv.windows(2).filter(|pair| pair[0] == "--bind").skip(1).map(|pair| pair[1].clone()).collect())
    }

    fn end(&mut self, key: CallKey, fate: Fate) -> Fate {
        let mut ran = std::mem::take(&mut self.ran);
        ran.failed |=
            fate == Fate::Rejected || self.seen.outcome.is_some_and(|outcome| outcome != Outcome::AllowedOnce);
        self.seen.afterword = self.approver.post_execute(key, ran);
        self.approver.finish(key);
        fate
    }

    pub fn prompt(&self) -> &Prompt {
        self.seen.prompt.as_ref().expect("the call did not ask")
    }

    pub fn records(&self) -> Vec<Record> {
        self.approver.store().unwrap().log.page(&LogQuery::default()).unwrap().records
    }

    #[track_caller]
    pub fn expect_roots(&self, roots: &[&str]) {
        assert_eq!(self.seen.roots, roots.iter().map(|root| self.world.fill(root)).collect::<Vec<_>>());
    }

    /// Sends each command as an escalation in a turn of its own, and reports every row that is wrong.
    #[track_caller]
    pub fn expect(&mut self, rows: &[(&str, Fate)]) {
        let wrong = rows.iter().filter_map(|(command, wanted)| {
            let fate = self.new_turn().escalate(command);
            (fate != *wanted).then(|| format!("{command}: {fate:?}, not {wanted:?}. {}", self.seen.text))
        });
        let wrong: Vec<String> = wrong.collect();
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }

    fn fill(&self, value: &Value) -> Value {
        serde_json::from_str(&self.world.fill(&value.to_string())).unwrap()
    }
}
