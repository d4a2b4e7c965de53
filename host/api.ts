/** Carries the web client's requests to the core, over the host's checked transports only, and runs the core's errands. */
import type { Caller, Served } from '../types.js'
import { type Context, required } from './dsh.ts'
import { messageOf } from './log.ts'
import type { Plugin } from './plugin.ts'
import { SECTION } from './settings.ts'

const PRESET = { sandbox: 'workspace-write', approval: 'ask', name: 'Auto Approval' }

/** After these events a session may have a new decision or grant. */
const ACTIVITY = new Set(['approval/decided', 'tool/result', 'command/done', 'turn/end'])

/** Well past the core's limit, so that a huge body is refused without being copied whole. */
const CARRIED_CHARS = 1 << 20

const OVERTAKEN = { en: 'This call is no longer waiting for an answer, so nothing was kept.', zh: '此调用已不再等待答复，因此未保留任何更改。' }

type Answer = Pick<Served, 'status' | 'response'>
type Serve = (caller: Caller, body: string) => Promise<Answer>

export function serveApi(plugin: Plugin): void {
  // One request at a time: two edits of a list would otherwise both start from the same entries.
  let last: Promise<unknown> = Promise.resolve()
  const serve: Serve = (caller, body) => {
    const answer = last.then(() => exchange(plugin, caller, body.slice(0, CARRIED_CHARS).toWellFormed()))
    last = answer.catch(() => {})
    return answer
  }

  plugin.ctx.inject(['connection', 'webServer'], scope => {
    const { fetch, rpc } = scope.connection
    if (fetch) {
      scope.effect(() => fetch.register({ path: `/api/${SECTION}`, methods: ['POST'], requestBody: 'buffered', fetch: request => route(serve, request) }))
    } else {
      // rc.8 shows a channel no headers, so only the host's own loopback check can vouch for the caller.
      rpc.handle(`/${SECTION}`, async (_endpoint, body) => ({ ok: true, value: (await serve({ kind: 'loopback' }, String(body))).response }), { authority: 'loopback' })
    }
  })
  plugin.ctx.inject(['sessionProjections'], ({ sessionProjections }) => {
    // Plugins cannot push events to the browser. The host pushes this count, and the client then loads what is new.
    const schema = { parse: Number }
    const view = (count: number): number => count
    sessionProjections.register({
      key: 'autoApproval',
      stateVersion: 1,
      init: () => 0,
      apply: (count, event) => count + Number(ACTIVITY.has(event.type)),
      schema,
      view,
      stateSchema: schema,
      wire: { viewSchema: schema, view },
    })
  })
}

async function route(serve: Serve, request: Request): Promise<Response> {
  const { headers } = request
  const caller: Caller = { kind: 'http', host: headers.get('host'), origin: headers.get('origin'), fetchSite: headers.get('sec-fetch-site') }
  const { status, response } = await serve(caller, await request.text())
  return Response.json(response, { status })
}

async function exchange({ ctx, core, questions, settings, fenceTested }: Plugin, caller: Caller, body: string): Promise<Answer> {
  await fenceTested()
  const served = core.serve({
    caller,
    body,
    section: settings.raw(),
    host: {
      hasLogin: caller.kind === 'http',
      hasPreset: ctx.get('permissionPresets')?.names.includes(SECTION) ?? false,
      canRepairPreset: ctx.get('configEditor') !== undefined,
      workspace: ctx.get('agents')?.list().at(-1)?.session.header.cwd ?? null,
    },
  })
  const { chosen, errand } = served
  const endQuestion = chosen && questions.get(chosen.key)
  try {
    if (errand?.kind === 'repairPreset') await repairPreset(ctx)
    const undo = errand?.kind === 'save' ? await settings.save(errand.changes) : undefined
    if (!chosen) return served
    // Meanwhile the question may have been answered on DSH's own card, or cancelled. A rejected call could then be sent
    // again and pass on the strength of this folder.
    if (!endQuestion || endQuestion !== questions.get(chosen.key)) {
      await undo?.()
      return { status: 422, response: { endpoint: 'refused', value: OVERTAKEN } }
    }
    endQuestion(chosen.answer)
    return served
  } catch (error) {
    const value = { en: `DSH did not save this: ${messageOf(error)}`, zh: `DSH 未能保存：${messageOf(error)}` }
    return { status: 500, response: { endpoint: 'refused', value } }
  }
}

/** Adds our preset to the profile's own table. It goes after `workspace-write`, or it would become the default. */
async function repairPreset(ctx: Context): Promise<void> {
  const editor = required(ctx, 'configEditor')
  const row = editor.entries().find(entry => entry.options.id === 'permission')
  if (!row) throw new Error('this profile has no row "permission"')
  await editor.edit(row, config => {
    const presets = Object.entries(config.presets ?? {})
    const after = presets.findIndex(([name]) => name === 'workspace-write')
    if (after < 0) throw new Error('its table of presets has no "workspace-write"')
    return { ...config, presets: Object.fromEntries(presets.toSpliced(after + 1, 0, [SECTION, PRESET])) }
  })
}
