import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

export const readJsonLines = file => readFileSync(file, 'utf8').split('\n').filter(line => line.trim()).map(line => JSON.parse(line))

/** The built core on a scratch home, whose project is an empty git repository. None of the user's rules apply there. */
export function openMachine(root, reviewer) {
  // Not under /tmp, where a write is no finding.
  const home = realpathSync(mkdtempSync('/var/tmp/home-'))
  const workspace = join(home, 'project')
  mkdirSync(workspace)
  execFileSync('git', ['init', '-q', workspace])
  const { Core } = createRequire(join(root, 'package.json'))('./dist/addon.cjs')
  // The core reads the environment once, as it is made.
  const own = process.env.HOME
  process.env.HOME = home
  const core = new Core(join(home, '.dsh'), [], (_level, message) => console.error(message))
  process.env.HOME = own
  core.configure({ reviewer })
  return { core, home, workspace, close: () => rmSync(home, { recursive: true }) }
}
