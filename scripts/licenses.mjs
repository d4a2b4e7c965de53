// Checks the licence of every crate and bundled npm package, and collects the notices of those that ship.
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { manifest, root, run } from './project.mjs'

export const NOTICES = 'THIRD-PARTY-LICENSES.txt'

/** Permissive licences that ask for no more than their notice. */
const ACCEPTED = new Set(['MIT', 'Apache-2.0', 'BSD-2-Clause', 'BSD-3-Clause', 'ISC', 'Unicode-3.0', 'Unlicense', 'Zlib'])

const MIT_TERMS = readFileSync(join(root, 'LICENSE'), 'utf8').replace(/^[^]*?(?=Permission is hereby)/, '').trim()
const mitNotice = holders => `MIT License\n\nCopyright (c) ${holders}\n\n${MIT_TERMS}`

/** What is linked in and is no package of its own. */
const BUILT_IN = [
  { name: 'The Rust standard library', license: 'MIT OR Apache-2.0', texts: [mitNotice('The Rust Project Contributors')] },
  { name: 'SQLite', license: 'public domain', texts: ['The authors of SQLite have dedicated it to the public domain.'] },
]

/** Whether an SPDX expression can be met with accepted licences alone. Old crates write `/` for OR. */
export function isAccepted(expression) {
  const innermost = /\(([^()]*)\)/.exec(expression ?? '')
  if (innermost) return isAccepted(expression.replace(innermost[0], isAccepted(innermost[1]) ? 'MIT' : 'refused'))
  return (expression ?? '').split(/ OR |\//).some(choice => choice.split(' AND ').every(id => ACCEPTED.has(id.trim())))
}

const cargo = (...args) => run('cargo', [...args, '--locked', '--quiet', '--features', 'node'], { stdio: 'pipe', maxBuffer: 1 << 26 })

/** Every crate that a supported platform builds or tests with. Those that end up in some addon are `shipped`. */
export function crates() {
  const forEachTarget = flag => manifest.napi.targets.flatMap(target => [flag, target])
  const tree = cargo('tree', ...forEachTarget('--target'), '--edges', 'normal,no-proc-macro', '--prefix', 'none')
  const linked = new Set(tree.match(/^\S+ v\S+/gm))
  const { packages } = JSON.parse(cargo('metadata', '--format-version', '1', ...forEachTarget('--filter-platform')))
  return packages.filter(({ source }) => source).map(({ name, version, license, authors, manifest_path }) =>
    ({ name: `${name} ${version}`, license, authors, folder: dirname(manifest_path), shipped: linked.has(`${name} v${version}`) }))
}

/** The npm packages that `files`, given from the project's root, belong to. */
export function packagesOf(files) {
  const folders = new Set(files.flatMap(file => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []))
  return [...folders].map(folder => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'))
    return { name: `${name} ${version}`, license, authors: [], folder: join(root, folder), shipped: true }
  })
}

function textsOf({ name, license, authors, folder }) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(file => file.isFile() && /^(licen[cs]e|copying|copyright|notice|unlicense)/i.test(file.name))
  if (files.length > 0) return files.map(file => readFileSync(join(folder, file.name), 'utf8').replaceAll('\r', '').trim())
  if (!/^MIT( OR [\w.-]+)*$/.test(license)) throw new Error(`${name} comes without the text of its licence, ${license}`)
  return [mitNotice(authors.join(', ') || `the authors of ${name}`)]
}

/** The text of the notices file, with each licence text once. Throws if any dependency's licence is not accepted. */
export function notices(dependencies) {
  const refused = dependencies.filter(({ license }) => !isAccepted(license))
  if (refused.length > 0) throw new Error(`licences that are not accepted: ${refused.map(({ name, license }) => `${name} (${license ?? 'none'})`).join(', ')}`)

  const shipped = [...BUILT_IN, ...dependencies.filter(({ shipped }) => shipped).map(dependency => ({ ...dependency, texts: textsOf(dependency) }))]
  const users = new Map()
  for (const { name, license, texts } of shipped) for (const text of texts) users.set(text, [...users.get(text) ?? [], `${name} (${license})`])
  const rule = '='.repeat(80)
  const sections = [...users].map(([text, names]) => `${rule}\n${names.join('\n')}\n${rule}\n\n${text}\n`)
  return [`${manifest.name} includes the following software. Some of it is used on only some platforms.\n`, ...sections].join('\n')
}
