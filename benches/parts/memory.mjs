// The memory of one real host before the plugin is switched on, and then over many sessions of logged, fenced calls.
import { bash, escalated, startDsh } from '../../tests/host/support/dsh.mjs'
import { switchRow } from '../../tests/host/support/expect.mjs'
import { makeProject } from './fixtures.mjs'
import { takeOver } from './in-host.mjs'
import { count, megabytes, printTable } from './measure.mjs'

const CALLS_PER_SESSION = 100
const WARMING_SESSIONS = 100
const READINGS = [1, 100, 250, 500, 750, 1000]

/** Runs in the host. V8 keeps or frees tens of megabytes of empty heap as it likes, so that is left out. */
async function memoryInUse() {
  const [v8, vm] = ['node:v8', 'node:vm'].map(name => process.getBuiltinModule(name))
  v8.setFlagsFromString('--expose-gc')
  for (let round = 0; round < 3; round++) {
    vm.runInNewContext('gc')()
    await new Promise(resolve => setTimeout(resolve, 200))
  }
  const heap = v8.getHeapStatistics()
  return { heap: heap.used_heap_size, native: process.memoryUsage.rss() - heap.total_physical_size }
}

using scratch = makeProject()
await using dsh = await startDsh(process.argv[2], { scratch, config: { trustedAreas: [scratch.area] }, patch: [{ id: 'auto-approval', disabled: true }] })
const { hurry } = await takeOver(dsh)

async function playSession(call) {
  const session = await dsh.session()
  await session.turn(() => hurry(session.id, call, CALLS_PER_SESSION))
  await session.close()
  dsh.requests.length = 0
}

for (let played = 0; played < WARMING_SESSIONS; played++) await playSession(bash('true'))
const before = await dsh.evaluate(memoryInUse)
await dsh.evaluate(switchRow, { id: 'auto-approval', disabled: false })

const rows = []
for (let sessions = 1; sessions <= READINGS.at(-1); sessions++) {
  await playSession(escalated(bash('true')))
  if (!READINGS.includes(sessions)) continue
  const { heap, native } = await dsh.evaluate(memoryInUse)
  const added = [heap - before.heap, native - before.native]
  rows.push([count(sessions * CALLS_PER_SESSION), count(sessions), ...[...added, added[0] + added[1]].map(megabytes)])
}
printTable(`Memory added to a host that used ${megabytes(before.heap + before.native)}. What DSH itself keeps of these sessions is included.`, ['calls', 'sessions', 'JavaScript heap', 'other resident memory', 'together'], rows)
