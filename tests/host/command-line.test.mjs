// The installed `bin`, as a user starts it. tests/core/cli.rs covers what each command does.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, escalated, makeScratch, startDsh } from './support/dsh.mjs'
import { hostEnvironment } from './support/scratch.mjs'

test('the installed command reads what a real DSH set, decided and logged', async context => {
  const scratch = makeScratch()
  context.after(scratch.remove)
  {
    await using dsh = await startDsh('rc.8', { scratch, settings: { trustedAreas: ['~/area'] } })
    await (await dsh.session()).turn([escalated(bash('sh -c "$(echo true)"'))])
  }
  const modules = join(scratch.dshHome, 'profiles', 'headless', 'node_modules')
  const run = (line, input) => spawnSync('sh', ['-c', line], {
    input,
    encoding: 'utf8',
    cwd: scratch.workspace,
    env: { ...hostEnvironment(scratch), BIN: join(modules, '.bin', 'dsh-auto-approval') },
  })

  const doctor = run('"$BIN" doctor')
  assert.equal(doctor.status, 0, doctor.stdout + doctor.stderr)
  assert.match(doctor.stdout, /in DSH at .*: the fence passed its self-test/)
  assert.ok(doctor.stdout.includes(`trusted area ${scratch.area}`))
  assert.match(run('"$BIN" log').stdout, /fenced .* bash {2}sh -c/)
  assert.match(run('"$BIN" explain -- touch ../area/a').stdout, /^allow, fenced/m)

  const calls = `${JSON.stringify({ id: 1, ...bash('touch ../outside/a') })}\n`.repeat(5000)
  assert.equal(run('"$BIN" check', calls).stdout.match(/"verdict":"ask"/g).length, 5000)
  assert.equal(run('"$BIN" check | head -1', calls).stderr, '')
  assert.equal(run('"$BIN" chek').status, 2)

  const dist = join(modules, 'dsh-auto-approval', 'dist')
  for (const name of readdirSync(dist)) if (name.endsWith('.node')) rmSync(join(dist, name))
  const broken = run('"$BIN" doctor')
  assert.deepEqual([broken.status, /the addon does not load/.test(broken.stderr)], [1, true])
})
