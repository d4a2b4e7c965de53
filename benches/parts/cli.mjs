// Each subcommand, from the start of its process to its end.
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { openAddon } from '../../tests/host/support/addon.mjs'
import { bash, put } from '../../tests/host/support/dsh.mjs'
import { checkInput, commandLine, fillStore, makeProject, STORES } from './fixtures.mjs'
import { duration, medianTime, printTable, times } from './measure.mjs'

using scratch = makeProject()
// `doctor` reports the last self-test.
openAddon(scratch, {}).core.close()

const rows = new Map()
for (const [store, lines, size] of [[STORES[0], 1, 1], [STORES[1], 10_000, 100]]) {
  fillStore(scratch, store)
  const commandPrefixes = times(size, number => ({ tool: 'shell', prefix: `docker command${number}` }))
  put(join(scratch.dshHome, 'settings.yaml'), { 'auto-approval': { trustedAreas: [scratch.area], commandPrefixes }, permission: { defaultPreset: 'workspace-write' } })
  const old = put(join(scratch.root, 'old.yaml'), { 'approve-for-me': { rules: { commandPrefixes } } })
  const ours = (args, input) => () => commandLine(scratch, args, input)
  const COMMANDS = {
    'Node, doing nothing': () => execFileSync(process.execPath, ['--eval', '']),
    '`check` (1 and 10,000 lines)': ours(['check'], checkInput(bash('make test 2>&1 | tail'), lines)),
    '`explain` (1 and 100 commands)': ours(['explain', '--', times(size, number => `touch ../outside/${number}`).join('; ')]),
    '`doctor`': ours(['doctor']),
    '`log`': ours(['log']),
    '`rules`': ours(['rules']),
    '`import`': ours(['import', old]),
  }
  for (const [name, action] of Object.entries(COMMANDS)) rows.set(name, [...rows.get(name) ?? [name], duration(await medianTime(action))])
}
printTable('Medians. Small: 1 prefix, 10 list entries and 100 records. Large: 100, 10,000 and 100,000.', ['command', 'small', 'large'], [...rows.values()])
