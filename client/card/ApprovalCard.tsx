/** Takes the place of the message box while a question in the plugin's scope waits. */
import { Component, useEffect, useRef, useState, type ReactNode } from 'react'
import { Refusal } from '../api.ts'
import { refresh, usePlugin, useQuery } from '../context.ts'
import type { Answer, Prompt } from '../../types.js'
import { Failure } from '../ui/parts.tsx'
import { useArmed, useTitleMark } from './attention.ts'
import { CallDetails, Consequence } from './CallDetails.tsx'
import { Choices } from './Choices.tsx'
import { Grants } from './Grants.tsx'
import { asked, giveUp, type Pending } from './pending.ts'

/** `reselect` makes the host choose a card anew. */
export function ApprovalCard({ matched, reselect }: { matched: Pending; reselect(): void }) {
  const fallBack = () => {
    giveUp(matched)
    reselect()
  }
  return (
    <Boundary key={matched.key} onError={fallBack}>
      <Card pending={matched} />
    </Boundary>
  )
}

/** The host shows nothing at all in place of a card that throws, and the user could not answer. */
class Boundary extends Component<{ onError(): void; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError() {
    return { failed: true }
  }

  override componentDidCatch() {
    this.props.onError()
  }

  override render() {
    return this.state.failed ? null : this.props.children
  }
}

function Card({ pending }: { pending: Pending }) {
  const { t } = usePlugin()
  const { data: prompt, error } = useQuery('prompt', { session: pending.sessionId, callId: asked(pending).callId ?? '' })
  const card = useRef<HTMLElement>(null)
  useTitleMark()
  useEffect(() => {
    // The card itself, not a button: the rest of a sentence that was being typed then presses nothing.
    const typing = document.activeElement
    if (typing === document.body || !typing?.getClientRects().length) card.current?.focus({ preventScroll: true })
  }, [])
  if (error || prompt === null) throw new Error('dsh-auto-approval: no details for this question', { cause: error })
  return (
    <div className="aa aa-seat" data-approval-key={pending.key}>
      <section ref={card} className="aa-card" tabIndex={-1} aria-label={t('card.waiting')}>
        <header className="aa-strip">
          <span className="aa-dot" />
          <span role="status">{t('card.waiting')}</span>
          <span className="aa-strip-end">{t('title')}</span>
        </header>
        {prompt ? <Question pending={pending} prompt={prompt} /> : <p className="aa-card-body aa-muted">{t('loading')}</p>}
      </section>
    </div>
  )
}

function Question({ pending, prompt }: { pending: Pending; prompt: Prompt }) {
  const { t, api } = usePlugin()
  const armed = useArmed()
  const [sent, setSent] = useState(false)
  const [error, setError] = useState<Error>()

  async function send(answer: Answer): Promise<void> {
    if (!armed || sent) return
    setSent(true)
    try {
      // This ends the question, and the host then takes the card away.
      await api('choose', { session: pending.sessionId, callId: prompt.callId, question: prompt.question, answer })
    } catch (cause) {
      setError(cause as Error)
      setSent(false)
      // If the API is gone, loading again fails too, and the host's card takes over.
      if (!(cause instanceof Refusal)) refresh()
    }
  }

  return (
    <>
      <div className="aa-card-body" tabIndex={0} role="group" aria-label={t('card.details')}>
        <CallDetails prompt={prompt} />
      </div>
      <div className="aa-card-foot">
        <Consequence prompt={prompt} />
        <Failure error={error} />
        <Choices prompt={prompt} disabled={!armed || sent} onAnswer={send} />
        <Grants session={pending.sessionId} />
      </div>
    </>
  )
}
