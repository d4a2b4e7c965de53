// A plugin that stands in for DSH's user interface: it opens sessions, types messages, and relays prompts to the test.
import { randomUUID } from 'node:crypto'
import { connect } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { openChannel } from './channel.mjs'

export const name = 'test-probe'

const eventsOf = session => session.snapshotEvents?.() ?? session.events
const textOf = blocks => blocks.map(block => block.text ?? '').join('')

export function apply(ctx, { port }) {
  const handles = new Map()
  const agentOf = id => ctx.get('agents').get(id)
  const state = {}
  let records = []

  const socket = connect(port, '127.0.0.1').on('close', () => process.exit(1))
  const callTest = openChannel(socket, {
    async ready({ importsSettings, watchesPatches }) {
      await ctx.get('loader').await()
      // 0.2.1 moves settings.yaml into the profile only after it has started.
      const imported = () => ctx.logger.buffer.some(({ args }) => String(args[0]).startsWith('settings: imported'))
      if (importsSettings) while (!imported()) await setTimeout(10)
      // Once loaded, rc.8 starts a watcher on the profile's patch and then one on the home's. The first takes its file for
      // new and applies the profile again, which would undo a row that a test had switched meanwhile.
      const reapplied = hmr => hmr?.configs.size === 2 && hmr.refreshTasks.size === 0
      if (watchesPatches) while (!reapplied(ctx.get('hmr'))) await setTimeout(10)
      // Every plugin has loaded by now, so this listener is the last, as a person is.
      ctx.on('approval/request', ({ callId, toolName, reason, displayReason, signal }) => new Promise(resolve => {
        signal?.addEventListener('abort', () => resolve('cancelled'))
        records.push({ type: 'prompt', callId, reason, displayReason })
        callTest('prompt', { callId, toolName, reason, displayReason }).then(resolve, () => resolve('unavailable'))
      }))
    },
    async open({ cwd, preset, resume, parentSession }) {
      const { provider, model } = ctx.get('agentDefaultModel').currentSelection()
      const [agents, agentOptions] = [ctx.get('agents'), { provider, model }]
      const meta = parentSession ? { cwd, parentSession, origin: 'subagent' } : { cwd }
      const handle = await (resume ? agents.resume({ resumeSessionId: resume, agentOptions }) : agents.create({ sessionId: `session-${randomUUID()}`, meta, agentOptions }))
      const { session } = handle.agent
      await handle.agent.whenIdle()
      if (preset) ctx.get('permissionPresets').set(session, preset)
      handles.set(session.id, handle)
      return session.id
    },
    async say(id, text) {
      const agent = agentOf(id)
      agent.followup({ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } })
      await agent.whenIdle()
      return eventsOf(agent.session).findLast(event => event.type === 'turn/end').data.reason
    },
    command: async (id, line) => (await ctx.get('commands').execute(agentOf(id), line, [], new AbortController().signal))?.result,
    events: id => eventsOf(agentOf(id).session),
    cancel: id => agentOf(id).cancel({ kind: 'user' }),
    async close(id) {
      await handles.get(id).dispose()
      handles.delete(id)
    },
    evaluate: (source, argument) => new Function(`return ${source}`)()({ ctx, agentOf, state }, argument),
    drain() {
      const drained = records
      records = []
      return drained
    },
  })

  ctx.on('session/event', (_session, { type, data }) => {
    if (type === 'approval/asked' || type === 'approval/decided') records.push({ type, ...data })
  })
  ctx.on('tools/result', ({ callId }, { content, isError, value, additionalContexts = [] }) => {
    records.push({ type: 'result', callId, isError, value, text: textOf(content), notes: additionalContexts.map(note => textOf(note.content)) })
  })
}
