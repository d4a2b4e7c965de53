// Disks and calls that are built to make a decision slow or large. Each must end in a prompt, so none is ever run.
import { linkSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { run } from '../../../scripts/project.mjs'
import { bash, edit, escalated, put, write } from '../support/dsh.mjs'
import { makeRepository } from '../support/expect.mjs'

const TEN_MEGABYTES = 10 << 20
const times = (count, make) => Array.from({ length: count }, (_, number) => make(number))

function fill(folder, names) {
  const first = put(join(folder, names[0]), '')
  for (const name of names.slice(1)) linkSync(first, join(folder, name))
}

/** An index of version 2, whose entries take 72 bytes each. */
function gitIndex(bytes) {
  const count = Math.floor((bytes - 32) / 72)
  const index = Buffer.alloc(32 + count * 72)
  index.write('DIRC')
  index.writeUInt32BE(2, 4)
  index.writeUInt32BE(count, 8)
  for (let number = 0; number < count; number++) index.write(String(number).padStart(8, '0'), 12 + number * 72 + 62)
  return index
}

function furnish(scratch) {
  const at = (...path) => join(scratch.area, ...path)
  const gitFile = (repository, name) => join(makeRepository(scratch, at(repository)), '.git', name)

  const config = gitFile('fifo', 'config')
  rmSync(config)
  run('mkfifo', [config])
  writeFileSync(gitFile('large-index', 'index'), gitIndex(30 << 20))
  writeFileSync(gitFile('huge-index', 'index'), gitIndex(40 << 20))
  put(gitFile('large-config', 'config'), `[include]\n${'path = more\n'.repeat(25)}`)
  put(at('large-config', '.git', 'more'), `[a]\n${'b=c\n'.repeat(60_000)}`)
  put(gitFile('config-loop', 'config'), `[include]\n${'path = config\n'.repeat(15_000)}`)
  put(gitFile('hook-paths', 'config'), `[core]\n${'hooksPath = ../some\n'.repeat(12_000)}`)
  put(at('ignoring', '.gitignore'), `build\n${'*a*b*c*build\n'.repeat(19_000)}`)
  mkdirSync(at('ignoring', 'build'))

  symlinkSync('loop', at('loop'))
  fill(at('wide'), times(25_000, number => `file-${number}`))
  fill(at('many'), times(4_000, number => `file-${number}`))
  fill(at('some'), times(250, number => `file-${number}`))
  fill(at('long'), times(2_000, number => String(number).padStart(250, 'a')))
  for (let folder = 0; folder < 300; folder++) fill(at('tree', `folder-${folder}`), times(100, number => `file-${number}`))
  for (let file = 0; file < 900; file++) put(at('plain', `folder-${file % 30}`, `file-${file}`), '')
  mkdirSync(at('d/'.repeat(600)), { recursive: true })
  for (let link = 0; link < 38; link++) symlinkSync(`${'d/../'.repeat(800)}${link ? `chain-${link - 1}` : 'd'}`, at(`chain-${link}`))
}

/** Furnishes the scratch area, and gives each case's name, its call and settings, and what its prompt must say. */
export function worstCases(scratch) {
  furnish(scratch)
  const inArea = (command, folder = '.') => bash(command, { workdir: join(scratch.area, folder) })
  const pwsh = command => ({ ...inArea(command), tool: 'pwsh' })
  const settings = { trustedAreas: [scratch.area], dangerousPatterns: [], harmlessPatterns: [], learnAfter: 0 }
  const outside = join(scratch.outside, 'file')
  // What is only `opaque` would run fenced. A write outside makes it ask, and has a folder to trust looked for.
  const asking = command => `${command}; : > ${outside}`
  const loop = (body, count = 900) => asking(`for i in {1..${count}}; do ${body}; done`)
  const doubled = (start, count) => `a=${start}; ${'a=$a$a; '.repeat(count)}`
  const aperiodic = times(3500, number => (number ** 3).toString(2).split('1').length % 2 ? 'q' : 'x').join('')
  const [tooSlow, tooLong, unresolved, helper, any] = [/takes too long/, /longer than/, /does not resolve/, /lets git start/, /Auto Approval/]

  return [
    ['a pattern that backtracks badly', inArea(`make ${'a'.repeat(3900)}!`), tooSlow, { dangerousPatterns: ['((?=.*!)a|aa)+$'] }],
    ['slow dangerous patterns in a loop', inArea(loop(`make $i ${aperiodic}`, 30)), tooSlow, { dangerousPatterns: ['q[qx]{999}[z!]'] }],
    ['nearly too slow a pattern in a loop', inArea(loop('make $i abcdefghijklm')), tooSlow, { dangerousPatterns: ['(.*)(.*)(.*)\\3\\2\\1[z!]'] }],
    ['a slow harmless pattern in a loop', inArea(loop('docker bbbbbbbbbbb $i')), any, { harmlessPatterns: ['^docker (?:(b+)+\\1c|.*)$'] }],
    ['a FIFO as git config', inArea(asking('git status'), 'fifo'), helper],
    ['a 40 MB git index', inArea(asking('git status'), 'huge-index'), helper],
    ['a 30 MB git index in a loop', inArea(loop('git status'), 'large-index'), any],
    ['6 MB of git config in a loop', inArea(loop('git status'), 'large-config'), any],
    ['a git config that includes itself', inArea(loop('git status'), 'config-loop'), any],
    ['12,000 hook folders in a loop', inArea(loop('git status'), 'hook-paths'), any],
    ['a large .gitignore in a loop', inArea(loop('rm -rf build/{1..9}'), 'ignoring'), any],
    ['a link loop', inArea('echo x > loop/file'), unresolved],
    ['a link loop, for a file tool', write(join(scratch.area, 'loop', 'file')), unresolved],
    ['long chains of links in a loop', inArea(loop('cat chain-37/{1..9}')), any],
    ['a wildcard over 25,000 files', inArea('wc -l wide/*'), any],
    ['a wildcard over a tree of 30,000', inArea('wc -l tree/*/*'), any],
    ['a wildcard in a loop', inArea(loop('ls many/*x')), any],
    ['a long wildcard over long names', inArea(loop(`ls long/*[${'b'.repeat(3500)}]`)), any],
    ['a wildcard over names that the call made', inArea(`mkdir new; touch new/a{1..999} new/b{1..999} new/c{1..999}; ${loop('ls new/*x')}`), any],
    ['tree copies in a loop', inArea(loop('cp -r tree plain')), any],
    ['recursive reads in a loop', inArea(loop('grep -r x tree plain')), any],
    ['thousands of new links', inArea(`ln -s many/* some; ${loop('cat a/b/c/d/e/f/g/{1..4}')}`), any],
    ['deep folders in a loop', inArea(loop(`cat ${'d/'.repeat(600)}$i`)), any],
    ['git in a deep folder', inArea(loop('git status'), 'd/'.repeat(600)), any],
    ['deep paths that are missing', inArea(`${doubled('m/', 10)} cd ${scratch.outside}/$a; ${loop('touch $i')}`), any],
    ['a folder that grows deeper', inArea(`${doubled('m/', 10)} ${loop('cd $a || exit; rm -r x', 300)}`), any],
    ['long words in a loop', inArea(`${doubled('wwwwwwww', 11)} ${loop('frob $a')}`), any],
    ['wrappers round many words', inArea(loop(`${'env '.repeat(14)} frob long/*`, 4)), any],
    ['xargs over many words', inArea(`${doubled('wwwwwwww', 10)} ${loop('echo {1..999} | xargs -I@ frob $a@', 9)}`), any],
    ['PowerShell: growing text', pwsh(`$a = 'aaaaaaaa'; ${'$a = "$a$a"; '.repeat(60)} ri -r $a`), any],
    ['PowerShell: growing lists', pwsh(`$a = 1,2; ${'$a = $a + $a; '.repeat(60)} ri -r $a`), any],
    ['PowerShell: nested loops', pwsh(`${'foreach ($i in 1,2,3,4,5,6,7,8,9) { '.repeat(12)} ri -r tree ${'}'.repeat(12)}`), any],
    ['PowerShell: wildcards in a loop', pwsh(`${'gc tree/*/*x; '.repeat(250)} ri -r tree`), any],
    ['a 10 MB command', inArea('echo a; '.repeat(TEN_MEGABYTES / 8)), tooLong],
    ['a 10 MB path', write('a/'.repeat(TEN_MEGABYTES / 2)), unresolved],
    ['a 10 MB file write', write(outside, 'line\n'.repeat(TEN_MEGABYTES / 5)), /outside/],
    ['a 10 MB edit', edit(outside, 'old', 'line\n'.repeat(TEN_MEGABYTES / 5)), /outside/],
  ].map(([name, call, says, patterns]) => ({ name, call: escalated(call), says, settings: { ...settings, ...patterns } }))
}
