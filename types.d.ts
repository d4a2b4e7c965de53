// Generated from the Rust types by tests/core/typings.rs. Do not edit.

export type Admission = { key: number, gate: Gate, };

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

export type Ask = { origin: AskOrigin, reason: string, };

export type AskOrigin = "fence" | "tool" | "gate";

export type CallFacts = { session: SessionFacts, callId: string, tool: string, 
/**
 * The live arguments. They may be left out before execution.
 */
args: unknown, 
/**
 * The tool declares `sandbox_permissions`. The persistent shells share their names with the others, and do not.
 */
canEscalate: boolean, };

export type CommandReply = { "kind": "success", text: string, } | { "kind": "error", text: string, };

export type Delegator = { id: string, preset: string, };

/**
 * The answer to `tools/pre-execute`.
 */
export type Gate = { "kind": "pass" } | { "kind": "ask", reason: string, } | { "kind": "deny", reason: string, };

export type Outcome = "allowed-once" | "rejected" | "cancelled" | "unavailable";

/**
 * How to dispatch a call in `tools/execute`.
 */
export type Plan = { "kind": "untouched" } | { "kind": "fenced", escalated: boolean, reason: string, };

export type Ran = { 
/**
 * The result is an error, or the exit code is not zero.
 */
failed: boolean, 
/**
 * The end of the call's error text and output.
 */
output: string, };

/**
 * The answer to `approval/request`.
 */
export type Reply = { "kind": "next" } | { "kind": "allow" } | { "kind": "reject", endTurn: string | null, } | { "kind": "ask", en: string, zh: string, };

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
