// Each kind of call through the Rust core and through the addon, then the addon's other work, and its loading.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { ADDON, openAddon } from '../../tests/host/support/addon.mjs'
import { bash, edit, escalated, write } from '../../tests/host/support/dsh.mjs'
import { coreTime, makeProject } from './fixtures.mjs'
import { duration, median, medianOf, medianTime, printTable, times } from './measure.mjs'

using scratch = makeProject()
const settings = {
  trustedAreas: [scratch.area],
  commandPrefixes: [{ tool: 'shell', prefix: 'docker stop' }],
  harmlessPatterns: ['^docker start\\b'],
  dangerousPatterns: ['\\bterraform\\s+destroy\\b'],
  learnAfter: 0,
}
using addon = openAddon(scratch, settings)
const { core } = addon

/** One command, and as many different ones as fit in the default `maxCommandChars`. */
function sizes(make, tool = 'bash') {
  const large = times(1000, make).reduce((text, next) => text.length + next.length < 3990 ? `${text}; ${next}` : text)
  return [make(0), large].map(command => escalated({ ...bash(command), tool }))
}
const contents = make => ['line\n'.repeat(20), 'line\n'.repeat(200_000)].map(text => escalated(make(text)))
const [inArea, outside] = [scratch.area, scratch.outside].map(folder => join(folder, 'file'))
const granted = sizes(number => `docker restart web-${number}`)
const listed = sizes(number => `docker pause web-${number}`)
for (const [calls, choice] of [[granted, 'session'], [listed, 'project']]) {
  for (const call of calls) addon.play(call, { choice })
}
// Lists that have just changed are read anew for each decision.
await setTimeout(200)

const KINDS = [
  ['reading', 'fenced', sizes(number => `grep -n x src/file-${number % 10}.rs | head -${number + 1}`)],
  ['a build', 'fenced', sizes(number => `make part-${number} 2>&1 | tail`)],
  ['git', 'fenced', sizes(number => `git diff HEAD~${number} --stat`)],
  ['a wildcard (10 and 1,000 matches)', 'fenced', ['src', 'many'].map(folder => escalated(bash(`wc -l ${folder}/*.rs`)))],
  ['PowerShell', 'fenced', sizes(number => `Get-Content src/file-${number % 10}.rs | Select-Object -First ${number + 1}`, 'pwsh')],
  ['`write` (100 B and 1 MB)', 'fenced', contents(text => write(inArea, text))],
  ['`edit` (100 B and 1 MB)', 'fenced', contents(text => edit(inArea, 'old', text))],
  ['allowed by a prefix', 'allow', sizes(number => `docker stop web-${number}`)],
  ['allowed by a pattern', 'allow', sizes(number => `docker start web-${number}`)],
  ['allowed by the list', 'allow', listed],
  ['a prompt with a suggestion', 'ask', sizes(number => `touch ${outside}-${number}`)],
]
/** Each call is the first of its turn. A repeat would take the way out of the fence. */
function play(call, kind, options) {
  core.startTurn('session')
  assert.equal(addon.play(call, options).kind, kind)
}
const kindRows = []
for (const [name, kind, calls] of KINDS) {
  const row = [name, ...calls.map(call => duration(coreTime(scratch, settings, call)))]
  for (const call of calls) row.push(duration(await medianTime(() => play(call, kind))))
  kindRows.push(row)
}
printTable(
  'Medians. The core gives a verdict. The addon takes the call through every stage, with its fence and its record. A large command has 4,000 characters.',
  ['call', 'core, small', 'core, large', 'addon, small', 'addon, large'],
  kindRows,
)

const timeCard = call => medianOf(() => {
  let ms
  play(call, 'ask', { onPrompt() {
    const start = performance.now()
    assert.ok(addon.api('prompt', { session: 'session', callId: 'call' }))
    ms = performance.now() - start
  } })
  return ms
})
const [session, asking] = [addon.sessionFacts('session'), sizes(number => `docker kill web-${number}`)]
const manySettings = { trustedAreas: times(100, number => `${scratch.area}-${number}`), dangerousPatterns: times(100, number => `\\bfrob\\s+part${number}\\b`) }
const timeEach = action => input => medianTime(() => action(input))
const OTHERS = [
  ['a first try, which does not escalate', sizes(number => `touch ${inArea}-${number}`).map(call => bash(call.args.command)), timeEach(call => play(call, 'fenced'))],
  ['allowed by a session grant', granted, timeEach(call => play(call, 'allow'))],
  ['the card of a command', asking, timeCard],
  ['the card of a file', contents(text => write(outside, text)), timeCard],
  ['the message for the reviewer', asking, input => {
    core.configure({ ...settings, reviewer: { mode: 'grant' } })
    return medianTime(() => core.reviewMessage(core.reviewTrial('bash', input.args, scratch.workspace), ['Stop the containers.']))
  }],
  ['applying settings (large: 100 areas, 100 patterns)', [settings, manySettings], timeEach(section => core.configure(section))],
  ...[['the note to the model', () => core.systemNote(session)], ['`/auto-approval status`', () => core.command(session, 'status')]]
    .map(([name, action]) => [`${name}, under those settings`, [settings, manySettings], section => (core.configure(section), medianTime(action))]),
]
const otherRows = []
for (const [name, [small, large], time] of OTHERS) otherRows.push([name, duration(await time(small)), duration(await time(large))])
printTable('The rest of the addon. Medians.', ['work', 'small', 'large'], otherRows)

function loadAndDecide(file, dshHome, section, facts) {
  const start = performance.now()
  const { Core } = require(file)
  const loaded = performance.now()
  const fresh = new Core(dshHome, [], () => {})
  fresh.configure(section)
  fresh.execute(fresh.begin(facts.session.id), facts)
  console.log(JSON.stringify([loaded - start, performance.now() - start]))
}
const facts = { session, callId: 'call', ...escalated(bash('git status && ls')), canEscalate: true }
const source = `(${loadAndDecide})(...${JSON.stringify([ADDON, scratch.dshHome, { trustedAreas: [scratch.area] }, facts])})`
const loads = times(15, () => JSON.parse(execFileSync(process.execPath, ['--input-type=commonjs', '--eval', source])))
printTable('In a new Node process. Medians.', ['loading the addon', 'until the first decision'], [[0, 1].map(column => duration(median(loads.map(load => load[column]))))])
