// The reviewer, tool rules and MCP calls, through the real hosts. Only the model and the person are scripted.
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { bash, BOTH_HOSTS, escalated, makeScratch, put, startDsh, write } from './support/dsh.mjs'

const opinion = (decision, reason = `Scripted ${decision}.`) => ({ text: JSON.stringify({ reason, decision }) })
const never = () => new Promise(() => {})
const mcp = (name, text = 'x') => ({ tool: `mcp__notes__${name}`, args: { text } })
const outcomes = rows => rows.map(row => row.outcome)

/** The reviewer's answer is chosen by a word in the call. */
const ANSWERS = {
  yes: () => opinion('allow'),
  no: () => opinion('deny'),
  unsure: () => opinion('ask'),
  prose: () => ({ text: `I would say ${opinion('allow').text}` }),
  long: () => opinion('allow', 'x'.repeat(3000)),
  tool: () => ({ calls: [{ callId: 'review', ...bash('true') }] }),
  error: () => { throw new Error('Scripted outage') },
  silent: never,
}

async function startWithReviewer(version, settings) {
  const scratch = makeScratch()
  const served = put(join(scratch.root, 'served.txt'), '')
  const server = { serverName: 'notes', transport: 'stdio', command: process.execPath, args: [fileURLToPath(new URL('support/mcp-server.mjs', import.meta.url)), served] }
  const reviews = []
  const hooks = {}
  const dsh = await startDsh(version, {
    scratch,
    settings,
    patch: [{ insert: [{ id: 'mcp-notes', name: '@deepseek-ai/dsh-mcp-client', config: server }] }],
    async reply(request) {
      reviews.push(request)
      await hooks.duringReview?.()
      return ANSWERS[/say-([a-z]+)/.exec(JSON.stringify(request))[1]]()
    },
  })
  const target = name => join(scratch.outside, `say-${name}`)
  return {
    ...dsh,
    reviews,
    hooks,
    target,
    touch: name => escalated(bash(`touch ${target(name)}`)),
    served: () => readFileSync(served, 'utf8').split('\n').filter(Boolean),
    configure: patch => dsh.evaluate(({ ctx }, values) => ctx.get('settings').update('auto-approval', values).then(() => true), patch),
    async [Symbol.asyncDispose]() {
      await dsh.stop()
      scratch.remove()
    },
  }
}

for (const version of BOTH_HOSTS) {
  test(`${version}: the reviewer in grant and narrow mode`, async t => {
    await using dsh = await startWithReviewer(version, { learnAfter: 0, reviewer: { mode: 'grant', instructions: 'STANDING-ORDER' } })
    const { touch, target, reviews } = dsh
    const session = await dsh.session()

    await t.test('an allow approves once, and the reviewer sees the user and the call only', async () => {
      await session.turn([bash('printf %s-%s TOOL OUTPUT')], 'EARLIER-WISH')
      const call = escalated(bash(`touch ${target('yes')}`, { description: 'AGENT-DESCRIPTION' }), 'AGENT-JUSTIFICATION')
      const { rows } = await session.turn([call, call], 'LATEST-WISH')
      assert.deepEqual([outcomes(rows), reviews.length, existsSync(target('yes'))], [['auto', 'auto'], 2, true])
      const sent = JSON.stringify(reviews[0])
      assert.match(sent, /EARLIER-WISH.*LATEST-WISH.*touch .*outside/)
      assert.match(sent, /STANDING-ORDER/)
      assert.doesNotMatch(sent, /AGENT-|TOOL-OUTPUT|Done\.|Auto Approval|workspace-write/)
      assert.deepEqual([reviews[0].tools ?? [], reviews[0].model, reviews[0].thinking], [[], dsh.requests[0].model, { type: 'disabled' }])
      assert.match((await session.command('/auto-approval why')).text, /Scripted allow/)
    })

    await t.test('every other answer and every failure goes to the person, with the reason', async () => {
      const expected = { no: /Scripted deny/, unsure: /Scripted ask/, prose: /required form/, long: /too long/, tool: /required form/, error: /Scripted outage/ }
      const { rows } = await session.turn(Object.keys(expected).map(touch))
      for (const [index, [name, reason]] of Object.entries(expected).entries()) {
        assert.deepEqual([rows[index].outcome, existsSync(target(name))], ['human', false], name)
        assert.match(rows[index].prompts[0].reason, reason)
      }
    })

    await t.test('it is not asked about what the fence settles, what it may not lift, or what it cannot see whole', async () => {
      reviews.length = 0
      const tree = join(dsh.scratch.outside, 'say-yes-tree')
      put(join(tree, 'file'), 'text')
      const { rows } = await session.turn([escalated(bash('ls')), escalated(bash(`rm -r ${tree}`)), escalated(write(target('yes-big'), 'x'.repeat(9000))), mcp('create_note')])
      assert.deepEqual([outcomes(rows), reviews.length], [['auto', 'human', 'human', 'not-asked'], 0])
      assert.match(rows[2].prompts[0].reason, /longer than the 8000/)
    })

    await t.test('a cancelled call cancels its review', async () => {
      dsh.hooks.duringReview = () => session.cancel()
      const { rows, end } = await session.turn([touch('silent')])
      dsh.hooks.duringReview = undefined
      assert.deepEqual([end.kind, rows[0].prompts, rows[0].decisions], ['aborted', [], ['cancelled']])
      assert.match((await session.command('/auto-approval why')).text, /say-silent/)
    })

    await t.test('an allow does not count if the settings changed meanwhile', async () => {
      dsh.hooks.duringReview = () => dsh.configure({ dangerousPatterns: ['late'] })
      const { rows } = await session.turn([touch('yes-late')])
      dsh.hooks.duringReview = undefined
      assert.deepEqual([outcomes(rows), existsSync(target('yes-late'))], [['human'], false])
    })

    await t.test('narrow checks what a prefix allows, and nothing else', async () => {
      await dsh.configure({ reviewer: { mode: 'narrow', model: 'deepseek-v4-pro' }, commandPrefixes: ['yes-narrow', 'no-narrow'].map(name => ({ tool: 'shell', prefix: `touch ${target(name)}` })) })
      reviews.length = 0
      const { rows } = await session.turn(['yes-narrow', 'no-narrow', 'yes-unlisted'].map(touch))
      assert.deepEqual([outcomes(rows), reviews.map(review => review.model)], [['auto', 'human', 'human'], ['deepseek-v4-pro', 'deepseek-v4-pro']])
    })

    await t.test('a time-out and a missing route go to the person', async () => {
      await dsh.configure({ reviewer: { mode: 'manage', timeoutMs: 1000 } })
      assert.match((await session.turn([touch('silent')])).rows[0].prompts[0].reason, /timed out/)
      await dsh.configure({ reviewer: { provider: 'absent' } })
      assert.match((await session.turn([touch('yes-routeless')])).rows[0].prompts[0].reason, /absent/)
    })
  })

  test(`${version}: the reviewer in manage mode, MCP calls and tool rules`, async t => {
    const toolRules = [
      { match: 'mcp__notes__drop_*', action: 'deny' },
      { match: '*__{drop_all,add_tag,list_secrets}', action: 'allow' },
      { match: '*_secrets', action: 'review' },
    ]
    await using dsh = await startWithReviewer(version, { learnAfter: 0, toolRules, reviewer: { mode: 'manage' } })
    const { touch, target, reviews, served } = dsh

    await t.test('a refusal rejects the call and tells the agent why', async () => {
      const { rows, end } = await (await dsh.session()).turn([touch('no'), touch('unsure'), touch('error')])
      assert.deepEqual([outcomes(rows), end.kind], [['denied', 'human', 'human'], 'completed'])
      assert.match(rows[0].text, /Scripted deny\..*materially safer/s)
    })

    await t.test('MCP calls that read go on, and the rest are reviewed', async () => {
      reviews.length = 0
      const calls = [mcp('search_notes'), mcp('create_note', 'say-yes'), mcp('get_and_delete', 'say-no'), mcp('frobnicate', 'say-unsure')]
      const { rows } = await (await dsh.session()).turn(calls)
      assert.deepEqual([outcomes(rows), reviews.length], [['not-asked', 'auto', 'denied', 'human'], 3])
      assert.deepEqual(served(), ['search_notes x', 'create_note say-yes'])
      assert.match(JSON.stringify(reviews[0]), /publish/)
    })

    await t.test('the strictest tool rule wins, also for a subagent', async () => {
      const before = served().length
      const subagent = dsh.subagent([mcp('drop_all'), mcp('list_secrets', 'say-yes'), mcp('create_note', 'say-yes'), mcp('list_drafts')])
      const { rows } = await (await dsh.session()).turn([mcp('add_tag'), mcp('drop_all'), mcp('list_secrets', 'say-yes'), subagent])
      assert.deepEqual(outcomes(rows.slice(0, 3)), ['not-asked', 'not-asked', 'auto'])
      assert.match(rows[1].text, /mcp__notes__drop_\*/)
      assert.deepEqual((await subagent.rows).map(row => row.isError), [true, true, true, false])
      assert.deepEqual(served().slice(before), ['add_tag x', 'list_secrets say-yes', 'list_drafts x'])
    })

    await t.test('three refusals in a row end the turn, and /approve allows the exact action once', async () => {
      const session = await dsh.session()
      assert.equal((await session.command('/approve')).kind, 'error')
      const { end } = await session.turn([touch('no-1'), mcp('create_note', 'say-no-2'), touch('no-3'), touch('yes-after')])
      assert.deepEqual([end.kind, existsSync(target('yes-after'))], ['aborted', false])
      const shown = (await session.events()).findLast(event => event.type === 'command/done').data.text
      assert.match(shown, /3 calls in a row.*say-no-3.*say-no-2.*say-no-1/s)

      assert.match((await session.command('/approve')).text, /say-no-3/)
      assert.match((await session.command('/approve 2')).text, /say-no-2/)
      assert.deepEqual(outcomes((await (await dsh.session()).turn([touch('no-3')])).rows), ['denied'])
      const retries = [touch('no-1'), escalated(touch('no-3'), 'Other words.'), touch('no-3'), mcp('create_note', 'say-no-2')]
      assert.deepEqual(outcomes((await session.turn(retries)).rows), ['denied', 'auto', 'denied', 'auto'])
      assert.deepEqual([existsSync(target('no-3')), served().at(-1)], [true, 'create_note say-no-2'])
    })

    await t.test('ten refusals of the last fifty end the turn', async () => {
      const session = await dsh.session()
      const pairs = count => Array.from({ length: count }, () => [touch('no'), touch('yes')]).flat()
      assert.equal((await session.turn(pairs(9))).end.kind, 'completed')
      assert.equal((await session.turn(pairs(1))).end.kind, 'aborted')
      assert.match((await session.events()).findLast(event => event.type === 'command/done').data.text, /10 of the last 50/)
    })

    await t.test('no rule or review weakens another layer', async () => {
      await dsh.evaluate(({ ctx }) => {
        ctx.on('tools/pre-execute', (call, next) => /^(ask|deny) /.test(call.arguments.text) ? { kind: call.arguments.text.split(' ')[0], reason: 'Another layer' } : next())
      })
      const before = [served(), reviews.length]
      const calls = ['add_tag', 'create_note'].flatMap(name => [mcp(name, 'ask say-yes'), mcp(name, 'deny say-yes')])
      const { rows } = await (await dsh.session()).turn(calls)
      assert.deepEqual([outcomes(rows), served(), reviews.length], [['human', 'not-asked', 'human', 'not-asked'], ...before])
    })

    await t.test('with no reviewer, a review rule asks the person, even about a harmless command', async () => {
      await dsh.configure({ reviewer: { mode: 'off' }, toolRules: [...toolRules, { match: 'bash', action: 'review' }] })
      const { rows } = await (await dsh.session()).turn([mcp('list_secrets'), mcp('create_note'), mcp('drop_all'), bash('ls')])
      assert.deepEqual([outcomes(rows), rows.map(row => row.isError)], [['human', 'not-asked', 'not-asked', 'human'], [true, false, true, true]])
    })
  })
}
