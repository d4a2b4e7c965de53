// Runs every check, the quick ones first, and stops at the first that fails.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './project.mjs'

const testsIn = folder => readdirSync(join(root, folder)).filter(name => name.endsWith('.test.mjs')).map(name => join(folder, name))
const nodeTests = (folder, atOnce) => ['node', '--test', '--test-reporter=spec', '--test-timeout=600000', `--test-concurrency=${atOnce}`, ...testsIn(folder)]

const STEPS = [
  ['Rust formatting', 'cargo', 'fmt', '--check'],
  ['JavaScript and TypeScript lints', 'oxlint', '--deny-warnings'],
  ['Host types', 'tsc', '-p', 'host'],
  ['Client types', 'tsc', '-p', 'client'],
  ['Rust lints', 'cargo', 'clippy', '--locked', '--all-targets', '--all-features', '--', '-D', 'warnings'],
  ['Rust tests', 'cargo', 'test', '--locked', '--all-features'],
  ['Release build', 'node', 'scripts/build.mjs', '--check-typings'],
  ['Real hosts', ...nodeTests('tests/host', 2)],
  ...existsSync(join(root, 'tests/web')) ? [['Real browser', ...nodeTests('tests/web', 1)]] : [],
]

for (const [title, command, ...args] of STEPS) {
  console.log(`\n== ${title}`)
  const start = performance.now()
  try {
    run(command, args)
  } catch (error) {
    console.error(`\n== ${title}: ${error.message}`)
    process.exit(1)
  }
  console.log(`== ${title}: passed in ${Math.round((performance.now() - start) / 1000)} s`)
}
