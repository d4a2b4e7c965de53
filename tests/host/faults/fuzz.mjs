// Plays generated calls through the built addon, in a process of its own with a cap on its memory. None is run.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { run } from '../../../scripts/project.mjs'
import { makeRepository } from '../support/expect.mjs'
import { makeScratch, put } from '../support/scratch.mjs'
import { callMaker } from './calls.mjs'

const MEMORY_CAP = 768 << 20
const HANG_MS = 60_000

function furnish(scratch) {
  for (const folder of [scratch.workspace, join(scratch.area, 'repo')]) {
    makeRepository(scratch, folder)
    for (const name of ['a.txt', '.env', 'src/main.rs', '区 域/é']) put(join(folder, name), 'text\n')
    symlinkSync('loop', join(folder, 'loop'))
    symlinkSync(scratch.outside, join(folder, 'way-out'))
    run('mkfifo', [join(folder, 'pipe')])
  }
}

/** Gives how many calls had each outcome, the slowest call and the peak memory. A crash, a panic or a hang throws. */
export async function fuzz({ calls, seed }) {
  const scratch = makeScratch()
  try {
    furnish(scratch)
    const progressFile = put(join(scratch.root, 'progress'), '0\n')
    const reached = () => Number.parseInt(readFileSync(progressFile, 'utf8'))
    const describe = number => `call ${number} of seed ${seed}: ${JSON.stringify(callMaker(scratch, seed)(number))}`
    const player = fileURLToPath(new URL('fuzz-player.mjs', import.meta.url))
    const child = spawn('prlimit', [`--data=${MEMORY_CAP}`, process.execPath, player, JSON.stringify({ scratch, seed, calls, progressFile })], { stdio: ['ignore', 'pipe', 'pipe'] })
    let last
    const watchdog = setInterval(() => reached() === last ? child.kill('SIGKILL') : last = reached(), HANG_MS)
    const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]).finally(() => clearInterval(watchdog))
    // A panic on the log's thread ends nothing, but is printed.
    if (code !== 0 || errors) throw new Error(`the addon ${child.killed ? 'hung' : 'failed'} at ${describe(reached())}\n${errors}`)
    const { slowest, ...result } = JSON.parse(output)
    return { ...result, slowestMs: slowest.ms, slowest: describe(slowest.number) }
  } finally {
    scratch.remove()
  }
}
