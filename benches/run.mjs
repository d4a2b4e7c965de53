// Runs the benchmarks, or the named ones, and prints their tables as Markdown.
//   --corpus FILE  the commands for `decisions`
//   --host NAME    the DSH for `host`, `memory`, `api` and `day`
import { availableParallelism, cpus, loadavg } from 'node:os'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { HOSTS, run } from '../scripts/project.mjs'

const { values: { corpus, host }, positionals } = parseArgs({ allowPositionals: true, options: { corpus: { type: 'string' }, host: { type: 'string', default: 'rc.8' } } })
const script = (file, ...args) => ['node', `benches/${file}.mjs`, ...args]
const rust = name => ['cargo', 'bench', '--quiet', '--locked', '--bench', name]

const PARTS = {
  decisions: ['Beside safe-chains and rippy', script('decisions', ...corpus ? ['--corpus', resolve(process.env.INIT_CWD ?? '.', corpus)] : [])],
  addon: ['The core and the addon', script('parts/addon')],
  growth: ['Ten times the input', script('parts/growth')],
  host: ['Time added in a real host', script('parts/host', host)],
  memory: ['Memory in a real host', script('parts/memory', host)],
  cli: ['The command line', script('parts/cli')],
  api: ['The web API', script('parts/api', host)],
  worst: ['The worst cases', script('parts/worst')],
  approver: ['Memory of the core', rust('approver')],
  store: ['A full store', rust('store')],
  day: ['A working day', script('working-day', '--host', host)],
}

function refuse(name, known) {
  console.error(`There is no "${name}". Choose from: ${Object.keys(known).join(', ')}`)
  process.exit(2)
}
for (const name of positionals) if (!Object.hasOwn(PARTS, name)) refuse(name, PARTS)
if (!Object.hasOwn(HOSTS, host)) refuse(host, HOSTS)

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}, ${process.platform}, Node ${process.versions.node}, DSH ${HOSTS[host].release}`)
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const [title, [command, ...args]] = PARTS[name]
  console.log(`\n## ${title}\n`)
  const start = performance.now()
  try {
    run(command, args)
  } catch (error) {
    console.error(error.message)
    process.exitCode = 1
  }
  console.error(`(${name} took ${Math.round((performance.now() - start) / 1000)} s)`)
}
