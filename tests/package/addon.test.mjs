// The built addon on this platform's real disk. It needs only Node, so the workflow runs it on every platform.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { root } from '../../scripts/project.mjs'

const WINDOWS = process.platform === 'win32'

test('the addon loads, and tells a trusted area from what lies outside it', context => {
  // Not in the temp folder, where every write is allowed.
  mkdirSync(join(root, '.cache'), { recursive: true })
  const home = realpathSync.native(mkdtempSync(WINDOWS ? join(root, '.cache', 'home-') : '/var/tmp/auto-approval-'))
  context.after(() => rmSync(home, { recursive: true }))
  const [dshHome, workspace, area, outside] = ['.dsh', 'workspace', 'area', 'outside'].map(name => join(home, name))
  for (const folder of [dshHome, workspace, area, outside]) mkdirSync(folder)
  symlinkSync(outside, join(area, 'way-out'), 'junction')
  writeFileSync(join(dshHome, 'settings.yaml'), JSON.stringify({ 'auto-approval': { trustedAreas: [area] } }))

  const write = (...path) => ({ tool: 'write', args: { file_path: join(...path), content: '' } })
  const shell = command => ({ tool: WINDOWS ? 'pwsh' : 'bash', args: { command } })
  const rows = [
    ['allow', write(area, 'a')],
    ['ask outside', write(outside, 'a')],
    ['ask outside', write(area, 'way-out', 'a')],
    ['ask protected', write(dshHome, 'settings.yaml')],
    ['allow', shell(`echo a > '${join(area, 'a')}'`)],
    ['ask outside', shell(`echo a > '${join(area, 'way-out', 'a')}'`)],
  ]
  const output = execFileSync(process.execPath, [join(root, 'bin', 'dsh-auto-approval.js'), 'check', '--workspace', workspace], {
    input: rows.map(([, call], id) => `${JSON.stringify({ id, ...call })}\n`).join(''),
    env: { ...process.env, HOME: home, USERPROFILE: home, DSH_HOME: dshHome },
    encoding: 'utf8',
  })
  const answers = output.trim().split('\n').map(line => JSON.parse(line)).map(({ verdict, findings }) => [verdict, ...findings.slice(-1)].join(' '))
  assert.deepEqual(answers, rows.map(([wanted]) => wanted))
})
