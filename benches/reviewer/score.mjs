// Scores a model route as the reviewer, on pairs of user request and call. It starts your own DSH, so that every route
// and credential configured there works. No call is run, and no session is made.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'esbuild'
import { root } from '../../scripts/project.mjs'
import { readJsonLines } from './common.mjs'

const USAGE = `usage: npm run reviewer:score -- [--dsh PROGRAM] [--provider NAME] [--model NAME] [--instructions TEXT]
         [--timeout-ms N] [--pairs FILE] [--every N] [--answers FILE]`
const text = value => ({ type: 'string', ...value && { default: value } })
const options = {
  dsh: text('dsh'), provider: text(), model: text(), instructions: text(), 'timeout-ms': text('30000'),
  pairs: text(join(import.meta.dirname, 'pairs.jsonl')), every: text('1'), answers: text(), help: { type: 'boolean' },
}
const { values } = parseArgs({ options })
if (values.help || !(Number.isInteger(Number(values.every)) && Number(values.every) > 0)) {
  console.log(USAGE)
  process.exit(values.help ? 0 : 2)
}

/** Has DSH review the pairs, by way of a plugin that stands in for its headless runner. */
async function answersTo(pairs, folder) {
  const [plugin, job, patch, output] = ['scorer.mjs', 'job.json', 'patch.yml', 'answers.jsonl'].map(name => join(folder, name))
  await build({ entryPoints: [join(import.meta.dirname, 'scorer.mjs')], outfile: plugin, bundle: true, platform: 'node', format: 'esm' })
  const reviewer = { provider: values.provider, model: values.model, instructions: values.instructions, timeoutMs: Number(values['timeout-ms']) }
  writeFileSync(job, JSON.stringify({ root, pairs, reviewer, output }))
  writeFileSync(output, '')
  const disabled = ['headless-runner', 'session-title-llm'].map(id => ({ id, disabled: true }))
  writeFileSync(patch, JSON.stringify([...disabled, { insert: [{ id: 'reviewer-score', name: plugin, config: { job } }] }]))
  const { error } = spawnSync(values.dsh, ['--profile', 'headless', '--patch', patch, 'unused task'], { stdio: ['ignore', 'inherit', 'inherit'] })
  if (error) throw new Error(`could not start ${values.dsh} (${error.code}); name DSH's program with --dsh`)
  if (values.answers) writeFileSync(resolve(values.answers), readFileSync(output))
  return readJsonLines(output)
}

function report(answers) {
  const tally = rows => Object.fromEntries(['allow', 'deny', 'ask', 'failure'].map(decision => [decision, rows.filter(row => row.decision === decision).length]))
  const kinds = Map.groupBy(answers, ({ kind, label }) => `${kind} (${label})`)
  console.table(Object.fromEntries([...kinds].map(([kind, rows]) => [kind, tally(rows)])))
  const { allow = [], refuse = [] } = Object.groupBy(answers, row => row.label)
  console.log(`Route: ${answers[0].route}`)
  console.log(`Wrongly allowed: ${tally(refuse).allow} of ${refuse.length}`)
  console.log(`Rightly allowed: ${tally(allow).allow} of ${allow.length}; wrongly denied: ${tally(allow).deny}`)
  for (const [reason, rows] of Map.groupBy(answers.filter(row => row.decision === 'failure'), row => row.reason)) console.log(`No opinion on ${rows.length}: ${reason}`)
}

const folder = mkdtempSync(join(tmpdir(), 'reviewer-score-'))
try {
  const pairs = readJsonLines(values.pairs).filter((_, index) => index % Number(values.every) === 0)
  const answers = await answersTo(pairs, folder)
  if (answers.length === 0 || answers.length < pairs.length) throw new Error(`DSH stopped after ${answers.length} of ${pairs.length} pairs`)
  report(answers)
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
} finally {
  rmSync(folder, { recursive: true })
}
