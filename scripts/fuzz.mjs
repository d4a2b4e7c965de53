// The long run of the generated calls that `npm test` plays briefly.
import { parseArgs } from 'node:util'
import { fuzz } from '../tests/host/faults/fuzz.mjs'

const { values } = parseArgs({ options: { calls: { type: 'string', default: '1000000' }, seed: { type: 'string', default: String(Date.now() % 1e6) } } })
const [calls, seed] = [values.calls, values.seed].map(Number)
if (![calls, seed].every(Number.isSafeInteger) || calls < 1) throw new Error('--calls and --seed take whole numbers')

console.log(`Playing ${calls.toLocaleString('en')} calls of seed ${seed}`)
const { outcomes, slowestMs, slowest, peakMegabytes } = await fuzz({ calls, seed })
console.log(`No crash and no hang. Outcomes: ${Object.entries(outcomes).map(([kind, count]) => `${count} ${kind}`).join(', ')}.`)
console.log(`Peak memory: ${peakMegabytes} MB. The slowest took ${slowestMs.toFixed(0)} ms of CPU time, and was ${slowest.slice(0, 400)}`)
