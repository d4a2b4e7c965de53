// The folders of a working day: an app in the workspace, a library beside it, and the packages that they depend on.
// Packages come from local archives and a local git repository, which the tools cache as they would a download.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { run } from '../../scripts/project.mjs'
import { put } from '../../tests/host/support/dsh.mjs'

/** As Settings offers them. */
const CACHES = ['.npm', '.local/share/pnpm/store', '.cargo/git', '.cache/pip']

const manifest = (name, more) => ({ name, version: '1.0.0', ...more })
const crate = (name, more = '') => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n${more}`
const nodeTest = check => `require('node:assert').ok(${check})\n`

/** Builds the projects in a scratch home. Gives their folders, and the areas that the user would trust. */
export function makeProjects({ home, workspace, area: library }) {
  const vendor = join(home, 'vendor')
  const shell = (cwd, script) => run('sh', ['-ec', script], { cwd, stdio: 'pipe', env: { HOME: home } })
  const fill = (folder, files) => Object.entries(files).forEach(([name, content]) => put(join(folder, name), content))
  const commit = folder => shell(folder, 'git init -q; git add -A; git commit -qm Start')

  for (const name of ['pad', 'trim', 'wrap']) {
    fill(join(vendor, 'package'), { 'package.json': manifest(name), 'index.js': `module.exports = '${name}'\n` })
    shell(vendor, `tar czf ${name}.tgz package`)
  }
  fill(join(vendor, 'wheel'), {
    'slug.py': 'def slug(text):\n    return text.lower().replace(" ", "-")\n',
    'slug-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: slug\nVersion: 1.0\n',
    'slug-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    'slug-1.0.dist-info/RECORD': '',
  })
  run('python3', ['-m', 'zipfile', '-c', '../slug-1.0-py3-none-any.whl', 'slug.py', 'slug-1.0.dist-info'], { cwd: join(vendor, 'wheel') })
  fill(join(vendor, 'double'), { 'Cargo.toml': crate('double'), 'src/lib.rs': 'pub fn double(n: u32) -> u32 { n * 2 }\n' })
  commit(join(vendor, 'double'))

  fill(workspace, {
    '.gitignore': 'node_modules\nhotfix\n',
    'package.json': manifest('app', { scripts: { test: 'node test.js' } }),
    'app.js': 'exports.title = "Draft"\n',
    'test.js': nodeTest('require("./app").title === "Report" && require("pad")'),
  })
  commit(workspace)

  fill(library, {
    '.gitignore': 'node_modules\ndist\ntarget\n.venv\n__pycache__\nhello\n',
    'README.md': '# Library\n\nIt has no docs yet.\n',
    'package.json': manifest('library', { scripts: { build: 'node build.js', test: 'node test.js' } }),
    'index.js': 'exports.limit = 10\n',
    'build.js': 'require("node:fs").cpSync("index.js", "dist/index.js")\n',
    'test.js': nodeTest('require("./dist").limit === 20 && require("trim")'),
    'site/package.json': manifest('site', { scripts: { build: 'node build.js' } }),
    'site/build.js': 'require("node:fs").writeFileSync("index.html", require("wrap"))\n',
    'native/Cargo.toml': crate('native', `[dependencies]\ndouble = { git = "file://${vendor}/double" }\n`),
    'native/src/lib.rs': '#[test]\nfn doubles() { assert_eq!(double::double(2), 4); }\n',
    'tools/report.py': 'import slug\nopen("report.txt", "w").write(slug.slug("Daily Report"))\n',
    'c/hello.c': 'int main(void) { return 0; }\n',
    'c/Makefile': 'hello: hello.c\n\t$(CC) -o hello hello.c\ncheck: hello\n\t./hello\nclean:\n\trm -f hello\n',
  })
  commit(library)
  const worktree = join(workspace, 'hotfix')
  shell(library, `git worktree add -q -b hotfix '${worktree}'`)

  const caches = CACHES.map(cache => join(home, cache))
  for (const cache of caches) mkdirSync(cache, { recursive: true })
  put(join(home, '.npmrc'), 'audit=false\nfund=false\nupdate-notifier=false\noffline=true\n')
  // Under Landlock pnpm would otherwise find its own folder read-only, and quietly start a second store.
  put(join(home, '.config/pnpm/rc'), `store-dir=${join(home, '.local/share/pnpm/store')}\n`)
  return { workspace, library, worktree, vendor, trustedAreas: [library, ...caches] }
}
