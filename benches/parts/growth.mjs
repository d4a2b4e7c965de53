// How time grows with the command's length and with each list in the settings.
import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { openAddon } from '../../tests/host/support/addon.mjs'
import { bash, escalated } from '../../tests/host/support/dsh.mjs'
import { coreTime, fillStore, makeProject } from './fixtures.mjs'
import { duration, medianTime, printTable, times } from './measure.mjs'

using scratch = makeProject()
using addon = openAddon(scratch, {})
const areas = times(1000, number => join(scratch.area, `area-${number}`))
for (const area of areas) mkdirSync(area)
const patterns = size => times(size, number => `\\bdocker\\s+command${number}\\b`)
const asking = { command: 'docker restart web 2>&1 | tail', kind: 'ask' }

const INPUTS = {
  'bash commands in one call': size => ({ command: times(size, number => `cat many/file-${number}.rs`).join('; ') }),
  'arguments of one command': size => ({ command: `cat ${times(size, number => `many/file-${number}.rs`).join(' ')}` }),
  'PowerShell commands in one call': size => ({ tool: 'pwsh', command: times(size, number => `Get-Content many/file-${number}.rs`).join('; ') }),
  '`trustedAreas`': size => ({ command: `touch ${areas[0]}/file`, settings: { trustedAreas: areas.slice(0, size) } }),
  '`harmlessPatterns`': size => ({ ...asking, settings: { harmlessPatterns: patterns(size) } }),
  '`dangerousPatterns`': size => ({ ...asking, settings: { dangerousPatterns: patterns(size) } }),
  '`commandPrefixes`': size => ({ ...asking, settings: { commandPrefixes: times(size, number => ({ tool: 'shell', prefix: `docker command${number}` })) } }),
  '`toolRules`': size => ({ command: 'ls', settings: { toolRules: times(size, number => ({ match: `mcp__server${number}__*`, action: 'deny' })) } }),
  'entries of the allow list': size => (fillStore(scratch, { records: 1, entries: size }), asking),
}

const rows = []
for (const [name, make] of Object.entries(INPUTS)) {
  const taken = { core: [], addon: [] }
  for (const size of [10, 100, 1000]) {
    const { tool = 'bash', command, kind = 'fenced', settings } = make(size)
    const [call, section] = [escalated({ ...bash(command), tool }), { maxCommandChars: 100_000, learnAfter: 0, ...settings }]
    addon.core.configure(section)
    taken.addon.push(await medianTime(() => {
      addon.core.startTurn('session')
      assert.equal(addon.play(call).kind, kind)
    }))
    taken.core.push(coreTime(scratch, section, call))
  }
  for (const [through, [ten, hundred, thousand]] of Object.entries(taken)) {
    rows.push([name, through, ...[ten, hundred, thousand].map(duration), `${(hundred / ten).toFixed(1)}, ${(thousand / hundred).toFixed(1)}`])
  }
}
printTable('Medians for one call. No pattern, prefix, rule or entry matches it.', ['input', 'through', '10', '100', '1,000', 'times as long at each step'], rows)
