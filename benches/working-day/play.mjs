// Plays the day in a real DSH, with or without the plugin, and sets the two side by side.
import { escalated, makeScratch, startDsh } from '../../tests/host/support/dsh.mjs'
import { searchPath } from '../../tests/host/support/machines.mjs'
import { makeProjects } from './projects.mjs'
import { daySteps } from './steps.mjs'

const failed = row => row.isError || Boolean(row.value?.exitCode)

/** By the host's own account. A file tool gives none, and has no sandbox when its own request was granted. */
const ranUnconfined = row => row.tool === 'bash'
  ? row.value?.sandbox.mode !== 'workspace-write'
  : row.args.sandbox_permissions !== undefined

/**
 * The model tries each step plainly, and escalates only if that fails. The person approves every prompt.
 * Gives each step's model turns, prompts and unconfined runs, and throws if a step never succeeds.
 */
export async function playDay(machine, { plugin, short = false }) {
  const scratch = makeScratch()
  try {
    const projects = makeProjects(scratch)
    await using dsh = await startDsh(machine.host, {
      scratch,
      plugin,
      user: machine.user,
      human: 'allowed-once',
      env: { PATH: searchPath(scratch, machine, { rust: !short }) },
      settings: plugin ? { trustedAreas: projects.trustedAreas } : undefined,
    })
    const results = []
    const session = await dsh.session()
    await session.turn(async modelTurn => {
      for (const { place, label, call, first } of daySteps(projects).filter(step => step.short || !short)) {
        if (first) await modelTurn(first)
        const tries = [await modelTurn(call)]
        while (failed(tries.at(-1)) && tries.length < 3) tries.push(await modelTurn(escalated(call)))
        if (failed(tries.at(-1))) throw new Error(`"${label}" failed:\n${tries.map(row => row.text).join('\n')}`)
        const prompts = tries.flatMap(row => row.prompts).length
        results.push({ place, label, turns: tries.length, prompts, unconfined: tries.filter(ranUnconfined).length })
      }
    })
    return results
  } finally {
    scratch.remove()
  }
}

/** Both days, and their totals. A step is blocked if stock DSH needed more than one try. */
export async function compareDays(machine, { short } = {}) {
  const stock = await playDay(machine, { plugin: false, short })
  const ours = await playDay(machine, { plugin: true, short })
  const isBlocked = (_, index) => stock[index].turns > 1
  const sum = (steps, field) => steps.reduce((total, step) => total + step[field], 0)
  const totals = steps =>
    ({ steps, prompts: sum(steps, 'prompts'), unconfined: sum(steps, 'unconfined'), turns: sum(steps, 'turns'), blockedTurns: sum(steps.filter(isBlocked), 'turns') })
  return { stock: totals(stock), ours: totals(ours), blocked: stock.filter(isBlocked).length }
}

export function formatDays({ stock, ours, blocked }) {
  const line = (label, left, right) => `${label.length > 62 ? `${label.slice(0, 61)}…` : label.padEnd(62)}  ${String(left).padEnd(28)}  ${right}`
  const cell = ({ turns, prompts, unconfined }) => [turns === 1 ? '1 turn' : `${turns} turns`, prompts && 'prompt', unconfined && 'unconfined'].filter(Boolean).join(', ')
  return [
    line('', 'Stock DSH', 'Auto Approval'),
    ...stock.steps.map((step, index) => line(`${step.place.padEnd(10)} ${step.label}`, cell(step), cell(ours.steps[index]))),
    '',
    line('Prompts', stock.prompts, ours.prompts),
    line('Runs with no sandbox', stock.unconfined, ours.unconfined),
    line(`Model turns for the ${blocked} steps that stock DSH blocks`, stock.blockedTurns, ours.blockedTurns),
    line(`Model turns for all ${stock.steps.length} steps`, stock.turns, ours.turns),
  ].join('\n')
}
