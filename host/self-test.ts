/** Runs the fence's self-test under DSH's own sandbox. The core prepares it and judges it. */
import { execFile } from 'node:child_process'
import type { Core } from '../index.js'
import { type Context, required } from './dsh.ts'
import { type Attempt, messageOf } from './log.ts'

const TIME_LIMIT_MS = 10_000

/** Gives the program's error output, or why it did not start. */
const errorsOf = ([program = '', ...args]: string[]): Promise<string> =>
  new Promise(resolve => execFile(program, args, { timeout: TIME_LIMIT_MS, killSignal: 'SIGKILL' }, (error, _stdout, stderr) => resolve(stderr || (error?.message ?? ''))))

async function runSelfTest(ctx: Context, core: Core, attempt: Attempt): Promise<void> {
  try {
    const test = core.prepareSelfTest()
    if (!test) return
    const confined = await required(ctx, 'sandbox').confine(test.command, { mode: 'workspace-write', workspaceRoot: test.workspace })
    const widened = core.widenSelfTest(confined.argv)
    if (widened) core.judgeSelfTest(await errorsOf(widened))
  } catch (error) {
    attempt(() => core.haveNoRunner(messageOf(error)))
  }
}

/** Nothing runs until the returned function is called, so DSH starts no slower. A restarted sandbox is tested anew. */
export function selfTestOnDemand(ctx: Context, core: Core, attempt: Attempt): () => Promise<void> {
  let latest = Promise.resolve()
  let stale = true
  ctx.inject(['sandbox'], () => { stale = true })
  return () => {
    if (stale) latest = latest.then(() => runSelfTest(ctx, core, attempt))
    stale = false
    return latest
  }
}
