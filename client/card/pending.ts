/** One shape for the host's pending approval, which differs by version. */

interface Asked {
  callId?: string
  reason?: string
}

interface Interaction {
  kind: string
  key: string
  sessionId: string
}

/** DSH 0.1.0-rc.8. */
interface Wrapped extends Interaction {
  payload: Asked
}

export type Pending = Wrapped | (Interaction & Asked)

/** The plugin starts the text of every question in its scope with its name. The others keep the stock card. */
const OURS = 'Auto Approval'

export function asked(pending: Pending): Asked {
  return 'payload' in pending ? pending.payload : pending
}

const givenUp = new Set<string>()

/** The host's own card takes the question over the next time that the host selects. */
export function giveUp(pending: Pending): void {
  givenUp.add(pending.key)
}

export function selectApproval(props: { interactions?: Pending[]; pendingInteraction?: Pending }): Pending | null {
  const pending = (props.interactions ?? [props.pendingInteraction]).find(item => item?.kind === 'approval')
  return pending && asked(pending).reason?.startsWith(OURS) && !givenUp.has(pending.key) ? pending : null
}
