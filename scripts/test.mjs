// Runs every check, the quick ones first, and ends with a summary.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './project.mjs'

const testsIn = folder => readdirSync(join(root, folder)).filter(name => name.endsWith('.test.mjs')).map(name => join(folder, name))
const nodeTests = (folder, atOnce) => ['node', '--test', '--test-reporter=spec', '--test-timeout=600000', `--test-concurrency=${atOnce}`, ...testsIn(folder)]

const BUILD = 'Release build'
const STEPS = [
  ['Rust formatting', 'cargo', 'fmt', '--check'],
  ['JavaScript and TypeScript lints', 'oxlint', '--deny-warnings'],
  ['Host types', 'tsc', '-p', 'host'],
  ['Client types', 'tsc', '-p', 'client'],
  ['Rust lints', 'cargo', 'clippy', '--locked', '--all-targets', '--all-features', '--', '-D', 'warnings'],
  ['Rust tests', 'cargo', 'test', '--locked', '--all-features'],
  [BUILD, 'node', 'scripts/build.mjs', '--check-typings'],
  ['Real hosts', ...nodeTests('tests/host', 2)],
  ['Real browser', ...nodeTests('tests/web', 1)],
  ['Packing, installing and removing', ...nodeTests('tests/package', 1)],
]

const summary = []
for (const [title, command, ...args] of STEPS) {
  console.log(`\n== ${title}`)
  const start = performance.now()
  let passed = true
  try {
    run(command, args)
  } catch (error) {
    console.error(error.message)
    passed = false
    process.exitCode = 1
  }
  summary.push(`${passed ? 'passed' : 'FAILED'}  ${String(Math.round((performance.now() - start) / 1000)).padStart(4)} s  ${title}`)
  // The steps after it would test an earlier build.
  if (!passed && title === BUILD) break
}
console.log(`\n${summary.join('\n')}`)
