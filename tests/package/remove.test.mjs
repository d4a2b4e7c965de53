// The README's Remove section, for a user who had made Auto Approval the default.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { BOTH_HOSTS, escalated, makeScratch, startDsh, write } from '../host/support/dsh.mjs'
import { assertOutcome, assertRan } from '../host/support/expect.mjs'
import { tarball } from '../host/support/install.mjs'
import { installedFolder, readmeCommands, terminal } from './support/user.mjs'

const saveDefault = ({ ctx }, defaultPreset) => ctx.get('settings').update('permission', { defaultPreset })
const presets = ({ ctx }) => ({ names: ctx.get('permissionPresets').names, defaultPreset: ctx.get('permissionPresets').defaultPreset })
const presetOf = async session => /current preset (\S+)/.exec((await session.command('/permission')).text)[1]

for (const host of BOTH_HOSTS) test(`after removal from DSH ${host}, sessions open and the presets are the stock ones`, async context => {
  const scratch = makeScratch()
  context.after(scratch.remove)
  const type = terminal(scratch, host)
  const writeInArea = name => [escalated(write(join(scratch.area, name)))]
  type(`dsh plugin --profile headless add '${tarball()}'`)

  let id
  {
    await using dsh = await startDsh(host, { scratch, settings: { trustedAreas: ['~/area'] } })
    await dsh.evaluate(saveDefault, 'auto-approval')
    const session = await dsh.session({ preset: null })
    assert.equal(await presetOf(session), 'auto-approval')
    assertRan((await session.turn(writeInArea('before'))).rows, 'auto')
    await session.close()
    id = session.id
  }

  for (const commands of readmeCommands('Remove')) type(commands)
  assert.equal(existsSync(join(installedFolder(scratch), 'dsh-auto-approval')), false)

  await using dsh = await startDsh(host, { scratch, plugin: false })
  assert.deepEqual(await dsh.evaluate(presets), { names: ['read-only', 'workspace-write', 'danger-full-access'], defaultPreset: 'workspace-write' })
  const old = await dsh.session({ resume: id, preset: null })
  assert.ok((await old.events()).some(({ type }) => type === 'approval/decided'))
  assert.equal(await presetOf(old), 'workspace-write')
  assertOutcome((await old.turn(writeInArea('after'))).rows, 'human')

  // A default that names a missing preset takes this setting away.
  await dsh.evaluate(saveDefault, 'read-only')
  assert.equal(await presetOf(await dsh.session({ preset: null })), 'read-only')
})
