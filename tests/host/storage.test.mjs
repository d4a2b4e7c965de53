// The store as the real hosts use it: what reaches the disk, and what happens when the disk fails us.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, BOTH_HOSTS, escalated, put, startDsh, write } from './support/dsh.mjs'

for (const version of BOTH_HOSTS) {
  test(`${version}: the store`, async t => {
    await using dsh = await startDsh(version, { settings: { learnAfter: 1 }, human: 'allowed-once' })
    const { dshHome, outside } = dsh.scratch
    const store = join(dshHome, 'auto-approval')
    const session = await dsh.session()
    const outcomes = async (...calls) => (await session.turn(calls.map(call => escalated(call)))).rows.map(row => row.outcome)
    const why = async () => (await session.command('/auto-approval why')).text

    await t.test('holds no value, heredoc or file content, in the log or in what was learned', async () => {
      await outcomes(
        bash(`NAME=hidden-value; touch ${outside}/$NAME`),
        bash(`cat > ${outside}/notes <<EOF\nhidden-body\nEOF`),
        bash(`bash <<EOF\ntouch ${outside}/hidden-script\nEOF`),
        bash('true --password hidden-flag; KEY="hidden-unclosed'),
        write(join(outside, 'file'), 'hidden-content'),
      )
      assert.match(await why(), /NAME=‹12 chars›/)
      const files = readdirSync(store).filter(name => name.endsWith('.db'))
      assert.deepEqual(files, ['lists.db', 'log.db'])
      for (const name of files) assert.deepEqual(readFileSync(join(store, name), 'latin1').match(/.{0,80}hidden-\w+/g), null, name)
    })

    await t.test('when damaged, is left as it is and approves nothing until it is moved away', async () => {
      const lists = put(join(store, 'lists.db'), 'not a database')
      assert.deepEqual(await outcomes(bash('ls')), ['human'])
      assert.match((await session.command('/auto-approval status')).text, /lists\.db is damaged/)
      assert.equal(readFileSync(lists, 'utf8'), 'not a database')
      await why()
      rmSync(lists)
      assert.deepEqual(await outcomes(bash('ls')), ['auto'])
    })

    await t.test('when it cannot be written, loses neither the prompt nor the answer', async () => {
      await why()
      rmSync(store, { recursive: true })
      symlinkSync(join(outside, 'unplugged', 'disk'), store)
      assert.deepEqual(await outcomes(bash(`touch ${outside}/answered`), bash('ls')), ['human', 'auto'])
      assert.ok(existsSync(join(outside, 'answered')))
      assert.match(dsh.output(), /could not be remembered/)
    })
  })
}
