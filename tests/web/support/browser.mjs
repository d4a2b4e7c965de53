// Chromium, and the steps through DSH's own pages that every test needs.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import axe from 'axe-core'
import { chromium } from 'playwright-core'
import { eventually } from '../../host/support/expect.mjs'

/** With SCREENSHOTS=FOLDER, every state that is checked with axe is saved there too. */
const { SCREENSHOTS, CHROMIUM } = process.env

export function launch() {
  const candidates = process.env.PATH.split(delimiter).flatMap(folder => ['chromium', 'chromium-browser', 'google-chrome'].map(name => join(folder, name)))
  const executablePath = CHROMIUM ?? candidates.find(existsSync)
  assert.ok(executablePath, 'put chromium on PATH, or name it in CHROMIUM')
  return chromium.launch({ executablePath })
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true })

/** One browser tab on a running `dsh web`. */
export class App {
  errors = []
  language = 'en'

  static async open(browser, web) {
    const context = await browser.newContext({ locale: 'en-US', viewport: { width: 1180, height: 860 }, reducedMotion: 'reduce' })
    const app = new App(web, await context.newPage())
    await app.load()
    return app
  }

  constructor(web, page) {
    Object.assign(this, { web, page })
    page.setDefaultTimeout(40_000)
    page.on('pageerror', error => this.errors.push(error))
    this.card = page.locator('.aa-card')
    this.settings = page.locator('.aa-settings')
    this.timeline = page.locator('.aa-timeline')
    this.messageBox = page.locator('textarea:visible, [contenteditable=true]:visible').last()
  }

  load() {
    return this.page.goto(this.web.host.url)
  }

  /** What a first visit asks for. */
  async chooseWorkspace() {
    const { page } = this
    for (const name of ['Continue', 'Choose workspace', 'Edit path']) await page.getByRole('button', { name }).first().click()
    const path = page.getByRole('dialog').getByRole('textbox')
    await path.fill(this.web.scratch.workspace)
    await path.press('Enter')
    await button(page, 'Open').click()
    await page.getByRole('button', { name: /Access mode/ }).waitFor()
  }

  async send(text) {
    await this.messageBox.click()
    await this.page.keyboard.insertText(text)
    await this.page.keyboard.press('Enter')
  }

  /** Has the model make the calls, one for each step. Gives a function that waits for the end of the turn. */
  async play(...calls) {
    const { play, tag } = this.web.scripts.add(async step => {
      for (const call of calls) await step(call)
    })
    await this.send(`Do the scripted work. ${tag}`)
    return async () => {
      await eventually(() => play.rows.length === calls.length, 'the calls to end')
      await this.idle()
    }
  }

  idle() {
    return this.page.getByRole('button', { name: /^(Send message|发送消息)$/ }).waitFor()
  }

  /** Waits for a card that shows `text` and takes answers. */
  async question(text) {
    await this.card.filter({ hasText: text }).locator('.aa-actions > button:last-child:enabled').waitFor()
    return this.card
  }

  /** Answers with `act`, and waits for that card to go, since the next one may look the same. */
  async answer(act) {
    const key = await this.page.locator('[data-approval-key]').getAttribute('data-approval-key')
    await act()
    await this.page.locator(`[data-approval-key=${JSON.stringify(key)}]`).waitFor({ state: 'detached' })
  }

  async switchToChinese() {
    await this.openSettings('General')
    await button(this.page.getByRole('dialog'), 'English').click()
    await this.page.getByRole('menuitem', { name: '中文' }).click()
    this.language = 'zh'
    await this.closeSettings()
  }

  async openSettings(section = /^(Auto Approval|自动审批)$/) {
    const { page } = this
    const name = /^(Settings|设置)$/
    await page.getByRole('button', { name: /^(Settings|设置|Account menu|账[号户]菜单)$/ }).click()
    if (this.web.version === '0.2.1') await page.getByRole('menuitem', { name }).click()
    await page.getByRole('dialog').getByRole('navigation').getByRole('button', { name: section }).click()
  }

  async closeSettings() {
    await this.page.getByRole('dialog').getByRole('button', { name: /^(Close|关闭)$/ }).click()
  }

  field(key) {
    return this.settings.locator(`[data-setting="${key}"]`)
  }

  /** Fails on a serious or critical axe finding in the plugin's parts of the page, in the light or the dark theme. */
  async inspect(state) {
    const { page } = this
    if (!await page.evaluate(() => 'axe' in window)) await page.evaluate(axe.source)
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme })
      await page.locator(colorScheme === 'dark' ? 'body[data-ds-dark-theme]' : 'body:not([data-ds-dark-theme])').waitFor()
      const findings = await page.evaluate(async () => {
        for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish()
        const { violations } = await window.axe.run('.aa', { resultTypes: ['violations'] })
        return violations.filter(({ impact }) => ['serious', 'critical'].includes(impact)).flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`))
      })
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${this.web.version}-${this.language}-${state}-${colorScheme}.png`) })
      assert.deepEqual(findings, [], `axe on ${state}, ${colorScheme}`)
    }
  }
}
