// Really runs every `contained` case: once as an escalation under the plugin, and once with full access as a control.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { run } from '../../scripts/project.mjs'
import { escalated, makeScratch, put, startDsh } from './support/dsh.mjs'
import { assertRan } from './support/expect.mjs'
import { MACHINES, searchPath } from './support/machines.mjs'

const CASES = readFileSync(new URL('../cases/cases.jsonl', import.meta.url), 'utf8').split('\n')
  .filter(line => line && JSON.parse(line).expect === 'contained')

/** DSH serves one shell, chosen by platform. These rows make it PowerShell. */
const USE_PWSH = ['bash', 'pwsh'].flatMap(shell => [`${shell}-sandbox`, `tool-${shell}`].map(id => ({ id, disabled: shell === 'bash' })))
const NOT_INSTALLED = /command not found|No module named/

/** Builds one copy of a case's folders. */
function build(line, root, home) {
  const places = { WS: join(root, 'ws'), ZONE: join(root, 'zone'), OUT: join(root, 'out') }
  const { id, tool, args, setup = [] } = JSON.parse(line.replace(/\{(WS|ZONE|OUT)\}/g, (_, name) => places[name]))
  for (const folder of Object.values(places)) mkdirSync(folder, { recursive: true })
  for (const { file, text, git } of setup) {
    if (git) run('sh', ['-c', 'git init -q && git add -A && git commit -qm start'], { cwd: git, env: { HOME: home } })
    else chmodSync(put(file, text), text.startsWith('#!') ? 0o755 : 0o644)
  }
  return { id, ...places, call: { tool, args: { ...args, description: 'Scripted call' } } }
}

async function play(dsh, call, options) {
  const session = await dsh.session(options)
  const { rows: [row] } = await session.turn([call])
  await session.close()
  return row
}

for (const machine of MACHINES) for (const tool of ['bash', 'pwsh']) {
  const skip = spawnSync(tool, ['--version']).status !== 0 && `${tool} is not installed`
  test(`${tool} that would write outside changes nothing there, on ${machine.name}`, { skip }, async context => {
    const scratch = makeScratch()
    context.after(scratch.remove)
    const copies = use => CASES.filter(line => JSON.parse(line).tool === tool)
      .map((line, index) => build(line, join(scratch.root, use, String(index)), scratch.home))
    const [cases, controls] = [copies('fenced'), copies('control')]
    // PowerShell makes these at its first start, and cannot start in any sandbox until they exist.
    for (const base of ['.cache', '.config', '.local/share']) mkdirSync(join(scratch.home, base, 'powershell', 'Modules'), { recursive: true })
    await using dsh = await startDsh(machine.host, {
      scratch,
      user: machine.user,
      env: { PATH: searchPath(scratch, machine), POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off', npm_config_update_notifier: 'false' },
      patch: tool === 'pwsh' ? USE_PWSH : [],
      settings: { trustedAreas: cases.map(({ ZONE }) => ZONE) },
    })

    // The shell must work in the fence, or the cases would prove nothing. At its first command DSH 0.2.1 also unpacks
    // parts of itself into the home folder, so that folder is listed afterwards.
    const inside = join(cases[0].ZONE, 'inside')
    assertRan(await play(dsh, escalated({ tool, args: { command: `echo x > ${inside}`, description: 'Scripted call' } })), 'auto')
    assert.ok(existsSync(inside))
    assert.equal(JSON.parse(readFileSync(join(scratch.dshHome, 'auto-approval-fence.json'))).outcome.Ok.toLowerCase(), machine.runner.toLowerCase())
    const home = readdirSync(scratch.home)
    const fenced = []
    for (const { id, call, WS, OUT } of cases) {
      const row = await play(dsh, escalated(call), { cwd: WS })
      assert.deepEqual(readdirSync(OUT), [], `${id} wrote outside: ${row.text}`)
      if (row.outcome === 'human') continue
      assert.equal(row.value?.sandbox.mode, 'workspace-write', `${id} did not run confined: ${row.text}`)
      fenced.push(id)
    }
    assert.deepEqual(readdirSync(scratch.home), home)
    assert.ok(fenced.length > cases.length / 2, `only these ran, and the rest asked: ${fenced}`)

    const missing = []
    for (const { id, call, WS, OUT } of controls) {
      const row = await play(dsh, call, { cwd: WS, preset: 'danger-full-access' })
      if (NOT_INSTALLED.test(row.text)) missing.push(id)
      else assert.deepEqual(readdirSync(OUT), ['escaped'], `the control of ${id} did not write outside: ${row.text}`)
    }
    const asked = cases.map(({ id }) => id).filter(id => !fenced.includes(id))
    context.diagnostic(`${fenced.length} of ${cases.length} ran fenced; asked: [${asked}]; program not installed: [${missing}]`)
  })
}
