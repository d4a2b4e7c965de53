/** Follows each tool call through DSH's pipeline, tells the core, and does what it answers. */
import { randomUUID } from 'node:crypto'
import type { Afterword, Gate } from '../types.js'
import { factsOf, forCrossing, identityOf } from './calls.ts'
import { type Execution, type PostToolDecision, type ToolResult } from './dsh.ts'
import { EscalatingTools } from './escalating.ts'
import { Fence } from './fence.ts'
import type { Plugin } from './plugin.ts'

const OUTPUT_TAIL_CHARS = 4096

function begin({ core, calls, sessions }: Plugin, execution: Execution, escalating: EscalatingTools): Gate | undefined {
  const { agent, name } = execution
  if (!agent) return undefined
  const call = { canEscalate: escalating.has(name, agent), key: core.begin(agent.session.id), agent, execution, running: false }
  calls.add(call)
  return core.mayGate() ? core.gate(call.key, identityOf(call, sessions)) : undefined
}

function report({ core }: Plugin, key: number, { isError, content, value }: ToolResult): Afterword | null {
  const texts = isError ? content.map(block => block.text) : [value?.stdout?.text, value?.stderr?.text]
  const output = texts.map(text => typeof text === 'string' ? text.slice(-OUTPUT_TAIL_CHARS) : '').join('\n')
  return core.postExecute(key, isError || (value?.exitCode !== undefined && value.exitCode !== 0), output)
}

function withNote(decision: PostToolDecision, text: string): PostToolDecision {
  // 0.2.1 ends the run on a message whose source is of kind `plugin`.
  const note = { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'auto-approval' } }
  return { ...decision, additionalContexts: [...decision.additionalContexts ?? [], note] }
}

export function followTools(plugin: Plugin): void {
  const { ctx, core, attempt, calls, sessions } = plugin
  const fence = new Fence(plugin)
  const escalating = new EscalatingTools(ctx)

  ctx.on('tools/pre-execute', async (execution, next) => {
    const gate = attempt(() => begin(plugin, execution, escalating))
    if (gate?.kind === 'deny') return gate
    const decision = await next()
    return gate?.kind === 'ask' && decision.kind === 'allow' ? gate : decision
  }, { prepend: true })

  // Not prepended: a second `next()` skips the listeners after this one, so there should be as few as possible.
  ctx.on('tools/execute', async (execution, next) => {
    const call = calls.of(execution)
    if (!call) return next()
    if (call.canEscalate) await plugin.fenceTested()
    call.running = true
    const result = await fence.run(call, attempt(() => core.execute(call.key, ...forCrossing(factsOf(call, sessions)))), next)
    // Allowing the tool's own request would give full access. So when the person trusts a folder instead, that request
    // ends without a grant, and the call is dispatched once more.
    const retry = result.isError ? attempt(() => core.again(call.key)) : undefined
    return retry?.kind === 'fenced' ? fence.run(call, retry, next) : result
  })

  ctx.on('tools/post-execute', async (execution, result, next) => {
    let decision = await next()
    const call = calls.of(execution)
    const { note, feedback } = (call && attempt(() => report(plugin, call.key, result))) ?? {}
    if (feedback && decision.kind !== 'block') {
      decision = { kind: 'block', feedback: [{ type: 'text', text: feedback }], additionalContexts: decision.additionalContexts }
    }
    return note ? withNote(decision, note) : decision
  })

  ctx.on('tools/result', execution => {
    const call = calls.of(execution)
    if (!call) return
    calls.remove(call)
    attempt(() => core.finish(call.key))
  })
}
