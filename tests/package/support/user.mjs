// A user's terminal, in which the README's commands are run as they are written.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { HOSTS, root, run, toolPath } from '../../../scripts/project.mjs'
import { bash, escalated, startDsh, write } from '../../host/support/dsh.mjs'
import { assertOutcome, assertRan, complaints, writable, writeProbe } from '../../host/support/expect.mjs'

/** The shell blocks under a heading of the README. The test harness drives the headless profile, so that takes the place of `web`. */
export function readmeCommands(heading) {
  const section = readFileSync(join(root, 'README.md'), 'utf8').split(/^## /m).find(text => text.startsWith(`${heading}\n`))
  return [...section.matchAll(/```sh\n([^]*?)```/g)].map(([, commands]) => commands.replaceAll(/\bweb\b/g, 'headless'))
}

const npmSetting = name => run('npm', ['config', 'get', name], { stdio: 'pipe' }).trim()

/** Gives a function that runs shell text in the scratch home, where `dsh` is `host`. Only the package caches are the developer's. */
export function terminal(scratch, host, { cwd = scratch.home, env } = {}) {
  const bin = join(scratch.root, `bin-${host}`)
  mkdirSync(bin, { recursive: true })
  writeFileSync(join(bin, 'dsh'), `#!/bin/sh\nexec '${HOSTS[host].executable}' "$@"\n`, { mode: 0o755 })
  const variables = {
    // What `npm test` exports describes this checkout, and would mislead an npm that runs in another.
    ...Object.fromEntries(Object.keys(process.env).filter(name => /^npm_(package|lifecycle|config_(local_|global_)?prefix)/.test(name)).map(name => [name, undefined])),
    PATH: [bin, toolPath].join(delimiter),
    HOME: scratch.home,
    DSH_HOME: scratch.dshHome,
    DSH_TELEMETRY_DISABLED: '1',
    CARGO_HOME: process.env.CARGO_HOME ?? join(homedir(), '.cargo'),
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
    npm_config_userconfig: npmSetting('userconfig'),
    npm_config_cache: npmSetting('cache'),
    npm_config_store_dir: join(scratch.root, 'pnpm-store'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    ...env,
  }
  return commands => run('sh', ['-ec', `exec 2>&1\n${commands}`], { cwd, env: variables, stdio: 'pipe' })
}

export const installedFolder = scratch => join(scratch.dshHome, 'profiles', 'headless', 'node_modules')

/** Boots the scratch home as it is: work in a trusted area passes, fenced, and a write elsewhere asks. */
export async function assertMainJob(scratch, host) {
  const { workspace, area, outside } = scratch
  assert.ok(existsSync(join(installedFolder(scratch), 'dsh-auto-approval')))
  await using dsh = await startDsh(host, { scratch, settings: { trustedAreas: [area] } })
  const { rows: [inside, script, beyond] } = await (await dsh.session()).turn([
    escalated(write(join(area, 'made.txt'), 'made\n')),
    escalated(bash(writeProbe(scratch, [workspace, area, outside]))),
    escalated(write(join(outside, 'made.txt'))),
  ])
  assertRan([inside, script], 'auto')
  assert.equal(readFileSync(join(area, 'made.txt'), 'utf8'), 'made\n')
  assert.deepEqual(writable(script), ['workspace', 'area'])
  assertOutcome(beyond, 'human')
  assert.deepEqual(complaints(dsh), [])
}
