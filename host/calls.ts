/** The calls under way. A request for approval names its call but not the arguments, and this finds them in constant time. */
import type { CallFacts } from '../types.js'
import type { Agent, ApprovalRequest, Execution } from './dsh.ts'
import type { Sessions } from './sessions.ts'

export interface LiveCall {
  /** The core's name for the call. */
  readonly key: number
  readonly agent: Agent
  readonly execution: Execution
  /** False for the persistent shells, which share their names with the tools that can. */
  readonly canEscalate: boolean
  /** The tool's body has started. */
  running: boolean
  /** The request that we sent ourselves, to run the call fenced. */
  fenceRequest?: ApprovalRequest
}

export class LiveCalls {
  readonly #byExecution = new WeakMap<Execution, LiveCall>()
  readonly #byAgent = new WeakMap<Agent, Map<string, Set<LiveCall>>>()

  add(call: LiveCall): void {
    const byId = this.#byAgent.get(call.agent) ?? new Map<string, Set<LiveCall>>()
    const { callId } = call.execution
    this.#byAgent.set(call.agent, byId.set(callId, (byId.get(callId) ?? new Set<LiveCall>()).add(call)))
    this.#byExecution.set(call.execution, call)
  }

  remove(call: LiveCall): void {
    const byId = this.#byAgent.get(call.agent)
    const namesakes = byId?.get(call.execution.callId)
    namesakes?.delete(call)
    if (namesakes?.size === 0) byId?.delete(call.execution.callId)
    this.#byExecution.delete(call.execution)
  }

  of(execution: Execution): LiveCall | undefined {
    return this.#byExecution.get(execution)
  }

  /** The model chooses call ids. If two live calls share one, nothing says which is asking. */
  asking({ agent, callId, toolName }: ApprovalRequest): LiveCall | undefined {
    const [call, namesake] = this.#byAgent.get(agent)?.get(callId ?? '') ?? []
    return namesake === undefined && call?.execution.name === toolName ? call : undefined
  }
}

/** A call without its arguments. Nothing here may be unreadable to the core, or a call could slip past a rule that denies its tool. */
export function identityOf({ agent, execution, canEscalate }: LiveCall, sessions: Sessions): CallFacts {
  return { session: sessions.facts(agent), callId: execution.callId.toWellFormed(), tool: execution.name, args: null, canEscalate }
}

/** Reads the arguments afresh, because another plugin may have replaced them since the call began. */
export function factsOf(call: LiveCall, sessions: Sessions): CallFacts {
  const facts = { ...identityOf(call, sessions), args: call.execution.arguments }
  if (facts.args?.sandbox_permissions !== undefined) facts.session.backgroundJobs = sessions.backgroundJobs()
  return facts
}

const LONG_TEXT_CHARS = 16_384

/** Sets a file's content and its like apart, since JSON would take milliseconds over each megabyte. */
export function forCrossing(facts: CallFacts): [CallFacts, Record<string, string>?] {
  if (typeof facts.args !== 'object' || facts.args === null || Array.isArray(facts.args)) return [facts]
  const isLong = (entry: [string, unknown]): entry is [string, string] => typeof entry[1] === 'string' && entry[1].length > LONG_TEXT_CHARS && entry[1].isWellFormed()
  const entries = Object.entries(facts.args)
  if (!entries.some(isLong)) return [facts]
  return [{ ...facts, args: Object.fromEntries(entries.filter(entry => !isLong(entry))) }, Object.fromEntries(entries.filter(isLong))]
}
