import type { Core } from '../index.js'
import type { Answer } from '../types.js'
import type { LiveCalls } from './calls.ts'
import type { Context } from './dsh.ts'
import type { Attempt, Log } from './log.ts'
import type { Sessions } from './sessions.ts'
import type { Settings } from './settings.ts'

/** What the parts of the adapter share. There is one for each time that DSH applies the plugin. */
export interface Plugin {
  readonly ctx: Context
  readonly core: Core
  readonly log: Log
  readonly attempt: Attempt
  readonly calls: LiveCalls
  /** By the key of a call that waits for the person, what ends its question with an answer from our card. */
  readonly questions: Map<number, (answer: Answer) => void>
  readonly sessions: Sessions
  readonly settings: Settings
  /** Starts the fence's self-test unless it has run, and resolves once the core knows the outcome. Never rejects. */
  fenceTested(): Promise<void>
}
