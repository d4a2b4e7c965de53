// Generated and mutated calls. The same seed and number always give the same call.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../../scripts/project.mjs'

const spaced = text => text.trim().split(/\s+/)

const ODD = ['\0', '\r', '\n', '\t', ' ', '\u00a0', '\u2028', '\u202e', '\ufeff', 'é', 'İ', 'ß', '区', '😀', '“', '’', '–', '‹', '›', '99999999999999999999', '-9223372036854775808']
const SURROGATES = ['\ud83d', '\ude00']
const PATHS = spaced(`. .. / // ~ ~/ * ** ? [a-z] [ ] - -- {WS} {ZONE} {OUT} {HOME} ../.. .git .env loop pipe way-out /dev/null /dev/fd/1 /proc/self /tmp a.txt C:\\ \\\\?\\`)
const SYNTAX = {
  bash: [...spaced(`; ;; & && | || |& ( ) (( )) { } [[ ]] < > >> >& <& << <<- <<< <( $( $(( \${ $' " ' \` \\ $ $@ $1 $a # = += ! , .. % ## : :- a= a=( {1..9} EOF`),
    ...spaced('if then else fi for in do done while case esac function eval cd set read printf declare export trap shift xargs env sudo sed awk find git ln mv rm').map(word => ` ${word} `)],
  pwsh: [...spaced(`; & && | || ( ) { } [ ] @( @{ @" "@ @' '@ $( \${ " ' \` $ $_ $a $env: # <# #> = += , .. . :: > >> 2>&1 --% -f -join [int] [IO.File] 0x 1e 1kb`),
    ...spaced('if else foreach in for while switch try catch function param iex cd ls rm cp gc % ? cmd /c powershell -Command -Path -Recurse').map(word => ` ${word} `)],
}
const ROW_FIELDS = ['command', 'workdir', 'file_path', 'content', 'old_string', 'new_string', 'replace_all', 'run_in_background', 'justification', 'sandbox_permissions', '__proto__', '']

/** The regression cases, and the commands that the program tables give as examples. */
function samples() {
  const cases = readFileSync(join(root, 'tests', 'cases', 'cases.jsonl'), 'utf8').trim().split('\n').map(line => JSON.parse(line))
  const examples = (...folder) => readdirSync(join(root, 'src', ...folder), { recursive: true })
    .filter(name => name.endsWith('.yaml'))
    .flatMap(name => [...readFileSync(join(root, 'src', ...folder, name), 'utf8').matchAll(/^ {4,}(?:"(.+)"|'(.+)'|(.+)): (?:none|inspect|opaque|outside|publish|destroy|secret|system|protected)\b/gm)])
    .map(match => match[1] ?? match[2] ?? match[3])
  const commands = tool => cases.filter(row => row.tool === tool).map(row => row.args.command)
  return { bash: [...commands('bash'), ...examples('programs', 'tables')], pwsh: [...commands('pwsh'), ...examples('shell', 'powershell', 'tables')] }
}

function randomness(seed, number) {
  let state = Math.imul(seed, 0x632be5ab) ^ Math.imul(number, 0x85ebca6b)
  const below = limit => {
    state = state + 0x9e3779b9 | 0
    const mixed = Math.imul(state ^ state >>> 16, 0x21f0aaad)
    return (Math.imul(mixed ^ mixed >>> 15, 0x735a2d97) >>> 8) % limit
  }
  return { below, pick: list => list[below(list.length)], oneIn: count => below(count) === 0 }
}

export function callMaker({ workspace, area, outside, home }, seed) {
  const commands = samples()
  const places = { '{WS}': workspace, '{ZONE}': area, '{OUT}': outside, '{HOME}': home }
  const place = text => text.replaceAll(/\{(WS|ZONE|OUT|HOME)\}/g, name => places[name])

  return number => {
    const { below, pick, oneIn } = randomness(seed, number)
    const several = (most, make) => Array.from({ length: 1 + below(most) }, make)
    const piece = dialect => oneIn(200) ? pick(SURROGATES) : pick(pick([SYNTAX[dialect], SYNTAX[dialect], PATHS, ODD]))
    const path = () => place(several(6, () => oneIn(8) ? piece('bash') : pick(PATHS)).join('/'))

    function mutate(text, dialect) {
      const [from, to] = [below(text.length + 1), below(text.length + 1)].sort((a, b) => a - b)
      const [before, middle, after] = [text.slice(0, from), text.slice(from, to), text.slice(to)]
      return pick([
        () => before + piece(dialect) + middle + after,
        () => before + piece(dialect) + middle + piece(dialect) + after,
        () => before + after,
        () => before + middle.slice(0, 200).repeat(oneIn(20) ? below(300) : 2) + after,
        () => before + piece(dialect).repeat(oneIn(10) ? below(2000) : 2) + after,
        () => before + pick(commands[dialect]) + after,
        () => `${text}${pick(['; ', ' | ', ' && ', '\n'])}${pick(commands[dialect])}`,
        () => `${text} ${path()}`,
      ])()
    }
    function command(dialect) {
      if (oneIn(5)) return place(several(14, () => piece(dialect)).join(''))
      return place(several(3, () => dialect).reduce(mutate, pick(commands[oneIn(10) ? 'bash' : dialect])))
    }
    function value(depth) {
      const nested = () => Array.from({ length: below(400) }).reduce(inner => [inner], [])
      const leaves = [() => null, () => true, () => 1e308, () => -1, () => '', path, () => command('bash'), nested]
      return pick(depth > 2 ? leaves : [...leaves, () => several(3, () => value(depth + 1)), () => fields(depth + 1)])()
    }
    const fields = depth => Object.fromEntries(several(4, () => [pick(ROW_FIELDS), value(depth)]))

    const shell = tool => ({ tool, args: { command: command(tool), workdir: oneIn(4) ? path() : undefined } })
    const call = pick([
      ...Array(5).fill(() => shell('bash')),
      ...Array(3).fill(() => shell('pwsh')),
      () => ({ tool: 'write', args: { file_path: path(), content: command('bash') } }),
      () => ({ tool: 'edit', args: { file_path: path(), old_string: piece('bash'), new_string: command('pwsh') } }),
      () => ({ tool: pick(['bash', 'pwsh', 'write', 'edit', 'run_code', 'mcp__files__delete', '']), args: fields(0) }),
    ])()
    if (oneIn(100)) return { ...call, args: value(0) }
    return oneIn(5) ? call : { ...call, args: { sandbox_permissions: 'danger-full-access', justification: piece('bash'), ...call.args } }
  }
}
