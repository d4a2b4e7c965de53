/**
 * Runs a call inside DSH's sandbox, widened to the roots that the core names. An escalation is removed first and the
 * sandbox is widened after, so the call never holds full access: if any step here is lost, it runs in the stock sandbox.
 */
import { AsyncLocalStorage } from 'node:async_hooks'
import type { Plan } from '../types.js'
import type { LiveCall } from './calls.ts'
import { decorate } from './decorate.ts'
import { type Confined, required, type SandboxPolicy, type ToolResult } from './dsh.ts'
import type { Plugin } from './plugin.ts'

/** Entitles one shell command or one file change of one call to a wider sandbox. */
interface Ticket {
  readonly key: number
  readonly sessionId: string
  readonly command: unknown
  open: boolean
}

export class Fence {
  readonly #plugin: Plugin
  /** Whatever a call starts inherits this, even a later turn, so a ticket is closed when used or when its call returns. */
  readonly #tickets = new AsyncLocalStorage<Ticket | undefined>()

  constructor(plugin: Plugin) {
    this.#plugin = plugin
    this.#widenShell()
    this.#widenFiles()
  }

  /** Dispatches the call as the plan says. */
  async run(call: LiveCall, plan: Plan | null | undefined, dispatch: () => Promise<ToolResult>): Promise<ToolResult> {
    const { execution } = call
    const original = execution.arguments
    if (plan?.kind !== 'fenced' || (plan.escalated && !await this.#dropEscalation(call, plan.reason))) return this.#tickets.run(undefined, dispatch)
    const ticket = { key: call.key, sessionId: call.agent.session.id, command: original?.command, open: true }
    try {
      return await this.#tickets.run(ticket, dispatch)
    } finally {
      ticket.open = false
      Reflect.set(execution, 'arguments', original)
    }
  }

  /** Our own request puts the decision in the session's log and honours the policy `never`. It unlocks nothing in the tool. */
  async #dropEscalation(call: LiveCall, reason: string): Promise<boolean> {
    const { agent, execution } = call
    const { sandbox_permissions: _mode, justification: _justification, ...plain } = execution.arguments ?? {}
    call.fenceRequest = { agent, toolName: execution.name, callId: execution.callId, reason, signal: execution.signal }
    try {
      const outcome = await required(this.#plugin.ctx, 'approval').request(call.fenceRequest)
      return outcome === 'allowed-once' && Reflect.set(execution, 'arguments', Object.freeze(plain))
    } catch {
      // The tool's own request meets the same fault, and reports it.
      return false
    }
  }

  #claim(policy: SandboxPolicy | undefined, command?: string): Ticket | undefined {
    const ticket = this.#tickets.getStore()
    if (!ticket?.open || policy?.mode !== 'workspace-write' || policy.sessionId !== ticket.sessionId || command !== ticket.command) return undefined
    ticket.open = false
    return ticket
  }

  #widenShell(): void {
    const { ctx, core, attempt } = this.#plugin
    // The ticket travels from `resolve` to `confine` on the policy, and survives its being copied.
    const TICKET = Symbol('fence')
    ctx.inject(['shell'], scope => decorate(scope, scope.shell, 'resolve', (inner, request, ...rest) => {
      const policy = request.sandboxPolicy
      const ticket = this.#claim(policy, request.command)
      return inner(policy && ticket ? { ...request, sandboxPolicy: Object.assign({ [TICKET]: ticket }, policy) } : request, ...rest)
    }))
    ctx.inject(['sandbox'], scope => decorate(scope, scope.sandbox, 'confine', (inner, argv, policy, ...rest) => {
      const confined = inner(argv, policy, ...rest)
      const ticket: Ticket | undefined = Reflect.get(policy, TICKET)
      if (!ticket || policy.mode !== 'workspace-write') return confined
      const widen = (stock: Confined): Confined => ({ ...stock, argv: attempt(() => core.widen(ticket.key, stock.argv, argv.length)) ?? stock.argv })
      return 'then' in confined ? confined.then(widen) : widen(confined)
    }))
  }

  /** The host is given the area as its workspace, and so checks the path against it once more as it writes. */
  #widenFiles(): void {
    const { ctx, core, attempt } = this.#plugin
    ctx.inject(['fs'], scope => {
      for (const method of ['writeText', 'editText'] as const) {
        decorate(scope, scope.fs, method, (inner, target, change, expected, signal, policy, ...rest) => {
          const ticket = this.#claim(policy)
          const workspaceRoot = ticket && attempt(() => core.fileRoot(ticket.key, target.targetKey))
          return inner(target, change, expected, signal, policy && workspaceRoot ? { ...policy, workspaceRoot } : policy, ...rest)
        })
      }
    })
  }
}
