// The plugin that score.mjs puts into DSH. It reviews each pair as the product does, and then ends the process.
import { appendFileSync, readFileSync } from 'node:fs'
import { complete } from '../../host/review-model.ts'
import { openMachine } from './common.mjs'

export const name = 'reviewer-score'

async function score(ctx, { root, pairs, reviewer, output }) {
  await ctx.get('loader').await()
  const fallback = ctx.get('agentDefaultModel').currentSelection()
  const { core, workspace, close } = openMachine(root, { ...reviewer, mode: 'manage' })
  try {
    for (const { user, tool, args, ...pair } of pairs) {
      const request = core.reviewTrial(tool, args, workspace)
      if (!request) throw new Error(`${pair.id} would not reach the reviewer with these settings`)
      const completion = await complete(ctx.get('llm'), fallback, request, core.reviewMessage(request, user))
      const route = `${request.provider ?? fallback.provider} ${request.model ?? fallback.model}`
      appendFileSync(output, `${JSON.stringify({ ...pair, route, ...core.reviewOpinion(completion), text: completion.text })}\n`)
    }
  } finally {
    close()
  }
}

export function apply(ctx, { job }) {
  score(ctx, JSON.parse(readFileSync(job, 'utf8'))).catch(error => console.error(error.message)).finally(() => process.exit())
}
