// The process in which fuzz.mjs plays its calls. It says which call it is at, so that a crash or a hang can be named.
import assert from 'node:assert/strict'
import { openSync, writeSync } from 'node:fs'
import { openAddon } from '../support/addon.mjs'
import { callMaker } from './calls.mjs'

const { scratch, seed, calls, progressFile } = JSON.parse(process.argv[2])
const progress = openSync(progressFile, 'w')
const makeCall = callMaker(scratch, seed)
using addon = openAddon(scratch, {
  trustedAreas: [scratch.area],
  harmlessPatterns: ['^docker ps\\b', '^make (?!install)'],
  dangerousPatterns: ['\\bterraform\\s+destroy', '(\\w+) \\1 \\1'],
  commandPrefixes: [{ tool: 'shell', prefix: 'cargo test' }],
})

/** A lone surrogate, or nesting past the parser's limit. The adapter leaves such a call to DSH, which asks. */
const UNREADABLE = /surrogate|hex escape|recursion limit/

const outcomes = {}
let slowest = { ms: 0 }
for (let number = 0; number < calls; number++) {
  writeSync(progress, `${number}\n`, 0)
  const call = makeCall(number)
  const session = `session-${number >> 8}`
  const onPrompt = () => number % 4 === 0 && assert.ok(addon.api('prompt', { session, callId: 'call' }).reasons)
  // A person's answer is synced to the disk, which takes far longer than the call.
  const answer = number % 1000 ? 'cancelled' : 'rejected'
  const start = process.threadCpuUsage()
  let kind = 'unreadable'
  try {
    const output = number % 3 ? '' : `${String(call.args?.command).toWellFormed()}: Permission denied`
    ;({ kind } = addon.play(call, { session, onPrompt, output, answer }))
  } catch (error) {
    if (!UNREADABLE.test(error.message)) throw error
  }
  const { user, system } = process.threadCpuUsage(start)
  if (user + system > slowest.ms * 1000) slowest = { ms: (user + system) / 1000, number }
  outcomes[kind] = (outcomes[kind] ?? 0) + 1
  assert.deepEqual(addon.errors, [])
  if (number % 256 === 255) addon.core.endSession(session)
}
assert.deepEqual(addon.api('overview').status.problems.filter(problem => problem.stops), [])
console.log(JSON.stringify({ outcomes, slowest, peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024) }))
