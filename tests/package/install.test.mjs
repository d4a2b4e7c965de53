// The README's Install section, run in a fresh clone that has neither node_modules nor a build.
import assert from 'node:assert/strict'
import { cpSync, existsSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { after, before, test } from 'node:test'
import { root, run } from '../../scripts/project.mjs'
import { makeScratch, put } from '../host/support/dsh.mjs'
import { git } from '../host/support/expect.mjs'
import { assertMainJob, installedFolder, readmeCommands, terminal } from './support/user.mjs'

const [removeOld, addTarball, addFromGit] = readmeCommands('Install')
const builder = makeScratch()
const clone = join(builder.home, 'clone')
const target = join(builder.root, 'target')

before(() => {
  // The working tree, so that what is not committed yet is tested too.
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { stdio: 'pipe' }).split('\0')
  for (const file of files.filter(name => name && existsSync(join(root, name)))) cpSync(join(root, file), join(clone, file))
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Clone']]) git(builder, clone, ...args)

  // To save minutes, both installs start from the checkout's compiled dependencies, and do not optimise our own crate.
  const compiled = resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', 'release')
  if (existsSync(compiled)) run('cp', ['-Rp', compiled, join(put(join(target, '.keep'), ''), '..')])
  put(join(builder.root, '.cargo', 'config.toml'), '[profile.release.package.dsh-auto-approval]\nopt-level = 0\n')
})
after(builder.remove)

function newUser(context, host) {
  const scratch = makeScratch()
  context.after(scratch.remove)
  // pnpm builds in its store, which must lie under that cargo configuration.
  const env = { CARGO_TARGET_DIR: target, npm_config_store_dir: join(builder.root, 'pnpm-store') }
  return { scratch, type: terminal(scratch, host, { cwd: clone, env }) }
}

const buildsIn = output => output.match(/Finished `release` profile/g)?.length

/** A stand-in with the old plugin's name and row id. */
function oldPlugin(scratch) {
  const folder = join(scratch.home, 'old')
  put(join(folder, 'package.json'), { name: 'dsh-auto-approval-plugin', version: '2.1.0', dsh: { bundle: { patch: './patch.yml' } } })
  put(join(folder, 'patch.yml'), [{ insert: [{ id: 'auto-approval', name: 'dsh-auto-approval-plugin' }] }])
  put(join(folder, 'index.js'), 'exports.apply = () => {}\n')
  return folder
}

test('a git URL is built once, and the plugin does the main job', async context => {
  const { scratch, type } = newUser(context, '0.2.1')
  const output = type(`export npm_config_reporter=append-only\n${addFromGit}`)
  assert.equal(buildsIn(output), 1, output)
  assert.deepEqual(readdirSync(join(installedFolder(scratch), 'dsh-auto-approval')).filter(name => /^(src|target|node_modules)$/.test(name)), [])
  await assertMainJob(scratch, '0.2.1')
})

test('the tarball is built once and takes the place of the old plugin, on Node 22', async context => {
  const { scratch, type } = newUser(context, 'rc.8-node22')
  type(`dsh plugin --profile headless add 'file:${oldPlugin(scratch)}'`)
  assert.match(type('dsh plugin --profile headless exec node --version'), /^v22\./m)
  type(removeOld)
  const output = type(addTarball)
  assert.equal(buildsIn(output), 1, output)
  await assertMainJob(scratch, 'rc.8-node22')
})
