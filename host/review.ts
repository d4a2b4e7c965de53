/** Carries a review between the core and the model, and offers `/approve`. */
import type { Completion, Reply, ReviewRequest } from '../types.js'
import { factsOf } from './calls.ts'
import type { Agent, ApprovalRequest, Session, TextBlock } from './dsh.ts'
import { messageOf } from './log.ts'
import type { Plugin } from './plugin.ts'
import { complete } from './review-model.ts'

/** What the person typed. Other messages of the role `user` come from plugins, and a subagent's from its parent. */
function userMessages(session: Session): string[] {
  if (session.header.origin === 'subagent') return []
  return (session.snapshotEvents?.() ?? session.events ?? [])
    .filter(event => event.type === 'user/message')
    .map(event => event.data as { source?: { kind: string }; content: TextBlock[] })
    .filter(message => message.source?.kind === 'user')
    .map(message => message.content.flatMap(block => block.type === 'text' ? [block.text] : []).join('\n').toWellFormed())
}

export async function review({ ctx, core, attempt, calls, sessions }: Plugin, approval: ApprovalRequest, request: ReviewRequest): Promise<Reply> {
  const { agent, signal } = approval
  let completion: Completion
  try {
    const message = core.reviewMessage(request, userMessages(agent.session))
    completion = await complete(ctx.get('llm'), agent.session.requestHeader()?.config, request, message, signal)
  } catch (error) {
    completion = { kind: 'failed', message: messageOf(error) }
  }
  const call = calls.asking(approval)
  const reply = call && attempt(() => core.reviewed(call.key, completion, factsOf(call, sessions)))
  return reply ?? { kind: signal?.aborted ? 'cancel' : 'next' }
}

/** DSH shows a cancellation's reason nowhere, but it shows a command's answer, and that of `/approve list` says why. */
export async function endTurn({ ctx, log }: Plugin, agent: Agent, reason: string): Promise<void> {
  log('warn', reason)
  try {
    agent.cancel({ kind: 'hook', reason })
    // 0.2.1 folds away whatever happened within a turn.
    await agent.whenIdle()
    await ctx.get('commands')?.execute(agent, '/approve list', [], new AbortController().signal)
  } catch (error) {
    log('warn', `could not end the turn and say why: ${messageOf(error)}`)
  }
}

export function offerApprove({ ctx, core, sessions }: Plugin): void {
  ctx.inject(['commands'], ({ commands }) => commands.register({
    name: 'approve',
    description: 'Allow one retry of an action that Auto Approval’s reviewer refused',
    input: { hint: 'list | NUMBER (the latest if left out)' },
    handler: ({ agent, rawInput }) => core.approveRefused(sessions.facts(agent), rawInput),
  }))
}
