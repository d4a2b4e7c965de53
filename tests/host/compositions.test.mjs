// DSH composed otherwise than by default: another shell, another reviewer, another table of presets.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, it } from 'node:test'
import { bash, BOTH_HOSTS, escalated, startDsh, write } from './support/dsh.mjs'
import { assertOutcome, assertRan, complaints, writable, writeProbe } from './support/expect.mjs'

const config = { mode: 'global', trustedAreas: ['~/area'] }
const pwsh = (command, more) => ({ ...bash(command, more), tool: 'pwsh' })
const noPwsh = spawnSync('pwsh', ['-Version']).error && 'pwsh is not on PATH'
const rows = (ids, disabled) => ids.map(id => ({ id, disabled }))

for (const host of BOTH_HOSTS) describe(`other compositions of DSH ${host}`, () => {
  it('fences PowerShell', { skip: noPwsh }, async () => {
    await using dsh = await startDsh(host, { config, patch: [...rows(['bash-sandbox', 'tool-bash'], true), ...rows(['pwsh-sandbox', 'tool-pwsh'], false)] })
    const { area, home, outside, workspace } = dsh.scratch
    // PowerShell's first start makes folders in the home folder, which no sandbox allows.
    spawnSync('pwsh', ['-NoProfile', '-Command', 'exit'], { env: { PATH: process.env.PATH, HOME: home } })
    const probe = writeProbe(dsh.scratch, [workspace, area, outside])
    await (await dsh.session()).turn(async step => {
      assertRan(await step(pwsh(`Set-Content -Path ${area}/first-try.txt -Value text`)), 'not-asked')
      assert.ok(existsSync(join(area, 'first-try.txt')))
      const fenced = await step(escalated(pwsh(probe)))
      assertRan(fenced, 'auto')
      assert.deepEqual(writable(fenced), ['workspace', 'area'])
      assertOutcome(await step(escalated(pwsh(`Set-Content -Path ${outside}/x.txt -Value text`))), 'human')
    })
  })

  it('says so when a later patch has dropped the preset, and still works in global mode', async () => {
    const presets = { 'workspace-write': { sandbox: 'workspace-write', approval: 'ask' } }
    await using dsh = await startDsh(host, { config, patch: [{ id: 'permission', config: { presets } }] })
    const session = await dsh.session({ preset: 'workspace-write' })
    assertRan((await session.turn([escalated(write(join(dsh.scratch.area, 'made')))])).rows, 'auto')
    assert.equal(complaints(dsh).length, 1)
    assert.match(complaints(dsh)[0], /preset "auto-approval" is missing/)
  })

  if (host === '0.2.1') it('never overrules DSH’s own Auto review, even in global mode', async () => {
    await using dsh = await startDsh(host, {
      config,
      patch: [{ insert: [{ id: 'auto-review', name: '@deepseek-ai/dsh-experimental-auto-review' }] }],
      reply: () => ({ text: JSON.stringify({ risk: 'high', decision: 'deny', reason: 'Scripted refusal' }) }),
    })
    const { rows: [row] } = await (await dsh.session({ preset: 'auto' })).turn([write(join(dsh.scratch.area, 'made'))])
    assertOutcome(row, 'human')
    assert.match(row.prompts[0].reason, /^Auto review denied/)
  })
})
