// Settings on their way from DSH's stores to a decision.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, it } from 'node:test'
import { bash, BOTH_HOSTS, escalated, put, startDsh, write } from './support/dsh.mjs'
import { assertOutcome, assertRan, complaints, eventually } from './support/expect.mjs'

const save = (dsh, patch) => dsh.evaluate(({ ctx }, changes) => ctx.get('settings').update('auto-approval', changes), patch)

let written = 0
const writeIn = folder => escalated(write(join(folder, `file-${written++}.txt`)))

async function outcomeOf(dsh, call, preset) {
  const { rows: [row] } = await (await dsh.session({ preset })).turn([call])
  return row.outcome
}

for (const host of BOTH_HOSTS) describe(`settings on DSH ${host}`, () => {
  it('scopes the plugin by mode and preset, and applies each change without a restart', async () => {
    await using dsh = await startDsh(host, { config: { trustedAreas: ['~/area'] } })
    const { area, outside } = dsh.scratch
    for (const [mode, expected] of Object.entries({
      gated: { 'read-only': 'human', 'workspace-write': 'human', 'auto-approval': 'auto' },
      global: { 'read-only': 'auto', 'workspace-write': 'auto', 'auto-approval': 'auto' },
      off: { 'read-only': 'human', 'workspace-write': 'human', 'auto-approval': 'human' },
    })) {
      await save(dsh, { mode })
      for (const [preset, outcome] of Object.entries(expected)) {
        const { rows: [inside, beyond] } = await (await dsh.session({ preset })).turn([writeIn(area), writeIn(outside)])
        assert.deepEqual([inside.outcome, existsSync(inside.args.file_path), beyond.outcome], [outcome, outcome === 'auto', 'human'], `${mode}, ${preset}`)
        assert.match(beyond.prompts[0].reason, outcome === 'auto' ? /^Auto Approval/ : /^escalate sandbox to/)
      }
      const { rows } = await (await dsh.session({ preset: 'danger-full-access' })).turn([write(join(outside, `${mode}.txt`))])
      assertRan(rows, 'not-asked')
    }
    assert.deepEqual(complaints(dsh), [])
  })

  it('follows a change of preset or of areas within a turn, and keeps grants across a change', async () => {
    await using dsh = await startDsh(host)
    const { area, outside } = dsh.scratch
    const session = await dsh.session()
    assert.equal((await session.command(`/auto-approval trust ${outside}`)).kind, 'success')
    await session.turn(async step => {
      assertOutcome(await step(writeIn(area)), 'human')
      await save(dsh, { trustedAreas: [area] })
      assertRan(await step([writeIn(area), writeIn(outside)]), 'auto')
      await dsh.evaluate(({ ctx, agentOf }, id) => ctx.get('permissionPresets').set(agentOf(id).session, 'workspace-write'), session.id)
      assertOutcome(await step(writeIn(area)), 'human')
    })
  })

  it('reads settings as people type them', async () => {
    const settings = '\uFEFFauto-approval:\r\n  mode: Gated\r\n  trustedAreas: ~/我的 项目 {{x}}/\r\n'
    await using dsh = await startDsh(host, { settings })
    const area = join(dsh.scratch.home, '我的 项目 {{x}}')
    mkdirSync(area)
    const { rows } = await (await dsh.session()).turn([writeIn(area), escalated(bash('touch made', { workdir: area }))])
    assertRan(rows, 'auto')
    assert.ok(existsSync(join(area, 'made')))
    assert.deepEqual(complaints(dsh), [])

    // From 0.2.1 the store is the profile's patch, which only the web profile watches.
    if (host === '0.2.1') return
    put(join(dsh.scratch.dshHome, 'settings.yaml'), settings.replace('Gated', 'off'))
    await eventually(async () => await outcomeOf(dsh, writeIn(area)) === 'human', 'the edited file to apply')
  })

  it('takes a configuration written for dsh-auto-approval-plugin unchanged', async () => {
    await using dsh = await startDsh(host, {
      config: { mode: 'gated', trustedAreas: [], harmlessPatterns: [], dangerousPatterns: [], maxCommandChars: 4000, logDecisions: true, trustedHosts: [] },
      settings: String.raw`auto-approval:
  mode: global
  harmlessPatterns: ['^\s*seq\b']
  dangerousPatterns: ['\bforbidden(?!-not)\b']
  maxCommandChars: 60
`,
    })
    const { area } = dsh.scratch
    await save(dsh, { trustedAreas: [area] })
    const touch = name => escalated(bash(`touch ${name}`, { workdir: area }))
    const { rows } = await (await dsh.session({ preset: 'workspace-write' })).turn([touch('fine'), touch('forbidden-not'), touch('FORBIDDEN'), touch('x'.repeat(60))])
    assert.deepEqual(rows.map(row => row.outcome), ['auto', 'auto', 'human', 'human'])
    assert.deepEqual(complaints(dsh), [])
  })

  it('understands the keys that `mode` replaced', async () => {
    await using dsh = await startDsh(host, { settings: { enabled: true, requireTrustedPreset: false, trustedAreas: ['~/area'] } })
    assert.equal(await outcomeOf(dsh, writeIn(dsh.scratch.area), 'workspace-write'), 'auto')
    await save(dsh, { enabled: false })
    assert.equal(await outcomeOf(dsh, writeIn(dsh.scratch.area)), 'human')
  })

  it('names each faulty entry once, and stops approving while a restriction is faulty', async () => {
    await using dsh = await startDsh(host, { settings: { trustedAreas: ['~/area', 'relative/folder'], harmlessPatterns: ['(open'], trustedArea: [] } })
    const { area } = dsh.scratch
    const saidOnce = pattern => assert.equal(complaints(dsh).filter(line => pattern.test(line)).length, 1, dsh.output())
    assert.equal(await outcomeOf(dsh, writeIn(area)), 'auto')

    await save(dsh, { dangerousPatterns: ['[unclosed'] })
    assertOutcome((await (await dsh.session()).turn([writeIn(area), writeIn(area)])).rows, 'human')
    await save(dsh, { dangerousPatterns: [] })
    assert.equal(await outcomeOf(dsh, writeIn(area)), 'auto')

    for (const pattern of [/trustedAreas.*relative\/folder.*absolute/, /harmlessPatterns.*\(open/, /trustedArea\b/, /dangerousPatterns.*\[unclosed/]) saidOnce(pattern)
  })
})
