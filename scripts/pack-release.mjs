// Packs a release from the build in dist/ and a folder that holds the addon of every platform:
//   OUT/npm/platforms/*.tgz   one package for each addon
//   OUT/npm/*.tgz             the plugin with no addon, and those packages as optional dependencies
//   OUT/*.tgz                 the plugin with all the addons, which needs no registry
// The checkout's package.json names no optional dependency, since a version that is not published cannot be locked.
import { copyFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { NapiCli, parseTriple } from '@napi-rs/cli'
import { NOTICES } from './licenses.mjs'
import { addonName, manifest, root, run } from './project.mjs'

const [addons, out] = process.argv.slice(2).map(path => resolve(path))
if (!out) throw new Error('usage: node scripts/pack-release.mjs ADDONS OUT')
const platforms = manifest.napi.targets.map(target => parseTriple(target).platformArchABI)
const missing = platforms.map(addonName).filter(name => !existsSync(join(addons, name)))
if (missing.length > 0) throw new Error(`${addons} lacks ${missing.join(', ')}`)

const writeManifest = (folder, fields) => writeFileSync(join(folder, 'package.json'), `${JSON.stringify(fields, null, 2)}\n`)

function pack(folders, destination) {
  mkdirSync(destination, { recursive: true })
  run('npm', ['pack', '--loglevel=error', '--pack-destination', destination, ...folders], { cwd: folders[0] })
}

function addAddon(folder, platform) {
  copyFileSync(join(addons, addonName(platform)), join(folder, addonName(platform)))
}

/** Completes the folder that napi-rs made for a platform. */
function fillPlatformPackage(folder, platform) {
  const fields = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  addAddon(folder, platform)
  for (const file of [join(root, 'LICENSE'), join(root, 'dist', NOTICES)]) copyFileSync(file, join(folder, basename(file)))
  writeManifest(folder, { ...fields, files: [...fields.files, NOTICES] })
  return folder
}

const stage = mkdtempSync(join(tmpdir(), 'auto-approval-release-'))
try {
  const { scripts: _scripts, devDependencies: _devDependencies, allowScripts: _allowScripts, ...published } = manifest
  for (const path of [...manifest.files, 'README.md', 'LICENSE']) cpSync(join(root, path), join(stage, path), { recursive: true, filter: file => !file.endsWith('.node') })

  const optionalDependencies = Object.fromEntries(platforms.map(platform => [`${manifest.name}-${platform}`, manifest.version]))
  writeManifest(stage, { ...published, optionalDependencies })
  pack([stage], join(out, 'npm'))

  await new NapiCli().createNpmDirs({ cwd: stage })
  pack(platforms.map(platform => fillPlatformPackage(join(stage, 'npm', platform), platform)), join(out, 'npm', 'platforms'))

  for (const platform of platforms) addAddon(join(stage, 'dist'), platform)
  writeManifest(stage, published)
  pack([stage], out)
} finally {
  rmSync(stage, { recursive: true, force: true })
}
