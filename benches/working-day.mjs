// A working day in stock DSH and with the plugin, side by side. docs/fence.md describes it.
import { parseArgs } from 'node:util'
import { NOBODY } from '../tests/host/support/machines.mjs'
import { compareDays, formatDays } from './working-day/play.mjs'

const flag = { type: 'boolean' }
const { values } = parseArgs({ options: { host: { type: 'string', default: 'rc.8' }, landlock: flag, 'ordinary-user': flag, short: flag } })
const machine = { host: values.host, runner: values.landlock ? 'Landlock' : undefined, user: values['ordinary-user'] ? NOBODY : undefined }

console.log(['```', formatDays(await compareDays(machine, { short: values.short })), '```'].join('\n'))
