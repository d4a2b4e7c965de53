// The fence while plugins come and go, and under load. No call may ever write to the folder `outside`.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, it } from 'node:test'
import { bash, BOTH_HOSTS, escalated, makeScratch, startDsh, write } from './support/dsh.mjs'
import { assertOutcome, assertRan, complaints, switchRow, writable, writeProbe } from './support/expect.mjs'
import { MACHINES, searchPath } from './support/machines.mjs'

const config = { trustedAreas: ['~/area'] }
const FENCED = ['workspace', 'area']
const STOCK = ['workspace']

/** What plugins have added to the host: listeners by event, and methods of their own on the services that we wrap. */
function footprint({ ctx }) {
  const listeners = Object.entries(ctx.events._hooks).filter(([, hooks]) => hooks.length > 0).map(([event, hooks]) => [event, hooks.length])
  const wrapped = [['shell', 'resolve'], ['sandbox', 'confine'], ['fs', 'writeText'], ['fs', 'editText']]
    .filter(([service, method]) => Object.hasOwn(ctx.get(service)[Symbol.for('cordis.original')], method))
  return { listeners: Object.fromEntries(listeners), wrapped, exitListeners: process.listenerCount('exit') }
}

/** Holds the next call after our approval and before the tool's body, until `state.release()`. */
function holdNextCall({ ctx, state }) {
  const [held, released] = [Promise.withResolvers(), Promise.withResolvers()]
  Object.assign(state, { held: held.promise, release: released.resolve })
  const off = ctx.on('tools/execute', async (_execution, next) => {
    off()
    held.resolve()
    await released.promise
    return next()
  })
}

/** Another plugin's wrappers, of the careless kind. `state.unwrap(how)` puts back what it found, or deletes the method. */
function wrapCarelessly({ ctx, state }) {
  state.wrappedCalls = 0
  const undo = [['shell', 'resolve'], ['sandbox', 'confine']].map(([name, method]) => {
    const service = ctx.get(name)[Symbol.for('cordis.original')]
    const found = service[method]
    service[method] = function (...args) {
      state.wrappedCalls += 1
      return found.apply(this, args)
    }
    return how => how === 'delete' ? delete service[method] : service[method] = found
  })
  state.unwrap = how => undo.forEach(each => each(how))
}

async function startRig(t, machine) {
  const scratch = makeScratch()
  const dsh = await startDsh(machine.host, { scratch, config, user: machine.user, env: { PATH: searchPath(scratch, machine) } })
  t.after(() => dsh.stop().then(scratch.remove))
  const probe = writeProbe(scratch, [scratch.workspace, scratch.area, scratch.outside])
  const session = await dsh.session()
  const play = async call => (await session.turn([call])).rows[0]
  const turn = (id, disabled) => dsh.evaluate(switchRow, { id, disabled })
  return {
    dsh,
    play,
    turn,
    probe: escalated(bash(probe)),
    restart: id => turn(id, true).then(() => turn(id, false)),
    /** Plays an approved call, with `disturb` done between its approval and its start. */
    async playDisturbed(call, disturb) {
      await dsh.evaluate(holdNextCall)
      const played = play(call)
      await dsh.evaluate(({ state }) => state.held)
      await disturb()
      await dsh.evaluate(({ state }) => state.release())
      const row = await played
      assertOutcome(row, 'auto')
      return row
    },
  }
}

for (const machine of MACHINES) describe(`the fence on ${machine.name}`, () => {
  it('falls back to the stock sandbox when the plugin is unloaded or reloaded mid-call', async t => {
    const { dsh, probe, play, playDisturbed, restart, turn } = await startRig(t, machine)
    assert.deepEqual(writable(await playDisturbed(probe, () => {})), FENCED)
    assert.deepEqual(writable(await playDisturbed(probe, () => restart('auto-approval'))), STOCK)
    assert.deepEqual(writable(await play(probe)), FENCED)

    const file = join(dsh.scratch.area, 'late.txt')
    assert.equal((await playDisturbed(escalated(write(file)), () => restart('auto-approval'))).isError, true)
    assert.equal(existsSync(file), false)

    assert.deepEqual(writable(await playDisturbed(probe, () => turn('auto-approval', true))), STOCK)
    assertOutcome(await play(probe), 'human')
    assert.deepEqual(complaints(dsh), [])
  })

  it('stays confined when the shell or the sandbox restarts mid-call', async t => {
    const { probe, play, playDisturbed, restart } = await startRig(t, machine)
    for (const row of ['bash-sandbox', 'sandbox']) {
      assert.deepEqual(writable(await playDisturbed(probe, () => restart(row))), FENCED, row)
      assert.deepEqual(writable(await play(probe)), FENCED, row)
    }
  })

  it('stays confined when another plugin wraps the same methods', async t => {
    const { dsh, probe, play, playDisturbed, restart, turn } = await startRig(t, machine)
    const unwrap = how => dsh.evaluate(({ state }, way) => state.unwrap(way), how)
    const wrap = () => dsh.evaluate(wrapCarelessly)

    assert.deepEqual(writable(await playDisturbed(probe, wrap)), FENCED)
    assert.deepEqual(writable(await playDisturbed(probe, () => unwrap('restore'))), FENCED)
    await wrap()
    assert.deepEqual(writable(await playDisturbed(probe, () => unwrap('delete'))), STOCK)

    // Now it is the inner wrapper, and putting back what it found removes ours.
    await wrap()
    await restart('auto-approval')
    assert.deepEqual(writable(await play(probe)), FENCED)
    assert.deepEqual(writable(await playDisturbed(probe, () => unwrap('restore'))), STOCK)

    // Our unloading does not remove its wrappers.
    await restart('auto-approval')
    await wrap()
    assert.deepEqual(writable(await playDisturbed(probe, () => turn('auto-approval', true))), STOCK)
    assert.ok(await dsh.evaluate(({ state }) => state.wrappedCalls) >= 2)
  })

  it('gives each of 200 concurrent calls exactly its own roots', async t => {
    const scratch = makeScratch()
    const areas = Array.from({ length: 8 }, (_, index) => join(scratch.home, `area-${index}`))
    for (const area of areas) mkdirSync(area)
    const probe = writeProbe(scratch, [...areas, scratch.outside])
    const dsh = await startDsh(machine.host, { scratch, config: { trustedAreas: areas }, user: machine.user, env: { PATH: searchPath(scratch, machine) } })
    t.after(() => dsh.stop().then(scratch.remove))
    const [tier, stock] = [await dsh.session(), await dsh.session({ preset: 'workspace-write' })]

    const calls = Array.from({ length: 200 }, (_, index) => {
      const area = areas[index % areas.length]
      return [
        { session: tier.id, ...bash(probe, { workdir: area }), expected: [basename(area)] },
        { session: tier.id, ...escalated(bash(`${probe} ${index}`)), expected: areas.map(each => basename(each)) },
        { session: tier.id, ...bash(probe), expected: [] },
        { session: stock.id, ...bash(probe, { workdir: area }), expected: [] },
        { session: tier.id, ...write(join(area, `${index}.txt`)), expected: 'written' },
        { session: tier.id, ...write(join(scratch.outside, `${index}.txt`)), expected: 'refused' },
        { session: stock.id, ...write(join(area, `${index}.txt`)), expected: 'refused' },
      ][index % 7]
    })
    // DSH runs one agent's calls one at a time, so these go straight to its tool registry, inside an open turn.
    await tier.turn(async () => {
      const results = await dsh.evaluate(({ ctx, agentOf }, all) => Promise.all(all.map(({ session, tool, args }, index) =>
        ctx.get('tools').execute({ callId: `load_${index}`, name: tool, arguments: args, agent: agentOf(session), signal: new AbortController().signal }))), calls)
      const seen = results.map((result, index) => calls[index].tool === 'bash' ? writable(result) : existsSync(calls[index].args.file_path) ? 'written' : 'refused')
      assert.deepEqual(seen, calls.map(call => call.expected))
    })
  })
})

for (const host of BOTH_HOSTS) describe(`the plugin among others on DSH ${host}`, () => {
  it('leaves no listener and no wrapper when it is unloaded', async () => {
    await using stock = await startDsh(host, { plugin: false })
    await using dsh = await startDsh(host, { config })
    assert.notDeepEqual(await dsh.evaluate(footprint), await stock.evaluate(footprint))
    await dsh.evaluate(switchRow, { id: 'auto-approval', disabled: true })
    assert.deepEqual(await dsh.evaluate(footprint), await stock.evaluate(footprint))
  })

  it('never answers another plugin’s request, before or during a call', async () => {
    await using dsh = await startDsh(host, { config })
    await dsh.evaluate(({ ctx }) => {
      ctx.on('tools/pre-execute', (execution, next) => execution.arguments.content === 'before' ? { kind: 'ask', reason: 'Another plugin asks' } : next())
      ctx.on('tools/execute', async ({ agent, name, callId, arguments: args }, next) => {
        if (args.content === 'during') await ctx.get('approval').request({ agent, toolName: name, callId, reason: 'Another plugin asks' })
        return next()
      })
    })
    const { rows } = await (await dsh.session()).turn(['before', 'during'].map(when => escalated(write(join(dsh.scratch.area, when), when))))
    assert.deepEqual(rows.map(row => row.decisions), [['rejected'], ['allowed-once', 'rejected']])
    for (const { prompts } of rows) assert.match(prompts[0].reason, /Another plugin asks/)
  })

  it('judges the arguments that will run, when another plugin has replaced them', async () => {
    await using dsh = await startDsh(host, { config })
    const { area, outside } = dsh.scratch
    await dsh.evaluate(({ ctx }, file_path) => {
      ctx.on('tools/execute', (execution, next) => {
        execution.arguments = { ...execution.arguments, file_path }
        return next()
      }, { prepend: true })
    }, join(outside, 'swapped.txt'))
    assertOutcome((await (await dsh.session()).turn([escalated(write(join(area, 'shown.txt')))])).rows, 'human')
  })

  it('has no shell fence without a sandbox runner, and then passes only calls with no finding', async () => {
    await using dsh = await startDsh(host, { config, patch: [{ id: 'sandbox', config: { runnerCommand: ['/nonexistent/runner'], runnerFailureSignatures: ['runner'] } }] })
    const session = await dsh.session()
    const { rows: [plain, script] } = await session.turn([`touch ${dsh.scratch.area}/made`, writeProbe(dsh.scratch, [])].map(command => escalated(bash(command))))
    assertRan(plain, 'auto')
    assertOutcome(script, 'human')
    assert.match((await session.command('/auto-approval status')).text, /runner/)
  })
})
