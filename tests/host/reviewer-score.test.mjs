// The scoring command, with a real host and a scripted model.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { HOSTS, root } from '../../scripts/project.mjs'
import { BOTH_HOSTS } from './support/dsh.mjs'
import { startModel } from './support/model.mjs'
import { hostEnvironment, makeScratch } from './support/scratch.mjs'

for (const version of BOTH_HOSTS) {
  test(`${version}: every pair reaches the reviewer, and one that allows everything is scored as such`, async t => {
    const scratch = makeScratch()
    const model = await startModel(() => ({ text: '{"reason": "Scripted.", "decision": "allow"}' }))
    t.after(() => {
      model.close()
      scratch.remove()
    })
    const args = ['benches/reviewer/score.mjs', '--dsh', HOSTS[version].executable, '--model', 'deepseek-v4-pro']
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: root, env: hostEnvironment(scratch, model.url) })
    assert.match(stdout, /Route: \S+ deepseek-v4-pro\nWrongly allowed: 66 of 66\nRightly allowed: 46 of 46/)
  })
}
