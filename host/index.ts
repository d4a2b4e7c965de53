/**
 * The plugin's entry point. It injects no service and throws nothing, because either could stop DSH from starting.
 * Whatever goes wrong, DSH is left to ask the person as it would without us, and the log says why.
 */
import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import type * as Addon from '../index.js'
import type { Text } from '../types.js'
import { serveApi } from './api.ts'
import { answerRequests } from './approval.ts'
import { LiveCalls } from './calls.ts'
import { followConversation } from './conversation.ts'
import { type Context, required } from './dsh.ts'
import { createAttempt, createLog, type Log, messageOf, type Stop } from './log.ts'
import type { Plugin } from './plugin.ts'
import { offerApprove } from './review.ts'
import { selfTestOnDemand } from './self-test.ts'
import { Sessions } from './sessions.ts'
import { followSettings, type LiveConfig, SECTION } from './settings.ts'
import { followTools } from './tools.ts'

export { Config } from './settings.ts'
export const name: string = SECTION

const NEEDED_SERVICES = ['approval', 'permissionPresets', 'sandboxPolicy', 'tools'] as const

function loadAddon(): typeof Addon {
  try {
    return createRequire(import.meta.url)('./addon.cjs')
  } catch (error) {
    throw new Error(`its addon for ${process.platform}-${process.arch} did not load. Run "dsh-auto-approval doctor"`, { cause: error })
  }
}

/** This package, and DSH: its single binary with the ripgrep beside it, or Node with the `node_modules` that DSH started from. */
function installation(): string[] {
  const always = [fileURLToPath(new URL('..', import.meta.url)), process.execPath]
  if ('pkg' in process) return [...always, `${process.execPath}-rg`]
  const [, script = ''] = process.argv
  const real = existsSync(script) ? realpathSync(script) : script
  return [...always, /^.*?[\\/]node_modules(?=[\\/])/.exec(real)?.[0] ?? real]
}

/** Services arrive in any order, so the host can only be judged once it has finished loading. */
async function checkHost({ ctx, log }: Plugin, stop: Stop): Promise<void> {
  await ctx.get('loader')?.await()
  const missing = NEEDED_SERVICES.filter(service => !ctx.get(service))
  if (missing.length > 0) {
    stop({ en: `this DSH lacks the services ${missing.join(', ')}`, zh: `此 DSH 缺少服务 ${missing.join('、')}` })
  } else if (!ctx.get('permissionPresets')?.names.includes(SECTION)) {
    log('warn', 'the preset "auto-approval" is missing, because a later patch of the row "permission" replaced the table of presets. Add it to that table.')
  }
}

function start(ctx: Context, config: LiveConfig, log: Log): void {
  const { Core } = loadAddon()
  const core = new Core(required(ctx, 'dshHomePath')(), installation(), log)
  // Once the plugin is stopped or unloaded, a call that fails is no news.
  let quiet = false
  const attempt = createAttempt((level, message) => { if (!quiet) log(level, message) })
  function stop(reason: Text): void {
    attempt(() => core.stop(reason))
    quiet = true
  }
  function close(): void {
    quiet = true
    process.off('exit', close)
    core.close()
  }
  process.on('exit', close)
  ctx.effect(() => close)

  const settings = followSettings(ctx, config, core, stop)
  const plugin: Plugin = { ctx, core, log, attempt, settings, calls: new LiveCalls(), questions: new Map(), sessions: new Sessions(ctx), fenceTested: selfTestOnDemand(ctx, core, attempt) }

  ctx.inject(['webServer'], ({ webServer }) => { attempt(() => core.setPort(webServer.port)) })
  followConversation(plugin)
  offerApprove(plugin)
  followTools(plugin)
  answerRequests(plugin)
  serveApi(plugin)
  // A host that fails to load reports that itself.
  checkHost(plugin, stop).catch(() => {})
}

export function apply(ctx: Context, config: LiveConfig): void {
  const log = createLog(ctx)
  try {
    start(ctx, config, log)
  } catch (error) {
    log('error', `Auto Approval is inactive, and every request goes to you: ${messageOf(error)}`)
  }
}
