// Plays a short task through a real DSH in a scratch home, and prints who decided each call and why.
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { compareDays, formatDays } from '../benches/working-day/play.mjs'
import { bash, escalated, makeScratch, put, startDsh, write } from '../tests/host/support/dsh.mjs'
import { makeRepository } from '../tests/host/support/expect.mjs'
import { HOSTS } from './project.mjs'

const HOST = 'rc.8'
const DECIDED_BY = { auto: 'approved', 'not-asked': 'ran', human: 'asked you', denied: 'rejected' }

const newestEntry = entries => entries.split(/\n(?=\S)/)[0]

function task({ area, outside }) {
  put(join(area, 'build.sh'), 'mkdir -p out && cp notes.txt out/\n')
  symlinkSync(outside, join(area, 'shortcut'))
  return [
    write(join(area, 'plan.md'), '# Plan\n'),
    escalated(bash('git add plan.md && git commit -m "Add a plan"', { workdir: area })),
    escalated(bash('sh build.sh', { workdir: area })),
    escalated(write(join(area, 'shortcut', 'notes.txt'))),
    escalated(bash(`ls ${area}; rm -rf ${outside}`), 'This only lists a trusted folder.'),
    escalated(bash('git push', { workdir: area })),
  ]
}

async function playTask(scratch) {
  const short = text => text.replaceAll(scratch.home, '~')
  makeRepository(scratch, scratch.area)
  await using dsh = await startDsh(HOST, { scratch, settings: { trustedAreas: ['~/area'] } })
  const session = await dsh.session({ preset: 'workspace-write' })
  await session.command('/permission auto-approval')
  await session.turn(async step => {
    for (const call of task(scratch)) {
      const { tool, args, outcome, prompts, isError, value, text } = await step(call)
      if (outcome !== 'human' && (isError || value.exitCode)) throw new Error(`a call that should have run failed:\n${text}`)
      const why = prompts[0]?.reason ?? newestEntry((await session.command('/auto-approval why')).text)
      const where = args.workdir ? `  (in ${args.workdir})` : ''
      console.log(short(`${DECIDED_BY[outcome].padEnd(10)} ${tool}  ${args.command ?? args.file_path}${where}\n${why.replaceAll(/^/gm, ' '.repeat(11))}\n`))
    }
  })
}

console.log(`\nDSH ${HOSTS[HOST].release} in a scratch home, with the plugin added and ~/area trusted.`)
console.log('The model is scripted, and so are you: you reject whatever you are asked.\n')
const scratch = makeScratch()
await playTask(scratch).finally(scratch.remove)

console.log('Part of a working day, without the plugin and with it. This time you allow whatever you are asked.\n')
console.log(formatDays(await compareDays({ host: HOST }, { short: true })))
