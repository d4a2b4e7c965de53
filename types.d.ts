// Generated from the Rust types by tests/core/typings.rs. Do not edit.

/**
 * What to tell the model in `tools/post-execute`.
 */
export type Afterword = { 
/**
 * Added beside the result.
 */
note: string | null, 
/**
 * Replaces the result of a rejected call.
 */
feedback: string | null, };

export type Answer = { choice: ChoiceKind, 
/**
 * For the model, with a rejection.
 */
note?: string, 
/**
 * False keeps this answer from teaching a rule.
 */
learn?: boolean, };

export type ApiRequest = { "endpoint": "overview", } | { "endpoint": "edit", key: SettingKey, change: Change, } | { "endpoint": "repairPreset", } | { "endpoint": "folders", path: string, } | { "endpoint": "trial", command: string, workspace: string, } | { "endpoint": "prompt", session: string, callId: string, } | { "endpoint": "choose", session: string, callId: string, question: number, answer: Answer, } | { "endpoint": "grants", session: string, } | { "endpoint": "revoke", session: string, id: number, } | { "endpoint": "log", query: LogQuery, } | { "endpoint": "counts", session: string, } | { "endpoint": "remember", id: number, key: Key, list: List, everywhere: boolean, } | { "endpoint": "list", list: List, search: string, } | { "endpoint": "forget", id: number, };

/**
 * Each endpoint answers with the variant of its own name, or with `Refused`.
 */
export type ApiResponse = { "endpoint": "refused", "value": Text } | { "endpoint": "overview", "value": Overview } | { "endpoint": "edit", "value": null } | { "endpoint": "repairPreset", "value": null } | { "endpoint": "folders", "value": Folders } | { "endpoint": "trial", "value": Judgement } | { "endpoint": "prompt", "value": Prompt | null } | { "endpoint": "choose", "value": null } | { "endpoint": "grants", "value": Array<Grant> } | { "endpoint": "revoke", "value": boolean } | { "endpoint": "log", "value": LogPage } | { "endpoint": "counts", "value": Tally } | { "endpoint": "remember", "value": ListEntry } | { "endpoint": "list", "value": ListPage } | { "endpoint": "forget", "value": boolean };

export type AreaStanding = "fenceable" | "missing" | "plain-only" | "ignored";

export type AreaView = { real: string | null, standing: AreaStanding, why: Text | null, };

export type Ask = { origin: AskOrigin, reason: string, };

export type AskOrigin = "fence" | "tool" | "gate";

export type CacheView = { tool: string, label: string, 
/**
 * The entry of `trustedAreas` that names it, as typed.
 */
entry: string | null, };

export type CallFacts = { session: SessionFacts, callId: string, tool: string, 
/**
 * The live arguments. They may be left out before execution.
 */
args: unknown, 
/**
 * The tool declares `sandbox_permissions`. The persistent shells share their names with the others, and do not.
 */
canEscalate: boolean, };

export type Caller = { "kind": "loopback" } | { "kind": "http", host: string | null, origin: string | null, fetchSite: string | null, };

/**
 * A list changes one entry at a time, so that a page that is out of date loses nobody's entries.
 */
export type Change = { "kind": "set", value: unknown, } | { "kind": "add", value: unknown, } | { "kind": "remove", value: unknown, } | { "kind": "reset" };

export type ChoiceKind = "once" | "session" | "project" | "everywhere" | "mode" | "trust-session" | "trust-always" | "reject" | "deny" | "deny-everywhere";

export type Chosen = { key: number, answer: Answer, };

export type CommandReply = { "kind": "success", text: string, } | { "kind": "error", text: string, };

/**
 * How the host's call to the model ended.
 */
export type Completion = { "kind": "text", text: string, finish: string, } | { "kind": "timed-out" } | { "kind": "cancelled" } | { "kind": "no-route" } | { "kind": "failed", message: string, };

export type Counts = { automatic: number, fenced: number, rule: number, reviewer: number, person: number, rejected: number, unanswered: number, };

/**
 * Who or what decided.
 */
export type Decider = "harmless" | "inspection" | "fence" | "first-try" | "grant" | "allow-list" | "deny-list" | "prefix" | "pattern" | "tool-rule" | "reviewer" | "person" | "nobody";

export type Delegator = { id: string, 
/**
 * `None` if that session, or a subagent in between, is no longer loaded.
 */
preset: string | null, };

export type Diff = { 
/**
 * The file's text for a write, or the text that an edit replaces. None for a new file, or one that is not shown.
 */
before: string | null, after: string, 
/**
 * Some of either text is left out.
 */
truncated: boolean, 
/**
 * The edit replaces every occurrence.
 */
replaceAll: boolean, };

/**
 * What only the host can do.
 */
export type Errand = { "kind": "save", changes: Record<string, unknown>, } | { "kind": "repairPreset" };

/**
 * One request, with what only the host adapter can know.
 */
export type Exchange = { caller: Caller, 
/**
 * An `ApiRequest`, as JSON text.
 */
body: string, 
/**
 * Our section of the settings, as it was typed.
 */
section: unknown, host: HostFacts, };

export type Folder = { name: string, path: string, };

export type Folders = { path: string, 
/**
 * The path as it would be written in the settings.
 */
label: string, parent: string | null, folders: Array<Folder>, 
/**
 * It has too many children to list.
 */
crowded: boolean, 
/**
 * What it would be good for as an area.
 */
area: AreaView, };

/**
 * The answer to `tools/pre-execute`.
 */
export type Gate = { "kind": "pass" } | { "kind": "ask", reason: string, } | { "kind": "deny", reason: string, };

export type Grant = { id: number, kind: GrantKind, label: string, 
/**
 * The sandbox mode that it lets calls run in, if it takes them out of the session's own.
 */
mode: string | null, };

export type GrantKind = "permission" | "folder" | "mode" | "ask";

export type HostFacts = { hasLogin: boolean, hasPreset: boolean, canRepairPreset: boolean, 
/**
 * That of the newest live session.
 */
workspace: string | null, };

export type Judgement = { verdict: VerdictKind, fenced: boolean, findings: Array<Kind>, by: Decider, rule: string | null, summary: Text, reasons: Array<Reason>, command: Array<Segment>, 
/**
 * The areas that a fenced run could write.
 */
roots: Array<string>, suggestion: Suggestion | null, };

/**
 * The SHA-256 of a permission's text, which may hold secrets and so is never stored.
 */
export type Key = string;

/**
 * Why a call is not plainly harmless, from the easiest to lift to the hardest.
 */
export type Kind = "opaque" | "outside" | "publish" | "destroy" | "secret" | "system" | "protected";

export type List = "allow" | "deny";

export type ListEntry = { 
/**
 * Never used twice.
 */
id: number, list: List, 
/**
 * The project's workspace, or none for a global entry.
 */
project: string | null, key: Key, summary: string, source: Source, 
/**
 * Milliseconds since 1970.
 */
created: number, };

export type ListPage = { 
/**
 * The newest that match.
 */
entries: Array<ListEntry>, matches: number, };

/**
 * What became of a call. The timeline filters by it.
 */
export type LogOutcome = "automatic" | "fenced" | "rule" | "reviewer" | "person" | "rejected" | "unanswered";

export type LogPage = { 
/**
 * Newest first.
 */
rows: Array<LogRow>, 
/**
 * Whether older records match too.
 */
more: boolean, };

/**
 * Which records to read. Every field that is set must match.
 */
export type LogQuery = { session?: string, outcome?: LogOutcome, 
/**
 * Only records with a lower id: the next page.
 */
before?: number, 
/**
 * Only records with a higher id: what is new.
 */
after?: number, 
/**
 * 100 unless set, and at most 1,000.
 */
limit?: number, };

/**
 * A decision. Hand it over unmasked: the log masks it, off the caller's thread.
 */
export type LogRecord = { 
/**
 * Set by the log; it rises with every record.
 */
id: number, 
/**
 * Set by the log, in milliseconds since 1970.
 */
time: number, session: string, callId: string, 
/**
 * The workspace.
 */
project: string, tool: string, 
/**
 * A shell's command, a file tool's path, or the names and lengths of another tool's arguments.
 */
call: string, 
/**
 * The length of what a file tool writes.
 */
contentChars: number | null, workdir: string | null, 
/**
 * The sandbox mode that the call asked for.
 */
mode: string | null, outcome: LogOutcome, decider: Decider, 
/**
 * The rule that matched, or why the person was asked.
 */
reason: string | null, 
/**
 * What the reviewer said, or why it gave no answer.
 */
review: string | null, 
/**
 * The two above in Chinese, where they are our own words.
 */
reasonZh: string | null, reviewZh: string | null, findings: Array<LoggedFinding>, fenceRoots: Array<string>, 
/**
 * Set if the call can become a list entry.
 */
permission: Permission | null, 
/**
 * The time that deciding took, without waiting for a person or a model.
 */
micros: number, };

export type LogRow = { record: LogRecord, 
/**
 * Its findings, in words.
 */
reasons: Array<Reason>, 
/**
 * The lists on which it would have an effect.
 */
lists: Array<List>, };

export type LoggedFinding = { 
/**
 * The names of the finding's kind and cause, as text so that old records outlive a renaming.
 */
kind: string, cause: string, subject: string, path: string | null, };

export type Outcome = "allowed-once" | "rejected" | "cancelled" | "unavailable";

export type Overview = { status: Status, host: HostFacts, shell: PrefixTool, fields: { [key in SettingKey]?: SettingField }, caches: Array<CacheView>, };

/**
 * A permission to put on a list.
 */
export type Permission = { key: Key, 
/**
 * For people: the command as typed, or the path. The store masks it.
 */
summary: string, };

/**
 * How to dispatch a call in `tools/execute`.
 */
export type Plan = { "kind": "untouched" } | { "kind": "fenced", escalated: boolean, reason: string, };

export type PluginState = "off" | "stopped" | "unreachable" | "gated" | "global";

export type PrefixTool = "shell" | "pwsh";

export type Problem = { text: Text, 
/**
 * Nothing is approved while it lasts.
 */
stops: boolean, };

/**
 * A question that waits for the person.
 */
export type Prompt = { 
/**
 * An answer must name it, so that a late one cannot land on the next question under the same call id.
 */
question: number, callId: string, tool: string, origin: PromptOrigin, 
/**
 * The sandbox mode that the call asks for.
 */
mode: string | null, 
/**
 * Allowing it runs it with no sandbox.
 */
unsandboxed: boolean, 
/**
 * The request's reason before we reworded it.
 */
hostReason: string, 
/**
 * The model's justification, which counts for nothing.
 */
claim: string | null, command: Array<Segment>, folder: string | null, 
/**
 * The real path that a file tool writes.
 */
path: string | null, diff: Diff | null, 
/**
 * Another tool's arguments, as JSON.
 */
arguments: string | null, reasons: Array<Reason>, 
/**
 * What the reviewer said. If it gave no answer, the first reason says why.
 */
reviewer: string | null, suggestion: Suggestion | null, 
/**
 * With the suggested folder trusted, the call would run fenced rather than as requested.
 */
trustIsFenced: boolean, 
/**
 * The choices that would have an effect on this call.
 */
choices: Array<ChoiceKind>, 
/**
 * Allowing once would put the call on the project's allow list.
 */
teachesAllow: boolean, teachesDeny: boolean, 
/**
 * It has often been allowed, but only the person may put it on a list.
 */
offersToRemember: boolean, };

export type PromptOrigin = "escalation" | "plugin" | "promoted";

/**
 * One sentence on why a call asks: a finding, or with no kind, something else.
 */
export type Reason = { kind: Kind | null, en: string, zh: string, };

/**
 * The answer to `approval/request`.
 */
export type Reply = { "kind": "next" } | { "kind": "allow" } | { "kind": "reject", endTurn: string | null, } | { "kind": "cancel" } | { "kind": "review", request: ReviewRequest, } | { "kind": "ask", en: string, zh: string, };

/**
 * A review, but for the user's messages, which only the host has.
 */
export type ReviewRequest = { system: string, 
/**
 * One line of JSON.
 */
call: string, 
/**
 * None is the session's own.
 */
provider: string | null, model: string | null, timeoutMs: number, transcriptChars: number, outputChars: number, };

/**
 * A stretch of a command. It is marked if it caused the question.
 */
export type Segment = { text: string, marked: boolean, };

export type Served = { 
/**
 * For HTTP.
 */
status: number, response: ApiResponse, 
/**
 * If it fails, the host adapter answers with a refusal instead.
 */
errand: Errand | null, 
/**
 * The host adapter ends this call's question with it, unless the errand fails or DSH's own prompt is answered first.
 * In the second case it undoes the errand.
 */
chosen: Chosen | null, };

export type SessionFacts = { id: string, preset: string, 
/**
 * The standing sandbox mode.
 */
sandboxMode: string, workspace: string, 
/**
 * Where relative paths start, if not at the workspace.
 */
base?: string, 
/**
 * For a subagent, the top-level session that it works for.
 */
delegatedBy?: Delegator, 
/**
 * How many background jobs are alive, if the host can tell.
 */
backgroundJobs?: number, };

export type SettingEntry = { 
/**
 * Names the entry in a removal.
 */
typed: unknown, text: string, 
/**
 * A prefix's shell, or a tool rule's action.
 */
tag: string | null, fault: Text | null, area: AreaView | null, };

export type SettingField = { 
/**
 * The value in force.
 */
value: unknown, changed: boolean, 
/**
 * What is wrong with the value as a whole.
 */
faults: Array<Text>, 
/**
 * A list's entries as they were typed, faulty ones too.
 */
entries: Array<SettingEntry>, };

export type SettingKey = "mode" | "trustedAreas" | "harmlessPatterns" | "dangerousPatterns" | "maxCommandChars" | "logDecisions" | "trustedHosts" | "fence" | "firstTry" | "commandPrefixes" | "toolRules" | "learnAfter" | "denyList.enforce" | "reviewer.mode" | "reviewer.provider" | "reviewer.model" | "reviewer.timeoutMs" | "reviewer.instructions" | "reviewer.limits.trustedTranscriptChars" | "reviewer.limits.untrustedToolDataChars" | "reviewer.limits.reviewerOutputChars";

/**
 * How an entry came onto its list.
 */
export type Source = "written" | "learned";

export type Status = { state: PluginState, problems: Array<Problem>, 
/**
 * The runner, if commands are fenced.
 */
fence: string | null, 
/**
 * Set if they should be and cannot.
 */
noFenceBecause: Text | null, };

/**
 * The folder that, if trusted, would have avoided the question.
 */
export type Suggestion = { folder: string, 
/**
 * With `~` for the home folder.
 */
label: string, };

export type Tally = { counts: Counts, 
/**
 * Whether new decisions are recorded.
 */
logging: boolean, };

export type Text = { en: string, zh: string, };

export type VerdictKind = "allow" | "ask" | "deny" | "review";
