// Measures the reviewer's input in `grant` mode over a corpus of commands. No command is run and no model is called.
// Rows are {tool, command, workdir}, with the project written /PROJECT and the home folder /home/user.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { root } from '../../scripts/project.mjs'
import { openMachine, readJsonLines } from './common.mjs'

/** DSH 0.2.1's Auto review sends at least 6,400 characters for every call. */
const AUTO_REVIEW_TOKENS_PER_100 = 160_000
const CHARS_PER_TOKEN = 4

const { values, positionals: [file] } = parseArgs({ options: { prompts: { type: 'string' } }, allowPositionals: true })
if (!file) {
  console.error('usage: npm run reviewer:tokens -- CORPUS.jsonl [--prompts FILE]')
  process.exit(2)
}

const rows = readJsonLines(file)
const { core, home, workspace, close } = openMachine(root, { mode: 'grant' })
try {
  const place = text => text.replaceAll('/home/user', home).replaceAll('/PROJECT', workspace)
  const requests = rows.map(({ tool, command, workdir = '/PROJECT' }) => {
    const folder = join(place(workdir))
    if (folder.startsWith(`${home}/`)) mkdirSync(folder, { recursive: true })
    return core.reviewTrial(tool, { command: place(command), workdir: folder }, workspace)
  }).filter(Boolean)
  console.log(`${requests.length} of ${rows.length} calls reach the reviewer (${(100 * requests.length / rows.length).toFixed(1)}%)`)

  if (values.prompts) writeFileSync(values.prompts, '')
  // A corpus has no user messages, so a short, a middling and a full transcript are assumed in turn.
  for (const transcript of [200, 2000, 12_000]) {
    const message = ''.padEnd(200, 'Fix the failing test in the parser, and tell me what was wrong. ')
    const prompts = requests.map(request => request.system + core.reviewMessage(request, Array(transcript / 200).fill(message)))
    if (values.prompts) appendFileSync(values.prompts, `${JSON.stringify({ transcript, calls: rows.length, prompts })}\n`)
    const tokens = 100 * prompts.reduce((sum, prompt) => sum + prompt.length, 0) / CHARS_PER_TOKEN / rows.length
    console.log(`${transcript} characters of user messages: ${tokens.toFixed(0)} tokens per 100 calls, ${(100 * tokens / AUTO_REVIEW_TOKENS_PER_100).toFixed(1)}% of Auto review's least`)
  }
} finally {
  close()
}
