// Input that is built to crash, hang or freeze. docs/faults.md describes it.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { run } from '../../scripts/project.mjs'
import { fuzz } from './faults/fuzz.mjs'
import { worstCases } from './faults/worst.mjs'
import { bash, BOTH_HOSTS, escalated, startDsh } from './support/dsh.mjs'
import { assertOutcome, assertRan } from './support/expect.mjs'

/** Several times what a release build needs, and a small part of what these calls would take with no limit. */
const LONGEST_STALL_MS = 1500
const SPARE_MEMORY = 1 << 30

test('generated and mutated calls neither crash nor hang the addon', async () => {
  const { outcomes, slowestMs, slowest } = await fuzz({ calls: 30_000, seed: 1 })
  for (const kind of ['fenced', 'ask', 'untouched', 'unreadable']) assert.ok(outcomes[kind] > 100, JSON.stringify(outcomes))
  assert.ok(slowestMs < LONGEST_STALL_MS, `${slowestMs} ms for ${slowest}`)
})

/** Runs in the host. It counts the loop's own CPU time between two timers, which a busy machine does not stretch. */
function watchEventLoop({ state }) {
  const cpuMs = () => Object.values(process.threadCpuUsage()).reduce((user, system) => user + system) / 1000
  let last = cpuMs()
  state.stall = 0
  setInterval(() => {
    state.stall = Math.max(state.stall, cpuMs() - last)
    last = cpuMs()
  }, 2).unref()
  return process.pid
}

function takeLongestStall({ state }) {
  const { stall } = state
  state.stall = 0
  return stall
}

/** Set anew for each call, since the host keeps the garbage of several 10 MB messages before it collects any. */
function capMemory(pid) {
  const dataBytes = 1024 * Number(/VmData:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1])
  run('prlimit', [`--pid=${pid}`, `--data=${dataBytes + SPARE_MEMORY}:`])
}

for (const version of BOTH_HOSTS) {
  test(`${version}: the worst calls get a prompt, under a memory cap, and the event loop keeps turning`, async () => {
    await using dsh = await startDsh(version)
    const pid = await dsh.evaluate(watchEventLoop)

    // These hosts have no `pwsh` tool on Linux.
    for (const { name, call, settings, says } of worstCases(dsh.scratch).filter(worst => worst.call.tool !== 'pwsh')) {
      await dsh.evaluate(({ ctx }, values) => ctx.get('settings').update('auto-approval', values).then(() => true), settings)
      const session = await dsh.session()
      await dsh.evaluate(takeLongestStall)
      capMemory(pid)
      const { rows: [row] } = await session.turn([call])
      await session.close()
      const stall = await dsh.evaluate(takeLongestStall)
      assertOutcome({ ...row, args: name }, 'human')
      assert.match(row.prompts[0].reason, says, name)
      assert.ok(row.prompts[0].reason.length < 10_000, `${name}: the prompt has ${row.prompts[0].reason.length} characters`)
      assert.ok(stall < LONGEST_STALL_MS, `${name}: the event loop stood still for ${stall} ms`)
    }

    const session = await dsh.session()
    const { rows: [surrogate, plain] } = await session.turn([escalated(bash('echo \ud83d')), escalated(bash('echo still approving'))])
    assertOutcome(surrogate, 'human')
    assertRan(plain, 'auto')
  })
}
