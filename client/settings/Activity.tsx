/** Trying a command without running it, and the latest decisions of all sessions. */
import { Button, Input } from '@deepseek-ai/dsh-client-ui-primitives'
import { useState, type FormEvent } from 'react'
import { refresh, usePlugin, useQuery } from '../context.ts'
import { Row } from '../timeline/Row.tsx'
import type { Judgement } from '../../types.js'
import { Code, CommandBlock, Literal } from '../ui/Literal.tsx'
import { Badge, Fact, Failure, Reasons } from '../ui/parts.tsx'
import { useDraft, useOverview } from './state.ts'

const RECENT = 30
const TONES = { allow: 'good', review: 'info', ask: 'warn', deny: 'bad' } as const

export function TryCommand() {
  const { t } = usePlugin()
  const { host } = useOverview()
  const [command = '', setCommand] = useDraft('try.command')
  const [workspace = host.workspace ?? '', setWorkspace] = useDraft('try.workspace')
  const [tried, setTried] = useState<{ command: string; workspace: string }>()
  const submit = (event: FormEvent) => {
    event.preventDefault()
    if (command.trim() === '') return
    setTried({ command, workspace })
    refresh()
  }
  return (
    <form className="aa-field" aria-label={t('try.title')} onSubmit={submit}>
      <div>
        <h3>{t('try.title')}</h3>
        <p className="aa-muted">{t('try.help')}</p>
      </div>
      <textarea
        className="aa-textarea aa-mono"
        rows={2}
        value={command}
        aria-label={t('try.command')}
        placeholder="npm install && git push"
        spellCheck={false}
        onChange={event => setCommand(event.target.value)}
        onKeyDown={event => event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && submit(event)}
      />
      <div className="aa-add">
        <label className="aa-add aa-grow">
          <span className="aa-muted">{t('try.workspace')}</span>
          <Input className="aa-grow aa-mono" value={workspace} placeholder={t('try.noWorkspace')} spellCheck={false} onChange={event => setWorkspace(event.target.value)} />
        </label>
        <Button type="submit" variant="primary">{t('try.submit')}</Button>
      </div>
      <div role="status">{tried?.command === command && tried.workspace === workspace && <Trial {...tried} />}</div>
    </form>
  )
}

/** A query, so that the verdict follows the settings as they change. */
function Trial(tried: { command: string; workspace: string }) {
  const { data, error } = useQuery('trial', tried)
  return error ? <Failure error={error} /> : data && <Verdict judgement={data} />
}

function Verdict({ judgement }: { judgement: Judgement }) {
  const { t, say } = usePlugin()
  const { verdict, fenced, summary, command, reasons, roots, rule, suggestion } = judgement
  return (
    <div className="aa-verdict">
      <p><Badge tone={TONES[verdict]}>{t(fenced ? 'verdict.fenced' : `verdict.${verdict}`)}</Badge> <Literal text={say(summary)} /></p>
      {command.some(segment => segment.marked) && <CommandBlock segments={command} />}
      <dl className="aa-facts">
        {reasons.length > 0 && <Fact label={t('fact.findings')}><Reasons reasons={reasons} /></Fact>}
        {rule !== null && <Fact label={t('fact.rule')}><Code text={rule} /></Fact>}
        {roots.length > 0 && <Fact label={t('fact.writable')}>{roots.map(root => <p key={root}><Code text={root} /></p>)}</Fact>}
        {suggestion && <Fact label={t('fact.suggestion')}><Literal text={t('choice.trust-always', { folder: suggestion.label })} /></Fact>}
      </dl>
    </div>
  )
}

export function Recent() {
  const { t } = usePlugin()
  const { data, error } = useQuery('log', { query: { limit: RECENT } })
  const [open, setOpen] = useState<number>()
  return (
    <div className="aa-field" role="group" aria-label={t('recent.title')}>
      <div>
        <h3>{t('recent.title')}</h3>
        <p className="aa-muted">{t('recent.help')}</p>
      </div>
      <Failure error={error} />
      <div>
        {data?.rows.map(row => <Row key={row.record.id} row={row} open={row.record.id === open} onOpen={setOpen} />)}
        {data?.rows.length === 0 && <p className="aa-empty">{t('recent.empty')}</p>}
      </div>
    </div>
  )
}
