/** The addon's listener on `approval/request` calls back here for the request's call, and for the replies that must wait. */
import type { Answer, Ask, AskOrigin, CallFacts, Outcome, Reply } from '../types.js'
import { factsOf, type LiveCall } from './calls.ts'
import type { ApprovalRequest } from './dsh.ts'
import type { Plugin } from './plugin.ts'
import { endTurn, review } from './review.ts'

type Next = () => Promise<Outcome>

function originOf(call: LiveCall, request: ApprovalRequest): AskOrigin {
  if (request === call.fenceRequest) return 'fence'
  // Another plugin can ask while the tool runs too. Taking a request for a plugin's only ever leads to a prompt.
  return call.running && request.reason?.startsWith('escalate sandbox to ') ? 'tool' : 'gate'
}

function describe({ calls, sessions }: Plugin, request: ApprovalRequest): [number, Ask, CallFacts | null] | undefined {
  const call = calls.asking(request)
  if (!call) return undefined
  const origin = originOf(call, request)
  // Our own request follows a decision that was just made, so the core knows its facts.
  const facts = origin === 'fence' ? null : factsOf(call, sessions)
  return [call.key, { origin, reason: request.reason?.toWellFormed() ?? '' }, facts]
}

/**
 * The first answer ends the question: that of DSH's own prompt, or that of our card. DSH's prompt can carry only "allowed"
 * or "rejected", which could not be told from the same word pressed on its own card, so ours does not answer through it.
 */
async function askPerson({ core, attempt, questions }: Plugin, request: ApprovalRequest, key: number, next: Next): Promise<Outcome> {
  const { signal } = request
  const prompt = new AbortController()
  Reflect.set(request, 'signal', signal ? AbortSignal.any([signal, prompt.signal]) : prompt.signal)
  const onCard = new Promise<Answer>(resolve => questions.set(key, resolve))
  let answer: Answer | Outcome = 'unavailable'
  try {
    // Whatever else an answerer gives must not pass for an answer on our card.
    answer = await Promise.race([Promise.resolve(next()).then(outcome => typeof outcome === 'string' ? outcome : 'unavailable'), onCard])
  } catch {
    // DSH also takes a failing answerer as `unavailable`.
  }
  questions.delete(key)
  if (typeof answer !== 'string') prompt.abort()
  Reflect.set(request, 'signal', signal)
  if (typeof answer === 'string') return attempt(() => core.answered(key, answer)) ?? answer
  return attempt(() => core.chose(key, answer)) ?? 'unavailable'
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
      return askPerson(plugin, request, key, next)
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
