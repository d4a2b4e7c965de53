import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compareDays, formatDays } from '../../benches/working-day/play.mjs'
import { MACHINES } from './support/machines.mjs'

for (const machine of MACHINES) {
  test(`a working day needs no prompt and no unconfined run, on ${machine.name}`, async context => {
    const days = await compareDays(machine)
    const { stock, ours, blocked } = days
    const table = formatDays(days)
    assert.ok(stock.steps.length >= 30 && blocked >= 20, table)
    assert.deepEqual([stock.prompts, stock.unconfined], [blocked, blocked], table)
    assert.deepEqual([ours.prompts, ours.unconfined, ours.turns], [0, 0, ours.steps.length], table)
    assert.equal(ours.blockedTurns * 2, stock.blockedTurns, table)
    context.diagnostic(`stock DSH blocks ${blocked} of ${stock.steps.length} steps`)
  })
}
