// Builds dist/: the addon with its loader and index.d.ts, the host adapter and the web client.
//   --debug          an unoptimised addon, which compiles much faster
//   --js-only        leave the addon as it is
//   --check-typings  fail if index.d.ts was out of date
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'esbuild'
import { root, run } from './project.mjs'

const { values } = parseArgs({ options: { debug: { type: 'boolean' }, 'js-only': { type: 'boolean' }, 'check-typings': { type: 'boolean' } } })
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
const dist = join(root, 'dist')

/** The binding's `Json<T>` is, to JavaScript, the `T` of types.d.ts. */
function withSharedTypes(dts) {
  const names = new Set()
  const plain = dts.replaceAll(/Json<(\w+)>/g, (_, name) => name === 'any' ? 'unknown' : (names.add(name), name))
  return plain.replace('\n\n', `\nimport type { ${[...names].sort().join(', ')} } from './types.js'\n\n`)
}

// `napi build` would compile every dependency again under target/<triple>, so cargo is called directly.
async function buildAddon() {
  const { generateTypeDef, parseTriple, writeJsBinding } = await import('@napi-rs/cli')
  const profile = values.debug ? 'dev' : 'release'
  const typeDefDir = join(root, 'target', 'napi-types', profile)
  mkdirSync(typeDefDir, { recursive: true })
  const messages = run('cargo', ['build', '--locked', '--features', 'node', '--profile', profile, '--message-format', 'json-render-diagnostics'], {
    env: { NAPI_TYPE_DEF_TMP_FOLDER: typeDefDir },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const { filenames } = messages.trim().split('\n').map(line => JSON.parse(line)).findLast(message => message.reason === 'compiler-artifact')
  const { platformArchABI } = parseTriple(run('rustc', ['--print', 'host-tuple'], { stdio: 'pipe' }).trim())
  const { binaryName } = manifest.napi
  const addon = join(dist, `${binaryName}.${platformArchABI}.node`)
  // Overwriting in place would crash a process that has the old addon loaded.
  rmSync(addon, { force: true })
  copyFileSync(filenames.find(file => /\.(so|dylib|dll)$/.test(file)), addon)

  const { dts, exports } = await generateTypeDef({ typeDefDir, cwd: root, constEnum: false })
  const [typingsFile, typings] = [join(root, 'index.d.ts'), withSharedTypes(dts)]
  const stale = readFileSync(typingsFile, 'utf8') !== typings
  if (stale) writeFileSync(typingsFile, typings)
  if (stale && values['check-typings']) throw new Error('index.d.ts was out of date and has been rewritten. Commit it.')
  await writeJsBinding({ platform: true, idents: exports, jsBinding: 'addon.cjs', outputDir: dist, binaryName, packageName: manifest.name, version: manifest.version })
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
await Promise.all([buildHost(), buildClient()])
