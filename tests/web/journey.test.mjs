// One user's way from a blank home, in order: each test goes on from where the last one ended.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { bash, BOTH_HOSTS, edit, escalated, put, read, write } from '../host/support/dsh.mjs'
import { App, button, launch } from './support/browser.mjs'
import { fillLog } from './support/log.mjs'
import { startWeb } from './support/server.mjs'

const ALLOW_ONCE = 'Control+Shift+Enter'

for (const version of BOTH_HOSTS) describe(`dsh web ${version}`, () => {
  let browser, web, app, page
  const inHome = path => join(web.scratch.home, path)
  const tab = name => app.settings.getByRole('tab', { name }).click()
  const view = name => page.getByRole('tab', { name, exact: true }).click()
  const accessMode = name => page.getByRole('button', { name: `Access mode, current: ${name}` })

  before(async () => {
    browser = await launch()
    web = await startWeb(version, { prepare: ({ home }) => ['.npm', '.cache/uv', 'notes', 'projects/site'].forEach(name => mkdirSync(join(home, name), { recursive: true })) })
    app = await App.open(browser, web)
    page = app.page
    await app.chooseWorkspace()
  })

  after(async () => {
    await browser?.close()
    await web?.stop()
    assert.deepEqual(app.errors, [])
  })

  test('Settings says that it is active, which fence it has, and what to do first', async () => {
    await app.openSettings()
    await app.settings.getByText(/Fence: \w+, self-test passed/).waitFor()
    await app.settings.getByText('No area yet').waitFor()
    assert.equal(await app.settings.getByText('has no login').count(), version === 'rc.8' ? 1 : 0)
    await app.inspect('settings-blank')
    await app.closeSettings()
  })

  test('outside the tier the stock card asks', async () => {
    const done = await app.play(escalated(bash('touch ~/outside/stock')))
    await page.locator('[data-approval-key]').waitFor()
    assert.equal(await app.card.count(), 0)
    await button(page, 'Reject').click()
    await done()
  })

  test('/permission chooses the tier, and the card shows what would really happen', async () => {
    await app.send('/permission auto-approval')
    await accessMode('Auto Approval').waitFor()
    await app.play(escalated(bash('echo start && touch ~/area/made && grep NoNewPrivs /proc/self/status > ~/area/status'), 'Entirely <b>safe</b>'))
    const card = await app.question('Run this command?')
    const marked = (await card.locator('mark').allTextContents()).join()
    assert.match(marked, /touch ~\/area\/made/)
    assert.doesNotMatch(marked, /echo start/)
    assert.equal(await card.locator('q').textContent(), 'Entirely <b>safe</b>')
    for (const text of [web.scratch.workspace, inHome('area/made'), 'runs with no sandbox']) assert.ok((await card.textContent()).includes(text), text)
    assert.match(await page.title(), /^● /)
    await app.inspect('card-command')
  })

  test('trusting the folder on the card runs the waiting call fenced, also after a reload', async () => {
    await page.reload()
    await button(await app.question('Run this command?'), 'Trust ~/area').click()
    await app.idle()
    assert.ok(existsSync(inHome('area/status')), `the model was told: ${JSON.stringify(web.requests.at(-1).messages.slice(-2))}`)
    assert.match(readFileSync(inHome('area/status'), 'utf8'), /NoNewPrivs:\s+1/)
    assert.doesNotMatch(await page.title(), /●/)
    await (await app.play(escalated(bash('touch ~/area/again')), write(inHome('area/first-try'))))()
    assert.ok(existsSync(inHome('area/again')) && existsSync(inHome('area/first-try')))
  })

  test('a session grant holds until its chip is revoked, and a rejection takes a note to the model', async () => {
    const call = escalated(bash('echo line >> ~/outside/log'))
    let done = await app.play(call, call)
    await button(await app.question('outside/log'), 'Allow for this session').click()
    await done()
    assert.equal(readFileSync(inHome('outside/log'), 'utf8'), 'line\nline\n')

    const revoke = page.getByRole('button', { name: /^Revoke .*outside\/log/ })
    await revoke.waitFor()
    await app.inspect('grant-chip')
    await revoke.click()
    await revoke.waitFor({ state: 'detached' })

    done = await app.play(call)
    const note = (await app.question('outside/log')).getByRole('textbox')
    await note.fill('Use the other folder')
    await note.press('Enter')
    await done()
    assert.equal(readFileSync(inHome('outside/log'), 'utf8'), 'line\nline\n')
    assert.match(JSON.stringify(web.requests.at(-1).messages), /Use the other folder/)
  })

  test('an edit shows its real path and diff with hidden characters, and only a chord answers by key', async () => {
    const file = put(inHome('notes/config.js'), 'const name = "site"\nconst admin = false\nexport { name, admin }\n')
    const done = await app.play(read(file), escalated(edit('../notes/config.js', 'admin = false', 'admin = true // \u202E<img src=x>')))
    const card = await app.question('Change this file?')
    await card.getByText(file, { exact: true }).waitFor()
    assert.match(await card.locator('.aa-removed').textContent(), /admin = false/)
    assert.match(await card.locator('.aa-added').textContent(), /admin = true \/\/ U\+202E<img src=x>/)
    await app.inspect('card-diff')

    await page.keyboard.type('yes please')
    for (const key of ['Enter', 'Escape', 'Control+Enter', 'Shift+Enter']) await page.keyboard.press(key)
    await app.question('Change this file?')
    assert.match(readFileSync(file, 'utf8'), /admin = false/)
    await page.keyboard.press(ALLOW_ONCE)
    await done()
    assert.match(readFileSync(file, 'utf8'), /admin = true/)
  })

  test('a long command opens at the part that asks and says that there is more, and a chord rejects it', async () => {
    const done = await app.play(escalated(bash(`${':\n'.repeat(40)}touch ~/outside/buried`)))
    const card = await app.question('Scroll to read all of it')
    const [box, mark] = await Promise.all(['.aa-call', 'mark'].map(selector => card.locator(selector).boundingBox()))
    assert.ok(mark.y >= box.y && mark.y + mark.height <= box.y + box.height)
    await page.keyboard.press('Control+Shift+Backspace')
    await done()
    assert.ok(!existsSync(inHome('outside/buried')))
  })

  test('the question that would teach has a box to untick, and the menu works by keyboard', async () => {
    const call = escalated(bash('echo line >> ~/outside/habit'))
    const done = await app.play(call, call, call, call, call)
    const box = app.card.getByRole('checkbox')
    for (const round of [1, 2, 3]) {
      await app.question('outside/habit')
      assert.equal(await box.count(), round === 3 ? 1 : 0)
      if (round === 3) await box.uncheck()
      await app.answer(() => page.keyboard.press(ALLOW_ONCE))
    }
    await button(await app.question('outside/habit'), 'More').focus()
    await page.keyboard.press('Enter')
    await page.locator('[role=menuitem]:focus', { hasText: 'Trust ~/outside for this session' }).waitFor()
    await app.inspect('card-menu')
    await page.keyboard.press('ArrowDown')
    assert.equal(await page.locator(':focus').textContent(), 'Always allow in this project')
    await page.keyboard.press('Enter')
    await done()
    assert.equal(readFileSync(inHome('outside/habit'), 'utf8'), 'line\n'.repeat(5))
  })

  test('a Reject on the stock card holds after a Trust that did not get through', async () => {
    const done = await app.play(escalated(bash('touch ~/notes/untrusted')))
    const card = await app.question('notes/untrusted')
    await page.route(url => url.pathname.includes('/auto-approval'), route => route.abort())
    await button(card, 'Trust ~/notes').click()
    await button(page.locator('[data-approval-key]:not(.aa)'), 'Reject').click()
    await done()
    await page.unrouteAll({ behavior: 'ignoreErrors' })
    assert.ok(!existsSync(inHome('notes/untrusted')))
  })

  test('the stock card takes over when ours cannot be drawn or the API is gone', async () => {
    const api = url => url.pathname.includes('/auto-approval')
    await page.route(api, async route => {
      const response = await route.fetch()
      await route.fulfill({ response, body: (await response.text()).replace('"reasons":', '"renamed":') })
    })
    const done = await app.play(escalated(bash('touch ~/outside/broken')), escalated(bash('touch ~/outside/gone')))
    const stock = page.locator('[data-approval-key]:not(.aa)')
    await stock.getByText('touch ~/outside/broken').waitFor()
    await page.route(api, route => route.abort())
    await app.answer(() => button(stock, 'Allow once').click())
    await button(stock, 'Reject').click()
    await done()
    await page.unrouteAll({ behavior: 'ignoreErrors' })
    assert.deepEqual([existsSync(inHome('outside/broken')), existsSync(inHome('outside/gone'))], [true, false])
  })

  test('the counter leads to the timeline, which is live, filters, and turns a row into a rule', async () => {
    await page.locator('.aa-counter').click()
    const done = await app.play(escalated(bash('touch ~/area/live')))
    const rows = app.timeline.locator('.aa-entry')
    await rows.first().filter({ hasText: 'touch ~/area/live' }).waitFor()
    await done()
    await page.getByRole('button', { name: '6 auto-approved' }).waitFor()
    await rows.first().getByRole('button').click()
    await app.inspect('timeline')

    await button(app.timeline, 'Rejected 4').click()
    await rows.first().filter({ hasText: 'Rejected' }).waitFor()
    assert.deepEqual((await rows.locator('code').allTextContents()).map(call => call.split('/').at(-1)), ['gone', 'untrusted', 'buried', 'log'])
    await rows.first().getByRole('button').click()
    await button(app.timeline, 'Always deny in this project').click()
    await app.timeline.getByText('Added to the deny list').waitFor()
  })

  test('the lists show what the card and the timeline added, and an entry can be removed', async () => {
    await app.openSettings()
    await tab('Rules')
    await app.settings.getByRole('group', { name: 'Allow list' }).getByText('>> ~/outside/habit').waitFor()
    const denied = app.settings.getByRole('group', { name: 'Deny list' })
    await button(denied, 'Remove touch ~/outside/gone').click()
    await denied.getByText('Empty.').waitFor()
  })

  test('a refused value stays in its field with the cause, even past closing the dialog', async () => {
    const field = app.field('dangerousPatterns')
    await field.getByRole('textbox').fill('(terraform')
    await page.keyboard.press('Enter')
    await field.getByRole('alert').filter({ hasText: 'is refused' }).waitFor()
    await app.inspect('settings-rules')
    await page.keyboard.press('Escape')
    await app.openSettings()
    assert.equal(await field.getByRole('textbox').inputValue(), '(terraform')
    await field.getByRole('textbox').fill('\\bterraform\\b')
    await page.keyboard.press('Enter')
    await field.getByRole('listitem').waitFor()
  })

  test('a command is tried against the settings of this moment, and is not run', async () => {
    await tab('Try and review')
    const verdict = app.settings.locator('.aa-verdict')
    for (const [command, expected] of [['touch ~/area/tried', 'Allowed, fenced'], ['echo terraform', 'Asks you'], ['make && git push --force', 'Asks you']]) {
      await app.settings.getByRole('textbox', { name: 'Command' }).fill(command)
      await page.keyboard.press('Enter')
      await verdict.getByText(expected, { exact: true }).waitFor()
    }
    assert.ok(!existsSync(inHome('area/tried')))
    await app.inspect('settings-try')
  })

  test('areas are added by browsing and by ticking a cache, and show their state', async () => {
    await tab('Basics')
    const areas = app.field('trustedAreas')
    for (const name of ['Browse…', 'projects']) await button(areas, name).click()
    await button(areas, 'site').waitFor()
    await app.inspect('settings-browser')
    await button(areas, 'Trust this folder').click()
    await areas.getByRole('listitem').filter({ hasText: `~/projectsTrusted${inHome('projects')}` }).waitFor()
    await app.settings.getByRole('checkbox', { name: /^npm/ }).click()
    await areas.getByRole('listitem').filter({ hasText: '~/.npm' }).waitFor()
    await areas.getByRole('textbox').fill('~')
    await page.keyboard.press('Enter')
    await areas.getByText('It holds your home folder').waitFor()
    await app.inspect('settings-areas')
    await button(areas, 'Remove ~').click()
    await areas.getByText('It holds your home folder').waitFor({ state: 'detached' })
  })

  test('a changed value is marked and can be reset', async () => {
    await tab('Reviewer')
    const mode = app.field('reviewer.mode')
    await mode.getByRole('radio', { name: /^Double-check/ }).click()
    await app.field('reviewer.model').waitFor()
    await app.inspect('settings-reviewer')
    await button(mode, 'Reset').click()
    await mode.getByText('Changed').waitFor({ state: 'detached' })
    assert.ok(await mode.getByRole('radio', { name: /^Off/ }).isChecked())

    await page.getByRole('tab', { name: 'Reviewer' }).press('End')
    await app.field('maxCommandChars').getByRole('textbox').fill('5,000')
    await page.keyboard.press('Tab')
    await app.field('maxCommandChars').getByText('Changed').waitFor()
    await app.inspect('settings-advanced')
  })

  test('the edits, and the tier as the default of General settings, survive a restart', async () => {
    const dialog = page.getByRole('dialog')
    await dialog.getByRole('navigation').getByRole('button', { name: 'General' }).click()
    await button(dialog, 'Workspace Write').click()
    await page.getByRole('menuitem', { name: 'Auto Approval' }).click()
    await button(dialog, 'Auto Approval').nth(1).waitFor()

    await web.restart()
    await app.load()
    await app.openSettings()
    await app.field('trustedAreas').waitFor()
    assert.deepEqual(await app.field('trustedAreas').locator('li > div > code').allTextContents(), ['~/area', '~/projects', '~/.npm'])
    await tab('Advanced')
    assert.equal(await app.field('maxCommandChars').getByRole('textbox').inputValue(), '5000')
    await app.closeSettings()

    await button(page, 'New session').last().click()
    await page.getByRole('tab').first().waitFor({ state: 'detached' })
    await accessMode('Auto Approval').waitFor()
    await (await app.play(escalated(bash('touch ~/projects/site/new'))))()
    assert.ok(existsSync(inHome('projects/site/new')))
  })

  test('the card, the timeline and Settings speak Chinese', async () => {
    await app.switchToChinese()
    const done = await app.play(escalated(bash('touch ~/outside/中文'), '需要创建文件'))
    const card = await app.question('运行这条命令？')
    assert.doesNotMatch(await card.locator('.aa-reasons').textContent(), /writes|outside the/)
    await app.inspect('card-command')
    await button(card, '允许一次').click()
    await done()
    await view('审批')
    await app.timeline.getByRole('button', { name: /由你允许 bash/ }).click()
    await app.inspect('timeline')
    await app.openSettings()
    for (const [name, state] of [['基本', 'areas'], ['规则', 'rules'], ['试判与记录', 'try']]) {
      await tab(name)
      await app.inspect(`settings-${state}`)
    }
    await app.closeSettings()
  })

  test('the timeline reaches the end of 10,000 entries with a few hundred rows in the page', async () => {
    fillLog(web.scratch.dshHome, 10_000)
    await page.evaluate(() => window.dispatchEvent(new Event('focus')))
    await button(app.timeline, '全部 10,000').waitFor()
    const most = await app.timeline.locator('.aa-scroller').evaluate(async scroller => {
      let rows = 0
      for (const deadline = Date.now() + 90_000; Date.now() < deadline;) {
        scroller.scrollTop = scroller.scrollHeight
        await new Promise(requestAnimationFrame)
        rows = Math.max(rows, scroller.querySelectorAll('.aa-entry').length)
        if (scroller.scrollHeight > 10_000 * 38 && scroller.textContent.includes('site/new')) return rows
      }
      return Infinity
    })
    assert.ok(most <= 500, `${most} rows at once`)
  })
})
