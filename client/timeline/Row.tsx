/** One decision. It opens to its reason, and can become an entry of the allow or deny list. */
import { Button } from '@deepseek-ai/dsh-client-ui-primitives'
import { memo, useState } from 'react'
import { useAction, usePlugin } from '../context.ts'
import type { Key, List, LogOutcome, LogRow } from '../../types.js'
import { Icon } from '../ui/Icon.tsx'
import { Code, CommandBlock, Literal } from '../ui/Literal.tsx'
import { Badge, Fact, Failure, Reasons, type Tone } from '../ui/parts.tsx'

export const TONES: Record<LogOutcome, Tone> = {
  automatic: 'good',
  fenced: 'good',
  rule: 'info',
  reviewer: 'info',
  person: 'warn',
  rejected: 'bad',
  unanswered: 'plain',
}

const SUMMARY_CHARS = 200
const CLOCK = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' })
const DAY = new Intl.DateTimeFormat(undefined, { month: '2-digit', day: '2-digit' })

export const Row = memo(function Row({ row, open, onOpen }: { row: LogRow; open: boolean; onOpen(id: number | undefined): void }) {
  const { t } = usePlugin()
  const { id, time, outcome, tool, call } = row.record
  const today = new Date(time).toDateString() === new Date().toDateString()
  return (
    <div className="aa-entry">
      <button type="button" className="aa-entry-head" aria-expanded={open} onClick={() => onOpen(open ? undefined : id)}>
        <span className="aa-entry-time aa-muted">{(today ? CLOCK : DAY).format(time)}</span>
        <span className="aa-entry-outcome"><Badge tone={TONES[outcome]}>{t(`outcome.${outcome}`)}</Badge></span>
        <span className="aa-entry-tool aa-clip aa-muted"><Literal text={tool} /></span>
        <span className="aa-clip aa-grow"><Code text={call.slice(0, SUMMARY_CHARS)} /></span>
        <Icon name="chevron" />
      </button>
      {open && <Details row={row} />}
    </div>
  )
})

function Details({ row: { record, reasons, lists } }: { row: LogRow }) {
  const { t, say, language } = usePlugin()
  return (
    <div className="aa-entry-body">
      <CommandBlock segments={[{ text: record.call, marked: false }]} />
      <dl className="aa-facts">
        <Fact label={t('fact.decided')}>
          {t(`decider.${record.decider}`)}
          {record.reason !== null && <p className="aa-muted"><Literal text={say({ en: record.reason, zh: record.reasonZh ?? record.reason })} /></p>}
        </Fact>
        {reasons.length > 0 && <Fact label={t('fact.findings')}><Reasons reasons={reasons} /></Fact>}
        {record.review !== null && <Fact label={t('fact.reviewer')}><Literal text={say({ en: record.review, zh: record.reviewZh ?? record.review })} /></Fact>}
        {record.workdir !== null && <Fact label={t('fact.folder')}><Code text={record.workdir} /></Fact>}
        {record.fenceRoots.length > 0 && <Fact label={t('fact.writable')}>{record.fenceRoots.map(root => <p key={root}><Code text={root} /></p>)}</Fact>}
        <Fact label={t('fact.when')}>{new Date(record.time).toLocaleString(language)}</Fact>
      </dl>
      {record.permission && <MakeRule id={record.id} permission={record.permission.key} lists={lists} />}
    </div>
  )
}

const RULES = [
  { name: 'project', list: 'allow', everywhere: false },
  { name: 'everywhere', list: 'allow', everywhere: true },
  { name: 'deny', list: 'deny', everywhere: false },
] as const

function MakeRule({ id, permission, lists }: { id: number; permission: Key; lists: List[] }) {
  const { t, api } = usePlugin()
  const { run, error, busy } = useAction()
  const [added, setAdded] = useState<List>()
  const add = (list: List, everywhere: boolean) => run(() => api('remember', { id, key: permission, list, everywhere }).then(() => setAdded(list)))
  return (
    <div className="aa-rule">
      {RULES.filter(({ list }) => lists.includes(list)).map(({ name, list, everywhere }) => (
        <Button key={name} variant="outline" size="sm" onClick={() => busy || add(list, everywhere)}>{t(`choice.${name}`)}</Button>
      ))}
      <p role="status" className="aa-muted">{added ? t(`rule.added.${added}`) : lists.includes('allow') && t('rule.unsandboxed')}</p>
      <Failure error={error} />
    </div>
  )
}
