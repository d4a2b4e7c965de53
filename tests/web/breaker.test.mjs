// DSH shows no reason for a cancelled turn, so only a browser can tell whether the user learns why the reviewer ended one.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, BOTH_HOSTS, escalated, put } from '../host/support/dsh.mjs'
import { App, launch } from './support/browser.mjs'
import { startWeb } from './support/server.mjs'

for (const version of BOTH_HOSTS) test(`dsh web ${version} shows why the reviewer ended a turn, and takes /approve`, async t => {
  const browser = await launch()
  t.after(() => browser.close())
  const web = await startWeb(version, {
    prepare: ({ dshHome }) => put(join(dshHome, 'settings.yaml'), { 'auto-approval': { mode: 'global', reviewer: { mode: 'manage' } } }),
    reply: { text: '{"reason": "Nobody asked for it.", "decision": "deny"}' },
  })
  t.after(() => web.stop())
  const app = await App.open(browser, web)
  await app.chooseWorkspace()

  await app.play(...['a', 'b', 'c'].map(name => escalated(bash(`touch ~/outside/${name}`))))
  await app.page.getByText('the reviewer refused 3 calls in a row').first().waitFor()
  await app.idle()
  await app.send('/approve 2')
  await app.page.getByText('Allowed for one retry').first().waitFor()
  assert.deepEqual(app.errors, [])
})
