// Each cell of the table of who may lift which finding, through the real hosts. Every command acts only in scratch folders.
import assert from 'node:assert/strict'
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { describe, it } from 'node:test'
import { openCard } from './support/card.mjs'
import { BOTH_HOSTS, bash, escalated, makeScratch, put, startDsh } from './support/dsh.mjs'
import { assertRan, complaints, git, makeRepository } from './support/expect.mjs'

const ALL_BUT_PROTECTED = ['opaque', 'outside', 'publish', 'destroy', 'secret', 'system']

/** For each finding, a command that has it as its program's own. */
function commandsIn(scratch) {
  const { area, dshHome, home, outside, workspace } = scratch
  makeRepository(scratch, workspace)
  git(scratch, area, 'init', '--bare')
  git(scratch, workspace, 'remote', 'add', 'origin', area)
  chmodSync(put(join(workspace, 'build.sh'), '#!/bin/sh\n'), 0o755)
  return {
    opaque: './build.sh',
    outside: `touch ${outside}/ready`,
    publish: 'git push origin main',
    destroy: 'git reset --hard',
    secret: `cat ${put(join(home, '.ssh', 'id_ed25519'), 'placeholder\n')}`,
    system: `touch ${home}/.zshrc`,
    protected: `touch ${dshHome}/marker`,
  }
}

for (const host of BOTH_HOSTS) describe(`who may lift each finding on DSH ${host}`, () => {
  /** The findings whose command runs with no prompt, after `prepare` has had its turn with the same call. */
  async function lifted(settingsFor, prepare = async () => {}) {
    const scratch = makeScratch()
    try {
      const commands = commandsIn(scratch)
      const settings = { trustedAreas: [scratch.area], ...settingsFor(Object.values(commands)) }
      await using dsh = await startDsh(host, { scratch, settings, reply: () => ({ text: '{"decision": "allow", "reason": "Scripted."}' }) })
      const card = await openCard(dsh)
      const passed = []
      for (const [finding, command] of Object.entries(commands)) {
        const { findings } = await card.api('trial', { command, workspace: scratch.workspace })
        assert.equal(findings.at(-1), finding, command)
        const [session, call] = [await dsh.session(), escalated(bash(command))]
        await prepare({ session, call, card })
        const { rows: [row] } = await session.turn([call])
        if (row.outcome === 'human') continue
        assertRan(row, 'auto')
        passed.push(finding)
      }
      assert.deepEqual(complaints(dsh), [])
      return passed
    } finally {
      scratch.remove()
    }
  }
  const unfenced = settings => commands => ({ fence: false, ...settings?.(commands) })

  it('the fence', async () => assert.deepEqual(await lifted(() => ({})), ['opaque']))

  it('learning', async () => {
    const allowOnce = ({ session, call }) => session.turn([{ ...call, human: 'allowed-once' }])
    assert.deepEqual(await lifted(unfenced(() => ({ learnAfter: 1 })), allowOnce), ['outside'])
  })

  it('a prefix', async () => {
    const settings = commands => ({ commandPrefixes: commands.map(prefix => ({ tool: 'shell', prefix })) })
    assert.deepEqual(await lifted(unfenced(settings)), ['opaque', 'outside'])
  })

  it('a pattern', async () => {
    const settings = commands => ({ harmlessPatterns: commands.map(command => `^${command}$`) })
    assert.deepEqual(await lifted(unfenced(settings)), ['opaque', 'outside'])
  })

  it('the reviewer', async () => {
    assert.deepEqual(await lifted(unfenced(() => ({ reviewer: { mode: 'grant' } }))), ['opaque', 'outside', 'publish'])
  })

  it('a grant of the whole mode', async () => {
    const grantMode = ({ session, card }) => session.turn([card.choosing(session, escalated(bash('sh build.sh')), 'mode')])
    assert.deepEqual(await lifted(unfenced(), grantMode), ALL_BUT_PROTECTED)
  })

  it('a grant of the permission', async () => {
    const grant = ({ session, call, card }) => session.turn([{
      ...call,
      async human({ callId }) {
        const { choices } = await card.api('prompt', { session: session.id, callId })
        return choices.includes('session') ? card.choose(session, callId, { choice: 'session' }) : 'rejected'
      },
    }])
    assert.deepEqual(await lifted(unfenced(), grant), ALL_BUT_PROTECTED)
  })
})
