// Boots a real DSH with the packed plugin, a scripted model and a scripted person. docs/development.md shows its use.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, existsSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { HOSTS, run } from '../../../scripts/project.mjs'
import { openChannel } from './channel.mjs'
import { startModel } from './model.mjs'
import { hostEnvironment, installPlugin, makeScratch, put } from './scratch.mjs'
import { Scripts } from './scripts.mjs'

export { makeScratch, put }

/** The oldest and the newest host. The two between mix their behaviours. ONLY_HOST=rc.8 narrows a run. */
export const BOTH_HOSTS = process.env.ONLY_HOST?.split(',') ?? ['rc.8', '0.2.1']

export const bash = (command, more) => ({ tool: 'bash', args: { command, description: 'Scripted call', ...more } })
export const write = (file_path, content = 'text\n') => ({ tool: 'write', args: { file_path, content } })
export const read = file_path => ({ tool: 'read', args: { file_path } })
export const edit = (file_path, old_string, new_string) => ({ tool: 'edit', args: { file_path, old_string, new_string } })
export const escalated = (call, justification = 'The task needs it.') =>
  ({ ...call, args: { ...call.args, sandbox_permissions: 'danger-full-access', justification } })

/** Code Mode sub-calls are named `<parent>:code:<n>` or `<parent>:ptc:<n>`, and count towards their parent. */
const rootCallId = callId => callId?.split(':')[0]

function summarize(call, records) {
  const own = type => records.filter(record => record.type === type && rootCallId(record.callId) === call.callId)
  const prompts = own('prompt').map(({ reason, displayReason }) => ({ reason, displayReason }))
  const decisions = own('approval/asked').map(({ id }) => records.find(record => record.type === 'approval/decided' && record.id === id)?.outcome)
  const { text, isError, value, notes } = own('result').find(result => result.callId === call.callId) ?? {}
  const outcome = prompts.length ? 'human'
    : decisions.length === 0 ? 'not-asked'
    : decisions.every(decision => decision === 'allowed-once') ? 'auto' : 'denied'
  return { ...call, outcome, prompts, decisions, text, isError, value, notes }
}

function writeOverlay(scratch, { port, patch }) {
  for (const file of ['probe.mjs', 'channel.mjs']) copyFileSync(new URL(file, import.meta.url), join(scratch.root, file))
  return put(join(scratch.root, 'overlay.yml'), [
    ...['session-title-llm', 'headless-runner'].map(id => ({ id, disabled: true })),
    ...patch,
    { insert: [{ id: 'test-probe', name: join(scratch.root, 'probe.mjs'), config: { port } }] },
  ])
}

/**
 * Options, all optional:
 * - `scratch`: from `makeScratch()`. The caller removes it; booting on it again is a restart.
 * - `settings`: our section as an object, or the whole text of settings.yaml. `config`: our row's config.
 * - `patch`: more loader patch rows. `env`: more variables. `plugin: false`: stock DSH. `user`: `{ uid, gid }` to run as.
 * - `human`: the answer to a prompt, or `async prompt => answer`. A call's own `human` wins.
 * - `reply`: `request => ({ text })` for model requests that belong to no script, such as a reviewer's.
 */
export async function startDsh(version, options = {}) {
  const { scratch = makeScratch(), settings, config, patch = [], env, plugin = true, user, human = 'rejected', reply = () => ({ text: 'ok' }) } = options
  if (plugin && !existsSync(join(scratch.dshHome, 'profiles'))) installPlugin(scratch, version, 'headless')
  if (config) put(join(scratch.dshHome, 'profiles', 'headless', 'cordis.patch.yml'), [{ id: 'auto-approval', config }])
  if (settings) put(join(scratch.dshHome, 'settings.yaml'), typeof settings === 'string' ? settings : { 'auto-approval': settings })

  const calls = new Map()
  const records = []
  const requests = []
  const scripts = new Scripts({
    issue(call) {
      const issued = { callId: `call_${calls.size}`, ...call }
      calls.set(issued.callId, issued)
      return issued
    },
    async report(issued) {
      records.push(...await callProbe('drain'))
      return issued.map(call => summarize(call, records))
    },
  })
  const model = await startModel(request => {
    requests.push(request)
    return scripts.find(request)?.advance() ?? reply(request)
  })
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')

  const overlay = writeOverlay(scratch, { port: server.address().port, patch })
  if (user) run('chown', ['-R', `${user.uid}:${user.gid}`, scratch.root])
  const child = spawn(HOSTS[version].executable, ['--profile', 'headless', '--patch', overlay, 'unused task'], {
    ...user,
    cwd: scratch.workspace,
    env: { ...hostEnvironment(scratch, model.url), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', text => { output += text })
  const exited = once(child, 'exit')

  async function stop() {
    child.kill()
    const patience = setTimeout(() => child.kill('SIGKILL'), 5000)
    await exited
    clearTimeout(patience)
    server.close()
    model.close()
    if (!options.scratch) scratch.remove()
  }

  let callProbe
  try {
    const [socket] = await Promise.race([once(server, 'connection'), exited.then(() => Promise.reject(new Error('it exited')))])
    callProbe = openChannel(socket, {
      prompt(prompt) {
        const answer = calls.get(rootCallId(prompt.callId))?.human ?? human
        return typeof answer === 'function' ? answer(prompt) : answer
      },
    })
    await callProbe('ready', { importsSettings: version === '0.2.1' && Boolean(settings), watchesPatches: version.startsWith('rc.8') })
  } catch (cause) {
    await stop()
    throw new Error(`DSH ${version} did not start:\n${output}`, { cause })
  }

  /** With `parent`, the session is that one's subagent, whose turns the test plays itself. */
  async function session({ parent, preset = plugin && !parent ? 'auto-approval' : 'workspace-write', cwd = scratch.workspace, resume } = {}) {
    const id = await callProbe('open', { preset, cwd, resume, parentSession: parent?.id })
    return {
      id,
      /** Plays one user turn. Gives a row for each call, the number of model turns, and how the turn ended. */
      async turn(script, message = 'Do the scripted work.') {
        const { play, tag } = scripts.add(script)
        const end = await callProbe('say', id, `${message} ${tag}`)
        await play.finish()
        if (end.kind === 'error') throw new Error(`the turn failed: ${JSON.stringify(end)}\n${output}`)
        return { rows: play.rows, modelTurns: play.modelTurns, end }
      },
      command: line => callProbe('command', id, line),
      events: () => callProbe('events', id),
      cancel: () => callProbe('cancel', id),
      close: () => callProbe('close', id),
    }
  }

  return {
    scratch,
    requests,
    session,
    stop,
    [Symbol.asyncDispose]: stop,
    output: () => output,
    /** Drops what the probe has noted of calls that no script made. */
    forget: () => callProbe('drain').then(() => {}),
    /** A call that starts a subagent, which plays `script`. `await call.rows` gives its rows: on 0.2.1 it outlives the call. */
    subagent(script) {
      const { play, tag } = scripts.add(script)
      return { tool: 'subagent', args: { description: 'Scripted subagent', prompt: `Do the scripted work. ${tag}`, run_in_background: false }, rows: play.ended.promise }
    },
    /** Runs `({ ctx, agentOf, state }, argument) => json` inside the host. It is sent as text, so it sees no closure. */
    evaluate: (inside, argument) => callProbe('evaluate', String(inside), argument),
  }
}
