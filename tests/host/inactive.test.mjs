// Whatever is wrong with the plugin, DSH starts, the person is asked, and the log says why once.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, it } from 'node:test'
import { bash, BOTH_HOSTS, escalated, makeScratch, put, startDsh, write } from './support/dsh.mjs'
import { assertOutcome, assertRan, complaints } from './support/expect.mjs'
import { installPlugin } from './support/scratch.mjs'

const config = { mode: 'global', trustedAreas: ['~/area'] }

async function assertAsksAndSaysWhy(dsh, why) {
  const files = ['allowed.txt', 'rejected.txt'].map(name => join(dsh.scratch.area, name))
  const session = await dsh.session({ preset: null })
  const { rows } = await session.turn([{ ...escalated(write(files[0])), human: 'allowed-once' }, escalated(write(files[1]))])
  assertOutcome(rows, 'human')
  assert.deepEqual(files.map(file => existsSync(file)), [true, false])
  assert.equal(complaints(dsh).length, 1, dsh.output())
  assert.match(complaints(dsh)[0], why)
}

/** A scratch home whose installed plugin `damage(dist folder)` has changed. */
function damagedInstall(t, host, damage) {
  const scratch = makeScratch()
  t.after(scratch.remove)
  installPlugin(scratch, host, 'headless')
  damage(join(scratch.dshHome, 'profiles', 'headless', 'node_modules', 'dsh-auto-approval', 'dist'))
  return scratch
}

for (const host of BOTH_HOSTS) describe(`a plugin in trouble on DSH ${host}`, () => {
  it('has no addon', async t => {
    const scratch = damagedInstall(t, host, dist => rmSync(join(dist, readdirSync(dist).find(name => name.endsWith('.node')))))
    await using dsh = await startDsh(host, { scratch, config })
    await assertAsksAndSaysWhy(dsh, /error: Auto Approval is inactive.*addon/)
  })

  // A panic reaches JavaScript as such a throw; src/binding/shared.rs tests that half.
  it('has an addon that throws', async t => {
    const scratch = damagedInstall(t, host, dist => put(join(dist, 'addon.cjs'), `
      const { Core } = require('./${readdirSync(dist).find(name => name.endsWith('.node'))}')
      const fail = () => { throw new Error('broken on purpose') }
      exports.Core = function (...args) {
        const core = new Core(...args)
        const listen = (ctx, describe, settle) => core.listen(ctx, fail, settle)
        const broken = { listen, execute: fail, again: fail, postExecute: fail, systemNote: fail, startTurn: fail }
        return new Proxy({}, { get: (_, name) => broken[name] ?? core[name].bind(core) })
      }`))
    await using dsh = await startDsh(host, { scratch, config })
    await assertAsksAndSaysWhy(dsh, /broken on purpose/)
  })

  it('is on a host that lacks a service', async () => {
    await using dsh = await startDsh(host, { config, patch: [{ id: 'permission', disabled: true }] })
    await assertAsksAndSaysWhy(dsh, /error: Auto Approval is inactive.*permissionPresets/)
  })

  it('has a row whose config is no mapping', async () => {
    await using dsh = await startDsh(host, { config: ['mode: global'] })
    await assertAsksAndSaysWhy(dsh, /auto-approval.*mode: global/)
  })

  // 0.2.1 itself leaves such a section behind when it imports the file.
  if (host !== '0.2.1') it('has a settings section that is no mapping', async () => {
    await using dsh = await startDsh(host, { config, settings: 'auto-approval: off\n' })
    await assertAsksAndSaysWhy(dsh, /error: Auto Approval is inactive.*settings/)
  })

  it('leaves arguments that it cannot read to the person, and goes on working', async () => {
    await using dsh = await startDsh(host, { config })
    const touch = more => escalated(bash('touch made', { workdir: dsh.scratch.area, ...more }))
    const session = await dsh.session()
    const nested = Array.from({ length: 500 }).reduce(inner => [inner], [])
    assertOutcome((await session.turn([touch({ nested })])).rows, 'human')
    assertRan((await session.turn([touch()])).rows, 'auto')
  })
})
