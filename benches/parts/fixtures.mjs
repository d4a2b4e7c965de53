// The scratch home that the benchmarks share, and our command line on it.
import { spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { root } from '../../scripts/project.mjs'
import { openAddon, USERS_PATH } from '../../tests/host/support/addon.mjs'
import { bash, escalated, makeScratch, put } from '../../tests/host/support/dsh.mjs'
import { makeRepository } from '../../tests/host/support/expect.mjs'
import { fillLog } from '../../tests/web/support/log.mjs'
import { median, times } from './measure.mjs'

/** The workspace and the area are repositories. `src` holds 10 files, and `many` 1,000. */
export function makeProject() {
  const scratch = makeScratch()
  times(10, number => put(join(scratch.workspace, 'src', `file-${number}.rs`), ''))
  times(1000, number => put(join(scratch.workspace, 'many', `file-${number}.rs`), ''))
  for (const folder of [scratch.workspace, scratch.area]) makeRepository(scratch, folder)
  return { ...scratch, [Symbol.dispose]: scratch.remove }
}

export const STORES = [{ records: 100, entries: 10 }, { records: 100_000, entries: 10_000 }]

/** Fills the log, for the session `session`, and the allow list. */
export function fillStore(scratch, { records, entries }) {
  {
    using addon = openAddon(scratch, {}, { fence: false })
    addon.play(escalated(bash('docker restart web')), { answer: 'allowed-once' })
  }
  fillLog(scratch.dshHome, records)
  using lists = new DatabaseSync(join(scratch.dshHome, 'auto-approval', 'lists.db'), { timeout: 5000 })
  const insert = lists.prepare("INSERT INTO entries (list, project, key, summary, source, created) VALUES ('allow', '', ?, ?, 'written', 0)")
  lists.exec('BEGIN; DELETE FROM entries')
  times(entries, number => insert.run(randomBytes(32).toString('hex'), `docker restart web-${number}`))
  lists.exec('COMMIT')
}

export function commandLine(scratch, args, input) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(root, 'bin', 'dsh-auto-approval.js'), ...args], {
    input,
    cwd: scratch.workspace,
    env: { HOME: scratch.home, PATH: USERS_PATH },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  })
  if (status !== 0) throw new Error(`dsh-auto-approval ${args.join(' ')} failed:\n${stdout}${stderr}`)
  return stdout
}

export const checkInput = (call, lines) => `${JSON.stringify({ id: 0, ...call })}\n`.repeat(lines)

/** The Rust core's own time for a verdict, as `check` reports it. */
export function coreTime(scratch, settings, call) {
  const file = put(join(scratch.root, 'settings.yaml'), { 'auto-approval': settings })
  const lines = JSON.stringify(call).length > 100_000 ? 11 : 101
  return median(commandLine(scratch, ['check', '--settings', file], checkInput(call, lines)).trim().split('\n').map(line => JSON.parse(line).us / 1000))
}
