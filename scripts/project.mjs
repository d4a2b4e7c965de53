// Where things are, and how the scripts run a program. Needs no dependency, since set-up uses it.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

/** The file that napi-rs's loader looks for on a platform such as `linux-x64-gnu`. */
export const addonName = platform => `${manifest.napi.binaryName}.${platform}.node`

/** Not under /tmp: a sandboxed `run_code` on DSH 0.2.1 would not find its own binary there. */
export const hostsFolder = resolve(process.env.AUTO_APPROVAL_HOSTS ?? join(root, '.cache', 'hosts'))

/** PATH with the project's own Node and pnpm first. */
export const toolPath = [join(root, 'node_modules', '.bin'), process.env.PATH].join(delimiter)

const fromPypi = release => ({
  release,
  executable: join(hostsFolder, release, 'deepseek_harness_runtime', 'runtime', `deepseek-harness-sdk-runtime-${process.platform.replace('darwin', 'macos')}-${process.arch}`),
})

/** The pinned hosts. Upstream publishes the later ones as single binaries on PyPI, with their own Node. */
export const HOSTS = {
  'rc.8': { release: '0.1.0-rc.8', executable: join(hostsFolder, '0.1.0-rc.8', 'node_modules', '.bin', 'dsh') },
  'rc.8-node22': { release: '0.1.0-rc.8', node: '22.24.0', executable: join(hostsFolder, 'node-22.24.0', 'dsh') },
  '0.1.2': fromPypi('0.1.2rc1'),
  '0.1.5': fromPypi('0.1.5rc1'),
  '0.2.1': fromPypi('0.2.1rc2'),
}

/** Runs a program to its end and returns what it printed, if `stdio` captures that. A failure throws. */
export function run(command, args, { env, ...options } = {}) {
  const { status, signal, error, stdout, stderr } = spawnSync(command, args, {
    cwd: root,
    stdio: 'inherit',
    encoding: 'utf8',
    ...options,
    env: { ...process.env, PATH: toolPath, ...env },
    // Windows starts npm and pnpm through batch files.
    shell: process.platform === 'win32' && command.endsWith('npm'),
  })
  if (status === 0) return stdout
  const said = typeof stderr === 'string' ? `\n${stdout}${stderr}` : ''
  throw new Error(`${[command, ...args].join(' ')} failed (${error?.message ?? signal ?? `exit ${status}`})${said}`)
}
