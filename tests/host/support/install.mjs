// Packs the built plugin and adds it to a DSH home, once for each build. Tests then work on copies of that home.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { HOSTS, root, run } from '../../../scripts/project.mjs'

const cache = join(root, '.cache', 'installed')

/** The cache folder of the present build. Those of earlier builds are removed. */
function buildFolder() {
  const built = ['dist', 'bin'].filter(folder => existsSync(join(root, folder))).flatMap(folder => readdirSync(join(root, folder)).map(name => join(folder, name)))
  const stamps = [...built, 'package.json', 'cordis.patch.yml'].map(file => `${file} ${statSync(join(root, file)).mtimeMs}`)
  const id = createHash('sha256').update(stamps.join('\n')).digest('hex').slice(0, 12)
  mkdirSync(join(cache, id), { recursive: true })
  for (const other of readdirSync(cache)) if (other !== id) rmSync(join(cache, other), { recursive: true, force: true })
  return join(cache, id)
}

/** The folder `name`, filled by `fill` if it is not there yet. Test files run side by side, so it appears by a rename. */
function once(name, fill) {
  const folder = join(buildFolder(), name)
  if (existsSync(folder)) return folder
  const draft = mkdtempSync(`${folder}-`)
  fill(draft)
  try {
    renameSync(draft, folder)
  } catch (error) {
    if (!existsSync(folder)) throw error
    rmSync(draft, { recursive: true })
  }
  return folder
}

/** The tarball that `npm pack` makes of the present build. */
export function tarball() {
  const folder = once('tarball', draft => run('npm', ['pack', '--ignore-scripts', '--pack-destination', draft], { stdio: 'pipe' }))
  return join(folder, readdirSync(folder)[0])
}

/** Runs `dsh plugin --profile PROFILE ...args` on a DSH home. */
export function dshPlugin(version, { dshHome, profile = 'headless' }, ...args) {
  return run(HOSTS[version].executable, ['plugin', '--profile', profile, ...args], {
    cwd: dshHome,
    stdio: 'pipe',
    env: { DSH_HOME: dshHome, DSH_TELEMETRY_DISABLED: '1', npm_config_store_dir: join(buildFolder(), 'pnpm-store') },
  })
}

/** A DSH home in which `dsh plugin add` has installed the tarball. Copy it; never run in it. */
export const installedHome = (version, profile) =>
  once(`${version}-${profile}`, dshHome => dshPlugin(version, { dshHome, profile }, 'add', tarball()))
