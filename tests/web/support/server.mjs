// Runs the real `dsh web` from a blank home, with the packed plugin and a scripted model.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { HOSTS } from '../../../scripts/project.mjs'
import { startModel } from '../../host/support/model.mjs'
import { hostEnvironment, installPlugin, makeScratch, put } from '../../host/support/scratch.mjs'
import { Scripts } from '../../host/support/scripts.mjs'

const PICKER_REPAIR = fileURLToPath(new URL('resolve-picker.cjs', import.meta.url))

async function boot(version, scratch, model, args) {
  const overlay = put(join(scratch.root, 'overlay.yml'), [{ id: 'session-title-llm', disabled: true }])
  const child = spawn(HOSTS[version].executable, ['--profile', 'web', '--patch', overlay, '--host', '127.0.0.1', '--port', '0', '--no-open', ...args], {
    cwd: scratch.workspace,
    env: { ...hostEnvironment(scratch, model.url), ...version === '0.2.1' && { NODE_OPTIONS: `--require ${JSON.stringify(PICKER_REPAIR)}` } },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const exited = once(child, 'exit')
  let output = ''
  const url = await new Promise((resolve, reject) => {
    const read = text => {
      output += text
      const printed = /dsh web: (http\S+)\s/.exec(output)
      if (printed) resolve(printed[1])
    }
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', read)
    exited.then(() => reject(new Error(`DSH ${version} did not start:\n${output}`)), reject)
  })
  async function stop() {
    child.kill()
    const patience = setTimeout(() => child.kill('SIGKILL'), 5000)
    await exited
    clearTimeout(patience)
  }
  return { url, stop, output: () => output }
}

/** `prepare(scratch)` runs before the first start. `args` are more options for `dsh web`. `reply` answers a reviewer. */
export async function startWeb(version, { scratch = makeScratch(), prepare, args = [], reply = { text: 'ok' } } = {}) {
  installPlugin(scratch, version, 'web')
  await prepare?.(scratch)

  let issued = 0
  const requests = []
  const scripts = new Scripts({ issue: call => ({ callId: `call_${issued++}`, ...call }), report: calls => calls })
  const model = await startModel(request => {
    requests.push(request)
    return scripts.find(request)?.advance() ?? reply
  })

  const web = {
    version,
    scratch,
    scripts,
    requests,
    async restart() {
      await web.host?.stop()
      web.host = await boot(version, scratch, model, args)
    },
    async stop() {
      await web.host?.stop()
      model.close()
      scratch.remove()
    },
  }
  await web.restart().catch(async error => {
    await web.stop()
    throw error
  })
  return web
}
