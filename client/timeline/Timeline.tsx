/** A session's decisions, newest first. Only the pages near the viewport are drawn. */
import { Button } from '@deepseek-ai/dsh-client-ui-primitives'
import { memo, useEffect, useRef, useState, type RefObject } from 'react'
import { useActivity, usePlugin, useQuery } from '../context.ts'
import type { SessionProps } from '../host.ts'
import type { LogOutcome, LogRow } from '../../types.js'
import { Failure, Notice } from '../ui/parts.tsx'
import { Row, TONES } from './Row.tsx'
import { useLog } from './useLog.ts'

const OUTCOMES = Object.keys(TONES) as LogOutcome[]

export function Timeline(props: SessionProps) {
  const { t } = usePlugin()
  const signal = useActivity(props)
  const [outcome, setOutcome] = useState<LogOutcome>()
  const { data } = useQuery('counts', { session: props.sessionId }, signal)
  const count = (name: LogOutcome) => data?.counts[name] ?? 0
  const filter = (name: LogOutcome | undefined, total: number) => (
    <button key={name} type="button" className="aa-pill" aria-pressed={outcome === name} onClick={() => setOutcome(name)}>
      {name && <span className={`aa-dot aa-${TONES[name]}`} />}
      {t(name ? `outcome.${name}` : 'timeline.all')} <b>{total.toLocaleString()}</b>
    </button>
  )
  return (
    // The attribute asks the host for the whole height, with the message box floating over it.
    <div className="aa aa-timeline" data-conversation-composer-overlay="">
      <div className="aa-filters" role="group" aria-label={t('timeline.filter')}>
        {filter(undefined, OUTCOMES.reduce((sum, name) => sum + count(name), 0))}
        {OUTCOMES.filter(name => name !== 'unanswered' || count(name) > 0).map(name => filter(name, count(name)))}
      </div>
      <Rows key={`${props.sessionId} ${outcome}`} session={props.sessionId} outcome={outcome} signal={signal} logging={data?.logging ?? true} />
    </div>
  )
}

function Rows({ session, outcome, signal, logging }: { session: string; outcome: LogOutcome | undefined; signal: unknown; logging: boolean }) {
  const { t } = usePlugin()
  const { log, error, loadOlder } = useLog(session, outcome, signal)
  const [open, setOpen] = useState<number>()
  const scroller = useRef<HTMLDivElement>(null)
  return (
    <div ref={scroller} className="aa-scroller">
      <div className="aa-column">
        {!logging && <Notice tone="plain">{t('timeline.off')}</Notice>}
        <Failure error={error} />
        {log?.pages.length === 0 && <p className="aa-empty">{t(outcome ? 'timeline.noMatch' : 'timeline.empty')}</p>}
        {log?.pages.map(rows => (
          <Page key={rows.at(-1)?.record.id} rows={rows} open={rows.some(row => row.record.id === open) ? open : undefined} onOpen={setOpen} scroller={scroller} />
        ))}
        {log?.more && <Older key={log.pages.length} onNear={loadOlder} scroller={scroller} />}
      </div>
    </div>
  )
}

/** Reports whether an element is within two screens of the scroller's viewport, and its height. */
function useNear(scroller: RefObject<HTMLElement>, report: (near: boolean, height: number) => void) {
  const element = useRef<HTMLDivElement>(null)
  const latest = useRef(report)
  useEffect(() => void (latest.current = report))
  useEffect(() => {
    const observer = new IntersectionObserver(
      entries => entries.forEach(entry => latest.current(entry.isIntersecting, entry.boundingClientRect.height)),
      { root: scroller.current, rootMargin: '200% 0px' },
    )
    if (element.current) observer.observe(element.current)
    return () => observer.disconnect()
  }, [scroller])
  return element
}

interface PageProps {
  rows: LogRow[]
  open: number | undefined
  onOpen(id: number | undefined): void
  scroller: RefObject<HTMLElement>
}

const Page = memo(function Page({ rows, open, onOpen, scroller }: PageProps) {
  const [parkedHeight, setParkedHeight] = useState<number>()
  const element = useNear(scroller, (near, height) => setParkedHeight(near ? undefined : height))
  return (
    <div ref={element} style={{ height: parkedHeight }}>
      {parkedHeight === undefined && rows.map(row => <Row key={row.record.id} row={row} open={row.record.id === open} onOpen={onOpen} />)}
    </div>
  )
})

function Older({ onNear, scroller }: { onNear(): void; scroller: RefObject<HTMLElement> }) {
  const { t } = usePlugin()
  const element = useNear(scroller, near => near && onNear())
  return (
    <div ref={element} className="aa-empty">
      <Button variant="outline" size="sm" onClick={onNear}>{t('timeline.older')}</Button>
    </div>
  )
}
