// Drives the built addon as the host adapter does, with no DSH. No call is ever run.
import { execFileSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { forCrossing } from '../../../host/calls.ts'
import { root } from '../../../scripts/project.mjs'

export const ADDON = join(root, 'dist', 'addon.cjs')

/** npm puts a dozen folders of its own in front of PATH, which DSH's users do not have. */
export const USERS_PATH = process.env.PATH.split(':').filter(folder => !folder.includes('node_modules')).join(':')

const bubblewrap = (workspace, command) =>
  ['bwrap', '--ro-bind', '/', '/', '--dev', '/dev', '--tmpfs', '/tmp', '--bind', workspace, workspace, '--', ...command]

function proveFence(core) {
  const { command, workspace } = core.prepareSelfTest()
  const [program, ...args] = core.widenSelfTest(bubblewrap(workspace, command))
  try {
    execFileSync(program, args, { stdio: 'pipe' })
  } catch {
    // One of its writes is meant to fail.
  }
  core.judgeSelfTest('')
}

/** Makes the scratch home this process's own, and gives a core on it. With `fence: false` its self-test is not run. */
export function openAddon(scratch, settings, { fence = true } = {}) {
  Object.assign(process.env, { HOME: scratch.home, PATH: USERS_PATH })
  const errors = []
  const core = new (createRequire(import.meta.url)(ADDON).Core)(scratch.dshHome, [], (level, message) => level === 'error' && errors.push(message))
  core.configure(settings)
  if (fence) proveFence(core)
  let listener
  core.listen({ on(_event, added) { listener = added } }, request => request, (_request, _next, _key, reply) => reply)

  const sessionFacts = id => ({ id, preset: 'auto-approval', sandboxMode: 'workspace-write', workspace: scratch.workspace, backgroundJobs: 0 })
  const host = { hasLogin: false, hasPreset: true, canRepairPreset: false, workspace: scratch.workspace }
  const api = (endpoint, fields) => core.serve({ caller: { kind: 'loopback' }, body: JSON.stringify({ endpoint, ...fields }), section: settings, host }).response.value
  if (fence && !api('overview').status.fence) throw new Error('the fence did not pass its self-test: is bubblewrap installed?')

  /**
   * Takes a call through every stage, and gives `fenced`, `untouched`, `allow`, `ask` or another kind of reply, with
   * the prompt's text. `onPrompt` is called while the person is being asked, who then makes `choice` on our card or
   * else gives `answer`.
   */
  function play({ tool, args }, { session = 'session', answer = 'rejected', choice, onPrompt, output = '' } = {}) {
    const facts = { session: sessionFacts(session), callId: 'call', tool, args, canEscalate: true }
    const key = core.begin(session)
    if (core.mayGate()) core.gate(key, { ...facts, args: null })
    const request = origin => listener([key, { origin, reason: 'escalate sandbox to danger-full-access' }, origin === 'fence' ? null : facts], () => ({ kind: 'next' }))
    try {
      const plan = core.execute(key, ...forCrossing(facts)) ?? { kind: 'untouched' }
      let reply = plan
      if (plan.kind === 'fenced') {
        if (plan.escalated) request('fence')
        if (typeof args.command === 'string') core.widen(key, bubblewrap(scratch.workspace, ['true']), 1)
        else core.fileRoot(key, args.file_path)
      } else if (args?.sandbox_permissions) {
        reply = request('tool')
        if (reply === 'allowed-once') reply = { kind: 'allow' }
      }
      if (reply.kind === 'ask') {
        onPrompt?.()
        if (choice) core.chose(key, { choice })
        else core.answered(key, answer)
      }
      core.postExecute(key, output !== '' || reply.kind === 'ask', output)
      return { kind: reply.kind, prompt: reply.en }
    } finally {
      core.finish(key)
    }
  }

  return { core, errors, api, play, sessionFacts, [Symbol.dispose]: () => core.close() }
}
