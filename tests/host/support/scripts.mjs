// Turns a test's script into the model's answers. A tag in the user's message says which script a request belongs to.

const TAG = /\[script (\d+)\]/g

const userText = ({ messages }) => messages
  .filter(message => message.role === 'user')
  .flatMap(({ content }) => typeof content === 'string' ? content : content.map(block => block.text ?? ''))
  .join('\n')

/** A script is a list of calls, all made in one step, or `async step => ...`, where each `await step(calls)` is a model turn. */
class Play {
  rows = []
  modelTurns = 0
  ended = Promise.withResolvers()
  #answer
  #resume

  constructor(script, { issue, report }) {
    const step = async input => {
      const calls = [input].flat().map(issue)
      await new Promise(resume => {
        this.#resume = resume
        this.#answer({ calls })
      })
      const rows = await report(calls)
      this.rows.push(...rows)
      return Array.isArray(input) ? rows : rows[0]
    }
    this.#resume = async () => {
      try {
        await (typeof script === 'function' ? script(step) : step(script))
      } catch (error) {
        this.error = error
      }
      this.#resume = undefined
      this.#answer({ text: 'Done.' })
      this.ended.resolve(this.rows)
    }
  }

  /** Lets the script run up to its next step, and gives the model's answer. */
  advance() {
    if (!this.#resume) return { text: 'Done.' }
    this.modelTurns += 1
    return new Promise(answer => {
      this.#answer = answer
      this.#resume()
    })
  }

  /** After the turn: if the host ended it early, the script still gets the rows of its last step. */
  async finish() {
    if (this.#resume && this.modelTurns > 0) await this.advance()
    if (this.error) throw this.error
  }
}

export class Scripts {
  #plays = []

  /** `hooks.issue(call)` gives a call its id, and `hooks.report(calls)` says what became of them. */
  constructor(hooks) {
    this.hooks = hooks
  }

  add(script) {
    const play = new Play(script, this.hooks)
    return { play, tag: `[script ${this.#plays.push(play) - 1}]` }
  }

  /** The play that a model request continues, if any. A request without tools is a reviewer's or a title's. */
  find(request) {
    return request.tools?.length ? this.#plays[[...userText(request).matchAll(TAG)].at(-1)?.[1]] : undefined
  }
}
