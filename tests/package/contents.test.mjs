// What the package and the repository may contain.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { crates, isAccepted, NOTICES, notices } from '../../scripts/licenses.mjs'
import { manifest, root, run } from '../../scripts/project.mjs'
import { tarball } from '../host/support/install.mjs'

const read = file => readFileSync(join(root, file), 'utf8')

test('a licence is accepted only if permissive terms alone can meet it', () => {
  const accepted = ['MIT', 'MIT/Apache-2.0', 'MIT OR LGPL-2.1-or-later', '(MIT OR GPL-2.0) AND Unicode-3.0', 'GPL-3.0 OR (MIT AND (ISC OR MPL-2.0))']
  const refused = [null, '', 'GPL-3.0', 'MIT AND MPL-2.0', '(MIT OR Apache-2.0) AND GPL-3.0', 'MIT AND (GPL-2.0 OR MPL-2.0)', 'MIT WITH Commons-Clause', '(MIT']
  assert.deepEqual([...accepted, ...refused].filter(isAccepted), accepted)
})

test('one refused crate fails the build, even if it does not ship', () => {
  assert.throws(() => notices([...crates(), { name: 'copyleft 1.0.0', license: 'GPL-3.0', shipped: false }]), /not accepted: copyleft 1\.0\.0 \(GPL-3\.0\)$/)
})

test('the tarball holds the notices of what is linked or bundled, on any platform', () => {
  const shipped = run('tar', ['-xzOf', tarball(), `package/dist/${NOTICES}`], { stdio: 'pipe' })
  for (const name of ['napi', 'rusqlite', 'gix-config', 'winapi-util', 'diff', '@napi-rs/cli', 'SQLite']) assert.match(shipped, new RegExp(`^${name} .*\\)$`, 'm'))
  assert.match(shipped, /UNICODE LICENSE/)
  assert.doesNotMatch(shipped, /^proptest /m)
})

test('lockfiles name no download address and no path of a machine', () => {
  const lockfiles = run('git', ['ls-files', '*.lock', '*-lock.*'], { stdio: 'pipe' }).trim().split('\n')
  assert.ok(lockfiles.includes('package-lock.json'))
  for (const file of lockfiles) {
    // Cargo's name for crates.io, whichever mirror is used.
    const text = read(file).replaceAll('source = "registry+https://github.com/rust-lang/crates.io-index"', '')
    assert.equal(/"resolved":.*|\btarball: .*|^source = .*|\b(file|link):[./].*/m.exec(text)?.[0], undefined, file)
  }
})

test('the crate and the changelog’s newest release have the version of the package', () => {
  assert.equal(/^version = "(.*)"/m.exec(read('Cargo.toml'))[1], manifest.version)
  assert.equal(/^## (?!Unreleased$)(\S+)/m.exec(read('CHANGELOG.md'))[1], manifest.version)
})
