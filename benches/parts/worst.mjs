// The calls of tests/host/faults/worst.mjs, each from its arrival to its prompt.
import assert from 'node:assert/strict'
import { worstCases } from '../../tests/host/faults/worst.mjs'
import { openAddon } from '../../tests/host/support/addon.mjs'
import { makeProject } from './fixtures.mjs'
import { duration, median, printTable, times } from './measure.mjs'

using scratch = makeProject()
using addon = openAddon(scratch, {})
const rows = worstCases(scratch).map(({ name, call, settings }) => {
  addon.core.configure(settings)
  const samples = times(3, () => {
    addon.core.startTurn('session')
    const start = performance.now()
    assert.equal(addon.play(call).kind, 'ask', name)
    return performance.now() - start
  })
  return [name, duration(median(samples))]
})
printTable('Through the addon, until the prompt. Medians.', ['call', 'time'], rows)
