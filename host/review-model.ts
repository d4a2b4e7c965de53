/** One tool-free call to a model, through DSH's `llm` service. */
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import type { Completion, ReviewRequest } from '../types.js'
import type { Llm, Route } from './dsh.ts'
import { messageOf } from './log.ts'

async function stream(llm: Llm, route: Route, request: ReviewRequest, message: string, signal: AbortSignal): Promise<Completion> {
  // DSH refuses the call if the model has no such switch.
  const noThinking = { reasoningEffort: 'off' }
  const effort = await llm.resolveCallConfig({ ...route, ...noThinking }, signal).then(() => noThinking, () => ({}))
  const messages = [{ id: randomUUID(), role: 'user', content: [{ type: 'text', text: message }], source: { kind: 'auto-approval' } }]
  let text = ''
  // No `sessionId`: with one, 0.2.1 attaches the session's log.
  for await (const chunk of llm.stream({ ...route, ...effort, system: request.system, messages, maxTokens: request.outputChars, signal })) {
    if (chunk.type === 'text-delta') text += chunk.text
    if (chunk.type !== 'finish') continue
    if (chunk.reason.failure) throw new Error(chunk.reason.failure.message)
    return { kind: 'text', text: text.toWellFormed(), finish: chunk.reason.kind }
  }
  throw new Error('the answer broke off')
}

/** Never rejects, and ends on time even if the provider ignores the signal. `fallback` fills in what the settings leave open. */
export async function complete(llm: Llm | undefined, fallback: Route | undefined, request: ReviewRequest, message: string, cancel?: AbortSignal): Promise<Completion> {
  const provider = request.provider ?? fallback?.provider
  const model = request.model ?? fallback?.model
  if (!llm || !provider || !model) return { kind: 'no-route' }
  const timeout = AbortSignal.timeout(request.timeoutMs)
  const finished = new AbortController()
  const signal = AbortSignal.any([timeout, finished.signal])
  // The call's own signal is not passed on: fetch alters an abort's reason, and rc.8 then cannot log the end of the turn.
  cancel?.addEventListener('abort', () => finished.abort(), { signal })
  try {
    cancel?.throwIfAborted()
    const aborted = once(signal, 'abort').then(() => Promise.reject(signal.reason))
    return await Promise.race([stream(llm, { provider, model }, request, message, signal), aborted])
  } catch (error) {
    if (cancel?.aborted) return { kind: 'cancelled' }
    return timeout.aborted ? { kind: 'timed-out' } : { kind: 'failed', message: messageOf(error) }
  } finally {
    finished.abort()
  }
}
