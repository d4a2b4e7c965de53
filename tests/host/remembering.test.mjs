// Prefixes, lists, grants, learning and the log, through the real hosts. What is allowed really runs, in scratch folders.
import assert from 'node:assert/strict'
import { chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { after, before, describe, it } from 'node:test'
import { toolPath } from '../../scripts/project.mjs'
import { openCard } from './support/card.mjs'
import { BOTH_HOSTS, bash, escalated, makeScratch, put, startDsh, write } from './support/dsh.mjs'
import { assertOutcome, assertRan, complaints, writable, writeProbe } from './support/expect.mjs'

const full = (command, more) => escalated(bash(command, more))
const answered = (call, human, times = 1) => Array.from({ length: times }, () => ({ ...call, human }))
const outcomes = ({ rows }) => rows.map(row => row.outcome)

for (const host of BOTH_HOSTS) describe(`remembering answers on DSH ${host}`, () => {
  const scratch = makeScratch()
  const { area, home, outside, root, workspace } = scratch
  const otherProject = join(home, 'other-project')
  // A stand-in for docker, which can write its log only when it runs with no sandbox.
  const dockerLog = join(root, 'docker.log')
  chmodSync(put(join(root, 'programs', 'docker'), `#!/bin/sh\necho "$*" >> '${dockerLog}'\n`), 0o755)
  const timesRun = line => readFileSync(dockerLog, 'utf8').split('\n').filter(logged => logged === line).length
  const commandPrefixes = ['docker stop', 'bash'].map(prefix => ({ tool: 'shell', prefix }))
  let dsh, card

  async function start(settings) {
    await dsh?.stop()
    dsh = await startDsh(host, { scratch, settings, env: { PATH: [join(root, 'programs'), toolPath].join(delimiter) } })
    card = await openCard(dsh)
  }
  const set = (key, value) => card.api('edit', { key, change: { kind: 'set', value } })

  before(async () => {
    mkdirSync(otherProject)
    await start({ trustedAreas: [area], commandPrefixes })
  })
  after(async () => {
    await dsh?.stop()
    scratch.remove()
  })

  it('allows a prefix with no sandbox, one simple command at a time, and refuses one that covers anything', async () => {
    const session = await dsh.session()
    const turn = await session.turn([full('docker stop a | tail'), full('docker stop a && docker start a'), full(`docker stop a > ${outside}/log`)])
    assert.deepEqual(outcomes(turn), ['auto', 'human', 'human'])
    assert.equal(timesRun('stop a'), 1)
    assert.match(complaints(dsh).join('\n'), /commandPrefixes\[1\].*can run anything/)
  })

  it('lets a grant cover the same call with trimmings, and no other', async () => {
    const session = await dsh.session()
    const command = 'docker ps -a && docker restart web'
    const turn = await session.turn([
      card.choosing(session, full(command), 'session'),
      full(`${command} 2>&1 | tail`),
      full(`${command} > ~/.bashrc`),
      full('docker ps -a && docker restart db'),
      full(command, { workdir: otherProject }),
    ])
    assert.deepEqual(outcomes(turn), ['human', 'auto', 'human', 'human', 'human'])
    assertOutcome((await (await dsh.session({ cwd: otherProject })).turn([full(command)])).rows, 'human')
    assertOutcome((await (await dsh.session()).turn([full(command)])).rows, 'human')
    assert.deepEqual([timesRun('restart web'), timesRun('restart db'), existsSync(join(home, '.bashrc'))], [2, 0, false])

    assert.match((await session.command('/auto-approval grants')).text, /^1\. call: docker ps -a && docker restart web \(runs with no sandbox\)$/)
    assert.equal((await session.command('/auto-approval revoke 1')).kind, 'success')
    assertOutcome((await session.turn([full(command)])).rows, 'human')
  })

  it('ends a grant of the whole mode with the session', async () => {
    const session = await dsh.session()
    assert.deepEqual(outcomes(await session.turn([card.choosing(session, full('docker kill a'), 'mode'), full('docker kill b')])), ['human', 'auto'])
    assert.equal((await card.api('grants', { session: session.id })).length, 1)
    await session.close()
    assert.deepEqual(await card.api('grants', { session: session.id }), [])
  })

  it('runs the waiting call fenced when its folder is trusted, and never with full access', async () => {
    const session = await dsh.session()
    const [docs, site] = ['docs', 'site'].map(name => join(home, name))
    for (const folder of [docs, site]) mkdirSync(folder)
    const probe = writeProbe(scratch, [workspace, docs, outside])
    const { rows } = await session.turn([
      card.choosing(session, full(`touch ${docs}/made && ${probe}`), 'trust-session'),
      card.choosing(session, escalated(write(join(site, 'page.txt'))), 'trust-session'),
      escalated(write(join(docs, 'later.txt'))),
    ])
    assertRan(rows.slice(0, 2), 'human')
    assertRan(rows[2], 'auto')
    assert.deepEqual(writable(rows[0]), ['workspace', 'docs'])
    assert.deepEqual(rows[0].decisions, ['cancelled', 'allowed-once'])
    assert.ok(existsSync(join(site, 'page.txt')))
  })

  it('runs nothing and grants nothing on a Reject that follows a Trust which failed', async () => {
    const session = await dsh.session()
    const folder = join(home, 'refused')
    mkdirSync(folder)
    await dsh.evaluate(({ ctx }) => {
      const settings = ctx.get('settings')[Symbol.for('cordis.original')]
      settings.mutate = () => {
        delete settings.mutate
        throw new Error('Scripted full disk')
      }
    })
    let refusal
    async function human({ callId }) {
      refusal = await card.choose(session, callId, { choice: 'trust-always' }).catch(error => error.message)
      return 'rejected'
    }
    const { rows: [row] } = await session.turn([{ ...full(`touch ${folder}/made`), human }])
    assert.match(refusal, /Scripted full disk/)
    assert.deepEqual([row.decisions, existsSync(join(folder, 'made'))], [['rejected'], false])
    assert.deepEqual(await card.api('grants', { session: session.id }), [])
  })

  it('takes a folder out again if a Reject ends the question while it is being saved', async () => {
    const session = await dsh.session()
    const folder = join(home, 'overtaken')
    mkdirSync(folder)
    const trusted = async () => (await card.api('overview', {})).fields.trustedAreas
    const before = await trusted()
    await dsh.evaluate(({ ctx }) => {
      const settings = ctx.get('settings')[Symbol.for('cordis.original')]
      globalThis.saving = new Promise(begun => {
        settings.mutate = async function (...args) {
          delete settings.mutate
          await new Promise(resolve => {
            globalThis.finishSaving = resolve
            begun()
          })
          return this.mutate(...args)
        }
      })
    })
    let trust
    async function human({ callId }) {
      trust = card.choose(session, callId, { choice: 'trust-always' }).catch(error => error.message)
      await dsh.evaluate(() => globalThis.saving)
      return 'rejected'
    }
    const { rows: [row] } = await session.turn([{ ...full(`touch ${folder}/made`), human }])
    await dsh.evaluate(() => globalThis.finishSaving())
    const refusal = await trust
    assert.deepEqual([row.decisions, await trusted()], [['rejected'], before])
    assert.match(refusal, /no longer waiting/)
    assert.deepEqual(outcomes(await session.turn([full(`touch ${folder}/made`)])), ['human'])
  })

  it('withholds the areas of a rejected call for the turn, and passes on the note', async () => {
    const session = await dsh.session()
    put(join(area, 'work', 'notes.txt'), 'only copy\n')
    const probe = full(writeProbe(scratch, [workspace, area]))
    const { rows } = await session.turn([card.choosing(session, full(`rm -r ${area}/work`), 'reject', { note: 'Keep my notes.' }), probe])
    assert.match(rows[0].text, /The user rejected this call, and says: Keep my notes\./)
    assert.deepEqual(writable(rows[1]), ['workspace'])
    assert.deepEqual(writable((await session.turn([probe])).rows[0]), ['workspace', 'area'])
  })

  it('answers another plugin only by a grant for its tool and reason', async () => {
    await dsh.evaluate(({ ctx }) => {
      ctx.on('tools/pre-execute', (call, next) => call.arguments.description?.startsWith('Guarded') ? { kind: 'ask', reason: call.arguments.description } : next())
    })
    const session = await dsh.session()
    const guarded = description => bash('echo hello', { description })
    const turn = await session.turn([card.choosing(session, guarded('Guarded one'), 'session'), guarded('Guarded one'), guarded('Guarded two')])
    assert.deepEqual(outcomes(turn), ['human', 'auto', 'human'])
    assert.match(turn.rows[2].prompts[0].reason, /The plugin says: Guarded two$/)
  })

  it('learns from three equal answers, says so first, and never learns a script', async () => {
    const session = await dsh.session()
    const call = full('docker pause web')
    const script = full(`sh ${put(join(workspace, 'job.sh'), 'true\n')} && docker pause job`)
    const { rows } = await session.turn([...answered(call, 'allowed-once', 2), ...answered(call, 'cancelled'), ...answered(call, 'allowed-once', 2)])
    assert.deepEqual(rows.map(row => row.prompts.map(({ reason }) => reason.includes('allow list'))), [[false], [false], [true], [true], []])
    assert.match(rows[3].prompts[0].displayReason.zh, /允许列表/)

    const scripted = await session.turn(answered(script, 'allowed-once', 4))
    assertRan(scripted.rows, 'human')
    assert.match(scripted.rows[3].prompts[0].reason, /remembered only if you choose/)
    assert.match((await session.turn(answered(full('docker pause db'), 'rejected', 4))).rows[3].prompts[0].reason, /is on your deny list/)
  })

  it('keeps lists and the log over a restart, lets a project override everywhere, and enforces a deny when told to', async () => {
    const here = await dsh.session()
    await here.turn([
      card.choosing(here, full('docker start everywhere'), 'everywhere'),
      card.choosing(here, full('docker start here'), 'deny-everywhere'),
      card.choosing(here, full('API_TOKEN=swordfish docker start secret <<< hunter2'), 'once'),
      card.choosing(here, full('docker start here'), 'project'),
    ])
    await start()
    const calls = ['start everywhere', 'start here', 'pause web'].map(words => full(`docker ${words}`))
    assert.deepEqual(outcomes(await (await dsh.session()).turn(calls)), ['auto', 'auto', 'auto'])
    const there = await dsh.session({ cwd: otherProject })
    assert.deepEqual(outcomes(await there.turn(calls)), ['auto', 'human', 'human'])

    const { rows: logged } = await card.api('log', { query: { session: here.id } })
    assert.deepEqual(logged.map(({ record }) => record.outcome), ['person', 'person', 'rejected', 'person'])
    assert.doesNotMatch(JSON.stringify(logged), /swordfish|hunter2/)

    await set('denyList.enforce', true)
    const { rows: [denied] } = await there.turn([full('docker start here')])
    assertOutcome(denied, 'denied')
    assert.match(denied.text, /on the user's deny list/)
    assert.match((await there.command('/auto-approval why')).text, /^Rejected by the deny list: bash docker start here/)

    await set('logDecisions', false)
    const unlogged = await dsh.session()
    assertRan((await unlogged.turn([calls[0]])).rows, 'auto')
    assert.deepEqual((await card.api('log', { query: { session: unlogged.id } })).rows, [])
  })
})
