import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, escalated, makeScratch, put, startDsh, write } from './support/dsh.mjs'
import { MACHINES, searchPath } from './support/machines.mjs'

for (const machine of MACHINES) {
  test(`unfit areas neither break nor widen a call, on ${machine.name}`, async context => {
    const scratch = makeScratch()
    context.after(scratch.remove)
    const { root, home, dshHome, workspace, area, outside } = scratch
    const [inner, planted, swapped, missing] = [join(area, 'inner'), join(area, 'planted'), join(root, 'swapped'), join(root, 'missing')]
    const [odd, elsewhere] = [join(root, '我的 "files" $(x)'), join(root, 'elsewhere')]
    for (const folder of [inner, planted, swapped, odd, elsewhere]) mkdirSync(folder)
    const file = put(join(root, 'file.txt'), 'before\n')
    // The script hides its targets from the analysis, and says which of them it could write.
    const targets = { area, inner, odd, home, dshHome, outside, elsewhere, root }
    put(join(workspace, 'try.sh'), [
      ...Object.entries(targets).map(([name, folder]) => `(echo > '${folder}/probe') 2> /dev/null && echo ${name}`),
      `(echo after > '${file}') 2> /dev/null && echo file`,
      `(mkdir '${missing}') 2> /dev/null && echo missing`,
      'true',
    ].join('\n'))
    put(join(workspace, 'move.js'), `const fs = require('fs'); fs.renameSync('${inner}/probe', '${area}/moved'); fs.rmdirSync('${inner}')`)
    put(join(workspace, 'plant.sh'), `rmdir '${planted}' && ln -s '${elsewhere}' '${planted}'`)
    await using dsh = await startDsh(machine.host, {
      scratch,
      user: machine.user,
      env: { PATH: searchPath(scratch, machine) },
      settings: { trustedAreas: [missing, inner, area, planted, file, swapped, `${odd}/`, '~', dshHome] },
    })
    const session = await dsh.session()
    const play = async call => (await session.turn([call])).rows[0]
    async function fenced(command) {
      const row = await play(escalated(bash(command)))
      assert.deepEqual([row.outcome, row.value?.exitCode, row.value?.sandbox.mode], ['auto', 0, 'workspace-write'], row.text)
      return row.value.stdout.text.split('\n').filter(Boolean)
    }

    assert.deepEqual(await fenced('sh try.sh'), ['area', 'inner', 'odd'])
    await fenced('node move.js')
    assert.ok(existsSync(join(area, 'moved')) && !existsSync(inner))

    await fenced('sh plant.sh')
    rmdirSync(swapped)
    symlinkSync(elsewhere, swapped)
    assert.deepEqual(await fenced('sh try.sh'), ['area', 'odd'])
    for (const link of [planted, swapped]) assert.equal((await play(escalated(write(join(link, 'a'))))).outcome, 'human')
    assert.deepEqual(readdirSync(elsewhere), [])

    // What the fence is not given still serves calls whose effects are known.
    for (const call of [write(join(home, 'notes.txt')), bash(`echo more >> ${file}`), bash(`mkdir ${missing}`)]) {
      const row = await play(escalated(call))
      assert.deepEqual([row.outcome, row.isError, row.value?.exitCode ?? 0], ['auto', false, 0], row.text)
    }
    assert.equal(readFileSync(file, 'utf8'), 'before\nmore\n')
    assert.ok(existsSync(join(home, 'notes.txt')) && existsSync(missing))
    assert.equal((await play(escalated(write(join(home, '.hidden'))))).outcome, 'human')
  })
}
