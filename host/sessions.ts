/** What the core needs to know of a session, read the way each host offers it. */
import type { Delegator, SessionFacts } from '../types.js'
import { instanceOf } from './decorate.ts'
import { type Agent, type Context, required, type Session } from './dsh.ts'

interface Standing {
  preset: string
  sandboxMode: string
  workspace: string
}

const CHANGES_STANDING = /^(permission\/|sandbox\/|approval\/policy$|turn\/start$)/

export class Sessions {
  readonly #ctx: Context
  /** rc.8 walks the whole session log for these, so they are kept until an event can have changed them. */
  readonly #standing = new WeakMap<Session, Standing>()

  constructor(ctx: Context) {
    this.#ctx = ctx
    ctx.on('session/event', (session, { type }) => {
      if (CHANGES_STANDING.test(type)) this.#standing.delete(session)
    }, { prepend: true })
  }

  facts({ session }: Agent): SessionFacts {
    return {
      id: session.id,
      ...this.#standingOf(session),
      base: this.#ctx.get('workingDirectory')?.get(session),
      delegatedBy: session.header.origin === 'subagent' ? this.#delegator(session) : undefined,
    }
  }

  /** Counts those of every session, since any of them could be writing to the same folders. */
  backgroundJobs(): number | undefined {
    const service = this.#ctx.get('jobs')
    if (!service) return undefined
    // A call through the proxy costs far more than the listing, and there are two for every open session.
    const jobs = instanceOf(service)
    // `list` takes the owner up to 0.1.5, and its id after. Given the other form it lists only jobs that have no owner.
    const listed = required(this.#ctx, 'agents').list().flatMap(agent => [...jobs.list(agent), ...jobs.list(agent.id)])
    return new Set(listed.filter(job => job.status === 'running' || job.status === 'stopping').map(job => job.id)).size
  }

  #standingOf(session: Session): Standing {
    let standing = this.#standing.get(session)
    if (!standing) {
      const { mode, workspaceRoot } = required(this.#ctx, 'sandboxPolicy').resolve({ session })
      const preset = required(this.#ctx, 'permissionPresets').current(session.snapshotEvents ? session : session.events ?? [])
      standing = { preset, sandboxMode: mode, workspace: session.header.cwd ?? workspaceRoot }
      this.#standing.set(session, standing)
    }
    return standing
  }

  /** The top-level session that a subagent works for. A fork has a parent too, but stands on its own. */
  #delegator({ header: { parentSession: id = '' } }: Session): Delegator {
    const parent = this.#ctx.get('sessions')?.get(id)
    if (!parent) return { id, preset: null }
    return parent.header.origin === 'subagent' ? this.#delegator(parent) : { id, preset: this.#standingOf(parent).preset }
  }
}
