// A profile with things wrong in it, and who may use the API.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { BOTH_HOSTS, put } from '../host/support/dsh.mjs'
import { App, button, launch } from './support/browser.mjs'
import { startWeb } from './support/server.mjs'

const STOCK_PRESETS = {
  'read-only': { sandbox: 'read-only', approval: 'ask' },
  'workspace-write': { sandbox: 'workspace-write', approval: 'ask' },
  'danger-full-access': { sandbox: 'danger-full-access', approval: 'never' },
}

/** Both are admitted by DSH, and only the first by the plugin. They are only ever sent as a header, to loopback. */
const [TRUSTED, UNTRUSTED] = ['trusted.test', 'untrusted.test']

function prepare({ dshHome }) {
  put(join(dshHome, 'profiles/web/cordis.patch.yml'), [{ id: 'permission', config: { presets: STOCK_PRESETS } }])
  put(join(dshHome, 'settings.yaml'), { 'auto-approval': { dangerousPatterns: ['(unclosed'], trustedAreas: ['relative/path'], trustedHosts: [TRUSTED] } })
}

test('the client is under 60 kB gzipped', () => {
  const { length } = gzipSync(readFileSync(new URL('../../dist/client.js', import.meta.url)))
  assert.ok(length < 60_000, `${length} bytes`)
})

for (const version of BOTH_HOSTS) describe(`dsh web ${version}`, () => {
  const hasLogin = version !== 'rc.8'
  let browser, web, app

  before(async () => {
    browser = await launch()
    web = await startWeb(version, { prepare, args: [TRUSTED, UNTRUSTED].flatMap(host => ['--trusted-host', host]) })
    app = await App.open(browser, web)
    await button(app.page, 'Continue').click()
    await app.openSettings()
  })

  after(async () => {
    await browser?.close()
    await web?.stop()
  })

  function send(path, headers, body) {
    return new Promise((resolve, reject) => {
      request(new URL(path, web.host.url), { method: body ? 'POST' : 'GET', headers }, async response => {
        resolve({ status: response.statusCode, headers: response.headers, text: Buffer.concat(await response.toArray()).toString() })
      }).on('error', reject).end(body)
    })
  }

  /** Calls the API as the client would from a page at `host`, logged in where the host has a login. */
  async function call(message, { host = new URL(web.host.url).host, ...headers } = {}) {
    const payload = JSON.stringify(message)
    const common = { host, 'content-type': 'application/json' }
    if (!hasLogin) return send('/auto-approval/request', { ...common, ...headers }, JSON.stringify({ type: 'client-request', rpcId: 'test', method: 'request', payload }))
    const cookie = (await send(web.host.url, { host })).headers['set-cookie'][0].split(';')[0]
    return send('/api/auto-approval', { ...common, cookie, ...headers }, payload)
  }

  test('a faulty restriction stops approving, is shown beside its entry, and can be removed there', async () => {
    await app.settings.getByText('Not approving anything').waitFor()
    await app.field('trustedAreas').getByText('This is a relative path').waitFor()
    await app.inspect('settings-faulty')
    await button(app.settings, 'Remove relative/path').click()
    await app.settings.getByText('No area yet').waitFor()
    await app.settings.getByRole('tab', { name: 'Rules' }).click()
    await button(app.settings, 'Remove (unclosed').click()
    await app.settings.getByText('On, but no session can use it').waitFor()
  })

  test('a missing preset is repaired with a click, or else the page gives the line to add', async () => {
    await app.inspect('settings-no-preset')
    if (version === 'rc.8') return await app.settings.getByText('auto-approval: { sandbox: workspace-write').waitFor()
    await button(app.settings, 'Add it to this profile').click()
    await app.settings.getByText('Active', { exact: true }).waitFor()
    assert.match(readFileSync(join(web.scratch.dshHome, 'profiles/web/cordis.patch.yml'), 'utf8'), /workspace-write"?:[^]*auto-approval"?:[^]*danger-full-access"?:/)
  })

  test('the master switch applies at once', async () => {
    await app.settings.getByRole('tab', { name: 'Basics' }).click()
    await app.settings.getByRole('switch', { name: 'Approve automatically' }).press('Space')
    await app.settings.getByText('DSH asks you as it would without this plugin.').waitFor()
    await app.inspect('settings-off')
  })

  test('a command that calls this host’s own port is protected', async () => {
    const judge = async origin => (await call({ endpoint: 'trial', command: `curl ${origin}/`, workspace: web.scratch.workspace })).text
    assert.match(await judge(new URL(web.host.url).origin), /"protected"/)
    assert.doesNotMatch(await judge('http://127.0.0.1:9'), /"protected"/)
  })

  test('the API answers loopback and trusted hosts, and no other site', async () => {
    const status = async headers => (await call({ endpoint: 'overview' }, headers)).status
    assert.equal(await status(), 200)
    assert.equal(await status({ host: TRUSTED }), hasLogin ? 200 : 403)
    assert.equal(await status({ host: UNTRUSTED }), 403)
    assert.equal(await status({ origin: 'http://other.test' }), 403)
    assert.equal(await status({ 'sec-fetch-site': 'cross-site' }), 403)
    if (hasLogin) assert.equal(await status({ cookie: '' }), 401)
  })

  test('edits of one list that arrive together are all kept', async () => {
    const patterns = ['first', 'second', 'third', 'fourth']
    await Promise.all(patterns.map(value => call({ endpoint: 'edit', key: 'dangerousPatterns', change: { kind: 'add', value } })))
    const { text } = await call({ endpoint: 'overview' })
    assert.deepEqual(patterns.filter(pattern => text.includes(`"typed":"${pattern}"`)), patterns)
  })

  test('an oversized body is refused with the limit', async () => {
    assert.match((await call({ endpoint: 'trial', command: 'x'.repeat(3_000_000), workspace: '' })).text, /larger than 256 KiB/)
  })
})
