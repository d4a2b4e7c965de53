/** Hands our settings to the core as they were typed, now and on every change. The core does all the checking. */
import type { Core } from '../index.js'
import { type Context, required } from './dsh.ts'
import { messageOf, type Stop } from './log.ts'

export const SECTION = 'auto-approval'

export interface Settings {
  /** The section as typed. */
  raw(): unknown
  /** Stores top-level keys in DSH's settings. `null` puts a key back to its default. Gives what undoes the change. */
  save(changes: Record<string, unknown>): Promise<() => Promise<void>>
}

/** The row's config. From 0.2.1 it is the settings store too, and DSH writes a change into this reference. */
export interface LiveConfig {
  get(): unknown
}

function liveConfig(initial: unknown): LiveConfig {
  let current = initial
  return { get: () => current, [Symbol.for('cosmokit.volatile.write')]: (value: unknown) => { current = value } }
}

/**
 * A schema that accepts anything, in the forms that the hosts look for. A strict one would stop rc.8 from starting
 * on a typing mistake, and make the later hosts drop the whole section without a word.
 */
export const Config = Object.assign((section: unknown) => section, {
  type: 'any',
  meta: { volatile: true },
  toJSON: () => ({ type: 'any', meta: {} }),
  // For any other vendor, 0.2.1 restarts the plugin on each change, which would end the sessions' grants.
  '~standard': { version: 1, vendor: 'schemastery', validate: (config: unknown) => ({ value: liveConfig(config ?? {}) }) },
})

export function followSettings(ctx: Context, config: LiveConfig, core: Core, stop: Stop): Settings {
  const unreadable = (error: unknown): void => stop({
    en: `its settings could not be read: ${messageOf(error)}. Correct them and restart DSH`,
    zh: `无法读取设置：${messageOf(error)}。请修正后重启 DSH`,
  })
  let source = config
  function configure(): void {
    try {
      core.configure(source.get())
    } catch (error) {
      // Going on with the old settings would ignore whatever the new ones forbid.
      unreadable(error)
    }
  }

  configure()
  ctx.on('loader/volatile-update', configure)
  ctx.inject(['settings'], ({ settings }) => {
    try {
      const stored = settings.register?.(SECTION, Config, { base: config.get() })
      if (!stored) return
      source = stored
      stored.watch(configure)
      configure()
    } catch (error) {
      unreadable(error)
    }
  })

  async function store(changes: [string, unknown][]): Promise<void> {
    const edits = changes.map(([key, value]) => value === null ? { op: 'unset' as const, path: [key] } : { op: 'set' as const, path: [key], value })
    await required(ctx, 'settings').mutate(SECTION, edits)
    configure()
  }

  return {
    raw: () => source.get(),
    async save(changes) {
      const before = new Map(Object.entries(source.get() ?? {}))
      await store(Object.entries(changes))
      return () => store(Object.keys(changes).map(key => [key, before.get(key) ?? null]))
    },
  }
}
