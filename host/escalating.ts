/** Which tools can ask for a wider sandbox. The persistent shells share their names with the tools that can. */
import { type Agent, type Context, required } from './dsh.ts'

export class EscalatingTools {
  readonly #ctx: Context
  /** DSH lists all of an agent's tools to find one, so its answers are kept until a tool changes or a turn starts. */
  #known = new WeakMap<Agent, Map<string, boolean>>()

  constructor(ctx: Context) {
    this.#ctx = ctx
    const forget = (): void => { this.#known = new WeakMap() }
    ctx.on('tools/change', forget)
    ctx.on('session/event', (_session, { type }) => { if (type === 'turn/start') forget() })
  }

  has(name: string, agent: Agent): boolean {
    const known = this.#known.get(agent) ?? new Map<string, boolean>()
    const answer = known.get(name) ?? required(this.#ctx, 'tools').get(name, agent)?.parameters?.properties?.sandbox_permissions !== undefined
    this.#known.set(agent, known.set(name, answer))
    return answer
  }
}
