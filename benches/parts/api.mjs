// The endpoints of a real `dsh web`, over HTTP on loopback.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { startWeb } from '../../tests/web/support/server.mjs'
import { fillStore, makeProject, STORES } from './fixtures.mjs'
import { duration, medianTime, printTable, times } from './measure.mjs'

const version = process.argv[2]
const scratch = makeProject()
const web = await startWeb(version, { scratch })
try {
  const { url } = web.host
  const cookie = (await fetch(url, { redirect: 'manual' })).headers.getSetCookie()[0]?.split(';')[0]
  const headers = { 'content-type': 'application/json', origin: new URL(url).origin, ...cookie && { cookie } }
  const post = async (path, body) => (await fetch(new URL(path, url), { method: 'POST', headers, body })).json()

  async function api(endpoint, fields) {
    const payload = JSON.stringify({ endpoint, ...fields })
    // rc.8 has no login, and gives plugins an RPC channel in place of a route.
    const response = cookie
      ? await post('/api/auto-approval', payload)
      : (await post('/auto-approval/request', JSON.stringify({ type: 'client-request', rpcId: 'bench', method: 'request', payload }))).result.value
    assert.equal(response.endpoint, endpoint, JSON.stringify(response))
    return response.value
  }

  const rows = new Map()
  for (const [store, size, folder] of [[STORES[0], 1, 'src'], [STORES[1], 100, 'many']]) {
    fillStore(scratch, store)
    await api('edit', { key: 'trustedAreas', change: { kind: 'set', value: times(size, number => `${scratch.area}-${number}`) } })
    const { rows: [newest] } = await api('log', { query: { limit: 1 } })
    let edits = 0
    const ENDPOINTS = {
      '`grants`, which does next to nothing': () => api('grants', { session: 'session' }),
      '`overview`': () => api('overview'),
      '`edit`, with DSH saving the settings': () => api('edit', { key: 'learnAfter', change: { kind: 'set', value: 4 + edits++ % 2 } }),
      '`folders` (10 and 1,000 names)': () => api('folders', { path: `${join(scratch.workspace, folder)}/` }),
      '`trial` (1 and 100 commands)': () => api('trial', { command: times(size, number => `touch ../outside/${number}`).join('; '), workspace: scratch.workspace }),
      '`log`, a page of 100': () => api('log', { query: { session: 'session' } }),
      '`counts`': () => api('counts', { session: 'session' }),
      '`list`, with a search': () => api('list', { list: 'allow', search: 'web-1' }),
      '`remember` and then `forget`': async () => api('forget', { id: (await api('remember', { id: newest.record.id, key: newest.record.permission.key, list: 'deny', everywhere: false })).id }),
    }
    for (const [name, action] of Object.entries(ENDPOINTS)) rows.set(name, [...rows.get(name) ?? [name], duration(await medianTime(action))])
  }
  printTable('Medians. Small: 1 area, 10 list entries and 100 records. Large: 100, 10,000 and 100,000.', ['endpoint', 'small', 'large'], [...rows.values()])
} finally {
  await web.stop()
}
