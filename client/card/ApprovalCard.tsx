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
import { asked, deliver, type Pending } from './pending.ts'
import { PlainCard } from './PlainCard.tsx'

export function ApprovalCard({ matched }: { matched: Pending }) {
  useTitleMark()
  return <Card key={matched.key} pending={matched} />
}

function Card({ pending }: { pending: Pending }) {
  const { t } = usePlugin()
  const card = useRef<HTMLElement>(null)
  useEffect(() => {
    // The card itself, not a button: the rest of a sentence that was being typed then presses nothing.
    const typing = document.activeElement
    if (typing === document.body || !typing?.checkVisibility?.()) card.current?.focus({ preventScroll: true })
  }, [])
  return (
    <div className="aa aa-seat" data-approval-key={pending.key}>
      <section ref={card} className="aa-card" tabIndex={-1} aria-label={t('card.waiting')}>
        <header className="aa-strip">
          <span className="aa-dot" />
          <span role="status">{t('card.waiting')}</span>
          <span className="aa-strip-end">{t('title')}</span>
        </header>
        <Boundary fallback={<PlainCard pending={pending} />}>
          <Loader pending={pending} />
        </Boundary>
      </section>
    </div>
  )
}

/** The host shows nothing at all in place of a card that throws, and the user could not answer. */
class Boundary extends Component<{ fallback: ReactNode; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError() {
    return { failed: true }
  }

  override render() {
    return this.state.failed ? this.props.fallback : this.props.children
  }
}

function Loader({ pending }: { pending: Pending }) {
  const { t } = usePlugin()
  const { data, error } = useQuery('prompt', { session: pending.sessionId, callId: asked(pending).callId ?? '' })
  if (error || data === null) return <PlainCard pending={pending} />
  if (data === undefined) return <p className="aa-card-body aa-muted">{t('loading')}</p>
  return <Question pending={pending} prompt={data} />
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
      const outcome = await api('choose', { session: pending.sessionId, callId: prompt.callId, answer })
      await deliver(pending, outcome === 'allowed-once' ? outcome : 'rejected')
    } catch (cause) {
      setError(cause as Error)
      setSent(false)
      // If the API is gone, loading again fails too, and the plain card takes over.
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
