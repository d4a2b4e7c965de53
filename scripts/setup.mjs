// Installs what is missing: the npm packages (Node and pnpm among them), then the pinned hosts named, or all of them.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { parseArgs } from 'node:util'
import { HOSTS, hostsFolder, root, run } from './project.mjs'

/** Runs `install` unless it has already succeeded in `folder` for the same `wanted` text. */
function ensure(folder, wanted, install) {
  const stamp = join(folder, '.installed')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return
  install()
  writeFileSync(stamp, wanted)
}

function installPackages() {
  ensure(join(root, 'node_modules'), readFileSync(join(root, 'package-lock.json'), 'utf8'), () => {
    run('npm', ['install', '--include=dev', '--ignore-scripts', '--no-save', '--loglevel=error'])
    // The `node` package fetches its binary in an install script, the only one that we need.
    if (!existsSync(join(root, 'node_modules', '.bin', 'node'))) run('npm', ['rebuild', 'node', '--loglevel=error'])
  })
}

/** rc.8 under another Node than the project's, through a script that puts that Node first on PATH. */
function installNodeHost({ node, executable }) {
  installHost('rc.8')
  const [folder, name] = [dirname(executable), `node-${process.platform}-${process.arch}`]
  ensure(folder, node, () => {
    run('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-save', '--loglevel=error', `${name}@${node}`])
    const start = `PATH="$here/node_modules/${name}/bin:$PATH" exec "$here/${relative(folder, HOSTS['rc.8'].executable)}" "$@"`
    writeFileSync(executable, `#!/bin/sh\nhere=$(dirname "$0")\n${start}\n`, { mode: 0o755 })
  })
}

function installHost(version) {
  const { release, node } = HOSTS[version]
  if (node) return installNodeHost(HOSTS[version])
  const folder = join(hostsFolder, release)
  if (version !== 'rc.8') {
    const flags = ['--quiet', '--no-deps', '--no-compile', '--upgrade', '--target', folder]
    return ensure(folder, release, () => run('python3', ['-m', 'pip', 'install', ...flags, `deepseek-harness-runtime-bin==${release}`], { env: { PIP_ROOT_USER_ACTION: 'ignore' } }))
  }
  const pinned = join(root, 'tests', 'host', 'dsh-rc8')
  ensure(folder, readFileSync(join(pinned, 'pnpm-lock.yaml'), 'utf8'), () => {
    cpSync(pinned, folder, { recursive: true })
    run('pnpm', ['install', '--frozen-lockfile', '--ignore-scripts', '--reporter=silent'], { cwd: folder })
  })
}

const { values, positionals } = parseArgs({ options: { 'no-hosts': { type: 'boolean' } }, allowPositionals: true })
installPackages()
if (!values['no-hosts']) (positionals.length ? positionals : Object.keys(HOSTS)).forEach(installHost)
