// A release as the workflow packs it. Only this machine's addon is real; the other platforms' are placeholders.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { basename, join } from 'node:path'
import { after, before, test } from 'node:test'
import { promisify } from 'node:util'
import { parseTriple } from '@napi-rs/cli'
import { NOTICES } from '../../scripts/licenses.mjs'
import { addonName, HOSTS, manifest, root, run } from '../../scripts/project.mjs'
import { makeScratch, put } from '../host/support/dsh.mjs'
import { hostEnvironment } from '../host/support/scratch.mjs'
import { assertMainJob, installedFolder } from './support/user.mjs'

const PLATFORMS = manifest.napi.targets.map(target => parseTriple(target).platformArchABI)
const HERE = parseTriple(run('rustc', ['--print', 'host-tuple'], { stdio: 'pipe' }).trim()).platformArchABI
const scratch = makeScratch()
const [addons, out] = ['addons', 'release'].map(name => join(scratch.root, name))

const pack = () => run('node', ['scripts/pack-release.mjs', addons, out], { stdio: 'pipe' })
const tarballsIn = (...path) => readdirSync(join(out, ...path)).filter(name => name.endsWith('.tgz')).map(name => join(out, ...path, name))
const namesIn = tarball => run('tar', ['-tzf', tarball], { stdio: 'pipe' }).trim().split('\n').map(path => basename(path))
const manifestIn = tarball => JSON.parse(run('tar', ['-xzOf', tarball, 'package/package.json'], { stdio: 'pipe' }))

/** An npm registry on loopback that holds `tarballs`. */
async function startRegistry(tarballs) {
  const routes = new Map()
  const server = createServer(({ url }, response) => response.writeHead(routes.has(url) ? 200 : 404).end(routes.get(url))).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  for (const file of tarballs) {
    const [fields, bytes, path] = [manifestIn(file), readFileSync(file), `/-/${basename(file)}`]
    const dist = { tarball: url + path, integrity: `sha512-${createHash('sha512').update(bytes).digest('base64')}` }
    routes.set(path, bytes)
    routes.set(`/${fields.name}`, JSON.stringify({ name: fields.name, 'dist-tags': { latest: fields.version }, versions: { [fields.version]: { ...fields, dist } } }))
  }
  return { url, [Symbol.dispose]: () => server.close().closeAllConnections() }
}

before(() => {
  for (const platform of PLATFORMS) if (platform !== HERE) put(join(addons, addonName(platform)), 'placeholder')
  assert.throws(pack, new RegExp(`lacks ${addonName(HERE)}`))
  copyFileSync(join(root, 'dist', addonName(HERE)), join(addons, addonName(HERE)))
  pack()
})
after(scratch.remove)

test('every package carries the licences and no script, and only the addons that it should', () => {
  const expected = [
    [tarballsIn()[0], PLATFORMS],
    [tarballsIn('npm')[0], []],
    ...PLATFORMS.map(platform => [join(out, 'npm', 'platforms', `${manifest.name}-${platform}-${manifest.version}.tgz`), [platform]]),
  ]
  for (const [tarball, platforms] of expected) {
    const names = namesIn(tarball)
    assert.deepEqual(names.filter(name => name.endsWith('.node')).sort(), platforms.map(addonName).sort())
    assert.ok(names.includes('LICENSE') && names.includes(NOTICES), tarball)
    assert.equal(manifestIn(tarball).scripts, undefined)
  }
})

test('from a registry, the plugin brings only the package of this platform and does the main job', async () => {
  using registry = await startRegistry([...tarballsIn('npm'), ...tarballsIn('npm', 'platforms')])
  const add = ['plugin', '--profile', 'headless', 'add', manifest.name, `--registry=${registry.url}`]
  await promisify(execFile)(HOSTS['0.2.1'].executable, add, { cwd: scratch.home, env: hostEnvironment(scratch) })
  assert.deepEqual(PLATFORMS.filter(platform => existsSync(join(installedFolder(scratch), `${manifest.name}-${platform}`))), [HERE])
  await assertMainJob(scratch, '0.2.1')
})
