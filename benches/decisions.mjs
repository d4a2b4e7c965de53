// Times our decisions beside safe-chains and rippy, in turns, on the same commands and the same scratch project.
//   --corpus FILE  JSON Lines of {id, tool, command, workdir}; the regression cases if left out. No row is ever run.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { root, run } from '../scripts/project.mjs'

const { values } = parseArgs({ options: { corpus: { type: 'string' }, rounds: { type: 'string', default: '7' } } })
const lines = text => text.split('\n').filter(Boolean).map(line => JSON.parse(line))
const quantile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length * share)]

function executable(args) {
  const messages = run('cargo', ['build', '--release', '--locked', '--message-format', 'json', ...args], { stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 1 << 26 })
  return lines(messages).findLast(message => message.executable).executable
}

const ours = executable(['--example', 'cli'])
const peers = executable(['--manifest-path', join(root, 'benches', 'peers', 'Cargo.toml')])

// Not under /tmp, which the sandbox lets every command write.
const scratch = realpathSync(mkdtempSync('/var/tmp/bench-'))
try {
  const [workspace, area, home, settings] = ['project', 'area', 'home', 'settings.yaml'].map(name => join(scratch, name))
  for (const folder of [workspace, area, home]) mkdirSync(folder)
  // npm puts a dozen folders of its own in front of PATH, which DSH's users do not have.
  const env = { HOME: home, PATH: process.env.PATH.split(':').filter(folder => !folder.includes('node_modules')).join(':') }
  execFileSync('git', ['init', '-q', workspace], { env })
  writeFileSync(settings, `auto-approval:\n  trustedAreas: [${JSON.stringify(area)}]\n`)
  const place = text => text?.replaceAll(/\/PROJECT|\{WS\}/g, workspace).replaceAll(/\/home\/user|\{HOME\}/g, home).replaceAll('{ZONE}', area).replaceAll('{OUT}', join(scratch, 'out'))
  const calls = lines(readFileSync(values.corpus ?? join(root, 'tests', 'cases', 'cases.jsonl'), 'utf8'))
    .filter(row => row.tool === 'bash')
    .map(row => ({ id: row.id, tool: 'bash', args: { command: place((row.args ?? row).command), workdir: place((row.args ?? row).workdir) } }))

  const judges = {
    'dsh-auto-approval': [ours, 'check', '--settings', settings, '--workspace', workspace],
    'safe-chains': [peers, 'safe-chains', workspace],
    rippy: [peers, 'rippy', workspace],
  }
  const judge = ([program, ...args], batch) => {
    const input = batch.map(call => `${JSON.stringify(call)}\n`).join('')
    const start = performance.now()
    const rows = lines(execFileSync(program, args, { input, env, cwd: workspace, encoding: 'utf8', maxBuffer: 1 << 28 }))
    return { rows, ms: performance.now() - start }
  }
  const rounds = Array.from({ length: Number(values.rounds) }, () => Object.values(judges).map(command => {
    const { rows } = judge(command, calls)
    const times = rows.map(row => row.us)
    const first = judge(command, [{ id: 'first', tool: 'bash', args: { command: 'git status && ls' } }])
    return { p50: quantile(times, 0.5), p99: quantile(times, 0.99), load: first.ms, allowed: rows.filter(row => row.verdict === 'allow').length }
  }))
  console.log(`${calls.length} commands, median of ${rounds.length} rounds`)
  console.table(Object.fromEntries(Object.keys(judges).map((name, index) => {
    const median = key => quantile(rounds.map(round => round[index][key]), 0.5)
    return [name, {
      'p50 (us)': Number(median('p50').toFixed(1)),
      'p99 (us)': Number(median('p99').toFixed(0)),
      'start to first verdict (ms)': Number(median('load').toFixed(1)),
      'no prompt (%)': Number((100 * median('allowed') / calls.length).toFixed(1)),
    }]
  })))
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
