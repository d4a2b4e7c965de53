// A subagent that works on after the session that started it has been closed.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import { bash, BOTH_HOSTS, put, read, startDsh } from './support/dsh.mjs'
import { writable, writeProbe } from './support/expect.mjs'

for (const host of BOTH_HOSTS) it(`a subagent whose parent is gone keeps the tool rules and loses the first try on DSH ${host}`, async () => {
  const toolRules = [{ match: 'read', action: 'deny' }, { match: 'glob', action: 'review' }]
  await using dsh = await startDsh(host, { settings: { trustedAreas: ['~/area'], toolRules } })
  const { area, workspace } = dsh.scratch
  const calls = [read(put(`${workspace}/a.txt`, 'text\n')), { tool: 'glob', args: { pattern: '*' } }, bash(writeProbe(dsh.scratch, [workspace, area]), { workdir: area })]
  const parent = await dsh.session()
  const child = await dsh.session({ parent })

  async function expectRules(folders) {
    const { rows: [denied, reviewed, probe] } = await child.turn(calls)
    assert.match(denied.text, /The user has denied this tool/)
    assert.match(reviewed.text, /a subagent cannot ask/)
    assert.deepEqual(writable(probe), folders)
  }
  await expectRules(['workspace', 'area'])
  await parent.close()
  await expectRules(['workspace'])
})
