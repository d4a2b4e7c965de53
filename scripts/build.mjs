// Builds dist/: the addon with its loader and index.d.ts, the host adapter and the web client.
//   --debug          an unoptimised addon, which compiles much faster
//   --js-only        leave the addon as it is
//   --check-typings  fail if index.d.ts was out of date
//   --target TRIPLE  the addon of another platform. A Linux one is built with cargo-zigbuild
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'esbuild'
import { crates, NOTICES, notices, packagesOf } from './licenses.mjs'
import { addonName, manifest, root, run } from './project.mjs'

const { values } = parseArgs({ options: { debug: { type: 'boolean' }, 'js-only': { type: 'boolean' }, 'check-typings': { type: 'boolean' }, target: { type: 'string' } } })
const dist = join(root, 'dist')

/** The binding's `Json<T>` is, to JavaScript, the `T` of types.d.ts. */
function withSharedTypes(dts) {
  const names = new Set()
  const plain = dts.replaceAll(/Json<(\w+)>/g, (_, name) => name === 'any' ? 'unknown' : (names.add(name), name))
  return plain.replace('\n\n', `\nimport type { ${[...names].sort().join(', ')} } from './types.js'\n\n`)
}

/** Zig links against glibc 2.28, the oldest that Node 22 runs on, and against musl, whatever this machine has. */
function cargoFor(target) {
  if (!target) return ['cargo', []]
  return [target.includes('linux') ? 'cargo-zigbuild' : 'cargo', ['--target', target.replace(/linux-gnu$/, '$&.2.28')]]
}

// `napi build` would compile every dependency again under target/<triple>, so cargo is called directly.
async function buildAddon() {
  const { generateTypeDef, parseTriple, writeJsBinding } = await import('@napi-rs/cli')
  const profile = values.debug ? 'dev' : 'release'
  const typeDefDir = resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', 'napi-types', profile)
  mkdirSync(typeDefDir, { recursive: true })
  const [cargo, target] = cargoFor(values.target)
  // Cargo skips link-time optimisation for a library that it also builds as an rlib.
  const messages = run(cargo, ['rustc', '--lib', '--crate-type', 'cdylib', ...target, '--locked', '--features', 'node', '--profile', profile, '--message-format', 'json-render-diagnostics'], {
    env: { NAPI_TYPE_DEF_TMP_FOLDER: typeDefDir },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const { filenames } = messages.trim().split('\n').map(line => JSON.parse(line)).findLast(message => message.reason === 'compiler-artifact')
  const { platformArchABI } = parseTriple(values.target ?? run('rustc', ['--print', 'host-tuple'], { stdio: 'pipe' }).trim())
  const addon = join(dist, addonName(platformArchABI))
  // Overwriting in place would crash a process that has the old addon loaded.
  rmSync(addon, { force: true })
  copyFileSync(filenames.find(file => /\.(so|dylib|dll)$/.test(file)), addon)

  const { dts, exports } = await generateTypeDef({ typeDefDir, cwd: root, constEnum: false })
  const [typingsFile, typings] = [join(root, 'index.d.ts'), withSharedTypes(dts)]
  const stale = readFileSync(typingsFile, 'utf8') !== typings
  if (stale) writeFileSync(typingsFile, typings)
  if (stale && values['check-typings']) throw new Error('index.d.ts was out of date and has been rewritten. Commit it.')
  await writeJsBinding({ platform: true, idents: exports, jsBinding: 'addon.cjs', outputDir: dist, binaryName: manifest.napi.binaryName, packageName: manifest.name, version: manifest.version })
}

const buildHost = () => build({
  entryPoints: [join(root, 'host', 'index.ts')],
  outfile: join(dist, 'host.js'),
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node22',
  packages: 'external',
})

// DSH loads a client as a classic script that registers a CommonJS factory under the package's name.
const buildClient = () => build({
  entryPoints: [join(root, 'client', 'index.tsx')],
  outfile: join(dist, 'client.js'),
  bundle: true,
  minify: true,
  metafile: true,
  absWorkingDir: root,
  charset: 'utf8',
  platform: 'browser',
  format: 'cjs',
  target: 'es2022',
  jsx: 'automatic',
  loader: { '.css': 'text' },
  external: ['react', 'react-dom', 'react/jsx-runtime', '@deepseek-ai/*'],
  banner: { js: `window.__ModuleLoader__.load({id:"${manifest.name}",factory:(require)=>{var module={exports:{}},exports=module.exports;` },
  footer: { js: 'return module.exports}});' },
})

mkdirSync(dist, { recursive: true })
if (!values['js-only']) await buildAddon()
const [, client] = await Promise.all([buildHost(), buildClient()])

// The addon's loader is napi-rs's code.
const bundled = packagesOf([...Object.keys(client.metafile.inputs), 'node_modules/@napi-rs/cli'])
writeFileSync(join(dist, NOTICES), notices([...crates(), ...bundled]))
