/** One shape for the host's pending approval, which differs by version. */
type HostOutcome = 'allowed-once' | 'rejected'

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
  payload: Asked & { approvalId: string }
  respond(response: unknown): Promise<{ accepted: boolean; reason?: string }>
}

interface Flat extends Interaction, Asked {
  answer(outcome: HostOutcome): Promise<void>
}

export type Pending = Wrapped | Flat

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

export async function deliver(pending: Pending, outcome: HostOutcome): Promise<void> {
  if (!('payload' in pending)) return await pending.answer(outcome)
  const value = { sessionId: pending.sessionId, approvalId: pending.payload.approvalId, outcome }
  const receipt = await pending.respond({ ok: true, value })
  if (!receipt.accepted) throw new Error(receipt.reason)
}
