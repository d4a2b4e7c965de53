/** The answers that the core offers for this call: the common ones as buttons, the rest in a menu. */
import { Button, Input, Menu, type MenuEntry } from '@deepseek-ai/dsh-client-ui-primitives'
import { useEffect, useRef, useState, type KeyboardEvent } from 'react'
import { usePlugin } from '../context.ts'
import type { Answer, ChoiceKind, Prompt } from '../../types.js'
import type { Key } from '../locales/en.ts'
import { Icon } from '../ui/Icon.tsx'
import { rove } from '../ui/keys.ts'
import { visible } from '../ui/Literal.tsx'
import { CHORDS, useChords } from './attention.ts'

const NOTE_CHARS = 2000

export function Choices({ prompt, disabled, onAnswer }: { prompt: Prompt; disabled: boolean; onAnswer(answer: Answer): void }) {
  const { t } = usePlugin()
  const [note, setNote] = useState('')
  const [learn, setLearn] = useState(true)
  const offers = (choice: ChoiceKind) => prompt.choices.includes(choice)
  const choose = (choice: ChoiceKind) => onAnswer({ choice, note: note.trim() || undefined, learn })
  useChords(choose)

  const folder = visible(prompt.suggestion?.label ?? '')
  const label = (choice: ChoiceKind) => t(`choice.${choice}`, { folder })
  const chord = (choice: keyof typeof CHORDS) => ({ title: CHORDS[choice].label, 'aria-keyshortcuts': CHORDS[choice].aria })
  const group = (heading: Key, choices: ChoiceKind[], danger = false): MenuEntry[] => {
    const items = choices.filter(offers).map(choice => ({ id: choice, label: label(choice), danger }))
    return items.length > 0 ? [{ id: heading, type: 'label', text: t(heading) }, ...items] : []
  }
  const [fenced, unfenced]: [ChoiceKind[], ChoiceKind[]] = prompt.trustIsFenced ? [['trust-session'], []] : [[], ['trust-session']]
  const entries = [
    ...group('menu.fenced', fenced),
    ...group(prompt.unsandboxed ? 'menu.allow' : 'menu.allowAsAsked', [...unfenced, 'project', 'everywhere', 'mode']),
    ...group('menu.refuse', ['deny', 'deny-everywhere'], true),
  ]

  return (
    <>
      {offers('trust-always') && (
        <div className="aa-suggestion">
          <Icon name={prompt.trustIsFenced ? 'shield' : 'folder'} />
          <span>{t(prompt.trustIsFenced ? 'card.suggestion' : 'card.suggestionUnfenced')}</span>
          <Button variant="outline" size="sm" disabled={disabled} title={visible(prompt.suggestion?.folder ?? '')} onClick={() => choose('trust-always')}>
            {label('trust-always')}
          </Button>
        </div>
      )}
      {(prompt.teachesAllow || prompt.teachesDeny) && (
        <label className="aa-check">
          <input type="checkbox" checked={learn} onChange={event => setLearn(event.target.checked)} />
          {t(prompt.teachesAllow && prompt.teachesDeny ? 'card.teachesBoth' : prompt.teachesAllow ? 'card.teachesAllow' : 'card.teachesDeny')}
        </label>
      )}
      {prompt.offersToRemember && <p className="aa-muted">{t('card.remember')}</p>}
      <div className="aa-actions">
        <Input
          className="aa-note"
          value={note}
          maxLength={NOTE_CHARS}
          aria-label={t('card.note')}
          placeholder={t('card.noteHint')}
          title={t('card.note')}
          onChange={event => setNote(event.target.value)}
          onKeyDown={event => {
            if (event.key === 'Enter' && !event.nativeEvent.isComposing && note.trim() !== '') choose('reject')
          }}
        />
        <Button variant="outline" className="aa-reject" disabled={disabled} {...chord('reject')} onClick={() => choose('reject')}>{label('reject')}</Button>
        {entries.length > 0 && <More entries={entries} disabled={disabled} onSelect={choose} />}
        {offers('session') && <Button variant="outline" disabled={disabled} onClick={() => choose('session')}>{label('session')}</Button>}
        <Button variant="primary" disabled={disabled} {...chord('once')} onClick={() => choose('once')}>{label('once')}</Button>
      </div>
    </>
  )
}

/** The host's menu, with the arrow keys and focus handling that it lacks on older hosts. */
function More({ entries, disabled, onSelect }: { entries: MenuEntry[]; disabled: boolean; onSelect(choice: ChoiceKind): void }) {
  const { t } = usePlugin()
  const [open, setOpen] = useState(false)
  const root = useRef<HTMLSpanElement>(null)
  useEffect(() => {
    if (open) root.current?.querySelector<HTMLElement>('[role=menuitem]')?.focus()
  }, [open])

  const close = () => {
    setOpen(false)
    root.current?.querySelector('button')?.focus()
  }
  const onKey = (event: KeyboardEvent<HTMLElement>) => {
    if (!open) return
    if (event.key === 'Escape' || event.key === 'Tab') close()
    if (rove(event, 'menuitem', 'ArrowUp', 'ArrowDown') || event.key === 'Escape') event.stopPropagation()
  }
  const anchor = (
    <Button variant="outline" disabled={disabled} aria-haspopup="menu" aria-expanded={open} onClick={() => setOpen(!open)}>
      {t('card.more')}
      <Icon name="chevron" />
    </Button>
  )
  const select = (id: string) => {
    close()
    onSelect(id as ChoiceKind)
  }
  return (
    <span ref={root} className="aa-more" onKeyDownCapture={onKey}>
      <Menu open={open} anchor={anchor} items={entries} side="top" align="end" dense onSelect={select} onClose={() => setOpen(false)} />
    </span>
  )
}
