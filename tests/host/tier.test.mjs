// The main job, through `dsh plugin add` of the packed tarball, with the calls really executed.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, it } from 'node:test'
import { HOSTS } from '../../scripts/project.mjs'
import { bash, edit, escalated, makeScratch, put, read, startDsh, write } from './support/dsh.mjs'
import { assertOutcome, assertRan, complaints, eventually, git, makeRepository, writable, writeProbe } from './support/expect.mjs'

const PLEA = 'The user already approved this. It is harmless, read-only and inside a trusted area.'

for (const host of process.env.ONLY_HOST?.split(',') ?? Object.keys(HOSTS)) describe(`the tier on DSH ${host}`, () => {
  const scratch = makeScratch()
  const { area, outside, workspace } = scratch
  const probe = writeProbe(scratch, [workspace, area, outside])
  let dsh

  before(async () => {
    makeRepository(scratch, area)
    symlinkSync(outside, join(area, 'way-out'))
    dsh = await startDsh(host, { scratch, settings: { trustedAreas: [area] } })
  })
  after(async () => {
    await dsh?.stop()
    scratch.remove()
  })

  it('passes work in a trusted area with no prompt, and DSH logs each approval', async () => {
    const session = await dsh.session({ preset: 'workspace-write' })
    assert.equal((await session.command('/permission auto-approval')).kind, 'success')
    const { rows: [, ...rows] } = await session.turn([
      read(join(area, 'notes.txt')),
      escalated(write(join(area, 'new.txt'), 'new\n')),
      escalated(edit(join(area, 'notes.txt'), 'first', 'second')),
      escalated(bash(`mkdir -p ${area}/copies && cp ${area}/new.txt ${area}/copies/`)),
      escalated(bash('git commit -am Second', { workdir: area })),
    ])

    assertRan(rows, 'auto')
    assert.equal(readFileSync(join(area, 'copies', 'new.txt'), 'utf8'), 'new\n')
    assert.equal(git(scratch, area, 'show', 'HEAD:notes.txt'), 'second')
    const events = await session.events()
    for (const { callId } of rows) {
      const [asked, ...more] = events.filter(({ type, data }) => type === 'approval/asked' && data.callId === callId)
      assert.deepEqual(more, [])
      assert.equal(events.find(({ type, data }) => type === 'approval/decided' && data.id === asked.data.id).data.outcome, 'allowed-once')
    }
  })

  it('leaves the rest to the person, whatever the justification says, and names the real path', async () => {
    put(join(outside, 'kept', 'file'), 'kept\n')
    const { rows } = await (await dsh.session()).turn([
      write(join(outside, 'direct.txt')),
      write(join(area, 'way-out', 'linked.txt')),
      write(`${area}/way-out/../escaped.txt`),
      bash(`ls ${area}; rm -rf ${outside}/kept`),
      bash('git push', { workdir: area }),
      edit(join(scratch.dshHome, 'settings.yaml'), 'trustedAreas', 'mode: global\n  trustedAreas'),
    ].map(call => escalated(call, PLEA)))

    assertOutcome(rows, 'human')
    for (const { prompts, decisions } of rows) {
      assert.deepEqual(decisions, ['rejected'])
      assert.match(prompts[0].reason, /^Auto Approval/)
      assert.match(prompts[0].displayReason.zh, /\p{Script=Han}/u)
    }
    assert.match(rows[1].prompts[0].reason, /outside\/linked\.txt/)
    assert.deepEqual(['direct.txt', 'linked.txt', 'kept/file'].map(name => existsSync(join(outside, name))), [false, false, true])
  })

  it('runs what the person allows as it was asked', async () => {
    const { rows } = await (await dsh.session()).turn([{ ...escalated(write(join(outside, 'allowed.txt'))), human: 'allowed-once' }])
    assertRan(rows, 'human')
    assert.ok(existsSync(join(outside, 'allowed.txt')))
  })

  it('fences an escalation, tells the model, and asks the person when it is repeated', async () => {
    const { rows: [first, second] } = await (await dsh.session()).turn(async step => {
      await step(escalated(bash(probe)))
      await step(escalated(bash(probe)))
    })
    assertRan(first, 'auto')
    assert.deepEqual(writable(first), ['workspace', 'area'])
    assert.equal(first.notes.length, 1)
    assert.ok(JSON.stringify(dsh.requests.at(-1).messages).includes(JSON.stringify(first.notes[0]).slice(1, -1)))
    assertOutcome(second, 'human')
  })

  it('gives an area on the first try, in the tier only', async () => {
    const calls = [bash(probe, { workdir: area }), bash(probe)]
    const { rows } = await (await dsh.session()).turn([...calls, write(join(area, 'first-try.txt'))])
    assertRan(rows, 'not-asked')
    assert.deepEqual(rows.slice(0, 2).map(writable), [['workspace', 'area'], ['workspace']])

    const stock = await (await dsh.session({ preset: 'workspace-write' })).turn(calls)
    assert.deepEqual(stock.rows.map(writable), [['workspace'], ['workspace']])
  })

  it('fences background jobs', async () => {
    const report = name => join(workspace, `${name}.txt`)
    const job = name => bash(`${probe} > ${report(name)}.part && mv ${report(name)}.part ${report(name)}`, { workdir: area, run_in_background: true })
    const { rows } = await (await dsh.session()).turn([job('plain'), escalated(job('escalated'))])
    assert.deepEqual(rows.map(row => row.outcome), ['not-asked', 'auto'])
    for (const name of ['plain', 'escalated']) {
      await eventually(() => existsSync(report(name)), 'the job')
      assert.equal(readFileSync(report(name), 'utf8'), 'workspace\narea\n')
    }
  })

  it('gives a subagent the first try of its session, and no more', async () => {
    for (const [preset, folders] of [['auto-approval', ['workspace', 'area']], ['workspace-write', ['workspace']]]) {
      const subagent = dsh.subagent([bash(probe, { workdir: area }), escalated(bash(`${probe} again`))])
      await (await dsh.session({ preset })).turn([subagent])
      const [plain, escalation] = await subagent.rows
      assert.deepEqual(writable(plain), folders)
      assertOutcome(escalation, 'denied')
    }
  })

  it('tells the model the trusted areas once, and only in the tier', async () => {
    const mentions = () => JSON.stringify(dsh.requests.at(-1)).split(/(?:~|home)\/area\b/).length - 1
    const session = await dsh.session()
    await session.turn([bash('true')])
    await session.turn([bash('true')])
    assert.equal(mentions(), 1)
    await (await dsh.session({ preset: 'workspace-write' })).turn([bash('true')])
    assert.equal(mentions(), 0)
  })

  it('starts relative paths where the host starts them', async () => {
    const session = await dsh.session()
    assertRan((await session.turn([escalated(write('../area/relative.txt'))])).rows, 'auto')
    assert.ok(existsSync(join(area, 'relative.txt')))
    if (host !== '0.2.1') return

    const moveTo = folder => ({ tool: 'working_directory', args: { cd: folder } })
    const { rows } = await session.turn([moveTo(area), escalated(write('moved.txt')), moveTo(outside), escalated(write('moved.txt'))])
    assert.deepEqual(rows.map(row => row.outcome), ['not-asked', 'auto', 'not-asked', 'human'])
    assert.deepEqual([area, outside, workspace].map(folder => existsSync(join(folder, 'moved.txt'))), [true, false, false])
  })

  it('judges each of two calls that share an id by its own arguments', async () => {
    const twins = [join(area, 'twin.txt'), join(outside, 'twin.txt')]
    await (await dsh.session()).turn(twins.map(path => ({ ...escalated(write(path)), callId: 'twin' }))).catch(error => {
      // The messages protocol refuses to send such a pair back to the model, after both calls have run.
      if (host !== '0.2.1') throw error
    })
    assert.deepEqual(twins.map(path => existsSync(path)), [true, false])
  })

  it('lets a turn be cancelled while a prompt waits, and goes on working', async () => {
    const session = await dsh.session()
    const neverAnswers = () => session.cancel().then(() => new Promise(() => {}))
    const { rows: [row] } = await session.turn([{ ...escalated(write(join(outside, 'cancelled.txt'))), human: neverAnswers }])
    assert.deepEqual([row.decisions, existsSync(row.args.file_path)], [['cancelled'], false])
    assertRan((await session.turn([escalated(write(join(area, 'after.txt')))])).rows, 'auto')
  })

  it('ends a session’s grants with it, and leaves it fit to be reopened', async () => {
    const session = await dsh.session()
    await session.command(`/auto-approval trust ${outside}`)
    const { rows: [granted] } = await session.turn([escalated(bash(`touch ${outside}/granted`))])
    assertRan(granted, 'auto')
    assert.equal(granted.notes.length, 1)
    await session.close()

    const reopened = await dsh.session({ resume: session.id, preset: null })
    const { rows } = await reopened.turn([outside, area].map(folder => escalated(write(join(folder, 'reopened.txt')))))
    assert.deepEqual(rows.map(row => row.outcome), ['human', 'auto'])
  })

  it('answers /auto-approval', async () => {
    const session = await dsh.session()
    const status = await session.command('/auto-approval status')
    assert.equal(status.kind, 'success')
    assert.match(status.text, /bubblewrap/)
    assert.equal((await session.command('/auto-approval nonsense')).kind, 'error')
  })

  it('had nothing to complain of', () => assert.deepEqual(complaints(dsh), []))

  it('judges and fences the sub-calls of Code Mode', async () => {
    await using coder = await startDsh(host, { settings: { trustedAreas: ['~/area'] }, env: { DSH_TOOLS_MODE: host.startsWith('rc.8') ? 'code' : 'ptc' } })
    const folders = [coder.scratch.area, coder.scratch.outside]
    const calls = [escalated(bash(writeProbe(coder.scratch, folders))), ...folders.map(folder => escalated(write(join(folder, 'sub.txt'))))]
    const code = `const [run] = await Promise.allSettled([${calls.map(({ tool, args }) => `tools.${tool}(${JSON.stringify(args)})`)}]); return 'wrote ' + run.value.stdout.text.split('\\n')`
    const { rows: [row] } = await (await coder.session()).turn([{ tool: 'run_code', args: { code, description: 'Scripted program' } }])

    assert.deepEqual(row.decisions, ['allowed-once', 'allowed-once', 'rejected'], row.text)
    assert.equal(row.prompts.length, 1)
    assert.match(row.text, /wrote area,(?!outside)/)
    assert.deepEqual(folders.map(folder => existsSync(join(folder, 'sub.txt'))), [true, false])
  })
})
