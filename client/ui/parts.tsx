/** Small pieces that the card, the timeline and the Settings page share. */
import type { ReactNode } from 'react'
import { usePlugin } from '../context.ts'
import type { Reason } from '../../types.js'
import { Icon } from './Icon.tsx'
import { Literal } from './Literal.tsx'

export type Tone = 'good' | 'info' | 'warn' | 'bad' | 'plain'

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  return <span className={`aa-badge aa-${tone}`}>{children}</span>
}

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <div className={`aa-notice aa-${tone}`}>
      <Icon name={tone === 'warn' || tone === 'bad' ? 'warning' : 'info'} />
      <div>{children}</div>
    </div>
  )
}

export function Failure({ error, id }: { error: Error | undefined; id?: string }) {
  const { explain } = usePlugin()
  return error && <p id={id} role="alert" className="aa-error"><Literal text={explain(error)} lines /></p>
}

export function RemoveButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" className="aa-icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name="close" />
    </button>
  )
}

/** A labelled line inside a `dl.aa-facts`. */
export function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  )
}

export function Reasons({ reasons }: { reasons: Reason[] }) {
  const { t, say } = usePlugin()
  return (
    <ul className="aa-reasons">
      {reasons.map((reason, index) => (
        <li key={index}>
          {reason.kind && <Badge tone={reason.kind === 'opaque' || reason.kind === 'outside' ? 'warn' : 'bad'}>{t(`finding.${reason.kind}`)}</Badge>}
          <Literal text={say(reason)} />
        </li>
      ))}
    </ul>
  )
}
