import type { Text } from '../types.js'
import type { Context, LogLevel } from './dsh.ts'

export type Log = (level: LogLevel, message: string) => void

/** Runs `action`. If it throws, that is logged and the result is `undefined`, which every caller takes as "leave it to DSH". */
export type Attempt = <Result>(action: () => Result) => Result | undefined

/** Ends all approving until the plugin is loaded again, and logs why. */
export type Stop = (reason: Text) => void

const REMEMBERED_COMPLAINTS = 100

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error)).toWellFormed()

/** Stock DSH shows its log nowhere, so warnings and errors also go to the terminal. Each is said once. */
export function createLog(ctx: Context): Log {
  const logger = ctx.logger('auto-approval')
  const said = new Set<string>()
  return (level, message) => {
    if (level === 'error' || level === 'warn') {
      if (said.has(message)) return
      if (said.size === REMEMBERED_COMPLAINTS) said.clear()
      said.add(message)
      process.stderr.write(`[auto-approval] ${level}: ${message}\n`)
    }
    logger[level]('%s', message)
  }
}

export function createAttempt(log: Log): Attempt {
  return action => {
    try {
      return action()
    } catch (error) {
      log('warn', `a call was left to DSH's own approval: ${messageOf(error)}`)
      return undefined
    }
  }
}
