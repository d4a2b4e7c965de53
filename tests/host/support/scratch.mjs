// The folders of one test run, and the environment that points a host at them.
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { toolPath } from '../../../scripts/project.mjs'
import { installedHome } from './install.mjs'

/** Writes a file and its folders. Anything but text is written as JSON, which is YAML too. */
export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2))
  return path
}

/** A home folder that holds a workspace, a folder to trust, one not to trust, and DSH's home. */
export function makeScratch() {
  // Not under /tmp, where the sandbox lets every command write.
  const root = realpathSync(mkdtempSync('/var/tmp/auto-approval-'))
  const home = join(root, 'home')
  const folders = { home, dshHome: join(home, '.dsh'), workspace: join(home, 'workspace'), area: join(home, 'area'), outside: join(home, 'outside') }
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true })
  put(join(home, '.gitconfig'), '[user]\n\tname = Test\n\temail = test@example.invalid\n[init]\n\tdefaultBranch = main\n')
  return { root, ...folders, remove: () => rmSync(root, { recursive: true, force: true }) }
}

/** Gives the scratch DSH home the installed plugin. */
export function installPlugin(scratch, version, profile) {
  cpSync(installedHome(version, profile), scratch.dshHome, { recursive: true, verbatimSymlinks: true })
}

/** Nothing of the developer's environment gets through but PATH, so no real key or setting is used. */
export const hostEnvironment = (scratch, modelUrl) => ({
  PATH: toolPath,
  LANG: 'C.UTF-8',
  HOME: scratch.home,
  DSH_HOME: scratch.dshHome,
  DSH_TELEMETRY_DISABLED: '1',
  DEEPSEEK_API_KEY: 'scripted',
  DEEPSEEK_BASE_URL: modelUrl,
  DEEPSEEK_SEARCH_BASE_URL: modelUrl,
})
