/** The addon's listener on `approval/request` calls back here for the request's call, and for the replies that must wait. */
import type { Ask, AskOrigin, CallFacts, Outcome, Reply } from '../types.js'
import { factsOf, identityOf, type LiveCall } from './calls.ts'
import type { ApprovalRequest } from './dsh.ts'
import type { Plugin } from './plugin.ts'
import { endTurn, review } from './review.ts'

type Next = () => Promise<Outcome>

function originOf(call: LiveCall, request: ApprovalRequest): AskOrigin {
  if (request === call.fenceRequest) return 'fence'
  // Another plugin can ask while the tool runs too. Taking a request for a plugin's only ever leads to a prompt.
  return call.running && request.reason?.startsWith('escalate sandbox to ') ? 'tool' : 'gate'
}

function describe({ calls, sessions }: Plugin, request: ApprovalRequest): [number, Ask, CallFacts] | undefined {
  const call = calls.asking(request)
  if (!call) return undefined
  const origin = originOf(call, request)
  // Our own request follows a decision that was just made, so a large file need not cross to the core again.
  const facts = origin === 'fence' ? identityOf(call, sessions) : factsOf(call, sessions)
  return [call.key, { origin, reason: request.reason?.toWellFormed() ?? '' }, facts]
}

async function askPerson({ core, attempt }: Plugin, key: number, next: Next): Promise<Outcome> {
  let outcome: Outcome = 'unavailable'
  try {
    outcome = await next()
  } catch {
    // DSH also takes a failing answerer as `unavailable`.
  }
  return attempt(() => core.answered(key, outcome)) ?? outcome
}

async function settle(plugin: Plugin, request: ApprovalRequest, next: Next, key: number, reply: Reply): Promise<Outcome> {
  switch (reply.kind) {
    case 'allow':
      return 'allowed-once'
    case 'reject':
      if (reply.endTurn) void endTurn(plugin, request.agent, reply.endTurn)
      return 'rejected'
    case 'cancel':
      return 'cancelled'
    case 'review':
      return settle(plugin, request, next, key, await review(plugin, request, reply.request))
    case 'ask':
      Reflect.set(request, 'reason', reply.en)
      Reflect.set(request, 'displayReason', { en: reply.en, zh: reply.zh })
      return askPerson(plugin, key, next)
    default:
      return next()
  }
}

export function answerRequests(plugin: Plugin): void {
  plugin.core.listen(
    plugin.ctx,
    (request: ApprovalRequest) => plugin.attempt(() => describe(plugin, request)),
    (request: ApprovalRequest, next: Next, key: number, reply: Reply) => settle(plugin, request, next, key, reply),
  )
}
