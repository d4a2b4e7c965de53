/** Follows each tool call through DSH's pipeline, tells the core, and does what it answers. */
import { randomUUID } from 'node:crypto'
import type { Gate, Ran } from '../types.js'
import { factsOf, identityOf } from './calls.ts'
import { type Execution, type PostToolDecision, required, type ToolResult } from './dsh.ts'
import { Fence } from './fence.ts'
import type { Plugin } from './plugin.ts'

const OUTPUT_TAIL_CHARS = 4096

function begin({ ctx, core, calls, sessions }: Plugin, execution: Execution): Gate | undefined {
  const { agent, name } = execution
  if (!agent) return undefined
  const canEscalate = required(ctx, 'tools').get(name, agent)?.parameters?.properties?.sandbox_permissions !== undefined
  const { key, gate } = core.preExecute(identityOf({ agent, execution, canEscalate }, sessions))
  calls.add({ key, agent, execution, canEscalate, running: false })
  return gate
}

function ranOf({ isError, content, value }: ToolResult): Ran {
  const texts = isError ? content.map(block => block.text) : [value?.stdout?.text, value?.stderr?.text]
  const output = texts.map(text => typeof text === 'string' ? text.slice(-OUTPUT_TAIL_CHARS) : '').join('\n')
  return { failed: isError || (value?.exitCode !== undefined && value.exitCode !== 0), output: output.toWellFormed() }
}

function withNote(decision: PostToolDecision, text: string): PostToolDecision {
  // 0.2.1 ends the run on a message whose source is of kind `plugin`.
  const note = { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'auto-approval' } }
  return { ...decision, additionalContexts: [...decision.additionalContexts ?? [], note] }
}

export function followTools(plugin: Plugin): void {
  const { ctx, core, attempt, calls, sessions } = plugin
  const fence = new Fence(plugin)

  ctx.on('tools/pre-execute', async (execution, next) => {
    const gate = attempt(() => begin(plugin, execution))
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
    const result = await fence.run(call, attempt(() => core.execute(call.key, factsOf(call, sessions))), next)
    // Allowing the tool's own request would give full access. So when the person trusts a folder instead, that request
    // ends without a grant, and the call is dispatched once more.
    const retry = result.isError ? attempt(() => core.again(call.key)) : undefined
    return retry?.kind === 'fenced' ? fence.run(call, retry, next) : result
  })

  ctx.on('tools/post-execute', async (execution, result, next) => {
    let decision = await next()
    const call = calls.of(execution)
    const { note, feedback } = (call && attempt(() => core.postExecute(call.key, ranOf(result)))) ?? {}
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
