// The kinds of Linux machine that the fence is tried on: a sandbox runner and a user.
import { chmodSync, cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { run, toolPath } from '../../../scripts/project.mjs'
import { BOTH_HOSTS, put } from './dsh.mjs'

export const NOBODY = { uid: 65534, gid: 65534 }

const isRoot = process.getuid?.() === 0

/** Without bubblewrap, DSH 0.2.1's single binary has no sandbox. */
const SANDBOXES = [['rc.8', 'bubblewrap'], ['0.2.1', 'bubblewrap'], ['rc.8', 'Landlock']]

/** Each host and runner once. As root, the users alternate, and ALL_USERS=1 tries both with each. */
export const MACHINES = SANDBOXES
  .flatMap(([host, runner], index) => {
    const users = !isRoot ? [undefined] : process.env.ALL_USERS ? [undefined, NOBODY] : [index % 2 ? NOBODY : undefined]
    return users.map(user => ({ host, runner, user, name: `DSH ${host} with ${runner} as ${isRoot && !user ? 'root' : 'an ordinary user'}` }))
  })
  .filter(({ host }) => process.platform === 'linux' && BOTH_HOSTS.includes(host))

let toolchainCopy

/** Cargo itself: rustup's proxy would look in the scratch home, and root's home is closed to other users. */
function rustToolchain(user) {
  const sysroot = run('rustc', ['--print', 'sysroot'], { stdio: 'pipe' }).trim()
  if (!user || !existsSync(join(sysroot, 'bin', 'cargo')) || sysroot.startsWith('/usr')) return sysroot
  if (!toolchainCopy) {
    toolchainCopy = mkdtempSync('/var/tmp/auto-approval-rust-')
    chmodSync(toolchainCopy, 0o755)
    process.once('exit', () => rmSync(toolchainCopy, { recursive: true }))
    for (const folder of ['bin', 'lib']) cpSync(join(sysroot, folder), join(toolchainCopy, folder), { recursive: true })
  }
  return toolchainCopy
}

/** The PATH of such a machine. DSH falls back to Landlock where bubblewrap does not work. */
export function searchPath(scratch, { runner, user }, { rust = false } = {}) {
  const folders = [...rust ? [join(rustToolchain(user), 'bin')] : [], toolPath]
  if (runner === 'Landlock') {
    chmodSync(put(join(scratch.root, 'no-bubblewrap', 'bwrap'), '#!/bin/sh\nexit 1\n'), 0o755)
    folders.unshift(join(scratch.root, 'no-bubblewrap'))
  }
  return folders.join(delimiter)
}
