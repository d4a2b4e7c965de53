// What the plugin adds to one tool call, with the audit log on. A stock DSH and one with the plugin take turns.
// A process's own time is left out of the comparison: it varies by more than we add, and holds the runner's mounts.
import assert from 'node:assert/strict'
import { dirname, join } from 'node:path'
import { USERS_PATH } from '../../tests/host/support/addon.mjs'
import { bash, escalated, read, startDsh, write } from '../../tests/host/support/dsh.mjs'
import { makeProject } from './fixtures.mjs'
import { takeOver } from './in-host.mjs'
import { count, duration, median, printTable, times } from './measure.mjs'

const SAMPLES = 100
const LATE_CALL = 10_000
const OTHER_SESSIONS = 200

async function open(plugin) {
  const stack = new AsyncDisposableStack()
  const scratch = stack.use(makeProject())
  const env = { PATH: [dirname(process.execPath), USERS_PATH].join(':') }
  const dsh = stack.use(await startDsh(process.argv[2], { scratch, plugin, env, settings: plugin ? { trustedAreas: [scratch.area] } : undefined }))
  // Stock DSH gets its approvals at once, so that only our work differs.
  if (!plugin) await dsh.evaluate(({ ctx }) => void ctx.on('approval/request', () => 'allowed-once', { prepend: true }))
  return { dsh, scratch, ...await takeOver(dsh), [Symbol.asyncDispose]: () => stack.disposeAsync() }
}

await using stock = await open(false)
await using ours = await open(true)

/** Runs `body` while the model seems to think in new sessions, since approvals are only asked for during a turn. */
async function inNewSessions(body) {
  const sessions = await Promise.all([ours.dsh.session(), stock.dsh.session(), stock.dsh.session({ preset: 'read-only' })])
  ;[ours.session, stock.session, stock.readOnlySession] = sessions
  await sessions.reduce((inner, session) => () => session.turn(inner), body)()
}

/**
 * A fenced command is approved, logged and then sandboxed. Stock DSH does the same work for an escalation from Read Only to
 * Workspace Write. One to full access would be spared the sandbox, whose cost is not ours.
 */
function likeForLike(side, call) {
  if (side === ours || call.tool !== 'bash' || !call.args.sandbox_permissions) return [side.session.id, call]
  return [side.readOnlySession.id, { ...call, args: { ...call.args, sandbox_permissions: 'workspace-write' } }]
}

const SHELL_CALLS = {
  '`true`': () => bash('true'),
  '`true` in an area, fenced on its first try': ({ area }) => bash('true', { workdir: area }),
  '`true`, escalated and fenced': () => escalated(bash('true')),
}
const OTHER_CALLS = {
  '`git status`, escalated and fenced': () => escalated(bash('git status')),
  '4,000 characters of commands, escalated and fenced': () => escalated(bash(times(150, number => `test -f many/file-${number}.rs`).join('; '))),
  '`read`': ({ workspace }) => read(join(workspace, 'notes.txt')),
  '`write` of 100 B, escalated and fenced': ({ area }, number) => escalated(write(join(area, `small-${number}`), 'line\n'.repeat(20))),
  '`write` of 1 MB, escalated and fenced': ({ area }, number) => escalated(write(join(area, `large-${number}`), 'line\n'.repeat(200_000))),
}

/** The time that each kind of call takes in stock DSH, and what we add to it. */
async function compare(calls, samples = SAMPLES) {
  const taken = Object.fromEntries(Object.keys(calls).map(name => [name, { whole: [], added: [] }]))
  for (const [name, make] of Object.entries(calls)) {
    for (let number = 0; number < samples; number++) {
      const results = new Map()
      for (const side of number % 2 ? [stock, ours] : [ours, stock]) results.set(side, await side.call(...likeForLike(side, make(side.scratch, number))))
      for (const { sandbox } of results.values()) assert.notEqual(sandbox, 'danger-full-access')
      taken[name].whole.push(results.get(stock).whole)
      taken[name].added.push(results.get(ours).around - results.get(stock).around)
    }
  }
  return Object.entries(taken).map(([name, { whole, added }]) => ({ name, whole: median(whole), added: median(added) }))
}

const stages = {}
let others
await inNewSessions(async () => {
  stages['from call 1'] = await compare(SHELL_CALLS)
  const hurry = (side, ...call) => side.hurry(...call, LATE_CALL - SAMPLES * 3)
  const call = escalated(bash('true'))
  await Promise.all([hurry(ours, ours.session.id, call), hurry(stock, ...likeForLike(stock, call)).then(() => hurry(stock, stock.session.id, call))])
  stages[`from call ${count(LATE_CALL)}`] = await compare(SHELL_CALLS)
})
await inNewSessions(async () => {
  others = await compare(OTHER_CALLS, SAMPLES / 4)
  await Promise.all([stock, ours].map(async ({ dsh }) => { for (let made = 0; made < OTHER_SESSIONS; made++) await dsh.session() }))
  stages[`beside ${OTHER_SESSIONS} open sessions`] = await compare(SHELL_CALLS, SAMPLES / 2)
})

const columns = Object.values(stages)
printTable(`Medians of up to ${SAMPLES} pairs, and their share of a sandboxed \`true\`.`, ['call', ...Object.keys(stages)], [
  ['a sandboxed `true` in stock DSH takes', ...columns.map(([plain]) => duration(plain.whole))],
  ...Object.keys(SHELL_CALLS).map((name, row) =>
    [`we add to ${name}`, ...columns.map(column => `${duration(column[row].added)} (${(100 * column[row].added / column[0].whole).toFixed(1)}%)`)]),
])
printTable('Other calls. Medians.', ['call', 'stock DSH, approved at once', 'we add'], others.map(({ name, whole, added }) => [name, duration(whole), duration(added)]))
