/** The last resort. It uses neither the plugin's API nor the host's primitives, since either may be what failed. */
import { useState } from 'react'
import { usePlugin } from '../context.ts'
import { Literal } from '../ui/Literal.tsx'
import { useArmed } from './attention.ts'
import { asked, deliver, type HostOutcome, type Pending } from './pending.ts'

export function PlainCard({ pending }: { pending: Pending }) {
  const { t, language } = usePlugin()
  const [sent, setSent] = useState(false)
  const disabled = !useArmed() || sent
  const { toolName, reason, displayReason } = asked(pending)
  const answer = (outcome: HostOutcome) => {
    setSent(true)
    deliver(pending, outcome).catch(() => setSent(false))
  }
  return (
    <>
      <div className="aa-card-body" tabIndex={0} role="group" aria-label={t('card.details')}>
        <p className="aa-lines"><Literal text={displayReason?.[language] ?? reason ?? ''} lines /></p>
        <p className="aa-muted">{t('card.plain', { tool: toolName })}</p>
      </div>
      <div className="aa-card-foot">
        <div className="aa-actions">
          <button type="button" className="aa-plain-button" disabled={disabled} onClick={() => answer('rejected')}>{t('choice.reject')}</button>
          <button type="button" className="aa-plain-button" disabled={disabled} onClick={() => answer('allowed-once')}>{t('choice.once')}</button>
        </div>
      </div>
    </>
  )
}
