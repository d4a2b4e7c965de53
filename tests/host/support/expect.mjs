// Checks and small fixtures that the host tests share.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { run } from '../../../scripts/project.mjs'
import { put } from './scratch.mjs'

const explain = row => JSON.stringify({ args: row.args, prompts: row.prompts.map(prompt => prompt.reason), text: row.text }, null, 2)

/** Each row was decided as `outcome` says: `auto`, `human`, `denied` or `not-asked`. */
export function assertOutcome(rows, outcome) {
  assert.notEqual([rows].flat().length, 0)
  for (const row of [rows].flat()) assert.equal(row.outcome, outcome, `${row.outcome}, not ${outcome}: ${explain(row)}`)
}

/** Each row ran to a good end, and was decided as `outcome` says. */
export function assertRan(rows, outcome) {
  assertOutcome(rows, outcome)
  for (const row of [rows].flat()) assert.ok(row.isError === false && !row.value.exitCode, `it failed: ${explain(row)}`)
}

/** The lines that the plugin wrote to DSH's terminal. */
export const complaints = dsh => dsh.output().split('\n').filter(line => line.startsWith('[auto-approval]'))

/** Waits for something that the host does in its own time. */
export async function eventually(check, what) {
  for (const deadline = Date.now() + 30_000; !await check(); await setTimeout(50)) assert.ok(Date.now() < deadline, `waited in vain for ${what}`)
}

export const git = (scratch, cwd, ...args) => run('git', args, { cwd, stdio: 'pipe', env: { HOME: scratch.home } }).trim()

/** A repository with one commit, which holds notes.txt. */
export function makeRepository(scratch, folder) {
  put(join(folder, 'notes.txt'), 'first\n')
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) git(scratch, folder, ...args)
  return folder
}

/**
 * Writes a script that prints the name of each of `folders` that it can write to, and gives the command that runs it.
 * The command names none of them, so it shows what the sandbox allows and not what the analysis saw.
 */
export function writeProbe(scratch, folders) {
  const tries = folders.map(folder => `(: > '${folder}/probe') 2> /dev/null && basename '${folder}'`)
  return `sh ${put(join(scratch.workspace, 'probe.sh'), [...tries, 'exit 0\n'].join('\n'))}`
}

/** The folders that a run of that script could write to. */
export const writable = row => row.value.stdout.text.split('\n').filter(Boolean)

/** Switches a row of DSH's composition off or on, as its loader does when a patch changes. Pass it to `dsh.evaluate`. */
export async function switchRow({ ctx }, { id, disabled }) {
  const loader = ctx.get('loader')
  const entry = [...loader.entries()].find(row => row.options.id === id)
  const { fiber } = entry
  await entry.update({ disabled })
  await fiber?.inertia
  await loader.await()
}
