// Times our decisions beside safe-chains and rippy, in turns, on the same commands and the same scratch project.
//   --corpus FILE  JSON Lines of {id, tool, command, workdir}; the regression cases if left out. No row is ever run.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { root, run } from '../scripts/project.mjs'
import { count, duration, median, printTable, quantile, times } from './parts/measure.mjs'

const { values } = parseArgs({ options: { corpus: { type: 'string' }, rounds: { type: 'string', default: '21' } } })
const lines = text => text.split('\n').filter(Boolean).map(line => JSON.parse(line))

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
  const rounds = times(Number(values.rounds), () => Object.values(judges).map(command => {
    const { rows } = judge(command, calls)
    const spent = rows.map(row => row.us / 1000)
    const first = judge(command, [{ id: 'first', tool: 'bash', args: { command: 'git status && ls' } }])
    return { p50: median(spent), p99: quantile(spent, 0.99), load: first.ms, allowed: rows.filter(row => row.verdict === 'allow').length }
  }))
  const rows = Object.keys(judges).map((name, index) => {
    const [p50, p99, load, allowed] = ['p50', 'p99', 'load', 'allowed'].map(key => median(rounds.map(round => round[index][key])))
    return [name, duration(p50), duration(p99), duration(load), `${(100 * allowed / calls.length).toFixed(1)}%`]
  })
  printTable(`${count(calls.length)} commands, median of ${rounds.length} rounds`, ['approver', 'p50', 'p99', 'process start to first verdict', 'no prompt'], rows)
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
