/** Turns and sessions as they begin and end, the note to the model, and the slash commands. */
import type { Plugin } from './plugin.ts'

/** Just after DSH's own notes on the sandbox and on approval. */
const NOTE_ORDER = 116

export function followConversation(plugin: Plugin): void {
  const { ctx, core, attempt, sessions } = plugin

  ctx.on('session/event', (session, { type }) => {
    if (type === 'turn/end') attempt(() => core.endTurn(session.id))
    if (type !== 'turn/start') return
    attempt(() => core.startTurn(session.id))
    // The model's first answer takes longer than the test does.
    void plugin.fenceTested()
  })
  ctx.on('session/disposed', session => { attempt(() => core.endSession(session.id)) })

  ctx.inject(['systemPrompt'], ({ systemPrompt }) => systemPrompt.context({
    name: 'auto-approval',
    order: NOTE_ORDER,
    // DSH reads `{{` as the start of a variable and fails the turn on an unknown one, and a folder's name may hold it.
    text: ({ agent }) => (agent && attempt(() => core.systemNote(sessions.facts(agent))))?.replaceAll(/\{(?=\{)/g, '{ ') ?? '',
  }))

  ctx.inject(['commands'], ({ commands }) => {
    commands.register({
      name: 'auto-approval',
      description: 'Show what Auto Approval does and why, and manage this session’s grants',
      input: { hint: 'status | why | grants | revoke | trust FOLDER' },
      async handler({ agent, rawInput }) {
        await plugin.fenceTested()
        return core.command(sessions.facts(agent), rawInput)
      },
    })
  })
}
