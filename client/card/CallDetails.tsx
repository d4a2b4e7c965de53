/** What the call would really do, why it asks, and apart from both, what the model says about it. */
import { useLayoutEffect, useRef, useState } from 'react'
import { usePlugin } from '../context.ts'
import type { Prompt } from '../../types.js'
import { Code, CommandBlock, Literal, visible } from '../ui/Literal.tsx'
import { Badge, Fact, Notice, Reasons } from '../ui/parts.tsx'
import { DiffView } from './DiffView.tsx'

export function CallDetails({ prompt }: { prompt: Prompt }) {
  const { t } = usePlugin()
  const call = useRef<HTMLDivElement>(null)
  const [overflows, setOverflows] = useState(false)
  useLayoutEffect(() => {
    const block = call.current
    if (!block) return
    // A long command must not keep the part that asks out of sight.
    const mark = block.querySelector('mark')
    if (mark && mark.offsetTop > block.clientHeight - 24) block.scrollTop = mark.offsetTop - 48
    // Some systems hide scroll bars, and what is out of sight would be allowed too.
    const observer = new ResizeObserver(() => setOverflows(block.scrollHeight > block.clientHeight + 4))
    observer.observe(block)
    return () => observer.disconnect()
  }, [])

  let headline = t('card.tool', { tool: visible(prompt.tool) })
  if (prompt.command.length > 0) headline = t('card.command')
  else if (prompt.diff?.before === null && !prompt.diff.truncated) headline = t('card.create')
  else if (prompt.path !== null) headline = t(prompt.tool === 'write' ? 'card.write' : 'card.edit')

  return (
    <>
      <div className="aa-headline">
        <h2>{headline}</h2>
        {overflows && <Badge tone="warn">{t('card.scroll')}</Badge>}
      </div>
      {prompt.path !== null && <p><Code text={prompt.path} /></p>}
      <div ref={call} className="aa-call" tabIndex={0} role="group" aria-label={headline}>
        {prompt.command.length > 0 && <CommandBlock segments={prompt.command} />}
        {prompt.diff && <DiffView diff={prompt.diff} />}
        {prompt.arguments !== null && <CommandBlock segments={[{ text: prompt.arguments, marked: false }]} />}
      </div>
      <dl className="aa-facts">
        {prompt.folder !== null && <Fact label={t('fact.folder')}><Code text={prompt.folder} /></Fact>}
        {prompt.reasons.length > 0 && <Fact label={t('fact.why')}><Reasons reasons={prompt.reasons} /></Fact>}
        {prompt.origin === 'plugin' && <Fact label={t('fact.plugin')}><Literal text={prompt.hostReason} /></Fact>}
        {prompt.reviewer !== null && <Fact label={t('fact.reviewer')}><Literal text={prompt.reviewer} /></Fact>}
        {prompt.claim !== null && (
          <Fact label={t('fact.claim')}>
            <q className="aa-claim"><Literal text={prompt.claim} /></q> <span className="aa-muted">{t('card.unchecked')}</span>
          </Fact>
        )}
      </dl>
    </>
  )
}

export function Consequence({ prompt }: { prompt: Prompt }) {
  const { t } = usePlugin()
  if (prompt.unsandboxed) {
    return <Notice tone="warn">{t(prompt.path === null ? 'card.unsandboxed' : 'card.unsandboxedFile')}</Notice>
  }
  return prompt.mode === 'workspace-write' && <Notice tone="plain">{t('card.workspaceWrite')}</Notice>
}
